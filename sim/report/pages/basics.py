"""The sentences, charts and tables that describe any studies, alone or side by side."""

import functools
from collections.abc import Sequence
from typing import Any

from sim.report import charts
from sim.report.page import Block, Chart, Film, Table
from sim.report.pages.tiles import EVEN
from sim.stats.single import NOTHING
from sim.study.balance import blames_bots, ranking
from sim.study.metrics import POINTS, SHARE
from sim.study.phrases import (
    TOO_FEW,
    amount,
    capital,
    group_ahead,
    listing,
    measured,
    number,
    percent,
    time_evidence,
    triple,
)
from sim.study.study import Study
from sim.study.timing import BROKEN, HOLDS
from sim.study.undecided import at_most, stalls

OUTCOMES = {"draws": "draws", "no_winner": "no winner", "unfinished": "unfinished"}


def sentence(text: str) -> str:
    return f"{capital(text)}."


def length_in_words(study: Study) -> str:
    return (
        f"A typical game of {study.label} takes {measured(study, 'minutes.median')} and "
        f"{measured(study, 'turns.median')}; one in ten takes "
        f"over {measured(study, 'minutes.p90')}."
    )


def limit_in_words(study: Study) -> str:
    verdict = {HOLDS: "holds", BROKEN: "is broken"}.get(study.time.verdict, "is in doubt")
    limit = f"The {study.limit:g}-minute limit {verdict}"
    if study.facts.limit_from == "default":
        how = {HOLDS: "within", BROKEN: "longer than"}.get(study.time.verdict, "near")
        limit = f"The prompt sets no time, and it is {how} the default {study.limit:g} minutes"
    return f"{limit}: {time_evidence(study, study.time, study.limit)}."


def balance_title(study: Study, gap: str = "seat_gap") -> str:
    kind = gap.removesuffix("_gap")
    if blames_bots(study, gap):
        return f"The bots differ, so these games cannot tell whether the {kind}s are fair"
    if not study["win_rate"].value:
        return f"No game was won, so nothing shows whether the {kind}s are fair"
    found, most = ranking(study, gap), at_most(study, gap, fairness=True)
    if most.high < EVEN:
        return f"The {kind}s are even"
    if not found.behind and stalls(study):
        return f"Too many games are unfinished to tell whether the {kind}s are fair"
    if not found.behind or len(found.leaders) > 1:
        words = capital(group_ahead(gap, found))
    elif gap == "role_gap":
        words = f"The role {found.leaders[0]} is ahead"
    else:
        words = f"Seat {found.leaders[0]} has {'a small' if most.value < EVEN else 'the'} advantage"
    return words + " in the games that end" * stalls(study)


def balance_in_words(study: Study) -> str:
    bots = [f" ({bot})" * blames_bots(study, "seat_gap") for bot in study.facts.bots]
    wins = listing(f"seat {s}{bots[s - 1]} {measured(study, f'wins.{s}')}" for s in study.seats)
    return f"{balance_title(study)}. Wins: {wins}."


def outcomes_in_words(study: Study) -> list[str]:
    endings = {"draws": "are drawn", "no_winner": "have no winner"} if study.has_rivals else {}
    endings["unfinished"] = (
        "are cut off unfinished; they count as over the limit, and lengths are lower bounds"
    )
    seen = {metric: words for metric, words in endings.items() if study[metric].value}
    return [f"{measured(study, metric)} of games {words}." for metric, words in seen.items()]


def _by_variant(studies: Sequence[Study], text: Sequence[str]) -> str:
    if len(studies) == 1:
        return text[0]
    if len(set(text)) == 1:
        return f"{text[0]} in {listing(study.label for study in studies)}"
    return listing(f"{words} in {study.label}" for study, words in zip(studies, text))


def metric_bars(
    name: str,
    title: str,
    studies: Sequence[Study],
    rows: dict[str, str],
    axis: str,
    unit: str = SHARE,
) -> Chart:
    """`rows` maps each metric to its label."""
    series = {s.label: [s[m] if m in s.metrics else NOTHING for m in rows] for s in studies}
    return charts.bars(name, title, list(rows.values()), series, axis, unit)


def standard_charts(studies: Sequence[Study]) -> list[Block]:
    first = studies[0]

    def columns(name: str) -> dict[str, object]:
        return {study.label: functools.partial(study.spare, name) for study in studies}

    cut = " (unfinished games as cut off)" * any(study["unfinished"].value > 0 for study in studies)
    over = _by_variant(studies, [percent(study["over_limit.share"].value) for study in studies])
    medians = _by_variant(
        studies, [f"{number(s['minutes.median'].value)} minutes" for s in studies]
    )
    turns = _by_variant(studies, [f"{study['turns.median'].value:g} turns" for study in studies])
    title = f"A typical game takes {medians}. Over the limit: {over}"
    found: list[Block] = [
        charts.histogram(
            "minutes", title, columns("minutes"), f"minutes of play{cut}", first.limit
        ),
        charts.histogram("turns", f"A typical game lasts {turns}", columns("turns"), f"turns{cut}"),
    ]
    if all(study.has_rivals for study in studies):
        seats = {f"wins.{seat}": f"seat {seat} wins" for s in studies for seat in s.seats}
        titles = [balance_title(study) for study in studies]
        title = capital(_by_variant(studies, [text[0].lower() + text[1:] for text in titles]))
        found.append(metric_bars("wins", title, studies, seats | OUTCOMES, "% of games"))
    return found + _ending_chart(studies) + _rule_chart(studies)


def _ending_chart(studies: Sequence[Study]) -> list[Block]:
    endings = {f"endings.{n}.share": doc for s in studies for n, doc in s.facts.endings.items()}
    endings = endings or {"win_rate": "a win", "draws": "a draw", "no_winner": "no winner"}
    endings["unfinished"] = "the turn cap cut it off"
    last = studies[-1]
    common = max((m for m in endings if m in last.metrics), key=lambda metric: last[metric].value)
    title = (
        f"The commonest ending of {last.label}, at {percent(last[common].value)}: {endings[common]}"
    )
    return [metric_bars("endings", title, studies, endings, "% of games")]


def _rule_chart(studies: Sequence[Study]) -> list[Block]:
    active = [(n, r) for study in studies for n, r in study.facts.rules.items() if r.active]
    rules, last = {f"rules.{name}.share": rule.doc or name for name, rule in active}, studies[-1]
    if not (own := [metric for metric in rules if metric in last.metrics]):
        return []
    rare = min(own, key=lambda metric: last[metric].value)
    title = (
        f"The rarest rule of {last.label} fires in {percent(last[rare].value)} "
        f"of games: {rules[rare]}"
    )
    return [metric_bars("rules", title, studies, rules, "% of games in which it fired")]


def metric_table(
    title: str, studies: Sequence[Study], prefixes: tuple[str, ...], brief: bool = False
) -> list[Block]:
    named = {n: m for s in studies for n, m in s.metrics.items() if n.startswith(prefixes)}
    rows = [
        [
            metric.title + _out_of(studies, name),
            *(measured(study, name) if name in study.metrics else "" for study in studies),
        ]
        for name, metric in named.items()
        if not (name.startswith("rules.") and name.endswith(".share"))
    ]
    rows = [row for row in rows if set(row[1:]) - {"not seen", ""}]
    return [Table(title, ["", *(study.label for study in studies)], rows, brief)] if rows else []


def _out_of(studies: Sequence[Study], metric: str) -> str:
    if not (metric.startswith("rules.") and metric.endswith(".rate")):
        return ""
    rules = {name: rule for study in studies for name, rule in study.facts.rules.items()}
    chance = rules[metric.split(".")[1]].out_of
    return f", of the times that {rules[chance].doc or chance}"


def detail_tables(studies: Sequence[Study]) -> list[Block]:
    counts = ("rules.", "measures.", *["scores."] * any(study.has_scores for study in studies))
    return [
        *metric_table(
            "Time",
            studies,
            ("minutes.m", "minutes.p", "turns.m", "over", "thinking", "learn", "set_up"),
        ),
        *metric_table("How it feels", studies, ("feel.", "waits.")),
        *metric_table("Rules and measures", studies, counts),
    ]


def film(title: str, study: Study, game: int) -> list[Block]:
    """The game, if it was recorded."""
    kept = study.notes.replays.get(str(game))
    return [Film(f"{title} (game {game})", kept)] if kept else []


def films(study: Study) -> list[Block]:
    typical = film(f"A typical game of {study.label}", study, study.pick("typical"))
    return typical + film(f"The longest game of {study.label}", study, study.pick("longest"))


def signed(row: Any, key: str, unit: str) -> str:
    """A difference with its interval. Percentages become points."""
    return amount(triple(row, key), POINTS if unit == SHARE else unit, True) + TOO_FEW * bool(
        row.too_few_games
    )
