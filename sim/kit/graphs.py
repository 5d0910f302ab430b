"""Boards of nodes and edges: drawn at random or given by a designer, and cut or secured in play."""

import itertools
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from sim.errors import InputError
from sim.rules import limits
from sim.rules.files import DataFile, read_table
from sim.rules.state import fixed, scratch
from sim.rules.table import Table

GONE, OPEN, SECURED = range(3)
UNREACHED = -1
MOST_NODES, MOST_EDGES, MOST_BOARDS = 200, 1000, 1000

Edges = Sequence[tuple[int, int]]
Point = tuple[float, float]


class GivenGraph(NamedTuple):
    """Nodes are numbered by their place in `names`. An edge without a colour has ""."""

    names: list[str]
    edges: list[tuple[int, int]]
    colours: list[str]


def node_name(typed: object) -> str:
    return str(typed).strip().casefold()


def read_graph(
    given: DataFile | list[Any], colours: Sequence[str] = (), first: Sequence[str] = ()
) -> GivenGraph:
    """From a file with the columns `from`, `to` and `colour`, or a list of [from, to, colour].

    Colours are optional, and ignored unless some are allowed. The nodes in `first` come first.
    """
    if isinstance(given, DataFile):
        rows = [
            (
                f"{row.file}, row {row.line}",
                [row.text("from"), row.text("to"), row.text("colour", row.text("color", ""))],
            )
            for row in read_table(given, "from", "to")
        ]
    else:
        rows = [(f"Edge {number} of the graph", edge) for number, edge in enumerate(given, 1)]
    if not rows:
        raise InputError("The graph has no edges. List some, such as [[a,b],[b,c]].")
    limits.within(len(rows), MOST_EDGES, "edges in a graph")
    numbers = {name: number for number, name in enumerate(first)}
    edges, painted = [], []
    for where, row in rows:
        if not isinstance(row, list | tuple) or len(row) not in (2, 3):
            raise InputError(f"{where}: {row!r} is not an edge. Write it as [from,to].")
        one, other, colour = [*map(node_name, row), ""][:3]
        if colours and colour and colour not in colours:
            raise InputError(f"{where}: the colour must be {' or '.join(colours)}, not {colour!r}.")
        one_end = numbers.setdefault(one, len(numbers))
        edges.append((one_end, numbers.setdefault(other, len(numbers))))
        painted.append(colour if colours else "")
    limits.within(len(numbers), MOST_NODES, "nodes in a graph")
    return GivenGraph(list(numbers), edges, painted)


def extra_edges(
    dice: random.Random, nodes: range, taken: Edges, count: int, parallel: bool, loops: bool = False
) -> list[tuple[int, int]]:
    """So many random edges among these nodes. Unless `parallel`, they are new and all differ."""
    pairs = [*itertools.combinations(nodes, 2), *((node, node) for node in nodes if loops)]
    if parallel:
        return [dice.choice(pairs) for _ in range(count)]
    used = {(min(edge), max(edge)) for edge in taken}
    return dice.sample([pair for pair in pairs if pair not in used], count)


def random_connected(dice: random.Random, nodes: int, edges: int, parallel: bool) -> Edges:
    """A random tree through all the nodes, and then random further edges."""
    most = nodes * (nodes - 1) // 2
    if edges < nodes - 1:
        raise InputError(f"{edges} edges cannot connect {nodes} nodes. Use at least {nodes - 1}.")
    if edges > most and not parallel:
        raise InputError(f"{nodes} nodes have room for {most} edges, not {edges}. Use fewer edges.")
    order = dice.sample(range(nodes), nodes)
    tree = [(dice.choice(order[:at]), order[at]) for at in range(1, nodes)]
    both = tree + extra_edges(dice, range(nodes), tree, edges - len(tree), parallel)
    return sorted((min(edge), max(edge)) for edge in both)


def lattice(nodes: int) -> Edges:
    """A grid that is as near square as may be. Its last row may be short."""
    width = -(-nodes // int(nodes**0.5))
    across = [(node, node + 1) for node in range(nodes - 1) if (node + 1) % width]
    return sorted(across + [(node, node + width) for node in range(nodes - width)])


def distances(edges: Edges, nodes: int) -> np.ndarray:
    """The fewest edges between each two nodes, or infinity."""
    steps = np.full((nodes, nodes), np.inf)
    for one, other in edges:
        steps[one, other] = steps[other, one] = 1
    np.fill_diagonal(steps, 0)
    for via in range(nodes):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return steps


class Network:
    """One board out of a pool of equal size. `marks[edge]` is `GONE`, `OPEN` or `SECURED`."""

    def __init__(self, boards: Sequence[Edges], names: Sequence[str]) -> None:
        self.names = tuple(names)
        self.nodes, self.edges = len(names), len(boards[0])
        limits.within(self.edges, MOST_EDGES, "edges in a graph")
        self.ends = fixed(boards)
        # The edges at a node are touching[board, starts[board, node] : starts[board, node + 1]].
        tips = self.ends.reshape(len(boards), -1)
        self.touching = fixed(np.argsort(tips, axis=1, kind="stable") // 2)
        self.starts = fixed([np.searchsorted(np.sort(t), range(self.nodes + 1)) for t in tips])
        self.board = 0
        self.marks = np.full(self.edges, OPEN, np.int8)
        self.order, self.depth, self.via, self.merged = (scratch(self.nodes) for _ in range(4))
        self.equations = scratch((self.nodes, self.nodes), float)
        self.volts = scratch(self.nodes, float)

    def pick(self, table: Table) -> int:
        """Choose this game's board at random."""
        self.board = table.below(len(self.ends))
        return self.board

    def end(self, edge: int, side: int) -> int:
        return int(self.ends[self.board, edge, side])

    def across(self, edge: int, node: int) -> int:
        return int(self.ends[self.board, edge, 0] + self.ends[self.board, edge, 1]) - node

    def spread(self, start: int, secured_only: bool) -> int:
        """Count the nodes that can be reached, and list them in `order`, nearest first.

        Each gets its `depth` (otherwise `UNREACHED`) and the edge `via` which it was reached.
        """
        weakest = SECURED if secured_only else OPEN
        for node in range(self.nodes):
            self.depth[node] = UNREACHED
        self.order[0], self.depth[start], self.via[start] = start, 0, UNREACHED
        done, found = 0, 1
        while done < found:
            node = int(self.order[done])
            done += 1
            for at in range(self.starts[self.board, node], self.starts[self.board, node + 1]):
                edge = int(self.touching[self.board, at])
                other = self.across(edge, node)
                if self.marks[edge] >= weakest and self.depth[other] == UNREACHED:
                    self.depth[other], self.via[other] = self.depth[node] + 1, edge
                    self.order[found] = other
                    found += 1
        return found

    def joins(self, one: int, other: int, secured_only: bool) -> bool:
        self.spread(one, secured_only)
        return self.depth[other] != UNREACHED

    def conductance(self, source: int, sink: int) -> float:
        """The current from one volt, with open edges as unit resistors and secured ones as wire.

        `current` then gives each edge's. Secured edges alone must not join the two nodes.
        """
        for node in range(self.nodes):
            self.merged[node] = UNREACHED
        for node in range(self.nodes):
            if self.merged[node] == UNREACHED:
                for at in range(self.spread(node, True)):
                    self.merged[self.order[at]] = node
        source, sink = int(self.merged[source]), int(self.merged[sink])
        self._write_kirchhoffs_law(source, sink)
        self._solve_for_volts()
        total = 0.0
        for edge in range(self.edges):
            one, other = self.merged[self.end(edge, 0)], self.merged[self.end(edge, 1)]
            if self.marks[edge] == OPEN and (one == source or other == source):
                total += self.current(edge)
        return total

    def current(self, edge: int) -> float:
        one, other = self.merged[self.end(edge, 0)], self.merged[self.end(edge, 1)]
        return abs(self.volts[one] - self.volts[other])

    def _write_kirchhoffs_law(self, source: int, sink: int) -> None:
        self.spread(source, False)
        for node in range(self.nodes):
            for other in range(self.nodes):
                self.equations[node, other] = 0.0
            self.volts[node] = 1.0 if node == source else 0.0
        for edge in range(self.edges):
            for side in range(2):
                node = self.merged[self.end(edge, side)]
                floats = node != source and node != sink and self.depth[node] != UNREACHED
                if floats and self.marks[edge] == OPEN:
                    self.equations[node, node] += 1.0
                    self.equations[node, self.merged[self.end(edge, 1 - side)]] -= 1.0
        for node in range(self.nodes):
            if self.equations[node, node] == 0.0:
                self.equations[node, node] = 1.0

    def _solve_for_volts(self) -> None:
        """By hand, since a library's rounding could differ between the two engines."""
        rows, volts = self.equations, self.volts
        for pivot in range(self.nodes):
            for row in range(self.nodes):
                if row != pivot and rows[row, pivot] != 0.0:
                    factor = rows[row, pivot] / rows[pivot, pivot]
                    volts[row] -= factor * volts[pivot]
                    for column in range(pivot, self.nodes):
                        rows[row, column] -= factor * rows[pivot, column]
        for node in range(self.nodes):
            volts[node] /= rows[node, node]

    def name(self, edge: int) -> str:
        return f"{self.names[self.end(edge, 0)]}-{self.names[self.end(edge, 1)]}"

    def listing(self, edges: Sequence[int] | np.ndarray) -> str:
        return ", ".join(map(self.name, edges)) or "none"

    def layers(self, start: int) -> list[Point]:
        """For a picture: each node's place across its layer, and the layer's depth from `start`."""
        steps = distances(self.ends[self.board].tolist(), self.nodes)
        depths = np.where(np.isinf(steps[start]), -1, steps[start])
        across = np.zeros(self.nodes)
        for depth in sorted(set(depths)):
            layer = np.flatnonzero(depths == depth)
            parents = (steps[layer] == 1) & (depths == depth - 1)
            pull = parents @ across / np.maximum(parents.sum(axis=1), 1)
            across[layer[np.argsort(pull, kind="stable")]] = (
                np.arange(len(layer)) - (len(layer) - 1) / 2
            )
        return [(2 * float(x), 2 * float(depth)) for x, depth in zip(across, depths)]

    def course(self, edge: int, one: Point, other: Point) -> list[Point]:
        """An edge's line between two points, bent to clear its twins and the nodes of a layer."""
        ends = np.sort(self.ends[self.board], axis=1)
        twins = int((ends[:edge] == ends[edge]).all(axis=1).sum())
        (x, y), (far_x, far_y) = sorted([one, other])
        if one == other:
            reach = 0.7 + 0.2 * twins
            return [one, (x + reach, y - reach), (x + reach, y + 0.1), one]
        length = float(np.hypot(far_x - x, far_y - y))
        bend = 0.35 * twins / length + 0.2 * (length > 2 and (x == far_x or y == far_y))
        middle = (x + far_x) / 2 + bend * (far_y - y), (y + far_y) / 2 - bend * (far_x - x)
        return [one, middle, other]
