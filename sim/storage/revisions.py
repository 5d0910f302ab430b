"""A design's saved revisions: numbered folders of plain files, which are never written twice."""

import ast
import contextlib
import datetime
import hashlib
import json
import os
import re
import shutil
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sim
from sim.errors import InputError
from sim.rules import shell
from sim.storage.records import Record, json_text, jsonable, record_of
from sim.storage.writing import UNFINISHED, once_released, write_whole

FORMAT, RECORD, SUFFIX = 1, "revision.json", ".revisions"


@dataclass(frozen=True)
class Recipe(Record):
    """How to make a design again from a revision's files. Paths are from its folder.

    `design` is a file or a built-in name. `settings` are Python literals, and `data` the settings
    that are files. `parents` answers each `sim.design` call, and `imports` go on Python's path.
    `built_in` has a digest of each of playtest's own design files that it builds on.
    """

    design: str
    class_: str
    settings: dict[str, str] = field(default_factory=dict)
    data: dict[str, str] = field(default_factory=dict)
    parents: dict[str, str] = field(default_factory=dict)
    imports: list[str] = field(default_factory=list)
    built_in: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Revision:
    """`saved` is a time in ISO 8601, and `files` has a digest of each file."""

    folder: Path
    note: str
    saved: str
    recipe: Recipe
    files: dict[str, str]

    @property
    def number(self) -> int:
        return int(self.folder.name)

    @property
    def settings(self) -> dict[str, Any]:
        values = {name: ast.literal_eval(text) for name, text in self.recipe.settings.items()}
        return values | {name: str(self.folder / file) for name, file in self.recipe.data.items()}


def digest_of(content: bytes) -> str:
    """Version control may change line ends, and that is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def home_in(folder: Path, name: str) -> Path:
    return folder / f"{name.replace('_', '-')}{SUFFIX}"


def numbers_in(home: Path) -> list[int]:
    names = [entry.name for entry in home.glob("*")] if os.path.isdir(home) else []
    return sorted(int(name) for name in names if re.fullmatch("[1-9][0-9]*", name))


def pick(home: Path, which: str, name: str) -> Path:
    """The folder of `name@which`."""
    if not (numbers := numbers_in(home)):
        raise InputError(
            f"{name} has no saved revision in {home.parent}. "
            f'Save one: playtest save {shell.quote(name)} -m "what changed"'
        )
    if which.lower() == "last":
        return home / str(numbers[-1])
    if which.lstrip("0") not in map(str, numbers):
        known = f"{name}@{numbers[0]}" + f" to {name}@{numbers[-1]}" * (len(numbers) > 1)
        raise InputError(f"There is no {name}@{which}. Choose {known}, or {name}@last.")
    return home / which.lstrip("0")


def read(folder: Path) -> Revision:
    """Runs nothing. A revision whose files are no longer as they were saved is refused."""
    mend = "Put it back as it was saved, or use another revision."
    try:
        stored = json.loads((folder / RECORD).read_bytes())
        if stored["format"] > FORMAT:
            raise InputError(f"{folder} is from a newer playtest. Upgrade to open it.")
        files, recipe = record_of(stored["files"], dict[str, str]), record_of(stored, Recipe)
        revision = Revision(folder, str(stored["note"]), str(stored["saved"]), recipe, files)
        _ = revision.settings
    except InputError:
        raise
    except (
        OSError,
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        SyntaxError,
        RecursionError,
        MemoryError,
    ):
        raise InputError(f"{folder / RECORD} is damaged or missing. {mend}") from None
    for name, digest in files.items():
        try:
            content = (folder / name).read_bytes()
        except OSError:
            raise InputError(f"{folder / name} is missing. {mend}") from None
        if digest_of(content) != digest:
            raise InputError(f"{folder / name} was edited after it was saved. {mend}")
    return revision


def keep(
    home: Path, recipe: Recipe, files: dict[str, bytes], note: str, check: Callable[[Path], None]
) -> Revision:
    """Write the next revision, whole or not at all. `check` may refuse the finished folder."""
    draft = home / f".{uuid.uuid4().hex}{UNFINISHED}"
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    head = {"format": FORMAT, "playtest": sim.__version__, "saved": now, "note": note}
    digests = {name: digest_of(content) for name, content in sorted(files.items())}
    try:
        draft.mkdir(parents=True)
        for name, content in files.items():
            write_whole(draft / name, content)
        write_whole(draft / RECORD, json_text(head | jsonable(recipe) | {"files": digests}) + "\n")
        check(draft)
        return Revision(_numbered(draft), note, now, recipe, digests)
    except OSError as error:
        raise InputError(f"Cannot save in {home}: {error.strerror}. Mend that.") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _numbered(draft: Path) -> Path:
    """A folder cannot be renamed over one that holds files, so of two saves one takes the next."""
    while True:
        folder = draft.with_name(str(max(numbers_in(draft.parent), default=0) + 1))
        try:
            return once_released(draft.rename, folder)
        except OSError:
            if not folder.exists():
                raise


def last_in(home: Path) -> Revision | None:
    """The newest revision, unless there is none or it is damaged."""
    with contextlib.suppress(InputError):
        return read(pick(home, "last", ""))
    return None
