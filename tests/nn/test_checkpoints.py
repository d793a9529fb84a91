"""Checkpoints across processes, and between C++ and NumPy."""

import os
import subprocess
from pathlib import Path

import numpy as np

RESUME = Path(os.environ["BLINDFOLD_BIN"]).parent / "tests/resume"


def train(file, steps):
    return subprocess.run([RESUME, file, str(steps)], capture_output=True, text=True, check=False)


def test_a_resumed_run_equals_an_unbroken_one():
    for file, steps in [("whole.npz", 30), ("parts.npz", 0), ("parts.npz", 11), ("parts.npz", 30)]:
        assert train(file, steps).returncode == 0
    assert Path("parts.npz").read_bytes() == Path("whole.npz").read_bytes()


def test_numpy_opens_a_checkpoint_whole():
    train("run.npz", 7)
    arrays = dict(np.load("run.npz"))
    shapes = {"0.weight": (3, 8), "1.bias": (8,), "2.weight": (8, 1), "3.bias": (1,)}
    assert {name: arrays[name].shape for name in list(arrays)[:4]} == shapes
    assert arrays["optimizer.steps"] == 7
    assert arrays["optimizer.rate"] == np.float32(0.01)
    assert arrays["optimizer.mean_square.2"].shape == (8, 1)
    assert len(arrays) == 4 + 6 + 2 * 4


def test_what_numpy_saves_again_can_be_resumed():
    train("whole.npz", 30)
    train("first.npz", 11)
    np.savez("again.npz", **dict(reversed(list(np.load("first.npz").items()))))
    assert train("again.npz", 30).returncode == 0
    assert Path("again.npz").read_bytes() == Path("whole.npz").read_bytes()

    np.savez_compressed("small.npz", **np.load("first.npz"))
    assert "save it with numpy.savez" in train("small.npz", 30).stderr
