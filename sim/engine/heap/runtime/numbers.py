"""Arithmetic with Python's results. No float is ever nan, so every value equals itself."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime import bigs
from sim.engine.heap.runtime import primitives as p
from sim.engine.heap.runtime.bigs import to_int
from sim.engine.heap.runtime.memory import (
    holder,
    is_a,
    is_object,
    kind_of,
    pair,
    record,
    size_of,
    stop,
    to_bool,
)
from sim.engine.heap.runtime.outside import LARGE, UNSIGNED, in_python
from sim.engine.heap.values import BITS, FIRST, Value, Word

# Floats, as their bits.
INFINITY, ONE, HALF, SIGN = 0x7FF << 52, 0x3FF << 52, 0x3FE << 52, 1 << 63
EXACT = 1 << 53


@inline
def boxed(bits: Word) -> Value:
    if bits & UNSIGNED > INFINITY:
        stop("a fraction that is not a number")
    made = record(v.A_FLOAT, 0)
    made[BITS] = bits
    return made


@inline
def is_bool(value: Value) -> bool:
    return value == v.TRUE or value == v.FALSE


@inline
def unwrapped(value: Value) -> Value:
    if is_object(value) and (p.header(value) & 255 == v.NUMPY or p.header(value) & 255 == v.WHOLE):
        return value[FIRST]
    return value


@inline
def plain(number: Value) -> Value:
    """An int or a float."""
    number = unwrapped(number)
    return 3 if number == v.TRUE else v.ZERO if number == v.FALSE else number


@inline
def for_numpy(number: Value) -> Value:
    return holder(
        v.NUMPY_INT if number & 1 else v.NUMPY_BOOL if number & 2 else v.NUMPY_FLOAT, number
    )


@raw
def _whole(value: Value) -> Word:
    number = plain(value)
    if is_a(number, v.BIG) and size_of(number) == 1:
        return number[FIRST]
    if not number & 1 or (is_a(value, v.NUMPY) and is_bool(value[FIRST])):
        stop("something else where a whole number is needed")
    return number >> 1


@inline
def whole(value: Value) -> int:
    """What may stand as an index."""
    return value >> 1 if value & 1 else _whole(value)


@inline
def bits_of(value: Value) -> Word:
    number = plain(value)
    if number & 1:
        return p.to_float(number >> 1)
    if not is_a(number, v.FLOAT):
        stop("something else where a number is needed")
    return number[BITS]


@inline
def cut_short(bits: Word) -> Word:
    if bits & UNSIGNED >= LARGE:
        stop("a huge fraction that is made a whole number")
    return p.truncated(bits)


@inline
def _is_exact(number: Value) -> bool:
    """As a float."""
    return -EXACT <= number >> 1 <= EXACT if number & 1 else is_a(number, v.FLOAT)


@raw
def _of_floats(operator: int, x: Word, y: Word) -> Value:
    if operator == v.ADD:
        return boxed(p.float_add(x, y))
    if operator == v.SUB:
        return boxed(p.float_sub(x, y))
    if operator == v.MUL:
        return boxed(p.float_mul(x, y))
    if operator == v.POW:
        power = p.float_pow(x, y)
        return boxed(power) if power & UNSIGNED < INFINITY else 0
    if operator > v.POW or y & UNSIGNED == 0:
        return 0
    if operator == v.DIVIDE:
        return boxed(p.float_div(x, y))
    if x <= 0 or y < 0:
        return 0
    rest = p.float_mod(x, y)
    if operator == v.MOD:
        return boxed(rest)
    times = p.float_div(p.float_sub(x, rest), y)
    floor = p.float_floor(times)
    return boxed(
        p.float_add(floor, ONE) if p.float_below(HALF, p.float_sub(times, floor)) else floor
    )


@raw
def _of_wholes(operator: int, a: Value, b: Value) -> Value:
    if a & b & 1 and operator <= v.SUB:
        return to_int((a >> 1) + (b >> 1) if operator == v.ADD else (a >> 1) - (b >> 1))
    if operator >= v.AND:
        return bigs.big_bits(operator, a, b)
    if operator <= v.SUB:
        return bigs.big_sum(a, b, operator == v.SUB)
    x, y = a >> 1, b >> 1
    if operator == v.MUL:
        return to_int(x * y) if a & b & 1 and not p.mul_overflows(x, y) else bigs.big_product(a, b)
    if operator >= v.LEFT and b & 1 and y >= 0:
        return bigs.big_left(a, y) if operator == v.LEFT else bigs.big_right(a, y)
    if not a & b & 1 or operator >= v.LEFT:
        return 0
    if operator == v.POW:
        power = 1
        for _ in range(min(y, 64)):
            if p.mul_overflows(power, x):
                return 0
            power *= x
        return to_int(power) if 0 <= y <= 64 else 0
    if y == 0:
        return 0
    if operator == v.DIVIDE:
        exact = _is_exact(a) and _is_exact(b)
        return boxed(p.float_div(p.to_float(x), p.to_float(y))) if exact else 0
    # The machine's division goes towards zero, and Python's down.
    wraps = x % y != 0 and x ^ y < 0
    return to_int(x // y - wraps if operator == v.FLOOR_DIVIDE else x % y + wraps * y)


@raw
def arithmetic(operator: int, a: Value, b: Value) -> Value:
    """Of two numbers of any kind. The two functions above give 0 to leave a case to Python."""
    if is_a(a, v.FLOAT) and (b & 1 or is_a(b, v.FLOAT)) and operator <= v.MUL:
        return _of_floats(operator, a[BITS], p.to_float(b >> 1) if b & 1 else b[BITS])
    x, y, is_numpy, answer = plain(a), plain(b), is_a(a, v.NUMPY) or is_a(b, v.NUMPY), 0
    are_small = not (is_a(x, v.BIG) or is_a(y, v.BIG))
    if is_a(x, v.FLOAT) or is_a(y, v.FLOAT):
        answer = _of_floats(operator, bits_of(x), bits_of(y)) if are_small else 0
    elif is_bool(unwrapped(a)) and is_bool(unwrapped(b)) and (is_numpy or operator >= v.AND):
        answer = to_bool(_of_wholes(operator, x, y) >> 1) if operator >= v.AND else 0
    elif not is_numpy or (are_small and not v.POW <= operator <= v.RIGHT):
        answer = _of_wholes(operator, x, y)
    if answer == 0 or (is_numpy and is_a(answer, v.BIG)):
        return in_python(operator << 1 | 1, pair(v.A_TUPLE, a, b))
    return for_numpy(answer) if is_numpy else answer


@raw
def signed(operator: int, number: Value) -> Value:
    """`-`, `+` or `~` of a number."""
    x, is_numpy = plain(number), is_a(number, v.NUMPY)
    if operator == v.POS or (is_numpy and is_bool(number[FIRST])):
        return in_python(operator << 1 | 1, holder(v.A_TUPLE, number))
    if kind_of(x) != v.FLOAT:
        x = bigs.big_sum(v.ZERO if operator == v.NEG else -1, x, 1)
    elif operator == v.NEG:
        x = boxed(x[BITS] ^ SIGN)
    else:
        stop("~ of a fraction")
    return for_numpy(x) if is_numpy else x


@raw
def order_of_numbers(a: Value, b: Value) -> int:
    """Below, at or above zero."""
    x, y = plain(a), plain(b)
    if x & y & 1:
        return (x > y) - (x < y)
    if not (is_a(x, v.FLOAT) or is_a(y, v.FLOAT) or is_a(a, v.NUMPY) or is_a(b, v.NUMPY)):
        return bigs.big_order(x, y)
    if not (_is_exact(x) and _is_exact(y)):
        above = unwrapped(in_python(v.GT << 1 | 1, pair(v.A_TUPLE, a, b))) == v.TRUE
        return above - (unwrapped(in_python(v.LT << 1 | 1, pair(v.A_TUPLE, a, b))) == v.TRUE)
    return p.float_below(bits_of(y), bits_of(x)) - p.float_below(bits_of(x), bits_of(y))


@raw
def hash_of_number(number: Value) -> Word:
    x = plain(number)
    if is_a(x, v.FLOAT):
        bits = x[BITS]
        if bits & UNSIGNED >= LARGE or not p.float_equal(p.float_floor(bits), bits):
            return whole(in_python(v.HASHED << 1 | 1, holder(v.A_TUPLE, x)))
        x = to_int(p.truncated(bits))
    return bigs.hash_of_whole(x)
