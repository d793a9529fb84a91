"""Rows that would mislead a fit or a stored model stop the run, and ordinary rows do not."""

import random

import pytest
from harness import FIXTURES, ROLES, people, read_csv, refusal, report, results, run, write_csv

STORED = FIXTURES / "format-1/table-strong.safetensors"


def workers(count, seed):
    rng = random.Random(seed)
    rows = people(count, seed)
    rows[0] += ["hours", "pay", "owner", "town", "luck", "home", "grade"]
    for row in rows[1:]:
        row.append(min(max(round(rng.gauss(40, 10)), 1), 80) if rng.random() < 0.98 else 2)
        row.append(round(rng.lognormvariate(10, 1)))
        row.append("yes" if rng.random() < 0.1 else "no")
        row.append(f"town {chr(97 + min(int(rng.expovariate(0.3)), 25))}")
        row.append(round(rng.random(), 6))
        row.append(rng.choices(["own", "rent", "kin", "none"], [45, 30, 20, 5])[0])
        row.append(rng.choices(range(1, 6), [40, 25, 15, 12, 8])[0])
    return rows


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    table = write_csv(folder / "t.csv", workers(1000, 0))
    run("alfr fit --steps 20", table, *ROLES, "--out", folder / "fit")
    return folder / "fit/model.safetensors"


def changed(rows, name, change):
    column = rows[0].index(name)
    for row in rows[1:]:
        row[column] = change(row[column])
    return write_csv("new.csv", rows)


CHANGES = {
    "months": ("age", lambda age: 12 * age),
    "decades": ("age", lambda age: age / 10),
    "thousands": ("pay", lambda pay: pay / 1000),
    "recoded": ("club", lambda club: club[0]),
    "one recoded": ("club", lambda club: club.replace("chess", "games")),
    "emptied": ("score", lambda _: ""),
    "a day's hours": ("hours", lambda hours: max(round(hours / 5), 2)),
    "swapped": ("owner", {"yes": "no", "no": "yes"}.get),
    "two of four swapped": ("home", lambda home: {"own": "none", "none": "own"}.get(home, home)),
    "reversed": ("grade", lambda grade: 6 - grade),
}


@pytest.mark.parametrize("kind", CHANGES)
def test_a_changed_column_stops_before_anything_is_printed(model, kind):
    name, change = CHANGES[kind]
    table = changed(workers(3000, 1), name, change)
    stopped = run("alfr predict", model, table, code=1)
    assert (stopped.stdout, f"'{name}'" in stopped.stderr) == ("", True)
    forced = run("alfr predict --force", model, table)
    assert (len(forced.stdout.split()), forced.stderr.count("--force")) == (3001, 1)


@pytest.mark.parametrize("kind", ["months", "recoded"])
@pytest.mark.parametrize("count", [1, 200])
def test_one_row_is_enough_also_for_a_model_that_stores_less(model, kind, count):
    table = changed(workers(count, 2), *CHANGES[kind])
    for each in [model, STORED]:
        assert f"'{CHANGES[kind][0]}'" in refusal("alfr predict", each, table)


def test_a_change_late_in_a_long_table_stops_it_there():
    rows = people(80_000)
    for row in rows[75_000:]:
        row[1] = row[1][0]
    stopped = run("alfr predict", STORED, write_csv("t.csv", rows), code=1)
    assert 0 < len(stopped.stdout.split()) < 75_000


def test_ordinary_batches_of_any_size_pass(model):
    for seed, count in enumerate([1, 1, 1, 2, 2, 3, 5, 10, 30, 100, 300, 1025] * 3):
        run("alfr predict", model, write_csv("t.csv", workers(count, 100 + seed)))
    header, *rows = workers(5000, 3)
    for column in [0, 1, 6]:
        rows.sort(key=lambda row, column=column: row[column])
        run("alfr predict", model, write_csv("t.csv", [header, *rows]))
    run("alfr predict", model, write_csv("t.csv", [header, *(r for r in rows if r[7] == "yes")]))


def test_two_columns_of_one_name_stop_it_unless_the_fit_had_both():
    rows = [[*row, i or "age"] for i, row in enumerate(people(300))]
    table = write_csv("t.csv", rows)
    assert "2 columns called 'age'" in refusal("alfr predict", STORED, table)
    run("alfr fit --steps 5 --drop 6", table, *ROLES)
    run("alfr predict results/alfr/model.safetensors", table)


def test_a_units_row_of_dashes_is_no_person():
    header, *rows = people(20)
    done = run("alfr predict", STORED, write_csv("t.csv", [header, ["-"] * 5, *rows]))
    assert (len(read_csv(done.stdout)), "line 2" in done.stderr) == (21, True)


def guesswork(count):
    """The label is a coin, so only a model that has seen a row can get it right."""
    rng = random.Random(0)
    header = [*"abcdefghijkl", "sex", "hired"]
    rows = [
        [*(round(rng.gauss(0, 1), 3) for _ in range(12)), rng.choice("fm"), rng.randint(0, 1)]
        for _ in range(count)
    ]
    return header, rows


@pytest.mark.parametrize("kind", ["pasted", "renumbered", "marked", "resampled"])
def test_copies_stay_on_one_side_of_the_split(kind):
    header, rows = guesswork(200)
    rows = random.Random(1).choices(rows, k=1000) if kind == "resampled" else rows * 5
    if kind == "renumbered":
        header, rows = ["id", *header], [[i, *row] for i, row in enumerate(rows)]
    if kind == "marked":
        rows = [["vwxyz"[i // 200], *row] for i, row in enumerate(rows)]
        header = ["export", *header]
    done = run("alfr fit --steps 20", write_csv("t.csv", [header, *rows]), *ROLES)
    assert "copies" in done.stderr
    assert report("results/alfr")["file"]["test"] in (29, 30)


def test_plain_rows_repeat_innocently_but_a_paste_of_them_stops():
    header, *rows = ([row[0], row[1], *row[3:]] for row in people(1000))
    assert (
        "copies"
        not in run("alfr fit --steps 5", write_csv("t.csv", [header, *rows]), *ROLES).stderr
    )
    assert report("results/alfr")["file"]["test"] == 150
    assert "copies" in refusal("alfr fit", write_csv("t.csv", [header, *rows * 2]), *ROLES)


@pytest.mark.parametrize(("name", "form"), [("patient_id", "{}"), ("who", "P{}")])
def test_a_person_stays_on_one_side_of_the_split(name, form):
    header, rows = guesswork(400)
    rng = random.Random(1)
    visits = [
        [form.format(7 * i), round(rng.random(), 3), *row]
        for i, row in enumerate(rows)
        for _ in range(5)
    ]
    table = write_csv("t.csv", [[name, "dose", *header], *visits])
    assert f"--person {name}" in refusal("alfr fit", table, *ROLES)
    run("alfr fit --steps 300 --person", name, table, *ROLES)
    parts = report("results/alfr")["file"]
    assert (parts["train"], parts["validation"], parts["test"]) == (1400, 60, 60)
    assert results("results/alfr")["uncensored"]["accuracy"] < 0.7


def test_a_copy_of_the_label_stops_a_fit_but_a_good_predictor_does_not():
    rng = random.Random(0)
    header, *rows = people(600)
    slips = [[*row, row[4] if i % 50 else 1 - row[4]] for i, row in enumerate(rows)]
    table = write_csv("t.csv", [[*header, "extra"], *slips])
    assert "--drop extra" in refusal("alfr fit", table, *ROLES)
    marks = [[*row, round(rng.gauss(3 * row[4], 1), 2)] for row in rows]
    run("alfr fit --steps 5", write_csv("t.csv", [[*header, "extra"], *marks]), *ROLES)
