"""Compiles the library and book/live/figures.cpp to WebAssembly, for the site's live figures."""

import os
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pages import ROOT

LIVE = ROOT / "book/live"
MODULE = ROOT / "build/live/figures.wasm"
COMPILER = os.environ.get("BLINDFOLD_WASM_CXX", "clang++-16")
LIBCXX = Path("/usr/include/wasm32-wasi/c++/v1")
HEADERS = [Path("/usr/include") / name for name in ("xtensor", "xtl")]
TARGET = ["--target=wasm32-wasi", "--sysroot=/usr", "-O2", "-msimd128"]

# Each list is compiled as one file, so that xtensor is parsed only twice. The linker drops the
# functions that no figure calls, and with them all need of Boost and LAPACK.
UNITS = [
    [
        "autodiff/*.cpp",
        *(f"autodiff/tuned/{name}.cpp" for name in ("allocator", "conv_*", "elementwise")),
        *(f"autodiff/tuned/{name}.cpp" for name in ("matrix", "pooling", "*product", "transpose")),
        *(f"nn/{name}.cpp" for name in ("layers", "losses", "optim", "optim_guards", "random")),
        "book/live/wasm/*.hpp",
    ],
    [
        "experiments/methods/game/*.cpp",
        "experiments/methods/stats/scores.cpp",
        *(f"experiments/methods/fairness/{n}.cpp" for n in ("examples", "training")),
        *(f"experiments/methods/privacy/{n}.cpp" for n in ("accountant", "costs", "gaussian")),
        "experiments/methods/privacy/mechanisms.cpp",
        "experiments/beyond/audit/probe.cpp",
        "experiments/beyond/noisy_descent/noisy_descent.cpp",
        "experiments/sec4.1_minimax/toy.cpp",
        "book/live/figures.cpp",
    ],
]


def has_toolchain() -> bool:
    return shutil.which(COMPILER) is not None and all(p.is_dir() for p in [LIBCXX, *HEADERS])


def is_stale() -> bool:
    folders = [ROOT / "autodiff", ROOT / "nn", ROOT / "experiments", ROOT / "book/code", LIVE]
    inputs = [
        Path(__file__),
        *(f for d in folders for f in d.rglob("*.[ch]*") if f.suffix != ".css"),
    ]
    return not MODULE.exists() or any(f.stat().st_mtime > MODULE.stat().st_mtime for f in inputs)


def compile_unit(patterns: list[str], out: Path) -> Path:
    files = [file for pattern in patterns for file in sorted(ROOT.glob(pattern))]
    flags = ["-std=c++20", "-fignore-exceptions", "-fopenmp-simd", "-DNDEBUG"]
    flags += ["-fvisibility=hidden", f"-ffile-prefix-map={ROOT}/="]
    # This machine's own libc++, if it has one, would clash with the browser's.
    flags += ["-nostdinc++", f"-isystem{LIBCXX}", f"-isystem{out.parent}", f"-I{LIVE}/wasm"]
    flags += [f"-I{ROOT}", f"-I{ROOT}/experiments"]
    source = "".join(f'#include "{file}"\n' for file in files)
    command = [COMPILER, *TARGET, *flags, "-x", "c++", "-c", "-", "-o", str(out)]
    subprocess.run(command, input=source, text=True, check=True)
    return out


def built_module() -> bytes:
    if is_stale():
        MODULE.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=MODULE.parent) as name, ThreadPoolExecutor() as pool:
            work = Path(name)
            # The rest of /usr/include is for this machine, not the browser.
            for headers in HEADERS:
                (work / headers.name).symlink_to(headers)
            objects = pool.map(compile_unit, UNITS, [work / f"{n}.o" for n in range(len(UNITS))])
            link = [
                "-mexec-model=reactor",
                "-Wl,--strip-all,--export-dynamic,-z,stack-size=1048576",
            ]
            out = work / MODULE.name
            subprocess.run([COMPILER, *TARGET, *link, *objects, "-o", out], check=True)
            out.replace(MODULE)
    return MODULE.read_bytes()
