"""A face-down deck whose cards are used at once, such as a deck of events."""

from collections.abc import Sequence

import numpy as np

from sim.rules.state import fixed
from sim.rules.table import Table


class Deck:
    """So many copies of each kind of card. It draws at random, so it has no order to leak."""

    def __init__(self, copies: Sequence[int]) -> None:
        self.copies = fixed(copies, np.int64)
        self.left = np.array(copies, np.int64)
        self.size = self.total = int(sum(copies))

    def draw(self, table: Table) -> int:
        """The kind of card drawn. A spent deck is reshuffled first."""
        if self.size == 0:
            for kind in range(len(self.left)):
                self.left[kind] = self.copies[kind]
            self.size = self.total
            table.shuffle()
        place, kind = table.below(self.size), 0
        while place >= self.left[kind]:
            place -= self.left[kind]
            kind += 1
        self.left[kind] -= 1
        self.size -= 1
        table.handle_cards(1)
        return kind
