"""Phrases and sentences, spelled in a lexicon's letters and words."""

import re
from functools import lru_cache

import numpy as np

from sim.errors import InputError
from sim.kit.words.lexicon import Lexicon
from sim.kit.words.sources import KEPT, built_in, is_word, lower, starts, unaccented
from sim.rules.files import DataFile, read_lines
from sim.rules.state import Shared, fixed


class Texts(Shared):
    """Numbered texts, as `text` for people and as letters without spaces or punctuation."""

    def __init__(self, lexicon: Lexicon, texts: dict[tuple[str, ...], str]) -> None:
        self.text = list(texts.values())
        self.size, self.plain_words = len(texts), list(texts)
        words = [word for text in texts for word in text]
        self.spelling = fixed(lexicon.encode("".join(words)), np.int16)
        self.first_word = fixed(starts(map(len, texts)))
        self.word_start = fixed(starts(map(len, words)))
        self.word_number = fixed([lexicon.number(word) for word in words])
        self.start = fixed(self.word_start[self.first_word])
        self.longest = int(np.diff(self.start).max())

    def length(self, text: int) -> int:
        return int(self.start[text + 1] - self.start[text])

    def letter(self, text: int, place: int) -> int:
        return int(self.spelling[self.start[text] + place])

    def words(self, text: int) -> int:
        return int(self.first_word[text + 1] - self.first_word[text])

    def word(self, text: int, nth: int) -> int:
        """The lexicon's number for one of its words, or `NO_WORD`."""
        return int(self.word_number[self.first_word[text] + nth])

    def word_place(self, text: int, nth: int) -> int:
        """Where one of its words begins among its letters."""
        return int(self.word_start[self.first_word[text] + nth] - self.start[text])

    def spelled(self, text: int) -> list[str]:
        """For plain Python: its words, in lower case and without punctuation."""
        return list(self.plain_words[text])


@lru_cache(KEPT)
def load_phrases(lexicon: Lexicon, file: DataFile | None = None, most_letters: int = 25) -> Texts:
    """Proverbs and idioms, or a designer's own, one on each line. Longer ones are left out."""
    texts = _read(lexicon, file, "phrases")
    fitting = {words: text for words, text in texts.items() if len("".join(words)) <= most_letters}
    if not fitting:
        raise InputError(f"No phrase has {most_letters} letters or fewer. Give shorter phrases.")
    return Texts(lexicon, fitting)


@lru_cache(KEPT)
def load_sentences(lexicon: Lexicon, file: DataFile | None = None) -> Texts:
    """Everyday sentences of 16 letters or more, or a designer's own, one on each line."""
    return Texts(lexicon, _read(lexicon, file, "sentences"))


def is_english(lexicon: Lexicon) -> bool:
    """Whether the built-in phrases and sentences suit a lexicon."""
    return all(word in lexicon.numbers for word in ("the", "and", "with"))


def _read(lexicon: Lexicon, file: DataFile | None, kind: str) -> dict[tuple[str, ...], str]:
    source = file or built_in(f"{kind}.txt")
    alphabet = set(lexicon.alphabet)
    texts: dict[tuple[str, ...], str] = {}
    for line, text in read_lines(source):
        plain = re.sub("['’]", "", lower(text))
        if not plain.isascii():
            plain = "".join(c if c in alphabet else unaccented(c) for c in plain)
        words = tuple("".join(c if c in alphabet or is_word(c) else " " for c in plain).split())
        if strange := set("".join(words)) - alphabet:
            if file is None:
                raise InputError(
                    f"The built-in {kind} are English. Give {kind} to suit the lexicon."
                )
            raise InputError(
                f"{source.name}, row {line}: {min(strange)!r} is not in the lexicon's alphabet. "
                "Give a lexicon in the same language."
            )
        if words and not text.startswith("#"):
            texts.setdefault(words, text)
    if not texts:
        raise InputError(f"{source.name} has no {kind}. Put one on each line.")
    return texts
