"""Links between words in their usual meanings, each of which a person could argue."""

from collections import Counter
from collections.abc import Iterator

from scripts.words.decency import Decency
from scripts.words.lexicon import GRAMMAR, TANGIBLE, Entry
from scripts.words.wordnet import WordNet

KINDS = {
    "!": "antonym",
    "@": "kind",
    "@i": "kind",
    "#p": "part",
    "#s": "part",
    "+": "derivation",
    "\\": "derivation",
}
USUAL_SHARE = 0.45
FIRST_SHARE = 0.15
RAREST = 16_000
MOST_LINKS = 70
MOST_KINDS_BELOW = 1200
# "Wreak is a way to create" and "desert is a kind of tract" convince nobody.
MOST_MANNERS_BELOW, MOST_NOTIONS_BELOW = 60, 100
LIVING_AND_FOOD = (5, 13, 20)
NOUN_TOPS = 3


def rows(net: WordNet, entries: dict[str, Entry], decency: Decency) -> Iterator[tuple[object, ...]]:
    usual = {
        key: [
            word
            for word in sense.words
            if word in entries
            and len(word) > 2
            and word not in GRAMMAR
            and entries[word].base == word
            and entries[word].rank <= RAREST
            and _is_usual(net, word, key)
        ]
        for key, sense in net.senses.items()
        if sense.field != NOUN_TOPS and decency.suits(sense)
    }
    usual = {key: words for key, words in usual.items() if words and not _is_hub(net, key)}
    links: dict[frozenset[str], tuple[str, str, str]] = {}
    for key in usual:
        for link in _links(net, key, usual):
            if link[0] != link[2]:
                links.setdefault(frozenset(link[::2]), link)
    degree = Counter(word for pair in links for word in pair)
    yield "word", "relation", "other"
    yield from sorted(
        link for pair, link in links.items() if max(map(degree.__getitem__, pair)) <= MOST_LINKS
    )


def _is_hub(net: WordNet, key: str) -> bool:
    most = MOST_KINDS_BELOW if net.senses[key].field in TANGIBLE else MOST_NOTIONS_BELOW
    return len(net.below(key)) > (MOST_MANNERS_BELOW if key[0] == "v" else most)


def _is_usual(net: WordNet, word: str, key: str) -> bool:
    share = 0 if net.in_doubt(word, key) else net.share(word, key)
    return share >= USUAL_SHARE or (share >= FIRST_SHARE and net.meanings[word, key[0]][0] == key)


def _links(net: WordNet, key: str, usual: dict[str, list[str]]) -> Iterator[tuple[str, str, str]]:
    sense, words = net.senses[key], usual[key]
    yield from ((word, "synonym", other) for word in words for other in words if word < other)
    for symbol, target, own, theirs in sense.links:
        if symbol not in KINDS:
            continue
        if own:
            word, other = sense.words[own - 1], net.senses[target].words[theirs - 1]
            if word in words and other in usual.get(target, []):
                yield word, KINDS[symbol], other
            continue
        targets = [target]
        # People skip technical classes: an oak is a tree, whatever lies between.
        for _ in range(4 if symbol == "@" and sense.field in LIVING_AND_FOOD else 0):
            if targets and targets[0] not in usual:
                targets = net.senses[targets[0]].linked("@")
        if targets and targets[0] in usual:
            kind = "manner" if key[0] == "v" else KINDS[symbol]
            yield from ((word, kind, usual[targets[0]][0]) for word in words)
