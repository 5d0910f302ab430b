"""What each option is worth, by restricted play. The suspects get ever more of the games."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sim.commands.advice.lab import PLANNED, Lab
from sim.commands.advice.second_bot import SecondBot
from sim.engine.restraint import FORBID, Restriction
from sim.rules.questions import is_giving_up
from sim.stats.single import ALPHA, Estimate
from sim.study import advice_notes as notes
from sim.study import faults
from sim.study.advice_notes import Worth
from sim.study.faults import Finding
from sim.study.phrases import line_up
from sim.study.study import Study
from sim.study.suspicions import (
    HARDLY,
    Option,
    Suspicion,
    change_in_wins,
    options_of,
)
from sim.study.worth_table import worth_table
from sim.variants.knobs import knobs_of
from sim.workers.survey import Survey, survey

FREE = Restriction()
# Each round's share of the time left, the part of -n that it may play, and the suspects it keeps.
ROUNDS = ((0.5, 1 / 20, 0.15), (0.45, 1 / 10, 0.05), (1.0, 1 / 5, 0.0))
FEWEST_GAMES, SURVEY_GAMES, SURVEY_SHARE = 12, 300, 0.1
KINDS = {notes.TRAP: "trap", notes.UNWANTED: "dead_rule", notes.NO_CHOICE: "no_choice"}


class Flag(NamedTuple):
    option: Option
    suspicion: Suspicion
    change: Estimate


class Worths:
    """Made in about so many seconds. `flags` are the suspicions that stood."""

    def __init__(self, lab: Lab, usual: Study, second: SecondBot, seconds: float) -> None:
        self.lab, self.usual, self.second = lab, usual, second
        self.variant, self.players = second.for_python(), usual.facts.players
        self.bot = line_up([bot.label for bot in self.variant.bots])
        self.most_moves = 3 * int(usual.column("moves").max()) + 50
        self._rows: dict[Restriction, np.ndarray] = {}
        self._habits: set[Option] = set()
        end = lab.left - seconds
        self.survey = self._survey(SURVEY_SHARE * seconds)
        self.options = options_of(self.survey, usual, knobs_of(self.variant)) if self.survey else []
        self.untried, self.flags = self._wanted(), list[Flag]()
        self.weigh(max(lab.left - end, 0))

    def weigh(self, seconds: float) -> None:
        """Take up as many of the untried restrictions as there is time for."""
        lab, end, whole = self.lab, self.lab.left - seconds, seconds
        if not (self.untried and self.survey):
            return
        a_try = FEWEST_GAMES * self.a_game(self.untried) + 0.01
        room = lab.recorded(lambda: int(PLANNED * ROUNDS[0][0] * seconds * lab.pool.size / a_try))
        wanted, self.untried = self.untried[: max(room, 1)], self.untried[max(room, 1) :]
        first, count = 0, len(wanted)
        for share, part, kept in ROUNDS:
            seconds, most = share * max(lab.left - end, 0), max(int(part * lab.options.n), 2)
            first += self._play([*[FREE] * (not first), *wanted], first, seconds, most)
            wanted = self._open(wanted, first)[: max(round(kept * count), 2)]
        if not self._faults():
            self._press(min(0.25 * lab.left, whole / 2))
        self.flags = self._faults()

    def a_game(self, wanted: Sequence[Restriction]) -> float:
        assert self.survey
        return self.lab.bound_speed(self.variant, wanted, self.survey.seconds)

    def _faults(self) -> list[Flag]:
        return [flag for flag in self._flags() if flag.suspicion.verdict != notes.RUINOUS]

    def _press(self, seconds: float) -> None:
        """More games for the two suspects that look guilty, but not yet clearly so."""
        sizes = [
            (suspicion.size(self.change(restriction)).low - suspicion.bar, restriction)
            for _, suspicion in self._suspicions
            if (restriction := suspicion.restriction) in self._rows
            if suspicion.size(self.change(restriction)).value > suspicion.bar
            if suspicion.verdict != notes.RUINOUS and len(self._rows[restriction]) > FEWEST_GAMES
        ]
        for _, restriction in sorted(sizes, key=lambda pair: -pair[0])[:2]:
            played, most = len(self._rows[restriction]), int(ROUNDS[2][1] * self.lab.options.n)
            self._play([restriction], played, seconds / 2, max(most, 2))

    def fill_in(self, seconds: float) -> None:
        """Time that is left over goes to the options that had few games."""
        lab, most = self.lab, int(ROUNDS[1][1] * self.lab.options.n)
        first = min(map(len, self._rows.values()), default=most)
        wanted = [FREE, *(r for r, rows in self._rows.items() if r != FREE and len(rows) == first)]
        if first < most and self.survey:
            needed = len(wanted) * FEWEST_GAMES * self.a_game(wanted) / lab.pool.size
            if lab.recorded(lambda: int(PLANNED * seconds > needed)):
                was_cut = lab.was_cut
                self._play(wanted, first, seconds, most - first)
                lab.was_cut = was_cut

    def _survey(self, seconds: float) -> Survey | None:
        lab, variant = self.lab, self.variant
        most = min(SURVEY_GAMES, lab.options.n)
        most, patience = (lab.recorded(int), float("inf")) if lab.repeats else (most, seconds)
        task = survey, variant.parcel, lab.options.seed, lab.pace_for(variant), most, patience
        place = len(lab.reached)
        [found] = lab.answers("Watching some games", [task], 2 * seconds + 1)
        if not lab.repeats:
            lab.reached.insert(place, found.games if found else 0)
        return found or None

    @cached_property
    def _suspicions(self) -> list[tuple[Option, Suspicion]]:
        judged = self.options if self.usual.has_rivals and self._is_even else []
        return [(option, each) for option in judged for each in option.suspicions(self.players)]

    @property
    def _is_even(self) -> bool:
        return len({bot.label for bot in self.variant.bots}) == 1

    def _wanted(self) -> list[Restriction]:
        """First what could show a card at fault, and last what could show no fault at all."""
        won = self.usual["win_rate"].value
        if not (won > HARDLY and (self.usual.has_rivals or won < 1 - HARDLY)):
            return []
        ranked = sorted(
            self._suspicions,
            key=lambda pair: (
                pair[1].verdict == notes.TRAP or bool(pair[1].restriction.times),
                not pair[0].card,
                is_giving_up(pair[0].offer.question),
                -pair[0].share,
            ),
        )
        wanted = [suspicion.restriction for _, suspicion in ranked]
        for option in sorted(self.options, key=lambda option: option.offer.opening):
            rate = option.chosen.value
            wanted += [option.favoured] * (rate < 1) + [option.forbidden] * (rate > 0)
        return list(dict.fromkeys(wanted))

    def _play(self, wanted: Sequence[Restriction], first: int, seconds: float, most: int) -> int:
        """So many more games of each."""
        if not wanted or not self.survey:
            return 0
        lab, tables = self.lab, [(self.variant, restriction) for restriction in wanted]
        count = lab.fit(len(wanted), self.a_game(wanted), seconds, FEWEST_GAMES, most)
        games = range(first, first + count)
        played = lab.restricted(tables, lab.options.seed, self.most_moves, games, seconds)
        is_paired = FREE not in wanted or played[0] is not None
        for restriction, rows in zip(wanted, played if is_paired else ()):
            before = self._rows.get(restriction, np.zeros((0, 2), int))
            if rows is not None and first + count > len(before):
                self._rows[restriction] = np.vstack([before[:first], rows])
        return count

    def change(self, restriction: Restriction, alpha: float = ALPHA) -> Estimate:
        drawn = self.usual.has_rivals and not restriction.opening
        players = self.players if self.usual.has_rivals else 1
        rows, free = self._rows[restriction], self._rows[FREE]
        return change_in_wins(rows, free if len(free) >= len(rows) else None, players, drawn, alpha)

    def _open(self, wanted: Sequence[Restriction], games: int) -> list[Restriction]:
        """Those that may yet show a fault, the likeliest first."""
        leads = dict[Restriction, float]()
        for _, suspicion in self._suspicions:
            restriction = suspicion.restriction
            if restriction in wanted and len(self._rows.get(restriction, ())) == games:
                size = suspicion.size(self.change(restriction))
                lead = (size.value - suspicion.bar) / (size.high - size.low)
                if size.high > suspicion.bar:
                    leads[restriction] = max(lead, leads.get(restriction, lead))
        return sorted(leads, key=lambda restriction: -leads[restriction])

    def _flags(self) -> Iterator[Flag]:
        """The intervals hold for all the restrictions at once."""
        for option, suspicion in self._suspicions:
            if (restriction := suspicion.restriction) in self._rows:
                wide = self.change(restriction, ALPHA / len(self._rows))
                if suspicion.size(wide).low > suspicion.bar:
                    yield Flag(option, suspicion, self.change(restriction))

    def doubt(self, seconds: float) -> None:
        """Drop each flag that a second sensible bot shows to be a habit of the first."""
        second, lab = self.second, self.lab
        if not self.flags or not self.survey:
            return
        others: dict[Restriction, Estimate] = {}
        if (bot := second.bot) and not second.is_weak and second.is_quick(bot, True):
            variant = self.variant.changed(bots=[bot])
            pairs = [(_favour(flag), flag.option.forbidden) for flag in self.flags]
            wanted = [FREE, *dict.fromkeys(each for pair in pairs for each in pair)]
            a_game = max(self.survey.seconds, second.seconds(bot, True))
            most = max(int(ROUNDS[1][1] * lab.options.n), 2)
            games = range(lab.fit(len(wanted), a_game, seconds, FEWEST_GAMES, most))
            tables = [(variant, restriction) for restriction in wanted]
            free, *played = lab.restricted(
                tables, lab.options.seed, self.most_moves, games, seconds
            )
            others = {
                restriction: change_in_wins(rows, free, self.players, True)
                for restriction, rows in zip(wanted[1:], played)
                if rows is not None
            }
        standing = [flag for flag in self.flags if _stands(flag, others)]
        self._habits = {f.option for f in self.flags} - {flag.option for flag in standing}
        self.flags = standing

    @property
    def ruinous(self) -> set[str]:
        return {f.option.card for f in self._flags() if f.suspicion.verdict == notes.RUINOUS}

    def findings(self, known: Sequence[Finding]) -> dict[Finding, Flag]:
        """One for each option at fault, unless a `known` finding is about its card already."""
        found: dict[Finding, Flag] = {}
        for flag in sorted(self.flags, key=lambda flag: -abs(flag.change.value)):
            option, verdict = flag.option, flag.suspicion.verdict
            kind = KINDS.get(verdict, "overpowered_card" if option.card else "overpowered_option")
            about = option.card or option.offer.answer
            said = [f for f in known if f.about.startswith(f"cards.{about}.") and f.kind == kind]
            said += [f for f in found if f.about == about]
            said += [f for f, other in found.items() if _is_other_side(flag, other)]
            if not said:
                evidence = option.evidence(flag.suspicion, flag.change, self.players, self.bot)
                size = 0.3 + abs(flag.change.value) if verdict == notes.TOO_STRONG else 0.25
                game = faults.example(self.usual)
                found[Finding(kind, size, evidence, self.usual, game, about)] = flag
        return found

    def table(self) -> list[Worth]:
        tests = {each: (len(rows), self.change(each)) for each, rows in self._rows.items()}
        verdicts = dict.fromkeys(self._habits, notes.HABIT)
        verdicts |= {flag.option: flag.suspicion.verdict for flag in reversed(self.flags)}
        return worth_table(self.options, tests, verdicts, self.usual, self.bot)


def _favour(flag: Flag) -> Restriction:
    own = flag.suspicion.restriction
    return flag.option.favoured if own.how == FORBID else own


def _is_other_side(flag: Flag, other: Flag) -> bool:
    """Where one answer to a question is too good, whatever is taken instead looks like a trap."""
    same = flag.option.offer.question == other.option.offer.question
    return same and flag.suspicion.verdict in (notes.TRAP, notes.UNWANTED, notes.NO_CHOICE)


def _stands(flag: Flag, others: dict[Restriction, Estimate]) -> bool:
    """Without a second bot's word, only a gain over the first can stand: the rest may be habit."""
    suspicion = flag.suspicion
    favoured, forbidden = others.get(_favour(flag)), others.get(flag.option.forbidden)
    if not (favoured and forbidden):
        return suspicion.verdict == notes.TOO_STRONG or suspicion.restriction.how != FORBID
    if suspicion.verdict == notes.TRAP:
        return forbidden.value > suspicion.bar / 2
    if suspicion.verdict == notes.UNWANTED:
        return favoured.value < 0 and abs(forbidden.value) < HARDLY
    return favoured.high > 0 and favoured.value - forbidden.value > suspicion.bar
