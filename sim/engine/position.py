"""A game and its table: the one place that calls a design's methods, on either engine."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sim.bots.spec import Scripted
from sim.engine.traits import Traits
from sim.rules.game import Game, overrides
from sim.rules.limits import MOVES_A_GAME
from sim.rules.log import SET_UP
from sim.rules.moves import Moves
from sim.rules.table import UNFINISHED, UNSTATED, Table

START, OPEN_TURN, LIST_MOVES, PLAY, PLAYOUT, IMAGINE, ASK = range(7)
STANDING, DURATION, END_RACE, FINISH, IDENTITY, NARROW, WIDEN = range(7, 14)
NO_MOVE = "no move is legal: end the turn or the game in begin_turn or play, before moves is asked"


class Position:
    """What both engines share. `interpreted` adds copying, and `native` does that by address."""

    def __init__(self, game: Game, table: Table, traits: Traits, answers: np.ndarray) -> None:
        design = type(game)
        self.legal = Moves()
        self.game, self.table, self.answers = game, table, answers
        self.race_clocks = np.zeros(table.players)
        self.secrets, self.reads_turn = traits.secrets, traits.reads_turn
        self.shortcut = overrides(design, "random_move")
        self.opens_turns = overrides(design, "begin_turn")
        self.has_identity = overrides(design, "identity")
        self.derived = ("game",) if self.has_identity else ()

    def start(self) -> None:
        self.table.start_dice = self.table.dice
        self.game.start(self.table)
        self.table.start_dice = -1

    def open_turn(self) -> None:
        if self.count_turn():
            self.game.begin_turn(self.table)

    def count_turn(self) -> bool:
        """False for a set-up choice, which is no turn, and for a game that is cut off."""
        table = self.table
        if table.stage == SET_UP:
            table.fresh = False
        elif table.turn >= self.game.turn_cap:
            table.end(UNFINISHED, UNSTATED)
        else:
            table.fresh = False
            table.turn += 1
            if table.real:
                table.dice = table.log.open_turn(table.owner)
            return True
        return False

    def list_moves(self) -> None:
        self.legal.clear()
        self.game.moves(self.legal, self.table)
        if self.legal.count == 0 and not self.table.racing:
            raise ValueError(NO_MOVE)

    def play(self, move: int) -> None:
        self.game.play(move, self.table)

    def next_racer(self) -> None:
        """Only a `RacingPosition` has races."""

    def end_race(self) -> None:
        """Only a `RacingPosition` has races."""

    def playout(self) -> None:
        """Play at random to the end."""
        table = self.table
        for _ in range(MOVES_A_GAME):
            while table.fresh and not table.over and not table.racing:
                self.open_turn()
            if table.over:
                return
            if self.shortcut and not table.racing:
                move = int(self.game.random_move(table))
            else:
                self.list_moves()
                if self.legal.count == 0:
                    self.next_racer()
                    continue
                move = self.legal.any(table)
            self.play(move)
        table.end(UNFINISHED, UNSTATED)

    def imagine(self, seat: int) -> None:
        self.imagine_parts(seat)
        self.game.imagine(seat, self.table)

    def imagine_parts(self, seat: int) -> None:
        """Written for each design by `compiled_class`."""

    def ask(self, bot: int) -> int:
        """A scripted bot's move, given its settings in `answers`. Written by `compiled_class`."""
        return 0

    def standing(self, seat: int) -> float:
        return float(self.game.standing(seat, self.table))

    def duration(self, move: int) -> float:
        return float(self.game.duration(move, self.table))

    def finish(self) -> None:
        self.game.finish(self.table)

    def dispatch(self, action: int, argument: int, _: int) -> int:
        """Machine code's one way in."""
        if action == PLAY:
            self.play(argument)
        elif action == OPEN_TURN:
            self.open_turn()
        elif action == PLAYOUT:
            self.playout()
        elif action == LIST_MOVES:
            self.list_moves()
        elif action == ASK:
            return self.ask(argument)
        elif action == STANDING:
            self.answers[0] = self.standing(argument)
        elif action == DURATION:
            self.answers[0] = self.duration(argument)
        elif action == IMAGINE:
            self.imagine(argument)
        elif action == START:
            self.start()
        elif action == END_RACE:
            self.end_race()
        elif action == FINISH:
            self.finish()
        else:
            turn = self.table.turn if self.reads_turn else 0
            return self.game.identity(self.table) ^ (turn * 0x1E3779B97F4A7C15)
        return 0


class RacingPosition(Position):
    """Real races run on SimPy. This is the rougher clock of those that a bot imagines."""

    def play(self, move: int) -> None:
        table = self.table
        imagined_race = table.racing and not table.real
        if not imagined_race or self.lands_in_time(move):
            self.game.play(move, table)
        if table.racing and not table.real:
            self.next_racer()

    def lands_in_time(self, move: int) -> bool:
        table = self.table
        began = max(self.race_clocks[table.seat], table.now)
        self.race_clocks[table.seat] = began + self.game.duration(move, table)
        if self.race_clocks[table.seat] > table.timer:
            table.rest()
        return self.race_clocks[table.seat] <= table.timer

    def next_racer(self) -> None:
        """Whoever has used least time moves next."""
        table = self.table
        while not table.over:
            soonest = -1
            for seat in range(table.players):
                if not table.resting >> seat & 1:
                    if soonest < 0 or self.race_clocks[seat] < self.race_clocks[soonest]:
                        soonest = seat
            if soonest < 0:
                self.end_race()
                return
            table.seat, table.now = soonest, max(table.now, self.race_clocks[soonest])
            self.list_moves()
            if self.legal.count > 0:
                return
            table.rest()

    def end_race(self) -> None:
        self.table.racing = False
        self.table.seat = self.table.owner
        self.table.turn += self.table.seats_in() - 1  # every seat has had a turn
        for seat in range(self.table.players):
            self.race_clocks[seat] = 0.0
        self.game.after_race(self.table)


def compiled_class(game: Game, traits: Traits, bots: Sequence[Scripted]) -> type[Position]:
    """`Position` with calls, by name, to this design's bots and to its parts that keep secrets."""
    scope: dict[str, Any] = {"__name__": __name__}
    lines = ["def imagine_parts(self, seat):", "    pass"]
    lines += [f"    self.game.{name}.imagine(seat, self.table)" for name in traits.keepers]
    lines.append("def ask(self, bot):")
    for number, bot in enumerate(bots):
        given = ["self.legal", "self.table"]
        for index, default in enumerate(bot.defaults.values()):
            given.append(f"{type(default).__name__}(self.answers[{index}])")
        if bot.is_method:
            call = f"self.game.{bot.name}({', '.join(given)})"
        else:
            scope[f"bot_{number}"] = bot.function
            call = f"bot_{number}(self.game, {', '.join(given)})"
        lines += [f"    if bot == {number}:", f"        return int({call} | 0)"]
    lines.append("    return 0")
    exec(compile("\n".join(lines), "<position>", "exec"), scope)
    base = RacingPosition if traits.races else Position
    return type("Position", (base,), {name: scope[name] for name in ("imagine_parts", "ask")})
