"""What every command returns: plain data that can show, draw and store itself."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from sim.errors import InputError
from sim.report import publishing
from sim.report.glance import Remark
from sim.report.page import Page
from sim.report.pages.advice import with_advice
from sim.report.pages.replay import replay_page
from sim.report.pages.run import run_page
from sim.rules.console import legible
from sim.storage.folder import read_manifest, write_manifest
from sim.storage.records import json_text, jsonable, record_of
from sim.storage.rows import Rows
from sim.storage.tables import export
from sim.storage.writing import write_whole
from sim.study.notes import Recording, RunNotes
from sim.study.study import Study
from sim.variants.facts import Facts
from sim.workers import worker
from sim.workers.choices import COLUMNS, choices

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Result:
    """`studies` are the games behind it, and `notes` whatever else it found, as plain data."""

    kind: ClassVar[str]
    notes: Any
    _page: ClassVar[Callable[[Sequence[Study], Any], Page]]
    _listed: ClassVar[str]  # the note whose entries are the rows of `table`
    command = ""
    changes: Sequence[str] = ()

    def __init__(self, studies: "list[Run]", notes: Any) -> None:
        self.studies, self.notes = studies, notes

    def page(self) -> Page:
        """The report, from which the text, the figures and the notebook's display all follow."""
        page = type(self)._page(self.studies, self.notes)
        for advice in [
            s.notes.advice for s in self.studies if s.notes.advice and self.kind != "replay"
        ]:
            page = with_advice(page, advice)
        cautions = dict.fromkeys(each for s in self.studies for each in s.facts.cautions or ())
        page.cautions = [*cautions, *page.cautions]
        page.findings += self.changes
        if page.glance:
            page.glance.remarks += [Remark("Note", change) for change in self.changes]
        page.command = self.command
        return page

    def to_json(self) -> Any:
        """What `--json` prints, as dicts and lists."""
        return jsonable(self.notes)

    def _records(self) -> list[dict[str, Any]]:
        return jsonable(getattr(self.notes, self._listed))

    def record_games(self) -> None:
        """Play again, and keep, the games that a written report lets its reader watch."""

    @property
    def table(self) -> "pd.DataFrame":
        """The result as a tidy DataFrame."""
        import pandas as pd

        return pd.DataFrame(self._records())

    @property
    def findings(self) -> list[str]:
        """The answer, in plain sentences: first in short, then with every interval."""
        page = self.page()
        return page.answer + page.findings * bool(page.glance)

    def figures(self) -> "dict[str, Figure]":
        return {chart.name: publishing.figure(chart) for chart in self.page().charts}

    def write_report(self, folder: str | os.PathLike[str]) -> Path:
        """Write report.html, and report.md with its images. Returns the HTML file."""
        self.record_games()
        return publishing.write_page(self.page(), Path(folder))

    def export(self, file: str | os.PathLike[str]) -> None:
        """Write the table, or a study's rows, to a new .csv or .xlsx file."""
        export(getattr(self, "rows", self.table), Path(file))

    def store(self, folder: Path) -> None:
        """Finish a folder that this result's session has claimed."""
        held = read_manifest(folder)
        for study in self.studies:
            if study.stored.folder != folder / "rows" / study.key:
                study.stored.copy_to(folder / "rows" / study.key)
        self.record_games()
        described = [jsonable(study.facts) | {"notes": study.notes} for study in self.studies]
        content = {"studies": described, "notes": {} if self in self.studies else self.notes}
        write_manifest(folder, self.kind, held["identity"], self.command, **content)
        write_whole(folder / "summary.json", json_text(self.to_json()))
        self.write_report(folder)

    def __repr__(self) -> str:
        return legible("\n".join(self.page().answer))

    def _repr_html_(self) -> str:
        return publishing.notebook_html(self.page())


class Run(Study, Result):
    """A study as a result. A row of its table is a metric."""

    kind, _page = "run", run_page
    notes: RunNotes

    def __init__(self, facts: Facts, stored: Rows, variant: Any = None, again: Any = None) -> None:
        super().__init__(facts, stored, variant)
        self.studies, self._again = [self], again

    def _records(self) -> list[dict[str, Any]]:
        named = self.metrics.items()
        return [{"metric": name, "title": m.title, **self[name]._asdict()} for name, m in named]

    def record_games(self) -> None:
        for which in ("typical", "longest") if self._again else ():
            self.replay(which)

    def replay(self, game: int | str = "typical") -> "Replay":
        """Any game by its number, or the "typical" or the "longest" one."""
        number, kept = self.pick(game), self.notes.replays
        film = kept.get(str(number)) or self.film(number)
        if isinstance(game, str):
            kept[str(number)] = film
        return Replay([self], film)

    def where(self, chosen: Any, label: str) -> Self:
        part = super().where(chosen, label)
        part._again = self._again
        return part

    def choices(self) -> "pd.DataFrame":
        """A row for each choice that was made: game, turn, seat, question and answer."""
        import pandas as pd

        if self._again is None:
            raise InputError(
                "A stored study keeps no choices, and never runs its design. "
                "Call choices() on what sim.run returns."
            )
        rows = self._again(choices, 0, self.stored.count)
        table = pd.DataFrame(rows, columns=list(COLUMNS), dtype=object)
        table = table.astype({"game": int, "turn": int, "seat": int, "question": str})
        return table[table["game"].isin(self.column("game"))].reset_index(drop=True)

    def film(self, number: int) -> Recording:
        if self._again is None:
            raise InputError(
                f"Game {number} must be played again, which runs the design. "
                f"Use sim.replay(study, {number})."
            )
        return record_of(jsonable(self._again(worker.watch, number)), Recording)


class Replay(Result):
    """A row of its table is a moment: the turn, the clock, what happened and the position."""

    kind, _page = "replay", replay_page
    notes: Recording

    def _records(self) -> list[dict[str, Any]]:
        shown = ("turn", "seconds", "said", "view")
        return [{key: getattr(frame, key) for key in shown} for frame in self.notes.frames]

    def to_json(self) -> dict[str, Any]:
        facts = self.studies[0].facts
        head = {key: getattr(facts, key) for key in ("design", "params", "bots", "seed")}
        return head | {"game": self.notes.game, "frames": self._records()}
