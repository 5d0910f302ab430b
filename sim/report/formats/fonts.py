"""Finds fonts on this machine for the characters that matplotlib's own lacks."""

import contextlib
import functools
import logging
import re
import unicodedata
import warnings
from collections.abc import Callable

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from sim.notices import notify

# Looked at first: the usual fonts of Windows, macOS and Linux for East Asian text, and for emoji.
_LIKELY = re.compile(
    "msyh|yugoth|malgun|seguiemj|seguisym|pingfang|hiragino|arial unicode|notosanscjk|notoemoji",
    re.IGNORECASE,
)
_told: set[str] = set()


def drawn_with_fonts(figure: Figure, draw: Callable[[], None]) -> None:
    """Some labels exist only once they are drawn, so a figure that lacked a font is drawn again."""
    lacking = _lacking(draw)
    if families := sorted(set(filter(None, map(_family_with, lacking)))):
        for text in figure.findobj(Text):
            text.set_fontfamily([*text.get_fontfamily(), *families])
        lacking = _lacking(draw)
    if lacking and not _told:
        _told.update(lacking)
        notify(
            f"No font here can draw {' '.join(sorted(lacking)[:5])}, so figures show a box for "
            "such a character; the tables are right. Install a font that has it, such as Noto Sans "
            "CJK or the black-and-white Noto Emoji."
        )


def _lacking(draw: Callable[[], None]) -> set[str]:
    """Draws, and gives the characters that came out as boxes."""
    # Many of these fonts have no bold, which matplotlib would remark on.
    log = logging.getLogger(font_manager.__name__)
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(record=True) as heard:
            warnings.filterwarnings("always", "Glyph .* missing")
            warnings.filterwarnings("ignore", "Matplotlib currently does not support")
            draw()
    finally:
        log.setLevel(level)
    lacking = set()
    for each in heard:
        if found := re.match(r"Glyph (\d+) .* missing", str(each.message)):
            lacking.add(chr(int(found[1])))
        else:
            warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
    return {letter for letter in lacking if unicodedata.category(letter) not in ("Cc", "Cf")}


@functools.cache
def _family_with(letter: str) -> str:
    """The name of a font that draws it, or else ""."""
    for file in _files():
        if ord(letter) in _codes_in(file) and (family := _family_if_drawn(file, letter)):
            return family
    return ""


@functools.cache
def _files() -> list[str]:
    """Not matplotlib's own list, which misses any font that was installed after its first run."""
    # A font of last resort has a box for every character.
    files = [file for file in font_manager.findSystemFonts() if "lastresort" not in file.lower()]
    return sorted(files, key=lambda file: (not _LIKELY.search(file), len(file), file))


@functools.cache
def _codes_in(file: str) -> frozenset[int]:
    with contextlib.suppress(OSError, RuntimeError):
        return frozenset(FT2Font(file).get_charmap())
    return frozenset()


def _family_if_drawn(file: str, letter: str) -> str:
    """A colour font may hold pictures in the place of outlines, and matplotlib draws none."""
    with contextlib.suppress(OSError, RuntimeError, ValueError):
        font = FT2Font(file)
        font.set_size(10, 72)
        font.load_char(ord(letter))
        if len(font.get_path()[0]):
            if all(known.fname != file for known in font_manager.fontManager.ttflist):
                font_manager.fontManager.addfont(file)
            return font.family_name
    return ""
