"""Categories: the everyday members in categories.txt, then WordNet's other kinds and instances."""

import re
from collections.abc import Iterator
from pathlib import Path

from scripts.words.decency import Decency
from scripts.words.lexicon import Entry
from scripts.words.wordnet import WordNet

OBSCURE = 60_000
NAME_RANKS = {10: 5000, 35: 6000, 40: 9000, 50: 45_000}
COUNTRY_RANK, CAPITAL_RANK = 8000, 18_000
# WordNet files these under a category that no player would (model-labelled).
STRAYS = """
livestock cur grubby peacock queen arbor sapling bones bagpipe jumping ducking fives singles doubles
furnishing ironing laundry legging mending cords booth bender graver gig sulky potion vintage fizz
lacing stinger duff belting cobweb sacking shirting suiting nucleus hooks lap architecture quack
graphite chrome hoof udder snout foreleg scottish rag towel missionary intern complexion
windfall etruria flanders albion anglia silks weeds togs pantie strapless snuffers tamp jib swatch
alum practitioner scad pectoral chino toweling hackney coursing costume
""".split()


def rows(
    net: WordNet, entries: dict[str, Entry], names: dict[str, int], decency: Decency
) -> Iterator[tuple[object, ...]]:
    members: dict[str, dict[str, int]] = {}
    neighbours = {}
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()[1:]:
        name, classes, neighbours[name], listed = line.split(" | ")
        everyday = [word.replace("_", " ") for word in listed.split()]
        ranks = members[name] = {word: 400 + 45 * at for at, word in enumerate(everyday)}
        taken = {word.lower() for word in [*everyday, *neighbours[name].split(), *STRAYS]}
        proper = name in ("cities", "countries", "rivers", "languages")
        for key in sorted(set().union(*(net.below(net.noun(c)) for c in classes.split(",")))):
            sense = net.senses[key]
            word = sense.words[0].removesuffix(" River")
            # One name for each thing, and no sub-headings such as "placental" or "port".
            if (
                taken.isdisjoint(other.lower() for other in [word, *sense.words])
                and re.fullmatch("[A-Za-z][a-z]{2,}([ -][A-Za-z]+)?", word)
                and (word[0].isupper() or not proper)
                and (name == "languages" or proper == bool(sense.linked("@i")))
                and not (name == "languages" and re.match("(Old|Middle|Modern|Late|Low) ", word))
                and len(net.below(key)) < 8
                and decency.suits(sense)
                and net.share(word.lower(), key) >= 0.6
            ):
                ranks[word] = _rank(word, entries, names)
                if word in names and (name == "countries" or is_capital(net, key)):
                    usual = COUNTRY_RANK if name == "countries" else CAPITAL_RANK
                    ranks[word] = min(ranks[word], usual)
                taken.add(word.lower())
    yield "category", "member", "rank", "near_miss"
    for name, ranks in members.items():
        yield from ((name, word, rank, "") for word, rank in ranks.items())
        taken = {word.lower() for word in ranks}
        listed_misses = {word.replace("_", " "): 1500 for word in neighbours[name].split()}
        for word, rank in members.get(neighbours[name], listed_misses).items():
            if rank < 4000 and word.lower() not in taken:
                yield name, word, rank, "yes"


def is_capital(net: WordNet, key: str) -> bool:
    return net.noun("national capital") in net.senses[key].linked("@i")


def _rank(word: str, entries: dict[str, Entry], names: dict[str, int]) -> int:
    """A member that is not an everyday one comes to mind less readily than its word does."""
    if word in entries:
        return min(6000 + entries[word].rank, OBSCURE)
    return NAME_RANKS.get(names.get(word, 0), OBSCURE)
