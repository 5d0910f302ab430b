"""The SimPy model of a table: learn, set up, play, score. All times are whole milliseconds."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

import numpy as np
import simpy

from sim.clock.decisions import hand_overs
from sim.clock.pace import Pace, normals
from sim.rules import log as acts
from sim.rules.dice import CLOCK, mix

MINUTE = 60_000


@dataclass
class Timeline:
    """By game: `learn`, `set_up` and `play`. By event: its game, its length and when it ends.

    An event's end counts from the moment that play began. `medians` are the events' seconds at a
    typical table.
    """

    learn: np.ndarray
    set_up: np.ndarray
    play: np.ndarray
    game: np.ndarray
    lasts: np.ndarray
    ends: np.ndarray
    medians: np.ndarray


def time_games(
    events: np.ndarray,
    last_events: np.ndarray,
    slowness: np.ndarray,
    pace: Pace,
    rule_words: int,
    seconds_a_move: float | None = None,
    leans: np.ndarray | None = None,
) -> Timeline:
    """`last_events` says where each game's events end. `slowness` and `leans` are the pace's."""
    games, players = len(last_events), slowness.shape[1] - 1
    game = np.repeat(np.arange(games), np.diff(last_events, prepend=0))
    seat, phase = events[:, acts.SEAT], events[:, acts.PHASE]
    medians, slower = pace.medians(events, game, seconds_a_move), slowness[game, seat]
    if leans is not None:
        talk = np.flatnonzero(events[:, acts.KIND] == acts.TALK)
        slower[talk] *= (pace.talk_doubt / pace.doubt) ** leans[game[talk]]
    lasts = _durations(events, game, medians, slower, pace)

    setting_up = events[:, acts.STAGE] == acts.SET_UP
    starts, lane = lanes_of(events, game, players)
    lanes = np.bincount(lane, lasts, len(starts) * players).astype(np.int64)

    learn = rule_words * pace.say_word * pace.teaching * 1000 * slowness[:, -1]
    unpack = pace.set_up * 1000 * slowness[:, -1]
    tables = _Tables(lanes.reshape(-1, players), phase[starts] > 0, setting_up[starts])
    bounds = np.searchsorted(game[starts], np.arange(games + 1))
    set_up, play = tables.run(learn.astype(np.int64), unpack.astype(np.int64), bounds)

    order = np.argsort(lane, kind="stable")
    ends = np.empty_like(lasts)
    ends[order] = np.cumsum(lasts[order]) - (np.cumsum(lanes) - lanes)[lane[order]]
    ends = np.where(setting_up, 0, ends + np.array(tables.began, np.int64)[lane // players])
    return Timeline(learn.astype(np.int64), set_up, play, game, lasts, ends, medians)


def lanes_of(events: np.ndarray, game: np.ndarray, players: int) -> tuple[np.ndarray, np.ndarray]:
    """Where each stretch starts, and each event's lane. A stretch has as many lanes as seats.

    It is a run of events that are all in turn, in its first lane, or all in one simultaneous phase.
    """
    setting_up = events[:, acts.STAGE] == acts.SET_UP
    together = np.maximum(events[:, acts.PHASE], 0)
    opens = np.ones(len(events), bool)
    opens[1:] = (np.diff(game) != 0) | (np.diff(together) != 0) | np.diff(setting_up)
    lane = (np.cumsum(opens) - 1) * players + np.where(together > 0, events[:, acts.SEAT], 0)
    return np.flatnonzero(opens), lane


def _durations(
    events: np.ndarray, game: np.ndarray, medians: np.ndarray, slowness: np.ndarray, pace: Pace
) -> np.ndarray:
    kind = events[:, acts.KIND]
    spread = np.where(
        (kind == acts.DECIDE) | (kind == acts.TALK), pace.move_spread, pace.act_spread
    )
    noise = np.exp(spread * normals(events[:, acts.KEY] ^ mix(CLOCK)))
    seconds = medians * noise
    if pace.hand_over:
        seconds[hand_overs(events, game)] += pace.hand_over
    lasts = np.rint(seconds * slowness * 1000).astype(np.int64)
    lasts[events[:, acts.PHASE] == acts.RACING] = 0
    raced = (kind == acts.RACE) | (kind == acts.TIMER)
    lasts[raced] = events[raced, acts.AMOUNT]
    return lasts


class _Tables:
    """Every game of a batch as a process on one clock."""

    def __init__(self, lanes: np.ndarray, together: np.ndarray, setting_up: np.ndarray) -> None:
        self.lanes, self.together = lanes.tolist(), together.tolist()
        self.setting_up = setting_up.tolist()
        self.began = [0] * len(lanes)
        self.clock = simpy.Environment()

    def run(self, learn: np.ndarray, unpack: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        plans = zip(learn.tolist(), unpack.tolist(), bounds[:-1].tolist(), bounds[1:].tolist())
        tables = [self.clock.process(self.table(*plan)) for plan in plans]
        self.clock.run()
        return np.array([table.value for table in tables], np.int64).T

    def table(self, learn: int, unpack: int, first: int, last: int) -> Generator[Any, Any, Any]:
        clock, play = self.clock, 0
        yield clock.timeout(learn + unpack)
        for stretch in range(first, last):
            self.began[stretch], before = play, clock.now
            if self.together[stretch]:
                yield clock.all_of([clock.timeout(busy) for busy in self.lanes[stretch] if busy])
            else:
                yield clock.timeout(self.lanes[stretch][0])
            if not self.setting_up[stretch]:
                play += int(clock.now - before)
        return clock.now - learn - play, play


def longest_waits(events: np.ndarray, line: Timeline, players: int) -> np.ndarray:
    """For each game and seat, the longest stretch of play with nothing to do while still in."""
    kind, waits = events[:, acts.KIND], np.zeros((len(line.play), players), np.int64)
    playing = events[:, acts.STAGE] != acts.SET_UP
    everyone = (kind == acts.RACE) | (kind == acts.TIMER) | (kind == acts.TALK)
    for seat in range(players):
        own = events[:, acts.SEAT] == seat
        busy = playing & (own | everyone) & (line.lasts > 0)
        # A seat that is out is not waiting, so that time counts as one long act.
        out, back = _times_out(events, line, playing & own)
        ended, lasts = line.ends.copy(), line.lasts.copy()
        ended[out], lasts[out], busy[out] = back, back - line.ends[out], True
        busy = np.flatnonzero(busy)
        game = line.game[busy]
        # Kept apart by game, so that one running maximum serves them all.
        offset = game * (int(line.play.max()) + 1)
        ends = np.maximum.accumulate(np.minimum(ended[busy], line.play[game]) + offset) - offset
        before = np.where(np.diff(game, prepend=-1) == 0, np.roll(ends, 1), 0)
        last = np.zeros_like(line.play)
        last[game] = ends
        longest = line.play - last
        np.maximum.at(longest, game, ended[busy] - lasts[busy] - before)
        waits[:, seat] = longest
    return waits


def _times_out(
    events: np.ndarray, line: Timeline, own: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The events at which one seat goes out, and when it is back or the game is over."""
    out, backs = (np.flatnonzero(own & (events[:, acts.KIND] == k)) for k in (acts.OUT, acts.BACK))
    until = line.play[line.game[out]]
    if len(backs):
        following = backs[np.minimum(np.searchsorted(backs, out), len(backs) - 1)]
        returns = (following > out) & (line.game[following] == line.game[out])
        until = np.where(returns, line.ends[following], until)
    return out, until


def longest_sit_out(events: np.ndarray, line: Timeline) -> np.ndarray:
    """For each game, the longest that any seat was out; NaN if none was."""
    longest = np.full(len(line.play), np.nan)
    for seat in np.unique(events[events[:, acts.KIND] == acts.OUT, acts.SEAT]):
        out, until = _times_out(events, line, events[:, acts.SEAT] == seat)
        np.fmax.at(longest, line.game[out], until - line.ends[out])
    return longest
