"""Kropki, a traditional game.

A loop never crosses itself or another line and never uses the edge as a wall, but may share dots
and segments with earlier loops. Equal scores draw. A pass is a whole turn.

No loop is drawn inside a territory, where it would be enclosed and so not count. That fixes
`captured_in_loops` as false: a captured dot cannot link to the outside without crossing a line.

After its dot, a seat may draw no loop, one of its outermost loops in a single move, or any loop at
all by tracing it from dot to dot.
"""

import numpy as np

from sim import Ending, Game, Moves, Picture, Rule, Table, assumed, bot, param, scratch
from sim.kit.freeze_dried import FREEZE_DRIED, PEN_AND_PAPER
from sim.kit.grid import SYMBOLS
from sim.kit.lattice import NOBODY, NOWHERE, OPEN

from ._kropki_board import ALL_ROUND, Board

DOTTING, LOOPING, TRACING = range(3)
# Any lower move is a point, and OUTLINE + k draws the mover's outline number k.
PASS, NO_LOOP, TRACE, OUTLINE = range(10_000, 10_004)


class Kropki(Game):
    """Place dots, and draw loops through your own to capture your rivals'."""

    prompt = FREEZE_DRIED
    components = PEN_AND_PAPER
    rule_sheet = """
        Play on the crossings of squared paper. On your turn, put your dot on a free crossing
        outside all territories. You may then draw one closed loop through your own dots, stepping
        straight or diagonally and crossing no line. Its inside is your territory, even if no rival
        is there. A territory that is enclosed by another stops counting. When no crossing is free,
        score 1 for each rival dot inside your territories. The highest score wins.
    """

    size: int = assumed(10, "points along each side", between=(6, 14), low=2, high=31)
    players: int = param(2, "players", low=2, examples=(3,))
    scoring: str = param("captures", "what territories earn", choices=("captures", "area"))
    end: str = param(
        "no_free_point", "all_pass allows passing", choices=("no_free_point", "all_pass")
    )
    play_inside: bool = param(False, "dots may be put inside territories")
    loop_needs_new_dot: bool = param(False, "a loop must pass through the dot just placed")
    area_measure: str = param(
        "polygon", "a territory's size, if scoring=area", choices=("polygon", "interior_points")
    )

    looped = Rule("a loop was drawn")
    captured = Rule("a loop captured a dot", out_of="looped")
    swallowed = Rule("a loop enclosed a rival's territory", out_of="looped")
    board_full = Ending("no point was free")
    all_passed = Ending("every player passed")

    def setup(self) -> None:
        self.board = Board(self.size)
        self.by_polygon = self.scoring == "area" and self.area_measure == "polygon"
        self.stage, self.new_dot, self.passes = DOTTING, NOWHERE, 0
        self.gains = scratch(self.board.quarters + 1, np.float64)
        self.worth = scratch(self.board.dots, np.float64)

    def is_free(self, point: int) -> bool:
        outside = self.play_inside or self.board.holder[point] == NOBODY
        return outside and self.board.owner[point] == NOBODY

    def earns(self, point: int, seat: int) -> bool:
        """Whether this point scores when it is inside a territory of this seat."""
        if self.scoring == "area":
            return not self.by_polygon
        return self.board.owner[point] != NOBODY and self.board.owner[point] != seat

    def may_loop(self, seat: int) -> bool:
        if self.loop_needs_new_dot:
            return self.board.is_on_a_loop(self.new_dot)
        return self.board.find_outlines(seat) > 0

    def may_outline(self, outline: int, seat: int) -> bool:
        on_it = 0 < self.board.quarters_around(self.new_dot, outline) < ALL_ROUND
        return (on_it or not self.loop_needs_new_dot) and self.board.adds_ground(outline, seat)

    def moves(self, legal: Moves, table: Table) -> None:
        board = self.board
        if self.stage == DOTTING:
            for point in range(board.dots):
                if self.is_free(point):
                    legal.append(point)
            if self.end == "all_pass":
                legal.append(PASS)
        elif self.stage == LOOPING:
            legal.append(NO_LOOP)
            legal.append(TRACE)
            for outline in range(1, board.find_outlines(table.seat) + 1):
                if self.may_outline(outline, table.seat):
                    legal.append(OUTLINE + outline)
        elif board.home == NOWHERE:
            for point in range(board.dots):
                if board.owner[point] == table.seat and board.is_on_a_loop(point):
                    legal.append(point)
        else:
            for direction in range(8):
                if board.leads_home(board.home, board.head, direction):
                    legal.append(board.step[board.head, direction])

    def play(self, move: int, table: Table) -> None:
        if move == PASS:
            self.passes += 1
            table.say(1)
            self.end_turn(table)
        elif self.stage == DOTTING:
            self.put_dot(move, table)
        elif move == NO_LOOP:
            self.end_turn(table)
        elif move == TRACE:
            self.stage = TRACING
            if self.loop_needs_new_dot:
                self.board.trace(self.new_dot)
            table.same_decision()
        elif move > OUTLINE:
            self.board.find_outlines(table.seat)
            self.draw_loop(move - OUTLINE, table)
        elif self.board.trace(move):
            self.draw_loop(1, table)
        else:
            table.same_decision()

    def put_dot(self, point: int, table: Table) -> None:
        self.board.owner[point] = table.seat
        self.new_dot, self.passes = point, 0
        table.mark(1)
        if self.may_loop(table.seat):
            self.stage = LOOPING
            table.same_decision()
        else:
            self.end_turn(table)

    def draw_loop(self, region: int, table: Table) -> None:
        board, seat = self.board, table.seat
        captures = swallows = False
        for point in range(board.dots):
            rival = board.owner[point] != NOBODY and board.owner[point] != seat
            if rival and board.holder[point] != seat:
                captures = captures or board.region[board.around[point, 0]] == region
        for quarter in range(board.quarters):
            if board.ground[quarter] != NOBODY and board.ground[quarter] != seat:
                swallows = swallows or board.region[quarter] == region
        table.count(self.looped)
        table.count(self.captured, int(captures))
        table.count(self.swallowed, int(swallows))
        table.mark(board.claim(region, seat))
        self.end_turn(table)

    def score(self, table: Table) -> None:
        board = self.board
        table.scores[:] = 0.0
        for point in range(board.dots):
            if board.holder[point] != NOBODY and self.earns(point, int(board.holder[point])):
                table.scores[board.holder[point]] += 1
        for quarter in range(board.quarters if self.by_polygon else 0):
            if board.ground[quarter] != NOBODY:
                table.scores[board.ground[quarter]] += 0.25

    def end_turn(self, table: Table) -> None:
        self.stage, self.new_dot = DOTTING, NOWHERE
        self.score(table)
        if self.passes == self.players:
            table.highest_score_wins(self.all_passed)
            return
        for point in range(self.board.dots):
            if self.is_free(point):
                table.next_seat()
                return
        table.highest_score_wins(self.board_full)

    def finish(self, table: Table) -> None:
        for seat in range(self.players):
            table.tally(table.scores[seat])

    @bot(default=True)
    def encircler(self, legal: Moves, table: Table) -> int:
        """Closes the richest loop, blocks a rival's, or else curls round rival dots."""
        board = self.board
        if self.stage == LOOPING:
            self.richest(board.find_outlines(table.seat), table.seat)
            for move in legal:
                if move != TRACE:
                    legal.rate(move, 0.1 if move == NO_LOOP else self.gains[move - OUTLINE])
        elif self.stage == DOTTING:
            self.worth[:] = 0.0
            for seat in range(self.players):
                self.weigh_loops(seat, seat == table.seat)
            for move in legal:
                value = -0.5 if move == PASS else self.worth[move] + self.shape(move, table.seat)
                legal.rate(move, value)
        return legal.best(table)

    def richest(self, outlines: int, seat: int) -> float:
        """Put in `gains` what each outline would win or take from rivals, and return the most."""
        board, most = self.board, 0.0
        for outline in range(outlines + 1):
            self.gains[outline] = 0.0
        for quarter in range(board.quarters if self.by_polygon else 0):
            if board.ground[quarter] != seat:
                self.gains[board.region[quarter]] += (
                    0.25 if board.ground[quarter] == NOBODY else 0.5
                )
        for point in range(board.dots):
            outline, holder = board.region[board.around[point, 0]], int(board.holder[point])
            if outline != OPEN and holder != seat:
                taken = holder != NOBODY and self.earns(point, holder)
                gain = int(self.earns(point, seat)) + int(taken)
                if gain > 0 and board.quarters_around(point, outline) == ALL_ROUND:
                    self.gains[outline] += gain
        for outline in range(1, outlines + 1):
            most = max(most, self.gains[outline])
        return most

    def weigh_loops(self, seat: int, own: bool) -> None:
        """Add to each point's `worth` the loop that this seat could close there."""
        board = self.board
        already = self.richest(board.find_outlines(seat), seat)
        for point in range(board.dots):
            if not own and board.region[board.around[point, 0]] != OPEN:
                self.worth[point] -= 100
        board.group_dots(board.walls)
        for point in range(board.dots):
            if self.is_free(point) and board.closes_loop(point, seat, not self.by_polygon):
                gain = self.richest(board.outlines_with(point, seat), seat) - already
                self.worth[point] += gain * (100 if own else 90)

    def shape(self, point: int, seat: int) -> float:
        """Likes pressing on rival dots and linking diagonally, and dislikes being hemmed in."""
        board = self.board
        if board.is_on_edge(point):
            return -1.0
        pressing = hemmed = diagonals = 0
        for side in range(0, 8, 2):
            other = board.step[point, side]
            diagonals += int(board.links(point, side + 1, seat))
            if board.owner[other] == seat:
                hemmed -= 1
            elif board.owner[other] != NOBODY and board.holder[other] == NOBODY:
                hemmed += 1
                if not board.is_on_edge(other):
                    pressing += 1
                    for flank in range(0, 8, 2):
                        pressing += int(board.links(other, flank, seat))
        return pressing + 0.5 * min(diagonals, 2) - (0, 0, 2, 20, 20)[max(hemmed, 0)]

    def describe(self, move: int, table: Table) -> str:
        board = self.board
        if move > OUTLINE:
            board.find_outlines(table.seat)
            around = [board.quarters_around(point, move - OUTLINE) for point in range(board.dots)]
            on_it = [board.name(point) for point, n in enumerate(around) if 0 < n < ALL_ROUND]
            return f"draws the loop through {', '.join(on_it)}"
        if move >= PASS:
            return ("passes", "draws no loop", "begins to trace a loop")[move - PASS]
        if self.stage == DOTTING:
            return f"puts a dot on {board.name(move)}"
        verbs = {NOWHERE: "starts the loop at", move: "closes the loop at"}
        return f"{verbs.get(board.home, 'traces on to')} {board.name(move)}"

    def view(self, seat: int, table: Table) -> str:
        """A captured dot is in lower case."""
        board = self.board
        symbols = ["." if dot == NOBODY else SYMBOLS[dot] for dot in board.owner]
        for point in np.flatnonzero((board.holder != NOBODY) & (board.holder != board.owner)):
            symbols[point] = symbols[point].lower()
        lines = [board.drawing(symbols), "scores: " + ", ".join(f"{s:g}" for s in table.scores)]
        if board.home != NOWHERE:
            drawn = ["-".join(map(board.name, ends)) for ends in board.ends[board.pencil]]
            route = f"tracing from {board.name(board.home)} to {board.name(board.head)}"
            lines.append(" ".join([route, *drawn]))
        return "\n".join(lines)

    def picture(self, seat: int, table: Table) -> Picture:
        board, picture = self.board, self.board.picture()
        for ends in board.ends[board.pencil].tolist():
            picture.line(*((p % self.size, p // self.size) for p in ends), colour=table.seat)
        for point in np.flatnonzero(board.owner != NOBODY).tolist():
            dot = int(board.owner[point])
            picture.dot(point % self.size, point // self.size, SYMBOLS[dot], dot, 0.5)
        return picture
