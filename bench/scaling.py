"""How the programs' time and memory grow with threads, steps and rows."""

import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

BIN = Path(__file__).resolve().parent.parent / "build/bin"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    results: Any


def run(line: str, folder: Path) -> Cost:
    out = Path(tempfile.mkdtemp(dir=folder))
    program, *arguments = line.split()
    command = [str(BIN / program), *arguments, "--quiet", "--out", str(out)]
    start = time.perf_counter()
    log = folder / "log"
    with log.open("w") as errors:
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise SystemExit(f"bench: '{line}' failed:\n{log.read_text()}")
    results = {file.name: json.loads(file.read_text()) for file in out.glob("*/**/*.json")}
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, results)


def write_table(path: Path, rows: int) -> None:
    rng = random.Random(0)
    lines = [
        ",".join([f"{rng.gauss(0, 1):.4f}" for _ in range(8)] + rng.choices("01", k=2)) + "\n"
        for _ in range(5000)
    ]
    with path.open("w") as file:
        file.write("a,b,c,d,e,f,g,h,s,y\n")
        file.writelines(lines[i % len(lines)] for i in range(rows))


def measure() -> list[dict[str, Any]]:
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Half of the teachers and no student, so that only the teachers are timed.
        for title, line in {
            "The search": "alfr_vs_lfr --dataset generated --configs 20 --splits 1 --steps 1000",
            "The teachers": "pate --dataset generated --teachers 80 --epochs 120 --shard 1/2",
        }.items():
            one, two = (run(f"{line} --threads {threads}", folder) for threads in (1, 2))
            same = "identical" if one.results == two.results else "DIFFERENT"
            speed = f"{one.seconds / two.seconds:.2f}× as fast, {same} results"
            rows.append({"change": f"{title}, on two threads", "effect": speed})

        line = "alfr_vs_lfr --dataset generated --configs 1 --splits 1 --threads 1 --steps"
        few, many = (run(f"{line} {steps}", folder) for steps in (400, 4000))
        memory = f"{few.megabytes:.0f} MB, then {many.megabytes:.0f} MB"
        rows.append({"change": "Ten times the steps", "effect": memory})

        for count in (100_000, 1_000_000):
            write_table(folder / f"{count}.csv", count)
        fit = "alfr fit {}.csv --label y --sensitive s --steps 200 --threads 1"
        small, large = (run(fit.format(count), folder) for count in (100_000, 1_000_000))
        growth = f"{large.cpu_seconds / small.cpu_seconds:.1f}× the time"
        rows.append({"change": "Ten times the rows, in fit", "effect": growth})
        predict = f"alfr predict {next(folder.glob('*/model.safetensors'))} {{}}.csv"
        small, large = (run(predict.format(count), folder) for count in (100_000, 1_000_000))
        growth = f"{large.cpu_seconds / small.cpu_seconds:.1f}× the time; "
        growth += f"{small.megabytes:.0f} MB, then {large.megabytes:.0f} MB"
        rows.append({"change": "Ten times the rows, in predict", "effect": growth})
    return rows
