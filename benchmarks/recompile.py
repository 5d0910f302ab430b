"""Compiling a card game after an edit to one method, against the same file at an earlier commit.

Run: python -m benchmarks.recompile COMMIT
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import ROOT, checked_out, row

EDITS = 3
METHOD = "    def play(self, card: int, table: Table) -> None:\n"
TIMED = """
import sys, time, sim
from sim.engine.choice import scripts_for
from sim.engine.workshop import Workshop
game = sim.design(sys.argv[1])()
began = time.process_time()
Workshop(game, scripts_for(game, []), native=True).position()
print(time.process_time() - began)
"""


def seconds(source: Path, file: Path, cache: Path) -> float:
    """Processor time for a new process to load Numba and compile the design, with no proof."""
    command = [sys.executable, "-c", TIMED, str(file)]
    env = os.environ | {"PYTHONPATH": str(source), "PLAYTEST_CACHE": str(cache)}
    done = subprocess.run(command, cwd=source, env=env, capture_output=True, check=True)
    return float(done.stdout)


def main(commit: str) -> None:
    with checked_out(commit) as earlier, tempfile.TemporaryDirectory() as name:
        folder, rules = Path(name), (earlier / "designs/examples/masquerade.py").read_text()
        assert METHOD in rules
        cards = (earlier / "designs/examples/masquerade.csv").read_text()
        (folder / "masquerade.csv").write_text(cards)
        for edit in range(EDITS + 1):
            file = folder / "masquerade.py"
            file.write_text(rules.replace(METHOD, f"{METHOD}        table.say({edit + 1})\n"))
            then, now = seconds(earlier, file, folder / "then"), seconds(ROOT, file, folder / "now")
            label = f"Edit {edit}" if edit else "An empty cache"
            row(label, f"{now:.1f} s", f"{then:.1f} s at {commit}", f"{now / then:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
