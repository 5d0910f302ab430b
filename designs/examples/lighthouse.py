"""Lighthouse: an example of a co-operative game with a difficulty setting."""

import math

import numpy as np

from sim import Components, Ending, Game, Measure, Moves, Picture, Rule, Table, assumed, bot, param

CHANNELS, ROOM = 6, 2


class Lighthouse(Game):
    """Keepers guide ships home together, before the channels crowd."""

    cooperative = True
    components = Components(pieces={"board": 1, "figure": 4, "ship": 12, "die": 3})
    rule_sheet = """
        Six channels ring a lighthouse, and the keepers stand at them, spread out. On your turn a
        ship arrives: roll a die for its channel. Then roll the percentile dice: at or under the
        difficulty, a gale brings another. A channel has room for two ships, and a third is
        wrecked. Talk it over, then stay or walk to a neighbouring channel, and guide home every
        ship there. You all win at 24 ships home, and all lose at the second wreck.
    """

    players: int = param(2, "keepers", low=1, high=4, examples=(1, 3, 4))
    difficulty: int = param(30, "chance of a gale, in percent", low=0, high=100, examples=(10, 90))
    goal: int = param(24, "ships to guide home", low=1)
    wreck_limit: int = param(2, "wrecks that lose the game", low=1)
    talk: float = assumed(8.0, "seconds of table talk in a turn", between=(3.0, 20.0), low=0)

    gale = Rule("a gale brought another ship")
    wreck = Rule("a ship was wrecked")
    all_home = Ending("enough ships came home")
    too_many_wrecks = Ending("too many ships were wrecked")
    short_by = Measure("ships still needed when the game was lost")

    def setup(self) -> None:
        self.ships = np.zeros(CHANNELS, np.int64)
        self.keepers = np.arange(self.players) * CHANNELS // self.players
        self.home = self.wrecks = 0

    def begin_turn(self, table: Table) -> None:
        self.ship_arrives(table)
        if table.roll(100) <= self.difficulty:
            table.count(self.gale)
            self.ship_arrives(table)
        if self.wrecks >= self.wreck_limit:
            table.measure(self.short_by, self.goal - self.home)
            table.nobody_wins(self.too_many_wrecks)
        elif self.players > 1:
            table.talk(self.talk)

    def ship_arrives(self, table: Table) -> None:
        channel = table.roll(CHANNELS) - 1
        table.place(1)
        if self.ships[channel] < ROOM:
            self.ships[channel] += 1
        else:
            self.wrecks += 1
            table.count(self.wreck)

    def moves(self, legal: Moves, table: Table) -> None:
        for step in (-1, 0, 1):
            legal.append((self.keepers[table.seat] + step) % CHANNELS)

    def play(self, channel: int, table: Table) -> None:
        table.slide(int(channel != self.keepers[table.seat]))
        table.place(self.ships[channel])
        self.keepers[table.seat] = channel
        self.home += int(self.ships[channel])
        self.ships[channel] = 0
        if self.home >= self.goal:
            table.win(table.seat, self.all_home)
        else:
            table.next_seat()

    def standing(self, seat: int, table: Table) -> float:
        return self.home - self.goal * self.wrecks / self.wreck_limit

    @bot(default=True)
    def watchful(self, legal: Moves, table: Table) -> int:
        """Clears the fullest channel, and leaves to the next keeper what they can reach."""
        mate = self.keepers[table.after(table.seat)]
        for channel in legal:
            covered = self.players > 1 and (channel - mate + 1) % CHANNELS <= 2
            beside = self.ships[(channel - 1) % CHANNELS] + self.ships[(channel + 1) % CHANNELS]
            legal.rate(channel, 10 * self.ships[channel] - 5 * covered + beside)
        return legal.best(table)

    def describe(self, channel: int, table: Table) -> str:
        verb = "stays at" if channel == self.keepers[table.seat] else "walks to"
        return f"{verb} channel {channel + 1} and guides {self.ships[channel]} home"

    def view(self, seat: int, table: Table) -> str:
        lines = [f"home: {self.home} of {self.goal}; wrecks: {self.wrecks} of {self.wreck_limit}"]
        for channel, ships in enumerate(self.ships):
            here = "".join(f" seat {s + 1}" for s in np.flatnonzero(self.keepers == channel))
            lines.append(f"channel {channel + 1}: {'S' * ships:.<{ROOM}}{here}")
        return "\n".join(lines)

    def picture(self, seat: int, table: Table) -> Picture:
        picture = Picture()
        picture.dot(0, 0, colour="gold", size=1.2)
        picture.label(0, 5.8, self.view(seat, table).splitlines()[0])
        for channel in range(CHANNELS):
            x, y = math.sin(channel * math.tau / CHANNELS), -math.cos(channel * math.tau / CHANNELS)
            picture.label(5 * x, 5 * y, str(channel + 1))
            for berth in range(ROOM):
                colour = "navy" if berth < self.ships[channel] else "#ddeeff"
                picture.dot((3 + berth) * x, (3 + berth) * y, colour=colour)
            for at, keeper in enumerate(np.flatnonzero(self.keepers == channel).tolist()):
                picture.dot((1 + at / 2) * x, (1 + at / 2) * y, str(keeper + 1), keeper, 0.5)
        return picture
