"""A study's rows, in memory or in Parquet files, read one column at a time."""

import contextlib
import copy
from functools import cached_property
from pathlib import Path

import numpy as np

from sim.engine.rows import Columns
from sim.notices import notify
from sim.storage import chunks
from sim.storage.chunks import Labels, Span
from sim.storage.folder import claimant_of
from sim.storage.shelf import Shelf, Shelved

# Values (games times columns) up to which rows stay in memory: with a folder, and without.
KEPT_IN_MEMORY, MOST_IN_MEMORY = 2_000_000, 50_000_000
# Opening a file parses a footer that lists every column, each as slow as reading so many games.
# A wide file is therefore opened once, and its columns are moved to the shelf.
FEW_COLUMNS, GAMES_A_FOOTER_ENTRY = 100, 500


class Rows:
    """Chunks of consecutive games. With a `folder`, each is also, or only, a file.

    A file that is `damaged` counts as missing, so its games are played again.
    """

    def __init__(self, count: int, labels: Labels, folder: Path | None) -> None:
        self.count, self.labels, self.folder = count, labels, folder
        self.damaged: dict[Span, Path] = {}
        self._chunks: dict[Span, Columns | Shelved | Path] = {}
        self._names: list[str] = []
        for file in sorted(folder.glob("*.parquet")) if folder else ():
            if span := chunks.span_of(file):
                (self.damaged if chunks.examine(file) is None else self._chunks)[span] = file

    def first(self, count: int) -> "Rows":
        rows = copy.copy(self)
        rows.count = count
        return rows

    def missing(self) -> list[Span]:
        gaps, reached = [], 0
        for first, end in [*sorted(self._chunks), (self.count, self.count)]:
            if reached < min(first, self.count):
                gaps.append((reached, min(first, self.count)))
            reached = max(reached, end)
        return gaps

    def add(self, columns: Columns) -> None:
        span = int(columns["game"][0]), int(columns["game"][-1]) + 1
        self._names = self._names or list(columns)
        values = self.count * len(columns)
        if self.folder:
            self._remove_damaged(span)
            identity = claimant_of(self.folder)
            file = chunks.write_chunk(self.folder, span, columns, self.labels, identity)
            if values > KEPT_IN_MEMORY and not self._is_wide(span):
                self._chunks[span] = file
                return
        if values > (KEPT_IN_MEMORY if self.folder else MOST_IN_MEMORY):
            self._chunks[span] = self._shelf.put((name, columns[name]) for name in self._names)
        else:
            self._chunks[span] = columns

    def copy_to(self, folder: Path) -> None:
        """Store those of these rows that a folder lacks."""
        target = Rows(self.count, self.labels, folder)
        for span in sorted(self._chunks):
            for gap in target.missing():
                first, end = max(gap[0], span[0]), min(gap[1], span[1])
                if first < end:
                    games = slice(first - span[0], end - span[0])
                    target.add({name: self._part(span, name)[games] for name in self.names})

    @property
    def names(self) -> list[str]:
        if not self._names:
            files = [chunk for chunk in self._chunks.values() if isinstance(chunk, Path)]
            # In place: the copies that `first` makes share this list, as they share the chunks.
            self._names += chunks.column_names(files[0])
        return self._names

    def column(self, name: str, games: Span | None = None) -> np.ndarray:
        first, last = games or (0, self.count)
        whole, reached = None, first
        for span in sorted(self._chunks):
            if reached < (end := min(span[1], last)):
                part = self._part(span, name)[reached - span[0] : end - span[0]]
                whole = np.empty(last - first, part.dtype) if whole is None else whole
                whole[reached - first : end - first], reached = part, end
        assert whole is not None and reached == last
        return whole

    def _part(self, span: Span, name: str) -> np.ndarray:
        chunk = self._chunks[span]
        if isinstance(chunk, Path):
            if not self._is_wide(span):
                return dict(chunks.read_columns(chunk, [name], self.labels))[name]
            columns = chunks.read_columns(chunk, self.names, self.labels)
            chunk = self._chunks[span] = self._shelf.put(columns)
        return chunk[name]

    def _is_wide(self, span: Span) -> bool:
        return len(self.names) > max(FEW_COLUMNS, (span[1] - span[0]) / GAMES_A_FOOTER_ENTRY)

    @cached_property
    def _shelf(self) -> Shelf:
        return Shelf()

    def _remove_damaged(self, played: Span) -> None:
        """The new chunks may have other names, and a damaged one would trip up pandas."""
        for span in [span for span in self.damaged if span[0] < played[1] and played[0] < span[1]]:
            file = self.damaged.pop(span)
            notify(f"{file} was damaged; its games are being played again.")
            with contextlib.suppress(OSError):
                file.unlink()
