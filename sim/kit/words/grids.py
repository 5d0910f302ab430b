"""Square grids of letters, and the anagrams that lie along their lines."""

import numpy as np

from sim.kit.grid import OFF_BOARD, VACANT, Grid
from sim.kit.words.ideas import load_near_anagrams
from sim.kit.words.lexicon import NO_WORD, Lexicon, capital
from sim.kit.words.players import Players
from sim.kit.words.tries import ROOT, Trie
from sim.rules import limits
from sim.rules.picture import Picture
from sim.rules.state import scratch
from sim.rules.table import Table

AXES = ("across", "down")
MOST_LETTERS = 127


class LetterGrid(Grid):
    """A grid whose marks are letters. Axis 0 reads across, 1 down, and 2 and 3 slant down."""

    def __init__(self, size: int, lexicon: Lexicon) -> None:
        super().__init__(size)
        limits.within(lexicon.letters, MOST_LETTERS, "letters in the alphabet of a grid")
        self.lexicon = lexicon

    def ahead(self, cell: int, axis: int) -> int:
        return int(self.neighbours[cell, 2 * axis])

    def behind(self, cell: int, axis: int) -> int:
        return int(self.neighbours[cell, 2 * axis + 1])

    def is_filled(self, cell: int) -> bool:
        return cell != OFF_BOARD and self.marks[cell] != VACANT

    def letters_beside(self, cell: int, directions: int) -> int:
        """How many of a cell's 4 or 8 neighbours hold a letter."""
        count = 0
        for direction in range(directions):
            if self.is_filled(int(self.neighbours[cell, direction])):
                count += 1
        return count

    def run_start(self, cell: int, axis: int) -> int:
        """The first cell of the run that a letter on this cell is, or would be, part of."""
        while self.is_filled(self.behind(cell, axis)):
            cell = self.behind(cell, axis)
        return cell

    def is_in_run(self, cell: int, axis: int) -> bool:
        """Whether a letter on this cell has, or would have, another next to it on an axis."""
        return self.is_filled(self.ahead(cell, axis)) or self.is_filled(self.behind(cell, axis))

    def starts_run(self, cell: int, axis: int) -> bool:
        """Whether a run of two or more letters begins here."""
        goes_on = self.is_filled(cell) and self.is_filled(self.ahead(cell, axis))
        return goes_on and not self.is_filled(self.behind(cell, axis))

    def run_node(self, cell: int, axis: int, index: Trie) -> int:
        """The node of an index for the run through a filled cell, or `DEAD`."""
        node, cell = ROOT, self.run_start(cell, axis)
        while self.is_filled(cell):
            node = index.after(node, self[cell])
            cell = self.ahead(cell, axis)
        return node

    def has_word(self, word: int) -> bool:
        """Whether some whole run, across or down, spells this word."""
        length = self.lexicon.length(word)
        for run in range(2 * self.cells):
            cell, axis, same = run // 2, run % 2, 0
            if self.starts_run(cell, axis):
                while same < length and self.holds(cell, self.lexicon.letter(word, same)):
                    cell, same = self.ahead(cell, axis), same + 1
                if same == length and not self.is_filled(cell):
                    return True
        return False

    def lines(self, axes: int) -> list[list[int]]:
        """For set-up: the cells of each line from edge to edge, on the first 2 or 4 axes."""
        lines = []
        for axis in range(axes):
            for cell in range(self.cells):
                if self.behind(cell, axis) == OFF_BOARD:
                    lines.append([cell])
                    while (following := self.ahead(lines[-1][-1], axis)) != OFF_BOARD:
                        lines[-1].append(following)
        return lines

    def runs(self) -> list[str]:
        """For people: every run of two or more letters, across and then down."""
        symbols = [*map(capital, self.lexicon.alphabet), " "]
        text = " ".join("".join(symbols[self[cell]] for cell in line) for line in self.lines(2))
        return [run for run in text.split() if len(run) > 1]

    def wipe(self) -> None:
        for cell in range(self.cells):
            self.clear(cell)

    def written(self) -> str:
        """For people: the grid as text."""
        return self.text([capital(letter) for letter in self.lexicon.alphabet])

    def drawn(self) -> Picture:
        """For people: the grid as a picture."""
        picture = Grid(self.rows).picture()
        for cell in np.flatnonzero(self.marks != VACANT).tolist():
            letter = capital(self.lexicon.alphabet[self[cell]])
            picture.label(cell % self.columns, cell // self.columns, letter)
        return picture


class AnagramGrid(LetterGrid):
    """A new letter claims, on each axis, an anagram of a gapless stretch that includes it."""

    def __init__(
        self, size: int, lexicon: Lexicon, min_length: int, whole_run: bool, repeat_words: bool
    ) -> None:
        super().__init__(size, lexicon)
        self.min_length, self.whole_run, self.repeat_words = min_length, whole_run, repeat_words
        self.anagrams = load_near_anagrams(lexicon)
        self.used = np.full(0 if repeat_words else 4 * self.cells, NO_WORD, np.int32)
        self.uses = 0
        self.claims = scratch((4, lexicon.letters))
        self.sums = scratch((2, size))

    def look(self, cell: int, people: Players, seat: int, occasion: int) -> None:
        """Fill `claims[axis, letter]` with the longest word that a seat sees for a vacant cell."""
        for axis in range(4):
            for letter in range(self.lexicon.letters):
                self.claims[axis, letter] = NO_WORD
            ahead, behind = self._sum_keys(cell, axis, 0), self._sum_keys(cell, axis, 1)
            fewest = max(self.min_length - 1, ahead + behind if self.whole_run else 0)
            for others in range(ahead + behind, fewest - 1, -1):
                for taken in range(max(0, others - behind), min(ahead, others) + 1):
                    key = int(self.sums[0, taken] + self.sums[1, others - taken])
                    self._note_words(key, axis, people, seat, occasion)

    def claimed_length(self, axis: int, letter: int) -> int:
        """After `look`: the length of a claim, or 0."""
        word = int(self.claims[axis, letter])
        return 0 if word == NO_WORD else self.lexicon.length(word)

    def words_claimed(self, letter: int) -> int:
        """After `look`: on how many axes this letter makes a word."""
        count = 0
        for axis in range(4):
            if self.claims[axis, letter] != NO_WORD:
                count += 1
        return count

    def product(self, letter: int) -> int:
        """After `look`: the product of the lengths of this letter's words, or 0 without any."""
        product = 0
        for axis in range(4):
            length = self.claimed_length(axis, letter)
            if length > 0:
                product = max(product, 1) * length
        return product

    def claim(self, cell: int, letter: int, people: Players, table: Table) -> None:
        """After `look`: write a letter, use up its words, and put all that on the clock."""
        self.mark(cell, letter)
        table.write(1)
        for axis in range(4):
            word = int(self.claims[axis, letter])
            if word != NO_WORD:
                people.look_for(word, table)
                table.say(1)
                table.tally(1)
                if not self.repeat_words:
                    self.used[self.uses] = word
                    self.uses += 1

    def claims_text(self, cell: int, letter: int) -> str:
        """For people, after `look`: "T on c2 for CAT, AT"."""
        words = [self.lexicon.capitals(w) for w in self.claims[:, letter] if w != NO_WORD]
        written = capital(self.lexicon.alphabet[letter])
        return f"{written} on {self.name(cell)} for {', '.join(words) or 'no word'}"

    def used_text(self) -> str:
        """For people: the words that may not be claimed again."""
        words = ", ".join(map(self.lexicon.capitals, self.used[: self.uses]))
        return words and f"Used: {words}"

    def _sum_keys(self, cell: int, axis: int, side: int) -> int:
        """Count the letters on one side, with the key of the nearest n in `sums[side, n]`."""
        count, key = 0, 0
        while True:
            self.sums[side, count] = key
            cell = int(self.neighbours[cell, 2 * axis + side])
            if not self.is_filled(cell):
                return count
            key += int(self.anagrams.letter_key[self.marks[cell]])
            count += 1

    def _note_words(self, key: int, axis: int, people: Players, seat: int, occasion: int) -> None:
        index = self.anagrams
        bucket = index.bucket(key)
        for entry in range(index.start[bucket], index.start[bucket + 1]):
            letter = int(index.letter[entry])
            if self.claims[axis, letter] == NO_WORD and index.key[entry] == key:
                word = int(index.word[entry])
                if people.finds(seat, word, occasion) and self._is_free(word, axis, letter):
                    self.claims[axis, letter] = word

    def _is_free(self, word: int, axis: int, letter: int) -> bool:
        if not self.repeat_words:
            for earlier in range(axis):
                if self.claims[earlier, letter] == word:
                    return False
            for index in range(self.uses):
                if self.used[index] == word:
                    return False
        return True
