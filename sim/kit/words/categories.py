"""Categories, such as cities or fruit, with their members and their tempting wrong answers."""

from functools import lru_cache

import numpy as np

from sim.errors import InputError, unknown
from sim.kit.words.lexicon import LATIN
from sim.kit.words.sources import KEPT, built_in, is_word, lower, rank_of, starts
from sim.rules.files import DataFile, read_table
from sim.rules.state import Shared, fixed

YES, NO = ("yes", "true", "1", "x"), ("", "no", "false", "0")
Answer = tuple[str, float, bool]


class Categories(Shared):
    """Numbered answers, each with its `text`, `category`, `initial`, `length` and `rank`.

    `valid[answer]` is false for a near-miss. Initials are places in this object's own `alphabet`.
    Ask `Players.knows_fact(seat, answer, rank[answer])` whether a seat knows an answer.
    """

    def __init__(self, listed: dict[str, list[Answer]]) -> None:
        self.names = list(listed)
        self.size = len(listed)
        initials = [lower(text)[0] for answers in listed.values() for text, _, _ in answers]
        latin = 2 * sum(initial in LATIN for initial in initials) > len(initials)
        self.alphabet = "".join(sorted({*initials, *(LATIN if latin else "")}))
        self.letters = len(self.alphabet)
        rows = sorted(
            (category, self.alphabet.index(lower(text)[0]), not valid, rank, text)
            for category, answers in enumerate(listed.values())
            for text, rank, valid in answers
        )
        category, initial, wrong, rank, text = zip(*rows)
        self.answers = len(rows)
        self.text = list(text)
        self.category, self.initial = fixed(category), fixed(initial)
        self.valid, self.rank = fixed(np.logical_not(wrong)), fixed(rank, np.float64)
        self.length = fixed([sum(map(is_word, answer)) for answer in text])
        shelf = 2 * (self.category * self.letters + self.initial) + np.array(wrong)
        self.start = fixed(starts(np.bincount(shelf, minlength=2 * self.size * self.letters)))

    def members(self, category: int, letter: int) -> tuple[int, int]:
        """The first and the end of the right answers with this initial, most familiar first."""
        shelf = 2 * (int(category) * self.letters + int(letter))
        return int(self.start[shelf]), int(self.start[shelf + 1])

    def near_misses(self, category: int, letter: int) -> tuple[int, int]:
        """Likewise for wrong answers that a person might offer."""
        shelf = 2 * (int(category) * self.letters + int(letter)) + 1
        return int(self.start[shelf]), int(self.start[shelf + 1])

    def number(self, name: str) -> int:
        """For set-up: a category's number."""
        if name not in self.names:
            raise unknown("category", name, self.names)
        return self.names.index(name)


@lru_cache(KEPT)
def load_categories(file: DataFile | None = None) -> Categories:
    """The built-in categories, or a table of `category`, `member` and perhaps `rank`, `near_miss`.

    Without ranks, each category's members are taken to be listed most familiar first.
    """
    source = file or built_in("categories.tsv")
    listed: dict[str, dict[str, Answer]] = {}
    spelled: dict[str, str] = {}
    for row in read_table(source, "category", "member"):
        name, text = row.text("category"), row.text("member")
        answers = listed.setdefault(spelled.setdefault(lower(name), name), {})
        near_miss = row.text("near_miss", "").lower()
        if near_miss not in YES + NO:
            raise row.problem(f"near_miss must be yes or no, not {near_miss!r}.")
        if not is_word(text[0]):
            raise row.problem(f"{text!r} does not begin with a letter. Spell it out.")
        rank = rank_of(row, 400 + 45 * len(answers))
        answers.setdefault(lower(text), (text, rank, near_miss in NO))
    for name, answers in listed.items():
        if not any(valid for _, _, valid in answers.values()):
            raise InputError(f"{source.name}: {name} has only near-misses. Add some members.")
    return Categories({name: list(answers.values()) for name, answers in listed.items()})
