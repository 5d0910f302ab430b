"""Whole `solve` commands, once compiled. Run: python -m benchmarks.solving"""

import sim
from benchmarks.measure import median, playtest, row

GAMES = (
    "line-game:rows=4,columns=4",
    "line-game:rows=4,columns=4,line_length=4",
    "line-game:rows=4,columns=5,line_length=4",
)


def measure(game: str) -> None:
    found = sim.solve(game)
    seconds = median(lambda: playtest("solve", game).seconds)
    row(f"`{game}`", found.findings[0], f"{found.positions:,}", f"{seconds:.1f} s")


if __name__ == "__main__":
    for each in GAMES:
        measure(each)
