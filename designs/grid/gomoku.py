"""Gomoku (traditional), with its Renju variant.

Under `renju_rows=tournament`, a three is open if one more mark would make a four that is open at
both ends. Whether that further mark would itself be barred is not asked.
"""

from sim import Ending, Game, InputError, Moves, Picture, Rule, Table, bot, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import VACANT, Grid
from sim.kit.lines import Runs, Windows, require_room
from sim.kit.noughts import size_of

FIRST = 0


class Gomoku(Game):
    """Mark cells in turn. Five or more in a line wins."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw a 15 by 15 grid. Take turns to put your mark in an empty cell. Five or more of your
        marks side by side in a row, column or diagonal win. A full grid is a draw.
        Renju variant: the first player may not make a line of six or more, two threes at once, or
        two fours at once.
    """

    size: int = param(15, "cells along a side", low=1, high=100)
    line_length: int = param(5, "marks in line that win", low=1)
    renju: bool = param(False, "the first player may not make six, two threes or two fours")
    renju_rows: str = param(
        "literal",
        "threes and fours are unbroken runs, blocked or not; or as in tournaments",
        choices=("literal", "tournament"),
    )
    five_overrides: bool = param(False, "in Renju, a move that makes exactly five is never barred")
    no_move: str = param("pass", "when only barred cells are left", choices=("pass", "lose"))

    barred = Rule("a cell was barred to the first player, for one turn", needs="renju")
    passed = Rule("the first player had only barred cells, and passed", needs="renju")
    line = Ending("a player made a line")
    full = Ending("the board filled up")
    stuck = Ending("the first player had only barred cells, and lost")

    def setup(self) -> None:
        if self.renju and self.line_length != 5:
            raise InputError("Renju is about lines of five. Set line_length=5, or renju=false.")
        self.grid = Grid(self.size)
        require_room(self.grid, self.line_length)
        self.runs = Runs(self.grid)
        self.windows = Windows(self.grid, self.line_length, growth=8)

    def begin_turn(self, table: Table) -> None:
        if self.renju and table.seat == FIRST:
            self.pass_if_all_barred(table)

    def moves(self, legal: Moves, table: Table) -> None:
        if self.renju and table.seat == FIRST:
            for cell in range(self.grid.cells):
                if self.grid[cell] == VACANT and not self.is_barred(cell):
                    legal.append(cell)
        else:
            self.grid.list_vacant(legal)

    def random_move(self, table: Table) -> int:
        while True:
            cell = self.grid.any_vacant(table)
            if not (self.renju and table.seat == FIRST and self.is_barred(cell)):
                return cell

    def play(self, cell: int, table: Table) -> None:
        self.grid.mark(cell, table.seat)
        table.mark()
        if self.runs.add(cell, table.seat) >= self.line_length:
            table.win(table.seat, self.line)
        elif self.grid.vacancies == 0:
            table.draw(self.full)
        elif self.renju and self.no_move == "lose" and table.seat != FIRST and self.all_barred():
            table.lose(FIRST, self.stuck)
        else:
            table.next_seat()

    def is_barred(self, cell: int) -> bool:
        """Whether Renju forbids the first player this vacant cell."""
        if self.five_overrides and self.runs.exactly(cell, FIRST, 5) > 0:
            return False
        threes = fours = 0
        for axis in range(4):
            run = self.runs.through(cell, axis, FIRST)
            if run > 5:
                return True
            three, four = int(run == 3), int(run == 4)
            if self.renju_rows == "tournament":
                three, four = self.open_threes_and_fours(cell, axis)
            threes, fours = threes + three, fours + four
        return threes > 1 or fours > 1

    def open_threes_and_fours(self, cell: int, axis: int) -> tuple[int, int]:
        """Tries each place for exactly five. An open three or four fits two places in a row."""
        own = usable = 1 << 5
        for side in range(2):
            other = cell
            for step in range(1, 6):
                other = int(self.grid.neighbours[other, 2 * axis + side])
                if not (self.grid.holds(other, FIRST) or self.grid.holds(other, VACANT)):
                    break
                bit = 1 << (5 + step if side else 5 - step)
                usable |= bit
                own |= bit if self.grid[other] == FIRST else 0
        threes = fours = before = 0
        for start in range(1, 6):
            five, flanks = 0b11111 << start, 0b1000001 << start - 1
            marks = own & five if usable & five == five and not own & flanks else 0
            threes |= int(size_of(marks >> start) == 3 and marks == before)
            fours += int(size_of(marks >> start) == 4 and marks != before)
            before = marks
        return threes, fours

    def all_barred(self) -> bool:
        for index in range(self.grid.vacancies):
            if not self.is_barred(int(self.grid.vacant[index])):
                return False
        return True

    def pass_if_all_barred(self, table: Table) -> None:
        if table.real:
            for index in range(self.grid.vacancies):
                table.count(self.barred, int(self.is_barred(int(self.grid.vacant[index]))))
        if self.all_barred():
            table.count(self.passed)
            table.say(1)
            table.next_seat()

    def standing(self, seat: int, table: Table) -> float:
        self.windows.catch_up(self.grid)
        return self.windows.promise(seat)

    @bot(default=True)
    def builder(self, legal: Moves, table: Table, blur: float = 0.5, oversight: float = 0.2) -> int:
        """Wins, or blocks a five, or builds and blocks the fullest open lines.

        It overrates each cell at random, by up to `blur` times its worth. With chance `oversight`
        it attends only to its own lines and to fives; without that, a third of games are drawn.
        """
        own, rival = table.seat, 1 - table.seat
        self.windows.catch_up(self.grid)
        caution = 0.01 if table.chance(oversight) else 0.8
        for cell in legal:
            if self.runs.longest(cell, own) >= self.line_length:
                legal.rate(cell, 2e9)
            elif self.runs.longest(cell, rival) >= self.line_length:
                legal.rate(cell, 1e9)
            else:
                built = self.windows.promise_at(cell, own)
                blocked = self.windows.promise_at(cell, rival)
                legal.rate(cell, (built + caution * blocked) * (1 + blur * table.uniform()))
        return legal.best(table)

    def describe(self, cell: int, table: Table) -> str:
        return f"marks {self.grid.name(cell)}"

    def view(self, seat: int, table: Table) -> str:
        return self.grid.text()

    def picture(self, seat: int, table: Table) -> Picture:
        return self.grid.picture()
