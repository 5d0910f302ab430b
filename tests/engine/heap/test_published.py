"""The published games, on a heap and in Python."""

import pytest

import sim
from sim.bots.spec import seat_bots
from sim.clock.pace import Pace
from sim.engine.choice import scripts_for
from sim.engine.heap.workshop import HeapWorkshop
from sim.engine.runner import Runner
from sim.engine.workshop import new_game
from sim.variants.catalogue import built_in_files, family_of
from sim.variants.parcel import unpack
from sim.variants.variant import Variant
from tests.support import needs_compiler

pytestmark = [pytest.mark.slow, needs_compiler]
PUBLISHED = [name for name in built_in_files() if family_of(sim.design(name)) == "published"]
# The bots, the games, and the moves of each that Python has time for.
TRIALS = [(None, 3, 400), ("random", 2, 200), ("greedy", 1, 8), ("mcts:2", 1, 2)]


def require_the_same_games(game, bots, games, moves):
    seated = seat_bots(type(game), game.players, bots)
    native = Runner(HeapWorkshop(game, scripts_for(game, seated), native=True), seated)
    ours, theirs = (each.batch(5, 0, games, Pace(), moves) for each in (native, native.python))
    assert len(ours.results) == games and not ours.differences(theirs), bots


@pytest.mark.parametrize("name", PUBLISHED)
def test_it_plays_the_very_same_games(name):
    design, settings, _ = unpack(Variant.of(name, {}, None).parcel)  # as a worker gets it
    game = new_game(design, settings)
    for trial in TRIALS:
        require_the_same_games(game, *trial)


@pytest.mark.parametrize(
    ("name", "settings", "bots", "moves"),
    [
        ("niya", {}, "mcts:60", 16),
        ("cant-stop", {"players": 2, "columns_to_win": 1}, "mcts:25", 6),
        ("love-letter", {"players": 2, "tokens": 1}, "mcts:30", 20),
        ("sushi-go", {"players": 2, "rounds": 1}, "mcts:12", 20),
        ("hanabi", {"players": 2}, "careful,human", 30),
    ],
)
def test_search_builds_the_same_tree(name, settings, bots, moves):
    require_the_same_games(new_game(sim.design(name), settings), bots, 1, moves)
