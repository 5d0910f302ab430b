"""A tile's sketch as a small SVG image. Variants differ in line or pattern as well as in colour."""

import math
from collections.abc import Iterator
from html import escape

from sim.report.charts import INK, LIMIT, QUIET, colour
from sim.report.glance import Bar, Bars, Sketch, Spread, Trend
from sim.report.pages.rounding import about

WIDTH, HEIGHT, TOP, FLOOR = 260, 150, 16, 130
DASHES = ("none", "5 3", "1.5 3")


def svg_of(sketch: Sketch | None) -> str:
    """Nothing for ticks, which are text."""
    if isinstance(sketch, Spread):
        shapes = _spread(sketch)
    elif isinstance(sketch, Bars):
        shapes = _bars(sketch)
    elif isinstance(sketch, Trend):
        shapes = _trend(sketch)
    else:
        return ""
    return _image(WIDTH, HEIGHT, "".join(shapes))


def swatch(series: int) -> str:
    return _image(22, 10, f'<rect width="22" height="10" fill="{_fill(series)}"/>')


def alt_text(sketch: Sketch | None) -> str:
    if isinstance(sketch, Bars | Trend):
        each = sketch.bars if isinstance(sketch, Bars) else sketch.points
        return "; ".join(f"{bar.label} {bar.text}".strip() for bar in each)
    return "How many games last each number of minutes"


def _image(width: int, height: int, shapes: str) -> str:
    stripes = "".join(
        f'<pattern id="s{series}" width="5" height="5" patternUnits="userSpaceOnUse" '
        f'patternTransform="rotate({45 * series})"><rect width="5" height="5" '
        f'fill="{colour(series)}"/><rect width="1.2" height="5" fill="#fff"/></pattern>'
        for series in range(1, 6)
        if f"#s{series}" in shapes
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="system-ui, sans-serif" font-size="11" fill="{INK}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{stripes}{shapes}</svg>'
    )


def _fill(series: int) -> str:
    return f"url(#s{series % 6})" if series % 6 else colour(0)


def _text(x: float, y: float, text: str, anchor: str = "start", paint: str = INK) -> str:
    text = escape("".join(letter if letter.isprintable() else " " for letter in text), quote=False)
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{paint}">{text}</text>'


def _line(x: float, y: float, to_x: float, to_y: float, paint: str, dash: str = "none") -> str:
    path = f"M{x:.1f} {y:.1f}L{to_x:.1f} {to_y:.1f}"
    return f'<path d="{path}" stroke="{paint}" stroke-width="1.2" stroke-dasharray="{dash}"/>'


def _short(text: str, letters: int) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1]}…"


def _mark(x: float, bottom: float, label: str) -> str:
    anchor = "end" if x > WIDTH - 30 else "start" if x < 20 else "middle"
    return _line(x, TOP - 2, x, bottom, LIMIT, "4 3") + _text(x, TOP - 6, label, anchor, LIMIT)


def _spread(spread: Spread) -> Iterator[str]:
    left, right = 6, WIDTH - 6
    tallest = max(max(curve.shares) for curve in spread.curves) or 1
    for series, curve in enumerate(spread.curves):
        step = (right - left) / len(curve.shares)
        heights = [FLOOR - (FLOOR - TOP - 4) * share / tallest for share in curve.shares]
        path = "".join(f"V{y:.1f}h{step:.2f}" for y in heights)
        yield (
            f'<path d="M{left} {FLOOR}{path}V{FLOOR}" fill="{colour(series)}" fill-opacity="0.22" '
            f'stroke="{colour(series)}" stroke-width="1.6" stroke-dasharray="{DASHES[series]}"/>'
        )
    yield _line(left, FLOOR, right, FLOOR, QUIET)
    size = 10 ** math.floor(math.log10(spread.top / 4))
    gap = next(size * each for each in (1, 2, 5, 10) if size * each >= spread.top / 4.5)
    for count in range(int(spread.top * 0.85 / gap) + 1):
        x = left + (right - left) * count * gap / spread.top
        yield _line(x, FLOOR, x, FLOOR + 3, QUIET) + _text(
            x, FLOOR + 15, f"{count * gap:g}", "middle"
        )
    yield _text(WIDTH, FLOOR + 15, "min", "end")
    if spread.limit <= spread.top:
        x = left + (right - left) * spread.limit / spread.top
        yield _mark(x, FLOOR, f"{about(spread.limit)} min")


def _bars(sketch: Bars) -> Iterator[str]:
    bars = sketch.bars
    left = min(6.2 * max((len(bar.label) for bar in bars), default=0) + 6, 86)
    room = WIDTH - left - 6.4 * max((len(bar.text) for bar in bars), default=0) - 8
    pitch = min((HEIGHT - TOP - 4) / max(len(bars), 1), 30)

    def place(value: float) -> float:
        return left + room * min(max(value / sketch.top, 0), 1)

    for row, bar in enumerate(bars):
        y = TOP + 2 + pitch * (row + 0.5)
        yield _text(left - 5, y + 4, _short(bar.label, 13), "end") + _text(
            WIDTH, y + 4, bar.text, "end"
        )
        if not math.isnan(bar.value):
            yield (
                f'<rect x="{left:.1f}" y="{y - 0.38 * pitch:.1f}" height="{0.76 * pitch:.1f}" '
                f'width="{place(bar.value) - left:.1f}" fill="{_fill(bar.series)}"/>'
            )
            yield _line(place(bar.low), y, place(bar.high), y, "#000")
    if sketch.mark is not None:
        yield _mark(place(sketch.mark), TOP + 4 + pitch * len(bars), sketch.mark_label)


def _trend(trend: Trend) -> Iterator[str]:
    points, left, right = trend.points, 22, WIDTH - 22
    step = (right - left) / max(len(points) - 1, 1)
    every = math.ceil(len(points) / 6)

    def height(value: float) -> float:
        return FLOOR - (FLOOR - TOP) * min(max(value / trend.top, 0), 1)

    yield _line(4, FLOOR, WIDTH - 4, FLOOR, QUIET)
    if trend.mark is not None:
        y = height(trend.mark)
        yield _line(4, y, WIDTH - 4, y, LIMIT, "4 3")
        yield _line(4, 6, 20, 6, LIMIT, "4 3") + _text(24, 10, trend.mark_label, "start", LIMIT)
    before: tuple[float, Bar] | None = None
    for at, point in enumerate(points):
        x = left + step * at if len(points) > 1 else WIDTH / 2
        if at % every == 0:
            yield _text(x, FLOOR + 15, _short(point.label, max(int(step * every / 6), 4)), "middle")
        if math.isnan(point.value):
            before = None
            continue
        y = height(point.value)
        if before:
            yield _line(before[0], height(before[1].value), x, y, colour(0))
        yield _line(x, height(point.low), x, height(point.high), "#000")
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour(point.series)}"/>'
        if at % every == 0:
            yield _text(x, min(height(point.high), y - 3) - 4, point.text, "middle")
        before = x, point
