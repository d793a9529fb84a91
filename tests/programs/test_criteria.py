"""`alfr fit` for many groups, other criteria, rare classes, and with the group in sight."""

import random
from pathlib import Path

import pytest
from harness import (
    FIXTURES,
    PEOPLE,
    ROLES,
    people,
    read_csv,
    refusal,
    report,
    results,
    run,
    write_csv,
)

MODEL = "results/alfr/model.safetensors"


def applicants(count, seed=0, bar=0.5, proxy=0.3):
    """Region and sex both raise the label. Each has a proxy, and the score is worse for women."""
    rng = random.Random(seed)
    rows = [["score", "height", "rent", "sex", "region", "hired"]]
    for _ in range(count):
        man, region, merit = rng.random() < 0.6, rng.choice([0, 0, 1, 2]), rng.gauss(0, 1)
        hired = merit + man + (region - 1) / 2 + rng.gauss(0, 0.3) > bar
        seen = [merit + rng.gauss(0, 0.3), man + rng.gauss(0, proxy), region + rng.gauss(0, 0.3)]
        rows.append(
            [*(round(x, 2) for x in seen), "fm"[man], ["east", "mid", "west"][region], int(hired)]
        )
    return rows


def on_new_rows(flags, sensitive="--sensitive sex", **kind):
    """Fits, and then measures the saved model on many new rows."""
    write_csv("t.csv", applicants(2500, **kind))
    run(f"alfr fit t.csv --label hired --steps 1200 --units 24 {sensitive} {flags}")
    write_csv("new.csv", applicants(8000, seed=1, **kind))
    kept = run("alfr predict --keep sex --keep region --keep hired", MODEL, "new.csv").stdout
    run(f"discrimination - --decision decision --label hired {sensitive}", input=kept)
    found = report("results/discrimination")
    return found["results"][0] | found["gaps"][0]


def said():
    return " ".join(report("results/alfr")["notes"] + report("results/alfr")["warnings"])


@pytest.mark.thorough
def test_parity_over_intersections():
    new = on_new_rows("", "--sensitive sex --sensitive region --group west")
    found = report("results/alfr")
    audited = [row["group"] for row in found["audited_groups"] if row["name"] == "strong"]
    assert audited == ["f & not west", "f & west", "m & not west", "m & west"]
    assert results("results/alfr")["uncensored"]["discrimination"] > 0.4
    assert (new["discrimination"] < 0.12, new["accuracy"] > 0.7) == (True, True)


def test_odds_and_opportunity_close_their_own_gaps():
    odds = on_new_rows("--criterion odds")
    assert max(odds["true_positive_gap"], odds["false_positive_gap"]) < 0.07
    assert (odds["discrimination"] > 0.15, odds["accuracy"] > 0.8) == (True, True)
    among = {row["among"] for row in report("results/alfr")["audited_groups"]}
    assert among == {"truly positive rows", "truly negative rows", "all rows"}
    assert on_new_rows("--criterion opportunity")["true_positive_gap"] < 0.05
    among = {row["among"] for row in report("results/alfr")["audited_groups"]}
    assert among == {"truly positive rows", "all rows"}
    assert "groups' true-positive rates" in said()


@pytest.mark.thorough
def test_balanced_finds_a_rare_class():
    plain = on_new_rows("", bar=2.6)
    assert "use --balanced" in said()
    balanced = on_new_rows("--balanced", bar=2.6)
    assert plain["recall"] < 0.5 < 0.75 < balanced["recall"]
    assert balanced["discrimination"] < 0.06
    assert "two classes counted equally" in said()


def test_a_model_that_uses_the_group_needs_it_and_is_format_2():
    run("alfr fit --steps 5", PEOPLE, *ROLES)
    assert b'"format_version":"1"' in Path(MODEL).read_bytes()
    run(
        "alfr fit --steps 50 --use-group --label hired --sensitive sex --sensitive age --group >40",
        PEOPLE,
    )
    assert b'"format_version":"2"' in Path(MODEL).read_bytes()
    assert list(results("results/alfr")) == ["majority", "uncensored", "without_group", "strong"]
    assert "law forbids" in said()
    assert "no column 'sex'" in refusal(
        "alfr predict", MODEL, "-", input="age,club,score\n30,chess,1\n"
    )
    rows = "age,club,score,sex\n30,chess,1,f\n40,chess,1,F\n41,chess,1,f\n30,chess,1,m\n"
    scores = run("alfr predict", MODEL, "-", input=rows).stdout.split()[1:]
    assert (scores[0] == scores[1], len(set(scores))) == (True, 3)
    stderr = run(
        "alfr predict --force", MODEL, "-", input=rows + "60+,chess,1,f\n99,chess,1,f\n"
    ).stderr
    assert "1 unseen value(s) in column 'age'" in stderr
    assert read_csv(run("alfr transform --force --reconstruct", MODEL, PEOPLE).stdout)[0] == [
        "club",
        "score",
    ]


def test_small_groups_are_pooled():
    rows = people(400)
    for i in range(1, 36):
        rows[i][3] = "pqr"[i % 3]
    line = ("alfr fit --steps 5 --label hired --sensitive sex", write_csv("t.csv", rows))
    assert "pooled, and are treated and audited as one: 'p', 'q', 'r'" in run(*line).stderr
    assert [g["group"] for g in report("results/alfr")["groups"]][:3] == ["f", "m", "(pooled)"]
    assert "pooled" not in run(*line, "--min-group", 10).stderr


def test_the_paper_keeps_to_two_groups_and_parity():
    paper = ("alfr fit --recipe paper --label hired", PEOPLE)
    assert "--group" in refusal(*paper, "--sensitive", "club", code=2)
    assert "one --sensitive" in refusal(*paper, *ROLES[2:], "--sensitive", "club", code=2)
    for flags in [["--criterion", "odds"], ["--balanced"], ["--use-group"]]:
        assert flags[0] in refusal(*paper, *ROLES[2:], *flags, code=2)
    line = "alfr fit --label hired --group f --sensitive sex --sensitive club"
    assert "after its own" in refusal(line, PEOPLE, code=2)


def test_a_stored_model_of_format_2():
    stored = FIXTURES / "format-2"
    found = read_csv(run("alfr predict", stored / "table-group.safetensors", PEOPLE).stdout)[1:11]
    expected = read_csv((stored / "table-group.csv").read_text())[1:]
    assert all(abs(float(a[0]) - float(b[0])) < 1e-5 for a, b in zip(found, expected, strict=True))
