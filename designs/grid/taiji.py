"""Taiji, by Néstor Romeral Andrés.

A player with fewer groups than are scored counts those that they have.
"""

from sim import Ending, Game, Moves, Picture, Rule, Table, bot, param, scratch
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import OFF_BOARD, VACANT, Grid
from sim.kit.groups import Groups


class Taiji(Game):
    """Every move places both colours. The two biggest groups score."""

    name = "taiji"
    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw a 9 by 9 grid. On your turn choose any two empty cells that share a side. Put your
        symbol in one and your opponent's in the other. Stop when no such pair is left. Symbols
        that share sides form groups. Add up the cells of your two biggest groups. The higher sum
        wins, and the second player wins a tie.
    """

    size: int = param(9, "cells along a side", low=2, high=100, examples=[7, 11])
    groups_scored: int = param(2, "how many of a player's groups count", low=1, examples=[1, 3])
    tie_winner: str = param("second", "who wins on equal sums", choices=["second", "nobody"])
    must_touch: bool = param(False, "each piece after the first must share a side with another")

    merged = Rule("a symbol joined two or more groups")
    higher_sum = Ending("one sum was higher")
    equal_sums = Ending("the sums were equal")

    derived = ("groups",)

    def setup(self) -> None:
        self.grid = Grid(self.size)
        self.groups = Groups(self.grid.cells)
        self.free_pairs = 2 * self.size * (self.size - 1)
        self.gains = scratch((2, self.grid.cells))

    def halves(self, move: int) -> tuple[int, int]:
        """A move is 4 times the mover's cell, plus the direction of the opponent's."""
        return move >> 2, int(self.grid.neighbours[move >> 2, move & 3])

    def touches_a_piece(self, cell: int) -> bool:
        for direction in range(4):
            beside = int(self.grid.neighbours[cell, direction])
            if beside != OFF_BOARD and self.grid[beside] != VACANT:
                return True
        return False

    def fits(self, move: int) -> bool:
        """Given that the mover's own cell is vacant."""
        own, other = self.halves(move)
        if not self.grid.holds(other, VACANT):
            return False
        if not self.must_touch or self.grid.vacancies == self.grid.cells:
            return True
        return self.touches_a_piece(own) or self.touches_a_piece(other)

    def moves(self, legal: Moves, table: Table) -> None:
        for place in range(self.grid.vacancies):
            for direction in range(4):
                move = 4 * int(self.grid.vacant[place]) + direction
                if self.fits(move):
                    legal.append(move)

    def random_move(self, table: Table) -> int:
        while True:
            draw = table.below(4 * self.grid.vacancies)
            move = 4 * int(self.grid.vacant[draw >> 2]) + (draw & 3)
            if self.fits(move):
                return move

    def place_half(self, cell: int, mark: int, table: Table) -> None:
        for direction in range(4):
            self.free_pairs -= self.grid.holds(int(self.grid.neighbours[cell, direction]), VACANT)
        self.grid.mark(cell, mark)
        table.count(self.merged, int(self.groups.connect(self.grid, cell) > 1))

    def play(self, move: int, table: Table) -> None:
        own, other = self.halves(move)
        self.place_half(own, table.seat, table)
        self.place_half(other, 1 - table.seat, table)
        table.mark(2)
        # While any pair is free, so is one that touches a piece.
        if self.free_pairs > 0:
            table.next_seat()
            return
        self.score(table)
        if table.scores[0] != table.scores[1]:
            table.highest_score_wins(self.higher_sum)
        elif self.tie_winner == "second":
            table.win(1, self.equal_sums)
        else:
            table.draw(self.equal_sums)

    def standing(self, seat: int, table: Table) -> float:
        return self.groups.biggest(self.grid, seat, self.groups_scored)

    def score(self, table: Table) -> None:
        for seat in range(2):
            table.scores[seat] = self.standing(seat, table)

    def finish(self, table: Table) -> None:
        self.score(table)
        table.tally(table.scores[0] + table.scores[1])

    def prospects(self, cell: int, mark: int) -> int:
        """The ways in which a symbol here is, or could yet be, joined to others."""
        ways = 0
        for direction in range(4):
            beside = int(self.grid.neighbours[cell, direction])
            ways += self.grid.holds(beside, VACANT) + 2 * self.grid.holds(beside, mark)
        return ways

    @bot(default=True)
    def gatherer(self, legal: Moves, table: Table) -> int:
        """Adds most to its own sum and least to the rival's, whose half it shuts in."""
        seat = table.seat
        for mark in range(2):
            self.groups.rate_gains(self.grid, mark, self.groups_scored, self.gains[mark])
        for move in legal:
            own, other = self.halves(move)
            gain = self.gains[seat, own] - self.gains[1 - seat, other]
            denied = self.gains[1 - seat, own] - self.gains[seat, other]
            room = self.prospects(own, seat) - self.prospects(other, 1 - seat)
            legal.rate(move, 8 * gain + 4 * denied + room)
        return legal.best(table)

    def describe(self, move: int, table: Table) -> str:
        own, other = map(self.grid.name, self.halves(move))
        return f"puts {'XO'[table.seat]} on {own} and {'OX'[table.seat]} on {other}"

    def view(self, seat: int, table: Table) -> str:
        sums = f"X {self.standing(0, table)}, O {self.standing(1, table)}"
        return f"{self.grid.text()}\nsums: {sums}"

    def picture(self, seat: int, table: Table) -> Picture:
        return self.grid.picture()
