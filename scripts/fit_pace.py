"""Fits thinking time to people's timed moves, and cross-validates whole games by variant.

Run: python -m scripts.fit_pace [FOLDER]   (default ../shared/data/human_play)
"""

import itertools
import math
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import sim
from scripts import human_play
from sim.bots.spec import seat_bots
from sim.clock.pace import Pace, depth, openness
from sim.clock.paces import PACES
from sim.engine import match
from sim.engine.choice import native_workshop
from sim.engine.rows import timeline_of
from sim.engine.runner import Batch, Runner
from sim.study.intervals import wilson

FITTED = ("forced_move", "open_move", "open_from", "deepening")
FITTED_SPREADS = ("table_spread", "person_spread", "move_spread")
# Each fold picks the bot's settings, and the share of misread misere games, from these.
CANDIDATES = list(itertools.product((0.05, 0.1, 0.15, 0.25), (1, 2, 4), (0.0, 0.3, 0.6)))
TRIAL_GAMES, PREDICTED_GAMES = 150, 2000


def fit(moves: pd.DataFrame, by_stage: bool = True) -> Pace:
    """Least squares on log seconds. The spreads are covariances of what is left, within matches."""
    moves = moves[moves["seconds"] > 0]
    logs, options, ply = np.log(moves["seconds"].to_numpy()), moves["options"], moves["ply"]

    def attempt(open_from: int) -> tuple[np.ndarray, np.ndarray, int]:
        choice = openness(options.to_numpy(), open_from)
        terms = np.column_stack([np.ones(len(logs)), choice, choice * depth(ply) * by_stage])
        weights = np.linalg.lstsq(terms, logs)[0]
        return logs - terms @ weights, weights, open_from

    left, weights, open_from = min(map(attempt, range(4, 26)), key=lambda a: a[0] @ a[0])
    seats = moves.assign(left=left, square=left**2).groupby(["match", "seat"])
    sums, squares, counts = seats["left"].sum(), seats["square"].sum(), seats.size()
    same_person = ((sums**2 - squares) / (counts * (counts - 1)))[counts > 1].mean()
    same_table = (sums / counts).unstack().dropna().prod(axis=1).mean()
    return replace(
        PACES["screen"],
        forced_move=math.exp(weights[0]),
        open_move=math.exp(weights[0] + weights[1]),
        open_from=open_from,
        deepening=weights[2],
        table_spread=math.sqrt(same_table),
        person_spread=math.sqrt(same_person - same_table),
        move_spread=math.sqrt(left.var() - same_person),
    )


def _play(settings: dict[str, Any], bot: str, games: int) -> tuple[sim.Game, list[Batch]]:
    game = sim.design("line-game")(**settings)
    bots = seat_bots(type(game), 2, bot)
    return game, list(Runner(native_workshop(game, bots), bots).play(0, 0, games, Pace()))


def _moves(batches: list[Batch]) -> np.ndarray:
    return np.concatenate([batch.results[:, match.MOVES] for batch in batches])


def _as_tried(settings: dict[str, Any], candidate: tuple[float, int, float]) -> tuple[Any, str]:
    slip, width, misread = candidate
    reading = {"misread": misread} if settings.get("misere") else {}
    return settings | reading, f"human:slip={slip},width={width}"


def length_errors(variants: dict[str, Any], moves: pd.DataFrame) -> pd.DataFrame:
    """By variant and candidate: the log of the bot's mean moves over people's."""
    people = moves.groupby(["variant", "match"]).size().groupby("variant").mean()
    errors: dict[str, list[float]] = {}
    for name, settings in variants.items():
        tried = {repr(each): each for each in (_as_tried(settings, c) for c in CANDIDATES)}
        means = {key: _moves(_play(*each, TRIAL_GAMES)[1]).mean() for key, each in tried.items()}
        errors[name] = [
            math.log(means[repr(_as_tried(settings, c))] / people[name]) for c in CANDIDATES
        ]
    return pd.DataFrame(errors).T


def _predictions(
    others: pd.DataFrame, game: sim.Game, batches: list[Batch]
) -> dict[str, np.ndarray]:
    def clocked(pace: Pace) -> np.ndarray:
        return np.concatenate([timeline_of(game, batch, 0, pace).play for batch in batches]) / 1000

    pace = fit(others)
    spread = math.hypot(*(getattr(pace, name) for name in FITTED_SPREADS))
    return {
        "The clock": clocked(pace),
        "The clock, without the stage of the game": clocked(fit(others, by_stage=False)),
        "Independent times for each move": clocked(
            replace(pace, table_spread=0, person_spread=0, move_spread=spread)
        ),
        "One fixed time a move": _moves(batches) * others["seconds"].mean(),
    }


def cross_validate(folder: Path, say: Callable[[str], None] = print) -> pd.DataFrame:
    """Each variant is predicted from its rules, with a pace and a bot fitted to the other forty."""
    moves, variants = pd.read_csv(folder / "moves.csv"), human_play.variants(folder)
    real = moves.groupby(["variant", "match"])["seconds"].sum(min_count=1).dropna()
    errors, rows, lengths = length_errors(variants, moves), [], []
    for name, settings in variants.items():
        best = int((errors.drop(name) ** 2).mean().idxmin())
        game, batches = _play(*_as_tried(settings, CANDIDATES[best]), PREDICTED_GAMES)
        lengths.append(errors.loc[name, best])
        seen = real[name].to_numpy()
        for model, guess in _predictions(moves[moves["variant"] != name], game, batches).items():
            low, median, high = np.quantile(guess, [0.05, 0.5, 0.95])
            row = {"model": model, "error": abs(median / np.median(seen) - 1), "games": len(seen)}
            row |= {f"over {m}": (guess > 60 * m).mean() * len(seen) for m in (3, 5)}
            rows.append(row | {"inside": ((low <= seen) & (seen <= high)).sum()})
    say(
        f"Held-out moves a game: the typical variant is off by "
        f"{np.median(abs(np.expm1(lengths))):.1%}"
    )
    for minutes in (3, 5):
        share = wilson((real > 60 * minutes).sum(), len(real))
        say("Observed over {} minutes: {:.1%} ({:.1%} to {:.1%})".format(minutes, *share))
    models = pd.DataFrame(rows).groupby("model", sort=False)
    shares = models[["inside", "over 3", "over 5"]].sum() / len(real)
    return shares.assign(typical_error=models["error"].median(), worst_error=models["error"].max())


def main(folder: str = "../shared/data/human_play") -> None:
    pace = fit(pd.read_csv(Path(folder, "moves.csv")))
    for name in (*FITTED, *FITTED_SPREADS):
        print(f"{name} = {getattr(pace, name):.3g}")
    print(cross_validate(Path(folder)).map("{:.1%}".format).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
