"""A pack of cards: all that a design does with one, and asks of it."""

from collections.abc import Mapping

import numpy as np

from sim.errors import InputError, unknown
from sim.kit.cards.declarations import DECK, DISCARDS, HANDS, UNKNOWN, effect_names
from sim.kit.cards.holdings import LOOSE, ON_TOP, ORDERED, Holdings
from sim.kit.cards.knowledge.belief import Belief
from sim.kit.cards.knowledge.ways import card_at
from sim.kit.cards.listing import Listing
from sim.kit.cards.places import Places
from sim.kit.cards.plain import listed
from sim.kit.cards.text import place_in_words
from sim.rules.files import DataFile, Row
from sim.rules.game import EVERYONE, Game
from sim.rules.moves import Moves
from sim.rules.state import fixed
from sim.rules.table import Table

NOT_INLINED = ("_pick", "move_all")


class Cards(Holdings):
    """A pack with one back, all in the deck at first. A card is the number of its kind, from 0.

    A place is a seat (its hand), `DECK`, `DISCARDS` or a declared `Pile`. Everyone sees that a
    card moves; its face is seen by whoever can look at the place that it leaves or reaches.
    """

    def __init__(
        self, design: Game, source: DataFile | Mapping[str, int], open_hands: bool = False
    ) -> None:
        self.listing = Listing(source, effect_names(type(design)))
        self.copies, self.effect = fixed(self.listing.copies), fixed(self.listing.effects)
        self.kinds, self.secret, self.first_column = len(self.copies), True, 0
        super().__init__(design.players, Places(design, open_hands), self.copies)

    @property
    def card_names(self) -> list[str]:
        return self.listing.names

    @property
    def place_names(self) -> dict[int, str]:
        return self._places.names

    @property
    def viewers(self) -> tuple[int, ...]:
        return self._places.viewers

    @property
    def loose(self) -> np.ndarray:
        """By place and card, the copies that have no order."""
        self._deal_imagined()
        return self._loose

    @property
    def known(self) -> np.ndarray:
        """By seat, place and card, the loose copies that are sure. Last come an onlooker's."""
        known = np.zeros((self.players + 1, self.places, self.kinds), np.int16)
        for seat in range(self.players + 1):
            belief = self._belief(seat)
            for place in range(self.places):
                for card in range(self.kinds):
                    known[seat, place, card] = belief.sure_of(self._spots_of(place)[:1], card)
        return known

    # For setup

    def numbers(self, column: str, default: float | None = None) -> np.ndarray:
        """A column of the file, by card. `default` fills cells that are empty, or such as X."""
        return fixed(self.listing.numbers(column, default, Row.number), float)

    def integers(self, column: str, default: int | None = None) -> np.ndarray:
        return fixed(self.listing.numbers(column, default, Row.integer), np.int64)

    def texts(self, column: str) -> list[str]:
        """A column of the file as it was typed, by card."""
        column = self.listing.heading(column)
        return [row.cells[column] for row in self.listing.rows]

    def having(self, effect: str) -> np.ndarray:
        """Whether each card has this effect."""
        if effect not in (known := self.listing.known_effects):
            raise unknown("effect", effect, known)
        return fixed(self.effect == known.index(effect))

    def named(self, name: str) -> int:
        if name not in self.card_names:
            pairs = zip(self.card_names, self.listing.typed_names)
            if kinds := [label for label, typed in pairs if typed == name]:
                raise InputError(f"Several cards are called {name}. Name {' or '.join(kinds)}.")
            raise unknown(f"card of {self.listing.file}", name, self.card_names)
        return self.card_names.index(name)

    # What is where

    def size(self, place: int) -> int:
        return int(self._sizes[place, LOOSE]) + int(self._sizes[place, ORDERED])

    def count(self, place: int, card: int) -> int:
        if self._undealt and not self._places.viewers[place] >> self._memory.dreamer & 1:
            self._deal_imagined()
        count = int(self._loose[place, card])
        if self._ordered_cards and place >= HANDS:
            for index in range(self._sizes[place, ORDERED]):
                count += self._face(place, index) == card
        return count

    def list_cards(self, legal: Moves, place: int) -> None:
        """Append each kind of card in a place, once."""
        for card in range(self.kinds):
            if self.count(place, card) > 0:
                legal.append(card)

    def any_card(self, place: int, table: Table) -> int:
        """One of a place's cards at random. It stays there, and nobody sees it."""
        self._deal_imagined()
        sizes = listed(self._sizes[place])
        at = table.below(_require_cards(sizes[LOOSE] + sizes[ORDERED]))
        if at < sizes[ON_TOP]:
            return self._face(place, at)
        if at < sizes[ON_TOP] + sizes[LOOSE]:
            return card_at(listed(self._loose[place]), at - sizes[ON_TOP])
        return self._face(place, at - sizes[LOOSE])

    # Moving cards

    def deal(self, each: int, table: Table) -> None:
        """Shuffle the deck, and deal so many cards to every seat that is in."""
        self.shuffle(DECK, table)
        for _ in range(each):
            for seat in range(self.players):
                if table.is_in(seat):
                    self.draw(seat, table, DECK)

    def draw(self, to: int, table: Table, source: int = DECK) -> int:
        """Move the top card of a pile, or a random one of a hand, and say which it was."""
        self._deal_imagined()
        seers, sizes = self._seers(source, to), listed(self._sizes[source])
        loose = sizes[LOOSE]
        if sizes[ON_TOP] > 0 or (loose == 0 and sizes[ORDERED] > 0):
            # Its luck was settled earlier, and players may since have steered it: no statistics.
            card = self._face(source, 0)
            self._put(card, self._unstack(source, 0), to, seers)
        else:
            counts = listed(self._loose[source])
            card = card_at(counts, table.below(_require_cards(loose)))
            if table.real and to < HANDS:
                for kind, copies in enumerate(counts):
                    if copies > 0:
                        table.card_odds(to, self.first_column + kind, copies / loose, kind == card)
            self._loose[source, card], self._sizes[source, LOOSE] = counts[card] - 1, loose - 1
            self._put(card, source, to, seers)
        table.handle_cards(1)
        return card

    def move(self, card: int, source: int, to: int, table: Table) -> None:
        """Pass or lay down a chosen card. A pile that it is picked from loses its order on top."""
        seers = self._seers(source, to) | self._witnesses(table)
        self._put(card, self._pick(card, source, table), to, seers)
        table.handle_cards(1)

    def discard(self, card: int, source: int, table: Table) -> None:
        self.move(card, source, DISCARDS, table)

    def put_on_top(self, card: int, source: int, table: Table, pile: int = DECK) -> None:
        """Lay a chosen card where it will be drawn next."""
        _require_pile(pile)
        seers = self._seers(source, pile) | self._witnesses(table)
        self._stack(card, self._pick(card, source, table), pile, 0, seers)
        self._sizes[pile, ON_TOP] += 1
        table.handle_cards(1)

    def put_underneath(self, card: int, source: int, table: Table, pile: int = DECK) -> None:
        """Lay a chosen card where it will be drawn last. It may be one from the pile's own top."""
        _require_pile(pile)
        self._deal_imagined()
        seers, witnesses = self._seers(source, pile), self._witnesses(table)
        index = self._index_of(card, source)
        if source == pile and index < self._sizes[pile, ON_TOP] and not witnesses:
            spot = self._unstack(pile, index)
        else:
            spot = self._pick(card, source, table)
        self._stack(card, spot, pile, int(self._sizes[pile, ORDERED]), seers | witnesses)
        table.handle_cards(1)

    def move_all(self, source: int, to: int, table: Table) -> None:
        """Move a whole hand or pile. What was known to be in it is known to be in the other."""
        if source == to:
            return
        seers = self._seers(source, to) & ~self._places.viewers[source]
        self._loosen(source, ORDERED)
        cards = int(self._sizes[source, LOOSE])
        if cards > 0:
            self._show_loose(source, seers)
            self._memory.pour(source, to)
            for card, copies in enumerate(listed(self._loose[source])):
                self._loose[to, card] += copies
                self._loose[source, card] = 0
            self._sizes[to, LOOSE] += cards
            self._sizes[source, LOOSE] = 0
            table.handle_cards(1)

    def shuffle(self, pile: int, table: Table) -> None:
        self._loosen(pile, ORDERED)
        table.shuffle()

    def shuffle_back(self, source: int, table: Table, pile: int = DECK) -> None:
        """Shuffle a whole hand or pile into the deck."""
        self.move_all(source, pile, table)
        self.shuffle(pile, table)

    # Looking at cards

    def peek(self, seat: int, table: Table, cards: int = 1, pile: int = DECK) -> None:
        """A seat, or `EVERYONE`, sees the top cards of a pile, or as many as there are."""
        _require_pile(pile)
        self._deal_imagined()
        seers = self._mask(seat) | self._places.viewers[pile]
        for depth in range(min(cards, self.size(pile))):
            loose = int(self._sizes[pile, LOOSE])
            if depth == self._sizes[pile, ON_TOP] and loose > 0:
                card = card_at(listed(self._loose[pile]), table.below(loose))
                self._take(card, pile)
                self._stack(card, pile, pile, depth, seers)
                self._sizes[pile, ON_TOP] += 1
            else:
                self._show_ordered(pile, depth, seers)
            table.handle_cards(1)

    def reveal(self, card: int, place: int, table: Table, to: int = EVERYONE) -> None:
        """Show that a place holds this card. It stays there, and a pile loses its order on top."""
        self._loosen(place, ON_TOP)
        if card >= 0 and self._loose[place, card] > 0:
            self._memory.show(card, place, 1, self._mask(to))
        else:
            self._show_ordered(place, self._require_index(card, place), self._mask(to))
        table.handle_cards(1)

    def reveal_all(self, place: int, table: Table, to: int = EVERYONE) -> None:
        """Show a whole hand or pile."""
        self._deal_imagined()
        self._show_loose(place, self._mask(to))
        for index in range(self._sizes[place, ORDERED]):
            self._show_ordered(place, index, self._mask(to))
        table.handle_cards(min(self.size(place), 1))

    # What a seat knows

    def seen_on_top(self, seat: int, depth: int = 0, pile: int = DECK) -> int:
        """The card so far down a pile, if this seat knows that it is there, or else `UNKNOWN`."""
        sizes = listed(self._sizes[pile])
        index = depth if depth < sizes[ON_TOP] else depth - sizes[LOOSE]
        if not 0 <= index < sizes[ORDERED] or sizes[ON_TOP] <= depth < sizes[ON_TOP] + sizes[LOOSE]:
            return UNKNOWN
        if self._looked(pile, index) >> self._row(seat) & 1:
            if seat != self._memory.dreamer:
                self._deal_imagined()
            return self._face(pile, index)
        belief, spot = self._belief(seat), listed(self._spots[pile, index + 1 : index + 2])
        for card in range(self.kinds):
            if belief.sure_of(spot, card) > 0:
                return card
        return UNKNOWN

    def sure_of(self, seat: int, place: int, card: int) -> int:
        """How many copies of a card a place must hold, by what this seat has seen."""
        if not self._is_card(card):
            return 0
        return self._belief(seat).sure_of(self._spots_of(place), card)

    def chance_of(self, seat: int, place: int, card: int) -> float:
        """The chance that a place holds this card, by what this seat has seen."""
        if not self._is_card(card):
            return 0.0
        return self._belief(seat).chance_of(self._spots_of(place), card)

    def imagine(self, seat: int, table: Table) -> None:
        """Deal again every card that this seat cannot see, at the odds that it knows."""
        self._hide_from(seat, table.below(1 << 30))

    def view(self, seat: int, table: Table) -> str:
        places = self.place_names.items()
        return "\n".join(f"{name}: {place_in_words(self, place, seat)}" for place, name in places)

    def _is_card(self, card: int) -> bool:
        if not UNKNOWN <= card < self.kinds:
            raise ValueError("there is no such card: cards run from 0 to cards.kinds - 1")
        return card != UNKNOWN

    def _row(self, seat: int) -> int:
        if not EVERYONE <= seat <= self.players:
            raise ValueError("there is no such seat: seats run from 0 to players - 1")
        return self.players if seat == EVERYONE else seat

    def _mask(self, seat: int) -> int:
        return self.everyone if seat == EVERYONE else 1 << seat

    def _seers(self, source: int, to: int) -> int:
        if to < 0 or source < 0 or self.players <= to < HANDS:
            raise ValueError("there is no such hand: seats run from 0 to players - 1")
        return self._places.viewers[source] | self._places.viewers[to]

    def _witnesses(self, table: Table) -> int:
        """Before any chance or choice, only the rules can have named a card, and all know those."""
        return self.everyone if table._is_foreordained() else 0

    def _belief(self, seat: int) -> Belief:
        if seat != self._memory.dreamer:
            self._deal_imagined()
        return self._memory.belief(self._row(seat))

    def _pick(self, card: int, source: int, table: Table) -> int:
        """Take out a chosen card, and say from which spot."""
        self._deal_imagined()
        if source >= HANDS and not self._witnesses(table):
            self._loosen(source, ON_TOP)
        if card < 0 or self._loose[source, card] == 0:
            return self._unstack(source, self._require_index(card, source))
        self._take(card, source)
        return source


def _require_cards(cards: int) -> int:
    if cards == 0:
        raise ValueError("there is no card there: check cards.size first")
    return cards


def _require_pile(place: int) -> None:
    if place < HANDS:
        raise ValueError("a hand has no top: use move or reveal_all")
