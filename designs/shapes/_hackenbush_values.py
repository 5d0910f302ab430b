"""The Nim heap that a one-colour drawing is worth, by Conway's fusion and colon principles."""

from sim import Shared, scratch
from sim.kit.graphs import OPEN, UNREACHED, Network

GROUND = 0


class NimValues(Shared):
    def __init__(self, dots: int) -> None:
        self.heap, self.on_cycle = scratch(dots), scratch(dots)
        self.lines = self.cycles = 0

    def of(self, drawing: Network) -> int:
        """The value of all that is grounded. Also counts those `lines`, and their `cycles`."""
        reached = drawing.spread(GROUND, False)
        for dot in range(drawing.nodes):
            self.heap[dot] = self.on_cycle[dot] = 0
        self.cycles = 0
        for line in range(drawing.edges):
            one, other = drawing.end(line, 0), drawing.end(line, 1)
            grounded = drawing.marks[line] == OPEN and drawing.depth[one] != UNREACHED
            if grounded and line != drawing.via[one] and line != drawing.via[other]:
                self.cycles += 1
                self.heap[one] ^= 1
                while one != other:
                    if drawing.depth[one] < drawing.depth[other]:
                        one, other = other, one
                    self.on_cycle[one] = 1
                    one = drawing.across(int(drawing.via[one]), one)
        self.lines = reached - 1 + self.cycles
        # A cycle fuses into one dot, and each of its lines becomes a heap of one there.
        for at in range(reached - 1, 0, -1):
            dot = int(drawing.order[at])
            branch = self.heap[dot] ^ 1 if self.on_cycle[dot] else self.heap[dot] + 1
            self.heap[drawing.across(int(drawing.via[dot]), dot)] ^= branch
        return int(self.heap[GROUND])
