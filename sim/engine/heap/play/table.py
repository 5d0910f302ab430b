"""The table in a position's heap, and its log, which lies with the play loop."""

import operator
from collections.abc import Iterator
from typing import Any

import numpy as np

from sim.engine.heap.marks import as_written, brief, stands_for
from sim.engine.heap.prelude.arrays import array_of
from sim.engine.heap.runtime import arrays, copying, dicts, inquiry
from sim.engine.heap.runtime.arrays import peek, poke
from sim.engine.heap.runtime.memory import stop
from sim.engine.script.table import ScriptTable, choose_sealed, listing
from sim.rules import log as acts
from sim.rules.dice import mix, place_of
from sim.rules.piles import Pile
from sim.rules.state import Shared
from sim.rules.table import PerSeat

_listing = as_written(listing)


@stands_for(mix)
@brief
def mixed(number: int) -> int:
    return inquiry.mixed(number)


@stands_for(listing)
def options_in(options: Any) -> list[Any]:
    if type(options) is Pile or type(options) is tuple or type(options) is range:
        options = list(options)
    return (type(options) is list and dicts.distinct(options)) or _listing(options)


class Sheet(Shared):
    """One of the log's arrays, whose first dimension is the game."""

    def __init__(self, array: np.ndarray) -> None:
        self.address, self.shape = array.ctypes.data, array.shape
        self.holds_floats = array.dtype == np.float64

    def place(self, at: tuple[int, ...]) -> int:
        place = 0
        for given, size in zip(at, self.shape):
            index = operator.index(given)
            if not 0 <= index < size:
                stop("a column that the results do not have")
            place = place * size + index
        return self.address + 8 * place

    def __getitem__(self, at: tuple[int, ...]) -> Any:
        return arrays.peek_float(self.place(at)) if self.holds_floats else peek(self.place(at))

    def __setitem__(self, at: tuple[int, ...], number: Any) -> None:
        if self.holds_floats:
            arrays.poke_float(self.place(at), number)
        else:
            poke(self.place(at), number)


class LogView(Shared):
    """`at` gives the address of each of a packed `Log`'s numbers."""

    def __init__(self, log: acts.Log, at: Any) -> None:
        self.fired, self.measures = Sheet(log.fired), Sheet(log.measures)
        self.tags, self.cards, self.card_columns = (
            Sheet(log.tags),
            Sheet(log.cards),
            log.card_columns,
        )
        self._events, self._turns_of = log.events.ctypes.data, log.turns_of.ctypes.data
        self._size, self._row, self._stream, self._key = map(at, ("size", "row", "stream", "key"))
        self._phase, self._phases, self._continued = map(at, ("phase", "phases", "continued"))

    @property
    def row(self) -> int:
        return peek(self._row)

    @property
    def phase(self) -> int:
        return peek(self._phase)

    @phase.setter
    def phase(self, number: int) -> None:
        poke(self._phase, number)

    @property
    def phases(self) -> int:
        return peek(self._phases)

    @phases.setter
    def phases(self, number: int) -> None:
        poke(self._phases, number)

    @property
    def continued(self) -> bool:
        return peek(self._continued) & 1 == 1

    @continued.setter
    def continued(self, truth: bool) -> None:
        poke(self._continued, truth)

    def open_turn(self, seat: int) -> int:
        poke(self._turns_of + 8 * seat, turns := peek(self._turns_of + 8 * seat) + 1)
        poke(self._key, key := mix(peek(self._stream) + place_of(turns, seat)))
        return key

    def add(self, kind: int, seat: int, amount: float, detail: int, turn: int, stage: int) -> None:
        if not amount >= 0 or (size := peek(self._size)) == acts.CAPACITY:
            stop("an act that the log cannot take")
        if kind == acts.DECIDE or kind >= acts.ROLL:
            poke(self._key, peek(self._key) + 1)
        event = (
            kind,
            seat,
            int(amount * 1000 + 0.5),
            detail,
            turn,
            stage,
            self.phase,
            peek(self._key),
        )
        for column, number in enumerate(event):
            poke(self._events + 64 * size + 8 * column, number)
        poke(self._size, size + 1)


class HeapTable(ScriptTable):
    """A loop over `each_at_once` that is left early stays among the `open_loops`.

    Python ends such a loop as it frees it, which machine code cannot see, so it stops.
    """

    derived = (*ScriptTable.derived, "open_loops")

    def __init__(self, players: int, log: Any, *rest: Any) -> None:
        super().__init__(players, log, *rest)
        self.script: Any = None
        self.open_loops = 0

    def all_choose(self, options_by_seat: Any, question: str = "", again: Any = None) -> list[Any]:
        return choose_sealed(self, options_by_seat, question, again)

    def each_at_once(self) -> Iterator[int]:
        mover = self.seat
        self.together()
        self.open_loops += 1
        for seat in range(self.players):
            if self.is_in(seat):
                self.hand_to(seat)
                yield seat
        self.open_loops -= 1
        self.hand_to(mover)
        self.in_turn()

    def card_odds(self, seat: int, card: int, odds: float, dealt: bool) -> None:
        """It comes for every kind of card at every draw, so it goes straight to the words."""
        if self.real:
            log: Any = self.log
            row = log.cards.place((log.row, card, acts.DEALT + seat)) - 8 * (acts.DEALT + seat)
            arrays.add_float(row + 8 * acts.VARIANCE, odds * (1 - odds))
            arrays.add_float(row + 8 * (acts.DEALT + seat), int(dealt) - odds)

    def per_seat(self, value: Any) -> list[Any]:
        return PerSeat([copying.clone(value) for _ in range(self.players)])

    def take_in_lists(self) -> None:
        self.scores = self._as_array(self.scores, True)
        self.roles, self.teams = (
            self._as_array(self.roles, False),
            self._as_array(self.teams, False),
        )
        self._own_arrays = self.scores, self.roles, self.teams

    def _as_array(self, given: Any, holds_floats: bool) -> Any:
        if not isinstance(given, list | tuple | np.ndarray) or len(given) != self.players:
            stop("scores, roles or teams that are not one number for each seat")
        is_ready = type(given) is np.ndarray and arrays.holds_floats(given) == holds_floats
        return given if is_ready else array_of(given, holds_floats)
