"""Tables as people export them: each is read as it was meant, or the run stops and says why."""

import hashlib
import json
import random
import re
import shlex
import struct
from pathlib import Path

import pytest
from harness import FIXTURES, PEOPLE, ROLES, ROOT, people, read_csv, refusal, report, run, write_csv

CASES = ROOT / "tests/cases/tables"
LOANS = ["--label", "repaid", "--sensitive", "sex", "--group", "f"]
MODEL = "results/alfr/model.safetensors"


def fit(table, *flags, roles=ROLES):
    run("alfr fit --steps 20", CASES / table if (CASES / table).exists() else table, *roles, *flags)
    return report("results/alfr")


def measure(table, *flags):
    run("discrimination --decision decision", CASES / table, *flags)
    return report("results/discrimination")


def gap(found):
    return round(found["results"][0]["discrimination"], 4)


def warned(found, *words):
    """The warning that has all these words, if there is one."""
    return next((w for w in found["warnings"] if all(word in w for word in words)), "")


def doubted(found, *words):
    """Whether --force overrode a doubt that has all these words."""
    return any(all(word in cause for word in words) for cause in found["forced"])


def column(found, name):
    return next(row for row in found["columns"] if row["column"] == name)


def features(path=MODEL):
    data = Path(path).read_bytes()
    metadata = json.loads(data[8 : 8 + struct.unpack("<Q", data[:8])[0]])["__metadata__"]
    return {f["name"]: f for f in json.loads(metadata["preprocessing"])["features"]}


@pytest.fixture(scope="module")
def loans(tmp_path_factory):
    out = tmp_path_factory.mktemp("loans")
    run("alfr fit --steps 200", CASES / "loans.csv", *LOANS, "--out", out)
    return out / "model.safetensors"


def test_a_lone_point_is_missing_in_a_role():
    found = measure("sas-dot.csv", "--positive", 1, *ROLES)
    assert (found["data"]["rows"], gap(found)) == (270, 0.0952)


def test_both_sides_are_listed_and_another_spelling_stops_the_run():
    flags = ["--sensitive", "sex", "--group", "female"]
    message = refusal("discrimination --decision decision", CASES / "mixed-group.csv", *flags)
    assert "--group female --group F" in message
    found = measure("mixed-group.csv", *flags, "--force")
    sides = [row["values"] for row in found["roles"] if row["role"] == "sensitive"]
    assert sides[0] == "female 100"
    assert "F 100" in sides[1]
    assert doubted(found, "'F'", "counted apart")
    mended = measure("mixed-group.csv", *flags, "--group", "F")
    assert (gap(mended), mended["warnings"]) == (0.5, [])


@pytest.mark.parametrize(
    ("values", "named"),
    [
        (">50K >50K.", True),
        ("female femle", True),
        ("white whtie", True),
        ("f woman", True),
        ("female femele", True),
        ("siteA siteB", False),
        ("fem Female", True),
        ("non-binary nonbinary", True),
        ("ж женщина", True),
        ("male female", False),
        ("Niger Nigeria", False),
        ("Austria Australia", False),
        ("north northeast", False),
        ("Asian Asian-Pac-Islander", False),
        ("B BBB", False),
        ("A A-", False),
        ("1 10", False),
        ("grade1 grade10", False),
        ("A A+", False),
        (">50K <=50K", False),
    ],
)
def test_only_likely_spellings_are_named(values, named):
    write_csv("t.csv", [["d", "s"]] + [[i % 3 == 0, values.split()[i % 2]] for i in range(80)])
    line = "discrimination t.csv --decision d --sensitive s"
    assert ("counted apart" in run(line, code=int(named)).stderr) == named
    run(line, "--not-missing", values.split()[0])


def test_an_odd_value_in_a_role_is_listed_and_a_unit_on_some_numbers_stops_the_run():
    rows = people(200)
    rows[2][3], rows[3][3], rows[4][3] = "<b>f</b>", "\uff46", "f\u200b"
    for row in rows[1:150]:
        row[0] = f"{row[0]}k"
    assert "'age' mixes units" in refusal("alfr fit", write_csv("t.csv", rows), *ROLES)
    others = [row["values"] for row in fit("t.csv", "--force")["roles"] if row["side"] == "not f"]
    assert re.fullmatch(r"m \d+, <b>f</b> 1", others[0])
    rows = people(200)
    rows[1][0] = "49k"
    assert "'49k' is not a number" in refusal("alfr fit", write_csv("t.csv", rows), *ROLES)


@pytest.mark.parametrize(
    ("values", "group", "named"),
    [
        ("20 50 60+ 60+", ">=40", "60+ 40"),
        ("0 1 1 -99", "1", "-99 20"),
        ("Ja Nein TRUE FALSE", "Ja", "TRUE 20"),
        ("20 30 50 999", ">40", "--missing 999"),
        ("f m 1 2", "f", "1 20, 2 20"),
        ("0 1 2 3", "1", None),
        ("0 1 2 3", "3", None),
        ("<30 >30 NO NO", "<30", None),
    ],
)
def test_a_value_that_falls_on_a_side_by_default_stops_the_run(values, group, named):
    write_csv("t.csv", [["d", "s"]] + [[i % 3 == 0, values.split()[i % 4]] for i in range(80)])
    call = ["discrimination t.csv --decision d --sensitive s --group", group]
    assert named in refusal(*call) if named else run(*call).stderr == ""
    run(*call, *(f"--not-missing={value}" for value in values.split()))


@pytest.mark.parametrize("mark", [".", ",", " ;"])
def test_a_category_with_closing_punctuation_gets_a_remark(mark):
    rows = people(200)
    assert "remark" not in column(fit(write_csv("t.csv", rows)), "club")
    club = rows[1][1]
    rows[1][1] += mark
    assert f"'{club}{mark}' and '{club}'" in column(fit(write_csv("t.csv", rows)), "club")["remark"]


def test_a_role_that_cannot_be_used_says_why():
    line = "discrimination - --decision d --sensitive s --group"
    assert "--not-missing -" in refusal(line, "+", input="d,s\n1,+\n0,-\n")
    assert "fill in" in refusal(line, "x", input="d,s\n1,x\n0,\n")
    assert "not plain numbers" in refusal(
        line, ">30", input="d,s\n1,20 years\n0,50 years\n", code=2
    )


@pytest.mark.parametrize("positive", [[], ["--positive", "yes"], ["--positive", "1"]])
def test_every_yes_is_yes(positive):
    assert fit("mixed-label.csv", *positive, roles=LOANS)["data"]["positives"] == 355


def test_a_missing_word_may_be_a_real_group():
    call = ("discrimination --decision decision --sensitive region", CASES / "region-na.csv")
    assert "--not-missing NA" in refusal(*call)
    run(*call, "--missing", "NA")
    assert gap(measure("region-na.csv", "--sensitive", "region", "--not-missing", "NA")) == 0.4936
    line = "discrimination --decision decision --sensitive region --group NA"
    assert "--not-missing NA" in refusal(line, CASES / "region-na.csv", code=2)


def test_predict_keeps_a_row_of_dashes_and_its_name(loans):
    rows = read_csv(run("alfr predict --keep name", loans, CASES / "dash.csv").stdout)
    assert [row[0] for row in rows] == ["name", "Ann", "Bob", "Cy"]
    assert rows[0] == ["name", "score", "decision"]
    rows = read_csv(run("alfr transform --keep 1 --keep debt", loans, CASES / "dash.csv").stdout)
    assert [row[:2] for row in rows[1:]] == [["Ann", "'-"], ["Bob", "55%"], ["Cy", "20%"]]


def test_predict_names_every_line_that_it_passes_over(loans):
    assert "line 3, as empty" in run("alfr predict", loans, CASES / "blankrow.csv").stderr
    text = (
        "Loans\nname,income,debt\n,EUR,%\nAl,2e4,9%\n\nname,income,debt\nBo,3e4,9%\nTotal,5e4,\n\n"
    )
    done = run("alfr predict", loans, "-", input=text)
    assert len(done.stdout.splitlines()) == 3
    assert sorted(re.findall(r"lines? ([\d, ]*\d)", done.stderr)) == ["1, 3", "5", "6", "8"]


def test_predict_passes_over_no_one(loans):
    done = run("alfr predict", loans, "-", input="name,income,debt\nAl,2e4,9%\nSum,3e4,\n")
    assert len(done.stdout.splitlines()) == 3
    text = "name,income,debt\nAnn,unknown,unknown\nAl,2e4,9%\nBo,3e4,9%\n"
    assert "--missing unknown" in refusal("alfr predict", loans, "-", input=text)
    assert len(run("alfr predict --missing unknown", loans, "-", input=text).stdout.split()) == 4


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ("one-de.tsv", "income"),
        ("pct-fraction.csv", "debt"),
        ("one.csv", None),
        ("pct-ok.csv", None),
    ],
)
def test_one_new_row_on_another_scale_is_named(loans, table, named):
    stderr = run("alfr predict", loans, CASES / table, code=int(bool(named))).stderr
    assert re.findall(r"column '(\w+)' lie far", stderr) == ([named] if named else [])


def test_ordinary_new_rows_are_quiet_and_any_change_of_unit_is_not():
    rng = random.Random(0)

    def table(count):
        extra = [
            [
                round(rng.lognormvariate(10, 1)),
                f"{rng.uniform(0, 99):.1f}%",
                round(rng.gauss(37, 0.5), 1),
            ]
            for _ in range(count)
        ]
        return [
            a + b
            for a, b in zip(
                people(count, rng.random()), [["pay", "share", "heat"], *extra], strict=True
            )
        ]

    fit(write_csv("t.csv", table(600)))
    for count in [1] * 20 + [5000]:
        assert run("alfr predict", MODEL, write_csv("new.csv", table(count))).stderr == ""
    for place, cell in [(0, 480), (0, -999), (5, 22), (5, 2e7), (6, 0.55), (6, "$55"), (7, 98.6)]:
        rows = table(1)
        rows[1][place] = cell
        assert f"'{rows[0][place]}' lie far" in refusal(
            "alfr predict", MODEL, write_csv("new.csv", rows)
        )
    stored = FIXTURES / "format-1/table-strong.safetensors"
    assert "'age' lie far" in refusal(
        "alfr predict", stored, "-", input="age,club,score\n480,chess,0\n"
    )


@pytest.mark.parametrize("fitted", ["yes no", "1 0", "True False"])
def test_yes_and_no_may_be_respelled_after_fitting(fitted):
    yes, no = fitted.split()
    text = (
        (CASES / "bool-fit.csv").read_text().replace(",yes", f",{yes}").replace(",no\n", f",{no}\n")
    )
    Path("t.csv").write_text(text)
    fit("t.csv")
    expected = run("alfr predict", MODEL, "t.csv").stdout
    for table in ["bool-fit.csv", "bool-predict.csv"]:
        done = run("alfr predict", MODEL, CASES / table)
        assert (done.stdout, done.stderr) == (expected, "")


def test_a_point_that_may_separate_thousands_stops_the_run():
    assert "--decimal comma" in refusal("alfr fit", CASES / "de-thousands.tsv", *LOANS)
    fit("de-thousands.tsv", "--decimal", "comma", roles=LOANS)
    assert features()["income"]["mean"] > 50_000


def test_a_word_for_a_gap_is_named_and_remembered():
    assert "--missing Exempt" in refusal("alfr fit", CASES / "hmda-exempt.csv", *ROLES)
    rate = column(fit("hmda-exempt.csv", "--missing", "Exempt"), "rate")
    assert (rate["read_as"], rate["missing"]) == ("number", 19)
    assert "19 missing" in run("alfr predict", MODEL, CASES / "hmda-exempt.csv").stderr


def test_a_number_may_mark_a_gap():
    rows = people(300)
    rows[1][0], rows[2][0] = -99, "-99.0"
    assert "--missing -99" in refusal("alfr fit", write_csv("t.csv", rows), *ROLES)
    assert column(fit("t.csv", "--not-missing", -99), "age")["missing"] == 0
    assert column(fit("t.csv", "--missing", -99), "age")["missing"] == 2


def test_amounts_with_many_gaps_are_not_taken_for_categories():
    rows = people(300)
    for row in rows[2::3]:
        row[0] = "unknown"
    assert "--missing unknown" in refusal("alfr fit", write_csv("t.csv", rows), *ROLES)
    assert column(fit("t.csv", "--missing", "unknown"), "age")["read_as"] == "number"


def test_codes_with_letters_are_offered_as_categories():
    message = refusal("alfr fit", CASES / "icd-codes.csv", *ROLES)
    assert ("--categorical diag" in message, "--missing" in message) == (True, False)
    assert "categories" in column(fit("icd-codes.csv", "--categorical", "diag"), "diag")["read_as"]


def test_brackets_are_negative():
    fit("accounting.csv", "--force")
    kept = run("alfr transform --reconstruct --keep balance", MODEL, CASES / "accounting.csv")
    assert kept.stdout.count("($") == 79
    minus = re.sub(r"\((\$[\d,.]+)\)", r"-\1", (CASES / "accounting.csv").read_text())
    assert (
        run("alfr predict", MODEL, "-", input=minus).stdout
        == run("alfr predict", MODEL, CASES / "accounting.csv").stdout
    )
    assert features()["balance"]["range"]["low"] < 0


def test_codes_are_not_silently_amounts():
    assert "--categorical race" in refusal("alfr fit", CASES / "multi-select.csv", *ROLES)
    assert (
        column(fit("multi-select.csv", "--categorical", "race"), "race")["read_as"]
        == "6 categories"
    )
    assert fit("duplicate-name.csv")["columns"][2]["remark"] == "has the name of column 1"


def test_codes_stay_apart_and_mixed_units_are_named():
    found = fit("kinds.csv", "--categorical", "code", "--force", roles=LOANS)
    assert {"007", "7", "250.1", "250.10"} <= set(features()["code"]["categories"])
    assert doubted(found, "'cur' mixes units")
    assert doubted(found, "'pct' mixes units")
    assert "if codes" in column(found, "zip")["remark"]
    assert warned(found, "'d_short'", "dates")
    assert column(found, "flag")["read_as"] == "2 categories"


def test_every_flag_that_is_offered_mends_its_column():
    def hints(found):
        return found["warnings"] + [row.get("remark", "") for row in found["columns"]]

    roles = [*LOANS, "--drop", "cur", "--drop", "pct"]
    said = " ".join(hints(fit("kinds.csv", roles=roles)))
    offers = re.findall(r"--(?:categorical|numeric|drop) \w+", said)
    assert len(offers) >= 3
    for offer in offers:
        flag, name = shlex.split(offer)
        mended = fit("kinds.csv", flag, name, roles=roles)
        assert not any(offer in hint for hint in hints(mended))
        assert (column(mended, name)["read_as"] == "left out") == (flag == "--drop")


@pytest.mark.parametrize("table", ["r-write-table.txt", "qualtrics.csv", "weka.arff"])
def test_other_programs_exports(table):
    data = fit(table)["data"]
    assert (data["rows"], data["positives"], data["in_group"]) == (300, 154, 149)


def test_tiny_groups_are_marked_and_do_not_set_the_verdict():
    found = measure("tiny-groups.csv", "--sensitive", "race")
    assert found["gaps"][0]["p_value"] < 1e-4
    assert [group["small"] for group in found["groups"]] == [False, False, True, True]
    assert gap(found) == 0.2381
    assert re.search("51.0% for 'a' against 39.0% for 'b'.*more than chance", found["notes"][1])
    assert (
        "for 'd'" in measure("tiny-groups.csv", "--sensitive", "race", "--min-group", 5)["notes"][1]
    )


@pytest.mark.thorough
def test_thousands_of_features_fit():
    found = fit("many-categories.csv", roles=["--label", "y", "--sensitive", "s"])
    assert found["data"]["features"] == 2801
    assert found["results"][0]["raw_audit_auc"] < 0.56  # Its groups are random.


def test_a_dash_is_standard_input_and_the_report_has_its_hash():
    run("alfr fit - --steps 20", *ROLES, input=PEOPLE.read_text())
    found = report("results/alfr")
    assert found["data"]["name"] == "standard input"
    assert found["input_sha256"] == hashlib.sha256(PEOPLE.read_bytes()).hexdigest()
    assert found["model_sha256"] == hashlib.sha256(Path(MODEL).read_bytes()).hexdigest()


def test_a_model_that_is_damaged_or_beside_another_report_is_named():
    fit(PEOPLE)
    model = Path(MODEL).read_bytes()
    assert run("alfr predict", MODEL, PEOPLE).stderr == ""
    for damaged in [
        model[:-4] + bytes([model[-4] ^ 1]) + model[-3:],
        model.replace(b"rugby", b"rugbz"),
    ]:
        Path("m").write_bytes(damaged)
        assert "checksum" in refusal("alfr predict m", PEOPLE)
    fit(PEOPLE, "--seed", 1)
    Path(MODEL).write_bytes(model)
    assert "not the report of this model" in run("alfr predict", MODEL, PEOPLE).stderr


def test_control_characters_do_not_reach_the_terminal():
    nasty = "\x1b[2J\x07\x7f\x9b"
    rows = [[row[0], row[1] + nasty, row[2], row[3] + nasty, row[4]] for row in people(200)]
    name = write_csv(f"t{nasty}.csv", rows)
    model = f"o{nasty}/model.safetensors"
    calls = [
        run(
            "alfr fit --steps 5 --label hired --sensitive 4 --group",
            "f" + nasty,
            name,
            "--out",
            f"o{nasty}",
        ),
        run("alfr transform --reconstruct --force --keep 4", model, name),
        run("discrimination --decision hired --sensitive 2", name),
        run("alfr predict", model, f"none{nasty}", code=1),
    ]
    for done in calls:
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", done.stdout + done.stderr)
