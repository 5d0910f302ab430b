"""Finds the words that some letters make in any order."""

from functools import lru_cache

import numpy as np

from sim.kit.words.lexicon import NO_WORD, Lexicon
from sim.kit.words.sources import KEPT
from sim.rules.dice import mix
from sim.rules.state import Shared, fixed


class Anagrams(Shared):
    """Some letters' key is the sum of their `letter_key`s, so adding a letter is one addition.

    Letter keys have 56 random bits: a false match has odds of under 1 in 10^11 for each look-up.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self.letter_key = fixed([mix(letter) >> 6 for letter in range(lexicon.letters)], np.int64)
        keys = np.add.reduceat(self.letter_key[lexicon.spelling], lexicon.start[:-1])
        self.word_key = fixed(keys)
        self.buckets = 2 << lexicon.size.bit_length()
        bucket = keys % self.buckets
        order = np.lexsort((lexicon.rank, keys, bucket))
        self.filed = fixed(order, np.int32)
        self.bucket_start = fixed(np.searchsorted(bucket[order], np.arange(self.buckets + 1)), "i4")
        following = np.full(lexicon.size, NO_WORD)
        following[order[:-1]] = np.where(np.diff(keys[order]) == 0, order[1:], NO_WORD)
        self.following = fixed(following, np.int32)

    def key(self, letters: np.ndarray, length: int) -> int:
        """The key of the first `length` of these letters."""
        key = 0
        for place in range(length):
            key += int(self.letter_key[letters[place]])
        return key

    def first(self, key: int) -> int:
        """The commonest word with exactly these letters, or `NO_WORD`."""
        bucket = key & (self.buckets - 1)
        for at in range(self.bucket_start[bucket], self.bucket_start[bucket + 1]):
            if self.word_key[self.filed[at]] == key:
                return int(self.filed[at])
        return NO_WORD

    def next(self, word: int) -> int:
        """The next commonest word with the same letters, or `NO_WORD`."""
        return int(self.following[word])


@lru_cache(KEPT)
def load_anagrams(lexicon: Lexicon) -> Anagrams:
    return Anagrams(lexicon)
