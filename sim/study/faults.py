"""The kinds of design fault. Each must be large enough to matter at a table, not merely real."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sim.rules.table import DRAWN, NO_WINNER, UNFINISHED
from sim.stats.single import ALPHA, Estimate
from sim.study import timing
from sim.study.balance import blames_bots, ranking
from sim.study.metrics import POINTS, SHARE, card_effect, sides_of
from sim.study.notes import Score
from sim.study.phrases import (
    amount,
    capital,
    group_ahead,
    line_up,
    listing,
    measured,
    named,
    time_evidence,
    triple,
)
from sim.study.study import Study
from sim.study.undecided import among_won, is_diluted

# A finding needs its whole interval beyond these.
GAP, CARD_EFFECT, NO_WINNERS, DRAWS, STALLS = 0.08, 0.08, 0.05, 0.25, 0.01
DEAD_RULE, DEAD_CARD, FEW_CHOICES, RUNAWAY = 0.01, 0.05, 1 / 3, 0.85
# A rule that has many chances is alive if it fires in this share of games.
SEEN_RULE = 0.05
WAIT_MINUTES, WAITING_GAMES = 3.0, 0.25
SKILLED, UNBEATEN, OUTCLASSED = 0.60, 0.56, 0.42


@dataclass
class Evidence:
    """`usual` is the design with its own bots, `strong` with search, `others` with each other bot.

    `versus_search` and `versus_random` hold each bot's match against those two, and
    `versus_deeper` a second try, with more search, against each of the `level_with_search`.
    A seat that plays one of the `ruinous` cards whenever it can clearly loses by it.
    """

    usual: Study
    strong: Study
    others: Sequence[Study]
    versus_search: list[Score]
    versus_random: list[Score]
    versus_deeper: list[Score]
    search_is_weak: bool
    ruinous: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, usual: Study, ruinous: Iterable[str] = ()) -> "Evidence":
        """The usual games alone."""
        return cls(usual, usual, [], [], [], [], search_is_weak=True, ruinous=set(ruinous))

    @property
    def sensible(self) -> list[Study]:
        """The play that findings may rest on."""
        return [self.usual] if self.search_is_weak else [self.usual, self.strong]

    def even(self, gap: str = "seat_gap") -> list[Study]:
        """The sensible play in which a gap is not the bots' doing, or else a simple bot's."""
        fair = [study for study in self.sensible if not blames_bots(study, gap)]
        return fair or [*self.others, self.strong][:1]


class Finding(NamedTuple):
    """`severity` orders findings, and `game` of `study` is one to watch.

    It is `about` a metric, a card or an option.
    """

    kind: str
    severity: float
    evidence: str
    study: Study
    game: int
    about: str = ""


def example(study: Study, chosen: np.ndarray | None = None) -> int:
    return (study.where(chosen, "") if chosen is not None and chosen.any() else study).pick(
        "typical"
    )


def _bots(study: Study) -> str:
    return line_up(study.facts.bots)


def _score(match: Score) -> str:
    return f"{amount(triple(match, 'score'), SHARE)} over {match.games:,} games"


def _gap(study: Study, gap: str) -> Estimate:
    """Games that nobody wins must not hide who wins the rest."""
    if is_diluted(study) and among_won(study, gap).low > study[gap].low:
        return among_won(study, gap)
    return study[gap]


def _advantage(kind: str, gap: str, seen: Evidence) -> Iterator[Finding]:
    studies = seen.even(gap)
    if not (uneven := [study for study in studies if _gap(study, gap).low > GAP]):
        return
    study = uneven[0]
    found, sides = ranking(study, gap), sides_of(study, gap)
    alone = f"{named(gap, found.leaders)} has the advantage"
    who = alone if len(found.leaders) == 1 else group_ahead(gap, found)
    ranked = [*found.leaders, *found.behind]
    shares = listing(f"{named(gap, [side])} {measured(study, sides[side])}" for side in ranked)
    evidence = f"{capital(who)}. Wins with {_bots(study)}: {shares}."
    gaps = "; ".join(f"with {_bots(each)}, {measured(each, gap)}" for each in studies)
    if len(studies) > 1:
        usual, strong = (_gap(each, gap) for each in studies)
        trend = "does not clearly change with skill"
        if strong.low > usual.high or strong.high < usual.low:
            trend = f"{'grows' if strong.value > usual.value else 'shrinks'} with skill"
        evidence += f" The gap {trend}: {gaps}."
    elif is_diluted(study):
        evidence += f" The gap is {measured(study, gap)}."
    won = study.values(sides[ranked[0]]) > 0
    yield Finding(kind, 0.3 + study[gap].value, evidence, study, example(study, won), gap)


def balance(seen: Evidence) -> Iterator[Finding]:
    usual = seen.usual
    if usual.facts.roles:
        yield from _advantage("role_advantage", "role_gap", seen)
    if not usual.facts.roles or np.ptp(usual.column("roles.1")):
        yield from _advantage("seat_advantage", "seat_gap", seen)


def _outcome(
    kind: str, metric: str, code: int, least: float, words: str, studies: list[Study]
) -> Iterator[Finding]:
    if found := [study for study in studies if study[metric].low > least]:
        study, shares = found[0], (f"{measured(s, metric)} with {_bots(s)}" for s in found)
        game = example(study, study.column("outcome") == code)
        severity = 0.3 + study[metric].value * (1 if study is studies[0] else 0.4)
        yield Finding(kind, severity, f"{words}: {listing(shares)}.", study, game, metric)


def poor_endings(seen: Evidence) -> Iterator[Finding]:
    both = seen.sensible
    yield from _outcome("no_winner", "no_winner", NO_WINNER, NO_WINNERS, "Nobody wins", both)
    yield from _outcome("drawish", "draws", DRAWN, DRAWS, "Games end in a draw", both)


def stalling(seen: Evidence) -> Iterator[Finding]:
    purposeful = [*seen.sensible, *(s for s in seen.others if _bots(s) != "random")]
    words = f"Games are still going after {seen.usual.facts.params['turn_cap']:,} turns"
    yield from _outcome("stalling", "unfinished", UNFINISHED, STALLS, words, purposeful)


def dead_rules(seen: Evidence) -> Iterator[Finding]:
    """A rule is not dead if search, which knows nothing of a bot's habits, makes use of it."""
    usual = seen.usual
    for name, rule in usual.facts.rules.items():
        metric = f"rules.{name}.{'rate' if rule.out_of in usual.facts.rules else 'share'}"
        is_seen = usual[f"rules.{name}.share"].value > SEEN_RULE
        if rule.active and usual[metric].high < DEAD_RULE and not is_seen:
            if not seen.strong[metric].low > DEAD_RULE:
                chances = usual.facts.rules.get(rule.out_of)
                of = f"the times that {chances.doc or rule.out_of}" if chances else "games"
                evidence = (
                    f"It almost never happens that {rule.doc or name} ({name}): in "
                    f"{measured(usual, metric)} of {of}."
                )
                tried = usual.column(f"rules.{rule.out_of if chances else name}") > 0
                yield Finding("dead_rule", 0.25, evidence, usual, example(usual, tried), metric)


def is_for_holding(seen: Evidence, card: str) -> bool:
    """Whether it is a card that nobody plays because its job is to be held, or guarded."""
    usual = seen.usual
    effect = usual[f"cards.{card}.effect"]
    helps = effect.low > 0 or (card in seen.ruinous and effect.value > 0)
    return usual[f"cards.{card}.play_rate"].value < DEAD_CARD and helps


def cards(seen: Evidence) -> Iterator[Finding]:
    usual, names = seen.usual, seen.usual.facts.cards
    fair = float(np.mean([usual[f"wins.{seat}"].value for seat in usual.seats]))
    for card in names:
        rate, is_held = f"cards.{card}.play_rate", is_for_holding(seen, card)
        if usual[rate].high < DEAD_CARD and not is_held:
            other = f", and {_bots(seen.strong)} {measured(seen.strong, rate)}"
            evidence = (
                f"Nobody wants {card}: {_bots(usual)} chooses it {measured(usual, rate)} of the "
                f"times that it could{other * (seen.strong is not usual)}."
            )
            held = usual.column(f"cards.{card}.offered") > 0
            yield Finding("dead_rule", 0.25, evidence, usual, example(usual, held), rate)
        for study in seen.sensible:
            effect = card_effect(study, card, ALPHA / len(names))
            # A prize is meant to help its holder, though not to double their chances.
            if effect.low > (max(CARD_EFFECT, fair) if is_held else CARD_EFFECT):
                metric = f"cards.{card}.effect"
                evidence = (
                    f"{card} is too strong: being dealt it changes the chance to win by "
                    f"{amount(study[metric], POINTS, True)}, with {_bots(study)}."
                )
                game = example(study, study.column(f"cards.{card}.played") > 0)
                yield Finding("overpowered_card", 0.3 + effect.value, evidence, study, game, metric)
                break


def is_void(match: Score) -> bool:
    """Whether most games were neither won nor drawn, which pulls any score towards par."""
    return (match.unfinished or 0) + (match.no_winner or 0) > 0.5


def _at_best(match: Score) -> float:
    return 1.0 if is_void(match) else match.score + (match.unfinished or 0) / 2


def level_with_search(seen: Evidence) -> list[str]:
    """Search that loses badly is only too weak for the game, which says nothing of the bot."""
    sensible = {match.bot for match in seen.versus_random if match.low > 0.5}
    level = [m for m in seen.versus_search if m.high < UNBEATEN and m.score > OUTCLASSED]
    return [match.against for match in level if match.against in sensible]


def skill(seen: Evidence) -> Iterator[Finding]:
    usual = seen.usual
    if all(match.high < SKILLED and not is_void(match) for match in seen.versus_random):
        best = max(seen.versus_random, key=lambda match: match.score)
        evidence = (
            f"Skill buys little: the best bot, {best.bot}, scores "
            f"{_score(best)} against random play."
        )
        yield Finding("luck", 0.5, evidence, usual, example(usual))
    unbeaten = [m for m in seen.versus_deeper if m.low <= 0.5 and _at_best(m) < UNBEATEN]
    if unbeaten:
        held = {match.against for match in unbeaten}
        both = [match for match in seen.versus_search if match.against in held] + unbeaten
        scores = listing(f"{m.bot} scores {_score(m)} against {m.against}" for m in both)
        names = listing((match.against for match in unbeaten), "or")
        evidence = f"Search cannot beat the simple bot {names}: {scores}."
        study = next((s for s in seen.others if _bots(s) == unbeaten[0].against), usual)
        yield Finding("dominant_strategy", 0.55, evidence, study, example(study))


def runaway(seen: Evidence) -> Iterator[Finding]:
    study, metric = seen.even()[0], "feel.early_lead_won.mean"
    if metric not in study.metrics or not study[metric].low > RUNAWAY:
        return
    # Where most seats share each win, a leader is usually among them by chance alone.
    by_chance = np.mean([study.won_games[f"wins.{seat}"].value for seat in study.seats])
    if study[metric].low > 1 - 2 * (1 - RUNAWAY) * (1 - by_chance):
        evidence = (
            f"Whoever leads a quarter of the way in wins {measured(study, metric)} of games, "
            f"with {_bots(study)}."
        )
        game = example(study, study.column("feel.early_lead_won") == 1)
        yield Finding("runaway_leader", study[metric].value - 0.5, evidence, study, game, metric)


def longest_waits(study: Study) -> np.ndarray:
    waits = [study.column(f"waits.{seat}") for seat in study.seats]
    return np.fmax.reduce([*waits, study.column("feel.sit_out")])


def boredom(seen: Evidence) -> Iterator[Finding]:
    usual, metric = seen.usual, "feel.real_choices.mean"
    if usual[metric].high < FEW_CHOICES:
        evidence = f"Only {measured(usual, metric)} of turns offer more than one move."
        yield Finding(
            "few_choices", 0.7 - usual[metric].value, evidence, usual, example(usual), metric
        )
    long = longest_waits(usual) > WAIT_MINUTES
    share = usual.share_of(long)
    if share.low > WAITING_GAMES:
        evidence = (
            f"In {amount(share, SHARE)} of games someone has nothing to do for over "
            f"{WAIT_MINUTES:g} minutes on end, waiting for a turn or after being put out."
        )
        yield Finding("long_wait", 0.2 + share.value / 2, evidence, usual, example(usual, long))


def overrun(seen: Evidence) -> Iterator[Finding]:
    usual = seen.usual
    asked = usual.facts.limit_from != "default"
    # A limit that nobody asked for is a fault only if no error of the clock's could explain it.
    if (usual.time.share if asked else usual.time.fast).low > timing.TOLERANCE:
        how = "are too long" if asked else "are longer than the default limit"
        evidence = f"Games {how}: {time_evidence(usual, usual.time, usual.limit)}."
        game = example(usual, timing.over_limit(usual))
        yield Finding("overrun", 0.3 + usual.time.share.value, evidence, usual, game)


FOR_ANY_TABLE = (stalling, dead_rules, cards, boredom, overrun)
BETWEEN_RIVALS = (balance, poor_endings, skill, runaway)


def found_in(seen: Evidence) -> list[Finding]:
    """The worst first. Nothing is said of skill until search has met random play."""
    kinds = [*FOR_ANY_TABLE, *(BETWEEN_RIVALS if seen.usual.has_rivals else ())]
    if not any(match.bot.startswith("mcts") for match in seen.versus_random):
        kinds = [kind for kind in kinds if kind is not skill]
    return sorted((f for kind in kinds for f in kind(seen)), key=lambda f: -f.severity)
