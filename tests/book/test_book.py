"""The book passes its checks, and each check fails when it should."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from versions import require

ROOT = Path(__file__).resolve().parents[2]
BIN = os.environ.get("BLINDFOLD_BIN", str(ROOT / "build/bin"))
LESSON = "book/lessons/07-adversary.md"


def check(root, *flags):
    line = [sys.executable, "-B", ROOT / "book/tools/check.py", "--root", root, "--binaries", BIN]
    return subprocess.run([*line, *flags], capture_output=True, text=True)


@pytest.fixture
def copy(tmp_path):
    ignored = shutil.ignore_patterns("build", "results", ".git")
    return Path(shutil.copytree(ROOT, tmp_path / "copy", ignore=ignored))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_the_book_is_up_to_date():
    done = check(ROOT)
    assert done.returncode == 0, done.stderr


@pytest.mark.thorough
def test_a_stale_excerpt_fails_until_it_is_written(copy):
    edit(
        copy / "experiments/methods/fairness/alfr.cpp",
        "alpha * C + beta * D",
        "beta * D + alpha * C",
    )
    assert "stale excerpt" in check(copy).stderr
    assert check(copy, "--write").returncode == 0
    assert "beta * D + alpha * C" in (copy / LESSON).read_text()


FAULTS = [
    (LESSON, "\n## ", "\n[x](gone.md)\n## ", "broken link gone.md"),
    (LESSON, "\n## ", "\n[x](02-tape.md#gone)\n## ", "broken link 02-tape.md#gone"),
    ("book/lessons/02-tape.md", "\n## ", "\n$\\frac{1}$\n## ", "02-tape.md: bad TeX"),
    (LESSON, "\\tag{8}", "\\nosuch \\tag{8}", "07-adversary.md: bad TeX"),
    (LESSON, "\\tag{5}", "\\tag{12}", "eq12 has no code"),
    (LESSON, 'id="eq7"', 'id="seven"', "eq7 has no passage"),
    (LESSON, "<details>", "", "Exercise 1 has no answer"),
    ("book/lessons/06-fairness.md", "0.4070", "0.4071", "06-fairness.md: stale excerpt"),
    ("book/figures/tape.svg", "gradient 25", "gradient 26", "stale diagram"),
    ("tests/methods/fairness/alfr_test.cpp", "[eq5]", "", "eq5 has no test"),
    (LESSON, "\n## ", "\n```sh\n./run alfr --teachers 3\n```\n## ", "not a flag of alfr"),
    (LESSON, "\n## ", "\nPass `--gone`.\n## ", "--gone is not a flag"),
]


def test_each_kind_of_fault_fails(copy):
    # All at once, since a check takes seconds. Each has a complaint of its own.
    for file, old, new, _ in FAULTS:
        edit(copy / file, old, new)
    done = check(copy)
    assert done.returncode == 1
    assert [complaint for *_, complaint in FAULTS if complaint not in done.stderr] == []


@pytest.mark.thorough
def test_the_site_links_out_only_in_the_bibliography_and_to_the_right_lines(tmp_path):
    require("pandoc", "2.9.2")
    # With no compiler for the live figures, which the browser's tests cover.
    done = subprocess.run(
        [sys.executable, "-B", ROOT / "book/tools/website.py", "--out", tmp_path],
        env=os.environ | {"BLINDFOLD_WASM_CXX": "absent"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "the live figures are still pictures" in done.stderr
    assert (tmp_path / "live.js").read_text() == ""
    assert "<table" in (tmp_path / "experiments.html").read_text()
    for page in tmp_path.rglob("*.html"):
        text = re.sub(r"<code.*?</code>", "", page.read_text(), flags=re.DOTALL)
        for link in re.findall(r"""(?:href|src)=["'](?!data:)([^"']+)""", text):
            if page.name == "bibliography.html" and f'<a href="{link}"' in text and "://" in link:
                continue
            path, _, fragment = link.partition("#")
            target = page.parent / path.partition("?")[0] if path else page
            assert target.is_file(), (page, link)
            assert not fragment or f'id="{fragment}"' in target.read_text(), (page, link)
    lesson = (tmp_path / "lessons/07-adversary.html").read_text()
    assert re.search(r'<span\s+class="math display">[^<]*\\tag\{5\}', lesson)
    assert re.search(r'<span\s+class="math inline">\\alpha</span>', lesson)
    assert "katex.min.js" in lesson and "<details>" in lesson
    lines = (ROOT / "experiments/methods/fairness/alfr.cpp").read_text().splitlines()
    linked = [
        lines[int(n) - 1] for n in re.findall(r"fairness/alfr.cpp.html\?to=\d+#L-(\d+)", lesson)
    ]
    assert any(line.endswith("// (5)") for line in linked)
