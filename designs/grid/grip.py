"""Grip, by Walter Joris.

Equal counts draw. With both `self_capture` and `capture_runs`, every run that the new mark
completes between two enemies dies. A move is a cell or, to choose among kills, the number of cells
plus a direction.
"""

from sim import Ending, Game, InputError, Moves, Picture, Rule, Table, bot, param, scratch
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import OFF_BOARD, Grid
from sim.kit.noughts import nth_of, size_of

DEAD = 2
SYMBOLS = "XO#"


class Grip(Game):
    """Kill a mark by gripping it between two of yours. Most living marks wins."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw a 5 by 5 grid. Take turns to put your mark in an empty cell. Each single enemy mark
        that now lies directly between your new mark and another living mark of yours, in a row,
        column or diagonal, dies: black it out. Dead cells stay blocked and help nobody. It is safe
        to move between two enemies. Stop when one empty cell is left. Whoever has more living
        marks wins.
    """

    size: int = param(5, "cells along a side", low=2, high=100)
    empty_at_end: int = param(1, "vacant cells at which play stops", low=0)
    multi_capture: bool = param(True, "one move may kill in several directions")
    self_capture: bool = param(False, "a mark placed between two enemies dies, after its own kills")
    capture_runs: bool = param(False, "a whole run of marks can be gripped")

    killed = Rule("a move killed an enemy mark")
    several = Rule("a move could kill in several directions", out_of="killed")
    suicide = Rule("a mark died by moving between enemies", needs="self_capture")
    filled = Ending("the board was as full as it gets")

    def setup(self) -> None:
        self.grid = Grid(self.size)
        if self.empty_at_end >= self.grid.cells:
            raise InputError(
                f"With empty_at_end={self.empty_at_end}, nobody would move. "
                f"Keep it under the board's {self.grid.cells} cells."
            )
        self.choosing_at = OFF_BOARD
        self.before = scratch(self.grid.cells)

    def gripped(self, cell: int, direction: int, seat: int) -> int:
        """How many enemy marks the seat's mark on this cell kills in one direction."""
        run, beyond = 0, int(self.grid.neighbours[cell, direction])
        while self.grid.holds(beyond, 1 - seat) and (run == 0 or self.capture_runs):
            run, beyond = run + 1, int(self.grid.neighbours[beyond, direction])
        return run if run > 0 and self.grid.holds(beyond, seat) else 0

    def grips(self, cell: int, seat: int) -> int:
        """The set of directions in which it kills."""
        ways = 0
        for direction in range(8):
            ways |= int(self.gripped(cell, direction, seat) > 0) << direction
        return ways

    def moves(self, legal: Moves, table: Table) -> None:
        if self.choosing_at == OFF_BOARD:
            self.grid.list_vacant(legal)
        else:
            for direction in range(8):
                if self.gripped(self.choosing_at, direction, table.seat) > 0:
                    legal.append(self.grid.cells + direction)

    def random_move(self, table: Table) -> int:
        if self.choosing_at == OFF_BOARD:
            return self.grid.any_vacant(table)
        ways = self.grips(self.choosing_at, table.seat)
        return self.grid.cells + nth_of(ways, table.below(size_of(ways)))

    def play(self, move: int, table: Table) -> None:
        if self.choosing_at == OFF_BOARD:
            cell, ways = move, self.grips(move, table.seat)
            self.grid.mark(cell, table.seat)
            table.scores[table.seat] += 1
            table.mark()
            table.count(self.killed, int(ways != 0))
            table.count(self.several, int(size_of(ways) > 1))
            if size_of(ways) > 1 and not self.multi_capture:
                self.choosing_at = cell
                table.same_decision()
                return
        else:
            cell, ways = self.choosing_at, 1 << move - self.grid.cells
            self.choosing_at = OFF_BOARD
        kills, losses = self.capture(cell, ways, table.seat)
        table.scores[1 - table.seat] -= kills
        table.scores[table.seat] -= losses
        table.count(self.suicide, int(losses > 0))
        table.mark(kills + losses)
        if self.grid.vacancies == self.empty_at_end:
            table.highest_score_wins(self.filled)
        else:
            table.next_seat()

    def capture(self, cell: int, ways: int, seat: int) -> tuple[int, int]:
        """Kill in these directions from the new mark. Returns the enemy's dead, and the mover's."""
        kills = 0
        for n in range(size_of(ways)):
            kills += self.kill_run(cell, nth_of(ways, n), 1 - seat)
        return kills, self.capture_self(cell, seat) if self.self_capture else 0

    def kill_run(self, cell: int, direction: int, owner: int) -> int:
        run = self.grid.run(cell, direction, owner)
        for _ in range(run):
            cell = int(self.grid.neighbours[cell, direction])
            self.grid.mark(cell, DEAD)
        return run

    def capture_self(self, cell: int, seat: int) -> int:
        losses, caught = 0, False
        for axis in range(4):
            end = int(self.grid.neighbours[cell, 2 * axis])
            while self.grid.holds(end, seat):
                end = int(self.grid.neighbours[end, 2 * axis])
            if self.grid.holds(end, 1 - seat) and self.gripped(end, 2 * axis + 1, 1 - seat) > 0:
                for direction in range(2 * axis, 2 * axis + 2):
                    losses += self.kill_run(cell, direction, seat)
                caught = True
        if caught:
            self.grid.mark(cell, DEAD)
        return losses + int(caught)

    def finish(self, table: Table) -> None:
        table.tally(table.scores[0] + table.scores[1])

    def best_kill(self, cell: int, seat: int) -> tuple[int, int]:
        """The directions to kill in from a cell, and how many marks die there."""
        ways = kills = 0
        for direction in range(8):
            run = self.gripped(cell, direction, seat)
            if run > 0 and self.multi_capture:
                ways, kills = ways | 1 << direction, kills + run
            elif run > kills:
                ways, kills = 1 << direction, run
        return ways, kills

    def worth(self, cell: int, seat: int, wary: bool) -> float:
        """Try a cell, and put the board back."""
        grid, reply = self.grid, 0
        grid.mark(cell, seat)
        kills, losses = self.capture(cell, self.best_kill(cell, seat)[0], seat)
        if wary and grid.vacancies > self.empty_at_end:
            for index in range(grid.vacancies):
                reply = max(reply, self.best_kill(int(grid.vacant[index]), 1 - seat)[1])
        grid.clear(cell)
        for other in range(grid.cells):
            grid.marks[other] = self.before[other]
        edges = 0
        for side in range(4):
            edges += int(grid.neighbours[cell, side] == OFF_BOARD)
        return kills - losses - reply + 0.25 * edges

    @bot(default=True)
    def gripper(self, legal: Moves, table: Table, oversight: float = 0.2) -> int:
        """Weighs its kills against the best kill in reply. Prefers corners, then edges.

        With chance `oversight` it forgets to look at the replies.
        """
        wary = not table.chance(oversight)
        for cell in range(self.grid.cells):
            self.before[cell] = self.grid[cell]
        for move in legal:
            if self.choosing_at == OFF_BOARD:
                legal.rate(move, self.worth(move, table.seat, wary))
            else:
                legal.rate(move, self.gripped(self.choosing_at, move - self.grid.cells, table.seat))
        return legal.best(table)

    def describe(self, move: int, table: Table) -> str:
        if move < self.grid.cells:
            return f"marks {self.grid.name(move)}"
        victim = self.grid.neighbours[self.choosing_at, move - self.grid.cells]
        return f"chooses to kill at {self.grid.name(victim)}"

    def view(self, seat: int, table: Table) -> str:
        living = f"Living marks: X {table.scores[0]:.0f}, O {table.scores[1]:.0f}"
        return f"{self.grid.text(SYMBOLS)}\n{living}"

    def picture(self, seat: int, table: Table) -> Picture:
        return self.grid.picture(SYMBOLS, seats=2)
