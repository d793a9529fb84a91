"""Times our workloads and their twins in PyTorch and JAX in turn, on one core."""

import argparse
import bisect
import json
import os
import re
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import parts
import scaling
from peers import ROOT, Peer, find_peers
from products import PRODUCTS

BINARY = ROOT / "build/bench/benchmarks"
PORTABLE = ROOT / "build/portable-bench"
# A step of ALFR is two updates, and the table gives one.
WORKLOADS = {
    "alfr_step": ("ALFR update", 2),
    "cnn_step": ("CNN step", 1),
    "cnn_inference": ("CNN on 9,000 images", 1),
    "autoencoder_step": ("Patch autoencoder step", 1),
    "detector_step": ("Text detector step", 1),
}
MULTIPLYING = re.compile("4fillI|skipping|convolve|turned|Windows|openblas|libblas")
Rows = list[dict[str, Any]]
Environment = dict[str, str]


def rounded(number: float) -> str:
    return f"{float(f'{number:.3g}'):,g}"


def ours(pattern: str, environment: Environment, binary: Path = BINARY) -> dict[str, Any]:
    flags = [f"--benchmark_filter={pattern}", "--benchmark_format=json", "--benchmark_min_time=0.1"]
    done = subprocess.run([binary, *flags], env=environment, capture_output=True, check=True)
    return {case["name"]: case for case in json.loads(done.stdout)["benchmarks"]}


def milliseconds(environment: Environment, binary: Path, workload: str) -> float:
    name = f"workload/{workload}"
    return float(ours(name, environment, binary)[name]["cpu_time"])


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


def build_portable() -> Path:
    cores = subprocess.check_output(ROOT / ".ci/cores", text=True).strip()
    for words in (
        ["-S", str(ROOT), "-B", str(PORTABLE), "--preset", "portable", "-DBUILD_TESTING=ON"],
        ["--build", str(PORTABLE), "--parallel", cores, "--target", "benchmarks"],
    ):
        subprocess.run(["cmake", *words], stdout=subprocess.DEVNULL, check=True)
    return PORTABLE / "bench/benchmarks"


def compare(
    environment: Environment, builds: dict[str, Path], peers: dict[str, Peer], rounds: int
) -> Rows:
    timers: dict[str, Callable[[str], float]] = {
        **{name: partial(milliseconds, environment, binary) for name, binary in builds.items()},
        **{name: peer.milliseconds for name, peer in peers.items()},
    }
    # Each round goes through everything, so that a busy spell on the machine spoils no one figure.
    times: dict[tuple[str, str], list[float]] = {(w, n): [] for w in WORKLOADS for n in timers}
    gemm_rate = 0.0
    for _ in range(rounds):
        square = ours("^gemm", environment)["gemm"]
        gemm_rate = max(gemm_rate, square["operations"] / square["cpu_time"])
        for (workload, name), found in times.items():
            found.append(timers[name](workload))
    rows = []
    for workload, (title, updates) in WORKLOADS.items():
        best = {name: min(times[workload, name]) for name in timers}
        row = {"workload": title, **{f"{n}, ms": rounded(ms / updates) for n, ms in best.items()}}
        if peers:
            row["ratio"] = f"{min(best[name] for name in peers) / best['ours']:.2f}×"
        row["of the GEMM rate"] = f"{2 * PRODUCTS[workload] / best['ours'] / gemm_rate:.0%}"
        row["in GEMM and convolution"] = f"{multiplying_share(workload, environment):.0%}"
        rows.append(row)
    return rows


def kernels(environment: Environment) -> Rows:
    cases = ours("^(gemm|tuned|plain)", environment)
    rates = {name: case["operations"] / case["cpu_time"] / 1e6 for name, case in cases.items()}
    tuned = [name for name in rates if name.startswith("tuned/")]
    gains = {n: f"{rounded(rates[n] / rates[n.replace('tuned', 'plain')])}×" for n in tuned}
    return [
        {
            "kernel": name.removeprefix("tuned/"),
            "billion operations a second": rounded(rate),
            "of the GEMM rate": f"{rate / rates['gemm']:.0%}",
            "against its plain twin": gains.get(name, "–"),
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
    parser.add_argument("--rounds", type=int, default=10, help="turns each side takes (10)")
    parser.add_argument("--portable", action="store_true", help="also time a portable build")
    parser.add_argument("--parts", action="store_true", help="also each tuned part's gain")
    parser.add_argument("--scaling", action="store_true", help="also threads, steps and rows")
    parser.add_argument("--json", type=Path, help="also write the tables to this file")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    threads = {f"{name}_NUM_THREADS": "1" for name in ("OPENBLAS", "OMP", "MKL")}
    environment = {**os.environ, **threads}
    builds = {"ours": BINARY, **({"portable": build_portable()} if arguments.portable else {})}
    # JAX has no setting for one thread. It makes one for each core that it may run on.
    all_cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(all_cores)})
    peers = find_peers(environment)
    jobs: dict[str, Callable[[], Rows]] = {}
    jobs |= {"workloads": lambda: compare(environment, builds, peers, arguments.rounds)}
    if "OPENBLAS_CORETYPE" in environment:
        free = {k: v for k, v in environment.items() if not re.match("OPENBLAS_(CORE|L2)", k)}
        jobs["with OpenBLAS's own choice"] = lambda: compare(free, builds, peers, arguments.rounds)
    else:
        print("OPENBLAS_CORETYPE is not set, so OpenBLAS chooses its own kernels.")
    jobs |= {
        "kernels": lambda: kernels(environment),
        "tape": lambda: tape(environment, arguments.rounds),
    }
    if arguments.parts:
        jobs["parts"] = lambda: parts.measure(partial(milliseconds, environment), arguments.rounds)
    if arguments.scaling:
        jobs["scaling"] = scaling.measure
    tables = {}
    for title, job in jobs.items():
        if title == "scaling":
            os.sched_setaffinity(0, all_cores)
        tables[title] = job()
        show(title, tables[title])
    if arguments.json:
        arguments.json.parent.mkdir(parents=True, exist_ok=True)
        arguments.json.write_text(json.dumps(tables, indent=1))


if __name__ == "__main__":
    main()
