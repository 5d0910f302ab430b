"""`play`: people take seats against bots, and see only what their seats may see."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sim.bots.spec import PERSON, RANDOM, SCRIPTED, Bot
from sim.commands.options import Options
from sim.commands.play_chair import Chair, Left, Undo, say, say_wrapped
from sim.commands.play_log import LogFile, NotTimed, timing
from sim.commands.session import session
from sim.engine import match
from sim.engine.choice import runner_for, tell_if_no_compiler
from sim.engine.mistakes import blamed_on
from sim.engine.runner import Batch, Runner
from sim.engine.telling import ending_in_words
from sim.engine.watchdog import looking_out, watching
from sim.errors import InputError
from sim.notices import notify
from sim.rules import shell
from sim.rules.parameters import param
from sim.rules.table import UNFINISHED
from sim.rules.typed import parse_value
from sim.variants.catalogue import DesignLike, reserved_names
from sim.variants.variant import Variant


def play(
    game: DesignLike,
    *,
    seat: int | str | Sequence[int] = 1,
    log: str | os.PathLike[str] | None = None,
    **options: Any,
) -> list[int] | None:
    """Play one game at the keyboard. Returns the winning seats, or None if you left early.

    `seat` may list several people's seats. With `log`, their choices are timed for `calibrate`.
    """
    chosen = Options.of(options)
    variant = Variant.of(game, chosen.params, chosen.bots)
    if variant.needs_training:
        with session("play", [variant], chosen) as work:
            variant = work.with_bots(variant)
    seats, name = _seats(seat, variant.game.players), variant.design.name
    file = None if log is None else LogFile(log, variant.game)
    you = Bot("you" if len(seats) == 1 else "a person", PERSON, {})
    bots = [you if at in seats else bot for at, bot in enumerate(variant.bots)]
    # Only bots that look ahead are worth the wait for machine code. The game is the same.
    quick = chosen.engine == "auto" and {bot.kind for bot in bots} <= {PERSON, RANDOM, SCRIPTED}
    tell_if_no_compiler("python" if quick else chosen.engine)
    chair = Chair(variant.game, chosen.seed, seats)
    try:
        with looking_out(name):
            runner = runner_for(
                variant.game, bots, "python" if quick else chosen.engine, chosen.seed
            )
            if runner.notice:
                notify(runner.notice)
            line_up = ", ".join(f"seat {at + 1}: {bot.label}" for at, bot in enumerate(bots))
            say(f"{variant.label} ({line_up})\nAt any move, type help, rules, undo or quit.\n")
            pace = chosen.pace.for_design(variant.lineage)
            batch = _played(runner, chair, replace(chosen, pace=pace))
    except Left:
        say("\nYou left the game." + " It was not logged." * bool(file))
        return None
    result, winners = batch.results[0], chair.onlookers.sandbox.winners
    say(ending_in_words(variant.design, result[match.OUTCOME], winners, result[match.ENDING]))
    if file:
        say()
        say_wrapped(_logged(file, variant, chair, batch))
    return [winner + 1 for winner in winners]


def _seats(given: Any, players: int) -> list[int]:
    if isinstance(given, str):
        given = [parse_value(part.strip()) for part in given.split(",")]
    listed = given if isinstance(given, list | tuple | range) else [given]
    if not listed:
        raise InputError("seat must name at least one seat, such as 1 or 1,2.")
    return sorted({param(1, low=1, high=players).accept("seat", seat) - 1 for seat in listed})


def _played(runner: Runner, chair: Chair, chosen: Options) -> Batch:
    """After an undo the game starts again from its seed, so the same moves meet the same dice."""
    name, runner.person = chair.game.name, chair.move
    while True:
        with blamed_on(name), watching(name):
            chair.sit_down()
        try:
            [batch] = runner.play(chosen.seed, 0, 1, chosen.pace)
        except Undo:
            continue
        with blamed_on(name), watching(name):
            chair.onlookers.catch_up(batch.events)
            chair.show(chair.seats[0] if chair.viewer is None else chair.viewer)
        return batch


def _logged(file: LogFile, variant: Variant, chair: Chair, batch: Batch) -> str:
    result = batch.results[0]
    try:
        if chair.undone:
            raise NotTimed("a choice was taken back, and a second look is quicker than a first")
        if result[match.OUTCOME] == UNFINISHED:
            raise NotTimed("it was cut off")
        timed = timing(batch.events, variant.game, chair.seats, chair.answers)
    except NotTimed as reason:
        return f"This game was not logged: {reason}."
    file.add(timed, int(result[match.TURNS]))
    command = ["playtest", "calibrate", str(file.path)]
    if variant.source and variant.source not in reserved_names():
        command += ["--game", variant.source]
    return (
        f"Your {timed.choices} timed choices took {timed.factor:.2g} times as long as typical "
        f"people's (95% interval {timed.factor / timed.doubt:.2g} to "
        f"{timed.factor * timed.doubt:.2g}). Assuming that a whole table thinks and handles pieces "
        f"at that pace, this game would take {timed.minutes:.1f} minutes, and that is what was "
        f"logged. To fit a pace: {shell.join(command)}"
    )
