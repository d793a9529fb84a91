import os

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: a long test, which `./run test --thorough` runs")


def pytest_runtest_setup(item):
    if item.get_closest_marker("thorough") and not os.environ.get("BLINDFOLD_THOROUGH"):
        pytest.skip("it is long: ./run test --thorough runs it")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    folder = tmp_path / "a folder, déjà vu"
    folder.mkdir()
    monkeypatch.chdir(folder)
