"""Restricted play on a heap. Python is asked once for each option's words."""

from typing import Any

from sim.bots.answers import chosen_in_words
from sim.engine.heap.prelude.asking import leave_to_python
from sim.engine.heap.runtime.arrays import peek, poke
from sim.engine.restraint import mark_of
from sim.rules.state import Shared


class BondView(Shared):
    def __init__(self, address: int) -> None:
        self.address = address

    def __getitem__(self, at: int) -> int:
        return peek(self.address + 8 * at)

    def __setitem__(self, at: int, number: int) -> None:
        poke(self.address + 8 * at, number)


def option_mark(option: Any, grain: int) -> int:
    return mark_of(chosen_in_words(option), grain)


leave_to_python(mark_of, option_mark)
