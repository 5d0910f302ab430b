"""An object as one flat block of memory, so that copying a position is one memory copy.

Every attribute has a slot at a fixed offset, and parts lie inline. An array's slot holds where its
data is and its shape, so one piece of machine code serves every board size and parameter value.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sim.engine.native.source import Reach, function_of, methods
from sim.rules.dice import mix
from sim.rules.game import members
from sim.rules.state import Shared, fixed, is_part, is_state

INT, FLOAT, BOOL, WORD, NONE = "int", "float", "bool", "word", "none"
ARRAY, TABLE, WORKSPACE, PART, LINK, OTHER = "array", "table", "workspace", "part", "link", "other"
TUPLE = "tuple"
ARRAYS = ARRAY, TABLE, WORKSPACE, TUPLE


class NotNative(Exception):
    """Why a design cannot run as machine code, and how to mend that."""


class Link(NamedTuple):
    """A reference to a part that lies inside another packed object."""

    target: object


class Field(NamedTuple):
    kind: str
    slot: int
    detail: Any = None


@dataclass(frozen=True, eq=False)
class Layout:
    cls: type
    fields: dict[str, Field]
    slots: int
    key: str


class Packed(NamedTuple):
    layout: Layout
    words: np.ndarray
    compared: np.ndarray

    @property
    def address(self) -> int:
        return self.words.ctypes.data


def word_code(text: str) -> int:
    """Machine code holds a string as this number, and can only store and compare it."""
    code = 0
    for letter in text:
        code = mix(code + ord(letter))
    return code


class Code(Reach):
    """Machine code cannot read a global dict, list or set, and a memo's contents keep changing."""

    def add(self, value: Any, reader: Any = None) -> Reach:
        unread = reader and isinstance(value, dict | list | set)
        return super().add(type(value).__name__ if unread else value, reader)


class Packer:
    """Packs objects, and keeps alive all the memory that they point to.

    `skipped` names an object's attributes that no compiled method reads.
    """

    def __init__(self, skipped: Callable[[Any], set[str]] = lambda _: set()) -> None:
        self._skipped = skipped
        self._code: dict[type, str] = {}
        self._placed: dict[int, tuple[Layout, int]] = {}
        self._alive: list[object] = []

    def pack(self, root: object) -> Packed:
        block = _Block(self)
        layout = block.add(root, True)
        size = len(block.slots) + sum(-(-array.nbytes // 8) for _, _, array, _ in block.arrays)
        words, compared = np.zeros(size, np.int64), np.zeros(size, bool)
        words[: len(block.slots)], compared[: len(block.slots)] = block.slots, block.compared
        at = len(block.slots)
        for slot, base, array, counts in block.arrays:
            words[slot] = (at - base) * 8
            words[at:].view(np.uint8)[: array.nbytes] = np.frombuffer(array.tobytes(), np.uint8)
            end = at - (-array.nbytes // 8)
            compared[at:end], at = counts, end
        for part, part_layout, base in block.parts:
            self._placed[id(part)] = part_layout, words.ctypes.data + base * 8
        self._alive += [root, words]
        return Packed(layout, words, np.flatnonzero(compared))

    def locate(self, target: object) -> tuple[Layout, int]:
        if id(target) not in self._placed:
            self.pack(target)
        return self._placed[id(target)]

    def keep(self, array: np.ndarray) -> int:
        self._alive.append(array)
        return array.ctypes.data

    def attributes(self, owner: object) -> dict[str, Any]:
        plain = int | float | str | tuple | list | dict | np.ndarray | np.generic
        inherited = {
            name: fixed(value) if isinstance(value, np.ndarray) else value
            for name, value in sorted(members(type(owner)).items())
            if isinstance(value, plain) and not name.startswith("__") and name not in vars(owner)
        }
        skipped = self._skipped(owner) | {"derived"}
        return {k: v for k, v in (vars(owner) | inherited).items() if k not in skipped}

    def code_of(self, cls: type) -> str:
        if cls not in self._code:
            known = methods(cls).items()
            named = [(n, type(m).__name__, function_of(m)) for n, m in known if n != "setup"]
            self._code[cls] = Code().add(named).digest
        return self._code[cls]


class _Block:
    def __init__(self, packer: Packer) -> None:
        self.packer = packer
        self.slots: list[int] = []
        self.compared: list[bool] = []
        self.arrays: list[tuple[int, int, np.ndarray, bool]] = []
        self.parts: list[tuple[object, Layout, int]] = []
        self.names: dict[int, str] = {}

    def add(self, owner: object, counts: bool) -> Layout:
        base, fields = len(self.slots), {}
        derived = getattr(owner, "derived", ())
        for name, value in self.packer.attributes(owner).items():
            slot = len(self.slots) - base
            compare = counts and name not in derived and name in vars(owner)
            kind, detail = self._field(owner, name, value, base, compare)
            fields[name] = Field(kind, slot, detail)
        shape = [(n, *f[:2], getattr(f.detail, "key", f.detail)) for n, f in fields.items()]
        key = Reach().add((shape, self.packer.code_of(type(owner)))).digest
        layout = Layout(type(owner), fields, len(self.slots) - base, key)
        self.parts.append((owner, layout, base))
        return layout

    def _field(self, owner: object, name: str, value: Any, base: int, counts: bool) -> Any:
        if value is None:
            return NONE, None
        if isinstance(value, bool | np.bool_):
            return self._put(BOOL, counts, int(value))
        if isinstance(value, int | np.integer) and -(2**63) <= value < 2**63:
            dtype = value.dtype.name if isinstance(value, np.integer) else "int64"
            return self._put(INT, counts, int(value), detail=None if dtype == "int64" else dtype)
        if isinstance(value, float):
            return self._put(FLOAT, counts, int(np.float64(value).view(np.int64)))
        if isinstance(value, str):
            return self._put(WORD, counts, word_code(value))
        if isinstance(value, Link | Shared):
            layout, address = self.packer.locate(value.target if type(value) is Link else value)
            return self._put(LINK, False, address, detail=layout)
        if listed := isinstance(value, tuple) and set(map(type, value)) in ({int}, {float}):
            value = fixed(value)
        if type(value) is np.ndarray and value.dtype.kind in "biuf" and value.ndim:
            detail = value.dtype.name, value.ndim
            if is_state(value) and not isinstance(owner, Shared):
                self._claim(name, value)
                self.arrays.append((len(self.slots), base, value, counts))
                return self._put(ARRAY, False, 0, *value.shape, detail=detail)
            kind = WORKSPACE if value.flags.writeable else TUPLE if listed else TABLE
            address = self.packer.keep(np.ascontiguousarray(value))
            return self._put(kind, False, address, *value.shape, detail=detail)
        if is_part(value):
            self._claim(name, value)
            if isinstance(owner, Shared):
                return self._field(owner, name, Link(value), base, False)
            return PART, self.add(value, counts)
        return OTHER, type(value).__name__

    def _put(self, kind: str, counts: bool, *values: int, detail: Any = None) -> tuple[str, Any]:
        self.slots += values
        self.compared += [counts] * len(values)
        return kind, detail

    def _claim(self, name: str, value: object) -> None:
        if id(value) in self.names:
            raise NotNative(
                f"self.{name} and self.{self.names[id(value)]} are one object; keep one name for it"
            )
        self.names[id(value)] = name
