"""Symple, by Christian Freeling.

Seat 1 is White. A turn is played one stone at a time: a first stone that touches none of yours
plants, and any other begins a growth. A group is skipped once no legal cell is left for it, even
if an earlier stone of the same turn is the cause.
"""

import numpy as np

from sim import Ending, Game, InputError, Moves, Picture, Rule, Table, assumed, bot, param
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import OFF_BOARD, VACANT, Grid
from sim.kit.groups import Groups

BLACK = 1
NEW_STONE = 2
CHOOSING, GROWING, BONUS = range(3)
STOP = -1


class Symple(Game):
    """Plant a new group or grow them all. Stones score, and every group costs."""

    name = "symple"
    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Draw a square grid with an odd side, and agree an even penalty of at least 4. Groups join
        along sides. White starts. Either plant a stone that touches none of yours, or grow: add
        one stone beside each of your groups that has room. A stone touching several groups grows
        them all, and no group may grow twice. While nobody has grown, Black may grow and then
        plant in one turn. When the grid is full, score your stones, less the penalty for each of
        your groups. The higher score wins.
    """

    size: int = assumed(11, "cells along a side, an odd number", between=(9, 19), low=1, high=99)
    penalty: int = assumed(6, "points that a group costs, an even number", between=(4, 12), low=4)
    black_bonus: bool = param(True, "until someone has grown, Black may grow and then plant")
    growth_compulsory: bool = param(True, "in a growth, every group that can grow must")
    new_stones_touch: bool = param(True, "stones of one growth may touch each other")

    planted = Rule("a player planted a group")
    grew = Rule("a player spent a turn growing")
    merged = Rule("a group was joined to another")
    bonus = Rule("Black grew and planted in one turn", needs="black_bonus")
    full = Ending("the board was full")

    derived = ("groups", "grown", "options", "option_count", "new_stones")

    def setup(self) -> None:
        if self.size % 2 == 0:
            raise InputError(f"size must be odd, so that there is no tie. Try {self.size + 1}.")
        if self.penalty % 2:
            raise InputError(
                f"penalty must be even, so that there is no tie. Try {self.penalty + 1}."
            )
        self.grid = Grid(self.size)
        self.groups = Groups(self.grid.cells)
        self.group_count = np.zeros(2, np.int64)
        self.grown = np.zeros(self.grid.cells, np.bool_)
        self.new_stones = np.zeros(self.grid.cells, np.int16)
        self.options = np.zeros(self.grid.cells, np.int16)
        self.new_count = self.option_count = 0
        self.stage = CHOOSING
        self.bonus_open = self.black_bonus

    def may_plant(self, cell: int, seat: int) -> bool:
        for direction in range(4):
            if self.grid.holds(int(self.grid.neighbours[cell, direction]), seat):
                return False
        return True

    def may_grow(self, cell: int, seat: int) -> bool:
        touches = False
        for direction in range(4):
            stone = int(self.grid.neighbours[cell, direction])
            if self.grid.holds(stone, seat):
                if self.grown[self.groups.head(stone)]:
                    return False
                touches = True
            elif not self.new_stones_touch and self.grid.holds(stone, NEW_STONE):
                return False
        return touches

    def offer_vacant_cells(self) -> None:
        self.option_count = self.grid.vacancies
        for place in range(self.option_count):
            self.options[place] = self.grid.vacant[place]

    def narrow_options(self, seat: int) -> None:
        """Keep the cells where this turn's next stone may go."""
        offered, self.option_count = self.option_count, 0
        for place in range(offered):
            cell = int(self.options[place])
            if self.may_plant(cell, seat) if self.stage == BONUS else self.may_grow(cell, seat):
                self.options[self.option_count] = cell
                self.option_count += int(self.grid[cell] == VACANT)

    def may_stop(self) -> bool:
        return self.stage == BONUS or not self.growth_compulsory

    def moves(self, legal: Moves, table: Table) -> None:
        if self.stage == CHOOSING:
            self.grid.list_vacant(legal)
            return
        for place in range(self.option_count):
            legal.append(int(self.options[place]))
        if self.may_stop():
            legal.append(STOP)

    def random_move(self, table: Table) -> int:
        if self.stage == CHOOSING:
            return self.grid.any_vacant(table)
        place = table.below(self.option_count + int(self.may_stop()))
        return int(self.options[place]) if place < self.option_count else STOP

    def add_stone(self, cell: int, table: Table) -> None:
        self.grid.mark(cell, table.seat)
        met = self.groups.connect(self.grid, cell)
        self.group_count[table.seat] += 1 - met
        table.scores[table.seat] += 1 - self.penalty * (1 - met)
        table.count(self.merged, max(met - 1, 0))

    def plant(self, cell: int, table: Table) -> None:
        self.add_stone(cell, table)
        table.count(self.planted)
        table.count(self.bonus, int(self.stage == BONUS))

    def grow(self, cell: int, seat: int) -> None:
        """The stone joins no group until the growth is over."""
        if self.stage == CHOOSING:
            self.stage = GROWING
            self.offer_vacant_cells()
        for index in range(self.groups.touching(self.grid, cell, seat)):
            self.grown[self.groups.touched[index]] = True
        self.grid.mark(cell, NEW_STONE)
        self.new_stones[self.new_count] = cell
        self.new_count += 1
        self.narrow_options(seat)

    def end_growth(self, table: Table) -> None:
        table.count(self.grew)
        for index in range(self.new_count):
            self.add_stone(int(self.new_stones[index]), table)
        for cell in range(self.grid.cells):
            self.grown[cell] = False
        self.new_count = self.option_count = 0
        if self.bonus_open and table.seat == BLACK:
            self.stage = BONUS
            self.offer_vacant_cells()
            self.narrow_options(table.seat)
        self.bonus_open = False

    def play(self, move: int, table: Table) -> None:
        table.mark(int(move != STOP))
        if move == STOP:
            self.option_count = 0
        elif self.may_plant(move, table.seat):
            self.plant(move, table)
            self.option_count = 0
        else:
            self.grow(move, table.seat)
        if self.stage == GROWING and self.option_count == 0:
            self.end_growth(table)
        if self.option_count > 0:
            table.same_decision()
        elif self.grid.vacancies == 0:
            table.highest_score_wins(self.full)
        else:
            self.stage = CHOOSING
            table.next_seat()

    def finish(self, table: Table) -> None:
        """One colour's stones give the other's."""
        table.tally(self.grid.cells // 2 + self.group_count[0] + self.group_count[1])

    def turns_left(self) -> float:
        """Roughly how many more times a new group would grow."""
        return self.grid.vacancies / (self.group_count[0] + self.group_count[1] + 1)

    def standing(self, seat: int, table: Table) -> float:
        """The score, with the stones that the seat's groups can be expected to grow."""
        pending = self.new_count if seat == table.seat else 0
        return table.scores[seat] + pending + self.group_count[seat] * self.turns_left()

    def room(self, cell: int) -> int:
        """Vacant cells within two steps, each counted once for every way to it."""
        room = 0
        for direction in range(4):
            near = int(self.grid.neighbours[cell, direction])
            if near != OFF_BOARD and self.grid[near] == VACANT:
                for onward in range(4):
                    room += self.grid.holds(int(self.grid.neighbours[near, onward]), VACANT)
        return room

    def repays(self, seat: int) -> float:
        """Roughly what a new group would take from the rival, rather than from its own side."""
        rivals = self.group_count[1 - seat] + 1
        return self.turns_left() * rivals / (rivals + self.group_count[seat])

    @bot(default=True)
    def gardener(self, legal: Moves, table: Table) -> int:
        """Plants in the open while a group can repay its penalty. Grows apart, and merges late."""
        seat = table.seat
        eager_for_bonus = self.bonus_open and seat == BLACK
        doubt = (0.9 if eager_for_bonus else 0.8) + 0.4 * table.uniform()
        planting = self.repays(seat) > doubt * self.penalty
        if self.stage == BONUS and 2 * self.turns_left() < self.penalty:
            return STOP
        # Two groups grow twice as fast as one, so an early merge costs more than it saves.
        merging = 24 if self.turns_left() < 2 else -12
        for cell in legal:
            if cell != STOP:
                met, worth = self.groups.touching(self.grid, cell, seat), self.room(cell)
                if met > 0:
                    cuts = max(self.groups.touching(self.grid, cell, 1 - seat) - 1, 0)
                    worth += 8 * cuts + merging * (met - 1)
                legal.rate(cell, worth + 1000 * int(planting == (met == 0)))
        return legal.best(table)

    def describe(self, move: int, table: Table) -> str:
        if move == STOP:
            return "declines to plant" if self.stage == BONUS else "stops growing"
        verb = "plants" if self.may_plant(move, table.seat) else "grows to"
        return f"{verb} {self.grid.name(move)}"

    def view(self, seat: int, table: Table) -> str:
        return f"{self.grid.text('WB+')}\ngroups: W {self.group_count[0]}, B {self.group_count[1]}"

    def picture(self, seat: int, table: Table) -> Picture:
        return self.grid.picture("WB+", seats=2)
