"""A bank of quiz questions."""

from functools import lru_cache

import numpy as np

from sim.kit.words.sources import KEPT, built_in, lower, rank_of, starts
from sim.rules.files import DataFile, Row, read_table
from sim.rules.state import Shared, fixed

MIDDLING_RANK = 6000


class Questions(Shared):
    """Numbered questions, each with its `text`, `answer`, `topic`, `rank` and `category`.

    Answers are numbers too, spelled in `answer_text`. A higher rank is harder: ask
    `Players.knows_fact(seat, question, rank[question])`.
    """

    def __init__(self, rows: list[Row]) -> None:
        self.size = len(rows)
        self.text = [row.text("question") for row in rows]
        self.words = fixed([len(text.split()) for text in self.text])
        self.rank = fixed([rank_of(row, MIDDLING_RANK) for row in rows], np.float64)
        topics = [row.text("topic", "general") for row in rows]
        self.topic_names, self.topic = _numbered(topics)
        self.topics = len(self.topic_names)
        kinds = [row.text("category", topic) for row, topic in zip(rows, topics)]
        _, self.category = _numbered(kinds)

        others = [[s.strip() for s in r.text("synonyms", "").split("|") if s.strip()] for r in rows]
        answers = [row.text("answer") for row in rows] + [name for row in others for name in row]
        self.answer_text, numbers = _numbered(answers)
        self.answer, self.synonym = fixed(numbers[: self.size]), fixed(numbers[self.size :])
        self.synonym_start = fixed(starts(map(len, others)))
        self.answer_length = fixed([len(text) for text in self.answer_text])
        self.by_category = fixed(np.lexsort((self.rank, self.category)))
        self.category_start = fixed(starts(np.bincount(self.category)))

    def synonyms(self, question: int) -> tuple[int, int]:
        """The first and the end of the places in `synonym` that hold its other fair answers."""
        return int(self.synonym_start[question]), int(self.synonym_start[question + 1])

    def alike(self, question: int) -> tuple[int, int]:
        """The places in `by_category` of the questions whose answers make plausible guesses."""
        category = int(self.category[question])
        return int(self.category_start[category]), int(self.category_start[category + 1])

    def accepts(self, question: int, answer: int, synonyms: bool) -> bool:
        if synonyms:
            for at in range(self.synonym_start[question], self.synonym_start[question + 1]):
                if self.synonym[at] == answer:
                    return True
        return int(self.answer[question]) == answer


@lru_cache(KEPT)
def load_questions(file: DataFile | None = None) -> Questions:
    """The built-in bank, or a table of `question` and `answer`.

    Optional columns are `synonyms` (separated by `|`), `topic`, `rank` and `category`.
    """
    rows: dict[str, Row] = {}
    for row in read_table(file or built_in("questions.tsv"), "question", "answer"):
        if (first := rows.setdefault(lower(row.text("question")), row)) is not row:
            raise row.problem(f"this question is also in row {first.line}. Remove one.")
    return Questions(list(rows.values()))


def _numbered(texts: list[str]) -> tuple[list[str], np.ndarray]:
    """The distinct texts, whatever their case, and each one's number among them."""
    seen: dict[str, tuple[int, str]] = {}
    numbers = [seen.setdefault(lower(text), (len(seen), text))[0] for text in texts]
    return [text for _, text in seen.values()], fixed(numbers)
