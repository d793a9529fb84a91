"""What the reports on tables say, for someone who has not read the paper."""

import html
import re
import subprocess
from pathlib import Path

import pytest
from harness import PEOPLE, ROLES, command, people, report, results, run, write_csv


def judged(groups, *flags):
    """Each group lists its counts of true positives, false positives, and the same negatives."""
    kinds = [(1, 1), (1, 0), (0, 0), (0, 1)]
    rows = [
        [name, *kind]
        for name, counts in groups.items()
        for kind, count in zip(kinds, counts, strict=True)
        for _ in range(count)
    ]
    run(
        "discrimination --decision d --sensitive s",
        write_csv("t.csv", [["s", "d", "y"], *rows]),
        *flags,
    )
    found = report("results/discrimination")
    return found, " ".join(found["notes"])


def test_level_decisions_can_hide_unequal_errors():
    found, said = judged({"f": (40, 60, 290, 10), "m": (80, 20, 180, 120)}, "--label", "y")
    assert found["gaps"][0] == pytest.approx(
        {
            "name": "decisions",
            "rate_ratio": 1,
            "p_value": 1,
            "true_positive_gap": 0.4,
            "false_positive_gap": 60 / 350 - 0.1,
        }
    )
    assert found["results"][0]["recall"] == pytest.approx(120 / 250)
    assert "errors fall unequally" in said
    assert "80.0% for 'f' against 40.0% for 'm'" in said
    assert "favour" not in said


def test_the_favoured_group_and_the_ratio_are_named():
    _, said = judged({"f": (30, 0, 70, 0), "m": (60, 0, 40, 0)}, "--group", "f")
    assert re.search("By 's'.*a ratio of 0.50.*favour 'm'", said)


def test_passing_nearly_everyone_is_called_what_it_is():
    found, said = judged({"f": (300, 199, 1, 0), "m": (300, 198, 2, 0)}, "--label", "y")
    assert "positive for 99.7%: it has all but collapsed" in said
    assert not found["results"][0]["collapsed"]
    _, rare = judged({"f": (5, 0, 495, 0), "m": (4, 1, 494, 1)}, "--label", "y")
    assert "collapsed" not in rare


def test_too_few_rows_says_how_many_would_do():
    _, said = judged({"f": (20, 0, 20, 0), "m": (21, 0, 19, 0)})
    times = int(re.search(r"too few rows.*about (\d+) rows", said)[1]) // 80
    found, said = judged({"f": (20 * times, 0, 20 * times, 0), "m": (21 * times, 0, 19 * times, 0)})
    assert "too few" not in said
    assert found["intervals"][0]["discrimination_95"][1] == pytest.approx(0.075, abs=0.003)
    assert "about 300 rows" in judged({"f": (5, 0, 5, 0), "m": (45, 0, 45, 0)})[1]


def test_a_figure_that_cannot_be_computed_is_a_dash():
    found, _ = judged({"f": (30, 0, 70, 0), "m": (60, 0, 40, 0)})
    assert found["intervals"][0]["accuracy_95"] == [None, None]
    found, said = judged({"f": (0, 30, 70, 0), "m": (50, 10, 40, 0)}, "--label", "y")
    assert (
        found["results"][0]["equalized_odds_gap"] is found["gaps"][0]["true_positive_gap"] is None
    )
    assert "nan" not in said.lower()


def test_a_fit_names_its_columns_its_model_and_what_censoring_changed():
    run("alfr fit --steps 300", PEOPLE, *ROLES)
    said, rows = " ".join(report("results/alfr")["notes"]), results("results/alfr")
    gap = 100 * rows["uncensored"]["discrimination"]
    before = f"Without censoring, the gap was {gap:.1f} points in favour of 'm'"
    for words in [
        "'hired' is yes",
        "hide 'sex'",
        "the one saved",
        "results/alfr/model.safetensors",
        before,
    ]:
        assert words in said
    assert (rows["uncensored"]["label_auc"] > 0.9, rows["majority"]["label_auc"]) == (True, 0.5)
    plot = html.unescape(Path("results/alfr/trade_off.svg").read_text())
    assert "gap between 'm' and 'f'" in plot
    whiskers = re.findall(r"M([\d.]+) ([\d.]+)L([\d.]+) ([\d.]+)' stroke='#d55e00'", plot)
    assert [(x1 == x2, y1 == y2) for x1, y1, x2, y2 in whiskers] == [(True, False), (False, True)]


def test_a_limit_that_fails_on_test_rows_is_said_to():
    line = "alfr fit --steps 60 --max-discrimination 0.1 --seed"
    write_csv("t.csv", people(300))
    outcomes = set()
    for seed in range(20):  # With 45 rows to each part, either may happen.
        done = subprocess.run(command(line, seed, "t.csv", *ROLES), capture_output=True)
        if done.returncode == 0:
            broken = results("results/alfr")["strong"]["discrimination"] > 0.1
            assert ("but not on the test" in " ".join(report("results/alfr")["notes"])) == broken
            outcomes.add(broken)
        if len(outcomes) == 2:
            break
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "call",
    [
        ("alfr fit --steps 20 --max-discrimination 1", PEOPLE, *ROLES),
        ("alfr fit --steps 20 --recipe certified --criterion odds --use-group", PEOPLE, *ROLES),
        ("discrimination --decision hired", PEOPLE, *ROLES),
        ("divergence --sensitive club", PEOPLE),
    ],
)
def test_every_term_on_the_page_is_explained(call):
    run(*call, "--out", "out")
    page = Path("out/report.html").read_text().replace("<wbr>", "")
    used = set(re.findall(r"<th[^>]*>(\w+)</th>", page)) | set(results("out"))
    assert len(used) > 15
    assert used - set(re.findall(r"<dt>(.*?)</dt>", page)) == set()


@pytest.mark.parametrize(("columns", "again", "stops"), [(5, 2000, 1), (5, 400, 1), (2, 0, 0)])
def test_pasted_rows_are_named_and_rows_alike_by_chance_are_not(columns, again, stops):
    rows = [row[:columns] + row[3:] * (columns < 5) for row in people(2000)]
    table = write_csv("t.csv", rows + rows[1 : again + 1])
    done = run("discrimination --decision hired", table, *ROLES, code=stops)
    assert done.stderr.count("exactly 2 times") == stops
