"""Rows, columns and diagonals on a grid with two kinds of mark, 0 and 1, that are never removed."""

from collections.abc import Sequence

import numpy as np

from sim.errors import InputError
from sim.kit.grid import DIRECTIONS, OFF_BOARD, Grid
from sim.rules.state import fixed

AXES = {"all": (0, 1, 2, 3), "straight": (0, 1), "diagonal": (2, 3)}


def require_room(grid: Grid, line_length: int) -> None:
    """Refuse a line that is longer than the board."""
    if line_length > max(grid.rows, grid.columns):
        raise InputError(
            f"A line of {line_length} does not fit on {grid.rows} by {grid.columns} cells. "
            "Lower line_length, or use a larger board."
        )


class Runs:
    """The lengths of unbroken runs, without walking along them. Tell it of each mark with `add`."""

    derived = ("ends",)

    def __init__(self, grid: Grid) -> None:
        # A run's length is kept at its two ends, in one of 8 slots (mark, axis) of a cell.
        # A border of empty cells saves testing for the edge.
        width = grid.columns + 1
        self.slot_of = fixed(8 * ((grid.row_of + 1) * width + grid.column_of + 1))
        self.steps = fixed([8 * (down * width + right) for down, right in DIRECTIONS])
        self.row_step = 8 * width
        narrow = max(grid.rows, grid.columns) < 128
        self.ends = np.zeros(8 * ((grid.rows + 2) * width + 1), np.int8 if narrow else np.int16)

    def add(self, cell: int, mark: int) -> int:
        """Note a new mark, and get the length of the longest run that it is in."""
        slot, down = int(self.slot_of[cell]) + 4 * mark, self.row_step
        straight = max(self.join(slot, 8), self.join(slot + 1, down))
        return max(straight, max(self.join(slot + 2, down + 8), self.join(slot + 3, down - 8)))

    def join(self, slot: int, step: int) -> int:
        before, after = int(self.ends[slot - step]), int(self.ends[slot + step])
        length = before + 1 + after
        self.ends[slot - before * step] = self.ends[slot + after * step] = length
        return length

    def beside(self, cell: int, direction: int, mark: int) -> int:
        """How many of this mark follow on from a vacant cell."""
        return int(
            self.ends[self.slot_of[cell] + self.steps[direction] + 4 * mark + direction // 2]
        )

    def through(self, cell: int, axis: int, mark: int) -> int:
        """The run that this mark would make on a vacant cell, along axis 0 to 3."""
        return self.beside(cell, 2 * axis, mark) + 1 + self.beside(cell, 2 * axis + 1, mark)

    def longest(self, cell: int, mark: int) -> int:
        """The longest run that this mark would make on a vacant cell."""
        longest = 0
        for axis in range(4):
            longest = max(longest, self.through(cell, axis, mark))
        return longest

    def exactly(self, cell: int, mark: int, length: int) -> int:
        """How many runs of just this length the mark would make on a vacant cell."""
        runs = 0
        for axis in range(4):
            runs += int(self.through(cell, axis, mark) == length)
        return runs


class Windows:
    """Every stretch of `length` cells in line. One is open to a mark while the other is not in it.

    `open[mark, n]` counts the open windows that hold n of the mark. A full window is worth 1, and
    each missing mark divides that by `growth`. Call `add` for each mark, or `catch_up` before use.
    """

    derived = ("seen", "held", "open")

    def __init__(
        self, grid: Grid, length: int, growth: float, axes: Sequence[int] = AXES["all"]
    ) -> None:
        through: list[list[int]] = [[] for _ in range(grid.cells)]
        self.length, self.count = length, 0
        for down, right in (DIRECTIONS[2 * axis] for axis in axes):
            for cell in range(grid.cells):
                row, column = divmod(cell, grid.columns)
                if grid.at(row + down * (length - 1), column + right * (length - 1)) != OFF_BOARD:
                    for step in range(length):
                        through[grid.at(row + down * step, column + right * step)].append(
                            self.count
                        )
                    self.count += 1
        self.starts = fixed(np.cumsum([0, *map(len, through)]), np.int64)
        self.through = fixed([window for windows in through for window in windows], np.int32)
        self.worth = fixed([float(growth) ** (held - length) for held in range(length + 1)])
        self.seen = np.full(grid.cells, -1, np.int8)
        self.held = np.zeros((self.count, 2), np.int16)
        self.open = np.zeros((2, length + 1), np.int64)
        self.open[:, 0] = self.count

    def add(self, cell: int, mark: int) -> None:
        self.seen[cell] = mark
        for index in range(self.starts[cell], self.starts[cell + 1]):
            window = self.through[index]
            own, other = int(self.held[window, mark]), int(self.held[window, 1 - mark])
            self.held[window, mark] = own + 1
            if other == 0:
                self.open[mark, own] -= 1
                self.open[mark, own + 1] += 1
            if own == 0:
                self.open[1 - mark, other] -= 1

    def catch_up(self, grid: Grid) -> None:
        """Add the grid's new marks. Playouts, which never ask about windows, then pay nothing."""
        for cell in range(grid.cells):
            if self.seen[cell] != grid.marks[cell]:
                self.add(cell, grid[cell])

    def promise(self, mark: int) -> float:
        """The worth of all the windows that are open to a mark."""
        total = 0.0
        for held in range(self.length + 1):
            total += self.open[mark, held] * self.worth[held]
        return total

    def promise_at(self, cell: int, mark: int) -> float:
        """The worth of those that run through one cell."""
        total = 0.0
        for index in range(self.starts[cell], self.starts[cell + 1]):
            window = self.through[index]
            if self.held[window, 1 - mark] == 0:
                total += self.worth[self.held[window, mark]]
        return total
