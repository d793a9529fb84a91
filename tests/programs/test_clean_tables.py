"""Doubts are rare on good data: clean tables of many shapes fit and predict with no --force."""

import random
import subprocess

import pytest
from harness import command, environment, write_csv

WORDS = [
    ["clerk", "nurse", "driver", "teacher", "chef", "engineer", "farmer"],
    ["north", "northeast", "east", "south", "southwest", "west"],
    ["A", "B", "C", "D"],
    ["AAA", "AA", "A", "BBB", "BB", "B"],
    ["yes", "no"],
    ["True", "False"],
    ["none", "1", "2", "3+"],
    ["Smith, Jones & Co", "O'Neill", "Müller", 'the "Inn"'],
    [f"branch {i}" for i in range(40)],
]
GROUPS = [
    ["f", "m"],
    ["Female", "Male"],
    ["0", "1"],
    ["White", "Black", "Asian", "Other"],
    ["18-29", "30-49", "50+"],
    ["Austria", "Australia", "Iran", "Ireland"],
    ["stage I", "stage II", "stage III"],
]
LABELS = [["0", "1"], ["no", "yes"], ["FALSE", "TRUE"], ["bad", "good"], ["<=50K", ">50K"]]


def column_maker(rng):
    """A function from a row's number to its cell."""
    words, scale = rng.choice(WORDS), 10 ** rng.randint(0, 4)
    makers = [
        lambda i: rng.randint(18, 99),
        lambda i: rng.randint(1, 5),
        lambda i: rng.randint(0, 1000),
        lambda i: round(rng.gauss(0, scale)),
        lambda i: round(rng.gauss(0, scale), 2),
        lambda i: f"{rng.uniform(1, 90):.3f}",
        lambda i: rng.random(),
        lambda i: round(rng.lognormvariate(0, 1) * scale),
        lambda i: round(rng.expovariate(0.3)),
        lambda i: 0 if rng.random() < 0.9 else rng.randint(1, 20_000),
        lambda i: f"${rng.uniform(100, 90_000):,.2f}",
        lambda i: f"{rng.uniform(0, 100):.1f}%",
        lambda i: f"{rng.randint(2001, 2024)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
        lambda i: f"{rng.getrandbits(40):010x}",
        lambda i: i + 1,
        *[lambda i: rng.choice(words)] * 4,
        lambda i: rng.choices(words, [0.6**k for k in range(len(words))])[0],
    ]
    make, gap, gaps = rng.choice(makers), rng.choice(["", "NA", "?"]), rng.choice([0, 0, 0, 0.05])
    return lambda i: gap if rng.random() < gaps else make(i)


def clean_tables(seed):
    """A table to fit, its roles, and new rows like it."""
    rng = random.Random(seed)
    makers = [column_maker(rng) for _ in range(rng.randint(1, 14))]
    groups, labels = rng.choice(GROUPS), rng.choice(LABELS)
    header = ["score", *(f"x{c}" for c in range(len(makers))), "group", "outcome"]
    fitted = rng.choice([100, 150, 300, 600])
    rows = []
    for i in range(fitted + rng.choice([1, 20, 500])):
        score = round(rng.gauss(0, 1), 2)
        label = labels[score + rng.gauss(0, 1.5) > 0.3]
        rows.append([score, *(make(i) for make in makers), rng.choice(groups), label])
    delimiter = rng.choice(",,,;\t")
    write_csv("fit.csv", [header, *rows[:fitted]], delimiter=delimiter)
    write_csv("new.csv", [header, *rows[fitted:]], delimiter=delimiter)
    return ["--label", "outcome", "--positive", labels[1], "--sensitive", "group"]


def why_it_stops(seed):
    roles = clean_tables(seed)
    for call in [
        command("alfr fit fit.csv --steps 1 --threads 1 --out", seed, *roles),
        command("alfr predict", f"{seed}/model.safetensors", "new.csv"),
    ]:
        done = subprocess.run(call, env=environment(), capture_output=True, text=True)
        if done.returncode != 0:
            return f"seed {seed}: {done.stderr}"
    return ""


@pytest.mark.thorough
def test_99_in_100_clean_tables_fit_and_predict():
    stops = list(filter(None, map(why_it_stops, range(100))))
    assert len(stops) <= 1, "\n".join(stops)
