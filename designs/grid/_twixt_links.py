"""The geometry of knight's-move links, and which of them a seat may no longer draw."""

import numpy as np

from sim import fixed
from sim.kit.grid import OFF_BOARD, Grid
from sim.kit.paths import Paths

Point = tuple[int, int]
# As (down, right). A set of these directions is held as eight bits.
KNIGHT = ((1, 2), (-1, -2), (2, 1), (-2, -1), (1, -2), (-1, 2), (2, -1), (-2, 1))
ALL_WAYS = 255
WIDEST = 60


def side_of(start: Point, end: Point, point: Point) -> int:
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    return side_of(a, b, c) * side_of(a, b, d) < 0 and side_of(c, d, a) * side_of(c, d, b) < 0


def crossers(link: Point) -> dict[Point, int]:
    """For a link from (0, 0): each dot where a crossing link ends, and those links' directions."""
    near = [(row, column) for row in range(-4, 5) for column in range(-4, 5)]
    ways = {
        (r, c): sum(
            cross((0, 0), link, (r, c), (r + down, c + right)) << way
            for way, (down, right) in enumerate(KNIGHT)
        )
        for r, c in near
    }
    return {dot: bits for dot, bits in ways.items() if bits}


CROSSERS = [crossers(link) for link in KNIGHT]
ENDS = len(CROSSERS[0])
FIRST_WAY = fixed([(ways & -ways).bit_length() - 1 for ways in range(ALL_WAYS + 1)])


class Links:
    """A link is there exactly when a seat holds both its ends and is not barred from it."""

    def __init__(self, grid: Grid, own_crossing: bool) -> None:
        size = grid.columns
        places = [divmod(dot, size) for dot in range(grid.cells)]
        self.leaps = fixed([[grid.at(r + d, c + e) for d, e in KNIGHT] for r, c in places])
        self.end_offsets = fixed([[r * size + c for r, c in ends] for ends in CROSSERS])
        self.end_ways = fixed([list(ends.values()) for ends in CROSSERS])
        self.first_way = FIRST_WAY
        # Each seat's dots as a row of bits, with a margin of two all round.
        self.held = np.zeros((2, size + 4), np.int64)
        self.own_crossing = own_crossing
        # Seat 0's barred directions, then seat 1's, for each dot. Ends beyond the top or bottom
        # fall in the spare tail. Those beyond a side wrap round, where they point off the board.
        self.bars = np.zeros(grid.cells + size + 1, np.uint16)

    def barred(self, dot: int, seat: int) -> int:
        return int(self.bars[dot]) >> 8 * seat & ALL_WAYS

    def open_to_own(self, grid: Grid, dot: int, seat: int) -> int:
        """The directions in which a dot has, or would have, a link for this seat."""
        rows, row, column = self.held[seat], int(grid.row_of[dot]), int(grid.column_of[dot])
        far_up, up = int(rows[row]) >> column, int(rows[row + 1]) >> column
        down, far_down = int(rows[row + 3]) >> column, int(rows[row + 4]) >> column
        # Bit 2 of each is now the dot's own column. The terms follow the order of KNIGHT.
        ways = down >> 4 & 1 | (up & 1) << 1 | far_down >> 1 & 4 | (far_up & 2) << 2
        ways |= (down & 1) << 4 | (up & 16) << 1 | (far_down & 2) << 5 | (far_up & 8) << 4
        return ways & ~self.barred(dot, seat)

    def claim(self, grid: Grid, dot: int, seat: int) -> None:
        grid.mark(dot, seat)
        self.held[seat, grid.row_of[dot] + 2] |= 4 << int(grid.column_of[dot])

    def draw_first(self, dot: int, ways: int, seat: int) -> int:
        """Draw the link in the first of these directions, and return the dot that it leads to."""
        way = self.first_way[ways]
        against = (256, 1)[seat] if self.own_crossing else 257
        for end in range(ENDS):
            at = dot + self.end_offsets[way, end]
            self.bars[at] = int(self.bars[at]) | self.end_ways[way, end] * against
        return int(self.leaps[dot, way])

    def cut_by(self, dot: int, ways: int, traced: Paths) -> float:
        """The share of some traced paths that links in these directions would cross."""
        share = 0.0
        while ways:
            way = self.first_way[ways]
            ways &= ways - 1
            for end in range(ENDS):
                at = int(dot + self.end_offsets[way, end])
                if 0 <= at < traced.places and traced.share(at) > 0:
                    for other in range(8):
                        if self.end_ways[way, end] >> other & 1:
                            share += traced.step_share(at, other)
        return share

    def drawn(self, grid: Grid, seat: int) -> list[tuple[int, int]]:
        return [
            (dot, int(to))
            for dot in range(grid.cells)
            if grid[dot] == seat
            for way, to in enumerate(self.leaps[dot])
            if to != OFF_BOARD and to > dot and self.open_to_own(grid, dot, seat) >> way & 1
        ]
