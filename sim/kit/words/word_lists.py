"""Makes a lexicon from the built-in English or from a designer's word list."""

import re
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from sim.errors import InputError, unknown
from sim.kit.words.lexicon import ADJECTIVE, ADVERB, NOUN, PLURAL, VERB, VERB_S, Lexicon
from sim.kit.words.sources import KEPT, built_in, is_word, lower, unaccented
from sim.rules import limits
from sim.rules.files import DataFile, Row, read_lines, read_table
from sim.rules.sheets.workbooks import is_workbook

LONGEST_WORD = 64
LONGEST_ALPHABET = 30_000
TAGS = {
    "noun": NOUN,
    "verb": VERB,
    "adjective": ADJECTIVE,
    "adverb": ADVERB,
    "plural": PLURAL,
    "verb_s": VERB_S,
}


def load_lexicon(file: DataFile | None = None) -> Lexicon:
    """English, or a designer's list. Its `ranking` says how the words' commonness was decided."""
    return _english() if file is None else _own(file)


@cache
def _english() -> Lexicon:
    cells = re.split("[\t\n]", built_in("lexicon.tsv").content.decode())[4:-1]
    words, ranks, bases, tags = (cells[column::4] for column in range(4))
    number = {word: at for at, word in enumerate(words)}
    bits = {names: _bits(names) for names in set(tags)}
    return Lexicon(
        words,
        np.array(list(map(int, ranks))),
        np.array([number[base or word] for word, base in zip(words, bases)]),
        np.array([bits[names] for names in tags]),
        "built-in English",
    )


@lru_cache(KEPT)
def _own(file: DataFile) -> Lexicon:
    rows = _rows(file)
    counted = any(row.cells.get("frequency") for row in rows)
    frequency: dict[str, float] = {}
    tagged: dict[str, int] = {}
    skipped = 0
    for row in rows:
        word = lower(row.text("word", ""))
        if not is_word(word):
            skipped += 1
            continue
        if len(word) > LONGEST_WORD:
            raise row.problem(f"a word has over {LONGEST_WORD} letters. Put one word on each line.")
        count = row.number("frequency") if counted else 0.0
        if count < 0:
            raise row.problem("frequency must be 0 or more.")
        frequency[word] = frequency.get(word, 0.0) + count
        if names := row.cells.get("tags"):
            tagged[word] = tagged.get(word, 0) | _bits(names)
    if not frequency or 2 * skipped > len(rows):
        raise InputError(
            f"{file.name} is not a list of words. Put one word, in letters only, on each line, "
            "or head its columns word and frequency."
        )
    limits.within(len(set("".join(frequency))), LONGEST_ALPHABET, f"letters in {file.name}")

    words = sorted(frequency)
    base, tags = np.arange(len(words)), np.zeros(len(words), np.int64)
    english = _english()
    twins = np.array([english.numbers.get(word, -1) for word in words])
    in_english = np.mean(twins >= 0) > 0.6 or np.isin(english.commonest[:3000], twins).mean() > 0.8
    if in_english:
        _borrow_grammar(words, twins, base, tags)
    if tagged:
        tags = np.array([tagged.get(word, 0) for word in words])

    order: ArrayLike
    if counted:
        order, ranking = [-frequency[word] for word in words], "its frequency column"
    elif not _is_alphabetical(list(frequency)):
        place = {word: at for at, word in enumerate(frequency)}
        order, ranking = [place[word] for word in words], "file order, commonest first"
    elif in_english:
        order, ranking = np.where(twins >= 0, english.rank[twins], np.inf), "built-in English"
    else:
        order, ranking = np.zeros(len(words)), "equal weight"
    if ranking != "built-in English":
        base = np.arange(len(words))
    return Lexicon(words, _ranks(np.asarray(order), base), base, tags, ranking, skipped)


def _rows(file: DataFile) -> list[Row]:
    """A table headed `word`, or lines of a word and perhaps its count."""
    lines = [(line, text) for line, text in read_lines(file) if not text.startswith("#")]
    heading = re.split(r"\s*[,;\t]\s*", lines[0][1].lower().replace('"', "")) if lines else []
    # Alone on the first line, "word" is taken as a word like any other.
    headed = "word" in heading and len(heading) > 1
    if headed or (is_workbook(file.content) and _headed(file)):
        rows = read_table(file, "word")
        for row in rows:
            row.cells.setdefault("frequency", row.cells.get("count", ""))
        return rows
    rows = []
    for line, text in lines:
        pair = None if text.isalpha() else re.fullmatch(r"(\S+?)[\s,;]+(-?\d[\d.,e+-]*)", text)
        cells = {"word": pair[1], "frequency": pair[2]} if pair else {"word": text.strip(',;"')}
        rows.append(Row(file.name, line, cells))
    return rows


def _headed(workbook: DataFile) -> bool:
    """`read_lines` shows only a workbook's first column, and `word` may head another."""
    try:
        return len(read_table(workbook, "word")[0].cells) > 1
    except InputError:
        return False


def _bits(names: str) -> int:
    for name in (listed := set(names.lower().replace(",", " ").split())):
        if name not in TAGS:
            raise unknown("word tag", name, TAGS)
    return sum(TAGS[name] for name in listed)


def _is_alphabetical(words: list[str]) -> bool:
    """Mostly so, since each language sorts its accents in its own way."""
    plain = [unaccented(word) for word in words]
    return sum(a <= b for a, b in zip(plain, plain[1:])) >= 0.9 * (len(words) - 1)


def _borrow_grammar(
    words: list[str], twins: np.ndarray, base: np.ndarray, tags: np.ndarray
) -> None:
    english = _english()
    number = {word: at for at, word in enumerate(words)}
    for at, (word, twin) in enumerate(zip(words, twins.tolist())):
        if twin >= 0:
            tags[at] = english.tags[twin]
            base[at] = number.get(english.words[english.base[twin]], at)
        elif word.endswith("s") and not word.endswith("ss") and word[:-1] in number:
            tags[at] = NOUN | PLURAL


def _ranks(order: np.ndarray, base: np.ndarray) -> np.ndarray:
    """Each word's base's place among the base words. Equals share their average place."""
    heads = np.sort(order[base == np.arange(len(base))])
    own = order[base]
    return (np.searchsorted(heads, own, "left") + np.searchsorted(heads, own, "right") + 1) / 2
