"""A study: many games of one variant."""

import copy
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from sim.clock.paces import pace_from
from sim.engine.rows import Columns
from sim.errors import InputError, unknown
from sim.rules.table import WON
from sim.stats.clustered import Clusters, across, clusters_of
from sim.stats.paired import influence_of
from sim.stats.single import ALPHA, Estimate, Rough, mean_of
from sim.storage.records import jsonable
from sim.storage.rows import Rows
from sim.study import timing
from sim.study.metrics import COUNT, GAPS, MINUTES, SHARE, TURNS, Metric, metrics_of
from sim.study.notes import RunNotes
from sim.variants.facts import Facts

if TYPE_CHECKING:
    import pandas as pd

VALUES_KEPT, GAMES_A_BLOCK = 8_000_000, 200_000
GROUPS = ("roles", "rules", "measures", "endings", "cards", "feel")


class Study:
    """`rows` has a row a game, and `study["wins.1"]` is one estimate."""

    def __init__(self, facts: Facts, stored: Rows, variant: Any = None) -> None:
        self.facts, self.stored, self.variant = facts, stored, variant
        self.notes = RunNotes()
        self.key, self.label = facts.key, facts.label
        self.runs, self.seed, self.limit = facts.runs, facts.seed, facts.limit
        self.pace = pace_from(facts.pace, "the study")
        self.seats = range(1, facts.players + 1)
        self.has_rivals = facts.players > 1 and not facts.cooperative
        self._chosen: np.ndarray | None = None
        self._block: tuple[int, int] | None = None
        self._columns: Columns = {}
        self._picks: dict[int | str, int] = {}
        self._estimates: dict[str, Estimate] = {}

    def column(self, name: str) -> np.ndarray:
        if name in self._columns:
            return self._columns[name]
        values = self.stored.column(name, self._block)
        values = values if self._chosen is None else values[self._chosen]
        if self.runs * max(len(self._columns), 40) <= VALUES_KEPT:
            self._columns[name] = values
        return values

    def by_block(self, work: "Callable[[Study], np.ndarray]") -> np.ndarray:
        """`work(self)`, for work that takes each game by itself and gives it one number or none.

        Of a large study, only the answer is ever in memory whole.
        """
        if self._block or self.runs <= GAMES_A_BLOCK:
            return work(self)
        whole, size = None, 0
        for first in range(0, self.stored.count, GAMES_A_BLOCK):
            end = min(first + GAMES_A_BLOCK, self.stored.count)
            chosen = None if self._chosen is None else self._chosen[first:end]
            runs = end - first if chosen is None else int(chosen.sum())
            block = Study(replace(self.facts, runs=runs), self.stored)
            block._block, block._chosen = (first, end), chosen
            values = work(block)
            whole = np.empty(self.runs, values.dtype) if whole is None else whole
            whole[size : size + len(values)] = values
            size += len(values)
        assert whole is not None
        return whole[:size]

    def spare(self, name: str) -> np.ndarray:
        """A copy of a column, as floats, for work that overwrites it."""
        return self.by_block(lambda block: block.column(name).astype(float))

    def values(self, metric: str) -> np.ndarray:
        """A number a game, whose mean is the metric. NaN where a game does not count."""
        values = self.metrics[metric].values
        assert values
        return values()

    def where(self, chosen: np.ndarray, label: str) -> Self:
        """The games that a mask picks."""
        part = type(self)(replace(self.facts, runs=int(chosen.sum()), label=label), self.stored)
        part._chosen = chosen
        if self._chosen is not None:
            part._chosen = self._chosen.copy()
            part._chosen[self._chosen] = chosen
        return part

    def first(self, games: int) -> Self:
        """Its first games, which pair with those of a smaller study."""
        if games >= self.runs:
            return self
        part = self.where(np.arange(self.runs) < games, self.label)
        part.variant = self.variant
        return part

    def by(self, tag: str) -> dict[str, Self]:
        """A study for each value of one of the design's tags."""
        if tag not in self.facts.tags:
            raise unknown(f"tag of {self.facts.design}", tag, self.facts.tags)
        values, labels = self.column(f"tags.{tag}"), dict(enumerate(self.facts.tags[tag]))
        seen = np.unique(values[~np.isnan(values)]).astype(int).tolist()
        masks = {labels.get(value, str(value)): values == value for value in seen}
        masks |= {"(not set)": np.isnan(values)} if np.isnan(values).any() else {}
        return {name: self.where(mask, f"{tag} {name}") for name, mask in masks.items()}

    def named(self, label: str) -> Self:
        twin = copy.copy(self)
        twin.label, twin.facts = label, replace(self.facts, label=label)
        return twin

    @cached_property
    def has_scores(self) -> bool:
        return any(self.column(f"scores.{seat}").any() for seat in self.seats)

    @cached_property
    def boards(self) -> Clusters | None:
        """Games on one random board are not independent, so the boards are the sample."""
        found = clusters_of(self.column("tags.board")) if "board" in self.facts.tags else None
        return found if found and len(found.labels) > 1 else None

    @property
    def may_miss(self) -> float:
        """Something that happens in this share of games goes unseen by one such study in 20."""
        return 1 - ALPHA ** (1 / self.runs)

    @cached_property
    def won_games(self) -> Self:
        return self.where(self.column("outcome") == WON, self.label)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return metrics_of(self)

    @cached_property
    def time(self) -> timing.TimeVerdict:
        return timing.time_to_play(self)

    def __getitem__(self, metric: str) -> Estimate:
        if metric not in self.metrics:
            raise unknown(f"metric of {self.facts.design}", metric, self.metrics)
        if metric not in self._estimates:
            self._estimates[metric] = self._estimate(metric)
        return self._estimates[metric]

    def _estimate(self, name: str) -> Estimate:
        metric = self.metrics[name]
        found = metric.estimate()
        if self.boards and metric.values and name not in GAPS:
            found = across(found, influence_of(metric.values()), self.boards)
        if metric.unit == SHARE:
            return found.within(0, 1)
        return found.within(0, np.inf) if metric.unit in (MINUTES, TURNS, COUNT) else found

    def share_of(self, values: np.ndarray) -> Estimate:
        """A share, from a number a game."""
        found = mean_of(values, share=True)
        return (
            across(found, influence_of(values), self.boards).within(0, 1) if self.boards else found
        )

    @property
    def rows(self) -> "pd.DataFrame":
        import pandas as pd

        columns: dict[str, Any] = {name: self.column(name) for name in self.stored.names}
        for name, labels in self.stored.labels.items():
            columns[name] = pd.Categorical.from_codes(columns[name], labels)
        return pd.DataFrame(columns)

    def pick(self, game: int | str) -> int:
        if game in ("typical", "longest"):
            if game not in self._picks:
                place = self._typical() if game == "typical" else self.column("minutes").argmax()
                self._picks[game] = int(self.column("game")[place])
            return self._picks[game]
        if not isinstance(game, int | np.integer) or not 0 <= game < self.stored.count:
            last = self.stored.count - 1
            raise InputError(f"game must be typical, longest or 0 to {last}, not {game!r}.")
        return int(game)

    def _typical(self) -> int:
        median = np.median(self.spare("minutes"), overwrite_input=True)
        return int(self.by_block(lambda block: abs(block.column("minutes") - median)).argmin())

    def doubts(self) -> dict[str, Any]:
        """What the JSON says of the bots and assumptions that the figures rest on."""
        kept = ("cross_check", "hangs_on_bots", "hangs_on_assumptions", "advice")
        found: dict[str, Any] = {"picked": self.facts.picked, "learned": self.facts.learned}
        found |= {key: getattr(self.notes, key) for key in kept}
        return jsonable({key: value for key, value in found.items() if value is not None})

    def to_json(self) -> dict[str, Any]:
        head = ("design", "params", "bots", "runs", "seed", "engine", "players")
        run: dict[str, Any] = {key: getattr(self.facts, key) for key in head} | {
            "pace": self.pace.name
        }
        run |= {group: {} for group in GROUPS}
        for path in self.metrics:
            group, _, rest = path.partition(".")
            name, _, figure = rest.rpartition(".")
            if rest.isdigit():
                run.setdefault(group, []).append(self[path].value)
            elif name:
                run[group].setdefault(name, {})[figure] = self[path].value
            elif figure:
                run.setdefault(group, {})[figure] = self[path].value
            else:
                run[group] = self[path].value
        time = self.time
        run["over_limit"] |= {"limit": self.limit, "low": time.share.low, "high": time.share.high}
        run["over_limit"] |= {"verdict": time.verdict, "headroom": time.headroom.value}
        run["over_limit"]["pace_range"] = [time.fast.value, time.slow.value]
        run["over_limit"]["games_to_time"] = time.games_to_time
        run["lengths_are_lower_bounds"] = run["unfinished"] > 0
        run["cautions"] = self.facts.cautions or []
        run["assumed"] = list(self.facts.assumed)
        run["intervals"] = {path: self[path][1:] for path in self.metrics}
        run["too_few_games"] = [path for path in self.metrics if isinstance(self[path], Rough)]
        run["may_miss"] = self.may_miss
        run |= {key: value for key, value in vars(self.notes).items() if value and key != "replays"}
        run |= self.doubts()
        if tag := self.notes.by:
            run["by"] = {tag: {name: part.to_json() for name, part in self.by(tag).items()}}
        return jsonable(run)
