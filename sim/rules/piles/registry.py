"""All the piles and secrets of one game."""

from collections import Counter
from random import Random
from typing import TYPE_CHECKING, Any
from weakref import ref

from sim.rules import limits
from sim.rules.dice import mix
from sim.rules.digests import are_alike
from sim.rules.piles import history
from sim.rules.piles.cards import MOST_CARDS, listed
from sim.rules.piles.deals import Imagined, deal, lots_of, shuffled
from sim.rules.piles.hands import Hands
from sim.rules.piles.history import Event
from sim.rules.piles.kinds import Kinds
from sim.rules.piles.mind import AIR, Mind
from sim.rules.piles.pile import LOOSE, NOBODY, Luck, Pile, cards_from
from sim.rules.piles.seats import mask_of
from sim.rules.piles.secret import Secret

if TYPE_CHECKING:
    from sim.rules.table import Table

# A game this long has its history summed up, so that it cannot fill the memory.
MOST_EVENTS = 20_000
TIDY_EVERY = 64


class Piles:
    """Holds its piles weakly: one that the rules have dropped is back in the box, unseen.

    A card that has been taken out of a pile is *in the air* until it lands in another, or until
    `settle`. The events that lifted it wait in `_lifts`, since who sees it depends on where it
    lands.

    `unimagined` is the seat's bit while an `imagine` has yet to be worked out by `catch_up`.
    """

    __slots__ = (
        *("table", "everyone", "known", "unimagined", "_seed", "_made", "_piles", "_secrets"),
        *("_moment", "_events", "_air", "_air_seers", "_lifts", "has_opened"),
    )

    def __init__(self, table: "Table") -> None:
        self.table, self.everyone = table, (1 << table.players) - 1
        self.known = Kinds([], {})
        self.unimagined = self._seed = self._made = self._events = self._air_seers = 0
        self._piles: list[ref[Pile]] = []
        self._secrets: list[ref[Secret]] = []
        self._moment = history.beginning()
        self._air: list[tuple[int, Luck]] = []
        self._lifts: list[Event] = []
        self.has_opened = False

    # For the rules, through the table

    def pile(self, cards: Any = (), face_up: bool = False, *, owner: int | None = None) -> Pile:
        """A pile of these cards from the top down. An `owner` may look at it."""
        cards, viewers = cards_from(cards), 0 if owner is None else self._own(owner)
        limits.within(len(cards), MOST_CARDS, "cards in a pile")
        owner = NOBODY if owner is None else int(owner)
        pile = self.open(owner, self.everyone if face_up else viewers, False)
        self.land(cards, pile, 0, timed=False)
        return pile

    def hands(self, *, face_up: bool = False, hidden_from_owner: bool = False) -> Hands:
        """An empty hand for each seat."""
        if face_up and hidden_from_owner:
            raise ValueError("hands cannot be both face_up and hidden_from_owner: choose one")
        hands = []
        for seat in range(self.table.players):
            viewers = self.everyone if face_up else 1 << seat
            if hidden_from_owner:
                viewers ^= self.everyone
            is_bag = not hidden_from_owner and viewers != self.everyone
            hands.append(self.open(seat, viewers, is_bag))
        return Hands(hands)

    def secret_value(self, value: Any, among: Any, seat: int | None = None) -> Secret:
        """A value that only `seat`, if any, has seen. The others know what it is among."""
        if not isinstance(among, range):
            among = tuple(listed(among))
            limits.within(len(among), MOST_CARDS, "values for a secret")
            Kinds([], {}).including(among)
        if value not in among:
            raise ValueError(f"the secret {value!r} is not among its possible values: add it")
        seers = 0 if seat is None else mask_of(seat, self.table.players)
        self._made += 1
        secret = Secret(self, self._made, value, among, seers)
        self._secrets = [link for link in self._secrets if link() is not None] + [ref(secret)]
        return secret

    # For the engine

    def settle(self) -> None:
        """Any card that is still outside every pile becomes public."""
        if self._air:
            self._flush(self.everyone)
            self.record((Mind.clear_air, [kind for kind, _ in self._air]))
            self._air = []
        if self.has_opened and self.table.real:
            # Only at a choice can machine code tell which piles the rules have dropped.
            live, self.has_opened = self.live(), False
            self._piles = [ref(pile) for pile in live]
            self._log((Mind.keep, frozenset([AIR, *(pile._number for pile in live)])))
        if self._events > MOST_EVENTS:
            self._moment, self._events = history.summary(self._moment, self.table.players), 0

    def imagine(self, seat: int, table: "Table") -> None:
        """Deal again all that this seat cannot know. The cards are dealt when one is first read."""
        seats = mask_of(seat, table.players)
        if self.unimagined != seats:
            self.catch_up()
        self.settle()
        self.unimagined, self._seed = seats, table.below(1 << 32)
        for secret in self._live_secrets():
            if seats & ~secret._seers:
                at = mix(self._seed << 24 ^ secret._number) % len(secret._among)
                secret._value = secret._among[at]

    @property
    def secret(self) -> bool:
        """Whether a seat lacks any knowledge, beyond the order of cards that are still shuffled."""
        if any(secret._is_hidden() for secret in self._live_secrets()):
            return True
        hidden = [pile for pile in self.live() if pile._cards and pile._viewers != self.everyone]
        if not hidden:
            return False
        self.catch_up()
        seats = (1 << seat for seat in range(self.table.players))
        return self._lacks(self.everyone, hidden) and any(self._lacks(s, hidden) for s in seats)

    def holds(self, card: object) -> bool:
        """Whether this value is, or has been, a card of any pile."""
        return bool(self.known.equal_to(card))

    def kinds(self) -> list[Any]:
        """The distinct cards, in the order in which they came into the game."""
        return self.known.values.copy()

    def __twin__(self, seen: dict[int, Any]) -> "Piles":
        if (twin := seen.get(id(self))) is not None:
            return twin
        twin = seen[id(self)] = object.__new__(Piles)
        twin.table, twin.everyone, twin.known = seen[id(self.table)], self.everyone, self.known
        twin.unimagined, twin._seed, twin._made = self.unimagined, self._seed, self._made
        twin._moment, twin._events, twin._air_seers = self._moment, self._events, self._air_seers
        twin._air, twin._lifts = self._air.copy(), self._lifts.copy()
        twin.has_opened = self.has_opened
        twin._piles = [pile._copy_to(twin, seen) for pile in self.live()]
        twin._secrets = [secret._copy_to(twin, seen) for secret in self._live_secrets()]
        return twin

    def __essence__(self) -> object:
        self.catch_up()
        piles, secrets = self.live(), self._live_secrets()
        things = [p.__essence__() for p in piles], [s.__essence__() for s in secrets]
        if not self._air and not self.secret:
            return things
        masks = [self.everyone, *(1 << seat for seat in range(self.table.players))]
        air = self.known.in_order(kind for kind, _ in self._air)
        minds = [self._knowledge(self.mind(seats), piles) for seats in masks]
        return things, air, minds, [tuple(pile._seers) for pile in piles]

    # For the piles

    def live(self) -> list[Pile]:
        return [pile for link in self._piles if (pile := link()) is not None]

    def open(self, owner: int, viewers: int, is_bag: bool) -> Pile:
        self.catch_up()
        self._made, self.has_opened = self._made + 1, True
        if self._made % TIDY_EVERY == 0:
            self._piles = [ref(pile) for pile in self.live()]
        pile = Pile(self, self._made, owner, viewers, is_bag)
        self._piles.append(ref(pile))
        self._log((Mind.open, pile._number, is_bag))
        return pile

    def record(self, event: Event) -> None:
        if self._lifts:
            self._flush(0)
        self._log(event)

    def lift(self, event: Event, cards: list[tuple[int, Luck]], seers: int) -> None:
        """Cards leave a pile for the air, in one act."""
        self._air_seers = self._air_seers & seers if self._air else seers
        self._air += cards
        self._lifts.append(event)
        self.table.handle_cards(1)

    def land(self, cards: list[Any], pile: Pile, at: int, timed: bool = True) -> None:
        """Cards join a pile: from the air if they are there, and otherwise from outside."""
        if self.unimagined:
            self.catch_up()
        if not cards:
            return
        air, number = self._air.copy(), pile._number
        caught = [self._catch(card, air) for card in cards] if air else [None] * len(cards)
        new = [card for card, found in zip(cards, caught) if found is None]
        if new:
            self.known, kinds = self.known.including(new)
            self.table.handle_cards(timed)
        self._air, seers = air, self._air_seers | pile._viewers
        if len(new) == len(cards):
            pile._put(at, kinds, [self.everyone] * len(kinds))
            self.record((Mind.add, number, at, kinds))
        elif not new and not air:
            kinds = [found[0] for found in caught if found]
            pile._put(at, kinds, [seers] * len(kinds))
            self._flush(pile._viewers)
            self._log((Mind.pour, AIR, number, at, kinds, seers))
        else:
            # The rules may have told the cards apart by their faces, so no seat can follow them.
            for place, found in enumerate(caught, at):
                if found is None:
                    pile._put(place, [kind := kinds.pop(0)], [self.everyone])
                    self.record((Mind.add, number, place, [kind]))
                else:
                    pile._put(place, [found[0]], [seers])
                    self.record((Mind.move, AIR, 0, True, number, place, found[0], seers))
        for found in caught:
            if found and found[1]:
                self.count_luck(pile._owner, found[0], found[1])

    def mind(self, seats: int, settled: bool = False) -> Mind:
        """What these seats know: now, or once the cards in the air have `settled`."""
        if self.unimagined != seats:
            self.catch_up()
        mind = history.mind_at(self._moment, seats, self.everyone)
        if settled and self._air:
            lifts = [(*event[:-1], seats) for event in self._lifts]
            landing = (Mind.clear_air, [kind for kind, _ in self._air])
            return history.after(mind.copy(), [*lifts, landing])
        return history.after(mind.copy(), self._lifts) if self._lifts else mind

    def catch_up(self) -> None:
        """Make the deal that `imagine` promised, if there is one."""
        if not (seats := self.unimagined):
            return
        mind, live = self.mind(seats), self.live()
        self.unimagined = 0
        hidden = {pile._number: pile for pile in live if pile._cards and seats & ~pile._viewers}
        cards, loose, dice = deal(mind, hidden, self._seed), {}, None
        for number, pile in hidden.items():
            if pile._is_bag and len(pile._cards) > 1:
                dice = dice or Random(self._seed)
                cards[number] = shuffled(sorted(cards[number]), dice)
            pile._cards, pile._loose = cards[number].copy(), []
            if not pile._viewers and (places := _unread(mind, pile)):
                loose[number], pile._loose = places, sorted([cards[number][at] for at in places])
                for at in places:
                    pile._cards[at] = LOOSE
        for pile in live:
            if pile._number not in cards:
                cards[pile._number] = pile._cards.copy()
        seers: Any = {pile._number: pile._seers.copy() for pile in live}
        self._log(Imagined(seats, cards, seers, loose))

    def counts_luck(self) -> bool:
        return self.table.real and bool(getattr(self.table.log, "card_columns", None))

    def count_luck(self, seat: int, kind: int, pool: tuple[int, ...]) -> None:
        """A seat drew this kind at random from a pool."""
        if seat == NOBODY or not self.counts_luck():
            return
        columns, names = getattr(self.table.log, "card_columns", {}), self.known.names
        drawn = columns.get(names[kind])
        for column, copies in Counter([columns.get(names[other]) for other in pool]).items():
            if column is not None:
                self.table.card_odds(seat, column, copies / len(pool), column == drawn)

    # The work

    def _own(self, seat: int) -> int:
        if seat == NOBODY:
            raise ValueError("an owner is one seat: for a pile that all can see, use face_up=True")
        return mask_of(seat, self.table.players)

    def _live_secrets(self) -> list[Secret]:
        return [secret for link in self._secrets if (secret := link()) is not None]

    def _log(self, event: Event) -> None:
        self._moment = [self._moment, event, None]
        self._events += 1

    def _flush(self, seers: int) -> None:
        """Record the waiting lifts, whose cards these seats have now seen too."""
        for event in self._lifts:
            self._log((*event[:-1], event[-1] | seers))
        self._lifts = []

    def _catch(self, card: Any, air: list[tuple[int, Luck]]) -> tuple[int, Luck] | None:
        kinds = self.known.equal_to(card)
        for at in range(len(air) - 1, -1, -1):
            if air[at][0] in kinds and are_alike(self.known.values[air[at][0]], card):
                return air.pop(at)
        return None

    def _lacks(self, seats: int, piles: list[Pile]) -> bool:
        mind = self.mind(seats, settled=True)
        for pile in piles:
            slots = mind.piles[pile._number]
            if pile._is_bag or len(pile._loose) == len(slots):
                if not mind.knows_contents(slots):
                    return True
                continue
            loose = [slot for slot, kind in zip(slots, pile._cards) if kind == LOOSE]
            fixed = {slot for slot, kind in zip(slots, pile._cards) if kind != LOOSE}
            if not mind.knows_contents(loose) or not all(map(mind.is_sure, fixed)):
                return True
        return False

    def _knowledge(self, mind: Mind, piles: list[Pile]) -> object:
        """A mind as plain data, less the names of its tokens and of the piles."""
        ranks = {AIR: 0} | {pile._number: rank for rank, pile in enumerate(piles, 1)}
        sure = []
        for number in ranks:
            slots = mind.piles[number]
            places = [at for at, slot in enumerate(slots) if slot < 0]
            in_bag = number in mind.bags
            sure.append(self.known.in_order(~slots[at] for at in places) if in_bag else places)
        lots = []
        for lot in lots_of(mind):
            if not lot.piles.isdisjoint(ranks):
                groups = [
                    [
                        (ranks.get(n, -1), at * (n in ranks and n not in mind.bags))
                        for n, at in group
                    ]
                    for group in lot.places
                ]
                lots.append((groups, lot.side, [self.known.in_order(part) for part in lot.cards]))
        return sure, sorted(lots, key=lambda lot: lot[0])


def _unread(mind: Mind, pile: Pile) -> list[int]:
    """The most places of a pile that are alike to a seat, and that nobody has looked at."""
    groups: dict[int, list[int]] = {}
    for at, slot in enumerate(mind.piles[pile._number]):
        if slot > 0 and not pile._seers[at]:
            groups.setdefault(slot & mind.alive, []).append(at)
    return max(groups.values(), key=len, default=[])
