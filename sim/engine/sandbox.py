"""One game, played by hand: for testing a rule from a set position."""

from collections import deque
from collections.abc import Container, Iterable
from typing import Any

import numpy as np

from sim.bots import spec
from sim.engine.choice import scripts_for
from sim.engine.interpreted.table import PythonTable
from sim.engine.script.table import ScriptTable
from sim.engine.solver.explorer import Book
from sim.engine.solver.solving import solve
from sim.engine.telling import event_in_words
from sim.engine.workshop import Workshop, casts_of, new_game
from sim.errors import InputError, unknown
from sim.rules import log as acts
from sim.rules.declarations import Ending, Measure, Rule
from sim.rules.dice import RULES, stream
from sim.rules.game import EVERYONE, Game, declared
from sim.rules.picture import Picture
from sim.rules.state import Shared
from sim.rules.table import MOVER, OUTCOMES

# For the bot perfect. In Python, each takes some thousands of bytes.
MOST_POSITIONS = 200_000


class Rigging(Shared):
    """`faces` dictate the next draws, where None leaves one to chance.

    `lines` are the narration, and `rolls` the dice's faces, by their place in the log.
    """

    def __init__(self, faces: Iterable[int | None]) -> None:
        self.faces, self.draws = deque(faces), 0
        self.lines: dict[int, list[str]] = {}
        self.rolls: dict[int, list[Any]] = {}


class _RiggedTable(PythonTable):
    rigging: Rigging

    def below(self, bound: int) -> int:
        value, rigging = super().below(bound), self.rigging
        rigging.draws += 1
        face = rigging.faces.popleft() if rigging.faces and self.real else None
        return value if face is None else (face - 1) % bound

    def roll_dice(self, dice: int, sides: int = 6, seat: int = MOVER) -> list[int]:
        at = self.log.size
        self.rigging.rolls[at] = list(faces := super().roll_dice(dice, sides, seat))
        return faces

    def secret(self, value: Any, among: Any, seat: int | None = None) -> Any:
        """Any die that was rolled since the last choice may be the secret, so none is told."""
        for at in range(self.log.size - 1, -1, -1):
            if (kind := self.log.events[at, acts.KIND]) <= acts.STEP:
                break
            if kind == acts.ROLL:
                self.rigging.rolls[at] = ["in secret"]
        return super().secret(value, among, seat)

    def narrate(self, line: str) -> None:
        self.rigging.lines.setdefault(self.log.size, []).append(str(line))


class _RiggedScriptTable(_RiggedTable, ScriptTable):
    pass


class Sandbox:
    """Game number `game` of a study with this `seed`, on the Python engine. Seats count from 0.

    A turn begins only when `legal`, `play`, `suggest` or `begin_turn` needs it to, so first set
    the position through `.game` and `.table`, and `rig` the dice. `rigged` rigs the deal.
    """

    def __init__(
        self,
        design: type[Game] | Game,
        params: dict[str, Any] | None = None,
        /,
        *,
        seed: int = 0,
        game: int = 0,
        rigged: tuple[int | None, ...] = (),
        **settings: Any,
    ) -> None:
        settings = (params or {}) | settings
        if isinstance(design, Game) and settings:
            settings, design = design._settings.given | settings, type(design)
        made = design if isinstance(design, Game) else new_game(design, settings)
        self._shop = Workshop(made, [], native=False)
        self._log, self._position = self._shop.log, self._shop.position()
        self.game: Any = self._position.game
        self.table = self._position.table
        self.table.__class__ = _RiggedScriptTable if self._shop.top_to_bottom else _RiggedTable
        self.table.rigging = self._rigging = Rigging(rigged)
        self._log.measures[0], self._log.tags[0] = np.nan, acts.NO_TAG
        self._log.open_game(0, stream(seed, game, RULES))
        casts = casts_of(made)
        self.table.roles[:] = casts[game % len(casts)]
        self.table.real, self.table.dice = True, self._log.key
        self._finished, self._told = False, 0
        self._position.start()

    def rig(self, *faces: int | None) -> "Sandbox":
        """Dictate the next draws, counted from 1: a die's face, or `below`'s result plus one."""
        self._rigging.faces.extend(faces)
        return self

    def begin_turn(self) -> "Sandbox":
        """Begin exactly one turn, which the rules may pass at once."""
        if self._turn_is_due():
            self._position.open_turn()
        self._finish()
        return self

    def legal(self) -> list[Any]:
        """The moves at the next decision; none once the game is over."""
        while self._turn_is_due():
            self.begin_turn()
        if self.table.over:
            self._finish()
            return []
        self._position.list_moves()
        return self._position.options()

    def play(self, *moves: Any) -> "Sandbox":
        """Make these moves in order. In a race, set `table.seat` first; no time passes."""
        for move in moves:
            if move not in (legal := self.legal()):
                raise InputError(f"Move {move!r} is not legal. The legal moves are {legal[:50]}.")
            table = self.table
            if table.racing:
                table.dice = self._log.open_turn(table.seat)
            stage = table.stage if table.turn else acts.SET_UP
            number = self._position.legal[legal.index(move)]
            self._log.add_move(table.seat, len(legal), number, table.turn, stage)
            self._position.play(number)
            self._finish()
        return self

    def end_race(self) -> "Sandbox":
        self.legal()
        if not self.table.over:
            self._position.end_race()
        self._finish()
        return self

    def suggest(self, bot: spec.BotLike, seed: int = 0) -> Any:
        """The move that a bot would make here."""
        bots = [spec.find_bot(type(self.game), bot)] * self.table.players
        shop = Workshop(self._shop.game, scripts_for(self.game, bots, False), native=False)
        if not self.legal():
            raise InputError("There is no move to suggest here.")
        here, book, progress = self._position, Book(1), np.zeros(1, np.int64)
        if bots[0].kind == spec.PERFECT:
            # A position that was set by hand may be one that no game reaches.
            (here := shop.position()).copy_from(self._position)
            here.list_moves()
            book = solve(shop, MOST_POSITIONS, progress, start=here).book
        positions = [None, here, shop.position(), shop.position()]
        adviser = shop.match(positions, bots, np.zeros(0), book, progress)
        adviser.bot_stream = stream(seed, 0, 0)
        return self._position.option(int(adviser.choose()))

    def describe(self, move: Any) -> str:
        self.legal()
        return self.game.describe(move, self.table)

    def view(self, seat: int = EVERYONE) -> str:
        return self.game.view(seat, self.table)

    def picture(self, seat: int = EVERYONE) -> Picture | None:
        return self.game.picture(seat, self.table)

    def fired(self, rule: str) -> int:
        return int(self._log.fired[0, self._number(Rule, rule)])

    def measured(self, measure: str) -> float:
        return float(self._log.measures[0, self._number(Measure, measure)])

    @property
    def winners(self) -> list[int]:
        return [seat for seat in range(self.table.players) if self.table.winners >> seat & 1]

    @property
    def outcome(self) -> str:
        """ "playing", "win", "draw", "no winner" or "unfinished"."""
        return OUTCOMES[self.table.outcome]

    @property
    def ending(self) -> str:
        return [*declared(type(self.game), Ending), ""][self.table.ending]

    @property
    def _events(self) -> np.ndarray:
        return self._log.events[: self._log.size]

    def _news(
        self, kinds: Container[int] = range(acts.KINDS), quiet: Container[int] = ()
    ) -> list[str]:
        """The narration, and the acts of these kinds but no `quiet` rule, since last asked."""
        said, rigging = [], self._rigging
        for at, event in enumerate(self._events[self._told :].tolist(), self._told):
            said += rigging.lines.pop(at, [])
            if event[acts.KIND] == acts.FIRED and event[acts.DETAIL] in quiet:
                continue
            if event[acts.KIND] in kinds and (faces := rigging.rolls.get(at)):
                said.append(f"Seat {event[acts.SEAT] + 1} rolls {', '.join(map(str, faces))}.")
            elif event[acts.KIND] in kinds:
                said.append(event_in_words(type(self.game), event))
        self._told = self._log.size
        return [line for line in said + rigging.lines.pop(self._told, []) if line]

    def _number(self, kind: type, name: str) -> int:
        if name not in (known := declared(type(self.game), kind)):
            raise unknown(kind.__name__.lower(), name, known)
        return known[name]

    def _turn_is_due(self) -> bool:
        table = self.table
        return table.fresh and not table.over and not (table.racing and table.turn > 0)

    def _finish(self) -> None:
        if self.table.over and not self._finished:
            self._finished = True
            self._position.finish()
