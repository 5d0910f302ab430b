"""Where a word may go in the Alphacross grid."""

import numpy as np

from sim import scratch
from sim.kit.words import DEAD, NO_WORD, ROOT, Lexicon, Players, load_prefixes
from sim.kit.words.grids import LetterGrid


class Crossword(LetterGrid):
    """Call `survey` for a seat, and then ask where its words fit.

    Line 2n is row n and line 2n + 1 is column n. A set of places on a line has one bit for each.
    """

    def __init__(
        self,
        size: int,
        lexicon: Lexicon,
        min_length: int,
        first_at_centre: bool,
        extensions: bool,
        repeat_words: bool,
    ) -> None:
        super().__init__(size, lexicon)
        self.min_length, self.first_at_centre = min_length, first_at_centre
        self.extensions, self.repeat_words = extensions, repeat_words
        self.prefixes = load_prefixes(lexicon)
        self.takes = scratch((2 * size, lexicon.letters))
        self.vacant_on, self.joins = scratch(2 * size), scratch(2 * size)
        self.made = scratch(size + 1)

    def cell_on(self, line: int, place: int) -> int:
        return self.at(place, line // 2) if line % 2 else self.at(line // 2, place)

    def survey(self, people: Players, seat: int, barred: np.ndarray) -> None:
        """Note which letters each place takes: not `barred`, and making only words across it."""
        opening, centre = self.vacancies == self.cells, self.at(self.rows // 2, self.rows // 2)
        for line in range(2 * self.rows):
            axis, vacant, clear, joins = line % 2, 0, 0, 0
            for letter in range(self.lexicon.letters):
                self.takes[line, letter] = 0
            for place in range(self.rows):
                cell, bit = self.cell_on(line, place), 1 << place
                if self.is_filled(cell):
                    joins |= bit
                    if self.extensions or not self.is_in_run(cell, axis):
                        self.takes[line, self[cell]] |= bit
                    continue
                vacant |= bit
                if self.is_in_run(cell, 1 - axis):
                    joins |= bit
                    self.note_crossings(line, place, people, seat)
                else:
                    clear |= bit
                if opening and (cell == centre or not self.first_at_centre):
                    joins |= bit
            for letter in range(self.lexicon.letters):
                takes = int(self.takes[line, letter]) | clear
                self.takes[line, letter] = takes & ~vacant if barred[letter] else takes
            self.vacant_on[line], self.joins[line] = vacant, joins

    def note_crossings(self, line: int, place: int, people: Players, seat: int) -> None:
        cell, axis = self.cell_on(line, place), 1 - line % 2
        node = self.node_before(cell, axis)
        if node == DEAD:
            return
        for child in range(self.prefixes.first_child[node], self.prefixes.first_child[node + 1]):
            if people.knows(seat, self.word_through(cell, axis, int(child))):
                self.takes[line, self.prefixes.letter[child]] |= 1 << place

    def node_before(self, cell: int, axis: int) -> int:
        behind = self.behind(cell, axis)
        return self.run_node(behind, axis, self.prefixes) if self.is_filled(behind) else ROOT

    def word_through(self, cell: int, axis: int, node: int) -> int:
        """The allowed word that goes on from a node for the letters up to a vacant cell's."""
        before, after = int(self.prefixes.depth[node]) - 1, 0
        cell = self.ahead(cell, axis)
        while node != DEAD and self.is_filled(cell):
            node, after = self.prefixes.after(node, self[cell]), after + 1
            cell = self.ahead(cell, axis)
        lengthens = max(before, after) > 1
        if before + 1 + after < self.min_length or (lengthens and not self.extensions):
            return NO_WORD
        return self.prefixes.word(node)

    def starts(self, word: int, line: int) -> int:
        """The places on a line from which a word can be written, repeats aside."""
        length, first = self.lexicon.length(word), int(self.lexicon.start[word])
        starts, joined, new = -1 if length >= self.min_length else 0, 0, 0
        for place in range(length):
            starts &= int(self.takes[line, self.lexicon.spelling[first + place]]) >> place
            if starts == 0:
                return 0
        vacant, joins = int(self.vacant_on[line]), int(self.joins[line])
        for place in range(length):
            joined, new = joined | joins >> place, new | vacant >> place
        filled = ~vacant & (1 << self.rows) - 1
        return starts & joined & new & ~(filled << 1) & ~(filled >> length)

    def is_barred_repeat(self, word: int, cell: int, axis: int) -> bool:
        """Whether a word that fits would put any word in the grid twice, where that is barred."""
        if self.repeat_words:
            return False
        self.made[0], count = word, 1
        for place in range(self.lexicon.length(word)):
            if not self.is_filled(cell) and self.is_in_run(cell, 1 - axis):
                node = self.node_before(cell, 1 - axis)
                node = self.prefixes.after(node, self.lexicon.letter(word, place))
                self.made[count] = self.word_through(cell, 1 - axis, node)
                count += 1
            cell = self.ahead(cell, axis)
        for index in range(count):
            for earlier in range(index):
                if self.made[earlier] == self.made[index]:
                    return True
            if self.has_word(int(self.made[index])):
                return True
        return False
