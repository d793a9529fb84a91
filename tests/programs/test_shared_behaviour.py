"""What every program promises: flags, exit codes, and files that are whole or absent."""

import os
import re
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BIN, FIXTURES, PEOPLE, ROLES, ROOT, environment, refusal, report, run

# Each command, with the arguments that it cannot do without.
COMMANDS = {
    "discrimination": "t --decision d --sensitive s",
    "minimax": "",
    "alfr": "",
    "alfr fit": "t --label y --sensitive s",
    "alfr predict": "m t",
    "alfr transform": "m t",
    "alfr_vs_lfr": "",
    "divergence": "t --sensitive s",
    "anonymize": "",
    "anonymize fit": "--with-text a --without-text b",
    "anonymize apply": "m a",
    "attribute": "",
    "letters": "",
    "pate": "",
    "pate audit": "",
    "pate epsilon": "v --mechanism lnmax",
    "pate fit": "t --public p --label y --epsilon 1",
    "pate predict": "m t",
}
MEASURE = ["discrimination", PEOPLE, "--decision", "hired", *ROLES]
MODEL = FIXTURES / "format-1/table-strong.safetensors"


@pytest.mark.parametrize("name", COMMANDS)
def test_help_version_and_wrong_flags(name):
    text = run(name, "--help").stdout
    for word in ["--out", "--seed", "--threads", "--quiet", "--data", "Example:"]:
        assert word in text
    assert re.fullmatch(r"\w+ \d+\.\d+\.\d+\n", run(name, "--version").stdout)
    assert "--help" in refusal(name, "--no-such-flag", code=2)

    numeric = re.findall(r"^ +(--[\w-]+) [NX]\b", text, re.MULTILINE)
    assert "--threads" in numeric
    never_zero = {
        "--steps",
        "--threads",
        "--batch",
        "--teachers",
        "--epsilon",
        "--delta",
        "--sigma",
    }
    for flag in numeric:
        line = f"{name} {COMMANDS[name].removesuffix(f'{flag} 1')}"
        for value in ["nan", "inf", "-1", "1e300", "9" * 30, "two"] + ["0"] * (flag in never_zero):
            assert f"{flag} must be a" in refusal(line, f"{flag}={value}", code=2)
    assert not Path("results").exists()


def test_a_missing_or_damaged_data_set_names_the_remedy():
    for line in ["alfr --dataset adult", "alfr_vs_lfr --dataset diabetes", "pate --dataset mnist"]:
        assert "./run data" in refusal(line)
    assert "--images" in refusal("anonymize --dataset faces")
    assert "--with DIR" in refusal("attribute --dataset faces")
    assert "--dataset generated" in refusal("letters --dataset faces")
    Path("d/adult").mkdir(parents=True)
    for text in ["<html>Gone</html>", "39, State-gov, 77516\n"]:
        Path("d/adult/adult.data").write_text(text)
        assert re.search(r"adult\.data.*\./run data", refusal("alfr --data d"))


def test_a_full_disk_leaves_the_old_report_whole():
    run(*MEASURE)
    before = {file.name: file.read_bytes() for file in Path("results/discrimination").iterdir()}

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    assert "cannot write" in refusal(*MEASURE, preexec_fn=no_room)
    assert {f.name: f.read_bytes() for f in Path("results/discrimination").iterdir()} == before


def test_an_unwritable_folder_is_refused():
    Path("file").touch()
    assert "another --out" in refusal(*MEASURE, "--out", "file/below")
    Path("read-only").mkdir(0o555)
    # Root may write anywhere, so the call is made as nobody, from a copy that nobody can reach.
    shutil.copy(BIN / "minimax", "minimax")
    user = {"user": 65534} if os.geteuid() == 0 else {}
    done = subprocess.run(["./minimax", "--out", "read-only"], capture_output=True, **user)
    assert (done.returncode, b"Permission denied" in done.stderr) == (1, True)


def test_a_closed_pipe_is_named_and_loses_no_file():
    reader, writer = os.pipe()
    os.close(reader)
    assert "standard output" in refusal("alfr predict", MODEL, PEOPLE, stdout=writer)
    assert "standard output" in refusal(*MEASURE, stdout=writer)
    os.close(writer)
    assert report("results/discrimination")["results"][0]["accuracy"] == 1


def test_a_path_that_is_not_utf_8_still_gives_a_report_that_is():
    table, out = os.fsdecode(b"caf\xe9.csv"), os.fsdecode(b"d\xe9j\xe0 vu")
    Path(table).write_text("A title\n" + PEOPLE.read_text())
    run("alfr fit --steps 5", table, *ROLES, "--out", out, errors="replace")
    page = Path(out, "report.html").read_bytes().decode()
    for words in ["alfr on caf?.csv", "caf?.csv: passed over", "d?j? vu/model.safetensors"]:
        assert words.replace("?", "\N{REPLACEMENT CHARACTER}") in page


def test_an_input_is_never_overwritten():
    shutil.copy(PEOPLE, "report.json")
    assert "is an input" in refusal("discrimination report.json --decision 5 --out .", *ROLES)
    assert Path("report.json").read_bytes() == PEOPLE.read_bytes()


def test_the_run_script_refuses_an_unknown_command():
    done = subprocess.run([ROOT / "run", "alfrr"], capture_output=True, env=environment())
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
