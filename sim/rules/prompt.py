"""What a design is asked to be, and what it says that it is made of."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sim.errors import InputError

DEFAULT_MINUTES = 10.0


def _singular(piece: str) -> str:
    """So that "Dice" in a prompt and "die" in a box are the same thing."""
    if "|" in piece:
        return "|".join(map(_singular, piece.split("|")))
    piece = piece.strip().lower()
    return "die" if re.fullmatch(r"dice|d\d+s?", piece) else re.sub("(?<![su])s$", "", piece)


def _by_kind(counts: Mapping[str, Any]) -> dict[str, Any]:
    kinds: dict[str, Any] = {}
    for piece, count in counts.items():
        kinds[_singular(piece)] = count and count + (kinds.get(_singular(piece)) or 0)
    return kinds


@dataclass(frozen=True, kw_only=True)
class Components:
    """What is in the box.

    `pieces` counts things by kind. `check` watches play for "die", "spinner", "card", "timer"
    and "pen"; any other word is the designer's own. `surface` is in inches.
    """

    pieces: Mapping[str, int] = field(default_factory=dict)
    surface: tuple[float, float] | None = None
    gridded: bool = False
    rule_sheets: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "pieces", _by_kind(self.pieces))


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """A design brief. Every field that is set becomes a line of `playtest check`.

    `requires` gives the least count of each piece, where "spinner|timer" means either.
    `only` gives the most of each piece that is allowed at all (None for any number).
    `teamwork` is how many players' moves a win must take. `conditions` are on metrics,
    such as "wins.1 < 0.55". `theme` is for a person to judge.
    """

    players: int | tuple[int, int] | None = None
    minutes: float | None = None
    learn_minutes: float | None = None
    surface: tuple[float, float] | None = None
    gridded: bool = False
    requires: Mapping[str, int] = field(default_factory=dict)
    forbids: tuple[str, ...] = ()
    only: Mapping[str, int | None] | None = None
    rule_sheets: int | None = None
    max_rule_words: int | None = None
    teamwork: int | None = None
    no_dice_movement: bool = False
    revision: bool = False
    theme: str | tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        forbids, conditions = (
            (t,) if isinstance(t, str) else t for t in (self.forbids, self.conditions)
        )
        vars(self).update(
            forbids=tuple(map(_singular, forbids)),
            conditions=tuple(conditions),
            requires=_by_kind(self.requires),
            only=self.only and _by_kind(self.only),
        )
        if not (self.players is None or isinstance(self.players, int) or len(self.players) == 2):
            raise InputError(
                f"A prompt's players is a number or (fewest, most), not {self.players}."
            )
