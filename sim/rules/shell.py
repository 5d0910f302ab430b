"""Commands written so that they can be pasted into this machine's shell."""

import os
import re
import shlex
from collections.abc import Iterable

ON_WINDOWS = os.name == "nt"


def quote(word: str | os.PathLike[str]) -> str:
    return (_for_windows if ON_WINDOWS else shlex.quote)(os.fspath(word))


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))


def _for_windows(word: str) -> str:
    """For both cmd and PowerShell where one form suits both, and otherwise for PowerShell."""
    if re.fullmatch(r"(?!@)[\w@+=:./\\-]+", word):
        return word
    if re.search("[$`“”„]", word):
        return "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
    # A program takes a backslash before a quotation mark for an escape.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
