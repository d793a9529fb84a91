"""Small invented pictures, as rows of RGB pixels, and writing on them."""

import math
import random
from pathlib import Path

import png

# Letters of 5 × 7 squares, in no font that training knows.
LETTERS = {
    "A": "0e 11 11 1f 11 11 11",
    "E": "1f 10 10 1e 10 10 1f",
    "K": "11 12 14 18 14 12 11",
    "R": "1e 11 11 1e 14 12 11",
    "S": "0f 10 10 0e 01 01 1e",
}


def scene(seed, width=128, height=96):
    """A smooth slope of colour."""
    rng = random.Random(seed)
    base = [rng.randint(30, 110) for _ in range(3)]
    return [
        [[c + 50 * (x + y) // (width + height) for c in base] for x in range(width)]
        for y in range(height)
    ]


def word(top, left, square=2):
    """The places of the ink."""
    return {
        (top + y, left + 6 * square * i + x)
        for i, letter in enumerate("RAKES")
        for y in range(7 * square)
        for x in range(5 * square)
        if int(LETTERS[letter].split()[y // square], 16) & (16 >> x // square)
    }


def block(top, left):
    """A mark that is nothing like text."""
    return {(top + y, left + x) for y in range(20) for x in range(25)}


def inked(rows, places, ink=(255, 255, 255)):
    return [
        [list(ink) if (y, x) in places else pixel for x, pixel in enumerate(row)]
        for y, row in enumerate(rows)
    ]


def save(path, rows, bitdepth=8):
    Path(path).parent.mkdir(exist_ok=True, parents=True)
    lines = [[level for pixel in row for level in pixel] for row in rows]
    if Path(path).suffix == ".png":
        mode = {1: "L", 3: "RGB", 4: "RGBA"}[len(rows[0][0])]
        png.from_array(lines, f"{mode};{bitdepth}").save(path)
    else:
        header = f"P6 #secret\n{len(rows[0])} {len(rows)} 255\n".encode()
        Path(path).write_bytes(header + b"".join(map(bytes, lines)))


def load(path):
    _, _, lines, form = png.Reader(bytes=Path(path).read_bytes()).read()
    if "palette" in form:
        return [[list(form["palette"][index]) for index in line] for line in lines]
    step = form["planes"]
    return [[list(line[x : x + step]) for x in range(0, len(line), step)] for line in lines]


def changed(before, after):
    return {
        (y, x)
        for y, rows in enumerate(zip(before, after, strict=True))
        for x, (a, b) in enumerate(zip(*rows, strict=True))
        if a != b
    }


def error(before, after):
    return sum(
        (a - b) ** 2
        for y, x in changed(before, after)
        for a, b in zip(before[y][x], after[y][x], strict=True)
    )


def files_in(folder):
    return sorted(str(f.relative_to(folder)) for f in Path(folder).rglob("*") if f.is_file())


def turned(places, degrees):
    """About their middle. Each new place looks up its old one, which leaves no holes."""
    y0, x0 = (sum(axis) // len(places) for axis in zip(*places, strict=True))
    reach = max(abs(y - y0) + abs(x - x0) for y, x in places)
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return {
        (y0 + y, x0 + x)
        for y in range(-reach, reach + 1)
        for x in range(-reach, reach + 1)
        if (y0 + round(y * cosine - x * sine), x0 + round(x * cosine + y * sine)) in places
    }
