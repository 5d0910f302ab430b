"""Designs in several manners, on a heap and in Python."""

import pytest

from sim.engine.workshop import new_game
from tests.engine.heap import designs
from tests.engine.heap.test_published import require_the_same_games
from tests.support import needs_compiler

pytestmark = [pytest.mark.slow, needs_compiler]
TRIALS = [(None, 4, 100), ("random", 4, 100), ("greedy", 1, 8), ("human", 1, 4), ("mcts:30", 1, 5)]


@pytest.mark.parametrize("name", ["Spells", "TaxedMarket", "Bids", "Shells"])
def test_it_plays_the_very_same_games(name):
    game = new_game(getattr(designs, name), {})
    for trial in TRIALS:
        require_the_same_games(game, *trial)
