"""The Slumber of the Kraken 2.0, by David Donnelly (week 5: revisit and refine).

A steering ship that meets the side of the board must turn, if it has the points to.
"""

from sim import Components, Moves, Prompt, Table, bot

from .kraken_1 import Kraken1


class Kraken2(Kraken1):
    """Kraken 1.0 with rounding up, steering, fights and a safe starting shore."""

    name = "kraken-2"
    prompt = Prompt(revision=True)
    components = Components(pieces={"ship": 4, "die": 9, "card": 16}, gridded=True)
    rule_words = 427
    rule_sheet = """
        Choose a square on the bottom shore. On your turn roll three dice. Their average, rounded
        up, is your sail points: a square costs 1, a diagonal 1.5 and a change of direction 1. Use
        all that you can. End on rocks, a wreck or another ship and you draw a card. A total above
        15 wakes the Kraken, except on the starting shore, where you only stay put. You may fight
        it: four d6, plus a d8 from each adjacent player who helps, must reach 24. Otherwise it
        destroys your ship and all ships around it. The first ship to reach the far shore wins.
    """

    rounding = "up"
    steering = True
    fight = True
    safe_shore = True

    @bot
    def convoy(self, legal: Moves, table: Table) -> int:
        """Keeps next to other ships, for their help in a fight."""
        return self.steer(legal, table, 2.5, -1.5)
