"""The numbers and switches of a design that a study can change."""

import math
import numbers
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from sim.errors import InputError
from sim.rules.files import LAYOUT, DataFile
from sim.rules.limits import NESTING

_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list, such as [1,2]",
    dict: "a table, such as {5:2,9:-1}",
    DataFile: "a file",
}


@dataclass(frozen=True)
class Parameter:
    default: Any
    doc: str = ""
    low: float | None = None
    high: float | None = None
    choices: tuple[Any, ...] = ()
    examples: tuple[Any, ...] = ()
    kinds: tuple[type, ...] = ()
    assumed: bool = False
    between: tuple[float, float] | None = None
    folder: str = ""
    layout: tuple[tuple[str, str, str], ...] = ()

    @property
    def alternatives(self) -> list[Any]:
        """The other values that the design documents."""
        flipped = [not self.default] if isinstance(self.default, bool) else []
        named = [*flipped, *self.choices, *self.examples, *(self.between or ())]
        return [value for value in named if value != self.default]

    def initial(self, name: str) -> Any:
        if DataFile in self.kinds and isinstance(self.default, str):
            return self.accept(name, Path(self.folder, self.default))
        return self.accept(name, self.default)

    def accept(self, name: str, value: Any) -> Any:
        """The value as the design will see it, or an error that says what would do."""
        if isinstance(value, np.generic | np.ndarray):
            value = value.tolist()
        _refuse_if_too_deep(name, value)
        if value is None and self.default is None and not self.choices:
            return None
        if self.choices:
            value = "none" if value is None and "none" in self.choices else value
            for choice in self.choices:
                if choice == value and isinstance(choice, bool) == isinstance(value, bool):
                    return choice
            options = ", ".join(map(spell, self.choices))
            raise InputError(f"{name} must be one of {options}, not {spell(value)}.")
        value = self._typed(name, value)
        for number in value if isinstance(value, list) else [value]:
            if isinstance(number, numbers.Real):
                self._check_range(name, float(number))
        return value

    def _typed(self, name: str, value: Any) -> Any:
        number = isinstance(value, int | float) and not isinstance(value, bool)
        for kind in self.kinds:
            if kind is DataFile and isinstance(value, str | os.PathLike):
                value = DataFile.open(value)
            if kind is DataFile and isinstance(value, DataFile):
                unsaid = [edit for edit in self.layout if edit[1] not in value._layout]
                return replace(value, edits=(*unsaid, *value.edits)) if unsaid else value
            if kind is int and number and abs(value) < 2**53 and value == int(value):
                return int(value)
            if kind is float and number:
                return float(value)
            if kind is list and isinstance(value, list | tuple):
                return [self._like_default(name, item, self.default) for item in value]
            if kind is dict and isinstance(value, dict):
                keys, items = list(self.default or ()), list((self.default or {}).values())
                return {
                    self._like_default(name, key, keys): self._like_default(name, item, items)
                    for key, item in value.items()
                }
            if kind is str and value is None:
                return "none"
            if kind not in (int, float) and isinstance(value, kind):
                return value
        wanted = " or ".join(_NAMES.get(kind, kind.__name__) for kind in self.kinds)
        raise InputError(f"{name} must be {wanted}, not {spell(value)}.")

    @staticmethod
    def _like_default(name: str, item: Any, model: Any) -> Any:
        if not isinstance(model, list | tuple) or {type(m) for m in model} not in ({int}, {float}):
            return item
        return Parameter(model[0], kinds=(type(model[0]),)).accept(f"Each entry of {name}", item)

    def _check_range(self, name: str, number: float) -> None:
        if not math.isfinite(number):
            raise InputError(f"{name} must be a finite number, not {number}.")
        if self.low is not None and number < self.low:
            raise InputError(f"{name} must be at least {self.low:,}, not {number:,.15g}.")
        if self.high is not None and number > self.high:
            raise InputError(f"{name} must be at most {self.high:,}, not {number:,.15g}.")


def _refuse_if_too_deep(name: str, value: Any) -> None:
    level = [value]
    for _ in range(NESTING + 2):
        holders = {id(each): each for each in level if isinstance(each, list | tuple | dict)}
        if not holders:
            return
        level = [v for h in holders.values() for v in (h.values() if isinstance(h, dict) else h)]
    raise InputError(f"{name} has lists or tables nested over {NESTING} deep. Make it flatter.")


def spell(value: object) -> str:
    """A value as it is typed on the command line."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return f"[{','.join(map(spell, value))}]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{spell(k)}:{spell(v)}" for k, v in value.items()) + "}"
    return str(value)


def param(
    default: Any,
    doc: str = "",
    *,
    low: float | None = None,
    high: float | None = None,
    choices: Iterable[Any] = (),
    examples: Iterable[Any] = (),
    accepts: Iterable[type] = (),
) -> Any:
    """A parameter. Its type is its default's, plus any that it `accepts`.

    `low` and `high` refuse impossible values, `choices` are the only values allowed, and
    `examples` are documented alternatives.
    """
    own = [] if default is None else [list if isinstance(default, tuple) else type(default)]
    kinds = (*own, *accepts) or (object,)
    return Parameter(default, doc, low, high, tuple(choices), tuple(examples), kinds)


def assumed(
    default: Any, doc: str = "", *, between: tuple[float, float] | None = None, **limits: Any
) -> Any:
    """A parameter whose value is made up. `between` is its plausible range, and no bound."""
    stated = vars(param(default, doc, **limits))
    return Parameter(**stated | {"assumed": True, "between": between})


def data_file(
    default: str | None,
    doc: str = "",
    *,
    assumed: bool = False,
    sheet: str | None = None,
    name: str | None = None,
    copies: str | None = None,
) -> Any:
    """A parameter that names a file. The default lies beside the design's own source.

    `sheet` picks one of a workbook's. For a deck, `name` and `copies` are the headings of those
    columns, or "none". All three are found without being given, unless the file is ambiguous.
    """
    folder = str(Path(sys._getframe(1).f_globals.get("__file__", "notebook")).resolve().parent)
    layout = tuple(("", k, str(v)) for k, v in zip(LAYOUT, (sheet, name, copies)) if v)
    return Parameter(default, doc, kinds=(DataFile,), assumed=assumed, folder=folder, layout=layout)
