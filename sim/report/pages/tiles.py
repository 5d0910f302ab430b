"""The tiles of a first screen, for one study or for several side by side."""

import math
from collections.abc import Sequence

import numpy as np

from sim.report.glance import Bar, Bars, Curve, Spread, Tick, Ticks, Tile
from sim.report.pages.rounding import about, arrows, how_often, share
from sim.report.verdicts import COMPARED, is_asked, shown, shown_overall
from sim.stats.single import Estimate
from sim.study.balance import blames_bots, ranking
from sim.study.metrics import sides_of
from sim.study.notes import Line
from sim.study.study import Study
from sim.study.timing import BROKEN, JUDGE, TOLERANCE, UNCLEAR
from sim.study.undecided import at_most, is_cut_short, stalls

BINS, MOST_BARS, MOST_TICKS, MOST_CURVES = 32, 12, 6, 3
EVEN = 0.05


def tiles_of(studies: Sequence[Study], lines: Sequence[Sequence[Line]] = ()) -> list[Tile]:
    """`lines` are each study's verdicts on its prompt; by default, those in its notes."""
    lines = lines or [study.notes.prompt_lines or [] for study in studies]
    wins = fairness(studies) if all(study.has_rivals for study in studies) else winning(studies)
    return [length(studies), overruns(studies), wins, *([prompt(lines)] if all(lines) else [])]


def bar(label: str, found: Estimate, text: str, series: int = 0) -> Bar:
    return Bar(label, *found, text, series)


def length(studies: Sequence[Study]) -> Tile:
    def figures(metric: str) -> str:
        return arrows(about(s[metric].value) + "+" * is_cut_short(s, metric) for s in studies)

    limit = studies[0].limit
    top = max(study["minutes.p95"].value for study in studies) * 1.25
    top = max(top, 1.08 * limit if limit < 4 * top else 0, 0.01)
    curves = []
    for study in studies[:MOST_CURVES]:
        minutes = study.by_block(lambda games: np.minimum(games.column("minutes"), top))
        counts, _ = np.histogram(minutes, BINS, (0, top))
        curves.append(Curve(study.label, (counts / study.runs).tolist()))
    caption = f"mean {figures('minutes.mean')} min · {figures('turns.mean')} turns"
    return Tile("Length", f"{figures('minutes.median')} min", caption, Spread(curves, top, limit))


def overruns(studies: Sequence[Study]) -> Tile:
    last = studies[-1]
    longest = [study["minutes.p95"] for study in studies]
    bars = [bar("", found, f"{about(found.value)} min", at) for at, found in enumerate(longest)]
    top = 1.05 * max(last.limit, *(found.value for found in longest))
    asked = last.facts.limit_from != "default"
    often = [how_often(study.time.share) for study in studies]
    if any("%" in words for words in often):
        often = [share(study.time.share.value) for study in studies]
    return Tile(
        f"Over {last.limit:g} minutes",
        arrows(often),
        f"19 in 20 end by {arrows(about(found.value) for found in longest)} min",
        Bars(bars, top, last.limit, "limit" if asked else f"{last.limit:g} min"),
        last.time.verdict if asked else _compared(last),
    )


def _compared(study: Study) -> str:
    """Nothing, where only the fewness of the games keeps it from being within."""
    unseen = study.time.verdict == UNCLEAR and study.time.slow.value < TOLERANCE / 2
    return "" if unseen else COMPARED[study.time.verdict]


def main_gap(study: Study) -> str:
    """Roles, if they differ more than seats do, or are tied to seats."""
    if not study.facts.roles or math.isnan(study["role_gap"].value):
        return "seat_gap"
    return "role_gap" if study["role_gap"].value >= study["seat_gap"].value else "seat_gap"


def side_name(gap: str, side: str) -> str:
    return f"seat {side}" if gap == "seat_gap" else side.replace("_", " ")


def fair_share(study: Study) -> float:
    """What each seat would win if all won alike, shared wins and draws allowed for."""
    return float(np.mean([study[f"wins.{seat}"].value for seat in study.seats]))


def fairness(studies: Sequence[Study]) -> Tile:
    last = studies[-1]
    gap = main_gap(last) if all(s.facts.roles == last.facts.roles for s in studies) else "seat_gap"
    sides = sides_of(last, gap)
    drawn = list(enumerate(studies))
    drawn = drawn if len(sides) * len(studies) <= MOST_BARS else drawn[-1:]
    bars = [
        bar(side_name(gap, side) * (at == drawn[0][0]), s[metric], share(s[metric].value), at)
        for side, metric in list(sides.items())[:MOST_BARS]
        for at, s in drawn
        if metric in s.metrics
    ]
    fair = fair_share(last)
    top = min(1.1 * max([fair, 0.05, *(each.high for each in bars if each.high == each.high)]), 1)
    shares = [fair_share(study) for study in studies]
    caption = f"a fair share is {arrows(map(share, shares if np.ptp(shares) > 0.03 else [fair]))}"
    return Tile("Fairness", _who_leads(studies, gap), caption, Bars(bars, top, fair, "fair"))


def _who_leads(studies: Sequence[Study], gap: str) -> str:
    states = [_state(study, gap) for study in studies]
    if any(state in ("bots differ", "no winners") for state in states):
        return arrows(states)
    for study in reversed(studies):
        if not _state(study, gap):
            found, sides = ranking(study, gap), sides_of(study, gap)
            side = found.leaders[0] if len(found.leaders) == 1 else found.behind[-1]
            if all(sides[side] in each.metrics for each in studies):
                wins = arrows(share(each[sides[side]].value) for each in studies)
                return f"{side_name(gap, side)}: {wins}"
    return arrows(state or "uneven" for state in (states if len(set(states)) > 1 else states[:1]))


def _state(study: Study, gap: str) -> str:
    """Nothing, where one side is clearly ahead of another by enough to matter."""
    if blames_bots(study, gap):
        return "bots differ"
    if not study["win_rate"].value:
        return "no winners"
    if at_most(study, gap, fairness=True).high < EVEN:
        return "even"
    if not ranking(study, gap).behind:
        return "unknown" if stalls(study) else "no clear edge"
    return ""


def winning(studies: Sequence[Study]) -> Tile:
    """For a table with no rivals."""
    rates = [study["win_rate"] for study in studies]
    bars = [bar("", found, share(found.value), at) for at, found in enumerate(rates)]
    caption = "a solo game" if studies[-1].facts.players == 1 else "all win or lose together"
    if len(studies) == 1 and (levels := studies[0].notes.difficulty):
        by = levels[0].by
        caption += f"; by {by}"
        bars = [
            Bar(str(row.level), row.value, row.low, row.high, share(row.value))
            for row in {str(row.level): row for row in levels if row.by == by}.values()
        ][:MOST_BARS]
    return Tile("Games won", arrows(share(found.value) for found in rates), caption, Bars(bars, 1))


def prompt(lines: Sequence[Sequence[Line]]) -> Tile:
    verdicts = [{line.name: shown(line) for line in each} for each in lines]
    every = {line.name: line for each in reversed(lines) for line in each if is_asked(line)}
    worst = {BROKEN: 0, UNCLEAR: 1, JUDGE: 3}
    names = sorted(every, key=lambda name: min(worst.get(v.get(name, ""), 2) for v in verdicts))
    ticks = [Tick([each.get(name, "") for each in verdicts[-3:]], name) for name in names]
    counts = [sum(tick.verdicts[-1] == kind for tick in ticks) for kind in ("holds", "", JUDGE)]
    caption = f"{counts[0]} of {len(ticks) - counts[1] - counts[2]} lines hold"
    caption += f", {counts[2]} for you to judge" * bool(counts[2])
    overall = [shown_overall(each) for each in lines]
    return Tile("Prompt", arrows(overall), caption, Ticks(ticks[:MOST_TICKS]), overall[-1])
