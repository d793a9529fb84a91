"""Rows that are many people, scores for decisions, small counts, and many tests in one run."""

import random
from pathlib import Path

import pytest
from harness import ROOT, people, read_csv, refusal, report, run, write_csv

CASES = ROOT / "tests/cases/tables"
BY_SEX = "discrimination --decision hired --sensitive sex"
COUNTS = [["f", 1, 26], ["f", 0, 100], ["m", 1, 58], ["m", 0, 73]]


def measure(line, *arguments):
    run(line, *arguments, "--out", "out")
    return report("out")


def rates(found):
    return [round(group["positive_rate"], 4) for group in found["groups"]]


def said(found):
    return " ".join(found["notes"])


def counted(rows, name="count"):
    return write_csv("t.csv", [["sex", "hired", name], *rows])


def test_a_table_of_counts_stops_until_it_is_weighted():
    assert "--weight count" in refusal(BY_SEX, CASES / "counts.csv")
    found = measure(BY_SEX, CASES / "counts.csv", "--weight", "count")
    assert (rates(found), found["data"]["rows"]) == ([0.2411, 0.4870], 5269)
    assert rates(measure(BY_SEX, CASES / "counts.csv", "--unweighted")) == [0.5, 0.5]
    assert len(measure(BY_SEX, CASES / "counts.csv", "--force")["forced"]) == 1
    assert "--weight count" in refusal("divergence --sensitive sex", CASES / "counts.csv")


def test_counts_are_known_by_their_shape_under_any_name():
    rows = read_csv((CASES / "counts.csv").read_text())[1:]
    numbered = [[i, *row, int(row[3]) / 52.69] for i, row in enumerate(rows, 1)]
    write_csv("t.csv", [["line", "office", "sex", "hired", "Anzahl", "percent"], *numbered])
    assert "--weight Anzahl" in refusal(BY_SEX, "t.csv")
    assert measure(BY_SEX, "t.csv", "--weight", "Anzahl")["data"]["weight_kind"] == "counts"
    assert "--weight staff" in refusal(BY_SEX, counted(COUNTS, "staff"))


@pytest.mark.parametrize("seed", range(3))
def test_counts_give_what_the_rows_themselves_would(seed):
    rng = random.Random(seed)
    cells = [[s, d, y, rng.randrange(4 * 5**seed)] for s in "fmx" for d in (0, 1) for y in (0, 1)]
    write_csv("counts.csv", [["sex", "hired", "y", "n"], *cells])
    rows = [cell[:3] for cell in cells for _ in range(cell[3])]
    write_csv("rows.csv", [["sex", "hired", "y"], *rows])
    short = measure(BY_SEX, "counts.csv", "--label", "y", "--weight", "n")
    long = measure(BY_SEX, "rows.csv", "--label", "y")
    for section in ["results", "gaps", "groups"]:
        assert short[section] == [pytest.approx(row) for row in long[section]]
    assert short["notes"][:-1] == long["notes"]


def test_survey_weights_move_the_rates_and_widen_the_interval():
    line = ("discrimination --decision decision --sensitive sex", CASES / "weights.csv")
    assert "--weight sample_weight" in refusal(*line)
    found = measure(*line, "--weight", "sample_weight")
    assert (rates(found), found["data"]["rows"]) == ([0.7012, 0.3545], 400)
    low, high = found["intervals"][0]["discrimination_95"]
    assert 0.19 < high - low < 0.21  # The same rates on 400 plain rows give 0.18.


def test_whole_survey_weights_are_not_taken_for_counts():
    rng = random.Random(0)
    rows = [[*row[3:], rng.randint(100, 900)] for row in people(200)[1:]]
    whole = measure(BY_SEX, counted(rows, "PWGTP"), "--weight", "PWGTP")
    scaled = [[sex, hired, weight / 64] for sex, hired, weight in rows]
    assert whole["gaps"] == measure(BY_SEX, counted(scaled, "w"), "--weight", "w")["gaps"]
    line = (BY_SEX, counted(rows, "w"), "--weight", "w")
    assert "--weight-kind" in refusal(*line)
    assert measure(*line, "--weight-kind", "survey")["gaps"] == whole["gaps"]
    assert measure(*line, "--weight-kind", "counts")["data"]["rows"] == sum(r[2] for r in rows)


def test_a_weight_in_kilograms_stops_nothing():
    rng = random.Random(0)
    rows = [[*row[3:], round(rng.gauss(75, 14), 1)] for row in people(500)[1:]]
    assert "weight" not in measure(BY_SEX, counted(rows, "weight"))["data"]


@pytest.mark.parametrize(
    ("bad_row", "cause"),
    [
        (["m", 0, -3], "line 2, column 'count': '-3' is not a weight"),
        (["m", 0, ""], "line 2, column 'count': '' is not a weight"),
        (["m", 0, 2.5], "not a whole number"),
        (["m", 0, 10**12], "more than the limit"),
        (["All", 0, 173], "counted twice"),
    ],
)
def test_a_bad_count_is_named(bad_row, cause):
    table = counted([bad_row, *COUNTS])
    assert cause in refusal(BY_SEX, table, "--weight", "count", "--weight-kind", "counts")


def test_counts_whose_point_may_separate_thousands_are_asked_about():
    Path("t.csv").write_text("sex;hired;count\nf;1;1.026\nf;0;100\nm;1;58\nm;0;2.073\n")
    line = (BY_SEX, "t.csv", "--weight", "count")
    assert "--decimal" in refusal(*line)
    assert measure(*line, "--decimal", "comma")["data"]["rows"] == 3257


def test_counts_may_be_zero_or_billions():
    rows = [["f", 1, 10**9], ["f", 0, 10**9], ["m", 1, 3], ["m", 0, 4 * 10**9]]
    rows += [["x", 1, 0], ["x", 0, 0], ["y", 1, 0], ["y", 0, 35]]
    found = measure(BY_SEX, counted(rows), "--weight", "count")
    assert found["results"][0]["discrimination"] == 0.5
    assert "more than chance" in said(found)
    nobody = [[sex, hired, count * (sex == "f")] for sex, hired, count in COUNTS]
    assert "fewer than two groups" in refusal(BY_SEX, counted(nobody), "--weight", "count")


def test_grades_need_a_threshold_too():
    rows = [[sex, 1 + i % 7 + 3 * (sex == "m")] for sex in "fm" for i in range(70)]
    table = write_csv("t.csv", [["sex", "grade"], *rows])
    line = ("discrimination --decision grade --sensitive sex --force", table)
    assert "--decision-positive '>=6'" in refusal(*line, code=2)
    assert "exactly '6'" in run(*line, "--decision-positive", "6").stderr
    assert "exactly '10'" not in run(*line, "--decision-positive", "10").stderr


def test_scores_need_a_threshold():
    line = ("discrimination --decision score --sensitive sex", CASES / "scores.csv")
    assert "--decision-positive '>=0.5'" in refusal(*line, code=2)
    assert "'>=0.39'" in refusal(*line, "--decision-positive", "0.39")
    found = measure(*line, "--decision-positive", ">=0.5")
    assert round(found["results"][0]["discrimination"], 4) == 0.2680
    assert 0 < max(rates(measure(*line, "--decision-positive", "=0.39"))) < 0.1
    points = counted([["fm"[i % 2], 300 + 5 * i, 1] for i in range(100)])
    assert "'>=550'" in refusal(BY_SEX, points, code=2)


def test_small_counts_get_an_exact_test():
    found = measure("discrimination --decision d --sensitive g", CASES / "small-count.csv")
    assert found["gaps"][0]["p_value"] == pytest.approx(0.064, abs=5e-4)
    assert found["intervals"][0]["discrimination_95"][0] == 0
    assert "more than chance" not in said(found)


def test_one_positive_row_is_too_few():
    line = "discrimination --decision d --label y --sensitive g"
    words = said(measure(line, CASES / "one-positive.csv"))
    assert "too few truly positive rows to judge 'b' (1)" in words
    assert "unequally" not in words


def test_the_tests_of_a_run_share_one_error_rate():
    rows = [["f", 1, 1, 115], ["f", 1, 0, 115], ["f", 0, 1, 135], ["f", 0, 0, 135]]
    rows += [["m", 1 - hired, y, count] for _, hired, y, count in rows]
    rows[0][3] += 6
    write_csv("t.csv", [["sex", "hired", "y", "n"], *rows])
    line = (BY_SEX, "t.csv", "--weight", "n")
    assert "more than chance" in said(measure(*line))
    assert "this many tests needs under 0.017" in said(measure(*line, "--label", "y"))


@pytest.mark.thorough
def test_thirty_audits_of_noise_find_nothing():
    words = said(measure("divergence --sensitive g", CASES / "noise-30-groups.csv"))
    assert "found none of the 30 groups" in words
    assert "NOT hidden" not in words


def test_missing_decisions_stop_a_run_only_where_they_could_make_the_gap():
    def without(missing):
        rows = people(400)
        for i, row in enumerate(rows[1:]):
            if missing(i, row):
                row[4] = ""
        return write_csv("t.csv", rows)

    assert "left out 40 row(s)" in run(BY_SEX, without(lambda i, _: i % 10 == 0)).stderr
    assert "one answer only" in refusal(BY_SEX, without(lambda _, row: row[4] == 0))
    table = without(lambda _, row: row[3:] == ["f", 0])
    assert "may make a gap or hide one" in refusal(BY_SEX, table, "--out", "out")
    assert not Path("out/report.json").exists()
