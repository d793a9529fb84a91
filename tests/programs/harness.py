"""Runs the built programs as a user would."""

import csv
import io
import json
import os
import random
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("BLINDFOLD_BIN", ROOT / "build/bin"))
FIXTURES = ROOT / "tests/fixtures"
PEOPLE = FIXTURES / "people.csv"
ROLES = ["--label", "hired", "--sensitive", "sex", "--group", "f"]


def environment(**extra):
    """No data sets and no scheduler, whatever this machine has."""
    kept = {
        k: v
        for k, v in os.environ.items()
        if not k.startswith(("SLURM", "OMP", "PMI", "OPENBLAS_NUM"))
    }
    return {**kept, "BLINDFOLD_DATA": "no-data", **extra}


def command(line, *arguments):
    program, *words = line.split()
    return [str(BIN / program), *words, *map(str, arguments)]


def run(line, *arguments, code=0, env=None, **options):
    options = {"stdout": subprocess.PIPE, "env": environment(**(env or {})), **options}
    done = subprocess.run(command(line, *arguments), stderr=subprocess.PIPE, text=True, **options)
    assert done.returncode == code, done.stderr
    return done


def refusal(line, *arguments, code=1, **options):
    """The one line that a failing call prints."""
    lines = run(line, *arguments, code=code, **options).stderr.splitlines()
    assert len(lines) == 1, lines
    return lines[0]


def report(folder):
    return json.loads((Path(folder) / "report.json").read_text())


def contents(folder):
    """The bytes of every file in a folder and below it, by name."""
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def results(folder):
    return {row["name"]: row for row in report(folder)["results"]}


def untimed(folder):
    return {k: v for k, v in report(folder).items() if k not in ("seconds", "command")}


def read_csv(text):
    return list(csv.reader(io.StringIO(text)))


def write_csv(path, rows, **options):
    with open(path, "w", newline="") as file:
        csv.writer(file, **options).writerows(rows)
    return path


def people(count, seed=0):
    """Invented applicants. Men are hired more, and the club gives their sex away."""
    rng = random.Random(seed)
    rows = [["age", "club", "score", "sex", "hired"]]
    for _ in range(count):
        man, score = rng.random() < 0.5, rng.gauss(0, 1)
        club = rng.choices(["rugby", "chess", "netball"], [8, 2, 1] if man else [1, 2, 8])[0]
        hired = score + man + rng.gauss(0, 0.4) > 0.5
        rows.append([rng.randint(18, 65), club, round(score, 2), "fm"[man], int(hired)])
    return rows
