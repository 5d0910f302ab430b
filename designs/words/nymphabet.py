"""Nymphabet, by David Parlett. From Kevan Davis's Freeze-Dried Games Pack.

Rulings: a letter that comes too early in a word does not spoil a later copy. Words that strike
equally many letters play alike, so a player is offered the first that comes to mind for each
number. A player who notices no word at all keeps thinking, and finds one if they know one.
"""

import numpy as np

from sim import Ending, InputError, Moves, Rule, Table, bot, param, scratch
from sim.kit.words import NO_WORD
from sim.kit.words.game import WordGame
from sim.kit.words.ideas import load_by_initial
from sim.kit.words.lexicon import capital

# Any other move is word * STRIKES + the number of letters struck.
GIVE_UP, STRIKES = 0, 100


class Nymphabet(WordGame):
    """Strike out the alphabet with words. Whoever strikes the last letter loses."""

    rule_sheet = """
        Write out the alphabet. On your turn, say a word that begins with the first letter not yet
        struck out. Strike that letter, and then each following letter of the list for as long as
        they appear in that order in your word; gaps are allowed. Whoever strikes the last letter
        has the last word, and loses. For variety, begin the list at any letter and wrap round, or
        shuffle it.
    """

    order: str = param(
        "standard",
        "the list: from A, from start_letter, or shuffled for each game",
        choices=("standard", "rotated", "shuffled"),
    )
    start_letter: str = param("A", "where a rotated list begins")
    min_strike: int = param(1, "fewest letters to strike, if so many remain", low=1, examples=(2,))
    strike: str = param("all", "every matching letter, or stop early", choices=("all", "choose"))
    no_word: str = param("lose", "if you know no suitable word", choices=("lose", "strike_one"))

    stumped = Rule("a player knew no suitable word")
    long_strike = Rule("a word struck three or more letters")
    last_word = Ending("a player struck the last letter")
    wordless = Ending("a player had no word")

    def setup(self) -> None:
        super().setup()
        self.sampled_moves = self.people.secret
        self.by_initial = load_by_initial(self.dictionary)
        self.letters = np.arange(self.dictionary.letters)
        if self.order == "rotated":
            if len(self.start_letter) != 1:
                raise InputError(f"start_letter must be one letter, not {self.start_letter!r}.")
            self.letters = np.roll(self.letters, -self.dictionary.encode(self.start_letter)[0])
        elif self.start_letter.upper() != "A":
            raise InputError("start_letter only applies to a rotated list. Set order=rotated too.")
        self.struck = 0
        self.ideas = scratch(self.dictionary.longest + 2)
        self.losing = scratch(len(self.letters) + 1, bool)

    def start(self, table: Table) -> None:
        super().start(table)
        table.write(len(self.letters))
        if self.order == "shuffled":
            for place in range(len(self.letters) - 1, 0, -1):
                other = table.below(place + 1)
                self.letters[place], self.letters[other] = self.letters[other], self.letters[place]

    def strikes(self, word: int, place: int) -> int:
        """How many letters a word strikes, if it begins with the one at this place in the list."""
        end = place
        for at in range(self.dictionary.length(word)):
            if end < len(self.letters) and self.dictionary.letter(word, at) == self.letters[end]:
                end += 1
        return end - place

    def think(self, place: int, seat: int, occasion: int) -> int:
        """Fill `ideas[n]` with a word that strikes n letters from a place. Gets the largest n."""
        left = len(self.letters) - place
        fewest, most = min(self.min_strike, left), min(left, self.dictionary.longest)
        for count in range(most + 2):
            self.ideas[count] = NO_WORD
        wanted, largest, reserve = fewest, 0, NO_WORD
        initial, needed = self.letters[place], self.letter_bits(place, fewest)
        for at in range(self.by_initial.start[initial], self.by_initial.start[initial + 1]):
            word = int(self.by_initial.word[at])
            if self.dictionary.mask[word] & needed != needed:
                continue
            count = self.strikes(word, place)
            if count < wanted or self.ideas[count] != NO_WORD or not self.people.knows(seat, word):
                continue
            if self.people.notices(seat, word, occasion):
                largest = max(largest, self.keep_in_mind(word, count, fewest))
                while self.ideas[wanted] != NO_WORD:
                    wanted += 1
                if wanted > most:
                    break
                needed = self.letter_bits(place, wanted)
            elif reserve == NO_WORD:
                reserve = word
        if largest == 0 and reserve != NO_WORD:
            return self.keep_in_mind(reserve, self.strikes(reserve, place), fewest)
        return largest

    def keep_in_mind(self, word: int, count: int, fewest: int) -> int:
        for stop in range(fewest if self.strike == "choose" else count, count + 1):
            if self.ideas[stop] == NO_WORD:
                self.ideas[stop] = word
        return count

    def letter_bits(self, place: int, count: int) -> int:
        bits = 0
        for at in range(place, place + count):
            bits |= self.dictionary.bit(int(self.letters[at]))
        return bits

    def moves(self, legal: Moves, table: Table) -> None:
        for count in range(1, self.think(self.struck, table.seat, self.struck) + 1):
            if self.ideas[count] != NO_WORD:
                legal.append(int(self.ideas[count]) * STRIKES + count)
        if len(legal) == 0:
            legal.append(GIVE_UP)

    def play(self, move: int, table: Table) -> None:
        self.people.look_for(NO_WORD if move == GIVE_UP else move // STRIKES, table)
        table.say(1)
        table.count(self.stumped, int(move == GIVE_UP))
        if move == GIVE_UP and self.no_word == "lose":
            table.lose(table.seat, self.wordless)
            return
        count = max(move % STRIKES, 1)
        self.struck += count
        table.mark(count)
        table.count(self.long_strike, int(count >= 3))
        if self.struck == len(self.letters):
            table.lose(table.seat, self.last_word)
        else:
            table.next_seat()

    @bot(default=True)
    def planner(self, legal: Moves, table: Table) -> int:
        """Works back from the end with the words that it knows, to leave a losing position."""
        end = len(self.letters)
        self.losing[end] = False
        for place in range(end - 1, self.struck, -1):
            largest = self.think(place, table.seat, place)
            wins = largest == 0 and self.no_word == "strike_one" and self.losing[place + 1]
            for count in range(1, largest + 1):
                wins = wins or (self.ideas[count] != NO_WORD and self.losing[place + count])
            self.losing[place] = not wins
        for move in legal:
            left = self.struck + max(move % STRIKES, 1)
            legal.rate(move, -1 if left == end else int(self.losing[left]))
        return legal.best(table)

    def listed(self, first: int, end: int) -> str:
        return " ".join(map(capital, self.dictionary.decode(self.letters[first:end])))

    def describe(self, move: int, table: Table) -> str:
        word, count = divmod(move, STRIKES)
        struck = self.listed(self.struck, self.struck + max(count, 1))
        if move == GIVE_UP:
            return f"has no word for {struck}"
        return f"says {self.dictionary.capitals(word)} and strikes {struck}"

    def announce(self, move: int, table: Table) -> str:
        return self.describe(move, table)

    def view(self, seat: int, table: Table) -> str:
        left = self.listed(self.struck, len(self.letters)) or "none"
        return f"Letters left: {left}\n{self.people.view(seat, table)}".strip()
