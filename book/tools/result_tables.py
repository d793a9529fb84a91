"""The book's tables of results, each made from the reports in results/book/."""

import json
from collections.abc import Callable
from statistics import mean
from typing import Any

from pages import ROOT

RESULTS = ROOT / "results/book"
Rows = list[dict[str, str]]


def report(run: str) -> Any:
    return json.loads((RESULTS / run / "report.json").read_text())


def seeds(prefix: str, count: int) -> list[str]:
    return [f"{prefix}-{seed}" for seed in range(count)]


def average(runs: list[str], name: str, field: str, section: str = "results") -> float:
    rows = [row for run in runs for row in report(run)[section] if row["name"] == name]
    return float(mean(row[field] for row in rows))


def means(runs: list[str], fields: str, names: str = "", section: str = "results") -> Rows:
    chosen = names.split() or [row["name"] for row in report(runs[0])[section]]
    return [
        {"": f"`{name}`", **{f: f"{average(runs, name, f, section):.3f}" for f in fields.split()}}
        for name in chosen
    ]


def study(run: str) -> Rows:
    found = report(run)
    rows = []
    for health in found["runs"]:
        name = health["name"]
        deltas = {
            f"t = {r['t']:.0f}": f"{r['delta']:.3f}"
            for r in found["results"]
            if r["name"] == name and r["t"] % 1 == 0
        }
        intervals = [row["interval_95"] for row in found["differences"] if row["against"] == name]
        wins, losses = sum(low > 0 for low, _ in intervals), sum(high < 0 for _, high in intervals)
        verdict = f"{wins} / {losses} of {len(intervals)}" if intervals else ""
        collapsed = f"{health['collapsed']} of {health['runs']}"
        rows.append(
            {"Delta": f"`{name}`", **deltas, "collapsed": collapsed, "ALFR wins / loses": verdict}
        )
    return rows


def faces() -> Rows:
    runs = seeds("faces", 3)
    untouched = average(runs, "untouched", "mse")
    return [
        {
            "": f"`{name}`",
            "MSE": f"{1e4 * average(runs, name, 'mse'):.1f}",
            "share": f"{average(runs, name, 'mse') / untouched:.1%}",
            "in the text's box": f"{1e4 * average(runs, name, 'text_mse'):.0f}",
            "on clean faces": f"{1e4 * average(runs, name, 'clean_mse'):.2f}",
            "detector": f"{average(runs, name, 'detector_accuracy'):.0%}",
            "reader": f"{average(runs, name, 'reader_accuracy'):.0%}",
        }
        for name in (row["name"] for row in report(runs[0])["results"])
    ]


def tutorial() -> Rows:
    rows = {row["name"]: row for row in report("pate-tutorial")["results"]}
    figures = {
        "A single teacher, on average": rows["teachers"]["accuracy"],
        "Their plurality": rows["teachers"]["plurality_accuracy"],
        "The noisy labels": rows["noisy_labels"]["accuracy"],
        "The student, on its 1,000 test images": rows["student"]["accuracy"],
        "No privacy, on the same 1,000": rows["non_private"]["on_student_images"],
        "No privacy, on all 10,000": rows["non_private"]["accuracy"],
    }
    return [{"": title, "accuracy": f"{value:.1%}"} for title, value in figures.items()]


def mistake() -> Rows:
    found = report("pate-mistake")
    figures = {
        "Data-independent": found["privacy"]["epsilon_independent"],
        "Data-dependent, over all 9,000 queries": found["privacy"]["epsilon_dependent"],
        "Data-dependent, with the tutorial's mistake": found["mistake"]["wrong_epsilon"],
    }
    return [{"": title, "ε": f"{value:.2f}"} for title, value in figures.items()]


def strong_students() -> Rows:
    settings = {
        "MNIST, seeds 0 to 2": seeds("pate-strong", 3),
        "MNIST with `--features pixels`, seed 0": ["pate-pixels"],
        "Fashion-MNIST, seed 0": ["pate-fashion"],
    }
    return [
        {
            "": title,
            "ε": f"{max(report(run)['privacy']['epsilon_independent'] for run in runs):.3f}",
            "answers": f"{average(runs, 'noisy_labels', 'accuracy'):.1%}",
            "spread labels": f"{mean(report(r)['trade_off'][-1]['accuracy'] for r in runs):.1%}",
            "student": f"{average(runs, 'student', 'accuracy'):.1%}",
        }
        for title, runs in settings.items()
    ]


def headline() -> Rows:
    adult, pictures, students = seeds("adult", 5), seeds("faces", 3), seeds("pate-strong", 3)

    def fair(name: str) -> str:
        a, d, auc = (average(adult, name, f) for f in ("accuracy", "discrimination", "audit_auc"))
        return f"{a:.1%} accurate, discrimination {d:.3f}; an auditor reads sex with AUC {auc:.2f}"

    def read(name: str) -> str:
        return (
            f"a fresh network reads {average(pictures, name, 'reader_accuracy'):.0%} of the names"
        )

    def private(runs: list[str]) -> str:
        epsilon = max(report(run)["privacy"]["epsilon_independent"] for run in runs)
        return f"{average(runs, 'student', 'accuracy'):.1%} accurate at ε = {epsilon:,.1f}"

    lines = [
        ("Fair decisions on Adult", fair("paper"), fair("strong")),
        ("Surnames removed from faces", read("paper"), read("strong")),
        ("PATE on MNIST", private(["pate-tutorial"]), private(students)),
    ]
    return [{"": a, "As published": b, "Our `strong` recipe": c} for a, b, c in lines]


def bench(title: str) -> Rows:
    rows: Rows = json.loads((RESULTS / "bench.json").read_text())[title]
    return rows


FAIR = "accuracy discrimination audit_auc"
TABLES: dict[str, Callable[[], Rows]] = {
    "headline": headline,
    "minimax": lambda: means(["minimax"], "reconstruction adversary_accuracy audit_auc"),
    "alfr": lambda: means(
        seeds("adult", 5), "accuracy discrimination delta", "majority uncensored paper"
    ),
    "auditors": lambda: means(
        seeds("adult", 5), "logistic_auc mlp_auc neighbours_auc", "", "audit"
    ),
    "strong-adult": lambda: means(seeds("adult", 5), FAIR, "strong mmd"),
    "strong-diabetes": lambda: means(seeds("diabetes", 5), FAIR),
    "transfer": lambda: means(["transfer"], "accuracy discrimination", "", "transfer"),
    "study-adult": lambda: study("study-adult"),
    "study-diabetes": lambda: study("study-diabetes"),
    "faces": faces,
    "tutorial": tutorial,
    "mistake": mistake,
    "strong-students": strong_students,
    "workloads": lambda: bench("workloads"),
    "kernels": lambda: bench("kernels"),
    "tape": lambda: bench("tape"),
    "scaling": lambda: bench("scaling"),
}
