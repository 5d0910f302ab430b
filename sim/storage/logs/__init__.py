"""Timed real games: a table of the designer's own, or an export of BG Stats or BoardGameGeek."""

from collections.abc import Callable

from sim.rules.files import DataFile
from sim.rules.sheets.workbooks import is_workbook
from sim.storage.logs.exports import from_bg_stats, from_boardgamegeek
from sim.storage.logs.play import Log, Play
from sim.storage.logs.typed import from_table

__all__ = ["Log", "Play", "read_log"]


def read_log(file: DataFile, is_wanted: Callable[[str], bool] = lambda title: False) -> Log:
    """`is_wanted` knows the game's title, which picks among a table's sheets and columns."""
    first = "" if is_workbook(file.content) else file.text().lstrip()[:1]
    if first in ("{", "[") or (first and file.name.lower().endswith(".json")):
        return from_bg_stats(file)
    return from_boardgamegeek(file) if first == "<" else from_table(file, is_wanted)
