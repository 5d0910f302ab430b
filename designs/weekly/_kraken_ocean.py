"""The Kraken's board: what lies on each square, and where a ship can sail."""

import numpy as np

from sim import InputError, Moves, Shared, Table, fixed
from sim.kit.grid import DIRECTIONS, OFF_BOARD, Grid

OPEN = -1
SYMBOLS = "RW."
# Costs are in half points, since a diagonal square costs one and a half.
STRAIGHT, DIAGONAL, TURN = 2, 3, 2
NO_HEADING = 8
GLANCES = 8
MOST_LANDINGS = 200_000_000


def scatter(rows: int, columns: int, share: float, seed: int) -> str:
    """A map with this share of obstructions, half of each kind."""
    squares = ["."] * ((rows - 1) * columns)
    order = np.random.RandomState(seed).permutation(len(squares))
    for index, square in enumerate(order[: min(2 * round(share * len(squares) / 2), len(order))]):
        squares[square] = SYMBOLS[index % 2]
    lines = ["".join(squares[at : at + columns]) for at in range(0, len(squares), columns)]
    return "/".join(reversed(lines))


class Ocean(Shared):
    """Row 0 is the starting shore. A map lists the rows between the shores, farthest first."""

    def __init__(self, chart: str, steering: bool, may_stop_short: bool, most_points: int) -> None:
        lines = chart.upper().replace("/", " ").split()
        if len({len(line) for line in lines}) != 1 or set("".join(lines)) - set(SYMBOLS):
            raise InputError(
                "map must be equal rows, joined by /, of . (sea), R (rocks) and W (wreck)."
            )
        self.far_shore, self.columns = len(lines) + 1, len(lines[0])
        grid = Grid(self.far_shore + 1, self.columns)
        self.neighbours, self.row_of, self.column_of = grid.neighbours, grid.row_of, grid.column_of
        squares = "." * self.columns + "".join(reversed(lines)) + "." * self.columns
        self.obstruction = fixed(["RW".find(square) for square in squares])
        self.steering, self.may_stop_short = steering, may_stop_short
        # Each square's landings are worked out once, when a ship first needs them.
        reach = min((2 * most_points + 1) ** 2, grid.cells)
        if grid.cells * most_points * reach > MOST_LANDINGS:
            raise InputError(
                f"A ship could sail {most_points} squares a turn, which is too far to chart on an "
                f"ocean of {grid.cells:,}. Use a smaller ocean, or cards with fewer extra dice."
            )
        self.landings = np.zeros((grid.cells, most_points + 1, reach), np.int16)
        self.landing_count = np.zeros((grid.cells, most_points + 1), np.int64)
        self.reached = np.zeros((2 * most_points + 1, grid.cells, NO_HEADING + 1), np.bool_)
        self.lands = np.zeros(grid.cells, np.bool_)

    def adjacent(self, square: int, other: int) -> bool:
        across = abs(self.column_of[square] - self.column_of[other])
        return across <= 1 and abs(self.row_of[square] - self.row_of[other]) <= 1

    def list_landings(self, square: int, points: int, legal: Moves) -> None:
        if self.landing_count[square, points] == 0:
            self.chart_courses(square, points)
        for index in range(self.landing_count[square, points]):
            legal.append(int(self.landings[square, points, index]))

    def onward_landing(self, square: int, points: int, table: Table) -> int:
        """The farthest of a few random landings."""
        if self.landing_count[square, points] == 0:
            self.chart_courses(square, points)
        count, index = int(self.landing_count[square, points]), 0
        for _ in range(GLANCES):
            index = max(index, table.below(count))
        return int(self.landings[square, points, index])

    def chart_courses(self, start: int, points: int) -> None:
        """Follow every course, from the most points left to the fewest."""
        self.reached[2 * points, start, NO_HEADING] = True
        first = max(start - points * (self.columns + 1), 0)
        last = min(start + points * (self.columns + 1) + 1, len(self.lands))
        for left in range(2 * points, -1, -1):
            for square in range(first, last):
                for heading in range(NO_HEADING + 1):
                    if self.reached[left, square, heading]:
                        self.reached[left, square, heading] = False
                        sails_on = self.sail_on(square, heading, left)
                        if not sails_on or (self.may_stop_short and heading != NO_HEADING):
                            self.lands[square] = True
        for square in range(first, last):
            if self.lands[square]:
                self.lands[square] = False
                self.landings[start, points, self.landing_count[start, points]] = square
                self.landing_count[start, points] += 1

    def sail_on(self, square: int, heading: int, left: int) -> bool:
        """Mark each next square that the points left can pay for. False if there is none."""
        usable = False
        for direction in range(len(DIRECTIONS)):
            turning = heading != NO_HEADING and direction != heading
            cost = (STRAIGHT if direction < 4 else DIAGONAL) + TURN * turning
            onward = self.neighbours[square, direction]
            allowed = self.row_of[square] < self.far_shore and (self.steering or not turning)
            if allowed and cost <= left and onward != OFF_BOARD:
                self.reached[left - cost, onward, direction] = usable = True
        return usable
