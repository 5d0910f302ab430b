"""Finds best moves for two rivals without looking at every position.

This is alpha-beta with a null window and a transposition table: each pass asks whether seat 0 can
reach a goal, and the goals bisect. A value is seat 0's result, and then its margin of score.
"""

from typing import Any

import numpy as np

from sim.bots.basics import OUTCOME_SHIFT, result_of
from sim.engine.solver.explorer import (
    MISSING,
    MORE,
    NOT_EXACT,
    TOO_LARGE,
    Book,
    list_steps,
    try_out,
)
from sim.rules.dice import mix
from sim.rules.state import Shared, reserve
from sim.rules.table import DRAWN, WON

# The only results in which what one seat gains, the other loses.
SECOND_WINS, DRAW, FIRST_WINS = OPPOSED = (
    WON << OUTCOME_SHIFT | 2,
    DRAWN << OUTCOME_SHIFT,
    WON << OUTCOME_SHIFT | 1,
)
A_POINT, WIDEST_MARGIN, A_WIN, UNKNOWN = 2**20, 2**38, 2**60, 2**62
MOST_WAITING, KINDS_OF_MOVE = 2**20, 4096
# A position that waits its turn. The keys of a finished game are its value and ENDED.
KEY, OTHER_KEY, MOVE, PROMISE = range(4)
ENDED, TRIED = -1, -1
# A position on the path. Its children wait from FIRST on, and AT is the one being searched.
NODE, SEAT, FIRST, AT, BEST, OF_MOVE, BEGAN = range(7)


class Pruner(Shared):
    """Stops with NOT_EXACT at a repeated position, an ending that is not `OPPOSED`, or chance that
    decides whether a goal is reached. A game that is not `scored` needs nothing better than a win.
    """

    def __init__(self, here: Any, work: Any, budget: int, scored: bool, pulse: np.ndarray) -> None:
        self.here, self.work, self.pulse = here, work, pulse
        self.book, self.positions = Book(budget), np.zeros(1, np.int64)
        self.lower, self.upper = reserve(budget), reserve(budget)
        self.on_path = reserve(budget, np.bool_)
        self.waiting, self.path = reserve((MOST_WAITING, 4)), reserve((MOST_WAITING, 7))
        self.history = np.zeros((2, KINDS_OF_MOVE), np.int64)
        self.scored, self.top = scored, A_WIN + scored * A_POINT * WIDEST_MARGIN
        self.size = self.depth = self.goal = self.searched = 0
        self.status = MORE

    def narrow(self, position: Any) -> int:
        """Leave only the first of its best moves in the position's list. Returns the status."""
        seat, self.size = position.table.seat, 0
        self.add(position, 0)
        low, high = -self.top, self.top
        while low < high and self.status == MORE:
            self.goal = (low + high + 1) // 2
            bound = self.search(0)
            low, high = (bound, high) if bound >= self.goal else (low, bound)
        self.goal = low + seat
        for move in position.legal:
            if self.keeps_goal(position, move):
                position.legal.clear()
                position.legal.append(move)
                return self.status
        return NOT_EXACT if self.status == MORE else self.status

    def keeps_goal(self, position: Any, move: int) -> bool:
        self.size = 0
        self.add_outcomes(position, move)
        for entry in range(self.size):
            if not self.suits(position.table.seat, self.search(entry)):
                return False
        return self.status == MORE

    def suits(self, seat: int, bound: int) -> bool:
        return bound != UNKNOWN and (bound >= self.goal) == (seat == 0)

    def search(self, entry: int) -> int:
        """A lower bound on a waiting position if it reaches the goal, and else an upper bound."""
        bound = UNKNOWN
        while self.status == MORE:
            if bound == UNKNOWN:
                entry = int(self.path[self.depth - 1, AT]) if self.depth else entry
                bound = self.known(entry)
                if bound == UNKNOWN:
                    self.descend(entry)
            elif self.depth == 0:
                break
            else:
                bound = self.hear(bound)
        return bound

    def slot_of(self, entry: int) -> int:
        return self.book.slot_of(int(self.waiting[entry, KEY]), int(self.waiting[entry, OTHER_KEY]))

    def known(self, entry: int) -> int:
        if self.waiting[entry, OTHER_KEY] == ENDED:
            return int(self.waiting[entry, KEY])
        node = int(self.book.slots[self.slot_of(entry)]) - 1
        lower = -self.top if node == MISSING else int(self.lower[node])
        upper = self.top if node == MISSING else int(self.upper[node])
        return lower if lower >= self.goal else upper if upper < self.goal else UNKNOWN

    def node_of(self, entry: int) -> int:
        slot, node = self.slot_of(entry), int(self.positions[0])
        if self.book.slots[slot]:
            return int(self.book.slots[slot]) - 1
        if node == len(self.lower):
            return MISSING
        self.book.slots[slot] = self.positions[0] = node + 1
        self.book.keys[node, 0] = self.waiting[entry, KEY]
        self.book.keys[node, 1] = self.waiting[entry, OTHER_KEY]
        self.lower[node], self.upper[node] = -self.top, self.top
        return node

    def descend(self, entry: int) -> None:
        """Put a position on the path, and its children in waiting."""
        here, node, step = self.here, self.node_of(entry), self.path[self.depth]
        if node == MISSING or self.on_path[node]:
            self.status = TOO_LARGE if node == MISSING else NOT_EXACT
            return
        here.unshelve(entry)
        list_steps(here)
        if here.secrets:
            self.status = NOT_EXACT
        seat = here.table.seat
        step[NODE], step[SEAT], step[FIRST], step[BEGAN] = node, seat, self.size, self.searched
        step[BEST] = step[OF_MOVE] = UNKNOWN
        self.on_path[node] = True
        self.depth += 1
        self.searched += 1
        for move in here.legal:
            first = self.size
            self.add_outcomes(here, move)
            if self.status != MORE:
                return
            if self.suits(seat, self.known(first)):
                self.waiting[first, PROMISE] = UNKNOWN
                if self.size == first + 1:
                    break
            else:
                self.waiting[first, PROMISE] = self.history[seat, mix(move) % KINDS_OF_MOVE]
        self.take_next_move()

    def take_next_move(self) -> bool:
        """The most promising that is left. False if none is."""
        step = self.path[self.depth - 1]
        best = int(step[FIRST])
        for entry in range(best, self.size):
            if self.waiting[entry, PROMISE] > self.waiting[best, PROMISE]:
                best = entry
        left = self.waiting[best, PROMISE] != TRIED
        step[AT], self.waiting[best, PROMISE] = best, TRIED
        return bool(left)

    def hear(self, bound: int) -> int:
        """Take in a child's bound. Returns its parent's, if that is now settled."""
        step = self.path[self.depth - 1]
        node, seat, at = int(step[NODE]), int(step[SEAT]), int(step[AT])
        move, other = int(self.waiting[at, MOVE]), int(step[OF_MOVE])
        if other != UNKNOWN:
            if (other >= self.goal) != (bound >= self.goal):
                self.status = NOT_EXACT
            bound = min(bound, other) if bound >= self.goal else max(bound, other)
        if at + 1 < self.size and self.waiting[at + 1, MOVE] == move:
            step[AT], step[OF_MOVE] = at + 1, bound
            return UNKNOWN
        if step[BEST] != UNKNOWN:
            bound = max(bound, int(step[BEST])) if seat == 0 else min(bound, int(step[BEST]))
        step[BEST], step[OF_MOVE] = bound, UNKNOWN
        if self.suits(seat, bound):
            self.history[seat, mix(move) % KINDS_OF_MOVE] += self.searched - step[BEGAN]
        elif self.take_next_move():
            return UNKNOWN
        if bound >= self.goal:
            self.lower[node] = bound
        else:
            self.upper[node] = bound
        self.on_path[node], self.size = False, int(step[FIRST])
        self.depth -= 1
        return bound

    def add_outcomes(self, position: Any, move: int) -> None:
        work, more = self.work, True
        while more and self.status == MORE:
            try_out(work, position, move)
            script = work.table.script
            if script.endless or script.cut_short or work.table.racing or work.secrets:
                self.status = NOT_EXACT
            elif script.weight > 0:
                self.add(work, move)
            more = script.advance()

    def add(self, position: Any, move: int) -> None:
        self.pulse[0] += 1
        if self.size + 1 == MOST_WAITING or not self.here.shelve(self.size, position):
            self.status = NOT_EXACT
            return
        entry = self.waiting[self.size]
        self.size += 1
        entry[MOVE], entry[PROMISE] = move, TRIED
        if position.table.over:
            entry[KEY], entry[OTHER_KEY] = self.value_of(position.table), ENDED
        else:
            entry[KEY], entry[OTHER_KEY] = position.digest()

    def value_of(self, table: Any) -> int:
        result, margin = result_of(table), table.scores[0] - table.scores[1]
        sign = int(result == FIRST_WINS) - int(result == SECOND_WINS)
        fits = abs(margin) < WIDEST_MARGIN if self.scored else margin == 0
        if not fits or (sign == 0 and result != DRAW):
            self.status = NOT_EXACT
            return 0
        return sign * A_WIN + round((-margin if table.low_wins else margin) * A_POINT)
