"""Lists, tuples, ranges and deques."""

import collections
from typing import Any

from sim.engine.heap.marks import brief, makes, stands_for
from sim.engine.heap.runtime import inquiry, sequences
from sim.engine.heap.runtime.memory import stop


@makes(list)
@brief
def new_list(items: Any = ()) -> list[Any]:
    return sequences.listed(items)


@makes(tuple)
def new_tuple(items: Any = ()) -> tuple[Any, ...]:
    return items if type(items) is tuple else sequences.tupled(items)


@makes(range)
def new_range(first: int, end: Any = ..., step: int = 1) -> range:
    return sequences.new_range(0, first, 1) if end is ... else sequences.new_range(first, end, step)


def _place_of(items: Any, wanted: Any, start: int, end: Any) -> int:
    found = sequences.find(items, wanted, max(start + len(items), 0) if start < 0 else start)
    if found < 0 or (end is not ... and found >= (end + len(items) if end < 0 else end)):
        stop("a value that is not in its list")
    return found


@stands_for(tuple)
class Tuple:
    def __getitem__(self: Any, at: Any) -> Any:
        return sequences.item_of(self, at)

    def __add__(self: Any, other: Any) -> Any:
        return sequences.joined(self, other) if isinstance(other, tuple) else NotImplemented

    def __mul__(self: Any, times: Any) -> Any:
        return sequences.repeated(self, times)

    __rmul__ = __mul__

    def count(self: Any, wanted: Any) -> int:
        return sequences.tally(self, wanted)

    def index(self: Any, wanted: Any, start: int = 0, end: Any = ...) -> int:
        return _place_of(self, wanted, start, end)


@stands_for(list)
class List:
    def __init__(self: Any, items: Any = ()) -> None:
        sequences.extend(self, items)

    def __getitem__(self: Any, at: Any) -> Any:
        return sequences.item_of(self, at)

    def __setitem__(self: Any, at: Any, new: Any) -> None:
        sequences.put_item(self, at, new)

    def __delitem__(self: Any, at: Any) -> None:
        sequences.put_item(self, at, ()) if type(at) is slice else sequences.pop(self, at)

    def __add__(self: Any, other: Any) -> Any:
        return sequences.joined(self, other) if isinstance(other, list) else NotImplemented

    def __iadd__(self: Any, other: Any) -> Any:
        sequences.extend(self, other)
        return self

    def __mul__(self: Any, times: Any) -> Any:
        return sequences.repeated(self, times)

    __rmul__ = __mul__

    def __imul__(self: Any, times: Any) -> Any:
        self[:] = sequences.repeated(self, times)
        return self

    @brief
    def append(self: Any, item: Any) -> None:
        sequences.append(self, item)

    def extend(self: Any, items: Any) -> None:
        sequences.extend(self, items)

    def insert(self: Any, at: int, item: Any) -> None:
        sequences.insert(self, at, item)

    @brief
    def pop(self: Any, at: int = -1) -> Any:
        return sequences.pop(self, at)

    def remove(self: Any, wanted: Any) -> None:
        sequences.pop(self, _place_of(self, wanted, 0, ...))

    def clear(self: Any) -> None:
        self[:] = ()

    @brief
    def copy(self: Any) -> list[Any]:
        return sequences.listed(self)

    @brief
    def count(self: Any, wanted: Any) -> int:
        return sequences.tally(self, wanted)

    def index(self: Any, wanted: Any, start: int = 0, end: Any = ...) -> int:
        return _place_of(self, wanted, start, end)

    def reverse(self: Any) -> None:
        self[:] = self[::-1]

    def sort(self: Any, *, key: Any = None, reverse: Any = False) -> None:
        sequences.sort_by(self, self if key is None else [key(item) for item in self], reverse)


@brief
def _place_in_range(steps: range, wanted: Any) -> int:
    if inquiry.is_small(wanted):
        return sequences.place_in_range(steps, wanted)
    return sequences.find(list(steps), wanted, 0)


@stands_for(range)
class Range:
    def __getitem__(self: Any, at: Any) -> Any:
        return sequences.item_of_range(self, at)

    def __contains__(self: Any, wanted: Any) -> bool:
        return _place_in_range(self, wanted) >= 0

    def __eq__(self: Any, other: Any) -> Any:
        return list(self) == list(other) if type(other) is range else NotImplemented

    def index(self: Any, wanted: Any) -> int:
        if (place := _place_in_range(self, wanted)) < 0:
            stop("a value that is not in its range")
        return place

    def count(self: Any, wanted: Any) -> int:
        return int(wanted in self)

    @property
    def start(self: Any) -> int:
        return inquiry.word_at(self, 2)

    @property
    def stop(self: Any) -> int:
        return inquiry.word_at(self, 3)

    @property
    def step(self: Any) -> int:
        return inquiry.word_at(self, 4)


@stands_for(collections.deque)
class Deque:
    """Without a `maxlen`. A change within a loop over it is an error in Python, and here is not."""

    def __init__(self, items: Any = ()) -> None:
        self.held = list(items)

    def __items__(self) -> list[Any]:
        return self.held

    def __len__(self) -> int:
        return len(self.held)

    def __contains__(self, wanted: Any) -> bool:
        return wanted in self.held

    def __getitem__(self, at: int) -> Any:
        return self.held[at + 0]

    def __setitem__(self, at: int, new: Any) -> None:
        self.held[at + 0] = new

    def append(self, item: Any) -> None:
        self.held.append(item)

    def appendleft(self, item: Any) -> None:
        self.held.insert(0, item)

    def extend(self, items: Any) -> None:
        self.held.extend(items)

    def pop(self) -> Any:
        return self.held.pop()

    def popleft(self) -> Any:
        return self.held.pop(0)

    def remove(self, wanted: Any) -> None:
        self.held.remove(wanted)

    def count(self, wanted: Any) -> int:
        return self.held.count(wanted)

    def index(self, wanted: Any) -> int:
        return self.held.index(wanted)

    def clear(self) -> None:
        self.held.clear()

    def rotate(self, steps: int = 1) -> None:
        if self.held:
            cut = -steps % len(self.held)
            self.held[:] = self.held[cut:] + self.held[:cut]
