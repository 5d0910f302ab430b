"""Many small studies within a budget: of changed rules, of restricted play, and of bots."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from sim.bots.spec import Bot
from sim.commands.budget import Budget
from sim.commands.duels import better_games, score_of
from sim.commands.orders import Order
from sim.commands.result import Run
from sim.commands.session import Session
from sim.engine.restraint import Restriction
from sim.rules.prompt import Prompt
from sim.storage.rows import Rows
from sim.study.notes import Score
from sim.variants.variant import Variant
from sim.workers import experiments
from sim.workers.forecast import Job

# What it takes a worker to set a variant up, and the share of a stage's time that is planned for.
SET_UP_SECONDS, PLANNED = 0.06, 0.75
# A stage has about so many tasks or more, for the cores to share. Each may take a few fair shares.
PIECES, SMALLEST_PIECE, PATIENCE = 6, 10, 4


class Lab(Budget):
    """`prompt` sets the limit that its studies are held to, in place of the design's own."""

    def __init__(self, work: Session, seconds: float, counts: Sequence[int] | None) -> None:
        super().__init__(work, seconds, counts)
        self.prompt: Prompt | None = None
        self.compiling: Callable[[], bool] = bool
        self._speeds: dict[tuple[bytes, bool], float] = {}
        self._bound_speeds: dict[tuple[str, ...], dict[Restriction, float]] = {}
        self._compared = work._compared

    def speed(self, variant: Variant) -> float:
        """Seconds a game."""
        if self.repeats:
            return 0.0
        if (key := (variant.parcel, self.compiling())) not in self._speeds:
            games = variant.parcel, self.engine, self.options.seed, self.pace_for(variant)
            self._speeds[key] = self.ask("Timing", experiments.seconds_a_game, *games)
        return self._speeds[key]

    def fit(self, studies: int, a_game: float, seconds: float, least: int, most: int) -> int:
        """How many games each of so many studies can have."""

        def count() -> int:
            each = PLANNED * seconds * self.pool.size / max(studies, 1) - SET_UP_SECONDS
            return int(min(max(each / max(a_game, 1e-9), least), most))

        return self.recorded(count) or min(least, most)

    def samples(
        self, title: str, tables: Sequence[tuple[Variant, int]], games: int, seconds: float
    ) -> list[Run | None]:
        """A study of each (variant, seed), or None if it was refused or there was no time."""
        paces = [self.pace_for(variant) for variant, _ in tables]
        tasks = [
            (experiments.sample, variant.parcel, self.engine, seed, pace)
            for (variant, seed), pace in zip(tables, paces)
        ]
        studies: list[Run | None] = []
        for table, pace, pieces in zip(tables, paces, self._split(title, tasks, 0, games, seconds)):
            if not pieces:
                studies.append(None)
                continue
            (variant, seed), engine = table, pieces[0][1]
            _, facts = self._filled(Order(variant, games, seed, pace, self.prompt))
            job = Job(variant, seed, pace, Rows(games, facts.labels, None), engine)
            for columns, _ in pieces:
                job.rows.add(columns)
            studies.append(self._run(facts, variant, job))
        return studies

    def restricted(
        self,
        tables: Sequence[tuple[Variant, Restriction]],
        seed: int,
        most_moves: int,
        games: range,
        seconds: float,
    ) -> list[np.ndarray | None]:
        tasks = [
            (
                experiments.restricted,
                v.parcel,
                self.engine,
                restriction,
                seed,
                self.pace_for(v),
                most_moves,
            )
            for v, restriction in tables
        ]
        played = self._split("Weighing the options", tasks, games.start, len(games), seconds)
        for (variant, restriction), pieces in zip(tables, played):
            if pieces:
                took = self._bound_speeds.setdefault(tuple(bot.label for bot in variant.bots), {})
                took[restriction] = sum(spent for _, spent in pieces) / len(games)
        return [np.vstack([rows for rows, _ in pieces]) if pieces else None for pieces in played]

    def bound_speed(self, variant: Variant, wanted: Sequence[Restriction], guess: float) -> float:
        """Seconds a restricted game, by the last that these bots played, on whichever engine."""
        took = self._bound_speeds.get(tuple(bot.label for bot in variant.bots), {})
        usual = fmean(took.values()) if took else guess
        return fmean(took.get(restriction, usual) for restriction in wanted)

    def matches(
        self, pairs: Sequence[tuple[Variant, Bot, Bot]], seed: int, games: int, seconds: float
    ) -> list[Score | None]:
        """Each (variant, bot, rival), with the bot in each seat in turn."""
        if not pairs:
            return []
        rivals, seats = pairs[0][0].has_rivals, range(pairs[0][0].game.players)
        tables = []
        for variant, bot, rival in pairs:
            if rivals:
                line_ups = [[bot if at == seat else rival for at in seats] for seat in seats]
                tables += [
                    (variant.changed(bots=b), seed + at + 1) for at, b in enumerate(line_ups)
                ]
            else:
                tables += [(variant.changed(bots=[each]), seed) for each in (bot, rival)]
        each = len(tables) // len(pairs)
        studies = self.samples("Matching bots", tables, -(-games // each), seconds)
        return [
            (score_of(bot.label, rival.label, own) if rivals else better_games(*own))
            if (own := _whole(studies[at * each : (at + 1) * each]))
            else None
            for at, (_, bot, rival) in enumerate(pairs)
        ]

    def _split(
        self, title: str, tasks: Sequence[tuple[Any, ...]], first: int, games: int, seconds: float
    ) -> list[list[Any]]:
        """Each task's answers, piece by piece, or none unless it has them all."""
        if not tasks:
            return []
        count = max(min(-(-PIECES // len(tasks)), games // SMALLEST_PIECE), 1)
        edges = [first + games * at // count for at in range(count + 1)]
        fair = seconds * self.pool.size / (count * len(tasks))
        patience = float("inf") if self.repeats else min(PATIENCE * fair, seconds) + 2
        pieces = [(*task, a, b - a, patience) for task in tasks for a, b in zip(edges, edges[1:])]
        found = self.answers(title, pieces, seconds)
        return [_whole(found[at : at + count]) for at in range(0, len(found), count)]


def _whole(parts: Iterable[Any]) -> list[Any]:
    listed = list(parts)
    return [] if any(part is None or part is False for part in listed) else listed
