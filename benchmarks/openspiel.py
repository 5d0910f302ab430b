"""Our search beside OpenSpiel's C++ MCTSBot, on one core.

Run: python -m benchmarks.openspiel [--speeds]
"""

import itertools
import random
import sys
import time
from typing import Any, NamedTuple

import numpy as np
import pyspiel

import sim
from benchmarks.measure import row
from sim.bots.spec import PERSON, Bot, find_bot
from sim.clock.pace import Pace
from sim.engine import match
from sim.engine.choice import runner_for
from sim.engine.playback import steps_of
from sim.engine.runner import Runner
from sim.stats.single import mean_of
from sim.study.phrases import amount

GAMES = 200
BOXED = {"own_crossing": False, "no_move": "draw", "first": "left_right"}


class Pair(NamedTuple):
    """`matched` pairs also play each other; the largest boards would take hours."""

    design: str
    settings: dict[str, Any]
    peer: str
    simulations: int
    matched: bool
    seconds: float = 2.0


PAIRS = (
    Pair("gomoku", {}, "gomoku", 1000, False),
    Pair("gomoku", {"size": 9}, "gomoku(size=9)", 500, True),
    Pair("twixt", BOXED, "twixt(board_size=24)", 200, False, seconds=15),
    Pair("twixt", BOXED | {"size": 12}, "twixt(board_size=12)", 300, False),
    Pair("twixt", BOXED | {"size": 8}, "twixt(board_size=8)", 300, True),
    Pair("tic-tac-ten", {}, "ultimate_tic_tac_toe", 1000, False),
    Pair("tic-tac-ten", {}, "ultimate_tic_tac_toe", 200, True),
    Pair(
        "line-game",
        {"rows": 4, "columns": 6, "line_length": 4, "agree_draw": 0},
        "mnk(m=6,n=4,k=4)",
        300,
        True,
    ),
)


class Peer:
    """OpenSpiel's bot with its solver on, following one game at a time."""

    def __init__(self, pair: Pair) -> None:
        self.game, self.boards = pyspiel.load_game(pair.peer), pair.design == "tic-tac-ten"
        evaluator = pyspiel.RandomRolloutEvaluator(1, 0)
        self.bot = pyspiel.MCTSBot(
            self.game, evaluator, 1.4, pair.simulations, 4000, True, 0, False
        )
        self.simulations, self.chooser = 0, random.Random(0)

    def step(self, state: Any) -> int:
        root = self.bot.mcts_search(state)
        self.simulations += root.explore_count
        return root.best_child().action

    def picks_board(self, state: Any) -> bool:
        """OpenSpiel makes a free choice in Tic-Tac-Ten two actions: a board, then a cell."""
        return self.boards and "Choose" in state.action_to_string(state.legal_actions()[0])

    def reply(self, events: np.ndarray, _: int | None) -> int:
        state, moves = self.game.new_initial_state(), [step.move or 0 for step in steps_of(events)]
        for move in moves:
            if self.picks_board(state):
                state.apply_action(move // 9)
            state.apply_action(move % 9 if self.boards else move)
        if not self.boards:
            action = self.step(state)
            # Taking the first dot again is TwixT's swap, which our rules lack.
            others = [other for other in state.legal_actions() if other not in moves]
            return action if action in others else self.chooser.choice(others)
        if not self.picks_board(state):
            return 9 * (moves[-1] % 9) + self.step(state)
        # Board and cell come from one search, so that a move gets the same budget as ours.
        root = self.bot.mcts_search(state)
        board = root.best_child()
        cell = board.best_child().action if board.children else self.step(state.child(board.action))
        return 9 * board.action + cell


def runner(pair: Pair, bots: list[Bot]) -> Runner:
    game = sim.design(pair.design)(**pair.settings)
    return runner_for(game, bots, "native")


def search(simulations: int) -> Bot:
    return find_bot(sim.Game, f"mcts:{simulations}")


def speeds(pair: Pair) -> tuple[float, float]:
    """Simulations a second of processor time, each side playing whole games against itself.

    They take turns, so that a change in the machine's load falls on both.
    """
    ours, peer, games = runner(pair, [search(pair.simulations)] * 2), Peer(pair), itertools.count(1)
    our_time = peer_time = 0.0
    while peer_time < pair.seconds:
        state = peer.game.new_initial_state()
        while not state.is_terminal():
            started = time.process_time()
            state.apply_action(peer.step(state))
            peer_time += time.process_time() - started
            while our_time < peer_time:
                started = time.process_time()
                next(ours.play(0, next(games), 1, Pace()))
                our_time += time.process_time() - started
    return ours.match.search.simulations[0] / our_time, peer.simulations / peer_time


def score(pair: Pair, simulations: int) -> str:
    scores, peer = [], Peer(pair)
    for seat in range(2):
        bots = [search(simulations), Bot("OpenSpiel", PERSON, {})][:: 1 - 2 * seat]
        table = runner(pair, bots)
        table.person = peer.reply
        for game in range(GAMES // 2):
            winners = next(table.play(seat, game, 1, Pace())).results[:, match.WINNERS]
            scores += np.where(winners == 0, 0.5, winners >> seat & 1).tolist()
    return amount(mean_of(np.array(scores), share=True), "share")


def main(only_speeds: bool) -> None:
    for pair in PAIRS:
        ours, theirs = speeds(pair)
        budgets = pair.simulations, round(pair.simulations * ours / theirs)
        matched = pair.matched and not only_speeds
        scores = [score(pair, budget) if matched else "" for budget in budgets]
        row(pair.peer, pair.simulations, f"{ours:,.0f}", f"{ours / theirs:.1f}", *scores)


if __name__ == "__main__":
    main("--speeds" in sys.argv[1:])
