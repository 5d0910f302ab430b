"""Trains a bot on the workers, in rounds of games.

A round is played with what was known two rounds before, so that some workers can play while one
learns. Nothing hangs on which worker plays which game, or on how many workers there are.
"""

import functools
import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from sim.bots.learned.coach import Coach
from sim.bots.learned.diary import Diary, Entry
from sim.bots.learned.knowledge import Knowledge
from sim.bots.learned.lessons import Lessons
from sim.clock.pace import Pace
from sim.engine.choice import runner_for
from sim.engine.practice import Practice
from sim.engine.workshop import new_game
from sim.notices import progress_bar
from sim.variants.parcel import unpack
from sim.workers.crew import Crew

AHEAD, LEARNING = 2, -1
# It compiles a design if that is likely to take less than this share of its seconds.
COMPILING_SHARE = 1 / 6
DIARY_GAMES, DIARY_CHOICES = 200, 4000
# A task is a round's number, a part's (or LEARNING), the function and its arguments.
Task = tuple[int, int, Callable[..., Any], tuple[Any, ...]]


@functools.lru_cache(maxsize=2)
def _practice(parcel: bytes, engine: str) -> Practice:
    design, settings, _ = unpack(parcel)
    return Practice(new_game(design, settings), engine)


def _coach(parcel: bytes, engine: str, start: Knowledge | None) -> Coach:
    fresh, choices_a_game = _practice(parcel, engine).survey()
    if start:
        traits = sorted((dict(fresh.traits.tolist()) | dict(start.traits.tolist())).items())
        longest = max(fresh.longest, start.longest)
        fresh = replace(start, traits=np.array(traits, np.int64).reshape(-1, 2), longest=longest)
    return Coach(fresh, choices_a_game)


def _play(parcel: bytes, engine: str, knowledge: Knowledge, first: int, count: int) -> Lessons:
    return _practice(parcel, engine).play(knowledge, first, count)


def diary(parcel: bytes, seed: int) -> list[Entry]:
    """The choices of some games between a variant's learned bots."""
    design, settings, bots = unpack(parcel)
    runner = runner_for(new_game(design, settings), bots)
    match: Any = runner.match
    notes = Diary(match.learners[0])
    match.learners = [notes] * len(bots)
    while notes.game < DIARY_GAMES and (len(notes.entries) < DIARY_CHOICES or notes.game < 10):
        runner.batch(seed, notes.game, 1, Pace(), bots[0].knowledge.longest)
        notes.game += 1
    return notes.entries


def trained(
    crew: Crew,
    parcel: bytes,
    title: str,
    games: int | None = None,
    seconds: float = math.inf,
    start: Knowledge | None = None,
) -> Knowledge:
    """After so many more games, or as many rounds as fit in so many seconds, and at least one."""
    with progress_bar(title, 100) as advance, crew.pending() as pending:
        design = parcel, "python" if crew.engine == "python" else "auto"
        rounds = _Rounds(design, crew.pool.size, games, seconds)
        rounds.begin(crew.ask(title, _coach, *design, start))
        if games is None and rounds.coach.pupil.tries_moves:
            crew.compile_soon(parcel, 0, within=COMPILING_SHARE * seconds)
        shown = 0
        while rounds.waiting or pending:
            while rounds.waiting and len(pending) < crew.pool.size:
                task = rounds.waiting.popleft()
                pending[crew.pool.submit(task[2], *task[3])] = task
            for future in crew.pool.finished(list(pending)):
                rounds.hear(pending.pop(future), crew.answer(future))
            advance(-shown + (shown := int(100 * rounds.done())))
    return rounds.coach.steady


class _Rounds:
    def __init__(
        self, design: tuple[bytes, str], workers: int, games: int | None, seconds: float
    ) -> None:
        self.design, self.workers, self.games, self.seconds = design, workers, games, seconds
        self.waiting: deque[Task] = deque()
        self.began = time.monotonic()
        self._lessons: dict[int, list[Any]] = {}
        self._opened = self._taught = self._dealt = 0
        self._learning = self._closed = False

    def begin(self, coach: Coach) -> None:
        self.coach, self._first, self._surveyed = coach, coach.pupil.games, time.monotonic()
        for _ in range(AHEAD):
            self._open_round()

    def done(self) -> float:
        timed = (time.monotonic() - self.began) / self.seconds
        return min((self.coach.pupil.games - self._first) / self.games if self.games else timed, 1)

    def hear(self, task: Task, answer: Any) -> None:
        number, part, *_ = task
        if answer is None:  # its worker was lost
            self.waiting.appendleft(task)
        elif part == LEARNING:
            self.coach, self._taught, self._learning = answer, number + 1, False
            self._open_round()
        else:
            self._lessons[number][part] = answer
        if not self._learning and None not in self._lessons.get(self._taught, [None]):
            lessons, self._learning = self._lessons.pop(self._taught), True
            self.waiting.appendleft((self._taught, LEARNING, Coach.teach, (self.coach, lessons)))

    def _open_round(self) -> None:
        now = time.monotonic()
        to_finish = (AHEAD + 1) * (now - self._surveyed) / (self._taught + 1)
        self._closed |= bool(self._opened) and now + to_finish > self.began + self.seconds
        count = self.coach.games_a_round()
        count = count if self.games is None else min(count, self.games - self._dealt)
        if self._closed or count == 0:
            return
        parts = np.array_split(np.arange(count), min(count, self.workers))
        self._lessons[self._opened] = [None] * len(parts)
        for at, part in enumerate(parts):
            games = (
                *self.design,
                self.coach.pupil,
                self._first + self._dealt + int(part[0]),
                len(part),
            )
            self.waiting.append((self._opened, at, _play, games))
        self._opened, self._dealt = self._opened + 1, self._dealt + count
