"""`heapq` and `bisect`, with CPython's own steps, so that equal items lie as they do there."""

import bisect
import heapq
from typing import Any

from sim.engine.heap.marks import stands_for
from sim.engine.heap.runtime.memory import stop


def _listed(heap: Any) -> list[Any]:
    if not isinstance(heap, list):
        stop("a heap that is no list")
    return heap


def _rise(heap: list[Any], top: int, at: int) -> None:
    while at > top and heap[at] < heap[above := (at - 1) >> 1]:
        heap[at], heap[above] = heap[above], heap[at]
        at = above


def _sink(heap: list[Any], top: int) -> None:
    """All the way to a leaf, and then back up to its place."""
    at = top
    while (below := 2 * at + 1) < len(heap):
        if below + 1 < len(heap) and not heap[below] < heap[below + 1]:
            below += 1
        heap[at], heap[below] = heap[below], heap[at]
        at = below
    _rise(heap, top, at)


@stands_for(heapq.heappush)
def push(heap: Any, item: Any) -> None:
    _listed(heap).append(item)
    _rise(heap, 0, len(heap) - 1)


@stands_for(heapq.heappop)
def pop(heap: Any) -> Any:
    item = _listed(heap).pop()
    if heap:
        item, heap[0] = heap[0], item
        _sink(heap, 0)
    return item


@stands_for(heapq.heapify)
def heapify(heap: Any) -> None:
    for at in range(len(_listed(heap)) // 2 - 1, -1, -1):
        _sink(heap, at)


def _place(items: Any, wanted: Any, is_after_equals: bool) -> int:
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) >> 1
        is_later = not wanted < items[middle] if is_after_equals else items[middle] < wanted
        low, high = (middle + 1, high) if is_later else (low, middle)
    return low


stands_for(bisect.bisect_left)(lambda items, wanted: _place(items, wanted, False))
stands_for(bisect.bisect_right)(lambda items, wanted: _place(items, wanted, True))
stands_for(bisect.insort)(lambda items, item: items.insert(_place(items, item, True), item))
