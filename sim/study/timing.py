"""Whether a time limit holds, across the sample's doubt and the pace's."""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np

from sim.clock.pace import RANGE
from sim.rules.table import UNFINISHED
from sim.stats.single import Estimate, mean_of, quantile_of

if TYPE_CHECKING:
    from sim.study.study import Study

HOLDS, BROKEN, UNCLEAR, JUDGE = "holds", "broken", "unclear", "judge"
TOLERANCE = 0.05
FAST, AS_SET, SLOW = -1, 0, 1
ROUNDING = 1e-9
ROUND_NUMBERS, SAMPLE, LEAST_NOISE = (3, 5, 8, 10, 15, 20, 30, 50, 100), 100_000, 0.01


@dataclass(frozen=True)
class TimeVerdict:
    """The share over the limit at the pace as set, and at each end of its plausible range.

    `headroom` is the factor on every player's time at which 5% of games go over. `games_to_time`
    is there if timing so many real games is likely to settle an unclear verdict.
    """

    share: Estimate
    fast: Estimate
    slow: Estimate
    headroom: Estimate
    games_to_time: int | None = None

    @property
    def verdict(self) -> str:
        if self.slow.high < TOLERANCE:
            return HOLDS
        return BROKEN if self.fast.low > TOLERANCE else UNCLEAR

    @property
    def hangs_on_pace(self) -> bool:
        """Whether no number of simulated games would settle it."""
        return self.fast.value <= TOLERANCE <= self.slow.value


def _to_end(study: "Study", end: int) -> np.ndarray | int:
    """How far each game must be moved from the error that it drew, to reach an end of the range."""
    return end - study.column("clock.lean") if study.pace.model > 1 else end


def minutes_at(study: "Study", end: int) -> np.ndarray:
    """A timer lasts as long at any pace."""
    minutes = study.column("minutes")
    if end != AS_SET:
        way = _to_end(study, end)
        doubt = study.pace.doubt**way
        minutes = minutes * doubt
        minutes += study.column("clock.talk") * (study.pace.talk_doubt**way - doubt)
        minutes += study.column("clock.timer") * (1 - doubt)
    return minutes


def over_limit(study: "Study", end: int = AS_SET) -> np.ndarray:
    """Unfinished games count as over."""

    def over(games: "Study") -> np.ndarray:
        late = minutes_at(games, end) > study.limit + ROUNDING
        return late | (games.column("outcome") == UNFINISHED)

    return study.by_block(over)


def share_over(study: "Study") -> Estimate:
    share = study.share_of(over_limit(study))
    if not study.pace.fitted_games:
        return share
    fast, slow = (study.share_of(over_limit(study, end)) for end in (FAST, SLOW))
    return Estimate(share.value, fast.low, slow.high)


def _headroom(study: "Study") -> Estimate:
    def room(games: "Study") -> np.ndarray:
        timer = games.column("clock.timer")
        factor = (study.limit - timer) / np.maximum(games.column("minutes") - timer, ROUNDING)
        return np.where(games.column("outcome") == UNFINISHED, 0, np.maximum(factor, 0))

    return quantile_of(study.by_block(room), TOLERANCE)


def time_to_play(study: "Study") -> TimeVerdict:
    fast, slow = (study.share_of(over_limit(study, end)) for end in (FAST, SLOW))
    time = TimeVerdict(share_over(study), fast, slow, _headroom(study))
    if time.verdict != UNCLEAR or not time.hangs_on_pace:
        return time
    return replace(time, games_to_time=_games_to_time(study, time.headroom.value))


def _games_to_time(study: "Study", headroom: float) -> int | None:
    """The fewest after which `calibrate` more likely than not gives one group a clear verdict.

    Log times are taken to be normal: `unknown` is the variance that timing takes away, and `noise`
    the variance from game to game that stays.
    """
    pace = study.pace
    paced = study.by_block(lambda games: games.column("minutes") - games.column("clock.timer"))
    paced = paced[:SAMPLE].clip(1e-3)
    spread, unknown = float(np.log(paced).std()), pace.group_spread**2 + pace.error_spread**2
    in_rows = unknown if pace.model > 1 else pace.group_spread**2
    noise = max(spread**2 - in_rows, LEAST_NOISE)
    if not (headroom > 0 and unknown > 0):
        return None
    margin = math.log(headroom) + NormalDist().inv_cdf(1 - TOLERANCE) * (spread - math.sqrt(noise))
    for games in ROUND_NUMBERS:
        trust = games * unknown / (games * unknown + noise)
        left = RANGE * math.sqrt(unknown * (1 - trust))
        found = NormalDist(margin, math.sqrt(unknown * trust))
        if found.cdf(left) - found.cdf(-left) < 0.5:
            return games
    return None


def time_to_learn(study: "Study", limit: float) -> TimeVerdict:
    def share_at(end: int) -> Estimate:
        def over(games: "Study") -> np.ndarray:
            slower = study.pace.doubt ** _to_end(games, end) if end != AS_SET else 1
            return games.column("clock.learn") * slower > limit

        return mean_of(study.by_block(over))

    shares = share_at(AS_SET), share_at(FAST), share_at(SLOW)
    room = study.by_block(lambda games: limit / np.maximum(games.column("clock.learn"), ROUNDING))
    return TimeVerdict(*shares, quantile_of(room, TOLERANCE))
