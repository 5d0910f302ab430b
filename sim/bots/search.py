"""Monte Carlo tree search, for any number of seats, with dice, extra turns and secrets.

A node is a decision, and an edge one of its moves. Under an edge hangs one node for each position
that the dice have led to, so a node's moves are always legal and its seat always the mover. With
secrets, each simulation imagines them anew and nodes are told apart by the moves on offer.
"""

import math
from typing import Any

import numpy as np

from sim.bots.basics import result_of, reward, settle, suppose
from sim.rules.dice import mix
from sim.rules.state import Shared, reserve
from sim.rules.table import UNFINISHED

EXPLORATION = 0.7
MOST_NODES, MOST_EDGES, DEEPEST = 500_000, 3_000_000, 1000
NODE = FIRST, COUNT, TRIED, SEEN, MOVER, SOLVED, VERDICT, SIGNATURE, SIBLING = range(9)
NO_NODE = -1


class Search(Shared):
    """All memory is set aside here. A full tree stops growing, and simulations go on."""

    def __init__(self, pulse: np.ndarray) -> None:
        self.nodes = reserve((MOST_NODES, len(NODE)))
        self.move = reserve(MOST_EDGES)
        self.visits = reserve(MOST_EDGES, np.int32)
        self.child = reserve(MOST_EDGES, np.int32)
        self.proof = reserve(MOST_EDGES, np.int32)
        self.mean = reserve(MOST_EDGES, float)
        self.doubt = reserve(MOST_EDGES, float)
        self.path = np.zeros((DEEPEST, 3), np.int64)
        self.node_count = self.edge_count = self.depth = self.players = 0
        self.pulse = pulse
        self.simulations = np.zeros(1, np.int64)

    def choose(self, real: Any, work: Any, simulations: int, dice: int) -> int:
        self.node_count = self.edge_count = 0
        self.players = real.table.players
        self.add_node(real, 0, NO_NODE)
        for simulation in range(simulations):
            suppose(work, real, mix(dice + simulation))
            self.back_up(self.descend(work))
            self.pulse[0] += 1
            self.simulations[0] += 1
            if self.nodes[0, VERDICT]:
                break
        return self.favourite()

    def descend(self, work: Any) -> int:
        """Follow the tree to its edge, play on at random, and return the result."""
        node = self.depth = 0
        while node != NO_NODE and self.depth < DEEPEST:
            if self.nodes[node, VERDICT]:
                return int(self.nodes[node, VERDICT])
            edge = self.select(node, work)
            step = self.path[self.depth]
            step[0], step[1], step[2] = node, edge, 0
            self.depth += 1
            if self.proof[edge]:
                return int(self.proof[edge])
            dice = work.table.dice
            work.play(int(self.move[edge]))
            settle(work)
            certain = work.table.dice == dice and not work.secrets
            step[2] = certain
            if work.table.over:
                if certain and work.table.outcome != UNFINISHED:
                    self.prove(node, edge, result_of(work.table))
                return result_of(work.table)
            node = self.node_under(edge, work, certain) if self.visits[edge] else NO_NODE
        work.playout()
        return result_of(work.table)

    def select(self, node: int, work: Any) -> int:
        """Each move once, in random order; then the best upper confidence bound."""
        first, count = int(self.nodes[node, FIRST]), int(self.nodes[node, COUNT])
        tried = int(self.nodes[node, TRIED])
        if tried < count:
            edge = first + tried
            other = edge + work.table.below(count - tried)
            self.move[edge], self.move[other] = self.move[other], self.move[edge]
            self.visits[edge], self.child[edge], self.proof[edge] = 0, NO_NODE, 0
            self.mean[edge] = 0.0
            self.nodes[node, TRIED] += 1
            return edge
        spread = EXPLORATION * math.sqrt(math.log(self.nodes[node, SEEN]))
        mean, doubt = self.mean[first : first + count], self.doubt[first : first + count]
        best, best_bound = 0, -1.0
        for index in range(len(mean)):
            bound = mean[index] + spread * doubt[index]
            if bound > best_bound:
                best, best_bound = index, bound
        return first + best

    def node_under(self, edge: int, work: Any, certain: bool) -> int:
        listed = work.secrets or work.table.racing
        signature = 0
        if listed:
            work.list_moves()
            signature = work.table.seat
            for index in range(work.legal.count):
                signature = (signature + mix(work.legal.items[index])) & (1 << 62) - 1
        elif not certain:
            signature = work.digest()[0]
        node = int(self.child[edge])
        while node != NO_NODE and self.nodes[node, SIGNATURE] != signature:
            node = int(self.nodes[node, SIBLING])
        if node != NO_NODE or self.node_count == MOST_NODES:
            return node
        if not listed:
            work.list_moves()
        if work.legal.count == 0 or self.edge_count + work.legal.count > MOST_EDGES:
            return NO_NODE
        self.child[edge] = self.add_node(work, signature, int(self.child[edge]))
        return int(self.child[edge])

    def add_node(self, position: Any, signature: int, sibling: int) -> int:
        node, count = self.nodes[self.node_count], position.legal.count
        node[FIRST], node[COUNT], node[MOVER] = self.edge_count, count, position.table.seat
        node[TRIED] = node[SEEN] = node[SOLVED] = node[VERDICT] = 0
        node[SIGNATURE], node[SIBLING] = signature, sibling
        moves, items = self.move[self.edge_count : self.edge_count + count], position.legal.items
        for index in range(count):
            moves[index] = items[index]
        self.edge_count += count
        self.node_count += 1
        return self.node_count - 1

    def back_up(self, result: int) -> None:
        for depth in range(self.depth - 1, -1, -1):
            node, edge = int(self.path[depth, 0]), int(self.path[depth, 1])
            self.nodes[node, SEEN] += 1
            self.visits[edge] += 1
            below = int(self.child[edge])
            if self.path[depth, 2] and below != NO_NODE and self.nodes[below, VERDICT]:
                self.prove(node, edge, int(self.nodes[below, VERDICT]))
            if not self.proof[edge]:
                visits = int(self.visits[edge])
                gain = reward(result, int(self.nodes[node, MOVER]), self.players)
                self.mean[edge] += (gain - self.mean[edge]) / visits
                self.doubt[edge] = 1 / math.sqrt(visits)

    def prove(self, node: int, edge: int, result: int) -> None:
        """This move's result is certain. So is its node's, if it wins or was the last in doubt."""
        self.proof[edge], self.doubt[edge] = result, 0.0
        self.mean[edge] = reward(result, int(self.nodes[node, MOVER]), self.players)
        self.nodes[node, SOLVED] += 1
        first, count = int(self.nodes[node, FIRST]), int(self.nodes[node, COUNT])
        if self.mean[edge] == 1.0:
            self.nodes[node, VERDICT] = result
        elif self.nodes[node, SOLVED] == count:
            for other in range(first, first + count):
                if self.mean[other] > self.mean[edge]:
                    edge = other
            self.nodes[node, VERDICT] = self.proof[edge]

    def favourite(self) -> int:
        """The move that was tried most, unless another is certain to do better."""
        best = surest = -1
        for edge in range(self.nodes[0, TRIED]):
            if self.proof[edge]:
                if surest < 0 or self.outranks(edge, surest, True):
                    surest = edge
            elif best < 0 or self.outranks(edge, best, False):
                best = edge
        if surest >= 0:
            sure = self.mean[surest]
            if best < 0 or sure == 1.0 or sure > self.mean[best]:
                best = surest
        return int(self.move[best])

    def outranks(self, edge: int, other: int, by_value: bool) -> bool:
        if self.mean[edge] != self.mean[other]:
            if by_value or self.visits[edge] == self.visits[other]:
                return self.mean[edge] > self.mean[other]
        return self.visits[edge] > self.visits[other]
