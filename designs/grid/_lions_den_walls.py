"""Walls between the cells of a square, and the regions that they part it into."""

import numpy as np

from sim import fixed
from sim.kit.groups import Groups


class Walls:
    """`sides[edge]` are the two cells that an inner edge parts, and `posts[edge]` its two dots."""

    derived = ("fences", "regions")

    def __init__(self, size: int) -> None:
        cells = np.arange(size * size).reshape(size, size)
        dots = np.arange((size + 1) ** 2).reshape(size + 1, size + 1)
        upright = (cells[:, :-1], cells[:, 1:], dots[:-1, 1:-1], dots[1:, 1:-1])
        level = (cells[:-1], cells[1:], dots[1:-1, :-1], dots[1:-1, 1:])
        edges = np.concatenate([np.stack(kind, -1).reshape(-1, 4) for kind in (upright, level)])
        self.sides, self.posts = fixed(edges[:, :2]), fixed(edges[:, 2:])
        self.edges = len(edges)
        self.built = np.zeros(self.edges, np.bool_)
        self.fences, self.regions = Groups(dots.size), Groups(cells.size)
        for dot in np.setdiff1d(dots, dots[1:-1, 1:-1]).tolist():
            self.fences.join(0, dot)
        self.survey()

    def fence_at(self, edge: int, end: int) -> int:
        return self.fences.head(int(self.posts[edge, end]))

    def build(self, edge: int) -> bool:
        """True if the wall parts a region, which it does just when it closes a loop of walls."""
        self.built[edge] = True
        if self.fences.join(int(self.posts[edge, 0]), int(self.posts[edge, 1])):
            return False
        self.survey()
        return True

    def would_part(self, edge: int, after: int) -> bool:
        """Whether a wall would part a region, once another were built."""
        one, other = self.fence_at(edge, 0), self.fence_at(edge, 1)
        first, second = self.fence_at(after, 0), self.fence_at(after, 1)
        return one == other or (
            min(one, other) == min(first, second) and one + other == first + second
        )

    def survey(self) -> None:
        """Bring `regions` into line with `built`."""
        self.regions.part_all()
        for edge in range(self.edges):
            if not self.built[edge]:
                self.regions.join(int(self.sides[edge, 0]), int(self.sides[edge, 1]))
