"""The book's tables of results, each made from the reports in results/book/."""

import json
from collections.abc import Callable

import baseline_results
import criteria_results
import dpsgd_results
import privacy_results
from reports import RESULTS, Rows, average, report, seeds


def means(runs: list[str], fields: str, names: str = "", section: str = "results") -> Rows:
    chosen = names.split() or [row["name"] for row in report(runs[0])[section]]
    return [
        {"": f"`{name}`", **{f: f"{average(runs, name, f, section):.3f}" for f in fields.split()}}
        for name in chosen
    ]


def ablation() -> Rows:
    runs = seeds("ablation", 3)

    def mean_and_range(name: str, field: str) -> str:
        values = [average([run], name, field) for run in runs]
        return f"{average(runs, name, field):.3f} ({min(values):.3f}–{max(values):.3f})"

    return [
        {
            "": name,
            "accuracy": f"{average(runs, name, 'accuracy'):.3f}",
            "discrimination": mean_and_range(name, "discrimination"),
            "audit_auc": mean_and_range(name, "audit_auc"),
        }
        for name in (row["name"] for row in report(runs[0])["results"])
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
            "error left": f"{average(runs, name, 'mse') / untouched:.1%}",
            "in the text's box": f"{1e4 * average(runs, name, 'text_mse'):.0f}",
            "on clean faces": f"{1e4 * average(runs, name, 'clean_mse'):.2f}",
            "detector": f"{average(runs, name, 'detector_accuracy'):.0%}",
            "reader": f"{average(runs, name, 'reader_accuracy'):.0%}",
        }
        for name in (row["name"] for row in report(runs[0])["results"])
    ]


def labels() -> Rows:
    return [
        {
            "Kind": row["kind"],
            "Size in pixels": row["size"],
            "Gone": f"{row['gone']:.0%}",
            "Damage": f"{row['damage']:.1%}",
        }
        for row in report("photos")["kinds"]
    ]


def letters() -> Rows:
    runs = seeds("letters", 3)
    untouched = average(runs, "untouched", "mse")
    return [
        {
            "": f"`{name}`",
            "reader": f"{average(runs, name, 'reader_accuracy'):.0%}",
            "MSE": f"{1e4 * average(runs, name, 'mse'):.1f}",
            "error left": f"{average(runs, name, 'mse') / untouched:.0%}",
        }
        for name in ["untouched", "paper", "strong"]
    ]


def headline() -> Rows:
    adult, pictures = seeds("adult-bins", 3), seeds("faces", 3)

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
        ("PATE on MNIST", private(["pate-tutorial"]), private(seeds("strong-mnist", 3))),
    ]
    return [{"": a, "As published": b, "Our recipe, `strong`": c} for a, b, c in lines]


def bench(title: str) -> Rows:
    rows: Rows = json.loads((RESULTS / "bench.json").read_text())[title]
    return rows


FAIR = "accuracy discrimination audit_auc"
TABLES: dict[str, Callable[[], Rows]] = {
    "headline": headline,
    "dropping-s": lambda: means(["discrimination"], "rate_0 rate_1 accuracy", "with_s without_s"),
    "divergence": lambda: means(["divergence"], "accuracy discrimination half_divergence"),
    "minimax": lambda: means(["minimax"], "reconstruction adversary_accuracy audit_auc"),
    "alfr": lambda: means(
        seeds("adult", 5), "accuracy discrimination delta", "majority uncensored paper"
    ),
    "auditors": lambda: means(
        seeds("adult", 5), "logistic_auc mlp_auc neighbours_auc", "", "audit"
    )[:3],  # The rows after these are lesson 10's.
    "ablation": ablation,
    "same-inputs": lambda: means(seeds("adult-bins", 3), FAIR, "uncensored paper strong"),
    "strong-adult": lambda: means(seeds("adult", 5), FAIR, "strong mmd"),
    "strong-diabetes": lambda: means(
        seeds("diabetes", 5), FAIR, "majority uncensored paper strong"
    ),
    "transfer": lambda: means(["transfer"], "accuracy auc discrimination", "", "transfer"),
    "certified": lambda: means(seeds("adult", 5), f"{FAIR} certified_gap", "strong certified"),
    "study-adult": lambda: study("study-adult"),
    "study-diabetes": lambda: study("study-diabetes"),
    "faces": faces,
    "labels": labels,
    "attribute": lambda: means(seeds("attribute", 3), "audit_auc variance_kept match_accuracy"),
    "letters": letters,
    **privacy_results.TABLES,
    **dpsgd_results.TABLES,
    **criteria_results.TABLES,
    **baseline_results.TABLES,
    "workloads": lambda: bench("workloads"),
    "parts": lambda: bench("parts"),
    "kernels": lambda: bench("kernels"),
    "tape": lambda: bench("tape"),
    "scaling": lambda: bench("scaling"),
}
