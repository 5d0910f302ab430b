"""One walk copies a position, as `sim.rules.copying` does, or gathers it into its other half.

An object that has been moved has the new address, negated, for its header until the walk ends.
"""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime import dicts, sets
from sim.engine.heap.runtime.comparing import is_frozen
from sim.engine.heap.runtime.memory import (
    allocate,
    base_of,
    check_depth,
    copy_words,
    is_object,
    row,
    size_of,
    stop,
)
from sim.engine.heap.runtime.primitives import header, set_header, shift_down, state, unsigned_below
from sim.engine.heap.values import DATA, FIRST, LENGTH, ROOM, Value, Word

FLAGS = v.FIXED | v.KNOWN | v.MUTABLE
# A position is gathered once it has made this much more, so that it stays in the processor's cache.
ROOM_TO_GROW = 1 << 19


@inline
def _own_data(twin: Value, words: int, more: int) -> None:
    data = allocate(words + more)
    copy_words(data, twin[DATA], words)
    twin[DATA] = data


@raw
def _holds_atoms(held: Value) -> bool:
    for at in range(held[ROOM]):
        key = held[DATA][2 * at + 1]
        if key and is_object(key):
            head = header(key)
            kind = head & 255 if head > 0 else v.TUPLE
            is_atom = kind <= v.STR or kind == v.RANGE or kind == v.CLASS
            if not (is_atom or (kind == v.OBJECT and row(head, v.IS_FROZEN) == 2)):
                return False
    return True


@raw
def _move(value: Value) -> Value:
    head = header(value)
    if head < 0:
        return -head
    if state.high:
        if not state.low <= value < state.high:
            return value
    elif head & v.FIXED:
        if not (state.thaws and head & v.MUTABLE):
            return value
        head &= ~FLAGS
    elif row(head, v.IS_FROZEN) and is_frozen(value):
        return value
    kind = head & 255
    words = base_of(kind) + shift_down(head, 32)
    twin = allocate(words)
    set_header(twin, head)
    copy_words(twin + 8, value + 8, words - 1)
    if kind == v.LIST:
        _own_data(twin, twin[LENGTH], 2)
        twin[ROOM] = twin[LENGTH] + 2
    elif kind == v.DICT:
        dicts.own_entries(twin)
    elif kind == v.SET and not state.high:
        sets.own_slots(twin, _holds_atoms(twin))
    elif kind == v.SET or kind == v.ARRAY:
        _own_data(twin, 2 * twin[ROOM] if kind == v.SET else twin[LENGTH], 0)
    elif kind == v.STR:
        _own_data(twin, twin[v.BYTES] + 7 >> 3, 0)
    queue = state.work + 16 * state.queued
    queue[0], queue[1] = value, header(value)
    state.queued += 1
    set_header(value, -twin)
    return twin


@inline
def _move_each(words: Word, count: int, stride: int) -> None:
    for at in range(count):
        word = words[at * stride]
        if is_object(word) and word:
            words[at * stride] = _move(word)


@raw
def _move_contents(twin: Value) -> None:
    kind = header(twin) & 255
    if kind == v.LIST:
        _move_each(twin[DATA], twin[LENGTH], 1)
    elif kind == v.DICT:
        _move_each(twin[DATA] + 8, twin[v.FILLED], 3)
        _move_each(twin[DATA] + 16, twin[v.FILLED], 3)
    elif kind == v.SET:
        _move_each(twin[DATA] + 8, twin[ROOM], 2)
    if kind == v.BIG or kind == v.WEAK:
        return
    shared = 0 if state.high else row(header(twin), v.SHARED_FIELDS)
    state.thaws = 2 if shared and state.thaws else state.thaws
    for at in range(size_of(twin)):
        if not (at < 63 and shared >> at & 1):
            _move_each(twin + 8 * (base_of(kind) + at), 1, 1)


@raw
def _walk(root: Value, low: Word, high: Word, thaws: Word) -> Value:
    """With `high`, all that lies from `low` to there is moved. Without, all that can change."""
    state.low, state.high, state.thaws, state.queued, done = low, high, thaws, 0, 0
    twin = _move(root) if is_object(root) else root
    while done < state.queued:
        _move_contents(-header(state.work[2 * done]))
        done += 1
    for at in range(done):
        if state.work[2 * at + 1] & 255 == v.WEAK:
            link = -header(state.work[2 * at])
            target = link[FIRST]
            if is_object(target) and header(target) < 0:
                link[FIRST] = -header(target)
            elif not high or low <= target < high:
                link[FIRST] = v.NONE
    for at in range(0 if high else done):
        set_header(state.work[2 * at], state.work[2 * at + 1])
    return twin


@raw
def clone(value: Value) -> Value:
    """Constants are copied too."""
    twin = _walk(value, 0, 0, 1)
    if state.thaws == 2:
        stop("a copy of a pile")
    return twin


@inline
def work_in(port: Word) -> None:
    state.port, state.top, state.limit = port, port[v.TOP], port[v.START] + v.HALF_BYTES


@inline
def _settle(port: Word, root: Value) -> None:
    port[v.ROOT] = root
    port[v.DUE] = state.top + 2 * (state.top - port[v.START]) + ROOM_TO_GROW


@raw
def copy_position(port: Word, source: Word) -> None:
    """It points to what cannot change in its source, which must stay put while it is in use."""
    port[v.TOP], port[v.SOURCE] = port[v.START], source
    work_in(port)
    _settle(port, _walk(source[v.ROOT], 0, 0, 0))


@raw
def collect(port: Word) -> None:
    """No function may be under way."""
    low, high = port[v.START], state.top
    port[v.START], port[v.OTHER_HALF] = port[v.OTHER_HALF], low
    port[v.TOP] = port[v.START]
    work_in(port)
    _settle(port, _walk(port[v.ROOT], low, high, 0))


@inline
def is_due() -> bool:
    return state.top > state.port[v.DUE]


@raw
def allocate_beside(value: Value) -> int:
    """New objects now go in the position that holds this one. Gives the port to go back to."""
    before = port = state.port
    while not unsigned_below(value - port[v.START], v.HALF_BYTES):
        if not (port := port[v.SOURCE]):
            stop("a note on something that all games share")
    allocate_in(port)
    return before


@raw
def allocate_in(port: int) -> None:
    state.port[v.TOP] = state.top
    work_in(port)


@raw
def _freeze(value: Value) -> None:
    """A card's effect may be a closure. A later change to one of its variables stops the game."""
    if is_frozen(value):
        return
    check_depth()
    kind = header(value) & 255
    is_record = (kind == v.TUPLE or kind == v.OBJECT) and row(header(value), v.IS_FROZEN)
    if not (is_record or kind == v.FUNCTION or kind == v.CELL):
        stop("a card that holds something that can change")
    set_header(value, header(value) | v.FIXED)
    for at in range(size_of(value)):
        _freeze(value[FIRST + at])


@raw
def share(value: Value) -> None:
    """A card is never copied, so it may not change."""
    if is_frozen(value):
        return
    for at in range(size_of(value)):
        if header(value) & 255 != v.OBJECT:
            stop("a card that holds something that can change")
        _freeze(value[FIRST + at])
    set_header(value, header(value) | v.FIXED)
