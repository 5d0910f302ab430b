"""Every metric of a study, by its path into the run's JSON: `minutes.median`, `wins.1`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from sim.rules.table import DRAWN, NO_WINNER, UNFINISHED, WON
from sim.stats import clustered, paired, single
from sim.stats.single import Estimate
from sim.study import timing

if TYPE_CHECKING:
    from sim.study.study import Study

SHARE, MINUTES, TURNS, COUNT, NUMBER, POINTS = "share", "minutes", "turns", "count", "number", "gap"
# Standard deviations beyond which a card's luck is no luck.
STEERED = 5
QUANTILES = {"median": 0.5, "p90": 0.9, "p95": 0.95}
GAPS = ("seat_gap", "role_gap")
FEEL = {
    "lead_changes": ("lead changes a game", COUNT),
    "comeback": ("games won from behind at halfway", SHARE),
    "in_doubt": ("share of a game before its winner leads for good", SHARE),
    "early_lead_won": ("games won by the leader at a quarter", SHARE),
    "real_choices": ("turns with a real choice", SHARE),
    "sit_out": ("minutes that the first player out sits and waits", MINUTES),
}


@dataclass(frozen=True)
class Metric:
    """`values` gives a number a game whose mean is the metric, where there is such a thing."""

    title: str
    unit: str
    estimate: Callable[[], Estimate]
    values: Callable[[], np.ndarray] | None = None


Values = Callable[["Study"], np.ndarray]


def _mean(study: "Study", title: str, unit: str, values: Values) -> Metric:
    def estimate() -> Estimate:
        counted = study.by_block(lambda games: single.present(values(games)))
        return single.count_of(counted) if unit == COUNT else single.mean_of(counted, unit == SHARE)

    return Metric(title, unit, estimate, lambda: study.by_block(values))


def sides_of(study: "Study", gap: str) -> dict[str, str]:
    """The seats, or the roles that were played, that a gap lies between, and their win rates."""
    if gap == "seat_gap":
        return {str(seat): f"wins.{seat}" for seat in study.seats}
    roles = {name: f"roles.{name}.wins" for name in study.facts.roles}
    return {name: wins for name, wins in roles.items() if not math.isnan(study[wins].value)}


def left_open(study: "Study", metric: str) -> Estimate:
    """The share that are unfinished, of the games that a metric counts."""
    counted = ~np.isnan(study.values(metric))
    return single.mean_of((study.column("outcome") == UNFINISHED)[counted])


def _gap(study: "Study", gap: str, title: str) -> Metric:
    """Without a win there is no gap to measure, and an unfinished game could go to any side."""

    def wins() -> list[np.ndarray]:
        return [study.values(side) for side in sides_of(study, gap).values()]

    def estimate() -> Estimate:
        if gap == "seat_gap" and not study.has_rivals:
            return paired.gap_of(wins())
        if not (study["win_rate"].value and (sides := sides_of(study, gap).values())):
            return Estimate(math.nan, 0.0, 1.0)
        found = paired.gap_of(wins(), study.boards)
        if not study["unfinished"].value:
            return found
        more = max(left_open(study, side).high for side in sides)
        return found._replace(high=min(found.high + more, 1.0))

    return Metric(title, POINTS, estimate, lambda: paired.gaps_by_game(wins()))


def role_wins(study: "Study", role: int) -> np.ndarray:
    """For each game, the share of this role's players who won; NaN where nobody had it."""
    held = won = np.zeros(study.runs)
    for seat in study.seats:
        holds = study.column(f"roles.{seat}") == role
        held, won = held + holds, won + (holds & study.column(f"wins.{seat}"))
    return np.divide(won, held, out=np.full(study.runs, np.nan), where=held > 0)


def card_effect(study: "Study", card: str, alpha: float = single.ALPHA) -> Estimate:
    """What drawing this card, rather than another from the same deck, adds to the chance to win.

    Each draw is a small randomised trial: the column `dealt` sums (drawn - odds of being drawn).
    """
    if not study["win_rate"].value:
        return single.NOTHING
    gains, luck, variance = np.zeros(study.runs), 0.0, study.column(f"cards.{card}.variance")
    for seat in study.seats:
        wins, dealt = study.column(f"wins.{seat}"), study.column(f"cards.{card}.dealt.{seat}")
        gains += dealt * (wins - wins.mean())
        luck += float(dealt.sum())
    # Luck averages nothing, unless the rules look at a card before they say who gets it.
    if luck**2 > STEERED**2 * max(float(variance.sum()), 4.0):
        return single.NOTHING
    return clustered.ratio_of(gains, variance, alpha).within(-1, 1)


def metrics_of(study: "Study") -> dict[str, Metric]:
    return _lengths(study) | _results(study) | _counted(study) | _feel(study)


def _column(name: str) -> Values:
    return lambda games: games.column(name)


def _lengths(study: "Study") -> dict[str, Metric]:
    found = {}

    def add(name: str, label: str, title: str, work: Callable[[np.ndarray], Estimate]) -> None:
        def estimate() -> Estimate:
            value = work(study.spare(name))
            return _with_doubt(value, study) if name == MINUTES else value

        values = partial(study.column, name) if label == "mean" else None
        found[f"{name}.{label}"] = Metric(f"{title} {name}", name, estimate, values)

    for name in (TURNS, MINUTES):
        add(name, "mean", "mean", single.mean_of)
        add(name, "sd", "standard deviation of", single.spread_of)
        for label, share in QUANTILES.items():
            title = label if share == 0.5 else f"{label[1:]}th percentile of"
            add(name, label, title, lambda v, share=share: single.quantile_of(v, share))  # type: ignore[misc]
    found["over_limit.share"] = Metric(
        f"games over {study.limit:g} minutes",
        SHARE,
        lambda: timing.share_over(study),
        lambda: timing.over_limit(study),
    )
    for name, title in (("learn", "minutes to learn"), ("set_up", "minutes to set up")):
        found[f"{name}.mean"] = _mean(study, title, MINUTES, _column(f"clock.{name}"))
    if "clock.thinking" in study.stored.names:
        thought = _column("clock.thinking")
        found["thinking.mean"] = _mean(
            study, "seconds of thought over a real choice", NUMBER, thought
        )
    return found


def _with_doubt(minutes: Estimate, study: "Study") -> Estimate:
    """A calibrated pace is itself an estimate, and its doubt widens the interval."""
    if not study.pace.fitted_games:
        return minutes
    value, doubt = minutes.value, study.pace.doubt
    paced = value * (1 - study.column("clock.timer").sum() / max(study.column(MINUTES).sum(), 1e-9))
    down = math.hypot(value - minutes.low, paced * (1 - 1 / doubt))
    up = math.hypot(minutes.high - value, paced * (doubt - 1))
    return minutes._replace(low=value - down, high=value + up)


def _results(study: "Study") -> dict[str, Metric]:
    def coded(column: str, code: int) -> Values:
        return lambda games: games.column(column) == code

    def role(number: int) -> Values:
        return lambda games: role_wins(games, number)

    facts = study.facts
    wins = {seat: _column(f"wins.{seat}") for seat in study.seats}
    found = {
        f"wins.{s}": _mean(study, f"seat {s} wins", SHARE, values) for s, values in wins.items()
    }
    found["seat_gap"] = _gap(study, "seat_gap", "gap between best and worst seat")
    outcomes = {
        "win_rate": ("games won", WON),
        "draws": ("draws", DRAWN),
        "no_winner": ("games without a winner", NO_WINNER),
        "unfinished": ("games cut off unfinished", UNFINISHED),
    }
    found |= {
        k: _mean(study, title, SHARE, coded("outcome", c)) for k, (title, c) in outcomes.items()
    }
    for number, name in enumerate(facts.roles):
        found[f"roles.{name}.wins"] = _mean(study, f"{name} wins", SHARE, role(number))
    if facts.roles:
        found["role_gap"] = _gap(study, "role_gap", "gap between best and worst role")
    for number, (name, doc) in enumerate(facts.endings.items()):
        found[f"endings.{name}.share"] = _mean(study, doc, SHARE, coded("ending", number))
    for seat in study.seats:
        scores = _column(f"scores.{seat}")
        found[f"scores.{seat}"] = _mean(study, f"seat {seat}'s score", NUMBER, scores)
    return found


def _counted(study: "Study") -> dict[str, Metric]:
    found = {}

    def rate(title: str, hits: str, chances: str) -> Metric:
        def estimate() -> Estimate:
            return clustered.rate_of(study.column(hits), study.column(chances), study.boards)

        return Metric(title, SHARE, estimate)

    def add_rule(name: str, doc: str, out_of: str) -> None:
        counts = _column(f"rules.{name}")
        found[f"rules.{name}.share"] = _mean(
            study, f"games in which {doc}", SHARE, lambda games: counts(games) > 0
        )
        found[f"rules.{name}.per_game"] = _mean(study, f"times a game that {doc}", COUNT, counts)
        if out_of in study.facts.rules:
            found[f"rules.{name}.rate"] = rate(doc, f"rules.{name}", f"rules.{out_of}")

    def add_card(card: str) -> None:
        at = f"cards.{card}"
        found[f"{at}.play_rate"] = rate(f"{card} chosen", f"{at}.played", f"{at}.offered")
        found[f"{at}.effect"] = Metric(f"{card} dealt", POINTS, lambda: card_effect(study, card))

    for name, rule in study.facts.rules.items():
        add_rule(name, rule.doc or f"{name} fired", rule.out_of)
    for name, doc in study.facts.measures.items():
        found[f"measures.{name}.mean"] = _mean(study, doc, NUMBER, _column(f"measures.{name}"))
    for card in study.facts.cards:
        add_card(card)
    return found


def _feel(study: "Study") -> dict[str, Metric]:
    ranked = study.has_rivals and (study.facts.has_standing or study.has_scores)
    found = {
        f"feel.{name}.mean": _mean(study, title, unit, _column(f"feel.{name}"))
        for name, (title, unit) in FEEL.items()
        if ranked or name in ("real_choices", "sit_out")
    }
    if "close_call" in study.facts.rules:
        calls = _column("rules.close_call")
        found["feel.close_calls.mean"] = _mean(study, "close calls a game", COUNT, calls)
    for seat in study.seats:
        title = f"seat {seat}'s longest wait, in minutes"
        found[f"waits.{seat}"] = _mean(study, title, MINUTES, _column(f"waits.{seat}"))
    return found
