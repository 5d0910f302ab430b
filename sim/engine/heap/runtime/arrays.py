"""NumPy's arrays of one dimension, such as the table's scores, and memory that lies outside."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.memory import allocate, copy_words, must_be_changeable, stop
from sim.engine.heap.runtime.numbers import bits_of, boxed, cut_short, plain
from sim.engine.heap.runtime.primitives import float_add, load, set_header, store, unsigned_below
from sim.engine.heap.runtime.sequences import MOST_ITEMS
from sim.engine.heap.values import DATA, HOLDS_FLOATS, LENGTH, Value


@raw
def new_array(count: int, holds_floats: bool) -> Value:
    """Its numbers are for the caller to fill in."""
    if not unsigned_below(count, MOST_ITEMS):
        stop("a huge array")
    made = allocate(4 + count)
    set_header(made, v.AN_ARRAY)
    made[LENGTH], made[DATA], made[HOLDS_FLOATS] = count, made + 32, holds_floats
    return made


@inline
def holds_floats(array: Value) -> bool:
    return array[HOLDS_FLOATS]


@raw
def put_number(array: Value, at: int, number: Value) -> None:
    must_be_changeable(array)
    if array[HOLDS_FLOATS]:
        array[DATA][at] = bits_of(number)
    else:
        array[DATA][at] = plain(number) >> 1 if plain(number) & 1 else cut_short(bits_of(number))


@inline
def peek(address: int) -> int:
    return load(address, 0)


@inline
def poke(address: int, number: int) -> None:
    store(address, 0, number)


@inline
def peek_float(address: int) -> Value:
    return boxed(load(address, 0))


@inline
def poke_float(address: int, number: Value) -> None:
    store(address, 0, bits_of(number))


@inline
def add_float(address: int, number: Value) -> None:
    store(address, 0, float_add(load(address, 0), bits_of(number)))


@inline
def poke_all(address: int, array: Value) -> None:
    copy_words(address, array[DATA], array[LENGTH])
