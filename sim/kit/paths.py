"""Cheapest paths over a board, and the places that most of them pass through."""

import numpy as np
from numpy.typing import ArrayLike

from sim.kit.grid import OFF_BOARD, VACANT, Grid
from sim.rules.state import Shared, fixed

FREE, ONE_MOVE, CLOSED = range(3)
UNREACHABLE = 1_000_000


class Paths(Shared):
    """Workspace for searches. `neighbours[place, direction]` is a place or `OFF_BOARD`.

    Before a search, set each place's `toll` to `FREE`, `ONE_MOVE` or `CLOSED`. A path pays for
    every place on it, the first included. Bit d of `shut[place]` bars leaving in direction d.
    """

    def __init__(self, neighbours: ArrayLike) -> None:
        self.neighbours = fixed(neighbours, np.int64)
        self.places, self.directions = self.neighbours.shape
        self.toll = np.full(self.places, ONE_MOVE)
        self.shut = np.zeros(self.places, np.int64)
        self.distance = np.zeros(self.places, np.int64)
        self.order = np.zeros(self.places, np.int64)
        self.later = np.zeros(self.places, np.int64)
        self.rank = np.zeros(self.places, np.int64)
        self.ways_in = np.zeros(self.places)
        self.ways_on = np.zeros(self.places)
        self.reached = self.put_off = 0

    def price_for(self, grid: Grid, mark: int) -> None:
        """Cells with this mark are free, vacant ones cost a move, and all others are closed."""
        for cell in range(self.places):
            held = grid[cell]
            self.toll[cell] = FREE if held == mark else ONE_MOVE if held == VACANT else CLOSED

    def spread_from(self, start: int) -> None:
        """Fill `distance` with the cost of reaching each place, or `UNREACHABLE`."""
        self._clear()
        self._start_at(start)
        self._spread()

    def cheapest(self, starts: np.ndarray, goals: np.ndarray) -> int:
        """The least cost from any start to any goal, or `UNREACHABLE`."""
        self._clear()
        for index in range(len(starts)):
            self._start_at(int(starts[index]))
        self._spread()
        least = UNREACHABLE
        for index in range(len(goals)):
            least = min(least, int(self.distance[goals[index]]))
        return least

    def trace(self, starts: np.ndarray, goals: np.ndarray) -> int:
        """Like `cheapest`, and gets `share` and `step_share` ready."""
        least, ways = self.cheapest(starts, goals), 0.0
        if least == UNREACHABLE:
            return least
        for index in range(len(goals)):
            if self.distance[goals[index]] == least:
                ways += self.ways_in[goals[index]]
        for index in range(len(goals)):
            if self.distance[goals[index]] == least:
                self.ways_on[goals[index]] = 1 / ways
        for index in range(self.reached - 1, -1, -1):
            place = int(self.order[index])
            for direction in range(self.directions):
                self.ways_on[place] += self._ways_by(place, direction)
        return least

    def share(self, place: int) -> float:
        """The share of the cheapest paths that use a place.

        A step between two free places counts in one direction only, so there it is an estimate.
        """
        return float(self.ways_in[place] * self.ways_on[place])

    def step_share(self, place: int, direction: int) -> float:
        """The share of the cheapest paths that leave a place in this direction."""
        return float(self.ways_in[place] * self._ways_by(place, direction))

    def _ways_by(self, place: int, direction: int) -> float:
        to = self.neighbours[place, direction]
        if to == OFF_BOARD or self.ways_on[to] == 0 or self.shut[place] >> direction & 1:
            return 0.0
        direct = self.distance[to] == self.distance[place] + self.toll[to]
        return float(self.ways_on[to]) if direct and self.rank[to] > self.rank[place] else 0.0

    def _clear(self) -> None:
        self.reached = self.put_off = 0
        for place in range(self.places):
            self.distance[place] = self.rank[place] = UNREACHABLE
            self.ways_in[place] = self.ways_on[place] = 0.0

    def _start_at(self, place: int) -> None:
        self._arrive(place, 0, 1.0)

    def _arrive(self, place: int, paid: int, ways: float) -> None:
        toll = self.toll[place]
        if toll == CLOSED or self.rank[place] != UNREACHABLE:
            return
        if self.distance[place] == UNREACHABLE:
            self.distance[place] = paid + toll
            if toll == FREE:
                self.order[self.reached] = place
                self.reached += 1
            else:
                self.later[self.put_off] = place
                self.put_off += 1
        if self.distance[place] == paid + toll:
            self.ways_in[place] += ways

    def _spread(self) -> None:
        """Breadth first, taking all that is free before anything that costs another move."""
        done = 0
        while done < self.reached or self.put_off > 0:
            if done == self.reached:
                for index in range(self.put_off):
                    self.order[done + index] = self.later[index]
                self.reached, self.put_off = done + self.put_off, 0
            place = self.order[done]
            self.rank[place] = done
            done += 1
            paid, ways, shut = int(self.distance[place]), self.ways_in[place], self.shut[place]
            for direction in range(self.directions):
                to = int(self.neighbours[place, direction])
                if to != OFF_BOARD and not shut >> direction & 1:
                    self._arrive(to, paid, ways)
