"""Lion's Den, by Walter Joris.

A turn whose mark fills the last open cell still builds its wall.
"""

from sim import Ending, Game, InputError, Moves, Picture, Rule, Table, bot, param, scratch
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import VACANT, Grid, cell_name

from ._lions_den_walls import Walls

DECISIVE = 1000


class LionsDen(Game):
    """Mark a cell, then build a wall. Marks in small regions are lost."""

    name = "lions-den"
    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw 6 by 6 dots and wall the outside, making 25 cells. On your turn first mark an empty
        cell, then draw one wall between any two neighbouring dots in a row or column. Strike out
        every walled-off region of 8 cells or fewer: its marks are lost and nobody plays there
        again. If no cell is open, just draw a wall. Stop once every region has fewer than 12
        cells. Whoever has more marks left wins.
    """

    size: int = param(5, "cells along a side", low=2, high=20, examples=[6])
    dead_max: int = param(8, "a region of so many cells or fewer is struck out", low=0)
    end_below: int = param(12, "play ends once every region is smaller than this", low=2)
    no_cell: str = param("wall_only", "when no cell can be marked", choices=["wall_only", "end"])
    walls_in_dead: bool = param(False, "walls may be drawn inside struck regions")

    parted = Rule("a wall parted a region")
    mark_lost = Rule("a mark was struck out")
    wall_only = Rule("a turn had no cell to mark")
    small_regions = Ending("every region was small enough")
    no_cells = Ending("no cell was left to mark")

    def setup(self) -> None:
        if not self.dead_max < self.end_below <= self.size**2:
            raise InputError(
                f"end_below must be above dead_max ({self.dead_max}) and at most the number of "
                f"cells ({self.size**2}), not {self.end_below}."
            )
        self.grid, self.walls = Grid(self.size), Walls(self.size)
        self.marked = False
        self.kept = scratch(2)

    def is_struck(self, cell: int) -> bool:
        return self.walls.regions.size(cell) <= self.dead_max

    def may_mark(self, cell: int) -> bool:
        return self.grid[cell] == VACANT and not self.is_struck(cell)

    def may_wall(self, edge: int) -> bool:
        if self.walls.built[edge]:
            return False
        return self.walls_in_dead or not self.is_struck(int(self.walls.sides[edge, 0]))

    def has_cell(self) -> bool:
        for place in range(self.grid.vacancies):
            if not self.is_struck(int(self.grid.vacant[place])):
                return True
        return False

    def must_mark(self) -> bool:
        return not self.marked and self.has_cell()

    def moves(self, legal: Moves, table: Table) -> None:
        """A mark is its cell's number. Walls are numbered on from there."""
        if self.must_mark():
            for cell in range(self.grid.cells):
                if self.may_mark(cell):
                    legal.append(cell)
        else:
            for edge in range(self.walls.edges):
                if self.may_wall(edge):
                    legal.append(self.grid.cells + edge)

    def random_move(self, table: Table) -> int:
        marking = self.must_mark()
        while True:
            move = self.grid.any_vacant(table) if marking else table.below(self.walls.edges)
            if self.may_mark(move) if marking else self.may_wall(move):
                return move if marking else self.grid.cells + move

    def play(self, move: int, table: Table) -> None:
        table.mark()
        if move < self.grid.cells:
            self.grid.mark(move, table.seat)
            table.scores[table.seat] += 1
            self.marked = True
            table.same_decision()
            return
        table.count(self.wall_only, int(not self.marked))
        self.marked = False
        if self.walls.build(move - self.grid.cells) and self.strike_out(table) < self.end_below:
            table.highest_score_wins(self.small_regions)
        elif self.no_cell == "end" and not self.has_cell():
            table.highest_score_wins(self.no_cells)
        else:
            table.next_seat()

    def count_marks(self) -> int:
        """Put each seat's unstruck marks in `kept`, and return the biggest region's size."""
        biggest = self.kept[0] = self.kept[1] = 0
        for cell in range(self.grid.cells):
            size = self.walls.regions.size(cell)
            biggest = max(biggest, size)
            if size > self.dead_max and self.grid[cell] != VACANT:
                self.kept[self.grid[cell]] += 1
        return biggest

    def strike_out(self, table: Table) -> int:
        biggest = self.count_marks()
        table.count(self.parted)
        table.tally(self.dead_max)
        for seat in range(2):
            lost = int(table.scores[seat] - self.kept[seat])
            table.count(self.mark_lost, lost)
            table.mark(lost)
            table.scores[seat] = self.kept[seat]
        return biggest

    def finish(self, table: Table) -> None:
        table.tally(table.scores[0] + table.scores[1])

    def outlook(self, seat: int, handicap: int) -> int:
        """A seat's lead with the walls as they stand, made decisive if they end the game."""
        self.walls.survey()
        over = self.count_marks() < self.end_below
        lead = int(self.kept[seat] - self.kept[1 - seat]) - handicap
        if over and self.kept[0] + self.kept[1] == 0:
            lead = 0
        return min(max(lead, -1), 1) * DECISIVE - 2 if over else lead

    def after_best_reply(self, edge: int, seat: int) -> int:
        built = self.walls.built
        built[edge] = True
        worst = self.outlook(seat, 0)
        if self.count_marks() < self.end_below:
            worst = 2 * worst if worst < -DECISIVE else worst  # a rival might yet miss the win
        else:
            rival_mark = int(self.has_cell())
            worst -= rival_mark
            for reply in range(self.walls.edges):
                if not built[reply] and self.walls.would_part(reply, edge):
                    built[reply] = True
                    worst = min(worst, self.outlook(seat, rival_mark))
                    built[reply] = False
        built[edge] = False
        return worst

    @bot(default=True)
    def keeper(self, legal: Moves, table: Table) -> int:
        """Marks in company and in room. Walls in the rival's marks, with an eye on the reply."""
        seat, cells, walls = table.seat, self.grid.cells, self.walls
        for move in legal:
            worth = 0.0
            if move < cells:
                worth = walls.regions.size(move) / 4
                for edge in range(walls.edges):
                    one, other = int(walls.sides[edge, 0]), int(walls.sides[edge, 1])
                    if not walls.built[edge] and (move == one or move == other):
                        worth += 1 + int(self.grid[one + other - move] == seat)
            else:
                worth = float(self.after_best_reply(move - cells, seat))
                for side in range(2):
                    beside = self.grid[int(walls.sides[move - cells, side])]
                    worth += 0.125 * (int(beside == 1 - seat) - int(beside == seat))
            legal.rate(move, worth)
        return legal.best(table)

    def describe(self, move: int, table: Table) -> str:
        if move < self.grid.cells:
            return f"marks {self.grid.name(move)}"
        one, other = map(self.grid.name, self.walls.sides[move - self.grid.cells])
        return f"walls {one} off from {other}"

    def view(self, seat: int, table: Table) -> str:
        size = self.size
        rows = [list("+" + "   +" * size) for _ in range(2 * size + 1)]
        for y in range(size):
            rows[2 * y + 1] = list("|" + " " * (4 * size - 1) + "|")
        rows[0] = rows[-1] = list("+" + "---+" * size)
        for cell in range(self.grid.cells):
            y, x = divmod(cell, size)
            rows[2 * y + 1][4 * x + 2] = "#" if self.is_struck(cell) else "XO."[self.grid[cell]]
        for one, other in self.walls.sides[self.walls.built]:
            y, x = divmod(one, size)
            if other == one + 1:
                rows[2 * y + 1][4 * x + 4] = "|"
            else:
                rows[2 * y + 2][4 * x + 1 : 4 * x + 4] = "---"
        letters = "     " + "   ".join(cell_name(0, x)[0] for x in range(size))
        lines = [f"{(y + 1) // 2 if y % 2 else '':>2} {''.join(row)}" for y, row in enumerate(rows)]
        return "\n".join([letters, *lines])

    def picture(self, seat: int, table: Table) -> Picture:
        picture, far = self.grid.picture(), self.size - 0.5
        for cell in filter(self.is_struck, range(self.grid.cells)):
            y, x = divmod(cell, self.size)
            picture.line((x - 0.5, y + 0.5), (x + 0.5, y - 0.5), colour="grey")
        picture.line(
            (-0.5, -0.5), (far, -0.5), (far, far), (-0.5, far), (-0.5, -0.5), colour="black"
        )
        for posts in self.walls.posts[self.walls.built].tolist():
            places = (divmod(post, self.size + 1) for post in posts)
            picture.line(*((x - 0.5, y - 0.5) for y, x in places), colour="black")
        return picture
