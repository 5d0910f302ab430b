"""Going through anything. A loop is what it goes over and a cursor, so it is plain data."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.bigs import to_int
from sim.engine.heap.runtime.calling import call, method, resume
from sim.engine.heap.runtime.memory import check_depth, is_object, kind_of, pair, size_of, stop
from sim.engine.heap.runtime.numbers import boxed, for_numpy
from sim.engine.heap.runtime.primitives import header, state, unsigned_below
from sim.engine.heap.values import DATA, END, FIRST, LENGTH, UNSET, Value, Word


@raw
def _iterable(value: Value) -> Value:
    found = method(value, v.LISTED)
    found = found if found else method(value, v.ITER)
    value = call(found, 1, value, 0, 0) if found else v.NONE
    if not v.TUPLE <= kind_of(value) <= v.FRAME:
        stop("a loop over something that only Python can go through")
    return value


@inline
def iterable(value: Value) -> Value:
    """What `step` can go through, from the cursor ZERO."""
    if is_object(value) and v.TUPLE <= header(value) & 255 <= v.FRAME:
        return value
    return _iterable(value)


@raw
def iterator(value: Value) -> Value:
    value = iterable(value)
    return value if header(value) & 255 >= v.ITERATOR else pair(v.AN_ITERATOR, value, v.ZERO)


@inline
def _place(cursor: Value, stamp: Word) -> int:
    """The upper part of a cursor tells whether a dict or a set has changed in the loop."""
    stamp = stamp & 0xFFFFFFF | 0x10000000
    if cursor != v.ZERO and cursor >> 33 != stamp:
        stop("a dict or a set that changes size in a loop over it")
    state.cursor = stamp << 33 | 1
    return cursor >> 1 & 0xFFFFFFFF


@raw
def _step_in_dict(held: Value, cursor: Value, view: Word) -> Value:
    for at in range(_place(cursor, held[LENGTH] + held[v.FILLED] * 8191), held[v.FILLED]):
        entry = held[DATA] + 24 * at
        if entry[1] != UNSET:
            state.cursor += 2 * at + 2
            if view == v.ITEMS:
                return pair(v.A_TUPLE, entry[1], entry[2])
            return entry[2] if view == v.VALUES else entry[1]
    return END


@raw
def array_item(array: Value, at: int) -> Value:
    word = array[DATA][at]
    if not array[v.HOLDS_FLOATS] and word << 1 >> 1 != word:
        stop("a huge number in an array")
    return for_numpy(boxed(word) if array[v.HOLDS_FLOATS] else to_int(word))


@raw
def _step_in_set(over: Value, cursor: Value) -> Value:
    slots = over[DATA]
    for at in range(_place(cursor, over[LENGTH]), over[v.ROOM]):
        if slots[2 * at + 1] and slots[2 * at + 1] != UNSET:
            state.cursor += 2 * at + 2
            return slots[2 * at + 1]
    return END


@raw
def _step(over: Value, cursor: Value) -> Value:
    kind = header(over) & 255
    if kind == v.SET:
        return _step_in_set(over, cursor)
    if kind == v.DICT or kind == v.VIEW:
        return _step_in_dict(over[FIRST] if kind == v.VIEW else over, cursor, header(over) & 0xFFFF)
    return _step_in_other(over, cursor)


@raw
def _step_in_other(over: Value, cursor: Value) -> Value:
    kind, at = header(over) & 255, cursor >> 1
    if kind == v.RANGE or kind == v.ARRAY:
        state.cursor = cursor + 2
        if at >= over[LENGTH]:
            return END
        return over[FIRST] + at * (over[FIRST + 2] - 1) if kind == v.RANGE else array_item(over, at)
    check_depth()
    if kind == v.FRAME:
        item = resume(over)
    elif over[FIRST] == v.NONE:
        item = END
    else:
        item = step(over[FIRST], over[FIRST + 1])
        over[FIRST], over[FIRST + 1] = v.NONE if item == END else over[FIRST], state.cursor
    state.cursor = v.ZERO
    return item


@inline
def step(over: Value, cursor: Value) -> Value:
    """The next item, or END. The next cursor is left in the state."""
    kind, at = header(over) & 255, cursor >> 1
    if kind > v.LIST:
        return _step(over, cursor)
    state.cursor = cursor + 2
    if kind == v.LIST:
        return over[DATA][at] if unsigned_below(at, over[LENGTH]) else END
    return over[FIRST + at] if unsigned_below(at, size_of(over)) else END


@inline
def next_or(source: Value, default: Value) -> Value:
    if not v.ITERATOR <= kind_of(source) <= v.FRAME:
        stop("next of something that is no iterator")
    item = _step(source, v.ZERO)
    return default if item == END else item
