"""Opens a stored study. It is only data: nothing in it is run."""

import os
import re
import sys
from pathlib import Path
from typing import Any

from sim.commands.advise import Advice
from sim.commands.calibrate import Calibration
from sim.commands.check import Check
from sim.commands.compare import Comparison
from sim.commands.history import History
from sim.commands.result import Replay, Run
from sim.commands.review import Review
from sim.commands.save import Saved
from sim.commands.solve import Solution
from sim.commands.sweep import Sweep
from sim.commands.tournament import Tournament
from sim.commands.train import Training
from sim.commands.tune import Tuning
from sim.errors import InputError
from sim.notices import notify
from sim.rules import shell
from sim.rules.limits import FILE_BYTES
from sim.storage.folder import MANIFEST, lost_manifest, read_manifest
from sim.storage.records import record_of
from sim.storage.rows import Rows
from sim.study.notes import RunNotes
from sim.variants.catalogue import BUILT_IN
from sim.variants.facts import Facts
from sim.variants.variant import file_digest

_RESULTS = (
    *(Run, Comparison, Check, Sweep, Tuning, Review, Solution, Tournament, Replay, Calibration),
    *(Saved, History, Training, Advice),
)


def load(folder: str | os.PathLike[str]) -> Any:
    """The result that `out=` stored, without playing again. Says if its design has changed."""
    home = Path(folder).parent if Path(folder).name == MANIFEST else Path(folder)
    manifest = read_manifest(home)
    again = f"{manifest.get('command')} --out {shell.quote(str(home))}"
    if "studies" not in manifest:
        raise InputError(f"The study in {home} was interrupted. To finish it, run: {again}")
    try:
        kind: Any = {result.kind: result for result in _RESULTS}[manifest["kind"]]
        studies = [_study(facts, home, again) for facts in manifest["studies"]]
        notes = record_of(manifest["notes"], kind.__annotations__["notes"])
        result = studies[0] if kind is Run else kind(studies, notes)
        result.command = manifest["command"]
        changes = {change for study in studies for change in _changes(study.facts)}
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, IndexError, RecursionError):
        raise lost_manifest(home) from None
    result.changes = sorted(changes)
    for change in result.changes:
        notify(change)
    return result


def _study(stored: dict[str, Any], home: Path, again: str) -> Run:
    facts = record_of(stored, Facts)
    if not re.fullmatch("[0-9a-f]+", facts.key):
        raise KeyError("key")
    rows = Rows(facts.runs, facts.labels, home / "rows" / facts.key)
    missing = rows.missing()
    for (first, end), file in rows.damaged.items():
        if any(first < gap[1] and gap[0] < end for gap in missing):
            raise InputError(
                f"{file} is damaged. Run the same command again, and it plays games {first:,} to "
                f"{end - 1:,} again: {again}"
            )
    if missing:
        raise InputError(
            f"{home} lacks games {missing[0][0]:,} to {missing[0][1] - 1:,} of {facts.label}. "
            f"Run the same command again to play them: {again}"
        )
    study = Run(facts, rows)
    study.notes = record_of(stored["notes"], RunNotes)
    return study


def _changes(facts: Facts) -> list[str]:
    name, found = facts.design, []
    if not facts.source:
        found.append(f"{name} came from a notebook or a script, and may have changed since.")
    for path, digest in facts.files.items():
        if _is_pythons_own(path):
            continue
        file = BUILT_IN.parent / path
        if not (os.access(file, os.R_OK) and file.is_file()):
            found.append(f"{name} may have changed since this study: {file.name} is not there.")
        elif file.stat().st_size > FILE_BYTES or file_digest(file) != digest:
            found.append(f"{name} has changed since this study: {file.name} was edited.")
    return found


def _is_pythons_own(path: str) -> bool:
    """The first release listed such files as the design's, wherever Python was on that machine."""
    found = re.search(r"/(?:lib(?:64)?/python3\.\d+t?|Lib)/(\w+)(?:\.py$|/)", path)
    return found is not None and found[1] in sys.stdlib_module_names
