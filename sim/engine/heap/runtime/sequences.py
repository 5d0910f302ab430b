"""Lists, tuples, ranges and slices."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.comparing import count_of, equal, is_ordered, items_of
from sim.engine.heap.runtime.loops import iterable, step
from sim.engine.heap.runtime.memory import (
    allocate,
    copy_words,
    is_a,
    is_object,
    must_be_changeable,
    record,
    row,
    size_of,
    stop,
)
from sim.engine.heap.runtime.numbers import whole
from sim.engine.heap.runtime.primitives import header, set_header, state, unsigned_below
from sim.engine.heap.values import DATA, FIRST, LENGTH, ROOM, Value, Word

MOST_ITEMS, SHORT_RUN = 1 << 24, 12


@inline
def new_list(count: int, room: int) -> Value:
    made = allocate(4 + room)
    set_header(made, v.A_LIST)
    made[LENGTH], made[DATA], made[ROOM] = count, made + 32, room
    return made


@raw
def _grow(held: Value, count: int) -> None:
    data = allocate(2 * count + 4)
    copy_words(data, held[DATA], held[LENGTH])
    held[DATA], held[ROOM] = data, 2 * count + 4


@inline
def add_to_new(held: Value, item: Value) -> None:
    count = held[LENGTH]
    if count == held[ROOM]:
        _grow(held, count)
    held[DATA][count] = item
    held[LENGTH] = count + 1


@inline
def append(held: Value, item: Value) -> None:
    must_be_changeable(held)
    add_to_new(held, item)


@inline
def is_sequence(value: Value) -> bool:
    return is_object(value) and v.TUPLE <= header(value) & 255 <= v.LIST


@raw
def matches_as_sequence(value: Value) -> bool:
    if is_a(value, v.OPAQUE) or (is_a(value, v.OBJECT) and row(header(value), v.LISTED)):
        stop("a pattern for what may be a sequence")
    return is_sequence(value) or is_a(value, v.RANGE)


@raw
def extend(held: Value, items: Value) -> None:
    must_be_changeable(held)
    items, cursor = iterable(items), v.ZERO
    if is_sequence(items):
        count, more = held[LENGTH], count_of(items)
        if count + more > held[ROOM]:
            _grow(held, count + more)
        copy_words(held[DATA] + 8 * count, items_of(items), more)
        held[LENGTH] = count + more
        return
    while (item := step(items, cursor)) != v.END:
        cursor = state.cursor
        add_to_new(held, item)


@raw
def listed(items: Value) -> Value:
    items = iterable(items)
    if is_sequence(items):
        made = new_list(count_of(items), count_of(items) + 1)
        copy_words(made[DATA], items_of(items), made[LENGTH])
        return made
    made = new_list(0, min(items[LENGTH], MOST_ITEMS) if header(items) & 255 <= v.ARRAY else 6)
    extend(made, items)
    return made


@inline
def sequence(items: Value) -> Value:
    return items if is_sequence(items) else listed(items)


@raw
def tupled(items: Value) -> Value:
    items = sequence(items)
    made = record(v.A_TUPLE, count_of(items))
    copy_words(made + 8 * FIRST, items_of(items), size_of(made))
    return made


@inline
def as_named(made: Value, cls: Value) -> Value:
    """A tuple that has just been made, as one of a named tuple's class."""
    set_header(made, header(made) & ~0xFF00 | cls[v.NUMBER] << 8)
    return made


@inline
def unpacked(items: Value, count: int) -> Value:
    if not is_a(items, v.TUPLE):
        items = tupled(items)
    if size_of(items) != count:
        stop("too many or too few values to unpack")
    return items


@raw
def unpacked_with_rest(items: Value, before: int, after: int) -> Value:
    items, made = listed(items), record(v.A_TUPLE, before + 1 + after)
    rest = items[LENGTH] - before - after
    if rest < 0:
        stop("too few values to unpack")
    copy_words(made + 8 * FIRST, items[DATA], before)
    copy_words(made + 8 * (FIRST + before + 1), items[DATA] + 8 * (before + rest), after)
    items[DATA], items[LENGTH], items[ROOM] = items[DATA] + 8 * before, rest, rest
    made[FIRST + before] = items
    return made


@inline
def _like(model: Value, count: int) -> Value:
    return new_list(count, count) if header(model) & 255 == v.LIST else record(v.A_TUPLE, count)


@raw
def joined(a: Value, b: Value) -> Value:
    made = _like(a, count_of(a) + count_of(b))
    copy_words(items_of(made), items_of(a), count_of(a))
    copy_words(items_of(made) + 8 * count_of(a), items_of(b), count_of(b))
    return made


@raw
def repeated(items: Value, times: int) -> Value:
    if times > MOST_ITEMS:
        stop("a huge list")
    count = count_of(items)
    made = _like(items, count * max(times, 0))
    target, source = items_of(made), items_of(items)
    for at in range(times if count == 1 else 0):
        target[at] = source[0]
    for at in range(times if count > 1 else 0):
        copy_words(target + 8 * at * count, source, count)
    return made


@inline
def place_in(at: Value, count: int) -> int:
    place = whole(at)
    place += count if place < 0 else 0
    if not unsigned_below(place, count):
        stop("a position that is out of range")
    return place


@inline
def _steps(start: int, end: int, stride: int) -> int:
    if stride == 1:
        return max(end - start, 0)
    if stride == 0:
        stop("a step of zero")
    span = end - start if stride > 0 else start - end
    return (span - 1) // max(stride, -stride) + 1 if span > 0 else 0


@inline
def _end_of(end: Value, count: int, backward: Word, default: int) -> int:
    if end == v.NONE:
        return default
    place = whole(end)
    return max(place + count, -backward) if place < 0 else min(place, count - backward)


@raw
def span(part: Value, count: int) -> int:
    """How many places a slice takes. The first is left in the state's cursor, with the stride."""
    stride = 1 if part[FIRST + 2] == v.NONE else small(part[FIRST + 2]) >> 1
    backward = stride < 0
    start = _end_of(part[FIRST], count, backward, count - 1 if backward else 0)
    end = _end_of(part[FIRST + 1], count, backward, -1 if backward else count)
    state.cursor, state.stride = start, stride
    return _steps(start, end, stride)


@raw
def item_of(items: Value, at: Value) -> Value:
    if not is_a(at, v.SLICE):
        return items_of(items)[place_in(at, count_of(items))]
    made = _like(items, span(at, count_of(items)))
    target, source, stride = items_of(made), items_of(items) + 8 * state.cursor, state.stride
    for place in range(count_of(made)):
        target[place] = source[place * stride]
    return made


@raw
def splice(held: Value, start: int, gone: int, source: Word, come: int) -> None:
    must_be_changeable(held)
    count = held[LENGTH]
    if count - gone + come > held[ROOM]:
        _grow(held, count - gone + come)
    data, tail = held[DATA] + 8 * start, count - start - gone
    if come < gone:
        copy_words(data + 8 * come, data + 8 * gone, tail)
    for back in range(tail if come > gone else 0):
        data[come + tail - 1 - back] = data[gone + tail - 1 - back]
    copy_words(data, source, come)
    held[LENGTH] = count - gone + come


@raw
def insert(held: Value, at: int, item: Value) -> None:
    count = held[LENGTH]
    append(held, item)
    data, place = held[DATA], max(at + count, 0) if at < 0 else min(at, count)
    while count > place:
        data[count] = data[count - 1]
        count -= 1
    data[place] = item


@raw
def put_item(held: Value, at: Value, new: Value) -> None:
    must_be_changeable(held)
    if not is_a(at, v.SLICE):
        held[DATA][place_in(at, held[LENGTH])] = new
        return
    new = listed(new) if new == held else sequence(new)
    gone = span(at, held[LENGTH])
    if state.stride == 1:
        splice(held, state.cursor, gone, items_of(new), count_of(new))
    elif gone != count_of(new):
        stop("a slice that is given another number of items")
    else:
        for place in range(gone):
            held[DATA][state.cursor + place * state.stride] = items_of(new)[place]


@raw
def pop(held: Value, at: Value) -> Value:
    must_be_changeable(held)
    place = place_in(at, held[LENGTH])
    data = held[DATA]
    item = data[place]
    held[LENGTH] -= 1
    if place == 0:
        held[DATA], held[ROOM] = data + 8, held[ROOM] - 1
    else:
        copy_words(data + 8 * place, data + 8 * place + 8, held[LENGTH] - place)
    return item


@raw
def find(items: Value, wanted: Value, start: int) -> int:
    while start < count_of(items):
        if equal(items_of(items)[start], wanted):
            return start
        start += 1
    return -1


@raw
def tally(items: Value, wanted: Value) -> int:
    count, data = 0, items_of(items)
    for at in range(count_of(items)):
        count += equal(data[at], wanted)
    return count


@raw
def chosen(pool: Value, places: Value) -> Value:
    """A tuple's items at a list of places."""
    made = record(v.A_TUPLE, places[LENGTH])
    for at in range(places[LENGTH]):
        made[FIRST + at] = pool[FIRST + (places[DATA][at] >> 1)]
    return made


@raw
def advance(places: Value, count: int, gap: int) -> bool:
    """To the next choice of rising places, each at least `gap` past the one before."""
    data, size = places[DATA], places[LENGTH]
    at = size - 1
    while at >= 0 and data[at] >> 1 == count - 1 - (size - 1 - at) * gap:
        at -= 1
    for later in range(at, size if at >= 0 else at):
        data[later] = data[later] + 2 if later == at else data[later - 1] + 2 * gap
    return at >= 0


@inline
def small(number: Value) -> Value:
    """Far enough from the limits for a range's arithmetic."""
    if not number & 1:
        number = max(min(whole(number), 1 << 61), -1 << 61) << 1 | 1
    if not unsigned_below(number + (1 << 61), 1 << 62):
        stop("a huge range")
    return number


@raw
def new_range(start: Value, end: Value, stride: Value) -> Value:
    made = record(v.A_RANGE, 3)
    made[FIRST], made[FIRST + 1], made[FIRST + 2] = small(start), small(end), small(stride)
    made[LENGTH] = _steps(made[FIRST] >> 1, made[FIRST + 1] >> 1, made[FIRST + 2] >> 1)
    return made


@raw
def place_in_range(steps: Value, number: Value) -> int:
    """Of a small whole number, or -1."""
    gone, stride = (number >> 1) - (steps[FIRST] >> 1), steps[FIRST + 2] >> 1
    place = gone if stride == 1 else -gone if stride == -1 else gone // stride
    return place if place * stride == gone and unsigned_below(place, steps[LENGTH]) else -1


@raw
def item_of_range(steps: Value, at: Value) -> Value:
    start, stride = steps[FIRST] >> 1, steps[FIRST + 2] >> 1
    if not is_a(at, v.SLICE):
        return start + stride * place_in(at, steps[LENGTH]) << 1 | 1
    count = span(at, steps[LENGTH])
    start, stride = start + stride * state.cursor, stride * state.stride
    return new_range(start << 1 | 1, start + count * stride << 1 | 1, stride << 1 | 1)


@raw
def _sort(pairs: Word, count: int, spare: Word) -> None:
    """Of (key, item), and stable, so any order of keys gives what CPython's own sort does."""
    if count <= SHORT_RUN:
        for at in range(1, count):
            key, item, to = pairs[2 * at], pairs[2 * at + 1], pairs + 16 * at
            while to > pairs and is_ordered(v.LT, key, to[-2], 1):
                to[0], to[1] = to[-2], to[-1]
                to -= 16
            to[0], to[1] = key, item
        return
    half = count >> 1
    _sort(pairs, half, spare)
    _sort(pairs + 16 * half, count - half, spare)
    copy_words(spare, pairs, 2 * half)
    left, right, to = spare, pairs + 16 * half, pairs
    while to < right:
        if right < pairs + 16 * count and is_ordered(v.LT, right[0], left[0], 1):
            to[0], to[1] = right[0], right[1]
            right += 16
        else:
            to[0], to[1] = left[0], left[1]
            left += 16
        to += 16


@raw
def sort_by(held: Value, keys: Value, backward: bool) -> None:
    must_be_changeable(held)
    count = keys[LENGTH]
    if count != held[LENGTH]:
        stop("a list that changes while it is sorted")
    pairs = allocate(3 * count)
    for at in range(count):
        place = count - 1 - at if backward else at
        pairs[2 * at], pairs[2 * at + 1] = keys[DATA][place], held[DATA][place]
    _sort(pairs, count, pairs + 16 * count)
    for at in range(count):
        held[DATA][count - 1 - at if backward else at] = pairs[2 * at + 1]
