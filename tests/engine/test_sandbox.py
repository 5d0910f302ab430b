import pytest

import sim
from tests.toys import Nim


@pytest.fixture(autouse=True)
def nothing_compiles(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")


class Matches(sim.Game):
    def start(self, table):
        self.left = 5

    def take_turn(self, table):
        self.left -= table.choose(range(1, min(self.left, 3) + 1))
        if not self.left:
            table.win(table.seat)


def test_perfect_leaves_a_multiple_of_four_even_from_a_position_that_no_game_reaches():
    game = sim.Sandbox(Nim, pile=5)
    assert game.suggest("perfect") == 1
    game.game.pile = 23
    assert game.suggest("perfect") == 3
    assert game.play(1).suggest("perfect") == 2


def test_perfect_in_rules_that_run_top_to_bottom():
    game = sim.Sandbox(Matches)
    game.game.left = 14
    assert game.suggest("perfect") == 2
    assert game.play(1).suggest("perfect") == 1


def test_perfect_in_a_game_with_dice():
    game = sim.Sandbox(sim.design("golden-rule"), length=3)
    assert game.suggest("perfect") in game.legal()


def test_perfect_refuses_a_game_with_secrets():
    with pytest.raises(sim.InputError, match="it has secrets"):
        sim.Sandbox(sim.design("love-letter")).suggest("perfect")
