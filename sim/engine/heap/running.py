"""The state that a design's machine code runs on, and its line back to Python."""

import ctypes
import enum
import operator
import struct
from collections.abc import Callable
from typing import Any

import numpy as np

from sim.engine.heap import classes
from sim.engine.heap import values as v
from sim.engine.heap.classes import UNREAD
from sim.engine.heap.image import Image
from sim.engine.heap.lowering.blocks import Routine
from sim.engine.heap.prelude.functions import member_with
from sim.engine.heap.world import World
from sim.rules.copying import Copier
from sim.rules.state import reserve

_WORD = ctypes.c_int64
_CALLBACK = ctypes.CFUNCTYPE(_WORD, _WORD, _WORD, _WORD)
_PLAIN = {v.NONE: None, v.TRUE: True, v.FALSE: False}
# Beyond so many, answers that are plain numbers and words are no longer remembered.
MOST_ANSWERS = 200_000


class _Closure:
    """Stands for a function made in play, in a card. Python may ask only whether it has a name."""

    __dataclass_params__ = None

    def __init__(self) -> None:
        self.__qualname__ = "<lambda>"

    def __hash__(self) -> int:
        return 0

    def _refuse(self, *given: Any) -> Any:
        raise TypeError("only machine code has this function")

    __call__ = __eq__ = __essence__ = __getattr__ = __repr__ = _refuse


class Running:
    """`interruption` is a Ctrl-C or the like that came while Python was being asked."""

    interruption: BaseException | None = None

    def __init__(self, world: World, address_of: Callable[[Routine], int], copier: Copier) -> None:
        self.world, self.image = world, Image(world, address_of, copier)
        self.words = reserve(v.STATE_WORDS)
        self.address, self._answers = self.words.ctypes.data, dict[int, int]()
        self._classes, self._names = list(world.classes), list(world.names)
        self._queue, self._callback = reserve(v.HALF_BYTES // 4), _CALLBACK(self._answer)
        self["work"], self["none_hash"] = self._queue.ctypes.data, hash(None)
        self["callback"] = ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        self._ports: list[Any] = []

    def __getitem__(self, name: str) -> int:
        return int(self.words[v.STATE.index(name)])

    def __setitem__(self, name: str, word: int) -> None:
        self.words[v.STATE.index(name)] = word

    def fill(self) -> None:
        """Its constants, and the rows of its classes."""
        world, image = self.world, self.image
        constants = [image.write(each) for each in world.constants]
        self.words[v.CONSTANTS : v.CONSTANTS + len(constants)] = constants
        self["names"] = image.write(world.names)
        rows = self.words[v.ROWS :].reshape(-1, v.ROW)
        for cls, number in world.classes.items():
            for name, word in self._facts(cls).items():
                rows[name, number] = word
            if cls not in v.KINDS or v.KINDS[cls] != v.OPAQUE:
                marks = [_is_subclass(each, cls) for each in world.classes]
                rows[v.MOST_NAMES + number, : len(marks)] = marks

    def _facts(self, cls: type) -> dict[int, int]:
        world, image, facts = self.world, self.image, {}
        unread = image.write(UNREAD)
        for name, member in world.members(cls).items():
            if name in world.names:
                is_met = member is not UNREAD and (name in world.used or not world.is_own(cls))
                facts[world.names[name]] = image.member(cls, member) if is_met else unread
        for name in world.fields[cls]:
            if name in world.names:
                facts[world.names[name]] = v.tagged(world.place_of(cls, name))
        facts[v.ITS_OBJECT] = image.write(cls) if cls is not v.Foreign else 0
        facts[v.PROTOTYPE] = image.prototype(cls) if world.can_make(cls) else 0
        if isinstance(cls, enum.EnumType):
            facts[v.MAKER] = image.record(
                v.A_BOUND, 0, [image.write(member_with), image.write(cls)]
            )
        elif maker := world.maker(cls):
            facts[v.MAKER] = image.write(maker)
        facts[v.IS_FROZEN] = classes.is_frozen_class(cls) + issubclass(cls, enum.Enum)
        fields = world.fields[cls]
        shared = v.UNCOPIED.get(cls, ())
        facts[v.SHARED_FIELDS] = sum(1 << fields.index(name) for name in shared)
        derived = getattr(cls, "derived", ())
        places = [world.place_of(cls, name) for name in fields if name not in derived]
        facts[v.COMPARED] = image.write(tuple(places))
        return facts

    def new_port(self) -> np.ndarray:
        """A position's record, and the memory for it."""
        port, memory = np.zeros(v.PORT_WORDS, np.int64), reserve(v.HALF_BYTES // 4)
        port[v.ITS_STATE], port[[v.START, v.TOP]] = self.address, memory.ctypes.data
        port[v.OTHER_HALF] = memory.ctypes.data + v.HALF_BYTES
        self._ports.append((port, memory))
        return port

    @property
    def why(self) -> str:
        """What stopped the last action."""
        place, reason = (
            list(self.world.places)[self["line"]],
            self.world.reasons.get(self["reason"]),
        )
        return f"{place}{': ' * bool(place)}{reason}" if reason else ""

    # Asking Python

    def _answer(self, function: int, arguments: int, key: int) -> int:
        """0 if Python raises an error, or the values cannot be given to it."""
        if key in self._answers:
            return self._answers[key]
        try:
            with np.errstate(all="raise", under="ignore"):
                answer = self._function(function)(*self.read(arguments))
            if len(self._answers) < MOST_ANSWERS:
                return self._answers.setdefault(key, self.image.write(answer))
            return self._in_position(answer)
        except Exception:
            return 0
        except BaseException as interruption:
            self.interruption = interruption
            return 0

    def _function(self, word: int) -> Any:
        if not word & 1:
            return self.image.held[word].held
        if word < 0:
            return lambda cls, number: getattr(cls, self._names[number], v.ABSENT)
        return hash if word >> 1 == v.HASHED else getattr(operator, v.PROTOCOL[word >> 1])

    def _in_position(self, answer: Any) -> int:
        if type(answer) not in (int, float, str, np.int64, np.float64):
            return self.image.write(answer)
        with self.image.elsewhere(self["top"], self["limit"]):
            word = self.image.write(answer)
            self["top"] = self.image.top
        return word

    def read(self, word: int) -> Any:
        """The Python value that a word stands for, or a copy of it."""
        if word & 3:
            return word >> 1 if word & 1 else _PLAIN[word]
        if word in self.image.held:
            return self.image.held[word]
        head, first, data, size = (_WORD * 4).from_address(word)
        kind, cls = head & 255, self._classes[head >> 8 & 255]
        if kind == v.FLOAT:
            return struct.unpack("d", struct.pack("q", first))[0]
        if kind == v.BIG:
            return int.from_bytes(
                ctypes.string_at(word + 16, 8 * (head >> 32)), "little", signed=True
            )
        if kind == v.STR:
            return ctypes.string_at(data, size).decode(errors="surrogatepass")
        if cls is list:
            return [self.read(each) for each in (_WORD * first).from_address(data)]
        words = list((_WORD * (head >> 32)).from_address(word + 16))
        if kind in (v.NUMPY, v.RANGE, v.SLICE):
            return cls(*map(self.read, words))
        if kind == v.TUPLE:
            return tuple.__new__(cls, map(self.read, words))  # type: ignore[arg-type]
        if kind == v.FUNCTION:
            return _Closure()
        if cls is frozenset:
            keys = list((_WORD * (2 * size)).from_address(data))[1::2]
            return frozenset(self.read(key) for key in keys if key not in (0, v.UNSET))
        if kind != v.OBJECT or classes.is_playtests(cls) or classes.is_foreign(cls):
            raise TypeError(cls)
        made: Any = object.__new__(cls)
        for name, held in zip(self.world.fields[cls], words):
            if held != v.UNSET:
                object.__setattr__(made, name, self.read(held))
        return made


def _is_subclass(cls: type, other: type) -> int:
    """2 where only Python can say."""
    try:
        return 2 if cls is v.Foreign else issubclass(cls, other)
    except TypeError:
        return 2
