"""More cores, and more games. Run: python -m benchmarks.scale"""

import tempfile

import sim
from benchmarks.measure import Cost, median, playtest, row, seconds


def search(workers: int) -> float:
    sim.run("gomoku", n=2 * workers, bots="mcts:500", workers=workers)
    return seconds(lambda: sim.run("gomoku", n=120, bots="mcts:500", workers=workers))


def stored(games: int) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        return playtest("run", "golden-rule", "-n", games, "--out", out)


def main() -> None:
    row(
        "Two cores over one, searching Gomoku", f"{median(lambda: search(1) / search(2)):.2f} times"
    )
    stored(10)
    million, ten_million = stored(1_000_000), stored(10_000_000)
    row("Ten million games over one million", f"{ten_million.seconds / million.seconds:.1f} times")
    memory = f"{ten_million.together:.0f} MB in all, {ten_million.largest:.0f} MB in one process"
    row("Ten million games of golden-rule, stored", f"{ten_million.seconds:.0f} s, {memory}")


if __name__ == "__main__":
    main()
