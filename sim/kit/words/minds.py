"""For games whose moves cannot all be listed: the few that come to a person's mind."""

import numpy as np

from sim.kit.words.game import WordGame
from sim.kit.words.players import Players
from sim.rules.state import Shared

MOST_IDEAS = 1000
# The duration of a racing move that only waits for the timer or a rival's call.
FOR_EVER = 1e9
QUIRKS = 8 << 56


class Individuals(Players):
    """People who think of things in their own order in each game, even if they know everything."""

    def is_perfect(self, seat: int) -> bool:
        return False

    def quirk(self, seat: int, trait: int, thing: int) -> float:
        """Like `luck`, with separate numbers for each of a design's traits."""
        return self.luck(seat, QUIRKS + (trait << 44) + thing)


class Shortlist(Shared):
    """Keeps the few things with the lowest keys, in order, in `things[:count]`. It is workspace."""

    def __init__(self) -> None:
        self.things = np.zeros(MOST_IDEAS + 1, np.int64)
        self.keys = np.zeros(MOST_IDEAS + 1)
        self.count = self.room = 0

    def begin(self, room: int) -> None:
        self.count, self.room = 0, min(room, MOST_IDEAS)

    def offer(self, thing: int, key: float) -> None:
        at = self.count
        while at > 0 and self.keys[at - 1] > key:
            self.things[at], self.keys[at] = self.things[at - 1], self.keys[at - 1]
            at -= 1
        self.things[at], self.keys[at] = thing, key
        self.count = min(self.count + 1, self.room)

    def holds(self, thing: int) -> bool:
        for at in range(self.count):
            if self.things[at] == thing:
                return True
        return False

    def thing(self, at: int) -> int:
        return int(self.things[at])


class MindGame(WordGame):
    """A word game that offers a seat only what it would think of, gathered in `mind`."""

    sampled_moves = True
    people: Individuals

    def setup(self) -> None:
        abilities = self.vocabulary, self.recall, self.seconds_per_find
        super().setup()
        self.people = Individuals(self.dictionary, self.players, *abilities)
        self.mind = Shortlist()
