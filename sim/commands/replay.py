"""`replay`: any game of a study, played again move by move."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from sim.commands.load import load
from sim.commands.options import Options
from sim.commands.result import Replay, Run
from sim.commands.session import Order, session
from sim.errors import InputError
from sim.rules.parameters import param
from sim.rules.typed import parse_value
from sim.storage.bots import BotStore
from sim.storage.folder import MANIFEST
from sim.variants.catalogue import DesignLike, built_in_named
from sim.variants.variant import Variant


def replay(
    source: DesignLike | Run,
    game: int | str = "typical",
    *,
    design: DesignLike | None = None,
    variant: int = 1,
    **options: Any,
) -> Replay:
    """Game number `game`, or the "typical" or "longest" one, of a study, a folder or a design.

    A stored study never runs code by itself, so a design that is not built in must be given as
    `design`. `variant` picks among a comparison's or a sweep's studies, from 1.
    """
    if isinstance(source, str | os.PathLike) and _is_stored(Path(source)):
        studies = load(source).studies
        if not studies:
            raise InputError(f"{source} holds no games to watch.")
        source = studies[param(1, low=1, high=len(studies)).accept("variant", variant) - 1]
    if not isinstance(source, Run):
        chosen = Options.of(options, n=2000)
        return _from_variant(Variant.of(source, chosen.params, chosen.bots), game, chosen)
    number = source.pick(game)
    if source.variant or str(number) in source.notes.replays:
        return source.replay(game)
    return _from_stored(source, number, design, options)


def _is_stored(folder: Path) -> bool:
    return os.path.isfile(folder / MANIFEST) or os.path.isdir(folder / "rows")


def _from_variant(variant: Variant, game: int | str, options: Options) -> Replay:
    with session("replay", [variant], options, "--game", str(game), defining=game) as work:
        if isinstance(game, str):
            [study] = work.play([variant])
            return work.deliver(study.replay(game))
        # Any game can be played alone; the study of one is only there to describe the variant.
        [study] = work.play([Order(variant, 1)])
        return work.deliver(Replay([study], study.film(param(0, low=0).accept("game", game))))


def _from_stored(study: Run, number: int, design: Any, given: dict[str, Any]) -> Replay:
    facts = study.facts
    if design is None and not built_in_named(facts.source):
        raise InputError(
            f"Watching game {number} runs the design's code, which a stored study never does by "
            f"itself. Name the design too: --design {facts.source or 'FILE.py'}"
        )
    settings = {name: parse_value(typed) for name, typed in facts.settings.items()}
    stored = {"params": settings, "bots": facts.bots, "seed": study.seed, "pace": study.pace}
    options = Options.of({key: value for key, value in given.items() if value} | stored)
    variant = Variant.of(design or facts.source, options.params, options.bots)
    if facts.learned and study.stored.folder:
        home = study.stored.folder.parents[1]
        if not (knowledge := BotStore(home).in_study(facts.learned.digest)):
            raise InputError(
                f"{home} has lost what its bot learned. Run the study's command again to mend it."
            )
        variant = variant.knowing(knowledge)
    again = _from_variant(variant, number, options)
    last, minutes = again.notes.frames[-1], study.column("minutes")[number]
    same_length = last.turn == study.column("turns")[number]
    if not same_length or not np.isclose(last.seconds, minutes * 60, atol=0.1):
        raise InputError(
            f"{facts.design} no longer plays game {number} as it was stored. "
            "Run the study again, or go back to the design as it was."
        )
    return again
