"""The two programs of section 6, as users run them. Their learning is tested in C++."""

import shutil
from pathlib import Path

import pytest
from harness import refusal, report, results, run
from scenes import save, scene

QUICK = "attribute --steps 20 --audit-steps 20 --with with --without without"


def folders(count):
    """The attribute is which way the light falls."""
    for i in range(count):
        rows = [[[60 + i + 2 * x + (i * y) % 7] * 3 for x in range(20)] for y in range(24)]
        save(f"with/{i}.png", rows)
        save(f"without/{i}.png", [row[::-1] for row in rows])


def test_attribute_on_two_folders():
    folders(60)
    shutil.copy("with/0.png", "with/copy.png")
    Path("with/notes.txt").write_text("-")
    done = run(QUICK, code=1)
    for words in ["notes.txt is not", "60 of the 61 pictures in with"]:
        assert words in done.stderr
    assert "few pictures" in report("results/attribute")["headlines"][0]["reason"]
    rows = results("results/attribute")
    assert list(rows) == ["untouched", "linear", "paper", "strong"]
    fields = ["audit_auc", "variance_kept", "match_accuracy"]
    assert [rows["untouched"][field] for field in fields] == [1, 1, 1]
    assert 0 < rows["linear"]["variance_kept"] < 0.9
    assert report("results/attribute")["data"]["rows"] == 120
    assert Path("results/attribute/attribute.png").read_bytes().startswith(b"\x89PNG")


def test_attribute_names_what_is_wrong_with_its_folders():
    folders(49)
    assert "both --with and --without" in refusal("attribute --with with", code=2)
    assert "--dataset" in refusal(QUICK, "--dataset", "generated", code=2)
    assert "at least 50" in refusal(QUICK)
    shutil.copy("with/0.png", "with/copy.png")
    assert "49 different pictures" in refusal(QUICK)
    Path("with/copy.png").unlink()
    for folder in ["with", "without"]:
        save(f"{folder}/both.png", scene(0))
    assert "are the same picture" in refusal(QUICK)


@pytest.mark.thorough
def test_letters_scores_each_row_on_generated_faces():
    done = run("letters --steps 2 --adversary-steps 2 --audit-steps 60")
    assert "generated" in done.stdout.splitlines()[0]
    rows = results("results/letters")
    assert list(rows) == ["untouched", "paper", "strong"]
    assert rows["untouched"]["reader_accuracy"] > 0.5
    assert 0.002 < rows["untouched"]["mse"] < 0.02
    assert Path("results/letters/report.html").read_text().count("data:image/png") == 1
