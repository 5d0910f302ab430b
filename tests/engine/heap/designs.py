"""Small games, each in another designer's manner."""

import enum
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from sim import Ending, Game, Measure, Role, Rule, Tag, bot, param


@dataclass(frozen=True)
class Spell:
    name: str
    effect: Callable


def steal(game, table):
    rival = table.choose([s for s in range(game.players) if s != table.seat], "a player to rob")
    if game.hands[rival]:
        game.hands[table.seat].append(game.hands[rival].draw_random())


def gain(amount):
    def effect(game, table):
        table.scores[table.seat] += table.choose(range(amount + 1))

    return effect


SPELLS = [Spell("Steal", steal), Spell("Two", gain(2)), Spell("Three", gain(3))]


class Spells(Game):
    players: int = param(3, low=2, high=4)

    def setup(self):
        self.extra = [
            Spell(f"Bolt {n}", lambda game, table, n=n: game.hurt(table.choose([n, 1]), table))
            for n in (2, 3)
        ]

    def start(self, table):
        bonus = table.roll()
        self.parting = Spell("Last", lambda table: self.hurt(bonus * table.choose([0, 1]), table))
        late = Spell("Late", lambda game, table: game.hurt(bonus - table.choose([0, 1]), table))
        self.deck = table.pile([*SPELLS, *self.extra, late] * 2)
        self.hands, self.used = table.hands(), table.pile(face_up=True)
        self.deck.shuffle()
        self.deck.deal(self.hands, 3)

    def hurt(self, amount, table):
        table.scores[table.after(table.seat)] -= amount

    def take_turn(self, table):
        hand = self.hands[table.seat]
        if not hand:
            self.parting.effect(table)
            table.best_score_wins()
            return
        card = table.choose(hand, "a card to play")
        hand.move(card, self.used)
        card.effect(self, table)
        if card.effect is steal and self.deck and 1 < table.choose([0, 2, 5]) < 4:
            aside = table.pile(self.deck.draw(1), owner=table.seat)
            table.scores[table.seat] += len(aside[0].name)

    @bot(default=True)
    def last(self, options, table):
        return options[len(options) - 1]


class Goods(enum.Enum):
    WOOL, ORE, SALT = range(3)


class Size(enum.IntEnum):
    SMALL, LARGE = 1, 9


class Trader:
    limit = 4

    def __init__(self, seat):
        self.seat, self.goods, self.friend = seat, Counter(), None

    @property
    def worth(self):
        return sum((kind.value + 1) * count for kind, count in self.goods.items())


@dataclass
class Town:
    visits: list = field(default_factory=list)
    stalls: set = field(default_factory=set)


class Market(Game):
    players = 3
    derived = ("statistics",)
    sold, gap, first = Rule("a sale"), Measure("the gap"), Tag("the first roll")
    rich = Ending("somebody is rich")
    PRICES = {Goods.WOOL: 1, Goods.ORE: 2.5, Goods.SALT: 3}

    def start(self, table):
        self.traders = [Trader(seat) for seat in range(self.players)]
        self.town, self.statistics = Town(), defaultdict(int)
        self.town.stalls.update(range(0, 90, 8))
        table.tag(self.first, table.roll())

    def take_turn(self, table):
        me = self.traders[table.seat]
        me.friend = table.choose([each for each in self.traders if each is not me])
        for stall in list(self.town.stalls)[:2]:
            kind = table.choose({*Goods} - {Goods(stall % 3)})
            me.goods[kind] += table.choose(list(Size)) % me.limit
            me.friend.goods[kind] += table.chance(0.3)
            self.town.stalls.discard(stall)
            self.town.stalls.add(stall * 7 % 101 + kind.value)
            self.statistics[kind] += 1
            table.count(self.sold)
        self.town.visits.append(me)
        self.score(table)

    def score(self, table):
        table.scores = [
            each.worth + sum(self.PRICES[kind] for kind in each.goods) for each in self.traders
        ]
        if len(self.town.visits) > 4:
            table.best_score_wins(self.rich, tie_break=[len(t.goods) for t in self.traders])

    def finish(self, table):
        table.measure(self.gap, max(table.scores) - min(table.scores))

    @bot(default=True)
    def any_at_all(self, options, table):
        return options.any(table)


class TaxedMarket(Market):
    PRICES = {Goods.WOOL: 4, Goods.ORE: 0, Goods.SALT: 1}

    def take_turn(self, table):
        if table.choose(["pay", "dodge"]) == "pay":
            self.traders[table.seat].limit += 1
        super().take_turn(table)

    def identity(self, table):
        return sum(each.worth * 50**each.seat for each in self.traders)


class Bids(Game):
    players = 4
    north, south = Role("north"), Role("south")

    def start(self, table):
        table.teams = [0, 1, 0, 1]
        self.deck, self.hands = table.pile(range(14)), table.hands()
        self.deck.shuffle()
        self.deck.deal(self.hands, 2)
        self.prize = table.secret(table.roll(3), range(1, 4), 0)

    def play_game(self, table):
        while self.hands[0]:
            bids = table.all_choose(self.hands, "a card to bid")
            for seat in table.each_at_once():
                self.hands[seat].remove(bids[seat])
            best = bids.index(max(bids))
            if self.hands[0]:
                table.scores[best] += len(self.hands[0].could_be(1)) / 10
                self.hands[best].show(to=table.after(best))
                self.hands.pass_left()
            guess = table.secret(table.choose([1, 2, 3], seat=best), [1, 2, 3], best)
            table.scores[best] += table.choose([1, 2], seat=table.after(best)) != guess.show()
        table.scores[0] += self.prize.show() / 2
        table.win(max(range(4), key=lambda seat: table.scores[seat]))

    @bot(default=True)
    def highest(self, options, table):
        return max(options)


class Shells(Game):
    players = 2

    def start(self, table):
        self.pea, self.lifted = table.below(6), set()

    def take_turn(self, table):
        self.lifted.add(shell := table.choose(set(range(6)) - self.lifted))
        if shell == self.pea:
            table.win(table.seat)

    def view(self, seat, table):
        return str(sorted(self.lifted))

    def imagine(self, seat, table):
        left = [shell for shell in range(6) if shell not in self.lifted]
        self.pea = left[table.below(len(left))]

    @bot(default=True)
    def peeking(self, options, table):
        return self.pea
