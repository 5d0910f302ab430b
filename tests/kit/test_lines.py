import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import InputError
from sim.kit import noughts
from sim.kit.grid import VACANT, Grid
from sim.kit.lines import AXES, Runs, Windows, require_room

STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))


@st.composite
def boards(draw):
    grid = Grid(draw(st.integers(1, 6)), draw(st.integers(1, 6)))
    order = draw(st.permutations(range(grid.cells)))[: draw(st.integers(0, grid.cells))]
    return grid, [(cell, draw(st.integers(0, 1))) for cell in order]


@settings(max_examples=60)
@given(boards())
def test_runs_agree_with_walking_the_board(board):
    grid, marks = board
    runs = Runs(grid)
    for cell, mark in marks:
        walked = [grid.line_through(cell, axis, mark) for axis in range(4)]
        assert [runs.through(cell, axis, mark) for axis in range(4)] == walked
        assert runs.exactly(cell, mark, 2) == walked.count(2)
        assert runs.longest(cell, mark) == runs.add(cell, mark) == max(walked)
        grid.mark(cell, mark)


def test_a_run_can_be_longer_than_a_byte_counts():
    runs = Runs(Grid(1, 300))
    assert [runs.add(cell, 1) for cell in range(300)] == list(range(1, 301))


@settings(max_examples=60)
@given(boards(), st.integers(2, 4), st.sampled_from(list(AXES)))
def test_windows_agree_with_a_plain_count(board, length, axes):
    grid, marks = board
    windows = Windows(grid, length, 2, AXES[axes])
    for cell, mark in marks:
        grid.mark(cell, mark)
    windows.catch_up(grid)
    stretches = [
        [grid.at(row + down * step, column + right * step) for step in range(length)]
        for row in range(grid.rows)
        for column in range(grid.columns)
        for down, right in {"all": STEPS, "straight": STEPS[:2], "diagonal": STEPS[2:]}[axes]
    ]
    for mark in range(2):
        still_open = [s for s in stretches if -1 not in s and all(grid[c] != 1 - mark for c in s)]
        worths = [0.5 ** sum(grid[cell] == VACANT for cell in s) for s in still_open]
        assert windows.promise(mark) == sum(worths)
        assert windows.promise_at(0, mark) == sum(w for w, s in zip(worths, still_open) if 0 in s)


def test_a_line_must_fit_one_way():
    require_room(Grid(1, 5), 5)
    with pytest.raises(InputError, match="line of 6 does not fit"):
        require_room(Grid(1, 5), 6)


def test_sets_of_nine_cells():
    # 230 of the 512 ways to fill a 3 by 3 board with one mark have no line.
    assert sum(not noughts.has_line(cells) for cells in range(512)) == 230
    assert [noughts.nth_of(0b100010010, n) for n in range(noughts.size_of(0b100010010))] == [
        1,
        4,
        8,
    ]
    assert noughts.can_finish(0b011, 0b100) and not noughts.can_finish(0b011, 0b111111000)
    assert noughts.prospects(0b10000, 0) == 4 and noughts.prospects(0b10001, 0b100000000) == 5
    assert all(noughts.board_and_cell(place) == divmod(place, 9) for place in range(81))
