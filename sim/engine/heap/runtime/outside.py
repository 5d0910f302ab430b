"""Asks Python itself for what is pure and rare, such as a number in words, and remembers it."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import raw
from sim.engine.heap.runtime.memory import check_depth, is_object, size_of, stir, stop
from sim.engine.heap.runtime.primitives import (
    byte,
    call_python,
    float_equal,
    header,
    set_state_word,
    state,
    state_word,
    to_float,
    truncated,
    unsigned_below,
)
from sim.engine.heap.values import FIRST, Value, Word

# The bits of 2.0 ** 62, and all of a float's but its sign.
LARGE, UNSIGNED = 0x43D0000000000000, (1 << 63) - 1


@raw
def _mark_of_text(text: Value) -> Word:
    data, size = text[v.DATA], text[v.BYTES]
    mark = stir(size)
    for at in range(size >> 3):
        mark = stir(mark ^ data[at])
    for at in range(size & -8, size):
        mark = (mark ^ byte(data, at)) * 0x100000001B3
    text[v.TEXT_MARK] = stir(mark)
    return text[v.TEXT_MARK]


@raw
def mark_of(value: Value, loosely: Word) -> Word:
    """64 bits that stand for a value, types and all. `loosely`, 1.0 and NumPy's 1 are 1."""
    if not is_object(value) or header(value) & v.KNOWN:
        return stir(value)
    kind, mark = header(value) & 255, header(value) & 0xFFFF
    if kind == v.STR:
        return value[v.TEXT_MARK] if value[v.TEXT_MARK] else _mark_of_text(value)
    if kind == v.FLOAT:
        bits = value[v.BITS]
        if loosely and bits & UNSIGNED < LARGE and float_equal(to_float(truncated(bits)), bits):
            return stir(truncated(bits) << 1 | 1)
        return stir(stir(bits) + mark)
    if kind == v.NUMPY and loosely:
        return mark_of(value[FIRST], 1)
    check_depth()
    data, count = value + 8 * FIRST, size_of(value)
    if kind == v.LIST:
        data, count = value[v.DATA], value[v.LENGTH]
    elif kind == v.SET:
        data = value[v.DATA]
        for at in range(value[v.ROOM]):
            if data[2 * at + 1] and data[2 * at + 1] != v.UNSET:
                mark += stir(mark_of(data[2 * at + 1], loosely))
        return stir(mark)
    elif kind == v.FUNCTION:
        mark += value[v.ADDRESS]
    elif kind == v.DICT or kind == v.ARRAY or kind == v.FRAME:
        stop("a library's function of a dict, an array or a generator")
    for at in range(count):
        mark = stir(mark) + (data[at] if kind == v.BIG else mark_of(data[at], loosely))
    return stir(mark)


@raw
def in_python(function: Value, arguments: Value) -> Value:
    """`function` is a `Foreign` one, or the number of an operator's name."""
    key = stir(mark_of(function, 0)) + mark_of(arguments, 0) | 1
    place = v.MEMO + 2 * (key >> 8 & v.MEMOS - 1)
    if state_word(place) == key:
        return state_word(place + 1)
    top = state.top
    answer = call_python(state.callback, function, arguments, key)
    if answer == 0:
        stop("a step that only Python can take")
    if not (is_object(answer) and unsigned_below(answer - top, state.top - top)):
        set_state_word(place, key)
        set_state_word(place + 1, answer)
    return answer
