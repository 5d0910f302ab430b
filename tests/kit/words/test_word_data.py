"""The built-in data, against what any English speaker knows."""

import numpy as np
import pytest

from sim.kit import words as kit

ENGLISH = kit.load_lexicon()
number = ENGLISH.number


def test_the_lexicon_has_words_but_no_names_abbreviations_or_letter_plurals():
    assert kit.NO_WORD not in map(number, "cat ox an colour color abducted spiced assess".split())
    assert {number(w) for w in "london etc cat's cs ls xiv mph".split()} == {kit.NO_WORD}


def test_everyday_words_rank_before_rare_ones():
    ranks = [ENGLISH.rank[number(word)] for word in ("the", "house", "banana", "codicil")]
    assert ranks == sorted(ranks)
    assert ENGLISH.alphabet[ENGLISH.letter_share.argmax()] == "e"
    assert {ENGLISH.alphabet[k] for k in ENGLISH.letter_share.argsort()[:4]} == set("jqxz")


@pytest.mark.parametrize(
    "word, plural, verb_s",
    [("apples", 1, 0), ("runs", 1, 1), ("writes", 0, 1), ("glass", 0, 0), ("his", 0, 0)],
)
def test_words_in_s(word, plural, verb_s):
    assert ENGLISH.has_tag(number(word), kit.PLURAL) == plural
    assert ENGLISH.has_tag(number(word), kit.VERB_S) == verb_s


def test_no_data_is_offensive():
    barred = set("fucked shitty bitches cunts faggots sluts wogs pissed niggers retards".split())
    texts = [
        *ENGLISH.words,
        *kit.load_categories().text,
        *kit.load_questions().text,
        *kit.load_questions().answer_text,
        *kit.load_sentences(ENGLISH).text,
    ]
    assert barred.isdisjoint(" ".join(texts).lower().split())


def test_categories_offer_the_obvious_first():
    categories = kit.load_categories()

    def listed(shelf, name, letter):
        first, end = shelf(categories.number(name), categories.alphabet.index(letter))
        return categories.text[first:end]

    assert categories.size >= 25
    assert listed(categories.members, "cities", "p")[0] == "Paris"
    assert listed(categories.members, "fruit", "b")[0] == "banana"
    assert "shark" in listed(categories.near_misses, "mammals", "s")
    assert "shark" not in listed(categories.members, "mammals", "s")


def test_a_link_can_be_argued_from_either_end():
    relations = kit.load_relations(ENGLISH)
    assert "is the opposite of" in relations.argument(number("hot"), number("cold"))
    assert relations.argument(number("dog"), number("poodle")) == "poodle is a kind of dog"
    assert relations.steps(number("poodle"), number("terrier"), 2) == 2
    assert relations.steps(number("poodle"), number("terrier"), 1) == -1
    assert relations.steps(number("chess"), number("grass"), 2) == -1


def test_every_question_has_wrong_guesses_to_offer():
    questions = kit.load_questions()
    madrid = questions.text.index("In which country is Madrid?")
    assert questions.answer_text[questions.answer[madrid]] == "Spain"
    for question in range(questions.size):
        first, end = questions.alike(question)
        assert len(np.unique(questions.answer[questions.by_category[first:end]])) > 1


def test_phrases_and_sentences():
    phrases, sentences = kit.load_phrases(ENGLISH), kit.load_sentences(ENGLISH)
    assert phrases.size > 300 and phrases.longest <= 25
    cake = phrases.text.index("A piece of cake")
    assert (phrases.length(cake), phrases.words(cake), phrases.word_place(cake, 3)) == (12, 4, 8)
    assert phrases.word(cake, 3) == number("cake")
    assert sentences.size > 2000 and min(map(sentences.length, range(sentences.size))) >= 16
