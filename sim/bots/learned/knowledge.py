"""What a bot has learned, as plain arrays, and the small network that they make.

The position feeds one hidden layer. Each option feeds another, together with that layer, and gets
a *liking*: the logarithm of its odds. The first layer also gives the position's *worth*.
"""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from sim.bots.learned.names import TRIED

FORMAT = 1
# The hidden units for a position and for an option, and the width of their product.
WIDE, DEEP, PAIRED = 64, 48, 15
SHAPES = {
    "state": (1, WIDE + 1),
    "state_bias": (WIDE + 1,),
    "option": (1, DEEP + PAIRED + 1),
    "middle": (WIDE, DEEP + PAIRED + 1),
    "middle_bias": (DEEP + PAIRED + 1,),
    "out": (DEEP,),
}
Weights = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Row n + 1 of `state` or `option` is for key n. Row 0, for what is unknown, stays zero.

    `traits` has a row for each key with a trait. `scale` is how large a final lead tends to be.
    """

    traits: np.ndarray
    longest: int
    state_keys: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    option_keys: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    weights: Weights = field(
        default_factory=lambda: {name: np.zeros(shape, "f") for name, shape in SHAPES.items()}
    )
    scale: float = 0.0
    games: int = 0

    def arrays(self) -> dict[str, np.ndarray]:
        plain = {name: np.asarray(held) for name, held in vars(self).items() if name in _PLAIN}
        return {"format": np.array(FORMAT), **plain, **self.weights}

    @classmethod
    def of(cls, arrays: dict[str, np.ndarray]) -> "Knowledge":
        plain: dict[str, Any] = {
            name: arrays[name] if arrays[name].ndim else arrays[name].item() for name in _PLAIN
        }
        return cls(**plain, weights={name: arrays[name] for name in SHAPES})

    @property
    def tries_moves(self) -> bool:
        return bool((self.traits[:, 1] & TRIED).any())

    @cached_property
    def digest(self) -> str:
        parts = [held.tobytes() for _, held in sorted(self.arrays().items())]
        return hashlib.sha256(b"".join(parts)).hexdigest()[:20]

    def judge(
        self, rows: np.ndarray, values: np.ndarray, starts: list[int]
    ) -> tuple[np.ndarray, float]:
        """Each option's liking, and the position's worth. Options' numbers begin at `starts`."""
        weights, first = self.weights, starts[0] if starts else len(rows)
        state = values[:first] @ weights["state"].take(rows[:first], 0) + weights["state_bias"]
        middle = np.tanh(state[:WIDE]) @ weights["middle"] + weights["middle_bias"]
        if not starts:
            return values[:0], float(state[-1] + middle[-1])
        each = weights["option"].take(rows[first:], 0)
        ends = [*starts[1:], len(rows)]
        options = np.array(
            [values[a:b] @ each[a - first : b - first] for a, b in zip(starts, ends)]
        )
        hidden = np.maximum(options[:, :DEEP] + middle[:DEEP], 0)
        likings = hidden @ weights["out"] + options[:, DEEP:-1] @ middle[DEEP:-1] + options[:, -1]
        return likings, float(state[-1] + middle[-1])


_PLAIN = ("traits", "longest", "state_keys", "option_keys", "scale", "games")


def rows_of(known: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """The row of each key among those that are known, or 0."""
    if not len(known):
        return np.zeros(len(keys), np.int64)
    order = np.argsort(known)
    at = order[np.minimum(np.searchsorted(known, keys, sorter=order), len(known) - 1)]
    return np.where(known[at] == keys, at + 1, 0)
