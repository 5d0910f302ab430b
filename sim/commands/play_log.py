"""A game of `play` as a row of a log for `calibrate`.

The time on the wall is no game's length: bots take none, and nobody handles a piece. What was
really timed is some people's choices. So these are set against the clock's times for the same
choices, and the row holds the minutes that this game would take a table of such people.
"""

import csv
import io
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sim.clock.pace import Pace
from sim.clock.paces import PACES
from sim.clock.timeline import MINUTE, time_games
from sim.commands.calibration.screening import FAR_OFF
from sim.commands.play_chair import Answer
from sim.errors import InputError
from sim.rules import log as acts
from sim.rules.dice import mix
from sim.rules.game import Game
from sim.rules.parameters import spell
from sim.stats.single import z_for
from sim.storage.writing import write_whole

COLUMNS = ("game", "minutes", "turns", "players", "timed_choices", "note")
FEWEST_CHOICES, LEAST_THINKING, MOST_TABLES = 4, 0.25, 200


class NotTimed(Exception):
    """Why a game says nothing that can be trusted about a pace."""


class Timing(NamedTuple):
    """`factor` is the people's time over the clock's, known to within `doubt` times either way."""

    minutes: float
    factor: float
    doubt: float
    choices: int


def timing(
    events: np.ndarray, game: Game, seats: Sequence[int], answers: Sequence[Answer]
) -> Timing:
    """`events` are one whole game's, and `answers` those of the people in `seats`, in order."""
    pace, kind = Pace(), events[:, acts.KIND]
    one_game = np.zeros(len(events), np.int64)
    expected = PACES["screen"].medians(events, one_game)
    own = (kind <= acts.STEP) & np.isin(events[:, acts.SEAT], seats)
    places = np.flatnonzero(own & (events[:, acts.PHASE] != acts.RACING)).tolist()
    taken: dict[int, float] = {}
    for place, answer in zip(places, [answer for answer in answers if not answer.racing]):
        # The clock prices the steps of one decision together.
        decision = place if kind[place] == acts.DECIDE else max(taken)
        seconds = math.nan if answer.seconds is None else answer.seconds
        taken[decision] = taken.get(decision, 0) + seconds
    # The first choice includes a first look at the game, and a forced move is only a key pressed.
    ratios = [
        max(seconds, 1e-3) / expected[place]
        for place, seconds in list(taken.items())[1:]
        if events[place, acts.AMOUNT] > 1000 and not math.isnan(seconds)
    ]
    if len(ratios) < FEWEST_CHOICES:
        raise NotTimed(f"a pace needs {FEWEST_CHOICES} timed choices, and it had {len(ratios)}")
    # The screen's times spread a few timed choices over all the game's, with no one weighing much.
    real = (kind == acts.DECIDE) & (events[:, acts.AMOUNT] > 1000)
    usual = pace.medians(events, one_game, game.seconds_a_move)[real].sum()
    factor = math.exp(np.mean(np.log(ratios))) * expected[real].sum() / max(usual, 1e-3)
    if not 1 / FAR_OFF < factor < FAR_OFF:
        raise NotTimed(f"the choices took {factor:.2g} times as long as people's usually do")
    paced, timer, thinking = _usual_minutes(events, game, pace)
    if thinking < LEAST_THINKING:
        raise NotTimed(f"choosing is only {thinking:.0%} of its time at a table")
    doubt = math.exp(z_for() * pace.move_spread / math.sqrt(len(ratios)))
    return Timing(timer + factor * paced, factor, doubt, len(ratios))


def _usual_minutes(events: np.ndarray, game: Game, pace: Pace) -> tuple[float, float, float]:
    """This game at tables of typical people: less its timers, its timers, and choosing's share."""
    tables = max(min(MOST_TABLES, 100_000 // len(events)), 1)
    many = np.tile(events, (tables, 1))
    many[:, acts.KEY] ^= np.repeat([mix(table) for table in range(tables)], len(events))
    ends = len(events) * np.arange(1, tables + 1)
    line = time_games(many, ends, np.ones((tables, game.players + 1)), pace, 0, game.seconds_a_move)
    lasts = line.lasts * (many[:, acts.STAGE] != acts.SET_UP)
    timer, thinking = (lasts[many[:, acts.KIND] == k].sum() for k in (acts.TIMER, acts.DECIDE))
    timer /= tables * MINUTE
    return line.play.mean() / MINUTE - timer, timer, thinking / max(lasts.sum(), 1)


class LogFile:
    """A CSV file, checked before the game is played. One that exists gains any columns it lacks."""

    def __init__(self, file: str | os.PathLike[str], game: Game) -> None:
        self.path, self.game = Path(file), game
        if game.sampled_moves:
            raise InputError(
                f"{game.name} cannot be timed here: you would pick from a few moves that people "
                "must think of for themselves. Time it at a table, and play without --log."
            )
        self._read()
        nearest = next(
            path for path in (self.path, *self.path.absolute().parents) if os.path.exists(path)
        )
        if not os.access(nearest, os.W_OK) or (nearest != self.path and not nearest.is_dir()):
            raise InputError(f"Cannot write {file}. Choose another place for the log.")

    def _read(self) -> tuple[str, str, list[str]]:
        """The text so far, its delimiter and its columns."""
        try:
            text = self.path.read_bytes().decode() if self.path.exists() else ""
        except (OSError, UnicodeDecodeError):
            text = "unreadable"
        if not text.strip() and self.path.suffix.lower() not in (".xlsx", ".json"):
            return ",".join(COLUMNS) + "\n", ",", list(COLUMNS)
        header = text.lstrip("\ufeff\r\n").partition("\n")[0]
        delimiter = max(",;\t", key=header.count)
        columns = [name.strip(' "\r').casefold() for name in header.split(delimiter)]
        # In a lone column, a comma is a decimal one.
        if "minutes" not in columns or (len(columns) == 1 and "," in text):
            raise InputError(
                f"Cannot add a game to {self.path}. Name a new .csv file, or a UTF-8 one whose "
                "first row names minutes and its other columns."
            )
        lacking = [name for name in COLUMNS if name not in columns]
        header = header.rstrip("\r")
        text = text.replace(header, delimiter.join([header, *lacking]), 1)
        return text + "\n" * (not text.endswith("\n")), delimiter, columns + lacking

    def add(self, timed: Timing, turns: int) -> None:
        text, delimiter, columns = self._read()
        given = self.game._settings.given
        settings = ",".join(f"{k}={spell(value)}" for k, value in given.items() if k != "players")
        note = f"implied by choices at a screen that took {timed.factor:.2f} times the typical"
        name = f"{self.game.name}:{settings}".rstrip(":")
        figures = f"{timed.minutes:.2f}", turns, self.game.players, timed.choices
        cells = dict(zip(COLUMNS, (name, *figures, note)))
        row = io.StringIO()
        ending = "\r\n" if text.endswith("\r\n") else "\n"
        writer = csv.writer(row, delimiter=delimiter, lineterminator=ending)
        writer.writerow([cells.get(column, "") for column in columns])
        write_whole(self.path.resolve(), text + row.getvalue())
