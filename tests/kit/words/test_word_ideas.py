import itertools

from hypothesis import given
from hypothesis import strategies as st

from sim import DataFile
from sim.kit.grid import DIRECTIONS
from sim.kit.words import Players, ideas, load_lexicon
from sim.kit.words.grids import AnagramGrid

WORDS = st.lists(st.text("abc", min_size=1, max_size=5), min_size=1, max_size=12, unique=True)


def lexicon_of(words):
    """Commonest first."""
    lines = [f"{word} {len(words) - place}" for place, word in enumerate(words)]
    return load_lexicon(DataFile("words.txt", "\n".join(lines).encode()))


def listed(lexicon, lists, number):
    return [
        lexicon.words[word] for word in lists.word[lists.start[number] : lists.start[number + 1]]
    ]


@given(WORDS)
def test_lists_hold_the_right_words_commonest_first(words):
    lexicon = lexicon_of(words)
    by_initial, shelves = ideas.load_by_initial(lexicon), ideas.load_by_letter_and_length(lexicon)
    for number, letter in enumerate("abc"):
        assert listed(lexicon, by_initial, number) == [w for w in words if w[0] == letter]
        for length in range(lexicon.longest + 1):
            expected = [w for w in words if letter in w and len(w) == length]
            assert listed(lexicon, shelves, length * 26 + number) == expected
    plain = [lexicon.words[word] for word in ideas.load_without_repeats(lexicon)]
    assert plain == [word for word in words if len(set(word)) == len(word)]


@given(WORDS, st.text("abc", min_size=1, max_size=2))
def test_a_fragments_words_come_shortest_first(words, fragment):
    lexicon = lexicon_of([*words, "aabbccacba"])
    order = ideas.load_shortest_first(lexicon)
    node = order.fragments.walk(lexicon.encode(fragment), len(fragment))
    entries = order.entry[order.start[node] : order.start[node + 1]]
    assert [lexicon.words[word] for word in order.fragments.entry_word[entries]] == [
        word
        for word in sorted([*words, "aabbccacba"], key=len)
        for at in range(len(word))
        if word.startswith(fragment, at)
    ]


def test_triples_are_counted_within_words():
    triples = ideas.load_triples(lexicon_of(["abcab", "cab"]))
    assert [triples.count(2, 0, 1), triples.count(0, 1, 2), triples.count(1, 1, 1)] == [2, 1, 0]


@given(WORDS)
def test_one_word_inside_another(words):
    lexicon = lexicon_of(words)
    for word, part in itertools.product(words, words):
        assert lexicon.contains(lexicon.number(word), lexicon.number(part)) == (part in word)


@given(WORDS, st.text("abc.", min_size=25, max_size=25), st.integers(0, 24))
def test_claims_match_a_brute_force(words, text, cell):
    lexicon = lexicon_of(words)
    grid, sorted_words = AnagramGrid(5, lexicon, 2, False, True), [sorted(w) for w in words]
    for at, letter in enumerate(text):
        if letter != "." and at != cell:
            grid.mark(at, "abc".index(letter))
    grid.look(cell, Players(lexicon, 1, "all", 1), 0, 0)
    for axis, (number, letter) in itertools.product(range(4), enumerate("abc")):
        down, right = DIRECTIONS[2 * axis]
        places = [(cell // 5 + k * down, cell % 5 + k * right) for k in range(-4, 5)]
        line = [text[r * 5 + c] if 0 <= r < 5 and 0 <= c < 5 else "." for r, c in places]
        line[4] = letter
        stretches = [line[a:b] for a in range(5) for b in range(5, 10) if b - a > 1]
        longest = max((len(s) for s in stretches if sorted(s) in sorted_words), default=0)
        assert grid.claimed_length(axis, number) == longest
