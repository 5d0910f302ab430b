"""Quiz questions from WordNet: name the thing defined, or say what something is part of."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from scripts.words.categories import CAPITAL_RANK, NAME_RANKS, is_capital
from scripts.words.decency import Decency
from scripts.words.lexicon import Entry
from scripts.words.wordnet import Sense, WordNet

# By WordNet's lexicographer file. Abstract nouns have too many fair answers to make questions.
TOPICS = {
    5: "animals",
    6: "made things",
    8: "the body",
    13: "food and drink",
    17: "nature",
    18: "people",
    19: "nature",
    20: "plants",
    27: "materials",
}
FAMOUS_RANK = 2500
# Each is part of other things than the one that WordNet names (model-labelled).
LOOSE_PARTS = """
capillary diaphragm fireplace lobe mouthpiece sonar weapon winch sash pixel ventricle door doorway
bathroom bedroom kitchen kitchenette bed goatee mustache hem shoulder
""".split()
Question = tuple[str, list[str], str, int, str]


def rows(
    net: WordNet, entries: dict[str, Entry], names: dict[str, int], decency: Decency
) -> Iterator[tuple[object, ...]]:
    senses = [s for s in net.senses.values() if s.key[0] == "n" and decency.suits(s)]
    found = [*_definitions(net, senses, entries), *_parts(net, senses, entries)]
    found += _places(net, senses, names)
    asked = Counter(question[0] for question in found)
    answers: dict[tuple[str, str], set[str]] = {}
    for _, words, topic, _, key in found:
        for above in _lineage(net, key):
            answers.setdefault((above, topic), set()).add(words[0])
    yield "question", "answer", "synonyms", "topic", "rank", "category"
    kept = []
    for text, words, topic, rank, key in sorted(found):
        if asked[text] == 1:
            roomy = (k for k in _lineage(net, key) if len(answers[k, topic]) >= 6)
            kind = next((net.senses[k].words[0] for k in roomy), "other")
            category = "country" if topic == "geography" else f"{kind} ({topic})"
            kept.append((text, words[0], "|".join(words[1:]), topic, rank, category))
    # A category needs other answers, to serve as wrong guesses.
    choices = Counter(category for category, _ in {(row[5], row[1]) for row in kept})
    yield from (row for row in kept if choices[row[5]] >= 4)


def _lineage(net: WordNet, key: str) -> Iterator[str]:
    while above := net.senses[key].linked("@", "@i"):
        key = above[0]
        yield key


def _usual(net: WordNet, sense: Sense, entries: dict[str, Entry]) -> bool:
    word = sense.words[0]
    known = word in entries and entries[word].base == word and len(word) > 2
    # Many words have a loose second use for a kind of person.
    least = 0.9 if TOPICS.get(sense.field) == "people" else 0.6
    clear = known and not net.in_doubt(word, sense.key) and net.share(word, sense.key) >= least
    return clear and sense.field in TOPICS


def _definitions(
    net: WordNet, senses: list[Sense], entries: dict[str, Entry]
) -> Iterator[Question]:
    for sense in senses:
        clue = re.sub(r"\s*\([^)]*\)", "", sense.gloss).split(";")[0].strip()
        if (
            _usual(net, sense, entries)
            and 6 <= len(clue.split()) <= 20
            and not re.search(r'["`:()]|genus|genera|family [A-Z]|any of|order [A-Z]', clue)
            and not any(word.lower()[:4] in clue.lower() for word in sense.words)
        ):
            words = [word for word in sense.words if word in entries]
            # Naming a thing from its definition is harder than knowing its name.
            rank = 1000 + entries[words[0]].rank
            yield f"What is the word for: {clue}?", words, TOPICS[sense.field], rank, sense.key


def _parts(net: WordNet, senses: list[Sense], entries: dict[str, Entry]) -> Iterator[Question]:
    allowed = {sense.key for sense in senses}
    for sense in senses:
        wholes = sense.linked("#p")
        if len(wholes) == 1 and wholes[0] in allowed and sense.field in (6, 8):
            whole, part = net.senses[wholes[0]], sense.words[0]
            if _usual(net, sense, entries) and _usual(net, whole, entries):
                words = [word for word in whole.words if word in entries]
                if words[0] not in part and part not in LOOSE_PARTS:
                    rank = 1000 + max(entries[part].rank, entries[words[0]].rank)
                    text = f"What is the {part} a part of?"
                    yield text, words, TOPICS[sense.field], rank, whole.key


def _places(net: WordNet, senses: list[Sense], names: dict[str, int]) -> Iterator[Question]:
    listed = Path(__file__).with_name("categories.txt").read_text("utf-8").splitlines()[1]
    famous = listed.rpartition(" | ")[2].split()
    cities, countries = net.below(net.noun("city")), net.below(net.noun("country.2"))
    for sense in senses:
        city = sense.words[0]
        homes = [key for key in sense.linked("#p") if key in countries]
        if sense.key in cities and len(homes) == 1 and names.get(city) in NAME_RANKS:
            words = net.senses[homes[0]].words
            if net.share(city.lower(), sense.key) >= 0.6 and words[0][:4] not in city:
                rank = NAME_RANKS[names[city]]
                rank = (min(rank, CAPITAL_RANK) if is_capital(net, sense.key) else rank) // 2
                rank = min(rank, FAMOUS_RANK) if city in famous else rank
                yield f"In which country is {city}?", words, "geography", rank, homes[0]
