"""Tells positions apart where `sim.rules.digests` does, so that search builds the same tree."""

from types import CellType, FunctionType, GeneratorType, MethodType
from typing import Any

import numpy as np

from sim.engine.heap import values as v
from sim.engine.heap.runtime import comparing
from sim.engine.heap.runtime.inquiry import (
    address,
    blend,
    compared,
    mark,
    resumes_at,
    values_end,
    word_at,
)
from sim.engine.heap.runtime.memory import check_depth
from sim.rules.piles import Pile, Piles, Secret
from sim.rules.piles.pile import LOOSE

_Iterator: Any = type(iter([]))


def digest(value: Any, met: dict[int, int]) -> int:
    """`met` numbers what has been seen, since one list under two names is not two equal lists."""
    if comparing.is_frozen(value):
        return mark(value, True)
    check_depth()
    total = address(type(value))
    if not isinstance(value, tuple):
        if (before := met.get(address(value))) is not None:
            return blend(before, 1)
        met[address(value)] = len(met)
    if isinstance(value, set | frozenset):
        return blend(total, sum(digest(item, met) >> 20 for item in value))
    for part in _parts(value):
        total = blend(total, digest(part, met))
    return total


def _parts(value: Any) -> Any:
    if isinstance(value, list | tuple | np.ndarray):
        return value
    if isinstance(value, dict):
        return [*value, *value.values()]
    if type(value) is Pile:
        return _essence(value)
    if type(value) is Secret:
        return [value._value] + [value._seers, value._among] * (
            value._seers != value._piles.everyone
        )
    if type(value) is Piles:
        return ()
    if isinstance(value, GeneratorType | FunctionType | MethodType | CellType | _Iterator):
        return [
            resumes_at(value),
            *(word_at(value, at) for at in range(v.FIRST, values_end(value))),
        ]
    return [word_at(value, at) for at in compared(value) or (v.FIRST,)]


def _essence(pile: Pile) -> list[int]:
    """While no seat has a secret, a pile is its cards and who may look at it."""
    pile._piles.catch_up()
    values, in_order = pile._piles.known.values, 0
    for kind in pile._cards:
        in_order = blend(in_order, 0 if kind == LOOSE else mark(values[kind], True))
    loose = sum(mark(values[kind], True) >> 20 for kind in pile._loose)
    return [pile._owner, pile._viewers, pile._is_bag, in_order, loose]
