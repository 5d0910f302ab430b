"""Rush, by Mark Steere.

A chain of extra moves is one turn. A player who may decline an extra move never loses for lack
of one.
"""

import numpy as np

from sim import Ending, Game, InputError, Moves, Picture, Rule, Table, bot, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import OFF_BOARD, VACANT, Grid

DECLINE = -1


class Rush(Game):
    """Fill the board. A stone between two friends and an enemy earns another."""

    name = "rush"
    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw a 19 by 19 grid, or any square with an odd side. On your turn put your stone in an
        empty cell, and look at the cells that share its sides. With at most one of your stones
        there, your turn ends. With two or more, the move is allowed only if an enemy stone is
        there too, and then you must move again. Pass if you have no legal cell. When the grid is
        full, whoever has more stones wins.
    """

    size: int = param(19, "cells along a side, an odd number", low=1, high=99, examples=[9])
    no_move: str = param("pass", "when the mover has no legal cell", choices=["pass", "lose"])
    extra_optional: bool = param(False, "an extra move may be declined")

    extra_move = Rule("a stone earned an extra move")
    passed = Rule("a player had no legal cell and passed")
    full = Ending("the board was full")
    stuck = Ending("a player had no legal cell and lost")

    derived = ("beside",)

    def setup(self) -> None:
        if self.size % 2 == 0:
            raise InputError(f"size must be odd, so that there is no tie. Try {self.size + 1}.")
        self.grid = Grid(self.size)
        # Each seat's stones beside each cell. The spare last column takes those for OFF_BOARD.
        self.beside = np.zeros((2, self.grid.cells + 1), np.int16)
        self.may_decline = False

    def may_place(self, cell: int, seat: int) -> bool:
        return self.beside[seat, cell] < 2 or self.beside[1 - seat, cell] > 0

    def earns_extra_move(self, cell: int, seat: int) -> bool:
        return self.beside[seat, cell] >= 2 and self.beside[1 - seat, cell] > 0

    def has_move(self, seat: int) -> bool:
        for place in range(self.grid.vacancies):
            if self.may_place(int(self.grid.vacant[place]), seat):
                return True
        return False

    def begin_turn(self, table: Table) -> None:
        if not self.has_move(table.seat):
            table.count(self.passed)
            table.say(1)
            table.next_seat()

    def moves(self, legal: Moves, table: Table) -> None:
        for place in range(self.grid.vacancies):
            cell = int(self.grid.vacant[place])
            if self.may_place(cell, table.seat):
                legal.append(cell)
        if self.may_decline:
            legal.append(DECLINE)

    def random_move(self, table: Table) -> int:
        while True:
            place = table.below(self.grid.vacancies + int(self.may_decline))
            if place == self.grid.vacancies:
                return DECLINE
            if self.may_place(int(self.grid.vacant[place]), table.seat):
                return int(self.grid.vacant[place])

    def place(self, cell: int, table: Table) -> None:
        self.grid.mark(cell, table.seat)
        for direction in range(4):
            self.beside[table.seat, self.grid.neighbours[cell, direction]] += 1
        table.scores[table.seat] += 1
        table.mark()

    def play(self, move: int, table: Table) -> None:
        seat = table.seat
        again = move != DECLINE and self.earns_extra_move(move, seat)
        self.may_decline = False
        if move != DECLINE:
            self.place(move, table)
        if self.grid.vacancies == 0:
            table.highest_score_wins(self.full)
            return
        table.count(self.extra_move, int(again))
        if again and self.has_move(seat):
            self.may_decline = self.extra_optional
        elif again and self.no_move == "lose" and not self.extra_optional:
            table.lose(seat, self.stuck)
        elif self.no_move == "lose" and not self.has_move(1 - seat):
            table.lose(1 - seat, self.stuck)
        else:
            table.next_seat()

    def finish(self, table: Table) -> None:
        """Counting one colour settles a full board."""
        table.tally(min(table.scores[0], table.scores[1]) if self.grid.vacancies == 0 else 0.0)

    def prepares(self, cell: int, seat: int) -> int:
        """How a stone here changes who can use the vacant cells beside it."""
        worth = 0
        for direction in range(4):
            near = int(self.grid.neighbours[cell, direction])
            if near != OFF_BOARD and self.grid[near] == VACANT:
                mine, theirs = self.beside[seat, near], self.beside[1 - seat, near]
                if mine == 0 and theirs >= 2:
                    worth -= 4
                elif mine == 1:
                    worth += 3 if theirs > 0 else -1
                elif mine == 0 and theirs == 1:
                    worth -= 2
        return worth

    @bot(default=True)
    def chainer(self, legal: Moves, table: Table) -> int:
        """Takes every extra move, and otherwise prepares some without giving any away."""
        seat = table.seat
        for cell in legal:
            if cell != DECLINE:
                worth = 100 * int(self.earns_extra_move(cell, seat)) + self.prepares(cell, seat)
                legal.rate(cell, worth + 4 * int(self.earns_extra_move(cell, 1 - seat)))
        return legal.best(table)

    def describe(self, move: int, table: Table) -> str:
        if move == DECLINE:
            return "declines the extra move"
        again = self.earns_extra_move(move, table.seat) and self.grid.vacancies > 1
        return f"plays {self.grid.name(move)}" + " and earns an extra move" * bool(again)

    def view(self, seat: int, table: Table) -> str:
        return self.grid.text()

    def picture(self, seat: int, table: Table) -> Picture:
        return self.grid.picture()
