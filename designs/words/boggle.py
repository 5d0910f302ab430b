"""Boggle, by Allan Turoff, with pen and paper as in Kevan Davis's Freeze-Dried Games Pack.

A word counts once, however many paths spell it. A word that can be a plural (RUNS) is one. The time
of a find includes writing it. Results depend on the model of the players.
"""

import numpy as np

from sim import (
    EVERYONE,
    Ending,
    InputError,
    Measure,
    Moves,
    Picture,
    Rule,
    Table,
    assumed,
    bot,
    data_file,
    fixed,
    param,
)
from sim.kit.grid import board_text
from sim.kit.words import NO_WORD, PLURAL, VERB_S, load_sentences
from sim.kit.words.minds import FOR_EVER, MOST_IDEAS, MindGame
from sim.kit.words.texts import is_english

from ._boggle_grid import LetterGrid

STUMPED = -1
POINTS_BY_LENGTH = (0, 0, 0, 1, 1, 2, 3, 5, 11)
# Assumed: each letter makes a word three times less striking, and an inflection is a quick find.
LETTER_FACTOR, INFLECTION_EFFORT = 3.0, 0.3
# Assumed: half of a find is the search, which takes its usual time with so many words left to see.
USUAL_POOL = 30


class Boggle(MindGame):
    """Trace words in a grid of letters against the clock. A word that a rival has is cancelled."""

    rule_sheet = """
        Write a random sentence's first sixteen letters in a 4×4 grid, filling one checkerboard
        colour and then the other. For three minutes, everyone secretly lists words that can be
        traced by king's steps, using no cell twice. Cross out every word that two or more players
        found. The rest score by length: three or four letters 1, five 2, six 3, seven 5, and
        longer 11. The highest total wins. For a sharper game, ban three-letter words and plurals
        in S.
    """

    players: int = param(2, "players", low=2, examples=(4,))
    size: int = param(4, "cells along a side", low=2, high=10, examples=(5,))
    seconds: float = param(180.0, "time for listing words", low=1, high=86_400, examples=(90.0,))
    sharp: bool = param(False, "three-letter words and plurals in S are banned")
    ban_s_verbs: bool = param(False, "the sharp ban covers verbs in S too")
    invalid_penalty: int = param(0, "points lost for an invalid entry", low=0, examples=(1,))
    letter_source: str = param(
        "sentence",
        "how the grid is filled; without sentences in the language of the lexicon, by frequency",
        choices=("sentence", "frequency"),
    )
    board: str = param("", "a fixed board, row by row", examples=("perslatgsineters",))
    sentence_corpus = data_file(None, "your own sentences, one on each line")
    ideas: int = assumed(8, "words in mind at once", between=(4, 16), low=1, high=MOST_IDEAS)
    error_rate: float = assumed(
        0.05,
        "chance of overlooking that a word uses a cell twice, unless recall is 1",
        between=(0.0, 0.2),
        low=0,
        high=1,
    )

    listed = Rule("a word was listed")
    cancelled = Rule("a listed word was cancelled", out_of="listed")
    invalid = Rule("a listed word was invalid", out_of="listed")
    points_available = Measure("the points of every valid word on the board")
    time_up = Ending("time ran out")

    def setup(self) -> None:
        super().setup()
        self.given = fixed(self.dictionary.encode("".join(self.board.replace("/", " ").split())))
        if self.board and len(self.given) != self.size**2:
            raise InputError(
                f"board has {len(self.given)} letters, and size={self.size} needs {self.size**2}. "
                "Change one of them."
            )
        has_prose = self.sentence_corpus is not None or is_english(self.dictionary)
        self.from_prose = self.letter_source == "sentence" and has_prose and not self.board
        prose = load_sentences(self.dictionary, self.sentence_corpus) if self.from_prose else None
        self.grid = LetterGrid(self.dictionary, self.size, prose)
        self.letter_s = self.dictionary.alphabet.find("s")
        self.lists = np.zeros((self.players, len(self.grid.words)), np.bool_)
        self.written = np.zeros(self.players, np.int64)
        self.last_base = np.full(self.players, NO_WORD)

    def start(self, table: Table) -> None:
        super().start(table)
        if self.from_prose:
            self.grid.fill_from_sentence(table)
        else:
            for cell in range(self.grid.cells):
                self.grid.letters[cell] = (
                    self.given[cell] if len(self.given) else self.dictionary.random_letter(table)
                )
        self.grid.search()
        table.write(self.grid.cells)
        table.race(self.seconds)

    def is_banned(self, word: int) -> bool:
        length = self.dictionary.length(word)
        if not self.sharp or length <= 3:
            return length < 3 or self.sharp
        forms = PLURAL | VERB_S if self.ban_s_verbs else PLURAL
        ends_in_s = self.dictionary.letter(word, length - 1) == self.letter_s
        return ends_in_s and self.dictionary.has_tag(word, forms)

    def is_valid(self, entry: int) -> bool:
        return self.grid.traceable[entry] and not self.is_banned(self.grid.word(entry))

    def points(self, entry: int) -> int:
        return POINTS_BY_LENGTH[min(self.dictionary.length(self.grid.word(entry)), 8)]

    def is_inflection(self, seat: int, word: int) -> bool:
        """Whether this is another form of the word that the seat has just written."""
        return self.dictionary.base[word] == self.last_base[seat]

    def think(self, seat: int, room: int) -> int:
        """Gather the unlisted words that strike this seat first, and get how many it could see."""
        people, pool = self.people, 0
        self.mind.begin(room)
        for entry in range(self.grid.entries):
            word = self.grid.word(entry)
            if not self.grid.traceable[entry]:
                if people.recall[seat] == 1 or people.quirk(seat, 0, word) >= self.error_rate:
                    continue
            if self.lists[seat, entry] or self.is_banned(word):
                continue
            if self.is_inflection(seat, word):
                self.mind.offer(entry, 0.0)
            elif people.finds(seat, word, 0):
                delay = people.salience(seat, word, self.dictionary.rank[word])
                self.mind.offer(entry, delay * LETTER_FACTOR ** self.dictionary.length(word))
                pool += 1
        return pool

    def moves(self, legal: Moves, table: Table) -> None:
        self.think(table.seat, self.ideas)
        for at in range(self.mind.count):
            legal.append(self.mind.thing(at))
        if self.mind.count == 0:
            legal.append(STUMPED)

    def effort(self, seat: int, entry: int) -> float:
        word = self.grid.word(entry)
        return INFLECTION_EFFORT if self.is_inflection(seat, word) else self.people.effort(word)

    def duration(self, entry: int, table: Table) -> float:
        if entry == STUMPED:
            return FOR_EVER
        effort = self.effort(table.seat, entry)
        if not self.is_inflection(table.seat, self.grid.word(entry)):
            effort *= (1 + USUAL_POOL / self.think(table.seat, self.ideas)) / 2
        return self.people.search_seconds(table.seat, effort, table.now, table)

    def play(self, entry: int, table: Table) -> None:
        if entry == STUMPED:
            table.rest()
            return
        self.lists[table.seat, entry] = True
        self.written[table.seat] += 1
        self.last_base[table.seat] = self.dictionary.base[self.grid.word(entry)]
        table.count(self.listed)

    def is_cancelled(self, entry: int) -> bool:
        finders = 0
        for seat in range(self.players):
            finders += int(self.lists[seat, entry])
        return finders > 1

    def standing(self, seat: int, table: Table) -> float:
        total = 0
        for entry in range(self.grid.entries):
            if self.lists[seat, entry] and not self.is_valid(entry):
                total -= self.invalid_penalty
            elif self.lists[seat, entry] and not self.is_cancelled(entry):
                total += self.points(entry)
        return total

    def after_race(self, table: Table) -> None:
        for seat in range(self.players):
            table.scores[seat] = self.standing(seat, table)
        table.highest_score_wins(self.time_up)

    def finish(self, table: Table) -> None:
        available = 0
        for entry in range(self.grid.entries):
            valid = self.is_valid(entry)
            available += self.points(entry) if valid else 0
            for seat in range(self.players):
                if self.lists[seat, entry]:
                    table.count(self.cancelled, int(valid and self.is_cancelled(entry)))
                    table.count(self.invalid, int(not valid))
                    table.spend(2)  # it is read out, and the others look for it on their lists
        table.measure(self.points_available, available)
        for seat in range(self.players):
            table.tally(self.written[seat])

    def imagine(self, seat: int, table: Table) -> None:
        for rival in range(self.players):
            if rival != seat:
                for entry in range(self.grid.entries):
                    self.lists[rival, entry] = False
                self.last_base[rival] = NO_WORD
                self.think(rival, min(int(self.written[rival]), 100))
                for at in range(self.mind.count):
                    self.lists[rival, self.mind.thing(at)] = True

    @bot(default=True)
    def hunter(self, legal: Moves, table: Table, easy_share: float = 0.2) -> int:
        """Takes easy words and their inflections for a share of the time, then long or rare."""
        for entry in legal:
            if entry != STUMPED:
                rival, word = table.after(table.seat), self.grid.word(entry)
                worth = self.points(entry) * (2 - self.people.chance_known(rival, word))
                worth = 1.0 if table.now < easy_share * self.seconds else worth
                legal.rate(entry, worth / self.effort(table.seat, entry))
        return legal.best(table)

    def spelled(self, entry: int) -> str:
        return self.dictionary.words[self.grid.word(entry)].upper()

    def describe(self, entry: int, table: Table) -> str:
        return "finds nothing more" if entry == STUMPED else f"writes {self.spelled(entry)}"

    def announce(self, entry: int, table: Table) -> str:
        return "finds nothing more" if entry == STUMPED else "writes a word"

    def view(self, seat: int, table: Table) -> str:
        letters = self.dictionary.decode(self.grid.letters)
        lines = [board_text(self.size, self.size, lambda cell: letters[cell].upper())]
        for owner, marks in enumerate(self.lists):
            shown = [f"{self.written[owner]} written"]
            if seat in (owner, EVERYONE) or table.over:
                entries = sorted(np.flatnonzero(marks).tolist(), key=self.spelled)
                shown = [self.spelled(e) + (self.verdict(e) if table.over else "") for e in entries]
            lines.append(f"Seat {owner + 1}: {', '.join(shown) or 'nothing'}")
        return "\n".join([*lines, self.people.view(seat, table)])

    def verdict(self, entry: int) -> str:
        if not self.is_valid(entry):
            return " (invalid)"
        return " (cancelled)" if self.is_cancelled(entry) else f" {self.points(entry)}"

    def picture(self, seat: int, table: Table) -> Picture:
        picture = Picture()
        for cell, letter in enumerate(self.dictionary.decode(self.grid.letters)):
            picture.cell(cell % self.size, cell // self.size, letter.upper())
        return picture
