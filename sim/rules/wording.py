"""A position and a choice in words, for a design that writes none of its own."""

import enum
import re
from typing import Any

import numpy as np

from sim.rules import walk
from sim.rules.piles import Card, Pile, card_name
from sim.rules.piles.offers import own_cards
from sim.rules.questions import purpose_of
from sim.rules.state import Shared, is_part, is_state
from sim.rules.table import PerSeat, Table

_DEEPEST = 6
_HOLDS_A_SEAT = re.compile(r"(\w+_)?((?<!per_)seat|dealer|starter)|(first|start|starting)_player")


def vocabulary_mark(key: int) -> str:
    """Tells one person's vocabulary from another's in a view, for the search for leaks."""
    return f"vocabulary #{key:x}"


def for_people(view: str) -> str:
    """A view without the marks that only a program reads."""
    return re.sub(r"(?:\n| |^)?vocabulary #[0-9a-f]+", "", view).strip("\n")


def in_words(value: Any, seat: int = -1, table: Table | None = None, depth: int = 0) -> str:
    """Any value, shortly. With a table, whatever has a `view` shows what this seat knows."""

    def inner(item: Any) -> str:
        return in_words(item, seat, table, depth + 1)

    if table and hasattr(value, "view") and not isinstance(value, np.ndarray | np.generic):
        return value.view(seat, table)
    if value is None or depth > _DEEPEST:
        return "none" if value is None else "…"
    if isinstance(value, enum.Enum):
        return str(value.name).lower().replace("_", " ")
    if type(value) is Card:
        return card_name(value)
    if isinstance(value, float | np.floating):
        return f"{value:g}"
    if isinstance(value, np.ndarray):
        return str(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inner(k)}: {inner(v)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(inner, value))) + "}"
    if type(value) is tuple:
        return f"({', '.join(map(inner, value))})"
    if isinstance(value, PerSeat):
        return " | ".join(f"seat {at}: {inner(item)}" for at, item in enumerate(value, 1))
    if isinstance(value, list) or type(value).__name__ == "deque":
        between = " | " if any(isinstance(item, Pile) for item in value) else ", "
        return f"[{between.join(map(inner, value))}]"
    if walk.keeps_secrets(type(value)) and seat >= 0:
        return "hidden"
    if callable(value) and hasattr(value, "__name__"):
        return value.__name__.replace("_", " ")
    if walk.FORMS[type(value)] == walk.ATOM:
        return str(value)
    return _object_in_words(value, inner)


def _object_in_words(value: Any, inner: Any) -> str:
    traits, held = getattr(value, "__dataclass_params__", None), walk.attributes(value)
    if isinstance(value, tuple) or (traits and traits.frozen):
        return card_name(value)
    shown = [f"{name} {inner(item)}" for name, item in held.items() if _is_shown(name, item)]
    return f"{type(value).__name__}({', '.join(shown)})"


def _is_shown(name: str, value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return is_state(value)
    apart = isinstance(value, Table) or hasattr(value, "_settings") or callable(value)
    return not (apart or isinstance(value, Shared) or name.startswith("__"))


def state_in_words(state: dict[str, Any], seat: int, table: Table, is_open: bool) -> str:
    """A line for each attribute. Unless the rest `is_open`, only for those with a `view`."""
    whole, named = [], []
    for name, value in state.items():
        if is_part(value) and hasattr(value, "view") and not hasattr(value, "__twin__"):
            whole.append(value.view(seat, table))
        elif _is_shown(name, value) and (is_open or _keeps_to_itself(value)):
            if not (is_part(value) and type(value).__module__.startswith("sim.kit")):
                named += _attribute_in_words(name, value, seat, table)
    return "\n".join(whole + named)


def _attribute_in_words(name: str, value: Any, seat: int, table: Table) -> list[str]:
    label = name.replace("_", " ")
    if _HOLDS_A_SEAT.fullmatch(name) and _is_a_seat(value, table):
        return [f"{label}: seat {value + 1}"]
    if type(value) is str and not value:
        return [f"{label}: none"]
    if isinstance(value, dict) and any(isinstance(item, Pile) for item in value.values()):
        return [f"{label} ({in_words(k)}): {in_words(v, seat, table)}" for k, v in value.items()]
    return [f"{label}: {in_words(value, seat, table)}"]


def _is_a_seat(value: Any, table: Table) -> bool:
    return (type(value) is int or isinstance(value, np.integer)) and value in range(table.players)


def _keeps_to_itself(value: Any) -> bool:
    items = value if isinstance(value, list | tuple) else [value]
    return bool(items) and all(walk.keeps_secrets(type(v)) or hasattr(v, "__twin__") for v in items)


def option_in_words(option: Any) -> str:
    named = not isinstance(option, enum.Enum) and isinstance(getattr(option, "name", None), str)
    return option.name if named and type(option) is not Card else in_words(option)


def choice_in_words(option: Any, table: Table) -> str:
    """Where the question is "a card to lead", this is "leads red 3"."""
    if not (purpose := purpose_of(table.question)):
        return bare_choice(option, table)
    if option is None or (type(option) is tuple and not option):
        return purpose.done_with("nobody" if purpose.is_a_seat() else "nothing")
    if purpose.is_a_seat() and _is_a_seat(option, table):
        return purpose.done_with(f"seat {option + 1}")
    if type(option) is tuple and table.piles and all(map(table.piles.holds, option)):
        return purpose.done_with(" and ".join(map(option_in_words, option)))
    return purpose.done_with(option_in_words(option))


def hidden_choice_in_words(table: Table) -> str:
    """Any other kind of question may have been written for its chooser's eyes alone."""
    plain = purpose_of(table.question) or re.fullmatch(r"whether to [a-z]+", table.question)
    return f"chooses {table.question}" if plain else "makes a move"


def bare_choice(option: Any, table: Table) -> str:
    return f"chooses {option_in_words(option)}" + (f" ({table.question})" if table.question else "")


def is_hidden_choice(table: Table) -> bool:
    """A sealed choice, a secret, or a card from a hand, which the others see if it goes face up."""
    if getattr(table, "sealed", None) or getattr(table, "hides_choice", False):
        return True
    options = getattr(table, "options", [])
    within = [card for option in options if type(option) is tuple for card in option]
    return bool(table.piles and own_cards(table.piles, table.seat, options + within, hidden=True))
