"""Small studies that a worker plays whole. One that would outlast its `patience` gives False."""

import functools
import time
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from sim.clock.pace import Pace
from sim.engine import match
from sim.engine.choice import runner_for
from sim.engine.native.cache import Crash, Uncompiled
from sim.engine.restraint import BINDS, SEAT, Restrainer, Restriction, bond_for
from sim.engine.rows import Columns, columns_of
from sim.engine.runner import Runner
from sim.engine.workshop import new_game
from sim.rules.log import BATCH
from sim.variants.parcel import unpack
from sim.workers.worker import prepared

TIMING_SECONDS = 0.25


def _spans(first: int, count: int, patience: float, most: int) -> Iterator[tuple[int, int]]:
    """Ever larger, for as long as the whole is likely to be played in time."""
    began, done, size = time.perf_counter(), 0, 1
    while done < count:
        yield first + done, (size := min(size, count - done, most))
        done, size, spent = done + size, 3 * size, time.perf_counter() - began
        if spent > patience / 3 and spent * count / done > patience:
            return


def sample(
    parcel: bytes, engine: str, seed: int, pace: Pace, first: int, count: int, patience: float
) -> tuple[Columns, str] | Literal[False]:
    """The rows, and the engine that played them."""
    variant = prepared(parcel, engine, seed)
    parts = [
        columns_of(variant.game, batch, seed, pace)
        for span in _spans(first, count, patience, BATCH)
        for batch in variant.runner.play(seed, *span, pace)
    ]
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return len(columns["game"]) == count and (columns, variant.runner.engine)


def seconds_a_game(parcel: bytes, engine: str, seed: int, pace: Pace) -> float:
    variant = prepared(parcel, engine, seed)
    began, done, size = time.perf_counter(), 0, 1
    while time.perf_counter() - began < TIMING_SECONDS:
        for batch in variant.runner.play(seed, done, size, pace):
            columns_of(variant.game, batch, seed, pace)
        done, size = done + size, min(2 * size, BATCH)
    return (time.perf_counter() - began) / done


def uncompiled(parcel: bytes, engine: str, seed: int) -> tuple[Uncompiled | None]:
    return (prepared(parcel, engine, seed).runner.uncompiled,)


@functools.lru_cache(maxsize=2)
def _in_python(parcel: bytes) -> Runner:
    design, settings, bots = unpack(parcel)
    runner = runner_for(new_game(design, settings), bots, "python")
    vars(runner.match.leads)["before_turn"] = lambda position: None  # `standing` can be slow
    return runner


def restricted(
    parcel: bytes,
    engine: str,
    restriction: Restriction,
    seed: int,
    pace: Pace,
    most_moves: int,
    first: int,
    count: int,
    patience: float,
) -> tuple[np.ndarray, float] | Literal[False]:
    """A row a game: the seat that was bound, and the winners as bits. Then the seconds they took.

    A design on a heap plays in machine code. The other compilers keep no words for an option.
    """
    best = prepared(parcel, engine, seed).runner if engine != "python" else None
    runner = best if best and best.shop.on_heap else _in_python(parcel)
    began, rows = time.perf_counter(), []
    for game, _ in _spans(first, count, patience, 1):
        given = restriction, seed, game, pace, most_moves
        try:
            rows.append(_bound_game(runner, *given))
        except Crash:
            rows.append(_bound_game(_in_python(parcel), *given))
    return len(rows) == count and (np.array(rows), time.perf_counter() - began)


def _bound_game(
    runner: Runner, restriction: Restriction, seed: int, game: int, pace: Pace, most_moves: int
) -> tuple[int, int]:
    played: Any = runner.match
    bond = bond_for(restriction, game, len(runner.bots))
    if runner.shop.on_heap:
        played.bond[:] = bond
        bond = played.bond  # Machine code keeps its progress there.
    else:
        played.overseer = Restrainer(bond, played.real)
    try:
        batch = runner.unchecked_batch(seed, game, 1, pace, most_moves)
    finally:
        bond[BINDS] = 0
    return int(bond[SEAT]), int(batch.results[0, match.WINNERS])
