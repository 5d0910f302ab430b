"""What every command returns: plain data that can show, draw and store itself."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from sim.study.folder import read_manifest, write_manifest
from sim.study.tables import export
from sim.study.writing import json_text, jsonable, write_whole

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from sim.study.study import Study


class Result:
    """`studies` are the games behind it, and `notes` whatever else it found, as plain data."""

    kind: ClassVar[str]
    command = ""
    changes: Sequence[str] = ()

    def __init__(self, studies: "list[Study]", notes: dict[str, Any]) -> None:
        self.studies, self.notes = studies, jsonable(notes)

    def to_json(self) -> Any:
        """What `--json` prints, as dicts and lists."""
        return self.notes

    def _records(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    @property
    def table(self) -> "pd.DataFrame":
        """The result as a tidy DataFrame."""
        import pandas as pd

        return pd.DataFrame(self._records())

    @property
    def findings(self) -> list[str]:
        """The answer, in plain sentences."""
        return self._report().page_of(self).findings

    def figures(self) -> "dict[str, Figure]":
        return self._report().figures_of(self)

    def write_report(self, folder: str | os.PathLike[str]) -> Path:
        """Write report.html, and report.md with its images. Returns the HTML file."""
        return self._report().write(self, Path(folder))

    def export(self, file: str | os.PathLike[str]) -> None:
        """Write the table, or a study's rows, to a new .csv or .xlsx file."""
        export(getattr(self, "rows", self.table), Path(file))

    def store(self, folder: Path) -> None:
        """Finish a folder that this result's session has claimed."""
        held = read_manifest(folder)
        for study in self.studies:
            if study.stored.folder != folder / "rows" / study.key:
                study.stored.copy_to(folder / "rows" / study.key)
        page = self._report().page_of(self, with_replays=True)
        described = [study.facts | {"notes": study.notes} for study in self.studies]
        content = {"studies": described, "notes": {} if self in self.studies else self.notes}
        write_manifest(folder, self.kind, held["identity"], self.command, **content)
        write_whole(folder / "summary.json", json_text(self.to_json()))
        self._report().write_page(page, folder)

    def __repr__(self) -> str:
        return "\n".join(self.findings)

    def _repr_html_(self) -> str:
        return self._report().notebook_html(self)

    @staticmethod
    def _report() -> Any:
        import sim.report

        return sim.report
