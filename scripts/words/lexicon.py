"""The lexicon: SCOWL's words, ranked by how familiar they are, with WordNet's grammar."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from scripts.words.decency import Decency
from scripts.words.wordnet import PARTS, WordNet

# A head start for each SCOWL level, in the units of `_familiarity`. Rarer levels are left out.
LEVELS = {10: 5.5, 20: 3.8, 35: 2.0, 40: 1.2, 50: 0.0, 55: -0.5, 60: -1.2}
TANGIBLE = (5, 6, 8, 13, 20)  # WordNet's files of animals, artefacts, the body, food and plants
TAGS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
# The short words are model-labelled: SCOWL's include letter plurals and clippings.
TWO_LETTERS = """
ad ah am an as at ax be by do eh go ha he hi id if in is it lo ma me my no of oh on or ow ox pa pi
so to um up us we ye yo
""".split()
NOT_WORDS = """
bis brr cis dis dob doc dos ems ens esp ety fer fey fug haj hmm hoc hos ids ifs ins ism lib mac mas
meg mes mic mil moi mot mys nae non nus och ohs oik oms ope ops pah pas pis pix pol pud pwn quo rah
res shh sim sol sou ssh ted tho til tum uni ump vac wot xis yer yuk ecu bub biz chi gos hes obj int
shes whats whens wheres hows
"""
# WordNet has no pronouns, articles and the like, so its counts say nothing about these.
GRAMMAR = """
a i the of and to in is it that was he she for on are as with his her hers they at be this from or
by but not we you your yours an if so us me my him its our ours their theirs them these those who
whom whose what which when where why how has had does than then into upon am no up
""".split()
# Every child has these, though print has few of them (model-labelled).
SPOKEN = """
dad daddy mom mommy mum mummy granny grandma grandpa hi hello bye yeah okay wow oh ah ha ow oops pa
ma yum yummy tummy zoo ant bee owl fox hen pup puppy kitten bunny pony lion tiger zebra monkey
giraffe frog duck goat crab shark spider dinosaur dragon fairy witch pirate robot teddy doll kite
balloon crayon pizza cookie candy banana carrot pea jam jelly bun nap hug hop mop wag zip gym rug
mug jug web yawn giggle tickle sneeze rainbow snowman birthday playground sandwich chocolate elf
axe ox
""".split()
NOT_INFLECTED = "news bed seed need feed weed speed ring sing king thing wing sting bring".split()


@dataclass
class Entry:
    word: str
    base: str
    tags: list[str]
    rank: int = 0


def levels(scowl: Path, kind: str) -> dict[str, int]:
    """The commonest SCOWL level of each word, in American or British spelling."""
    found: dict[str, int] = {}
    for level in LEVELS:
        for spelling in ("english", "american", "british"):
            if (path := scowl / f"{spelling}-{kind}.{level}").exists():
                for word in path.read_text("utf-8").split():
                    found.setdefault(word, level)
    return found


def build(scowl: Path, net: WordNet, decency: Decency) -> dict[str, Entry]:
    level = levels(scowl, "words")
    level["a"] = level["i"] = 10
    level.setdefault("axe", 35)
    numerals = (scowl / "special-roman-numerals.35").read_text("utf-8").split()
    dropped = {*NOT_WORDS.split(), *numerals} - {"i", "mix"}
    words = sorted(
        word
        for word in level
        if re.fullmatch("[a-z]+", word)
        and (len(word) > 2 or word in (*TWO_LETTERS, "a", "i"))
        and word not in dropped
        and decency.allows(word)
    )
    listed = {word: level[word] for word in words}
    entries = {word: _entry(word, listed, net) for word in words}
    for entry in entries.values():
        for _ in range(3):
            entry.base = entries[entry.base].base
    in_glosses = Counter(re.findall(r"\b[a-z]+\b", " ".join(s.gloss for s in net.senses.values())))
    uses: Counter[str] = Counter()
    for entry in entries.values():
        uses[entry.base] += in_glosses[entry.word]
    bases = sorted(uses, key=lambda w: (-round(_familiarity(w, level[w], uses[w], net), 6), w))
    rank = {word: place for place, word in enumerate(bases, 1)}
    for entry in entries.values():
        entry.rank = rank[entry.base]
    return entries


def rows(entries: dict[str, Entry]) -> Iterator[tuple[object, ...]]:
    yield "word", "rank", "base", "tags"
    for word, entry in entries.items():
        yield word, entry.rank, "" if entry.base == word else entry.base, " ".join(entry.tags)


def _entry(word: str, level: dict[str, int], net: WordNet) -> Entry:
    if word in GRAMMAR:
        verb = word in ("is", "was", "are", "be", "has", "had", "does", "am")
        return Entry(word, word, ["verb"] if verb else [])
    bases = {p: [b for b in net.bases(word, p) if b in level and b not in GRAMMAR] for p in PARTS}
    if word in NOT_INFLECTED:
        bases = {part: [] for part in PARTS}
    own = [part for part in PARTS if (word, part) in net.meanings]
    ends_in_s = word.endswith("s") and not word.endswith("ss")
    stem = word[:-1]
    if ends_in_s and not own and not any(bases.values()) and len(stem) > 2 and stem in level:
        bases["n"] = [stem]
    tags = [TAGS[part] for part in PARTS if part in own or bases[part]]
    own_uses = sum(net.count(word, part) for part in own)
    choices = [(net.count(b, p), len(b), b) for p in PARTS for b in bases[p]]
    base_uses, _, base = max(choices, default=(0, 0, word))
    if ends_in_s and (len(word) > 3 or not own):
        tags += ["plural"] * bool(bases["n"]) + ["verb_s"] * bool(bases["v"])
    # BUTTER is no form of BUTT, and a rare form such as ARTED does not come free with ART.
    stands_alone = own and (
        own_uses > base_uses or word.endswith("er") or level[word] < level[base]
    )
    if stands_alone or (level[word] >= 50 > level[base] and not ends_in_s):
        base = word
    return Entry(word, base, tags)


def _familiarity(word: str, level: int, uses: int, net: WordNet) -> float:
    """Higher for better known words. Print understates short words and everyday things."""
    tagged = 3000 if word in GRAMMAR else sum(net.count(word, part) for part in PARTS)
    meanings = sum(len(net.meanings.get((word, part), [])) for part in PARTS)
    counts = 0.5 * math.log1p(tagged) + 0.6 * math.log1p(uses) + 0.4 * math.log1p(meanings)
    first = net.meanings.get((word, "n"), [])[:1]
    tangible = level <= 40 and any(net.senses[key].field in TANGIBLE for key in first)
    tiny = level <= 40 and len(word) <= 3
    score = LEVELS[level] + counts + 1.0 * tangible + 0.7 * tiny - 0.35 * max(len(word), 3)
    return max(score, 7.5 + counts / 10) if word in SPOKEN else score
