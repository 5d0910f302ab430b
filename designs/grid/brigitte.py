"""Brigitte, also known as Bridg-It, by David Gale.

Both lattices lie on one grid. A link fills the cell between two dots, so it is also the one cell
that the enemy link across it would need.
"""

import numpy as np

from sim import Ending, Game, Moves, Picture, Role, Rule, Table, bot, fixed, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import VACANT, Grid, board_text, cell_name
from sim.kit.groups import Groups
from sim.kit.paths import Paths

CORNER, EITHER = 2, -1
LOW_61 = (1 << 61) - 1


class Brigitte(Game):
    """Link your dots from one side to the other, never crossing an enemy link."""

    name = "brigitte"
    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw black dots 6 wide and 5 high. Half a step off, draw white dots 5 wide and 6 high, so
        that the two lattices interlock. On your turn link two of your dots that are next to each
        other in a row or column. Links may not cross. Black wins by joining left to right with a
        chain of links, and White by joining top to bottom.
    """

    size: int = param(5, "dots along a lattice's short side", low=1, high=49, examples=[3])
    first: str = param("black", "the colour that starts", choices=["black", "white"])
    edge_links: bool = param(True, "useless links along your own goal sides are legal")

    black = Role("joins left to right")
    white = Role("joins top to bottom")
    wasted = Rule("a link joined dots that were already connected, or lay along a goal side")
    connected = Ending("a chain joined a player's sides")

    derived = ("chains",)

    def setup(self) -> None:
        span = 2 * self.size + 1
        self.grid, self.chains = Grid(span), Groups(span * span)
        self.own_paths = Paths(self.grid.neighbours[:, :4])
        self.rival_paths = Paths(self.grid.neighbours[:, :4])
        self.black_seat = 0 if self.first == "black" else 1
        cells = np.arange(span * span).reshape(span, span)
        lattices = [cells.T, cells] if self.first == "black" else [cells, cells.T]
        self.sides = fixed([lattice[[0, -1], 1::2] for lattice in lattices])
        for corner in cells[[0, 0, -1, -1], [0, -1, 0, -1]].tolist():
            self.grid.mark(corner, CORNER)
        reserved = np.full(span * span, EITHER)
        for seat, lattice in enumerate(lattices):
            for dot in lattice[::2, 1::2].ravel().tolist():
                self.grid.mark(dot, seat)
            reserved[lattice[[0, -1], 2:-1:2]] = seat
            for side in self.sides[seat].tolist():
                for dot in side:
                    self.chains.join(side[0], dot)
        self.reserved = fixed(reserved)
        # For `identity`: a seat's edge links are all alike, and so are a board's mirror images.
        keys = np.random.default_rng(0).integers(LOW_61, size=(span * span, 2))
        keys[reserved != EITHER] = keys[0]
        self.keys = fixed([keys[cells[::y, ::x].ravel()] for y in (1, -1) for x in (1, -1)])

    def start(self, table: Table) -> None:
        table.roles[self.black_seat], table.roles[1 - self.black_seat] = self.black, self.white

    def may_draw(self, link: int, seat: int) -> bool:
        return self.reserved[link] == EITHER or (self.edge_links and self.reserved[link] == seat)

    def moves(self, legal: Moves, table: Table) -> None:
        for place in range(self.grid.vacancies):
            link = int(self.grid.vacant[place])
            if self.may_draw(link, table.seat):
                legal.append(link)

    def random_move(self, table: Table) -> int:
        while True:
            link = self.grid.any_vacant(table)
            if self.may_draw(link, table.seat):
                return link

    def joins_sides(self, seat: int) -> bool:
        return self.chains.together(int(self.sides[seat, 0, 0]), int(self.sides[seat, 1, 0]))

    def play(self, link: int, table: Table) -> None:
        self.grid.mark(link, table.seat)
        table.mark()
        table.count(self.wasted, int(self.chains.connect(self.grid, link) < 2))
        if self.joins_sides(table.seat):
            table.win(table.seat, self.connected)
        else:
            table.next_seat()

    def identity(self, table: Table) -> int:
        least = LOW_61
        for mirror in range(4):
            key = 0
            for cell in range(0, self.grid.cells, 2):
                if 0 <= self.grid[cell] < CORNER:
                    key = key + int(self.keys[mirror, cell, self.grid[cell]]) & LOW_61
            least = min(least, key)
        return least

    def links_missing(self, paths: Paths, seat: int) -> int:
        paths.price_for(self.grid, seat)
        return paths.trace(self.sides[seat, 0], self.sides[seat, 1])

    def standing(self, seat: int, table: Table) -> float:
        return -min(self.links_missing(self.own_paths, seat), self.grid.cells)

    @bot(default=True)
    def pathfinder(self, legal: Moves, table: Table) -> int:
        """Takes the crossing that lies on most of both sides' cheapest paths."""
        own, rival = self.own_paths, self.rival_paths
        mine = self.links_missing(own, table.seat)
        theirs = self.links_missing(rival, 1 - table.seat)
        urgency = 0.0 if mine == 1 else 3.0 if theirs == 1 else 1.0
        for link in legal:
            worth = own.share(link) + urgency * rival.share(link)
            legal.rate(link, worth * (1 + 0.3 * table.uniform()))
        return legal.best(table)

    def ends(self, link: int, seat: int) -> tuple[int, int]:
        level = (self.grid.row_of[link] % 2 == 1) == (seat == self.black_seat)
        step = 1 if level else self.grid.columns
        return link - step, link + step

    def describe(self, link: int, table: Table) -> str:
        return "links " + " to ".join(map(self.grid.name, self.ends(link, table.seat)))

    def view(self, seat: int, table: Table) -> str:
        def symbol(cell: int) -> str:
            owner = self.grid[cell]
            if owner in (VACANT, CORNER):
                return " "
            if cell % 2:
                return "B" if owner == self.black_seat else "W"
            return "-" if self.ends(cell, owner)[1] == cell + 1 else "|"

        black, white = self.black_seat + 1, 2 - self.black_seat
        aims = f"B (seat {black}) joins left to right, W (seat {white}) top to bottom"
        return f"{board_text(self.grid.rows, self.grid.columns, symbol)}\n{aims}"

    def picture(self, seat: int, table: Table) -> Picture:
        picture, span = Picture(), self.grid.columns
        for cell in range(0, self.grid.cells, 2):
            if (owner := self.grid[cell]) not in (VACANT, CORNER):
                picture.line(
                    *((end % span, end // span) for end in self.ends(cell, owner)), colour=owner
                )
        for dot in range(1, self.grid.cells, 2):
            letter = "B" if self.grid[dot] == self.black_seat else "W"
            picture.dot(dot % span, dot // span, letter, self.grid[dot])
        for line in range(span):
            picture.label(line, -0.85, cell_name(0, line)[:-1])
            picture.label(-0.9, line, str(line + 1))
        return picture
