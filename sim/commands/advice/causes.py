"""Why each fault is there: the numbers that move it, and what else the evidence points to."""

from collections.abc import Iterator, Sequence

import numpy as np

from sim.commands.advice.search import Search
from sim.commands.advice.trials import Trial
from sim.report.pages.advice import NO_TIME_FOR_CAUSE, association_in_words
from sim.rules.parameters import spell
from sim.stats.paired import Difference, holm
from sim.stats.single import NOTHING, mean_of
from sim.study import faults
from sim.study.advice_notes import NEVER, OPENING, Association, Effect, Problem, Spent, Worth
from sim.study.differences import Figure, contrast
from sim.study.goals import Goal
from sim.study.metrics import GAPS, POINTS, SHARE
from sim.study.phrases import amount, capital, listing, triple
from sim.study.study import Study
from sim.study.time_spent import ACT, NO_QUESTION
from sim.variants.knobs import Knob

MOST_NUMBERS, MOVES_IT, MOSTLY = 3, 0.75, 0.5
UNKNOWN = Difference(*NOTHING, 1.0, False)
OTHERWISE = {
    "seat_advantage": "the order of play, or what the seats start with",
    "role_advantage": "the rule that sets {subject} apart",
    "dead_rule": "the condition that {subject} needs, which play hardly ever meets",
    "stalling": "a lack of any rule that drives the game to an end",
    "no_winner": "the ending in which nobody wins",
    "drawish": "a lack of a tie-break",
    "runaway_leader": "a lack of any way to catch up",
    "long_wait": "the length of the others' turns, or being put out early",
    "few_choices": "turns whose move is forced",
    "luck": "chance, which outweighs the choices",
    "overrun": "how much there is to do in a game",
}


class Causes:
    def __init__(
        self,
        search: Search,
        confirmed: Sequence[tuple[Trial, Trial]],
        options: Sequence[Worth],
        time: Sequence[Spent],
        long_games: Sequence[Association],
    ) -> None:
        """`confirmed` are the design as it is and as changed, each time that both were replayed."""
        self.search, self.judge, self.usual = search, search.judge, search.usual
        self.confirmed, self.options, self.time, self.long = confirmed, options, time, long_games

    def problem(self, goal: Goal) -> Problem:
        """A number that removes the fault comes first, and one that only eases it last."""
        numbers, others = list(self._numbers(goal)), list(self._others(goal))
        causes = [words for words, removes in numbers if removes] + others
        causes += [words for words, removes in numbers if not removes]
        points_to = OTHERWISE.get(goal.kind, "what {subject} does in the rules")
        points_to = points_to.format(subject=goal.subject or "it")
        if goal.kind in ("target", "prompt"):
            points_to = "the rules themselves"
        if goal.kind == "seat_advantage" and any(self._turn_order()):
            points_to = "the ending: let every seat finish the round, or give later seats a start"
        if not causes and self.search.is_untried(goal):
            causes = [NO_TIME_FOR_CAUSE]
        causes = causes or [f"No number that was tried moves it, which points to {points_to}."]
        return Problem(goal.kind, goal.evidence, causes, goal.subject, points_to)

    def _numbers(self, goal: Goal) -> Iterator[tuple[str, bool]]:
        """Each with whether it removes the fault. Fresh games are quoted where there are any."""
        judge, named = self.judge, set[Knob]()
        moving = [trial for trial in self.search.trials if judge.left(trial, goal) < MOVES_IT]
        moving.sort(key=lambda trial: -judge.merit(trial, goal))
        for pair in [*self.confirmed, *((judge.as_it_is, trial) for trial in moving)]:
            before, after = (trial.results.get(goal.probe) for trial in pair)
            (knob, value), *more = pair[1].changes.items()
            if more or before is None or after is None or knob in named:
                continue
            if len(named) < MOST_NUMBERS and goal.is_better(before, after):
                named.add(knob)
                what = knob.title + f" ({knob.doc})" * bool(knob.doc)
                what += ", an assumed value," * knob.assumed
                part = (
                    "decides it"
                    if (removes := goal.is_removed(before, after))
                    else "has a part in it"
                )
                old, new = goal.size(before), goal.size(after)
                if new.high - new.low > abs(new.value - old.value) / 2:
                    part = "seems to decide it" if removes else "seems to have a part in it"
                values = f"at {spell(value)} instead of {spell(knob.value)}"
                yield f"{what} {part}: {values}, {goal.in_words(before, after)}.", removes

    def _others(self, goal: Goal) -> Iterator[str]:
        if goal.kind == "seat_advantage":
            yield from self._turn_order()
            yield from self._openings()
        if goal.kind in ("overrun", "long_wait") or "minutes" in goal.subject:
            yield from self._time()
        if goal.kind in ("overrun", "stalling"):
            yield from map(association_in_words, self.long[:1])
        if isinstance(goal.probe, int):
            for worth in [each for each in self.options if goal.subject == each.card != ""][:1]:
                tests = [
                    f"{t.how}, {amount(triple(t, 'change'), POINTS, True)}" for t in worth.tests
                ]
                yield f"Taking {worth.card} changes a seat's wins: {'; '.join(tests)}."

    def _turn_order(self) -> Iterator[str]:
        usual, seen = self.usual, self.judge.worths.survey
        wins = [usual[f"wins.{seat}"].value for seat in usual.seats]
        if seen and np.argmax(wins) == 0 and np.argmin(wins) == len(wins) - 1:
            if (cut := mean_of(seen.cut)).low > MOSTLY * (1 - 1 / len(wins)):
                yield (
                    f"Whoever moves first can finish first: {amount(cut, SHARE)} of games end on "
                    "the winner's turn, before the last seat has had that round's."
                )

    def _openings(self) -> Iterator[str]:
        leads = np.argmax([self.usual[f"wins.{seat}"].value for seat in self.usual.seats]) == 0
        for worth in [each for each in self.options if each.kind == OPENING and leads]:
            for test in [test for test in worth.tests if test.how == NEVER]:
                if test.high < -faults.GAP / 2:
                    change = amount(triple(test, "change"), POINTS, True)
                    yield f"Without the opening “{worth.answer}”, the opener wins {change}."

    def _time(self) -> Iterator[str]:
        acts = [each for each in self.time if each.by == ACT]
        asked = [each for each in self.time if each.by != ACT and each.what != NO_QUESTION]
        parts = [f"{amount(triple(each, 'share'), SHARE)} goes on {each.what}" for each in acts[:1]]
        if len(asked) > 1:
            parts.append(f"{amount(triple(asked[0], 'share'), SHARE)} follows “{asked[0].what}”")
        if parts:
            yield capital(f"of the time at the table, {listing(parts)}.")


def effects_of(screened: Sequence[tuple[Trial, Study]], usual: Study) -> list[Effect]:
    """Each screened change against the same games of the design as it is."""
    fairness = ["seat_gap", *["role_gap"] * bool(usual.facts.roles)]
    metrics = [
        "minutes.mean",
        "over_limit.share",
        *(fairness if usual.has_rivals else ["win_rate"]),
    ]
    firsts, rows = dict[int, Study](), []
    for trial, study in screened:
        before = firsts.setdefault(study.runs, usual.first(study.runs))
        (knob, value), *_ = trial.changes.items()
        name, moved = knob.title, f"{spell(knob.value)} → {spell(value)}"
        if trial.column:
            grew = sum(abs(new) - abs(cell.value) for cell, new in trial.changes.items()) > 0
            name, moved = trial.column, "doubled" if grew else "halved"
        for metric in metrics if before.runs == study.runs else ():
            found, doubt = UNKNOWN, None
            if metric not in GAPS or (study["win_rate"].value and before["win_rate"].value):
                found, doubt = contrast([(1, Figure(study, metric)), (-1, Figure(before, metric))])
            found = found._replace(p=1.0) if doubt else found
            rows.append(((name, moved, metric, study.runs), found))
    real = holm([found.p for _, found in rows])
    return [Effect(*head, *found[:3], is_real) for (head, found), is_real in zip(rows, real)]
