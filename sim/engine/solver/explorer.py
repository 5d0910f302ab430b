"""Lists every position of a small game, and every way that each move can turn out."""

from typing import Any

import numpy as np

from sim.bots.basics import result_of
from sim.rules.dice import mix
from sim.rules.state import Shared, reserve

LINKS_A_POSITION = 16
# Of one move's outcomes, how many may be left out as negligible.
MOST_CUT_SHORT = 20_000
LOW_62 = (1 << 62) - 1
MISSING, CHANCE = -1, -1
DONE, MORE, TOO_LARGE, ENDLESS_CHANCE, RACES, SECRETS, NOT_EXACT = range(7)
BEGIN, GO_ON = range(2)


class Book(Shared):
    """Numbers positions by their digest. `choice` is the signature of each one's best move."""

    def __init__(self, capacity: int) -> None:
        self.slots = reserve(1 << (2 * capacity).bit_length(), np.int32)
        self.keys = reserve((capacity, 2))
        self.choice = reserve(capacity)

    def slot_of(self, first: int, second: int) -> int:
        slot = first & len(self.slots) - 1
        while self.slots[slot]:
            node = int(self.slots[slot]) - 1
            if self.keys[node, 0] == first and self.keys[node, 1] == second:
                break
            slot = slot + 1 & len(self.slots) - 1
        return slot

    def best_move(self, real: Any, work: Any) -> int:
        """Moves are known by where they lead, so one entry serves all positions that play alike."""
        node = int(self.slots[self.slot_of(*real.digest())]) - 1
        for move in real.legal:
            signature, more = 0, node != MISSING
            while more:
                try_out(work, real, move)
                signature = signed(signature, key_of(work)[0], work.table.script.weight)
                more = work.table.script.advance()
            if node != MISSING and signature == self.choice[node]:
                return move
        raise ValueError("the solution has no such position: is some state marked as derived?")


def list_steps(position: Any) -> None:
    """Its moves, or the one step that opens a turn."""
    if position.table.fresh:
        position.legal.clear()
        position.legal.append(0)
    else:
        position.list_moves()


def try_out(work: Any, position: Any, move: int) -> int:
    """Take one step on a copy, with the dice that the script dictates. Returns the turns begun."""
    work.copy_from(position)
    table = work.table
    table.real, table.scripted = False, True
    table.script.rewind()
    if not work.reads_turn:
        table.turn = 0
    before = table.turn
    if table.fresh:
        work.open_turn()
    else:
        work.play(move)
    if table.fresh and not table.over and not work.opens_turns:
        work.open_turn()
    if table.over:
        work.finish()
    return table.turn - before


def key_of(position: Any) -> tuple[int, int]:
    """Finished games differ only in their result and scores."""
    if not position.table.over:
        return position.digest()
    key = result_of(position.table)
    for score in position.table.scores:
        key = mix(key + int(score * 65536))
    return key, -1


def signed(signature: int, key: int, weight: float) -> int:
    return signature if weight == 0 else signature + mix(key + int(weight * 2**30)) & LOW_62


class EveryMove(Shared):
    """The guide that rules nothing out."""

    def narrow(self, position: Any) -> int:
        return MORE


class Explorer(Shared):
    """Builds a graph: a node has edges (moves), and an edge has weighted links to nodes.

    Node 0 is the moment before the deal. The `guide` says which moves are worth an edge.
    """

    def __init__(
        self,
        fresh: Any,
        here: Any,
        work: Any,
        guide: Any,
        casts: np.ndarray,
        budget: int,
        pulse: np.ndarray,
    ) -> None:
        self.fresh, self.here, self.work = fresh, here, work
        self.guide, self.casts, self.pulse = guide, casts, pulse
        self.book = Book(budget + 1)
        links = LINKS_A_POSITION * budget + 10_000
        self.mover = reserve(budget + 1, np.int8)
        self.result = reserve(budget + 1, np.int16)
        self.scores = reserve((budget + 1, casts.shape[1]), float)
        self.edges = reserve((budget + 1, 2), np.int32)
        self.first_link = reserve(links + 1, np.int32)
        self.signature = reserve(links)
        self.target = reserve(links, np.int32)
        self.weight = reserve(links, float)
        self.turns = reserve(links, np.int8)
        self.waiting = reserve(budget + 1, np.int32)
        self.sizes = np.zeros(3, np.int64)
        self.nodes = self.edge_count = self.links = self.pending = self.cut_short = 0
        self.status = MORE

    def dispatch(self, action: int, steps: int, _: int) -> int:
        # A search that was given up may have stopped part of the way through a move's outcomes.
        self.work.table.script.length = 0
        if action == BEGIN:
            self.deal()
        for _ in range(steps):
            if self.status != MORE or self.pending == 0:
                break
            self.pending -= 1
            self.here.unshelve(self.pending)
            self.expand(int(self.waiting[self.pending]))
        self.sizes[0], self.sizes[1], self.sizes[2] = self.nodes, self.edge_count, self.links
        return DONE if self.status == MORE and self.pending == 0 else self.status

    def deal(self) -> None:
        self.nodes, self.mover[0], self.edges[0, 1] = 1, CHANCE, 1
        for cast in self.casts:
            more = True
            while more and self.status == MORE:
                self.work.copy_from(self.fresh)
                table = self.work.table
                table.scripted = True
                for seat in range(len(cast)):
                    table.roles[seat] = cast[seat]
                table.script.rewind()
                self.work.start()
                if table.over:
                    self.work.finish()
                self.link(table.script.weight / len(self.casts), 0)
                more = table.script.advance()
        self.close_edge()

    def expand(self, node: int) -> None:
        here, work = self.here, self.work
        list_steps(here)
        if not here.table.fresh:
            self.status = SECRETS if here.secrets else self.guide.narrow(here)
        self.mover[node] = CHANCE if here.table.fresh else here.table.seat
        self.edges[node, 0], self.edges[node, 1] = self.edge_count, here.legal.count
        for move in here.legal:
            more = True
            while more and self.status == MORE:
                turns = try_out(work, here, move)
                self.link(work.table.script.weight, turns)
                more = work.table.script.advance()
            if self.status == MORE:
                self.close_edge()

    def close_edge(self) -> None:
        if self.cut_short:
            kept = self.weight[self.first_link[self.edge_count] : self.links]
            total = 0.0
            for weight in kept:
                total += weight
            for at in range(len(kept)):
                kept[at] /= total
        self.edge_count += 1
        self.cut_short = 0
        self.first_link[self.edge_count] = self.links

    def link(self, weight: float, turns: int) -> None:
        """Link the open edge to the position in `work`, and queue that position if it is new."""
        table = self.work.table
        self.pulse[0] += 1
        self.cut_short += table.script.cut_short
        if table.script.endless or self.cut_short > MOST_CUT_SHORT:
            self.status = ENDLESS_CHANCE
        if table.racing or self.work.secrets:
            self.status = RACES if table.racing else SECRETS
        if weight == 0 or self.status != MORE:
            return
        first, second = key_of(self.work)
        slot = self.book.slot_of(first, second)
        new = self.book.slots[slot] == 0
        if self.links + 1 >= len(self.target) or (new and self.nodes == len(self.mover)):
            self.status = TOO_LARGE
            return
        if new:
            node = self.nodes
            self.nodes += 1
            self.book.slots[slot] = self.nodes
            self.book.keys[node, 0], self.book.keys[node, 1] = first, second
            if table.over:
                table.require_scores()
                self.result[node] = result_of(table)
                for seat in range(table.players):
                    self.scores[node, seat] = table.scores[seat]
            elif self.here.shelve(self.pending, self.work):
                self.waiting[self.pending] = node
                self.pending += 1
            else:
                self.status = TOO_LARGE
        edge = self.edge_count
        self.signature[edge] = signed(int(self.signature[edge]), first, weight)
        self.target[self.links], self.weight[self.links] = self.book.slots[slot] - 1, weight
        self.turns[self.links] = turns
        self.links += 1


class Onward(Explorer):
    """From `fresh` as it stands, with no deal."""

    def deal(self) -> None:
        self.nodes, self.mover[0], self.edges[0, 1] = 1, CHANCE, 1
        self.work.copy_from(self.fresh)
        self.link(1.0, 0)
        self.close_edge()
