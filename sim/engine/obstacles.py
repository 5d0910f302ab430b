"""All that keeps a design, or some of its games, from machine code."""

from sim.bots.spec import find_bot, scripted_bots
from sim.clock.pace import Pace
from sim.engine.choice import compilable
from sim.engine.native.availability import why_no_compiler
from sim.engine.native.cache import Crash
from sim.engine.native.layout import NotNative
from sim.engine.proof import prove
from sim.engine.runner import Runner
from sim.engine.watchdog import looking_out
from sim.rules.game import Game

GAMES, MOVES = 20, 2000


def obstacles(game: Game) -> list[str]:
    """What the compiler refuses; or else what stops some games of each of its bots."""
    if lacking := why_no_compiler():
        return [lacking]
    found = dict[str, None]()
    for name in [*(script.name for script in scripted_bots(type(game))), "random"]:
        bots = [find_bot(type(game), name)] * game.players
        try:
            prove(shop := compilable(game, bots), bots, 0)
        except NotNative as refusal:
            found |= dict.fromkeys(getattr(refusal, "causes", [str(refusal)]))
            continue
        runner = Runner(shop, bots)
        for number in range(GAMES):
            try:
                with looking_out(game.name):
                    runner.batch(0, number, 1, Pace(), MOVES)
            except Crash as crash:
                found[f"{crash}. Python plays each game that comes to this"] = None
    return list(found)
