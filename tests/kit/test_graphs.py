import random

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from sim import DataFile, InputError
from sim.kit import graphs
from sim.kit.graphs import GONE, OPEN, SECURED, Network


def network_of(edges, nodes):
    return Network([edges], [str(node) for node in range(nodes)])


def test_a_file_and_a_list_give_the_same_graph():
    file = DataFile("g.csv", b"From;To;Color\nA;b;Red\nb;7;\n")
    expected = (["a", "b", "7"], [(0, 1), (1, 2)], ["red", ""])
    assert graphs.read_graph(file, ["red"]) == expected
    assert graphs.read_graph([["A", "b", "red"], ["b", 7]], ["red"]) == expected


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        ([], "no edges"),
        ([[1, 2], 3], "Edge 2"),
        ([[1]], "not an edge"),
        ([[1, 2, "pink"]], "must be red"),
        (DataFile("g.csv", b"from,to\na,b\nc,\n"), "g.csv, row 3"),
        (DataFile("g.csv", b"from,to,colour\na,b,pink\n"), "g.csv, row 2"),
        ([[n, n + 1] for n in range(300)], "limit"),
    ],
)
def test_a_bad_graph_is_refused_with_its_place(graph, message):
    with pytest.raises(InputError, match=message):
        graphs.read_graph(graph, ["red"])


@given(st.integers(0, 999), st.integers(8, 36))
def test_a_random_graph_is_simple_and_connected(seed, count):
    edges = graphs.random_connected(random.Random(seed), 9, count, parallel=False)
    assert len(set(edges)) == count and all(one < other for one, other in edges)
    assert network_of(edges, 9).spread(0, False) == 9


def test_a_lattice_has_the_distances_of_a_grid():
    assert len(graphs.lattice(12)) == 3 * 3 + 2 * 4
    assert graphs.distances(graphs.lattice(12), 12)[0].tolist() == [
        row + column for row in range(3) for column in range(4)
    ]


@given(st.integers(0, 999), st.lists(st.sampled_from([GONE, OPEN, OPEN, SECURED]), min_size=12))
def test_conductance_agrees_with_the_inverse_laplacian(seed, marks):
    edges = graphs.random_connected(random.Random(seed), 7, 12, parallel=True)
    network = network_of(edges, 7)
    network.marks[:] = marks[:12]
    assume(not network.joins(0, 6, True))
    laplacian = np.eye(7) * 1e-8
    for (one, other), mark in zip(edges, marks):
        across = np.eye(7)[one] - np.eye(7)[other]
        laplacian += np.outer(across, across) * {GONE: 0, OPEN: 1, SECURED: 1e6}[mark]
    volts = np.linalg.solve(laplacian, np.eye(7)[0] - np.eye(7)[6])
    assert network.conductance(0, 6) == pytest.approx(1 / (volts[0] - volts[6]), abs=1e-4)


def test_parallel_edges_and_loops_are_drawn_apart():
    network = network_of([(0, 1), (1, 0), (1, 1), (1, 1)], 2)
    places = network.layers(0)
    lines = [
        network.course(e, places[network.end(e, 0)], places[network.end(e, 1)]) for e in range(4)
    ]
    assert len({line[1] for line in lines}) == 4
