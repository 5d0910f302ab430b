"""Tic-Tac-Ten, or Ultimate Tic-Tac-Toe (traditional).

A move is 9 times its small board plus its cell, both counted row by row.
"""

import numpy as np

from sim import Ending, Game, Moves, Picture, Role, Rule, Table, bot, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import Grid, cell_name
from sim.kit.noughts import (
    ALL_NINE,
    board_and_cell,
    can_finish,
    has_line,
    nth_among,
    nth_of,
    prospects,
    size_of,
)

ANYWHERE = -1


def place_of(move: int) -> tuple[int, int]:
    """The row and column on the whole sheet."""
    board, cell = board_and_cell(move)
    return board // 3 * 3 + cell // 3, board % 3 * 3 + cell % 3


class TicTacTen(Game):
    """Nine small boards make a large one. The cell you mark names your opponent's board."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw nine tic-tac-toe boards, three by three. Take turns to mark an empty cell; the first
        may be anywhere. Where your cell lies in its small board shows which small board your
        opponent must play in next. If that board is won or full, they choose any board that is
        neither. Three marks in a row, column or diagonal win a small board. Three small boards in
        such a line win the game. If no move is left, it is a draw.
    """

    first: str = param("x", "the mark that starts", choices=("x", "o"))
    play_in_won: bool = param(False, "a free choice may go in a board that is already won")
    drawn_board: str = param(
        "nobody", "whose line a full, unwon board counts in", choices=("nobody", "both")
    )
    no_line: str = param("draw", "the result without a large line", choices=("draw", "most_boards"))

    x = Role("marks X")
    o = Role("marks O")
    board_won = Rule("a small board was won")
    board_drawn = Rule("a small board filled up unwon")
    free_choice = Rule("a player was sent to a won or full board, and chose freely")
    line = Ending("a player had three boards in line")
    no_moves = Ending("no move was left")

    def setup(self) -> None:
        self.marks = np.zeros(18, np.int64)  # by 2 * board + seat
        self.playable = np.full(9, ALL_NINE)
        self.won = np.zeros(2, np.int64)
        self.decided = self.drawn = 0
        self.cells_left = 81
        self.sent_to = ANYWHERE

    def start(self, table: Table) -> None:
        table.roles[0] = self.x if self.first == "x" else self.o
        table.roles[1] = self.o if self.first == "x" else self.x

    def moves(self, legal: Moves, table: Table) -> None:
        free = self.sent_to == ANYWHERE
        for board in range(0 if free else self.sent_to, 9 if free else self.sent_to + 1):
            cells = int(self.playable[board])
            for n in range(size_of(cells)):
                legal.append(9 * board + nth_of(cells, n))

    def random_move(self, table: Table) -> int:
        if self.sent_to != ANYWHERE:
            cells = self.playable[self.sent_to]
            return 9 * self.sent_to + nth_of(cells, table.below(size_of(cells)))
        return nth_among(self.playable, table.below(self.cells_left))

    def play(self, move: int, table: Table) -> None:
        board, cell = board_and_cell(move)
        own, left = self.marks[2 * board + table.seat] | 1 << cell, self.playable[board] ^ 1 << cell
        self.marks[2 * board + table.seat], self.playable[board] = own, left
        self.cells_left -= 1
        table.mark()
        if (has_line(own) or left == 0) and not self.decided >> board & 1:
            self.decide_board(board, table)
            if table.over:
                return
        if self.cells_left > 0:
            self.send(cell, table)
        elif self.no_line == "most_boards":
            table.highest_score_wins(self.no_moves)
        else:
            table.draw(self.no_moves)

    def decide_board(self, board: int, table: Table) -> None:
        seat = table.seat
        self.decided |= 1 << board
        if has_line(self.marks[2 * board + seat]):
            self.won[seat] |= 1 << board
            table.scores[seat] += 1
            table.count(self.board_won)
            table.mark()
        else:
            self.drawn |= 1 << board
            table.count(self.board_drawn)
        if not self.play_in_won:
            self.cells_left -= size_of(self.playable[board])
            self.playable[board] = 0
        if has_line(self.boards_of(seat)):
            table.win(seat, self.line)
        elif has_line(self.boards_of(1 - seat)):
            table.win(1 - seat, self.line)

    def boards_of(self, seat: int) -> int:
        """The small boards that count toward a seat's large line."""
        return int(self.won[seat]) | (self.drawn if self.drawn_board == "both" else 0)

    def send(self, board: int, table: Table) -> None:
        closed = self.decided >> board & 1
        self.sent_to = ANYWHERE if closed else board
        table.next_seat()
        table.count(self.free_choice, closed)

    def prize(self, board: int, seat: int) -> float:
        """What winning an undecided board would do for a seat's large lines, and to its rival's."""
        own, theirs, bit = self.boards_of(seat), self.boards_of(1 - seat), 1 << board
        if has_line(own | bit):
            return 1000.0
        bar, their_bar = self.decided & ~own, self.decided & ~theirs
        built = prospects(own | bit, bar) - prospects(own, bar)
        return 4.0 + built + prospects(theirs, their_bar) - prospects(theirs, their_bar | bit)

    def threat(self, seat: int) -> float:
        """The best prize that a seat could take, if it moved now."""
        best = 0.0
        for board in range(9):
            if (self.sent_to in (ANYWHERE, board)) and not self.decided >> board & 1:
                if can_finish(self.marks[2 * board + seat], self.playable[board]):
                    best = max(best, self.prize(board, seat))
        return best

    def standing(self, seat: int, table: Table) -> float:
        own = self.boards_of(seat)
        total = 4.0 * table.scores[seat] + prospects(own, self.decided & ~own)
        for board in range(9):
            if not self.decided >> board & 1:
                marks, theirs = self.marks[2 * board + seat], self.marks[2 * board + 1 - seat]
                total += 0.2 * prospects(marks, theirs)
        return total

    @bot(default=True)
    def sender(self, legal: Moves, table: Table, oversight: float = 0.2) -> int:
        """Wins and blocks useful boards, and avoids giving away a board or a free choice.

        With chance `oversight` it forgets to look where its move sends the opponent.
        """
        seat, rival, decided = table.seat, 1 - table.seat, self.decided
        caution = 0.0 if table.chance(oversight) else 1.0
        for move in legal:
            board, cell = board_and_cell(move)
            own, theirs = self.marks[2 * board + seat], self.marks[2 * board + rival]
            bit, worth = 1 << cell, table.uniform()
            self.playable[board] ^= bit
            if not decided >> board & 1:
                if has_line(own | bit):
                    worth += 1.5 * self.prize(board, seat)
                elif has_line(theirs | bit):
                    worth += 0.3 * min(self.prize(board, rival), 20.0)
                worth += 0.2 * (prospects(own | bit, theirs) - prospects(own, theirs))
                if has_line(own | bit) or self.playable[board] == 0:
                    self.decided |= 1 << board
            self.sent_to = ANYWHERE if self.decided >> cell & 1 else cell
            given = self.threat(rival) + 2 * int(self.sent_to == ANYWHERE)
            legal.rate(move, worth - caution * given)
            self.playable[board] ^= bit
            self.decided = decided
        return legal.best(table)

    def describe(self, move: int, table: Table) -> str:
        return f"marks {cell_name(*place_of(move))}"

    def symbols(self) -> str:
        return "XO" if self.first == "x" else "OX"

    def sheet_of_paper(self) -> Grid:
        grid = Grid(9)
        for move in range(81):
            for seat in range(2):
                if self.marks[move // 9 * 2 + seat] >> move % 9 & 1:
                    grid.mark(grid.at(*place_of(move)), seat)
        return grid

    def view(self, seat: int, table: Table) -> str:
        lines = self.sheet_of_paper().text(self.symbols()).split("\n")
        lines = [f"{line[:9]}| {line[9:15]}| {line[15:]}" for line in lines]
        lines[7:7] = lines[4:4] = ["   ------+-------+------"]
        names = [
            f"{cell_name(*place_of(9 * b))}-{cell_name(*place_of(9 * b + 8))}" for b in range(9)
        ]
        for owner, symbol in enumerate(self.symbols()):
            if boards := [names[board] for board in range(9) if self.won[owner] >> board & 1]:
                lines.append(f"{symbol} has won {', '.join(boards)}")
        if not table.over:
            lines.append(
                f"Next: {'any board' if self.sent_to == ANYWHERE else names[self.sent_to]}"
            )
        return "\n".join(lines)

    def picture(self, seat: int, table: Table) -> Picture:
        picture = self.sheet_of_paper().picture(self.symbols())
        for at in (2.5, 5.5):
            picture.line((at, -0.5), (at, 8.5))
            picture.line((-0.5, at), (8.5, at))
        for board in range(9):
            y, x = place_of(9 * board + 4)
            for owner in range(2):
                if self.won[owner] >> board & 1:
                    picture.dot(x, y, self.symbols()[owner], owner, size=2.2)
        return picture
