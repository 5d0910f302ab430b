"""The odds of dice, for bots that weigh a risk."""

from collections.abc import Sequence

import numpy as np

from sim.rules.state import fixed


def chances_of_at_least(throws: Sequence[Sequence[int]]) -> np.ndarray:
    """A table by [throw, total], where a throw lists its dice's sides. The last column is 0."""
    table = np.zeros((len(throws), max(map(sum, throws)) + 2))
    for row, throw in zip(table, throws):
        exactly = np.ones(1)
        for sides in throw:
            exactly = np.convolve(exactly, [0, *[1 / sides] * sides])
        row[: len(exactly)] = np.cumsum(exactly[::-1])[::-1]
    return fixed(table)
