"""The answers of a function of one argument under `functools.cache`, kept as constants."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.comparing import equal, hash_of
from sim.engine.heap.runtime.dicts import SPREAD
from sim.engine.heap.runtime.memory import check_depth, holder, is_of, size_of
from sim.engine.heap.runtime.outside import in_python
from sim.engine.heap.runtime.primitives import set_state_word, shift_down, state, state_word
from sim.engine.heap.values import FIRST, Value

# Asking Python is slow, so arguments that seldom come again must soon be given up on.
MOST_ASKED = 20_000


@raw
def _is_plain(value: Value) -> bool:
    if not is_of(value, v.A_TUPLE):
        return value & 1 or is_of(value, v.A_STR)
    check_depth()
    for at in range(size_of(value)):
        if not _is_plain(value[FIRST + at]):
            return False
    return True


@raw
def _asked(function: Value, argument: Value, place: int) -> Value:
    if state.asked == MOST_ASKED or not _is_plain(argument):
        return v.NONE
    state.asked += 1
    both = in_python(function, holder(v.A_TUPLE, argument))
    set_state_word(place, function)
    set_state_word(place + 1, both)
    return both


@inline
def recalled(function: Value, argument: Value) -> Value:
    """The pair of an argument and its answer that the `Foreign` function gives, or else None."""
    place = v.MEMO + 2 * (shift_down((hash_of(argument) + function) * SPREAD, 40) & v.MEMOS - 1)
    if state_word(place) == function and equal(state_word(place + 1)[FIRST], argument):
        return state_word(place + 1)
    return _asked(function, argument, place)
