"""Numbers as a designer reads them, each with its interval."""

import math
from collections.abc import Iterable, Sequence

from sim.study.metrics import POINTS, SHARE
from sim.study.study import Study
from sim.study.timing import TimeVerdict


def percent(share: float) -> str:
    points = 100 * share
    edge = min(abs(points), abs(100 - points))
    digits = 0 if edge == 0 else 2 if edge < 0.1 else 1
    return f"{points:.{digits}f}%"


def number(value: float | None) -> str:
    if value is None or math.isnan(value):
        return "unknown"
    if math.isinf(value):
        return "no bound"
    size = abs(value)
    digits = 0 if size >= 1000 or not size else 1 if size >= 10 else 2 if size >= 0.1 else 3
    return f"{value:,.{digits + (0 < size < 0.001)}f}"


def amount(estimate: Sequence[float | None], unit: str = "", signed: bool = False) -> str:
    """Like "12.3% (11.2 to 13.5)" or "+0.45 minutes (+0.40 to +0.51)"."""
    if estimate[0] is None or math.isnan(estimate[0]):
        return "not seen"

    def figure(value: float | None) -> str:
        if value is None or math.isinf(value):
            return "no bound"
        text = percent(value)[:-1] if unit in (SHARE, POINTS) else number(value)
        return f"+{text}" if signed and value > 0 else text

    value, low, high = map(figure, estimate)
    suffix = {SHARE: " points" if signed else "%", POINTS: " points"}.get(unit)
    if suffix is None:
        suffix = f" {unit}" if unit in ("minutes", "turns", "times") else ""
    return f"{value}{suffix} ({low} to {high})"


def measured(study: Study, metric: str) -> str:
    estimate, length = study[metric], metric.startswith(("minutes.", "turns."))
    bound = "at least " if length and study["unfinished"].value > 0 else ""
    return bound + amount(estimate, study.metrics[metric].unit)


def listing(items: Iterable[object], word: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


def line_up(bots: Sequence[str]) -> str:
    return bots[0] if len(set(bots)) == 1 else ", ".join(bots)


def headroom(time: TimeVerdict) -> str:
    factor = time.headroom
    if factor.value == 0:
        return "no pace would bring it under"
    if factor.value > 50:
        return "the players' pace hardly matters"
    if factor.value >= 1:
        return f"players could take {amount(factor, 'times')} as long before 5% of games run over"
    return f"players must cut their time to {amount(factor, SHARE)} for only 5% to run over"


def time_evidence(time: TimeVerdict, limit: float) -> str:
    return (
        f"{amount(time.share, SHARE)} run over {limit:g} minutes, and {percent(time.fast.value)} "
        f"to {percent(time.slow.value)} across the pace's plausible range; {headroom(time)}"
    )
