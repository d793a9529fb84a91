"""From bytes to rows and columns: encodings, quotes and headers."""

import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import (
    FIXTURES,
    PEOPLE,
    ROOT,
    people,
    read_csv,
    refusal,
    report,
    results,
    run,
    write_csv,
)

CASES = ROOT / "tests/cases/tables"
STORED = FIXTURES / "format-1/table-strong.safetensors"
MEASURE = "discrimination --decision hired --sensitive sex"
DRY_RUN = "pate fit --label hired --positive 1 --epsilon 1 --dry-run"


def rates(line, *arguments, **options):
    """The number of rows, and each group's share of positive decisions."""
    run(line, *arguments, **options)
    found = report("results/discrimination")
    return found["data"]["rows"], {
        g["group"]: round(g["positive_rate"], 4) for g in found["groups"]
    }


def text_of(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def test_ditto_marks_stop_the_run_unless_it_is_forced():
    assert "line 3: a quoted cell seems to hold whole rows" in refusal(MEASURE, CASES / "ditto.csv")
    assert not Path("results/discrimination/report.json").exists()
    assert rates(MEASURE, CASES / "ditto.csv", "--force")[0] == 200
    assert len(report("results/discrimination")["forced"]) == 1
    assert run("alfr predict", STORED, CASES / "ditto.csv", code=1).stdout == ""


@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize("place", [0, 2, 5])
@pytest.mark.parametrize(("opening", "closing", "apart"), [('"', '"', 1), ('"tall', '6"', 9)])
def test_two_stray_quotes_in_any_column_stop_the_run(delimiter, place, opening, closing, apart):
    rows = [[*row[:place], "note", *row[place:]] for row in people(60)]
    rows[5][place], rows[5 + apart][place] = opening, closing
    assert "line 6: a quoted cell" in refusal(MEASURE, "-", input=text_of(rows, delimiter))


def test_prose_of_several_lines_is_one_cell():
    rng = random.Random(0)
    rows = [[*row, "note"] for row in people(300)]
    for row in rows[1:]:
        row[-1] = "\n".join(", ".join(["well"] * rng.randint(1, 8)) for _ in range(3))
    assert rates(MEASURE, write_csv("t.csv", rows))[0] == 300


@pytest.mark.parametrize("every", [1, 7])
def test_single_quotes_are_named_as_the_cause(every):
    rows = people(60)
    for row in rows[1::every]:
        row[1] = "'clerk, senior'"
    assert "single quotes" in refusal(MEASURE, "-", input=text_of(rows))
    quoted = [[f"'{cell}'" for cell in row] for row in people(60)]
    assert "single quotes" in refusal(MEASURE, "-", input=text_of(quoted))


def test_apostrophes_are_text():
    rows = people(60)
    rows[1][1], rows[2][1], rows[3][1] = "'t Hooft's", "players'", "'quoted'"
    assert rates(MEASURE, "-", input=text_of(rows))[0] == 60


def test_a_comma_too_many_in_every_row_is_not_taken_for_row_names():
    rows = people(60)
    for row in rows[1:]:
        row[2] = f"{row[2]:.2f}".replace(".", ",")
    assert "one more cell in each row" in refusal(MEASURE, "-", input=text_of(rows))


@pytest.mark.parametrize("ending", ["\n\x1a", "\x1a", "\r\n\x1a\x1a\x1a"])
def test_a_closing_ctrl_z_is_no_row(ending):
    text = text_of(people(60))
    assert rates(MEASURE, "-", input=text[:-1] + ending) == rates(MEASURE, "-", input=text)


def test_another_encoding_must_be_named():
    call = ("discrimination --decision 3 --sensitive 2", CASES / "cyrillic-1251.csv")
    assert re.search("line 1 is not UTF-8.*--encoding windows-1252", refusal(*call))
    assert "is not UTF-8" in refusal(*call, "--force")
    found = rates(*call, "--encoding", "windows-1251")[1]
    assert found == pytest.approx({"жен": 0.274, "муж": 0.624}, abs=5e-4)
    assert "iconv -l" in refusal(*call, "--encoding", "klingon", code=2)


@pytest.mark.parametrize(
    ("codec", "name", "word"),
    [
        ("cp1252", "windows-1252", "féminin"),
        ("cp1255", "windows-1255", "נקבה"),
        ("shift_jis", "shift_jis", "女性表"),
        ("iso2022_jp", "iso-2022-jp", "女性"),
        ("utf-16-be", "utf-16be", "ਊ女"),
        ("utf-16", "windows-1252", "女性"),
        ("utf-32", "utf-8", "女性"),
        ("utf-8-sig", "windows-1252", "féminin"),
    ],
)
def test_any_encoding_reads_as_utf_8_does(codec, name, word):
    rows = [[*row[:3], row[4], row[3].replace("f", word)] for row in people(80)]
    text = text_of([*rows, rows[1][:4] + [word]])[:-1]
    answers = []
    for encoding, flags in [("utf-8", []), (codec, ["--encoding", name])]:
        Path("t.csv").write_bytes(text.encode(encoding))
        Path("public.csv").write_bytes(text_of(rows[:50]).encode(encoding))
        private = run(DRY_RUN, "t.csv", "--public", "public.csv", *flags).stderr
        answers.append((rates(MEASURE, "t.csv", *flags), private))
    assert answers[0] == answers[1]


def test_a_long_file_is_decoded_to_its_end():
    text = "sex,hired\n" + "女,1\n男,0\n男,1\n" * 60_000
    Path("t.csv").write_text(text)
    assert rates(MEASURE, "t.csv") == (180_000, {"女": 1, "男": 0.5})
    Path("t.csv").write_bytes(text.encode() + b"\xe9,1\n")
    assert "line 180002 is not UTF-8" in refusal(MEASURE, "t.csv")


@pytest.mark.parametrize(
    ("encoding", "bad"),
    [("utf-8", b"\x81" * 3_000_000), ("shift_jis", b"\x81"), ("iso-2022-jp", b"\x1b$B\x81")],
    ids=["long", "half a character", "shifted"],
)
def test_a_private_line_that_does_not_decode_counts_for_nothing(encoding, bad):
    lines = PEOPLE.read_bytes().splitlines()
    told = []
    for line in (b"too,short", lines[1] + bad):
        Path("t.csv").write_bytes(b"\n".join([lines[0], line, *lines[2:]]))
        flags = ["--public", FIXTURES / "public.csv", "--encoding", encoding]
        done = run(DRY_RUN, "t.csv", *flags)
        told.append((done.stdout, done.stderr))
    assert told[0] == told[1]


def test_a_private_header_may_hold_another_separator():
    rows = people(200)
    rows[0][0] = "age (years; rounded)"
    write_csv("public.csv", rows[:80])
    private = write_csv("t.csv", rows[:1] + rows[80:])
    assert "split at ','" in run(DRY_RUN, private, "--public", "public.csv").stderr


@pytest.mark.parametrize("table", ["survey-response-row.csv", "survey-tick-boxes.csv"])
@pytest.mark.parametrize("first_column", [0, 1])
@pytest.mark.parametrize("by_name", [True, False])
def test_a_second_header_row_is_no_person(table, first_column, by_name):
    rows = [row[first_column:] for row in read_csv((CASES / table).read_text())]
    roles = ["--decision", 2 - first_column, "--sensitive", "Gender" if by_name else len(rows[0])]
    expected = {}
    for group in ("Man", "Woman"):
        answers = [row[1 - first_column] == "Yes" for row in rows if row[-1] == group]
        expected[group] = round(sum(answers) / len(answers), 4)
    assert rates("discrimination", write_csv("t.csv", rows), *roles) == (200, expected)
    assert report("results/discrimination")["roles"][0]["column"] == "Gender"


def test_tables_pasted_together_must_have_their_columns_in_one_order():
    first, second = people(40), people(40, seed=1)
    second[0] = [name.upper() for name in second[0]]
    assert rates(MEASURE, write_csv("t.csv", first + second))[0] == 80
    swapped = [[row[2], row[1], row[0], *row[3:]] for row in second]
    assert "line 42 is the header again" in refusal(MEASURE, write_csv("t.csv", first + swapped))


def test_merged_cells_in_a_sensitive_column_stop_the_run():
    rows = people(100)
    for i, row in enumerate(rows[1:]):
        row[3] = "" if i % 10 else "fm"[i // 50]
    assert "empty in 90 of the 100 rows" in refusal(MEASURE, write_csv("t.csv", rows))


def test_the_first_rows_of_a_sorted_table_are_people():
    rows = [["sex", "hired"]] + [["f", "no"]] * 20 + [["m", "yes"]] * 25
    assert rates(MEASURE, write_csv("t.csv", rows))[0] == 45


@pytest.mark.parametrize("units", ["-,-,-,-,-", "---,---,---,---,---", "years,-,[-],-,-"])
def test_a_row_of_dashes_under_the_header_gets_no_score(units):
    header, rest = text_of(people(5)).split("\n", 1)
    done = run("alfr predict", STORED, "-", input=f"{header}\n{units}\n{rest}")
    assert done.stdout == run("alfr predict", STORED, "-", input=f"{header}\n{rest}").stdout
    assert "passed over line 2" in done.stderr


def test_a_name_with_a_sign_in_it_matches_itself():
    run("alfr fit --label y --sensitive sex --steps 200", CASES / "trademark.csv")
    found = report("results/alfr")
    assert [column.get("unseen", 0) for column in found["columns"]] == [0] * 4
    assert results("results/alfr")["strong"]["accuracy"] > 0.8


@pytest.mark.parametrize("flags", [["--group", "[17,28]"], ["--group=[17,28]"], ["--group", "{}"]])
def test_a_value_in_brackets_is_one_value(flags):
    value = flags[-1].removeprefix("--group=")
    rows = [["hired", "sex"]] + [[i % 3 == 0, [value, "(28,40]"][i % 2]] for i in range(80)]
    run(MEASURE, write_csv("t.csv", rows), *flags)
    assert report("results/discrimination")["data"]["in_group"] == 40


def test_no_character_spoils_a_figure_or_reorders_the_terminal():
    rows = people(200)
    for row in rows[1:]:
        row[3] += "\uffff\ufffe\u202e\u2067\u2028x"
    done = run(MEASURE, write_csv("t\udce9.csv", rows))
    figures = list(Path("results/discrimination").glob("*.svg"))
    assert [ElementTree.parse(figure) for figure in figures]
    page = Path("results/discrimination/report.html").read_text()
    assert not re.search("[\uffff\u202e\u2067\u2028]", done.stdout + done.stderr + page)


@pytest.mark.parametrize(
    "group, other, stops",
    [
        ("Côte d'Ivoire", "Cote d\u2019Ivoire", True),
        ("féminin", "fÃ©minin", True),
        ("männlich", "maennlich", True),
        ("España", "Espana", True),
        ("Bogotá", "Bogota", True),
        ("female", "female (self-reported)", True),
        ("Zürich", "Genève", False),
        ("жен", "муж", False),
        ("São Paulo", "São Luís", False),
    ],
)
def test_another_spelling_of_the_group_is_a_doubt(group, other, stops):
    rows = [[value, i % 3 // 2] for value in [group, other, "third"] for i in range(40)]
    random.Random(0).shuffle(rows)
    table = write_csv("t.csv", [["id", "g", "hired"], *([i, *row] for i, row in enumerate(rows))])
    line = ("discrimination --decision hired --sensitive g", table, "--group", group)
    run(*line, code=int(stops))
    run(*line, "--group", other)
