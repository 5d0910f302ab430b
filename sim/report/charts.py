"""The kinds of chart. Nothing here needs matplotlib until a chart is drawn."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from sim.report.page import Chart
from sim.study.metrics import POINTS, SHARE

# Variants keep their colour from figure to figure, and the limit's is used for nothing else.
SERIES = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#000000")
LIMIT, QUIET, INK = "#D55E00", "#a5a5a5", "#333333"
Triple = Sequence[float | None]
# More bars than this are not read, and matplotlib is slow to lay them out.
MOST_BARS = 50
HOLLOW = "A hollow dot could be chance, given how many are compared."


def literal(text: object, width: int = 44) -> str:
    """Text as it was written: matplotlib reads $ as mathematics, and hides a leading _."""
    wrapped = textwrap.fill(str(text), width, max_lines=3, placeholder="…").replace("$", r"\$")
    return f" {wrapped}" if wrapped.startswith("_") else wrapped


def colour(series: int) -> str:
    return SERIES[series % len(SERIES)]


def scaled(estimates: Sequence[Triple], unit: str) -> tuple[np.ndarray, np.ndarray]:
    """Values, and error bars as matplotlib takes them. Shares become percentages."""
    table = np.array(estimates, float).reshape(-1, 3) * (100 if unit in (SHARE, POINTS) else 1)
    table[~np.isfinite(table)] = np.nan
    return table[:, 0], np.nan_to_num(
        np.maximum([table[:, 0] - table[:, 1], table[:, 2] - table[:, 0]], 0)
    )


def histogram(
    name: str, title: str, series: dict[str, Any], axis: str, limit: float | None = None
) -> Chart:
    """`series` maps each label to a function that gives its values, which may be overwritten."""

    def draw(figure: Any) -> None:
        axes = figure.subplots()
        top = max(
            float(np.quantile(values(), 0.995, overwrite_input=True)) for values in series.values()
        )
        top = max(top, (limit or 0) * 1.1, 1)
        step = top / 60 if limit else float(np.ceil(top / 60))
        edges = np.arange(0 if limit else -0.5, top + step, step)
        for at, (label, values) in enumerate(series.items()):
            counts = _counts(values(), edges)
            shares = 100 * counts / counts.sum()
            axes.stairs(shares, edges, fill=True, alpha=0.3, color=colour(at))
            axes.stairs(shares, edges, color=colour(at), linewidth=1.5, label=literal(label))
        if limit:
            axes.axvline(limit, color=LIMIT, linestyle="--")
            place = {"xycoords": ("data", "axes fraction"), "textcoords": "offset points"}
            text = f"limit: {limit:g} minutes"
            axes.annotate(text, (limit, 1), (0, 3), color=LIMIT, ha="center", **place)
        axes.set(xlabel=f"{axis}; the last bar holds all longer games", ylabel="% of games")
        axes.set_xlim(edges[0], edges[-1])
        _legend(figure, axes, len(series))

    return Chart(name, title, draw)


def _counts(values: np.ndarray, edges: np.ndarray) -> np.ndarray:
    return np.histogram(np.minimum(values, edges[-1], out=values), edges)[0]


def bars(
    name: str,
    title: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[Triple]],
    axis: str,
    unit: str = SHARE,
    limit: float | None = None,
) -> Chart:
    """Of very many bars, only the highest and the lowest are drawn, and the figure says so."""
    note = ""
    if len(labels) > MOST_BARS:
        tops = np.fmax.reduce([scaled(estimates, unit)[0] for estimates in series.values()])
        known = np.argsort(tops)[: np.isfinite(tops).sum()].tolist()
        half = MOST_BARS // 2
        shown = sorted({*known[:half], *known[-half:]}) or list(range(MOST_BARS))
        note = f"\nOnly {len(shown)} of {len(labels):,} are shown: the highest and the lowest"
        labels = [labels[at] for at in shown]
        series = {label: [estimates[at] for at in shown] for label, estimates in series.items()}

    def draw(figure: Any) -> None:
        axes, thickness = figure.subplots(), 0.8 / len(series)
        for at, (label, estimates) in enumerate(series.items()):
            values, errors = scaled(estimates, unit)
            places = np.arange(len(labels)) - 0.4 + thickness * (at + 0.5)
            style = {"color": colour(at), "label": literal(label), "ecolor": INK}
            axes.barh(places, np.nan_to_num(values), thickness * 0.9, xerr=errors, **style)
            for place, value, error in zip(places, values, errors[1]):
                if not np.isnan(value):
                    text = f" {value:.1f}%" if unit == SHARE else f" {value:.3g}"
                    axes.text(max(value + error, 0), place, text, va="center", fontsize=8)
        axes.set_yticks(range(len(labels)), [literal(label) for label in labels])
        axes.set(xlabel=f"{axis}, with 95% intervals{note}", ylim=(len(labels) - 0.5, -0.5))
        axes.margins(x=0.1)
        if limit:
            axes.axvline(limit, color=LIMIT, linestyle="--")
            axes.text(limit, -0.6, f" limit: {limit:g} minutes", color=LIMIT)
        _legend(figure, axes, len(series))

    return Chart(
        name,
        title,
        draw,
        1.2 + len(labels) * max(0.36 if len(labels) < 20 else 0.2, 0.2 * len(series)),
    )


class Panel(NamedTuple):
    """Differences in one unit. Each row is (label, estimate, whether it is real)."""

    axis: str
    unit: str
    rows: Sequence[tuple[str, Triple, bool]]


def _draw_panel(axes: Any, panel: Panel, series: int, width: int) -> None:
    labels, estimates, real = zip(*panel.rows)
    values, errors = scaled(estimates, panel.unit)
    places = np.arange(len(labels))
    axes.axvline(0, color=QUIET, linewidth=1)
    axes.hlines(places, values - errors[0], values + errors[1], INK)
    faces = [colour(series) if is_real else "white" for is_real in real]
    axes.scatter(values, places, 30, faces, edgecolors=INK, linewidths=0.7, zorder=3)
    axes.set_yticks(places, [literal(label, 60) for label in labels], fontsize=8.5)
    axes.set(xlabel=literal(panel.axis, width), ylim=(len(labels) - 0.4, -0.6))
    axes.locator_params(axis="x", nbins=6 if width > 40 else 3)
    axes.grid(axis="y")


def forest(name: str, title: str, panels: Sequence[Panel], series: int = 1) -> Chart:
    def draw(figure: Any) -> None:
        heights = [len(panel.rows) + 0.4 for panel in panels]
        grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights)
        for axes, panel in zip(grid[:, 0], panels):
            _draw_panel(axes, panel, series, 70)
        figure.supxlabel(f"Lines are 95% intervals. {HOLLOW}", fontsize=8, color=INK)

    return Chart(name, title, draw, 0.7 + sum(0.6 + 0.26 * len(panel.rows) for panel in panels))


def side_by_side(name: str, title: str, panels: Sequence[Panel]) -> Chart:
    """The same rows in each panel."""

    def draw(figure: Any) -> None:
        grid = figure.subplots(1, len(panels), squeeze=False, sharey=True)
        for axes, panel in zip(grid[0], panels):
            _draw_panel(axes, panel, 0, 60 // len(panels))
        figure.supxlabel(f"Lines are 95% intervals. {HOLLOW}", fontsize=8, color=INK)

    return Chart(name, title, draw, 1.6 + 0.24 * len(panels[0].rows))


def dots(
    name: str, title: str, across: Sequence[float], up: Sequence[Triple], axes_text: tuple[str, str]
) -> Chart:
    """Estimates against observations, with the line on which they would agree."""

    def draw(figure: Any) -> None:
        axes, (values, errors) = figure.subplots(), scaled(up, "")
        top = 1.05 * max(*across, *(values + errors[1]))
        axes.plot([0, top], [0, top], color=QUIET, label="perfect agreement")
        axes.errorbar(
            across, values, errors, fmt="o", color=colour(0), elinewidth=0.6, markersize=4
        )
        axes.set(xlabel=axes_text[0], ylabel=axes_text[1], xlim=(0, top), ylim=(0, top))
        axes.legend()

    return Chart(name, title, draw, 4.5)


def _legend(figure: Any, axes: Any, entries: int) -> None:
    if entries > 1:
        figure.legend(
            *axes.get_legend_handles_labels(), loc="outside lower right", ncols=min(entries, 3)
        )
