"""The record of real games: every act for the clock, and every count for the rows."""

import numpy as np

from sim.rules.dice import mix, place_of
from sim.rules.limits import SEATS
from sim.rules.state import Shared, reserve

# Kinds of event. DECIDE opens a human decision and STEP is a later move within one.
DECIDE, STEP, FIRED, OUT, RACE, TIMER, ROLL, SPIN, SLIDE, PLACE = range(10)
SHUFFLE, CARD, READ, SAY, WRITE, MARK, TALK, TALLY, SPEND, BACK = range(10, 20)
KINDS = 20
# An event's columns. AMOUNT is in thousandths; DETAIL is the move, the pips or the rule.
KIND, SEAT, AMOUNT, DETAIL, TURN, STAGE, PHASE, KEY = range(8)
# A roll's DETAIL is its total, shifted up past twice the total that was to be expected.
PIPS_SHIFT = 32
SET_UP, PLAY, SCORING = range(3)
# PHASE is IN_TURN, RACING, or the number of a phase in which all seats act at once.
IN_TURN, RACING = 0, -1
OFFERED, PLAYED, VARIANCE, DEALT = range(4)

NEGATIVE = "an act's amount must be zero or more"
NO_TAG = -(2**62)
CAPACITY = 2_000_000
BATCH = 500
# The solver leaves out any fall of the dice that is less likely than this.
NEGLIGIBLE, MOST_DRAWS = 1e-14, 4096
MOST_OPTIONS = 1000
NOT_INLINED = ("add", "below", "chance")


class Log(Shared):
    """A batch of games. Only the real table writes here; a bot's imagined one never does."""

    def __init__(
        self, rules: int, measures: int, tags: int, cards: int, players: int = SEATS
    ) -> None:
        self.events = reserve((CAPACITY, 8))
        self.fired = np.zeros((BATCH, rules), np.int64)
        self.measures = np.zeros((BATCH, measures))
        self.tags = np.zeros((BATCH, tags), np.int64)
        self.cards = np.zeros((BATCH, cards, DEALT + players))
        self.card_columns: dict[str, int] = {}
        self.turns_of = np.zeros(SEATS, np.int64)
        self.size = self.first = self.row = self.stream = self.key = 0
        self.phase = self.phases = 0
        self.decision = -1
        self.continued = False

    def open_game(self, row: int, stream: int) -> None:
        self.row, self.stream, self.key = row, stream, mix(stream)
        self.first = self.size
        self.phase = self.phases = 0
        self.decision = -1
        self.continued = False
        for seat in range(SEATS):
            self.turns_of[seat] = 0

    def open_turn(self, seat: int) -> int:
        """Fresh dice for this seat's next turn, whatever was rolled in any turn before it."""
        self.turns_of[seat] += 1
        self.key = mix(self.stream + place_of(int(self.turns_of[seat]), seat))
        return self.key

    def add(self, kind: int, seat: int, amount: float, detail: int, turn: int, stage: int) -> None:
        if not amount >= 0:
            raise ValueError(NEGATIVE)
        self.key += 1 if kind == DECIDE or kind >= ROLL else 0
        event = self.events[self.size]
        event[KIND], event[SEAT], event[DETAIL] = kind, seat, detail
        event[AMOUNT] = int(amount * 1000 + 0.5)
        event[TURN], event[STAGE], event[PHASE], event[KEY] = turn, stage, self.phase, self.key
        self.size += 1

    def add_move(self, seat: int, options: int, move: int, turn: int, stage: int) -> None:
        """The steps of one decision are priced once, by all the options they span."""
        begun = self.decision_of(seat) if self.continued else -1
        if begun >= 0:
            self.decision = begun
            spanned = int(self.events[self.decision, AMOUNT]) * options
            self.events[self.decision, AMOUNT] = min(spanned, MOST_OPTIONS * 1000)
            self.add(STEP, seat, 0.0, move, turn, stage)
        else:
            self.decision = self.size
            self.add(DECIDE, seat, float(options), move, turn, stage)
        self.continued = False

    def decision_of(self, seat: int) -> int:
        """The event of a decision that this seat can carry on, or -1.

        Seats that act at the same time do not interrupt each other's thoughts.
        """
        if self.decision >= 0 and self.events[self.decision, SEAT] == seat:
            return self.decision
        at = self.size - 1
        while self.phase > IN_TURN and at >= self.first and self.events[at, PHASE] == self.phase:
            if self.events[at, KIND] == DECIDE and self.events[at, SEAT] == seat:
                return at
            at -= 1
        return -1


class Script(Shared):
    """Dictates the dice, so that the solver can walk through every way they might fall."""

    def __init__(self) -> None:
        self.values = np.zeros(MOST_DRAWS, np.int64)
        self.bounds = np.zeros(MOST_DRAWS, np.int64)
        self.length = self.used = self.spare = 0
        self.weight = 1.0
        self.endless = self.cut_short = False

    def rewind(self) -> None:
        self.used = 0
        self.weight = 1.0
        self.cut_short = False

    def below(self, bound: int) -> int:
        value = self.take(bound)
        self.weight /= bound
        return value

    def chance(self, share: float) -> bool:
        happens = self.take(2) == 0
        self.weight *= share if happens else 1 - share
        return happens

    def take(self, bound: int) -> int:
        """Past a negligible chance the dice fall at random, so that a run of re-rolls ends."""
        if self.weight < NEGLIGIBLE or self.used == MOST_DRAWS:
            self.endless = self.endless or self.weight >= NEGLIGIBLE
            self.cut_short = self.cut_short or self.weight > 0
            self.weight = 0.0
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
