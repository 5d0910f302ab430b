"""Pruning gives the answer of listing every position, or else leaves the game to listing."""

from unittest import mock

import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

import sim
from sim.engine.solver import solving
from sim.engine.watchdog import progress
from tests.support import runner_for, solved

FIRST, SECOND, DRAW, NOBODY, BOTH = range(5)


def maze(rooms):
    """A room is an ending with two scores, or a mover with the rooms that each move may lead to."""

    class Maze(sim.Game):
        native = False

        def start(self, table):
            self.enter(0, table)

        def moves(self, legal, table):
            for move in range(len(rooms[self.room][1])):
                legal.append(move)

        def play(self, move, table):
            ways = rooms[self.room][1][move]
            self.enter(ways[table.below(len(ways))], table)

        def enter(self, room, table):
            self.room = room
            if isinstance(rooms[room][1], list):
                table.give_turn(rooms[room][0])
                return
            ending, table.scores[:] = rooms[room]
            for seat in {FIRST: [0], SECOND: [1], BOTH: [0, 1]}.get(ending, []):
                table.win(seat)
            if not table.over:
                table.draw() if ending == DRAW else table.nobody_wins()

    return Maze


def both_ways(design, **options):
    with mock.patch.object(solving, "ALWAYS_LISTED", -1):
        return solved(design, 5000, **options), solved(design, 5000, prune=False, **options)


def figures(found):
    return found.wins, found.draws, found.no_winner, found.unfinished, found.scores, found.turns


@st.composite
def mazes(draw, plain):
    dice = draw(st.randoms(use_true_random=True))
    inner, points = dice.randint(2, 25), dice.choice([[0], [-1.5, 0, 1, 2, 7]])
    kinds = [FIRST, SECOND, DRAW] + [NOBODY] * (not plain and dice.random() < 0.3)
    chance, loops = (0 if plain else dice.choice([0, 0.15]) for _ in range(2))

    def move(room):
        first = 0 if dice.random() < loops else room + 1
        ways = 1 + (dice.random() < chance)
        return [dice.randint(first, min(room + 8, inner + 7)) for _ in range(ways)]

    rooms = [
        (dice.randint(0, 1), [move(room) for _ in range(dice.randint(1, 4))])
        for room in range(inner)
    ]
    return rooms + [(dice.choice(kinds), tuple(dice.choices(points, k=2))) for _ in range(8)]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(mazes(plain=True), st.booleans())
def test_extra_turns_draws_and_margins_are_pruned_to_the_same_answer(rooms, low_wins):
    design = maze(rooms)
    design.low_score_wins = low_wins
    pruned, listed = both_ways(design)
    assert pruned.pruned and not listed.pruned
    assert figures(pruned) == figures(listed)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(mazes(plain=False), st.sampled_from([{}, {}, {"turn_cap": 5}]))
def test_chance_cycles_caps_and_games_that_nobody_wins_keep_their_worth(rooms, cap):
    pruned, listed = both_ways(maze(rooms), **cap)
    event(f"pruned: {pruned.pruned}")

    def worth(found):
        half = found.draws / 2 + found.unfinished / 4
        return [found.wins[0] + half, found.wins[1] + half, found.scores[0] - found.scores[1]]

    assert worth(pruned) == pytest.approx(worth(listed), abs=1e-6)


@pytest.mark.parametrize(
    ("rooms", "expected"),
    [
        # Seat 2 would rather share the win than draw, which a pure rival would not.
        ([(1, [[1], [2]]), (DRAW, (0, 0)), (BOTH, (0, 0))], ([1, 1], 0, 0, 0)),
        ([(0, [[1], [2]]), (NOBODY, (0, 0)), (DRAW, (0, 0))], ([0, 0], 1, 0, 0)),
        ([(0, [[1], [0]]), (SECOND, (0, 0))], ([0, 0], 0, 0, 1)),
        ([(0, [[1, 1, 1, 2]]), (FIRST, (0, 0)), (SECOND, (0, 0))], ([0.75, 0.25], 0, 0, 0)),
    ],
    ids=["shared win", "no winner", "repetition", "chance"],
)
def test_a_game_that_pruning_cannot_settle_is_listed(rooms, expected):
    found, _ = both_ways(maze(rooms))
    assert figures(found)[:4] == expected and not found.pruned


def test_pruning_fits_a_budget_that_listing_does_not():
    """Tic-tac-toe has 5,478 positions, and is a draw."""
    found = sim.solve("line-game", budget=1500, engine="python", workers=1)
    assert found.draws == 1 and found.to_json()["pruned"]
    assert "Each seat can force this result" in found.page().footnote


def test_a_refusal_leaves_no_dice_half_thrown():
    design = maze([(0, [[1, 2, 3, 3]]), (FIRST, (1, 0)), (FIRST, (2, 0)), (SECOND, (0, 0))])
    shop = runner_for(design, "random").shop
    with pytest.raises(sim.InputError, match="too large"):
        solving.solve(shop, 2, progress)
    assert solving.solve(shop, 100, progress).wins == [0.5, 0.5]
