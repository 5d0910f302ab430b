"""Freedom, by Veljko Cirovic and Nebojsa Sankovic. Equal scores draw."""

from sim import Ending, Game, Moves, Picture, Rule, Table, bot, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import OFF_BOARD, VACANT, Grid
from sim.kit.lines import Runs, require_room
from sim.kit.noughts import nth_of, size_of

PASS = -1


class Freedom(Game):
    """Play beside the last stone. Only lines of exactly four score."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw a 10 by 10 grid. Take turns to draw your stone in an empty cell. The first goes
        anywhere. Each later one must touch, by side or corner, the stone that your opponent has
        just drawn; if no such cell is empty, it may go anywhere. When the grid is full, score 1
        for each of your stones that lies in a row, column or diagonal of exactly four of yours.
        Five or more in line score nothing. The higher score wins.
    """

    size: int = param(10, "cells along a side", low=1, high=100, examples=(8,))
    line_length: int = param(4, "the exact length of a line that scores", low=1)
    adjacency: int = param(8, "cells that neighbour a stone", choices=(8, 4))
    scoring: str = param("stones", "what earns a point", choices=("stones", "lines"))
    last_pass: bool = param(False, "the last cell may be left empty")

    free_choice = Rule("no cell beside the last stone was vacant, so the mover chose freely")
    overgrown = Rule("a scoring line grew too long")
    passed = Rule("the last cell was left empty", needs="last_pass")
    full = Ending("the board filled up, or its last cell was passed")

    def setup(self) -> None:
        self.grid = Grid(self.size)
        require_room(self.grid, self.line_length)
        self.runs = Runs(self.grid)
        self.last = OFF_BOARD

    def ways_on(self, cell: int) -> int:
        """The set of directions in which a cell has a vacant neighbour."""
        ways = 0
        if cell != OFF_BOARD:
            for direction in range(self.adjacency):
                vacant = self.grid.holds(self.grid.neighbours[cell, direction], VACANT)
                ways |= int(vacant) << direction
        return ways

    def may_pass(self) -> bool:
        return self.last_pass and self.grid.vacancies == 1

    def moves(self, legal: Moves, table: Table) -> None:
        ways = self.ways_on(self.last)
        for n in range(size_of(ways)):
            legal.append(int(self.grid.neighbours[self.last, nth_of(ways, n)]))
        if ways == 0:
            self.grid.list_vacant(legal)
        if self.may_pass():
            legal.append(PASS)

    def random_move(self, table: Table) -> int:
        if self.may_pass() and table.below(2) == 0:
            return PASS
        ways = self.ways_on(self.last)
        if ways == 0:
            return self.grid.any_vacant(table)
        return int(self.grid.neighbours[self.last, nth_of(ways, table.below(size_of(ways)))])

    def play(self, cell: int, table: Table) -> None:
        if cell == PASS:
            table.count(self.passed)
            table.say(1)
        else:
            if table.real:
                table.count(self.free_choice, int(table.turn > 1 and self.ways_on(self.last) == 0))
                table.count(self.overgrown, self.spoils(cell, table.seat))
            self.grid.mark(cell, table.seat)
            self.runs.add(cell, table.seat)
            self.last = cell
            table.mark()
        if cell == PASS or self.grid.vacancies == 0:
            for seat in range(2):
                table.scores[seat] = self.score(seat)
            table.highest_score_wins(self.full)
        else:
            table.next_seat()

    def score(self, seat: int) -> int:
        """The seat's live stones, or its scoring lines, as the board stands."""
        stones = lines = 0
        for cell in range(self.grid.cells):
            if self.grid[cell] == seat:
                live = 0
                for axis in range(4):
                    live += int(self.grid.line_through(cell, axis, seat) == self.line_length)
                stones, lines = stones + int(live > 0), lines + live
        return stones if self.scoring == "stones" else lines // self.line_length

    def finish(self, table: Table) -> None:
        table.tally(table.scores[0] + table.scores[1])

    def spoils(self, cell: int, seat: int) -> int:
        """How many of the seat's scoring lines its stone here would overgrow."""
        spoilt = 0
        for direction in range(8):
            spoilt += int(self.runs.beside(cell, direction, seat) == self.line_length)
        return spoilt

    def gain(self, cell: int, seat: int) -> float:
        """Scoring lines made less those spoilt, and a little for each that comes nearer."""
        gain = float(self.runs.exactly(cell, seat, self.line_length) - self.spoils(cell, seat))
        for short in range(1, min(self.line_length - 1, 3)):
            gain += self.runs.exactly(cell, seat, self.line_length - short) * 0.25**short
        return gain

    def best_reply(self, cell: int, seat: int) -> float:
        """The most that a seat could gain, after its rival has played on this cell."""
        best, ways = -8.0, self.ways_on(cell)
        for n in range(size_of(ways) if ways else self.grid.vacancies):
            reply = self.grid.neighbours[cell, nth_of(ways, n)] if ways else self.grid.vacant[n]
            if reply != cell:
                best = max(best, self.gain(int(reply), seat))
        return best

    def standing(self, seat: int, table: Table) -> float:
        return self.score(seat)

    @bot(default=True)
    def steerer(self, legal: Moves, table: Table) -> int:
        """Makes fours, and steers the reply away from cells where the opponent would."""
        own, rival = table.seat, 1 - table.seat
        for cell in legal:
            worth = 0.0
            if cell != PASS:
                worth = self.gain(cell, own)
                if self.grid.vacancies > 1:
                    worth += 0.3 * self.gain(cell, rival) - self.best_reply(cell, rival)
            legal.rate(cell, worth)
        return legal.best(table)

    def describe(self, cell: int, table: Table) -> str:
        return "passes" if cell == PASS else f"plays {self.grid.name(cell)}"

    def view(self, seat: int, table: Table) -> str:
        last = "" if self.last == OFF_BOARD else f"Last stone: {self.grid.name(self.last)}. "
        return f"{self.grid.text()}\n{last}As it stands: X {self.score(0)}, O {self.score(1)}"

    def picture(self, seat: int, table: Table) -> Picture:
        picture = self.grid.picture()
        if self.last != OFF_BOARD:
            y, x = divmod(self.last, self.size)
            picture.dot(x + 0.35, y - 0.35, colour="black", size=0.2)
        return picture
