"""The flags and report fields that the docs show. A break needs its step in CHANGELOG.md."""

import json
import re
from pathlib import Path

import pytest
from harness import FIXTURES, report, run

RELEASED = json.loads(Path(__file__).with_name("interface.json").read_text())


def flags(command):
    """With each choice, as in --recipe=strong."""
    text = run(command, "--help").stdout.split("Example:")[0]
    choices = re.findall(r"(--[\w-]+) (\w+(?:\|\w+)+)", text)
    named = {f"{flag}={choice}" for flag, listed in choices for choice in listed.split("|")}
    return named | set(re.findall(r"--[a-z][\w-]*", text))


def fields(value, path=""):
    """A row's name counts as a field, since programs look rows up by it."""
    if isinstance(value, list):
        return set().union(*(fields(row, path) for row in value))
    if not isinstance(value, dict):
        return {path}
    found = set().union(*(fields(part, f"{path}/{key}") for key, part in value.items()))
    return found | ({f"{path}={value['name']}"} if path == "/results" else set())


def fields_of(call):
    run(*(word.replace("@", f"{FIXTURES}/") for word in call.split()), "--out", "out")
    return fields(report("out")) - {"/warnings", "/notes"} | {f"/{key}" for key in report("out")}


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_released_flags_remain(command):
    assert set(RELEASED["flags"][command].split()) - flags(command) == set()


@pytest.mark.thorough
@pytest.mark.parametrize("call", RELEASED["fields"])
def test_released_report_fields_remain(call, pictures):
    assert set(RELEASED["fields"][call].split()) - fields_of(call) == set()


@pytest.fixture
def pictures():
    Path("pictures").mkdir()
    for i in range(20):
        Path(f"pictures/{i}.png").write_bytes((FIXTURES / "format-1/stamped.png").read_bytes())
