"""Remakes the book's figures and tables from the programs' reports.

A run whose report is already in results/book/ is not repeated. Remove that folder to redo them all.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

import baseline_results
import criteria_results
import dpsgd_results
import privacy_results
import private_adult
from pages import ROOT, all_pages, fill_blocks, table
from reports import ADULT, DATA, RESULTS
from result_tables import TABLES

BIN = ROOT / "build/bin"
PATHS = {"ADULT": ADULT / "adult.data", "PHOTOS": DATA / "photos", **baseline_results.PATHS}
SECTION_6 = ["attribute", "letters"]
RUNS = {
    "discrimination": "discrimination --dataset adult",
    "minimax": "minimax",
    "divergence": "divergence --dataset adult",
    **{f"adult-bins-{s}": f"alfr --dataset adult --bins --seed {s}" for s in range(3)},
    **{f"adult-{s}": f"alfr --dataset adult --mmd --seed {s}" for s in range(5)},
    **{f"diabetes-{s}": f"alfr --dataset diabetes --seed {s}" for s in range(5)},
    **{f"ablation-{s}": f"ablation --dataset adult --seed {s}" for s in range(3)},
    "adult-plain": "alfr --dataset adult",
    "transfer": "alfr --dataset adult --transfer",
    "study-adult": "alfr_vs_lfr --dataset adult --lfr-training both",
    "study-diabetes": "alfr_vs_lfr --dataset diabetes --lfr-training both",
    **{f"faces-{s}": f"anonymize --dataset faces --seed {s}" for s in range(3)},
    "faces-generated": "anonymize --dataset generated --steps 600 --audit-steps 1",
    "photos": "anonymize fit --without-text PHOTOS",
    **{f"{p}-{s}": f"{p} --dataset faces --seed {s}" for p in SECTION_6 for s in range(3)},
    **{f"{p}-generated": f"{p} --dataset generated" for p in SECTION_6},
    **privacy_results.RUNS,
    **dpsgd_results.RUNS,
    **criteria_results.RUNS,
    **baseline_results.RUNS,
}
# No picture of a real face or of a data set's digits may be among these.
FIGURES = {
    "minimax.svg": "minimax/minimax.svg",
    "alfr-training.svg": "adult-plain/training.svg",
    "alfr-trade-off.svg": "adult-0/trade_off.svg",
    "figure1.svg": "study-adult/figure1.svg",
    "figure2.svg": "study-diabetes/figure2.svg",
    "figure3.svg": "study-adult/figure3.svg",
    "figure4.png": "faces-generated/figure4.png",
    "faces-compared.png": "faces-generated/comparison.png",
    "faces-training.svg": "faces-0/training.svg",
    **{f"{p}.png": f"{p}-generated/{p}.png" for p in SECTION_6},
    "pate-epochs.svg": "pate-tutorial/epochs.svg",
    "pate-privacy.svg": "pate-tutorial/privacy.svg",
    "pate-agreement.svg": "pate-tutorial/agreement.svg",
    "canaries.svg": "attack-8-0/canaries.svg",
}


def run_what_is_missing() -> None:
    RESULTS.mkdir(parents=True, exist_ok=True)
    baseline_results.write_small_table()
    for name, line in RUNS.items():
        if not (RESULTS / name / "report.json").exists():
            print(line, flush=True)
            program, *words = (str(PATHS.get(word, word)) for word in line.split())
            command = [str(BIN / program), *words, "--out", name]
            subprocess.run(command, cwd=RESULTS, stdout=subprocess.DEVNULL)
    if not (RESULTS / "private-adult/report.json").exists():
        private_adult.compare(BIN / "pate", RESULTS / "private-adult")
    if not (RESULTS / "bench.json").exists():
        flags = ["--scaling", "--portable", "--parts", "--json", str(RESULTS / "bench.json")]
        subprocess.run([sys.executable, "-B", str(ROOT / "bench/compare.py"), *flags])


def panels_of(figure: Path) -> list[str]:
    """The report's page holds each panel as an SVG of its own."""
    page = figure.with_name("report.html").read_text()
    shown = next(part for part in page.split("<figure>") if f"href='{figure.name}'" in part)
    return re.findall(r"<svg.*?</svg>\n", shown, re.DOTALL)


def copy_figure(source: Path, target: Path) -> None:
    """Several panels are stored as NAME-1.svg and so on, so that they stack on a narrow page."""
    panels = panels_of(source)
    if len(panels) > 1:
        for number, panel in enumerate(panels, 1):
            target.with_stem(f"{target.stem}-{number}").write_text(panel)
    else:
        shutil.copy(source, target)


def copy_figures() -> list[str]:
    for name, source in FIGURES.items():
        if (RESULTS / source).exists():
            copy_figure(RESULTS / source, ROOT / "book/figures" / name)
    return [name for name, source in FIGURES.items() if not (RESULTS / source).exists()]


def draw_curves() -> list[str]:
    missing = []
    for name, draw in [
        ("accuracy-epsilon", privacy_results.curves),
        ("attacks", dpsgd_results.attack_curves),
        ("rare-class", dpsgd_results.rare_curves),
        ("widths", criteria_results.widths),
    ]:
        try:
            (ROOT / f"book/figures/{name}.svg").write_text(draw().svg())
        except FileNotFoundError:
            missing.append(f"{name}.svg")
    return missing


def draw_stills() -> None:
    stills = [ROOT / "book/live/stills.js", BIN / "live_figures", ROOT / "book/figures"]
    subprocess.run(["node", *stills], check=True)


def write_tables() -> list[str]:
    missing = []
    for page in all_pages(ROOT):
        try:
            page.write_text(fill_blocks(page.read_text(), "results", lambda n: table(TABLES[n]())))
        except FileNotFoundError:
            missing.append(page.name)
    return missing


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run figures", description=__doc__)
    parser.add_argument("--no-runs", action="store_true", help="use only the reports already there")
    if not parser.parse_args().no_runs:
        run_what_is_missing()
    draw_stills()
    if missing := copy_figures() + draw_curves() + write_tables():
        sys.exit(f"figures: left as they were, for want of a report: {', '.join(missing)}")


if __name__ == "__main__":
    main()
