"""One look at a choice, through what a bot knows."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from sim.bots.basics import MOST_TRIED, suppose, tried
from sim.bots.learned import options as wording
from sim.bots.learned.knowledge import Knowledge, rows_of
from sim.bots.learned.names import TRIED, Name, Names
from sim.bots.learned.sight import Sight
from sim.rules.game import Game, overrides

MOST_NAMES, LARGEST = 300_000, 1e6


class Look(NamedTuple):
    """`ids` and `values` describe the position and then, from each of `starts`, an option."""

    ids: np.ndarray
    values: np.ndarray
    starts: list[int]
    likings: np.ndarray
    worth: float


class Eye:
    """A `shortcut` gives what `tried` would for each legal move, or nothing if it cannot."""

    shortcut: Callable[[Any, int], list[Any]] | None = None

    def __init__(self, fresh: Game, knowledge: Knowledge) -> None:
        self.fresh, self.knowledge = fresh, knowledge
        self.own_standing = overrides(type(fresh), "standing")
        self._forget_names()

    def _forget_names(self) -> None:
        self.names = Names(dict(self.knowledge.traits.tolist()))
        self.sight = Sight(self.names, self.fresh)
        self.keys = self.rows = np.zeros(0, np.int64)

    def learn(self, knowledge: Knowledge) -> None:
        same = np.array_equal(knowledge.traits, self.knowledge.traits)
        self.knowledge = knowledge
        if same:
            self.rows = self._rows_of(self.keys)
        else:
            self._forget_names()

    def tidy(self) -> None:
        """Names are only a cache, but the ids of earlier looks go with them."""
        if len(self.keys) > MOST_NAMES:
            self._forget_names()

    def _rows_of(self, keys: np.ndarray) -> np.ndarray:
        known = self.knowledge
        return rows_of(known.state_keys, keys) + rows_of(known.option_keys, keys)

    def look(self, real: Any, work: Any, dice: int, at_options: bool = True) -> Look:
        """As the mover sees it. `work` is used for all that must be imagined first."""
        seat, sight, seen = real.table.seat, self.sight, real
        guarded = real.declares_secrets
        if guarded or (self.own_standing and real.table.piles is not None):
            suppose(work, real, dice)
            seen = work
        standings = [seen.standing(s) for s in range(sight.players)] if self.own_standing else []
        sight.look(seen if guarded else real, seat, standings)
        question = wording.question_of(sight, real.table.question)
        sight.add(self.names.state[".question"][question.key], 1)
        sight.count(self.names.state[".options"][question.key], len(real.legal))
        wording.follow_pointers(sight)
        starts: list[int] = []
        if at_options:
            options = real.options()
            if question.trait & TRIED and len(options) <= MOST_TRIED:
                before = standings or [seen.standing(s) for s in range(sight.players)]
                trials = self.shortcut(real, dice) if self.shortcut else []
                trials = trials or [tried(real, work, move, dice) for move in real.legal]
                for option, trial in zip(options, trials):
                    starts += wording.describe(sight, question, [option])
                    self._add_trial(question[".tried"], trial, before)
            else:
                starts = wording.describe(sight, question, options)
        return self._judged(starts)

    def _add_trial(self, name: Name, trial: tuple[float, ...], before: list[float]) -> None:
        sight, (result, own, rival) = self.sight, trial
        gains = [own - before[sight.seat]]
        gains += [rival - before[1 - sight.seat]] if sight.players == 2 else []
        for side, gain in enumerate(gains):
            sight.add(name[side], gain)
            sight.add(name[side]["roughly"], math.asinh(gain))
        if result:
            sight.add(name["result"], result)

    def _judged(self, starts: list[int]) -> Look:
        if len(self.keys) < len(self.names.every):
            new = self.names.keys(len(self.keys))
            self.keys = np.concatenate([self.keys, new])
            self.rows = np.concatenate([self.rows, self._rows_of(new)])
        ids, numbers = np.array(self.sight.ids, np.int32), self.sight.values
        try:
            tame = math.hypot(*numbers) < LARGEST
        except OverflowError:
            tame = False
        values = np.array(numbers if tame else [n if abs(n) < LARGEST else 0 for n in numbers], "f")
        return Look(ids, values, starts, *self.knowledge.judge(self.rows.take(ids), values, starts))
