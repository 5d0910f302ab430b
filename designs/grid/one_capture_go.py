"""One-Capture Go, by R. Wayne Schmittberger.

A stone that smothers groups of both colours wins for the mover.
"""

from sim import Ending, Game, Moves, Picture, Rule, Table, bot, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import Grid
from sim.kit.groups import Liberties

PLENTY = 5
# What the bot makes of a group with 0, 1, 2, ... liberties: one of its own, and an enemy's.
PERIL = (10_000, 200, 12, 2, 0, 0)
SQUEEZE = (1_000_000, 14, 10, 7, 4, 0)


class OneCaptureGo(Game):
    """Be the first to leave an enemy group without a liberty."""

    name = "one-capture-go"
    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw a 10 by 10 grid. Take turns to put your stone in any empty cell; you may not pass.
        Stones of one colour that share sides form a group. You win if, after your move, some enemy
        group has no empty cell beside it, even if one of yours has none either. Stones are never
        removed.
    """

    size: int = param(10, "cells along a side", low=2, high=100, examples=[6])
    adjacency: int = param(4, "cells that neighbour a cell", choices=[4, 8])
    suicide: str = param("legal", "filling your own last liberty", choices=["legal", "illegal"])

    atari = Rule("a stone left an enemy group one liberty")
    captured = Ending("a stone took an enemy group's last liberty")
    self_smothered = Ending("a player had filled their own last liberty")
    no_move = Ending("a player had no legal cell")

    def setup(self) -> None:
        self.grid = Grid(self.size)
        self.liberties = Liberties(self.grid.cells, self.adjacency)
        self.smothered = False

    def weakest_beside(self, cell: int, mark: int, enough: int) -> int:
        """The fewest liberties, up to `enough`, among a mark's groups that neighbour a cell."""
        for direction in range(self.adjacency):
            stone = int(self.grid.neighbours[cell, direction])
            if enough > 0 and self.grid.holds(stone, mark):
                enough = self.liberties.count(self.grid, stone, mark, enough)
        return enough

    def may_place(self, cell: int, seat: int) -> bool:
        if self.suicide == "legal" or self.liberties.count(self.grid, cell, seat, 1) > 0:
            return True
        return self.weakest_beside(cell, 1 - seat, 2) == 1

    def has_move(self, seat: int) -> bool:
        for place in range(self.grid.vacancies):
            if self.may_place(int(self.grid.vacant[place]), seat):
                return True
        return False

    def moves(self, legal: Moves, table: Table) -> None:
        for place in range(self.grid.vacancies):
            cell = int(self.grid.vacant[place])
            if self.may_place(cell, table.seat):
                legal.append(cell)

    def random_move(self, table: Table) -> int:
        while True:
            cell = self.grid.any_vacant(table)
            if self.may_place(cell, table.seat):
                return cell

    def play(self, cell: int, table: Table) -> None:
        seat = table.seat
        self.grid.mark(cell, seat)
        table.mark()
        enemy_liberties = self.weakest_beside(cell, 1 - seat, 2)
        table.count(self.atari, int(enemy_liberties == 1))
        if self.smothered:
            table.win(seat, self.self_smothered)
        elif enemy_liberties == 0:
            table.win(seat, self.captured)
        elif not self.has_move(1 - seat):
            table.win(seat, self.no_move)
        else:
            self.smothered = self.liberties.count(self.grid, cell, seat, 1) == 0
            table.next_seat()

    def standing(self, seat: int, table: Table) -> float:
        """The liberties of the seat's weakest group."""
        fewest = PLENTY
        for cell in range(self.grid.cells):
            if fewest > 0 and self.grid[cell] == seat:
                fewest = self.liberties.count(self.grid, cell, seat, fewest)
        return fewest

    @bot(default=True)
    def squeezer(self, legal: Moves, table: Table) -> int:
        """Captures, or rescues a group, or squeezes the weakest one without risking its own."""
        seat = table.seat
        for cell in legal:
            theirs = self.weakest_beside(cell, 1 - seat, PLENTY + 1) - 1
            before = self.weakest_beside(cell, seat, PLENTY)
            after = self.liberties.count(self.grid, cell, seat, PLENTY)
            relief = PERIL[before] if after > 1 else 0
            legal.rate(cell, SQUEEZE[theirs] + relief - PERIL[after] + 4 * table.uniform())
        return legal.best(table)

    def describe(self, cell: int, table: Table) -> str:
        return f"plays {self.grid.name(cell)}"

    def view(self, seat: int, table: Table) -> str:
        return self.grid.text()

    def picture(self, seat: int, table: Table) -> Picture:
        return self.grid.picture()
