"""Lays a phrase along a path of a grid, in keeping with the cells that have been seen."""

import numpy as np

from sim import Shared, Table, fixed
from sim.kit.grid import OFF_BOARD, Grid
from sim.kit.words import Lexicon, Texts

BLANK, UNSEEN = -1, -2
SIDES = 4
EVERY_OTHER = 0x1555555555555555


class Paths(Shared):
    """Workspace. After a search that found all it wanted, `path` holds each letter's cell."""

    def __init__(self, lexicon: Lexicon, phrases: Texts, size: int) -> None:
        self.phrases, self.cells, grid = phrases, size * size, Grid(size)
        self.neighbours, self.letter_share = grid.neighbours, lexicon.letter_share
        rows, columns = grid.row_of, grid.column_of
        self.distance = fixed(abs(rows[:, None] - rows) + abs(columns[:, None] - columns))
        self.path = np.zeros(self.cells, np.int64)
        self.first_try, self.tries = np.zeros(self.cells, np.int64), np.zeros(self.cells, np.int64)
        self.used = np.zeros(self.cells, np.bool_)
        self.clues, self.places = np.zeros(self.cells, np.int64), np.zeros(self.cells, np.int64)
        self.clue_count = 0
        self.gave_up = False

    def search(self, phrase: int, seen: np.ndarray, wanted: int, steps: int, table: Table) -> int:
        """Count fitting paths, in a random order, up to `wanted` or for so many steps."""
        self.note_clues(phrase, seen)
        length, found, at = self.phrases.length(phrase), 0, 0
        self.tries[0], self.first_try[0] = 0, table.below(self.cells)
        self.gave_up = False
        for _ in range(steps):
            options = SIDES if at else self.cells
            if self.tries[at] == options:
                if at == 0:
                    return found
                at -= 1
                self.used[self.path[at]] = False
                continue
            cell = (self.first_try[at] + self.tries[at]) % options
            self.tries[at] += 1
            if at:
                cell = self.neighbours[self.path[at - 1], cell]
            if cell == OFF_BOARD or self.used[cell] or not self.suits(phrase, at, cell, seen):
                continue
            self.path[at] = cell
            if at + 1 < length:
                self.used[cell] = True
                at += 1
                self.tries[at], self.first_try[at] = 0, table.below(SIDES)
            else:
                found += 1
                if found == wanted:
                    return found
        self.gave_up = True
        return found

    def note_clues(self, phrase: int, seen: np.ndarray) -> None:
        """List the cells seen to hold letters, each with its letter's places in the phrase."""
        self.clue_count = 0
        for cell in range(self.cells):
            self.used[cell] = False
            if seen[cell] >= 0:
                places = 0
                for at in range(self.phrases.length(phrase)):
                    places |= int(self.phrases.letter(phrase, at) == seen[cell]) << at
                self.clues[self.clue_count], self.places[self.clue_count] = cell, places
                self.clue_count += 1

    def suits(self, phrase: int, at: int, cell: int, seen: np.ndarray) -> bool:
        """Whether this letter can lie here, and leave every other clue within reach."""
        if seen[cell] != UNSEEN and seen[cell] != self.phrases.letter(phrase, at):
            return False
        for clue in range(self.clue_count):
            other = self.clues[clue]
            # A path reaches a cell in its distance, or in an even number of steps more.
            if not self.used[other]:
                if not self.places[clue] >> (at + self.distance[cell, other]) & EVERY_OTHER:
                    return False
        return True

    def odds_of_any_text(self, length: int, seen: np.ndarray) -> float:
        """The chance of what has been seen, if so many letters of running text lay anywhere."""
        odds, letters, blanks = 1.0, length, self.cells - length
        for cell in range(self.cells):
            if seen[cell] != UNSEEN and odds > 0:
                alike = blanks if seen[cell] == BLANK else letters * self.letter_share[seen[cell]]
                odds *= alike / (letters + blanks)
                letters, blanks = letters - int(seen[cell] >= 0), blanks - int(seen[cell] < 0)
        return odds

    def lay(self, phrase: int, letters: np.ndarray) -> None:
        """Fill a grid with the phrase along the path just found."""
        for cell in range(self.cells):
            letters[cell] = BLANK
        for at in range(self.phrases.length(phrase)):
            letters[self.path[at]] = self.phrases.letter(phrase, at)
