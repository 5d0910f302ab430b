"""What bots have learned: files of plain arrays, in the cache and in a stored study."""

import contextlib
import io
import os
import re
import zipfile
import zlib
from pathlib import Path

import numpy as np

from sim.bots.learned.knowledge import FORMAT, Knowledge
from sim.errors import InputError
from sim.storage.played import cache_folder
from sim.storage.writing import write_whole

FOLDER, MOST_KEPT = "bots", 400
NAME = re.compile(r"[0-9a-f]+-[0-9]+(-[0-9a-f]+)?")


def read_bot(file: Path) -> Knowledge | None:
    """None if it is missing or damaged."""
    try:
        with np.load(file, allow_pickle=False) as stored:
            arrays = dict(stored)
        if arrays["format"] > FORMAT:
            raise InputError(f"{file} is from a newer playtest. Upgrade to open it.")
        return Knowledge.of(arrays)
    except InputError:
        raise
    except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile, zlib.error):
        return None


class BotStore:
    """A bot's name is its design's key, its practice games and, if it had one, its starting bot.

    The cache also notes each design's *own* bot: the one that `train` last made.
    """

    def __init__(self, study: Path | None, cached: bool = True) -> None:
        self.study = study and study / FOLDER
        self.cache = cache_folder("learned", MOST_KEPT) if cached else None

    def find(self, name: str) -> Knowledge | None:
        homes = [home for home in (self.study, self.cache) if home]
        return next(filter(None, (read_bot(home / f"{name}.npz") for home in homes)), None)

    def in_study(self, digest: str) -> Knowledge | None:
        bots = map(read_bot, sorted(self.study.glob("*.npz")) if self.study else ())
        return next((bot for bot in bots if bot and bot.digest == digest), None)

    def keep(self, name: str, knowledge: Knowledge) -> None:
        np.savez_compressed(content := io.BytesIO(), allow_pickle=False, **knowledge.arrays())
        if self.study:
            write_whole(self.study / f"{name}.npz", content.getvalue())
        self._cache(f"{name}.npz", content.getvalue())

    def games_in_study(self, key: str) -> int | None:
        files = self.study.glob(f"{key}-*.npz") if self.study else ()
        counts = [file.stem.partition("-")[2] for file in files]
        return max((int(count) for count in counts if count.isdecimal()), default=None)

    def games_of_own(self, key: str) -> int | None:
        with contextlib.suppress(OSError, ValueError):
            games = int((self.cache / f"{key}.txt").read_text("utf-8")) if self.cache else 0
            return games if self.find(f"{key}-{games}") else None
        return None

    def make_own(self, key: str, games: int) -> None:
        self._cache(f"{key}.txt", str(games).encode())

    def _cache(self, name: str, content: bytes) -> None:
        with contextlib.suppress(InputError):  # a full cache only costs time
            if self.cache and os.access(self.cache, os.W_OK):
                write_whole(self.cache / name, content)
