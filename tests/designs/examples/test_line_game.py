import numpy as np
import pytest

from designs.examples.line_game import LineGame
from scripts.human_play import lengths, variants
from sim import InputError, Sandbox
from sim.clock.pace import Pace
from sim.engine.match import MOVES
from tests.support import SHARED, needs_shared, played, runner_for, score, solved

pytestmark = pytest.mark.xdist_group("line-game")

HUMAN_PLAY = SHARED / "data" / "human_play"
ROW, DIAGONAL = (0, 3, 1, 5, 2), (0, 3, 4, 5, 8)


@pytest.mark.slow
def test_the_default_is_tic_tac_toe():
    assert solved(LineGame).draws == 1
    rows = played(LineGame, "random", 4000)
    assert rows["wins.1"].mean() == pytest.approx(737 / 1260, abs=0.025)
    assert rows["turns"].mean() == pytest.approx(3203 / 420, abs=0.065)


@pytest.mark.slow
def test_on_four_by_four_three_in_line_is_a_win_and_four_is_a_draw():
    """The published values of these m,n,k-games."""
    assert solved(LineGame, rows=4, columns=4).wins == [1, 0]
    assert solved(LineGame, rows=4, columns=4, line_length=4).draws == 1


@pytest.mark.parametrize(
    ("settings", "moves", "winners"),
    [
        ({}, ROW, [0]),
        ({"rows": 1, "columns": 10}, (0, 9, 1, 8, 3, 5, 2), [0]),
        ({"misere": True}, ROW, [1]),
        ({"misere": True, "misread": 1}, ROW, [1]),
        ({"first_lines": "diagonal"}, ROW, []),
        ({"first_lines": "diagonal"}, DIAGONAL, [0]),
        ({"first_lines": "straight"}, DIAGONAL, []),
        ({"first_lines": "diagonal"}, (*ROW, 4), [1]),
        ({"second_lines": "diagonal"}, (0, 3, 1, 4, 8, 5), []),
        ({"second_needs_fewer": 1}, (0, 3, 1, 7), [1]),
    ],
)
def test_which_lines_count(settings, moves, winners):
    assert Sandbox(LineGame, **settings).play(*moves).winners == winners


@pytest.mark.parametrize(
    ("who", "marks"), [("first", [0, 0, 1, 0, 1]), ("second", [0, 1, 1, 0, 1])]
)
def test_a_double_move_is_one_turn(who, marks):
    game = Sandbox(LineGame, double_opening=who).play(*range(5))
    assert game.game.grid.marks[:5].tolist() == marks and game.table.turn == 4


@pytest.mark.parametrize(("agree_draw", "ending"), [(1, "agreed"), (0, "")])
def test_a_draw_is_agreed_only_when_no_line_can_be_made(agree_draw, ending):
    game = Sandbox(LineGame, rows=1, columns=5, agree_draw=agree_draw)
    assert game.play(1, 2).ending == "" and game.play(3).ending == ending


def test_only_a_table_that_misreads_misere_completes_its_line():
    for misread in (0, 1):
        game = Sandbox(LineGame, misere=True, misread=misread).play(*ROW[:4])
        assert (game.suggest("human:slip=0") == ROW[4]) == bool(misread)


@pytest.mark.parametrize("settings", [{"line_length": 4}, {"second_needs_fewer": 3}])
def test_impossible_lines_are_refused(settings):
    with pytest.raises(InputError, match="line_length"):
        LineGame(**settings)


def test_a_person_mostly_blocks_and_without_slips_always_does():
    game = Sandbox(LineGame).play(0, 4, 1)
    assert {game.suggest("person:slip=0", seed) for seed in range(10)} == {2}
    assert 20 < [game.suggest("person", seed) for seed in range(60)].count(2) < 55


@pytest.mark.slow
def test_a_person_beats_random_and_loses_to_search():
    board = {"rows": 5, "columns": 5, "line_length": 4}
    assert score(LineGame, "person", "random", 200, **board) > 0.8
    assert score(LineGame, "person", "mcts:1000", 60, **board) < 0.4


def test_a_rule_that_is_not_modelled_is_refused(tmp_path):
    header = "variant,rows,columns,line_length,special_rule\n"
    (tmp_path / "variants.csv").write_text(
        f"{header}a,4,5,4,second player needs a line of only 3\n"
    )
    board = {"rows": 4, "columns": 5, "line_length": 4}
    assert variants(tmp_path) == {"a": board | {"second_needs_fewer": 1, "give_up": 0.01}}
    (tmp_path / "variants.csv").write_text(f"{header}a,4,5,4,gravity\n")
    with pytest.raises(ValueError, match="gravity"):
        variants(tmp_path)


@pytest.mark.slow
@needs_shared
def test_games_last_about_as_long_as_peoples():
    means, spreads, peoples = [], [], lengths(HUMAN_PLAY)
    for name, settings in variants(HUMAN_PLAY).items():
        batches = runner_for(LineGame, **settings).play(0, 0, 80, Pace())
        ours = np.concatenate([batch.results[:, MOVES] for batch in batches])
        means.append(ours.mean() / np.mean(peoples[name]))
        spreads.append(ours.std() / np.std(peoples[name]))
    assert len(means) == 41 and sum(map(len, peoples.values())) == 904
    assert 0.6 < min(means) and max(means) < 1.7 and 0.93 < np.median(means) < 1.07
    assert np.median(np.abs(np.array(means) - 1)) < 0.12
    assert 0.75 < np.median(spreads) < 1.25


def test_a_player_who_resigns_loses():
    game = Sandbox(LineGame, give_up=1).play(4)
    assert (game.winners, game.ending) == ([0], "resigned")
