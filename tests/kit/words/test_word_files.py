"""A designer's own files."""

import pytest

from sim.errors import InputError
from sim.kit import words as kit
from sim.rules.files import DataFile


def file(text):
    return DataFile("mine.csv", text.encode())


@pytest.mark.parametrize(
    "text, ranking, ranks",
    [
        ("word;frequency\nöl;5\nHaus;90\nzug;7", "its frequency column", [1, 2, 3]),
        ("öl 5\nhaus 90\nzug 7", "its frequency column", [1, 2, 3]),
        ("zug\nöl\nhaus", "file order, commonest first", [3, 1, 2]),
        ("haus\nöl\nzug", "equal weight", [2, 2, 2]),
    ],
)
def test_how_a_list_is_ranked(text, ranking, ranks):
    lexicon = kit.load_lexicon(file(text))
    assert lexicon.words == ["haus", "zug", "öl"]
    assert (lexicon.ranking, list(lexicon.rank)) == (ranking, ranks)


def test_a_list_that_begins_with_the_word_word_keeps_it():
    assert kit.load_lexicon(file("word\nworld")).words == ["word", "world"]


def test_a_tiny_english_list_has_every_letter_and_its_plurals():
    lexicon = kit.load_lexicon(file("CAT\nCATS\nGLASS\nDON'T"))
    assert (lexicon.letters, lexicon.skipped) == (26, 1)
    assert [lexicon.has_tag(word, kit.PLURAL) for word in range(3)] == [False, True, False]


def test_another_alphabet():
    lexicon = kit.load_lexicon(file("кот\nток\nдом"))
    assert lexicon.alphabet == "дкмот"
    assert kit.load_phrases(lexicon, file("Кот, дом!")).word(0, 1) == lexicon.number("дом")
    with pytest.raises(InputError, match="built-in phrases are English"):
        kit.load_phrases(lexicon)


def test_own_categories_questions_and_relations():
    categories = kit.load_categories(file("category,member\nFlüsse,Elbe\nFlüsse,Ems\nflüsse,Oder"))
    assert categories.text[slice(*categories.members(0, 4))] == ["Elbe", "Ems"]
    questions = kit.load_questions(file("question,answer,synonyms\nSix twos?,twelve,a dozen"))
    dozen = questions.answer_text.index("a dozen")
    assert questions.accepts(0, dozen, True) and not questions.accepts(0, dozen, False)
    english = kit.load_lexicon()
    chain = file("word,relation,other\ndog,chases,cat\ncat,eats,mouse\nhole,hides,mouse")
    relations = kit.load_relations(english, chain)
    argued = relations.argument(english.number("dog"), english.number("hole"), 3)
    assert argued == "dog chases cat, and cat eats mouse, and hole hides mouse"


@pytest.mark.parametrize(
    "load, text, message",
    [
        (kit.load_lexicon, "", "not a list of words"),
        (kit.load_lexicon, "a whole sentence\nand another\nword", "not a list of words"),
        (kit.load_lexicon, "cat 4\ndog", "row 2: frequency is empty"),
        (kit.load_lexicon, "cat -4", "0 or more"),
        (kit.load_lexicon, "word,tags\ncat,nuon", "noun"),
        (kit.load_categories, "name,member\nfruit,fig", "no header row"),
        (kit.load_categories, "category,member,rank\nfruit,fig,0", "rank must be 1"),
        (kit.load_questions, "question,answer\nWhy?,so\nwhy?,thus", "also in row 2"),
    ],
)
def test_bad_files_are_refused_with_the_cause(load, text, message):
    with pytest.raises(InputError, match=message):
        load(file(text))
