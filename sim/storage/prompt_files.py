"""A prompt of the designer's own, from a TOML file with `Prompt`'s fields."""

import os
import tomllib
from typing import Any

from sim.errors import InputError, unknown
from sim.rules.files import DataFile
from sim.rules.parameters import param
from sim.rules.prompt import Prompt

_FIELDS = {
    "players": param(1, low=1, accepts=[list]),
    "minutes": param(1.0, low=0.001),
    "learn_minutes": param(1.0, low=0.001),
    "surface": param([1.0], low=0),
    "gridded": param(False),
    "requires": param({"die": 1}),
    "forbids": param([]),
    "only": param({"die": 1}),
    "rule_sheets": param(1, low=1),
    "max_rule_words": param(1, low=1),
    "teamwork": param(1, low=1),
    "no_dice_movement": param(False),
    "revision": param(False),
    "theme": param("", accepts=[list]),
    "conditions": param([]),
}


def find_prompt(given: Prompt | str | os.PathLike[str]) -> Prompt:
    if isinstance(given, Prompt):
        return given
    file = DataFile.open(given)
    text = file.text()
    try:
        stated = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file.name} is not valid TOML: {error}.") from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{file.name} has too many nested brackets or digits. Use fewer."
        ) from None
    fields: dict[str, Any] = {}
    for name, value in stated.items():
        if name not in _FIELDS:
            raise unknown(f"line in {file.name}", name, _FIELDS)
        value = _FIELDS[name].accept(f"{file.name}: {name}", value)
        pair = name in ("players", "surface")
        if isinstance(value, list):
            kind = int | float if pair else str
            if not all(isinstance(item, kind) for item in value) or (pair and len(value) != 2):
                wanted = "two numbers" if pair else "text in quotes"
                raise InputError(f"{file.name}: {name} must list {wanted}.")
            value = tuple(value)
        fields[name] = value
    return Prompt(**fields)
