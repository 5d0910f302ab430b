"""Whole numbers of any size, as 64-bit limbs in two's complement, the lowest first."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.memory import holder, record, size_of, stop
from sim.engine.heap.runtime.primitives import (
    leading_zeros,
    ones,
    product_high,
    set_header,
    shift_down,
    state,
    unsigned_below,
)
from sim.engine.heap.values import FIRST, Value, Word

MOST_BITS, MODULUS = 1 << 20, (1 << 61) - 1


@inline
def to_int(number: Word) -> Value:
    return number << 1 | 1 if number << 1 >> 1 == number else holder(v.A_BIG, number)


@inline
def limbs(number: Value) -> int:
    return 1 if number & 1 else size_of(number)


@inline
def limb(number: Value, at: int) -> Word:
    if number & 1:
        return number >> 1 if at == 0 else number >> 63
    size = size_of(number)
    return number[FIRST + at] if at < size else number[FIRST + size - 1] >> 63


@inline
def is_negative(number: Value) -> bool:
    return limb(number, limbs(number) - 1) < 0


@inline
def _trimmed(made: Value) -> Value:
    """`made` was the last thing allocated, so what it does not need is given back."""
    size = size_of(made)
    while size > 1 and made[FIRST + size - 1] == made[FIRST + size - 2] >> 63:
        size -= 1
    if size == 1 and made[FIRST] << 1 >> 1 == made[FIRST]:
        state.top = made
        return made[FIRST] << 1 | 1
    set_header(made, v.A_BIG | size << 32)
    return made


@raw
def big_bits(operator: int, a: Value, b: Value) -> Value:
    size = max(limbs(a), limbs(b))
    made = record(v.A_BIG, size)
    for at in range(size):
        x, y = limb(a, at), limb(b, at)
        made[FIRST + at] = x & y if operator == v.AND else x | y if operator == v.OR else x ^ y
    return _trimmed(made)


@raw
def big_sum(a: Value, b: Value, subtracts: Word) -> Value:
    size, carry = max(limbs(a), limbs(b)) + 1, subtracts
    made = record(v.A_BIG, size)
    for at in range(size):
        x = limb(a, at)
        total = x + (limb(b, at) ^ -subtracts)
        made[FIRST + at] = total + carry
        carry = unsigned_below(total, x) or unsigned_below(total + carry, total)
    return _trimmed(made)


@raw
def big_product(a: Value, b: Value) -> Value:
    size = limbs(a) + limbs(b)
    made = record(v.A_BIG, size)
    for at in range(size):
        made[FIRST + at] = 0
    for at in range(size):
        x, carry = limb(a, at), 0
        for other in range(size - at if x else 0):
            y, before = limb(b, other), made[FIRST + at + other]
            low = x * y + carry
            made[FIRST + at + other] = low + before
            carry = product_high(x, y) + unsigned_below(low, carry)
            carry += unsigned_below(low + before, low)
    return _trimmed(made)


@raw
def big_left(number: Value, count: int) -> Value:
    if count > MOST_BITS:
        stop("a number of over a million bits")
    whole, part = count >> 6, count & 63
    size = limbs(number) + whole + 1
    made = record(v.A_BIG, size)
    for at in range(size):
        below = shift_down(limb(number, at - whole - 1), 64 - part) if part and at > whole else 0
        made[FIRST + at] = limb(number, at - whole) << part | below if at >= whole else 0
    return _trimmed(made)


@raw
def big_right(number: Value, count: int) -> Value:
    whole, part = count >> 6, count & 63
    size = max(limbs(number) - whole, 1)
    made = record(v.A_BIG, size)
    for at in range(size):
        above = limb(number, at + whole + 1) << 64 - part if part else 0
        made[FIRST + at] = shift_down(limb(number, at + whole), part) | above
    return _trimmed(made)


@raw
def big_order(a: Value, b: Value) -> int:
    at = max(limbs(a), limbs(b))
    if limb(a, at) != limb(b, at):
        return limb(a, at) - limb(b, at)
    while at > 0:
        at -= 1
        if limb(a, at) != limb(b, at):
            return -1 if unsigned_below(limb(a, at), limb(b, at)) else 1
    return 0


@inline
def magnitude(number: Value) -> Value:
    return big_sum(v.ZERO, number, 1) if is_negative(number) else number


@raw
def bit_length(number: Value) -> int:
    number = magnitude(number)
    last = limbs(number) - 1
    return 64 * last + 64 - leading_zeros(limb(number, last))


@raw
def bit_count(number: Value) -> int:
    number, count = magnitude(number), 0
    for at in range(limbs(number)):
        count += ones(limb(number, at))
    return count


@raw
def hash_of_whole(number: Value) -> Word:
    """As CPython has it: the remainder by 2**61 - 1, with the number's sign."""
    size, rest = magnitude(number), 0
    at = limbs(size)
    while at > 0:
        at -= 1
        rest = (rest << 3 & MODULUS | rest >> 58) + (limb(size, at) & MODULUS)
        rest = (rest + shift_down(limb(size, at), 61)) % MODULUS
    rest = -rest if is_negative(number) else rest
    return -2 if rest == -1 else rest
