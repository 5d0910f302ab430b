"""Strings, as UTF-8. Only joining them is done here: all else is asked of Python."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.comparing import count_of, items_of
from sim.engine.heap.runtime.memory import allocate, is_a, stop
from sim.engine.heap.runtime.primitives import byte, set_byte, set_header
from sim.engine.heap.values import BYTES, DATA, LENGTH, Value, Word

DIGIT_ZERO, MINUS = 48, 45


@inline
def _new_text(letters: int, size: int) -> Value:
    made = allocate(6 + (size + 7 >> 3))
    set_header(made, v.A_STR)
    made[LENGTH], made[DATA], made[BYTES] = letters, made + 48, size
    made[v.TEXT_HASH] = made[v.TEXT_MARK] = 0
    return made


@inline
def _written(at: Word, text: Value) -> Word:
    data, size = text[DATA], text[BYTES]
    for place in range(size):
        set_byte(at, place, byte(data, place))
    return at + size


@raw
def join(between: Value, parts: Value) -> Value:
    count, items = count_of(parts), items_of(parts)
    letters, size = between[LENGTH] * max(count - 1, 0), between[BYTES] * max(count - 1, 0)
    for at in range(count):
        if not is_a(items[at], v.STR):
            stop("a join of something that is not text")
        letters, size = letters + items[at][LENGTH], size + items[at][BYTES]
    made = _new_text(letters, size)
    end = made[DATA]
    for at in range(count):
        end = _written(_written(end, between) if at and between[BYTES] else end, items[at])
    return made


@raw
def digits(number: int) -> Value:
    size, rest = 1 + (number < 0), max(number, -number)
    while rest := rest // 10:
        size += 1
    made, rest = _new_text(size, size), max(number, -number)
    for at in range(size):
        set_byte(made[DATA], size - 1 - at, DIGIT_ZERO + rest % 10)
        rest //= 10
    if number < 0:
        set_byte(made[DATA], 0, MINUS)
    return made
