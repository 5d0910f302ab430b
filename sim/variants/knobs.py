"""What a designer could change in a design, and the round numbers that it could go to."""

import contextlib
import math
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sim.errors import InputError, unknown
from sim.rules.decks.deck import deck_in_use
from sim.rules.files import DataFile, Row, read_table
from sim.rules.parameters import Parameter, spell
from sim.rules.typed import parse_value
from sim.variants.axes import Axis
from sim.variants.changes import meaning
from sim.variants.variant import Variant

DOWN, UP = -1, 1
# Steps, as shares of a number's own size. The middle one of each is that of the screening.
STEPS = {DOWN: (0.1, 0.2, 0.35, 0.5, 0.7, 0.85, 1.0), UP: (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 9.0)}
MOST_ROWS, MOST_LISTED = 200, 12
NO_ADVICE = ("bots", "pace", "limit", "turn_cap", "seconds_a_move", "players")


@dataclass(frozen=True, eq=False)
class Knob:
    """A parameter, or a cell in a `row` and `column`. A number has a `size` to take steps of.

    Anything else, and whatever the designer listed values for, has `others` to go to.
    """

    name: str
    value: Any
    doc: str = ""
    assumed: bool = False
    size: float = 0.0
    low: float = -math.inf
    high: float = math.inf
    others: tuple[Any, ...] = ()
    row: str = ""
    column: str = ""

    @property
    def title(self) -> str:
        return meaning(self.name, "") if self.row else self.name

    def stepped(self, share: float) -> Any:
        """A round number so many sizes away, within the bounds."""
        far = self.size * abs(share)
        goal = self.value + math.copysign(max(far, 1) if type(self.value) is int else far, share)
        return self._rounded(goal, far)

    def _rounded(self, goal: float, step: float) -> Any:
        """To tens, fives or the like, by no more than a quarter of the step."""
        power = 10.0 ** math.floor(math.log10(step / 2)) if step else 1
        grain = power * (5 if step >= 10 * power else 1)
        grain = max(grain, 1) if type(self.value) is int else grain
        goal = min(max(round(goal / grain) * grain, self.low), self.high)
        return round(goal) if type(self.value) is int else float(f"{goal:.6g}")

    def ladder(self, way: int) -> list[Any]:
        """Ever further values."""
        values = (self.stepped(way * step) for step in STEPS[way]) if self.size else ()
        return [value for value in dict.fromkeys(values) if (value - self.value) * way > 0]

    def probe(self, way: int) -> list[Any]:
        """About half or twice its value. Nothing says how large a 0 could be, so that gets two."""
        steps = STEPS[way][3:4] if self.value else STEPS[way][3::2]
        values = dict.fromkeys(self.stepped(way * step) for step in steps if self.size)
        return [value for value in values if (value - self.value) * way > 0]

    def between(self, one: Any, other: Any) -> list[Any]:
        value = self._rounded((one + other) / 2, abs(one - other)) if self.size else one
        return [value] if self.size and min(one, other) < value < max(one, other) else []

    def distance(self, value: Any) -> float:
        """How large a change is: 0.7 for half or twice a number, or for a switched rule."""
        if not self.size:
            return 0.7
        moved = abs(value - self.value) / self.size
        return -math.log(max(1 - moved, 0.1)) if value < self.value else math.log1p(moved)

    def in_words(self, value: Any) -> str:
        return f"{self.title} {spell(self.value)} → {spell(value)}" + " (assumed)" * self.assumed


def knobs_of(variant: Variant, axes: Sequence[Axis] = ()) -> list[Knob]:
    """All of the design's own, or just those on these axes."""
    knobs, design = list[Knob](), variant.design
    # The kit's parameters are about the people who play, such as the words that they know.
    kits = [base for base in design.__mro__ if base.__module__.startswith("sim.")]
    of_people = {name for base in kits for name in getattr(base, "_parameters", ())}
    for name, parameter in design._parameters.items():
        if name in NO_ADVICE or (name in of_people and parameter.assumed):
            continue
        if isinstance(value := variant.values[name], DataFile):
            knobs += _cells(name, value, parameter.assumed)
        else:
            knobs.append(_parameter(name, parameter, value))
    if axes:
        return [knob for axis in axes for knob in _on_axis(axis, knobs, variant)]
    return [knob for knob in knobs if knob.size or knob.others]


def _parameter(name: str, parameter: Parameter, value: Any) -> Knob:
    knob = Knob(name, value, parameter.doc, parameter.assumed)
    if type(value) not in (int, float) or parameter.choices or "seed" in name.split("_"):
        others = [parameter.default, *parameter.alternatives]
        return replace(knob, others=tuple(o for o in others if spell(o) != spell(value)))
    low = parameter.low if parameter.low is not None else 0 if value >= 0 else -math.inf
    is_share = type(value) is float and 0 < value < 1
    high = parameter.high if parameter.high is not None else 1 if is_share else math.inf
    size = abs(value) or ((high - low) / 5 if math.isfinite(high - low) else 1)
    size = max(size, 1) if type(value) is int else size
    return replace(knob, size=size, low=low, high=high)


def _table(file: DataFile) -> tuple[list[tuple[str, Row]], list[str]]:
    """Each row with the name that a setting calls it by, and the other columns."""
    if deck := deck_in_use(file):
        return [(kind.label, kind.row) for kind in deck.kinds], deck.columns
    rows: list[Row] = []
    for columns in (["name"], ["card"], []):
        with contextlib.suppress(InputError):
            rows = rows or read_table(file, *columns)
    if not rows:
        return [], []
    key = next((c for c in ("name", "card") if c in rows[0].cells), next(iter(rows[0].cells)))
    return [(row.cells[key], row) for row in rows], [c for c in rows[0].cells if c != key]


def _cells(name: str, file: DataFile, assumed: bool) -> Iterator[Knob]:
    """Only those that a setting can name alone."""
    rows, columns = _table(file)
    if len(rows) > MOST_ROWS:
        return
    times = Counter(called.casefold() for called, _ in rows)
    for column in [column for column in columns if not set(column) & set('.,=[]{}"')]:
        typed = {called: row.cells[column] for called, row in rows if row.cells[column]}
        values = {row: parse_value(text.replace(",", ".")) for row, text in typed.items()}
        values = {row: value for row, value in values.items() if type(value) in (int, float)}
        # A few cells such as X leave the rest of a column open to change.
        if 2 * len(values) <= len(typed):
            continue
        usual = statistics.median(abs(value) for value in values.values())
        low = 0 if min(values.values()) >= 0 else -math.inf
        for row, value in values.items():
            if row and times[row.casefold()] == 1 and not set(row) & set(',=[]{}"'):
                size = max(abs(value), usual) or 1
                cell = f"{name}.{row}.{column}"
                yield Knob(cell, value, "", assumed, size, low, row=row, column=column)


def _on_axis(axis: Axis, knobs: list[Knob], variant: Variant) -> list[Knob]:
    """An axis with no values leaves them open. One that names a file has all its cells."""
    if axis.name.partition(".")[0] in NO_ADVICE:
        raise InputError(
            f"Changing {axis.name} is no change to the rules, so it is never advice. "
            "To see what it does, use sweep or compare."
        )
    wanted = axis.name.casefold()
    found = [knob for knob in knobs if f"{knob.name.casefold()}.".startswith(f"{wanted}.")]
    if not found:
        raise unknown(
            f"number of {variant.design.name} to vary", axis.name, [k.name for k in knobs]
        )
    if axis.listed or axis.step:
        values = axis.values()
        values = values[:: -(-len(values) // MOST_LISTED)]
        for knob, value in [(knob, value) for knob in found for value in values]:
            variant.changed({knob.name: value})
        return [replace(k, size=0, others=tuple(v for v in values if v != k.value)) for k in found]
    if axis.low is not None:
        if not all(knob.size for knob in found):
            raise InputError(f"{axis.name} is not a number. List its values, like {axis.name}=a,b.")
        return [replace(k, low=max(k.low, axis.low), high=min(k.high, axis.high)) for k in found]
    return found


def names_a(knob: Knob, subject: str) -> bool:
    """Whether its name, row or description holds a word of the subject's."""
    if knob.row:
        return knob.row.casefold() == subject.casefold()
    own = f"{knob.name} {knob.doc}".replace("_", " ").casefold()
    words = subject.replace("_", " ").casefold().split()
    return any(len(word) > 2 and word.removesuffix("s") in own for word in words)
