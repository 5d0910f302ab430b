"""What is compiled in place of a built-in function, or of one that remembers its answers."""

import enum
import functools
import inspect
from collections.abc import Callable, Hashable, Iterator
from types import FunctionType
from typing import Any

from sim.engine.heap.classes import is_foreign, is_frozen_class, is_playtests
from sim.engine.heap.marks import FOR_CACHED, STAND_INS
from sim.engine.heap.runtime.outside import in_python
from sim.engine.heap.values import Foreign
from sim.engine.native.source import outside_values

_CACHED = type(functools.cache(len))


def stand_in(value: Any) -> Any:
    """A function with a cache is compiled without it, unless it is a method or needs it."""
    is_plain = isinstance(value, Hashable) and not hasattr(type(value), "__dataclass_fields__")
    if callable(value) and is_plain and isinstance(found := STAND_INS.get(value), FunctionType):
        return found
    if type(value) is _CACHED and "." not in value.__qualname__.rpartition(">.")[2]:
        if _needs_its_cache(value):
            return _asking(value)
        return FOR_CACHED[0](value) if _takes_one_argument(value) else value.__wrapped__
    return value


def _takes_one_argument(function: Any) -> bool:
    taken = inspect.signature(function).parameters.values()
    is_plain = [
        each.kind <= each.POSITIONAL_OR_KEYWORD and each.default is each.empty for each in taken
    ]
    return is_plain == [True]


def classes_made_by(function: Any) -> list[type]:
    """Those of which Python may hand over objects, if it is asked for a function's answers."""
    if type(function) is not _CACHED or not _needs_its_cache(function):
        return []
    return [each for each in _named_by(function) if isinstance(each, type) and not is_foreign(each)]


def _needs_its_cache(cached: Any) -> bool:
    """Without it, a recursion could take for ever, and two objects would be made for one."""
    return any(value is cached or _has_identity(value) for value in _named_by(cached))


def _named_by(cached: Any) -> Iterator[Any]:
    """By a designer's function, and by those that it calls."""
    functions = [cached.__wrapped__]
    for function in functions:
        if isinstance(function, FunctionType) and not (
            is_foreign(function) or is_playtests(function)
        ):
            for _, value in outside_values(function):
                yield value
                called = value.__wrapped__ if type(value) is _CACHED else value
                if isinstance(called, FunctionType) and called not in functions:
                    functions.append(called)


def _has_identity(cls: Any) -> bool:
    if not isinstance(cls, type) or isinstance(cls, enum.EnumType) or is_foreign(cls):
        return False
    return not is_frozen_class(cls) or cls.__eq__ is object.__eq__


@functools.cache
def _asking(cached: Any) -> Callable[..., Any]:
    held = Foreign(cached)

    def ask(*given: Any) -> Any:
        return in_python(held, given)

    return ask
