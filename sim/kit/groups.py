"""Groups of connected things: which belong together, how big they are, and their liberties."""

import numpy as np

from sim.kit.grid import OFF_BOARD, VACANT, Grid
from sim.rules.state import Shared, scratch


class Groups:
    """Items numbered from 0, each alone until it is joined to another.

    How a group is stored depends on the order of its joins, so list this part in `derived`.
    The methods that take a grid treat its cells as the items, joined through shared sides.
    """

    def __init__(self, items: int) -> None:
        # A group's head holds minus the group's size, and every other item a step toward it.
        self.above = np.full(items, -1, np.int16 if items < 2**15 else np.int32)
        self.touched = scratch(4)
        self.of_size = scratch(items + 1)

    def head(self, item: int) -> int:
        """The one item that stands for this item's group, until the group is next joined."""
        while self.above[item] >= 0:
            item = int(self.above[item])
        return item

    def size(self, item: int) -> int:
        return -int(self.above[self.head(item)])

    def together(self, item: int, other: int) -> bool:
        return self.head(item) == self.head(other)

    def join(self, item: int, other: int) -> bool:
        """Make two items' groups one. False if they already were."""
        big, small = self.head(item), self.head(other)
        if big == small:
            return False
        if self.above[big] > self.above[small]:
            big, small = small, big
        self.above[big] += self.above[small]
        self.above[small] = big
        return True

    def part_all(self) -> None:
        for item in range(len(self.above)):
            self.above[item] = -1

    def connect(self, grid: Grid, cell: int) -> int:
        """Join a newly marked cell to its like neighbours. Returns how many groups it met."""
        met = 0
        for direction in range(4):
            beside = int(grid.neighbours[cell, direction])
            if grid.holds(beside, grid[cell]) and self.join(cell, beside):
                met += 1
        return met

    def touching(self, grid: Grid, cell: int, mark: int) -> int:
        """How many of a mark's groups lie beside a cell. `touched` begins with their heads."""
        count = 0
        for direction in range(4):
            beside = int(grid.neighbours[cell, direction])
            if grid.holds(beside, mark):
                self.touched[count] = self.head(beside)
                first = 0
                while self.touched[first] != self.touched[count]:
                    first += 1
                if first == count:
                    count += 1
        return count

    def biggest(self, grid: Grid, mark: int, groups: int) -> int:
        """The number of cells in so many of a mark's biggest groups."""
        return self._total(groups, self._count_sizes(grid, mark))

    def rate_gains(self, grid: Grid, mark: int, groups: int, gains: np.ndarray) -> None:
        """Fill `gains` with how much a mark on each vacant cell would add to `biggest`."""
        largest = self._count_sizes(grid, mark)
        before = self._total(groups, largest)
        for place in range(grid.vacancies):
            cell = int(grid.vacant[place])
            met, merged = self.touching(grid, cell, mark), 1
            for index in range(met):
                size = self.size(int(self.touched[index]))
                merged += size
                self.of_size[size] -= 1
            self.of_size[merged] += 1
            gains[cell] = self._total(groups, max(largest, merged)) - before
            self.of_size[merged] -= 1
            for index in range(met):
                self.of_size[self.size(int(self.touched[index]))] += 1

    def _count_sizes(self, grid: Grid, mark: int) -> int:
        largest = 0
        for size in range(len(self.of_size)):
            self.of_size[size] = 0
        for cell in range(grid.cells):
            if self.above[cell] < 0 and grid[cell] == mark:
                size = -int(self.above[cell])
                self.of_size[size] += 1
                largest = max(largest, size)
        return largest

    def _total(self, groups: int, size: int) -> int:
        total = 0
        while groups > 0 and size > 0:
            taken = min(groups, int(self.of_size[size]))
            total += taken * size
            groups -= taken
            size -= 1
        return total


class Liberties(Shared):
    """Counts the vacant cells beside a group, with 4 or 8 cells neighbouring each cell."""

    def __init__(self, cells: int, adjacency: int) -> None:
        self.adjacency = adjacency
        self.stack = np.zeros(cells, np.int64)
        self.seen_in = np.zeros(cells, np.int64)
        self.searches = 0

    def count(self, grid: Grid, cell: int, mark: int, enough: int) -> int:
        """The liberties of the group that a mark has, or would have, on a cell, up to `enough`."""
        self.searches += 1
        self.stack[0], self.seen_in[cell] = cell, self.searches
        found, pending = 0, 1
        while pending > 0:
            pending -= 1
            stone = self.stack[pending]
            for direction in range(self.adjacency):
                beside = int(grid.neighbours[stone, direction])
                if beside != OFF_BOARD and self.seen_in[beside] != self.searches:
                    self.seen_in[beside] = self.searches
                    if grid[beside] == VACANT:
                        found += 1
                        if found == enough:
                            return found
                    elif grid[beside] == mark:
                        self.stack[pending] = beside
                        pending += 1
        return found
