"""The page that is handed in: where a design stands, and each revision that led there."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sim.report.glance import Glance, Remark, Tile, Trend
from sim.report.page import OPEN, Block, Page, Table
from sim.report.pages import basics, remarks
from sim.report.pages.check import verdict_table
from sim.report.pages.method import with_method
from sim.report.pages.revision import answer
from sim.report.pages.rounding import about, how_often, share
from sim.report.pages.tiles import bar, fair_share, fairness, main_gap, side_name, tiles_of
from sim.report.verdicts import is_asked, shown, shown_overall
from sim.rules import shell
from sim.stats.single import Estimate
from sim.study.differences import differences
from sim.study.metrics import sides_of
from sim.study.notes import Checked, HistoryNotes, Step
from sim.study.phrases import listing, measured
from sim.study.study import Study
from sim.study.timing import BROKEN, TOLERANCE
from sim.study.undecided import is_cut_short

EVIDENCE = "The prompt's lines, with evidence"
MEASURED = ("minutes.median", "minutes.mean", "turns.mean", "over_limit.share")


def history_page(studies: Sequence[Study], notes: HistoryNotes) -> Page:
    steps = notes.steps
    names = [_name(step, notes) for step in steps]
    placed = names if notes.game else [f"{at}: {name}" for at, name in enumerate(names, 1)]
    blocks: list[Block] = [_rows(studies, steps, placed), _prompt_lines(steps, names)]
    blocks += [_with_intervals(studies, names), *basics.films(studies[-1])]
    for study, step in zip(studies, steps):
        checked = Checked(study.facts.design, step.variant, step.constraints)
        blocks.append(replace(verdict_table(checked), brief=False, fold=EVIDENCE))
    findings = [
        f"{step.variant} against {before.variant}: {'; '.join(step.changed) or 'no change'}."
        for before, step in zip(steps, steps[1:])
    ]
    findings.append(f"{steps[-1].variant}: {basics.limit_in_words(studies[-1])}")
    title = studies[-1].facts.design if notes.game else listing(step.variant for step in steps)
    page = Page(f"The history of {title}", findings, blocks, cautions=list(notes.left_out))
    page.glance = _glance(studies, notes, names)
    page = with_method(page, studies)
    timed = f", and was timed with {listing(notes.players)} players, if it takes so many"
    alike = f"Each row met the same dice, was held to {studies[-1].limit:g} minutes"
    page.method.append(("Rows", f"{alike}{timed * (len(notes.players) > 1)}."))
    return page


def _name(step: Step, notes: HistoryNotes) -> str:
    return step.variant if not notes.game else str(step.revision or "unsaved")


def _glance(studies: Sequence[Study], notes: HistoryNotes, names: list[str]) -> Glance:
    steps, said = notes.steps, []
    since = [f"revision {name}" if notes.game else name for name in names]
    words = remarks.gist(studies[0])
    if len(studies) > 1:
        words = f"Against {since[0]}, it {_against(studies[0], studies[-1])}."
    if len(studies) > 2:
        said.append(Remark("Latest", f"Against {since[-2]}, it {_against(*studies[-2:])}."))
    lines = filter(is_asked, steps[-1].constraints)
    if broken := [line.name for line in lines if line.verdict == BROKEN]:
        said.append(Remark("But", f"It breaks its prompt: {'; '.join(broken)}."))
    if len(counts := dict.fromkeys(study.facts.players for study in studies)) > 1:
        said.append(Remark("But", f"The rows are for {listing(counts, 'or')} players."))
    said += remarks.doubts(studies)
    if notes.game and steps[-1].revision is None:
        command = f'playtest save {shell.quote(notes.game)} -m "what changed"'
        said.append(Remark("Next", "The last row is not saved.", command))
    saved = sum(bool(step.saved) for step in steps)
    count = f"{saved} revision{'s' * (saved != 1)} · " * bool(notes.game)
    places = [str(place) for place in range(1, len(steps) + 1)]
    ends = sorted({0, len(steps) - 1})
    tiles = tiles_of([studies[at] for at in ends], [steps[at].constraints for at in ends])
    tiles = [replace(t, headline=" → ".join(dict.fromkeys(t.headline.split(" → ")))) for t in tiles]
    if len(studies) > 1:
        short = [name.replace("unsaved", "now") for name in names] if notes.game else places
        tiles[:3] = _trends(tiles[:3], studies, short)
    return Glance(words, count + remarks.scope(studies), tiles=tiles, remarks=said)


def _against(before: Study, after: Study) -> str:
    rows = {row.metric: row for row in differences([before, after])}
    return answer(before, after, rows).removesuffix(f" from {before.label}")


def _trends(tiles: Sequence[Tile], studies: Sequence[Study], names: list[str]) -> list[Tile]:
    """The same tiles as any comparison's, each over a point for every row."""

    def trend(found: list[Estimate], texts: list[str], mark: float | None, label: str) -> Trend:
        highs = [each.high if math.isfinite(each.high) else each.value for each in found]
        top = 1.2 * max(0.01, mark or 0, *filter(math.isfinite, highs))
        return Trend(list(map(bar, names, found, texts)), top, mark, label)

    def shares(found: list[Estimate], mark: float | None, label: str) -> Trend:
        return trend(found, [share(e.value).replace("under ", "<") for e in found], mark, label)

    limit, medians = studies[-1].limit, [study["minutes.median"] for study in studies]
    near = limit if limit < 4 * max(median.value for median in medians) else None
    length, overruns, wins = tiles
    over = shares([study.time.share for study in studies], TOLERANCE, "1 game in 20")
    if studies[0].has_rivals and studies[-1].has_rivals:
        fair = [fair_share(study) for study in studies]
        mark = fair[-1] if max(fair) - min(fair) < 0.01 else None
        side, found = _followed(studies, wins)
        wins = replace(wins, caption=f"wins of {side}; {share(fair[-1])} is fair")
        won = shares(found, mark, "fair")
    else:
        won = shares([study["win_rate"] for study in studies], None, "")
    minutes = trend(medians, list(map(_minutes, studies)), near, f"{limit:g} min")
    return [
        replace(length, sketch=minutes),
        replace(overruns, sketch=over),
        replace(wins, sketch=won),
    ]


def _followed(studies: Sequence[Study], tile: Tile) -> tuple[str, list[Estimate]]:
    """The side that the tile's headline names, or else whichever wins most in each row."""
    for gap in ("seat_gap", "role_gap"):
        for side, metric in sides_of(studies[-1], gap).items():
            named = tile.headline.startswith(f"{side_name(gap, side)}:")
            if named and all(metric in study.metrics for study in studies):
                return side_name(gap, side), [study[metric] for study in studies]
    gap = "role_gap" if all(main_gap(study) == "role_gap" for study in studies) else "seat_gap"
    rates = [[study[metric] for metric in sides_of(study, gap).values()] for study in studies]
    return f"the best {gap.removesuffix('_gap')}", [max(each) for each in rates]


def _minutes(study: Study) -> str:
    return about(study["minutes.median"].value) + "+" * is_cut_short(study, "minutes.median")


def _wins(study: Study) -> str:
    if not study.has_rivals:
        return f"{share(study['win_rate'].value)} won"
    words = fairness([study]).headline
    return f"{words}, fair {share(fair_share(study))}" if ":" in words else words


def _day(step: Step) -> str:
    try:
        saved = datetime.fromisoformat(step.saved)
    except ValueError:
        return ""
    return f" · {saved.day}\N{NO-BREAK SPACE}{saved:%b}"


def _rows(studies: Sequence[Study], steps: Sequence[Step], names: list[str]) -> Table:
    wins = "fairness" if any(study.has_rivals for study in studies) else "wins"
    over = f"over {studies[-1].limit:g}"
    header = ["", "note", "what changed", "minutes", over, wins, "prompt"]
    rows = [
        [
            name + _day(step),
            f"“{step.note}”" * bool(step.note),
            " · ".join(step.changed) or ("nothing that affects play" if at else ""),
            _minutes(study),
            how_often(study.time.share),
            _wins(study),
            shown_overall(step.constraints),
        ]
        for at, (name, step, study) in enumerate(zip(names, steps, studies))
    ]
    return Table("", header, rows, brief=True, fold=OPEN, whole=True)


def _prompt_lines(steps: Sequence[Step], names: list[str]) -> Table:
    verdicts = [{line.name: shown(line) for line in step.constraints} for step in steps]
    lines = dict.fromkeys(name for each in reversed(verdicts) for name in each)
    rows = [[line, *(each.get(line, "") for each in verdicts)] for line in lines]
    return Table("The prompt, line by line", ["", *names], rows, fold=OPEN)


def _with_intervals(studies: Sequence[Study], names: list[str]) -> Table:
    last = studies[-1]
    metrics = [*MEASURED, main_gap(last) if last.has_rivals else "win_rate"]
    return Table(
        "Each row's figures",
        ["", *(last.metrics[metric].title for metric in metrics)],
        [
            [name, *(measured(study, m) if m in study.metrics else "" for m in metrics)]
            for name, study in zip(names, studies)
        ],
    )
