"""The shapes that a crystal can have, and where each seat still has room for one.

A shape is given by one quadrant: `reach[k]` is how far the row k steps from its centre reaches.
"""

import numpy as np

from sim import fixed, scratch

ON_A_CELL, ON_A_CORNER = range(2)
SMALLEST = 4


def quadrants(longest: int) -> list[list[int]]:
    """Every staircase that is its own mirror image about the diagonal, narrowest first."""
    found: list[list[int]] = [[0] * longest]
    for span in range(1, longest + 1):
        # Each is a hook of this span round a narrower one.
        found += [
            [span, *(1 + reach for reach in inner[: span - 1])] + [0] * (longest - span)
            for inner in found
        ]
    return found[1:]


class Rooms:
    """For each seat and centre, the largest shape there that is clear of rivals and crystals.

    Two clear shapes on one centre unite into a third, so all of them lie within the largest. A
    centre is `2 * cell + ON_A_CELL`, or `+ ON_A_CORNER` for that cell's lower right corner. A room
    is `seat * centres + centre`, and the first `count` of `open` are big enough for a crystal.
    """

    def __init__(self, size: int, players: int, min_seeds: int) -> None:
        self.size, self.centres, self.depth = size, 2 * size * size, (size + 1) // 2
        self.least = max(SMALLEST, min_seeds)
        self.shapes = fixed(quadrants(self.depth))
        rows, columns, corners = np.indices((size, size, 2)).reshape(3, -1)
        self.row, self.column, self.corner = fixed(rows), fixed(columns), fixed(corners)
        to_far_edge = size - corners - np.maximum(rows, columns)
        spans = np.tile(np.minimum(np.minimum(rows, columns) + 1, to_far_edge), players)
        self.reach = (spans[:, None] * (np.arange(self.depth) < spans[:, None])).astype(np.int8)
        self.area = ((2 * spans - 1 + np.tile(corners, players)) ** 2).astype(np.int16)
        self.seeds = np.zeros(len(spans), np.int16)
        self.seeds_before = np.zeros((players, size, size + 1), np.int16)
        self.open = np.flatnonzero(self.area >= self.least).astype(np.int16)
        self.count = len(self.open)
        self.trial = scratch(self.depth, np.int8)

    def offset(self, centre: int, cell: int) -> tuple[int, int]:
        """A cell's rows and columns from a centre, folded into one quadrant."""
        down, right = cell // self.size - self.row[centre], cell % self.size - self.column[centre]
        corner = self.corner[centre]
        return max(-down, down - corner), max(-right, right - corner)

    def covers(self, centre: int, reach: np.ndarray, cell: int) -> bool:
        down, right = self.offset(centre, cell)
        return down < self.depth and right < reach[down]

    def measure(self, centre: int, reach: np.ndarray, seat: int) -> tuple[int, int]:
        """The cells of a shape on this centre, and the seat's seeds among them."""
        row, column, corner = self.row[centre], self.column[centre], self.corner[centre]
        cells = seeds = 0
        for down in range(self.depth):
            if reach[down] == 0:
                break
            left, right = column + 1 - int(reach[down]), column + corner + int(reach[down])
            for side in range(2 if down + corner > 0 else 1):
                y = row + corner + down if side else row - down
                cells += right - left
                seeds += int(self.seeds_before[seat, y, right] - self.seeds_before[seat, y, left])
        return cells, seeds

    def fits(self, shape: int, room: int) -> bool:
        for down in range(self.shapes[shape, 0]):
            if self.shapes[shape, down] > self.reach[room, down]:
                return False
        return True

    def cut(self, reach: np.ndarray, down: int, right: int) -> None:
        """Shrink a shape just enough to leave out a cell, and so all of its mirror images."""
        near, far = min(down, right), max(down, right)
        for row in range(near, self.depth):
            reach[row] = min(reach[row], near if row >= far else far)

    def area_without(self, room: int, cell: int, seeds_needed: int) -> int:
        """What a rival's seed on this cell would leave of a room: 0 if too few seeds remain."""
        centre = room % self.centres
        for row in range(self.depth):
            self.trial[row] = self.reach[room, row]
        down, right = self.offset(centre, cell)
        self.cut(self.trial, down, right)
        cells, seeds = self.measure(centre, self.trial, room // self.centres)
        return cells if seeds >= seeds_needed and cells >= self.least else 0

    def occupy(self, cell: int, planter: int) -> None:
        """A seat's seed goes on this cell, or with a negative `planter`, a crystal."""
        if planter >= 0:
            for column in range(cell % self.size + 1, self.size + 1):
                self.seeds_before[planter, cell // self.size, column] += 1
        kept = 0
        for index in range(self.count):
            room = int(self.open[index])
            seat, centre = room // self.centres, room % self.centres
            down, right = self.offset(centre, cell)
            if down < self.depth and right < self.reach[room, down]:
                if seat == planter:
                    self.seeds[room] += 1
                else:
                    self.cut(self.reach[room], down, right)
                    self.area[room], self.seeds[room] = self.measure(centre, self.reach[room], seat)
            if self.area[room] >= self.least:
                self.open[kept] = room
                kept += 1
        self.count = kept
