"""A deck, a hand or any other heap of cards."""

from collections.abc import Callable, Iterable, Iterator
from operator import index
from typing import TYPE_CHECKING, Any
from weakref import ref

from sim.rules.piles.cards import card_name, listed
from sim.rules.piles.mind import AIR, Mind
from sim.rules.piles.seats import EVERYONE, mask_of
from sim.rules.piles.words import in_words

if TYPE_CHECKING:
    from sim.rules.piles.registry import Piles
    from sim.rules.table import Table

LOOSE = NOBODY = -1
ALL: Any = object()
# The cards that a card was drawn from by luck, itself included, if the statistics want them.
Luck = tuple[int, ...] | None


class Pile:
    """A list of cards from the top down, which notes who sees what and goes on the clock.

    `_cards` holds each card's kind. A shuffled place holds `LOOSE` until it is first read, when
    it gets one of `_loose` at random. `_seers` holds who is known to have looked at each card.
    """

    __slots__ = (
        *("_piles", "_number", "_owner", "_viewers", "_is_bag"),
        *("_cards", "_seers", "_loose", "__weakref__"),
    )

    def __init__(self, piles: "Piles", number: int, owner: int, viewers: int, is_bag: bool) -> None:
        self._piles, self._number, self._owner = piles, number, owner
        self._viewers, self._is_bag = viewers, is_bag
        self._cards: list[int] = []
        self._seers: list[int] = []
        self._loose: list[int] = []

    # Reading, which shows no seat anything and takes no time

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.copy())

    def copy(self) -> list[Any]:
        """The cards as a plain list."""
        piles = self._piles
        if piles.unimagined & ~self._viewers:
            piles.catch_up()
        if self._loose:
            self._fix(range(len(self._cards)))
        values = piles.known.values
        return [values[kind] for kind in self._cards]

    def __getitem__(self, at: Any) -> Any:
        piles = self._piles
        if piles.unimagined & ~self._viewers:
            piles.catch_up()
        if type(at) is slice:
            return [piles.known.values[kind] for kind in self._fix(range(len(self))[at])]
        return piles.known.values[self._fix([self._place(at)])[0]]

    def count(self, card: Any) -> int:
        piles = self._piles
        if piles.unimagined & ~self._viewers:
            piles.catch_up()
        count = 0
        for kind in piles.known.equal_to(card):
            count += self._cards.count(kind) + self._loose.count(kind)
        return count

    def __contains__(self, card: Any) -> bool:
        return self.count(card) > 0

    def index(self, card: Any, *span: int) -> int:
        if card not in self:
            raise self._missing(card)
        return self.copy().index(card, *span)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list):
            return len(self) == len(other) and self.copy() == other
        return self is other

    __hash__ = object.__hash__

    def __add__(self, cards: Iterable[Any]) -> list[Any]:
        return [*self, *cards]

    def __radd__(self, cards: Iterable[Any]) -> list[Any]:
        return [*cards, *self]

    # Taking cards out

    def draw(self, count: int | None = None) -> Any:
        """Take the top card, or a list of so many."""
        if count is None:
            return self.pop(0)
        self._require(count)
        return [self.pop(0) for _ in range(count)]

    def draw_random(self) -> Any:
        """Take any card, blind. A pile that nobody sees is mixed, as tiles in a bag are."""
        self._require(1)
        if self._viewers:
            return self.pop(self._piles.table.below(len(self)))
        self._mix()
        return self.pop(0)

    def pop(self, at: int = -1) -> Any:
        """Take the card at a position: by default the last, as from a list."""
        return self._lift(self._place(at), picked=False)

    def remove(self, card: Any) -> None:
        self._lift(self._find(card), picked=True)

    def clear(self) -> None:
        piles = self._piles
        piles.catch_up()
        if self._cards:
            # They are about to be in no order, so the shuffled ones need no dice.
            kinds = [self._loose.pop() if kind == LOOSE else kind for kind in self._cards]
            event = (Mind.pour, self._number, AIR, 0, kinds, self._viewers)
            seers = self._viewers if self._is_bag else _shared(self._seers)
            piles.lift(event, [(kind, None) for kind in kinds], seers)
            self._cards, self._seers = [], []

    def __delitem__(self, at: Any) -> None:
        for place in sorted(range(len(self))[at], reverse=True) if type(at) is slice else [at]:
            self.pop(place)

    # Putting cards in

    def append(self, card: Any) -> None:
        """Put a card last, which is underneath."""
        self._piles.land([card], self, len(self._cards))

    put_underneath = append

    def put_on_top(self, card: Any) -> None:
        self._piles.land([card], self, 0)

    def insert(self, at: int, card: Any) -> None:
        self._piles.land([card], self, len(self._cards[: index(at)]))

    def extend(self, cards: Iterable[Any]) -> None:
        self._piles.land(cards_from(cards), self, len(self._cards))

    def __iadd__(self, cards: Iterable[Any]) -> "Pile":  # type: ignore[misc]
        self.extend(cards)
        return self

    def __setitem__(self, at: Any, card: Any) -> None:
        raise TypeError(
            "a card in a pile cannot be overwritten: use `pop` and `insert`, or `pile.shuffle()`"
        )

    # From pile to pile

    def deal(self, to: "Pile | Iterable[Pile]", count: int = 1) -> None:
        """Give so many cards from the top to a pile, or to each of several in turn."""
        several = isinstance(to, Iterable) and not isinstance(to, Pile)
        targets = [self._partner(pile) for pile in (to if several else [to])]
        self._require(count)
        self._require(count * len(targets))
        self._piles.catch_up()
        for pile in targets * count:
            self._send(0, False, pile, on_top=False)
        self._piles.table.handle_cards(count * len(targets))

    def move(self, card: Any, to: "Pile", on_top: bool = False) -> None:
        """Put a chosen card last in another pile, or on top of it."""
        to = self._partner(to)
        self._send(self._find(card), True, to, on_top)
        self._piles.table.handle_cards(1)

    def move_all(self, to: "Pile", on_top: bool = False) -> None:
        if self._partner(to) is not self and self._cards:
            self._piles.catch_up()
            self._pour(to, 0 if on_top else len(to))
            self._piles.table.handle_cards(1)

    def swap(self, other: "Pile") -> None:
        """Exchange all the cards of two piles."""
        if self._partner(other) is not self:
            pass_round([self, other], 1)

    # Changing the order

    def shuffle(self) -> None:
        if len(self._cards) > 1:
            self._mix()
            self._piles.table.shuffle()

    def sort(self, *, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
        self._piles.catch_up()
        cards = self.copy()
        keys = cards if key is None else [key(card) for card in cards]
        order = sorted(range(len(cards)), key=keys.__getitem__, reverse=reverse)
        self._cards = [self._cards[at] for at in order]
        self._rearranged(followers=_shared(self._seers) & self._piles.everyone)

    # Seeing and telling

    def peek(self, seat: int, count: int = 1) -> list[Any]:
        """A seat or `EVERYONE` looks at the top cards, or as many as there are."""
        seers = mask_of(seat, self._piles.table.players)
        self._require(min(count, len(self)))
        cards = self._reveal(range(min(count, len(self))), seers)
        self._piles.table.handle_cards(len(cards))
        return cards

    def show(self, card: Any = ALL, *, to: int = EVERYONE) -> None:
        """Show one card, or all of them, to a seat or to everyone. They stay where they are."""
        seers = mask_of(to, self._piles.table.players)
        if self._reveal(range(len(self)) if card is ALL else [self.index(card)], seers):
            self._piles.table.handle_cards(1)

    def tell(self, among: Any, *, at: int | None = None, to: int = EVERYONE) -> list[Any]:
        """Say truthfully which cards are among some values, and return those that are.

        `among` is a card, a list of cards or a function of a card. `at` speaks of one position
        alone. Of an ordinary hand, whose order is private, the table hears only how many.
        """
        piles = self._piles
        seers = mask_of(to, piles.table.players)
        piles.catch_up()
        places = range(len(self)) if at is None else [self._place(at)]
        if self._is_bag and len(places) < len(self):
            raise ValueError("only its owner knows the order of a hand: leave out `at`")
        kinds, values = self._fix(places), piles.known.values
        chosen = piles.known.among(among)
        if callable(among) and not piles.holds(among):
            for kind in kinds:  # a function that fails on these cards is a mistake
                among(values[kind])
        if kinds:
            answers = [kind in chosen for kind in kinds]
            piles.record((Mind.tell, self._number, places[0], chosen, answers, seers))
        return [values[kind] for kind in kinds if kind in chosen]

    def could_be(self, seat: int, at: int | None = None) -> list[Any]:
        """The values that a seat has not ruled out for the card at a position, or for any card."""
        piles = self._piles
        seats = mask_of(seat, piles.table.players)
        if not seats & ~self._viewers:
            cards = self.copy() if at is None else [self[at]]
            return list(dict.fromkeys(cards))
        mind = piles.mind(seats)
        slots = mind.piles[self._number]
        if at is not None:
            place = self._place(at)
            slots = slots if self._is_bag else [slots[place]]
        kinds = {kind for slot in set(slots) for kind in mind.kinds_in(slot)}
        return [piles.known.values[kind] for kind in sorted(kinds)]

    def view(self, seat: int, table: "Table") -> str:
        """The pile as a seat knows it. `EVERYONE` asks for the pile as it is."""
        self._piles.catch_up()
        return in_words(self, seat)

    def __repr__(self) -> str:
        return f"<pile: {self.view(EVERYONE, self._piles.table)}>"

    # Copying and comparing

    def __twin__(self, seen: dict[int, Any]) -> "Pile":
        self._piles.__twin__(seen)
        return seen[id(self)]

    def _copy_to(self, piles: "Piles", seen: dict[int, Any]) -> "ref[Pile]":
        twin = seen[id(self)] = object.__new__(Pile)
        twin._piles, twin._number, twin._owner = piles, self._number, self._owner
        twin._viewers, twin._is_bag = self._viewers, self._is_bag
        twin._cards, twin._seers = self._cards.copy(), self._seers.copy()
        twin._loose = self._loose.copy()
        return ref(twin)

    __copy__ = copy

    def __essence__(self) -> object:
        self._piles.catch_up()
        known = self._piles.known
        cards = tuple(() if kind == LOOSE else (known.values[kind],) for kind in self._cards)
        return self._owner, self._viewers, self._is_bag, cards, known.in_order(self._loose)

    # Checks

    def _place(self, at: Any) -> int:
        size = len(self._cards)
        if not hasattr(at, "__index__"):
            raise TypeError(f"{at!r} is not a position: to take out a card, use `remove` or `move`")
        if not -size <= at < size:
            self._require(1)
            raise IndexError(f"there is no position {at}: this pile's run from 0 to {size - 1}")
        return index(at) % size

    def _require(self, count: Any) -> None:
        if not hasattr(count, "__index__") or count < 0:
            raise ValueError(f"{count!r} is not a number of cards: give a whole number, 0 or more")
        if count > len(self._cards):
            state = f"has {len(self)} of the {count} cards needed" if self._cards else "is empty"
            raise IndexError(f"the pile {state}: check `len(pile)` first, or refill it")

    def _missing(self, card: Any) -> ValueError:
        return ValueError(f"{card_name(card)} is not in this pile: check `card in pile` first")

    def _partner(self, pile: Any) -> "Pile":
        if not isinstance(pile, Pile):
            raise TypeError(f"cards go to a pile, such as `hands[seat]`, not to {pile!r}")
        if pile._piles is not self._piles:
            raise ValueError("that pile belongs to another game: make piles in `start`")
        return pile

    # The work

    def _fix(self, places: Iterable[int]) -> list[int]:
        """The kinds at these places, which are settled now if they were still to be drawn."""
        cards, loose, kinds = self._cards, self._loose, []
        for at in places:
            if cards[at] == LOOSE:
                cards[at] = loose.pop(self._piles.table.below(len(loose)))
            kinds.append(cards[at])
        return kinds

    def _find(self, card: Any) -> int:
        """Where a card is. One that is still shuffled is brought to a place without dice."""
        piles = self._piles
        piles.catch_up()
        if self._owner != NOBODY and not self._viewers >> self._owner & 1:
            raise ValueError(
                "its owner cannot see this hand: take a card with `hand.pop(position)`"
            )
        for kind in piles.known.equal_to(card):
            if kind in self._cards:
                return self._cards.index(kind)
            if kind in self._loose:
                self._loose.remove(kind)
                self._cards[at := self._cards.index(LOOSE)] = kind
                return at
        raise self._missing(card)

    def _take(self, at: int, picked: bool, watchers: int) -> tuple[int, int, Luck]:
        """Remove a card. Returns its kind, who is known to have seen it, and its luck."""
        luck = None
        if self._cards[at] == LOOSE:
            luck = tuple(self._loose) if self._piles.counts_luck() else None
            self._fix([at])
        if (picked or self._is_bag) and len(self._cards) > 1:
            followers = _shared(self._seers) & watchers
            self._seers = [followers] * (len(self._cards) - 1)
            return self._cards.pop(at), watchers, luck
        return self._cards.pop(at), self._seers.pop(at) | watchers, luck

    def _put(self, at: int, kinds: list[int], seers: list[int]) -> None:
        if len(kinds) == 1:
            self._cards.insert(at, kinds[0])
        else:
            self._cards[at:at] = kinds
        if self._is_bag:
            # Which of a hand's cards a rival has seen would give away their order.
            common = _shared(seers) & self._seers[0] if self._seers else _shared(seers)
            self._seers = [common | self._viewers] * len(self._cards)
        elif len(seers) == 1:
            self._seers.insert(at, seers[0] | self._viewers)
        else:
            self._seers[at:at] = [seats | self._viewers for seats in seers]

    def _lift(self, at: int, picked: bool) -> Any:
        piles = self._piles
        if piles.unimagined:
            piles.catch_up()
        kind, seers, luck = self._take(at, picked, self._viewers)
        event = (Mind.move, self._number, at, picked, AIR, 0, kind, seers)
        piles.lift(event, [(kind, luck)], seers)
        return piles.known.values[kind]

    def _send(self, at: int, picked: bool, to: "Pile", on_top: bool) -> None:
        kind, seers, luck = self._take(at, picked, self._viewers | to._viewers)
        place = 0 if on_top else len(to._cards)
        to._put(place, [kind], [seers])
        self._piles.record((Mind.move, self._number, at, picked, to._number, place, kind, seers))
        if luck:
            self._piles.count_luck(to._owner, kind, luck)

    def _pour(self, to: "Pile", at: int) -> None:
        if self._loose and (to._viewers or to._is_bag or to._loose):
            self._fix(range(len(self._cards)))
        kinds, seers, watchers = self._cards, self._seers, self._viewers | to._viewers
        if self._is_bag and not to._is_bag and len(kinds) > 1:
            seers = [watchers] * len(kinds)
        if kinds:
            to._put(at, kinds, seers)
            to._loose += self._loose
            self._cards, self._seers, self._loose = [], [], []
            self._piles.record((Mind.pour, self._number, to._number, at, kinds, watchers))

    def _mix(self) -> None:
        self._piles.catch_up()
        if len(self._loose) < len(self._cards) > 1:
            self._loose = sorted(self._loose + [kind for kind in self._cards if kind != LOOSE])
            self._cards = [LOOSE] * len(self._cards)
            self._rearranged()

    def _rearranged(self, followers: int = 0) -> None:
        """Only those who can see the pile, and any `followers`, know its new order."""
        if self._viewers or self._is_bag:
            self._fix(range(len(self._cards)))
        if not self._is_bag:
            seers = self._viewers | followers
            self._seers = [seers] * len(self._cards)
            self._piles.record((Mind.shuffle, self._number))
            if seers:
                self._piles.record((Mind.show, self._number, 0, self._cards.copy(), seers))

    def _reveal(self, places: range | list[int], seers: int) -> list[Any]:
        piles = self._piles
        piles.catch_up()
        kinds = self._fix(places)
        if self._is_bag and len(kinds) < len(self._cards):
            piles.record((Mind.show, self._number, 0, kinds, seers))
        elif kinds:
            for at in places:
                self._seers[at] |= seers
            piles.record((Mind.show, self._number, places[0], kinds, seers))
        return [piles.known.values[kind] for kind in kinds]


def _shared(seers: list[int]) -> int:
    """The seats that have seen every one of some cards."""
    common = -1
    for seats in seers:
        common &= seats
    return common


def cards_from(cards: Any) -> list[Any]:
    if isinstance(cards, Pile):
        raise TypeError("a card cannot be in two piles: move them with `pile.move_all(other)`")
    return listed(cards)


def pass_round(piles: list[Pile], steps: int) -> None:
    """Each pile's cards go to the one so many further on, all at once."""
    registry = piles[0]._piles
    registry.catch_up()
    carriers = [registry.open(NOBODY, pile._viewers, pile._is_bag) for pile in piles]
    for pile, carrier in zip(piles, carriers):
        pile._pour(carrier, 0)
    for at, carrier in enumerate(carriers):
        carrier._pour(piles[(at + steps) % len(piles)], 0)
    registry.table.handle_cards(1)
