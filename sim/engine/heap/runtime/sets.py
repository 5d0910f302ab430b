"""Sets, whose slots of (hash, key) fill as CPython's do, so that a loop takes the same order.

A key of 0 is a free slot, and UNSET one whose key was removed. FILLED counts those too.
"""

from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.comparing import equal, hash_of
from sim.engine.heap.runtime.memory import allocate, copy_words, must_be_changeable, stop
from sim.engine.heap.runtime.primitives import set_header, shift_down
from sim.engine.heap.values import DATA, FILLED, FINGER, LENGTH, ROOM, UNSET, Value, Word

FEWEST, NEIGHBOURS, HUGE = 8, 9, 50_000


@inline
def _empty(held: Value, room: int) -> None:
    slots = allocate(2 * room)
    held[DATA], held[ROOM], held[LENGTH], held[FILLED] = slots, room, 0, 0
    for at in range(2 * room):
        slots[at] = 0


@raw
def new_set(head: Word) -> Value:
    made = allocate(6)
    set_header(made, head & 0xFFFF)
    made[FINGER] = 0
    _empty(made, FEWEST)
    return made


@raw
def clear_set(held: Value) -> None:
    must_be_changeable(held)
    _empty(held, FEWEST)


@inline
def _slot(held: Value, key: Value, hashed: Word, reuses: Word) -> Word:
    """The key's slot, or else where it would go. A key of 0 is known not to be there."""
    slots, mask, rest, removed = held[DATA], held[ROOM] - 1, hashed, 0
    at = hashed & mask
    while True:
        for near in range(at, at + (NEIGHBOURS + 1 if at + NEIGHBOURS <= mask else 1)):
            slot = slots + 16 * near
            if slot[1] == 0:
                return removed if removed else slot
            if slot[0] == hashed and key and equal(slot[1], key):
                return slot
            if reuses and slot[1] == UNSET:
                removed = slot
        rest = shift_down(rest, 5)
        at = at * 5 + 1 + rest & mask


@inline
def is_taken(slot: Word) -> bool:
    return slot[1] != 0 and slot[1] != UNSET


@raw
def _refill(held: Value, slots: Word, room: int) -> None:
    """An empty set takes the keys of these slots."""
    for at in range(room):
        if is_taken(slots + 16 * at):
            slot = _slot(held, 0, slots[2 * at], 0)
            slot[0], slot[1] = slots[2 * at], slots[2 * at + 1]
            held[LENGTH] += 1
    held[FILLED] = held[LENGTH]


@raw
def _resize(held: Value, least: int) -> None:
    slots, before, room = held[DATA], held[ROOM], FEWEST
    while room <= least:
        room *= 2
    if room > FEWEST or before > FEWEST or held[FILLED] > held[LENGTH]:
        _empty(held, room)
        _refill(held, slots, before)


@inline
def _spread_out(held: Value) -> None:
    _resize(held, held[LENGTH] * (2 if held[LENGTH] > HUGE else 4))


@inline
def _fill(held: Value, slot: Word, key: Value, hashed: Word) -> None:
    was_free = slot[1] == 0
    slot[0], slot[1] = hashed, key
    held[LENGTH] += 1
    held[FILLED] += was_free
    if was_free and held[FILLED] * 5 >= (held[ROOM] - 1) * 3:
        _spread_out(held)


@inline
def _add(held: Value, key: Value, hashed: Word) -> None:
    slot = _slot(held, key, hashed, 1)
    if not is_taken(slot):
        _fill(held, slot, key, hashed)


@raw
def add_absent(made: Value, held: Value, other: Value) -> None:
    """The keys of one set that another lacks."""
    for at in range(held[ROOM]):
        slot = held[DATA] + 16 * at
        if is_taken(slot) and _slot(other, slot[1], slot[0], 0)[1] == 0:
            _fill(made, _slot(made, 0, slot[0], 0), slot[1], slot[0])


@raw
def add_key(held: Value, key: Value) -> None:
    must_be_changeable(held)
    _add(held, key, hash_of(key))


@raw
def has_key(held: Value, key: Value) -> bool:
    return _slot(held, key, hash_of(key), 0)[1] != 0


@raw
def is_subset(held: Value, other: Value) -> bool:
    for at in range(held[ROOM]):
        slot = held[DATA] + 16 * at
        if is_taken(slot) and _slot(other, slot[1], slot[0], 0)[1] == 0:
            return False
    return True


@raw
def discard(held: Value, key: Value) -> bool:
    must_be_changeable(held)
    slot = _slot(held, key, hash_of(key), 0)
    if slot[1] == 0:
        return False
    slot[0], slot[1] = -1, UNSET
    held[LENGTH] -= 1
    return True


@raw
def pop_key(held: Value) -> Value:
    if held[LENGTH] == 0:
        stop("an item of an empty set")
    at = held[FINGER] & held[ROOM] - 1
    while not is_taken(held[DATA] + 16 * at):
        at = at + 1 & held[ROOM] - 1
    key = held[DATA][2 * at + 1]
    discard(held, key)
    held[FINGER] = at + 1
    return key


@raw
def expect(held: Value, more: int) -> None:
    must_be_changeable(held)
    if (held[FILLED] + more) * 5 >= (held[ROOM] - 1) * 3:
        _resize(held, 2 * (held[LENGTH] + more))


@raw
def tidy(held: Value) -> None:
    """After many removals at once."""
    if held[FILLED] - held[LENGTH] > held[ROOM] - 1 >> 2:
        _spread_out(held)


@raw
def _take_keys(held: Value, slots: Word, room: int, count: int, filled: int) -> None:
    if count == 0:
        return
    expect(held, count)
    if held[FILLED] == 0 and held[ROOM] == room and count == filled:
        copy_words(held[DATA], slots, 2 * room)
        held[LENGTH] = held[FILLED] = count
    elif held[FILLED] == 0:
        _refill(held, slots, room)
    else:
        for at in range(room):
            if is_taken(slots + 16 * at):
                _add(held, slots[2 * at + 1], slots[2 * at])


@inline
def merge_sets(held: Value, other: Value) -> None:
    if held != other:
        _take_keys(held, other[DATA], other[ROOM], other[LENGTH], other[FILLED])


@raw
def become(held: Value, other: Value) -> None:
    """`other` has just been made."""
    must_be_changeable(held)
    copy_words(held + 8, other + 8, 4)


@raw
def own_slots(held: Value, as_a_set: Word) -> None:
    """For a copy that still points to its original's: filled `as_a_set`, or else key by key."""
    slots, room, count, filled = held[DATA], held[ROOM], held[LENGTH], held[FILLED]
    _empty(held, FEWEST)
    held[FINGER] = 0
    if as_a_set:
        _take_keys(held, slots, room, count, filled)
        return
    for at in range(room):
        if is_taken(slots + 16 * at):
            _fill(held, _slot(held, 0, slots[2 * at], 0), slots[2 * at + 1], slots[2 * at])
