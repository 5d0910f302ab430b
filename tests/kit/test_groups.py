import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from sim.kit.grid import VACANT, Grid
from sim.kit.groups import Groups, Liberties

ROWS, COLUMNS = 4, 5
boards = st.lists(st.integers(VACANT, 1), min_size=ROWS * COLUMNS, max_size=ROWS * COLUMNS)
quick = settings(max_examples=40, deadline=None, derandomize=True)


def built(marks):
    grid, groups = Grid(ROWS, COLUMNS), Groups(len(marks))
    for cell, mark in enumerate(marks):
        if mark != VACANT:
            grid.mark(cell, mark)
            groups.connect(grid, cell)
    return grid, groups


def biggest(marks, count):
    labels, _ = ndimage.label(np.reshape(marks, (ROWS, COLUMNS)) == 0)
    return sum(sorted(np.bincount(labels.ravel())[1:], reverse=True)[:count])


def with_mark(marks, cell):
    return [0 if other == cell else mark for other, mark in enumerate(marks)]


def test_joining_and_parting():
    groups = Groups(5)
    assert groups.join(0, 1) and groups.join(3, 1) and not groups.join(0, 3)
    assert [groups.size(item) for item in range(5)] == [3, 3, 1, 3, 1]
    assert groups.together(0, 3) and not groups.together(2, 4)
    groups.part_all()
    assert not groups.together(0, 3) and groups.size(1) == 1


def test_a_group_that_touches_a_cell_twice_counts_once():
    grid, groups = built([0, 0, -1, -1, -1, 0, -1, 0] + [-1] * 12)
    assert groups.touching(grid, 6, 0) == 2
    grid.mark(6, 0)
    assert groups.connect(grid, 6) == 2 and groups.size(0) == 5


@quick
@given(boards, st.integers(1, 3))
def test_sizes_and_gains_agree_with_scipy(marks, count):
    grid, groups = built(marks)
    gains = np.zeros(grid.cells, np.int64)
    groups.rate_gains(grid, 0, count, gains)
    assert groups.biggest(grid, 0, count) == biggest(marks, count)
    for cell in np.flatnonzero(grid.marks == VACANT):
        assert gains[cell] == biggest(with_mark(marks, cell), count) - biggest(marks, count)


@quick
@given(boards, st.integers(0, ROWS * COLUMNS - 1), st.sampled_from([4, 8]), st.integers(1, 20))
def test_liberties_agree_with_scipy(marks, cell, adjacency, enough):
    board = np.reshape(with_mark(marks, cell), (ROWS, COLUMNS))
    shape = ndimage.generate_binary_structure(2, adjacency // 4)
    labels, _ = ndimage.label(board == 0, shape)
    around = ndimage.binary_dilation(labels == labels.flat[cell], shape)
    counted = Liberties(len(marks), adjacency).count(built(marks)[0], cell, 0, enough)
    assert counted == min(enough, (around & (board == VACANT)).sum())
