"""Opens a stored study. It is only data: nothing in it is run."""

import os
import re
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.rules.limits import FILE_BYTES
from sim.study.calibrate import Calibration
from sim.study.catalogue import BUILT_IN
from sim.study.check import Check
from sim.study.compare import Comparison
from sim.study.folder import MANIFEST, read_manifest
from sim.study.notices import notify
from sim.study.replay import Replay
from sim.study.result import Result
from sim.study.review import Review
from sim.study.rows import Rows, labels_of
from sim.study.solve import Solution
from sim.study.study import Study
from sim.study.sweep import Sweep
from sim.study.tournament import Tournament
from sim.study.tune import Tuning
from sim.study.variant import file_digest

_RESULTS: tuple[type[Result], ...] = (
    *(Study, Comparison, Check, Sweep, Tuning),
    *(Review, Solution, Tournament, Replay, Calibration),
)


def load(folder: str | os.PathLike[str]) -> Any:
    """The result that `out=` stored, without playing again. Says if its design has changed."""
    home = Path(folder).parent if Path(folder).name == MANIFEST else Path(folder)
    manifest = read_manifest(home)
    if "studies" not in manifest:
        raise InputError(
            f"The study in {home} was interrupted. To finish it, run: "
            f"{manifest.get('command')} --out {home}"
        )
    try:
        kind = {result.kind: result for result in _RESULTS}[manifest["kind"]]
        studies = [_study(facts, home) for facts in manifest["studies"]]
        result = studies[0] if kind is Study else kind(studies, manifest["notes"])
        result.command = manifest["command"]
        changes = {change for study in studies for change in _changes(study.facts)}
    except (KeyError, TypeError, AttributeError, IndexError):
        raise InputError(f"{home / MANIFEST} is damaged. Run the study again.") from None
    result.changes = sorted(changes)
    for change in result.changes:
        notify(change)
    return result


def _study(facts: dict[str, Any], home: Path) -> Study:
    if not re.fullmatch("[0-9a-f]+", facts["key"]):
        raise KeyError("key")
    rows = Rows(facts["runs"], labels_of(facts), home / "rows" / facts["key"])
    if missing := rows.missing():
        raise InputError(
            f"{home} lacks games {missing[0][0]:,} to {missing[0][1] - 1:,} of {facts['label']}. "
            "Run the same command again to play them."
        )
    study = Study(facts, rows)
    study.notes = facts.pop("notes")
    return study


def _changes(facts: dict[str, Any]) -> list[str]:
    name, found = facts["design"], []
    if not facts["source"]:
        found.append(f"{name} came from a notebook or a script, and may have changed since.")
    for path, digest in facts["files"].items():
        file = BUILT_IN.parent / path
        if not (os.access(file, os.R_OK) and file.is_file()):
            found.append(f"{name} may have changed since this study: {file.name} is not there.")
        elif file.stat().st_size > FILE_BYTES or file_digest(file) != digest:
            found.append(f"{name} has changed since this study: {file.name} was edited.")
    return found
