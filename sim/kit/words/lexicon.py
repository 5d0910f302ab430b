"""The referee's dictionary. Words and letters are numbers, both in alphabetical order."""

import numpy as np

from sim.errors import InputError
from sim.kit.words.sources import lower, starts, unaccented
from sim.rules.state import Shared, fixed
from sim.rules.table import Table

NO_WORD = -1
NOUN, VERB, ADJECTIVE, ADVERB, PLURAL, VERB_S = 1, 2, 4, 8, 16, 32
LATIN = "abcdefghijklmnopqrstuvwxyz"
VOWELS = "aeiouæøœıαεηιουωаеиоуыэюяіє"
LAST_BIT = 62


class Lexicon(Shared):
    """Words with their spelling, grammar and `rank` (1 is the commonest).

    An inflection has its `base` word's rank, and whoever knows one knows the other.
    """

    def __init__(
        self,
        words: list[str],
        rank: np.ndarray,
        base: np.ndarray,
        tags: np.ndarray,
        ranking: str,
        skipped: int = 0,
    ) -> None:
        self.words, self.ranking, self.skipped = words, ranking, skipped
        self.numbers = {word: number for number, word in enumerate(words)}
        self.size = len(words)
        self.rank = fixed(rank, np.float64)
        self.base = fixed(base, np.int32)
        self.tags = fixed(tags, np.uint8)
        self.headwords = int(np.count_nonzero(self.base == np.arange(self.size)))
        self.start = fixed(starts(map(len, words)), np.int32)
        lengths = np.diff(self.start)
        self.longest = int(lengths.max())
        self.commonest = fixed(np.lexsort((lengths, self.rank)), np.int32)

        codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
        used = np.flatnonzero(np.bincount(codes))
        # Players can write any of A to Z, even one that no word in a short list has.
        if np.mean(codes < 128) > 0.5:
            used = np.union1d(used, [ord(letter) for letter in LATIN])
        self.alphabet = "".join(map(chr, used))
        self.letters = len(used)
        self.spelling = fixed(np.searchsorted(used, codes), np.int16)
        self.vowel = fixed([c != "й" and unaccented(c)[:1] in tuple(VOWELS) for c in self.alphabet])
        bits = np.int64(1) << np.minimum(self.spelling, LAST_BIT).astype(np.int64)
        self.mask = fixed(np.bitwise_or.reduceat(bits, self.start[:-1]))

        # As in running text: a word is met in inverse proportion to its rank, in any of its forms.
        forms = np.bincount(self.base)[self.base]
        use = np.repeat(1 / ((self.rank + 10) * forms), lengths)
        counts = np.bincount(self.spelling, use, self.letters)
        self.letter_share = fixed(counts / counts.sum())

    def length(self, word: int) -> int:
        return int(self.start[word + 1]) - int(self.start[word])

    def letter(self, word: int, place: int) -> int:
        return int(self.spelling[self.start[word] + place])

    def contains(self, word: int, part: int) -> bool:
        """Whether another word lies unbroken inside this one, as SCAR does in SCARE."""
        length = self.length(part)
        for offset in range(self.length(word) - length + 1):
            same = 0
            while same < length and self.letter(word, offset + same) == self.letter(part, same):
                same += 1
            if same == length:
                return True
        return False

    def has_tag(self, word: int, tags: int) -> bool:
        """Whether the word can be any of these, such as `PLURAL | VERB_S`."""
        return int(self.tags[word]) & tags != 0

    def bit(self, letter: int) -> int:
        """A letter's bit in `mask`. In a longer alphabet, letters from the 63rd share one."""
        return 1 << min(int(letter), LAST_BIT)

    def random_letter(self, table: Table) -> int:
        """A letter, as likely as it is in running text."""
        left = table.uniform()
        for letter in range(self.letters - 1):
            left -= self.letter_share[letter]
            if left < 0:
                return letter
        return self.letters - 1

    def fits(self, word: int, counts: np.ndarray) -> bool:
        """Whether the word can be made from a stock with `counts[letter]` of each letter."""
        first, end = int(self.start[word]), int(self.start[word + 1])
        for at in range(first, end):
            needed = 0
            for earlier in range(first, at + 1):
                if self.spelling[earlier] == self.spelling[at]:
                    needed += 1
            if needed > counts[self.spelling[at]]:
                return False
        return True

    def made_from(self, counts: np.ndarray, found: np.ndarray) -> int:
        """Put the words that fit a stock in `found`, commonest first, and get how many it holds."""
        stocked = 0
        for letter in range(self.letters):
            if counts[letter] > 0:
                stocked |= self.bit(letter)
        held = 0
        for word in self.commonest[(self.mask[self.commonest] & ~stocked) == 0]:
            if held < len(found) and self.fits(int(word), counts):
                found[held] = word
                held += 1
        return held

    def number(self, text: str) -> int:
        """For set-up: a word's number, or `NO_WORD`."""
        return self.numbers.get(lower(text), NO_WORD)

    def encode(self, text: str) -> np.ndarray:
        """For set-up: the numbers of some letters."""
        if strange := [letter for letter in lower(text) if letter not in self.alphabet]:
            raise InputError(
                f"{text!r} has {strange[0]!r}, which is not in the lexicon's alphabet. "
                f"Use only {self.alphabet}."
            )
        return np.array([self.alphabet.index(letter) for letter in lower(text)], np.int64)

    def capitals(self, word: int) -> str:
        """For people: a word as it is written in a game."""
        return "".join(map(capital, self.words[word]))

    def decode(self, letters: np.ndarray) -> str:
        """For people: some letters as text."""
        return "".join(self.alphabet[letter] for letter in letters)


def capital(letter: str) -> str:
    """A letter in upper case, unless that would make it two, as with ß."""
    return letter.upper() if len(letter.upper()) == 1 else letter
