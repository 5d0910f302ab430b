"""The report of a tuning."""

from collections.abc import Sequence

from sim.report.glance import Glance, Remark, Tick, Ticks, Tile
from sim.report.page import Block, Page, Table
from sim.report.pages import basics, remarks
from sim.report.pages.method import with_method
from sim.report.pages.rounding import about, share
from sim.report.pages.tiles import tiles_of
from sim.report.pages.tournament import too_weak
from sim.rules import shell
from sim.rules.parameters import spell
from sim.study.balance import blames_bots
from sim.study.conditions import Condition
from sim.study.metrics import GAPS, POINTS, SHARE
from sim.study.notes import TuneNotes
from sim.study.phrases import line_up, listing, measured, number
from sim.study.study import Study
from sim.study.timing import BROKEN, HOLDS, UNCLEAR
from sim.study.undecided import stalls
from sim.variants.changes import meaning


def _tune_glance(studies: Sequence[Study], notes: TuneNotes) -> Glance:
    fresh, docs = studies[0], studies[0].facts.docs or {}
    pick = [f"{meaning(name, docs.get(name, ''))}: {spell(v)}" for name, v in notes.params.items()]
    ticks = []
    for target in notes.targets:
        metric, value = fresh.metrics[target.metric], fresh[target.metric].value
        figure = share(value) if metric.unit in (SHARE, POINTS) else about(value)
        verdict = (HOLDS if target.verdict == HOLDS else UNCLEAR) if target.met else BROKEN
        ticks.append(Tick([verdict], f"{target.target}: {figure}"))
    met = sum(target.met for target in notes.targets)
    targets = Tile(
        "Targets",
        f"{met} of {len(ticks)} met",
        "on fresh games",
        Ticks(ticks),
        HOLDS if notes.met else BROKEN,
    )
    flags = " ".join(
        shell.quote(f"--set={name}={spell(v)}")
        for name, v in notes.params.items()
        if "bots" not in name
    )
    game = shell.quote(fresh.facts.source or fresh.facts.design)
    said = [Remark("Try", "See it in full:", f"playtest run {game} {flags}")] * bool(
        flags and fresh.facts.source
    )
    if notes.weak_play_only:
        said.append(Remark("But", "It holds only for weak play: stronger bots miss a target."))
    if any(tick.verdicts == [UNCLEAR] for tick in ticks):
        said.append(Remark("But", "A target is met so narrowly that it could be luck."))
    answer = (
        "This setting meets your targets."
        if notes.met
        else "No setting that was tried meets your targets. This is the nearest."
    )
    return Glance(
        answer,
        remarks.scope([fresh]),
        pick,
        [*tiles_of([fresh]), targets],
        said + remarks.doubts([fresh]),
        [],
        "Setting",
    )


def tune_page(studies: Sequence[Study], notes: TuneNotes) -> Page:
    fresh, strong = studies
    pick = ", ".join(f"{name}={spell(value)}" for name, value in notes.params.items())
    targets, search = notes.targets, line_up(strong.facts.bots)
    if notes.met:
        findings = [f"{pick} meets the targets, confirmed on {fresh.runs:,} fresh games."]
    else:
        missed = listing(target.target for target in targets if not target.met)
        findings = [
            f"No setting that was tried meets the targets. The nearest, {pick}, misses {missed}."
        ]
    for target in targets:
        goal = Condition.parse(target.target)
        mixed = goal.metric in GAPS and blames_bots(fresh, goal.metric)
        narrow = "; met, but within its interval" * (target.met and target.verdict != HOLDS)
        doubt = "; that is no measure of the rules' fairness" if mixed else narrow
        findings.append(f"{target.target}: {goal.evidence(fresh)}{doubt}.")
    if stalls(fresh) and not any("unfinished" in finding for finding in findings):
        findings.append(f"With it, {measured(fresh, 'unfinished')} of games are unfinished.")
    if notes.weak_play_only:
        lost = listing(t.target for t in targets if t.with_strong_bots == BROKEN)
        findings.append(f"This holds only for weak play: with {search}, {lost} is missed.")
    elif notes.search_is_weak:
        findings.append(too_weak(studies))
    elif notes.met and stalls(strong):
        findings.append(f"With {search}, {measured(strong, 'unfinished')} of games are unfinished.")
    elif notes.met:
        sure = all(target.with_strong_bots == HOLDS for target in targets)
        how = "the targets hold too" if sure else "no target is clearly missed"
        findings.append(f"With {search}, over {strong.runs:,} games, {how}.")
    rows = [[t.target, measured(fresh, t.metric), measured(strong, t.metric)] for t in targets]
    header = ["target", f"with {line_up(fresh.facts.bots)}", f"with {search}"]
    trials = sorted(notes.trials, key=lambda trial: trial["miss"])[:10]
    names = [name for name in trials[0] if name != "miss"]
    tried = [[spell(t[n]) if n in notes.params else number(t[n]) for n in names] for t in trials]
    note = (
        "These come from the search's own seeds, and flatter the "
        "best settings. Trust the fresh games."
    )
    blocks: list[Block] = [Table("On fresh seeds", header, rows, brief=True)]
    blocks += [
        *basics.standard_charts([fresh]),
        Table("The nearest settings", names, tried, note=note),
    ]
    return with_method(
        Page(f"Tuning {fresh.facts.design}", findings, blocks, glance=_tune_glance(studies, notes)),
        studies,
    )
