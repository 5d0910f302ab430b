"""What a worker process does. It imports none of the libraries for results or figures."""

import contextlib
import functools
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sim.bots.spec import PERFECT, RANDOM, SCRIPTED, Bot
from sim.clock.pace import Pace
from sim.engine.audit import Audit
from sim.engine.choice import COMPILE, FEW_POSITIONS, refuse_if_native, runner_for, solved_if_small
from sim.engine.frames import film
from sim.engine.leaks import quick_leak
from sim.engine.mistakes import blamed_on
from sim.engine.native.cache import Crash, Uncompiled, kept
from sim.engine.proof import require_repeatable
from sim.engine.rows import Columns, columns_of
from sim.engine.runner import Runner
from sim.engine.sandbox import Sandbox
from sim.engine.solver import solving
from sim.engine.watchdog import progress, watching
from sim.engine.workshop import new_game
from sim.errors import DesignError
from sim.rules.digests import fingerprint
from sim.rules.game import Game
from sim.rules.log import BATCH
from sim.variants.catalogue import family_of
from sim.variants.parcel import unpack

# Python is worth a word only when it keeps someone waiting this long.
LONG_SECONDS = 15.0
FIRST_MOVES, TRIAL_GAMES = 20, 20


@dataclass
class Chunk:
    """Some consecutive games, and their processor time. `notice` says why Python played them."""

    columns: Columns
    games: int
    in_python: int
    seconds: float
    notice: str
    uncompiled: Uncompiled | None


class Prepared:
    """A variant on the best engine that plays it right."""

    def __init__(self, game: Game, bots: Sequence[Bot], engine: str, seed: int) -> None:
        self.game, self.batch_size = game, 1
        self.audit = Audit(game) if family_of(type(game)) == "own" else None
        self.runner = runner_for(game, bots, engine, seed)
        if self.runner.engine == "python" and not any(bot.kind == PERFECT for bot in bots):
            quick = [bot if bot.script else "random" for bot in bots]
            require_repeatable(runner_for(game, quick, "python"), seed)
        if self.runner.engine == "python" and any(
            bot.kind not in (RANDOM, SCRIPTED) for bot in bots
        ):
            _require_no_foresight(self.runner)


def _require_no_foresight(runner: Runner) -> None:
    if runner.outside.place:
        sandbox = Sandbox(runner.shop.game)
        for step in range(FIRST_MOVES):
            if not (legal := sandbox.legal()):
                break
            runner.outside.require_none_kept(sandbox._position.state())
            sandbox.play(legal[step % len(legal)])


def prepared(parcel: bytes, engine: str, seed: int) -> Prepared:
    """It changes to machine code as soon as another process has compiled that."""
    if (code := _unpacked(parcel, engine, seed).runner.uncompiled) and kept(code.key):
        _unpacked.cache_clear()
    return _unpacked(parcel, engine, seed)


@functools.lru_cache(maxsize=3)
def _unpacked(parcel: bytes, engine: str, seed: int) -> Prepared:
    design, settings, bots = unpack(parcel)
    game = new_game(design, settings)
    if family_of(design) == "own" and fingerprint(game) != fingerprint(new_game(design, settings)):
        raise DesignError(
            f"A mistake in {design.name}: setup gave two different games. It runs once for all "
            "games, so shuffle and deal in start, with the table's chance."
        )
    return Prepared(game, bots, engine, seed)


def play(
    parcel: bytes,
    engine: str,
    seed: int,
    pace: Pace,
    first: int,
    count: int,
    seconds: float,
    known: str = "",
) -> Chunk:
    """As many of these games as fit in about so many seconds, and at least one.

    None, though, if its code is uncompiled and the caller has not `known` that by its key: one game
    may take Python minutes.
    """
    variant = prepared(parcel, engine, seed)
    runner = variant.runner
    if runner.uncompiled and runner.uncompiled.key != known:
        return Chunk({}, 0, 0, 0.0, "", runner.uncompiled)
    parts, done, started, left_before = [], 0, time.perf_counter(), runner.in_python
    worked = time.process_time()
    while done < count and (not done or time.perf_counter() - started < seconds):
        size, began = min(variant.batch_size, count - done), time.perf_counter()
        batches = list(runner.play(seed, first + done, size, pace))
        if variant.audit and (runner.engine == "python" or runner.in_python > left_before):
            for batch in batches:
                variant.audit.check(batch, seed)
        parts += [columns_of(variant.game, batch, seed, pace) for batch in batches]
        done += size
        fitting = size * seconds / 3 / max(time.perf_counter() - began, 1e-6)
        variant.batch_size = int(np.clip(fitting, 1, min(8 * variant.batch_size, BATCH)))
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    in_python = done if runner.engine == "python" else runner.in_python - left_before
    notice = _notice(runner) if 2 * in_python > done else ""
    worked = time.process_time() - worked
    return Chunk(columns, done, in_python, worked, notice, runner.uncompiled)


def _notice(runner: Runner) -> str:
    """What stands between a design and machine code, if the designer could change that."""
    name = runner.shop.game.name
    return (
        runner.why and f"Python is playing {name}. What keeps it from machine code: {runner.why}."
    )


def compile_for(parcel: bytes, seed: int) -> None:
    prepared(parcel, COMPILE, seed)


def engine_for(parcel: bytes, engine: str, seed: int) -> str:
    """The engine that plays a variant whose games were all stored already."""
    return prepared(parcel, engine, seed).runner.engine


def compiles(parcel: bytes, engine: str, seed: int) -> bool:
    """Whether a long job would get the faster kind of machine code, compiled yet or not."""
    runner = prepared(parcel, engine, seed).runner
    code = runner.shop if runner.engine == "native" else runner.uncompiled
    return bool(code and not code.on_heap)


def watch(parcel: bytes, engine: str, seed: int, pace: Pace, number: int) -> dict[str, Any]:
    variant = prepared(parcel, engine, seed)
    batch, name = next(variant.runner.play(seed, number, 1, pace)), variant.game.name
    with blamed_on(name, lambda: f"It happened while showing game {number} of seed {seed}."):
        with watching(f"Showing {name}, with seed {seed},"):
            return film(variant.game, batch, seed, pace)


def solve(parcel: bytes, engine: str, budget: int) -> dict[str, Any]:
    variant, started = prepared(parcel, engine, 0), time.perf_counter()
    runner = variant.runner
    if runner.engine == "python" and runner.outside.place:
        runner.batch(0, 0, TRIAL_GAMES, Pace(), TRIAL_GAMES * FIRST_MOVES)  # refuses outside chance
        _require_no_foresight(runner)
    worth_compiling = runner.uncompiled and not runner.uncompiled.on_heap and budget > FEW_POSITIONS
    solved = solved_if_small(runner.shop) if worth_compiling else None
    if worth_compiling and not solved:
        runner = prepared(parcel, COMPILE, 0).runner
    if runner.shop.on_heap:
        refuse_if_native(runner.shop.game, engine, "`solve` takes such a design only in Python")
        runner = runner.python
    try:
        solved = solved or solving.solve(runner.shop, budget, progress, prune=True)
    except Crash as crash:
        runner = runner.python
        runner.why, solved = str(crash), solving.solve(runner.shop, budget, progress, prune=True)
        refuse_if_native(runner.shop.game, engine, runner.why)
    long = runner.engine == "python" and time.perf_counter() - started > LONG_SECONDS
    found = {k: v for k, v in vars(solved).items() if k != "book"}
    if (audit := variant.audit) and (audit.look() or audit.changed):
        found["caution"] = (
            f"The rules change {' and '.join(sorted(audit.changed))}, outside the position. "
            "Unless that is only a cache, this answer is wrong: make it an attribute in start."
        )
    return found | {"engine": runner.engine, "notice": _notice(runner) if long else ""}


def leak(parcel: bytes) -> str:
    """A secret that reaches the bots, in words. A broken `view` is for a replay to show."""
    design, settings, _ = unpack(parcel)
    with contextlib.suppress(Exception), watching(f"Looking for leaks in {design.name}"):
        return quick_leak(new_game(design, settings))
    return ""
