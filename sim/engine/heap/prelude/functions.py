"""The built-in functions. `...` is an argument that was left out."""

import operator
import sys
from collections.abc import Iterator
from types import GeneratorType
from typing import Any

from sim.engine.heap import values as v
from sim.engine.heap.marks import brief, makes, stands_for
from sim.engine.heap.prelude.asking import asked, leave_to_python
from sim.engine.heap.runtime import bigs, calling, comparing, inquiry, loops, numbers, sequences
from sim.engine.heap.runtime.memory import stop
from sim.engine.heap.runtime.outside import in_python
from sim.engine.heap.values import Foreign

# From Python 3.12, `sum` carries the rounding error of floats along.
SUM_IS_COMPENSATED = sys.version_info >= (3, 12)
_SUM, _CALL, _TUPLE = Foreign(sum), Foreign(operator.call), Foreign(tuple)
_INT, _FLOAT, _ROUND, _ABS = Foreign(int), Foreign(float), Foreign(round), Foreign(abs)
_ITEM = Foreign(operator.getitem)
leave_to_python(chr, ord, bin, hex, pow, ascii)


@stands_for(len)
@brief
def length(value: Any) -> int:
    return comparing.length(value)


@makes(bool)
@brief
def truth(value: Any = False) -> bool:
    return True if value else False


@makes(int)
@brief
def integer(value: Any = 0, base: Any = ...) -> int:
    if inquiry.is_number(value) and base is ...:
        return inquiry.as_int(value)
    return in_python(_INT, (value,) if base is ... else (value, base))


@makes(float)
@brief
def fraction(value: Any = 0.0) -> float:
    return inquiry.as_float(value) if inquiry.is_number(value) else in_python(_FLOAT, (value,))


@stands_for(operator.index)
@brief
def index(value: Any) -> int:
    return value if inquiry.is_small(value) else numbers.whole(value)


@stands_for(abs)
def absolute(value: Any) -> Any:
    if type(value) is int:
        return -value if value < 0 else value
    if isinstance(value, float):
        return -value if value < 0 else value + 0.0
    return in_python(_ABS, (value,))


@stands_for(round)
def rounded(number: Any, ndigits: Any = None) -> Any:
    if ndigits is not None or not isinstance(number, float):
        return (
            number if type(number) is int and not ndigits else in_python(_ROUND, (number, ndigits))
        )
    if number < 0:
        return -rounded(-number)
    below = inquiry.floor_of(number)
    return below + (1 if number - below > 0.5 or (number - below == 0.5 and below % 2) else 0)


@stands_for(divmod)
def quotient_and_rest(a: Any, b: Any) -> tuple[Any, Any]:
    return a // b, a % b


@stands_for(hash)
def hashed(value: Any) -> int:
    return inquiry.hashed(value)


@stands_for(sum)
def total(items: Any, start: Any = 0) -> Any:
    if SUM_IS_COMPENSATED:
        items = sequences.sequence(items)
        if any(type(item) is float for item in items):
            found = _compensated(items, start)
            return in_python(_SUM, (items, start)) if found is ... else found
    for item in items:
        start = start + item
    return start


def _compensated(items: Any, start: Any) -> Any:
    """Neumaier's way; or `...` for a whole number after a float, on which releases differ."""
    error = 0.0
    for item in items:
        if type(start) is int and type(item) in (int, float):
            start = start + item
        elif type(start) is float and (type(item) is float or (type(item) is int and not item)):
            after = start + item
            error += (start - after) + item if abs(start) >= abs(item) else (item - after) + start
            start = after
        else:
            break
    else:
        return start + error if error else start
    return ...


@stands_for(any)
def any_of(items: Any) -> bool:
    return any(item for item in items)


@stands_for(all)
def all_of(items: Any) -> bool:
    return all(item for item in items)


@brief
def _best(items: Any, key: Any, default: Any, is_most: bool) -> Any:
    best: Any = ...
    for item in items:
        worth = item if key is None else key(item)
        if best is ... or (worth > best if is_most else worth < best):
            best, default = worth, item
    if default is ...:
        stop("the least or the most of nothing")
    return default


@stands_for(max)
def most(first: Any, /, *rest: Any, key: Any = None, default: Any = ...) -> Any:
    return _best((first, *rest) if rest else first, key, default, True)


@stands_for(min)
def least(first: Any, /, *rest: Any, key: Any = None, default: Any = ...) -> Any:
    return _best((first, *rest) if rest else first, key, default, False)


@stands_for(sorted)
def in_order(items: Any, *, key: Any = None, reverse: Any = False) -> list[Any]:
    made = sequences.listed(items)
    sequences.sort_by(made, made if key is None else [key(item) for item in made], reverse)
    return made


@stands_for(iter)
@brief
def iterator(items: Any) -> Any:
    return loops.iterator(items)


@stands_for(next)
def following(source: Any, default: Any = ...) -> Any:
    if (item := loops.next_or(source, default)) is ...:
        stop("next of an iterator that has ended")
    return item


@makes(reversed)
def backward(items: Any) -> Iterator[Any]:
    if isinstance(items, list) or hasattr(items, "__items__"):
        return _from_the_end(items, len(items))
    own: Any = None if isinstance(items, type) else inquiry.attribute_or(items, v.REVERSED, None)
    if inquiry.is_bound(own):
        return own()
    if isinstance(items, set | frozenset) or not hasattr(items, "__len__"):
        stop("reversed of something that has no order")
    return iter(sequences.listed(items)[::-1])


def _from_the_end(items: Any, count: int) -> Iterator[Any]:
    while 0 < count <= len(items):
        count -= 1
        yield items[count]


@makes(enumerate)
def numbered(iterable: Any, start: int = 0) -> Iterator[tuple[int, Any]]:
    return _in_pairs(range(start, 1 << 59), loops.iterable(iterable))


@makes(zip)
def zipped(*sources: Any, strict: bool = False) -> Iterator[tuple[Any, ...]]:
    if len(sources) == 2 and not strict:
        return _in_pairs(loops.iterable(sources[0]), loops.iterable(sources[1]))
    return _side_by_side([iter(source) for source in sources], strict)


def _in_pairs(firsts: Any, seconds: Any) -> Iterator[tuple[Any, Any]]:
    yield from zip(firsts, seconds)


def _side_by_side(sources: list[Any], strict: bool) -> Iterator[tuple[Any, ...]]:
    while sources:
        items: list[Any] = []
        for source in sources:
            if (item := loops.next_or(source, ...)) is ...:
                if strict and (items or any(loops.next_or(s, ...) is not ... for s in sources)):
                    stop("a strict zip of unequal lengths")
                return
            items.append(item)
        yield tuple(items)


@makes(map)
def mapped(function: Any, items: Any, *others: Any) -> Iterator[Any]:
    if others:
        return (function(*each) for each in zip(items, *others))
    return (function(item) for item in items)


@makes(filter)
def filtered(test: Any, items: Any) -> Iterator[Any]:
    return (item for item in items if (item if test is None else test(item)))


@makes(type)
@brief
def class_of(value: Any) -> type:
    return calling.class_of(value)


@stands_for(object.__new__)
@brief
def blank(cls: type) -> Any:
    return inquiry.blank(cls)


@stands_for(isinstance)
def is_instance(value: Any, cls: Any) -> bool:
    if isinstance(cls, tuple):
        return any(is_instance(value, each) for each in cls)
    return inquiry.is_instance_of(value, cls)


@stands_for(callable)
@brief
def is_callable(value: Any) -> bool:
    return inquiry.is_callable(value)


@stands_for(getattr)
def attribute(owner: Any, name: str, default: Any = ...) -> Any:
    if (found := inquiry.attribute_or(owner, inquiry.number_of_name(name), default)) is ...:
        stop("an attribute that is not there")
    return calling.readable(found)


@stands_for(hasattr)
def has_attribute(owner: Any, name: str) -> bool:
    return inquiry.attribute_or(owner, inquiry.number_of_name(name), ...) is not ...


@stands_for(setattr)
def set_attribute(owner: Any, name: str, value: Any) -> None:
    calling.set_attribute(owner, inquiry.number_of_name(name), value)


def member_with(cls: type, value: Any) -> Any:
    """What a call of an enum comes to."""
    return in_python(_CALL, (cls, value))


@stands_for(GeneratorType)
class Generator:
    def __contains__(self: Any, wanted: Any) -> bool:
        return any(item == wanted for item in self)


@stands_for(type)
class Class:
    """Only an enum has these."""

    def __items__(self: Any) -> tuple[Any, ...]:
        return in_python(_TUPLE, (self,))

    def __len__(self: Any) -> int:
        return len(in_python(_TUPLE, (self,)))

    def __getitem__(self: Any, name: str) -> Any:
        return in_python(_ITEM, (self, name))

    __contains__ = asked(operator.contains)


@brief
def _whole(number: Any) -> int:
    if not isinstance(number, int):
        stop("the bits of something that is no whole number")
    return inquiry.as_int(number)


@stands_for(int)
class Int:
    def bit_length(self: Any) -> int:
        return bigs.bit_length(_whole(self))

    def bit_count(self: Any) -> int:
        return bigs.bit_count(_whole(self))


@stands_for(float)
class Float:
    def is_integer(self: Any) -> bool:
        return bool(self == inquiry.floor_of(self))
