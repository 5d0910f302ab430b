"""Chooses the engine. Both play the same games, so the choice is only about waiting least."""

import contextlib
import importlib
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from sim.bots.spec import LEARNED, PERFECT, PERSON, SEARCH, Bot, Scripted, scripted_bots, seat_bots
from sim.engine.native import cache
from sim.engine.native.availability import why_no_compiler
from sim.engine.native.cache import Crash, NotCompiled, Uncompiled
from sim.engine.native.layout import NotNative
from sim.engine.proof import prove
from sim.engine.runner import Runner
from sim.engine.solver import solving
from sim.engine.traits import hooks, survey
from sim.engine.watchdog import PULSE, progress
from sim.engine.workshop import Workshop
from sim.errors import DesignError, InputError
from sim.notices import notify_once
from sim.rules.game import Game, runs_top_to_bottom

# Beside the user's three engines: as `auto`, but it waits for the compiler.
COMPILE = "compile"
# Seconds of compiling: for any design, for each byte of its bytecode, and once for the engine.
ANY_DESIGN, A_BYTE, THE_ENGINE = 2.5, 1 / 1600, 7.0
# The same for a design that is compiled as it stands, with its proof, and once for all such.
ON_A_HEAP, THE_LIBRARY = 4.0, 25.0
# Python solves a game of so many positions sooner than it could be compiled.
FEW_POSITIONS = 2000
# By design and bots: what last kept it from running on a heap.
_ENDS: WeakKeyDictionary[type, dict[Any, NotNative | NotCompiled]] = WeakKeyDictionary()


def scripts_for(game: Game, bots: Sequence[Bot], all_of_them: bool = True) -> list[Scripted]:
    """Compiling all a design's bots at once spares a compilation for each line-up."""
    scripts = scripted_bots(type(game)) * all_of_them + [bot.script for bot in bots if bot.script]
    return sorted(dict.fromkeys(scripts), key=lambda script: script.name)


def runner_for(game: Game, bots: Any = None, engine: str = COMPILE, seed: int = 0) -> Runner:
    """The one place that chooses an engine. `auto` takes machine code only if it is in the cache.

    A runner in Python has `uncompiled` if compiling might help, or else perhaps `why` it cannot.
    """
    bots, why, uncompiled = seat_bots(type(game), game.players, bots), "", None
    shop: Workshop | None = None
    if any(bot.kind == LEARNED for bot in bots):
        refuse_if_native(game, engine, "the bot learned plays only in Python. Leave out --engine")
    elif lacking := why_no_compiler():
        refuse_if_native(game, engine, f"{lacking}. Leave out --engine, and Python plays it")
    elif engine == "native" or (engine != "python" and game.native):
        try:
            with cache.no_compiling() if engine == "auto" else contextlib.nullcontext():
                prove(shop := compilable(game, bots), bots, seed)
                return Runner(shop, bots)
        except NotCompiled as missing:
            on_heap = missing.on_heap or bool(shop and shop.on_heap)
            uncompiled = Uncompiled(missing.key, _likely_seconds(game, bots, on_heap), on_heap)
        except (NotNative, Crash) as reason:
            why = str(reason)
            refuse_if_native(game, engine, why)
        except DesignError:
            # The proof met a mistake. Whether these games meet it too is for Python to show.
            if engine == "native":
                raise
    shop, kinds = (
        Workshop(game, scripts_for(game, bots, False), native=False),
        {b.kind for b in bots},
    )
    if uncompiled and PERFECT in kinds and not solved_if_small(shop):
        return runner_for(game, bots, COMPILE, seed)
    runner = Runner(shop, bots)
    runner.why, runner.uncompiled = why, uncompiled
    if uncompiled and {PERSON, SEARCH} <= kinds:
        runner.notice = (
            "For bots that think sooner, add --engine native. "
            f"It compiles {game.name} once, in about {uncompiled.seconds:.0f} seconds."
        )
    return runner


def tell_if_no_compiler(engine: str) -> None:
    """For the user's own process, which says it once."""
    if engine == "auto" and (reason := why_no_compiler()):
        notify_once(f"Python plays every game, which can be much slower, since {reason}.")


def refuse_if_native(game: Game, engine: str, reason: str) -> None:
    if engine == "native":
        raise InputError(f"{game.name} cannot run as machine code: {reason}.") from None


def solved_if_small(shop: Workshop) -> solving.Solved | None:
    """None for a game that is large enough to be worth compiling."""
    before = int(progress[PULSE])
    try:
        return solving.solve(shop, FEW_POSITIONS, progress)
    except InputError:
        # A refusal that came before so many steps was not for the game's size.
        if progress[PULSE] - before < FEW_POSITIONS:
            raise
    return None


def _likely_seconds(game: Game, bots: Sequence[Bot], on_heap: bool) -> float:
    if on_heap:
        return ON_A_HEAP + THE_LIBRARY * (not any(cache.folder().glob("library-*[0-9a-f]")))
    scripts = [script.function for script in scripts_for(game, bots)]
    functions = survey(game, hooks(type(game)), *scripts).functions
    size = sum(len(function.__code__.co_code) for function in functions)
    return ANY_DESIGN + A_BYTE * size + THE_ENGINE * (not any(cache.folder().glob("proof-*")))


def compilable(game: Game, bots: Sequence[Bot]) -> Workshop:
    """The first way to machine code that takes the design. Or else raises `NotNative`, saying why.

    Numbers and arrays that Numba can type run fastest. A heap holds nearly any other Python.
    """
    if not game.native:
        raise NotNative("it sets native = False")
    line_ups = dict.fromkeys(tuple(scripts_for(game, bots, every)) for every in (True, False))
    try:
        return _first_that_compiles(Workshop, game, line_ups)
    except NotNative:
        if not runs_top_to_bottom(type(game)) or any(bot.kind == PERFECT for bot in bots):
            raise
    # It takes a moment to import, and to read a design. Other variants would meet the same end.
    kind = importlib.import_module("sim.engine.heap.workshop").HeapWorkshop
    ends = _ENDS.setdefault(type(game), {})
    if (end := ends.get(key := tuple(line_ups))) and not cache.may_compile():
        if isinstance(end, NotNative) or cache.kept(end.key) is None:
            raise end.with_traceback(None)
    try:
        return _first_that_compiles(kind, game, line_ups)
    except (NotNative, NotCompiled) as missing:
        missing.on_heap, ends[key] = True, missing  # type: ignore[union-attr]
        raise


def _first_that_compiles(kind: type[Workshop], game: Game, line_ups: Any) -> Workshop:
    *others, last = line_ups
    for scripts in others:
        with contextlib.suppress(NotNative):
            (shop := kind(game, scripts, native=True)).position()
            return shop
    (shop := kind(game, last, native=True)).position()
    return shop
