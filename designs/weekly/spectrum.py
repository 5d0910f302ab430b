"""Spectrum, by David Donnelly (week 1: three solids and a colour spinner).

The steps' colours are a reconstruction. Each capped tile pays. Blend is judged after the whole
move, so two tiles that land together blend once. The start and the finish have no colour. An option
that would move nothing is not offered, and a turn without an option passes. Equal points draw.
"""

import numpy as np

from sim import (
    Components,
    Ending,
    Game,
    InputError,
    Moves,
    Picture,
    Prompt,
    Rule,
    Table,
    assumed,
    bot,
    fixed,
    param,
)

# The tiles are the first three colours. A tile's complement is three colours on.
COLOURS = ("red", "yellow", "blue", "green", "purple", "orange")
LETTERS, COMPLEMENT, NO_COLOUR = "RYBGPO", 3, -1
# A move is one of these plus a tile. OTHERS_UP moves the two tiles that it does not name.
UP_ONE, UP_TWO, OTHERS_UP, DOWN, MOVES = 0, 3, 6, 9, 12
DECISIVE = 1e6


class Spectrum(Game):
    """Spin a colour, and move three shared tiles up their lanes for points."""

    prompt = Prompt(
        players=2,
        minutes=10,
        surface=(8, 8),
        requires={"solid": 3, "spinner|timer": 1},
        rule_sheets=1,
    )
    components = Components(pieces={"solid": 3, "spinner": 1}, surface=(8, 8))
    rule_words = 500
    rule_sheet = """
        Red, yellow and blue tiles, which both players share, climb their own lanes. Spin. On a
        primary colour, that tile goes up one. On a secondary, choose: both tiles that mix to it
        up one, either of them up two, or the third tile down one, even out of the finish but never
        onto the start. Score 2 for each Cap (a tile reaches the finish), Jump (it leaps a step of
        its complementary colour) and Blend (it lands on a colour that it helps to mix, where only
        the other ingredient also stands), and for leaving all three tiles on their complementary
        colours. When all three have finished, most points wins.
    """

    steps: str = assumed(
        "GPOGPOGPO",
        "colours from the bottom, for all lanes or for red/yellow/blue",
        examples=("GPOGPO", "GPOGPOGPOGPOGPO", "GGGPPPOOO", "GPOGPOGPO/POGPOGPOG/OGPOGPOGP"),
    )
    cap_points: int = param(2, "for a Cap", low=0)
    jump_points: int = param(2, "for a Jump", low=0)
    blend_points: int = param(2, "for a Blend", low=0)
    complementary_points: int = param(2, "for All complementary", low=0)
    recap_scores: bool = param(True, "a tile that was pulled back pays for its Cap again")
    overshoot: bool = param(True, "up two from the top step finishes")
    back_moves_score: bool = param(True, "a move down can score")
    jump_into_finish: bool = param(True, "jumping the top step pays Jump as well as Cap")

    cap = Rule("a tile reached the finish")
    recap = Rule("a tile reached the finish again", out_of="cap")
    jump = Rule("a tile jumped its complementary colour")
    blend = Rule("two tiles blended")
    all_complementary = Rule("all three tiles stood on their complementary colours")
    pulled_back = Rule("a tile was pulled out of the finish")
    passed = Rule("a spin allowed no move")
    all_finished = Ending("all three tiles reached the finish")

    def setup(self) -> None:
        lanes = self.steps.upper().split("/")
        if len(lanes) not in (1, 3) or not all(lanes) or set("".join(lanes)) - set(LETTERS):
            raise InputError(
                f"steps must be letters from {LETTERS}: one run for all lanes, or three joined "
                f"by /, not {self.steps!r}."
            )
        lanes *= 3 // len(lanes)
        self.goal = fixed([len(lane) + 1 for lane in lanes])
        padded = [f" {lane}".ljust(max(self.goal) + 1) for lane in lanes]
        self.outline = fixed([[LETTERS.find(letter) for letter in lane] for lane in padded])
        self.height = np.zeros(3, np.int64)
        self.ever_capped = self.spun = 0

    def begin_turn(self, table: Table) -> None:
        self.spun = table.spin(len(COLOURS))
        for move in range(MOVES):
            if self.allows(self.spun, move):
                return
        table.count(self.passed)
        table.next_seat()

    def allows(self, spun: int, move: int) -> bool:
        tile = move % 3
        kind, left = move - tile, self.goal[tile] - self.height[tile]
        if spun < COMPLEMENT:
            return kind == UP_ONE and tile == spun and left > 0
        if tile != spun - COMPLEMENT:
            return kind == UP_TWO and left >= (1 if self.overshoot else 2)
        if kind == OTHERS_UP:
            return not (self.finished((tile + 1) % 3) and self.finished((tile + 2) % 3))
        return kind == DOWN and self.height[tile] > 1

    def moves(self, legal: Moves, table: Table) -> None:
        for move in range(MOVES):
            if self.allows(self.spun, move):
                legal.append(move)

    def play(self, move: int, table: Table) -> None:
        points = self.points_for(move, table)
        table.scores[table.seat] += points
        table.tally(int(points > 0))
        table.count(self.pulled_back, int(move >= DOWN and self.finished(move % 3)))
        self.move_tiles(move, table)
        if self.finished(0) and self.finished(1) and self.finished(2):
            table.highest_score_wins(self.all_finished)
        else:
            table.next_seat()

    def move_tiles(self, move: int, table: Table) -> None:
        for tile in range(3):
            height = self.height_after(tile, move)
            table.slide(abs(height - self.height[tile]))
            self.height[tile] = height
            self.ever_capped |= int(self.finished(tile)) << tile

    def finished(self, tile: int) -> bool:
        return self.height[tile] == self.goal[tile]

    def height_after(self, tile: int, move: int) -> int:
        kind = move - move % 3
        moved = (tile == move % 3) != (kind == OTHERS_UP)
        rise = -1 if kind == DOWN else 2 if kind == UP_TWO else 1
        return int(min(self.height[tile] + rise * moved, self.goal[tile]))

    def colour_after(self, tile: int, move: int) -> int:
        return int(self.outline[tile, self.height_after(tile, move)])

    def points_for(self, move: int, table: Table) -> int:
        if move >= DOWN and not self.back_moves_score:
            return 0
        jumps, blends, complements = self.jumps(move), self.blends(move), self.complements(move)
        table.count(self.jump, int(jumps))
        table.count(self.blend, int(blends))
        table.count(self.all_complementary, int(complements))
        points = self.cap_points * self.paid_caps(move, table) + self.jump_points * jumps
        return points + self.blend_points * blends + self.complementary_points * complements

    def paid_caps(self, move: int, table: Table) -> int:
        paid = 0
        for tile in range(3):
            if not self.finished(tile) and self.height_after(tile, move) == self.goal[tile]:
                again = self.ever_capped >> tile & 1
                table.count(self.cap)
                table.count(self.recap, again)
                paid += self.recap_scores or not again
        return paid

    def jumps(self, move: int) -> bool:
        tile = move % 3
        if move - tile != UP_TWO or self.outline[tile, self.height[tile] + 1] != tile + COMPLEMENT:
            return False
        return self.jump_into_finish or self.height_after(tile, move) < self.goal[tile]

    def blends(self, move: int) -> bool:
        for third in range(3):
            one, other, mixed = (third + 1) % 3, (third + 2) % 3, third + COMPLEMENT
            if self.colour_after(one, move) == self.colour_after(other, move) == mixed:
                landed = self.height_after(one, move) != self.height[one]
                landed = landed or self.height_after(other, move) != self.height[other]
                return landed and self.colour_after(third, move) != mixed
        return False

    def complements(self, move: int) -> bool:
        for tile in range(3):
            if self.colour_after(tile, move) != tile + COMPLEMENT:
                return False
        return True

    def standing(self, seat: int, table: Table) -> float:
        return table.scores[seat]

    def worth(self, move: int, lead: float, table: Table) -> float:
        """A move's points to a player with this lead, unless it wins or loses the game."""
        points = self.points_for(move, table)
        for tile in range(3):
            if self.height_after(tile, move) < self.goal[tile]:
                return float(points)
        return points + DECISIVE * (int(lead + points > 0) - int(lead + points < 0))

    @bot(default=True)
    def scorer(self, legal: Moves, table: Table) -> int:
        """Takes the most points on offer, but does not choose to end a game that it would lose."""
        for move in legal:
            legal.rate(move, self.worth(move, lead_of(table), table))
        return legal.best(table)

    @bot
    def staller(self, legal: Moves, table: Table) -> int:
        """Pulls finished tiles back while it is behind, and otherwise plays as `scorer`."""
        if lead_of(table) < 0 and legal[-1] >= DOWN and self.finished(legal[-1] % 3):
            return legal[-1]
        return self.scorer(legal, table)

    @bot
    def look_ahead(self, legal: Moves, table: Table) -> int:
        """Weighs its points against the rival's best reply to each spin."""
        red, yellow, blue, capped = self.height[0], self.height[1], self.height[2], self.ever_capped
        for move in legal:
            worth = self.worth(move, lead_of(table), table)
            rivals_lead = -lead_of(table) - self.points_for(move, table)
            self.move_tiles(move, table)
            if not (self.finished(0) and self.finished(1) and self.finished(2)):
                for spun in range(len(COLOURS)):
                    worth -= self.best_reply(spun, rivals_lead, table) / len(COLOURS)
            legal.rate(move, round(worth, 6))
            self.height[0], self.height[1], self.height[2] = red, yellow, blue
            self.ever_capped = capped
        return legal.best(table)

    def best_reply(self, spun: int, lead: float, table: Table) -> float:
        best = -np.inf
        for move in range(MOVES):
            if self.allows(spun, move):
                best = max(best, self.worth(move, lead, table))
        return best if best > -np.inf else 0.0

    def describe(self, move: int, table: Table) -> str:
        moved = [COLOURS[t] for t in range(3) if self.height_after(t, move) != self.height[t]]
        way = ("up one", "up two", "up one", "down one")[move // 3]
        return f"spins {COLOURS[self.spun]} and moves {' and '.join(moved)} {way}"

    def view(self, seat: int, table: Table) -> str:
        lines = []
        for tile, goal in enumerate(self.goal):
            lane = ["start", *(LETTERS[colour] for colour in self.outline[tile, 1:goal]), "finish"]
            lane[self.height[tile]] = f"[{lane[self.height[tile]]}]"
            lines.append(f"{COLOURS[tile]:<7}{' '.join(lane)}")
        return "\n".join([*lines, f"Points: {table.scores[0]:g} to {table.scores[1]:g}"])

    def picture(self, seat: int, table: Table) -> Picture:
        picture, tints = (
            Picture(),
            ("#f6c9c4", "#fbf0b2", "#c6dbf5", "#c5e6c8", "#dccbee", "#fbd9b0"),
        )
        for tile, goal in enumerate(self.goal):
            for height, colour in enumerate(self.outline[tile, : goal + 1]):
                if colour == NO_COLOUR:
                    picture.cell(height, tile, colour="#dddddd")
                else:
                    picture.cell(height, tile, LETTERS[colour], tints[colour])
            picture.dot(self.height[tile], tile, LETTERS[tile], ("crimson", "gold", "blue")[tile])
        return picture


def lead_of(table: Table) -> float:
    return table.scores[table.seat] - table.scores[1 - table.seat]
