"""A Saint Mark's player's search for a way to grow every run of letters into a word."""

from sim import Shared, scratch
from sim.kit.grid import VACANT
from sim.kit.words import DEAD, Lexicon, Players
from sim.kit.words.grids import LetterGrid
from sim.kit.words.ideas import load_shortest_first

SETTLED = -1
# What a search counts: runs watched, letters pencilled in, and steps taken.
RUNS, LETTERS, STEPS = range(3)
# What is kept for each word pencilled in: its run, the entries left to try, and what to undo.
RUN, NEXT, END, RUNS_BEFORE, LETTERS_BEFORE = range(5)


class Defence(Shared):
    """Pencils in words, the most awkward run and the shortest word first, and backtracks.

    A run is numbered cell * 2 + axis, by any of its cells. Pencilled letters make new runs, which
    must become words too. One step is one word thought of.
    """

    def __init__(self, size: int, lexicon: Lexicon, shortest: int, joint: bool, steps: int) -> None:
        self.lexicon, self.shortest, self.joint, self.steps = lexicon, shortest, joint, steps
        self.order = load_shortest_first(lexicon)
        self.fragments = self.order.fragments
        self.runs, self.pencilled = scratch(2 * size * size), scratch(size * size)
        self.levels = scratch((size * size + 1, 5))
        self.counts, self.planned = scratch(3), scratch(size * size)

    def succeeds(self, grid: LetterGrid, people: Players, seat: int, occasion: int) -> bool:
        """Whether a seat finds a defence. The grid ends up as it was."""
        found = self.pencil_in(grid, people, seat, occasion)
        self.erase(grid, 0)
        return found

    def pencil_in(self, grid: LetterGrid, people: Players, seat: int, occasion: int) -> bool:
        """Like `succeeds`, but a joint defence stays in the grid until `erase(grid, 0)`."""
        self.counts[RUNS] = self.counts[LETTERS] = self.counts[STEPS] = 0
        for run in range(2 * grid.cells):
            if grid.starts_run(run // 2, run % 2):
                self.watch(run)
                if not self.joint:
                    if not self.search(grid, people, seat, occasion):
                        return False
                    self.erase(grid, 0)
                    self.counts[RUNS] = 0
        return self.search(grid, people, seat, occasion)

    def plan(self, grid: LetterGrid) -> int:
        """Erase a defence. Its letters that could be written next go in `planned`, as moves."""
        letters, count = int(self.counts[LETTERS]), 0
        for index in range(letters):
            cell = int(self.pencilled[index])
            self.planned[index] = cell * self.lexicon.letters + grid[cell]
        self.erase(grid, 0)
        for index in range(letters):
            if grid.letters_beside(int(self.pencilled[index]), 4) > 0:
                self.planned[count] = self.planned[index]
                count += 1
        return count

    def search(self, grid: LetterGrid, people: Players, seat: int, occasion: int) -> bool:
        depth = 0
        while self.choose_run(grid, people, seat, depth):
            while not self.try_next_word(grid, people, seat, occasion, depth):
                depth -= 1
                if depth < 0 or self.counts[STEPS] >= self.steps:
                    return False
            depth += 1
        return True

    def choose_run(self, grid: LetterGrid, people: Players, seat: int, depth: int) -> bool:
        """Begin on the unfinished run that fewest words contain. False if all are words."""
        chosen, first, end = SETTLED, 0, 0
        for index in range(self.counts[RUNS] - 1, -1, -1):
            run = int(self.runs[index])
            node = grid.run_node(run // 2, run % 2, self.fragments)
            if node == DEAD:
                chosen, first, end = run, 0, 0
                break
            long_enough = self.fragments.depth[node] >= self.shortest
            if not (long_enough and people.knows(seat, self.fragments.word(node))):
                start, stop = int(self.order.start[node]), int(self.order.start[node + 1])
                if chosen == SETTLED or stop - start < end - first:
                    chosen, first, end = run, start, stop
        self.levels[depth, RUN], self.levels[depth, NEXT] = chosen, first
        self.levels[depth, END], self.levels[depth, RUNS_BEFORE] = end, self.counts[RUNS]
        self.levels[depth, LETTERS_BEFORE] = self.counts[LETTERS]
        return chosen != SETTLED

    def try_next_word(
        self, grid: LetterGrid, people: Players, seat: int, occasion: int, depth: int
    ) -> bool:
        self.erase(grid, int(self.levels[depth, LETTERS_BEFORE]))
        self.counts[RUNS] = self.levels[depth, RUNS_BEFORE]
        axis = int(self.levels[depth, RUN]) % 2
        start = grid.run_start(int(self.levels[depth, RUN]) // 2, axis)
        along = int(grid.row_of[start] if axis else grid.column_of[start])
        for at in range(self.levels[depth, NEXT], self.levels[depth, END]):
            entry = self.order.entry[at]
            word = int(self.fragments.entry_word[entry])
            offset, length = int(self.fragments.entry_offset[entry]), self.lexicon.length(word)
            if length > grid.rows or self.counts[STEPS] >= self.steps:
                break
            has_room = offset <= along and along - offset + length <= grid.rows
            if has_room and length >= self.shortest and people.finds(seat, word, occasion):
                self.counts[STEPS] += 1
                first = start - offset * (grid.rows if axis else 1)
                if self.fits(grid, word, first, axis):
                    self.write(grid, word, first, axis)
                    self.levels[depth, NEXT] = at + 1
                    return True
        return False

    def fits(self, grid: LetterGrid, word: int, cell: int, axis: int) -> bool:
        if grid.is_filled(grid.behind(cell, axis)):
            return False
        for place in range(self.lexicon.length(word)):
            if grid.is_filled(cell) and grid[cell] != self.lexicon.letter(word, place):
                return False
            cell = grid.ahead(cell, axis)
        return not grid.is_filled(cell)

    def write(self, grid: LetterGrid, word: int, cell: int, axis: int) -> None:
        for place in range(self.lexicon.length(word)):
            if not grid.is_filled(cell):
                grid.marks[cell] = self.lexicon.letter(word, place)
                self.pencilled[self.counts[LETTERS]] = cell
                self.counts[LETTERS] += 1
                if grid.is_in_run(cell, 1 - axis):
                    self.watch(cell * 2 + 1 - axis)
            cell = grid.ahead(cell, axis)

    def watch(self, run: int) -> None:
        self.runs[self.counts[RUNS]] = run
        self.counts[RUNS] += 1

    def erase(self, grid: LetterGrid, keep: int) -> None:
        """Rub out all but the first few pencilled letters."""
        for index in range(keep, self.counts[LETTERS]):
            grid.marks[self.pencilled[index]] = VACANT
        self.counts[LETTERS] = keep
