"""Urbanization, by Walter Joris.

Claimed areas are sealed against further lines. A long line is judged before it is drawn, so one
half may lie inside the area that the other closes. A line that closes several areas claims them
all, and equal areas draw. With `swallow`, an earlier claim is inside a new area if that area
surrounds it; one that merely borders it is safe.
"""

import numpy as np

from sim import Ending, Game, Measure, Moves, Picture, Rule, Table, bot, fixed, param, scratch
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.lattice import ENCLOSED, NOBODY, NOWHERE, OPEN, Lattice
from sim.kit.shuffling import shuffle_moves

CLOSED_OFF = 1


class Urbanization(Game):
    """Draw short lines between dots, and claim every area that you close off."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw six rows of six dots. On your turn, draw a straight line through two or three
        neighbouring dots: across, down or diagonally. Lines may not cross between dots, retrace
        one another or enter a claimed area. If your line closes off an area of any shape, claim
        it, whoever drew its other sides. A claim earns no extra turn. When no line can be drawn,
        whoever has claimed the greater total area wins.
    """

    size: int = param(6, "dots along each side", low=2, high=16, examples=(4,))
    max_segments: int = param(2, "steps in the longest line", low=1, examples=(1, 3))
    diagonals_cross: bool = param(False, "the two diagonals of a cell may both be drawn")
    swallow: bool = param(False, "a new area takes over the earlier claims that it surrounds")
    overlap: bool = param(False, "a long line may retrace old lines, if some of it is new")

    long_line = Rule("a line ran through three or more dots")
    claimed = Rule("a line closed off an area")
    swallowed = Rule("a rival's claim was swallowed", out_of="claimed", needs="swallow")
    used_up = Ending("no line could be drawn")
    largest_claim = Measure("the most cells claimed with one line")

    derived = ("largest",)

    def setup(self) -> None:
        self.lattice = lattice = Lattice(self.size)
        longest = min(self.max_segments, self.size - 1)
        routes = []
        for dot, direction in np.ndindex(lattice.dots, 4):
            dots, segments = [dot], list[int]()
            while len(segments) < longest and lattice.step[dots[-1], direction] != NOWHERE:
                segments.append(int(lattice.segment_at[dots[-1], direction]))
                dots.append(lattice.step[dots[-1], direction])
                padding = [NOWHERE] * (longest - len(segments))
                routes.append((len(segments), segments + padding, dots + padding))
        # A move is a line: a row of these three tables.
        self.length, self.segments, self.dots = (fixed(column) for column in zip(*routes))
        self.was_drawn = scratch(longest, np.bool_)
        self.trial_ground = scratch(lattice.quarters, np.int8)
        self.trial_lines = scratch(lattice.segments, np.bool_)
        self.gains = scratch(len(routes))
        self.largest = 0

    def may_draw(self, line: int) -> bool:
        lattice, new = self.lattice, 0
        for index in range(self.length[line]):
            segment = self.segments[line, index]
            if not lattice.lines[segment]:
                crossing = lattice.lines[lattice.crosses[segment]] and not self.diagonals_cross
                if crossing or lattice.is_sealed(segment):
                    return False
                new += 1
        return new == self.length[line] or (self.overlap and new > 0)

    def closes_off(self, line: int) -> None:
        """Leave `OPEN`, in the lattice's `region`, every quarter that this line does not claim."""
        lattice = self.lattice
        for index in range(self.length[line]):
            self.was_drawn[index] = lattice.lines[self.segments[line, index]]
            lattice.lines[self.segments[line, index]] = True
        lattice.enclose(lattice.lines)
        for index in range(self.length[line]):
            lattice.lines[self.segments[line, index]] = self.was_drawn[index]
        for quarter in range(lattice.quarters):
            new = lattice.region[quarter] == ENCLOSED and lattice.ground[quarter] == NOBODY
            lattice.region[quarter] = CLOSED_OFF if new else OPEN
        if self.swallow:
            lattice.fill_holes()

    def draw(self, line: int, seat: int) -> None:
        self.closes_off(line)
        for index in range(self.length[line]):
            self.lattice.lines[self.segments[line, index]] = True
        for quarter in range(self.lattice.quarters):
            if self.lattice.region[quarter] != OPEN:
                self.lattice.ground[quarter] = seat

    def quarters_of(self, seat: int) -> int:
        count = 0
        for quarter in range(self.lattice.quarters):
            if self.lattice.ground[quarter] == seat:
                count += 1
        return count

    def moves(self, legal: Moves, table: Table) -> None:
        for line in range(len(self.length)):
            if self.may_draw(line):
                legal.append(line)

    def play(self, line: int, table: Table) -> None:
        seat, rival = table.seat, 1 - table.seat
        self.draw(line, seat)
        table.mark(1)
        table.count(self.long_line, int(self.length[line] > 1))
        own, theirs = self.quarters_of(seat), self.quarters_of(rival)
        if own / 4 > table.scores[seat]:
            table.write(1)
            table.count(self.claimed)
            table.count(self.swallowed, int(theirs / 4 < table.scores[rival]))
            self.largest = max(self.largest, own - int(4 * table.scores[seat]))
        table.scores[seat], table.scores[rival] = own / 4, theirs / 4
        # While any ground is open, a gap in the border can still be drawn.
        if own + theirs == self.lattice.quarters:
            table.highest_score_wins(self.used_up)
        else:
            table.next_seat()

    def finish(self, table: Table) -> None:
        table.measure(self.largest_claim, self.largest / 4)
        table.tally(self.lattice.quarters / 4)

    @bot(default=True)
    def planner(self, legal: Moves, table: Table) -> int:
        """Takes the most area, less the largest area that it offers in reply."""
        lattice, seat = self.lattice, table.seat
        shuffle_moves(legal, table)
        lattice.group_dots(lattice.lines)
        richest = legal[0]
        for line in legal:
            self.gains[line] = self.gain(line, seat)
            richest = line if self.gains[line] > self.gains[richest] else richest
        choice, best = richest, self.gains[richest] - self.offered(richest, seat, 1 << 30)
        for line in legal:
            if self.gains[line] > best and line != richest:
                value = self.gains[line] - self.offered(line, seat, self.gains[line] - best)
                if value > best:
                    choice, best = line, value
        return choice

    def gain(self, line: int, seat: int) -> int:
        """The quarters that a line would add to a seat's lead. The dots must be grouped first."""
        lattice, gain, may_close = self.lattice, 0, self.diagonals_cross
        for last in range(1, self.length[line] + 1):
            for first in range(last):
                if lattice.group[self.dots[line, first]] == lattice.group[self.dots[line, last]]:
                    may_close = True
        if may_close:
            self.closes_off(line)
            for quarter in range(lattice.quarters):
                if lattice.region[quarter] != OPEN and lattice.ground[quarter] != seat:
                    gain += 1 if lattice.ground[quarter] == NOBODY else 2
        return gain

    def offered(self, line: int, seat: int, enough: int) -> int:
        """The rival's best gain after this line, or the first one found that is `enough`."""
        lattice, most = self.lattice, 0
        copy_into(self.trial_lines, lattice.lines, lattice.segments)
        copy_into(self.trial_ground, lattice.ground, lattice.quarters)
        self.draw(line, seat)
        lattice.group_dots(lattice.lines)
        for reply in range(len(self.length)):
            if most < enough and self.may_draw(reply):
                most = max(most, self.gain(reply, 1 - seat))
        copy_into(lattice.lines, self.trial_lines, lattice.segments)
        copy_into(lattice.ground, self.trial_ground, lattice.quarters)
        return most

    def describe(self, line: int, table: Table) -> str:
        start, end = (self.lattice.name(self.dots[line, at]) for at in (0, self.length[line]))
        self.closes_off(line)
        new = (self.lattice.region != OPEN) & (self.lattice.ground != table.seat)
        return f"draws {start}-{end}" + (f" and claims {new.sum() / 4:g}" if new.any() else "")

    def view(self, seat: int, table: Table) -> str:
        board = self.lattice.drawing(["."] * self.lattice.dots, "12")
        return f"{board}\narea: {table.scores[0]:g} to {table.scores[1]:g}"

    def picture(self, seat: int, table: Table) -> Picture:
        return self.lattice.picture()


def copy_into(target: np.ndarray, source: np.ndarray, count: int) -> None:
    for index in range(count):
        target[index] = source[index]
