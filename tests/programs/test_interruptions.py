"""A kill or a full disk at each step of writing each file. strace brings them about."""

import itertools
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import FIXTURES, PEOPLE, command, contents, environment, run

CALLS = {
    "search": ["alfr_vs_lfr --dataset generated --configs 1 --splits 1 --steps 2"],
    "fit": ["pate fit --label hired --positive 1 --epsilon 5 --seed 0", PEOPLE],
}
CALLS["fit"] += ["--public", FIXTURES / "public.csv"]
SHARED = ["--threads", 1, "--out", "out"]

can_trace = shutil.which("strace") and subprocess.run(["strace", "-qo/dev/null", "true"])
pytestmark = pytest.mark.skipif(not can_trace or can_trace.returncode, reason="strace cannot run")


def untimed_contents():
    files = (file for file in Path("out").rglob("*") if file.is_file())
    return {file: re.sub(rb'"seconds": .*', b"", file.read_bytes()) for file in files}


def with_fault(call, fault, earlier=None):
    shutil.rmtree("out", ignore_errors=True)
    if earlier:
        shutil.copytree(earlier, "out")
    line = ["strace", "-qo/dev/null", f"--inject={fault}"]
    line += command(*call, *SHARED)
    return subprocess.run(line, env=environment(), capture_output=True, text=True)


def check_whole_and_resumable(call, expected):
    left = {
        file: data for file, data in untimed_contents().items() if not file.name.startswith(".")
    }
    assert left.items() <= expected.items()
    finished = {file: file.stat().st_mtime_ns for file in left if file.parent.name == "runs"}
    run(*call, *SHARED)
    assert untimed_contents() == expected
    assert all(file.stat().st_mtime_ns == written for file, written in finished.items())


@pytest.fixture(params=CALLS)
def call(request):
    run(*CALLS[request.param], *SHARED)
    return CALLS[request.param]


@pytest.mark.parametrize("step", ["write", "fsync", "/^(rename.*|link)$"])
def test_a_kill(call, step):
    expected = untimed_contents()
    for n in itertools.count(1):
        done = with_fault(call, f"{step}:signal=KILL:when={n}")
        if done.returncode == 0:
            break
        assert done.returncode == -9, done.stderr
        check_whole_and_resumable(call, expected)
    assert n > 1


@pytest.mark.parametrize("step", ["/^mkdir", "fsync"])
def test_a_full_disk(call, step):
    expected = untimed_contents()
    for n in itertools.count(1):
        done = with_fault(call, f"{step}:error=ENOSPC:when={n}+")
        if done.returncode == 0:
            break
        assert done.returncode == 1
        assert re.search(r"cannot write.* out\S*: No space left on device", done.stderr)
        assert not list(Path("out").rglob(".*"))
        check_whole_and_resumable(call, expected)
    assert n > 1


@pytest.mark.parametrize("step", ["/^mkdir", "/^link", "/^rename", "/^unlink"])
def test_a_kill_leaves_an_earlier_fit_whole_and_never_mixed_with_the_new_one(step):
    run(*CALLS["fit"], "--delta", 1e-6, "--out", "earlier")
    earlier = contents("earlier")
    for n in itertools.count(1):
        shutil.rmtree("out-earlier-1", ignore_errors=True)
        done = with_fault(CALLS["fit"], f"{step}:signal=KILL:when={n}", "earlier")
        left = {name: data for name, data in contents("out").items() if not name.startswith(".")}
        assert earlier in (left, contents("out-earlier-1"))
        assert "model.safetensors" in left
        assert len({data == earlier[name] for name, data in left.items()}) == 1
        if done.returncode == 0:
            break
    assert n > 1


def test_an_earlier_fit_is_copied_where_it_cannot_be_linked():
    run(*CALLS["fit"], "--out", "earlier")
    assert with_fault(CALLS["fit"], "/^link:error=EXDEV", "earlier").returncode == 0
    assert contents("out-earlier-1") == contents("earlier")
