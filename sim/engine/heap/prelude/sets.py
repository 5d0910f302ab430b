"""Sets and the views of a dict. Each takes its steps in CPython's order, which decides a loop's."""

from typing import Any

from sim.engine.heap import values as v
from sim.engine.heap.marks import brief, makes, stands_for
from sim.engine.heap.runtime import dicts, inquiry, sets


@brief
def _is_set(value: Any) -> bool:
    return inquiry.is_set(value)


@brief
def take(held: Any, items: Any) -> Any:
    if _is_set(items):
        sets.merge_sets(held, items)
        return held
    if type(items) is dict:
        sets.expect(held, len(items))
    for item in items:
        sets.add_key(held, item)
    return held


@makes(set)
def new_set(items: Any = ()) -> set[Any]:
    return take(inquiry.empty_set(False), items)


@makes(frozenset)
def new_frozenset(items: Any = ()) -> frozenset[Any]:
    return items if type(items) is frozenset else take(inquiry.empty_set(True), items)


@brief
def _copy(held: Any) -> Any:
    sets.merge_sets(made := inquiry.set_like(held), held)
    return made


def _common(held: Any, other: Any) -> Any:
    if other is held:
        return _copy(held)
    made = inquiry.set_like(held)
    if _is_set(other) and len(other) > len(held):
        held, other = other, held
    for item in other:
        if sets.has_key(held, item):
            sets.add_key(made, item)
    return made


def _remove(held: Any, other: Any) -> Any:
    if other is held:
        sets.clear_set(held)
        return held
    for item in other:
        sets.discard(held, item)
    sets.tidy(held)
    return held


def _without(held: Any, other: Any) -> Any:
    if not (_is_set(other) or type(other) is dict) or len(held) >> 2 > len(other):
        return _remove(_copy(held), other)
    made = inquiry.set_like(held)
    if _is_set(other):
        sets.add_absent(made, held, other)
        return made
    for item in held:
        if item not in other:
            sets.add_key(made, item)
    return made


def _toggle(held: Any, other: Any) -> Any:
    if other is held:
        return _remove(held, held)
    for item in other if _is_set(other) or type(other) is dict else set(other):
        if not sets.discard(held, item):
            sets.add_key(held, item)
    return held


@brief
def _is_within(held: Any, other: Any) -> bool:
    if len(held) > len(other):
        return False
    if _is_set(held) and _is_set(other):
        return sets.is_subset(held, other)
    return all(item in other for item in held)


@brief
def _if_alike(other: Any) -> bool:
    return _is_set(other) or isinstance(other, v.Keys | v.Items)


@stands_for(frozenset)
class Frozen:
    def __contains__(self: Any, item: Any) -> bool:
        return sets.has_key(self, item)

    def __eq__(self: Any, other: Any) -> Any:
        return len(self) == len(other) and self <= other if _if_alike(other) else NotImplemented

    def __le__(self: Any, other: Any) -> Any:
        return _is_within(self, other) if _if_alike(other) else NotImplemented

    def __lt__(self: Any, other: Any) -> Any:
        return self <= other and len(self) < len(other)

    def __ge__(self: Any, other: Any) -> Any:
        return _is_within(other, self) if _if_alike(other) else NotImplemented

    def __gt__(self: Any, other: Any) -> Any:
        return self >= other and len(self) > len(other)

    def __or__(self: Any, other: Any) -> Any:
        return self.union(other) if _is_set(other) else NotImplemented

    def __and__(self: Any, other: Any) -> Any:
        return _common(self, other) if _is_set(other) else NotImplemented

    def __sub__(self: Any, other: Any) -> Any:
        return _without(self, other) if _is_set(other) else NotImplemented

    def __xor__(self: Any, other: Any) -> Any:
        return self.symmetric_difference(other) if _is_set(other) else NotImplemented

    def copy(self: Any) -> Any:
        return self if type(self) is frozenset else _copy(self)

    def union(self: Any, *others: Any) -> Any:
        made = _copy(self)
        for other in others:
            take(made, () if other is self else other)
        return made

    def intersection(self: Any, *others: Any) -> Any:
        made = self if others else _copy(self)
        for other in others:
            made = _common(made, other)
        return made

    def difference(self: Any, *others: Any) -> Any:
        made = _without(self, others[0]) if others else _copy(self)
        for other in others[1:]:
            _remove(made, other)
        return made

    def symmetric_difference(self: Any, other: Any) -> Any:
        return _toggle(take(inquiry.set_like(self), other), self)

    def issubset(self: Any, other: Any) -> bool:
        return _is_within(self, other if _is_set(other) else set(other))

    def issuperset(self: Any, other: Any) -> bool:
        return all(sets.has_key(self, item) for item in other)

    def isdisjoint(self: Any, other: Any) -> bool:
        return not any(sets.has_key(self, item) for item in other)


@stands_for(set)
class Set(Frozen):
    def __ior__(self: Any, other: Any) -> Any:
        return take(self, other) if _is_set(other) else NotImplemented

    def __isub__(self: Any, other: Any) -> Any:
        return _remove(self, other) if _is_set(other) else NotImplemented

    def __ixor__(self: Any, other: Any) -> Any:
        return _toggle(self, other) if _is_set(other) else NotImplemented

    def __iand__(self: Any, other: Any) -> Any:
        if not _is_set(other):
            return NotImplemented
        sets.become(self, _common(self, other))
        return self

    @brief
    def add(self: Any, item: Any) -> None:
        sets.add_key(self, item)

    def discard(self: Any, item: Any) -> None:
        sets.discard(self, item)

    def remove(self: Any, item: Any) -> None:
        if not sets.discard(self, item):
            raise KeyError(item)

    def pop(self: Any) -> Any:
        return sets.pop_key(self)

    def clear(self: Any) -> None:
        sets.clear_set(self)

    def update(self: Any, *others: Any) -> None:
        for other in others:
            take(self, other)

    def difference_update(self: Any, *others: Any) -> None:
        for other in others:
            _remove(self, other)

    def intersection_update(self: Any, *others: Any) -> None:
        sets.become(self, self.intersection(*others))

    def symmetric_difference_update(self: Any, other: Any) -> None:
        _toggle(self, other)


def _as_set(view: Any) -> set[Any]:
    is_keys = type(view) is v.Keys and type(inquiry.word_at(view, v.FIRST)) is dict
    return set(inquiry.word_at(view, v.FIRST) if is_keys else view)


@stands_for(v.Values)
class Values:
    def __len__(self: Any) -> int:
        return len(inquiry.word_at(self, v.FIRST))

    def __contains__(self: Any, wanted: Any) -> bool:
        return any(item == wanted for item in self)


@stands_for(v.Items)
class Items(Values):
    """Its operators are left to Python."""


@stands_for(v.Keys)
class Keys(Values):
    def __contains__(self: Any, key: Any) -> bool:
        return dicts.value_or(inquiry.word_at(self, v.FIRST), key, ...) is not ...

    def __eq__(self: Any, other: Any) -> Any:
        return len(self) == len(other) and self <= other if _if_alike(other) else NotImplemented

    def __le__(self: Any, other: Any) -> Any:
        return _is_within(self, other) if _if_alike(other) else NotImplemented

    def __ge__(self: Any, other: Any) -> Any:
        return _is_within(other, self) if _if_alike(other) else NotImplemented

    def __sub__(self: Any, other: Any) -> set[Any]:
        return _remove(_as_set(self), other)

    def __rsub__(self: Any, other: Any) -> set[Any]:
        return _remove(_as_set(other), self)

    def __or__(self: Any, other: Any) -> set[Any]:
        return take(_as_set(self), other)

    def __ror__(self: Any, other: Any) -> set[Any]:
        return take(_as_set(other), self)

    def __and__(self: Any, other: Any) -> set[Any]:
        if type(other) is set and len(self) <= len(other):
            return _common(other, self)
        if type(other) is v.Keys and len(other) > len(self):
            return {key for key in self if key in other}
        return {key for key in other if key in self}

    __rand__ = __and__

    def isdisjoint(self: Any, other: Any) -> bool:
        return not any(key in self for key in other)
