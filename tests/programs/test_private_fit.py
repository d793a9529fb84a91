"""`pate fit`: what it learns, what it promises, and what only the table's owner is told."""

import gzip
import json
import math
import random
import statistics
import struct
from pathlib import Path

import pytest
from harness import (
    FIXTURES,
    PEOPLE,
    ROLES,
    ROOT,
    people,
    read_csv,
    refusal,
    report,
    results,
    run,
    untimed,
    write_csv,
)

CASES = ROOT / "tests/cases/private"
PUBLIC = FIXTURES / "public.csv"
SMALL = ("pate fit --label hired --positive 1 --epsilon 1", PEOPLE, "--public", PUBLIC)
METHODS = ["teachers", "gradient"]


def model(folder="results/pate"):
    return Path(folder, "model.safetensors").read_bytes()


def said(folder="results/pate"):
    return " ".join(report(folder)["notes"] + report(folder)["warnings"])


def accuracy(rows):
    printed = run("pate predict results/pate/model.safetensors", write_csv("new.csv", rows)).stdout
    pairs = zip(rows[1:], read_csv(printed)[1:], strict=True)
    return statistics.mean(row[4] == int(decision) for row, (_, decision) in pairs)


def fit_privately(private, *flags):
    public = write_csv("public.csv", [row[:4] for row in people(800, seed=3)])
    write_csv("private.csv", private)
    line = "pate fit private.csv --label hired --positive 1 --epsilon 3 --method teachers --public"
    return run(line, public, *flags)


def test_pate_fit_learns_within_its_budget_and_can_censor():
    new = people(2000, seed=4)
    gaps = []
    for flags in ([], ROLES[2:]):
        fit_privately(people(6000), "--seed", 0, *flags)
        assert report("results/pate")["privacy"]["epsilon_independent"] <= 3
        printed = run("pate predict results/pate/model.safetensors", write_csv("new.csv", new))
        write_csv("d.csv", [a + b for a, b in zip(new, read_csv(printed.stdout), strict=True)])
        run("discrimination d.csv --decision decision", *ROLES)
        assert results("results/discrimination")["decisions"]["accuracy"] > 0.72
        gaps.append(results("results/discrimination")["decisions"]["discrimination"])
    assert gaps[1] < gaps[0] / 2


def test_nothing_of_a_private_row_reaches_the_files_but_through_its_one_vote():
    private = people(6000)
    fit_privately(private, "--seed", 987654, "--queries", 30, "--out", "before")
    private[7] = ["secret", "secret-club", 1e9, "secret", ""]
    done = fit_privately(private, "--seed", 987654, "--queries", 30, "--out", "after")
    assert "1 words among numbers" in done.stderr
    # One vote in 250 overturned none of these answers, so nothing at all may differ.
    assert (
        Path("before/model.safetensors").read_bytes()
        == Path("after/model.safetensors").read_bytes()
    )
    assert json.dumps(untimed("before")).replace("before", "after") == json.dumps(untimed("after"))
    assert not {"seed", "seconds"} & set(report("after"))
    assert list(report("after")["privacy"]) == ["epsilon_independent", "delta", "queries"]
    for file in Path("after").iterdir():
        assert b"987654" not in file.read_bytes()
        assert b"secret" not in file.read_bytes()


def not_from_the_noisy_release(folder):
    noisy = (
        "student",
        "model_sha256",
        "command",
        "notes",
        "headlines",
        "gaps_by_column",
        "results",
    )
    found = {k: v for k, v in report(folder).items() if k not in noisy}
    return found, said(folder).count("ε"), Path(folder, "privacy.svg").read_text()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kind", ["label", "quote", "total", "decimal"])
def test_one_private_cell_decides_nothing(kind, method):
    flags = ["--public", CASES / "public.csv", "--label", "hiv", "--positive", "yes"]
    if kind == "decimal":
        flags = ["--public", CASES / "decimal-public.tsv", "--label", "y", "--positive", 1]
    for side in "ab":
        (table,) = CASES.glob(f"{kind}-{side}.*")
        run(f"pate fit --epsilon 1 --seed 1 --method {method} --out {side}", table, *flags)
    assert not_from_the_noisy_release("a") == not_from_the_noisy_release("b")
    a, b = (report(side)["student"]["positive_rate"] for side in "ab")
    assert a == pytest.approx(b, abs=0.02)
    assert ("nearly one answer" in report("a")["headlines"][0]["reason"]) == (kind == "label")


@pytest.mark.parametrize("method", METHODS)
def test_any_bytes_in_a_row_leave_the_rest_of_the_report_alone(method):
    lines = PEOPLE.read_bytes().splitlines()[1:101]
    write_csv("public.csv", [row[:4] for row in people(60)[1:]])
    line = f"pate fit t.csv --public public.csv --label 5 --epsilon 1 --seed 1 --method {method}"
    rng = random.Random(0)
    reports = []
    for first in [lines[0], b"", b"\x1f\x8b\x08", b"\xff\xfe", b"1;2;3", rng.randbytes(99)]:
        Path("t.csv").write_bytes(b"\n".join([first.replace(b"\n", b""), *lines[1:]]))
        run(line, "--positive", 1)
        reports.append(not_from_the_noisy_release("results/pate"))
    assert reports == [reports[0]] * 6


def test_files_without_headers_line_up_by_place():
    rows = people(300)
    write_csv("named.csv", [row[:4] for row in rows[:60]])
    write_csv("bare.csv", [row[:4] for row in rows[1:60]])
    write_csv("labelled.csv", rows[1:60])
    write_csv("last.csv", rows[61:])
    write_csv("first.csv", [[row[4], *row[:4]] for row in rows[61:]])
    write_csv("header.csv", rows[:1] + rows[61:])
    Path("last.csv.gz").write_bytes(gzip.compress(Path("last.csv").read_bytes()))
    scores = set()
    for call in [
        "header.csv --public named.csv --label hired",
        "header.csv --public bare.csv --label hired",
        "last.csv --public named.csv --label 5 --private-header no",
        "last.csv.gz --public labelled.csv --label 5",
        "first.csv --public bare.csv --label 1",
    ]:
        run(f"pate fit {call} --positive 1 --epsilon 5 --seed 0")
        scores.add(run("pate predict results/pate/model.safetensors bare.csv").stdout)
    assert len(scores) == 1


def test_a_dry_run_tells_what_was_read_and_writes_nothing():
    line = (
        "pate fit --label repaid --positive yes --epsilon 1 --dry-run",
        CASES / "german-numbers.csv",
        "--public",
        CASES / "german-numbers-public.csv",
    )
    done = run(*line)
    for words in ["split at ';'", "'yes' 2249", "pass --decimal comma", "4000 lie outside"]:
        assert words in done.stderr
    assert "nothing was spent" in done.stdout
    assert "2249" not in done.stdout
    assert "warning (private" not in run(*line, "--decimal", "comma").stderr
    assert list(Path().iterdir()) == []


def test_only_the_owner_is_warned_of_labels_that_match_nothing():
    done = run("pate fit --label hired --positive hired --epsilon 1", *SMALL[1:])
    assert "check --label and --positive" in done.stderr
    assert "misread" not in said()


def test_copies_of_private_rows_are_told_to_the_owner_alone():
    assert "copies" not in run(*SMALL).stderr
    write_csv(
        "mixed.csv",
        read_csv(PUBLIC.read_text())[:300]
        + [
            row[: len(read_csv(PUBLIC.read_text())[0])]
            for row in read_csv(PEOPLE.read_text())[1:60]
        ],
    )
    done = run(*SMALL[:3], "mixed.csv")
    assert "public rows are copies" in done.stderr
    assert "copies" not in done.stdout + Path("results/pate/report.html").read_text()


@pytest.mark.parametrize("method", METHODS)
def test_only_unseeded_noise_is_fresh_and_carries_a_promise(method):
    def fitted(*seed):
        run(*SMALL, "--method", method, *seed)
        return model()

    assert fitted() != fitted()
    unseeded = report("results/pate")
    assert "have ε = 1.0000" in said()
    assert "a factor of 2.72" in said()
    assert ("floating point" in said()) == (method == "gradient")
    assert ("--method gradient needs" in said()) == (method == "teachers")
    assert fitted("--seed", 0) == fitted("--seed=0")
    assert "no promise" in said()
    assert "have ε" not in said()
    assert report("results/pate")["privacy"] == unseeded["privacy"]
    assert (unseeded["mechanism"]["seeded"], report("results/pate")["mechanism"]["seeded"]) == (
        False,
        True,
    )


@pytest.mark.parametrize("method", METHODS)
def test_delta_must_suit_the_rows_and_the_sampler(method):
    assert "not below 1 / 1000" in refusal(*SMALL, "--method", method, "--delta", 0.001)
    assert "not below" not in run(*SMALL, "--method", method, "--delta", 1e-8).stderr
    assert "tails" in refusal(*SMALL, "--method", method, "--delta", 1e-20, code=2)


def test_the_teachers_answers_carry_the_reported_noise():
    write_csv("no.csv", [people(0)[0]] + [[*row[:4], 0] for row in people(400)[1:]])
    write_csv("public.csv", people(3000, seed=1))
    line = "pate fit no.csv --public public.csv --label hired --method teachers"
    run(line, "--epsilon", 35, "--queries", 3000, "--seed", 0)
    found = report("results/pate")
    lead = found["mechanism"]["teachers"] / found["mechanism"]["sigma"]
    assert 1 < lead < 2
    kept = 1 - math.erfc(lead / 2) / 2
    assert found["student"]["agreement_with_noisy_answers"] == pytest.approx(kept, abs=0.02)


def test_the_weights_carry_the_reported_noise():
    rows = 50_000  # With fewer, less noise would only raise the rate, and leave the same weights.
    write_csv("t.csv", [["town", "y"]] + [["t0", ""]] * rows)
    write_csv("public.csv", [["town", "y"]] + [[f"t{i}", ""] for i in range(200)] * 3)
    run("pate fit t.csv --public public.csv --label y --positive 1 --epsilon 1 --seed 0")
    size = struct.unpack("<Q", model()[:8])[0]
    first, last = json.loads(model()[8 : 8 + size])["predictor.0.weight"]["data_offsets"]
    weights = memoryview(model()[8 + size :][first:last]).cast("f")
    noise = report("results/pate")["mechanism"]
    assert noise["sigma"] == pytest.approx(math.sqrt(60) / 0.268051, rel=1e-4)  # μ at ε = 1.
    pushes = math.hypot(*((1 - 0.9**left) / 0.1 for left in range(1, 61)))
    # The difference of two logits has √2 times the noise, and these rows are scaled by 1/√2.
    expected = noise["rate"] * noise["sigma"] / rows * pushes
    assert statistics.pstdev(weights) == pytest.approx(expected, rel=0.15)


def test_gradient_learns_with_a_few_invented_public_rows():
    clubs = ["rugby", "chess", "netball"]
    invented = [[20 + i, clubs[i % 3], i * 7 % 30 / 10 - 1.5, "fm"[i % 2]] for i in range(30)]
    write_csv("public.csv", [people(0)[0][:4], *invented])
    run(
        "pate fit --public public.csv --label hired --positive 1 --epsilon 1 --seed 0",
        write_csv("t.csv", people(3000)),
    )
    assert report("results/pate")["warnings"] == []
    assert accuracy(people(2000, seed=4)) > 0.85
    in_months = [people(0)[0]] + [[12 * row[0], *row[1:]] for row in people(300)[1:]]
    line = "pate predict results/pate/model.safetensors"
    assert "'age'" in refusal(line, write_csv("months.csv", in_months))
    far = [
        people(0)[0],
        [30, "chess", 5, "f", 0],
        [30, "chess", 5000, "f", 0],
        [1e3, "chess", 0, "f", 0],
        [1e6, "chess", 0, "f", 0],
    ]
    scores = run(
        "pate predict results/pate/model.safetensors --force", write_csv("far.csv", far)
    ).stdout.split()
    assert (scores[1], scores[3]) == (scores[2], scores[4])  # Clipped, as they were in training.


def test_no_other_command_replaces_the_report_of_a_fit():
    run(*SMALL)
    before = {file: file.read_bytes() for file in Path("results/pate").iterdir()}
    votes = ("pate epsilon --mechanism lnmax", CASES / "ten-votes.csv")
    run(*votes)
    assert report("results/pate-epsilon")["privacy"]["queries"] == 10
    for call in [votes, ["pate"], ["pate audit"]]:
        assert "another --out" in refusal(*call, "--out", "results/pate", code=2)
    assert before == {file: file.read_bytes() for file in Path("results/pate").iterdir()}
