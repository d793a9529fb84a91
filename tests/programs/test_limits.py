"""Input past each stated limit is refused by name, with only 2 GB of address space."""

import gzip
import os
import random
import resource
import struct
import subprocess
from pathlib import Path

import pytest
from harness import FIXTURES, PEOPLE, command, environment, refusal, run, write_csv

FIT = "alfr fit --label 3 --sensitive 2 --steps 5"
STORED = FIXTURES / "format-1"


def within(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6, megabytes * 10**6))


def capped(line, *arguments, code=1):
    return refusal(line, *arguments, code=code, preexec_fn=within(2000))


def sparse_file(name, size):
    with open(name, "wb") as file:
        file.truncate(size)
    return name


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("piece", "times", "words"),
    [
        pytest.param(b"1,0,1\n" * 100_000, 51, "5000000 rows", id="rows"),
        pytest.param((b"1," * 999 + b"1\n") * 1000, 65, "64000000 cells", id="cells"),
        pytest.param(b"1," * 1000, 6, "5000 columns", id="columns"),
        pytest.param(b"x" * 1000, 132, "131072 bytes", id="cell"),
        pytest.param(b"x" * 100_000 + b",", 4000, "a row is longer", id="row"),
        pytest.param(b"1,0," + b"x" * 99_995 + b"\n", 15_000, "1000000000 bytes", id="bytes"),
        pytest.param(b",,\n" * 1_000_000, 1000, "1000000000 bytes", id="empty rows"),
    ],
)
def test_a_table_that_unpacks_past_a_limit(piece, times, words):
    Path("t.gz").write_bytes(gzip.compress(piece) * times)
    assert words in capped(FIT, "t.gz")


def test_too_many_categories_groups_or_features():
    rng = random.Random(0)
    rows = [
        [f"n{i}", i % 2, i // 2 % 2, *(f"v{rng.randrange(150)}" for _ in range(25))]
        for i in range(3000)
    ]
    table = write_csv("t.csv", rows)
    assert "200 categories" in capped(FIT, table, "--header", "no", "--categorical", 1)
    assert "limit of 3000" in capped(FIT, table, "--header", "no", "--drop", 1)
    assert "50 groups" in capped("divergence --header no --sensitive 1", table, code=2)


def test_a_file_past_its_size():
    assert "1000000000 bytes" in capped(FIT, sparse_file("t.csv", 3_000_000_000))
    assert "256000000 bytes" in capped("alfr predict", "t.csv", PEOPLE)


@pytest.mark.parametrize("values", [b"0,", b"{},"])
def test_a_model_with_an_endless_header(values):
    header = b'{"a":[' + values * 20_000_000 + b"0]}"
    Path("m").write_bytes(struct.pack("<Q", len(header)) + header)
    assert "header cannot be read" in capped("alfr predict m", PEOPLE)


def test_a_picture_past_its_size():
    Path("a.pgm").write_bytes(b"P5 10000 6000 255\n")
    line = ["anonymize apply", STORED / "picture-strong.safetensors", "a.pgm"]
    done = run(*line, sparse_file("b.png", 3_000_000_000), code=1, preexec_fn=within(2000))
    assert "a.pgm is 10000 × 6000, past the limit" in done.stderr
    assert "b.png is larger than the limit" in done.stderr


def test_digits_that_claim_too_many_images():
    Path("d/mnist").mkdir(parents=True)
    for name in ["images-idx3", "labels-idx1"]:
        Path(f"d/mnist/train-{name}-ubyte").write_bytes(struct.pack(">4I", 0x803, 2**31, 28, 28))
    assert "limit of 256000000" in capped("pate --data d")


# Under the smaller cap, OpenBLAS hangs unless it took its work space before the tensors did.
@pytest.mark.thorough
@pytest.mark.parametrize("megabytes", [350, 600])
def test_sizes_that_are_each_allowed_but_too_much_together(megabytes):
    line = "alfr --steps 1 --batch 8192 --units 1024 --code 1024 --layers 8 --threads 1 --quiet"
    assert "out of memory" in refusal(line, preexec_fn=within(megabytes), timeout=120)


@pytest.mark.thorough
@pytest.mark.parametrize("megabytes", [600, 2000])
def test_many_threads_make_do_with_little_memory(megabytes):
    line = "pate --teachers 32 --epochs 1 --no-baseline --epsilon 10 --threads 32"
    run(line, preexec_fn=within(megabytes), timeout=120)


def test_openblas_starts_no_idle_threads_and_every_core_stays_in_use():
    os.mkfifo("rows")
    line = command("alfr predict", STORED / "table-strong.safetensors", "rows")
    with (
        subprocess.Popen(line, env=environment(), stdout=subprocess.DEVNULL) as process,
        open("rows", "w") as rows,  # This waits until the program is reading.
    ):
        threads = len(os.listdir(f"/proc/{process.pid}/task"))
        cores = os.sched_getaffinity(process.pid)
        rows.write(PEOPLE.read_text())
    assert (threads, cores, process.returncode) == (1, os.sched_getaffinity(0), 0)
