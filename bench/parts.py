"""What each tuned part is worth: the workloads' times without it, over their times with it.

Each part is switched off by one edit, in a copy of its file.
"""

import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median

from peers import ROOT

BUILD = ROOT / "build"
WORKLOADS = {
    "alfr_step": "ALFR",
    "one_hot_step": "ALFR, one-hot",
    "cnn_step": "CNN",
    "autoencoder_step": "Autoencoder",
}
MATRIX, ALLOCATOR = "autodiff/tuned/matrix.cpp", "autodiff/tuned/allocator.cpp"
# The file, the text that is replaced, and its replacement.
PARTS = {
    "Our tiles, in place of OpenBLAS": (MATRIX, "!is_small(a, b)", "!is_small(a, b) || true"),
    "Skipping zeros in convolutions": (
        "autodiff/tuned/conv_backward.cpp",
        "found += !(std::abs(g[i]) <= 0);",
        "found += 1;",
    ),
    "Skipping zeros in products": (MATRIX, "skipping_pays(p)", "false"),
    "Blocks of rows": (
        "nn/layers.cpp",
        "  std::vector<Var> outputs;",
        "  std::vector<Var> outputs; block = -1;",
    ),
    "Fused layers": ("nn/layers.cpp", "layers.size() / 2", "0"),
    "Aligned memory": (ALLOCATOR, "skipped = line_bytes -", "skipped = 16 + 0 *"),
    "Reused memory": (ALLOCATOR, "most_lines_in_block = 1024", "most_lines_in_block = 0"),
    "Adding shares in place": (
        "autodiff/tape.cpp",
        "add_to(total->second, share)",
        "total->second += share",
    ),
    "Transposing in registers": (
        "autodiff/tuned/transpose.cpp",
        "transpose_all<widest>",
        "transpose_all<1>",
    ),
    "Gathering rows": (
        "autodiff/tuned/elementwise.cpp",
        "if (width == 1) {",
        "for (size_t i = 0; i < rows.size(); ++i)"
        "  std::copy_n(x.data() + rows[i] * width, width, taken.data() + i * width);"
        "return taken; {",
    ),
    "Adam's root in float": ("nn/optim.cpp", "square_root(unbias2", "std::sqrt(unbias2"),
}


def build_without(part: str, folder: Path) -> Path:
    """The benchmarks, with an edited file linked in ahead of the library's own."""
    file, old, new = PARTS[part]
    folder.mkdir(parents=True, exist_ok=True)
    source, compiled, binary = (folder / name for name in ("edited.cpp", "edited.o", "benchmarks"))
    text = (ROOT / file).read_text()
    if text.count(old) != 1:
        sys.exit(f"bench: {file} no longer has one '{old}'; mend bench/parts.py")
    source.write_text(text.replace(old, new))
    listing = ["ninja", "-C", str(BUILD), "-t", "commands", "benchmarks"]
    commands = subprocess.check_output(listing, text=True).splitlines()
    compiling = next(shlex.split(c) for c in commands if str(ROOT / file) in c)
    flags = compiling[: compiling.index("-MD")]
    subprocess.run([*flags, "-w", "-c", source, "-o", compiled], cwd=BUILD, check=True)
    linking = commands[-1].replace(
        "-o bench/benchmarks", shlex.join([str(compiled), "-o", str(binary)])
    )
    subprocess.run(linking, shell=True, cwd=BUILD, check=True)
    return binary


def measure(milliseconds: Callable[[Path, str], float], rounds: int) -> list[dict[str, str]]:
    whole = BUILD / "bench/benchmarks"
    rows = []
    for part in PARTS:
        without = build_without(part, BUILD / "bench/without")
        row = {"part": part}
        for name, title in WORKLOADS.items():
            # The two take turns, so that a busy spell on the machine slows both.
            turns = [milliseconds(without, name) / milliseconds(whole, name) for _ in range(rounds)]
            row[title] = f"{median(turns):.2f}×"
        rows.append(row)
    return rows
