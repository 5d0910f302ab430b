"""What counts as a position's state: how it is copied, compared, and opted out of."""

import copy
import hashlib
import mmap
import re
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike


class Shared:
    """Base of an object that is no part of a position: every copy uses the same one."""


class _Workspace(bytearray):
    """Marks the memory behind a scratch array."""


def fixed(values: ArrayLike, dtype: DTypeLike | None = None) -> np.ndarray:
    """A read-only table. Copies of a position share it, so its size costs nothing."""
    array = np.array(values, dtype=dtype, order="C")
    if array.size == 0 and dtype is None and not isinstance(values, np.ndarray):
        array = array.astype(np.int64)
    array.flags.writeable = False
    return array


def scratch(shape: int | tuple[int, ...], dtype: DTypeLike = np.int64) -> np.ndarray:
    """Workspace that is never copied. Trust nothing in it from an earlier call."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, buffer=_Workspace(size))


def reserve(shape: int | tuple[int, ...], dtype: DTypeLike = np.int64) -> np.ndarray:
    """Zeros for a `Shared` object, which take up memory only as far as they are used."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, buffer=mmap.mmap(-1, max(size, 1), access=mmap.ACCESS_COPY))


def is_state(array: np.ndarray) -> bool:
    return array.flags.writeable and not isinstance(array.base, _Workspace)


def is_part(value: object) -> bool:
    """An object with attributes and methods of its own, such as a grid or a deck."""
    return (
        type(value).__new__ is object.__new__
        and hasattr(value, "__dict__")
        and not hasattr(value, "__slots__")
        and not hasattr(value, "__deepcopy__")
    )


def parts(owner: object) -> Iterator[tuple[str, Any]]:
    return ((name, value) for name, value in vars(owner).items() if is_part(value))


_ATOMS = {int, float, bool, str, bytes, type(None), frozenset, range, type, FunctionType}
_ATOMS |= {ModuleType, *np.sctypeDict.values()}


def clone(value: Any, seen: dict[int, Any] | None = None) -> Any:
    """An independent copy of some state. What was one object under two names stays so."""
    kind = type(value)
    if kind in _ATOMS:
        return value
    seen = {} if seen is None else seen
    if (twin := seen.get(id(value))) is not None:
        return twin
    if kind is np.ndarray and value.dtype != object:
        twin = value.copy() if is_state(value) else value
    elif kind is list:
        twin = seen[id(value)] = []
        twin += [item if type(item) in _ATOMS else clone(item, seen) for item in value]
    elif kind is tuple:
        twin = value if _is_frozen(value) else tuple(clone(item, seen) for item in value)
    elif kind is dict:
        twin = seen[id(value)] = {}
        for key, item in value.items():
            twin[clone(key, seen)] = item if type(item) in _ATOMS else clone(item, seen)
    elif kind is set:
        twin = {item if type(item) in _ATOMS else clone(item, seen) for item in value}
    elif isinstance(value, Shared):
        twin = value
    elif is_part(value):
        twin = seen[id(value)] = object.__new__(kind)
        vars(twin).update(
            (name, item if type(item) in _ATOMS else clone(item, seen))
            for name, item in vars(value).items()
        )
    else:
        twin = copy.deepcopy(value, seen)
    seen[id(value)] = twin
    return twin


def _is_frozen(items: tuple[Any, ...]) -> bool:
    return all(type(i) in _ATOMS or (type(i) is tuple and _is_frozen(i)) for i in items)


def fingerprint(value: object, tables: bool = False) -> bytes:
    """Sixteen bytes that are equal for equal states, and with `tables` for equal fixed arrays too.

    A part's `derived` attributes are left out.
    """
    return hashlib.blake2b(repr(_plain(value, (), tables)).encode(), digest_size=16).digest()


def steady_repr(value: object) -> str:
    """`repr`, less the memory addresses that differ from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


def _plain(value: Any, inside: tuple[int, ...], tables: bool) -> object:
    if isinstance(value, int | np.integer | np.bool_):
        return int(value)
    if isinstance(value, float | np.floating):
        return int(value) if value.is_integer() else float(value)
    if value is None or isinstance(value, str | bytes):
        return value
    if isinstance(value, np.ndarray) and value.dtype != object:
        if tables and not value.flags.writeable:
            return value.shape, hashlib.sha256(value.tobytes()).digest()
        return (value.shape, value.tobytes()) if is_state(value) else None
    if isinstance(value, Shared):
        return None
    if id(value) in inside:
        return f"up {inside.index(id(value))}"
    inside = (*inside, id(value))
    if isinstance(value, dict):
        return [
            (_plain(key, inside, tables), _plain(item, inside, tables))
            for key, item in value.items()
        ]
    if isinstance(value, set | frozenset):
        return sorted(repr(_plain(item, inside, tables)) for item in value)
    if is_part(value):
        derived = getattr(value, "derived", ())
        named = sorted(vars(value).items())
        return [(name, _plain(item, inside, tables)) for name, item in named if name not in derived]
    if isinstance(value, ModuleType):
        return value.__name__
    if hasattr(value, "__len__") and hasattr(value, "__iter__"):
        return [_plain(item, inside, tables) for item in value]
    return steady_repr(value)
