"""The workshop for a design that is compiled as it stands."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from sim.bots import spec
from sim.bots.spec import Bot
from sim.engine.heap import values as v
from sim.engine.heap.image import Full
from sim.engine.heap.play.handle import STOPPED, HeapHandle, HeapMatch
from sim.engine.heap.play.position import MIRRORED, HeapPosition, Mirror
from sim.engine.heap.play.table import HeapTable, LogView
from sim.engine.heap.program import Program
from sim.engine.heap.running import Running
from sim.engine.match import Match
from sim.engine.native.cache import Compiled, Crash
from sim.engine.native.layout import NotNative, Packer
from sim.engine.restraint import BOND
from sim.engine.traits import hooks, rule_hooks, survey, whole_survey
from sim.engine.workshop import Workshop
from sim.rules.game import overrides, secret_parts
from sim.rules.moves import Moves
from sim.rules.table import Table

_NOT_ASKED = {"random_move", "duration"}


class HeapWorkshop(Workshop):
    """`solve` and the bot `perfect` need positions that can be shelved, which these cannot."""

    on_heap = True

    def _prepare(self) -> None:
        game, design, self._packer = self.game, type(self.game), Packer()
        if secret_parts(game) or whole_survey(game).may_make_secrets:
            raise NotNative("it has a part that imagines its own secrets")
        log = LogView(self.log, functools.partial(self._address, self.log))
        table = HeapTable(game.players, log, game.cooperative, bool(game.low_score_wins))
        table.marks_turns = overrides(design, "play_game")
        root = HeapPosition(self._tools.copier.copy(game, {}), table, self.traits, self.scripts)
        root.asks_what_is_known = "could_be" in survey(game, rule_hooks(design)).names
        names = sorted(hooks(design) - _NOT_ASKED)
        rules = [getattr(design, name).__code__ for name in ("start", "take_turn", "play_game")]
        self.program = Program(
            root, names, [code.co_varnames[code.co_argcount - 1] for code in rules]
        )
        self.key, self._watching = self.program.key, np.zeros(1, np.int64)
        self._bond = np.zeros(len(BOND), np.int64)

    @functools.cached_property
    def _loaded(self) -> Program:
        try:
            self.program.load(self._tools.copier)
        except (Full, RecursionError):
            raise NotNative("its values are too many, or lie too deep") from None
        return self.program

    def _address(self, packed: Any, name: str) -> int:
        layout, start = self._packer.locate(packed)
        return start + 8 * layout.fields[name].slot

    def position(self, shelved: bool = False) -> Any:
        program, game, legal = self._loaded, self.game, Moves()
        table = Table(game.players, self.log, game.cooperative, bool(game.low_score_wins))
        packed, port = self._packer.pack(table), program.running.new_port()
        at = {name: self._address(table, name) for name in MIRRORED}
        for name in ("scores", "roles", "teams"):
            at[name] = packed.address + int(packed.words[packed.layout.fields[name].slot])
        at |= {name: self._address(legal, name) for name in ("count", "tied")}
        at |= {"listed": legal.items.ctypes.data, "answers": self._answers.ctypes.data}
        at |= {"secrets": port.ctypes.data + 8 * v.SECRETS, "watching": self._watching.ctypes.data}
        program.open(port, Mirror(at, self._bond.ctypes.data))
        port[v.SECRETS] = self.traits.secrets
        return HeapHandle(program.entry, port, table, packed, legal, self._answers)

    def match(self, positions: Sequence[Any], bots: Sequence[Bot], *rest: Any) -> Match:
        return HeapMatch(self._bond, positions, self.log, bots, self.scripts, *rest)

    def driver(self, target: Any) -> Any:
        looks_ahead = not set(target.kinds) <= {spec.RANDOM, spec.SCRIPTED}
        return _Driver(super().driver(target), self._loaded.running, self._watching, looks_ahead)


class _Driver:
    """Says what stopped a game, and where."""

    def __init__(self, match: Compiled, running: Running, watching: Any, looks_ahead: bool) -> None:
        self._match, self._running = match, running
        self._watching, self._looks_ahead = watching, looks_ahead

    def dispatch(self, action: int, first: int, second: int) -> int:
        self._watching[0] = self._looks_ahead
        try:
            return self._match.dispatch(action, first, second)
        except Crash as crash:
            interruption, self._running.interruption = self._running.interruption, None
            if interruption:
                raise interruption from None
            raise Crash(self._running.why if str(crash) == STOPPED else str(crash)) from None
