"""No run destroys a model: an earlier fit moves aside whole, and only for a run that succeeds."""

import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BIN, FIXTURES, PEOPLE, ROLES, contents, refusal, run

ALFR = ("alfr fit --steps 5", PEOPLE, *ROLES)
PUBLIC = FIXTURES / "public.csv"
PATE = ("pate fit --label hired --positive 1 --epsilon 1", PEOPLE, "--public", PUBLIC)
MEASURE = ("discrimination --decision hired", PEOPLE, *ROLES)


@pytest.mark.parametrize(
    "first, second", [(ALFR, ALFR), (ALFR, MEASURE), (ALFR, PATE), (PATE, PATE)]
)
def test_an_earlier_fit_moves_aside_whole(first, second):
    run(*first, "--out", "out")
    earlier = contents("out")
    assert "moved to out-earlier-1" in run(*second, "--out", "out/").stderr
    assert contents("out-earlier-1") == earlier
    run(*second, "--out", "fresh")
    assert contents("out").keys() == contents("fresh").keys()


def test_each_fit_gets_a_folder_of_its_own():
    models = []
    for _ in range(3):
        run(*PATE)
        models.append(contents("results/pate")["model.safetensors"])
    kept = [contents(f"results/pate-earlier-{n}")["model.safetensors"] for n in (1, 2)]
    assert kept == models[:2]


def test_the_users_own_files_stay_even_in_the_working_folder():
    Path("work/runs").mkdir(parents=True)
    shutil.copy(PEOPLE, "work/people.csv")
    for name in ["logo.svg", "runs/job.json"]:
        Path("work", name).write_text("mine")
    own = contents("work")
    call = ("alfr fit people.csv --steps 5 --out .", *ROLES)
    run(*call, cwd="work")
    earlier = contents("work")
    assert "../work-earlier-1" in run(*call, "--seed", 1, cwd="work").stderr
    assert own.items() < contents("work").items()
    assert contents("work-earlier-1") == {k: v for k, v in earlier.items() if k not in own}


def test_a_run_that_fails_leaves_the_earlier_fit_where_it_was():
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    run(*ALFR)
    before = contents("results")
    run(*ALFR, "--drop", "nothing", code=2)
    run(*ALFR, code=1, preexec_fn=no_room)
    run(*ALFR, "--max-discrimination", 0, "--units", 9, code=1)
    assert contents("results") == before


def test_a_fit_with_nowhere_to_go_stops_the_run_before_it_trains():
    run(*PATE, "--out", "locked/out")
    Path("locked/out").chmod(0o777)
    Path("locked").chmod(0o555)
    # Root may write anywhere, so the call is made as nobody, from a copy that nobody can reach.
    shutil.copy(BIN / "minimax", "minimax")
    user = {"user": 65534} if os.geteuid() == 0 else {}
    done = subprocess.run(["./minimax", "--out", "locked/out"], capture_output=True, **user)
    assert (done.returncode, b"another --out" in done.stderr) == (1, True)
    assert Path("locked/out/model.safetensors").exists()


def test_a_private_fit_moves_the_secrets_of_an_experiment_out_of_its_folder():
    shutil.copytree(FIXTURES / "format-1/teachers", "results/pate/teachers")
    shutil.copy(FIXTURES / "format-1/votes.private.csv", "results/pate")
    run("pate epsilon --mechanism lnmax results/pate/votes.private.csv")
    secrets = contents("results/pate")
    run(*PATE)
    assert contents("results/pate-earlier-1") == secrets
    published = {"model.safetensors", "privacy.svg", "report.html", "report.json"}
    assert set(os.listdir("results/pate")) == published


@pytest.mark.parametrize("name", ["patients.csv", ".notes"])
def test_a_private_fit_does_not_share_a_folder_with_other_files(name):
    Path("out").mkdir()
    shutil.copy(PEOPLE, Path("out", name))
    for flags in ([], ["--dry-run"]):
        assert name in refusal(*PATE, "--out", "out", *flags)
    assert os.listdir("out") == [name]
    assert "Safe to publish: no" in run(*PATE, "--out", "out", "--force").stdout
    assert contents("out")[name] == PEOPLE.read_bytes()
