"""The report of `advise`, and the Why and Try lines that it lends to other reports."""

import re
from collections.abc import Sequence

from sim.report import charts
from sim.report.glance import Glance, Remark
from sim.report.page import Block, Page, Table, Text
from sim.report.pages import remarks
from sim.report.pages.method import with_method
from sim.report.pages.option_worths import option_blocks
from sim.report.pages.review import KINDS, in_short
from sim.report.pages.rounding import about, without_intervals
from sim.report.pages.tiles import tiles_of
from sim.rules.parameters import spell
from sim.study.advice_notes import AdviceNotes, Association, Effect, Problem, Suggestion
from sim.study.metrics import MINUTES, POINTS, SHARE
from sim.study.phrases import amount, capital, listing, triple
from sim.study.study import Study
from sim.study.time_spent import ACT, QUESTION

CHANGES, WHY, NUMBERS, TIME = "What to try", "Why", "Which numbers matter", "Where the time goes"
NO_TIME_FOR_CAUSE = "There was no time to look for its cause."
SCREENING = "screening every number"
NAMES = {"target": "a missed target", "prompt": "a broken line of the prompt"}
AXES = {
    "minutes.mean": ("length, in minutes", MINUTES),
    "over_limit.share": ("overruns, in points", POINTS),
    "seat_gap": ("gap between seats, in points", POINTS),
    "role_gap": ("gap between roles, in points", POINTS),
    "win_rate": ("games won, in points", POINTS),
}
MOST_NUMBERS, MOST_QUESTIONS = 16, 10


def _name(kind: str) -> str:
    return NAMES.get(kind) or KINDS[kind][1]


def _whole(found: re.Match[str]) -> str:
    number, is_points = float(found[0]), found.string.startswith(" points", found.end())
    return f"{number:.0f}" if is_points and number >= 1 else about(number)


def _rounded(text: str) -> str:
    text = without_intervals(text).replace(", from too few games to be sure", "")
    text = re.sub(r"\d+\.\d+(?= (?:points|minutes|turns))", _whole, text)
    text = re.sub(r"0\.\d+(?= points)", "under 1", text)
    return re.sub(r"from (\S+) (points|minutes|turns) to", r"from \1 to", text)


def suggestion_in_short(suggestion: Suggestion) -> str:
    """No cost or doubt is left out, though only the first cost keeps its figures."""
    costs = [*suggestion.costs[:1], *map(_first_clause, suggestion.costs[1:])]
    costs[:1] = [f"But {cost[0].lower()}{cost[1:]}" for cost in costs[:1]] or ["No cost showed."]
    doubts = [] if suggestion.second_agrees else [_first_clause(suggestion.second_bot)]
    gains = suggestion.gains[:1]
    if more := len(suggestion.gains) - 1:
        gains.append(f"It helps with {more} more fault{'s' * (more > 1)}.")
    return _rounded(" ".join([f"{suggestion.words}.", *gains, *costs, *doubts]))


def _first_clause(sentences: str) -> str:
    return re.split(r": |\. ", sentences)[0].removesuffix(".") + "."


def advice_remarks(notes: AdviceNotes) -> list[Remark]:
    """The first cause and the best change."""
    if not notes.problems:
        return [Remark("Try", _all_is_well(notes))]
    worst = notes.problems[0]
    why = Remark("Why", _rounded(worst.causes[0]))
    if notes.suggestions:
        best = notes.suggestions[0]
        return [why, Remark("Try", suggestion_in_short(best), best.command)]
    if notes.unconfirmed:
        return [why, Remark("Try", f"{notes.unconfirmed[0]} looked best, but is not confirmed.")]
    if worst.causes[0] == NO_TIME_FOR_CAUSE:
        return [why]
    helps = "helped in the time allowed" if notes.no_time_for else "helps"
    return [why, Remark("Try", f"No number {helps}. Look at {worst.points_to}.")]


def with_advice(page: Page, notes: AdviceNotes) -> Page:
    """Another command's page."""
    if glance := page.glance:
        said = advice_remarks(notes)
        if notes.problems:
            said.insert(0, Remark("Fault", in_short(notes.problems[0].evidence)))
        labels, kept = {remark.label for remark in said}, glance.remarks[: glance.essential]
        shown = {remark.text for remark in kept}
        first = [r for r in kept if r.label not in labels] + [
            r for r in said if r.text not in shown
        ]
        rest = [r for r in glance.remarks[glance.essential :] if r.label not in labels]
        glance.remarks, glance.essential = first + _no_time(notes) + rest, len(first)
    page.blocks = _blocks(notes) + page.blocks
    return page


def _all_is_well(notes: AdviceNotes) -> str:
    if notes.targets:
        return f"It meets {listing(f'“{target}”' for target in notes.targets)} as it is."
    if set(notes.no_time_for) - {SCREENING}:
        return "No large fault was found in the time allowed."
    return "Nothing is clearly wrong, so there is nothing to change."


def _answer(notes: AdviceNotes) -> str:
    if not notes.problems:
        return _all_is_well(notes)
    worst, count = notes.problems[0], len(notes.problems)
    words = f"The worst of {count} faults is" if count > 1 else "The one fault is"
    words = f"{words} {_name(worst.kind)}."
    if any(worst.kind in each.fixes for each in notes.suggestions):
        return f"{words} A small change removes it."
    if any(worst.kind in each.eases for each in notes.suggestions):
        return f"{words} A small change eases it, but none that was tried removes it."
    if notes.unconfirmed and not notes.suggestions:
        return f"{words} There was no time to confirm a change."
    if not notes.tried:
        lacks = "no time to try a change" if notes.no_time_for else "no parameter or cell to change"
        return f"{words} There was {lacks}."
    return f"{words} No change that was tried clearly helps with it."


def _no_time(notes: AdviceNotes) -> list[Remark]:
    words = f"There was no time to finish {listing(notes.no_time_for)}. Raise --seconds."
    return [Remark("But", words)] * bool(notes.no_time_for)


def _glance(studies: Sequence[Study], notes: AdviceNotes) -> Glance:
    best = [each for each in notes.suggestions[:1] if studies[each.study].runs >= remarks.FEW_GAMES]
    shown = [studies[1], studies[best[0].study]] if best else studies[:1]
    glance = Glance(_answer(notes), remarks.scope(shown), [], tiles_of(shown)[:3])
    if best:
        glance.changed = [f"{name}={spell(value)}" for name, value in best[0].changes.items()]
        glance.changed_label = "With"
        glance.series = ["as it is", "as changed"]
    said = remarks.where_time_goes(studies[0])
    if notes.problems:
        worst, *others = notes.problems
        said = [Remark("Fault", _rounded(in_short(worst.evidence))), *advice_remarks(notes)]
        if notes.suggestions and not any(worst.kind in each.fixes for each in notes.suggestions):
            said.append(Remark("Else", f"To remove it, look at {worst.points_to}."))
        glance.essential = len(said)
        said += [Remark("Or", suggestion_in_short(each)) for each in notes.suggestions[1:]]
        if others := [problem for problem in others if problem.kind != worst.kind]:
            names = listing(dict.fromkeys(_name(problem.kind) for problem in others))
            said.append(Remark("Also", f"{capital(names)}."))
    assumed = [r for r in remarks.doubts(studies[:1]) if r.label == "Assumed"]
    glance.remarks = said + _no_time(notes) + assumed
    return glance


def association_in_words(found: Association) -> str:
    unit = SHARE if found.unit == SHARE else ""
    long, others = (amount(side, unit) for side in (found.long, found.others))
    how = "more" if found.long[0] > found.others[0] else "less"
    per = "of them" if unit else found.unit
    return (
        f"In the longest games it is {how} usual that {found.what}: {long} {per}, against "
        f"{others}. That is an association, and may be no cause."
    )


def _suggested(place: int, each: Suggestion) -> Text:
    did = [
        f"It {verb} {listing(map(_name, kinds))}."
        for verb, kinds in (("removes", each.fixes), ("eases", each.eases))
        if kinds
    ]
    paragraphs = [
        " ".join([*did, *each.gains]),
        f"Costs: {' '.join(each.costs) or 'none showed.'}",
        each.second_bot,
        each.command,
    ]
    return Text(f"{place}. {each.words}", paragraphs, fold=CHANGES)


def _explained(problem: Problem) -> Text:
    return Text(capital(_name(problem.kind)), [problem.evidence, *problem.causes], fold=WHY)


def _numbers(effects: Sequence[Effect]) -> list[Block]:
    if not effects:
        return []
    metrics = list(dict.fromkeys(effect.metric for effect in effects))
    tops = {
        m: max((abs(e.change) for e in effects if e.metric == m and e.real), default=1) or 1
        for m in metrics
    }
    weights: dict[str, float] = {}
    for effect in effects:
        weight = abs(effect.change) / tops[effect.metric] * (1 if effect.real else 0.01)
        weights[effect.name] = weights.get(effect.name, 0) + (weight if weight == weight else 0)
    names = sorted(weights, key=lambda name: -weights[name])
    moves = [(n, m) for n in names for m in dict.fromkeys(e.moved for e in effects if e.name == n)]
    found = {(effect.name, effect.moved, effect.metric): effect for effect in effects}
    drawn = [move for move in moves if move[0] in names[:MOST_NUMBERS]][: 2 * MOST_NUMBERS]
    panels = [
        charts.Panel(
            *AXES[metric],
            [
                (" ".join(move), triple(e := found[*move, metric], "change"), e.real)
                for move in drawn
            ],
        )
        for metric in metrics
    ]
    matters = any(effect.real for effect in effects)
    title = (
        f"Of all the numbers, {names[0]} matters most" if matters else "No number clearly matters"
    )
    chart = charts.side_by_side("numbers", title, panels)
    chart.fold = NUMBERS
    rows = [
        [*move, *(amount(triple(found[*move, m], "change"), AXES[m][1], True) for m in metrics)]
        for move in moves
    ]
    note = f"Each is one change, on the same {effects[0].games:,} games as the design as it is."
    header = ["number", "moved", *(AXES[metric][0].split(",")[0] for metric in metrics)]
    return [chart, Table(NUMBERS, header, rows, note=note, fold=NUMBERS)]


def _time(notes: AdviceNotes) -> list[Block]:
    blocks: list[Block] = []
    for by, verb in ((ACT, "goes on {}"), (QUESTION, "follows “{}”")):
        parts = [each for each in notes.time if each.by == by][:MOST_QUESTIONS]
        if len(parts) > (by == QUESTION):
            title = f"The most time {verb.format(parts[0].what)}"
            shares = {"": [triple(each, "share") for each in parts]}
            labels = [each.what for each in parts]
            blocks.append(charts.bars(f"time-by-{by}", title, labels, shares, "% of the time"))
            rows = [[each.what, amount(triple(each, "share"), SHARE)] for each in parts]
            blocks.append(Table(f"Time by {by}", [by, "share of the time"], rows))
    said = [association_in_words(found) for found in notes.long_games]
    blocks.append(Text("The long games", said or ["Nothing that is counted sets them apart."]))
    for block in blocks:
        block.fold = TIME
    return blocks


def _blocks(notes: AdviceNotes) -> list[Block]:
    return [
        *(_suggested(place, each) for place, each in enumerate(notes.suggestions, 1)),
        *map(_explained, notes.problems),
        *option_blocks(notes.options),
        *_numbers(notes.effects),
        *_time(notes),
    ]


def advice_page(studies: Sequence[Study], notes: AdviceNotes) -> Page:
    findings = [f"{problem.kind}: {problem.evidence}" for problem in notes.problems]
    if notes.problems:
        findings.append(f"{notes.tried} changes were tried, and the best again on fresh seeds.")
    page = Page(
        f"Advice on {notes.design}", findings, _blocks(notes), glance=_glance(studies, notes)
    )
    return with_method(page, studies[:2])
