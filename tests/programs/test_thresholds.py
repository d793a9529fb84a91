"""The row `thresholds`, and what the report says of it."""

import random

import pytest
from harness import ROLES, people, report, results, run, write_csv

FIT = "alfr fit train.csv --test test.csv --validation validation.csv --threads 1"


def write_files(rows):
    """Few rows train, for speed. A gap needs many, both to be closed and to be measured."""
    header, *rows = rows
    write_csv("train.csv", [header, *rows[:400]])
    write_csv("validation.csv", [header, *rows[400::2]])
    write_csv("test.csv", [header, *rows[401::2]])


def said():
    return " ".join(n for n in report("results/alfr")["notes"] if n.startswith("thresholds: "))


def without_a_proxy(count):
    """The score says a little about sex, and no other column says anything."""
    rng = random.Random(0)
    rows = [["age", "score", "sex", "hired"]]
    for _ in range(count):
        man = rng.random() < 0.5
        score = rng.gauss(man, 1)
        hired = score + rng.gauss(0, 0.3) > 0.5
        rows.append([rng.randint(18, 65), round(score, 3), "fm"[man], int(hired)])
    return rows


def test_thresholds_close_the_gap_and_beat_a_model_that_has_hardly_trained():
    write_files(people(6000))
    run(FIT, *ROLES, "--steps", 300, "--beta", 1e5)
    rows = results("results/alfr")
    assert rows["uncensored"]["discrimination"] > 0.15
    assert rows["thresholds"]["discrimination"] < 0.07
    assert rows["thresholds"]["accuracy"] > 0.75
    assert rows["thresholds"]["audit_auc"] is None
    assert "'thresholds' beats 'strong'" in said()
    assert "Thresholds hide nothing" in said()


@pytest.mark.thorough
def test_the_report_says_when_blindness_is_what_costs_the_accuracy():
    write_files(without_a_proxy(5000))
    run(FIT, *ROLES, "--steps", 300)
    blind = results("results/alfr")["thresholds"]
    assert "Not seeing the group costs" in said()

    run(FIT, *ROLES, "--steps", 300, "--use-group")
    seeing = results("results/alfr")["thresholds"]
    assert "Not seeing" not in said()
    # The base rates are 0.32 and 0.68, so parity allows an accuracy of at most 0.82.
    assert 0.77 < seeing["accuracy"] < 0.85
    assert seeing["discrimination"] < 0.07
    assert seeing["accuracy"] > blind["accuracy"] + 0.1


def test_it_does_not_say_so_when_a_column_gives_the_group_away():
    header, *rows = without_a_proxy(1500)
    write_files([[*header, "title"], *([*row, {"f": "Ms", "m": "Mr"}[row[2]]] for row in rows)])
    run(FIT, *ROLES, "--steps", 300)
    assert "Thresholds hide nothing" in said()
    assert "Not seeing" not in said()


def test_only_parity_has_the_row():
    write_files(people(450))
    run(FIT, *ROLES, "--steps", 20, "--criterion", "opportunity")
    assert "thresholds" not in results("results/alfr")
    assert not said()
