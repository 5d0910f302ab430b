"""Differences and gaps between figures that pair game by game."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sim.stats.clustered import FEWEST_BOARDS, Clusters, pooled
from sim.stats.scatter import Scatter, scatter_of
from sim.stats.single import ALPHA, Estimate, interval_of, present, standard_error


def influence_of(values: np.ndarray) -> np.ndarray:
    """Values with the same mean and standard error, and no gaps, so that they pair game by game."""
    values = values.astype(float)
    there = ~np.isnan(values)
    if there.all() or not there.any():
        return values
    mean = values[there].mean()
    return mean + np.where(there, values - mean, 0) / there.mean()


class Difference(NamedTuple):
    """It is `rough` if there were too few games to trust its interval."""

    difference: float
    low: float
    high: float
    p: float
    rough: bool


def difference_of(
    changes: np.ndarray,
    share: bool = False,
    added: float = 0.0,
    boards: Scatter | None = None,
    alpha: float = ALPHA,
) -> Difference:
    """From each game's change, and no surer than it is across `boards`.

    `added` is any further variance of the mean. A share gets half a game more that changed each
    way (Agresti and Min), so that a handful of changed games, or none, is not taken for certainty.
    """
    games = _of_share(changes) if share else scatter_of(changes)
    views = [games]
    if boards:
        # If all went one way on every board, the next board could still go the other.
        views.append(boards.plus((2 * games.mean**2 / boards.size) ** 2 if share else 0.0))
    views = [view.plus(added) for view in views]
    found = interval_of(views[0], alpha).widened(interval_of(views[-1], alpha))
    found = found.within(-1, 1) if share else found
    return Difference(*found, max(map(_p_value, views)), games.rough)


def _of_share(changes: np.ndarray) -> Scatter:
    count, mean = len(changes), float(changes.mean())
    variance = standard_error(changes) ** 2
    # The added games draw the near end towards zero. The far end needs more, since a rare change
    # is often seen less than it should be.
    near = math.sqrt(variance + 1 / count**2) + abs(mean) / (count + 2)
    far = math.sqrt(variance + 3 / count**2)
    return Scatter(mean, near if mean > 0 else far, near if mean < 0 else far, count)


def _p_value(found: Scatter) -> float:
    from scipy.special import stdtr

    error = found.below if found.mean > 0 else found.above
    if found.size < 2 or abs(found.mean) < 1e-9:
        return 1.0
    return 2 * float(stdtr(found.size - 1, -abs(found.mean) / error)) if error else 0.0


def holm(p_values: Sequence[float]) -> list[bool]:
    """Which differences are real, with at most a 5% chance of calling any one so wrongly."""
    real = [False] * len(p_values)
    for rank, index in enumerate(np.argsort(p_values)):
        if not p_values[index] <= ALPHA / (len(p_values) - rank):
            break
        real[index] = True
    return real


def leads_of(
    wins: Sequence[np.ndarray], boards: Clusters | None = None
) -> dict[tuple[int, int], Estimate]:
    """Each win rate less each later one. All the intervals hold at once, 95% of the time."""
    pairs, leads = list(itertools.combinations(range(len(wins)), 2)), {}
    for a, b in pairs:
        if wins[a].dtype == wins[b].dtype == bool:
            changes = np.subtract(wins[a], wins[b], dtype=np.int8)
        else:
            changes = influence_of(wins[a])
            changes -= influence_of(wins[b])
        wide = None
        if boards and len(boards.labels) >= FEWEST_BOARDS:
            wide = pooled(float(changes.mean()), [(boards, boards.pulls(changes))])
        found = difference_of(changes, share=True, boards=wide, alpha=ALPHA / len(pairs))
        leads[a, b] = Estimate(found.difference, found.low, found.high)
    return leads


def gap_of(wins: Sequence[np.ndarray], boards: Clusters | None = None) -> Estimate:
    """The best win rate less the worst. The interval allows for having picked those two."""
    leads = leads_of(wins, boards).values()
    sizes = [(abs(value), max(low, -high, 0.0), max(high, -low)) for value, low, high in leads]
    return Estimate(*map(max, zip(*sizes))) if sizes else Estimate(0.0, 0.0, 0.0)


def gaps_by_game(wins: Sequence[np.ndarray]) -> np.ndarray:
    """A number a game, whose mean is the gap."""
    ranked = sorted(wins, key=lambda values: present(values).mean())
    return influence_of(ranked[-1]) - influence_of(ranked[0])
