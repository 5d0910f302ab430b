"""A game on the Python engine, with clock and rows, against the same game at an earlier commit.

Run: python -m benchmarks.earlier COMMIT [GAME]
"""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import ROOT, checked_out, median

GAMES = 300
TIMED = f"""
import sys, time, sim
sim.run(sys.argv[1], n=20, engine="python", workers=1)
began = time.perf_counter()
sim.run(sys.argv[1], n={GAMES}, seed=1, engine="python", workers=1)
print(time.perf_counter() - began)
"""


def seconds_a_game(source: Path, game: str) -> float:
    command, env = [sys.executable, "-c", TIMED, game], os.environ | {"PYTHONPATH": str(source)}
    done = subprocess.run(command, cwd=source, env=env, capture_output=True, check=True)
    return float(done.stdout) / GAMES


def main(commit: str, game: str = "masquerade") -> None:
    with checked_out(commit) as earlier:
        ratio = median(lambda: seconds_a_game(earlier, game) / seconds_a_game(ROOT, game))
    print(f"{game} runs {ratio:.1f} times as fast as at {commit}")


if __name__ == "__main__":
    main(*sys.argv[1:])
