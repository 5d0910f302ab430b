"""The little of NumPy that the table's scores need."""

from typing import Any

import numpy as np

from sim.engine.heap.marks import stands_for
from sim.engine.heap.runtime import arrays, inquiry, loops, numbers, sequences
from sim.engine.heap.runtime.memory import stop

# NumPy adds more floats than this in another order.
IN_ORDER = 7


def array_of(items: Any, holds_floats: bool) -> Any:
    made = arrays.new_array(len(items), holds_floats)
    for at, number in enumerate(items):
        arrays.put_number(made, at, number)
    return made


def _require_all(at: slice) -> None:
    if any(inquiry.word_at(at, place) is not None for place in range(2, 5)):
        stop("a part of an array")


def _spread(array: Any, numbers: Any) -> Any:
    if inquiry.is_number(numbers):
        return [numbers] * len(array)
    if not isinstance(numbers, list | tuple | np.ndarray) or len(numbers) != len(array):
        stop("an array that is given another number of values")
    return list(numbers)


def _set_all(array: Any, numbers: list[Any]) -> Any:
    """The results of arithmetic in place, which may not turn whole numbers into floats."""
    if not arrays.holds_floats(array) and any(isinstance(each, float) for each in numbers):
        stop("a fraction in an array of whole numbers")
    array[:] = numbers
    return array


@stands_for(np.ndarray)
class Array:
    def __getitem__(self: Any, at: Any) -> Any:
        if type(at) is not slice:
            return loops.array_item(self, _place(self, at))
        _require_all(at)
        return self

    def __setitem__(self: Any, at: Any, new: Any) -> None:
        if type(at) is not slice:
            return arrays.put_number(self, _place(self, at), new)
        _require_all(at)
        for place, number in enumerate(() if new is self else _spread(self, new)):
            arrays.put_number(self, place, number)

    def __iadd__(self: Any, other: Any) -> Any:
        return _set_all(self, [a + b for a, b in zip(self, _spread(self, other))])

    def __isub__(self: Any, other: Any) -> Any:
        return _set_all(self, [a - b for a, b in zip(self, _spread(self, other))])

    def __contains__(self: Any, wanted: Any) -> bool:
        return any(number == wanted for number in self)

    def fill(self: Any, number: Any) -> None:
        self[:] = number

    def copy(self: Any) -> Any:
        return array_of(self, arrays.holds_floats(self))

    def tolist(self: Any) -> list[Any]:
        return [numbers.unwrapped(number) for number in self]

    def sum(self: Any) -> Any:
        if not len(self) or (len(self) > IN_ORDER and any(n != int(n) for n in self)):
            stop("a sum of many fractions, or of none")
        return sum(self)

    def max(self: Any) -> Any:
        return max(self)

    def min(self: Any) -> Any:
        return min(self)

    def argmax(self: Any) -> Any:
        return numbers.for_numpy(list(self).index(max(self)))

    def argmin(self: Any) -> Any:
        return numbers.for_numpy(list(self).index(min(self)))


def _place(array: Any, at: Any) -> int:
    if type(at) is bool:
        stop("a truth as a place in an array")
    return sequences.place_in(at, len(array))
