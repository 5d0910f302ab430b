"""Estimates and their 95% intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

ALPHA = 0.05


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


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
    return Estimate(
        float(share), 0.0 if hits == 0 else centre - half, 1.0 if share == 1 else centre + half
    )


def present(values: np.ndarray) -> np.ndarray:
    missing = np.isnan(values) if values.dtype.kind == "f" else np.zeros(0, bool)
    return values[~missing] if missing.any() else values


def mean_of(values: np.ndarray, share: bool = False) -> Estimate:
    """Wilson's interval for a share, else Student's. Games without a value are left out."""
    values = present(values)
    if not len(values):
        return NOTHING
    if values.dtype == bool or (share and bool(((values == 0) | (values == 1)).all())):
        return wilson(float(values.sum()), len(values))
    mean = float(values.mean())
    half = t_for(len(values)) * _standard_error(values) if len(values) > 1 else math.inf
    if share:
        return Estimate(mean, max(mean - half, 0), min(mean + half, 1))
    return Estimate(mean, mean - half, mean + half)


def count_of(counts: np.ndarray) -> Estimate:
    """A mean count. A rare one is never surer than the share of games that had any."""
    mean, seen = mean_of(counts), mean_of(counts > 0)
    if not 0 < (counts > 0).sum():
        return Estimate(mean.value, 0.0, seen.high)
    if seen.value > 0.5:
        return mean
    size = mean.value / seen.value
    return Estimate(mean.value, max(mean.low, 0), max(mean.high, seen.high * size))


def quantile_of(values: np.ndarray, share: float) -> Estimate:
    """The interval is between two order statistics, so it assumes no shape."""
    from scipy.special import bdtrik

    values = np.sort(present(values))
    if not (count := len(values)):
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
    """A standard deviation, with the interval of the mean squared deviation."""
    squares = (values - values.mean()) ** 2 * (len(values) / max(len(values) - 1, 1))
    return Estimate(*(math.sqrt(max(bound, 0)) for bound in mean_of(squares)))


def ratio_of(tops: np.ndarray, bottoms: np.ndarray, alpha: float = ALPHA) -> Estimate:
    """Sum over sum, where each game gives one of each and is one independent draw."""
    if (total := float(bottoms.sum())) <= 0:
        return NOTHING
    ratio = float(tops.sum()) / total
    error = math.sqrt(float(((tops - ratio * bottoms) ** 2).sum())) / total
    half = t_for(int((bottoms > 0).sum()), alpha) * error if error else 0.0
    return Estimate(ratio, ratio - half, ratio + half)


def rate_of(hits: np.ndarray, chances: np.ndarray) -> Estimate:
    """A share of chances that cluster within games: the wider of Wilson's and the ratio's."""
    plain, clustered = wilson(float(hits.sum()), float(chances.sum())), ratio_of(hits, chances)
    low, high = min(plain.low, clustered.low), max(plain.high, clustered.high)
    return Estimate(plain.value, max(low, 0), min(high, 1))


def influence_of(values: np.ndarray) -> np.ndarray:
    """Values with the same mean and standard error, and no gaps, so that they pair game by game."""
    values = values.astype(float)
    there = ~np.isnan(values)
    if there.all() or not there.any():
        return values
    mean = values[there].mean()
    return mean + np.where(there, values - mean, 0) / there.mean()


class Difference(NamedTuple):
    difference: float
    low: float
    high: float
    p: float


def difference_of(changes: np.ndarray, share: bool = False, added: float = 0.0) -> Difference:
    """From each game's change. `added` is any further variance of the mean.

    A share gets half a game more that changed each way (Agresti and Min), so that a handful of
    changed games, or none, is not taken for certainty.
    """
    from scipy.special import stdtr

    count, mean = len(changes), float(changes.mean())
    if count < 2:
        return Difference(mean, -math.inf, math.inf, 1.0)
    error = math.sqrt(_standard_error(changes) ** 2 + added + share / count**2)
    if error < 1e-12:
        return Difference(mean, mean, mean, float(abs(mean) < 1e-9))
    half, p = t_for(count) * error, 2 * float(stdtr(count - 1, -abs(mean) / error))
    return Difference(mean, mean - half, mean + half, p)


def holm(p_values: Sequence[float]) -> list[bool]:
    """Which differences are real, with at most a 5% chance of calling any one so wrongly."""
    real = [False] * len(p_values)
    for rank, index in enumerate(np.argsort(p_values)):
        if not p_values[index] <= ALPHA / (len(p_values) - rank):
            break
        real[index] = True
    return real


def gap_of(wins: Sequence[np.ndarray]) -> Estimate:
    """The best win rate less the worst. The interval allows for having picked those two."""
    pairs = [(a, b) for a in range(len(wins)) for b in range(a)]
    if not pairs:
        return Estimate(0.0, 0.0, 0.0)
    gaps, halves, count = [], [], len(wins[0])
    for a, b in pairs:
        changes = influence_of(wins[a])
        changes -= influence_of(wins[b])
        gaps.append(abs(float(changes.mean())))
        error = math.sqrt(_standard_error(changes) ** 2 + 1 / count**2)
        halves.append(t_for(count, ALPHA / len(pairs)) * error)
    low, high = max(np.subtract(gaps, halves)), max(np.add(gaps, halves))
    return Estimate(max(gaps), max(float(low), 0.0), min(float(high), 1.0))


def _standard_error(values: np.ndarray) -> float:
    return float(values.std(ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else 0.0
