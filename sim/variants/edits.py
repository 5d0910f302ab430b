"""What a revision changed, in words: its settings, and which of its methods."""

import dis
import functools
from collections import defaultdict
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any

from sim.engine.native.source import named_members, outside_values
from sim.engine.reach import function_in, is_designers
from sim.rules.game import Game
from sim.rules.parameters import spell
from sim.variants.changes import RULES, Changes, meaning
from sim.variants.keys import Key
from sim.variants.variant import Variant

MOST_NAMED = 5
PAPERS = {
    "rule_sheet": "the rule sheet",
    "rule_words": "the rule sheet",
    "seconds_a_move": "the time to think",
    "prompt": "the prompt",
    "components": "the components",
}


def changes_in_words(before: Variant, after: Variant) -> list[str]:
    changes = Changes(before, after)
    said = [changes.words(name) for name in changes.names if name != RULES]
    for word, has, lacks in (("new", after, before), ("gone", before, after)):
        for name in [name for name in has.values if name not in lacks.values]:
            what = meaning(name, has.design._parameters[name].doc)
            said.append(f"{word}: {what} ({spell(getattr(v := has.values[name], 'name', v))})")
    old, new = _Parts(before.design).digests, _Parts(after.design).digests
    differing = [name for name in new | old if old.get(name) != new.get(name)]
    code = [name for name in differing if name not in PAPERS]
    kinds = {
        "changed": [name for name in code if name in old and name in new],
        "added": [name for name in code if name not in old],
        "removed": [name for name in code if name not in new],
    }
    if code:
        edits = [f"{word} {_some(names)}" for word, names in kinds.items() if names]
        said.append(f"{changes.words(RULES) if RULES in changes.names else 'code'}: ")
        said[-1] += "; ".join(edits)
    elif not said and not (before.unknown or after.unknown):
        said += ["what setup reads or makes"] * (_state(before) != _state(after))
    return said + list(dict.fromkeys(PAPERS[name] for name in differing if name in PAPERS))


def _some(names: list[str]) -> str:
    rest = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + f" and {rest} more" * (rest > 0)


def _state(variant: Variant) -> str:
    return _Shallow(variant.game).text


class _Shallow(Key):
    """Knows the designer's functions and classes by name, and lists them in `met`."""

    def __init__(self, *values: Any) -> None:
        self.met: list[Any] = []
        super().__init__(*values)

    def add(self, value: Any) -> None:
        # Each revision lies in a folder of its own, and that is no change.
        if not isinstance(value, PurePath):
            super().add(value)

    def _code(self, value: Any) -> None:
        self.met.append(value)
        self.note("" if _is_design(value) else value.__name__)


class _Parts:
    """A digest of each method, helper and constant of a design, apart from those that it uses."""

    def __init__(self, design: type[Game]) -> None:
        self.digests: dict[str, list[str]] = defaultdict(list)
        self._seen: set[tuple[str, int]] = set()
        self._members(design, "", {"name", *design._parameters})
        self.digests = dict(self.digests)

    def _members(self, kind: type, prefix: str, apart: set[str]) -> None:
        for base in filter(is_designers, kind.__mro__):
            for name, member in vars(base).items():
                written = isinstance(member, FunctionType) and name != "__repr__"
                if name not in apart and (written or not _is_bookkeeping(name)):
                    if not any(name in vars(b) for b in _nearer(kind, base)) or written:
                        self._part(prefix + name, member)

    def _part(self, name: str, value: Any) -> None:
        if (name, id(value)) in self._seen or _is_design(value):
            return
        self._seen.add((name, id(value)))
        value = function_in(value)
        if isinstance(value, FunctionType | type | ModuleType) and not is_designers(value):
            return
        if isinstance(value, FunctionType):
            self._function(name, value)
        elif isinstance(value, type):
            self._members(value, f"{name}.", set())
        elif not isinstance(value, ModuleType | PurePath):
            self._note(name, getattr(value, "__dict__", value) if isinstance(value, int) else value)

    def _function(self, name: str, function: FunctionType) -> None:
        code = _steps(function.__code__)
        self._note(name, (code, function.__defaults__, function.__kwdefaults__, vars(function)))
        for used, value in outside_values(function):
            # An import within the function has a longer name.
            self._used(used.rpartition(" ")[2], value, function)

    def _used(self, name: str, value: Any, user: FunctionType, *within: ModuleType) -> None:
        if isinstance(value, ModuleType) and is_designers(value) and value not in within:
            for member, held in named_members(value, user).items():
                self._used(f"{name}.{member}", held, user, value, *within)
        elif not name.startswith("__"):
            self._part(name, value)

    def _note(self, name: str, value: Any) -> None:
        key = _Shallow(value)
        self.digests[name].append("unread" if key.unread else key.text)
        for inner in key.met:
            self._part(inner.__name__, inner)


def _nearer(kind: type, base: type) -> tuple[type, ...]:
    return kind.__mro__[: kind.__mro__.index(base)]


def _is_design(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Game)


def _is_bookkeeping(name: str) -> bool:
    return name.startswith(("__", "_value2", "_member", "_abc")) or name in _of_every_game()


@functools.cache
def _of_every_game() -> set[str]:
    return {name for name in vars(Game) if name.startswith("_")}


def _steps(code: CodeType) -> list[Any]:
    """What code does, whatever its comments, docstring and place in the file."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "NOP"]
    return [
        (step.opname, _steps(step.argval) if isinstance(step.argval, CodeType) else step.argval)
        for step in steps
    ]
