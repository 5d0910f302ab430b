"""Indexes that follow a word letter by letter: from its start, or from anywhere inside it."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sim.kit.words.lexicon import NO_WORD, Lexicon
from sim.kit.words.sources import KEPT
from sim.rules.state import Shared, fixed

ROOT, DEAD = 0, -1
# The nodes nearest the root have many children and most of the visits, so they get a full table.
TABLE_CELLS = 600_000


class Trie(Shared):
    """Each node is a string that some word begins with or, for fragments, contains.

    A node's children are `range(first_child[node], first_child[node + 1])`, each adding its
    `letter`. Its entries are `range(first[node], end[node])`: each is an `entry_word` that has
    the string at `entry_offset`. Among prefixes, an entry's number is its word's.
    """

    def __init__(self, lexicon: Lexicon, fragments: bool) -> None:
        self.lexicon = lexicon
        word, offset, text = _sorted_entries(lexicon, fragments)
        self.entry_word, self.entry_offset = fixed(word, np.int32), fixed(offset, np.int8)
        first, end, parent, letter, depth = _nodes(text)
        self.nodes = len(first)
        self.first, self.end = fixed(first, np.int32), fixed(end, np.int32)
        self.parent = fixed(parent, np.int32)
        self.letter, self.depth = fixed(letter, np.int16), fixed(depth, np.int8)
        self.first_child = fixed(np.searchsorted(parent, np.arange(self.nodes + 1)), np.int32)
        whole = (offset[first] == 0) & (np.diff(lexicon.start)[word[first]] == depth)
        self.spells = fixed(np.where(whole, word[first], NO_WORD), np.int32)

        self.tabled = min(self.nodes, TABLE_CELLS // lexicon.letters)
        table = np.full((self.tabled, lexicon.letters), DEAD, np.int32)
        children = np.arange(1, self.first_child[self.tabled])
        table[parent[children], letter[children]] = children
        self.table = fixed(table)

        place = np.argsort(lexicon.commonest).astype(np.int32)[np.append(word, [0])]
        best = np.minimum.reduceat(place, np.column_stack([first, end]).ravel())[::2]
        self.commonest = fixed(lexicon.commonest[best])

    def after(self, node: int, letter: int) -> int:
        """The node for this string with a letter added at its end, or `DEAD`."""
        if node < 0 or letter < 0:
            return DEAD
        if node < self.tabled:
            return int(self.table[node, letter])
        for child in range(self.first_child[node], self.first_child[node + 1]):
            if self.letter[child] == letter:
                return int(child)
        return DEAD

    def before(self, node: int, letter: int) -> int:
        """For fragments: the node for this string with a letter put in front, or `DEAD`."""
        if node < 0:
            return DEAD
        grown = self.after(ROOT, letter)
        for place in range(int(self.depth[node])):
            if grown == DEAD:
                break
            grown = self.after(grown, self.letter_at(node, place))
        return grown

    def walk(self, letters: np.ndarray, length: int) -> int:
        """The node for the first `length` of these letters, or `DEAD`."""
        node = ROOT
        for place in range(length):
            node = self.after(node, int(letters[place]))
        return node

    def word(self, node: int) -> int:
        """The word that the node's string is, or `NO_WORD`."""
        return NO_WORD if node < 0 else int(self.spells[node])

    def letter_at(self, node: int, place: int) -> int:
        entry = self.first[node]
        offset = int(self.entry_offset[entry])
        return self.lexicon.letter(int(self.entry_word[entry]), offset + place)

    def text(self, node: int) -> str:
        """For people: the node's string."""
        places = range(self.depth[node])
        return "".join(self.lexicon.alphabet[self.letter_at(node, place)] for place in places)


@lru_cache(KEPT)
def load_prefixes(lexicon: Lexicon) -> Trie:
    """The index of how words begin."""
    return Trie(lexicon, fragments=False)


@lru_cache(2)
def load_fragments(lexicon: Lexicon) -> Trie:
    """The index of every unbroken run of letters in any word."""
    return Trie(lexicon, fragments=True)


def _sorted_entries(lexicon: Lexicon, fragments: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Words or word endings in order, as rows of letters counted from 1 and padded with 0."""
    lengths, width = np.diff(lexicon.start), lexicon.longest + 1
    word = np.arange(lexicon.size, dtype=np.int32)
    at = lexicon.start[:-1]
    if fragments:
        word, at = np.repeat(word, lengths), np.arange(len(lexicon.spelling), dtype=np.int32)
    offset = at - lexicon.start[word]
    kind = np.dtype("u1" if lexicon.letters < 255 else ">u2")
    text = sliding_window_view(np.pad(lexicon.spelling + 1, (0, width)).astype(kind), width)[at]
    text[np.arange(width) >= (lengths[word] - offset)[:, None]] = 0
    if fragments:
        # A whole word goes before the equal endings of longer ones.
        order = np.lexsort((offset, text.view(f"S{width * kind.itemsize}")[:, 0]))
        word, offset, text = word[order], offset[order], text[order]
    return word, offset, text


def _nodes(text: np.ndarray) -> list[np.ndarray]:
    """Each node's first entry, end, parent, letter and depth, the shallowest nodes first."""
    rows = np.arange(len(text), dtype=np.int32)
    above = np.zeros(len(text), np.int32)
    levels: list[tuple[np.ndarray, ...]] = [
        tuple(np.array([value], np.int32) for value in (0, len(text), DEAD, -1, 0))
    ]
    nodes = 1
    for depth in range(1, text.shape[1]):
        letters = text[rows, depth - 1].astype(np.int32) - 1
        going = letters >= 0
        rows, above, letters = rows[going], above[going], letters[going]
        new = np.append(True, (np.diff(above) != 0) | (np.diff(letters) != 0))
        last = np.append(new[1:], True)
        depths = np.full(np.count_nonzero(new), depth, np.int32)
        levels.append((rows[new], rows[last] + 1, above[new], letters[new], depths))
        above = np.cumsum(new, dtype=np.int32) + np.int32(nodes - 1)
        nodes += len(depths)
    return [np.concatenate(column) for column in zip(*levels)]
