"""A user's own pictures, from fit to apply, and the experiment on a folder."""

import random
import re
import zlib
from pathlib import Path

import png
import pytest
from harness import FIXTURES, ROOT, refusal, report, results, run
from scenes import block, changed, error, inked, load, save, scene, turned, word

# It was trained for longer than a test can wait, on invented pictures.
STORED = FIXTURES / "format-2/picture.safetensors"
NAME = word(40, 30)
# A detector that has had so few steps gives scenery higher scores.
SHORT_TRAINING = ["--threshold", 0.98]


def apply(*arguments, model=STORED):
    """As for scoring: every picture goes to `out`, under its own name."""
    return run("anonymize apply --keep-names --force --out out", model, *arguments)


def verdicts(folder):
    return {line["question"]: line for line in report(folder)["headlines"]}


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    root = tmp_path_factory.mktemp("pictures")
    rng = random.Random(0)

    def with_block(rows, level):
        return inked(rows, block(rng.randrange(100), rng.randrange(130)), [level] * 3)

    # Both have blocks, so the detector learns that those are no text. Only a white one is a mark.
    for i in range(40):
        save(root / f"text/{i}.ppm", with_block(scene(i, 160 + i, 120), 255))
        save(root / f"clean/{i}.ppm", with_block(scene(i, 160 + i, 120), rng.randrange(200)))
    return root


@pytest.mark.thorough
def test_fit_learns_text_from_clean_pictures_alone(folders):
    line = "anonymize fit --classifier-steps 500 --steps 150 --out model --without-text"
    run(line, folders / "clean", *SHORT_TRAINING)
    found = report("model")
    assert found["summary"]["gone"] > 0.85
    assert found["summary"]["damage"] < 0.02
    assert len({(row["size"], row["contrast"]) for row in found["labels"]}) >= 6

    gone = {row["kind"]: row["gone"] for row in found["kinds"]}
    assert min(gone[kind] for kind in ["level", "sideways", "turned", "small", "edge"]) > 0.7
    assert {"short", "stacked"} < set(gone)
    assert "weakest kind" in verdicts("model")["Usable"]["reason"]

    clean = scene(999, 203, 61)
    save("in/a.ppm", inked(clean, NAME))
    save("in/b.ppm", clean)
    done = apply("in", "--fill", "learned", model="model/model.safetensors")
    out = load("out/a.png")
    assert error(out, clean) < 0.05 * error(inked(clean, NAME), clean)
    share = len(changed(out, inked(clean, NAME))) / (203 * 61)
    assert share <= float(re.search(r"([\d.]+)%", done.stdout)[1]) / 99 < 0.3
    assert load("out/b.png") == clean
    assert "out/b.png: no text was found" in done.stdout
    assert b"secret" not in Path("out/a.png").read_bytes()


@pytest.mark.thorough
def test_two_folders_teach_a_mark_that_the_detector_does_not_know(folders):
    line = "anonymize fit --classifier-steps 400 --steps 1 --with-text text --without-text clean"
    run(line, *SHORT_TRAINING, "--out", Path("model").resolve(), cwd=folders)
    assert report("model")["other_marks"]["erased"]
    assert results("model")["with_text"]["text_found_in"] == 1
    marked = inked(scene(5), block(20, 20))
    save("a.png", marked)
    assert report("model")["other_marks"]["share_with_text"] > 0.01
    apply("a.png", model="model/model.safetensors")
    erased = changed(marked, load("out/a.png"))
    assert block(20, 20) <= erased
    assert len(erased) < 1000


@pytest.mark.thorough
@pytest.mark.parametrize(("threshold", "words"), [(0.99, "much text"), (0.01, "much damage")])
def test_fit_says_that_a_poor_model_is_not_usable(folders, threshold, words):
    line = "anonymize fit --classifier-steps 1 --steps 1 --out model --without-text"
    run(line, folders / "clean", "--threshold", threshold)
    usable = verdicts("model")["Usable"]
    assert usable["answer"] == "no"
    assert words in usable["reason"]


def test_fit_says_when_the_folders_are_alike(folders):
    line = "anonymize fit --classifier-steps 50 --steps 2 --recipe paper --with-text"
    done = run(line, folders / "clean", "--without-text", folders / "clean")
    assert "cannot tell the folders apart" in " ".join(done.stdout.split())


def test_fit_names_what_is_wrong_with_its_flags(folders):
    line = f"anonymize fit --without-text {folders / 'clean'}"
    assert "--with-text" in refusal(line, "--recipe", "paper", code=2)
    Path("a.ttf").write_text("not a font")
    assert "a.ttf" in refusal(line, "--font", "a.ttf")


def test_large_text_goes_whole():
    ink = word(100, 60, 10)
    save("a.ppm", inked(scene(1, 420, 300), ink))
    apply("a.ppm", "--fill", "solid")
    out = load("out/a.png")
    assert {tuple(out[y][x]) for y, x in ink} == {(128, 128, 128)}


def test_a_word_that_fades_into_its_ground_goes_whole():
    slope = [[[60 + x] * 3 for x in range(160)] for _ in range(96)]
    save("a.png", inked(slope, word(40, 70), (230, 230, 230)))
    apply("a.png")
    assert word(40, 70) <= changed(load("a.png"), load("out/a.png"))


@pytest.mark.parametrize("degrees", [20, 45, 90, 120, 180, 260])
def test_a_stored_model_erases_a_turned_line_by_its_own_box(degrees):
    ink = turned(word(90, 40) | word(90, 105), degrees)
    before = inked(scene(1, 200, 200), ink)
    save("a.png", before)
    apply("a.png")
    erased = changed(before, load("out/a.png"))
    assert ink <= erased
    assert len(erased) < 8000  # At 45°, an upright box with the same margins has over 15,000.


@pytest.mark.parametrize(
    ("name", "rows", "columns"),
    [("sideways", (75, 235), (15, 45)), ("edge-stamp", (0, 9), (0, 250))],
)
def test_text_that_is_sideways_or_at_the_edge_goes(name, rows, columns):
    case = ROOT / f"tests/cases/pictures/{name}.png"
    apply(case)
    before = load(case)
    ink = {(y, x) for y in range(*rows) for x in range(*columns) if min(before[y][x]) > 200}
    assert len(ink) > 100
    assert ink <= changed(before, load(f"out/{name}.png"))


def test_no_colour_survives_under_transparent_pixels():
    hidden = [[[*pixel, 0] for pixel in row] for row in inked(scene(1), word(40, 30, 1))]
    save("a.png", hidden)
    apply("a.png")
    assert {level for row in load("out/a.png") for pixel in row for level in pixel} == {0}


def test_twelve_bits_in_sixteen_are_cleaned_as_eight_are():
    gray = [[pixel[:1] for pixel in row] for row in inked(scene(1), NAME)]
    save("in/eight.png", gray)
    save("in/twelve.png", [[[16 * pixel[0]] for pixel in row] for row in gray], 16)
    apply("in", "--review", "review")
    assert load("review/masks/twelve.png") == load("review/masks/eight.png")
    assert changed(load("in/twelve.png"), load("out/twelve.png")) >= NAME
    assert max(map(max, load("out/twelve.png"))) < [4096]


def test_a_png_from_apple_keeps_its_colours():
    """Its pixels are blue, green, red and alpha, and its stream has no zlib header."""
    chunks = [
        (b"CgBI", b"P\0 \6"),
        (b"IHDR", b"\0\0\0\2\0\0\0\1\x08\6\0\0\0"),
        (b"IDAT", zlib.compress(bytes([0, 10, 20, 200, 255, 0, 10, 51, 51]))[2:]),
        (b"IEND", b""),
    ]
    with open("a.png", "wb") as file:
        png.write_chunks(file, chunks)
    apply("a.png")
    assert load("out/a.png") == [[[200, 20, 10, 255], [255, 50, 0, 51]]]


def test_the_experiment_runs_on_any_folder(folders):  # [figure4]
    run("anonymize --classifier-steps 200 --steps 3 --audit-steps 8 --images", folders / "clean")
    rows = results("results/anonymize")
    assert list(rows) == ["untouched", "median", "paper", "convolutional", "strong"]
    assert rows["untouched"]["clean_mse"] == 0
    assert rows["median"]["mse"] < rows["untouched"]["mse"] / 2
    assert Path("results/anonymize/figure4.png").read_bytes().startswith(b"\x89PNG")
    assert Path("results/anonymize/report.html").read_text().count("data:image/png") == 2
