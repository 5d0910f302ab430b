"""What a Python class is to machine code: its layout, its members, and its objects' fields."""

import abc
import collections
import dataclasses
import enum
import functools
import typing
from types import FunctionType, MemberDescriptorType, MethodType
from typing import Any, NamedTuple

import numpy as np

from sim.engine.heap import values as v
from sim.engine.heap.generated import generated_for
from sim.engine.heap.marks import STAND_INS
from sim.engine.native.source import is_library
from sim.rules.walk import attributes

# A member that only Python has.
UNREAD = v.Foreign(None)
_EMPTY: tuple[Any, ...] = (object, typing.Generic, abc.ABC, enum.Enum, enum.ReprEnum)
_EMPTY += (enum.IntEnum, enum.StrEnum)
_LAYOUTS = {int: v.WHOLE, str: v.STR, tuple: v.TUPLE, list: v.LIST, dict: v.DICT}
# With one of its own, an object would not be read, set or copied as machine code does it.
_PRYING = "getattr getattribute setattr delattr ne copy deepcopy twin reduce reduce_ex getstate del"
# A built-in value's own are never looked up.
_BUILT_IN = "eq hash lt le gt ge len iter bool contains getitem setitem"


class Member(NamedTuple):
    """A method, as a value."""

    cls: type
    name: str


class Specialised(NamedTuple):
    """A function, as it is compiled for a first argument of one class."""

    function: Any
    cls: type


def is_foreign(value: Any) -> bool:
    return is_library(value.__module__ or "")


def is_playtests(value: Any) -> bool:
    return (value.__module__ or "").startswith("sim.")


def is_frozen_class(cls: type) -> bool:
    traits = getattr(cls, "__dataclass_params__", None)
    return bool(traits and traits.frozen) or issubclass(
        cls, tuple | frozenset | str | int | enum.Enum
    )


def _has(cls: type, names: str) -> bool:
    own = {name for name, member in vars(cls).items() if member is not None}
    return bool(own & {f"__{name}__" for name in names.split()})


@functools.lru_cache(1024)
def kind_of_class(cls: type) -> int:
    """OPAQUE, if machine code can do nothing with its objects."""
    if cls in v.KINDS:
        return v.KINDS[cls]
    kind = next((_LAYOUTS[base] for base in cls.__mro__ if base in _LAYOUTS), v.OBJECT)
    if type(cls) not in (type, abc.ABCMeta, enum.EnumType) or issubclass(cls, v.Opaque):
        return v.OPAQUE
    # Equal strings of one class are taken for one object.
    if kind == v.STR and not (is_playtests(cls) or issubclass(cls, enum.Enum)):
        return v.OPAQUE
    for base in () if cls in STAND_INS else cls.__mro__:
        if base in _EMPTY or base in _LAYOUTS or is_playtests(base):
            continue
        if is_foreign(base):
            if base not in STAND_INS or base in v.KINDS:
                return v.OPAQUE
        elif not dataclasses.is_dataclass(base) and _has(base, _PRYING):
            return v.OPAQUE
        elif _has(base, "getattr getattribute ne copy deepcopy"):
            return v.OPAQUE
        elif kind != v.OBJECT and _has(base, _BUILT_IN):
            return v.OPAQUE
        elif kind == v.WHOLE and set(vars(base)) & set(v.PROTOCOL[: v.LT]):
            return v.OPAQUE
    return kind


def kind_of_value(value: Any) -> int:
    cls: Any = type(value)
    if isinstance(value, type):
        return v.CLASS
    if cls is np.ndarray:
        return v.ARRAY if value.ndim == 1 and value.dtype in (np.int64, np.float64) else v.OPAQUE
    if isinstance(value, float) and value != value:
        return v.OPAQUE
    if cls is range and max(map(abs, (value.start, value.stop, value.step))) >= v.SMALL // 4:
        return v.OPAQUE
    if cls is collections.deque:
        return v.OBJECT if value.maxlen is None else v.OPAQUE
    kind = kind_of_class(cls)
    is_made_in_play = kind in (v.VIEW, v.ITERATOR, v.FRAME, v.WEAK, v.PROPERTY)
    is_replaced = kind == v.OBJECT and is_foreign(cls) and cls is not object
    return v.OPAQUE if is_made_in_play or is_replaced else kind


def members_of(cls: type, after: type | None = None) -> dict[str, Any]:
    """With `after`, those that `super()` finds in that class's methods."""
    bases, found = cls.__mro__[cls.__mro__.index(after) + 1 if after else 0 :], dict[str, Any]()
    for base in reversed(bases):
        if base in _EMPTY:
            continue
        if is_foreign(base):
            found |= dict.fromkeys(vars(base), UNREAD)
        else:
            found |= _own(base)
        found |= stand_ins_for(base)
    if found.get("__hash__") is object.__hash__:
        del found["__hash__"]
    return found


def _own(cls: type) -> dict[str, Any]:
    own = {k: m for k, m in vars(cls).items() if not isinstance(m, MemberDescriptorType)}
    borrowed = [k for k, m in own.items() if isinstance(m, FunctionType) and _is_borrowed(m)]
    return own | dict.fromkeys(borrowed, UNREAD) | generated_for(cls)


def _is_borrowed(function: FunctionType) -> bool:
    """A dataclass's `__repr__` is a library's wrapper that claims the designer's module."""
    is_wrapper = function.__name__ == "__repr__" and is_library(
        function.__globals__.get("__name__", "")
    )
    return is_wrapper or is_foreign(function)


def stand_ins_for(cls: type) -> dict[str, Any]:
    """Those for a built-in class are compiled once, for all that have its kind of layout."""
    kinds = FunctionType | property | staticmethod
    found = {
        name: member
        for base in reversed(STAND_INS.get(cls, object).__mro__[:-1])
        for name, member in vars(base).items()
        if isinstance(member, kinds)
    }
    for member in found.values() if cls in v.KINDS else ():
        if isinstance(member, FunctionType):
            member.for_kind = v.KINDS[cls]  # type: ignore[attr-defined]
    return found


def declared_fields(cls: type) -> list[str]:
    if kind_of_class(cls) == v.WHOLE:
        return [".number"]
    if issubclass(cls, tuple):
        return list(getattr(cls, "_fields", ()))
    slots = [
        name
        for base in reversed(cls.__mro__)
        for name, member in vars(base).items()
        if isinstance(member, MemberDescriptorType) and base not in v.KINDS
    ]
    named = [each.name for each in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    return list(dict.fromkeys([*slots, *named]))


def fields_of(value: Any) -> dict[str, Any]:
    if isinstance(value, collections.deque):
        return {"held": list(value)}
    if isinstance(value, collections.defaultdict):
        return {"default_factory": value.default_factory, **attributes(value)}
    found = attributes(value)
    if isinstance(value, enum.Enum):
        found |= {"name": value.name, "value": value.value}
    return found | {".number": int(value)} if isinstance(value, int) else found


def parts_of_member(cls: type, member: Any) -> list[Any]:
    """The values that a class's member comes to."""
    if isinstance(member, property):
        halves = member.fget, member.fset
        return [Specialised(f, cls) if isinstance(f, FunctionType) else None for f in halves]
    if isinstance(member, staticmethod):
        return [member.__func__]
    if isinstance(member, classmethod):
        return [MethodType(member.__func__, cls)]
    if isinstance(member, FunctionType):
        return [Specialised(member, cls)]
    return [UNREAD if hasattr(member, "__get__") else member]
