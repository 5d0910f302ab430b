"""The Shannon Switching Game, by Claude Shannon.

Seat 1 always moves first, and `first` says in which role. The network largely decides the result,
so each game draws one from a pool. A grid or a complete network takes its size from `nodes` alone.
"""

import itertools
import random
from typing import Any

import numpy as np

from sim import (
    DataFile,
    Ending,
    Game,
    InputError,
    Moves,
    Picture,
    Role,
    Table,
    Tag,
    assumed,
    bot,
    fixed,
    param,
)
from sim.kit import graphs
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.graphs import GONE, MOST_BOARDS, MOST_EDGES, MOST_NODES, OPEN, SECURED, Edges, Network


class Shannon(Game):
    """Short tries to link two nodes of a network, and Cut to part them."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw a network of nodes and edges, and ring two nodes as targets. One player is Cut and the
        other is Short. Cut starts. On each turn Cut deletes an edge that is not secured, or Short
        secures an edge for good. Short wins once secured edges link the targets. Cut wins once no
        route between them is left.
    """

    nodes: int = assumed(10, "nodes in the network", between=(7, 16), low=2, high=MOST_NODES)
    edges: int = assumed(18, "edges in a random network", between=(12, 30), low=1, high=MOST_EDGES)
    first: str = param("cut", "the role that starts", choices=["cut", "short"])
    layout: str = param(
        "random_connected", "the kind of network", choices=["random_connected", "grid", "complete"]
    )
    target_choice: str = param("farthest", "how targets are picked", choices=["farthest", "random"])
    multi_edges: bool = param(False, "a random network may have parallel edges")
    graph: Any = param(
        None,
        "your own network: a list of [from,to], or a file with those columns",
        accepts=[list, DataFile],
    )
    targets: Any = param(None, "the names of the two targets, such as [a,d]", accepts=[list])
    boards: int = param(50, "boards drawn for the pool", low=1, high=MOST_BOARDS)
    board_seed: int = param(0, "draws another pool of boards", low=0)

    cut = Role("deletes edges")
    short = Role("secures edges")
    board = Tag("the board that was played")
    linked = Ending("secured edges joined the targets")
    parted = Ending("no route between the targets was left")

    def setup(self) -> None:
        dice = random.Random(self.board_seed)
        given = None if self.graph is None else graphs.read_graph(self.graph)
        names = given.names if given else [str(node + 1) for node in range(self.nodes)]
        pool = {}
        for _ in range(self.boards):
            edges = tuple(given.edges if given else self.draw_network(dice))
            pool[edges, self.choose_targets(dice, edges, names)] = True
        self.network = Network([edges for edges, _ in pool], names)
        self.target_pairs = fixed([pair for _, pair in pool])

    def draw_network(self, dice: random.Random) -> Edges:
        if self.layout == "grid":
            return graphs.lattice(self.nodes)
        if self.layout == "complete":
            return list(itertools.combinations(range(self.nodes), 2))
        return graphs.random_connected(dice, self.nodes, self.edges, self.multi_edges)

    def choose_targets(self, dice: random.Random, edges: Edges, names: list[str]) -> Any:
        steps = graphs.distances(edges, len(names))
        steps[np.isinf(steps)] = 0
        if self.targets is None:
            if not steps.any():
                raise InputError("The graph has only loops. Join two different nodes.")
            least = steps.max() if self.target_choice == "farthest" else 1
            return tuple(dice.choice(np.argwhere(np.triu(steps) >= least).tolist()))
        named = [graphs.node_name(target) for target in self.targets]
        if len(named) != 2 or len(set(named) & set(names)) != 2:
            raise InputError(f"targets must be two different nodes out of {', '.join(names)}.")
        pair = tuple(map(names.index, named))
        if not steps[pair]:
            raise InputError(f"No route joins the targets {' and '.join(named)}. Add an edge.")
        return pair

    def target(self, which: int) -> int:
        return int(self.target_pairs[self.network.board, which])

    def start(self, table: Table) -> None:
        table.tag(self.board, self.network.pick(table))
        cutter = 0 if self.first == "cut" else 1
        table.roles[cutter], table.roles[1 - cutter] = self.cut, self.short
        table.mark(self.network.nodes + self.network.edges)

    def moves(self, legal: Moves, table: Table) -> None:
        for edge in range(self.network.edges):
            if self.network.marks[edge] == OPEN:
                legal.append(edge)

    def play(self, edge: int, table: Table) -> None:
        table.mark()
        if table.roles[table.seat] == self.cut:
            self.delete(edge, table)
        else:
            self.secure(edge, table)
        if not table.over:
            table.next_seat()

    def delete(self, edge: int, table: Table) -> None:
        self.network.marks[edge] = GONE
        if not self.network.joins(self.target(0), self.target(1), secured_only=False):
            table.win(table.seat, self.parted)

    def secure(self, edge: int, table: Table) -> None:
        self.network.marks[edge] = SECURED
        if self.network.joins(self.target(0), self.target(1), secured_only=True):
            table.win(table.seat, self.linked)

    def standing(self, seat: int, table: Table) -> float:
        """Short leads while the network conducts better than a single edge."""
        if table.over:
            return float(table.winners >> seat & 1)
        for_cut = 1 / (1 + self.network.conductance(self.target(0), self.target(1)))
        return int(1e6 * (for_cut if table.roles[seat] == self.cut else 1 - for_cut) + 0.5) / 1e6

    @bot(default=True)
    def electrician(self, legal: Moves, table: Table) -> int:
        """Takes the edge that would carry most current between the targets."""
        self.network.conductance(self.target(0), self.target(1))
        for edge in legal:
            legal.rate(edge, int(1e6 * self.network.current(edge) + 0.5))
        return legal.best(table)

    def describe(self, edge: int, table: Table) -> str:
        verb = "deletes" if table.roles[table.seat] == self.cut else "secures"
        return f"{verb} {self.network.name(edge)}"

    def view(self, seat: int, table: Table) -> str:
        network, cutter = self.network, table.roles.tolist().index(self.cut)
        return (
            f"Cut is seat {cutter + 1} and Short is seat {2 - cutter}\n"
            f"targets: {network.names[self.target(0)]} and {network.names[self.target(1)]}\n"
            f"secured: {network.listing(np.flatnonzero(network.marks == SECURED))}\n"
            f"open: {network.listing(np.flatnonzero(network.marks == OPEN))}"
        )

    def picture(self, seat: int, table: Table) -> Picture:
        picture, network = Picture(), self.network
        places = [(depth, across) for across, depth in network.layers(self.target(0))]
        shorter = table.roles.tolist().index(self.short)
        for edge in np.flatnonzero(network.marks != GONE).tolist():
            line = network.course(edge, places[network.end(edge, 0)], places[network.end(edge, 1)])
            picture.line(*line, colour=shorter if network.marks[edge] == SECURED else "grey")
        for node, place in enumerate(places):
            is_target = node in (self.target(0), self.target(1))
            picture.dot(*place, network.names[node], "black" if is_target else "grey")
        return picture
