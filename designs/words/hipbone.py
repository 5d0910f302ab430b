"""Hipbone Games, by Charles Cameron, from Kevan Davis's Freeze-Dried Games Pack.

Entries are single words, and an argument is a short chain of dictionary relations. People argue
more freely, and so would score more. Results depend on the model of the players.
"""

import numpy as np

from sim import (
    Ending,
    InputError,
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
from sim.kit.words import NO_WORD, NOUN, load_relations
from sim.kit.words.minds import MOST_IDEAS, MindGame

from ._hipbone_boards import boards_for, place_of

TOPICS = 1000


class Hipbone(MindGame):
    """Fill a network with words, scoring for each neighbour that yours is related to."""

    rule_sheet = """
        Draw a symmetrical network of ten circles, each joined to between two and seven others.
        Take turns to write a word in an empty circle. Score 1 for each filled circle directly
        joined to it, whoever filled that, if you can argue that the two words are related. The
        second move of the game may not be next to the first. When every circle is full, the
        higher score wins.
    """

    circles: int = param(10, "circles on the board", low=2, high=30)
    min_degree: int = param(2, "fewest neighbours that a circle may have", low=0)
    max_degree: int = param(7, "most neighbours that a circle may have", low=0)
    board: str | list[list[int]] = assumed(
        "petersen",
        "petersen, random_symmetric, or pairs of joined circles such as [[1,2],[2,3]]",
        examples=("random_symmetric",),
        accepts=(list,),
    )
    judge: str = param("referee", "who accepts an argument", choices=("referee", "opponent"))
    repeat_words: bool = param(False, "a word may be written twice, and is related to itself")
    relations = data_file(None, "your own links: a table of word, relation and other")
    max_link_steps: int = assumed(2, "relations in an argument", between=(1, 3), low=1, high=6)
    persuasion: float = assumed(
        0.8, "chance that an opponent grants each step", between=(0.6, 0.95), low=0, high=1
    )
    ideas_per_turn: int = assumed(
        50, "words that a player considers", between=(10, 100), low=1, high=MOST_IDEAS
    )

    could_link = Rule("a new word had a filled neighbour")
    argued = Rule("a link was argued", out_of="could_link")
    accepted = Rule("an argument was accepted", out_of="argued")
    full = Ending("every circle was filled")

    def setup(self) -> None:
        super().setup()
        self.links = load_relations(self.dictionary, self.relations)
        self.boards = fixed(boards_for(self.board, self.circles, self.min_degree, self.max_degree))
        if self.dictionary.size < self.circles:
            raise InputError(f"{self.circles} circles need as many words. Give a longer lexicon.")
        # With nothing to link to, a person thinks of an everyday thing.
        things = [w for w in self.links.linked if self.dictionary.tags[w] == NOUN]
        things = [w for w in things if self.links.degree(w) >= 3][:TOPICS]
        self.topics = fixed(things if len(things) >= TOPICS // 10 else self.links.linked)
        self.words = np.full(self.circles, NO_WORD)
        self.writers = np.full(self.circles, -1)
        self.drawn = self.filled = 0

    def start(self, table: Table) -> None:
        super().start(table)
        self.drawn = table.below(len(self.boards))
        table.mark(self.circles + self.boards[self.drawn].sum() / 2)

    def joined(self, circle: int, other: int) -> bool:
        return bool(self.boards[self.drawn, circle, other])

    def neighbours(self, circle: int, filled: bool) -> int:
        count = 0
        for other in range(self.circles):
            count += int(self.joined(circle, other) and (self.words[other] != NO_WORD) == filled)
        return count

    def is_open(self, circle: int) -> bool:
        too_near = self.filled == 1 and self.neighbours(circle, True) > 0
        return self.words[circle] == NO_WORD and not too_near

    def is_allowed(self, word: int) -> bool:
        return self.repeat_words or word not in self.words

    def whim(self, seat: int, occasion: int, options: int) -> int:
        return int(self.people.quirk(seat, self.filled, occasion) * options)

    def association(self, seat: int, word: int, attempt: int) -> int:
        """Where a seat's thoughts wander from a word, by way of words that it knows."""
        for step in range(1 + self.whim(seat, 8 * attempt, self.max_link_steps)):
            if self.links.degree(word) > 0:
                link = self.whim(seat, 8 * attempt + step + 1, self.links.degree(word))
                onward = int(self.links.other[self.links.start[word] + link])
                word = onward if self.people.knows(seat, onward) else word
        return word

    def consider(self, seat: int, word: int) -> None:
        if self.people.finds(seat, word, self.filled) and self.is_allowed(word):
            if not self.mind.holds(word):
                self.mind.offer(word, 0.0)

    def think(self, seat: int) -> None:
        """Gather associations with the words that can still be linked to, then fresh topics."""
        attempts = 2 * self.ideas_per_turn
        self.mind.begin(self.ideas_per_turn)
        for attempt in range(attempts):
            circle = self.whim(seat, 8 * attempt + 7, self.circles)
            if self.words[circle] != NO_WORD and self.neighbours(circle, False) > 0:
                self.consider(seat, self.association(seat, int(self.words[circle]), attempt))
        for attempt in range(attempts):
            topic = self.whim(seat, 8 * attempts + attempt, len(self.topics))
            self.consider(seat, int(self.topics[topic]))
        for word in self.dictionary.commonest[: self.circles]:
            if self.mind.count == 0 and self.is_allowed(int(word)):
                self.mind.offer(int(word), 0.0)

    def moves(self, legal: Moves, table: Table) -> None:
        self.think(table.seat)
        for circle in range(self.circles):
            if self.is_open(circle):
                for at in range(self.mind.count):
                    legal.append(self.mind.thing(at) * self.circles + circle)

    def steps(self, move: int, other: int) -> int:
        """The length of a move's argument to another circle, or -1 if it has none."""
        word, circle = divmod(move, self.circles)
        if self.words[other] == NO_WORD or not self.joined(circle, other):
            return -1
        return self.links.steps(word, int(self.words[other]), self.max_link_steps)

    def chance_accepted(self, steps: int) -> float:
        return 1.0 if self.judge == "referee" else self.persuasion ** float(steps)

    def play(self, move: int, table: Table) -> None:
        word, circle = divmod(move, self.circles)
        table.spend(self.people.mean_seconds(table.seat, self.people.effort(word), 0.0))
        table.write(self.dictionary.length(word))
        table.count(self.could_link, self.neighbours(circle, True))
        for other in range(self.circles):
            steps = self.steps(move, other)
            if steps >= 0:
                table.count(self.argued)
                table.say(6 * steps)
                if self.judge == "referee" or table.chance(self.chance_accepted(steps)):
                    table.scores[table.seat] += 1
                    table.count(self.accepted)
        self.words[circle], self.writers[circle] = word, table.seat
        self.filled += 1
        if self.filled == self.circles:
            table.highest_score_wins(self.full)
        else:
            table.next_seat()

    @bot(default=True)
    def linker(self, legal: Moves, table: Table) -> int:
        """Makes the most links, with a word that is hard to link onward."""
        for move in legal:
            word, circle = divmod(move, self.circles)
            worth = 0.0
            for other in range(self.circles):
                steps = self.steps(move, other)
                if steps >= 0:
                    worth += self.chance_accepted(steps)
            exposed = self.neighbours(circle, False) > 0
            ease = 1 - 1 / (1 + self.links.degree(word)) if exposed else 0.0
            legal.rate(move, worth - ease / 4)
        return legal.best(table)

    def describe(self, move: int, table: Table) -> str:
        word, circle = divmod(move, self.circles)
        arguments = [
            self.links.argument(word, self.words[other], self.max_link_steps) or "the same word"
            for other in range(self.circles)
            if self.steps(move, other) >= 0
        ]
        written = f"writes {self.dictionary.words[word].upper()} in circle {circle + 1}"
        return written + "".join(f" ({argument})" for argument in arguments)

    def announce(self, move: int, table: Table) -> str:
        return self.describe(move, table)

    def entry(self, circle: int) -> str:
        word = self.words[circle]
        return "" if word == NO_WORD else self.dictionary.words[word].upper()

    def view(self, seat: int, table: Table) -> str:
        lines = [
            f"{circle + 1:>2} {self.entry(circle) or '.':<14} "
            f"joins {', '.join(map(str, np.flatnonzero(joins) + 1))}"
            for circle, joins in enumerate(self.boards[self.drawn])
        ]
        return "\n".join([*lines, self.people.view(seat, table)])

    def picture(self, seat: int, table: Table) -> Picture:
        picture = Picture()
        places = [place_of(c, self.circles, self.board == "petersen") for c in range(self.circles)]
        for one, other in np.argwhere(np.triu(self.boards[self.drawn])):
            picture.line(places[one], places[other], colour="grey")
        for circle, (x, y) in enumerate(places):
            writer = int(self.writers[circle])
            picture.dot(x, y, str(circle + 1), "#dddddd" if writer < 0 else writer)
            picture.label(x, y + 0.7, self.entry(circle))
        return picture
