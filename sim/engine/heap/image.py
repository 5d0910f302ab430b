"""Python's values as words in memory: a design's constants and classes, and its first position."""

import contextlib
import ctypes
import enum
import struct
from array import array
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType
from typing import Any

import numpy as np

from sim.engine.heap import classes
from sim.engine.heap import values as v
from sim.engine.heap.classes import UNREAD, Specialised, kind_of_value
from sim.engine.heap.lowering.blocks import Routine
from sim.engine.heap.runtime.dicts import FEW, SPREAD
from sim.engine.heap.world import World
from sim.rules import walk
from sim.rules.copying import Copier
from sim.rules.digests import is_known_by_value
from sim.rules.state import reserve

ROOM_WORDS, _WORD = 1 << 24, (1 << 64) - 1


class Full(Exception):
    """There is no room for so many values."""


class Image:
    """What cannot change, or is one of the `copier`'s constants, is FIXED. `held` has those."""

    def __init__(self, world: World, address_of: Callable[[Routine], int], copier: Copier) -> None:
        self.world, self.address_of, self.copier = world, address_of, copier
        self.memory = reserve(ROOM_WORDS)
        self.start = self.top = self.memory.ctypes.data
        self.held: dict[int, Any] = {}
        self._written: dict[Any, int] = {}
        self._alive: list[Any] = []
        self._is_frozen = Copier().is_frozen
        self._end, self._in_position = self.start + 8 * ROOM_WORDS, set[int]()

    @contextlib.contextmanager
    def elsewhere(self, top: int, end: int) -> Iterator[None]:
        """What is written within this lies there, and is then forgotten."""
        before = self.top, self._end, self.held, self._written, self._alive
        self.top, self._end, self.held, self._written, self._alive = top, end, {}, {}, []
        try:
            yield
        finally:
            self.top, self._end, self.held, self._written, self._alive = before

    def allocate(self, words: int) -> int:
        if self.top + 8 * words > self._end:
            raise Full
        self.top += 8 * words
        return self.top - 8 * words

    def words(self, words: Iterable[int], at: int = 0) -> int:
        packed = array("Q", [word & _WORD for word in words])
        at = at or self.allocate(len(packed))
        ctypes.memmove(at, packed.buffer_info()[0], 8 * len(packed))
        return at

    def record(self, head: int, first: int, values: list[int]) -> int:
        return self.words([head | len(values) << 32, first, *values])

    def write(self, value: Any, is_fixed: bool = True) -> int:
        if (word := v.word_of(value)) is not None:
            return word
        by_value = isinstance(value, str | classes.Member | Specialised)
        # One object for equal pairs of numbers, such as cells, makes comparing them quicker.
        if type(value) is tuple and id(value) not in self.copier.constants:
            by_value = all(type(item) is int for item in value)
        key = (type(value), value) if by_value else id(value)
        if key not in self._written:
            self._alive.append(value)
            self._written[key] = self._made(value, key, is_fixed)
        return self._written[key]

    def _made(self, value: Any, key: Any, is_fixed: bool) -> int:
        world, cls = self.world, type(value)
        if (found := world.function_in(value)) and (routine := world.find(*found)):
            return self._function(value, key, routine, *found)
        kind = v.OPAQUE if found else kind_of_value(value)
        if kind == v.CLASS and value in world.classes:
            return self._hold(value, self.record(_SHARED_CLASS, world.classes[value], []))
        if kind in (v.OPAQUE, v.CLASS, v.FUNCTION) or cls not in world.classes:
            is_named = isinstance(value, v.Opaque) and cls in world.classes
            head = world.head(cls if is_named else v.Foreign) | v.FIXED | v.KNOWN
            return self._hold(value, self.record(head, 0, []))
        is_frozen = self.copier.is_frozen(value) or kind in (v.BOUND, v.SLICE)
        is_constant = id(value) in self.copier.constants and walk.FORMS[cls] != walk.ATOM
        is_fixed = is_fixed or is_frozen and kind != v.BOUND
        is_plain = cls in v.KINDS and kind <= v.STR or kind in (v.RANGE, v.BOUND, v.SLICE)
        is_known = is_constant or not (is_plain or is_known_by_value(value))
        head = world.head(cls) | (v.BIG if kind == v.INT else 0)
        if is_fixed:
            head |= (
                v.FIXED
                | v.KNOWN * is_known
                | v.MUTABLE * (kind > v.STR and not self._is_frozen(value))
            )
        head |= v.UNIQUE * (cls is str and self.start <= self.top < self.start + 8 * ROOM_WORDS)
        inside = self._inside(value, kind)
        base = v.BASES.get(kind, v.FIRST)
        at = self._written[key] = self.allocate(base + len(inside))
        if is_fixed:
            self._hold(value, at)
        values = inside if kind == v.INT else [self.write(each, is_fixed) for each in inside]
        self.words([head | len(inside) << 32, *self._raw(value, kind, is_fixed), *values], at)
        return at

    def _hold(self, value: Any, at: int) -> int:
        self.held[at] = value
        return at

    def _inside(self, value: Any, kind: int) -> list[Any]:
        """What follows its raw words."""
        if kind == v.INT:
            return [value >> 64 * at for at in range(max(value, ~value).bit_length() // 64 + 1)]
        if kind in (v.RANGE, v.SLICE):
            return [value.start, value.stop, value.step]
        if kind in (v.TUPLE, v.NUMPY):
            return list(value) if kind == v.TUPLE else [value.item()]
        if kind == v.BOUND:
            return list(self.world.parts_of(value))
        if kind == v.CELL:
            return list(walk.contents(value)) or [v.ABSENT]
        own = classes.fields_of(value) if type(value) not in v.KINDS else {}
        return self._fields(type(value), own)

    def _fields(self, cls: type, own: dict[str, Any]) -> list[Any]:
        """One that an object lacks starts as what its class has under that name."""
        members, found = self.world.members(cls), []
        for name in self.world.fields[cls]:
            default = members.get(name, v.ABSENT)
            is_plain = default is not UNREAD and not hasattr(default, "__get__")
            if name not in own and is_plain:
                self.write(default)
            found.append(own.get(name, default if is_plain else v.ABSENT))
        return found

    def _raw(self, value: Any, kind: int, is_fixed: bool) -> list[int]:
        if kind == v.FLOAT:
            return list(struct.unpack("q", struct.pack("d", value)))
        if kind == v.STR:
            text = str.encode(value, errors="surrogatepass")
            data = self.words(array("Q", text + bytes(-len(text) % 8)))
            return [len(value), data, len(text), hash(value), 0]
        if kind == v.LIST:
            items = [self.write(item, is_fixed) for item in list.__iter__(value)]
            return [len(items), self.words(items), len(items)]
        if kind == v.ARRAY:
            data = self.words(np.ascontiguousarray(value).view(np.int64).tolist())
            return [len(value), data, int(value.dtype == np.float64)]
        if kind in (v.DICT, v.SET):
            return (self._entries if kind == v.DICT else self._slots)(value, is_fixed)
        if kind == v.OBJECT and is_fixed:
            is_own = isinstance(value, enum.Enum) or type(value).__hash__ is object.__hash__
            return [hash(value) if is_own else 0]
        return [len(value) if kind == v.RANGE else 0]

    def _entries(self, value: dict[Any, Any], is_fixed: bool) -> list[int]:
        room = max(1 << (len(value) - 1).bit_length(), FEW)
        entries, index = [], [0] * (2 * room if room > FEW else 0)
        for key, item in dict.items(value):
            entries += [hash(key), self.write(key, is_fixed), self.write(item, is_fixed)]
            at = (entries[-3] * SPREAD & _WORD) >> 32
            while index and index[at % len(index)]:
                at += 1
            if index:
                index[at % len(index)] = 8 * len(entries)
        data = self.words([*entries, *[0] * (3 * room - len(entries)), *index])
        self._require_steady(value)
        return [len(value), data, room, len(value)]

    def _slots(self, value: set[Any], is_fixed: bool) -> list[int]:
        """Read from CPython's own table, since their order depends on all that the set has held."""
        head = (ctypes.c_ssize_t * 6).from_address(id(value) + object.__basicsize__)
        filled, count, mask, table, _, finger = head
        keys, slots = {id(key): key for key in value}, []
        pairs = list((ctypes.c_ssize_t * (2 * mask + 2)).from_address(table))
        for key, hashed in zip(pairs[::2], pairs[1::2]):
            slots += [hashed, self.write(keys[key], is_fixed) if key in keys else key and v.UNSET]
        self._require_steady(value)
        return [count, self.words(slots), mask + 1, filled, finger]

    def _require_steady(self, keys: Iterable[Any]) -> None:
        """A key that is known by its identity takes along the hash that it is filed under."""
        for key in walk.everything(list(keys), lambda held: isinstance(held, list | tuple)):
            if kind_of_value(key) == v.OBJECT and type(key).__hash__ is object.__hash__:
                self.words([hash(key)], self.write(key) + 8 * v.HASH)

    def _function(
        self, value: Any, key: Any, routine: Routine, function: FunctionType, cls: type | None
    ) -> int:
        cells, defaults = self.world.cells_of(function, cls), v.defaults_of(function)
        at = self._written[key] = self._hold(value, self.allocate(v.FREE + len(cells)))
        is_state = walk.is_made_in_play(function) and not classes.is_playtests(function)
        is_state = is_state and cls is None and id(value) in self._in_position
        given = tuple(defaults.get(name, v.ABSENT) for name in routine.parameters)
        shape = v.shape_of(len(routine.parameters), routine.positional, routine.has_rest)
        values = [shape, self.write(routine.parameters)]
        values += [self.write(each, not is_state) for each in (given, *cells)]
        head = v.A_FUNCTION | (0 if is_state else v.FIXED | v.KNOWN) | len(values) << 32
        return self.words([head, self.address_of(routine), *values], at)

    def position(self, root: Any) -> int:
        """All of it that can change is there to be copied."""
        self._in_position = set(map(id, walk.state_of(root))) - set(self.copier.constants)
        for value in walk.state_of(root):
            if id(value) in self.copier.constants:
                self.write(value)
        return self.write(root, False)

    def prototype(self, cls: type) -> int:
        """An object as it is before `__init__`."""
        fields = [self.write(each) for each in self._fields(cls, {})]
        raw = [0] * (v.BASES.get(self.world.kind(cls), v.FIRST) - 1)
        return self.words([self.world.head(cls) | len(fields) << 32, *raw, *fields])

    def member(self, cls: type, member: Any) -> int:
        """What the class's row holds for it."""
        parts = [self.write(part) for part in classes.parts_of_member(cls, member)]
        if isinstance(member, FunctionType):
            return parts[0]
        head = v.header_of(property) if isinstance(member, property) else v.A_CELL
        return self.record(head | v.FIXED, 0, parts)


_SHARED_CLASS = v.header_of(type) | v.FIXED | v.KNOWN
