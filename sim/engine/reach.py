"""What a design's code can reach once play has begun, in whatever class or file it lies."""

import functools
from collections.abc import Iterable
from types import CodeType, FunctionType, ModuleType
from typing import Any

from sim.engine.native.source import function_of, is_library, names_in, outside_values
from sim.rules import walk
from sim.rules.game import Game
from sim.rules.state import Shared

# Rules that name any of these can call methods, or read attributes, that they do not name.
DYNAMIC = {"getattr", "hasattr", "vars", "__dict__", "attrgetter", "methodcaller", "eval", "exec"}
FOR_PEOPLE = {"describe", "announce", "view", "picture"}


def module_of(value: Any) -> str:
    return value.__name__ if isinstance(value, ModuleType) else value.__module__ or ""


def is_designers(value: Any) -> bool:
    """Whether a function, class or module belongs to a design, not to playtest or a library."""
    module = module_of(value)
    return module.partition(".")[0] != "sim" and not is_library(module)


def _is_followed(value: Any) -> bool:
    return is_designers(value) or module_of(value).startswith("sim.kit")


class Survey:
    """All that these methods of a game, and these functions, may come to use.

    `names` are the attributes and globals that their code names. `outside` holds each value that
    they find in a module or on a class, as (its holder, its name), and `objects` all within those.
    """

    def __init__(self, game: Game, methods: Iterable[str], functions: Iterable[Any] = ()) -> None:
        self.names = set(methods)
        self.functions: list[FunctionType] = []
        self.holders: list[Any] = []
        self.outside: dict[tuple[int, str], Any] = {}
        self.objects: dict[int, Any] = {}
        self._game, self._met = game, dict[int, Any]()
        self.held = {id(value): value for value in walk.everything(game, _is_open)}
        for value in [*self.held.values(), *functions]:
            self._meet(value)
        while self._read_members():
            pass

    @functools.cached_property
    def constants(self) -> dict[int, Any]:
        """The objects that a copy of a position must not copy, or `card is JOKER` would fail.

        A list or the like that `setup` took in is a first value, of which each game gets its own.
        """
        return {
            key: value
            for key, value in self.objects.items()
            if key not in self.held or type(value).__eq__ is object.__eq__
            if not walk.keeps_secrets(type(value))
        }

    @property
    def may_make_secrets(self) -> bool:
        """Whether play can make a part with secrets, of a kind that `setup` has not made."""
        made = {base for value in self.held.values() for base in type(value).__mro__}
        kinds = [kind for kind in self.holders if isinstance(kind, type) and kind not in made]
        return any(
            walk.keeps_secrets(kind) and getattr(kind, "secret", True) and is_designers(kind)
            for kind in kinds
            if not issubclass(kind, Game)
        )

    def _meet(self, value: Any) -> None:
        if id(value) in self._met:
            return
        self._met[id(value)] = value
        if isinstance(value, type | ModuleType):
            self.holders += [value] * _is_followed(value)
        elif isinstance(value, FunctionType):
            if _is_followed(value):
                self._read(value)
        elif (inner := function_in(value)) is not value:
            self._meet(inner)
        else:
            self._meet(type(value))
            if walk.FORMS[type(value)] == walk.ATOM and hasattr(value, "_value_"):
                self._take(value._value_)

    def _read(self, function: FunctionType) -> None:
        self.functions.append(function)
        self.names |= names_in(function.__code__) | _words_in(function.__code__)
        for name, value in outside_values(function):
            if name in function.__code__.co_freevars:
                if id(function) not in self.held:
                    self._take(value)
            elif is_designers(function):
                self.outside[id(function.__globals__), name] = function.__globals__
                self._take(value)
            else:
                self._meet(value)
        if id(function) not in self.held:
            self._take((function.__defaults__, function.__kwdefaults__))

    def _take(self, value: Any) -> None:
        for found in list(walk.everything(value, _is_open, self.objects)):
            self._meet(found)

    def _read_members(self) -> bool:
        before = len(self._met), len(self.names), len(self.objects)
        for holder in list(self.holders):
            for base in filter(_is_followed, getattr(holder, "__mro__", [holder])):
                for name, member in list(vars(base).items()):
                    if self._is_wanted(holder, name, member):
                        if is_designers(base):
                            self.outside[id(base), name] = vars(base)
                        self._take(member)
        return before != (len(self._met), len(self.names), len(self.objects))

    def _is_wanted(self, holder: Any, name: str, member: Any) -> bool:
        of_game = holder is type(self._game)
        if name.startswith("__") and name.endswith("__"):
            made_in_play = id(holder) in self.objects or not name.endswith("init__")
            return isinstance(member, FunctionType) and made_in_play and not of_game
        if of_game and name in self._game._parameters:
            return False
        if name in self.names:
            return True
        return bool(self.names & DYNAMIC) and name not in {"setup", *FOR_PEOPLE} and name[0] != "_"


def function_in(member: Any) -> Any:
    """The function behind a property, a static method or a cache; or else the member itself."""
    if isinstance(member, functools.cached_property):
        return member.func
    if isinstance(member, property | staticmethod | classmethod):
        return function_of(member)
    return member.__wrapped__ if hasattr(type(member), "cache_info") else member


def _is_open(value: Any) -> bool:
    """A library's objects are taken whole, and the kit's large shared ones hold no rules."""
    kind = type(value)
    return is_designers(kind) if isinstance(value, Shared) else not hasattr(kind, "iloc")


def _words_in(code: CodeType) -> set[str]:
    if not names_in(code) & DYNAMIC:
        return set()
    inner = (_words_in(const) for const in code.co_consts if isinstance(const, CodeType))
    return {const for const in code.co_consts if isinstance(const, str)}.union(*inner)
