"""What can be true of a sentence, and which claims follow from which by logic alone.

A claim has one form, so equivalent rules are one rule. None is an alternative or an absence.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sim.kit.words import ADJECTIVE, ADVERB, NO_WORD, NOUN, VERB, Lexicon

FAMILIES = ["counts", "positions", "substrings", "word_lengths", "parity", "parts_of_speech"]
WORDS = {0: "first", 1: "second", 2: "third", -1: "last"}
LETTERS = {0: "first", 1: "second", -1: "last"}
VOWEL, CONSONANT = "a vowel", "a consonant"
LONGEST_RUN = 4
OPEN_CLASSES = {NOUN: "a noun", VERB: "a verb", ADJECTIVE: "an adjective", ADVERB: "an adverb"}
SMALL_WORDS = {
    "an article": "the a an",
    "a pronoun": "i you he she it we they me him her us them my your his its our their this these",
    "a preposition": "of in on at to for with from by about into over under after before through",
    "a conjunction": "and but or because if when while although",
    "a verb": "is are was were be been am has have had do does did can will would could must",
}
CLASS_OF = {word: part for part, words in SMALL_WORDS.items() for word in words.split()}


class Kind(NamedTuple):
    """`obscurity` is assumed: how late, against other kinds, a person thinks of testing it."""

    family: str
    obscurity: float
    wording: str
    at_least_one: bool = False


KINDS = {
    "count": Kind("counts", 6, "has exactly {value} {subject}s"),
    "parity": Kind("parity", 8, "has an {value} number of {subject}s"),
    "letter": Kind("positions", 2, "has {value} as the {subject}"),
    "word": Kind("positions", 1, "has {value} as its {subject} word"),
    "opens": Kind("positions", 3, "has a word that begins with {value}", True),
    "closes": Kind("positions", 4, "has a word that ends in {value}", True),
    "contains": Kind("substrings", 3, "contains {value}", True),
    "double": Kind("substrings", 2, "contains a double letter", True),
    "uses": Kind("substrings", 2, "contains the word {value}", True),
    "length": Kind("word_lengths", 4, "has a {subject} word of {value} letters"),
    "has_length": Kind("word_lengths", 4, "has a word of {value} letters", True),
    "part": Kind("parts_of_speech", 3, "has a {subject} word that can be {value}"),
    "has_part": Kind("parts_of_speech", 3, "has a word that can be {value}", True),
}


class Claim(NamedTuple):
    kind: str
    subject: str
    value: str

    def __str__(self) -> str:
        subject, value = self.subject, self.value
        if self.kind in ("count", "parity") and len(subject) == 1:
            subject = subject.upper()
        if self.kind == "count" and value == "1":
            return f"has exactly one {subject}"
        if self.kind in ("letter", "word", "opens", "closes", "contains", "uses"):
            value = value if value in (VOWEL, CONSONANT) else value.upper()
        if self.kind == "letter" and not subject.startswith("second"):
            end, *_, nth, _ = subject.split()
            how = f"begins with {value}" if end == "first" else f"ends in {value}"
            return how if nth == end else f"has a {nth} word that {how}"
        return KINDS[self.kind].wording.format(subject=subject, value=value)


class Logic:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.vowels = {letter for letter, vowel in zip(lexicon.alphabet, lexicon.vowel) if vowel}

    def true_of(self, words: list[str]) -> set[Claim]:
        letters, lengths = "".join(words), [len(word) for word in words]
        counts = Counter(letters) + Counter(f"{length}-letter word" for length in lengths)
        counts += Counter(letter=len(letters), word=len(words))
        counts += Counter(vowel=sum(letter in self.vowels for letter in letters))
        claims = [Claim("count", subject, str(count)) for subject, count in counts.items()]
        claims += [Claim("uses", "", word) for word in words]
        claims += [Claim("word", nth, words[at]) for at, nth in WORDS.items() if at < len(words)]
        claims += [Claim("length", "longest", str(max(lengths)))]
        claims += [Claim("length", "shortest", str(min(lengths)))]
        return self.consequences(*claims) | set(claims)

    def consequences(self, *claims: Claim) -> set[Claim]:
        """Every wider claim: one that holds for any sentence at all for which these do."""
        found: set[Claim] = set()
        waiting = list(claims)
        while waiting:
            for wider in self.next_wider(waiting.pop()):
                if wider not in found:
                    found.add(wider)
                    waiting.append(wider)
        return found

    def next_wider(self, claim: Claim) -> Iterator[Claim]:
        kind, subject, value = claim
        if kind == "count":
            yield Claim("parity", subject, "odd" if int(value) % 2 else "even")
        elif kind == "parity" and len(subject) == 1:
            yield Claim("contains", "", subject)
        elif kind == "parity" and subject[0].isdigit():
            yield Claim("has_length", "", subject.partition("-")[0])
        elif kind == "word":
            yield from (Claim("uses", "", value), Claim("length", subject, str(len(value))))
            yield from (Claim("part", subject, part) for part in self.parts(value))
            for at, nth in LETTERS.items():
                if at < len(value):
                    yield Claim("letter", f"{nth} letter of its {subject} word", value[at])
        elif kind == "letter" and len(value) == 1:
            yield Claim(kind, subject, VOWEL if value in self.vowels else CONSONANT)
            wider = {"first": "opens", "last": "closes"}.get(subject.split()[0], "contains")
            yield Claim(wider, "", value)
        elif kind == "uses":
            yield from (Claim("opens", "", value[0]), Claim("closes", "", value[-1]))
            yield Claim("has_length", "", str(len(value)))
            yield from (Claim("has_part", "", part) for part in self.parts(value))
            for at in range(max(len(value) - LONGEST_RUN, 0) + 1):
                yield Claim("contains", "", value[at : at + LONGEST_RUN])
        elif kind in ("opens", "closes"):
            yield Claim("contains", "", value)
        elif kind == "contains" and len(value) > 1:
            yield from (Claim(kind, "", value[1:]), Claim(kind, "", value[:-1]))
            if value[0] == value[1]:
                yield Claim("double", "", "")
        elif kind in ("length", "part"):
            yield Claim(f"has_{kind}", "", value)

    def parts(self, word: str) -> list[str]:
        if word in CLASS_OF:
            return [CLASS_OF[word]]
        number = self.lexicon.number(word)
        tags = 0 if number == NO_WORD else int(self.lexicon.tags[number])
        return [part for tag, part in OPEN_CLASSES.items() if tags & tag]
