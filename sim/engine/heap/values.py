"""How a Python value is a 64-bit word, and where the words of a running design lie.

An odd word is a whole number, shifted up by one. A word that ends in the bits 10 is None, a truth
or a signal. Any other is the address of an object: a header, some raw words, and `size` values.
"""

import weakref
from collections.abc import Callable
from types import CellType, FunctionType, GeneratorType, MethodType, NoneType
from typing import Annotated, Any

import numpy as np

from sim.rules.files import DataFile

# In a raw function, a `Value` stands for a Python value, and a `Word` is any other address.
Value = Any
Word = Annotated[Any, "no value"]

NONE, FALSE, TRUE, UNSET, PAUSED, END, NOT_IMPLEMENTED, ELLIPSIS = range(2, 34, 4)
ZERO, SMALL = 1, 1 << 62

# Kinds of layout. WHOLE is a subclass of int, and NUMPY a NumPy scalar: each holds a plain number.
INT, BOOL, BIG, FLOAT, WHOLE, NUMPY, NOTHING = range(7)
STR, TUPLE, LIST, DICT, SET, RANGE, ARRAY, VIEW, ITERATOR, FRAME = range(7, 17)
OBJECT, SLICE, FUNCTION, BOUND, CELL, PROPERTY, CLASS, WEAK, OPAQUE = range(17, 26)

# A header is the kind, the class's number, these flags, and from bit 32 the size.
# FIXED is shared by all copies of a position, and never changed. KNOWN is a constant, known by its
# address. MUTABLE is FIXED only because it is a constant. No two UNIQUE strings are equal.
FIXED, KNOWN, MUTABLE, UNIQUE = 1 << 16, 1 << 17, 1 << 18, 1 << 19

# The raw words, by kind. Values begin at FIRST, or for the kinds in BASES later.
LENGTH, DATA, ROOM, FILLED, FINGER = range(1, 6)
BYTES, TEXT_HASH, TEXT_MARK = range(3, 6)
HASH = BITS = ADDRESS = NUMBER = 1
HOLDS_FLOATS, FIRST = 3, 2
BASES = {STR: 6, LIST: 4, DICT: 5, SET: 6, ARRAY: 4}
# The values of a function. Its shape is its counts of parameters, as `shape_of` packs them.
SHAPE, NAMES, DEFAULTS, FREE = range(2, 6)
MOST_PARAMETERS = 12


class Foreign:
    """A Python object that machine code only hands back to Python."""

    def __init__(self, held: Any) -> None:
        self.held = held


# In place of a value that is not there.
ABSENT = Foreign(None)
# Classes whose objects only Python can read, though they may hold values that machine code gets.
Opaque = DataFile
OPAQUE_CONTENTS: dict[type, Callable[[Any], Any]] = {}
# By class, the fields whose values all copies of an object share.
UNCOPIED: dict[type, tuple[str, ...]] = {}

Keys: Any = type({}.keys())
Values: Any = type({}.values())
Items: Any = type({}.items())
KINDS: dict[Any, int] = {
    **{int: INT, bool: BOOL, float: FLOAT, NoneType: NOTHING, str: STR, tuple: TUPLE, list: LIST},
    **{dict: DICT, set: SET, frozenset: SET, range: RANGE, np.ndarray: ARRAY, slice: SLICE},
    **{Keys: VIEW, Values: VIEW, Items: VIEW, type(iter([])): ITERATOR, GeneratorType: FRAME},
    **{FunctionType: FUNCTION, MethodType: BOUND, CellType: CELL, property: PROPERTY, type: CLASS},
    **{weakref.ref: WEAK, Foreign: OPAQUE, np.int64: NUMPY, np.float64: NUMPY, np.bool_: NUMPY},
}
BUILT_IN = list(KINDS)


def header_of(cls: Any) -> int:
    return KINDS[cls] | BUILT_IN.index(cls) << 8


def shape_of(parameters: int, positional: int, has_rest: bool) -> int:
    return tagged(parameters | positional << 8 | has_rest << 16)


def tagged(number: int) -> int:
    return 2 * number + 1


def word_of(value: Any) -> int | None:
    """For a value that needs no memory."""
    if type(value) is int:
        return tagged(value) if -SMALL <= value < SMALL else None
    return _WORDS.get(id(value))


def defaults_of(function: FunctionType) -> dict[str, Any]:
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    return dict(zip(names[::-1], (function.__defaults__ or ())[::-1])) | (
        function.__kwdefaults__ or {}
    )


_WORDS = {id(None): NONE, id(False): FALSE, id(True): TRUE, id(ABSENT): UNSET}
_WORDS |= {id(NotImplemented): NOT_IMPLEMENTED, id(...): ELLIPSIS}
AN_INT, A_BOOL, A_NONE = header_of(int), header_of(bool), header_of(NoneType)
A_BIG, A_FLOAT, A_STR = BIG | FIXED, header_of(float) | FIXED, header_of(str) | FIXED
A_TUPLE, A_LIST, A_DICT, A_SET = map(header_of, (tuple, list, dict, set))
A_FROZENSET, AN_ARRAY, A_SLICE = map(header_of, (frozenset, np.ndarray, slice))
KEYS, VALUES, ITEMS = map(header_of, (Keys, Values, Items))
A_RANGE, AN_ITERATOR = header_of(range) | FIXED, header_of(type(iter([])))
A_FRAME, A_FUNCTION, A_BOUND = map(header_of, (GeneratorType, FunctionType, MethodType))
A_CELL, A_WEAK, A_FOREIGN = map(header_of, (CellType, weakref.ref, Foreign))
NUMPY_INT, NUMPY_FLOAT, NUMPY_BOOL = (
    header_of(c) | FIXED for c in (np.int64, np.float64, np.bool_)
)

# The names that the runtime asks a class for, by number. An operator has three, twelve apart.
OPERATORS = "add sub mul truediv floordiv mod pow lshift rshift and or xor".split()
ADD, SUB, MUL, DIVIDE, FLOOR_DIVIDE, MOD, POW, LEFT, RIGHT, AND, OR, XOR = range(12)
REFLECTED, IN_PLACE = 12, 24
_OTHERS = "lt le gt ge eq neg pos invert getitem setitem delitem contains len bool iter items"
LT, LE, GT, GE, EQ, NEG, POS, INVERT, GET, PUT, DELETE, CONTAINS, LEN, TRUTH, ITER, LISTED = range(
    36, 52
)
HASHED, MISSING, CALL, INIT, REVERSED = range(52, 57)
PROTOCOL = [f"__{side}{name}__" for side in ("", "r", "i") for name in OPERATORS]
PROTOCOL += [f"__{name}__" for name in f"{_OTHERS} hash missing call init reversed".split()]
# Then come rows of facts about each class, and what the entry asks of a position.
_FACTS = [".object", ".prototype", ".maker", ".frozen", ".shared", ".compared"]
ITS_OBJECT, PROTOTYPE, MAKER, IS_FROZEN, SHARED_FIELDS, COMPARED = range(57, 63)
ACT, WANTS_COLLECTING, REPORT = range(63, 66)
RESERVED_NAMES = [*PROTOCOL, *_FACTS, "act", "wants_collecting", "report"]

# Every function is handed the address of the state, after which lie these tables, in words.
STATE = "top limit port cursor stride answer frames line reason floor serial".split()
STATE += "none_hash callback names work queued low high thaws asked".split()
JUMP, GIVEN, ARRANGED, CONSTANTS = 32, 136, 208, 256
MOST_CONSTANTS, MOST_NAMES, MOST_CLASSES, MEMOS, ROW = 1 << 15, 1 << 12, 256, 1 << 16, 264
MEMO = CONSTANTS + MOST_CONSTANTS
# A row for each name, by class, and after those a row for each class that marks its subclasses.
ROWS = MEMO + 2 * MEMOS
STATE_WORDS = ROWS + (MOST_NAMES + MOST_CLASSES) * ROW

# A port is a position's record. Its objects lie from START to TOP, in one of two halves.
ITS_STATE, FAILED, PENDING, SOURCE, ROOT, MIRROR, SECRETS = range(7)
START, TOP, OTHER_HALF, DUE, PORT_WORDS = range(7, 12)
HALF_BYTES = 1 << 26
