"""1,000 games of each design with its default bots. Run: python -m benchmarks.games [FAMILY ...]"""

import sys

import sim
from benchmarks.measure import playtest, row


def main(families: list[str]) -> None:
    for game in sim.games().to_json():
        if game["family"] in families or game["name"] in families:
            sim.run(game["name"], n=1, workers=1)
            cost = playtest("run", game["name"], "-n", 1000)
            row(game["name"], f"{cost.seconds:.1f} s", f"{cost.largest:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1:] or ["grid", "shapes", "words"])
