"""The labs pass right answers, fail wrong ones with the right hint, and survive bad code."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import autodiff_mistakes
import pytest
import secrecy_mistakes

ROOT = Path(__file__).resolve().parents[2]
LABS = ROOT / "book/labs"
MISTAKES = autodiff_mistakes.MISTAKES | secrecy_mistakes.MISTAKES
OTHER_ANSWERS = autodiff_mistakes.OTHER_ANSWERS | secrecy_mistakes.OTHER_ANSWERS
FIXED_ANSWERS = autodiff_mistakes.FIXED_ANSWERS | secrecy_mistakes.FIXED_ANSWERS
NUMBERS = range(1, 12)
SEEDS = ["--course-seed", 1, "--course-seed", 2, "--course-seed", 3]


def lab(*words, **options):
    line = [LABS / "lab.sh", *map(str, words)]
    return subprocess.run(line, capture_output=True, text=True, **options)


def submit(number, edits=(), *flags, encode=str.encode):
    text = (LABS / f"solutions/lab{number}.hpp").read_text()
    for old, new in edits:
        text, count = re.subn(r"\s+".join(map(re.escape, old.split())), lambda _, n=new: n, text)
        assert count == 1, old
    Path(f"lab{number}.hpp").write_bytes(encode(text))
    return lab(number, "--dir", ".", *flags)


def graded(number, edits=(), **options):
    done = submit(number, edits, "--json", **options)
    scores = json.loads(done.stdout)
    assert scores["passed"] == sum(task["passed"] for task in scores["tasks"])
    assert done.returncode == (scores["passed"] < scores["total"])
    return scores["tasks"]


def rounds(mistakes, tasks):
    """Groups mistakes that do not wait for each other, since each compilation takes seconds."""
    calls = {}
    for task in tasks:
        calls[task["task"]] = {task["task"]}.union(*(calls[n] for n in task["needs"]))
    groups = []
    for mistake in mistakes:
        n = mistake[0]
        free = [g for g in groups if all(n not in calls[m[0]] and m[0] not in calls[n] for m in g)]
        (free[0].append(mistake) if free else groups.append([mistake]))
    return groups


@pytest.mark.parametrize("number", NUMBERS)
def test_the_solution_passes(number):
    solved = lab(number, "--solution", "--json", "--course-seed", 0, *SEEDS)
    assert (solved.returncode, solved.stderr) == (0, ""), solved.stdout
    gradings = json.loads(solved.stdout)
    assert [scores["course_seed"] for scores in gradings] == [0, 1, 2, 3]
    tasks = gradings[0]["tasks"]
    page = next(LABS.glob(f"{number:02}-*.md")).read_text()
    assert re.findall(r"## Task (\d+):", page) == [str(task["task"]) for task in tasks]


@pytest.mark.thorough
@pytest.mark.parametrize("number", NUMBERS)
def test_the_starter_and_each_mistake_fail(number):
    started = lab(number, "--dir", "new/folder", "--json")
    assert started.returncode == 1
    assert len(started.stderr.splitlines()) == 1, "a starter has no warnings"
    assert "[answer]" not in Path(f"new/folder/lab{number}.hpp").read_text()
    tasks = json.loads(started.stdout)["tasks"]
    statuses = [task["status"] for task in tasks]
    assert statuses == ["waiting" if task["needs"] else "not written" for task in tasks]

    assert {mistake[0] for mistake in MISTAKES[number]} == {task["task"] for task in tasks}
    for group in rounds(MISTAKES[number], tasks):
        found = graded(number, [(old, new) for _, old, new, _ in group])
        for task, _, new, hint in group:
            assert not found[task - 1]["passed"], new
            assert hint in found[task - 1]["hint"], new


@pytest.mark.thorough
@pytest.mark.parametrize("number", NUMBERS)
def test_the_answer_for_one_course_seed_fails_with_others(number):
    done = submit(number, [FIXED_ANSWERS[number]], "--json", *SEEDS)
    assert done.returncode == 1
    gradings = json.loads(done.stdout)
    assert [scores["tasks"][-1]["status"] for scores in gradings] == ["passed", "failed", "failed"]


@pytest.mark.thorough
@pytest.mark.parametrize("number", OTHER_ANSWERS)
def test_other_right_answers_pass(number):
    assert [task for task in graded(number, OTHER_ANSWERS[number]) if not task["passed"]] == []


@pytest.mark.thorough
def test_each_kind_of_bad_code_is_named_and_the_rest_is_graded():
    tasks = graded(
        1,
        [
            ("return -g;", "return -h;"),
            (
                "const double y = std::tanh(x.value());",
                'throw std::runtime_error("a \\"b\\"\\n\\xff"); double y = 0;',
            ),
            ("i = output.index + 1; i-- > 0;", "i = output.index; i >= 0; --i"),
            ("return (f(x + h)", 'for (;;) std::puts("again"); return (f(x + h)'),
            ("line.w -= rate * g[w.index];", "{"),
        ],
    )
    assert [task["status"] for task in tasks] == [
        "passed",
        "does not compile",
        "passed",
        "threw",
        "crashed",
        "timed out",
        "waiting",
        "does not compile",
        "waiting",
    ]
    line = Path("lab1.hpp").read_text().partition("return -h;")[0].count("\n") + 1
    assert f"line {line} of lab1.hpp" in tasks[1]["hint"]
    assert 'a "b"' in tasks[3]["hint"]
    assert "braces" in tasks[7]["hint"]


@pytest.mark.thorough
def test_an_error_inside_a_template_is_laid_at_its_task():
    tasks = graded(2, [("return g * b.value();", "return Tensor(g.shape(), b);")])
    assert [task["passed"] for task in tasks] == [False, *[True] * 5, False, False]
    assert tasks[0]["status"] == "does not compile"


@pytest.mark.thorough
def test_leaving_early_is_no_pass():
    tasks = graded(9, [("Vector tangents;", "std::exit(0); Vector tangents;")])
    assert (tasks[2]["status"], tasks[4]["status"]) == ("crashed", "passed")


@pytest.mark.thorough
@pytest.mark.parametrize(
    "old, new, hint",
    [
        ("double mismatch(", "double difference(", "Keep the names"),
        ("using std::size_t;", "int main() {}", "main"),
        ("using std::size_t;", "int early = std::vector<int>().at(1);", "outside the tasks"),
    ],
)
def test_a_fault_outside_the_tasks_still_gives_scores(old, new, hint):
    tasks = graded(9, [(old, new)])
    assert {task["status"] for task in tasks} == {"not graded"}
    assert hint in tasks[0]["hint"]


@pytest.mark.thorough
def test_a_file_saved_on_windows_is_graded_and_left_as_it_is():
    def as_notepad(text):
        return text.replace("\n", "\r\n").encode("utf-8-sig")

    tasks = graded(9, [("Vector gradient = g;", "Vector gradient = g")], encode=as_notepad)
    assert [task["passed"] for task in tasks] == [True, True, True, True, False, True]
    assert Path("lab9.hpp").read_bytes().count(b"Vector gradient = g\r\n") == 1


@pytest.mark.thorough
def test_a_file_that_ends_before_the_last_task_has_its_other_tasks_graded():
    def without_the_last_task(text):
        return text.partition("// Task 9:")[0].encode()

    done = submit(1, [], "--json", encode=without_the_last_task)
    statuses = [task["status"] for task in json.loads(done.stdout)["tasks"]]
    assert statuses == [*["passed"] * 8, "not written"]
    assert "ends at task 8" in done.stderr


def test_one_course_seed_gives_one_object():
    scores = json.loads(lab("--course-seed=010", 1, "--solution", "--json").stdout)
    assert (scores["lab"], scores["course_seed"], scores["passed"]) == (1, 10, scores["total"])


@pytest.mark.parametrize("seed", [[], [""], ["-1"], ["1.5"], ["ada"], ["--json"], ["9" * 16]])
def test_a_course_seed_must_be_a_whole_number(seed):
    done = lab(1, "--solution", "--course-seed", *seed)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--course-seed needs a whole number" in done.stderr


@pytest.mark.thorough
def test_the_text_shows_hints_and_what_was_printed():
    done = submit(9, [("Vector gradient = g;", 'std::puts("here"); Vector gradient{0, 0};')])
    assert "FAILED  Task 5: checkpoints\n        | here\n        In a chain of 100" in done.stdout
    assert "| Finding: the wrong rules are at" in done.stdout
    assert done.stdout.endswith("5 of 6 tasks passed.\n")


def test_lab_1_needs_a_compiler_and_nothing_else():
    for part in ["book/labs", ".ci"]:
        shutil.copytree(ROOT / part, part)
    shutil.copy(ROOT / "run", ".")
    Path("bin").mkdir()
    for tool in [
        "bash",
        "c++",
        "as",
        "ld",
        "awk",
        "cat",
        "dirname",
        "grep",
        "head",
        "mkdir",
        "mktemp",
        "rm",
    ]:
        Path("bin", tool).symlink_to(shutil.which(tool))
    env = {"PATH": os.path.abspath("bin")}
    assert subprocess.run(["./run", "lab", "1"], env=env).returncode == 1
    shutil.copy(LABS / "solutions/lab1.hpp", Path("my-labs/lab1.hpp").resolve(strict=True))
    assert subprocess.run(["./run", "lab", "1"], env=env).returncode == 0


def test_the_labs_are_listed():
    assert re.findall(r"^Lab (\d+): ", lab().stdout, re.MULTILINE) == [str(n) for n in NUMBERS]


@pytest.mark.parametrize("words", [[12], [1, 2], ["--json"], [1, "--dir"], [1, "--dir", "taken"]])
def test_a_wrong_call_exits_with_2(words):
    Path("taken").write_text("a file")
    done = lab(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert "lab: " in done.stderr
