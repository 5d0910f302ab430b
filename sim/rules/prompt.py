"""What a design is asked to be, and what it says that it is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field

DEFAULT_MINUTES = 10.0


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
