"""Fold, by David Donnelly (week 7: a game that consumes itself).

The paper and the hands are a model. A fold turns one side over, along a crease parallel to it:
slanting folds and pleats are left out. Each player's strength is drawn once a game, within two
standard deviations of the typical one, and everyone knows it.
"""

import math

import numpy as np

from sim import (
    Components,
    Ending,
    Game,
    Measure,
    Moves,
    Picture,
    Prompt,
    Rule,
    Table,
    assumed,
    bot,
    param,
)

from ._fold_paper import SIDES, Paper, size_of

SKIP, DIE = 1, 4
PARTS = {2: "half", 3: "third", 4: "quarter"}


class Fold(Game):
    """Fold one sheet by as much as the die says. The first player who cannot, loses."""

    prompt = Prompt(theme="a game that consumes itself")
    components = Components(pieces={"paper": 1, "die": 1})
    rule_words = 99
    rule_sheet = """
        Take one sheet of paper and a d4. On your turn, roll. A 1 skips your turn. On 2, 3 or 4,
        fold the sheet so that its area shrinks by a half, a third or a quarter. Fold it any way
        you like; it need not stay flat, but it must be a real crease. The first player who cannot
        fold loses, and all the others win.
    """

    players: int = param(2, low=2, high=6, examples=(3, 6))
    sheet: str = param(
        "letter",
        "letter, a4, a3, legal, or millimetres",
        examples=("a4", "a3", "legal", "100x150"),
        accepts=[list],
    )
    thickness_mm: float = assumed(0.1, "of one layer", between=(0.07, 0.15), low=0.001, high=100)
    # The outer layer goes half way round a circle as wide as the doubled stack, and the flap
    # supplies half of that arc: pi / 2 thicknesses at the very least.
    wrap: float = assumed(1.57, "shortest flap, in stack thicknesses", between=(1.57, 3.14), low=1)
    strength_mm: float = assumed(
        6.0, "thickest stack that typical hands can crease", between=(4, 10), low=0
    )
    strength_spread: float = assumed(
        0.2, "between players, as a log standard deviation", between=(0, 0.4), low=0, high=5
    )
    fold_seconds: float = assumed(4.0, "for the thinnest fold", between=(2, 8), low=0, high=3600)
    seconds_per_mm: float = assumed(2.0, "more for a thick crease", between=(1, 4), low=0, high=600)

    skipped = Rule("a 1 skipped the turn")
    folded = Rule("the sheet was folded")
    close_call = Rule("a fold came within a fifth of failing")
    area_left = Measure("share of the sheet's area left at the end")
    layers = Measure("layers at the thickest point at the end")
    weakest_lost = Measure("1 if the loser had the weakest hands, where hands differ")
    too_small = Ending("no flap was long enough to wrap round the stack")
    too_thick = Ending("the stack was too thick for a player's hands")

    def setup(self) -> None:
        width, height = size_of(self.sheet)
        self.paper = Paper(width, height, self.wrap * self.thickness_mm)
        self.whole_area = float(width * height)
        self.strength = np.full(self.players, self.strength_mm)
        self.part = 0

    def start(self, table: Table) -> None:
        if self.strength_spread > 0:
            for seat in range(self.players):
                deviation = min(max(table.normal(), -2.0), 2.0)
                self.strength[seat] *= math.exp(self.strength_spread * deviation)

    def begin_turn(self, table: Table) -> None:
        self.part = table.roll(DIE)
        if self.part == SKIP:
            table.count(self.skipped)
            table.next_seat()
        elif self.least_strain(self.part, table.seat) > 1:
            self.fail(table)

    def crease_mm(self, side: int, part: int) -> float:
        return self.paper.layers_bent(side, part) * self.thickness_mm

    def flap_needed(self, side: int, part: int) -> float:
        """The share of the flap that goes into wrapping round the stack."""
        return self.wrap * self.crease_mm(side, part) / self.paper.flap(side, part)

    def strain(self, side: int, part: int, seat: int) -> float:
        """How near a fold is to the limit of the flap or of the hands. Above 1, it fails."""
        effort = self.crease_mm(side, part) / max(self.strength[seat], 1e-9)
        return round(max(self.flap_needed(side, part), effort), 9)

    def least_strain(self, part: int, seat: int) -> float:
        least = math.inf
        for side in range(len(SIDES)):
            least = min(least, self.strain(side, part, seat))
        return least

    def moves(self, legal: Moves, table: Table) -> None:
        for side in range(len(SIDES)):
            if self.strain(side, self.part, table.seat) <= 1:
                legal.append(side)

    def play(self, side: int, table: Table) -> None:
        table.count(self.folded)
        table.count(self.close_call, int(self.strain(side, self.part, table.seat) > 0.8))
        table.spend(self.fold_seconds + self.seconds_per_mm * self.crease_mm(side, self.part))
        self.paper.fold(side, self.part)
        self.part = 0
        table.next_seat()

    def fail(self, table: Table) -> None:
        """The mover tries the thinnest crease as hard as they can, and gives up."""
        ending, tried = self.too_small, self.strength[table.seat]
        for side in range(len(SIDES)):
            tried = min(tried, self.crease_mm(side, self.part))
            if self.flap_needed(side, self.part) <= 1:
                ending = self.too_thick
        table.spend(self.fold_seconds + self.seconds_per_mm * tried)
        if self.strength_spread > 0:
            weakest = True
            for strength in self.strength:
                weakest = weakest and self.strength[table.seat] <= strength
            table.measure(self.weakest_lost, 1.0 * weakest)
        table.lose(table.seat, ending)

    def finish(self, table: Table) -> None:
        paper = self.paper
        table.measure(self.area_left, paper.length(0) * paper.length(1) / self.whole_area)
        table.measure(self.layers, paper.thickest[0] * paper.thickest[1])

    def standing(self, seat: int, table: Table) -> float:
        """Minus the chance that the sheet, as it is, beats this seat before anyone folds it."""
        skips = (seat - table.seat) % self.players
        return -self.losing_rolls(seat) / DIE ** (skips + 1.0)

    def losing_rolls(self, seat: int) -> int:
        count = 0
        for part in range(2, DIE + 1):
            count += self.least_strain(part, seat) > 1
        return count

    @bot
    def easiest(self, legal: Moves, table: Table) -> int:
        """Makes the fold that is furthest from failing."""
        for side in legal:
            legal.rate(side, -self.strain(side, self.part, table.seat))
        return legal.best(table)

    @bot(default=True)
    def worst_stack(self, legal: Moves, table: Table) -> int:
        """Leaves the next player the most losing rolls, or else the hardest folds."""
        rival = table.after(table.seat)
        for side in legal:
            self.paper.fold(side, self.part)
            worth = 10.0 * self.losing_rolls(rival)
            for part in range(2, DIE + 1):
                worth += min(self.least_strain(part, rival), 1.0)
            self.paper.unfold(side)
            legal.rate(side, worth)
        return legal.best(table)

    def describe(self, side: int, table: Table) -> str:
        bent = int(self.paper.layers_bent(side, self.part))
        layers = f"{bent} layers" if bent > 1 else "1 layer"
        return f"folds the {SIDES[side]} {PARTS[self.part]} over, through {layers}"

    def view(self, seat: int, table: Table) -> str:
        paper = self.paper
        lines = [f"{paper.length(0):.0f} x {paper.length(1):.0f} mm, with these layers:"]
        for _, _, down in paper.bands(1):
            lines.append("".join(f"{across * down:>5}" for _, _, across in paper.bands(0)))
        hands = ", ".join(f"{strength:.1f}" for strength in self.strength)
        return "\n".join([*lines, f"Hands can crease {hands} mm"])

    def picture(self, seat: int, table: Table) -> Picture:
        """The sheet fills the picture, however small it has become. Thicker parts are darker."""
        picture, paper = Picture(), self.paper
        scale = 8 / max(paper.length(0), paper.length(1))
        for top, bottom, down in paper.bands(1):
            for left, right, across in paper.bands(0):
                x, y, far_x, far_y = (scale * mm for mm in (left, top, right, bottom))
                grey = f"{max(235 - round(14 * math.log2(across * down)), 120):02x}"
                picture.area((x, y), (far_x, y), (far_x, far_y), (x, far_y), colour=f"#{grey * 3}")
                if min(far_x - x, far_y - y) > 0.7:
                    picture.label((x + far_x) / 2, (y + far_y) / 2, str(across * down))
        size = f"{paper.length(0):.0f} x {paper.length(1):.0f} mm"
        picture.label(scale * paper.length(0) / 2, -0.5, size)
        return picture
