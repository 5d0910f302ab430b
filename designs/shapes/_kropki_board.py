"""Kropki's paper: whose dots and territories lie where, and which loops can be drawn."""

import numpy as np

from sim import scratch
from sim.kit.lattice import NOBODY, NOWHERE, Lattice

ALL_ROUND = 8


class Board(Lattice):
    """`owner[point]` has a dot there, and `holder[point]` has it strictly inside a territory.

    `lines` and `ground` keep only the territories that still count. A loop that is being traced
    runs from `home` to `head`, along the segments in `pencil`.
    """

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.owner = np.full(self.dots, NOBODY, np.int8)
        self.holder = np.full(self.dots, NOBODY, np.int8)
        self.pencil = np.zeros(self.segments, np.bool_)
        self.traced = np.zeros(self.dots, np.bool_)
        self.home = self.head = NOWHERE
        self.walls, self.seen = scratch(self.segments, np.bool_), scratch(self.dots, np.bool_)

    def is_on_edge(self, point: int) -> bool:
        return self.step[point, 1] == NOWHERE or self.step[point, 5] == NOWHERE

    def links(self, point: int, direction: int, seat: int) -> bool:
        """Whether a seat's loop may step this way. Keeping out of territories, it crosses none."""
        other = self.step[point, direction]
        if other == NOWHERE or self.owner[other] != seat:
            return False
        return not self.is_sealed(self.segment_at[point, direction])

    def find_outlines(self, seat: int) -> int:
        """Number, in `region`, a seat's outermost loops. Each of its loops lies within one."""
        for segment in range(self.segments):
            own = self.owner[self.ends[segment, 0]] == seat == self.owner[self.ends[segment, 1]]
            self.walls[segment] = own and not self.is_sealed(segment)
        self.enclose(self.walls)
        return self.number_enclosures()

    def outlines_with(self, point: int, seat: int) -> int:
        """After `find_outlines`: number them afresh, as if the seat had a dot on this point."""
        for direction in range(8):
            if self.links(point, direction, seat):
                self.walls[self.segment_at[point, direction]] = True
        self.enclose(self.walls)
        for direction in range(8):
            if self.step[point, direction] != NOWHERE:
                self.walls[self.segment_at[point, direction]] = False
        return self.number_enclosures()

    def closes_loop(self, point: int, seat: int, round_a_point: bool) -> bool:
        """After `group_dots`: whether a dot here joins one group twice, across a gap if asked."""
        linked = groups = joins = 0
        for direction in range(8):
            if self.links(point, direction, seat):
                group, new = self.group[self.step[point, direction]], 1
                for earlier in range(direction):
                    if linked >> earlier & 1 and self.group[self.step[point, earlier]] == group:
                        new = 0
                linked, groups, joins = linked | 1 << direction, groups + new, joins + 1
        if round_a_point:
            joins, linked = 0, linked | linked << 8
            for side in range(0, 8, 2):
                if not linked >> side & 1 and linked >> side & 6:
                    joins += 1
        return joins > groups

    def adds_ground(self, outline: int, seat: int) -> bool:
        for quarter in range(self.quarters):
            if self.region[quarter] == outline and self.ground[quarter] != seat:
                return True
        return False

    def may_step(self, point: int, direction: int, seat: int) -> bool:
        """Whether a traced loop may step this way without crossing or retracing itself."""
        if not self.links(point, direction, seat):
            return False
        segment = self.segment_at[point, direction]
        return not self.pencil[segment] and not self.pencil[self.crosses[segment]]

    def leads_home(self, home: int, head: int, direction: int) -> bool:
        """Whether a loop from `home` can take this step from `head`, and still be closed.

        The way back need not avoid crossing itself: wherever it would, a short cut exists.
        """
        seat, first = int(self.owner[home]), self.step[head, direction]
        if not self.may_step(head, direction, seat):
            return False
        if first == home or self.traced[first]:
            return first == home
        for point in range(self.dots):
            self.seen[point] = self.traced[point]
        self.seen[first], self.stack[0], waiting = True, first, 1
        while waiting > 0:
            waiting -= 1
            point = self.stack[waiting]
            for way in range(8):
                other = self.step[point, way]
                if self.may_step(point, way, seat) and not (point == first and other == head):
                    if other == home:
                        return True
                    if not self.seen[other]:
                        self.seen[other], self.stack[waiting] = True, other
                        waiting += 1
        return False

    def is_on_a_loop(self, point: int) -> bool:
        for direction in range(8):
            if self.leads_home(point, point, direction):
                return True
        return False

    def trace(self, point: int) -> bool:
        """Take the pencil to a dot. If that closes the loop, its inside is `region` 1."""
        if self.home == NOWHERE:
            self.home = self.head = point
            return False
        for direction in range(8):
            if self.step[self.head, direction] == point:
                self.pencil[self.segment_at[self.head, direction]] = True
        self.head, self.traced[point] = point, True
        if point != self.home:
            return False
        self.enclose(self.pencil)
        self.number_enclosures()
        self.pencil[:] = False
        self.traced[:] = False
        self.home = self.head = NOWHERE
        return True

    def claim(self, region: int, seat: int) -> int:
        """Make a region one territory, in place of all within it. Returns its loop's length."""
        length = 0
        for quarter in range(self.quarters):
            if self.region[quarter] == region:
                self.ground[quarter] = seat
        for segment in range(self.segments):
            one = self.region[self.beside[segment, 0]] == region
            other = self.region[self.beside[segment, 1]] == region
            if one or other:
                self.lines[segment] = one != other
                length += int(one != other)
        for point in range(self.dots):
            if self.quarters_around(point, region) == ALL_ROUND:
                self.holder[point] = seat
        return length
