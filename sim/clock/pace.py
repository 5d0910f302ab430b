"""How long people take over each act, and how much that varies."""

import math
from dataclasses import dataclass

import numpy as np

from sim.rules import log as acts
from sim.rules.dice import CLOCK, mix, mix_wrapping

HANDLING = (
    *("roll", "extra_die", "spin", "slide", "slide_space", "place"),
    *("shuffle", "card", "mark", "tally", "set_up"),
)


@dataclass(frozen=True)
class Pace:
    """Median seconds for each act. Spreads are standard deviations of natural logarithms.

    `scale` stretches every time. `doubt` is the factor by which the true pace may plausibly be
    faster or slower; talk has a wider one. `fitted_games` counts the real games behind a
    calibrated pace.
    """

    name: str = "typical"
    scale: float = 1.0
    doubt: float = 1.3
    talk_doubt: float = 2.0
    fitted_games: int = 0
    # Fitted to people's timed moves by scripts/fit_pace.py.
    forced_move: float = 2.26
    open_move: float = 5.11
    open_from: float = 8.0
    deepening: float = 0.168
    table_spread: float = 0.347
    person_spread: float = 0.273
    move_spread: float = 0.759
    # Published rates, a minute.
    read_word: float = 60 / 238
    say_word: float = 60 / 183
    write_letter: float = 60 / 68
    # Assumed.
    roll: float = 2.5
    extra_die: float = 0.5
    spin: float = 4.0
    slide: float = 1.0
    slide_space: float = 0.3
    place: float = 1.5
    shuffle: float = 10.0
    card: float = 1.5
    mark: float = 1.0
    tally: float = 0.5
    set_up: float = 30.0
    teaching: float = 1.5
    act_spread: float = 0.35

    def medians(self, events: np.ndarray, game: np.ndarray) -> np.ndarray:
        """Each event's seconds at a table of typical people. `game` numbers the events' games."""
        kind, amount = events[:, acts.KIND], events[:, acts.AMOUNT] / 1000
        once, each = np.zeros(acts.KINDS), np.zeros(acts.KINDS)
        once[acts.ROLL], each[acts.ROLL] = self.roll - self.extra_die, self.extra_die
        once[acts.SLIDE], each[acts.SLIDE] = self.slide, self.slide_space
        each[[acts.SPIN, acts.PLACE, acts.SHUFFLE]] = self.spin, self.place, self.shuffle
        each[[acts.CARD, acts.MARK, acts.TALLY]] = self.card, self.mark, self.tally
        each[[acts.READ, acts.SAY, acts.WRITE]] = self.read_word, self.say_word, self.write_letter
        each[[acts.TALK, acts.SPEND]] = 1.0
        seconds = once[kind] + each[kind] * amount
        decided = kind == acts.DECIDE
        games = game[decided]
        nth = np.arange(len(games)) - np.searchsorted(games, games) + 1
        seconds[decided] = self.thinking(amount[decided], nth)
        return seconds

    def thinking(self, options: np.ndarray, nth: np.ndarray) -> np.ndarray:
        """Seconds for a game's nth decision. Options add time up to `open_from` of them."""
        choice = openness(options, self.open_from)
        growth = math.log(self.open_move / self.forced_move) + self.deepening * depth(nth)
        return self.forced_move * np.exp(choice * growth)

    def slowness(self, seed: int, games: np.ndarray, players: int) -> np.ndarray:
        """A factor for each game and seat, and last for the table as a whole. It holds all game."""
        draws = normals(clock_keys(seed, games)[:, None] - 1 - np.arange(players + 1))
        table = self.table_spread * draws[:, :1]
        return self.scale * np.exp(np.hstack([table + self.person_spread * draws[:, 1:], table]))


def openness(options: np.ndarray, open_from: float) -> np.ndarray:
    return np.minimum(np.log(np.maximum(options, 1)) / math.log(open_from), 1)


def depth(nth: np.ndarray) -> np.ndarray:
    """How far on a decision is: 0 at a game's eighth, and level where the data thins out."""
    return np.log(np.minimum(nth, 24) / 8)


def clock_keys(seed: int, games: np.ndarray) -> np.ndarray:
    return np.asarray(mix_wrapping(mix(mix(seed) + CLOCK) + games))  # type: ignore[arg-type]


def normals(keys: np.ndarray) -> np.ndarray:
    """One standard normal number for each key, by Box and Muller's method."""
    bits = np.asarray(mix_wrapping(keys))  # type: ignore[arg-type]
    radius = np.sqrt(-2 * np.log(((bits >> 31) + 0.5) / 2**31))
    return radius * np.cos((2 * np.pi / 2**31 * (bits & 2**31 - 1)).astype(np.float32))
