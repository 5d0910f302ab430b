"""The line games that people were timed on, as settings of the design `line-game`."""

import csv
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

# Read off the four misere variants together: over half their matches ended as early as in normal
# play. That those people misread the rule is our guess.
MISREAD = 0.6
GIVE_UP = 0.01
SPECIAL_RULES: dict[str, dict[str, Any]] = {
    "": {},
    "misere: making the line loses": {"misere": True, "misread": MISREAD},
    "first player opens with a double move": {"double_opening": "first"},
    "second player opens with a double move": {"double_opening": "second"},
    "only diagonals": {"first_lines": "diagonal", "second_lines": "diagonal"},
    "no diagonals": {"first_lines": "straight", "second_lines": "straight"},
    "only diagonals for the first player": {"first_lines": "diagonal"},
    "no diagonals for the first player": {"first_lines": "straight"},
}


def variants(folder: str | Path) -> dict[str, dict[str, Any]]:
    """The settings for each variant in the folder's variants.csv."""
    return {row["variant"]: _settings(row) for row in _rows(Path(folder, "variants.csv"))}


def lengths(folder: str | Path) -> dict[str, list[int]]:
    """For each variant, how many moves each match in the folder's moves.csv took."""
    matches: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for row in _rows(Path(folder, "moves.csv")):
        matches[row["variant"]][row["match"]] += 1
    return {variant: list(moves.values()) for variant, moves in matches.items()}


def _rows(file: Path) -> list[dict[str, str]]:
    with file.open(newline="", encoding="utf-8") as lines:
        return list(csv.DictReader(lines))


def _settings(row: dict[str, str]) -> dict[str, Any]:
    board: dict[str, Any] = {name: int(row[name]) for name in ("rows", "columns", "line_length")}
    board["give_up"] = GIVE_UP
    rule = row["special_rule"]
    if shorter := re.fullmatch(r"second player needs a line of only (\d+)", rule):
        return board | {"second_needs_fewer": board["line_length"] - int(shorter[1])}
    if rule not in SPECIAL_RULES:
        raise ValueError(f"{row['variant']} has a rule that line-game lacks: {rule!r}.")
    return board | SPECIAL_RULES[rule]
