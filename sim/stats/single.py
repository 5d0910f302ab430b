"""Estimates from one sample of independent games."""

import math
from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np

from sim.stats.scatter import MARKED_LEAN, Scatter, scatter_of

ALPHA = 0.05
# A standard deviation needs so many games, and more by the fourth power of the skew.
GAMES_FOR_SPREAD = 100


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def within(self, least: float, most: float) -> Self:
        return type(self)(*(min(max(figure, least), most) for figure in self))

    def widened(self, other: "Estimate") -> Self:
        return self._replace(low=min(self.low, other.low), high=max(self.high, other.high))


class Rough(Estimate):
    """An estimate from too few games for its interval to be trusted."""


NOTHING = Estimate(math.nan, math.nan, math.nan)


def z_for(alpha: float = ALPHA) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


def t_for(count: int, alpha: float = ALPHA) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 1 - alpha / 2)) if count > 1 else math.inf


def wilson(hits: float, trials: float) -> Estimate:
    if trials <= 0:
        return NOTHING
    z, share = z_for(), min(hits / trials, 1.0)
    centre = (share + z * z / (2 * trials)) / (1 + z * z / trials)
    half = (
        z * math.sqrt(share * (1 - share) / trials + (z / trials) ** 2 / 4) / (1 + z * z / trials)
    )
    low = min(centre - half, _least_share(hits, trials))
    high = max(centre + half, 1 - _least_share(trials - hits, trials))
    return Estimate(float(share), max(low, 0.0), min(high, 1.0))


def _least_share(hits: float, trials: float) -> float:
    """For up to three hits Wilson's lower end is too high, so Poisson's is taken."""
    from scipy.special import gammaincinv

    if hits > 3:
        return 1.0
    return float(gammaincinv(hits, ALPHA)) / trials if hits > 0 else 0.0


def present(values: np.ndarray) -> np.ndarray:
    missing = np.isnan(values) if values.dtype.kind == "f" else np.zeros(0, bool)
    return values[~missing] if missing.any() else values


def interval_of(found: Scatter, alpha: float = ALPHA) -> Estimate:
    t = t_for(found.size, alpha)
    below, above = (t * side if side else 0.0 for side in (found.below, found.above))
    return (Rough if found.rough else Estimate)(found.mean, found.mean - below, found.mean + above)


def mean_of(values: np.ndarray, share: bool = False) -> Estimate:
    """Wilson's interval for a share, else Student's with room for skew. NaNs are left out."""
    values = present(values)
    if not len(values):
        return NOTHING
    if values.dtype == bool or (share and (values == 0).sum() + (values == 1).sum() == len(values)):
        return wilson(float(values.sum()), len(values))
    found = interval_of(scatter_of(values))
    if not share:
        return found
    # Games of a kind that was never seen could lie at either end.
    mean, unseen = found.value, wilson(0, len(values)).high
    ends = Estimate(mean, mean * (1 - unseen), mean + (1 - mean) * unseen)
    return ends.widened(found).within(0, 1)


def count_of(counts: np.ndarray) -> Estimate:
    """A mean count. A rare one is never surer than the share of games that had any."""
    mean, seen = mean_of(counts), mean_of(counts > 0)
    if not seen.value > 0:
        return type(mean)(mean.value, 0.0, seen.high)
    if seen.value < 1 and counts.max() == 1:
        return seen
    if seen.value <= 0.5:
        mean = mean._replace(high=max(mean.high, seen.high * mean.value / seen.value))
    return mean.within(min(float(counts.min()), 0.0), math.inf)


def quantile_of(values: np.ndarray, share: float) -> Estimate:
    """The interval is between two order statistics, so it assumes no shape. Sorts `values`."""
    from scipy.special import bdtrik

    values.sort()
    if not (count := int(np.searchsorted(values, np.nan))):
        return NOTHING
    low, high = (math.ceil(bdtrik(p, count, share)) for p in (ALPHA / 2, 1 - ALPHA / 2))
    at = share * (count - 1)
    below, above = float(values[math.floor(at)]), float(values[math.ceil(at)])
    value = below if below == above or at % 1 == 0 else below + (above - below) * (at % 1)
    return Estimate(
        value,
        float(values[low - 1]) if low >= 1 else 0.0,
        float(values[high]) if high < count else math.inf,
    )


def spread_of(values: np.ndarray) -> Estimate:
    """A standard deviation, with the interval of the mean square. Overwrites `values`."""
    count, plain = len(values), scatter_of(values)
    squares = values.astype(float, copy=False)
    squares -= plain.mean
    squares *= squares
    squares *= count / max(count - 1, 1)
    found = scatter_of(squares)
    # Squares always lean to the right, so what the upper end gains, the lower end partly gives up.
    pull = 0.75 * max(found.lean, 0)
    below = found.below / (pull + math.hypot(1, pull))
    above = max(found.above, found.below * (pull + math.hypot(1, pull)))
    skew = plain.lean * math.sqrt(count) if found.lean > MARKED_LEAN else 0.0
    rough = found.rough or count < GAMES_FOR_SPREAD * max(skew**4, 1)
    variance = interval_of(Scatter(found.mean, below, above, count, rough))
    return type(variance)(*(math.sqrt(max(bound, 0)) for bound in variance))


def standard_error(values: np.ndarray) -> float:
    return float(values.std(ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else 0.0
