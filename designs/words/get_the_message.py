"""Get the Message, by David Parlett, from Kevan Davis's Freeze-Dried Games Pack.

A player hides a random phrase that they know, along a random path. Points decide only a series,
whose games the players open in turn. A phrase that a player does not know can be pieced together
once most of its letters show. Results depend on the model of the players.
"""

import numpy as np

from sim import (
    EVERYONE,
    Ending,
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
from sim.kit.grid import OFF_BOARD, board_text, cell_name
from sim.kit.words import NO_WORD, load_phrases
from sim.kit.words.minds import MOST_IDEAS, MindGame
from sim.kit.words.players import BySeat, by_seat

from ._message_paths import BLANK, SIDES, UNSEEN, Paths

PASS = -1
# The steps of search after which a person stops trying to lay a phrase on the grid.
PATIENCE = 3000


class GetTheMessage(MindGame):
    """Shoot at a hidden grid, as in Battleships, until you can guess the phrase in it."""

    rule_sheet = """
        Each player secretly writes a familiar phrase in a 5×5 grid, a letter to a cell, each
        beside the last (never diagonally). Other cells stay blank. On your turn, either name an
        enemy cell, and be told its letter or that it is blank, or guess the phrase. A right guess
        wins. For a series, score 1 for shooting a blank and lose 1 for a wrong guess; each game's
        winner also scores 1 for every enemy letter not yet shot.
    """

    size: int = param(5, "cells along a side", low=2, high=7, examples=(4, 6))
    games: int = param(1, "games in the series", low=1, high=100, examples=(3,))
    blank_point: str = param("shooter", "who scores for a blank", choices=("shooter", "owner"))
    length_announced: bool = param(False, "players say how many letters their phrase has")
    max_turns: int = assumed(60, "turns each, before a game is drawn", between=(30, 100), low=1)
    phrase_list = data_file(None, "your own phrases, one on each line")
    phrase_knowledge: BySeat = assumed(
        0.8,
        "share of the phrases that a player knows; one value or a list by seat",
        between=(0.5, 1.0),
        accepts=(list,),
    )
    confidence: float = assumed(
        0.6, "how sure the default bot is before it guesses", between=(0.3, 0.9), low=0, high=1
    )
    legible_share: float = assumed(
        0.75,
        "share of its letters from which a new phrase of known words is pieced together",
        between=(0.6, 0.9),
        low=0,
        high=1,
    )
    ideas: int = assumed(8, "phrases in mind at once", between=(3, 16), low=1, high=MOST_IDEAS)

    shot = Rule("a cell was shot")
    shot_blank = Rule("a shot found a blank", out_of="shot")
    guessed = Rule("a phrase was guessed")
    guessed_wrong = Rule("a guess was wrong", out_of="guessed")
    pieced_together = Rule("a right guess was of a phrase new to the guesser", out_of="guessed")
    got_it = Ending("a player guessed the phrase")
    out_of_turns = Ending("the turns ran out")
    series_over = Ending("the series ended")

    def setup(self) -> None:
        super().setup()
        self.cells = self.size**2
        self.phrases = load_phrases(self.dictionary, self.phrase_list, self.cells)
        self.paths = Paths(self.dictionary, self.phrases, self.size)
        self.well_read = fixed(by_seat("phrase_knowledge", self.phrase_knowledge, 2, high=1))
        # Each is by the grid's owner. `odds` are the chance of the shots so far, given a phrase,
        # from its letters alone.
        self.hidden = np.zeros(2, np.int64)
        self.letters = np.full((2, self.cells), BLANK)
        self.seen = np.full((2, self.cells), UNSEEN)
        self.odds = np.ones((2, self.phrases.size))
        self.refused = np.zeros((2, self.phrases.size), np.bool_)
        self.games_played = self.turns_taken = 0

    def start(self, table: Table) -> None:
        super().start(table)
        self.hide_phrases(table)

    def knows(self, seat: int, phrase: int) -> bool:
        return self.people.quirk(seat, 0, phrase) < self.well_read[seat]

    def hide_phrases(self, table: Table) -> None:
        table.together()
        for owner in range(2):
            for _ in range(10 * self.phrases.size):
                phrase = self.hidden[owner] = table.below(self.phrases.size)
                if self.knows(owner, phrase):
                    break
            for cell in range(self.cells):
                self.seen[owner, cell] = UNSEEN
            while not self.paths.search(phrase, self.seen[owner], 1, PATIENCE, table):
                pass
            self.paths.lay(phrase, self.letters[owner])
            for other in range(self.phrases.size):
                alike = self.phrases.length(other) == self.phrases.length(phrase)
                self.odds[owner, other] = 1.0 if alike or not self.length_announced else 0.0
                self.refused[owner, other] = False
            table.hand_to(owner)
            table.spend(self.people.seconds_per_find[owner])
            table.write(self.phrases.length(phrase))
        table.in_turn()
        self.turns_taken = 0
        table.give_turn(self.games_played % 2)

    def letters_seen(self, owner: int) -> int:
        count = 0
        for cell in range(self.cells):
            count += int(self.seen[owner, cell] >= 0)
        return count

    def can_piece_together(self, seat: int, phrase: int, showing: int) -> bool:
        """From known words, given most of the letters; with an unknown word, only from all."""
        if showing < self.legible_share * self.phrases.length(phrase):
            return False
        for nth in range(self.phrases.words(phrase)):
            word = self.phrases.word(phrase, nth)
            if word != NO_WORD and not self.people.knows(seat, word):
                return showing == self.phrases.length(phrase)
        return True

    def moves(self, legal: Moves, table: Table) -> None:
        seat, enemy = table.seat, 1 - table.seat
        for cell in range(self.cells):
            if self.seen[enemy, cell] == UNSEEN:
                legal.append(cell)
        showing = self.letters_seen(enemy)
        self.mind.begin(self.ideas)
        for phrase in range(self.phrases.size):
            if self.odds[enemy, phrase] > 0 and self.people.notices(seat, phrase, table.turn):
                if self.knows(seat, phrase) or self.can_piece_together(seat, phrase, showing):
                    whim = 1 + self.people.quirk(seat, 1, phrase) / 100
                    self.mind.offer(phrase, -self.odds[enemy, phrase] * whim)
        for at in range(self.mind.count):
            legal.append(self.cells + self.mind.thing(at))
        if len(legal) == 0:
            legal.append(PASS)

    def play(self, move: int, table: Table) -> None:
        self.turns_taken += 1
        if move >= self.cells and self.guess(move - self.cells, table):
            self.end_game(table.seat, table)
            return
        if 0 <= move < self.cells:
            self.shoot(move, table)
        if self.turns_taken == 2 * self.max_turns:
            self.end_game(-1, table)
        else:
            table.next_seat()

    def shoot(self, cell: int, table: Table) -> None:
        enemy = 1 - table.seat
        letter, alike, unseen = self.letters[enemy, cell], 0, 0
        for other in range(self.cells):
            alike += int(self.seen[enemy, other] == letter)
            unseen += int(self.seen[enemy, other] == UNSEEN)
        for phrase in range(self.phrases.size):
            if self.odds[enemy, phrase] > 0:
                length = self.phrases.length(phrase)
                held = self.cells - length if letter == BLANK else 0
                for at in range(length if letter != BLANK else 0):
                    held += int(self.phrases.letter(phrase, at) == letter)
                self.odds[enemy, phrase] *= (held - alike) / unseen
        self.seen[enemy, cell] = letter
        if letter == BLANK:
            table.scores[table.seat if self.blank_point == "shooter" else enemy] += 1
        table.count(self.shot)
        table.count(self.shot_blank, int(letter == BLANK))
        table.say(3)
        table.write(1)

    def guess(self, phrase: int, table: Table) -> bool:
        seat, enemy = table.seat, 1 - table.seat
        table.count(self.guessed)
        table.spend(self.people.seconds_per_find[seat])
        table.say(self.phrases.words(phrase))
        if phrase == self.hidden[enemy]:
            table.scores[seat] += self.phrases.length(phrase) - self.letters_seen(enemy)
            table.count(self.pieced_together, int(not self.knows(seat, phrase)))
            return True
        self.odds[enemy, phrase], self.refused[enemy, phrase] = 0.0, True
        table.scores[seat] -= 1
        table.count(self.guessed_wrong)
        return False

    def end_game(self, winner: int, table: Table) -> None:
        self.games_played += 1
        if self.games_played < self.games:
            self.hide_phrases(table)
        elif self.games > 1:
            table.highest_score_wins(self.series_over)
        elif winner < 0:
            table.draw(self.out_of_turns)
        else:
            table.win(winner, self.got_it)

    def standing(self, seat: int, table: Table) -> float:
        return table.scores[seat] if self.games > 1 else float(self.letters_seen(1 - seat))

    def imagine(self, seat: int, table: Table) -> None:
        enemy, patience = 1 - seat, PATIENCE // 10
        odds = self.odds[enemy].copy()
        while True:
            left, phrase = table.uniform() * odds.sum(), 0
            for other in range(self.phrases.size):
                if odds[other] > 0 and left >= 0:
                    left, phrase = left - odds[other], other
            if self.paths.search(phrase, self.seen[enemy], 1, patience, table):
                break
            if not self.paths.gave_up:
                odds[phrase] = 0.0
            patience += patience // 2 if self.paths.gave_up else 0
        self.hidden[enemy] = phrase
        self.paths.lay(phrase, self.letters[enemy])

    def doubt(self, seat: int, legal: Moves, table: Table) -> float:
        """The odds of a seat's lesser ideas, and of any English that it has not thought of."""
        enemy, total = 1 - seat, 0.0
        missed = 1 - self.well_read[seat] * self.people.recall[seat]
        told = self.phrases.length(self.hidden[enemy]) if self.length_announced else 0
        for phrase in range(self.phrases.size):
            length = self.phrases.length(phrase)
            if told in (0, length):
                total += missed * self.paths.odds_of_any_text(length, self.seen[enemy])
            if self.odds[enemy, phrase] > 0 and self.cells + phrase not in legal:
                if self.knows(seat, phrase) and self.people.notices(seat, phrase, table.turn):
                    total += self.odds[enemy, phrase]
        return total

    @bot(default=True)
    def sleuth(self, legal: Moves, table: Table) -> int:
        """Lays its ideas on the grid, and shoots where they differ most until it is confident."""
        seen, odds = self.seen[1 - table.seat], self.odds[1 - table.seat]
        layouts, weights = np.zeros((self.ideas, self.cells), np.int64), np.zeros(self.ideas)
        favourite, fitting, tried, total = PASS, 0, 0.0, 0.0
        for move in legal:
            if move >= self.cells:
                phrase = move - self.cells
                tried += odds[phrase]
                if self.paths.search(phrase, seen, 1, PATIENCE, table):
                    self.paths.lay(phrase, layouts[fitting])
                    favourite = move if fitting == 0 else favourite
                    weights[fitting] = odds[phrase]
                    fitting, total = fitting + 1, total + odds[phrase]
        if fitting:
            rivals = total + self.doubt(table.seat, legal, table) * total / tried
            if weights[0] >= self.confidence * rivals or legal[0] >= self.cells:
                return favourite
        for cell in legal:
            if 0 <= cell < self.cells:
                worth = 0.0
                for one in range(fitting):
                    for other in range(one):
                        if layouts[one, cell] != layouts[other, cell]:
                            worth += weights[one] * weights[other] / total**2
                for side in range(SIDES):
                    beside = self.paths.neighbours[cell, side]
                    worth += 0.02 * int(beside != OFF_BOARD and seen[beside] >= 0)
                legal.rate(cell, worth)
        return legal.best(table)

    def describe(self, move: int, table: Table) -> str:
        if move >= self.cells:
            return f'guesses "{self.phrases.text[move - self.cells]}"'
        return "is stumped" if move == PASS else f"shoots {cell_name(*divmod(move, self.size))}"

    def announce(self, move: int, table: Table) -> str:
        return self.describe(move, table)

    def symbols(self, owner: int, seat: int, table: Table) -> list[str]:
        """A cell that has been shot is a capital or "#"; any other is small, "." or "?"."""
        known, alphabet = seat in (owner, EVERYONE) or table.over, self.dictionary.alphabet
        return [
            (alphabet + "#")[seen].upper()
            if seen != UNSEEN
            else (alphabet + ".")[letter] * known or "?"
            for letter, seen in zip(self.letters[owner], self.seen[owner])
        ]

    def view(self, seat: int, table: Table) -> str:
        lines = []
        for owner, phrase in enumerate(self.hidden.tolist()):
            told = f"{self.phrases.length(phrase)} letters" if self.length_announced else "a phrase"
            known = seat in (owner, EVERYONE) or table.over
            lines.append(
                f"Seat {owner + 1} hides {repr(self.phrases.text[phrase]) if known else told}"
            )
            lines.append(
                board_text(self.size, self.size, self.symbols(owner, seat, table).__getitem__)
            )
            lines += [f"Not {self.phrases.text[p]!r}" for p in np.flatnonzero(self.refused[owner])]
        return "\n".join([*lines, self.people.view(seat, table)])

    def picture(self, seat: int, table: Table) -> Picture:
        picture = Picture()
        for owner in range(2):
            left = owner * (self.size + 1)
            picture.label(left + (self.size - 1) / 2, -0.85, f"Seat {owner + 1}", owner)
            for cell, symbol in enumerate(self.symbols(owner, seat, table)):
                shade = None if self.seen[owner, cell] == UNSEEN else "#dddddd"
                picture.cell(left + cell % self.size, cell // self.size, symbol.strip(".#"), shade)
        return picture
