"""Restricted play: one seat's bot has to favour an option, or do without it.

After Jaffe and others, "Evaluating competitive game balance with restricted play" (2012).
"""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sim.bots.answers import answer_in_words
from sim.engine.native.layout import word_code
from sim.rules.dice import mix

FREE, FAVOUR, FORBID = "", "favour", "forbid"
# How finely answers are told apart: "sails to C7", "sails to …" or "sails".
EXACT, NO_NUMBERS, FIRST_WORD = GRAINS = range(3)
_SEAT_DICE = 0x5EA7
# A bond is a restriction as numbers, which either engine can read, and how far it has got.
BOND = BINDS, FAVOURS, QUESTION, ANSWER, GRAIN, TIMES, OPENING, SEAT, GIVEN = range(9)


@dataclass(frozen=True)
class Restriction:
    """It binds a seat that is drawn for each game, or with `opening` a game's first real choice.

    If there are `times`, the answer is favoured until the seat has given it so often.
    """

    how: str = FREE
    question: str = ""
    answer: str = ""
    grain: int = EXACT
    times: int = 0
    opening: bool = False


@functools.lru_cache(maxsize=20_000)
def coarsened(words: str, grain: int) -> str:
    if grain == NO_NUMBERS:
        return re.sub(r"…(?:[ ,]+…)+", "…", re.sub(r"[^\s,()]*\d[^\s,()]*", "…", words))
    if grain == FIRST_WORD:
        return coarsened(next(iter(re.findall(r"[^\s,()]+", words)), ""), NO_NUMBERS)
    return words


def question_of(real: Any) -> str:
    return coarsened(real.table.question, NO_NUMBERS)


def bound_seat(game: int, players: int) -> int:
    """Drawn, since roles and boards go round the seats by the game's number."""
    return (mix(game + _SEAT_DICE) >> 30) * players >> 32


@functools.lru_cache(maxsize=20_000)
def mark_of(words: str, grain: int) -> int:
    return word_code(coarsened(words, grain))


def bond_for(rule: Restriction, game: int, players: int) -> list[int]:
    words = word_code(rule.question), word_code(rule.answer), rule.grain
    how = int(rule.how != FREE), int(rule.how == FAVOUR)
    return [*how, *words, rule.times, int(rule.opening), bound_seat(game, players), 0]


def narrowed(
    bond: Any, table: Any, options: list[Any], place: int, mark: Callable[[Any, int], int]
) -> list[int]:
    """The places that the bot has to choose among instead, or none if its answer stands."""
    if not bond[BINDS] or len(options) < 2:
        return []
    if bond[OPENING]:
        bond[SEAT], bond[BINDS] = table.seat, 0
    elif table.seat != bond[SEAT] or 0 < bond[TIMES] <= bond[GIVEN]:
        return []
    elif mark_of(table.question, NO_NUMBERS) != bond[QUESTION]:
        return []
    grain, answer, favours = bond[GRAIN], bond[ANSWER], bond[FAVOURS] == 1
    allowed = [at for at, each in enumerate(options) if (mark(each, grain) == answer) == favours]
    if favours and allowed:
        bond[GIVEN] += 1
    return [] if place in allowed else allowed


class Restrainer:
    """The overseer of a match in Python."""

    def __init__(self, bond: list[int], real: Any) -> None:
        self.bond, self.real = bond, real

    def __call__(self, options: list[Any], place: int, again: Callable[[list[int]], int]) -> int:
        allowed = narrowed(self.bond, self.real.table, options, place, self._mark)
        return again(allowed) if len(allowed) > 1 else allowed[0] if allowed else place

    def _mark(self, option: Any, grain: int) -> int:
        return mark_of(answer_in_words(self.real, option), grain)
