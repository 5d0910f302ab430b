"""The play loop on the Python engine."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sim.bots import spec
from sim.bots.learned.eye import Eye
from sim.bots.learned.player import Player
from sim.engine.match import Match
from sim.errors import InputError
from sim.rules.dice import mix, place_of

Again = Callable[[list[int]], int]


class PythonMatch(Match):
    """Keeps in lists what it reads at every move, and copies for a bot only what that reads.

    An `overseer` has the last word on each choice. It gets the options, the place of the bot's
    answer, and a function that asks the bot again, among some of the places.
    """

    overseer: Callable[[list[Any], int, Again], int] | None = None

    def __init__(
        self, positions: Sequence[Any], log: Any, bots: Sequence[spec.Bot], *rest: Any
    ) -> None:
        super().__init__(positions, log, bots, *rest)
        advisers = self.work.tools.advisers
        self.advisers = [advisers[at] if at >= 0 else None for at in self.scripts]
        self.given = [
            [kind(value) for kind, value in zip(adviser.kinds, bot.settings.values())]
            if adviser
            else []
            for adviser, bot in zip(self.advisers, bots)
        ]
        for name in ("kinds", "settings", "decisions"):
            setattr(self, name, getattr(self, name).tolist())
        self.progress: np.ndarray = self.progress.data  # type: ignore[assignment]
        eyes = {b.knowledge: Eye(self.work.game, b.knowledge) for b in bots if b.knowledge}
        self.learners: list[Any] = [
            bot.knowledge and Player(eyes[bot.knowledge], **bot.settings, pulse=self.progress)
            for bot in bots
        ]

    def choose(self) -> int:
        move = self.pick()
        if not self.overseer:
            return move
        moves = list(self.real.legal)
        return moves[self.overseer(self.real.options(), moves.index(move), self.ask_again)]

    def ask_again(self, places: list[int]) -> int:
        """A scripted bot that cannot do without its answer takes any other."""
        seat = self.real.table.seat
        dice = mix(self.bot_stream + place_of(self.decisions[seat], seat))
        with self.real.offering(places):
            try:
                return places[self.place_among(seat, dice)]
            except Exception:
                return places[(dice >> 30) * len(places) >> 32]

    def place_among(self, seat: int, dice: int) -> int:
        self.decisions[seat] -= 1
        return list(self.real.legal).index(self.pick())

    def ask_script(self, seat: int, dice: int) -> int:
        return self.work.advise(self.real, self.advisers[seat], self.given[seat], dice)

    def consult(self, seat: int, dice: int) -> int:
        if self.kinds[seat] != spec.LEARNED:
            return super().consult(seat, dice)
        if not self.learners[seat]:
            raise InputError(
                "The bot learned has to be trained, which cannot be done here. Choose another "
                "bot, or use it in run, compare, sweep or play."
            )
        return self.learners[seat].choose(self.real, self.work, self.spare, dice)
