"""What each operator comes to. Small whole numbers and lists are dealt with on the spot."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime import dicts, numbers, sequences, sets
from sim.engine.heap.runtime import primitives as p
from sim.engine.heap.runtime.calling import call, is_instance, method
from sim.engine.heap.runtime.comparing import truth
from sim.engine.heap.runtime.memory import is_a, is_object, is_of, kind_of, row, size_of, stop
from sim.engine.heap.runtime.primitives import header, unsigned_below
from sim.engine.heap.values import DATA, FIRST, LENGTH, NOT_IMPLEMENTED, Value, Word


@raw
def _by_method(name: int, value: Value, count: int, a: Value, b: Value) -> Value:
    if not (found := method(value, name)):
        stop("an operator that does not suit its value")
    return call(found, count, value, a, b)


@raw
def _operate(operator: int, in_place: Word, a: Value, b: Value) -> Value:
    if kind_of(a) <= v.NUMPY and kind_of(b) <= v.NUMPY:
        return numbers.arithmetic(operator, a, b)
    return _operate_on_others(operator, in_place, a, b)


@raw
def _operate_on_others(operator: int, in_place: Word, a: Value, b: Value) -> Value:
    kind, answer = kind_of(a), NOT_IMPLEMENTED
    if operator == v.ADD and is_of(a, v.A_LIST) and is_of(b, v.A_LIST):
        if not in_place:
            return sequences.joined(a, b)
        sequences.extend(a, b)
        return a
    if operator == v.MUL and b & 1 and not in_place and is_of(a, v.A_LIST):
        return sequences.repeated(a, b >> 1)
    if kind == v.NUMPY or kind == v.OPAQUE:
        stop("arithmetic that only Python can do")
    if kind > v.NUMPY and in_place and (found := method(a, operator + v.IN_PLACE)):
        answer = call(found, 2, a, b, 0)
    if kind == v.OBJECT and is_a(b, kind) and not is_of(b, header(a)):
        if row(header(b), operator + v.REFLECTED) and is_instance(b, header(a) >> 8 & 255):
            stop("an operator that a subclass may answer first")
    if kind > v.NUMPY and answer == NOT_IMPLEMENTED and (found := method(a, operator)):
        answer = call(found, 2, a, b, 0)
    if answer == NOT_IMPLEMENTED:
        answer = _by_method(operator + v.REFLECTED, b, 2, a, 0)
    if answer == NOT_IMPLEMENTED:
        stop("an operator that does not suit its values")
    return answer


@inline
def add(a: Value, b: Value, in_place: Word) -> Value:
    if a & b & 1 and not p.add_overflows(a, b - 1):
        return a + (b - 1) | 1
    return _operate(v.ADD, in_place, a, b)


@inline
def subtract(a: Value, b: Value, in_place: Word) -> Value:
    if a & b & 1 and not p.sub_overflows(a, b - 1):
        return a - (b - 1) | 1
    return _operate(v.SUB, in_place, a, b)


@inline
def multiply(a: Value, b: Value, in_place: Word) -> Value:
    if a & b & 1 and not p.mul_overflows(a - 1, b >> 1):
        return (a - 1) * (b >> 1) | 1
    return _operate(v.MUL, in_place, a, b)


@inline
def divide(a: Value, b: Value, in_place: Word) -> Value:
    return _operate(v.DIVIDE, in_place, a, b)


@inline
def floor_divide(a: Value, b: Value, in_place: Word) -> Value:
    if a & b & 1 and a > 0 and b > 1:
        return (a >> 1) // (b >> 1) << 1 | 1
    return _operate(v.FLOOR_DIVIDE, in_place, a, b)


@inline
def remainder(a: Value, b: Value, in_place: Word) -> Value:
    if a & b & 1 and a > 0 and b > 1:
        return a if a < b else (a >> 1) % (b >> 1) << 1 | 1
    return _operate(v.MOD, in_place, a, b)


@inline
def power(a: Value, b: Value, in_place: Word) -> Value:
    return _operate(v.POW, in_place, a, b)


@inline
def shift_left(a: Value, b: Value, in_place: Word) -> Value:
    if a & b & 1 and unsigned_below(b >> 1, 63) and a - 1 << (b >> 1) >> (b >> 1) == a - 1:
        return a - 1 << (b >> 1) | 1
    return _operate(v.LEFT, in_place, a, b)


@inline
def shift_right(a: Value, b: Value, in_place: Word) -> Value:
    if a & b & 1 and unsigned_below(b >> 1, 64):
        return a >> (b >> 1) | 1
    return _operate(v.RIGHT, in_place, a, b)


@inline
def bit_and(a: Value, b: Value, in_place: Word) -> Value:
    return a & b if a & b & 1 else _operate(v.AND, in_place, a, b)


@inline
def bit_or(a: Value, b: Value, in_place: Word) -> Value:
    return a | b if a & b & 1 else _operate(v.OR, in_place, a, b)


@inline
def bit_xor(a: Value, b: Value, in_place: Word) -> Value:
    return a ^ b | 1 if a & b & 1 else _operate(v.XOR, in_place, a, b)


@raw
def _unary(operator: int, value: Value) -> Value:
    if kind_of(value) <= v.NUMPY:
        return numbers.signed(operator, value)
    return _by_method(operator, value, 1, 0, 0)


@inline
def unary(operator: int, value: Value) -> Value:
    if value & 1 and operator == v.INVERT:
        return -value | 1
    if value & 1 and operator == v.NEG and not p.sub_overflows(2, value):
        return 2 - value | 1
    return _unary(operator, value)


@raw
def _item(held: Value, at: Value) -> Value:
    if is_a(held, v.DICT):
        return dicts.value_at(held, at)
    if sequences.is_sequence(held) and (at & 1 or is_of(held, v.A_LIST) or is_a(held, v.TUPLE)):
        return sequences.item_of(held, at)
    return _by_method(v.GET, held, 2, at, 0)


@inline
def item(held: Value, at: Value) -> Value:
    if at & 1 and is_object(held):
        if header(held) & 255 == v.LIST and unsigned_below(at >> 1, held[LENGTH]):
            return held[DATA][at >> 1]
        if header(held) & 255 == v.TUPLE and unsigned_below(at >> 1, size_of(held)):
            return held[FIRST + (at >> 1)]
    return _item(held, at)


@raw
def _set_item(held: Value, at: Value, new: Value) -> None:
    if is_a(held, v.DICT):
        dicts.put_value(held, at, new)
    elif is_of(held, v.A_LIST):
        sequences.put_item(held, at, new)
    else:
        _by_method(v.PUT, held, 3, at, new)


@inline
def set_item(held: Value, at: Value, new: Value) -> None:
    is_list = is_object(held) and header(held) & 0xFFFF + v.FIXED == v.A_LIST
    if is_list and at & 1 and unsigned_below(at >> 1, held[LENGTH]):
        held[DATA][at >> 1] = new
    else:
        _set_item(held, at, new)


@raw
def delete_item(held: Value, at: Value) -> None:
    _by_method(v.DELETE, held, 2, at, 0)


@inline
def contains(held: Value, wanted: Value) -> bool:
    return dicts.has(held, wanted) if is_a(held, v.DICT) else _contains(held, wanted)


@raw
def _contains(held: Value, wanted: Value) -> bool:
    kind = kind_of(held)
    if kind == v.SET:
        return sets.has_key(held, wanted)
    if kind == v.LIST or kind == v.TUPLE:
        return sequences.find(held, wanted, 0) >= 0
    return truth(_by_method(v.CONTAINS, held, 2, wanted, 0))
