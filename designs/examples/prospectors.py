"""Prospectors: an example of pushing your luck, with factions that rotate through the seats."""

from sim import Components, Ending, Game, Moves, Role, Rule, Table, bot, param
from sim.kit.dice import chances_of_at_least

DIG, SELL = 0, 1
FACTIONS = ("engineers", "smugglers", "merchants")


class Prospectors(Game):
    """Dig ever deeper for gold, and get out before the roof falls."""

    components = Components(pieces={"die": 4, "pen": 1})
    rule_sheet = """
        Each player leads a faction. On your turn dig as often as you dare: roll two dice, add
        them to your haul, and go one level down. Sell the haul to score it and end your turn.
        Below the surface, a roll of at most your depth plus two is a cave-in, which ends your
        turn and loses the haul. Engineers may hold the roof on a roll of the percentile dice,
        and then ignore that dig. Smugglers score part of a lost haul. Merchants sell at a premium.
        Round down. Begin with 6 points for each player who goes before you. The first to 100 wins.
    """

    players: int = param(3, "players", low=2, high=3, examples=(2,))
    goal: int = param(100, "score that wins", low=1)
    head_start: int = param(6, "points to begin with, for each seat before yours", low=0)
    timber: int = param(26, "engineers: percent of cave-ins held", low=0, high=100, examples=(0,))
    salvage: int = param(40, "smugglers: percent of a lost haul kept", low=0, high=100)
    premium: int = param(17, "merchants: percent added to a sale", low=0, examples=(0,))

    engineers = Role("may hold up a falling roof")
    smugglers = Role("keep part of a lost haul")
    merchants = Role("sell at a premium")

    cave_in = Rule("the roof began to fall")
    roof_held = Rule("the engineers held the roof", out_of="cave_in", needs="timber")
    struck_it_rich = Ending("a player reached the goal")

    def setup(self) -> None:
        self.depth = self.haul = 0
        self.at_least = chances_of_at_least([(6, 6)])[0]

    def start(self, table: Table) -> None:
        for seat in range(self.players):
            table.scores[seat] = seat * self.head_start

    def moves(self, legal: Moves, table: Table) -> None:
        if self.safe_roll() <= 12:
            legal.append(DIG)
        if self.depth > 0:
            legal.append(SELL)

    def play(self, move: int, table: Table) -> None:
        if move == SELL:
            self.leave_the_mine(self.price(self.haul, table), table)
        else:
            self.dig(table)

    def dig(self, table: Table) -> None:
        roll = table.roll(6, 2)
        if roll >= self.safe_roll():
            self.haul += roll
            self.depth += 1
        else:
            table.count(self.cave_in)
            if self.hold_chance(table) > 0 and table.roll(100) <= self.timber:
                table.count(self.roof_held)
            else:
                self.leave_the_mine(self.salvaged(table), table)

    def safe_roll(self) -> int:
        return self.depth + 3 if self.depth > 0 else 2

    def hold_chance(self, table: Table) -> float:
        return self.timber / 100 if table.roles[table.seat] == self.engineers else 0.0

    def salvaged(self, table: Table) -> int:
        return self.haul * self.salvage // 100 if table.roles[table.seat] == self.smugglers else 0

    def price(self, haul: int, table: Table) -> int:
        premium = self.premium if table.roles[table.seat] == self.merchants else 0
        return haul * (100 + premium) // 100

    def leave_the_mine(self, gold: int, table: Table) -> None:
        table.scores[table.seat] += gold
        table.write(2 if gold else 0)
        self.depth = self.haul = 0
        if table.scores[table.seat] >= self.goal:
            table.win(table.seat, self.struck_it_rich)
        else:
            table.next_seat()

    def standing(self, seat: int, table: Table) -> float:
        return table.scores[seat] + (self.price(self.haul, table) if seat == table.seat else 0)

    @bot(default=True)
    def shrewd(self, legal: Moves, table: Table, nerve: float = 1.0) -> int:
        """Digs while the likely gain, times its nerve, beats the likely loss."""
        if len(legal) == 1:
            return legal[0]
        if self.standing(table.seat, table) >= self.goal:
            return SELL
        safe = self.at_least[self.safe_roll()]
        gain = safe * self.price(8, table)
        at_stake = self.price(self.haul, table) - self.salvaged(table)
        return DIG if nerve * gain > (1 - safe) * (1 - self.hold_chance(table)) * at_stake else SELL

    def describe(self, move: int, table: Table) -> str:
        if move == SELL:
            return f"sells for {self.price(self.haul, table)}"
        return f"digs, needing {self.safe_roll()} or more" if self.depth else "starts digging"

    def view(self, seat: int, table: Table) -> str:
        sides = enumerate(zip(table.roles, table.scores))
        lines = [f"seat {s + 1} ({FACTIONS[role]}): {score:g}" for s, (role, score) in sides]
        return "\n".join([*lines, f"depth {self.depth}, haul {self.haul}"])
