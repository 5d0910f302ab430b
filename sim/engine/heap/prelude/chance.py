"""`random.Random`, from a whole number: imagined deals are drawn with it."""

import random
from typing import Any

import numpy as np

from sim.engine.heap.marks import stands_for
from sim.engine.heap.runtime import twister
from sim.engine.heap.runtime.memory import stop
from sim.rules.state import fixed

# NumPy's older generator seeds a twister as CPython does before it mixes its own seed in.
_START = fixed(np.random.RandomState(19650218).get_state()[1], np.int64)  # type: ignore[index]
_SMALL_SET = 21


@stands_for(random.Random)
class Random:
    def __init__(self, seed: int) -> None:
        if type(seed) is not int:
            stop("a generator that is not seeded with a whole number")
        self.words = twister.seeded(seed, _START)

    def random(self) -> float:
        high, low = twister.next_bits(self.words) >> 5, twister.next_bits(self.words) >> 6
        return (high << 26 | low) / 9007199254740992

    def getrandbits(self, count: int) -> int:
        number = 0
        for done in range(0, count, 32):
            number |= twister.next_bits(self.words) >> max(32 - count + done, 0) << done
        return number

    def randrange(self, bound: int) -> int:
        if bound < 1:
            stop("a random choice among none")
        while (number := self.getrandbits(bound.bit_length())) >= bound:
            pass
        return number

    def randint(self, low: int, high: int) -> int:
        return low + self.randrange(high - low + 1)

    def choice(self, items: Any) -> Any:
        return items[self.randrange(len(items))]

    def choices(self, items: Any, *, k: int = 1) -> list[Any]:
        return [items[int(self.random() * len(items))] for _ in range(k)]

    def shuffle(self, items: Any) -> None:
        for at in range(len(items) - 1, 0, -1):
            other = self.randrange(at + 1)
            items[at], items[other] = items[other], items[at]

    def sample(self, items: Any, k: int) -> list[Any]:
        if not isinstance(items, list | tuple | range) or not 0 <= k <= len(items):
            stop("a sample that cannot be drawn")
        room = 1
        taken: list[Any] = []
        while room < 3 * k:
            room *= 4
        if len(items) > _SMALL_SET + room * (k > 5):
            while len(taken) < k:
                if (at := self.randrange(len(items))) not in taken:
                    taken.append(at)
            return [items[at] for at in taken]
        pool = list(items)
        for left in range(len(pool), len(pool) - k, -1):
            taken.append(pool[at := self.randrange(left)])
            pool[at] = pool[left - 1]
        return taken
