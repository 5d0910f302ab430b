"""Tic-tac-toe and its cousins: the 41 variants that people played for Collins and others, "People
use fast and flat simulation to reason about new games" (2026). They test the clock.

A longer line counts too, and a double move is one turn. Those people could agree a draw at any
time. Here that happens only once no line can be made, so it shortens a game and never changes
its result. They could resign too, which `give_up` stands for.
"""

from sim import Components, Ending, Game, InputError, Moves, Picture, Table, assumed, param, preset
from sim.kit.grid import Grid
from sim.kit.lines import AXES, Windows, require_room

GROWTH = 3  # each further mark makes an open line this many times as promising


class LineGame(Game):
    """Mark cells in turn, on a board of any shape. So many in a line wins."""

    components = Components(pieces={"pen": 1, "paper": 1})
    rule_sheet = """
        Take turns to put your mark in an empty cell. The first to have the agreed number of marks
        side by side in a row, column or diagonal wins. If nobody can, it is a draw.
    """

    rows: int = param(3, "rows of the board", low=1, examples=(1, 10))
    columns: int = param(3, "columns of the board", low=1, examples=(10,))
    line_length: int = param(3, "marks in line that end the game", low=1, examples=(2,))
    misere: bool = param(False, "making the line loses")
    first_lines: str = param("all", "the lines that count for the first player", choices=AXES)
    second_lines: str = param("all", "the lines that count for the second player", choices=AXES)
    second_needs_fewer: int = param(
        0, "how much shorter the second player's line is", low=0, examples=(1,)
    )
    double_opening: str = param(
        "nobody", "whose first turn has two moves", choices=("nobody", "first", "second")
    )
    agree_draw: float = assumed(
        0.2,
        "chance, each turn that no line can be made, of stopping",
        between=(0, 1),
        low=0,
        high=1,
    )
    misread: float = assumed(
        0.0, "chance that a table plays misere as if lines won", between=(0, 0.6), low=0, high=1
    )

    give_up: float = assumed(
        0.0, "chance, each move, that the other player resigns", between=(0, 0.03), low=0, high=1
    )

    resigned = Ending("a player resigned")
    line = Ending("a player made a line")
    full = Ending("the board filled up")
    agreed = Ending("no line could be made, and the players agreed a draw")

    person = preset("human", "Looks a little ahead, and sometimes slips.", default=True)

    def setup(self) -> None:
        self.grid = Grid(self.rows, self.columns)
        require_room(self.grid, self.line_length)
        shorter = self.line_length - self.second_needs_fewer
        if shorter < 1:
            raise InputError(
                "The second player would need no marks. Keep second_needs_fewer under line_length."
            )
        # In each player's windows, that player's mark is 0.
        self.firsts = Windows(self.grid, self.line_length, GROWTH, AXES[self.first_lines])
        self.seconds = Windows(self.grid, shorter, GROWTH, AXES[self.second_lines])
        self.shuns_lines = self.misere

    def start(self, table: Table) -> None:
        if self.misere and self.misread > 0:
            self.shuns_lines = not table.chance(self.misread)

    def moves(self, legal: Moves, table: Table) -> None:
        self.grid.list_vacant(legal)

    def random_move(self, table: Table) -> int:
        return self.grid.any_vacant(table)

    def play(self, cell: int, table: Table) -> None:
        seat = table.seat
        self.grid.mark(cell, seat)
        self.firsts.add(cell, seat)
        self.seconds.add(cell, 1 - seat)
        table.mark()
        if self.lines_short_by(0, seat) > 0:
            # Bots think ahead by the rule as they read it. The real game follows the real rule.
            loses = self.misere if table.real else self.shuns_lines
            table.win(1 - seat if loses else seat, self.line)
        elif self.grid.vacancies == 0:
            table.draw(self.full)
        elif self.is_pointless() and table.chance(self.agree_draw):
            table.draw(self.agreed)
        elif table.real and self.give_up > 0 and table.chance(self.give_up):
            table.win(seat, self.resigned)
        elif not self.moves_again():
            table.next_seat()

    def lines_short_by(self, missing: int, seat: int) -> int:
        """How many lines the seat could finish with just so many more marks."""
        windows = self.firsts if seat == 0 else self.seconds
        return int(windows.open[0, windows.length - missing])

    def moves_again(self) -> bool:
        marks = self.grid.cells - self.grid.vacancies
        if self.double_opening == "first":
            return marks == 1
        return self.double_opening == "second" and marks == 2

    def is_pointless(self) -> bool:
        """Nobody can make a line, and there is more than a last cell to fill."""
        return self.grid.vacancies > 1 and self.firsts.promise(0) + self.seconds.promise(0) == 0

    def standing(self, seat: int, table: Table) -> float:
        """The seat's open lines, of which the fullest count most."""
        promise = self.firsts.promise(0) if seat == 0 else self.seconds.promise(0)
        return -promise if self.shuns_lines else promise

    def describe(self, cell: int, table: Table) -> str:
        return f"marks {self.grid.name(cell)}"

    def view(self, seat: int, table: Table) -> str:
        return self.grid.text()

    def picture(self, seat: int, table: Table) -> Picture:
        return self.grid.picture()
