"""Strings, and values as text."""

import operator
from typing import Any

from sim.engine.heap.marks import makes, stands_for
from sim.engine.heap.prelude.asking import asked
from sim.engine.heap.runtime import inquiry, sequences, texts
from sim.engine.heap.runtime.memory import check_depth, stop
from sim.engine.heap.runtime.outside import in_python
from sim.engine.heap.values import SMALL, Foreign

_STR, _REPR, _FORMAT = Foreign(str), Foreign(repr), Foreign(format)
_FEW_DIGITS, _NUMERALS = SMALL // 2, tuple(map(str, range(-99, 100)))


def _own(value: Any, name: str) -> Any:
    """A method of the designer's, or None."""
    found = inquiry.attribute_or(value, inquiry.number_of_name(name), None)
    return found if inquiry.is_bound(found) else None


@makes(str)
def text_of(value: Any = "") -> str:
    if type(value) is str:
        return value
    if type(value) is int or type(value) is tuple or type(value) is list:
        return repr(value)
    if own := _own(value, "__str__"):
        return own()
    return in_python(_STR, (value,)) if hasattr(value, "__str__") else repr(value)


@stands_for(repr)
def written(value: Any) -> str:
    parts: list[str] = []
    _write(value, parts)
    return parts[0] if len(parts) == 1 else texts.join("", parts)


def _write(value: Any, parts: list[str]) -> None:
    check_depth()
    if type(value) is tuple or type(value) is list:
        parts.append("(" if type(value) is tuple else "[")
        for at, item in enumerate(value):
            if at:
                parts.append(", ")
            _write(item, parts)
        parts.append("]" if type(value) is list else ",)" if len(value) == 1 else ")")
    elif type(value) is int and -_FEW_DIGITS < value < _FEW_DIGITS:
        parts.append(_NUMERALS[value + 99] if -100 < value < 100 else texts.digits(value))
    elif type(value) is not str and (own := _own(value, "__repr__")):
        parts.append(own())
    elif isinstance(value, frozenset):
        stop("a set as text")
    else:
        parts.append(in_python(_REPR, (value,)))


@stands_for(format)
def formatted(value: Any, spec: str = "") -> str:
    if not spec and (type(value) in (str, int, tuple, list) or _own(value, "__str__")):
        return str(value)
    return in_python(_FORMAT, (value, spec))


@stands_for(str)
class Text:
    __getitem__, __contains__ = asked(operator.getitem), asked(operator.contains)
    __mul__, __rmul__, __mod__ = asked(operator.mul), asked(operator.mul), asked(operator.mod)
    __items__ = asked(tuple)

    def __add__(self: Any, other: Any) -> Any:
        return texts.join("", (self, other)) if isinstance(other, str) else NotImplemented

    def join(self: Any, parts: Any) -> str:
        return texts.join(self, sequences.sequence(parts))


for _name in set(dir(str)) - set(dir(Text)) - {"encode", "maketrans", "translate", "format_map"}:
    if not _name.startswith("_"):
        setattr(Text, _name, asked(getattr(str, _name)))
