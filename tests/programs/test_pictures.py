"""A user's own pictures, from fit to apply, and the experiment on a folder."""

import random
import re
import zlib
from pathlib import Path

import png
import pytest
from harness import FIXTURES, refusal, report, results, run
from scenes import block, changed, error, inked, load, save, scene, word

# It was trained for longer than a test can wait, on invented pictures.
STORED = FIXTURES / "format-2/picture.safetensors"
NAME = word(40, 30)


def apply(*arguments, model=STORED, **options):
    return run("anonymize apply", model, *arguments, "--out", "out", **options)


def files_in(folder):
    return sorted(str(f.relative_to(folder)) for f in Path(folder).rglob("*") if f.is_file())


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


def test_fit_learns_text_from_clean_pictures_alone(folders):
    line = "anonymize fit --classifier-steps 500 --steps 150 --out model --without-text"
    assert "warning" not in run(line, folders / "clean").stderr
    found = report("model")
    assert found["summary"]["gone"] > 0.85
    assert found["summary"]["damage"] < 0.02
    assert len({(row["size"], row["contrast"]) for row in found["labels"]}) >= 6

    clean = scene(999, 203, 61)
    save("in/a.ppm", inked(clean, NAME))
    save("in/b.ppm", clean)
    done = apply("in", model="model/model.safetensors")
    out = load("out/a.png")
    assert error(out, clean) < 0.05 * error(inked(clean, NAME), clean)
    share = len(changed(out, inked(clean, NAME))) / (203 * 61)
    assert share <= float(re.search(r"([\d.]+)%", done.stdout)[1]) / 99 < 0.25
    assert load("out/b.png") == clean
    assert "no text was found in in/b.ppm" in done.stderr
    assert b"secret" not in Path("out/a.png").read_bytes()


def test_two_folders_teach_a_mark_that_the_detector_does_not_know(folders):
    line = "anonymize fit --classifier-steps 400 --steps 1 --with-text text --without-text clean"
    run(line, "--out", Path("model").resolve(), cwd=folders)
    assert report("model")["other_marks"]["erased"]
    assert results("model")["with_text"]["text_found_in"] == 1
    marked = inked(scene(5), block(20, 20))
    save("a.png", marked)
    assert report("model")["other_marks"]["share_with_text"] > 0.01
    apply("a.png", model="model/model.safetensors")
    erased = changed(marked, load("out/a.png"))
    assert block(20, 20) <= erased
    assert len(erased) < 1000


def test_fit_warns_of_a_model_that_leaves_text_or_does_damage(folders):
    line = "anonymize fit --classifier-steps 1 --steps 1 --without-text"
    assert "will leave text" in run(line, folders / "clean").stderr
    assert "will damage pictures" in run(line, folders / "clean", "--threshold", 0.01).stderr


def test_fit_warns_when_the_folders_are_alike(folders):
    line = "anonymize fit --classifier-steps 50 --steps 2 --recipe paper --with-text"
    done = run(line, folders / "clean", "--without-text", folders / "clean")
    assert "cannot tell the folders apart" in done.stderr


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


def test_the_review_has_the_masks_and_the_output_has_only_pictures():
    save("in/ward/a.png", inked(scene(1), NAME))
    save("in/a.png", scene(2))
    for stray in ["Thumbs.db", "ward/.DS_Store"]:
        Path("in", stray).write_text("-")
    assert "Check by eye (0 of 2)" in apply("in", "--review", "review").stdout
    assert files_in("out") == ["a.png", "ward/a.png"]
    assert files_in("review") == ["check.txt", "masks/a.png", "masks/ward/a.png", "sheet-1.png"]
    mask = changed(load("review/masks/ward/a.png"), load("review/masks/a.png"))
    assert NAME <= changed(load("in/ward/a.png"), load("out/ward/a.png")) <= mask
    assert any([255, 0, 0] in row for row in load("review/sheet-1.png"))
    assert "Nothing was erased from 1 of" in apply("in").stdout
    apply("in", "--review", "review", "--fill", "solid", code=1)
    assert "in/ward/a.png was not saved" in Path("review/check.txt").read_text()
    assert "overlap" in refusal("anonymize apply", STORED, "in", "--out=o", "--review=o/r", code=2)


def test_text_that_is_nearly_found_is_listed():
    listed = 0
    for level in range(100, 150, 2):
        save(f"in/{level}.png", inked([[[100] * 3] * 128] * 96, NAME, [level] * 3))
    apply("in", "--review", "review", "--threshold", 0.95)
    for name in re.findall(
        r"out/(\S+): text is nearly found", Path("review/check.txt").read_text()
    ):
        listed += load(f"out/{name}") == load(f"in/{name}")
    assert listed > 0
    assert "100.png" not in Path("review/check.txt").read_text()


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


def test_bad_files_are_named_the_rest_are_done_and_nothing_is_overwritten():
    for name in ["a.ppm", "a.pnm", "cut.ppm", "good.ppm", "kept.ppm"]:
        save(f"in/{name}", scene(name))
    Path("in/cut.ppm").write_bytes(Path("in/cut.ppm").read_bytes()[:999])
    Path("in/good.json").write_text("{}")
    Path("out").mkdir()
    Path("out/kept.png").write_text("mine")
    done = apply("in", code=1)
    for words in ["cut.ppm is cut off", "good.json is not", "both become a.png", "kept.png exists"]:
        assert words in done.stderr
    assert "not from this run, such as kept.png" in done.stderr
    assert files_in("out") == ["a.png", "good.png", "kept.png"]
    assert Path("out/kept.png").read_text() == "mine"


def test_an_output_folder_inside_the_input_is_not_read_again():
    save("a.png", scene(1))
    for _ in range(2):
        apply(".")
    assert files_in("out") == ["a.png"]


def test_the_experiment_runs_on_any_folder(folders):  # [figure4]
    run("anonymize --classifier-steps 200 --steps 3 --audit-steps 8 --images", folders / "clean")
    rows = results("results/anonymize")
    assert list(rows) == ["untouched", "median", "paper", "convolutional", "strong"]
    assert rows["untouched"]["clean_mse"] == 0
    assert rows["median"]["mse"] < rows["untouched"]["mse"] / 2
    assert Path("results/anonymize/figure4.png").read_bytes().startswith(b"\x89PNG")
    assert Path("results/anonymize/report.html").read_text().count("data:image/png") == 2
