"""What a game's rules talk to: whose move it is, the dice, the acts, and how it ended."""

import math

import numpy as np

from sim.rules import log as acts
from sim.rules.dice import mix
from sim.rules.log import Log, Script

PLAYING, WON, DRAWN, NO_WINNER, UNFINISHED = range(5)
OUTCOMES = ("playing", "win", "draw", "no winner", "unfinished")
UNSTATED = -1


class Table:
    """Seats are numbered from 0 here, and from 1 wherever a person reads them."""

    derived: tuple[str, ...] = ("turn", "dice", "real", "scripted", "ending")

    def __init__(self, players: int, log: Log, cooperative: bool = False) -> None:
        self.players = players
        self.seat = self.owner = self.turn = self.dice = 0
        self.over = self.real = self.scripted = self.racing = False
        self.fresh = True
        self.stage = acts.PLAY
        self.outcome, self.ending = PLAYING, UNSTATED
        self.winners = self.out = self.resting = 0
        self.timer = self.now = 0.0
        self.scores = np.zeros(players)
        self.roles = np.full(players, UNSTATED, np.int64)
        self.teams = np.zeros(players, np.int64) if cooperative else np.arange(players)
        self.log = log
        self.script = Script()

    # Turns

    def next_seat(self) -> None:
        """End the turn. The next seat that is still in takes a new one."""
        self.give_turn(self.after(self.owner))

    def give_turn(self, seat: int) -> None:
        """End the turn and give a new one to any seat, the same one included."""
        self.hand_to(seat)
        self.owner = seat
        self.fresh = True

    def hand_to(self, seat: int) -> None:
        """Let another seat make the next move, within the same turn."""
        if not 0 <= seat < self.players:
            raise ValueError("there is no such seat: seats run from 0 to players - 1")
        self.seat = seat

    def after(self, seat: int) -> int:
        """The next seat round the table that is still in."""
        for _ in range(self.players):
            seat = seat + 1 if seat + 1 < self.players else 0
            if not self.out >> seat & 1:
                break
        return seat

    def same_decision(self) -> None:
        """The next move is a further step of this decision, and costs no more thought."""
        if self.real:
            self.log.continued = True

    def begin_set_up(self) -> None:
        """From `start`: the moves up to `begin_play` are set-up choices, not turns."""
        self.stage = acts.SET_UP

    def begin_play(self, seat: int = 0) -> None:
        self.stage = acts.PLAY
        self.give_turn(seat)

    def eliminate(self, seat: int) -> None:
        self.out |= 1 << int(seat)
        self.note(acts.OUT, seat, 0.0, 0)

    def is_in(self, seat: int) -> bool:
        return not self.out >> seat & 1

    def seats_in(self) -> int:
        count = 0
        for seat in range(self.players):
            count += 1 - (self.out >> seat & 1)
        return count

    # Acting at once

    def together(self) -> None:
        """What follows happens at the same time, and lasts as long as its slowest seat."""
        if self.real:
            self.log.phases += 1
            self.log.phase = self.log.phases

    def in_turn(self) -> None:
        """End the phase that `together` began."""
        if self.real:
            self.log.phase = acts.IN_TURN

    def race(self, seconds: float) -> None:
        """Every seat now moves at its own speed, until the timer, `halt`, or all `rest`."""
        self.racing = True
        self.timer, self.now = seconds, 0.0
        self.resting = self.out

    def rest(self) -> None:
        """The mover takes no further part in this race."""
        self.resting |= 1 << int(self.seat)

    def halt(self) -> None:
        """Stop the race for everyone. Moves that are under way never land."""
        self.resting = (1 << self.players) - 1

    # Endings

    def win(self, seat: int, ending: int = UNSTATED) -> None:
        """This seat wins, with its team. Call it again for each seat that shares the win."""
        for mate in range(self.players):
            if self.teams[mate] == self.teams[seat]:
                self.winners |= 1 << mate
        self.end(WON, ending)

    def lose(self, seat: int, ending: int = UNSTATED) -> None:
        """Every rival of this seat who is still in wins. Without one, nobody does."""
        self.end(NO_WINNER, ending)
        for rival in range(self.players):
            if self.teams[rival] != self.teams[seat] and self.is_in(rival):
                self.win(rival, ending)

    def draw(self, ending: int = UNSTATED) -> None:
        self.winners = 0
        self.end(DRAWN, ending)

    def nobody_wins(self, ending: int = UNSTATED) -> None:
        self.winners = 0
        self.end(NO_WINNER, ending)

    def highest_score_wins(self, ending: int = UNSTATED) -> None:
        """A top score that rivals share is a draw for everyone."""
        best, tied = -1, False
        for seat in range(self.players):
            if self.is_in(seat) and (best < 0 or self.scores[seat] > self.scores[best]):
                best, tied = seat, False
            elif self.is_in(seat) and self.scores[seat] == self.scores[best]:
                tied = tied or self.teams[seat] != self.teams[best]
        if best < 0:
            self.nobody_wins(ending)
        elif tied:
            self.draw(ending)
        else:
            self.win(best, ending)

    def end(self, outcome: int, ending: int) -> None:
        self.over = True
        self.outcome, self.ending = outcome, ending

    # Chance

    def below(self, bound: int) -> int:
        """A random integer from 0 to `bound` - 1, which takes no time at the table."""
        if bound < 1:
            raise ValueError("there is nothing to choose from: the bound must be 1 or more")
        self.dice += 1
        if self.scripted:
            self.script.weight /= bound
            return self.script.take(bound)
        return (mix(self.dice) >> 30) * int(bound) >> 32

    def chance(self, probability: float) -> bool:
        if self.scripted:
            happens = self.script.take(2) == 0
            share = min(max(probability, 0.0), 1.0)
            self.script.weight *= share if happens else 1 - share
            return happens
        return self.uniform() < probability

    def uniform(self) -> float:
        """A random number between 0 and 1, never either. `solve` cannot list these."""
        if self.scripted:
            self.script.endless = True
        self.dice += 1
        return ((mix(self.dice) >> 10) + 0.5) / 4503599627370496.0

    def normal(self) -> float:
        """A random number with mean 0 and standard deviation 1."""
        return math.sqrt(-2 * math.log(self.uniform())) * math.cos(2 * math.pi * self.uniform())

    def roll(self, sides: int = 6, dice: int = 1) -> int:
        """Throw some dice at once, and get their total."""
        total = 0
        for _ in range(dice):
            total += self.below(sides) + 1
        self.note(acts.ROLL, self.seat, float(dice), total << acts.PIPS_SHIFT | dice * (sides + 1))
        return total

    def spin(self, sectors: int) -> int:
        """Spin a spinner, and get a sector from 0."""
        self.note(acts.SPIN, self.seat, 1.0, 0)
        return self.below(sectors)

    # Acts, which the pace prices in seconds

    def slide(self, spaces: float = 1) -> None:
        """Move a piece over so many spaces."""
        self.act(acts.SLIDE, float(spaces))

    def place(self, pieces: float = 1) -> None:
        """Put down, take away or hand over pieces."""
        self.act(acts.PLACE, float(pieces))

    def shuffle(self) -> None:
        self.act(acts.SHUFFLE, 1.0)

    def handle_cards(self, cards: float = 1) -> None:
        self.act(acts.CARD, float(cards))

    def read(self, words: float) -> None:
        self.act(acts.READ, float(words))

    def say(self, words: float) -> None:
        self.act(acts.SAY, float(words))

    def write(self, letters: float) -> None:
        self.act(acts.WRITE, float(letters))

    def mark(self, strokes: float = 1) -> None:
        """Draw marks or lines with a pen."""
        self.act(acts.MARK, float(strokes))

    def talk(self, seconds: float) -> None:
        """A discussion that typically takes so long."""
        self.act(acts.TALK, float(seconds))

    def tally(self, items: float) -> None:
        """Count things, as in scoring."""
        self.act(acts.TALLY, float(items))

    def spend(self, seconds: float) -> None:
        """An act of the design's own that typically takes so long."""
        self.act(acts.SPEND, float(seconds))

    def act(self, kind: int, amount: float) -> None:
        if self.real and amount != 0:
            self.note(kind, self.seat, amount, 0)

    def note(self, kind: int, seat: int, amount: float, detail: int) -> None:
        if self.real:
            stage = acts.SCORING if self.over else self.stage
            self.log.add(kind, seat, amount, detail, self.turn, stage if self.turn else acts.SET_UP)

    # Columns of the results

    def count(self, rule: int, times: int = 1) -> None:
        if self.real and times != 0:
            self.log.fired[self.log.row, rule] += times
            self.note(acts.FIRED, self.seat, float(times), rule)

    def measure(self, measure: int, value: float) -> None:
        if self.real:
            self.log.measures[self.log.row, measure] = value

    def tag(self, tag: int, value: int) -> None:
        if self.real:
            self.log.tags[self.log.row, tag] = value

    def card_offered(self, card: int, played: bool) -> None:
        """The mover could have played this kind of card, and did or did not."""
        if self.real:
            self.log.cards[self.log.row, card, acts.OFFERED] += 1
            self.log.cards[self.log.row, card, acts.PLAYED] += int(played)

    def card_odds(self, seat: int, card: int, odds: float, dealt: bool) -> None:
        """A random draw for a seat had these odds of being this kind of card, and was or not."""
        if self.real:
            self.log.cards[self.log.row, card, acts.VARIANCE] += odds * (1 - odds)
            self.log.cards[self.log.row, card, acts.DEALT + seat] += int(dealt) - odds
