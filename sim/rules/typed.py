"""Values as people type them on a command line."""

import re
from collections.abc import Sequence
from typing import Any

from sim.errors import InputError
from sim.rules import limits

_WORDS = {"true": True, "false": False, "none": None, "null": None}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)


def split_commas(text: str) -> list[str]:
    """Split at the commas that lie outside brackets and double quotes."""
    items, depth, quoted = [""], 0, False
    for letter in text:
        quoted ^= letter == '"'
        depth += 0 if quoted else (letter in "[{") - (letter in "]}")
        limits.within(depth, limits.NESTING, "nested brackets")
        if letter == "," and depth == 0 and not quoted:
            items.append("")
        else:
            items[-1] += letter
    if depth or quoted:
        raise InputError(f"A bracket or quotation mark in {text!r} is not matched. Close it.")
    return [item.strip() for item in items if item.strip()]


def parse_value(text: str) -> Any:
    """A number, true or false, none, a [list], a {key:value} table, or else the text itself."""
    text = text.strip()
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _NUMBER.fullmatch(text):
        limits.within(len(text), limits.DIGITS, "digits in a number")
        return int(text) if text.lstrip("+-").isdigit() else float(text)
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        return text[1:-1]
    if text.startswith("[") and text.endswith("]"):
        return [parse_value(item) for item in split_commas(text[1:-1])]
    if text.startswith("{") and text.endswith("}"):
        pairs = [item.partition(":") for item in split_commas(text[1:-1])]
        if all(colon and key.strip()[:1] not in "[{" for key, colon, _ in pairs):
            return {parse_value(key): parse_value(value) for key, _, value in pairs}
    return text


def parse_settings(items: Sequence[str]) -> dict[str, Any]:
    """Items of the form name=value."""
    settings = {}
    for item in items:
        name, equals, value = item.partition("=")
        if not equals or not name.strip():
            raise InputError(f"Cannot read the setting {item!r}. Write it as name=value.")
        settings[name.strip()] = parse_value(value)
    return settings
