"""Whether verdicts survive the plausible range of each assumption, one assumption at a time."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sim.commands.session import Order, Session
from sim.errors import InputError
from sim.rules.parameters import spell
from sim.rules.prompt import Prompt
from sim.storage.records import jsonable
from sim.study.notes import Doubts, Firmness, Turn
from sim.study.study import Study
from sim.study.swings import Spread
from sim.variants.variant import Variant

PACE, POINTS, HALVINGS = "pace", 5, 5
# A quick look shares out as many games as the study has, within these bounds for each value.
FEWEST_RUNS, MOST_RUNS, SMALLEST_STUDY, MOST_VALUES = 60, 300, 200, 5
Verdicts = dict[str, str]
Judge = Callable[[Sequence[Study]], Verdicts]


@dataclass
class Assumption:
    """`values` are those to try. Where `ordered`, a verdict turns somewhere between two."""

    name: str
    value: Any
    values: list[Any]
    ordered: bool


class _Trials:
    def __init__(
        self, work: Session, orders: Sequence[Order], judge: Judge, known: Verdicts
    ) -> None:
        self.work, self.orders, self.judge = work, orders, judge
        self._known: dict[tuple[str, str], Verdicts] = {("", repr(None)): known}

    def verdicts(self, name: str = "", value: Any = None) -> Verdicts:
        """Empty where the design refuses the value."""
        if (key := (name, repr(value))) not in self._known:
            try:
                orders = [self._changed(order, name, value) for order in self.orders]
            except InputError:
                orders = []
            title = f"Trying {name}"
            self._known[key] = self.judge(self.work.play(orders, title)) if orders else {}
        return self._known[key]

    def _changed(self, order: Order, name: str, value: Any) -> Order:
        if name == PACE:
            pace = self.work.pace_for(order.variant)
            sure = replace(pace, scale=pace.scale * value, doubt=1, talk_doubt=1, fitted_games=0)
            return replace(order, pace=sure)
        if name not in order.variant.values:
            return order
        return replace(order, variant=order.variant.changed({name: value}))

    def turn(self, line: str, assumption: Assumption, values: list[Any]) -> Turn | None:
        """The first of these values at which a verdict differs, narrowed by halving."""
        name, inside = assumption.name, assumption.value
        held = (self.verdicts(name, inside) if name == PACE else self.verdicts()).get(line)
        for outside in values:
            if self.verdicts(name, outside).get(line, held) != held:
                break
            inside = outside
        else:
            return None
        for _ in range(HALVINGS if assumption.ordered else 0):
            middle = _like(assumption.value, (inside + outside) / 2)
            if middle in (inside, outside) or line not in self.verdicts(name, middle):
                break
            same = self.verdicts(name, middle)[line] == held
            inside, outside = (middle, outside) if same else (inside, middle)
        becomes = self.verdicts(name, outside)[line]
        return Turn(name, jsonable(outside), str(held), becomes)


def _like(model: Any, number: float) -> Any:
    return round(number) if isinstance(model, int) else float(f"{number:.3g}")


def assumptions_of(variants: Sequence[Variant], doubt: float) -> list[Assumption]:
    """An assumed parameter that the variants set differently is the change, and is left alone."""
    found = {}
    for variant in variants:
        for name, parameter in variant.design._parameters.items():
            value = variant.values[name]
            if not parameter.assumed or any(v.values.get(name, value) != value for v in variants):
                continue
            if parameter.between and isinstance(value, int | float):
                spread = {_like(value, point) for point in np.linspace(*parameter.between, POINTS)}
                found[name] = Assumption(name, value, sorted(spread), True)
            else:
                found[name] = Assumption(name, value, parameter.alternatives, False)
    paces = [_like(1.0, doubt**power) for power in np.linspace(-1, 1, POINTS)]
    return [*found.values(), Assumption(PACE, 1.0, paces, True)]


def turning_points(work: Session, orders: Sequence[Order], judge: Judge, known: Verdicts) -> Doubts:
    """Each `known` verdict as firm, or with the assumptions that it hangs on and where it turns."""
    trials, lines = _Trials(work, orders, judge, known), []
    variants = [order.variant for order in orders]
    assumptions = assumptions_of(variants, max(work.pace_for(each).doubt for each in variants))
    for line, verdict in trials.verdicts().items():
        turns = []
        for each in assumptions:
            ways = [[value] for value in each.values]
            if each.ordered:
                below = [value for value in reversed(each.values) if value < each.value]
                ways = [below, [value for value in each.values if value > each.value]]
            found = [turn for way in ways if (turn := trials.turn(line, each, way))]
            turns += found if each.ordered else found[:1]
        lines.append(Firmness(line, verdict, not turns, turns))
    tried = {each.name: each.values for each in assumptions if each.values}
    unvaried = [each.name for each in assumptions if not each.values]
    return Doubts(lines=lines, tried=tried, not_varied=unvaried)


def note_assumptions(work: Session, study: Study, prompt: Prompt | None = None) -> None:
    """Note the headlines that an assumption decides, from a few games at each end of its range."""
    ends = list(_ends(study.variant)) if study.runs >= SMALLEST_STUDY else []
    if not ends:
        return
    runs = min(max(study.runs // len(ends), FEWEST_RUNS), MOST_RUNS)
    # A quick look trains no bot anew.
    bots = study.variant.bots if study.variant.learned else None
    aside, others = work.aside(), defaultdict[str, dict[str, Study]](dict)
    for name, value in ends:
        with contextlib.suppress(InputError):  # The design may refuse it, given its other settings.
            order = Order(
                study.variant.changed({name: value}, bots), runs, None, study.pace, prompt
            )
            [others[name][spell(value)]] = aside.play([order], f"Trying {name}")
    work.make_room(study.runs)
    found = [
        replace(swing, assumption=name)
        for name, tried in others.items()
        for swing in Spread(
            study, spell(study.variant.values[name]), tried, prompt, len(others)
        ).swings()
    ]
    study.notes = replace(study.notes, hangs_on_assumptions=found)


def _ends(variant: Variant) -> Iterator[tuple[str, Any]]:
    """A value that was set is no longer assumed, and another count of players is another game."""
    for name, parameter in variant.design._parameters.items():
        if parameter.assumed and name not in variant.settings and name != "players":
            values = parameter.between or parameter.alternatives[:MOST_VALUES]
            yield from ((name, value) for value in values if value != variant.values[name])
