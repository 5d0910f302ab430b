"""A compiled position, reached by address, so that one compiled search serves every game."""

import numpy as np

from sim.engine import position as actions
from sim.engine.native.cache import entry_of
from sim.engine.native.layout import Link, Packer
from sim.engine.position import Position
from sim.rules.dice import mix
from sim.rules.state import Shared, fixed

SHELF_BYTES = 2**30


def call_entry(entry: int, target: int, action: int, first: int, second: int) -> int:
    raise NotImplementedError("only machine code calls this")


def copy_words(target: int, source: int, count: int) -> None:
    raise NotImplementedError("only machine code calls this")


# The compiler swaps each for the intrinsic of that name in `records`.
call_entry.native, copy_words.native = "call_entry", "copy_words"  # type: ignore[attr-defined]


class Handle(Shared):
    """Has the methods of `Position`, for compiled callers only."""

    def __init__(self, position: Position, packer: Packer, shelved: bool = False) -> None:
        packed = packer.pack(position)
        self.entry = entry_of(packed.layout)
        self.address, self.words = packed.address, packed.words
        self.table, self.legal = Link(position.table), position.legal
        self.answers = position.answers
        self.secrets, self.reads_turn = position.secrets, position.reads_turn
        self.opens_turns = position.opens_turns
        self.compared = fixed(packed.compared)
        # The first word is the position's own list of moves, which a copy must not take over.
        assert packed.layout.fields["legal"].slot == 0
        self.size = len(packed.words) - 1
        self.shelf = np.zeros(
            (SHELF_BYTES // 8 // self.size if shelved else 1, self.size), np.int64
        )
        self.shelf_address = self.shelf.ctypes.data

    def call(self, action: int, argument: int) -> int:
        return call_entry(self.entry, self.address, action, argument, 0)

    def copy_from(self, other: "Handle") -> None:
        copy_words(self.address + 8, other.address + 8, self.size)

    def shelve(self, place: int, other: "Handle") -> bool:
        if place >= len(self.shelf):
            return False
        copy_words(self.shelf_address + place * self.size * 8, other.address + 8, self.size)
        return True

    def unshelve(self, place: int) -> None:
        copy_words(self.address + 8, self.shelf_address + place * self.size * 8, self.size)

    def digest(self) -> tuple[int, int]:
        first = second = self.call(actions.IDENTITY, 0)
        for index in range(len(self.compared)):
            word = self.words[self.compared[index]]
            first, second = mix(first ^ word), mix(second + (word ^ word >> 32) + index)
        return first, second

    def start(self) -> None:
        self.call(actions.START, 0)

    def open_turn(self) -> None:
        self.call(actions.OPEN_TURN, 0)

    def list_moves(self) -> None:
        self.call(actions.LIST_MOVES, 0)

    def play(self, move: int) -> None:
        self.call(actions.PLAY, move)

    def playout(self) -> None:
        self.call(actions.PLAYOUT, 0)

    def imagine(self, seat: int) -> None:
        self.call(actions.IMAGINE, seat)

    def ask(self, bot: int) -> int:
        return self.call(actions.ASK, bot)

    def standing(self, seat: int) -> float:
        self.call(actions.STANDING, seat)
        return self.answers[0]

    def duration(self, move: int) -> float:
        self.call(actions.DURATION, move)
        return self.answers[0]

    def end_race(self) -> None:
        self.call(actions.END_RACE, 0)

    def finish(self) -> None:
        self.call(actions.FINISH, 0)
