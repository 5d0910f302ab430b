"""A square of dots, the lines between neighbouring dots, and the areas that lines enclose."""

import numpy as np

from sim.kit.grid import cell_name
from sim.rules import limits
from sim.rules.picture import Picture
from sim.rules.state import fixed, scratch

NOBODY, NOWHERE = -1, -1
OPEN, ENCLOSED = 0, -1
# As (down, right), once round a dot. Even directions run along a row or a column.
COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
STROKES = "-\\|/"


class Lattice:
    """Dots are numbered row by row. A segment joins two neighbours, diagonal ones included.

    The diagonals cut each cell into four quarters, and one more "quarter" stands for the outside.
    `lines[segment]` says whether a segment is drawn, and `ground[quarter]` who holds a quarter.
    `step[dot, direction]` is the next dot that way and `segment_at[dot, direction]` the segment to
    it, or `NOWHERE`. `crosses[segment]` is a diagonal's other diagonal, and any other segment
    itself. `region` and `group` hold the answers of the methods that say so, until the next call.
    """

    def __init__(self, size: int) -> None:
        limits.within(size * size, limits.BOARD_CELLS, "dots on a board")
        self.size, self.dots, self.quarters = size, size * size, 4 * (size - 1) ** 2
        self._join_dots()
        self._join_quarters()
        self.lines = np.zeros(self.segments, np.bool_)
        self.ground = np.full(self.quarters + 1, NOBODY, np.int8)
        self.region, self.group = scratch(self.quarters + 1), scratch(self.dots)
        self.stack = scratch(self.quarters + self.dots)

    def _join_dots(self) -> None:
        size, step = self.size, np.full((self.dots, 8), NOWHERE)
        segment_at, ends = step.copy(), list[tuple[int, int]]()
        for dot, direction in np.ndindex(self.dots, 4):
            row, column = dot // size + COMPASS[direction][0], dot % size + COMPASS[direction][1]
            if row < size and 0 <= column < size:
                other = row * size + column
                step[dot, direction], step[other, direction + 4] = other, dot
                segment_at[dot, direction] = segment_at[other, direction + 4] = len(ends)
                ends.append((dot, other))
        self.step, self.segment_at, self.ends = fixed(step), fixed(segment_at), fixed(ends)
        self.segments = len(ends)

    def _join_quarters(self) -> None:
        """`beside[segment]` is the pair of quarters that face each other across each half of it."""
        outside, crosses = self.quarters, np.arange(self.segments)
        beside = np.full((self.segments, 4), outside)
        for cell in range(self.quarters // 4):
            top, right, bottom, left = range(4 * cell, 4 * cell + 4)
            dot = cell + cell // (self.size - 1)
            here, opposite = self.segment_at[dot], self.segment_at[dot + self.size + 1]
            beside[here[0], ::2], beside[opposite[4], 1::2] = top, bottom
            beside[here[2], ::2], beside[opposite[6], 1::2] = left, right
            falling, rising = here[1], self.segment_at[dot + 1, 3]
            beside[falling], beside[rising] = (top, left, right, bottom), (top, right, left, bottom)
            crosses[falling], crosses[rising] = rising, falling
        doors: list[set[tuple[int, int]]] = [set() for _ in range(outside + 1)]
        for segment, (a, b, c, d) in enumerate(beside.tolist()):
            for one, other in ((a, b), (b, a), (c, d), (d, c)):
                doors[one].add((other, segment))
        self.beside, self.crosses = fixed(beside), fixed(crosses)
        self.doors = fixed([sorted(three) for three in doors[:outside]])
        self.gates = fixed(sorted(doors[outside]))
        sides = self.segment_at[:, ::2]
        around = np.where(sides[..., None] == NOWHERE, outside, beside[sides, :2])
        self.around = fixed(around.reshape(self.dots, 8))

    def is_sealed(self, segment: int) -> bool:
        """Whether a new line here would run through ground that somebody holds."""
        if not self.lines[segment]:
            for side in range(4):
                if self.ground[self.beside[segment, side]] != NOBODY:
                    return True
        return False

    def enclose(self, walls: np.ndarray) -> None:
        """Set each quarter's `region` to `ENCLOSED` if these segments shut it in, else `OPEN`."""
        for quarter in range(self.quarters):
            self.region[quarter] = ENCLOSED
        self._let_in(walls, True)

    def fill_holes(self) -> None:
        """Given quarters with a `region` above 0, set those they surround to `ENCLOSED`."""
        for quarter in range(self.quarters):
            if self.region[quarter] <= 0:
                self.region[quarter] = ENCLOSED
        self._let_in(self.lines, False)

    def number_enclosures(self) -> int:
        """After `enclose`: number each patch of enclosed quarters from 1, and count the patches."""
        count = 0
        for quarter in range(self.quarters):
            if self.region[quarter] == ENCLOSED:
                count += 1
                self.region[quarter], self.stack[0] = count, quarter
                self._spread(1, self.lines, False)
        return count

    def _let_in(self, walls: np.ndarray, walled: bool) -> None:
        self.region[self.quarters], waiting = OPEN, 0
        for gate in range(len(self.gates)):
            quarter = self.gates[gate, 0]
            if self.region[quarter] == ENCLOSED and not (walled and walls[self.gates[gate, 1]]):
                self.region[quarter], self.stack[waiting] = OPEN, quarter
                waiting += 1
        self._spread(waiting, walls, walled)

    def _spread(self, waiting: int, walls: np.ndarray, walled: bool) -> None:
        region, stack, doors = self.region, self.stack, self.doors
        while waiting > 0:
            waiting -= 1
            quarter = stack[waiting]
            for door in range(3):
                other = doors[quarter, door, 0]
                if region[other] == ENCLOSED and not (walled and walls[doors[quarter, door, 1]]):
                    region[other], stack[waiting] = region[quarter], other
                    waiting += 1

    def quarters_around(self, dot: int, region: int) -> int:
        """How many of a dot's quarters are in a region: 8 inside it, fewer on its edge, or 0."""
        count = 0
        for side in range(8):
            if self.region[self.around[dot, side]] == region:
                count += 1
        return count

    def group_dots(self, walls: np.ndarray) -> None:
        """Give the same `group` to dots that these segments join, end to end or by crossing."""
        group = self.group
        for dot in range(self.dots):
            group[dot] = dot
        for segment in range(self.segments):
            if walls[segment]:
                self._unite(self.ends[segment, 0], self.ends[segment, 1])
                if self.crosses[segment] > segment and walls[self.crosses[segment]]:
                    self._unite(self.ends[segment, 0], self.ends[self.crosses[segment], 0])
        for dot in range(self.dots):
            group[dot] = group[group[dot]]

    def _unite(self, one: int, other: int) -> None:
        """A dot always points to a lower one, so one pass upward finds every root."""
        while self.group[one] != one:
            one = self.group[one]
        while self.group[other] != other:
            other = self.group[other]
        self.group[max(one, other)] = min(one, other)

    def name(self, dot: int) -> str:
        return cell_name(*divmod(int(dot), self.size))

    def drawing(self, symbols: list[str], shades: str = "") -> str:
        """The lines, with these symbols as dots. `shades` has a letter for each seat's ground."""
        rows = [[" "] * (4 * self.size) for _ in range(2 * self.size - 1)]
        for quarter in np.flatnonzero(self.ground != NOBODY) if shades else ():
            (row, column), side = divmod(quarter // 4, self.size - 1), quarter % 4
            rows[2 * row + 1][4 * column + (2, 3, 2, 1)[side]] = shades[self.ground[quarter]]
        for dot, symbol in enumerate(symbols):
            y, x = 2 * (dot // self.size), 4 * (dot % self.size)
            rows[y][x] = symbol
            for (down, right), stroke, segment in zip(COMPASS, STROKES, self.segment_at[dot]):
                if segment != NOWHERE and self.lines[segment]:
                    crossed = down and right and self.lines[self.crosses[segment]]
                    for along in (2,) if down else (1, 2, 3):
                        rows[y + down][x + along * right] = "+" if crossed else stroke
        letters = "".join(cell_name(0, column)[:-1].ljust(4) for column in range(self.size))
        numbered = [
            f"{'' if y % 2 else y // 2 + 1:>2} {''.join(row)}" for y, row in enumerate(rows)
        ]
        return "\n".join(line.rstrip() for line in [f"   {letters}", *numbered])

    def picture(self) -> Picture:
        """The ground in its holders' colours, the lines, and each dot as a speck."""
        picture = Picture()
        for quarter in np.flatnonzero(self.ground != NOBODY).tolist():
            (y, x), side = divmod(quarter // 4, self.size - 1), quarter % 4
            corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)
            holder = int(self.ground[quarter])
            picture.area(corners[side], corners[side + 1], (x + 0.5, y + 0.5), colour=holder)
        for ends in self.ends[self.lines].tolist():
            picture.line(*((dot % self.size, dot // self.size) for dot in ends))
        for dot in range(self.dots):
            picture.dot(dot % self.size, dot // self.size, colour="grey", size=0.12)
        for index in range(self.size):
            picture.label(index, -0.7, cell_name(0, index)[:-1])
            picture.label(-0.7, index, str(index + 1))
        return picture
