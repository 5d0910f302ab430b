"""The Python engine's table. It can tell a Rule from an Ending, where machine code sees numbers."""

from sim.rules.declarations import Ending, Measure, Named, Rule, Tag
from sim.rules.table import Table


def _require(named: int, kind: type[Named]) -> None:
    if isinstance(named, Named) and not isinstance(named, kind):
        raise TypeError(
            f"this needs one of the design's {kind.__name__}s, not "
            f"one of its {type(named).__name__}s"
        )


class CheckedTable(Table):
    def end(self, outcome: int, ending: int) -> None:
        _require(ending, Ending)
        super().end(outcome, ending)

    def count(self, rule: int, times: int = 1) -> None:
        _require(rule, Rule)
        super().count(rule, times)

    def measure(self, measure: int, value: float) -> None:
        _require(measure, Measure)
        super().measure(measure, value)

    def tag(self, tag: int, value: int) -> None:
        _require(tag, Tag)
        super().tag(tag, value)
