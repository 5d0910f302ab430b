"""Finds out, from some games at random, how a design's attributes and questions are best read."""

from collections import defaultdict
from collections.abc import Mapping, Sized
from typing import Any

import numpy as np

from sim.bots.basics import MOST_TRIED, tried
from sim.bots.learned.eye import Eye
from sim.bots.learned.knowledge import Knowledge
from sim.bots.learned.names import PLACED, SEAT, STEADY, TRIED, Name
from sim.rules.dice import mix
from sim.rules.game import Game

MOST_QUESTIONS, TRIALS_A_QUESTION, MOST_OPTIONS_TRIED = 40, 40, 12
EVERY_CHOICE = 200


class Survey:
    """Plays at random in a learned bot's place, and takes notes."""

    def __init__(self, fresh: Game) -> None:
        self.eye, self.players = Eye(fresh, Knowledge(np.zeros((0, 2), np.int64), 0)), fresh.players
        self.eye.sight.note = self._note
        self.lengths: dict[int, set[int]] = defaultdict(set)
        self.numbers: dict[int, set[Any]] = defaultdict(set)
        self.options: dict[str, list[int]] = defaultdict(list)
        # By question: for each choice that was tried out twice, its options and what they gained.
        self.trials: dict[str, list[tuple[list[int], np.ndarray]]] = defaultdict(list)
        self.decisions = 0

    def choose(self, real: Any, work: Any, spare: Any, dice: int) -> int:
        legal, question = real.legal, real.table.question
        self.decisions += 1
        if self.decisions < EVERY_CHOICE or dice % 3 == 0:
            self.eye.look(real, work, dice)
        self.options[question].append(len(legal))
        wanted = len(self.trials[question]) < TRIALS_A_QUESTION and len(legal) <= MOST_TRIED
        if wanted and dice % 4 == 0 and len(self.trials) <= MOST_QUESTIONS:
            moves, seat = list(legal)[:: len(legal) // 8 + 1], real.table.seat
            before = [0, real.standing(seat), real.standing(1 - seat) if self.players == 2 else 0]
            after = [[tried(real, work, move, mix(dice + n)) for move in moves] for n in (1, 2)]
            self.trials[question].append((moves, np.nan_to_num(np.array(after) - before)))
        return int(legal[(dice >> 30) * len(legal) >> 32])

    def _note(self, shape: Name, value: Any) -> None:
        numbers = self.numbers[shape.key]
        if isinstance(value, np.ndarray):
            whole = value.dtype.kind == "i" and value.size and value.flags.writeable
            numbers.update([int(value.min()), int(value.max()), "marks"] if whole else ["no"])
        elif isinstance(value, Sized) and not isinstance(value, str):
            self.lengths[shape.key].add(len(value))
            numbers.update(value if isinstance(value, Mapping) and len(value) < 20 else ["no"])
        elif value is not None and len(numbers) < 20:
            numbers.add(int(value) if type(value) is int or isinstance(value, np.integer) else "no")

    def traits(self) -> np.ndarray:
        found: dict[int, int] = defaultdict(int)
        for key, lengths in self.lengths.items():
            found[key] |= PLACED * (len(lengths) == 1 and 0 not in lengths)
        for key, numbers in self.numbers.items():
            seats = numbers - {"marks", -1}
            # An array of small numbers is a board only if it has empty cells too.
            fits = seats <= set(range(self.players)) and (-1 in numbers or "marks" not in numbers)
            found[key] |= SEAT * (fits and self.players > 1 and self.players - 1 in seats)
        steady = sorted(self.options, key=lambda words: (-len(self.options[words]), words))
        for question in steady if len(steady) <= MOST_QUESTIONS else ():
            found[self.eye.names.options[question].key] |= STEADY | TRIED * self._pays(question)
        listed = sorted(pair for pair in found.items() if pair[1])
        return np.array(listed, np.int64).reshape(-1, 2)

    def _pays(self, question: str) -> bool:
        """Trying is slow. It must tell options apart, not by luck, and not as their names do."""
        trials, usual = self.trials[question], defaultdict(list)
        telling = [gains - gains[:, :1] for _, gains in trials if (gains != gains[:, :1]).any()]
        if len(telling) <= len(trials) / 3 or np.mean(self.options[question]) > MOST_OPTIONS_TRIED:
            return False
        for moves, gains in trials:
            for move, gain in zip(moves, gains[0]):
                usual[move].append(tuple(gain))
        again = [gains for gains in usual.values() if len(gains) > 1]
        foreseen = sum(max(map(gains.count, gains)) - 1 for gains in again)
        by_name = foreseen > 0.9 * sum(len(gains) - 1 for gains in again)
        return bool(np.mean([np.allclose(*both) for both in telling]) > 0.75 and not by_name)
