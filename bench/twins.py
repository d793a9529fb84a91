"""What a twin in another library needs to be timed: it reads a workload's name a line, and answers
in CPU milliseconds. A workload has several variants, and the fastest on this machine counts.
"""

import sys
import time
from collections.abc import Callable

# Takes one step of a workload or several, and says how many.
Steps = Callable[[], int]
Variants = dict[str, list[Callable[[], Steps]]]


def milliseconds(steps: Steps) -> float:
    steps()
    start, count = time.process_time(), 0
    while time.process_time() - start < 0.15:
        count += steps()
    return 1000 * (time.process_time() - start) / count


def serve(version: str, variants: Variants) -> None:
    print(version, flush=True)
    fastest: dict[str, Steps] = {}
    for name in map(str.strip, sys.stdin):
        if name not in fastest:
            made = (make() for make in variants[name])
            fastest[name] = min(made, key=lambda s: min(milliseconds(s) for _ in range(4)))
        print(milliseconds(fastest[name]), flush=True)
