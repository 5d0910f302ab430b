"""Making objects, telling what a word is, and stopping."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.primitives import (
    header,
    jump_out,
    set_header,
    shift_down,
    stack_now,
    state,
    table_word,
)
from sim.engine.heap.values import FIRST, Value, Word

# The reason that is no fault: the game has ended, so the rules go no further.
OVER = -1


@raw
def stop(reason: str) -> None:
    """Leave machine code at once. Python then plays this game from its start."""
    state.reason = reason
    jump_out()


@inline
def check_depth() -> None:
    if stack_now() < state.floor:
        stop("calls that go very deep")


@inline
def allocate(words: int) -> Word:
    at = state.top
    state.top = at + 8 * words
    if at + 8 * words > state.limit:
        stop("more values than there is room for")
    return at


@inline
def record(head: Word, size: int) -> Value:
    """Its values are for the caller to fill in."""
    made = allocate(FIRST + size)
    set_header(made, head | size << 32)
    made[1] = 0
    return made


@inline
def holder(head: Word, first: Value) -> Value:
    made = record(head, 1)
    made[FIRST] = first
    return made


@inline
def pair(head: Word, first: Value, second: Value) -> Value:
    made = record(head, 2)
    made[FIRST], made[FIRST + 1] = first, second
    return made


@inline
def copy_words(target: Word, source: Word, count: int) -> None:
    for at in range(count):
        target[at] = source[at]


@inline
def is_object(value: Value) -> bool:
    return value & 3 == 0


@inline
def is_a(value: Value, kind: int) -> bool:
    return value & 3 == 0 and header(value) & 255 == kind


@inline
def is_of(value: Value, head: Word) -> bool:
    """Whether it is of just the class that this header names."""
    return value & 3 == 0 and header(value) & 0xFFFF == head & 0xFFFF


@inline
def head_of(value: Value) -> Word:
    if value & 3 == 0:
        return header(value)
    return v.AN_INT if value & 1 else v.A_BOOL if value == v.TRUE or value == v.FALSE else v.A_NONE


@inline
def kind_of(value: Value) -> int:
    return head_of(value) & 255


@inline
def size_of(value: Value) -> int:
    return shift_down(header(value), 32)


@inline
def base_of(kind: int) -> int:
    if kind == v.STR or kind == v.SET:
        return 6
    return 4 if kind == v.LIST or kind == v.ARRAY else 5 if kind == v.DICT else FIRST


@inline
def row(head: Word, name: int) -> Word:
    """What the class of this header has under a name: 0, a field's tagged place, or a member."""
    return table_word(v.ROWS + name * v.ROW + (head >> 8 & 255))


@inline
def to_bool(truth: Word) -> Value:
    return v.TRUE if truth else v.FALSE


@inline
def must_be_changeable(value: Value) -> None:
    if header(value) & v.FIXED:
        stop("a change to something that all games share")


@inline
def must_be(value: Value, head: Word, mask: Word) -> None:
    if not (value & 3 == 0 and header(value) & mask == head):
        stop("a method that is given another kind of object")


@inline
def present(value: Value) -> Value:
    if value == v.UNSET:
        stop("a name that has no value yet")
    return value


@inline
def stir(number: Word) -> Word:
    """SplitMix64, of which `sim.rules.dice.mix` keeps the upper 62 bits."""
    bits = (number + 1) * 0x9E3779B97F4A7C15
    bits = (bits ^ shift_down(bits, 30)) * 0xBF58476D1CE4E5B9
    bits = (bits ^ shift_down(bits, 27)) * 0x94D049BB133111EB
    return bits ^ shift_down(bits, 31)
