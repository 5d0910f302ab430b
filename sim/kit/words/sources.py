"""What the loaders share: the built-in files, and the reading of a designer's."""

import lzma
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from sim.rules.files import DataFile, Row

DATA = Path(__file__).with_name("data")
# How many of a designer's files, and indexes over them, one process keeps.
KEPT = 8


@cache
def built_in(name: str) -> DataFile:
    path = DATA / name
    if path.exists():
        return DataFile(name, path.read_bytes())
    return DataFile(name, lzma.decompress((DATA / f"{name}.xz").read_bytes()))


def lower(text: str) -> str:
    """Lower case, in which a letter has one form wherever it stands."""
    return unicodedata.normalize("NFC", text.replace("İ", "i").lower()).replace("ς", "σ")


def is_word(text: str) -> bool:
    """Letters only, counting the vowel signs of scripts such as Devanagari."""
    return text.isalpha() or (text != "" and all(unicodedata.category(c)[0] in "LM" for c in text))


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def rank_of(row: Row, default: float) -> float:
    rank = row.number("rank", default)
    if rank < 1:
        raise row.problem("rank must be 1 or more: 500 is known to all, 20000 to few.")
    return rank


def starts(sizes: Iterable[int]) -> np.ndarray:
    """Where each of some runs begins when they are laid end to end, and where the last ends."""
    return np.concatenate([[0], np.cumsum(np.fromiter(sizes, np.int64))])
