"""How the play loop and the search, which Numba compiles, reach a position in a heap."""

from typing import Any

import numpy as np

from sim.bots import spec
from sim.engine import position as actions
from sim.engine.heap.values import FAILED, PENDING, SECRETS
from sim.engine.match import Match
from sim.engine.native.handle import Handle, call_entry, copy_words
from sim.engine.native.layout import Link, Packed
from sim.engine.restraint import BINDS
from sim.rules.moves import Moves
from sim.rules.table import Table

STOPPED = "a step that is left to Python"


class HeapHandle(Handle):
    """Its `table` only mirrors the position's own. A copy is made when it is first acted on."""

    table: Any

    def __init__(
        self, entry: int, port: np.ndarray, table: Table, packed: Packed, legal: Moves, answers: Any
    ) -> None:
        self.entry, self.port, self.address = entry, port, port.ctypes.data
        self.table, self.table_address, self.size = Link(table), packed.address, len(packed.words)
        self.legal, self.answers = legal, answers

    @property
    def secrets(self) -> bool:  # type: ignore[override]
        return self.port[SECRETS] != 0

    def call(self, action: int, argument: int) -> int:
        answer = call_entry(self.entry, self.address, action, argument, 0)
        if self.port[FAILED]:
            raise ValueError(STOPPED)
        return answer

    def copy_from(self, other: Any) -> None:
        copy_words(self.table_address, other.table_address, self.size)
        self.port[PENDING], self.port[SECRETS] = other.address, other.port[SECRETS]

    def digest(self) -> tuple[int, int]:
        return self.call(actions.IDENTITY, 0), 0


class HeapMatch(Match):
    """A scripted bot's position imagines the secrets itself, and only if there is a choice."""

    def __init__(self, bond: np.ndarray, *given: Any) -> None:
        super().__init__(*given)
        self.bond = bond

    def choose(self) -> int:
        real, move = self.real, self.pick()
        if self.bond[BINDS] and real.call(actions.NARROW, move):
            self.decisions[real.table.seat] -= 1
            move = self.pick()
            real.call(actions.WIDEN, 0)
        return move

    def ask_script(self, seat: int, dice: int) -> int:
        real, work = self.real, self.work
        if real.legal.count == 1:
            return real.legal[0]
        work.copy_from(real)
        work.table.real, work.table.dice = False, dice
        for index in range(spec.MOST_SETTINGS):
            work.answers[index] = self.settings[seat, index]
        return work.ask(int(self.scripts[seat]))

    def consult(self, seat: int, dice: int) -> int:
        raise ValueError(STOPPED)
