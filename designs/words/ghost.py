"""Ghost (traditional), with Superghost. From Kevan Davis's Freeze-Dried Games Pack.

Rulings: a word shorter than `min_length` neither loses nor serves as a defence. The referee notices
a completed word even if its maker did not. At the length of the longest word, you must challenge.
A defender has time to think, so any word that they know will do, whatever their `recall`.
"""

import numpy as np

from sim import Ending, Moves, Rule, Table, bot, param
from sim.kit.words import DEAD, NO_WORD, ROOT, load_fragments, load_prefixes
from sim.kit.words.game import WordGame
from sim.kit.words.ideas import load_triples
from sim.kit.words.lexicon import capital

# Any other move is a letter to add at the end, or the size of the alphabet more to put it in front.
CHALLENGE = -1
# The first letters need no search for a word.
FREE_LETTERS = 2


class Ghost(WordGame):
    """Add letters on the way to a word, without being the one to finish it."""

    rule_sheet = """
        Take turns adding a letter to the end of a growing fragment. If your letter makes it a
        whole word of three or more letters, you lose. Instead of adding a letter, you may
        challenge the previous player. If they can name a word that begins with the fragment, you
        lose; if not, they do. Superghost: add at either end, and defend with any word that
        contains the fragment unbroken.
    """

    players: int = param(2, "seats", low=2, examples=(3, 4))
    min_length: int = param(3, "letters in the shortest word that counts", low=1, examples=(4,))
    superghost: bool = param(False, "letters may be added at either end")
    on_loss: str = param(
        "end", "all others win, or they start again without the loser", choices=("end", "eliminate")
    )
    defence: str = param(
        "vocabulary", "where a defence must come from", choices=("vocabulary", "lexicon")
    )

    bluffed = Rule("a letter led to no word in the lexicon")
    challenged = Rule("a player challenged")
    defended = Rule("the defender named a word", out_of="challenged")
    completed = Ending("a player completed a word")
    wrong_challenge = Ending("a challenge was answered with a word")
    caught = Ending("a challenged player had no word")

    def setup(self) -> None:
        super().setup()
        self.index = (load_fragments if self.superghost else load_prefixes)(self.dictionary)
        self.triples = load_triples(self.dictionary)
        self.fragment = np.zeros(self.dictionary.longest, np.int64)
        self.length = self.previous = 0
        self.node = ROOT

    def moves(self, legal: Moves, table: Table) -> None:
        if self.length < self.dictionary.longest:
            ends = 2 if self.superghost and self.length > 0 else 1
            for move in range(ends * self.dictionary.letters):
                legal.append(move)
        if self.length > 0:
            legal.append(CHALLENGE)

    def play(self, move: int, table: Table) -> None:
        if move == CHALLENGE:
            self.challenge(table)
        else:
            self.add_letter(move, table)

    def add_letter(self, move: int, table: Table) -> None:
        self.node = self.grown(move)
        place = self.length if move < self.dictionary.letters else 0
        for later in range(self.length, place, -1):
            self.fragment[later] = self.fragment[later - 1]
        self.fragment[place] = move % self.dictionary.letters
        self.length += 1
        self.previous = table.seat
        if self.length > FREE_LETTERS:
            aim = NO_WORD if self.node == DEAD else int(self.index.commonest[self.node])
            self.people.look_for(aim, table)
        table.say(1)
        table.count(self.bluffed, int(self.node == DEAD))
        if self.whole_word(self.node) != NO_WORD:
            self.lose(table.seat, self.completed, table)
        else:
            table.next_seat()

    def challenge(self, table: Table) -> None:
        word = self.defending_word()
        self.people.look_for(NO_WORD, table)
        table.say(2)
        table.count(self.challenged)
        if word == NO_WORD:
            self.lose(self.previous, self.caught, table)
        else:
            table.count(self.defended)
            self.lose(table.seat, self.wrong_challenge, table)

    def lose(self, loser: int, ending: int, table: Table) -> None:
        if self.on_loss == "end" or table.seats_in() == 2:
            table.lose(loser, ending)
        else:
            table.eliminate(loser)
            self.length, self.node = 0, ROOT
            table.give_turn(table.after(loser))

    def grown(self, move: int) -> int:
        """The fragment's place in the index after a move, or `DEAD` if no word has it."""
        if move < self.dictionary.letters:
            return self.index.after(self.node, move)
        return self.index.before(self.node, move - self.dictionary.letters)

    def whole_word(self, node: int) -> int:
        word = self.index.word(node)
        return word if word != NO_WORD and self.index.depth[node] >= self.min_length else NO_WORD

    def defending_word(self) -> int:
        """The commonest word that the previous player can name."""
        best, rank = NO_WORD, self.dictionary.rank
        if self.node != DEAD:
            for entry in range(self.index.first[self.node], self.index.end[self.node]):
                word = int(self.index.entry_word[entry])
                if best == NO_WORD or rank[word] < rank[best]:
                    allowed = self.defence == "lexicon" or self.people.knows(self.previous, word)
                    if allowed and self.dictionary.length(word) >= self.min_length:
                        best = word
        return best

    def identity(self, table: Table) -> int:
        return self.node if self.node != DEAD else -self.length

    @bot(default=True)
    def steerer(self, legal: Moves, table: Table, ideas: int = 40) -> int:
        """Heads for words that end on a rival, challenges if it sees none, and bluffs if doomed.

        It weighs up to so many `ideas` for each letter.
        """
        sees_a_word = self.length == 0
        for move in legal:
            if move == CHALLENGE:
                continue
            node = self.grown(move)
            if self.people.knows(table.seat, self.whole_word(node)):
                sees_a_word = True
                continue
            share = -1.0 if node == DEAD else self.safe_share(node, ideas, table)
            sees_a_word = sees_a_word or share >= 0
            legal.rate(move, share if share >= 0 else -1 / (1 + self.sounds_right(move)))
        return legal.best(table) if sees_a_word else CHALLENGE

    def safe_share(self, node: int, ideas: int, table: Table) -> float:
        """Of the words that the mover thinks of, the share that end on a rival; -1 if none."""
        first, end = int(self.index.first[node]), int(self.index.end[node])
        stride = 1 + (end - first - 1) // max(ideas, 1)
        seen = safe = 0
        for entry in range(first + table.below(stride), end, stride):
            word = int(self.index.entry_word[entry])
            long_enough = self.dictionary.length(word) >= self.min_length
            if long_enough and self.people.finds(table.seat, word, table.turn):
                seen += 1
                to_go = self.ends_at(word, node, table.seat) - self.length - 1
                safe += int(to_go % table.seats_in() != 0)
        return safe / seen if seen else -1.0

    def ends_at(self, word: int, node: int, seat: int) -> int:
        """The length at which spelling a word would stop: CATS never gets past CAT."""
        if not self.superghost:
            for place in range(self.length + 1, self.dictionary.length(word)):
                node = self.index.after(node, self.dictionary.letter(word, place))
                if self.people.knows(seat, self.whole_word(node)):
                    return place + 1
        return self.dictionary.length(word)

    def sounds_right(self, move: int) -> int:
        letters, last = self.dictionary.letters, self.length - 1
        if self.length < 2:
            return 0
        if move < letters:
            return self.triples.count(int(self.fragment[last - 1]), int(self.fragment[last]), move)
        return self.triples.count(move - letters, int(self.fragment[0]), int(self.fragment[1]))

    def spelled(self) -> str:
        return "".join(map(capital, self.dictionary.decode(self.fragment[: self.length])))

    def describe(self, move: int, table: Table) -> str:
        if move == CHALLENGE:
            word = self.defending_word()
            answer = "has no word" if word == NO_WORD else f"names {self.dictionary.capitals(word)}"
            return f"challenges {self.spelled()}, and seat {self.previous + 1} {answer}"
        in_front, number = divmod(move, self.dictionary.letters)
        letter = capital(self.dictionary.alphabet[number])
        return f"says {letter}: {letter + self.spelled() if in_front else self.spelled() + letter}"

    def announce(self, move: int, table: Table) -> str:
        return self.describe(move, table)

    def view(self, seat: int, table: Table) -> str:
        return f"Fragment: {self.spelled() or 'none yet'}\n{self.people.view(seat, table)}".strip()
