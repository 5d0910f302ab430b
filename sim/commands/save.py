"""`save`: keep a design as it is now, to play and compare later as GAME@N."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sim.commands.options import Options
from sim.commands.result import Result
from sim.commands.session import session
from sim.errors import InputError
from sim.notices import notify
from sim.report.page import Page
from sim.rules import shell
from sim.storage import revisions
from sim.storage.records import jsonable
from sim.study.notes import SaveNotes
from sim.study.study import Study
from sim.variants.catalogue import DesignLike, home_of, name_of
from sim.variants.edits import changes_in_words
from sim.variants.snapshot import snapshot
from sim.variants.variant import Variant


def save_page(studies: Sequence[Study], notes: SaveNotes) -> Page:
    title, working = f"Revision {notes.revision}", shell.quote(notes.game.rpartition("@")[0])
    if not notes.new:
        return Page(title, [f"Nothing has changed since {notes.game}, so it is saved already."])
    findings = [f"Saved {notes.game}, in {notes.folder}."]
    if notes.revision > 1:
        findings.append(f"Changed: {' · '.join(notes.changed) or 'nothing that affects play'}.")
    return Page(title, [*findings, f"To see every revision: playtest history {working}"])


class Saved(Result):
    """`revision` is its number, and `game` its name wherever a game is asked for."""

    kind, _page = "save", save_page
    notes: SaveNotes

    @property
    def revision(self) -> int:
        return self.notes.revision

    @property
    def game(self) -> str:
        return self.notes.game

    def _records(self) -> list[dict[str, Any]]:
        return [jsonable(self.notes)]


def save(game: DesignLike, note: str = "", **options: Any) -> Saved:
    """Keep the design, the files that it needs and its settings as the next revision.

    If nothing has changed, only a new note makes a new revision.
    """
    if not isinstance(note, str):
        raise InputError(f"A note is text, not {note!r}.")
    chosen, note = Options.of(options), " ".join(note.split())
    taken, home, name = snapshot(game, chosen.params), home_of(game), name_of(game)
    if unkept := [key for key in ("bots", "limit", "pace") if options.get(key) is not None]:
        notify(f"A revision keeps no {' or '.join(unkept)}. Give that to history, for every row.")
    typed = [game if isinstance(game, str) else name]
    with session("save", [taken.variant], chosen, "-m", note, typed=typed, defining=note) as work:
        last = revisions.last_in(home)
        new = not (last and taken.is_saved_as(last) and note in ("", last.note))
        kept = last if last and not new else taken.keep(home, note)
        changed = _changes(name, kept.number, home) if new else []
        notes = SaveNotes(
            kept.number,
            f"{name}@{kept.number}",
            kept.note,
            new,
            changed,
            str(kept.folder),
            list(kept.files),
        )
        return work.deliver(Saved([], notes))


def _changes(name: str, number: int, home: Path) -> list[str]:
    if not (earlier := [each for each in revisions.numbers_in(home) if each < number]):
        return []
    # The save has worked, whatever has become of the revision before it.
    with contextlib.suppress(InputError):
        pair = [Variant.of(f"{name}@{each}", {}, None) for each in (earlier[-1], number)]
        return changes_in_words(*pair)
    return [f"unknown, since {name}@{earlier[-1]} does not open"]
