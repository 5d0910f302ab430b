"""Truth, length, equality, order and hashes. The hashes are CPython's, for the order of sets."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime import numbers
from sim.engine.heap.runtime.bigs import MODULUS
from sim.engine.heap.runtime.calling import call, method
from sim.engine.heap.runtime.memory import (
    check_depth,
    holder,
    is_a,
    is_object,
    is_of,
    kind_of,
    row,
    size_of,
    stir,
    stop,
    to_bool,
)
from sim.engine.heap.runtime.outside import UNSIGNED, in_python
from sim.engine.heap.runtime.primitives import (
    byte,
    float_below,
    header,
    set_header,
    shift_down,
    state,
    unsigned_below,
)
from sim.engine.heap.values import DATA, FIRST, LENGTH, TEXT_HASH, Value, Word

PRIME_1, PRIME_2, PRIME_5 = 11400714785074694791, 14029467366897019727, 2870177450012600261


@inline
def items_of(sequence: Value) -> Word:
    """Of a list or a tuple."""
    return sequence[DATA] if header(sequence) & 255 == v.LIST else sequence + 8 * FIRST


@inline
def count_of(sequence: Value) -> int:
    return sequence[LENGTH] if header(sequence) & 255 == v.LIST else size_of(sequence)


@raw
def _length(value: Value) -> int:
    kind = kind_of(value)
    if v.STR <= kind <= v.ARRAY:
        return size_of(value) if kind == v.TUPLE else value[LENGTH]
    if not (found := method(value, v.LEN)):
        stop("the length of something that has none")
    return numbers.whole(call(found, 1, value, 0, 0))


@inline
def length(value: Value) -> int:
    return value[LENGTH] if is_a(value, v.LIST) else _length(value)


@raw
def _truth(value: Value) -> bool:
    kind = header(value) & 255
    if v.STR <= kind <= v.RANGE or kind == v.VIEW:
        return _length(value) != 0
    if kind == v.FLOAT:
        return value[v.BITS] & UNSIGNED != 0
    if kind == v.WHOLE or kind == v.NUMPY:
        return value[FIRST] == v.TRUE if value[FIRST] & 3 == 2 else _is_not_zero(value[FIRST])
    if kind == v.ARRAY or kind == v.OPAQUE:
        stop("the truth of something that only Python knows")
    if kind != v.OBJECT:
        return True
    if found := method(value, v.TRUTH):
        return numbers.unwrapped(call(found, 1, value, 0, 0)) == v.TRUE
    return not method(value, v.LEN) or _length(value) != 0


@inline
def _is_not_zero(number: Value) -> bool:
    return number != v.ZERO if number & 1 else _truth(number)


@inline
def truth(value: Value) -> bool:
    if value & 3:
        return value != v.ZERO if value & 1 else value == v.TRUE
    return value[LENGTH] != 0 if header(value) & 255 == v.LIST else _truth(value)


@inline
def _order_of_floats(a: Value, b: Value) -> int:
    return float_below(b[v.BITS], a[v.BITS]) - float_below(a[v.BITS], b[v.BITS])


@inline
def _order_of_texts(a: Value, b: Value) -> int:
    """UTF-8 sorts as its letters do."""
    for at in range(min(a[v.BYTES], b[v.BYTES])):
        if byte(a[DATA], at) != byte(b[DATA], at):
            return byte(a[DATA], at) - byte(b[DATA], at)
    return a[v.BYTES] - b[v.BYTES]


@raw
def _ask_both(name: int, reflected: int, a: Value, b: Value) -> Value:
    answer = v.NOT_IMPLEMENTED
    if kind_of(a) > v.LIST and (found := method(a, name)):
        answer = call(found, 2, a, b, 0)
    if answer == v.NOT_IMPLEMENTED and kind_of(b) > v.LIST and (found := method(b, reflected)):
        answer = call(found, 2, b, a, 0)
    return answer


@raw
def _equal_others(a: Value, b: Value) -> bool:
    kind, other = kind_of(a), kind_of(b)
    if kind == other and (kind == v.TUPLE or kind == v.LIST):
        check_depth()
        if count_of(a) != count_of(b):
            return False
        for at in range(count_of(a)):
            if not equal(items_of(a)[at], items_of(b)[at]):
                return False
        return True
    if kind <= v.NUMPY and other <= v.NUMPY:
        return numbers.order_of_numbers(a, b) == 0
    if kind == v.OPAQUE or other == v.OPAQUE or (kind == v.NUMPY or other == v.NUMPY):
        if kind != v.NOTHING and other != v.NOTHING:
            stop("a comparison that only Python can make")
    if kind <= v.LIST and other <= v.LIST:
        return False
    check_depth()
    answer = _ask_both(v.EQ, v.EQ, a, b)
    return answer != v.NOT_IMPLEMENTED and truth(answer)


@raw
def _equal(a: Value, b: Value) -> bool:
    if (a | b) & 3 == 0:
        kind, other = header(a) & 255, header(b) & 255
        if kind == v.STR and other == v.STR:
            if a[TEXT_HASH] != b[TEXT_HASH] and a[TEXT_HASH] and b[TEXT_HASH]:
                return False
            # Rows of a deck that are equal are one object.
            if header(a) & header(b) & v.KNOWN and is_of(a, header(b)):
                return False
            return _order_of_texts(a, b) == 0
        if kind == v.TUPLE and other == v.TUPLE:
            if a[v.HASH] != b[v.HASH] and a[v.HASH] and b[v.HASH]:
                return False
            if size_of(a) == 2 and size_of(b) == 2 and a[2] & a[3] & b[2] & b[3] & 1:
                return a[2] == b[2] and a[3] == b[3]
    return _equal_others(a, b)


@inline
def equal(a: Value, b: Value) -> bool:
    if a == b or a & b & 1:
        return a == b
    if (a | b) & 3 == 0 and header(a) == v.A_STR | v.UNIQUE and header(b) == v.A_STR | v.UNIQUE:
        return False
    return _equal(a, b)


@inline
def equality(a: Value, b: Value, negated: Word) -> Value:
    """What `==` or `!=` gives."""
    if a & b & 1 or (is_a(a, v.STR) and is_a(b, v.STR)):
        return to_bool(equal(a, b) != negated)
    return _equality(a, b, negated)


@raw
def _equality(a: Value, b: Value, negated: Word) -> Value:
    answer = to_bool(equal(a, b) != negated)
    if is_a(a, v.NUMPY) or is_a(b, v.NUMPY):
        if kind_of(a) > v.NUMPY or kind_of(b) > v.NUMPY:
            stop("a comparison that only Python can make")
        return numbers.for_numpy(answer)
    return answer


@inline
def _holds(operator: int, order: int) -> bool:
    if operator <= v.LE:
        return order < 0 if operator == v.LT else order <= 0
    return order > 0 if operator == v.GT else order >= 0


@raw
def _ordering(operator: int, a: Value, b: Value, is_sorting: Word) -> Value:
    kind, other = kind_of(a), kind_of(b)
    if kind == v.FLOAT and other == v.FLOAT:
        return to_bool(_holds(operator, _order_of_floats(a, b)))
    if kind == v.STR and other == v.STR:
        return to_bool(_holds(operator, 0 if a == b else _order_of_texts(a, b)))
    if kind <= v.NUMPY and other <= v.NUMPY:
        answer = to_bool(_holds(operator, numbers.order_of_numbers(a, b)))
        return numbers.for_numpy(answer) if kind == v.NUMPY or other == v.NUMPY else answer
    if kind == other and (kind == v.TUPLE or kind == v.LIST):
        check_depth()
        for at in range(min(count_of(a), count_of(b))):
            x, y = items_of(a)[at], items_of(b)[at]
            if not equal(x, y):
                return ordering(operator, x, y, is_sorting)
        return to_bool(_holds(operator, count_of(a) - count_of(b)))
    if is_sorting and kind != v.OBJECT:
        stop("a sort of things that have no one order")
    answer = _ask_both(operator, operator ^ 2, a, b)
    if answer == v.NOT_IMPLEMENTED:
        stop("a comparison of things that have no order")
    return answer


@inline
def ordering(operator: int, a: Value, b: Value, is_sorting: Word) -> Value:
    """What `<`, `<=`, `>` or `>=` gives."""
    if a & b & 1:
        if operator <= v.LE:
            return to_bool(a < b if operator == v.LT else a <= b)
        return to_bool(a > b if operator == v.GT else a >= b)
    return _ordering(operator, a, b, is_sorting)


@raw
def _is_ordered(operator: int, a: Value, b: Value, is_sorting: Word) -> bool:
    if (a | b) & 3 == 0 and header(a) & 255 == header(b) & 255:
        if header(a) & 255 == v.STR:
            return _holds(operator, 0 if a == b else _order_of_texts(a, b))
        if header(a) & 255 == v.FLOAT:
            return _holds(operator, _order_of_floats(a, b))
        if header(a) & 255 == v.TUPLE:
            for at in range(FIRST, FIRST + min(size_of(a), size_of(b))):
                if a[at] != b[at]:
                    if a[at] & b[at] & 1:
                        return _holds(operator, (a[at] > b[at]) - (a[at] < b[at]))
                    break
    return truth(_ordering(operator, a, b, is_sorting))


@inline
def is_ordered(operator: int, a: Value, b: Value, is_sorting: Word) -> bool:
    if a & b & 1:
        return ordering(operator, a, b, 0) == v.TRUE
    return _is_ordered(operator, a, b, is_sorting)


@raw
def is_frozen(value: Value) -> bool:
    """Whether nothing in it can ever change. If so, it is flagged FIXED."""
    if not is_object(value):
        return True
    head = header(value)
    # The header of an object that is being copied is negative.
    if head < 0 or head & v.FIXED or not row(head, v.IS_FROZEN):
        return head > 0 and head & v.FIXED != 0
    check_depth()
    if head & 255 == v.SET:
        for at in range(value[v.ROOM]):
            if value[DATA][2 * at + 1] and not is_frozen(value[DATA][2 * at + 1]):
                return False
    for at in range(size_of(value)):
        if not is_frozen(value[FIRST + at]):
            return False
    set_header(value, head | v.FIXED)
    return True


@inline
def _hash_of_tuple(value: Value) -> Word:
    total = PRIME_5
    for at in range(size_of(value)):
        total += hash_of(value[FIRST + at]) * PRIME_2
        total = (total << 31 | shift_down(total, 33)) * PRIME_1
    total += size_of(value) ^ PRIME_5 ^ 3527539
    return 1546275796 if total == -1 else total


@raw
def _hash_of_frozenset(value: Value) -> Word:
    total, slots = 0, value[DATA]
    for at in range(value[v.ROOM]):
        if slots[2 * at + 1] and slots[2 * at + 1] != v.UNSET:
            total ^= (slots[2 * at] ^ 89869747 ^ slots[2 * at] << 16) * 3644798167
    total ^= (value[LENGTH] + 1) * 1927868237
    total = (total ^ shift_down(total, 11) ^ shift_down(total, 25)) * 69069 + 907133923
    return 590923713 if total == -1 else total


@raw
def _hash_of_other(value: Value) -> Word:
    kind = kind_of(value)
    if kind <= v.NUMPY:
        return numbers.hash_of_number(value)
    if value == v.NONE:
        return state.none_hash
    if is_of(value, v.A_FROZENSET):
        return _hash_of_frozenset(value)
    if kind == v.OBJECT and value[v.HASH] == 0:
        if found := method(value, v.HASHED):
            hashed = numbers.whole(call(found, 1, value, 0, 0))
            hashed = -2 if hashed == -1 else hashed
            value[v.HASH] = hashed if is_frozen(value) else 0
            return hashed
        state.serial += 1
        value[v.HASH] = shift_down(stir(state.serial), 2)
    if kind == v.OBJECT:
        return value[v.HASH]
    if kind == v.FRAME or (kind == v.FUNCTION and not header(value) & v.KNOWN):
        return shift_down(value[v.ADDRESS], 4)
    if kind == v.BOUND:
        return hash_of(value[FIRST])
    if kind != v.STR and kind != v.RANGE and not header(value) & v.KNOWN:
        stop("the hash of something that can change")
    hashed = numbers.whole(in_python(v.HASHED << 1 | 1, holder(v.A_TUPLE, value)))
    if kind == v.STR:
        value[TEXT_HASH] = hashed
    return hashed


@raw
def _hash_of(value: Value) -> Word:
    if not is_a(value, v.TUPLE):
        return _hash_of_other(value)
    check_depth()
    value[v.HASH] = _hash_of_tuple(value)
    return value[v.HASH]


@inline
def hash_of(value: Value) -> Word:
    if value & 1:
        if unsigned_below((value >> 1) + MODULUS - 1, 2 * MODULUS - 1):
            return -2 if value == -1 else value >> 1
    elif is_object(value):
        if header(value) & 255 == v.STR and value[TEXT_HASH]:
            return value[TEXT_HASH]
        if header(value) & 255 == v.TUPLE and value[v.HASH]:
            return value[v.HASH]
    return _hash_of(value)
