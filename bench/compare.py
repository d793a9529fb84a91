"""Times our workloads and their PyTorch twins in turn, on one thread, and prints the tables."""

import argparse
import bisect
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import scaling

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "build/bench/benchmarks"
# A step of ALFR is two updates, and the table gives one.
WORKLOADS = {
    "alfr_step": ("ALFR update", 2),
    "cnn_step": ("CNN step", 1),
    "cnn_inference": ("CNN on 9,000 images", 1),
    "autoencoder_step": ("Patch autoencoder step", 1),
}
MULTIPLYING = re.compile("fill_panel|convolve|compute_tile|openblas|libblas")
Rows = list[dict[str, Any]]
Environment = dict[str, str]


def ours(pattern: str, environment: Environment) -> dict[str, Any]:
    flags = [f"--benchmark_filter={pattern}", "--benchmark_format=json", "--benchmark_min_time=0.3"]
    done = subprocess.run([BINARY, *flags], env=environment, capture_output=True, check=True)
    return {case["name"]: case for case in json.loads(done.stdout)["benchmarks"]}


def multiplying_share(workload: str, environment: Environment) -> float:
    """The share of profiler samples that fall in a matrix product or a convolution."""
    listing = subprocess.check_output(["nm", "-n", "--defined-only", BINARY], text=True)
    symbols = [(int(line.split()[0], 16), line) for line in listing.splitlines()]
    samples = subprocess.check_output([BINARY, "--profile", workload], env=environment, text=True)
    places = []
    for offset, file in (line.split(" ", 1) for line in samples.splitlines()):
        index = bisect.bisect(symbols, (int(offset), "~")) - 1
        places.append(symbols[index][1] if file.endswith(BINARY.name) else file)
    return sum(bool(MULTIPLYING.search(place)) for place in places) / len(places)


class Twins:
    """PyTorch in a process of its own, if some Python here has it."""

    def __init__(self, environment: Environment) -> None:
        python = ROOT / "build/torch/bin/python"
        command = [str(python) if python.exists() else sys.executable, "-B"]
        probe = subprocess.run([*command, "-c", "import torch"], capture_output=True)
        self.process = None
        self.version = ""
        if probe.returncode == 0:
            command.append(str(ROOT / "bench/torch_twins.py"))
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe)
            self.version = self.ask("")

    def ask(self, line: str) -> str:
        assert self.process and self.process.stdin and self.process.stdout
        self.process.stdin.write(line.encode())
        self.process.stdin.flush()
        return self.process.stdout.readline().decode().strip()


def compare(environment: Environment, twins: Twins, rounds: int) -> Rows:
    rows = []
    for workload, (title, parts) in WORKLOADS.items():
        our_times, their_times = [], []
        for _ in range(rounds):
            name = f"workload/{workload}"
            our_times.append(ours(name, environment)[name]["cpu_time"] / parts)
            if twins.version:
                their_times.append(float(twins.ask(workload + "\n")) / parts)
        row = {"workload": title, "ours, ms": f"{min(our_times):.3g}"}
        if their_times:
            row["PyTorch, ms"] = f"{min(their_times):.3g}"
            row["ratio"] = f"{min(their_times) / min(our_times):.2f}×"
        row["in GEMM and convolution"] = f"{multiplying_share(workload, environment):.0%}"
        rows.append(row)
    return rows


def kernels(environment: Environment) -> Rows:
    cases = ours("^(gemm|tuned|plain)", environment)
    rates = {name: case["operations"] / case["cpu_time"] / 1e6 for name, case in cases.items()}
    return [
        {
            "kernel": name.removeprefix("tuned/"),
            "billion operations a second": f"{rate:.3g}",
            "of the GEMM rate": f"{rate / rates['gemm']:.0%}",
            "against its plain twin": f"{rate / rates[name.replace('tuned', 'plain')]:.3g}×",
        }
        for name, rate in rates.items()
        if not name.startswith("plain/")
    ]


def tape(environment: Environment, rounds: int) -> Rows:
    turns = [ours("tape_nodes", environment).values() for _ in range(rounds)]
    best = [min(cases, key=lambda c: float(c["cpu_time"])) for cases in zip(*turns, strict=True)]
    return [
        {"nodes": f"{c['nodes']:,.0f}", "ns a node": f"{1e6 * c['cpu_time'] / c['nodes']:.0f}"}
        for c in best
    ]


def show(title: str, rows: Rows) -> None:
    widths = {key: max(len(key), *(len(row[key]) for row in rows)) for key in rows[0]}
    print(f"\n{title}")
    for row in [{key: key for key in widths}, *rows]:
        print("  " + "  ".join(row[key].ljust(width) for key, width in widths.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="turns each side takes (3)")
    parser.add_argument("--scaling", action="store_true", help="also threads, steps and rows")
    parser.add_argument("--json", type=Path, help="also write the tables to this file")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    threads = {f"{name}_NUM_THREADS": "1" for name in ("OPENBLAS", "OMP", "MKL")}
    environment = {**os.environ, **threads}
    twins = Twins(environment)
    print(f"PyTorch {twins.version}" if twins.version else "PyTorch is not here: ours alone.")
    jobs: dict[str, Callable[[], Rows]] = {}
    jobs |= {"workloads": lambda: compare(environment, twins, arguments.rounds)}
    if "OPENBLAS_CORETYPE" in environment:
        free = {k: v for k, v in environment.items() if not re.match("OPENBLAS_(CORE|L2)", k)}
        jobs["with OpenBLAS's own choice"] = lambda: compare(free, twins, arguments.rounds)
    else:
        print("OPENBLAS_CORETYPE is not set, so OpenBLAS chooses its own kernels.")
    jobs |= {
        "kernels": lambda: kernels(environment),
        "tape": lambda: tape(environment, arguments.rounds),
    }
    if arguments.scaling:
        jobs["scaling"] = scaling.measure
    tables = {}
    for title, job in jobs.items():
        tables[title] = job()
        show(title, tables[title])
    if arguments.json:
        arguments.json.parent.mkdir(parents=True, exist_ok=True)
        arguments.json.write_text(json.dumps(tables, indent=1))


if __name__ == "__main__":
    main()
