"""The experiments, shortened, on their generated data."""

import html
import re
import stat
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import ROOT, refusal, report, results, run, untimed

VOTES = ROOT / "tests/reference/pate/votes-100.csv"


def figures(folder):
    files = sorted(Path(folder).glob("*.svg"))
    page = (Path(folder) / "report.html").read_text()
    for file in files:
        ElementTree.parse(file)
        # The page lays the panels out in its own way, but must hold every mark, picture and word.
        for part in re.findall(r"<path [^>]*>|href='[^']*'|>[^<>]*</text>", file.read_text()):
            assert part in page
    return {file.name: file.read_text() for file in files}


def test_alfr_falls_back_on_generated_data_and_says_so():
    first_line = run("alfr --steps 2500").stdout.splitlines()[0]
    assert "generated data" in first_line
    assert report("results/alfr")["data"]["generated"]
    assert ["Generated data" in svg for svg in figures("results/alfr").values()] == [True] * 2
    rows = results("results/alfr")
    assert list(rows) == ["majority", "uncensored", "thresholds", "paper", "strong", "certified"]
    assert rows["uncensored"]["discrimination"] > 0.15
    assert rows["strong"]["discrimination"] < 0.05
    assert rows["strong"]["accuracy"] > rows["majority"]["accuracy"] + 0.05
    assert rows["strong"]["audit_auc"] < 0.6 < 0.8 < rows["paper"]["audit_auc"]
    assert rows["paper"]["certified_gap"] is None
    assert rows["certified"]["certified_gap"] < min(0.2, rows["strong"]["certified_gap"])
    assert rows["certified"]["accuracy"] > rows["majority"]["accuracy"] + 0.05


@pytest.mark.thorough
@pytest.mark.parametrize(
    "line",
    [
        "discrimination --steps 50",
        "minimax --steps 50",
        "alfr --steps 50",
        "alfr_vs_lfr --configs 2 --splits 2 --steps 20",
        "divergence --steps 50",
        "anonymize --steps 1 --classifier-steps 1 --audit-steps 1",
        "attribute --steps 1 --audit-steps 1",
        "letters --steps 1 --adversary-steps 1 --audit-steps 1",
        "pate --teachers 2 --epochs 1 --no-baseline",
    ],
)
def test_an_experiment_prints_one_screen_and_its_page_opens_with_the_same(line):
    lines = run(line, "--out", "out").stdout.splitlines()
    assert len(lines) <= 30
    assert max(map(len, lines)) <= 100
    assert lines[-1] == "Full report: out/report.html"
    what_was_run = " ".join(lines[2 : lines.index("", 2)])
    assert what_was_run in html.unescape(Path("out/report.html").read_text())


def test_dropping_s_does_not_end_discrimination():
    run("discrimination")
    rows = results("results/discrimination")
    blind = rows["without_s"]
    assert blind["discrimination"] == pytest.approx(abs(blind["rate_0"] - blind["rate_1"]))
    assert blind["discrimination"] > 0.15
    assert blind["accuracy"] > rows["majority"]["accuracy"] + 0.05
    assert rows["majority"]["discrimination"] == 0


def test_equation_11_bounds_the_discrimination_of_a_trained_representation():
    run("divergence --steps 2500")
    rows = results("results/divergence")
    for row in rows.values():
        assert row["discrimination"] <= row["half_divergence"] < 1
    assert rows["paper"]["discrimination"] < rows["uncensored"]["discrimination"] / 2


def test_minimax_fools_its_adversary_alike_on_any_threads():
    for threads in (1, 2):
        run(f"minimax --threads {threads} --out {threads}")
    assert untimed("1") == untimed("2")
    assert figures("1") == figures("2")
    assert list(results("1")) == ["strict", "gated"]
    strict = results("1")["strict"]
    assert strict["adversary_accuracy"] < 0.75 < 0.99 < strict["raw_audit_auc"]
    assert 0.5 < strict["reconstruction"] < 1  # Meeting halfway costs about 0.7.
    for note, row in zip(report("1")["notes"], results("1").values(), strict=True):
        assert note.startswith(row["name"])
        assert f"tell the groups apart: the best AUC is {row['audit_auc']:.2f}" in note


def test_names_are_read_until_they_are_removed():
    run("anonymize --steps 100 --classifier-steps 600 --audit-steps 400")
    rows = results("results/anonymize")
    assert rows["untouched"]["reader_accuracy"] > 0.9
    assert rows["untouched"]["detector_accuracy"] > 0.9
    for name in ("paper", "strong"):
        assert rows[name]["mse"] < rows["untouched"]["mse"] / 3  # Untrained, it is about a half.
    assert rows["paper"]["reader_accuracy"] < 0.6
    assert rows["strong"]["reader_accuracy"] < 0.2


@pytest.mark.parametrize(
    "recipe",
    [
        "tutorial --teachers 10 --epochs 3 --gamma 2",
        "strong --teachers 12 --epochs 2 --sigma 2 --epsilon 80",
        "clusters --epochs 3 --epsilon 0.5",
        "gradient",
        "dpsgd --epsilon 3 --epochs 5",
    ],
)
def test_the_student_learns(recipe):
    run(f"pate --no-baseline --recipe {recipe}")
    assert results("results/pate")["student"]["accuracy"] > 0.85


def test_pate_reports_the_epsilon_of_the_votes_it_saves():
    done = run("pate --teachers 10 --epochs 1")
    printed = " ".join(done.stdout.split())
    assert printed.index("The recipe has ε") < printed.index("For these very votes ε")
    assert list(results("results/pate")) == ["teachers", "noisy_labels", "student", "non_private"]
    assert len(figures("results/pate")) == 4
    votes = Path("results/pate/votes.private.csv")
    assert stat.S_IMODE(votes.stat().st_mode) == 0o600
    run("pate epsilon", votes, "--mechanism", "lnmax", "--out", "again")
    assert report("again")["privacy"] == report("results/pate")["privacy"]


@pytest.mark.parametrize("gamma, low, high", [(100, 0, 0), (0.001, 0.8, 1)])
def test_pate_says_how_many_answers_the_noise_changed(gamma, low, high):
    run(f"pate --teachers 1 --epochs 1 --no-baseline --gamma {gamma}")
    page = Path("results/pate/report.html").read_text()
    changed, answers = map(int, re.search(r"changed (\d+) of the (\d+)", page).groups())
    assert low <= changed / answers <= high


@pytest.mark.thorough
def test_pate_strong_keeps_to_its_budget_in_shards_too():
    line = "pate --recipe strong --teachers 12 --epochs 1 --sigma 4 --epsilon 12 --no-baseline"
    run(line, "--out", "whole")
    run(line, "--out", "parts", "--shard", "2/2")
    assert len(list(Path("parts/teachers").glob("*/teacher-*"))) == 6
    run(line, "--out", "parts", "--threads", 1)
    assert untimed("parts") == untimed("whole")
    assert 11.5 < report("whole")["privacy"]["epsilon_independent"] <= 12
    assert "--epsilon" in refusal("pate --recipe strong --epsilon 0.01", code=2)


def test_the_attack_exposes_a_network_and_not_a_private_recipe():
    run("pate audit --rows 1500 --canaries 400 --epochs 40")
    rows = results("results/pate")
    assert rows["non_private"]["epsilon_lower_bound"] > 2
    assert rows["gradient"]["epsilon_lower_bound"] < rows["gradient"]["epsilon_claimed"] <= 1
    assert rows["gradient"]["accuracy"] > 0.5
    assert list(figures("results/pate")) == ["canaries.svg"]


def test_dpsgd_states_its_mechanism_and_what_a_rare_class_loses():
    line = "pate --recipe dpsgd --epsilon 1 --epochs 3 --rare-class 8"
    assert "added or removed" in " ".join(run(line, "--out", "a").stdout.split())
    found = report("a")
    assert 0.999 < found["privacy"]["epsilon_independent"] <= 1
    assert found["mechanism"]["steps"] == 90
    assert 0 < found["mechanism"]["q"] < 1 < found["mechanism"]["noise_multiplier"]
    student, plain = found["rare_class"]
    assert student["rare"] < min(student["others"], plain["rare"])
    run(line, "--out", "b", "--threads", 1)
    assert untimed("a") == untimed("b")


def test_only_noise_stops_the_attacker_who_sees_every_update():
    line = "pate audit --recipe dpsgd --rows 1000 --canaries 400 --epochs 3"
    run(line, "--noise-multiplier", 0, "--out", "clipped")
    rows = results("clipped")
    assert list(rows) == ["non_private", "dpsgd", "dpsgd_updates"]
    assert rows["dpsgd_updates"]["right"] == rows["dpsgd_updates"]["guesses"]
    assert rows["dpsgd_updates"]["epsilon_claimed"] is None
    run(line, "--epsilon", 4, "--out", "noisy")
    updates = results("noisy")["dpsgd_updates"]
    assert 0.5 < updates["epsilon_lower_bound"] < 2.5 < updates["epsilon_claimed"] <= 4


def test_the_recipes_refuse_what_they_cannot_use():
    assert "--teachers" in refusal("pate --recipe clusters --teachers 3", code=2)
    assert "--sigma" in refusal("pate --recipe gradient --sigma 3", code=2)
    assert "--guesses" in refusal("pate audit --canaries 10 --guesses 11", code=2)
    assert "--features" in refusal("pate --recipe dpsgd --features pixels", code=2)
    assert "--rare-class" in refusal("pate --rare-class 8", code=2)
    assert "--noise-multiplier" in refusal("pate audit --noise-multiplier 1", code=2)
    for recipe in ["tutorial", "clusters", "dpsgd"]:
        assert "tails" in refusal(f"pate --recipe {recipe} --delta 1e-30", code=2)


def test_pate_epsilon_adds_the_exact_figure_and_names_a_last_order():
    done = run("pate epsilon --mechanism gnmax --queries 100", VOTES)
    found = report("results/pate")["privacy"]
    assert found["epsilon_exact"] == pytest.approx(1.3564673644570406)
    assert found["epsilon_independent"] == found["epsilon_exact"]
    assert found["epsilon_renyi"] == pytest.approx(1.759, abs=1e-3)
    assert "last one tried" not in done.stdout
    run("pate epsilon --mechanism lnmax --gamma 0.001", ROOT / "tests/cases/private/ten-votes.csv")
    assert re.search("last one tried.*gives ε = 0.02,", report("results/pate")["notes"][1])
    found = report("results/pate")["privacy"]
    assert found["epsilon_independent"] == pytest.approx(0.02)
    assert found["epsilon_renyi"] > 1


def test_pate_epsilon_gives_the_true_bound_and_shows_the_mistake():
    run("pate epsilon", VOTES, "--mechanism", "lnmax", "--tutorial-mistake")
    found = report("results/pate")
    assert found["privacy"]["epsilon_independent"] == 1451.5129254649705
    assert round(found["privacy"]["epsilon_dependent"], 2) == 46.95
    assert found["mistake"]["wrong_epsilon"] < 4
    confident = run("pate epsilon", VOTES, "--mechanism", "confident", "--queries", 100)
    assert "its chance of being answered" in " ".join(confident.stdout.split())
    assert "9000" in refusal("pate epsilon --mechanism gnmax --queries 9001", VOTES, code=2)
    assert "--gamma" in refusal("pate epsilon --mechanism gnmax --gamma 1", VOTES, code=2)
