"""The indexes, against plain string operations and published Boggle scores."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.kit import words as kit
from sim.kit.words import tries
from sim.rules.files import DataFile

ENABLE = Path(__file__).resolve().parents[4] / "shared/data/words/enable2k.txt"
strings = st.text("abcé", min_size=1, max_size=5)


@settings(max_examples=60, deadline=None)
@given(st.lists(strings, min_size=1, max_size=25, unique=True), st.booleans(), st.booleans())
def test_indexes_agree_with_strings(words, fragments, tabled):
    listed = "\n".join(f"{word} {100 - at}" for at, word in enumerate(words))
    lexicon = kit.load_lexicon(DataFile("list.txt", listed.encode()))
    trie = tries.Trie(lexicon, fragments)
    trie.tabled *= tabled
    holds = str.__contains__ if fragments else str.startswith
    for node in range(trie.nodes):
        text = trie.text(node)
        holders = [word for word in words if holds(word, text)]
        entries = trie.entry_word[trie.first[node] : trie.end[node]]
        assert {lexicon.words[word] for word in entries} == set(holders)
        assert lexicon.words[trie.commonest[node]] == holders[0]
        assert trie.word(node) == lexicon.number(text)
        for letter, name in enumerate(lexicon.alphabet):
            steps = [(trie.after, text + name)] + [(trie.before, name + text)] * fragments
            for step, grown in steps:
                reached = step(node, letter)
                assert (reached != kit.DEAD) == any(holds(word, grown) for word in words)
                assert reached == kit.DEAD or trie.text(reached) == grown

    anagrams, stock = kit.load_anagrams(lexicon), lexicon.encode(words[0])
    found, word = [], anagrams.first(anagrams.key(stock, len(stock)))
    while word != kit.NO_WORD:
        found.append(lexicon.words[word])
        word = anagrams.next(word)
    assert found == [word for word in words if sorted(word) == sorted(words[0])]

    made = np.zeros(25, np.int64)
    held = lexicon.made_from(np.bincount(stock, minlength=lexicon.letters), made)
    fitting = [word for word in words if Counter(word) <= Counter(words[0])]
    assert [lexicon.words[word] for word in made[:held]] == fitting


@pytest.mark.skipif(not ENABLE.exists(), reason="needs the reference data")
@pytest.mark.parametrize("board, count", [("perslatgsineters", 1045), ("abcdefghijklmnop", 16)])
def test_words_on_published_boggle_boards(board, count):
    lexicon = kit.load_lexicon(DataFile.open(ENABLE))
    prefixes, letters, found = kit.load_prefixes(lexicon), lexicon.encode(board), set()

    def trace(path, node):
        if (node := prefixes.after(node, letters[path[-1]])) != kit.DEAD:
            if len(path) >= 3:
                found.add(prefixes.word(node))
            for cell in set(range(16)) - set(path):
                if abs(cell // 4 - path[-1] // 4) <= 1 and abs(cell % 4 - path[-1] % 4) <= 1:
                    trace([*path, cell], node)

    for cell in range(16):
        trace([cell], kit.ROOT)
    assert (lexicon.size, lexicon.ranking) == (173_528, "built-in English")
    assert len(found - {kit.NO_WORD}) == count
