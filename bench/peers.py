"""The other libraries, each timed in a process of its own."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODULES = {"PyTorch": "torch", "JAX": "jax"}


class Peer:
    def __init__(self, python: list[str], module: str, environment: dict[str, str]) -> None:
        command, pipe = [*python, str(ROOT / f"bench/{module}_twins.py")], subprocess.PIPE
        self.process = subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe)
        self.module = module
        self.version = self.ask("")

    def ask(self, line: str) -> str:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(line.encode())
        self.process.stdin.flush()
        answer = self.process.stdout.readline().decode().strip()
        return answer or sys.exit(f"bench: {self.module}_twins.py stopped, for the reason above")

    def milliseconds(self, workload: str) -> float:
        return float(self.ask(workload + "\n"))


def find_peers(environment: dict[str, str]) -> dict[str, Peer]:
    """Those that are in build/torch and build/jax, or that this Python has."""
    peers = {}
    for name, module in MODULES.items():
        own = ROOT / f"build/{module}/bin/python"
        python = [str(own) if own.exists() else sys.executable, "-B"]
        if subprocess.run([*python, "-c", f"import {module}"], capture_output=True).returncode == 0:
            peers[name] = Peer(python, module, environment)
        print(f"{name} {peers[name].version if name in peers else 'is not here'}", flush=True)
    return peers
