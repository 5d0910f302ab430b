"""One logged game."""

from collections.abc import Iterable
from typing import NamedTuple

LONGEST_MINUTES = 24 * 60


class Play(NamedTuple):
    """`where` names the row, and `problem` is why the play cannot be used, if it cannot.

    A `clock` such as 1:05 could also mean `or_minutes`. With `timed_choices`, the minutes were
    not timed whole, but implied by so many choices.
    """

    where: str
    minutes: float
    game: str = ""
    turns: int | None = None
    players: int | None = None
    newcomers: bool = False
    clock: str = ""
    timed_choices: int | None = None
    or_minutes: float = 0.0
    problem: str = ""


class Log(NamedTuple):
    """`untimed` has the title of each play that nobody timed, or that is marked to be ignored."""

    plays: list[Play]
    untimed: list[str]

    @classmethod
    def of(cls, plays: Iterable[Play]) -> "Log":
        log = cls([], [])
        for play in plays:
            if play.minutes or play.problem:
                log.plays.append(play)
            else:
                log.untimed.append(play.game)
        return log
