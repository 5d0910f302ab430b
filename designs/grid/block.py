"""Block, a traditional game."""

from sim import Ending, Game, InputError, Moves, Picture, Rule, Table, bot, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import VACANT, Grid
from sim.kit.groups import Groups


class Block(Game):
    """Take cells in turn. The biggest connected group wins."""

    name = "block"
    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw an 8 by 8 grid. Two or more players take turns to put their mark in any empty cell.
        When the grid is full, each counts the cells of their one biggest group. Cells join along
        sides, not at corners. The biggest group wins, and a shared lead is a draw.
    """

    size: int = param(8, "cells along a side", low=1, high=100)
    players: int = param(2, "seats at the table", low=2, high=6, examples=[3, 6])
    tiebreak: str = param(
        "draw", "when the biggest groups are equal", choices=["draw", "next_group"]
    )
    equal_turns: bool = param(False, "stop after the last complete round")

    merged = Rule("a mark joined two or more groups")
    biggest_group = Ending("one group was the biggest")
    next_group = Ending("smaller groups broke a tie")
    tied = Ending("the lead was shared")

    derived = ("groups",)

    def setup(self) -> None:
        self.grid = Grid(self.size)
        self.groups = Groups(self.grid.cells)
        if self.grid.cells < self.players:
            raise InputError(
                f"size={self.size} has too few cells for {self.players} players. Raise it."
            )
        self.left_over = self.grid.cells % self.players if self.equal_turns else 0

    def moves(self, legal: Moves, table: Table) -> None:
        self.grid.list_vacant(legal)

    def random_move(self, table: Table) -> int:
        return self.grid.any_vacant(table)

    def play(self, cell: int, table: Table) -> None:
        self.grid.mark(cell, table.seat)
        table.mark()
        table.count(self.merged, int(self.groups.connect(self.grid, cell) > 1))
        table.scores[table.seat] = max(table.scores[table.seat], self.groups.size(cell))
        if self.grid.vacancies > self.left_over:
            table.next_seat()
        else:
            self.compare_groups(table)

    def compare_groups(self, table: Table) -> None:
        """Among seats that are level so far, the next group decides the running total."""
        level = (1 << self.players) - 1
        for groups in range(1, self.grid.cells if self.tiebreak == "next_group" else 2):
            best = leaders = leader = 0
            for seat in range(self.players):
                total = self.groups.biggest(self.grid, seat, groups) if level >> seat & 1 else 0
                if total > best:
                    best, leaders, leader = total, 0, seat
                if total == best:
                    leaders |= 1 << seat
            level = leaders
            if level == 1 << leader:
                table.win(leader, self.biggest_group if groups == 1 else self.next_group)
                return
            if best == self.groups.biggest(self.grid, leader, groups - 1):
                break
        table.draw(self.tied)

    def finish(self, table: Table) -> None:
        table.tally(table.scores.sum())

    def worth(self, cell: int, seat: int) -> float:
        """What a cell would add to the biggest group beside it, and a little for that group."""
        total = largest = 0
        for index in range(self.groups.touching(self.grid, cell, seat)):
            size = self.groups.size(int(self.groups.touched[index]))
            total, largest = total + size, max(largest, size)
        return total - largest + (1 + largest / 16 if largest else 0.0)

    @bot(default=True)
    def builder(self, legal: Moves, table: Table) -> int:
        """Grows and merges its groups toward open space, or spoils a rival's better merge."""
        for cell in legal:
            spoiled, room = 0.0, 0
            for rival in range(self.players):
                if rival != table.seat:
                    spoiled = max(spoiled, self.worth(cell, rival))
            for direction in range(4):
                room += self.grid.holds(int(self.grid.neighbours[cell, direction]), VACANT)
            legal.rate(cell, self.worth(cell, table.seat) + 0.75 * spoiled + 0.5 * room)
        return legal.best(table)

    def describe(self, cell: int, table: Table) -> str:
        return f"takes {self.grid.name(cell)}"

    def view(self, seat: int, table: Table) -> str:
        return self.grid.text()

    def picture(self, seat: int, table: Table) -> Picture:
        return self.grid.picture()
