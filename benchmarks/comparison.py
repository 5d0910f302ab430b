"""The README's comparison, once compiled, against the same command at earlier commits.

Run: python -m benchmarks.comparison COMMIT...
"""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import ROOT, checked_out, row, seconds

ROUNDS = 7
COMMAND = sys.executable, "-P", "-m", "sim.cli", "compare", "kraken-1", "kraken-2"


def cost(source: Path, *flags: str) -> tuple[float, float]:
    """Seconds on the clock, and on all processors."""
    # As installed, with its bytecode kept.
    env = os.environ | {"PYTHONPATH": str(source), "PYTHONDONTWRITEBYTECODE": ""}
    before = os.times()
    with tempfile.TemporaryDirectory() as out:
        command = [*COMMAND, "--out", out, *flags]
        waited = seconds(lambda: subprocess.run(command, env=env, capture_output=True, check=True))
    return waited, sum(os.times()[2:4]) - sum(before[2:4])


def main(*commits: str) -> None:
    with contextlib.ExitStack() as stack:
        sources = [ROOT, *(stack.enter_context(checked_out(commit)) for commit in commits)]
        for source in sources:
            cost(source, "--engine", "native")
        costs = np.array([[cost(source) for source in sources] for _ in range(ROUNDS)])
    row("Source", "Seconds", "Processor seconds", "This tree's share of each", "Range of the first")
    for name, its in zip(("this tree", *commits), costs.swapaxes(0, 1)):
        shares = costs[:, 0] / its
        times = (f"{each:.1f}" for each in np.median(its, axis=0))
        middle = " and ".join(f"{each:.2f}" for each in np.median(shares, axis=0))
        row(name, *times, middle, f"{shares[:, 0].min():.2f} to {shares[:, 0].max():.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
