"""The builds use no more cores than they may. The programs' own count has a unit test."""

import os
import subprocess
from pathlib import Path

import pytest
from harness import ROOT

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


def test_affinity_is_obeyed():
    one = {min(os.sched_getaffinity(0))}
    assert cores("0::/", {}, preexec_fn=lambda: os.sched_setaffinity(0, one)) == 1
