"""How a Scorewords player judges a letter on a cell: by the words that its lines could become."""

import numpy as np

from sim import Shared, fixed, scratch
from sim.kit.grid import VACANT
from sim.kit.words import Lexicon, Players

# A word is packed into one number, with this many bits for each letter.
BITS, LETTER = 7, 127
# The chance of getting one more wanted letter onto its cell.
HOPE = 0.75


class Plans(Shared):
    """A line is worth its most promising stretch: its points, times the chance of a word there."""

    def __init__(self, lexicon: Lexicon, lines: list[list[int]], points: np.ndarray) -> None:
        size, lengths = len(points) - 1, np.diff(lexicon.start)
        self.letters, self.points = lexicon.letters, points
        self.line_length = fixed([len(line) for line in lines])
        self.lines = fixed([line + [0] * (size - len(line)) for line in lines])
        words = np.flatnonzero(np.isin(lengths, np.flatnonzero(points > 0)))
        self.words = fixed(words[np.argsort(lengths[words], kind="stable")])
        self.start = fixed(np.searchsorted(lengths[self.words], np.arange(size + 2)))
        packed = np.zeros(len(self.words), np.int64)
        for place in range(size):
            has = lengths[self.words] > place
            letters = lexicon.spelling[lexicon.start[self.words[has]] + place]
            packed[has] |= letters.astype(np.int64) << BITS * place
        self.packed = fixed(packed)
        self.in_mind, self.in_mind_start = scratch(len(packed)), scratch(size + 2)
        self.matches = scratch((size, self.letters))
        self.after = scratch((size, self.letters), float)
        self.gain = scratch((size * size, self.letters), float)

    def weigh(self, grid: np.ndarray, people: Players, seat: int) -> None:
        """Fill `gain[cell, letter]` for a seat's vacant cells."""
        self.recall_words(people, seat)
        for cell in range(len(grid)):
            for letter in range(self.letters):
                self.gain[cell, letter] = 0.0
        for line in range(len(self.lines)):
            cells, now = int(self.line_length[line]), 0.0
            for place in range(cells):
                for letter in range(self.letters):
                    self.after[place, letter] = 0.0
            for length in range(1, cells + 1):
                if self.points[length] > 0:
                    for first in range(cells - length + 1):
                        now = max(now, self.weigh_stretch(grid, line, first, length))
            for place in range(cells):
                for letter in range(self.letters):
                    self.gain[self.lines[line, place], letter] += self.after[place, letter] - now

    def recall_words(self, people: Players, seat: int) -> None:
        """The whole game is one occasion, so that a player keeps a plan in mind."""
        held = 0
        for length in range(len(self.points)):
            self.in_mind_start[length] = held
            for at in range(self.start[length], self.start[length + 1]):
                if people.finds(seat, int(self.words[at]), 0):
                    self.in_mind[held] = self.packed[at]
                    held += 1
        self.in_mind_start[len(self.points)] = held

    def weigh_stretch(self, grid: np.ndarray, line: int, first: int, length: int) -> float:
        """What a stretch is worth now. Raises `after[place, letter]` to what it would be worth."""
        written = pattern = gaps = words = 0
        for place in range(length):
            letter = int(grid[self.lines[line, first + place]])
            if letter == VACANT:
                gaps += 1
            else:
                written |= LETTER << BITS * place
                pattern |= letter << BITS * place
            for letter in range(self.letters):
                self.matches[place, letter] = 0
        for at in range(self.in_mind_start[length], self.in_mind_start[length + 1]):
            word = int(self.in_mind[at])
            if word & written == pattern:
                words += 1
                for place in range(length):
                    self.matches[place, word >> BITS * place & LETTER] += 1
        now = self.points[length] * promise(words, gaps)
        for place in range(self.line_length[line]):
            if words > 0 and grid[self.lines[line, place]] == VACANT:
                for letter in range(self.letters):
                    worth = now
                    if first <= place < first + length:
                        left = int(self.matches[place - first, letter])
                        worth = self.points[length] * promise(left, gaps - 1)
                    self.after[place, letter] = max(self.after[place, letter], worth)
        return now


def promise(words: int, gaps: int) -> float:
    """Roughly, the chance of completing a stretch with so many gaps that so many words fit."""
    chance = words / (words + gaps * gaps) if words else 0.0
    for _ in range(gaps):
        chance *= HOPE
    return chance
