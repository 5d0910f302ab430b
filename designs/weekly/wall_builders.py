"""Wall Builders, by David Donnelly (week 3: two figures, a grid and exactly one mechanic).

The board's size is a reconstruction. A wall's loose end blocks nothing. Entering a dead end is
legal, and loses only on your next turn.
"""

import numpy as np

from sim import (
    Components,
    Ending,
    Game,
    Moves,
    Picture,
    Prompt,
    Rule,
    Table,
    assumed,
    bot,
    fixed,
    param,
    preset,
    scratch,
)
from sim.kit.grid import DIRECTIONS, cell_name

RED, BLUE = 0, 1
RIGHT, LEFT, DOWN, UP, NO_HEADING = range(5)
NOWHERE = NO_WALL = -1
DECISIVE = 1e6


class WallBuilders(Game):
    """Walk your own grid and leave a wall behind you. Whoever cannot step loses."""

    prompt = Prompt(
        players=2,
        gridded=True,
        requires={"figure": 2},
        no_dice_movement=True,
        rule_sheets=1,
        theme=(
            "opposed players, each a human-shaped token",
            "any barriers are abstract",
            "exactly one mechanic",
            "non-violent",
        ),
    )
    components = Components(pieces={"figure": 2, "barrier": 72}, gridded=True)
    rule_words = 308
    rule_sheet = """
        Red and Blue walk two interlocking grids. Red picks a start on the left edge, then Blue on
        the right. In turn, step up, down, left or right, and leave a wall on the edge that you
        walked. Never step along or across a wall. You may enter a point that your own wall passes:
        at a corner you can carry on, but a straight stretch is a dead end. Top and bottom wrap
        both ways, and the sides only from the opponent's home to yours. If you cannot step, you
        lose.
    """

    width: int = assumed(6, "points across each grid", between=(4, 9), low=2, high=50)
    height: int = assumed(6, "points down each grid", between=(4, 9), low=2, high=50)
    side_wrap: str = param("homeward", "how the sides wrap", choices=("homeward", "none", "both"))

    wrapped_side = Rule("a step wrapped round the side")
    wrapped_end = Rule("a step wrapped round the top or bottom")
    touched_own_wall = Rule("a player stepped into a point on their own wall")
    dead_end = Ending("a player was stopped by a straight stretch of their own wall")
    walled_in = Ending("a player had no free edge left")

    def setup(self) -> None:
        # Spots lie half a step apart. Red's points are even both ways and Blue's are odd; at each
        # other spot a Red edge crosses a Blue one, and there is room for one wall.
        self.across, down = 2 * self.width, 2 * self.height
        spots = [divmod(spot, self.across) for spot in range(self.across * down)]
        self.beside = fixed(
            [
                [
                    (y + dy) % down * self.across + (x + dx) % self.across
                    for dy, dx in DIRECTIONS[:4]
                ]
                for y, x in spots
            ]
        )
        self.fenced = fixed([[self.is_fenced(x, way) for way in range(4)] for _, x in spots])
        self.walls = np.full(len(spots), NO_WALL, np.int8)
        self.at = np.full(2, NOWHERE)
        self.heading = np.full(2, NO_HEADING)
        self.claimed, self.queue = scratch(len(spots), np.bool_), scratch((len(spots), 3))

    def is_fenced(self, x: int, way: int) -> bool:
        """Whether the side of the board stops a step from this column of spots."""
        wraps = (way == RIGHT and x >= self.across - 2) or (way == LEFT and x < 2)
        homeward = way == (RIGHT, LEFT)[x % 2]
        return wraps and not {"both": True, "homeward": homeward, "none": False}[self.side_wrap]

    def start(self, table: Table) -> None:
        table.begin_set_up()

    def moves(self, legal: Moves, table: Table) -> None:
        seat = table.seat
        if self.at[seat] == NOWHERE:
            for row in range(self.height):
                legal.append(row)
        else:
            for way in range(4):
                if self.can_step(seat, self.at[seat], self.heading[seat], way):
                    legal.append(way)

    def can_step(self, seat: int, point: int, heading: int, way: int) -> bool:
        if not self.is_free(point, way):
            return False
        one_side, other_side = self.beside[point, way ^ 2], self.beside[point, way ^ 3]
        return not (way == heading and self.walls[one_side] == self.walls[other_side] == seat)

    def is_free(self, point: int, way: int) -> bool:
        return self.walls[self.beside[point, way]] == NO_WALL and not self.fenced[point, way]

    def play(self, move: int, table: Table) -> None:
        seat = table.seat
        table.place()
        if self.at[seat] != NOWHERE:
            self.step(seat, move, table)
            self.pass_turn(table)
        elif seat == RED:
            self.at[RED] = 2 * move * self.across
            table.next_seat()
        else:
            self.at[BLUE] = (2 * move + 2) * self.across - 1
            table.begin_play(RED)

    def step(self, seat: int, way: int, table: Table) -> None:
        edge = self.beside[self.at[seat], way]
        point, touches = self.beside[edge, way], False
        for side in range(4):
            touches = touches or self.walls[self.beside[point, side]] == seat
        wraps = (point < self.at[seat]) == (way == RIGHT or way == DOWN)
        table.count(self.wrapped_side if way < DOWN else self.wrapped_end, int(wraps))
        table.count(self.touched_own_wall, int(touches))
        table.slide()
        self.walls[edge], self.at[seat], self.heading[seat] = seat, point, way

    def pass_turn(self, table: Table) -> None:
        rival, ending = 1 - table.seat, self.walled_in
        for way in range(4):
            if self.can_step(rival, self.at[rival], self.heading[rival], way):
                table.next_seat()
                return
            if self.is_free(self.at[rival], way):
                ending = self.dead_end
        table.lose(rival, ending)

    def reach(self, seat: int, first: int, walkers: int) -> int:
        """How many more points this seat can step into, as one or both seats spread out in turn."""
        for spot in range(len(self.claimed)):
            self.claimed[spot] = False
        queue, done, count = self.queue, 0, 0
        for index in range(walkers):
            walker = (first + index) % 2
            queue[index, 0], queue[index, 1] = walker, self.at[walker]
            queue[index, 2] = self.heading[walker]
        while done < walkers:
            walker, point, heading = queue[done, 0], queue[done, 1], queue[done, 2]
            done += 1
            for way in range(4):
                edge = self.beside[point, way]
                if not self.claimed[edge] and self.can_step(walker, point, heading, way):
                    onward, self.claimed[edge] = self.beside[edge, way], True
                    if not self.claimed[onward]:
                        self.claimed[onward] = True
                        queue[walkers, 0], queue[walkers, 1], queue[walkers, 2] = (
                            walker,
                            onward,
                            way,
                        )
                        walkers += 1
                        count += walker == seat
        return count

    def standing(self, seat: int, table: Table) -> float:
        return 0 if self.at[BLUE] == NOWHERE else self.reach(seat, table.seat, 2)

    @bot
    def roomy(self, legal: Moves, table: Table) -> int:
        """Takes the step that leaves it the most room."""
        return self.best_step(legal, table, 1)

    @bot(default=True)
    def territory(self, legal: Moves, table: Table) -> int:
        """Compares the points that each player can reach before the other cuts them off."""
        return self.best_step(legal, table, 2)

    def best_step(self, legal: Moves, table: Table, walkers: int) -> int:
        seat, rival = table.seat, 1 - table.seat
        point, heading = self.at[seat], self.heading[seat]
        if point == NOWHERE:
            return legal.any(table)
        for way in legal:
            self.step(seat, way, table)
            worth = float(self.reach(seat, rival if walkers == 2 else seat, walkers))
            if walkers == 2:
                theirs = self.reach(rival, rival, walkers)
                worth = DECISIVE if theirs == 0 else worth - theirs - DECISIVE * (worth == 0)
            legal.rate(way, worth)
            self.walls[self.beside[point, way]] = NO_WALL
            self.at[seat], self.heading[seat] = point, heading
        return legal.best(table)

    search = preset("mcts:500", "Searches the moves ahead.")

    def describe(self, move: int, table: Table) -> str:
        if self.at[table.seat] == NOWHERE:
            return f"starts on {cell_name(move, table.seat * (self.width - 1))}"
        edge = self.beside[self.at[table.seat], move]
        y, x = divmod(int(self.beside[edge, move]), self.across)
        return f"steps {('right', 'left', 'down', 'up')[move]} to {cell_name(y // 2, x // 2)}"

    def view(self, seat: int, table: Table) -> str:
        rows = [[" "] * self.across for _ in range(2 * self.height)]
        for spot, wall in enumerate(self.walls.tolist()):
            y, x = divmod(spot, self.across)
            if x % 2 == y % 2:
                rows[y][x] = "RB"[x % 2] if spot in self.at else ".,"[x % 2]
            elif wall != NO_WALL:
                rows[y][x] = ("-|", "=!")[wall][y % 2 != wall]
        key = "Red (seat 1) has . - | and Blue (seat 2) has , = !"
        return "\n".join([*(" ".join(row).rstrip() for row in rows), key])

    def picture(self, seat: int, table: Table) -> Picture:
        picture = Picture()
        for spot, wall in enumerate(self.walls.tolist()):
            y, x = divmod(spot, self.across)
            if x % 2 == y % 2:
                picture.dot(x / 2, y / 2, colour=x % 2, size=0.12)
            elif wall != NO_WALL:
                dx, dy = (1, 0) if y % 2 == wall else (0, 1)
                picture.line(
                    ((x - dx) / 2, (y - dy) / 2), ((x + dx) / 2, (y + dy) / 2), colour=wall
                )
        for walker, point in enumerate(self.at.tolist()):
            if point != NOWHERE:
                y, x = divmod(point, self.across)
                picture.dot(x / 2, y / 2, "RB"[walker], walker, size=0.45)
        return picture
