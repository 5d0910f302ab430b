"""Sprouts, by John Conway and Michael Paterson.

A curve never passes through a dot or crosses itself. Curves that can be bent into one another are
one move, and so are loops that differ only in which untouched dots, or which dead parts of the
drawing, they enclose. Misère play is an extension. Dots are numbered as they appear.
"""

import math

from sim import (
    Ending,
    Game,
    InputError,
    Measure,
    Moves,
    Picture,
    Rule,
    Shared,
    Table,
    assumed,
    bot,
    param,
)
from sim.kit import plane
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.plane import Boundary, Curve, Plane, Spare


class Endgames(Shared):
    """Whether the mover wins, for each ending that has been searched."""

    def __init__(self) -> None:
        self.won: dict[str, bool] = {}


class Sprouts(Game):
    """Join dots with curves that never cross. Whoever draws the last one wins."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    native = False
    rule_sheet = """
        Draw a few dots. On your turn, draw a curve from one dot to another, or from a dot back to
        itself, and put a new dot on that curve. A curve may not cross itself or any other, nor
        pass through a dot. No dot may have more than three line ends: a loop uses two, and a new
        dot starts with two. Whoever draws the last curve wins.
    """

    dots: int = assumed(3, "dots at the start", between=(2, 6), low=1, high=12)
    max_degree: int = param(3, "line ends that a dot can carry", low=2, examples=(2,))
    misere: bool = param(False, "whoever draws the last curve loses")

    split = Rule("a curve split a region")
    enclosed = Rule("a curve parted live dots that it did not touch", out_of="split")
    no_curve = Ending("no curve could be drawn")
    survivors = Measure("dots left with a spare end")

    def setup(self) -> None:
        if self.max_degree > 3:
            raise InputError(
                f"With max_degree={self.max_degree} every new dot can be joined to itself, "
                "so no game ever ends. Use 2 or 3."
            )
        self.regions = plane.scattered(self.dots)
        self.spare: Spare = (self.max_degree,) * self.dots
        self.endgames = Endgames()

    def curves(self) -> tuple[Curve, ...]:
        """A move is a place in this list."""
        return plane.curves(self.regions, self.spare)

    def sprout(self, regions: Plane, spare: Spare, curve: Curve) -> tuple[Plane, Spare]:
        """Draw a curve. Its new dot is born with two line ends."""
        return plane.draw(regions, spare, curve, self.max_degree - 2)

    def can_move(self) -> bool:
        return any(plane.room_in(region, self.spare) >= 2 for region in self.regions)

    def moves(self, legal: Moves, table: Table) -> None:
        for move in range(len(self.curves())):
            legal.append(move)

    def play(self, move: int, table: Table) -> None:
        curve = self.curves()[move]
        self.regions, self.spare = self.sprout(self.regions, self.spare, curve)
        table.mark(2)
        if table.real and curve.start[0] == curve.end[0]:
            far_side = self.regions[curve.region][1:]
            table.count(self.split)
            if curve.enclosed and plane.room_in(far_side, self.spare):
                table.count(self.enclosed)
        if self.can_move():
            table.next_seat()
        elif self.misere:
            table.lose(table.seat, self.no_curve)
        else:
            table.win(table.seat, self.no_curve)

    def finish(self, table: Table) -> None:
        table.measure(self.survivors, sum(ends > 0 for ends in self.spare))

    def identity(self, table: Table) -> str:
        return plane.canonical(self.regions, self.spare)

    @bot(default=True)
    def counter(self, legal: Moves, table: Table, sight: int = 4) -> int:
        """Steers the likely number of moves to its parity, and sees the last `sight` exactly."""
        for move, curve in enumerate(self.curves()):
            after = self.sprout(self.regions, self.spare, curve)
            likely, most = self.moves_left(*after)
            if most < sight:
                legal.rate(move, -2 if self.mover_wins(*after) else 2)
            else:
                legal.rate(move, 1 if likely % 2 == self.misere else -1)
        return legal.best(table)

    def moves_left(self, regions: Plane, spare: Spare) -> tuple[int, int]:
        """The likely number of moves to come, and an upper bound on it.

        A move costs one spare end in all, and a region with a dot of its own tends to strand one.
        """
        likely = most = 0
        for land in plane.lands(regions, spare):
            corners = [[dot for boundary in region for dot in boundary] for region in land]
            ends = int(sum(-dot if dot < 0 else 0.5 for dots in corners for dot in dots))
            stranded = sum(any(dot < 0 or dots.count(dot) > 1 for dot in dots) for dots in corners)
            likely += ends - max(stranded, 1) if self.max_degree == 3 else ends // 2
            most += ends - 1 if self.max_degree == 3 else ends // 2
        return likely, most

    def mover_wins(self, regions: Plane, spare: Spare) -> bool:
        known, form = self.endgames.won, plane.canonical(regions, spare)
        if form not in known:
            options = [self.sprout(regions, spare, c) for c in plane.curves(regions, spare)]
            known[form] = not all(self.mover_wins(*o) for o in options) if options else self.misere
        return known[form]

    def describe(self, move: int, table: Table) -> str:
        curve = self.curves()[move]
        region = self.regions[curve.region]
        start, end = (region[boundary][place] + 1 for boundary, place in (curve.start, curve.end))
        words = f"joins {start} to {'itself' if start == end else end}"
        words += f" in region {curve.region + 1}"
        after = self.sprout(self.regions, self.spare, curve)[0]
        if len(after) == len(self.regions):
            return f"{words}, making {spelled(after[curve.region][0])}"
        return f"{words}, closing off {' '.join(map(spelled, after[curve.region + 1]))}"

    def view(self, seat: int, table: Table) -> str:
        lines = [
            f"region {number + 1}: {' '.join(map(spelled, region))}"
            + ("" if plane.room_in(region, self.spare) >= 2 else ", dead")
            for number, region in enumerate(self.regions)
        ]
        ends = ", ".join(f"{dot + 1} has {ends}" for dot, ends in enumerate(self.spare) if ends)
        return "\n".join([*lines, f"spare ends: {ends or 'none'}"])

    def picture(self, seat: int, table: Table) -> Picture:
        """A band for each region, with each boundary as a ring. Full dots are grey."""
        picture, top = Picture(), 0.0
        for number, region in enumerate(self.regions):
            radii = [0.0 if len(dots) == 1 else max(len(dots) / 6, 0.55) for dots in region]
            width, height = sum(2 * r + 1.2 for r in radii), 2 * max(radii) + 1.2
            shade = "#ddeeff" if plane.room_in(region, self.spare) >= 2 else "#eeeeee"
            corners = (0, top), (width, top), (width, top + height), (0, top + height)
            picture.area(*corners, colour=shade)
            picture.label(-1.2, top + height / 2, f"region {number + 1}")
            left = 0.0
            for boundary, radius in zip(region, radii):
                x, y = left + radius + 0.6, top + height / 2
                angles = [math.tau * place / len(boundary) for place in range(len(boundary))]
                ring = [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]
                if len(ring) > 1:
                    picture.line(*ring, ring[0])
                for dot, point in zip(boundary, ring):
                    picture.dot(*point, str(dot + 1), "seagreen" if self.spare[dot] else "grey")
                left += 2 * radius + 1.2
            top += height + 0.3
        return picture


def spelled(boundary: Boundary) -> str:
    return f"({' '.join(str(dot + 1) for dot in boundary)})"
