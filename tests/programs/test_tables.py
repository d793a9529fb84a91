"""A user's own table, from fit to predict."""

import struct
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
STORED = FIXTURES / "format-1/table-strong.safetensors"


def weights(path):
    data = Path(path).read_bytes()
    return data[8 + struct.unpack("<Q", data[:8])[0] :]


@pytest.mark.parametrize("choice", ["--recipe strong", "--recipe paper", "--method lfr"])
def test_a_small_table_gives_a_fairer_model_that_holds_on_new_rows(choice):
    run(f"alfr fit {choice}", write_csv("t.csv", people(1000)), *ROLES)
    assert list(results("results/alfr")) == [
        "majority",
        "uncensored",
        "thresholds",
        choice.split()[1],
    ]
    new = people(4000, seed=1)
    printed = run("alfr predict", MODEL, write_csv("new.csv", new)).stdout
    assert printed == run("alfr predict", MODEL, "new.csv").stdout
    write_csv("decided.csv", [a + b for a, b in zip(new, read_csv(printed), strict=True)])
    run("discrimination decided.csv --decision decision", *ROLES)
    measured = results("results/discrimination")["decisions"]
    assert measured["accuracy"] > 0.7
    assert measured["discrimination"] < 0.15


def test_the_form_of_a_file_and_the_threads_do_not_change_the_model():
    run("alfr fit --steps 30 --out clean --threads 1", PEOPLE, *ROLES)
    rows = [[cell.replace(".", ",") for cell in row[::-1]] for row in read_csv(PEOPLE.read_text())]
    write_csv("t.csv", [["Applicants"], *rows[1:]], delimiter=";")
    run("alfr fit t.csv --steps 30 --out messy --label 1 --sensitive 2 --group F --threads 2")
    assert weights("messy/model.safetensors") == weights("clean/model.safetensors")


def test_the_report_says_what_was_read_and_left_out():
    rows = [[f"P{i}", *row, row[4]] for i, row in enumerate(people(300))]
    rows[0][0], rows[0][6] = "<b>id</b>", "copy"
    rows[1][5] = rows[2][5] = rows[3][4] = rows[4][1] = ""
    run("alfr fit --steps 30 --force", write_csv("t.csv", rows), *ROLES)
    found = report("results/alfr")
    assert found["data"]["rows"] == 299
    assert [column.get("missing") for column in found["columns"]] == [None, 1, 0, 0, 1, 2, 0]
    for words in ["'<b>id</b>'", "left out 1 row", "2 row(s) have nothing"]:
        assert words in " ".join(found["warnings"])
    assert found["forced"] == ["column 'copy' nearly equals the label"]
    assert "<b>" not in Path("results/alfr/report.html").read_text()


def test_wrong_roles_are_named():
    assert "rugby" in refusal("alfr fit --label club --sensitive sex --group f", PEOPLE, code=2)
    assert "same column" in refusal("alfr fit --label hired --sensitive 5", PEOPLE, code=2)
    women = write_csv("t.csv", [row for row in people(200) if row[3] != "m"])
    assert "'sex'" in refusal("alfr fit", women, *ROLES)
    assert "too few rows" in refusal("alfr fit", write_csv("t.csv", people(6)), *ROLES)


def test_predict_needs_only_the_features_in_any_order():
    rows = people(1500, seed=2)
    expected = run("alfr predict", STORED, write_csv("all.csv", rows)).stdout
    assert len(expected.splitlines()) == 1501
    other = [[row[2], "x" if i else "extra", row[0], row[1]] for i, row in enumerate(rows)]
    assert run("alfr predict", STORED, write_csv("other.csv", other)).stdout == expected
    assert (
        run("alfr predict", STORED, "/dev/stdin", input=Path("all.csv").read_text()).stdout
        == expected
    )
    alone = run("alfr predict", STORED, write_csv("one.csv", [rows[0], rows[1234]])).stdout
    assert alone.splitlines()[1] == expected.splitlines()[1234]
    rows[1][1] = "darts"
    assert "1 unseen" in run("alfr predict", STORED, write_csv("new.csv", rows)).stderr
    assert "'age'" in refusal("alfr predict", STORED, write_csv("few.csv", [r[1:] for r in rows]))


def test_weights_that_overflow_are_named_and_give_no_scores():
    stored, count = STORED.read_bytes(), len(weights(STORED)) // 12
    Path("m").write_bytes(stored[: -12 * count] + struct.pack("<3f", 3e38, 3e38, -3e38) * count)
    for name in ["predict", "transform"]:
        done = run(f"alfr {name} m", PEOPLE, code=1)
        assert ("weights overflow" in done.stderr, done.stdout) == (True, "")


def test_transform_adds_fresh_noise_and_ignores_the_sensitive_column():
    assert (
        run("alfr transform", STORED, PEOPLE).stdout != run("alfr transform", STORED, PEOPLE).stdout
    )
    seeded = run("alfr transform --seed 1 --reconstruct", STORED, PEOPLE)
    assert "undo the noise" in seeded.stderr
    assert read_csv(seeded.stdout)[0] == ["age", "club", "score"]
    assert {row[1] for row in read_csv(seeded.stdout)[1:]} <= {"rugby", "chess", "netball"}
    Path("men.csv").write_text(PEOPLE.read_text().replace(",f,", ",m,"))
    assert run("alfr transform --seed 1 --reconstruct", STORED, "men.csv").stdout == seeded.stdout


def test_a_reconstructed_cell_is_never_a_formula():
    rows = [[row[0], "=" + row[1], *row[2:]] for row in people(100)]
    run("alfr fit --steps 5", write_csv("t.csv", rows), *ROLES)
    printed = run("alfr transform --reconstruct", MODEL, "t.csv").stdout
    assert all(row[1].startswith("'=") for row in read_csv(printed))


@pytest.mark.thorough
def test_the_search_takes_the_most_accurate_within_the_limit_or_says_there_is_none():
    table = write_csv("t.csv", people(1000))
    run("alfr fit --steps 400 --max-discrimination 0.15", table, *ROLES)
    within = [c for c in report("results/alfr")["search"] if c["validation_discrimination"] <= 0.15]
    assert max(within, key=lambda c: c["validation_accuracy"])["chosen"]
    failed = run("alfr fit --steps 9 --max-discrimination 0 --out none", table, *ROLES, code=1)
    assert "no model" in failed.stderr
    assert not Path("none/model.safetensors").exists()
    earlier = Path(MODEL).read_bytes()
    failed = run("alfr fit --steps 9 --max-discrimination 0", table, *ROLES, code=1)
    assert "from an earlier run" in failed.stderr
    assert Path(MODEL).read_bytes() == earlier


def test_discrimination_reads_decisions_as_the_label_is_coded_and_takes_many_groups():
    Path("t.csv").write_text("y,d,g\n2,2,a\n1,2,a\n2,1,b\n1,1,b\n2,2,c\n1,1,c\n1,,c\n")
    run("discrimination t.csv --decision d --label y --positive 2 --sensitive g")
    found = report("results/discrimination")
    assert [group["positive_rate"] for group in found["groups"]] == [1, 0, 0.5]
    assert found["results"][0]["discrimination"] == 1
    assert found["results"][0]["accuracy"] == pytest.approx(4 / 6)


def test_divergence_finds_a_proxy_for_two_groups_or_more():
    table = write_csv("t.csv", people(1000))
    run("divergence --sensitive sex --drop hired --out two", table)
    assert list(results("two")) == ["logistic", "mlp", "neighbours"]
    assert min(row["auc"] for row in results("two").values()) > 0.8
    run("divergence --sensitive club --out three", table)
    assert len(report("three")["groups"]) == 9
    assert results("three")["logistic"]["auc"] > 0.7
