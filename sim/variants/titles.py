"""Whether a title, as a person wrote it, is a design's."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_DIGITS = {word: str(n) for n, word in enumerate(_NUMBERS)} | {"ii": "2", "iii": "3", "iv": "4"}


def words_in(title: str) -> list[str]:
    text = re.sub(
        "[\u0300-\u036f'’‘`´ʼ]", "", unicodedata.normalize("NFKD", re.sub("[´™®]", "", title))
    )
    text = text.casefold().replace("&", " and ").replace("+", " plus ").strip()
    text = re.sub(r"\s*[(\[](prototype|proto|playtest|wip|pnp)[)\]]$", "", text)
    text = re.sub(r"^(.*?)\s*(?:,\s*|\()(the|an?)\)?$", r"\2 \1", text, flags=re.DOTALL)
    text = re.sub(r"(?<=\d)\.0\b|\bv(?:ersion|er)?\.? ?(?=\d)", "", text)
    return re.findall(r"\d+|[^\W\d_]+", text)


@lru_cache(maxsize=10_000)
def spellings(title: str) -> frozenset[str]:
    """Two titles are the same if they share one. Only a whole title is ever spelt."""
    words = words_in(title)
    forms = [words, words[1:]] if words[:1] == ["the"] else [words]
    forms += [[_DIGITS.get(word, word) for word in form] for form in forms]
    # Spaces do not count, but 1.5 is not 15.
    return frozenset(re.sub(r"(?<!\d) | (?!\d)", "", " ".join(form)) for form in forms) - {""}


def is_akin(title: str, other: str) -> bool:
    """Whether one could be a sequel to the other, or another version: they start alike."""
    ours, theirs = ([w for w in words_in(t) if w != "the" and w.isalpha()] for t in (title, other))
    shorter = min(len(ours), len(theirs))
    return shorter > 0 and ours[:shorter] == theirs[:shorter]


def printed_title(file: str | Path) -> str:
    """Of a design whose file opens with "Its Title, by Its Author"."""
    try:
        with open(file, encoding="utf-8-sig", errors="replace") as source:
            found = re.match(r'"""(.+?), by ', source.readline())
    except OSError:
        return ""
    return found[1] if found else ""
