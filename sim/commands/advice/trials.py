"""Changes on trial: playing each one's probes, and how good it looks."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from sim.bots.spec import find_bot
from sim.commands.advice.lab import Lab
from sim.commands.advice.worths import Worths
from sim.commands.judging import player_ends, seated
from sim.engine.restraint import Restriction
from sim.errors import InputError
from sim.study import faults
from sim.study.goals import STUDY, Goal
from sim.study.phrases import listing
from sim.study.study import Study
from sim.study.suspicions import change_in_wins
from sim.variants.knobs import Knob
from sim.variants.variant import Variant

FEWEST_GAMES, MOST_MATCHED = 16, 1000
# What counts against a change, beside the whole of a fault at 1.
BY_SIZE, BY_COUNT, BY_ASSUMPTION, BY_LENGTH, BY_WORSE, BY_OTHERS = 0.1, 0.15, 0.05, 0.2, 1.5, 0.3
BY_DEAD_RULE, BY_STRONG_CARD, BY_FEWER_TABLES, MOST_HARM, RUIN = 0.2, 0.7, 0.5, 0.8, 0.2
# A new fault of each kind is as bad as the old one at so many points.
GUARDS = {"unfinished": 0.03, "no_winner": 0.15, "draws": 0.4, "over_limit.share": 0.4}
GUARDS |= {"seat_gap": 0.2, "role_gap": 0.2}


@dataclass(eq=False)
class Trial:
    """`results` are by probe. A trial of a whole `column` is never a suggestion."""

    base: Variant
    changes: dict[Knob, Any]
    results: dict[Any, Any] = field(default_factory=dict)
    column: str = ""

    @property
    def settings(self) -> dict[str, Any]:
        return {knob.name: value for knob, value in self.changes.items()}

    @property
    def words(self) -> str:
        return listing(knob.in_words(value) for knob, value in self.changes.items())

    @cached_property
    def variant(self) -> Variant | None:
        """With the bots as they are, or None if the design refuses it."""
        with contextlib.suppress(InputError):
            return self.base.changed(self.settings, self.base.bots)
        return None

    @cached_property
    def refused_by(self) -> list[int]:
        """Of the fewest and most players, those that the design takes only as it is."""
        base, players = self.base, self.base.design._parameters.get("players")
        if not (players and self.variant) or "players" in base.settings:
            return []
        bounds = [int(count) for count in (players.low, players.high) if count]
        counts = dict.fromkeys(player_ends(base.design, base.design.prompt) or bounds)
        return [n for n in counts if not seated(self.variant, n) and seated(base, n)]


class Judge:
    """Plays probes for trials, and judges them against the design `as_it_is`."""

    def __init__(self, lab: Lab, worths: Worths, goals: Sequence[Goal], as_it_is: Trial) -> None:
        self.lab, self.worths, self.goals, self.as_it_is = lab, worths, goals, as_it_is
        self._scores: dict[tuple[int, Goal], tuple[Any, float]] = {}

    def play(
        self, wanted: Sequence[tuple[Trial, Any]], seed: int, seconds: float, most: int
    ) -> None:
        """Each (trial, probe), in order as far as the seconds go."""
        wanted = [(trial, probe) for trial, probe in dict.fromkeys(wanted) if trial.variant]
        groups = [
            (play, own)
            for play, kind in ((self._bound, Restriction), (self._studies, int), (self._skill, str))
            if (own := [pair for pair in wanted if isinstance(pair[1], kind)])
        ]
        end = self.lab.left - seconds
        for at, (play, own) in enumerate(groups):
            tables = [(trial.variant, probe) for trial, probe in own]
            # Restricted play bears on a fault itself, and is the slowest.
            share = 0.65 if play == self._bound and len(groups) > 1 else 1 / (len(groups) - at)
            results = play(tables, seed, share * max(self.lab.left - end, 0), most)
            for (trial, probe), result in zip(own, results):
                if result is not None:
                    trial.results[probe] = result

    def _studies(self, tables: list[Any], seed: int, seconds: float, most: int) -> list[Any]:
        variants = [seated(variant, count) if count else variant for variant, count in tables]
        playable = [(variant, seed) for variant in variants if variant]
        speed = self.lab.speed(self.as_it_is.base)
        games = self.lab.fit(len(playable), 1.2 * speed, seconds, FEWEST_GAMES, most)
        studies = iter(self.lab.samples("Trying changes", playable, games, seconds))
        return [variant and next(studies) for variant in variants]

    def _bound(self, tables: list[Any], seed: int, seconds: float, most: int) -> list[Any]:
        worths, second = self.worths, self.worths.second
        assert worths.survey
        tables = [
            (v if second.is_quick(v.bots[0], True) else v.changed(bots=worths.variant.bots), bound)
            for v, bound in tables
        ]
        guess = max(worths.survey.seconds, second.seconds(tables[0][0].bots[0], True))
        a_game = self.lab.bound_speed(tables[0][0], [bound for _, bound in tables], guess)
        games = self.lab.fit(len(tables), a_game, seconds, FEWEST_GAMES, most // 4)
        played = self.lab.restricted(tables, seed, worths.most_moves, range(games), seconds)
        return [
            None if rows is None else change_in_wins(rows, None, worths.players, True)
            for rows in played
        ]

    def _skill(self, tables: list[Any], seed: int, seconds: float, most: int) -> list[Any]:
        chance = find_bot(self.as_it_is.base.design, "random")
        pairs = [(variant, variant.bots[0], chance) for variant, _ in tables]
        speed = self.lab.speed(self.as_it_is.base)
        games = self.lab.fit(
            len(pairs), 1.5 * speed, seconds, FEWEST_GAMES, min(most, MOST_MATCHED)
        )
        return self.lab.matches(pairs, seed, games, seconds)

    def left(self, trial: Trial, goal: Goal) -> float:
        """How much of the fault is left: 1 if that is unknown, and up to 2 if it grew."""
        result = trial.results.get(goal.probe)
        if result is None:
            return 1.0
        if (key := (id(result), goal)) not in self._scores:
            whole = goal.distance(self.as_it_is.results[goal.probe])
            left = goal.distance(result) / min(max(whole, 1e-9), 1e9)
            left = 1.0 if math.isnan(left) else min(left, 2.0)
            self._scores[key] = result, left if goal.is_met(result) else 0.2 + 0.8 * left
        return self._scores[key][1]

    def push(self, trial: Trial, goal: Goal) -> float:
        """How far it moves the fault the right way, even if it overshoots."""
        before, after = self.as_it_is.results[goal.probe], trial.results.get(goal.probe)
        if after is None or not goal.lean:
            return 1 - self.left(trial, goal)
        moved = (goal.lean(before) - goal.lean(after)) / max(goal.distance(before), 1e-9)
        return min(float(np.nan_to_num(moved)), 1.0)

    def merit(self, trial: Trial, goal: Goal) -> float:
        """What it does for this fault and a little for the others, less its size and its harm."""
        merit, worst = 1 - self.left(trial, goal), max(each.severity for each in self.goals)
        for other in [other for other in self.goals if other is not goal]:
            gain = (1 - self.left(trial, other)) * other.severity / worst
            merit += gain * (BY_OTHERS if gain > 0 else BY_WORSE)
        for knob, value in trial.changes.items():
            merit -= BY_SIZE * knob.distance(value) + BY_COUNT + BY_ASSUMPTION * knob.assumed
        return merit + BY_COUNT - self.harm(trial)

    def harm(self, trial: Trial) -> float:
        before, after = self.as_it_is.results[STUDY], trial.results.get(STUDY)
        if after is None:
            return 0.0
        is_list = any(isinstance(value, list | tuple) for value in trial.changes.values())
        harm = BY_FEWER_TABLES * (is_list and bool(trial.refused_by))
        shared = before.metrics.keys() & after.metrics.keys()  # A change may take a card out.
        for metric, scale in GUARDS.items():
            is_moot = not before.has_rivals and metric in ("no_winner", "seat_gap")
            if metric in shared and not is_moot:
                old, new = before[metric], after[metric]
                floor = max(old.value, faults.GAP / 2 if metric.endswith("_gap") else 0)
                harm += float(np.nan_to_num(max((new.value + new.low) / 2 - floor, 0))) / scale
        for fires in [f"rules.{rule}.share" for rule in before.facts.rules]:
            harm += BY_DEAD_RULE * (after[fires].high < faults.DEAD_RULE < before[fires].low)
        for dealt in {f"cards.{knob.row}.effect" for knob in trial.changes} & shared:
            harm += BY_STRONG_CARD * (after[dealt].low > faults.CARD_EFFECT > before[dealt].value)
        if not any(goal.kind in ("overrun", "stalling", "target") for goal in self.goals):
            ratio = (after["turns.mean"].value + 1) / (before["turns.mean"].value + 1)
            harm += BY_LENGTH * abs(math.log(ratio))
        if not before.has_rivals:
            harm += abs(after["win_rate"].value - before["win_rate"].value) / 2
        # Removing a fault at a cost is still advice, so long as it leaves a game to play.
        return MOST_HARM * math.tanh(harm / MOST_HARM)

    def ruins(self, trial: Trial) -> bool:
        """Whether it does away with a fault by leaving many games unwon, as none is meant to."""
        before, after = self.as_it_is.results[STUDY], trial.results.get(STUDY)
        aimed_at = any(goal.kind in ("target", "prompt") for goal in self.goals)
        if after is None or (aimed_at and not before.has_rivals):
            return False
        stalled = after["unfinished"].low - before["unfinished"].value
        was_won = before["win_rate"].value
        return stalled > RUIN / 4 or after["win_rate"].high < was_won * (1 - RUIN)


def plays_alike(before: Study, after: Study) -> bool:
    """Whether the games are the same, move for move, whatever the clock makes of them."""
    games = min(before.runs, after.runs)
    names = ["moves", "turns", "outcome", *(f"scores.{seat}" for seat in before.seats)]
    return all(np.array_equal(before.column(n)[:games], after.column(n)[:games]) for n in names)
