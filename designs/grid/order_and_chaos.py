"""Order and Chaos, by Stephen Sniderman.

A move is twice its cell, plus 0 for X or 1 for O.
"""

from sim import Ending, Game, Moves, Picture, Role, Rule, Table, bot, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import Grid
from sim.kit.lines import Runs, Windows, require_room

SYMBOLS = "XO"


class OrderAndChaos(Game):
    """Both players write X or O. Order wants five alike in line, and Chaos a full board."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw a 6 by 6 grid. One player is Order, who starts, and the other is Chaos. On your turn,
        write X or O, whichever you like, in an empty cell. As soon as five alike stand side by
        side in a row, column or diagonal, Order wins, whoever wrote the last of them. If the grid
        fills up without such a line, Chaos wins.
    """

    size: int = param(6, "cells along a side", low=1, high=100)
    line_length: int = param(5, "symbols in line that win for Order", low=1)
    first: str = param("order", "the role that starts", choices=("order", "chaos"))
    overline_wins: bool = param(True, "a line that is longer than needed also counts")

    order = Role("wins with a line of one symbol")
    chaos = Role("wins if the board fills without one")
    own_goal = Rule("Chaos completed the line")
    line = Ending("a line was made")
    full = Ending("the board filled up without a line")

    def setup(self) -> None:
        self.grid = Grid(self.size)
        require_room(self.grid, self.line_length)
        self.runs = Runs(self.grid)
        self.windows = Windows(self.grid, self.line_length, growth=3)
        self.order_seat = 0 if self.first == "order" else 1

    def start(self, table: Table) -> None:
        table.roles[self.order_seat] = self.order
        table.roles[1 - self.order_seat] = self.chaos

    def moves(self, legal: Moves, table: Table) -> None:
        for index in range(2 * self.grid.vacancies):
            legal.append(2 * int(self.grid.vacant[index // 2]) + index % 2)

    def random_move(self, table: Table) -> int:
        index = table.below(2 * self.grid.vacancies)
        return 2 * int(self.grid.vacant[index // 2]) + index % 2

    def play(self, move: int, table: Table) -> None:
        cell, symbol = divmod(move, 2)
        made = self.makes_line(cell, symbol)
        self.grid.mark(cell, symbol)
        self.runs.add(cell, symbol)
        table.mark()
        if made:
            table.count(self.own_goal, int(table.seat != self.order_seat))
            table.win(self.order_seat, self.line)
        elif self.grid.vacancies == 0:
            table.win(1 - self.order_seat, self.full)
        else:
            table.next_seat()

    def makes_line(self, cell: int, symbol: int) -> bool:
        if self.overline_wins:
            return self.runs.longest(cell, symbol) >= self.line_length
        return self.runs.exactly(cell, symbol, self.line_length) > 0

    def standing(self, seat: int, table: Table) -> float:
        """Order has the worth of the unmixed windows, and Chaos what they were worth at first."""
        if seat != self.order_seat:
            return 2 * (self.windows.count * self.windows.worth[0])
        self.windows.catch_up(self.grid)
        return self.windows.promise(0) + self.windows.promise(1)

    @bot(default=True)
    def partisan(self, legal: Moves, table: Table, blur: float = 0.5) -> int:
        """As Order, builds overlapping unmixed windows. As Chaos, spoils the fullest ones.

        It overrates each move at random, by up to `blur` times its worth.
        """
        self.windows.catch_up(self.grid)
        for move in legal:
            cell, symbol = divmod(move, 2)
            built = 2 * self.windows.promise_at(cell, symbol)
            spoilt = self.windows.promise_at(cell, 1 - symbol)
            worth = (built - spoilt) * (1 + blur * table.uniform())
            if self.makes_line(cell, symbol):
                worth = 2e9
            elif self.makes_line(cell, 1 - symbol):
                worth -= 1e3
            legal.rate(move, worth if table.seat == self.order_seat else -worth)
        return legal.best(table)

    def describe(self, move: int, table: Table) -> str:
        return f"writes {SYMBOLS[move % 2]} in {self.grid.name(move // 2)}"

    def view(self, seat: int, table: Table) -> str:
        return f"{self.grid.text()}\nOrder is seat {self.order_seat + 1}"

    def picture(self, seat: int, table: Table) -> Picture:
        return self.grid.picture(seats=0)
