"""`review`: a critic's read of a design, most serious fault first."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from sim.bots.spec import scripted_bots
from sim.commands.advice.lab import Lab
from sim.commands.advice.second_bot import SecondBot
from sim.commands.advice.worths import Worths
from sim.commands.advise import Advise, note_advice
from sim.commands.assumptions import note_assumptions
from sim.commands.budget import OutOfTime, counts_of
from sim.commands.cross_check import note_other_bots
from sim.commands.options import Options
from sim.commands.result import Replay, Result, Run
from sim.commands.session import Order, command_for, session
from sim.commands.tournament import affordable, is_outclassed, matches
from sim.commands.tutor import Tutor
from sim.notices import notify
from sim.report.pages.review import OPTIONS, in_short, review_page
from sim.rules import limits, shell
from sim.rules.parameters import param
from sim.storage.records import jsonable
from sim.study import faults
from sim.study.faults import Evidence, Finding
from sim.study.notes import Fault, ReviewNotes, Score
from sim.study.study import Study
from sim.variants.catalogue import DesignLike
from sim.variants.variant import Variant

SIDE_RUNS, DEEPER, FOR_OTHER_BOTS = 400, 4, 0.2
USUAL, SEARCHING = "the usual games", "the games of search"


class Review(Result):
    """A row of its table is a finding: its kind, its evidence and a game to watch."""

    kind, _page, _listed = "review", review_page, "findings"
    notes: ReviewNotes

    def record_games(self) -> None:
        for place, finding in enumerate(self.notes.findings):
            film = self.watch(place).notes
            self.studies[finding.study].notes.replays[str(finding.game)] = film

    def to_json(self) -> dict[str, Any]:
        return jsonable(self.notes) | self.studies[0].doubts()

    def watch(self, finding: int = 0) -> Replay:
        """The game that shows a finding, counting findings from 0."""
        chosen = self.notes.findings[finding]
        return self.studies[chosen.study].replay(chosen.game)


def review(
    game: DesignLike,
    *,
    simulations: int = 300,
    seconds: float = 60,
    reached: str | Sequence[int] | None = None,
    advise: Advise = False,
    **options: Any,
) -> Review:
    """Look for faults with the design's bots, and with search at so many `simulations` a move.

    It always says what hangs on the bots. It keeps to about so many `seconds`.
    The games that each stage `reached` make it again.
    """
    simulations = param(1, low=10, high=limits.SIMULATIONS).accept("simulations", simulations)
    seconds = param(1.0, low=1).accept("seconds", seconds)
    counts = counts_of(reached)
    chosen = Options.of(options, n=4000)
    variant, search = Variant.of(game, chosen.params, chosen.bots), f"mcts:{simulations}"
    with session(
        "review", [variant], chosen, f"--simulations={simulations}", defining=search
    ) as whole:
        variant, chosen = whole.with_bots(variant), whole.options
        if variant.learned:
            chosen = replace(chosen, training_games=whole.tutor.counts)
        elif counts is not None and not chosen.training_games:
            whole.tutor = Tutor(whole, counts=[0])  # The review that is made again had no such bot.
        work = Lab(whole, seconds * (1 - FOR_OTHER_BOTS), counts)
        critic = _Critic(work, variant, simulations)
        seen, found = critic.seen, critic.look()
        studies = [seen.usual, *[seen.strong] * critic.searched, *seen.others]
        work.extend(seconds * FOR_OTHER_BOTS)
        work.allow(0.4)
        note_other_bots(work, seen.usual, search=search, played=studies[1:])
        if USUAL not in critic.no_time_for:
            note_assumptions(whole, seen.usual)
        findings = [_entry(finding, studies, chosen) for finding in found]
        weak = seen.search_is_weak and not critic.no_time_for
        notes = ReviewNotes(findings, variant.label, weak, no_time_for=critic.no_time_for or None)
        notes = replace(notes, options=(critic.worths and critic.worths.table()) or None)
        if variant.has_rivals:
            notes = replace(notes, round_robin=critic.round_robin, ladder=critic.ladder)
        whole.command += " " + shell.quote(f"--reached={work.reached_as_typed}")
        note_advice(whole, cast(Run, seen.usual), advise)
        return whole.deliver(Review(cast(list[Run], studies), notes))


class _Critic:
    """Gathers evidence in stages, the cheapest first, and says what it finds as it goes."""

    def __init__(self, work: Lab, variant: Variant, simulations: int) -> None:
        self.work, self.variant, self.simulations = work, variant, simulations
        self.no_time_for: list[str] = []
        self.round_robin: list[Score] = []
        self.ladder: list[Score] = []
        self.worths: Worths | None = None
        self.searched, self._said = False, set[str]()
        work.allow(0.35, needed=True)
        [usual] = work.play([variant])
        self.no_time_for += [USUAL] * work.was_cut
        self.seen = Evidence.of(usual)

    def look(self) -> list[Finding]:
        seen, variant, work = self.seen, self.variant, self.work
        usual, search = seen.usual, f"mcts:{self.simulations}"
        simple = [bot.name.replace("_", "-") for bot in scripted_bots(variant.design)]
        simple += ["greedy"] * (usual.facts.has_standing or usual.has_scores) * (not simple)
        side = min(work.options.n, SIDE_RUNS)
        games = affordable(usual, self.simulations, -(-work.options.n // 4))
        self._report()
        with self._stage("the other bots' games", 0.15):
            orders = [Order(variant.changed(bots=bot), side) for bot in simple]
            seen.others = work.play(orders, "Trying other bots")
            if variant.has_rivals:
                seen.versus_random = matches(
                    work, variant, [(b, "random", 2 * side) for b in simple]
                )
                pairs = itertools.combinations(simple, 2)
                self.round_robin += matches(work, variant, [(*pair, 2 * side) for pair in pairs])
        with self._stage(OPTIONS, 0):
            self.worths = Worths(work, usual, SecondBot(work, variant), 0.35 * work.left)
            self.worths.doubt(0.15 * work.left)
            seen.ruinous = self.worths.ruinous
        self._report()
        with self._stage(SEARCHING, 0.3):
            [strong] = work.play([Order(variant.changed(bots=search), games)], "Trying search")
            seen.search_is_weak, seen.strong = is_outclassed(work, usual, strong), strong
            self.searched = True
            self._report()
            if variant.has_rivals:
                self._match_search(simple, games)
        self.round_robin += [*seen.versus_random, *seen.versus_search, *seen.versus_deeper]
        return self._findings()

    def _match_search(self, simple: list[str], games: int) -> None:
        seen, variant, work = self.seen, self.variant, self.work
        search, weaker = f"mcts:{self.simulations}", f"mcts:{self.simulations // 10}"
        deeper = f"mcts:{min(DEEPER * self.simulations, limits.SIMULATIONS)}"
        *seen.versus_search, against_random = matches(
            work, variant, [(search, bot, games) for bot in [*simple, "random"]]
        )
        seen.versus_random.append(against_random)
        level = faults.level_with_search(seen)
        seen.versus_deeper = matches(work, variant, [(deeper, bot, games // 2) for bot in level])
        self.ladder = matches(work, variant, [(weaker, "random", games), (search, weaker, games)])

    @contextlib.contextmanager
    def _stage(self, what: str, share: float) -> Iterator[None]:
        self.work.allow(share)
        with contextlib.suppress(OutOfTime):
            yield
        self.no_time_for += [what] * self.work.was_cut

    def _findings(self) -> list[Finding]:
        found = faults.found_in(self.seen)
        found += self.worths.findings(found) if self.worths else ()
        return sorted(found, key=lambda finding: -finding.severity)

    def _report(self) -> None:
        """Search may yet find a use for a rule that seems dead, and a card's job may yet show."""
        waiting = {"dead_rule", *["overpowered_card"] * (not self.worths)}
        for finding in self._findings():
            if finding.kind not in self._said | waiting:
                self._said.add(finding.kind)
                notify(f"Found so far: {in_short(finding.evidence)}")


def _entry(finding: Finding, studies: Sequence[Study], options: Options) -> Fault:
    study = finding.study
    shown = replace(options, bots=study.facts.bots, n=study.runs)
    watch = command_for("replay", [study.variant], shown, ["--game", str(finding.game)])
    return Fault(finding.kind, finding.evidence, finding.game, studies.index(study), watch)
