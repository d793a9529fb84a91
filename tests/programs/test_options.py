"""No option is dead: each one changes what its command finds."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from harness import FIXTURES, PEOPLE, ROLES, refusal, report, run

PUBLIC, VOTES = FIXTURES / "public.csv", FIXTURES / "format-1/votes.private.csv"
FIT = ("alfr fit --steps 20", PEOPLE, *ROLES)
PATE = "pate --teachers 2 --epochs 1 --no-baseline"
PRIVATE_FIT = (
    "pate fit --label hired --positive 1 --epsilon 5 --seed 0",
    PEOPLE,
    "--public",
    PUBLIC,
)
OPTIONS = {
    ("alfr --steps 5",): ["--labelled 0.5", "--bins", "--mmd", "--transfer"],
    FIT: [
        *["--alpha 9", "--beta 9", "--gamma 9", "--batch 9", "--layers 3", "--units 9", "--code 9"],
        *["--adversary-layers 0", "--drop age", "--categorical age", "--seed 1"],
    ],
    (*FIT, "--recipe", "paper"): ["--gate"],
    ("alfr_vs_lfr --configs 1 --splits 1 --steps 5",): ["--lfr-training defaults"],
    ("discrimination --decision hired", PEOPLE, *ROLES): ["--t 2", "--decision-positive 0"],
    (f"{PATE} --epsilon 5",): ["--gamma 0.1", "--delta 0.01"],
    (f"{PATE} --recipe strong",): ["--sigma 20", "--features pixels"],
    ("pate epsilon --mechanism confident", VOTES): [
        *["--sigma 9", "--threshold 1", "--threshold-sigma 9", "--moments 2", "--delta 0.01"],
    ],
    PRIVATE_FIT: ["--delta 0.0001", "--method teachers", "--person age"],
    (*PRIVATE_FIT, "--method", "teachers"): ["--teachers 9", "--queries 9"],
}


@cache
def outcome(*call):
    with TemporaryDirectory() as out:
        run(*call, "--out", out)
        model = Path(out, "model.safetensors")
        found = {key: report(out).get(key) for key in ["results", "privacy", "transfer", "student"]}
        return found, model.exists() and model.read_bytes()


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("call", "option"), [(call, option) for call in OPTIONS for option in OPTIONS[call]]
)
def test_an_option_has_an_effect(call, option):
    assert outcome(*call, *option.split()) != outcome(*call)


def test_a_call_repeats_without_one():
    assert outcome(*FIT, "--quiet") == outcome(*FIT)


def test_the_table_flags_settle_what_a_file_leaves_open():
    Path("t.csv").write_text("d;s,t\n1;1.500,a\n0;2.500,b\n")
    line = "discrimination t.csv --decision d --sensitive s,t --delimiter"
    assert "no column 'd'" in refusal(line, "comma", code=2)
    run(line, "semicolon")

    Path("t.csv").write_text("d;s\n1;1.500\n0;999\n")
    line = "discrimination t.csv --decision d --sensitive s --group <1000"
    assert "--decimal" in refusal(line)
    assert "one side" in refusal(line, "--decimal", "point")
    run(line, "--decimal", "comma")


def test_a_value_is_not_taken_for_a_command():
    assert "the folder fit" in refusal("anonymize --images fit")
    assert outcome("alfr --seed 0 fit --steps 20", *FIT[1:]) == outcome(*FIT)


def test_a_mistyped_or_misplaced_command_is_refused():
    assert "no command 'fitt'" in refusal("alfr fitt", *FIT[1:], code=2)
    assert "no command ''" in refusal("alfr", "", code=2)
    assert "first, as in 'alfr fit" in refusal("alfr --gate fit", *FIT[1:], code=2)


def test_the_font_is_read():
    assert "TrueType" in refusal("anonymize --font", PEOPLE)
