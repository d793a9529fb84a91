"""The builds and the programs use no more cores than they may."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from harness import ROOT, refusal, report, run

ALL = len(os.sched_getaffinity(0))


def cores(groups, files, **options):
    for name, text in {"../../../proc/self/cgroup": groups, **files}.items():
        path = Path(os.path.normpath(f"sys/fs/cgroup/{name}"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
    env = {**os.environ, "OMP_NUM_THREADS": "999"}
    return int(subprocess.check_output([ROOT / ".ci/cores", "."], env=env, **options))


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/", {}, ALL),
        ("0::/", {"cpu.max": "max 100000"}, ALL),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "150000 100000"}, min(2, ALL)),
        ("0::/a/b", {"a/cpu.max": "100000 100000", "a/b/cpu.max": "max 100000"}, 1),
        ("0::/a", {"b/cpu.max": "100000 100000"}, ALL),
        ("2:cpu,cpuacct:/a", {"cpu/cpu.cfs_quota_us": "10", "cpu/cpu.cfs_period_us": "10"}, 1),
        ("2:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "10"}, ALL),
    ],
)
def test_a_quota_is_rounded_up_and_obeyed(groups, files, expected):
    assert cores(groups, files) == expected


def on_one_core():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def test_affinity_is_obeyed():
    assert cores("0::/", {}, preexec_fn=on_one_core) == 1


def test_a_program_has_a_thread_for_each_core_that_it_may_run_on():
    def default_threads(**options):
        return int(re.search(r"--threads N\W+(\d+)", run("alfr --help", **options).stdout)[1])

    assert default_threads() == ALL
    assert default_threads(preexec_fn=on_one_core) == 1


def test_threads_come_from_the_flag_and_then_from_the_environment():
    assert "--threads must be" in refusal("alfr", env={"BLINDFOLD_THREADS": "0"}, code=2)
    run("minimax --steps 1 --threads 1", env={"BLINDFOLD_THREADS": "0"})
    run("minimax --steps 1", env={"BLINDFOLD_THREADS": "1"})
    assert report("results/minimax")["command"] == "minimax --steps 1"


STAND_IN = """
#include <unistd.h>
extern "C" int openblas_get_parallel() { return PARALLEL; }
extern "C" int pthread_create() { _exit(42); }
"""


@pytest.mark.parametrize(("parallel", "code"), [(0, 0), (1, 42)])
def test_no_thread_is_started_if_openblas_is_serial(parallel, code):
    Path("stand_in.cpp").write_text(STAND_IN)
    flags = ["-shared", "-fPIC", f"-DPARALLEL={parallel}"]
    subprocess.run(["c++", *flags, "stand_in.cpp", "-o", "stand_in.so"], check=True)
    env = {"LD_PRELOAD": "./stand_in.so", "OPENBLAS_NUM_THREADS": "1"}
    run("minimax --steps 1 --threads 2", env=env, code=code)
