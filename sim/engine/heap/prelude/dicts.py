"""Dicts, with `Counter` and `defaultdict`."""

from collections import Counter, defaultdict
from typing import Any

from sim.engine.heap.marks import brief, makes, stands_for
from sim.engine.heap.runtime import dicts, inquiry
from sim.engine.heap.runtime.memory import stop


def _take(held: Any, items: Any) -> None:
    if isinstance(items, dict):
        dicts.merge_dicts(held, items)
    elif hasattr(items, "keys"):
        stop("a dict made from another kind of mapping")
    else:
        for key, value in items:
            dicts.put_value(held, key, value)


@makes(dict)
def new_dict(items: Any = ()) -> dict[Any, Any]:
    _take(made := dicts.new_dict(), items)
    return made


@stands_for(dict)
class Dict:
    def __init__(self: Any, items: Any = ()) -> None:
        _take(self, items)

    def __getitem__(self: Any, key: Any) -> Any:
        return self[key]

    def __contains__(self: Any, key: Any) -> bool:
        return key in self

    def __delitem__(self: Any, key: Any) -> None:
        self.pop(key)

    def __eq__(self: Any, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        is_within = all(dicts.value_or(other, key, ...) == value for key, value in self.items())
        return len(self) == len(other) and is_within

    def __or__(self: Any, other: Any) -> Any:
        if not isinstance(other, dict) or isinstance(other, defaultdict):
            return NotImplemented
        dicts.merge_dicts(made := dict(self), other)
        return made

    def __ior__(self: Any, other: Any) -> Any:
        _take(self, other)
        return self

    @brief
    def get(self: Any, key: Any, default: Any = None) -> Any:
        return dicts.value_or(self, key, default)

    def setdefault(self: Any, key: Any, default: Any = None) -> Any:
        if (found := dicts.value_or(self, key, ...)) is not ...:
            return found
        dicts.put_value(self, key, default)
        return default

    def pop(self: Any, key: Any, default: Any = ...) -> Any:
        if (found := dicts.take_or(self, key, default)) is ...:
            stop("a key that is not in its dict")
        return found

    def popitem(self: Any) -> tuple[Any, Any]:
        return dicts.take_last(self)

    def update(self: Any, items: Any = ()) -> None:
        _take(self, items)

    def clear(self: Any) -> None:
        dicts.clear_dict(self)

    def copy(self: Any) -> dict[Any, Any]:
        return dict(self)

    @brief
    def keys(self: Any) -> Any:
        return inquiry.view_of(self, 0)

    @brief
    def values(self: Any) -> Any:
        return inquiry.view_of(self, 1)

    @brief
    def items(self: Any) -> Any:
        return inquiry.view_of(self, 2)

    @staticmethod
    def fromkeys(keys: Any, value: Any = None) -> dict[Any, Any]:
        return {key: value for key in keys}


@stands_for(defaultdict)
class DefaultDict:
    def __init__(self: Any, factory: Any = None, items: Any = ()) -> None:
        self.default_factory = factory
        _take(self, items)

    def __missing__(self: Any, key: Any) -> Any:
        self[key] = made = self.default_factory()
        return made

    def copy(self: Any) -> Any:
        return defaultdict(self.default_factory, self)


def _positive(pairs: Any) -> Any:
    return Counter({key: count for key, count in pairs if count > 0})


def _keys_of(one: Any, other: Any) -> list[Any]:
    if not isinstance(other, Counter):
        stop("a Counter's operator on something else")
    return [*one, *(key for key in other if key not in one)]


def _counted(held: Any, items: Any, sign: int) -> None:
    for key, count in items.items() if isinstance(items, dict) else ((key, 1) for key in items):
        held[key] = held.get(key, 0) + count if sign > 0 else held.get(key, 0) - count


def _kept_positive(held: Any) -> Any:
    for key in [key for key, count in held.items() if not count > 0]:
        held.pop(key)
    return held


@stands_for(Counter)
class Tally:
    def __init__(self: Any, items: Any = None) -> None:
        self.update(items)

    def __missing__(self: Any, key: Any) -> int:
        return 0

    def __delitem__(self: Any, key: Any) -> None:
        self.pop(key, None)

    def update(self: Any, items: Any = None) -> None:
        if isinstance(items, dict) and not self:
            dicts.merge_dicts(self, items)
        elif items is not None:
            _counted(self, items, 1)

    def subtract(self: Any, items: Any = None) -> None:
        _counted(self, () if items is None else items, -1)

    def total(self: Any) -> Any:
        return sum(self.values())

    def most_common(self: Any, n: int | None = None) -> list[tuple[Any, Any]]:
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self: Any) -> Any:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self: Any) -> Any:
        return Counter(self)

    def __eq__(self: Any, other: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return all(self[key] == other[key] for key in _keys_of(self, other))

    def __le__(self: Any, other: Any) -> bool:
        return all(self[key] <= other[key] for key in _keys_of(self, other))

    def __ge__(self: Any, other: Any) -> bool:
        return all(self[key] >= other[key] for key in _keys_of(self, other))

    def __add__(self: Any, other: Any) -> Any:
        return _positive([(key, self[key] + other[key]) for key in _keys_of(self, other)])

    def __sub__(self: Any, other: Any) -> Any:
        return _positive([(key, self[key] - other[key]) for key in _keys_of(self, other)])

    def __or__(self: Any, other: Any) -> Any:
        return _positive([(key, max(self[key], other[key])) for key in _keys_of(self, other)])

    def __and__(self: Any, other: Any) -> Any:
        return _positive([(key, min(other[key], self[key])) for key in _keys_of(self, other)])

    def __pos__(self: Any) -> Any:
        return _positive(self.items())

    def __iadd__(self: Any, other: Any) -> Any:
        _counted(self, dict(other.items()), 1)
        return _kept_positive(self)

    def __isub__(self: Any, other: Any) -> Any:
        _counted(self, dict(other.items()), -1)
        return _kept_positive(self)
