"""A rectangular board of cells that seats mark."""

import string
from collections.abc import Callable, Sequence

import numpy as np

from sim.errors import InputError
from sim.rules import limits
from sim.rules.moves import Moves
from sim.rules.picture import Picture
from sim.rules.state import fixed
from sim.rules.table import Table

VACANT, OFF_BOARD = -1, -1
# As (down, right). The first four share a side, and direction d is opposite to d ^ 1.
DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1))
SYMBOLS = "XOABCD"


def cell_name(row: int, column: int) -> str:
    """Like "c4": a letter for the column, and the row from 1."""
    letters = string.ascii_lowercase
    return f"{letters[column // 26 - 1] * (column >= 26)}{letters[column % 26]}{row + 1}"


class Grid:
    """Cells are numbered row by row. A mark is any number from 0, usually a seat.

    `neighbours[cell, direction]` is the next cell that way, or `OFF_BOARD`.
    """

    derived = ("vacant", "place_in_vacant")

    def __init__(self, rows: int, columns: int | None = None) -> None:
        self.rows, self.columns = rows, rows if columns is None else columns
        if min(self.rows, self.columns) < 1:
            raise InputError("A board needs at least one row and one column.")
        self.cells = self.rows * self.columns
        limits.within(self.cells, limits.BOARD_CELLS, "cells on a board")
        places = [divmod(cell, self.columns) for cell in range(self.cells)]
        self.row_of, self.column_of = (fixed(axis) for axis in zip(*places))
        self.neighbours = fixed([[self.at(r + d, c + e) for d, e in DIRECTIONS] for r, c in places])
        self.marks = np.full(self.cells, VACANT, np.int8)
        self.vacant = np.arange(self.cells, dtype=np.int16)
        self.place_in_vacant = np.arange(self.cells, dtype=np.int16)
        self.vacancies = self.cells

    def at(self, row: int, column: int) -> int:
        on_board = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if on_board else OFF_BOARD

    def __getitem__(self, cell: int) -> int:
        """The mark on a cell, or `VACANT`."""
        return int(self.marks[cell])

    def holds(self, cell: int, mark: int) -> bool:
        """Like `grid[cell] == mark`, and false off the board."""
        return cell != OFF_BOARD and self.marks[cell] == mark

    def list_vacant(self, legal: Moves) -> None:
        for index in range(self.vacancies):
            legal.append(int(self.vacant[index]))

    def any_vacant(self, table: Table) -> int:
        return int(self.vacant[table.below(self.vacancies)])

    def mark(self, cell: int, mark: int) -> None:
        """Put a mark on a cell, in place of any other."""
        if self.marks[cell] == VACANT:
            self.vacancies -= 1
            last, place = self.vacant[self.vacancies], self.place_in_vacant[cell]
            self.vacant[place] = last
            self.place_in_vacant[last] = place
        self.marks[cell] = mark

    def clear(self, cell: int) -> None:
        if self.marks[cell] != VACANT:
            self.vacant[self.vacancies] = cell
            self.place_in_vacant[cell] = self.vacancies
            self.vacancies += 1
        self.marks[cell] = VACANT

    def run(self, cell: int, direction: int, mark: int) -> int:
        """How many of this mark follow on from a cell, not counting the cell itself."""
        length = 0
        cell = self.neighbours[cell, direction]
        while cell != OFF_BOARD and self.marks[cell] == mark:
            length += 1
            cell = self.neighbours[cell, direction]
        return length

    def line_through(self, cell: int, axis: int, mark: int) -> int:
        """The length of line that this mark has, or would have, through a cell on axis 0 to 3."""
        return self.run(cell, 2 * axis, mark) + 1 + self.run(cell, 2 * axis + 1, mark)

    def makes_line(self, cell: int, mark: int, length: int) -> bool:
        """Whether this mark on this cell is part of a line of at least that length."""
        for axis in range(4):
            if self.line_through(cell, axis, mark) >= length:
                return True
        return False

    def name(self, cell: int) -> str:
        return cell_name(*divmod(int(cell), self.columns))

    def text(self, symbols: Sequence[str] = SYMBOLS) -> str:
        return board_text(
            self.rows, self.columns, lambda c: "." if self[c] == VACANT else symbols[self[c]]
        )

    def picture(self, symbols: Sequence[str] = SYMBOLS, seats: int = len(SYMBOLS)) -> Picture:
        """Marks from `seats` upward belong to nobody, and are grey."""
        picture = Picture()
        for cell in range(self.cells):
            y, x = divmod(cell, self.columns)
            picture.cell(x, y)
            if (mark := self[cell]) != VACANT:
                picture.dot(x, y, symbols[mark], mark if mark < seats else "grey")
        for column in range(self.columns):
            picture.label(column, -0.85, cell_name(0, column)[:-1])
        for row in range(self.rows):
            picture.label(-0.9, row, str(row + 1))
        return picture


def board_text(rows: int, columns: int, symbol: Callable[[int], str]) -> str:
    """A board with its column letters and row numbers, given what each cell shows."""
    lines = ["   " + " ".join(cell_name(0, column)[-2] for column in range(columns))]
    for row in range(rows):
        cells = (symbol(row * columns + column) for column in range(columns))
        lines.append(f"{row + 1:>2} {' '.join(cells)}")
    return "\n".join(lines)
