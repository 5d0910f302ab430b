"""What games use of `itertools`, `functools`, `operator` and `math`."""

import functools
import itertools
import math
import operator
import statistics
import weakref
from collections.abc import Iterator
from typing import Any

from sim.engine.heap.marks import brief, makes, stands_for
from sim.engine.heap.prelude.asking import leave_to_python
from sim.engine.heap.runtime import inquiry, loops, sequences
from sim.engine.heap.runtime.memory import stop
from sim.engine.heap.runtime.outside import in_python
from sim.engine.heap.values import FIRST, Foreign

leave_to_python(*(f for name, f in vars(math).items() if callable(f) and name[0] != "_"))
leave_to_python(statistics.mean, statistics.fmean, statistics.median)
_LOG = Foreign(math.log)
Tuples = Iterator[tuple[Any, ...]]


@stands_for(math.floor)
def floor(number: Any) -> int:
    return number if type(number) is int else inquiry.floor_of(number)


@stands_for(math.ceil)
def ceil(number: Any) -> int:
    return -floor(-number)


@stands_for(math.sqrt)
def sqrt(number: Any) -> float:
    return inquiry.root_of(number)


@stands_for(math.log)
def log(number: Any, *base: Any) -> float:
    return in_python(_LOG, (number, *base)) if base or number <= 0 else inquiry.log_of(number)


@stands_for(math.exp)
def exp(number: Any) -> float:
    if (power := inquiry.exp_of(number)) == math.inf:
        stop("a number that is too large")
    return power


@stands_for(math.isnan)
def is_nan(number: Any) -> bool:
    return inquiry.as_float(number) is None


@stands_for(math.prod)
def product_of(numbers: Any, *, start: Any = 1) -> Any:
    for number in numbers:
        start = start * number
    return start


stands_for(operator.add)(lambda a, b: a + b)
stands_for(operator.sub)(lambda a, b: a - b)
stands_for(operator.mul)(lambda a, b: a * b)
stands_for(operator.and_)(lambda a, b: a & b)
stands_for(operator.or_)(lambda a, b: a | b)
stands_for(operator.xor)(lambda a, b: a ^ b)


@makes(operator.itemgetter)
def item_getter(at: Any, *more: Any) -> Any:
    return lambda held: tuple(held[each] for each in (at, *more)) if more else held[at]


@stands_for(functools.reduce)
def reduce(function: Any, items: Any, initial: Any = ...) -> Any:
    for item in items:
        initial = item if initial is ... else function(initial, item)
    if initial is ...:
        stop("reduce of nothing")
    return initial


@makes(itertools.chain)
def chain(*sources: Any) -> Iterator[Any]:
    return from_each(sources)


@stands_for(itertools.chain.from_iterable)
def from_each(sources: Any) -> Iterator[Any]:
    return (item for source in sources for item in source)


@makes(itertools.combinations)
def combinations(iterable: Any, r: int) -> Tuples:
    return _selections(tuple(iterable), r, 1)


@makes(itertools.combinations_with_replacement)
def combinations_with_replacement(iterable: Any, r: int) -> Tuples:
    return _selections(tuple(iterable), r, 0)


def _selections(pool: tuple[Any, ...], size: int, gap: int) -> Tuples:
    """Each place is at least `gap` past the one before."""
    if size < 0:
        stop("a selection of fewer than none")
    places = [at * gap for at in range(size)]
    is_left = not places or places[-1] < len(pool)
    while is_left:
        yield sequences.chosen(pool, places)
        is_left = sequences.advance(places, len(pool), gap)


@makes(itertools.permutations)
def permutations(iterable: Any, r: int | None = None) -> Tuples:
    pool = tuple(iterable)
    return _arrangements((), pool, len(pool) if r is None else r)


def _arrangements(chosen: tuple[Any, ...], pool: tuple[Any, ...], size: int) -> Tuples:
    if size < 0:
        stop("a selection of fewer than none")
    if size == 0:
        yield chosen
    for at in range(len(pool) if size else 0):
        yield from _arrangements((*chosen, pool[at]), pool[:at] + pool[at + 1 :], size - 1)


@makes(itertools.product)
def product(*sources: Any, repeat: int = 1) -> Tuples:
    return _crossed((), [tuple(source) for source in sources] * repeat)


def _crossed(chosen: tuple[Any, ...], pools: list[tuple[Any, ...]]) -> Tuples:
    if len(chosen) == len(pools):
        yield chosen
    else:
        for item in pools[len(chosen)]:
            yield from _crossed((*chosen, item), pools)


@makes(itertools.accumulate)
def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    return _running(iter(iterable), func or operator.add, ... if initial is None else initial)


def _running(items: Any, function: Any, total: Any) -> Iterator[Any]:
    if total is not ...:
        yield total
    for item in items:
        yield (total := item if total is ... else function(total, item))


@makes(itertools.pairwise)
def pairwise(iterable: Any) -> Tuples:
    pairs = _running(iter(iterable), lambda pair, item: (pair[-1], item), (...,))
    return (pair for pair in pairs if pair[0] is not ...)


@makes(itertools.zip_longest)
def zip_longest(*sources: Any, fillvalue: Any = None) -> Tuples:
    return _padded([iter(source) for source in sources], fillvalue)


def _padded(sources: list[Any], filling: Any) -> Tuples:
    while True:
        items = [loops.next_or(source, ...) for source in sources]
        if all(item is ... for item in items):
            return
        yield tuple(filling if item is ... else item for item in items)


@makes(itertools.count)
def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start = start + step


@makes(itertools.repeat)
def repeat(item: Any, times: int = 1 << 59) -> Iterator[Any]:
    return (item for _ in range(times))


@makes(itertools.cycle)
def cycle(iterable: Any) -> Iterator[Any]:
    return _round_and_round(iter(iterable))


def _round_and_round(items: Any) -> Iterator[Any]:
    seen = []
    for item in items:
        seen.append(item)
        yield item
    while seen:
        yield from seen


@makes(itertools.islice)
def first_few(iterable: Any, count: int) -> Iterator[Any]:
    return (item for _, item in zip(range(count), iterable))


@makes(weakref.ref)
@brief
def weak_link(target: Any) -> Any:
    return inquiry.weak_link(target)


@stands_for(weakref.ref)
class WeakLink:
    """It is broken only when its position is next copied or collected."""

    def __call__(self: Any) -> Any:
        return inquiry.word_at(self, FIRST)
