"""Finds the small changes that do most for each fault: screen every number, then close in."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sim.commands.advice.trials import Judge, Trial, plays_alike
from sim.rules.parameters import spell
from sim.study.goals import STUDY, Goal
from sim.variants.knobs import DOWN, UP, Knob, names_a

MOST_GOALS, MOST_PICKS, MOST_CELLS = 4, 4, 8
# A round has as many trials as can each get so many games, but no fewer than these.
ENOUGH_GAMES, FEWEST_KNOBS, FEWEST_FINALISTS, MOST_FINALISTS = 200, 2, 3, 40
LEAST_PUSH, LEAST_GAIN = 0.05, 0.15
Wanted = list[tuple[Trial, Any]]


class Search:
    """`screened` are the first round's trials, each with the study that it had then."""

    def __init__(self, judge: Judge, knobs: Sequence[Knob]) -> None:
        self.judge, self.lab, self.knobs = judge, judge.lab, list(knobs)
        self.goals, self.base = judge.goals[:MOST_GOALS], judge.as_it_is.base
        self.usual = judge.as_it_is.results[STUDY]
        self.screened: list[tuple[Trial, Any]] = []
        self._trials: dict[Any, Trial] = {}
        self._of_pace: set[Knob] = set()
        self._was_cut = False

    @property
    def trials(self) -> list[Trial]:
        """The changes that were played, and that could be advice."""
        played = [trial for trial in self._trials.values() if trial.results and not trial.column]
        played = [trial for trial in played if not self._of_pace & trial.changes.keys()]
        return [trial for trial in played if not self.judge.ruins(trial)]

    def is_untried(self, goal: Goal) -> bool:
        """Whether time ran out before any change was tried against it."""
        return self._was_cut and not any(goal.probe in t.results for t in self._trials.values())

    def _trial(self, changes: dict[Knob, Any], column: str = "") -> Trial:
        key = column, tuple(sorted((knob.name, spell(value)) for knob, value in changes.items()))
        return self._trials.setdefault(key, Trial(self.base, changes, column=column))

    def _probing(self, knobs: Iterable[Knob]) -> list[Trial]:
        return [
            self._trial({knob: value})
            for knob in sorted(knobs, key=lambda knob: not knob.size)
            for value in (*knob.probe(DOWN), *knob.probe(UP), *knob.others)
        ]

    def _columns(self) -> Iterator[Trial]:
        columns = defaultdict[str, list[Knob]](list)
        for knob in [knob for knob in self.knobs if knob.row and knob.size]:
            columns[f"{knob.name.partition('.')[0]}: {knob.column}"].append(knob)
        for (name, cells), way in itertools.product(columns.items(), (DOWN, UP)):
            scale = 2 if way == UP else 0.5
            values = {c: c.value * scale for c in cells}
            values = {
                c: v if type(c.value) is float else int(v + 0.5 * (v > 0))
                for c, v in values.items()
            }
            if any(value != cell.value for cell, value in values.items()):
                yield self._trial(values, name)

    def _play(self, wanted: Wanted, share: float, part: float) -> None:
        lab = self.lab
        most = max(min(int(part * lab.options.n), self.usual.runs), 8)
        self.judge.play(wanted, lab.options.seed, share * lab.left, most)
        self._was_cut |= lab.was_cut
        for trial, _ in wanted:
            if len(trial.changes) == 1 and (study := trial.results.get(STUDY)):
                [knob] = trial.changes
                # A made-up value that moves only the clock is a guess at the pace.
                if knob.assumed and plays_alike(self.usual, study):
                    before = self.usual.first(study.runs)
                    if study["minutes.mean"].value != before["minutes.mean"].value:
                        self._of_pace.add(knob)

    def screen(self, share: float) -> None:
        """Each parameter and column at about half and twice its value, and each named cell."""
        plain = [knob for knob in self.knobs if not (knob.row and knob.size)]
        wanted: Wanted = []
        for goal in self.goals:
            named = [knob for knob in self.knobs if goal.subject and names_a(knob, goal.subject)]
            suspects = named or (plain if goal.probe != STUDY else [])
            wanted += [(trial, goal.probe) for trial in self._probing(suspects)]
        charted = [*self._probing(k for k in plain if k.size), *self._columns()]
        charted += self._probing(knob for knob in plain if not knob.size)
        self._play(wanted + [(trial, STUDY) for trial in charted], share, 1 / 4)
        self.screened = [(t, t.results[STUDY]) for t in charted if STUDY in t.results]

    def close_in(self, share: float) -> None:
        """Every step of the numbers that pushed each fault the right way."""
        room, wanted = self._room(share) // len(self.goals), list[Wanted]()
        for goal in self.goals:
            own = itertools.islice(self._ladders(goal), max(room // 5, FEWEST_KNOBS))
            trials = [trial for ladder in own for trial in ladder]
            wanted.append([(t, goal.probe) for t in trials if goal.probe not in t.results])
        mixed = [pair for turn in itertools.zip_longest(*wanted) for pair in turn if pair]
        self._play(mixed, share, 1 / 4)

    def _ladders(self, goal: Goal) -> Iterator[list[Trial]]:
        """The most promising first. If nothing moved the fault, every number's far ends."""
        played = [t for t in self._trials.values() if not self._of_pace & t.changes.keys()]
        pushes = {trial: self.judge.push(trial, goal) for trial in played}
        moving = [trial for trial in played if pushes[trial] > LEAST_PUSH]
        moving.sort(key=lambda trial: self.judge.harm(trial) / 20 - pushes[trial])
        if not any(pushes[trial] > 5 * LEAST_PUSH for trial in moving):
            numbers = [knob for knob in self.knobs if knob.size and not knob.row]
            ends = [(knob, knob.ladder(way)[4:]) for knob in numbers for way in (DOWN, UP)]
            yield [self._trial({knob: value}) for knob, far in ends for value in far[::2]]
        for trial in moving:
            cells = sorted(trial.changes, key=lambda knob: -abs(knob.value) if trial.column else 0)
            ways = {k: UP if trial.changes[k] > k.value else DOWN for k in cells if k.size}
            if trial.column:
                far = [(k, k.ladder(way)[1::2]) for k, way in list(ways.items())[:MOST_CELLS]]
                yield [self._trial({knob: value}) for knob, values in far for value in values]
            elif ways:
                [(knob, way)] = ways.items()
                yield [self._trial({knob: value}) for value in knob.ladder(way)]

    def combine(self, share: float) -> None:
        """The best again with more games, the values between them, and pairs of them."""
        if not (room := self._room(share)):
            return  # The time is better spent on confirming.
        room = min(max(room // 2, FEWEST_FINALISTS), MOST_FINALISTS)
        each = [list(itertools.islice(self._finalists(goal), room)) for goal in self.goals]
        mixed = [trial for turn in itertools.zip_longest(*each) for trial in turn if trial]
        finalists = list(dict.fromkeys(mixed))[: room + len(self.goals) - 1]
        probes = dict.fromkeys([*(goal.probe for goal in self.goals), STUDY])
        self._play([(trial, probe) for trial in finalists for probe in probes], share, 1)

    def _finalists(self, goal: Goal) -> Iterator[Trial]:
        judge, singles = self.judge, [trial for trial in self.trials if len(trial.changes) == 1]
        helping = [trial for trial in singles if judge.left(trial, goal) < 1 - LEAST_PUSH]
        helping.sort(key=lambda trial: -judge.merit(trial, goal))
        best = _first_of_each(helping)
        near = [trial for first in best[:3] for trial in self._near(first, goal, singles)]
        # A change that overshoots at one step and falls short at the last may fit in between.
        over = [t for t in singles if judge.push(t, goal) == 1 and judge.left(t, goal) > 0.2]
        near += [
            trial
            for first in _first_of_each(over)[:2]
            for trial in self._near(first, goal, singles)
        ]
        pairs = sorted(
            (
                p
                for p in itertools.product(helping[:12], singles)
                if p[0].changes.keys() != p[1].changes.keys()
            ),
            key=lambda pair: -self._likely_merit(pair[0], pair[1], goal),
        )
        both = _first_of_each(self._trial(a.changes | b.changes) for a, b in pairs[:200])
        for turn in itertools.zip_longest(best, near, both):
            yield from filter(None, turn)

    def _near(self, trial: Trial, goal: Goal, singles: Sequence[Trial]) -> Iterator[Trial]:
        [(knob, value)] = trial.changes.items()
        if knob.size:
            tried = sorted({knob.value, *(t.changes[knob] for t in singles if knob in t.changes)})
            at = tried.index(value)
            for other in sorted(tried[max(at - 1, 0) : at + 2], key=lambda v: abs(v - knob.value)):
                yield from (self._trial({knob: v}) for v in knob.between(value, other))

    def _likely_merit(self, one: Trial, other: Trial, goal: Goal) -> float:
        """As if their effects added up. What one spoils, the other may mend."""
        judge, merit = self.judge, 0.0
        for each in self.goals:
            gain = min(2 - judge.left(one, each) - judge.left(other, each), 1)
            merit += gain * (1 if each is goal else 0.2 if gain > 0 else 1.5)
        sizes = [k.distance(v) for trial in (one, other) for k, v in trial.changes.items()]
        return merit - 0.1 * sum(sizes) - (judge.harm(one) + judge.harm(other)) / 2

    def _room(self, share: float) -> int:
        """How many trials a round can take."""
        lab, worths = self.lab, self.judge.worths
        bound = [goal.probe for goal in self.goals if not isinstance(goal.probe, int | str)]
        a_game = worths.a_game(bound) if bound and worths.survey else lab.speed(self.base)
        a_trial = a_game * min(ENOUGH_GAMES, lab.options.n) + 0.15
        return lab.recorded(lambda: int(share * lab.left * lab.pool.size * 0.7 / a_trial))

    def picks(self) -> list[Trial]:
        """The best for each fault in turn, no two of which change the same thing."""
        judge, picks = self.judge, list[Trial]()
        most = min(max(self._room(1.0) - 1, 1), MOST_PICKS)
        for goal in [*self.goals] * MOST_PICKS:
            taken = {knob for pick in picks for knob in pick.changes}
            free = [trial for trial in self.trials if not taken & trial.changes.keys()]
            helping = [trial for trial in free if judge.left(trial, goal) < 1 - LEAST_GAIN]
            if helping and len(picks) < most:
                picks.append(max(helping, key=lambda trial: judge.merit(trial, goal)))
        return picks


def _first_of_each(trials: Iterable[Trial]) -> list[Trial]:
    """One trial for each set of things changed."""
    firsts: dict[frozenset[Knob], Trial] = {}
    for trial in trials:
        firsts.setdefault(frozenset(trial.changes), trial)
    return list(firsts.values())
