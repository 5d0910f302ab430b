"""Reads WordNet's database files: senses, their links, and how often each was tagged."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
OFFENSIVE_USAGE = {"n06717170", "n06718862", "n07124340"}  # disparagement, slur, obscenity
ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
    "v": "s: ies:y es: ed:e ed: ied:y ing:e ing:",
    "a": "er: est: er:e est:e ier:y iest:y",
    "r": "",
}


@dataclass
class Sense:
    """One meaning. A link is (symbol, other sense, own word or 0 for all, the other's word)."""

    key: str
    field: int
    words: list[str]
    links: list[tuple[str, str, int, int]]
    gloss: str

    def linked(self, *symbols: str) -> list[str]:
        return [key for symbol, key, _, _ in self.links if symbol in symbols]

    @property
    def offensive(self) -> bool:
        marks = ("offensive term", "offensive name", "derogatory", "obscene term", "vulgar slang")
        return bool(OFFENSIVE_USAGE.intersection(self.linked(";u"))) or any(
            mark in self.gloss for mark in (*marks, "ethnic slur", "disparaging term")
        )


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses: dict[str, Sense] = {}
        self.meanings: dict[tuple[str, str], list[str]] = {}
        self.irregular: dict[tuple[str, str], list[str]] = {}
        self.tags: dict[tuple[str, str], int] = defaultdict(int)
        for part, name in PARTS.items():
            for line in _lines(folder / f"data.{name}"):
                sense = _sense(line, part)
                self.senses[sense.key] = sense
            for line in _lines(folder / f"index.{name}"):
                cells = line.split()
                offsets = cells[-int(cells[2]) :]
                self.meanings[cells[0].replace("_", " "), part] = [part + at for at in offsets]
            for line in _lines(folder / f"{name}.exc"):
                form, *bases = line.split()
                self.irregular[form, part] = bases
        for line in _lines(folder / "cntlist.rev"):
            key, number, count = line.split()
            word, code = key.replace("_", " ").split("%")
            meanings = self.meanings.get((word, "nvara"[int(code[0]) - 1]), [])
            if int(number) <= len(meanings):
                self.tags[word, meanings[int(number) - 1]] += int(count)

    def noun(self, name: str) -> str:
        """The sense written as `word` or `word.2`."""
        word, _, number = name.partition(".")
        return self.meanings[word, "n"][int(number or 1) - 1]

    def count(self, word: str, part: str) -> int:
        return sum(self.tags.get((word, key), 0) for key in self.meanings.get((word, part), []))

    def share(self, word: str, key: str) -> float:
        """How much of a word's use has this meaning. Earlier meanings get the benefit of doubt."""
        weights = {
            other: self.tags.get((word, other), 0) + (2 if part == "n" else 1) / (place + 1) ** 2
            for part in PARTS
            for place, other in enumerate(self.meanings.get((word, part), []))
        }
        return weights[key] / sum(weights.values()) if key in weights else 0.0

    def in_doubt(self, word: str, key: str) -> bool:
        """Untagged meanings come in no order: CHESS is first a grass, and only then a game."""
        if self.tags.get((word, key)):
            return False
        fields = {self.senses[other].field for other in self.meanings[word, key[0]]}
        return len(fields) > 1 and not fields <= {5, 13} and not fields <= {13, 20}

    def bases(self, form: str, part: str) -> list[str]:
        """The words of which `form` is an inflection."""
        found = list(self.irregular.get((form, part), []))
        for rule in ENDINGS[part].split():
            ending, restored = rule.split(":")
            if form.endswith(ending) and not form.endswith("ss"):
                found.append(form[: -len(ending)] + restored)
        return [w for w in found if w != form and len(w) > 1 and (w, part) in self.meanings]

    def below(self, key: str) -> set[str]:
        """Every kind and instance of a sense, at any depth."""
        found: set[str] = set()
        waiting = [key]
        while waiting:
            fresh = set(self.senses[waiting.pop()].linked("~", "~i")) - found
            found |= fresh
            waiting += fresh
        return found


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("latin-1").splitlines() if not line.startswith(" ")]


def _sense(line: str, part: str) -> Sense:
    head, _, gloss = line.partition(" | ")
    cells = head.split()
    end = 4 + 2 * int(cells[3], 16)
    words = [word.split("(")[0].replace("_", " ") for word in cells[4:end:2]]
    links = []
    for at in range(end + 1, end + 1 + 4 * int(cells[end]), 4):
        symbol, offset, kind, ends = cells[at : at + 4]
        links.append(
            (symbol, kind.replace("s", "a") + offset, int(ends[:2], 16), int(ends[2:], 16))
        )
    return Sense(part + cells[0], int(cells[1]), words, links, gloss.strip())
