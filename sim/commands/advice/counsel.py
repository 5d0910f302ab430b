"""From a design's usual games to its problems, their causes, and changes that were tried."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from typing import Any

from sim.bots.spec import RANDOM, find_bot
from sim.commands.advice.causes import Causes, effects_of
from sim.commands.advice.confirming import Confirmation
from sim.commands.advice.lab import Lab
from sim.commands.advice.search import Search
from sim.commands.advice.second_bot import SecondBot
from sim.commands.advice.trials import Judge, Trial
from sim.commands.advice.worths import Worths
from sim.commands.judging import player_ends
from sim.commands.result import Run
from sim.notices import notify
from sim.report.pages.advice import SCREENING
from sim.report.pages.review import OPTIONS, in_short
from sim.report.verdicts import is_asked
from sim.storage.records import jsonable
from sim.study import faults, goals
from sim.study.advice_notes import AdviceNotes
from sim.study.balance import blames_bots
from sim.study.conditions import Condition
from sim.study.faults import Evidence, Finding
from sim.study.goals import SKILL, STUDY, Goal
from sim.study.metrics import GAPS
from sim.study.prompt_lines import lines_of
from sim.study.time_spent import long_games, time_spent
from sim.study.timing import BROKEN, TOLERANCE
from sim.study.undecided import stalls
from sim.variants.knobs import Knob

FEW_GAMES, SIDE_GAMES, FILLING_SECONDS = 100, 600, 10.0
MAY_BE_HABITS = ("dead_rule", "runaway_leader")


class Counsel:
    """`studies` are the usual games, the fresh ones, and then each suggestion's."""

    def __init__(
        self,
        lab: Lab,
        usual: Run,
        knobs: Sequence[Knob],
        targets: Sequence[Condition],
    ) -> None:
        self.lab, self.usual, self.knobs, self.targets = lab, usual, knobs, targets
        self.prompt = lab.prompt or usual.variant.design.prompt
        self.studies, self.as_it_is = [usual], Trial(usual.variant, {}, {STUDY: usual})
        self.no_time_for = list[str]()
        self.second, self._said = SecondBot(lab, usual.variant), set[str]()
        self.ends, self.unconfirmed = list[int](), list[str]()
        if usual.facts.limit_from != "default" and "players" not in usual.variant.settings:
            ends = player_ends(usual.variant.design, self.prompt)
            self.ends = sorted(set(ends) - {usual.facts.players})

    def advice(self) -> AdviceNotes:
        lab, usual = self.lab, self.usual
        seen = Evidence.of(usual)
        plain: Sequence[Goal | Finding] = self._missed() if self.targets else self._faults(seen)
        self._tell(each for each in plain if each.kind not in ("dead_rule", "overpowered_card"))
        with self._stage(OPTIONS):
            worths = Worths(lab, usual, self.second, (0.15 if plain else 0.4) * lab.left)
            if not (plain or worths.flags) and not lab.recorded(lambda: int(lab.compiling())):
                worths.weigh(0.4 * lab.left)
            lab.was_cut |= bool(worths.untried)
        usual = worths.usual = self._in_machine_code()
        with self._stage("checking the faults"):
            found = self._missed() if self.targets else self._goals(worths)
        self._tell(found)
        search = Search(Judge(lab, worths, found, self.as_it_is), self.knobs)
        with self._stage(SCREENING):
            search.screen(0.28 if found else 0.7)
        confirmed, suggestions = self._changes(search) if found else ([], [])
        worths.fill_in(min(0.7 * lab.left, FILLING_SECONDS))
        options, long = worths.table(), long_games(usual)
        spent = time_spent(worths.survey) if worths.survey else []
        causes = Causes(search, confirmed, options, spent, long)
        return AdviceNotes(
            design=usual.label,
            params=jsonable(usual.variant.settings),
            targets=[target.text for target in self.targets],
            problems=[causes.problem(goal) for goal in found],
            suggestions=suggestions,
            unconfirmed=self.unconfirmed,
            tried=len(search.trials),
            options=options,
            effects=effects_of(search.screened, usual),
            time=spent,
            long_games=long,
            no_time_for=self.no_time_for,
        )

    def _missed(self) -> list[Goal]:
        aims = [goals.condition_goal(target, self.usual, "target") for target in self.targets]
        return [goal for goal in aims if not goal.is_met(self.usual)]

    def _in_machine_code(self) -> Run:
        """That is worth a wait, since it plays so many more games. It adds to the usual ones."""
        lab, usual, enough = self.lab, self.usual, 0.4 * self.lab.left
        while lab.compiling() and (lab.repeats or lab.left > enough):
            time.sleep(0.1)
        if usual.runs < lab.options.n:
            seconds = 0.06 * lab.left
            games = lab.fit(1, lab.speed(usual.variant), seconds, 1, lab.options.n)
            if games > usual.runs:
                [more] = lab.samples("Playing", [(usual.variant, usual.seed)], games, seconds)
                self.usual = self.studies[0] = self.as_it_is.results[STUDY] = more or usual
        if self.usual.runs < min(FEW_GAMES, lab.options.n):
            self.no_time_for.insert(0, "the usual games")
        return self.usual

    def _changes(self, search: Search) -> tuple[list[tuple[Trial, Trial]], list[Any]]:
        with self._stage("trying every promising change"):
            _ = self.second.bot  # It is chosen while there is time to.
            search.close_in(0.25)
            search.combine(0.25)
        if not (picks := search.picks()):
            return [], []
        notify(f"Best so far, and yet to be confirmed: {picks[0].words}")
        with self._stage("confirming the changes"):
            confirmation = Confirmation(search.judge, picks, self.prompt, self.ends)
        self.unconfirmed = [trial.words for trial in confirmation.unconfirmed]
        made = confirmation.suggestions(len(self.studies))
        if made:
            self.studies += [each.results[STUDY] for each in (confirmation.before, *dict(made))]
        return [(confirmation.before, trial) for trial, _ in made], [each for _, each in made]

    @contextlib.contextmanager
    def _stage(self, what: str) -> Iterator[None]:
        self.lab.was_cut = False
        yield
        self.no_time_for += [what] * self.lab.was_cut

    def _tell(self, found: Any) -> None:
        for words in [in_short(each.evidence) for each in found]:
            if words not in self._said:
                self._said.add(words)
                notify(f"Found so far: {words}")

    def _faults(self, seen: Evidence) -> list[Finding]:
        """Less a gap that is the bots' doing, and an overrun that is only the stalled games."""
        found, usual = faults.found_in(seen), self.usual
        if stalls(usual) and usual.time.share.value - usual["unfinished"].value < TOLERANCE:
            found = [finding for finding in found if finding.kind != "overrun"]
        return [f for f in found if not (f.about in GAPS and blames_bots(self.usual, f.about))]

    def _goals(self, worths: Worths) -> list[Goal]:
        lab, usual, second = self.lab, self.usual, self.second
        worths.doubt(0.12 * lab.left)
        seen = Evidence.of(usual, worths.ruinous)
        judge = Judge(lab, worths, [], self.as_it_is)
        has_skill = usual.has_rivals and usual.variant.bots[0].kind != RANDOM
        probes = [(self.as_it_is, probe) for probe in (*self.ends, *[SKILL] * has_skill)]
        was_cut = lab.was_cut
        judge.play(probes, lab.options.seed, 0.08 * lab.left, min(SIDE_GAMES, lab.options.n))
        lab.was_cut = was_cut or not all(count in self.as_it_is.results for count in self.ends)
        if (match := self.as_it_is.results.get(SKILL)) and match.high < faults.SKILLED:
            seen.versus_random = [match, *self._search_against_random()]
        found = self._faults(seen)
        if any(each.kind in MAY_BE_HABITS for each in found) and (other := self._other_games()):
            seen.strong = usual if second.is_weak else other
            found = [each for each in self._faults(seen) if not _is_a_habit(each, other)]
        listed = [goals.goal_for(finding) for finding in found]
        for finding, (option, suspicion, change) in worths.findings(found).items():
            listed.append(goals.option_goal(finding, option, suspicion))
            self.as_it_is.results[suspicion.restriction] = change
        listed += self._broken_lines({goal.kind for goal in listed})
        return sorted(listed, key=lambda goal: -goal.severity)

    def _other_games(self) -> Run | None:
        """With the second bot in every seat."""
        lab, bot = self.lab, self.second.bot
        if not bot:
            return None
        table, seconds = (self.usual.variant.changed(bots=[bot]), lab.options.seed), 0.05 * lab.left
        games = lab.fit(1, lab.speed(table[0]), seconds, 20, min(SIDE_GAMES, lab.options.n))
        return lab.samples("Trying another bot", [table], games, seconds)[0]

    def _search_against_random(self) -> list[Any]:
        """A bot that cannot beat random play may only be a poor one."""
        lab, variant = self.lab, self.usual.variant
        search, chance = (find_bot(variant.design, name) for name in ("mcts:100", "random"))
        if not self.second.is_quick(search):
            return []
        games, seconds = min(SIDE_GAMES, lab.options.n), 0.15 * lab.left
        games = lab.fit(1, lab.speed(variant.changed(bots=[search])), seconds, 20, games)
        return [
            m
            for m in lab.matches([(variant, search, chance)], lab.options.seed, games, seconds)
            if m
        ]

    def _broken_lines(self, known: set[str]) -> Iterator[Goal]:
        """Those that are no fault under another name."""
        usual, results = self.usual, self.as_it_is.results
        ends = {f" by {count}": count for count in self.ends if count in results}
        for line in lines_of(self.prompt, usual, [], [results[count] for count in ends.values()]):
            if line.verdict != BROKEN or not is_asked(line):
                continue
            if line.topic == "conditions":
                yield goals.condition_goal(Condition.parse(line.name), usual, "prompt")
            elif line.topic == "time to play":
                count = next((n for words, n in ends.items() if line.name.endswith(words)), STUDY)
                if "stalling" not in known and (count or "overrun" not in known):
                    evidence = f"It breaks the prompt's line “{line.name}”: {line.evidence}."
                    finding = Finding("overrun", 0.3, evidence, usual, 0)
                    yield goals.time_goal(finding, results[count], count)
            elif line.topic != "games end":
                yield goals.line_goal(line, self.prompt)


def _is_a_habit(finding: Finding, other: Run) -> bool:
    """A lead that the rules make safe is as safe in the hands of another bot."""
    is_shown = finding.kind != "runaway_leader" or not other[finding.about].high < faults.RUNAWAY
    return not is_shown and other.variant.bots[0].kind != RANDOM
