"""Cant, by Walter Joris.

Picking and numbering are one sealed choice, which all make at once before the first turn. With
`shape_set=free` a player draws an L or a J, and an S or a Z, but still may not reflect it. The area
is unbounded, and equal scores draw. Places are (column, row) from the 1 of the first piece.
"""

import numpy as np

from sim import EVERYONE, Ending, Game, InputError, Moves, Picture, Rule, Table, bot, fixed, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import DIRECTIONS, SYMBOLS
from sim.kit.shuffling import shuffle_moves

from ._cant_pieces import MIRROR_OF, PIECES, SHAPES, rotations, spelled

BLANK = -1
NOT_PICKED, SPENT = -1, -2
# A pose is 4 * piece + quarter turns, and a placement is POSES * (cell of its 1) + pose.
POSES = 4 * len(PIECES)


class Cant(Game):
    """Number your own tetrominoes, then lay them so that equal numbers touch."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Everyone secretly draws five different shapes of four squares, numbers each shape's squares
        1 to 4 in any order, and then shows them. On your turn, copy one unused piece of yours onto
        the shared grid, turned as you like but never flipped. It must touch an earlier piece along
        a side, without overlap. Score 1 for each of its squares that lies beside an equal number.
        The first two pieces of the game score nothing. When all pieces are used, the highest score
        wins.
    """

    players: int = param(2, "players", low=2, examples=(3,))
    pieces: int = param(5, "pieces for each player", low=1, examples=(3, 7))
    unscored_moves: int = param(2, "opening placements that earn nothing", low=0, examples=(0,))
    shape_set: str = param(
        "one_sided", "free counts mirror images as one shape", choices=("one_sided", "free")
    )
    adjacency: int = param(4, "8 lets corners join and match", choices=(4, 8))
    count: str = param(
        "cells", "contacts pays a cell for each match", choices=("cells", "contacts")
    )
    open_hands: bool = param(True, "hands are shown once they are numbered")

    scored = Rule("a piece scored")
    all_four = Rule("a piece scored 4 or more", out_of="scored")
    all_spent = Ending("every piece was placed")

    def setup(self) -> None:
        names = [MIRROR_OF.get(n, n) if self.shape_set == "free" else n for n, _ in PIECES]
        self.shape_of = fixed([list(SHAPES).index(name) for name in names])
        self.shapes, self.total = len(set(names)), self.players * self.pieces
        if self.pieces > self.shapes:
            raise InputError(
                f"shape_set={self.shape_set} has only {self.shapes} different shapes, so a player "
                f"cannot pick {self.pieces}. Use pieces={self.shapes} or fewer."
            )
        # So wide that no layout comes near the edge.
        self.width = width = 8 * self.total + 9
        self.origin = width * width // 2
        poses = [pose for _, cells in PIECES for pose in rotations(cells)]
        self.offsets = fixed([[row * width + column for row, column in pose] for pose in poses])
        self.steps = fixed([down * width + right for down, right in DIRECTIONS[: self.adjacency]])
        self.hands = np.full((self.players, self.shapes), NOT_PICKED)
        self.numbers = np.full(width * width, BLANK, np.int8)
        self.laid = np.zeros(4 * self.total, np.int64)
        self.adjoins = np.zeros(width * width, np.bool_)
        self.rim = np.zeros(4 * self.total * self.adjacency, np.int64)
        self.picked = self.placed = self.rim_size = 0

    def start(self, table: Table) -> None:
        table.begin_set_up()
        table.together()

    def is_numbering(self) -> bool:
        return self.picked < self.total

    def cell_of(self, placement: int, number: int) -> int:
        return placement // POSES + self.offsets[placement % POSES, number]

    def placement(self, pose: int, number: int, cell: int) -> int:
        """The placement that puts this number of a pose on this cell."""
        return (cell - self.offsets[pose, number]) * POSES + pose

    def fits(self, placement: int) -> bool:
        for number in range(4):
            if self.numbers[self.cell_of(placement, number)] != BLANK:
                return False
        return True

    def earns(self, placement: int) -> int:
        if self.placed < self.unscored_moves:
            return 0
        points = 0
        for number in range(4):
            cell, matches = self.cell_of(placement, number), 0
            for way in range(self.adjacency):
                if self.numbers[cell + self.steps[way]] == number:
                    matches += 1
            points += matches if self.count == "contacts" else min(matches, 1)
        return points

    def moves(self, legal: Moves, table: Table) -> None:
        if self.is_numbering():
            for piece in range(len(self.shape_of)):
                if self.hands[table.seat, self.shape_of[piece]] == NOT_PICKED:
                    legal.append(piece)
            return
        for shape in range(self.shapes):
            piece = self.hands[table.seat, shape]
            for pose in range(4 * piece, 4 * piece + 4 if piece >= 0 else 4 * piece):
                if self.placed == 0:
                    legal.append(self.origin * POSES + pose)
                for index in range(self.rim_size):
                    if self.numbers[self.rim[index]] == BLANK:
                        self.list_adjoining(pose, self.rim[index], legal)

    def list_adjoining(self, pose: int, cell: int, legal: Moves) -> None:
        """A placement is listed once: for the lowest of its numbers that adjoins the layout."""
        for number in range(4):
            anchor, listed = cell - self.offsets[pose, number], True
            for other in range(4):
                at = anchor + self.offsets[pose, other]
                if self.numbers[at] != BLANK or (other < number and self.adjoins[at]):
                    listed = False
                    break
            if listed:
                legal.append(anchor * POSES + pose)

    def play(self, move: int, table: Table) -> None:
        table.mark(4)
        table.write(4)
        if self.is_numbering():
            self.pick_and_number(move, table)
        else:
            self.place(move, table)

    def pick_and_number(self, piece: int, table: Table) -> None:
        self.hands[table.seat, self.shape_of[piece]] = piece
        self.picked += 1
        if not self.is_numbering():
            table.in_turn()
            table.begin_play(0)
        elif self.picked % self.pieces == 0:
            table.next_seat()

    def place(self, placement: int, table: Table) -> None:
        points = self.earns(placement)
        table.scores[table.seat] += points
        table.tally(points)
        table.count(self.scored, int(points > 0))
        table.count(self.all_four, int(points >= 4))
        self.hands[table.seat, self.shape_of[placement % POSES // 4]] = SPENT
        self.lay(placement)
        for number in range(4):
            for way in range(self.adjacency):
                cell = self.cell_of(placement, number) + self.steps[way]
                if not self.adjoins[cell]:
                    self.adjoins[cell], self.rim[self.rim_size] = True, cell
                    self.rim_size += 1
        if self.placed == self.total:
            table.highest_score_wins(self.all_spent)
        else:
            table.next_seat()

    def lay(self, placement: int) -> None:
        for number in range(4):
            cell = self.laid[4 * self.placed + number] = self.cell_of(placement, number)
            self.numbers[cell] = number
        self.placed += 1

    def sees_hand(self, seat: int, holder: int) -> bool:
        shown = self.open_hands and not self.is_numbering()
        return shown or seat == holder or seat == EVERYONE

    def imagine(self, seat: int, table: Table) -> None:
        for holder in range(self.players):
            if not self.sees_hand(seat, holder):
                held = 0
                for shape in range(self.shapes):
                    if self.hands[holder, shape] >= 0:
                        self.hands[holder, shape] = NOT_PICKED
                        held += 1
                for _ in range(held):
                    piece = self.any_piece(holder, table)
                    self.hands[holder, self.shape_of[piece]] = piece

    def any_piece(self, seat: int, table: Table) -> int:
        """A shape that the seat has not picked, each as likely as another, numbered at random."""
        shape, piece = table.below(self.shapes), table.below(len(self.shape_of))
        while self.hands[seat, shape] != NOT_PICKED:
            shape = table.below(self.shapes)
        while self.shape_of[piece] != shape:
            piece = table.below(len(self.shape_of))
        return piece

    @bot(default=True)
    def matcher(self, legal: Moves, table: Table) -> int:
        """Numbers at random, then takes the most matches less the next player's best reply."""
        if self.is_numbering():
            return self.any_piece(table.seat, table)
        shuffle_moves(legal, table)
        choice, best, rival = legal[0], -1000, table.after(table.seat)
        for placement in legal:
            points = self.earns(placement)
            if points > best:
                self.lay(placement)
                value = points - self.best_reply(rival, points - best)
                self.placed -= 1
                for number in range(4):
                    self.numbers[self.cell_of(placement, number)] = BLANK
                if value > best:
                    choice, best = placement, value
        return choice

    def best_reply(self, seat: int, enough: int) -> int:
        """The most that a seat could earn now, or the first amount found that is `enough`."""
        most = 0
        for index in range(4 * self.placed if self.placed >= self.unscored_moves else 0):
            for way in range(self.adjacency):
                cell = self.laid[index] + self.steps[way]
                for shape in range(self.shapes if self.numbers[cell] == BLANK else 0):
                    for turn in range(4 if self.hands[seat, shape] >= 0 else 0):
                        reply = self.placement(4 * self.hands[seat, shape] + turn, index % 4, cell)
                        if self.fits(reply):
                            most = max(most, self.earns(reply))
                        if most >= enough:
                            return most
        return most

    def place_of(self, cell: int) -> tuple[int, int]:
        return int(cell % self.width - self.width // 2), int(cell // self.width - self.width // 2)

    def describe(self, move: int, table: Table) -> str:
        if self.is_numbering():
            return f"draws {spelled(move)}"
        places = " ".join("({},{})".format(*self.place_of(self.cell_of(move, n))) for n in range(4))
        return f"lays {PIECES[move % POSES // 4][0]} with 1 to 4 on {places} for {self.earns(move)}"

    def announce(self, move: int, table: Table) -> str:
        return "draws a piece" if self.is_numbering() else self.describe(move, table)

    def layout(self) -> dict[tuple[int, int], tuple[int, int]]:
        """The number and the seat on each covered place."""
        cells = enumerate(self.laid[: 4 * self.placed])
        return {self.place_of(cell): (at % 4 + 1, at // 4 % self.players) for at, cell in cells}

    def view(self, seat: int, table: Table) -> str:
        lines = []
        if layout := self.layout():
            shown = {at: f"{number}{SYMBOLS[by].lower()}" for at, (number, by) in layout.items()}
            columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*layout))
            lines.append("    " + "".join(f"{x:>4}" for x in columns))
            for y in rows:
                lines.append(f"{y:>4}" + "".join(f"{shown.get((x, y), '.'):>4}" for x in columns))
        for holder, hand in enumerate(self.hands):
            seen = self.sees_hand(seat, holder)
            held = ", ".join(spelled(piece) if seen else "?" for piece in hand if piece >= 0)
            who = f"seat {holder + 1} ({SYMBOLS[holder].lower()})"
            lines.append(f"{who} has scored {table.scores[holder]:g} and holds {held or 'nothing'}")
        return "\n".join(lines)

    def picture(self, seat: int, table: Table) -> Picture:
        """The layout, and below it a row for each hand that the seat can see."""
        picture, layout = Picture(), self.layout()
        for (x, y), (number, owner) in layout.items():
            picture.cell(x, y, str(number), owner)
        left, bottom = min([0, *(x for x, _ in layout)]), max([0, *(y for _, y in layout)])
        for holder, hand in enumerate(self.hands):
            top = bottom + 2 + 3 * holder
            picture.label(left - 2, top, f"seat {holder + 1}", holder)
            for at, piece in enumerate(hand[hand >= 0] if self.sees_hand(seat, holder) else ()):
                for number, (y, x) in enumerate(PIECES[piece][1], 1):
                    picture.cell(left + 5 * at + x, top + y, str(number), holder)
        return picture
