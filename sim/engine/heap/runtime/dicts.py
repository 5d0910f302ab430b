"""Dicts: entries of (hash, key, value) in order, and after them an index, if there are many."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.calling import call, method
from sim.engine.heap.runtime.comparing import equal, hash_of
from sim.engine.heap.runtime.memory import (
    allocate,
    copy_words,
    is_a,
    is_of,
    must_be_changeable,
    pair,
    size_of,
    stop,
)
from sim.engine.heap.runtime.outside import mark_of
from sim.engine.heap.runtime.primitives import header, set_header, shift_down
from sim.engine.heap.runtime.sequences import add_to_new, new_list
from sim.engine.heap.values import DATA, FILLED, LENGTH, ROOM, UNSET, Value, Word

FEW, SPREAD = 8, 0x9E3779B97F4A7C15


@inline
def words_for(room: int) -> int:
    return 3 * room if room <= FEW else 5 * room


@inline
def new_dict() -> Value:
    made = allocate(5)
    set_header(made, v.A_DICT)
    made[LENGTH] = made[DATA] = made[ROOM] = made[FILLED] = 0
    return made


@inline
def _entry(held: Value, key: Value, hashed: Word) -> Word:
    entries, room = held[DATA], held[ROOM]
    if room <= FEW:
        for at in range(held[FILLED]):
            entry = entries + 24 * at
            if entry[0] == hashed and entry[1] != UNSET and equal(entry[1], key):
                return entry
        return 0
    index, at = entries + 24 * room, shift_down(hashed * SPREAD, 32)
    while place := index[at & 2 * room - 1]:
        entry = entries + place - 24
        if entry[0] == hashed and entry[1] != UNSET and equal(entry[1], key):
            return entry
        at += 1
    return 0


@inline
def _add(held: Value, key: Value, hashed: Word, value: Value) -> None:
    entry, room = held[DATA] + 24 * held[FILLED], held[ROOM]
    entry[0], entry[1], entry[2] = hashed, key, value
    held[FILLED] += 1
    held[LENGTH] += 1
    if room > FEW:
        index, at = held[DATA] + 24 * room, shift_down(hashed * SPREAD, 32)
        while index[at & 2 * room - 1]:
            at += 1
        index[at & 2 * room - 1] = 24 * held[FILLED]


@raw
def make_room(held: Value, count: int) -> None:
    old, filled, room = held[DATA], held[FILLED], FEW
    while room < count:
        room *= 2
    held[DATA], held[ROOM] = allocate(words_for(room)), room
    held[FILLED] = held[LENGTH] = 0
    for at in range(3 * room, words_for(room)):
        held[DATA][at] = 0
    for at in range(filled):
        if old[3 * at + 1] != UNSET:
            _add(held, old[3 * at + 1], old[3 * at], old[3 * at + 2])


@raw
def value_or(held: Value, key: Value, default: Value) -> Value:
    entry = _entry(held, key, hash_of(key))
    return entry[2] if entry else default


@raw
def has(held: Value, key: Value) -> bool:
    return _entry(held, key, hash_of(key)) != 0


@raw
def value_at(held: Value, key: Value) -> Value:
    entry = _entry(held, key, hash_of(key))
    return entry[2] if entry else _missing(held, key)


@raw
def _missing(held: Value, key: Value) -> Value:
    if not (found := method(held, v.MISSING)):
        stop("a key that is not in its dict")
    return call(found, 2, held, key, 0)


@raw
def put_value(held: Value, key: Value, value: Value) -> None:
    must_be_changeable(held)
    hashed = hash_of(key)
    if entry := _entry(held, key, hashed):
        entry[2] = value
        return
    if held[FILLED] == held[ROOM]:
        make_room(held, 2 * held[LENGTH] + 1)
    _add(held, key, hashed, value)


@raw
def take_or(held: Value, key: Value, default: Value) -> Value:
    must_be_changeable(held)
    if not (entry := _entry(held, key, hash_of(key))):
        return default
    value = entry[2]
    entry[1] = entry[2] = UNSET
    held[LENGTH] -= 1
    return value


@raw
def take_last(held: Value) -> Value:
    if held[LENGTH] == 0:
        stop("an item of an empty dict")
    entry = held[DATA] + 24 * (held[FILLED] - 1)
    while entry[1] == UNSET:
        entry -= 24
    key = entry[1]
    return pair(v.A_TUPLE, key, take_or(held, key, 0))


@inline
def own_entries(held: Value) -> None:
    """For a copy, which still points to those of its original."""
    entries, room = held[DATA], held[ROOM]
    held[DATA] = allocate(words_for(room))
    copy_words(held[DATA], entries, 3 * held[FILLED])
    copy_words(held[DATA] + 24 * room, entries + 24 * room, words_for(room) - 3 * room)


@raw
def merge_dicts(held: Value, other: Value) -> None:
    must_be_changeable(held)
    if held[FILLED] == 0 and other[FILLED] < 2 * other[LENGTH]:
        copy_words(held + 8, other + 8, 4)
        own_entries(held)
        return
    for at in range(other[FILLED]):
        if other[DATA][3 * at + 1] != UNSET:
            put_value(held, other[DATA][3 * at + 1], other[DATA][3 * at + 2])


@raw
def clear_dict(held: Value) -> None:
    must_be_changeable(held)
    held[LENGTH] = held[ROOM] = held[FILLED] = 0


@inline
def _is_twin(a: Value, b: Value) -> bool:
    """One value, or two tuples of one class that hold the very same."""
    if a == b or not (is_a(a, v.TUPLE) and is_of(b, header(a)) and size_of(a) == size_of(b)):
        return a == b
    for at in range(v.FIRST, v.FIRST + size_of(a)):
        if a[at] != b[at]:
            return False
    return True


@raw
def distinct(items: Value) -> Value:
    """The first of each in a list; or None if two are equal without being just alike."""
    count, room = items[LENGTH], 16
    while room < 2 * count:
        room *= 2
    made, index, hashes = new_list(0, count), allocate(room), allocate(count)
    for at in range(room):
        index[at] = -1
    for at in range(count):
        item = items[DATA][at]
        hashed = hash_of(item)
        slot = shift_down(hashed * SPREAD, 32)
        while (place := index[slot & room - 1]) >= 0:
            if hashes[place] == hashed:
                if _is_twin(made[DATA][place], item):
                    break
                if equal(made[DATA][place], item):
                    if mark_of(made[DATA][place], 0) != mark_of(item, 0):
                        return v.NONE
                    break
            slot += 1
        if place < 0:
            index[slot & room - 1], hashes[made[LENGTH]] = made[LENGTH], hashed
            add_to_new(made, item)
    return made
