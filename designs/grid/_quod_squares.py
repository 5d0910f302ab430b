"""Squares of any size and tilt among two seats' marks."""

import numpy as np

from sim import scratch
from sim.kit.grid import VACANT, Grid


class Squares:
    """After `survey`, for each vacant cell: the squares that a seat's mark there would finish,
    in `finishes[seat, cell]`, and those it would leave one corner short, in `threatens`.
    """

    derived = ("placed",)

    def __init__(self, grid: Grid, most: int) -> None:
        self.placed = np.zeros((2, min(most, grid.cells)), np.int16)
        self.count = np.zeros(2, np.int64)
        self.finishes = scratch((2, grid.cells))
        self.threatens = scratch((2, grid.cells))

    def add(self, cell: int, seat: int) -> None:
        self.placed[seat, self.count[seat]] = cell
        self.count[seat] += 1

    def made_by(self, grid: Grid, cell: int, seat: int) -> int:
        """Each square is found once, from the side that leaves this vacant cell clockwise."""
        row, column, found = int(grid.row_of[cell]), int(grid.column_of[cell]), 0
        for index in range(self.count[seat]):
            other = self.placed[seat, index]
            down, right = int(grid.row_of[other]) - row, int(grid.column_of[other]) - column
            if grid.holds(grid.at(row + right, column - down), seat):
                found += int(grid.holds(grid.at(row + down + right, column + right - down), seat))
        return found

    def survey(self, grid: Grid, seat: int) -> None:
        for cell in range(grid.cells):
            self.finishes[seat, cell] = self.threatens[seat, cell] = 0
        for one in range(self.count[seat]):
            row, column = divmod(int(self.placed[seat, one]), grid.columns)
            for two in range(self.count[seat]):
                other = self.placed[seat, two]
                down, right = int(grid.row_of[other]) - row, int(grid.column_of[other]) - column
                if one != two:
                    near = grid.at(row + right, column - down)
                    far = grid.at(row + down + right, column + right - down)
                    if grid.holds(near, VACANT) and grid.holds(far, seat):
                        self.finishes[seat, near] += 1
                    self.note_pair(grid, near, far, seat)
                if one < two and (down + right) % 2 == 0:
                    # The two marks as a diagonal.
                    half_sum, half_gap = (down + right) // 2, (down - right) // 2
                    left = grid.at(row + half_sum, column - half_gap)
                    self.note_pair(grid, left, grid.at(row + half_gap, column + half_sum), seat)

    def note_pair(self, grid: Grid, cell: int, other: int, seat: int) -> None:
        if grid.holds(cell, VACANT) and grid.holds(other, VACANT):
            self.threatens[seat, cell] += 1
            self.threatens[seat, other] += 1

    def threats(self, seat: int) -> int:
        """After `survey`: on how many cells the seat would finish a square."""
        cells = 0
        for finished in self.finishes[seat]:
            cells += int(finished > 0)
        return cells
