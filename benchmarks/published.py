"""The published games as machine code. Run: python -m benchmarks.published [GAME ...]"""

import statistics
import sys
import time
from collections.abc import Callable

import pyspiel

import sim
from benchmarks.measure import row
from sim.clock.pace import Pace
from sim.engine.choice import runner_for
from sim.engine.runner import Runner
from sim.engine.workshop import new_game
from sim.rules.limits import MOVES_A_GAME
from sim.variants.catalogue import built_in_files, family_of

SIMULATIONS, FIRST_MOVES, GAMES, SECONDS = 30, 6, 4, 0.5
# Hive's playouts take Python a third of a second each.
FEWER_MOVES = {"hive": 1}
PEERS = {"hive": "hive(uses_pillbug=False)", "hanabi": "hanabi(players=3)"}


def a_round(play: Callable[[int], object]) -> float:
    """Processor seconds, as the mean of as many rounds as fit."""
    started, rounds = time.process_time(), 0
    while time.process_time() - started < SECONDS:
        play(rounds := rounds + 1)
    return (time.process_time() - started) / rounds


def gain(native: Runner, games: int, moves: int) -> float:
    """Both engines play the same few games, over and over."""

    def timed(runner: Runner) -> float:
        return a_round(lambda _: runner.unchecked_batch(0, 0, games, Pace(), moves))

    native.batch(0, 0, games, Pace(), moves)
    return timed(native.python) / timed(native)


def runner(name: str, bots: str | None) -> Runner:
    return runner_for(new_game(sim.design(name), {}), bots, "native")


def simulations_a_second(name: str) -> tuple[float, float]:
    """Ours and OpenSpiel's, from the first position."""
    ours = runner(name, f"mcts:{SIMULATIONS}")
    peer = pyspiel.load_game(PEERS[name])
    search = pyspiel.MCTSBot(
        peer, pyspiel.RandomRolloutEvaluator(1, 0), 1.4, SIMULATIONS, 4000, True, 0, False
    )
    our_time = a_round(lambda game: ours.batch(0, game, 1, Pace(), 1))
    their_time = a_round(lambda _: search.mcts_search(peer.new_initial_state()))
    return SIMULATIONS / our_time, SIMULATIONS / their_time


def playouts_a_second(name: str) -> tuple[float, float]:
    """From a dealt position. Ours are a search's, so they include imagining the mover's hand."""
    ours, peer = runner(name, "mcts:1000"), pyspiel.load_game(PEERS[name])
    state, bots = (
        peer.new_initial_state(),
        [pyspiel.make_uniform_random_bot(s, s) for s in range(3)],
    )
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[0][0])
    our_time = a_round(lambda game: ours.batch(0, game, 1, Pace(), 1))
    return 1000 / our_time, 1 / a_round(lambda n: pyspiel.evaluate_bots(state.clone(), bots, n))


def main(names: list[str]) -> None:
    gains = []
    for name in names:
        moves = FEWER_MOVES.get(name, FIRST_MOVES)
        gains.append(gain(runner(name, f"mcts:{SIMULATIONS}"), 1, moves))
        row(name, f"{gains[-1]:.0f}", f"{gain(runner(name, None), GAMES, MOVES_A_GAME):.0f}")
    row("median", f"{statistics.median(gains):.0f}")
    for name, measure in (("hive", simulations_a_second), ("hanabi", playouts_a_second)):
        if name in names:
            ours, theirs = measure(name)
            row(name, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}")


if __name__ == "__main__":
    every = [name for name in built_in_files() if family_of(sim.design(name)) == "published"]
    main(sys.argv[1:] or every)
