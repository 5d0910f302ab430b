"""Indexes that list words in the order in which a person would try them."""

from functools import lru_cache

import numpy as np

from sim.kit.words.anagrams import load_anagrams
from sim.kit.words.lexicon import Lexicon
from sim.kit.words.sources import KEPT, starts
from sim.kit.words.tries import load_fragments
from sim.rules.state import Shared, fixed

TRIPLE_BUCKETS = 1 << 16


class Lists(Shared):
    """Numbered lists of words. List n is `word[start[n]]` up to `word[start[n + 1]]`."""

    def __init__(self, lists: int, number: np.ndarray, word: np.ndarray) -> None:
        self.word = fixed(word[np.argsort(number, kind="stable")], np.int32)
        self.start = fixed(starts(np.bincount(number, minlength=lists)))


@lru_cache(KEPT)
def load_by_initial(lexicon: Lexicon) -> Lists:
    """For each letter, the words that begin with it, commonest first."""
    initials = lexicon.spelling[lexicon.start[lexicon.commonest]]
    return Lists(lexicon.letters, initials, lexicon.commonest)


@lru_cache(KEPT)
def load_without_repeats(lexicon: Lexicon) -> np.ndarray:
    """The words whose letters are all different, commonest first."""
    plain = np.bincount(_letters_of_words(lexicon)[0]) == np.diff(lexicon.start)
    return fixed(lexicon.commonest[plain[lexicon.commonest]])


@lru_cache(KEPT)
def load_by_letter_and_length(lexicon: Lexicon) -> Lists:
    """List `length * lexicon.letters + letter`: such words with that letter, commonest first."""
    word, letter = _letters_of_words(lexicon)
    number = np.diff(lexicon.start)[word] * lexicon.letters + letter
    return Lists((lexicon.longest + 1) * lexicon.letters, number, word)


class NearAnagrams(Shared):
    """Which words do some letters make with one letter more?

    For an anagram `key`, they are the entries from `start[bucket(key)]` up to the next bucket's
    whose `key` is equal. Each has its `word` and the `letter` to add, commonest word first.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        anagrams = load_anagrams(lexicon)
        word, letter = _letters_of_words(lexicon)
        key = anagrams.word_key[word] - anagrams.letter_key[letter]
        self.letter_key = anagrams.letter_key
        self.buckets = 1 << len(key).bit_length()
        order = np.argsort(key % self.buckets, kind="stable")
        self.key, self.word = fixed(key[order]), fixed(word[order], np.int32)
        self.letter = fixed(letter[order], np.int16)
        sizes = np.bincount(key % self.buckets, minlength=self.buckets)
        self.start = fixed(np.append([0], np.cumsum(sizes)), np.int32)

    def bucket(self, key: int) -> int:
        return key & (self.buckets - 1)


@lru_cache(2)
def load_near_anagrams(lexicon: Lexicon) -> NearAnagrams:
    return NearAnagrams(lexicon)


class ShortestFirst(Shared):
    """For each node of the `fragments` index, its entries with the shortest words first.

    They are `entry[start[node]]` up to `entry[start[node + 1]]`.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.fragments = trie = load_fragments(lexicon)
        words = trie.entry_word
        order = np.lexsort((lexicon.rank[words], np.diff(lexicon.start)[words])).astype(np.int32)
        place = np.empty_like(order)
        place[order] = np.arange(len(order))
        sizes = trie.end - trie.first
        self.start = fixed(np.append([0], np.cumsum(sizes)))
        keys = np.repeat(np.arange(trie.nodes, dtype=np.int64) << 32, sizes)
        keys += place[np.arange(len(keys)) - np.repeat(self.start[:-1] - trie.first, sizes)]
        keys.sort()
        self.entry = fixed(order[keys.astype(np.int32)])


@lru_cache(2)
def load_shortest_first(lexicon: Lexicon) -> ShortestFirst:
    return ShortestFirst(lexicon)


class Triples(Shared):
    """How often three letters run together in the lexicon: what makes nonsense sound right.

    In an alphabet of over 40 letters, some triples share a count.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.letters = lexicon.letters
        text = lexicon.spelling.astype(np.int64)
        word = np.repeat(np.arange(lexicon.size), np.diff(lexicon.start))
        codes = (text[:-2] * self.letters + text[1:-1]) * self.letters + text[2:]
        inside = codes[word[:-2] == word[2:]]
        self.counts = fixed(np.bincount(inside % TRIPLE_BUCKETS, minlength=TRIPLE_BUCKETS))

    def count(self, first: int, second: int, third: int) -> int:
        code = (first * self.letters + second) * self.letters + third
        return int(self.counts[code % TRIPLE_BUCKETS])


@lru_cache(KEPT)
def load_triples(lexicon: Lexicon) -> Triples:
    return Triples(lexicon)


def _letters_of_words(lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    """Each word with each of its different letters, commonest word first."""
    place = np.repeat(np.argsort(lexicon.commonest), np.diff(lexicon.start))
    pairs = np.sort(place * lexicon.letters + lexicon.spelling)
    pairs = pairs[np.append(True, np.diff(pairs) != 0)]
    return lexicon.commonest[pairs // lexicon.letters], pairs % lexicon.letters
