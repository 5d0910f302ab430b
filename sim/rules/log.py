"""The record of real games: every act for the clock, and every count for the rows."""

import numpy as np

from sim.rules.dice import mix
from sim.rules.limits import SEATS
from sim.rules.state import Shared, reserve

# Kinds of event. DECIDE opens a human decision and STEP is a later move within one.
DECIDE, STEP, FIRED, OUT, RACE, TIMER, ROLL, SPIN, SLIDE, PLACE = range(10)
SHUFFLE, CARD, READ, SAY, WRITE, MARK, TALK, TALLY, SPEND = range(10, 19)
KINDS = 19
# An event's columns. AMOUNT is in thousandths; DETAIL is the move, the pips or the rule.
KIND, SEAT, AMOUNT, DETAIL, TURN, STAGE, PHASE, KEY = range(8)
# A roll's DETAIL is its total, shifted up past twice the total that was to be expected.
PIPS_SHIFT = 32
SET_UP, PLAY, SCORING = range(3)
# PHASE is IN_TURN, RACING, or the number of a phase in which all seats act at once.
IN_TURN, RACING = 0, -1
OFFERED, PLAYED, VARIANCE, DEALT = range(4)

NO_TAG = -(2**62)
CAPACITY = 2_000_000
BATCH = 500
MOST_OPTIONS = 1000


class Log(Shared):
    """A batch of games. Only the real table writes here; a bot's imagined one never does."""

    def __init__(self, rules: int, measures: int, tags: int, cards: int) -> None:
        self.events = reserve((CAPACITY, 8))
        self.fired = np.zeros((BATCH, rules), np.int64)
        self.measures = np.zeros((BATCH, measures))
        self.tags = np.zeros((BATCH, tags), np.int64)
        self.cards = np.zeros((BATCH, cards, DEALT + SEATS))
        self.turns_of = np.zeros(SEATS, np.int64)
        self.size = self.row = self.stream = self.key = 0
        self.phase = self.phases = 0
        self.decision = -1
        self.continued = False

    def open_game(self, row: int, stream: int) -> None:
        self.row, self.stream, self.key = row, stream, mix(stream)
        self.phase = self.phases = 0
        self.decision = -1
        self.continued = False
        for seat in range(SEATS):
            self.turns_of[seat] = 0

    def open_turn(self, seat: int) -> int:
        """Fresh dice for this seat's next turn, whatever was rolled in any turn before it."""
        self.turns_of[seat] += 1
        self.key = mix(self.stream + int(self.turns_of[seat]) * SEATS + seat)
        return self.key

    def add(self, kind: int, seat: int, amount: float, detail: int, turn: int, stage: int) -> None:
        if not amount >= 0:
            raise ValueError("an act's amount must be zero or more")
        self.key += 1 if kind == DECIDE or kind >= ROLL else 0
        event = self.events[self.size]
        event[KIND], event[SEAT], event[DETAIL] = kind, seat, detail
        event[AMOUNT] = int(amount * 1000 + 0.5)
        event[TURN], event[STAGE], event[PHASE], event[KEY] = turn, stage, self.phase, self.key
        self.size += 1

    def add_move(self, seat: int, options: int, move: int, turn: int, stage: int) -> None:
        """The steps of one decision are priced once, by all the options they span."""
        if self.continued and self.decision >= 0 and self.events[self.decision, SEAT] == seat:
            spanned = int(self.events[self.decision, AMOUNT]) * options
            self.events[self.decision, AMOUNT] = min(spanned, MOST_OPTIONS * 1000)
            self.add(STEP, seat, 0.0, move, turn, stage)
        else:
            self.decision = self.size
            self.add(DECIDE, seat, float(options), move, turn, stage)
        self.continued = False


class Script(Shared):
    """Dictates the dice, so that the solver can walk through every way they might fall."""

    def __init__(self) -> None:
        self.values = np.zeros(64, np.int64)
        self.bounds = np.zeros(64, np.int64)
        self.length = self.used = self.spare = 0
        self.weight = 1.0
        self.endless = False

    def rewind(self) -> None:
        self.used = 0
        self.weight = 1.0

    def take(self, bound: int) -> int:
        if self.used == len(self.values):
            self.endless = True
            self.spare += 1
            return mix(self.spare) % bound
        if self.used == self.length:
            self.values[self.used], self.bounds[self.used] = 0, bound
            self.length += 1
        self.used += 1
        return int(self.values[self.used - 1])

    def advance(self) -> bool:
        """Move on to the next way, like an odometer. False once all have been seen."""
        while self.length > 0:
            self.values[self.length - 1] += 1
            if self.values[self.length - 1] < self.bounds[self.length - 1]:
                return True
            self.length -= 1
        return False
