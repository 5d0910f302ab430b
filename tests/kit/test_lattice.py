import numpy as np

from sim.kit.lattice import ENCLOSED, Lattice


def with_lines(size, *routes):
    lattice = Lattice(size)
    segments = [tuple(ends) for ends in lattice.ends.tolist()]
    for route in routes:
        for ends in zip(route, route[1:]):
            lattice.lines[segments.index(tuple(sorted(ends)))] = True
    return lattice


def enclosed(lattice):
    lattice.enclose(lattice.lines)
    return np.count_nonzero(lattice.region == ENCLOSED) / 4


def test_a_diamond_encloses_two_cells_and_its_middle_dot():
    lattice = with_lines(3, [1, 5, 7, 3, 1])
    assert enclosed(lattice) == 2 and lattice.number_enclosures() == 1
    assert [lattice.quarters_around(dot, 1) for dot in range(9)] == [0, 2, 0, 2, 8, 2, 0, 2, 0]


def test_the_border_is_no_wall():
    assert enclosed(with_lines(3, [1, 4, 3])) == 0


def test_crossing_diagonals_and_a_side_enclose_a_quarter():
    assert enclosed(with_lines(2, [3, 0, 1, 2])) == 0.25


def test_enclosures_that_meet_at_a_dot_are_two_and_along_a_line_are_one():
    for routes, count in ([[0, 1, 4, 0], [4, 7, 8, 4]], 2), ([[0, 1, 4, 0], [0, 3, 4]], 1):
        lattice = with_lines(3, *routes)
        assert enclosed(lattice) == 1 and lattice.number_enclosures() == count


def test_a_ring_of_cells_surrounds_a_hole_until_it_is_broken():
    for missing, hole in ([4], [4]), ([4, 1], []):
        lattice = Lattice(4)
        lattice.region[:-1] = np.repeat([cell not in missing for cell in range(9)], 4)
        lattice.fill_holes()
        assert sorted(set(np.flatnonzero(lattice.region == ENCLOSED) // 4)) == hole


def test_dots_are_grouped_by_lines_that_meet_or_cross():
    lattice = with_lines(3, [0, 4], [1, 3], [2, 5, 8, 7])
    lattice.group_dots(lattice.lines)
    assert lattice.group.tolist() == [0, 0, 2, 0, 0, 2, 6, 2, 2]
