"""Ten times the cards, in studies below and above 20,000 games. Run: python -m benchmarks.wide"""

import os
import tempfile
from pathlib import Path

from benchmarks.measure import playtest, row

FEW, MANY = 50, 500


def cost(*words: object) -> tuple[float, float]:
    """Processor seconds, workers included, and the largest process's peak megabytes."""
    before = os.times()
    largest = playtest(*words).largest
    after = os.times()
    spent = after.children_user + after.children_system
    return spent - before.children_user - before.children_system, largest


def costs(cards: int, games: int) -> dict[str, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as home:
        deck, out = Path(home, "deck.csv"), Path(home, "study")
        masks = "".join(f"Mask {card},2,{card % 9},\n" for card in range(cards))
        deck.write_text(f"name,copies,power,effect\n{masks}", "utf-8")
        run = "run", "masquerade", "--set", f"deck={deck}", "-n", games, "--workers", 1
        return {"run --out": cost(*run, "--out", out), "report": cost("report", out)}


def main() -> None:
    costs(FEW, 10)
    row("Command", "Games", f"{FEW} cards", f"{MANY} cards", "Times", "Largest process")
    for games in (2000, 30_000):
        few, many = costs(FEW, games), costs(MANY, games)
        for command, (seconds, largest) in many.items():
            base = few[command][0]
            figures = f"{base:.1f} s", f"{seconds:.1f} s", f"{seconds / base:.1f}"
            row(f"`{command}`", f"{games:,}", *figures, f"{largest:.0f} MB")


if __name__ == "__main__":
    main()
