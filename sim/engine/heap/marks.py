"""The decorators that say how a function is compiled, and what it stands in for."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar

Marked = TypeVar("Marked")
# By what it stands for: a function, or a class whose methods take the place of another's.
STAND_INS: dict[Any, Any] = {}
MAKERS: dict[Any, Any] = {}
# What makes the stand-in for a cached function of one argument.
FOR_CACHED: list[Callable[[Any], Any]] = []


def _marking(**marks: Any) -> Callable[[Marked], Marked]:
    def mark(function: Any) -> Any:
        vars(function).update(marks)
        return function

    return mark


# Everyday Python may call a raw function: what is annotated int, bool or None is then converted,
# and a `str` is the literal reason for a stop.
raw = _marking(is_raw=True)
inline = _marking(is_raw=True, is_inline=True)
brief = _marking(is_inline=True)
pausing = _marking(is_raw=True, is_inline=True, pauses=True)


def primitive(template: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Lines of LLVM, parted by `;`. `$r` is the result, and any other `$name` is its own."""
    return _marking(is_raw=True, template=template)


def stands_for(*originals: Any) -> Callable[[Marked], Marked]:
    def note(stand_in: Marked) -> Marked:
        STAND_INS.update(dict.fromkeys(originals, stand_in))
        return stand_in

    return note


def makes(cls: Any) -> Callable[[Marked], Marked]:
    """The function that a call of this built-in class comes to."""

    def note(function: Marked) -> Marked:
        MAKERS[cls] = function
        return function

    return note


def as_written(function: Any) -> Any:
    """For a stand-in to call the function that it stands for."""
    twin = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    return _marking(is_as_written=True)(twin)
