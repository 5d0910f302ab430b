"""The number by which the engine knows an option: the same for a value in any position."""

from typing import Any

import numpy as np

from sim.engine.native.layout import word_code
from sim.rules.dice import mix
from sim.rules.digests import fingerprint, is_known_by_value
from sim.rules.piles import Card, card_name
from sim.rules.walk import ATOM, FORMS, attributes
from sim.rules.wording import option_in_words

WHOLE, _MOST_KEPT = 1 << 61, 200_000
_codes: dict[Any, int] = {}


def code_of(option: Any, place: int) -> int:
    """An object that is equal only to itself is known by its place among the options."""
    if type(option) is int and -WHOLE < option < WHOLE:
        return option
    if type(option) is Card:
        option = card_name(option)  # Two cards of a file may share the name that they equal.
    if (code := _codes.get(option)) is not None:
        return code
    if not _is_value(option):
        return mix(-place - 2)
    if isinstance(option, str):
        code = word_code(option) or mix(-1)
    elif isinstance(option, int | float | np.integer | np.floating) and _is_whole(option):
        code = int(option)
    else:
        code = int.from_bytes(fingerprint(option)[:8]) >> 2
    if len(_codes) > _MOST_KEPT:
        _codes.clear()
    _codes[option] = code
    return code


def _is_whole(number: Any) -> bool:
    return abs(number) < WHOLE and number % 1 == 0


def _is_value(option: Any) -> bool:
    if FORMS[type(option)] == ATOM:
        return not isinstance(option, type)
    if isinstance(option, tuple | frozenset):
        return all(map(_is_value, option))
    if not is_known_by_value(option):
        return False
    return all(_is_value(item) or _has_a_name(item) for item in attributes(option).values())


def _has_a_name(effect: Any) -> bool:
    return callable(effect) and "<" not in getattr(effect, "__qualname__", "<")


def moves_in_words(codes: list[int]) -> list[str]:
    """For a message. An object that was known by its place has no words."""
    known = {code: option_in_words(option) for option, code in _codes.items() if code in codes}
    return [known.get(code, str(code) if abs(code) < 1 << 40 else "?") for code in codes]
