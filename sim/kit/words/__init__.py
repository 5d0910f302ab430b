"""Real words for word games: data, indexes, and players with a person's limits."""

from sim.kit.words.anagrams import Anagrams, load_anagrams
from sim.kit.words.categories import Categories, load_categories
from sim.kit.words.lexicon import (
    ADJECTIVE,
    ADVERB,
    NO_WORD,
    NOUN,
    PLURAL,
    VERB,
    VERB_S,
    Lexicon,
)
from sim.kit.words.players import Players
from sim.kit.words.questions import Questions, load_questions
from sim.kit.words.relations import Relations, load_relations
from sim.kit.words.texts import Texts, load_phrases, load_sentences
from sim.kit.words.tries import DEAD, ROOT, Trie, load_fragments, load_prefixes
from sim.kit.words.word_lists import load_lexicon

__all__ = [
    "ADJECTIVE",
    "ADVERB",
    "DEAD",
    "NOUN",
    "NO_WORD",
    "PLURAL",
    "ROOT",
    "VERB",
    "VERB_S",
    "Anagrams",
    "Categories",
    "Lexicon",
    "Players",
    "Questions",
    "Relations",
    "Texts",
    "Trie",
    "load_anagrams",
    "load_categories",
    "load_fragments",
    "load_lexicon",
    "load_phrases",
    "load_prefixes",
    "load_questions",
    "load_relations",
    "load_sentences",
]
