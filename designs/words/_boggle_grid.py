"""Boggle's grid of letters, and every word that can be traced on it."""

import numpy as np

from sim import Table, fixed, scratch
from sim.kit.grid import OFF_BOARD, Grid
from sim.kit.words import DEAD, NO_WORD, ROOT, Lexicon, Texts, load_prefixes

KINGS_STEPS = 8


class LetterGrid:
    """After `search`, the grid's entries are `words[:entries]`.

    One that is not `traceable` is a tempting mistake: its last letter uses a cell again.
    """

    derived = ("words", "traceable", "entries")

    def __init__(self, lexicon: Lexicon, size: int, sentences: Texts | None) -> None:
        self.prefixes, self.cells = load_prefixes(lexicon), size * size
        self.neighbours = Grid(size).neighbours
        self.by_colour = fixed(sorted(range(self.cells), key=lambda c: sum(divmod(c, size)) % 2))
        self.prose = fixed(sentences.spelling if sentences else [], np.int16)
        self.sentence_start = fixed(sentences.start if sentences else [0], np.int64)
        self.letters = np.zeros(self.cells, np.int64)
        self.words = np.zeros(min(lexicon.size, 16 * self.cells**2), np.int32)
        self.traceable = np.zeros(len(self.words), np.bool_)
        self.entries = 0
        self.entry_of = scratch(lexicon.size)

    def fill_from_sentence(self, table: Table) -> None:
        """Fill one checkerboard colour, then the other. Another sentence follows a short one."""
        filled = 0
        while filled < self.cells:
            sentence = table.below(len(self.sentence_start) - 1)
            for at in range(self.sentence_start[sentence], self.sentence_start[sentence + 1]):
                if filled < self.cells:
                    self.letters[self.by_colour[filled]] = self.prose[at]
                    filled += 1

    def search(self) -> int:
        """List the entries, and get the number of paths that spell a word."""
        path, nodes = np.zeros(self.cells, np.int64), np.zeros(self.cells, np.int64)
        tried, used = np.zeros(self.cells, np.int64), np.zeros(self.cells, np.bool_)
        self.entries = paths = 0
        for first in range(self.cells):
            path[0], nodes[0] = first, self.prefixes.after(ROOT, int(self.letters[first]))
            depth, tried[0], used[first] = 0, 0, True
            paths += self.enter(int(nodes[0]), True)
            while depth >= 0:
                if tried[depth] == KINGS_STEPS:
                    used[path[depth]] = False
                    depth -= 1
                    continue
                cell = self.neighbours[path[depth], tried[depth]]
                tried[depth] += 1
                if cell == OFF_BOARD:
                    continue
                node = self.prefixes.after(int(nodes[depth]), int(self.letters[cell]))
                if node != DEAD:
                    paths += self.enter(node, not used[cell])
                    if not used[cell]:
                        depth += 1
                        path[depth], nodes[depth], tried[depth], used[cell] = cell, node, 0, True
        return paths

    def enter(self, node: int, fairly: bool) -> int:
        word = self.prefixes.word(node)
        if word == NO_WORD:
            return 0
        entry = self.entry_of[word]
        if entry >= self.entries or self.words[entry] != word:
            if self.entries == len(self.words):
                raise ValueError("the board holds too many words: use a smaller lexicon")
            entry = self.entry_of[word] = self.entries
            self.words[entry], self.traceable[entry] = word, False
            self.entries += 1
        if fairly:
            self.traceable[entry] = True
        return int(fairly)

    def word(self, entry: int) -> int:
        return int(self.words[entry])
