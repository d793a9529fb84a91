"""`pate fit`: what stops it, whom it protects, and the three lines that open its report."""

import random
import re
import statistics
from pathlib import Path

import pytest
from harness import (
    FIXTURES,
    PEOPLE,
    ROLES,
    ROOT,
    people,
    read_csv,
    refusal,
    report,
    results,
    run,
    write_csv,
)

CASES = ROOT / "tests/cases/private"
MODEL = "results/pate/model.safetensors"
FIT = ("pate fit --label hired --positive 1 --epsilon 2", PEOPLE, "--public")
VISITS = ("pate fit --label y --positive 1 --epsilon 1", "--public", CASES / "visits-public.csv")
METHODS = ["gradient", "teachers"]


def headlines(folder="results/pate"):
    lines = report(folder)["headlines"]
    return {line["question"]: f"{line['answer']}. {line['reason']}" for line in lines}


def auc_of_printed_scores(table):
    rows = read_csv(run("pate predict --keep y", MODEL, table).stdout)[1:]
    negatives, positives = ([float(row[1]) for row in rows if row[0] == y] for y in "01")
    wins = sum((p > n) + (p == n) / 2 for p in positives for n in negatives)
    return wins / len(positives) / len(negatives)


def test_the_help_shows_safe_defaults():
    text = run("pate fit --help").stdout
    assert re.search(r"--method \S+ ?[=\[]gradient", text)
    assert re.search(r"--seed N +[^\[ ]", text)
    assert re.search(r"--seed N ?[=\[]0", run("pate --help").stdout)


def test_a_rare_label_is_learned_by_default():
    line = "pate fit --label y --positive 1 --epsilon 2 --seed 0"
    run(line, CASES / "rare.csv.gz", "--public", CASES / "rare-public.csv")
    assert auc_of_printed_scores(CASES / "rare-test.csv") == pytest.approx(0.83, abs=0.015)
    assert "nearly one answer" in headlines()["Usable"]
    run(line, CASES / "rare.csv.gz", "--public", CASES / "rare-test.csv")
    assert re.match(r"yes.*AUC of 0\.8", headlines()["Usable"])


def test_a_very_rare_label_keeps_its_ranking_in_the_printed_scores():
    def table(name, rows):
        x = [(round(rng.gauss(0, 1), 2), round(rng.gauss(0, 1), 2)) for _ in range(rows)]
        labelled = [(a, b, int(a + rng.gauss(0, 1) > 3.8)) for a, b in x]
        return write_csv(name, [("a", "b", "y"), *labelled])

    rng = random.Random(0)
    line = "pate fit --label y --positive 1 --epsilon 2 --seed 0"
    run(line, table("private.csv", 20_000), "--public", table("public.csv", 100))
    assert auc_of_printed_scores(table("new.csv", 10_000)) > 0.93


@pytest.mark.parametrize(
    ("shown", "flags", "remedy"),
    [
        (["low", "middle", "high"], [], "--positive"),
        ([0, 1, 2], [], "--positive"),
        ([0], [], "--positive"),
        ([""], [], "--positive"),
        (["no", "yes"], ["--positive", "yse"], "choose among"),
        ([1, 2], ["--positive", ">0"], "choose among"),
        (["no", "yes", ""], [], None),
        ([0], ["--positive", 1], None),
        (["0!", "1!"], ["--positive", 1], None),
    ],
)
def test_the_flags_and_the_public_table_must_settle_the_label(shown, flags, remedy):
    header, *rows = people(90)
    relabelled = ([*row[:4], shown[i % len(shown)]] for i, row in enumerate(rows))
    public = write_csv("public.csv", [header, *relabelled])
    call = ("pate fit --label hired --epsilon 1", PEOPLE, "--public", public, *flags)
    if remedy:
        assert remedy in refusal(*call)
        assert not Path("results").exists()
    run(*call, *(["--force"] if remedy else []))
    assert len(report("results/pate")["forced"]) == bool(remedy)


def test_the_owner_alone_is_told_of_people_on_many_lines():
    for flags in ([], ["--dry-run"], ["--drop", "patient_id"]):
        done = run(*VISITS, CASES / "visits.csv", *flags)
        last = done.stderr.splitlines()[-1]
        assert re.search("100 people on 1000 lines.*--person patient_id", last)
        assert "100 people" not in done.stdout + Path("results/pate/report.json").read_text()


def test_a_repeating_identifier_in_the_public_table_asks_for_the_person():
    header, *rows = read_csv((CASES / "visits-public.csv").read_text())
    write_csv("public.csv", [header, *([5000 + i // 3, *row[1:]] for i, row in enumerate(rows))])
    call = (VISITS[0], CASES / "visits.csv", "--public", "public.csv")
    assert "--person patient_id" in refusal(*call)
    run(*call, "--force")
    assert headlines()["Safe to publish"].startswith("no")
    assert "publish only" not in run(*call, "--person", "patient_id").stderr
    assert re.match("yes.*'patient_id'", headlines()["Safe to publish"])
    assert report("results/pate")["privacy"]["epsilon_independent"] == pytest.approx(1)
    assert report("results/pate")["data"]["features"] == 4


@pytest.mark.parametrize("method", METHODS)
def test_the_report_does_not_tell_how_many_lines_a_person_has(method):
    header, *lines = (CASES / "visits.csv").read_text().splitlines()
    others = [line for line in lines if not line.startswith("1001,")]
    plans = []
    for own in (["1001,0,0,0,0,1"], ["1001,9,9,9,9,0"] * 500 + ['1001,"', ",1,1,1,1,1", ""]):
        Path("t.csv").write_text("\n".join([header, *own, *others]))
        done = run(*VISITS, "t.csv", "--person", "patient_id", "--seed", 0, "--method", method)
        assert "100 people on" in done.stderr
        plans.append([report("results/pate")[key] for key in ("privacy", "mechanism", "warnings")])
    assert plans[0] == plans[1]


@pytest.mark.parametrize("method", METHODS)
def test_one_person_on_most_of_the_lines_cannot_turn_the_model(method):
    header, *rows = people(4000)
    honest = [[i, *row] for i, row in enumerate(rows)]
    liar = [["liar", *row[:4], 1 - row[4]] for row in rows] * 2
    write_csv("t.csv", [["who", *header], *liar, *honest])
    public = write_csv("public.csv", people(400, seed=1))
    call = (f"pate fit t.csv --label hired --epsilon 4 --seed 0 --method {method} --public", public)
    run(*call, "--person", "who")
    assert results("results/pate")["model"]["accuracy"] > 0.8
    run(*call)
    assert results("results/pate")["model"]["accuracy"] < 0.5
    assert headlines()["Usable"].startswith("no.")


def test_the_default_delta_is_below_one_over_the_people():
    write_csv("t.csv", [["a", "y"]] + [[1, 1]] * 100_000)
    write_csv("public.csv", [["a", "y"], [1, 0], [2, 1], [3, 1]])
    done = run("pate fit t.csv --public public.csv --label y --epsilon 1 --dry-run")
    assert "delta 1.00e-06" in done.stdout


def test_the_three_lines_open_the_report_and_name_a_gap():
    done = run(*FIT, FIXTURES / "public.csv")
    lines = headlines()
    assert list(lines) == ["Usable", "Fair", "Safe to publish"]
    assert done.stdout.splitlines()[2].startswith("Usable: not measured.")
    assert lines["Safe to publish"].startswith("yes. The model and this report have ε = 2 ")

    printed = run("pate predict --keep sex", MODEL, FIXTURES / "public.csv").stdout
    rows = read_csv(printed)[1:]
    men, women = (statistics.mean(int(row[2]) for row in rows if row[0] == sex) for sex in "mf")
    gaps = {row["column"]: row for row in report("results/pate")["gaps_by_column"]}
    assert (gaps["sex"]["highest_rate"], gaps["sex"]["lowest_rate"]) == pytest.approx((men, women))
    assert f"{men:.1%} of 'm' and {women:.1%} of 'f'" in lines["Fair"]
    page = Path("results/pate/report.html").read_text()
    assert re.search(r"<dt>epsilon.independent", page)
    assert "Accuracy minus" not in page


@pytest.mark.parametrize("flags", [[], ROLES[2:]])
def test_public_labels_measure_the_saved_model(flags):
    rows = people(1500, seed=5)
    run(*FIT, write_csv("public.csv", rows), "--seed", 0, *flags)
    decisions = read_csv(run("pate predict", MODEL, "public.csv").stdout)[1:]
    right = statistics.mean(int(d[1]) == row[4] for d, row in zip(decisions, rows[1:], strict=True))
    assert headlines()["Usable"].startswith(f"yes. It is right on {right:.1%} of 1500")
    assert ("--sensitive" in headlines()["Fair"]) == (not flags)


def test_too_few_public_rows_to_censor_stop_the_run_before_a_private_row_is_read():
    public = write_csv("public.csv", people(6))
    done = run(*FIT, public, *ROLES[2:], code=1)
    assert "too few rows" in done.stderr
    assert "private, not in the report" not in done.stderr


@pytest.mark.parametrize("flags", ["--seed 1", "--delta 0.01 --force", "--epsilon 50"])
def test_a_hollow_promise_is_not_safe_to_publish(flags):
    budget = "" if "--epsilon" in flags else "--epsilon 1"
    run(f"pate fit --label hired --positive 1 {budget} {flags}", *FIT[1:], FIXTURES / "public.csv")
    assert headlines()["Safe to publish"].startswith("no.")
