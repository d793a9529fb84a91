"""What `alfr fit` says first, and what `transform` lets out."""

import random
import statistics
from collections import Counter

import pytest
from harness import FIXTURES, PEOPLE, ROLES, people, read_csv, refusal, report, run, write_csv

STORED = FIXTURES / "format-1"
MODEL = "results/alfr/model.safetensors"


def in_blocks(count, seed=0):
    """Numbered rows that come in runs of one sex, with a second number that is random."""
    rng = random.Random(seed)
    header, *rows = people(count, seed)
    for start in range(0, count, 100):
        rows[start : start + 100] = sorted(rows[start : start + 100], key=lambda row: row[3])
    tickets = rng.sample(range(count), count)
    table = [["id", "ticket", *header, "gain", "rate", "town"]]
    for i, row in enumerate(rows):
        gain = rng.randint(1, 9000) if rng.random() < 0.08 else 0
        rate = f"{rng.uniform(1, 9):.1f}" if rng.random() < 0.8 else ""
        town = rng.choices(["Ayr", "Bath", "Cork", "Deal"], [85, 8, 5, 2])[0]
        table.append([i + 1, tickets[i], *row, gain, rate, town])
    return table


@pytest.fixture(scope="module")
def fit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blocks")
    table = write_csv(folder / "t.csv", in_blocks(3000))
    run("alfr fit --steps 1500", table, *ROLES, "--out", folder / "fit")
    return folder / "fit"


def without_sex(rows):
    return write_csv("blind.csv", [row[:5] + row[6:] for row in rows])


def headlines(folder):
    return {line["question"]: line for line in report(folder)["headlines"]}


def test_the_sensitive_column_cannot_be_kept_under_another_name(fit):
    rows = in_blocks(300, 1)
    rows[0][5] = "gender"
    call = ("alfr transform --shuffle", fit / "model.safetensors", write_csv("t.csv", rows))
    assert "'gender' may tell the group" in refusal(*call, "--keep", "gender")
    run(*call, "--keep", "town", "--keep", "ticket")


def test_three_lines_about_the_saved_model_come_first(fit):
    lines = headlines(fit)
    assert list(lines) == ["Usable", "Fair", "Safe to publish"]
    saved = report(fit)["results"][-1]
    assert lines["Usable"]["answer"] == "yes"
    assert f"{100 * saved['accuracy']:.1f}%" in lines["Usable"]["reason"]
    assert f"{100 * saved['discrimination']:.1f} points" in lines["Fair"]["reason"]
    assert lines["Safe to publish"]["answer"] == "no"
    for words in ["not private", "--shuffle", f"{saved['audit_auc']:.2f}"]:
        assert words in lines["Safe to publish"]["reason"]


def test_a_model_that_does_not_hide_the_group_is_unfair_and_is_not_released():
    done = run(
        "alfr fit --recipe paper --beta 0 --steps 200", write_csv("t.csv", people(4000)), *ROLES
    )
    assert "Fair: no." in done.stdout
    assert "no noise" in refusal("alfr transform", MODEL, PEOPLE)
    run("alfr fit --beta 0 --alpha 1 --steps 600", "t.csv", *ROLES)
    assert "not hidden" in refusal("alfr transform", MODEL, PEOPLE)
    assert len(run("alfr transform --force", MODEL, PEOPLE).stdout.split()) == 1001
    for recipe in ["paper", "lfr"]:
        assert "no noise" in refusal(
            "alfr transform", STORED / f"table-{recipe}.safetensors", PEOPLE
        )


def test_every_criterion_is_audited_among_all_rows():
    run("alfr fit --criterion opportunity --steps 20", PEOPLE, *ROLES)
    among = {row["among"] for row in report("results/alfr")["audited_groups"]}
    assert among == {"truly positive rows", "all rows"}


def test_the_sensitive_column_is_not_kept(fit):
    table = write_csv("t.csv", in_blocks(10))
    for name in ["sex", "SEX", "6"]:
        line = refusal("alfr transform --shuffle --keep", name, fit / "model.safetensors", table)
        assert "sensitive column" in line
    for table in [PEOPLE, FIXTURES / "public.csv"]:
        line = refusal("alfr transform --keep sex", STORED / "table-strong.safetensors", table)
        assert "sensitive column" in line


@pytest.mark.parametrize("blind", [False, True])
def test_an_order_or_an_identifier_that_tells_the_group_stops_it(fit, blind):
    rows = in_blocks(2000, seed=1)
    call = [fit / "model.safetensors", without_sex(rows) if blind else write_csv("t.csv", rows)]
    stopped = run("alfr transform", *call, code=1)
    assert (stopped.stdout, "pass --shuffle" in stopped.stderr) == ("", True)
    assert "'id' tells the group" in refusal("alfr transform --shuffle --keep id", *call)

    printed = read_csv(run("alfr transform --shuffle --keep ticket", *call).stdout)[1:]
    sex_of = {str(row[1]): row[5] for row in rows[1:]}
    assert sorted(row[0] for row in printed) == sorted(sex_of)
    sexes = [sex_of[row[0]] for row in printed]
    assert sum(a == b for a, b in zip(sexes, sexes[1:], strict=False)) < 1150


def test_an_input_that_has_the_group_is_judged_by_itself_and_keeps_its_order(fit):
    header, *rows = in_blocks(2000, seed=2)
    random.Random(0).shuffle(rows)
    table = write_csv("t.csv", [header, *rows])
    printed = run("alfr transform --keep ticket", fit / "model.safetensors", table).stdout
    assert [row[0] for row in read_csv(printed)[1:]] == [str(row[1]) for row in rows]


@pytest.mark.parametrize("pattern", ["f" * 150 + "m" * 150, "fm", "fmm"])
def test_a_model_that_stores_no_audit_still_checks_the_order(pattern):
    rows = people(300)
    for i, row in enumerate(rows[1:]):
        row[3] = pattern[i % len(pattern)]
    done = run(
        "alfr transform", STORED / "table-strong.safetensors", write_csv("t.csv", rows), code=1
    )
    assert "pass --shuffle" in done.stderr


def test_a_reconstruction_could_pass_for_the_original(fit):
    rows = in_blocks(6000, seed=3)
    call = ("alfr transform --reconstruct --shuffle --seed 0", fit / "model.safetensors")
    printed = read_csv(run(*call, write_csv("t.csv", rows)).stdout)
    assert printed[0] == ["age", "club", "score", "gain", "rate", "town"]
    drawn = {name: cells for name, *cells in zip(*printed, strict=True)}
    real = {name: list(map(str, cells)) for name, *cells in zip(*rows, strict=True)}
    for name, values in [
        ("club", real["club"]),
        ("town", real["town"]),
        ("gain", "0"),
        ("rate", [""]),
    ]:
        ours, theirs = Counter(drawn[name]), Counter(real[name])
        assert all(abs(ours[value] - theirs[value]) < 0.03 * 6000 for value in set(values)), name
    assert all(cell.isdigit() for cell in drawn["age"] + drawn["gain"])
    assert all(len(cell) <= 3 for cell in drawn["rate"])
    for name in ["age", "score"]:
        ours, theirs = (statistics.stdev(map(float, table[name])) for table in (drawn, real))
        assert ours == pytest.approx(theirs, rel=0.1)
