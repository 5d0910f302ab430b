"""WordNet's examples that are whole sentences in everyday words."""

import re
from collections.abc import Iterator

from scripts.words.decency import Decency
from scripts.words.lexicon import Entry
from scripts.words.wordnet import WordNet

# An example of a verb that opens with a subject is a sentence, and not a mere phrase.
SENTENCE = re.compile(r"(The|[Hh]e|[Ss]he|[Tt]hey|[Ww]e|I|My|Our|His|Her|This|You)( [a-z]+){4,11}")


def rows(net: WordNet, entries: dict[str, Entry], decency: Decency) -> Iterator[tuple[object, ...]]:
    found = {
        example[0].upper() + example[1:] + "."
        for sense in net.senses.values()
        if sense.key[0] == "v" and decency.suits(sense)
        for example in re.findall('"([^"]+)"', sense.gloss)
        if SENTENCE.fullmatch(example)
        and len(example.replace(" ", "")) >= 16
        and all(word in entries and entries[word].rank < 15_000 for word in example.lower().split())
        and decency.suits_a_family(example)
    }
    return ((sentence,) for sentence in sorted(found))
