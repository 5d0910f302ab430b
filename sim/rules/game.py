"""The class that every design extends."""

import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from sim.errors import InputError, unknown
from sim.rules import limits
from sim.rules.copying import clone
from sim.rules.declarations import Ending, Measure, Named, Role, Rule, Tag
from sim.rules.files import LAYOUT, DataFile
from sim.rules.moves import Moves
from sim.rules.parameters import Parameter, param, spell
from sim.rules.picture import Picture
from sim.rules.prompt import Components, Prompt
from sim.rules.sources import remember
from sim.rules.state import Shared, parts
from sim.rules.table import EVERYONE as EVERYONE
from sim.rules.table import Table
from sim.rules.walk import keeps_secrets, state_of
from sim.rules.wording import (
    choice_in_words,
    hidden_choice_in_words,
    is_hidden_choice,
    state_in_words,
)


class Settings(Shared):
    """The parameter values that a game was made with, and what the engine has found out of it."""

    def __init__(self, given: dict[str, Any], values: dict[str, Any]) -> None:
        self.given, self.values = given, values
        self.pile_cards: list[str] = []
        self.surveys: dict[Any, Any] = {}


class Game:
    """A rule set. Write `take_turn` or `play_game`, or else `moves` and `play`."""

    name = ""
    rule_sheet = ""
    rule_words: int | None = None
    seconds_a_move: float | None = None
    prompt = Prompt()
    components: Components | None = None
    cooperative = False
    low_score_wins = False
    sampled_moves = False
    secret = True
    native = True
    derived: tuple[str, ...] = ()
    players: int = 2
    turn_cap: int = param(1000, "turns after which a game is cut off", low=1, high=100_000)

    _folder: ClassVar[str] = ""
    _file: ClassVar[str] = ""
    _siblings: ClassVar[tuple[str, ...]] = ()
    _about: ClassVar[str] = ""
    _parameters: ClassVar[dict[str, Parameter]] = {"turn_cap": turn_cap}  # type: ignore[dict-item]

    def __init_subclass__(cls) -> None:
        own = vars(cls)
        if "name" not in own:
            cls.name = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", "-", cls.__name__).lower()
        module = vars(sys.modules[cls.__module__]) if cls.__module__ in sys.modules else {}
        cls._folder = str(Path(module.get("__file__") or "notebook").resolve().parent)
        for method in [member for member in own.values() if hasattr(member, "__code__")][:1]:
            remember(method.__code__.co_filename)
        cls._parameters = {}
        for base in reversed(cls.__mro__):
            for name, value in vars(base).items():
                if isinstance(value, Parameter):
                    cls._parameters[name] = value
                elif name in cls._parameters:
                    folder = vars(base).get("_folder", cls._folder)
                    cls._parameters[name] = replace(
                        cls._parameters[name], default=value, folder=folder
                    )
        cls._parameters["turn_cap"] = cls._parameters.pop("turn_cap")
        for rule in [member for member in own.values() if isinstance(member, Rule)]:
            rule.out_of, rule.needs = _name_in(cls, rule.out_of), _name_in(cls, rule.needs)
        for kind in (Rule, Ending, Measure, Tag, Role):
            in_order = [item for item in members(cls).items() if isinstance(item[1], kind)]
            for number, (name, named) in enumerate(in_order):
                setattr(cls, name, named.numbered(number))

    def __init__(self, **settings: Any) -> None:
        values = resolve(type(self), settings)
        self._settings = Settings(settings, values)
        vars(self).update(clone(values))
        self.setup()

    def setup(self) -> None:
        """Give every attribute its first value. Run once for a set of parameters."""

    def start(self, table: Table) -> None:
        """Deal, once for each game."""

    def take_turn(self, table: Table) -> None:
        """One seat's turn, top to bottom. Then the next seat is up, unless this passed the turn."""
        raise NotImplementedError("a design needs take_turn or play_game, or else moves and play")

    def play_game(self, table: Table) -> None:
        """The whole game, top to bottom, up to an ending. By default, one turn after another."""
        while not table.over:
            turn = table.turn
            self.take_turn(table)
            if table.turn == turn:
                table.next_seat()

    def begin_turn(self, table: Table) -> None:
        """Roll or draw before the mover chooses. If this ends the turn, no move is asked for."""

    def moves(self, legal: Moves, table: Table) -> None:
        """Append at least one legal move for `table.seat`. Changes nothing, rolls nothing."""
        raise NotImplementedError("a design needs take_turn or play_game, or else moves and play")

    def play(self, move: int, table: Table, /) -> None:
        """Make the move. The same seat moves again unless this ends the turn or the game."""
        raise NotImplementedError("a design with `moves` needs a `play` method too")

    def finish(self, table: Table) -> None:
        """Record measures and the work of scoring, once a real game has ended or been cut off."""

    def random_move(self, table: Table) -> int:
        """One random legal move, without listing them all. Makes search faster."""
        return 0

    def standing(self, seat: int, table: Table) -> float:
        """How well a seat is doing, higher being better. By default, its score."""
        return -table.scores[seat] if table.low_wins else table.scores[seat]

    def imagine(self, seat: int, table: Table) -> None:
        """Redraw at random all that this seat cannot know, from nothing but what it does know."""

    def identity(self, table: Table) -> Any:
        """A value that is equal for positions that play alike. Lets `solve` merge more of them."""
        return 0

    def duration(self, move: int, table: Table, /) -> float:
        """In a race: how many seconds this move takes the mover, at a typical pace."""
        return 1.0

    def after_race(self, table: Table) -> None:
        """A race is over: score it, and end the game or the turn."""
        table.next_seat()

    def describe(self, move: Any, table: Table, /) -> str:
        """A move in words, just before it is made."""
        return choice_in_words(move, table) if runs_top_to_bottom(type(self)) else f"move {move}"

    def announce(self, move: Any, table: Table, /) -> str:
        """What the other seats hear of a move, just before it is made."""
        hidden = has_secrets(self) or is_hidden_choice(table)
        return hidden_choice_in_words(table) if hidden else self.describe(move, table)

    def view(self, seat: int, table: Table) -> str:
        """All that a seat knows, as text. `EVERYONE` asks for the whole position."""
        open_to_seat = seat == EVERYONE or not overrides(type(self), "imagine")
        state = {name: v for name, v in vars(self).items() if name not in self._parameters}
        return state_in_words(state, seat, table, open_to_seat)

    def picture(self, seat: int, table: Table) -> Picture | None:
        """The board as a seat sees it, or None for a game without one."""
        return None


def overrides(design: type[Game], method: str) -> bool:
    return getattr(design, method) is not getattr(Game, method)


def runs_top_to_bottom(design: type[Game]) -> bool:
    """Whether the rules are `take_turn` or `play_game`. With `moves` and `play`, they are those."""
    if overrides(design, "moves") and overrides(design, "play"):
        return False
    return overrides(design, "take_turn") or overrides(design, "play_game")


def secret_parts(game: Game) -> list[Any]:
    """The parts, such as a pack of cards, that imagine their own secrets, wherever they lie."""
    keepers = [part for part in state_of(game) if part is not game and keeps_secrets(type(part))]
    return [part for part in keepers if getattr(part, "secret", True)]


def has_secrets(game: Game) -> bool:
    return bool((overrides(type(game), "imagine") and game.secret) or secret_parts(game))


def card_names(game: Game) -> list[str]:
    packs = [name for _, part in parts(game) for name in getattr(part, "card_names", ())]
    return [*packs, *game._settings.pile_cards]


def _name_in(design: type, given: Any) -> Any:
    """The name of a rule or a parameter that was given as itself."""
    named = (item for base in design.__mro__ for item in vars(base).items())
    return given if isinstance(given, str) else next((n for n, v in named if v is given), given)


def members(design: type) -> dict[str, Any]:
    """A class's attributes, inherited ones first."""
    return {name: value for base in reversed(design.__mro__) for name, value in vars(base).items()}


def declared(design: type, kind: type[Named]) -> dict[str, Any]:
    """By number, since a class that has travelled to a worker has lost its order."""
    found = [(name, value) for name, value in members(design).items() if isinstance(value, kind)]
    return dict(sorted(found, key=lambda item: item[1]))


def resolve(design: type[Game], settings: dict[str, Any]) -> dict[str, Any]:
    """Every parameter's checked value. A setting `deck.ROW.COLUMN` changes one cell of a file."""
    known = design._parameters
    cells = {key: value for key, value in settings.items() if "." in key}
    for key, value in settings.items():
        if key == "players" and key not in known:
            if value != design.players:
                raise InputError(f"{design.name} is for {design.players} players, not {value}.")
        elif key.split(".")[0] not in known:
            raise unknown(f"parameter of {design.name}", key.split(".")[0], known)
    values = {
        name: parameter.accept(name, settings[name])
        if name in settings
        else parameter.initial(name)
        for name, parameter in known.items()
    }
    for key, value in cells.items():
        name, _, cell = key.partition(".")
        row, _, column = cell.rpartition(".")
        if not (row or column in LAYOUT) or not isinstance(values[name], DataFile):
            raise InputError(f"Cannot set {key}: a cell of a file is named FILE.ROW.COLUMN.")
        values[name] = values[name].edited(row, column, spell(value))
    if not 1 <= (players := values.get("players", design.players)) <= limits.SEATS:
        raise InputError(f"players must be from 1 to {limits.SEATS}, not {players}.")
    return values
