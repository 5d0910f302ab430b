"""Small steps that the prelude cannot take in everyday Python."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime import calling, numbers, sets
from sim.engine.heap.runtime import primitives as p
from sim.engine.heap.runtime.bigs import to_int
from sim.engine.heap.runtime.comparing import hash_of
from sim.engine.heap.runtime.dicts import value_or
from sim.engine.heap.runtime.memory import head_of, holder, is_a, kind_of, row, stir, stop
from sim.engine.heap.runtime.outside import mark_of
from sim.engine.heap.runtime.primitives import header, shift_down, state
from sim.engine.heap.values import FIRST, Value


@inline
def is_number(value: Value) -> bool:
    return kind_of(value) <= v.NUMPY


@inline
def is_small(value: Value) -> bool:
    """A whole number that is its own word."""
    return value & 1


@inline
def is_set(value: Value) -> bool:
    return is_a(value, v.SET)


@inline
def is_bound(value: Value) -> bool:
    return is_a(value, v.BOUND)


@inline
def is_callable(value: Value) -> bool:
    if is_a(value, v.OPAQUE):
        stop("something that only Python knows")
    kind = kind_of(value)
    return kind == v.FUNCTION or kind == v.BOUND or kind == v.CLASS or row(head_of(value), v.CALL)


@inline
def is_only_itself(value: Value) -> bool:
    """An object that equals nothing else, and is no member of an enum."""
    if not is_a(value, v.OBJECT):
        return False
    return not row(header(value), v.EQ) and row(header(value), v.IS_FROZEN) != 2


@raw
def is_instance_of(value: Value, cls: Value) -> bool:
    if not is_a(cls, v.CLASS):
        stop("a type that only Python knows")
    return calling.is_instance(value, cls[v.NUMBER])


@inline
def blank(cls: Value) -> Value:
    if not is_a(cls, v.CLASS):
        stop("a type that only Python knows")
    return calling.instance(cls[v.NUMBER] << 8)


@raw
def number_of_name(name: Value) -> int:
    found = value_or(state.names, name, 0)
    if found == 0:
        stop("an attribute that no code names")
    return found >> 1


@inline
def attribute_or(value: Value, name: int, default: Value) -> Value:
    found = calling.attribute_or_unset(value, name)
    return default if found == v.UNSET else found


@inline
def hashed(value: Value) -> int:
    return hash_of(value)


@inline
def mark(value: Value, loosely: bool) -> int:
    return shift_down(mark_of(value, loosely), 2)


@inline
def mixed(number: Value) -> Value:
    """`sim.rules.dice.mix`."""
    low = number[FIRST] if is_a(number, v.BIG) else numbers.whole(number)
    return shift_down(stir(low), 2) << 1 | 1


@inline
def blend(total: int, part: int) -> int:
    return shift_down(stir(stir(total) + part), 2)


@inline
def address(value: Value) -> int:
    return value >> 2


@inline
def compared(value: Value) -> Value:
    """The places of the fields that tell two positions apart."""
    return row(header(value), v.COMPARED)


@inline
def word_at(value: Value, place: int) -> Value:
    return value[place]


@inline
def values_end(value: Value) -> int:
    return FIRST + shift_down(header(value), 32)


@inline
def resumes_at(frame: Value) -> int:
    return frame[v.ADDRESS]


@inline
def as_float(number: Value) -> Value:
    return number if is_a(number, v.FLOAT) else numbers.boxed(numbers.bits_of(number))


@inline
def as_int(number: Value) -> Value:
    number = numbers.plain(number)
    return to_int(numbers.cut_short(number[v.BITS])) if is_a(number, v.FLOAT) else number


@raw
def floor_of(number: Value) -> int:
    return numbers.cut_short(p.float_floor(numbers.bits_of(number)))


@raw
def root_of(number: Value) -> Value:
    return numbers.boxed(p.float_sqrt(numbers.bits_of(number)))


@raw
def log_of(number: Value) -> Value:
    return numbers.boxed(p.float_log(numbers.bits_of(number)))


@raw
def exp_of(number: Value) -> Value:
    return numbers.boxed(p.float_exp(numbers.bits_of(number)))


@inline
def view_of(held: Value, which: int) -> Value:
    return holder(v.KEYS if which == 0 else v.VALUES if which == 1 else v.ITEMS, held)


@inline
def weak_link(target: Value) -> Value:
    return holder(v.A_WEAK, target)


@inline
def set_like(model: Value) -> Value:
    return sets.new_set(header(model))


@inline
def empty_set(is_frozen: bool) -> Value:
    return sets.new_set(v.A_FROZENSET if is_frozen else v.A_SET)
