"""Small designs whose true figures are known by arithmetic."""

import numpy as np

from sim import Components, Ending, Game, Measure, Rule, Tag, assumed, bot, param

ROLL, HOLD = 0, 1


class Coin(Game):
    """Seat 1 wins with chance `bias`, after `length` forced moves of `chore` seconds."""

    components = Components()
    bias = assumed(0.5, between=(0.4, 0.8), low=0, high=1)
    bonus = param(0.0)
    length = param(2, low=1)
    chore = param(0.0)
    heads = Rule("seat 1 won the toss")
    luck = Measure("the toss")
    side = Tag("who won", labels=("first", "second"))
    tossed = Ending("the coin fell")

    def moves(self, legal, table):
        legal.append(0)

    def play(self, move, table):
        table.spend(self.chore)
        if table.turn < self.length:
            table.next_seat()
            return
        toss = table.uniform()
        first = toss < self.bias + self.bonus
        table.count(self.heads, int(first))
        table.measure(self.luck, toss)
        table.tag(self.side, 0 if first else 1)
        table.win(0 if first else 1, self.tossed)

    @bot(default=True)
    def only(self, legal, table):
        return 0


class Nim(Game):
    """Take 1 to 3; the last to take wins. Taking 2 may give another turn."""

    players = param(2, low=1, high=6)
    pile = param(10)
    again = param(False)
    partner = param(False, "the seat after the last to take wins too")

    def moves(self, legal, table):
        for take in range(1, min(self.pile, 3) + 1):
            legal.append(take)

    def play(self, take, table):
        self.pile -= take
        if self.pile == 0:
            table.win(table.seat)
            if self.partner:
                table.win(table.after(table.seat))
        elif self.again and take == 2:
            table.give_turn(table.seat)
        else:
            table.next_seat()


class Offers(Game):
    """Take one of some offers, each worth 6 or nothing. Each setting plants one fault."""

    offers = param(4)
    head_start = param(0)
    prize = param(6)
    noise = param(1)
    opening_weight = param(1)
    stall = param(0.0)
    doom = param(0.0)
    truce = param(0.0)
    forced = param(0.0)
    chore = param(0.0)
    fuss = param(0.0)
    turn_cap = 40
    jackpot = Rule("a six was taken")

    def setup(self):
        self.worth = np.zeros(4, np.int64)
        self.open = 0
        self.endless = False

    def start(self, table):
        table.scores[0] = self.head_start
        self.endless = table.chance(self.stall)

    def begin_turn(self, table):
        self.open = 1 if table.chance(self.forced) else self.offers
        for offer in range(self.open):
            self.worth[offer] = self.prize * table.chance(0.25)

    def moves(self, legal, table):
        for offer in range(self.open):
            legal.append(offer)

    def play(self, offer, table):
        table.scores[table.seat] += self.worth[offer] * (
            self.opening_weight if table.turn <= 2 else 1
        )
        table.count(self.jackpot, int(self.worth[offer] == 6))
        table.spend(self.fuss + self.chore * (table.turn == 3))
        self.worth[:] = 0
        if table.turn < 8 or self.endless:
            table.next_seat()
        elif table.chance(self.doom):
            table.nobody_wins()
        elif table.chance(self.truce):
            table.draw()
        else:
            table.scores[0] += self.noise * (table.uniform() - 0.5)
            table.highest_score_wins()

    @bot(default=True)
    def hasty(self, legal, table):
        """Looks at the first two offers only."""
        return 1 if self.open > 1 and self.worth[1] > self.worth[0] else 0


class Sprint(Game):
    """A race: each move takes `step` seconds and scores 1; whoever reaches `goal` calls a halt."""

    step = param(10.0)
    goal = param(100)
    timer = param(60.0)

    def begin_turn(self, table):
        table.race(self.timer)

    def moves(self, legal, table):
        legal.append(0)

    def duration(self, move, table):
        return self.step * (table.seat + 1)

    def play(self, move, table):
        table.scores[table.seat] += 1
        if table.scores[table.seat] == self.goal:
            table.halt()

    def after_race(self, table):
        table.highest_score_wins()


class Pennies(Game):
    """Both seal a coin, in `steps` steps each. The second seat wins by matching the first's."""

    native = False
    steps = param(1)
    forgetful = param(True)

    def setup(self):
        self.coins = [[], []]

    def begin_turn(self, table):
        if table.seat == 0:
            table.together()

    def moves(self, legal, table):
        legal.append(0)
        legal.append(1)

    def play(self, side, table):
        self.coins[table.seat].append(side)
        if len(self.coins[table.seat]) < self.steps:
            table.same_decision()
        elif table.seat == 0:
            table.spend(20)
            table.next_seat()
        else:
            table.spend(50)
            table.in_turn()
            table.win(int(self.coins[0] == self.coins[1]))

    def view(self, seat, table):
        return str(self.coins[seat] if seat >= 0 else self.coins)

    def imagine(self, seat, table):
        if self.forgetful:
            self.coins[1 - seat] = [table.below(2) for _ in self.coins[1 - seat]]

    @bot
    def peeker(self, legal, table):
        return self.coins[0][0] if table.seat == 1 else legal.any(table)
