import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.kit.grid import OFF_BOARD, Grid
from sim.kit.paths import CLOSED, FREE, UNREACHABLE, Paths

RIGHT, DOWN = 0, 2
CORNER, FAR_CORNER = np.array([0]), np.array([8])


def square(size):
    return Paths(Grid(size).neighbours[:, :4])


def test_shares_of_the_six_ways_across_a_square():
    paths = square(3)
    assert paths.trace(CORNER, FAR_CORNER) == 5
    assert [6 * paths.share(p) for p in range(9)] == pytest.approx([6, 3, 1, 3, 4, 3, 1, 3, 6])
    assert paths.step_share(1, DOWN) == pytest.approx(2 / 6) and paths.step_share(1, RIGHT ^ 1) == 0


def test_a_free_place_draws_every_path_from_both_its_sides():
    paths = square(3)
    paths.toll[4] = FREE
    assert paths.trace(CORNER, FAR_CORNER) == 4
    assert [paths.share(place) for place in (1, 2, 3, 4)] == [0.5, 0, 0.5, 1]


def test_no_path_leaves_no_shares():
    grid, paths = Grid(3), square(3)
    paths.trace(CORNER, FAR_CORNER)
    for cell in (2, 4, 6):
        grid.mark(cell, 1)
    paths.price_for(grid, 0)
    assert paths.trace(CORNER, FAR_CORNER) == UNREACHABLE and paths.share(0) == 0
    paths.price_for(grid, 1)
    assert paths.cheapest(CORNER, FAR_CORNER) == 4


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 7)), min_size=16, max_size=16))
def test_distances_agree_with_repeated_relaxation(places):
    paths = square(4)
    paths.toll[:], paths.shut[:] = zip(*places)
    expected = [UNREACHABLE] * 16
    expected[5] = UNREACHABLE if places[5][0] == CLOSED else places[5][0]
    for place in list(range(16)) * 16:
        for direction, to in enumerate(paths.neighbours[place]):
            if to != OFF_BOARD and places[to][0] != CLOSED and ~places[place][1] >> direction & 1:
                expected[to] = min(expected[to], expected[place] + places[to][0])
    paths.spread_from(5)
    assert paths.distance.tolist() == expected
