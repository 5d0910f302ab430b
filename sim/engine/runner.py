"""Plays games of one variant on one engine, a batch at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sim.bots.spec import PERFECT, PERSON, Bot
from sim.clock.pace import Pace
from sim.clock.race import run_race
from sim.engine import match
from sim.engine.mistakes import blamed_on
from sim.engine.native.cache import Crash, Uncompiled
from sim.engine.outside import Outside
from sim.engine.script.codes import moves_in_words
from sim.engine.solver import solving
from sim.engine.solver.explorer import Book
from sim.engine.watchdog import progress, watching
from sim.engine.workshop import Workshop, casts_of, new_game
from sim.rules import log as acts
from sim.rules.limits import MOVES_A_GAME

Person = Callable[[np.ndarray, int | None], int | None]


@dataclass
class Batch:
    """Some finished games. The arrays have a row a game, except `events`."""

    first: int
    results: np.ndarray
    scores: np.ndarray
    roles: np.ndarray
    teams: np.ndarray
    leads: np.ndarray
    fired: np.ndarray
    measures: np.ndarray
    tags: np.ndarray
    cards: np.ndarray
    events: np.ndarray

    def differences(self, other: "Batch") -> list[str]:
        theirs = vars(other)
        return [k for k, v in vars(self).items() if not np.array_equal(v, theirs[k], True)]


class Runner:
    """`person` gives a person's move, from the events so far and, in a race, their seat.

    `in_python` counts the games that machine code has left to Python, and `why` is the last cause,
    or the reason that the design does not compile. `notice` is for a person at the table.
    """

    person: Person | None = None
    uncompiled: Uncompiled | None = None
    notice = ""

    def __init__(self, shop: Workshop, bots: Sequence[Bot]) -> None:
        self.shop, self.bots = shop, bots
        self.engine = "native" if shop.native else "python"
        self.in_python, self.why = 0, ""
        self._persons_moves: list[int | None] = []
        self._line_up = ",".join(bot.label for bot in bots)
        perfect = any(bot.kind == PERFECT for bot in bots)
        book = solving.solve(shop, solving.BUDGET, progress).book if perfect else Book(1)
        positions = [shop.position() for _ in range(4)]
        casts = casts_of(shop.game)
        self.match = shop.match(positions, bots, casts, book, progress)
        self.driver = shop.driver(self.match)

    def play(
        self, seed: int, first: int, count: int, pace: Pace, most_moves: int = MOVES_A_GAME
    ) -> Iterator[Batch]:
        """Games `first` onward. One that machine code cannot play exactly is played in Python."""
        end = first + count
        while first < end:
            self._persons_moves = []
            try:
                batch = self.batch(seed, first, min(end - first, acts.BATCH), pace, most_moves)
            except Crash as crash:
                stopped, self.why = int(progress[match.GAME]), str(crash)
                if stopped > first:
                    yield self._collect(first, stopped - first)
                self.in_python += 1
                self.python.person = self.person and self._same_moves_again()
                batch = self.python.batch(seed, stopped, 1, pace, most_moves)
            yield batch
            first = batch.first + len(batch.results)

    @cached_property
    def python(self) -> "Runner":
        """On a game of its own, since the engines would each keep half of a `Shared` object."""
        game = new_game(type(self.shop.game), self.shop.game._settings.given)
        return Runner(Workshop(game, self.shop.scripts, native=False), self.bots)

    def batch(self, seed: int, first: int, games: int, pace: Pace, most_moves: int) -> Batch:
        """As many of these games as the log holds. Raises `Crash` if machine code stops."""
        if self.shop.native or self.person:
            return self.unchecked_batch(seed, first, games, pace, most_moves)
        outside = self.outside
        before = outside.states()
        batch = self.unchecked_batch(seed, first, games, pace, most_moves)
        # Only playing again tells chance from a generator that the design seeds from the table.
        if (after := outside.states()) != before or outside.place:
            outside.stir(self.match.fresh.game)
            again = self.unchecked_batch(seed, first, games, pace, most_moves)
            if batch.differences(again) or outside.states() != after:
                raise outside.mistake()
        return batch

    @cached_property
    def outside(self) -> Outside:
        return Outside(self.shop.game, [bot.script.function for bot in self.bots if bot.script])

    def unchecked_batch(
        self, seed: int, first: int, games: int, pace: Pace, most_moves: int
    ) -> Batch:
        log, call, name = self.shop.log, self.driver.dispatch, self.shop.game.name
        subject = f"{name}, with seed {seed}, in game {{game}} with {self._line_up},"
        log.fired[:games], log.measures[:games] = 0, np.nan
        log.tags[:games], log.cards[:games] = acts.NO_TAG, 0
        call(match.OPEN_BATCH, seed, first)
        progress[match.EVENTS] = 0
        with blamed_on(name, lambda: self._situation(seed)), watching(subject):
            while (status := call(match.PROCEED, games, most_moves)) != match.BATCH_DONE:
                if status == match.RACE_BEGUN:
                    self._race(pace.slowness(seed, progress[[match.GAME]], len(self.bots))[0])
                else:
                    self._ask_person(None)
        return self._collect(first, int(progress[match.ROWS]))

    def _ask_person(self, racing_seat: int | None) -> None:
        assert self.person
        move = self.person(self.shop.log.events[: progress[match.EVENTS]], racing_seat)
        self._persons_moves.append(move)
        self.match.persons_move[0], self.match.person_has_moved[0] = move or 0, move is not None

    def _same_moves_again(self) -> Person:
        """A person is not asked twice when their game starts again in Python."""
        made, ask = self._persons_moves, self.person
        assert ask
        return lambda events, seat: made.pop(0) if made else ask(events, seat)

    def _race(self, slowness: np.ndarray) -> None:
        call = self.driver.dispatch

        def propose(seat: int) -> int | None:
            if self.bots[seat].kind == PERSON:
                self._ask_person(seat)
            milliseconds = call(match.PROPOSE, seat, 0)
            return None if milliseconds < 0 else round(milliseconds * slowness[seat])

        def commit(seat: int, now: int) -> int:
            call(match.COMMIT, seat, now)
            return int(progress[match.RESTING])

        timer, resting = int(progress[match.TIMER]), int(progress[match.RESTING])
        seats = [seat for seat in range(len(self.bots)) if not resting >> seat & 1]
        ended = run_race(seats, timer, propose, commit)
        call(match.END_RACE, ended, int(ended == timer))

    def _collect(self, first: int, games: int) -> Batch:
        played, log = self.match, self.shop.log
        arrays = (played.results, played.scores, played.roles, played.teams, played.leads.figures)
        rows = [a[:games].copy() for a in (*arrays, log.fired, log.measures, log.tags, log.cards)]
        # The clock reads them a column at a time.
        events = log.events[: played.results[games - 1, match.LAST_EVENT]].copy(order="F")
        return Batch(first, *[*rows, events])

    def _situation(self, seed: int) -> str:
        """The seed and the moves so far. Machine code's failures are played again in Python."""
        if self.shop.native:
            return f"Seed {seed}, game {progress[match.GAME]}."
        played, log = self.match, self.shop.log
        start = played.results[played.row - 1, match.LAST_EVENT] if played.row else 0
        events = log.events[start : log.size]
        moves = events[events[:, acts.KIND] <= acts.STEP, acts.DETAIL].tolist()
        shown = (
            ", ".join(
                moves_in_words(moves[-200:]) if self.shop.top_to_bottom else map(str, moves[-200:])
            )
            or "none"
        )
        table = played.real.table
        return (
            f"Seed {seed}, game {progress[match.GAME]}, turn {table.turn}, "
            f"seat {table.seat + 1}, bots {self._line_up}.\n"
            f"Moves so far: {'..., ' * (len(moves) > 200)}{shown}."
        )
