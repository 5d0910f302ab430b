"""Fold's sheet: its outline, and the number of layers over each part of it."""

import math
import re

import numpy as np

from sim import InputError, scratch

# A side's axis is `side // 2`.
SIDES = ("left", "right", "top", "bottom")
SIZES = {"letter": (215.9, 279.4), "a4": (210, 297), "a3": (297, 420), "legal": (215.9, 355.6)}
# Millimetres within which two edges are the same edge.
HAIR = 1e-7


def size_of(sheet: str | list[float]) -> tuple[float, float]:
    """Millimetres, from a size's name, from "210x297", or from a list of two."""
    typed = sheet.lower().strip() if isinstance(sheet, str) else "x".join(map(str, sheet))
    if typed in SIZES:
        return SIZES[typed]
    found = re.fullmatch(r"(\d+\.?\d*) *[x×] *(\d+\.?\d*) *(?:mm)?", typed)
    if not found or not all(1 <= float(side) <= 100_000 for side in found.groups()):
        raise InputError(
            f"sheet must be {', '.join(SIZES)}, or two sides of 1 to 100,000 millimetres such as "
            f"210x297, not {sheet!r}."
        )
    return float(found[1]), float(found[2])


class Paper:
    """Creases run right across, so the layers at (x, y) are those along x times those along y.

    Along an axis, the count changes by `rise[axis, i]` at `edge[axis, i]`, in no order.
    """

    def __init__(self, width: float, height: float, shortest_flap: float) -> None:
        # A fold leaves at most three quarters of a side, and adds one edge.
        room = 4 + int(math.log(max(width, height, shortest_flap) / shortest_flap, 4 / 3))
        self.bounds = np.array([0.0, width, 0.0, height])
        self.edge, self.rise = np.zeros((2, room)), np.zeros((2, room))
        self.edge[:, 1], self.rise[:, :2] = (width, height), (1, -1)
        self.edges = np.full(2, 2)
        self.thickest = np.ones(2)
        self.before = scratch((3, room), np.float64)

    def length(self, axis: int) -> float:
        return self.bounds[2 * axis + 1] - self.bounds[2 * axis]

    def along(self, axis: int, place: float) -> float:
        layers = 0.0
        for index in range(self.edges[axis]):
            if self.edge[axis, index] < place:
                layers += self.rise[axis, index]
        return layers

    def flap(self, side: int, part: int) -> float:
        """The length that is turned over to take away one `part`-th of the area."""
        return self.length(side // 2) / part

    def crease(self, side: int, part: int) -> float:
        return self.bounds[side] + self.flap(side, part) * (-1 if side % 2 else 1)

    def layers_bent(self, side: int, part: int) -> float:
        """At the crease's thickest point. A layer that ends at the crease is not bent."""
        axis, crease = side // 2, self.crease(side, part)
        crossing = min(self.along(axis, crease - HAIR), self.along(axis, crease + HAIR))
        return crossing * self.thickest[1 - axis]

    def fold(self, side: int, part: int) -> None:
        """Mirror the flap's edges in the crease, which becomes an edge itself."""
        axis, crease, count = side // 2, self.crease(side, part), self.edges[side // 2]
        self.before[2, 0], self.before[2, 1] = self.bounds[side], self.thickest[axis]
        turned = 0.0
        for index in range(count):
            edge, rise = self.edge[axis, index], self.rise[axis, index]
            self.before[0, index], self.before[1, index] = edge, rise
            if (edge - crease if side % 2 else crease - edge) > 0:
                self.edge[axis, index], self.rise[axis, index] = 2 * crease - edge, -rise
                turned += rise
        self.edge[axis, count], self.rise[axis, count] = crease, 2 * turned
        self.edges[axis] += 1
        self.bounds[side] = crease
        for index in range(count + 1):
            layers = self.along(axis, self.edge[axis, index] + HAIR)
            self.thickest[axis] = max(self.thickest[axis], layers)

    def unfold(self, side: int) -> None:
        """For a bot: take back the fold that it has just tried."""
        axis = side // 2
        self.edges[axis] -= 1
        for index in range(self.edges[axis]):
            self.edge[axis, index] = self.before[0, index]
            self.rise[axis, index] = self.before[1, index]
        self.bounds[side], self.thickest[axis] = self.before[2, 0], self.before[2, 1]

    def bands(self, axis: int) -> list[tuple[float, float, int]]:
        """From where to where, measured from the sheet's corner, the layers stay the same."""
        edges, corner = sorted(self.edge[axis, : self.edges[axis]]), self.bounds[2 * axis]
        return [
            (low - corner, high - corner, int(self.along(axis, (low + high) / 2)))
            for low, high in zip(edges, edges[1:])
            if high - low > HAIR
        ]
