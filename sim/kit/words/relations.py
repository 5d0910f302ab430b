"""Links between words, each with the argument that a player would make for it."""

from functools import lru_cache

import numpy as np

from sim.errors import InputError
from sim.kit.words.lexicon import NO_WORD, Lexicon
from sim.kit.words.sources import KEPT, built_in, starts
from sim.rules.files import DataFile, read_table
from sim.rules.state import Shared, fixed

WORDING = {
    "synonym": "can mean",
    "antonym": "is the opposite of",
    "kind": "is a kind of",
    "manner": "is a way to",
    "part": "is part of",
    "derivation": "shares a root with",
}
UNRELATED = -1


class Relations(Shared):
    """A word's links are `range(start[word], start[word + 1])`, each leading to `other[link]`.

    Every link is listed from both ends. `linked` holds the words that have any, commonest first.
    """

    def __init__(self, lexicon: Lexicon, stated: list[tuple[int, str, int]]) -> None:
        self.lexicon = lexicon
        self.kinds = sorted({kind for _, kind, _ in stated})
        links: dict[tuple[int, int], tuple[int, bool]] = {}
        for word, kind, other in stated:
            links.setdefault((word, other), (self.kinds.index(kind), True))
            links.setdefault((other, word), (self.kinds.index(kind), False))
        rows = np.array(sorted((*pair, *how) for pair, how in links.items()))
        degree = np.bincount(rows[:, 0], minlength=lexicon.size)
        self.start = fixed(starts(degree), np.int32)
        self.other, self.kind = fixed(rows[:, 1], np.int32), fixed(rows[:, 2], np.int32)
        self.forward = fixed(rows[:, 3], np.bool_)
        self.linked = fixed(lexicon.commonest[degree[lexicon.commonest] > 0])

    def degree(self, word: int) -> int:
        return int(self.start[word + 1]) - int(self.start[word])

    def link(self, word: int, other: int) -> int:
        """The link from one word straight to another, or -1."""
        for link in range(self.start[word], self.start[word + 1]):
            if self.other[link] == other:
                return int(link)
        return UNRELATED

    def between(self, word: int, other: int) -> int:
        """A word linked to both, or `NO_WORD`."""
        mine, theirs = int(self.start[word]), int(self.start[other])
        while mine < self.start[word + 1] and theirs < self.start[other + 1]:
            if self.other[mine] == self.other[theirs]:
                return int(self.other[mine])
            if self.other[mine] < self.other[theirs]:
                mine += 1
            else:
                theirs += 1
        return NO_WORD

    def steps(self, word: int, other: int, most: int) -> int:
        """The fewest links that join two words, or -1 if it takes more than `most`."""
        if word == other:
            return 0
        if most >= 1 and self.link(word, other) >= 0:
            return 1
        if most >= 2 and self.between(word, other) != NO_WORD:
            return 2
        return self._far_steps(word, other, most) if most > 2 else UNRELATED

    def _far_steps(self, word: int, other: int, most: int) -> int:
        seen = np.zeros(self.lexicon.size, np.bool_)
        queue = np.empty(len(self.linked) + 1, np.int64)
        queue[0], seen[word] = word, True
        done, queued = 0, 1
        for steps in range(1, most + 1):
            edge = queued
            for at in range(done, edge):
                for link in range(self.start[queue[at]], self.start[queue[at] + 1]):
                    reached = int(self.other[link])
                    if reached == other:
                        return steps
                    if not seen[reached]:
                        queue[queued], seen[reached] = reached, True
                        queued += 1
            done = edge
        return UNRELATED

    def argument(self, word: int, other: int, most: int = 2) -> str:
        """For people: why two words are related, such as "oak is a kind of tree". Else empty."""
        claims = []
        for left in reversed(range(self.steps(word, other, most))):
            links = range(self.start[word], self.start[word + 1])
            link = next(k for k in links if self.steps(int(self.other[k]), other, left) == left)
            ends = [self.lexicon.words[word], self.lexicon.words[self.other[link]]]
            kind = self.kinds[self.kind[link]]
            claims.append(
                f" {WORDING.get(kind, kind)} ".join(ends[:: 1 if self.forward[link] else -1])
            )
            word = int(self.other[link])
        return ", and ".join(claims)


@lru_cache(KEPT)
def load_relations(lexicon: Lexicon, file: DataFile | None = None) -> Relations:
    """WordNet's links among the lexicon's words, or a table of `word`, `relation`, `other`."""
    stated = []
    for row in read_table(file or built_in("relations.tsv"), "word", "relation", "other"):
        word, other = lexicon.number(row.text("word")), lexicon.number(row.text("other"))
        if NO_WORD not in (word, other) and word != other:
            stated.append((word, row.text("relation"), other))
        elif file and NO_WORD in (word, other):
            missing = row.text("word" if word == NO_WORD else "other")
            raise row.problem(f"{missing!r} is not in the lexicon. Give a lexicon that has it.")
    if not stated:
        raise InputError("No two words of the lexicon are related. Give a file of their relations.")
    return Relations(lexicon, stated)
