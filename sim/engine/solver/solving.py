"""Perfect play: explore every position, or only the best moves, then value them."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sim.engine.mistakes import blamed_on
from sim.engine.native.cache import Compiled
from sim.engine.native.layout import NotNative, Packer
from sim.engine.reach import DYNAMIC
from sim.engine.solver import explorer, valuer
from sim.engine.solver.explorer import Book, EveryMove, Explorer, Onward
from sim.engine.solver.pruner import OPPOSED, Pruner
from sim.engine.solver.valuer import Valuer
from sim.engine.traits import whole_survey
from sim.engine.watchdog import watching
from sim.engine.workshop import Workshop, casts_of
from sim.errors import InputError
from sim.rules import limits
from sim.rules.game import Game

BUDGET = 3_000_000
# A game of so few positions is quick to list, which also shows every ending that it has.
ALWAYS_LISTED = 50_000
NEEDS_ALL = "The bot perfect needs every position. Try a smaller board, or mcts:10000"


@dataclass(frozen=True)
class Solved:
    wins: list[float]
    draws: float
    no_winner: float
    unfinished: float
    scores: list[float]
    turns: float | None
    positions: int
    pruned: bool
    book: Book


def solve(
    shop: Workshop, budget: int, pulse: np.ndarray, prune: bool = False, start: Any = None
) -> Solved:
    """With `prune`, the book may hold only the positions that perfect play reaches.

    `start` is a position in Python, to solve instead of the whole game.
    """
    game = shop.game
    _refuse_if_inexact(game, shop.traits.secrets)
    graph, explore = _explorer(shop, EveryMove(), budget, pulse, start)
    status, pruned = explore(ALWAYS_LISTED), 0
    if prune and status in (explorer.MORE, explorer.TOO_LARGE) and _is_a_duel(game, graph):
        scored = bool(whole_survey(game).names & {"scores", *DYNAMIC})
        pruner = Pruner(shop.position(shelved=True), shop.position(), budget, scored, pulse)
        line, follow = _explorer(shop, pruner, budget, pulse)
        if (found := follow(math.inf)) != explorer.NOT_EXACT:
            graph, status, pruned = line, found, int(pruner.positions[0])
    if status == explorer.MORE:
        status = explore(math.inf)
    if status != explorer.DONE:
        reason = {
            explorer.TOO_LARGE: f"it is too large for a budget of {budget:,} positions. "
            + ("Try a smaller board, or raise --budget" if prune else NEEDS_ALL),
            explorer.ENDLESS_CHANCE: "its chance has too many outcomes to list, as a long "
            "shuffle, table.uniform and table.normal have. Use run with a strong bot",
            explorer.SECRETS: "it has secrets. Use run with a strong bot",
            explorer.RACES: "it is a race against the clock. Use run with a strong bot",
        }[status]
        raise InputError(f"Cannot solve {game.name}: {reason}.")
    teams = np.zeros(game.players, np.int64) if game.cooperative else np.arange(game.players)
    values = Valuer(graph, teams, bool(game.low_score_wins), pulse)
    sweeps: Compiled | Valuer = values
    with contextlib.suppress(NotNative):  # on a machine without Numba
        sweeps = Compiled(Packer().pack(values))
    while changed := sweeps.dispatch(0, 0, 0):
        if changed < 0:
            raise InputError(
                f"Cannot solve {game.name}: the seats' best moves chase each other for ever. "
                "Use run with a strong bot."
            )
    graph.book.choice[: len(values.chosen)] = graph.signature[values.chosen]
    root = [round(value, 11) + 0.0 for value in values.values[0].tolist()]
    wins, scores = root[valuer.WINS :][: game.players], root[-game.players :]
    endless = round(1 - root[valuer.ENDS], 10) + 0.0
    positions = max(int(graph.sizes[0]) - 1, pruned)
    turns = None if endless and not shop.traits.reads_turn else _mean_turns(graph, values.chosen)
    ends = root[valuer.DRAWS], root[valuer.NOBODY], endless
    return Solved(wins, *ends, scores, turns, positions, pruned > 0, graph.book)


def _mean_turns(graph: Explorer, chosen: np.ndarray) -> float | None:
    """By following the chances of where play may be, move by move. None if it may never end."""
    chances: np.ndarray = np.ones(1)
    here, turns = np.zeros(1, np.int64), 0.0
    for _ in range(limits.MOVES_A_GAME):
        if (open_ := graph.edges[here, 1] > 0).sum() == 0 or chances[open_].sum() < 1e-13:
            return round(turns, 9)
        first, end = (graph.first_link[chosen[here[open_]] + step] for step in (0, 1))
        sizes = end - first
        links = np.repeat(first - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        flow = np.repeat(chances[open_], sizes) * graph.weight[links]
        turns += float(flow @ graph.turns[links])
        here, place = np.unique(graph.target[links], return_inverse=True)
        chances = np.bincount(place, flow)
    return None


def _explorer(
    shop: Workshop, guide: EveryMove | Pruner, budget: int, pulse: np.ndarray, start: Any = None
) -> tuple[Explorer, Callable[[float], int]]:
    """A graph, and a function that grows it to about so many positions and gives the status."""
    positions = start or shop.position(), shop.position(shelved=True), shop.position()
    graph = (Onward if start else Explorer)(*positions, guide, casts_of(shop.game), budget, pulse)
    driver, name = shop.driver(graph), shop.game.name

    def explore(most: float) -> int:
        status = explorer.MORE
        with blamed_on(name, lambda: "It happened while solving."), watching(f"Solving {name}"):
            while status == explorer.MORE and graph.sizes[0] <= most:
                action = explorer.GO_ON if graph.sizes[0] else explorer.BEGIN
                status = driver.dispatch(action, 1000, 0)
        return status

    return graph, explore


def _is_a_duel(game: Game, graph: Explorer) -> bool:
    """Two rivals, and in every ending so far one's gain is the other's loss."""
    results = graph.result[: graph.sizes[0]]
    return (
        game.players == 2 and not game.cooperative and bool(np.isin(results, (0, *OPPOSED)).all())
    )


def _refuse_if_inexact(game: Game, secrets: bool) -> None:
    if secrets:
        raise InputError(f"Cannot solve {game.name}: it has secrets. Use run with a strong bot.")
    if game.sampled_moves:
        raise InputError(
            f"Cannot solve {game.name}: it offers only a sample of its moves. "
            "Use run with a strong bot."
        )
