"""Masquerade: an example of hidden hands. Its cards are in masquerade.csv."""

from sim import Components, DataFile, Ending, InputError, Moves, Rule, Table, bot, data_file, param
from sim.kit.cards import DECK, DISCARDS, CardGame, Cards, effect

NOWHERE = -1


class Masquerade(CardGame):
    """Wear a mask that your neighbour does not hold."""

    components = Components(pieces={"card": 18, "pen": 1})
    rule_sheet = """
        Deal two masks each. On your turn draw one, then play one face up and do what it says.
        Then, if the next player holds the same mask, they show it and you are upstaged; otherwise
        score its power. When the deck runs out, shuffle the discards. After six rounds the
        highest score wins.
    """

    players: int = param(3, "players", low=2, high=4, examples=(2, 4))
    deck: DataFile = data_file("masquerade.csv", "the masks: name, copies, power and effect")
    hand: int = param(2, "cards held between turns", low=1, examples=(3,))
    rounds: int = param(6, "turns for each player", low=1)

    upstaged = Rule("the next player held the same mask")
    midnight = Ending("the last round was played")

    def setup(self) -> None:
        self.cards = Cards(self, self.deck)
        self.power = self.cards.numbers("power")
        self.flocks = self.cards.having("flock")
        self.worn, self.owed_to = 0, NOWHERE
        if self.cards.total <= (dealt := self.players * self.hand):
            raise InputError(f"The deal takes {dealt} cards and leaves none. Add some copies.")

    def start(self, table: Table) -> None:
        self.cards.deal(self.hand, table)

    def begin_turn(self, table: Table) -> None:
        if self.cards.size(DECK) == 0:
            self.cards.shuffle_back(DISCARDS, table)
        self.cards.draw(table.seat, table)

    def play(self, card: int, table: Table) -> None:
        owed_to, self.owed_to = self.owed_to, NOWHERE
        if owed_to == DECK:
            self.cards.put_on_top(card, table.seat, table)
        elif owed_to != NOWHERE:
            self.cards.move(card, table.seat, owed_to, table)
        else:
            self.worn = card
            self.play_card(card, table)
        if self.owed_to == NOWHERE:
            self.make_an_entrance(table)

    def make_an_entrance(self, table: Table) -> None:
        neighbour = table.after(table.seat)
        if self.cards.count(neighbour, self.worn) > 0:
            self.cards.reveal(self.worn, neighbour, table)
            table.count(self.upstaged)
        else:
            table.scores[table.seat] += self.power[self.worn]
            table.write(2)
        self.worn = 0
        if table.turn == self.rounds * self.players:
            table.highest_score_wins(self.midnight)
        else:
            table.next_seat()

    @effect
    def flock(self, card: int, table: Table) -> None:
        table.scores[table.seat] += self.cards.count(DISCARDS, card)

    @effect
    def peek(self, card: int, table: Table) -> None:
        self.cards.peek(table.seat, table, 2)

    @effect
    def spy(self, card: int, table: Table) -> None:
        self.cards.reveal_all(table.after(table.seat), table, table.seat)

    @effect
    def plant(self, card: int, table: Table) -> None:
        self.begin_turn(table)
        self.owed_to = DECK

    @effect
    def trade(self, card: int, table: Table) -> None:
        self.owed_to = table.after(table.seat)
        self.cards.draw(table.seat, table, self.owed_to)

    @bot(default=True)
    def wary(self, legal: Moves, table: Table) -> int:
        """Plays the mask that should score most, and gives away a weak one that is no pair."""
        for card in legal:
            if self.owed_to == NOWHERE:
                risk = self.cards.chance_of(table.seat, table.after(table.seat), card)
                flock = self.cards.count(DISCARDS, card) + 1 if self.flocks[card] else 0
                legal.rate(card, self.power[card] * (1 - risk) + flock + table.uniform())
            else:
                paired = self.cards.count(table.seat, card) > 1 or card == self.worn
                legal.rate(card, -self.power[card] - 5 * paired)
        return legal.best(table)

    def describe(self, card: int, table: Table) -> str:
        return self.in_words(self.cards.card_names[card])

    def announce(self, card: int, table: Table) -> str:
        return self.describe(card, table) if self.owed_to == NOWHERE else self.in_words("a card")

    def in_words(self, card: str) -> str:
        words = {NOWHERE: f"plays {card}", DECK: f"puts {card} on top of the deck"}
        return words.get(self.owed_to, f"gives {card} to seat {self.owed_to + 1}")

    def view(self, seat: int, table: Table) -> str:
        scores = ", ".join(f"{score:g}" for score in table.scores)
        owed = f"\nafter {self.cards.card_names[self.worn]}, a card must be given up"
        return f"{self.cards.view(seat, table)}\nscores: {scores}{owed * (self.owed_to != NOWHERE)}"
