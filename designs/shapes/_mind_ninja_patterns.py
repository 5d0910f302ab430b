"""Mind Ninja's board, the patterns that can be proposed on it, and each cell's part in them."""

import itertools
import re
from typing import NamedTuple

import numpy as np

from sim import InputError, fixed, scratch
from sim.kit.grid import OFF_BOARD, VACANT, Grid

RED, BLUE = range(2)
KINDS = ("connection", "line", "group", "ring", "shape", "more-groups", "fewer-groups", "distance")
CONNECTION, LINE, GROUP, RING, SHAPE, MORE_GROUPS, FEWER_GROUPS, DISTANCE = range(8)
# As (down, right), in order round a cell. On squares, every other one shares a side.
AROUND = {
    "hex": ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)),
    "square": ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)),
}
TOP, BOTTOM = 1, 2
FAR = 10_000
Shape = list[tuple[int, int]]


class Pattern(NamedTuple):
    """`figures` are the sets of cells that complete it outright."""

    name: str
    kind: int
    length: int
    figures: list[tuple[int, ...]]
    fits: bool


def read_pattern(name: object, grid: str, size: int) -> Pattern:
    plain = "connection|ring|more-groups|fewer-groups|distance"
    found = re.fullmatch(
        rf"({plain})|(line|group)-([1-9]\d{{0,2}})|(shape)((?:-[a-z][1-9]\d?)+)", str(name)
    )
    if not found:
        raise InputError(
            f"There is no pattern {name!r}. Use {plain.replace('|', ', ')}, or one like line-4, "
            "group-6 or shape-a1-b1-a2."
        )
    kind, count = KINDS.index(found[1] or found[2] or found[4]), int(found[3] or 0)
    shapes: list[Shape] = []
    if kind == LINE:
        shapes = [[(down * n, right * n) for n in range(count)] for down, right in AROUND[grid]]
    elif kind == RING:
        shapes = [list(AROUND[grid])]
    elif kind == SHAPE:
        shapes = turnings([(int(c[1:]), ord(c[0])) for c in found[5].split("-")[1:]], grid)
    figures = set()
    for shape, top, left in itertools.product(shapes, range(size), range(size)):
        rows, columns = (np.array(axis) - min(axis) for axis in zip(*shape))
        if top + rows.max() < size and left + columns.max() < size:
            figures.add(tuple(sorted(set(((rows + top) * size + columns + left).tolist()))))
    fits = bool(figures) if shapes else count <= size * size
    return Pattern(str(name), kind, count, sorted(figures), fits)


def turnings(shape: Shape, grid: str) -> list[Shape]:
    """Every rotation and reflection."""
    turned = []
    for _ in range(6):
        shape = [(r + c, -r) if grid == "hex" else (c, -r) for r, c in shape]
        turned += [shape, [(c, r) for r, c in shape]]
    return turned


class Board:
    """A rhombus of hexagons or a square of squares, and the pattern that Red is after."""

    derived = ("group", "members", "sides", "lacking")

    def __init__(self, grid: str, size: int, patterns: list[Pattern], widest: bool) -> None:
        self.grid, self.size, self.cells = Grid(size), size, size * size
        self.hexagonal, self.widest = grid == "hex", widest
        places = [divmod(cell, size) for cell in range(self.cells)]
        self.around = fixed(
            [[self.grid.at(r + d, c + e) for d, e in AROUND[grid]] for r, c in places]
        )
        self.beside = fixed(self.around[:, :: 1 if self.hexagonal else 2])
        self.edge = fixed([TOP * (r == 0) + BOTTOM * (r == size - 1) for r, _ in places])
        self.kinds, self.counts = (
            fixed([p.kind for p in patterns]),
            fixed([p.length for p in patterns]),
        )
        self.figure_size = fixed([len(p.figures[0]) if p.figures else 0 for p in patterns])
        # The figures through a cell are through[starts[pattern, cell] : starts[pattern, cell + 1]].
        through: list[int] = []
        starts = np.zeros((len(patterns), self.cells + 1), np.int64)
        for (number, pattern), cell in itertools.product(enumerate(patterns), range(self.cells)):
            starts[number, cell] = len(through)
            through += [at for at, figure in enumerate(pattern.figures) if cell in figure]
            starts[number, cell + 1] = len(through)
        self.through, self.starts = fixed(through), fixed(starts)
        self.lacking = np.zeros(max(len(p.figures) for p in patterns), np.int16)
        self.group, self.members, self.sides = (np.zeros(self.cells, np.int16) for _ in range(3))
        self.pattern = self.kind = 0
        self.achieved = False
        self.touched, self.queue, self.width = scratch(8), scratch(self.cells), scratch(self.cells)
        self.steps = scratch((2, self.cells))

    def reset(self, pattern: int) -> None:
        self.pattern, self.kind, self.achieved = pattern, int(self.kinds[pattern]), False
        for cell in range(self.cells):
            self.grid.clear(cell)
        for figure in range(len(self.lacking)):
            self.lacking[figure] = self.figure_size[pattern]

    def touch(self, cell: int, colour: int) -> int:
        """Count the groups of a colour beside a cell, and list them in `touched`."""
        count = 0
        for other in self.beside[cell]:
            if other != OFF_BOARD and self.grid.marks[other] == colour:
                at, self.touched[count] = 0, self.group[other]
                while self.touched[at] != self.group[other]:
                    at += 1
                count += int(at == count)
        return count

    def joined_size(self, cell: int, colour: int) -> int:
        size = 1
        for at in range(self.touch(cell, colour)):
            size += int(self.members[self.touched[at]])
        return size

    def colour(self, cell: int, colour: int) -> None:
        self.achieved = self.achieved or (colour == RED and self.completes(cell))
        for at in range(self.starts[self.pattern, cell], self.starts[self.pattern, cell + 1]):
            figure = self.through[at]
            self.lacking[figure] = self.lacking[figure] - 1 if colour == RED else FAR
        self.group[cell], self.members[cell], self.sides[cell] = cell, 1, self.edge[cell]
        if self.kind != LINE and self.kind != SHAPE:
            for at in range(self.touch(cell, colour)):
                old = self.touched[at]
                self.members[cell] += self.members[old]
                self.sides[cell] |= self.sides[old]
                for other in range(self.cells):
                    if self.group[other] == old:
                        self.group[other] = cell
        self.grid.mark(cell, colour)
        if self.grid.vacancies == 0 and self.kind >= MORE_GROUPS:
            self.achieved = self.full_board_score(RED) > self.full_board_score(BLUE)

    def completes(self, cell: int) -> bool:
        """Whether Red would achieve the pattern on this vacant cell, before the board is judged."""
        for at in range(self.starts[self.pattern, cell], self.starts[self.pattern, cell + 1]):
            if self.lacking[self.through[at]] == 1:
                return True
        if self.kind == CONNECTION:
            sides = int(self.edge[cell])
            for at in range(self.touch(cell, RED)):
                sides |= int(self.sides[self.touched[at]])
            return sides == TOP + BOTTOM
        if self.kind == GROUP:
            return self.joined_size(cell, RED) >= self.counts[self.pattern]
        return self.kind == RING and self.red_arcs(cell) > self.touch(cell, RED)

    def red_arcs(self, cell: int) -> int:
        """Separate runs of red that adjoin a cell. Joining two of one group closes a ring."""
        count, step = 0, 1 if self.hexagonal else 2
        for way in range(0, len(self.around[cell]), step):
            if self.grid.holds(int(self.around[cell, way]), RED):
                corner, side = int(self.around[cell, way - 1]), int(self.around[cell, way - step])
                count += int(not (self.grid.holds(corner, RED) and self.grid.holds(side, RED)))
        return count

    def full_board_score(self, colour: int) -> int:
        """A colour without a pair of cells has a distance of 0."""
        groups, widest, closest = 0, 0, FAR
        for cell in range(self.cells):
            if self.grid.marks[cell] == colour:
                groups += int(self.group[cell] == cell)
                if self.kind == DISTANCE and self.widest:
                    widest = max(widest, self.longest_walk(cell, colour))
                elif self.kind == DISTANCE:
                    for other in range(cell):
                        if self.grid.marks[other] == colour:
                            closest = min(closest, self.apart(cell, other))
        if self.kind == DISTANCE:
            return widest if self.widest else closest % FAR
        return groups if self.kind == MORE_GROUPS else -groups

    def apart(self, cell: int, other: int) -> int:
        down, right = cell // self.size - other // self.size, cell % self.size - other % self.size
        steps = abs(down) + abs(right)
        return (steps + abs(down + right)) // 2 if self.hexagonal else steps

    def longest_walk(self, start: int, colour: int) -> int:
        """The steps from a cell to the farthest one of its group."""
        steps, done, found = self.steps[0], 0, 1
        for cell in range(self.cells):
            steps[cell] = FAR
        steps[start], self.queue[0] = 0, start
        while done < found:
            cell = int(self.queue[done])
            done += 1
            for other in self.beside[cell]:
                if other != OFF_BOARD and steps[other] == FAR and self.grid.marks[other] == colour:
                    steps[other], self.queue[found] = steps[cell] + 1, other
                    found += 1
        return int(steps[self.queue[found - 1]])

    def survey(self) -> None:
        """Call before `urgency`. Finds the vacant cells that Red needs to reach each side."""
        if self.kind != CONNECTION:
            return
        for side in range(2):
            steps, changed = self.steps[side], True
            for cell in range(self.cells):
                steps[cell] = FAR
            while changed:
                changed = False
                for at in range(self.cells):
                    cell = self.cells - 1 - at if side else at
                    if self.grid.marks[cell] != BLUE:
                        nearest = 0 if self.edge[cell] >> side & 1 else FAR
                        for other in self.beside[cell]:
                            if other != OFF_BOARD and steps[other] < nearest:
                                nearest = int(steps[other])
                        nearest += int(self.grid.marks[cell] == VACANT)
                        if nearest < steps[cell]:
                            steps[cell], changed = nearest, True
        shortest = FAR
        for cell in range(self.cells):
            self.width[cell] = 0
            if self.grid.marks[cell] == VACANT:
                shortest = min(shortest, int(self.steps[0, cell] + self.steps[1, cell]))
        for cell in range(self.cells):
            if self.grid.marks[cell] == VACANT:
                if self.steps[0, cell] + self.steps[1, cell] == shortest:
                    self.width[self.steps[0, cell] - 1] += 1

    def urgency(self, cell: int, colour: int) -> float:
        """A rule of thumb for how much a vacant cell advances or obstructs the pattern."""
        if self.kind >= MORE_GROUPS:
            if self.kind == DISTANCE and self.widest:
                return self.joined_size(cell, colour) - 3.0 * (self.crowd(cell, colour) > 1)
            if self.kind == DISTANCE:
                return -self.crowd(cell, colour)
            joins = self.touch(cell, RED) + self.touch(cell, BLUE)
            return -joins if self.kind == MORE_GROUPS else joins
        if self.completes(cell):
            return FAR
        if self.kind == CONNECTION:
            route = int(self.steps[0, cell] + self.steps[1, cell])
            narrowness = 1 / max(self.width[self.steps[0, cell] - 1], 1) if route < FAR else 0.0
            return narrowness - route + self.crowd(cell, VACANT) / 100
        if self.kind == GROUP:
            return self.joined_size(cell, RED) + self.crowd(cell, VACANT) / 2
        promise = 0.0
        for at in range(self.starts[self.pattern, cell], self.starts[self.pattern, cell + 1]):
            if self.lacking[self.through[at]] < 20:
                promise += 1 / (1 << 2 * int(self.lacking[self.through[at]]))
        return promise

    def crowd(self, cell: int, mark: int) -> int:
        count = 0
        for other in self.beside[cell]:
            count += int(other != OFF_BOARD and self.grid.marks[other] == mark)
        return count
