"""A quick trial that picks a bot for a design with none of its own.

It depends on the design and its parameters alone, so every command picks the same bot.
"""

import contextlib
import functools
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sim.bots.spec import SEARCH, Bot, find_bot
from sim.commands.duels import FIRST_GAMES, WORTH_COMPILING, duel, effort_in, games_in
from sim.commands.orders import Order
from sim.engine.native.availability import why_no_compiler
from sim.errors import InputError
from sim.rules.limits import RUNS
from sim.storage.played import games_cache
from sim.storage.records import json_text, record_of
from sim.storage.writing import write_whole
from sim.study.notes import Score
from sim.study.study import Study
from sim.variants.facts import NO_EDGE, SLOW_SEARCH, WEAK_SEARCH, Pick
from sim.variants.keys import Key
from sim.variants.variant import Variant
from sim.workers import effort

if TYPE_CHECKING:
    from sim.commands.session import Session

# The quickest first. Of each kind, only the first that is quick enough is tried.
SLOWEST = "mcts:100"
ENTRANTS = (("greedy",), ("human",), (SLOWEST, "mcts:30"))
# Seconds of one core, by counted work: for a study of at least so many games, and for a match.
STUDY_SECONDS, FEWEST_RUNS, MATCH_SECONDS = 20.0, 200, 1.5
PILOT_RUNS, MOST_GAMES, CLEAR_EDGE = 4, 200, 0.55


def pick_bot(work: "Session", variants: Sequence[Variant]) -> Pick:
    """The best free bot in the first variant, of those that are quick enough in them all."""
    home = None if any(variant.unknown for variant in variants) else games_cache()
    digests = list(dict.fromkeys(variant.digest for variant in variants))
    key = Key(_rules_of_trial(), digests, work.engine == "python", why_no_compiler())
    file = home and home / key.text / "pick.json"
    if file:
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            return record_of(json.loads(file.read_bytes()), Pick)
    pick = _Trial(work, variants).pick()
    if file:
        with contextlib.suppress(InputError):
            write_whole(file, json_text(pick))
    return pick


@functools.cache
def _rules_of_trial() -> list[bytes]:
    files = Path(__file__), Path(__file__).with_name("duels.py"), Path(effort.__file__)
    return [file.read_bytes() for file in files]


class _Trial:
    def __init__(self, work: "Session", variants: Sequence[Variant]) -> None:
        self.work, self.variant = work, variants[0]
        self.random = find_bot(self.variant.design, "random")
        self.aimless = self.pilot(self.random)
        self.efforts = [effort_in(work, self.variant, SLOWEST)]
        for other in {v.digest: v for v in variants if v.digest != self.variant.digest}.values():
            with contextlib.suppress(InputError):  # for its own games to report
                self.efforts.append(effort_in(work, other, SLOWEST))
        self.seconds = {"random": self.cost(self.random)}
        self.too_slow: list[str] = []

    def pilot(self, bot: Bot) -> Study:
        order = Order(self.variant.changed(bots=[bot]), PILOT_RUNS)
        return self.work.play([order], f"Trying {bot.label}")[0]

    def cost(self, bot: Bot) -> float:
        return max(each.seconds(bot) for each in self.efforts)

    def pick(self) -> Pick:
        if not any(each.choices for each in self.efforts):
            return Pick("random", RUNS, [], [], None, "")
        best, edge, tried = self.random, None, [self.random]
        for bot in filter(None, map(self.entrant, ENTRANTS)):
            tried.append(bot)
            # A slower bot must win by a standard error, so that a small edit seldom changes it.
            if (found := self.match(bot, best)).score + found.low > 1:
                best, edge = bot, found if best is self.random else None
        if best is not self.random:
            edge = edge or self.match(best, self.random)
        affords = max(games_in(STUDY_SECONDS, self.seconds[best.label]), FEWEST_RUNS)
        return Pick(
            best.label,
            RUNS if best is self.random else min(affords, RUNS),
            [bot.label for bot in tried],
            self.too_slow,
            (edge.score, edge.low, edge.high) if edge else None,
            self.why_train(best, edge, tried[-1].kind == SEARCH),
        )

    def entrant(self, names: Sequence[str]) -> Bot | None:
        for bot in (find_bot(self.variant.design, name) for name in names):
            if (seconds := self.cost(bot)) * FEWEST_RUNS > STUDY_SECONDS:
                continue
            pilot = self.pilot(bot)
            # Looking one move ahead, a bot can go round in circles. That is no fault of the game.
            if (
                bot.kind != SEARCH
                and pilot["unfinished"].value > self.aimless["unfinished"].value + 0.5
            ):
                return None
            seconds *= max(float(pilot.column("moves").mean()) / max(self.efforts[0].moves, 1), 1)
            if seconds * FEWEST_RUNS <= STUDY_SECONDS:
                self.seconds[bot.label] = seconds
                return bot
        self.too_slow.append(bot.name)
        return None

    def match(self, bot: Bot, rival: Bot) -> Score:
        a_game = (self.seconds[bot.label] + self.seconds[rival.label]) / 2
        # A small game's trial is kept short enough for Python, so that it needs no compiling.
        in_python = replace(self.efforts[0], compiles=False)
        if in_python.seconds(find_bot(self.variant.design, SLOWEST)) <= WORTH_COMPILING:
            a_game = (in_python.seconds(bot) + in_python.seconds(rival)) / 2
        most = min(max(games_in(MATCH_SECONDS, a_game), FIRST_GAMES), MOST_GAMES)
        return duel(self.work, self.variant, bot, rival, most)

    @staticmethod
    def why_train(best: Bot, edge: Score | None, searched: bool) -> str:
        if not searched:
            return SLOW_SEARCH
        if not (edge and edge.low > 0.5 and edge.score >= CLEAR_EDGE):
            return NO_EDGE
        return "" if best.kind == SEARCH else WEAK_SEARCH
