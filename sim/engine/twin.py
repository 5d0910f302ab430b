"""Machine code follows a game that Python plays, so as to try its moves out much sooner."""

from typing import Any

from sim.bots.spec import PERSON, Bot
from sim.engine import match
from sim.engine.choice import runner_for
from sim.engine.native.cache import Crash, kept
from sim.engine.runner import Runner
from sim.engine.workshop import new_game
from sim.rules.game import Game
from sim.rules.limits import MOVES_A_GAME


class Twin:
    """It is told the `moves` as they are made, and catches up only when it is asked something."""

    def __init__(self, game: Game, engine: str) -> None:
        self._game, self._engine = game, engine
        self._runner, self._is_in_step = self._new_runner(), False
        self.moves: list[int] = []

    def _new_runner(self) -> Runner:
        game = new_game(type(self._game), self._game._settings.given)
        return runner_for(game, [Bot("twin", PERSON, {})], self._engine)

    def begin(self, seed: int, game: int) -> None:
        """It changes to machine code as soon as another process has compiled that."""
        if (code := self._runner.uncompiled) and kept(code.key):
            self._runner = self._new_runner()
        runner = self._runner
        self.moves, self._is_in_step = [], runner.shop.native and not runner.shop.traits.races
        if self._is_in_step:
            runner.match.person_has_moved[0] = False
            runner.driver.dispatch(match.OPEN_BATCH, seed, game)

    def trials(self, real: Any, dice: int) -> list[Any]:
        """Nothing, for the rest of a game, once machine code has stopped or is out of step."""
        count = real.legal.count
        try:
            self._is_in_step = self._is_in_step and self._tried(dice) == real.table.dice ^ count
        except Crash:
            self._is_in_step = False
        return self._runner.match.trials[:count].tolist() if self._is_in_step else []

    def _tried(self, dice: int) -> int:
        played, call = self._runner.match, self._runner.driver.dispatch
        call(match.PROCEED, 1, MOVES_A_GAME)
        for move in self.moves:
            played.persons_move[0], played.person_has_moved[0] = move, True
            call(match.PROCEED, 1, MOVES_A_GAME)
        self.moves = []
        return call(match.TRY_MOVES, dice, 0)
