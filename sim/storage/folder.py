"""A stored study's folder: its manifest, and the rule that nobody else's files are touched."""

import contextlib
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

import sim
from sim.errors import InputError, using
from sim.rules import shell
from sim.storage import chunks
from sim.storage.records import json_text, jsonable
from sim.storage.writing import UNFINISHED, write_whole

FORMAT = 1
MANIFEST, LOCK = "manifest.json", ".lock"
_HARMLESS = (LOCK, ".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep")
_CHECKED = ("kind", "identity", "command", "studies", "notes")
_OUR_FILES = re.compile(
    r"(manifest|summary|pace)\.json|report\.(html|md)|figures/[A-Za-z0-9-]+\.png"
    r"|rows/[0-9a-f]+/[0-9]+-[0-9]+\.parquet|bots/[-0-9a-f]+\.npz"
)
_claims: dict[Path, str] = {}


def read_manifest(folder: Path) -> dict[str, Any]:
    with using(folder):
        if manifest := _intact_manifest(folder):
            return manifest
        with contextlib.suppress(FileNotFoundError, NotADirectoryError, IsADirectoryError):
            (folder / MANIFEST).read_bytes()  # One that may not be read is not damaged.
        raise lost_manifest(folder)


def lost_manifest(folder: Path) -> InputError:
    """What to tell someone who opens a folder whose manifest is of no use."""
    file = folder / MANIFEST
    lost = f"{file} is {'damaged' if file.exists() else 'missing'}"
    if any(found := _identities(folder)):
        return InputError(
            f"{lost}, but the games that were played are still there. Run the same command again, "
            f"with --out {shell.quote(folder)}: it carries on from them."
        )
    if found:
        return InputError(
            f"{lost}, and its games were stored by an earlier playtest, so no run can carry on "
            f"from them. pandas still reads {folder / 'rows'}. For a report, run the study again "
            "into a new folder."
        )
    if b'"playtest"' in _remains(folder):
        return InputError(f"{lost}. Run the study again, and give --out a new folder.")
    return InputError(f"{folder} is not a stored study. Give a folder that --out made.")


def write_manifest(folder: Path, kind: str, identity: str, command: str, **content: Any) -> None:
    head = {"format": FORMAT, "playtest": sim.__version__, "kind": kind, "identity": identity}
    manifest = jsonable(head | {"command": command} | content)
    write_whole(folder / MANIFEST, json_text(manifest | {"crc32": _checksum(manifest)}, indent=1))


@contextlib.contextmanager
def claimed(folder: Path, kind: str, identity: str, command: str) -> Iterator[None]:
    """Hold a folder that is new, empty, or already this very study's."""
    with using(folder, "Give --out another folder."):
        _refuse_if_anothers(folder, identity)
    lock = FileLock(folder / LOCK, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"Another run is writing to {folder}. Wait for it to end.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Choose another.") from None
    try:
        _refuse_if_anothers(folder, identity)
        for partial in folder.rglob(f".*{UNFINISHED}"):
            with contextlib.suppress(OSError):
                partial.unlink()
        if (_intact_manifest(folder) or {}).get("identity") != identity:
            write_manifest(folder, kind, identity, command)
        _claims[folder] = identity
        yield
    finally:
        _claims.pop(folder, None)
        lock.release()


def claimant_of(rows: Path) -> str:
    """The identity of the study that is being stored around this `rows/KEY`, if one is."""
    return _claims.get(rows.parent.parent, "")


def _checksum(manifest: dict[str, Any]) -> str:
    """Of what the manifest says, so that other line ends or spacing do no harm."""
    return f"{zlib.crc32(json.dumps([manifest.get(key) for key in _CHECKED]).encode()):08x}"


def _remains(folder: Path) -> bytes:
    with contextlib.suppress(OSError):
        return (folder / MANIFEST).read_bytes()
    return b""


def _parsed(folder: Path) -> dict[str, Any]:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(_remains(folder)), dict):
            return found
    return {}


def _intact_manifest(folder: Path) -> dict[str, Any] | None:
    manifest = _parsed(folder)
    if "playtest" not in manifest or not isinstance(manifest.get("format"), int):
        return None
    if manifest["format"] > FORMAT:
        raise InputError(f"{folder} is from a newer playtest. Upgrade to open it.")
    # The first release wrote no checksum.
    return manifest if manifest.get("crc32") in (None, _checksum(manifest)) else None


def _identities(folder: Path) -> set[str]:
    """Of the studies that the intact chunks say they belong to."""
    files = filter(chunks.span_of, folder.glob("rows/*/*.parquet"))
    return {identity for identity in map(chunks.examine, files) if identity is not None}


def _is_harmless(file: Path) -> bool:
    # On a memory stick, a Mac writes a ._ file beside each one.
    return file.name in _HARMLESS or file.name.startswith("._") or file.name.endswith(UNFINISHED)


def _refuse_if_anothers(folder: Path, identity: str) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give --out a new folder.")
    entries = folder.iterdir() if folder.exists() else ()
    if not (names := {entry.name for entry in entries if not _is_harmless(entry)}):
        return
    if stored := _intact_manifest(folder):
        # A run that failed before its first game has left nothing to lose.
        if ("studies" in stored or names != {MANIFEST}) and stored.get("identity") != identity:
            raise _different_study(folder)
    elif names != {MANIFEST} or not _is_empty(folder / MANIFEST):
        _refuse_unless_recognised(folder, identity)


def _is_empty(file: Path) -> bool:
    return file.is_file() and not file.stat().st_size


def _refuse_unless_recognised(folder: Path, identity: str) -> None:
    """With no manifest to say whose the folder is, its chunks must, or the manifest's remains."""
    found = _identities(folder)
    if f'"identity": "{identity}"'.encode() in _remains(folder):
        found.add(identity)
    if not found:
        raise InputError(f"{folder} holds other files. Give --out a new folder.")
    if found - {""} != {identity}:
        raise _different_study(folder)
    if stranger := next(_strangers(folder), None):
        raise InputError(
            f"{folder} holds other files, such as {stranger}, beside this study's games. Move them "
            "out and run the same command again, or give --out a new folder."
        )


def _strangers(folder: Path) -> Iterator[str]:
    """The files that playtest did not write."""
    if (manifest := _parsed(folder)) and not manifest.keys() & {"playtest", "identity"}:
        yield MANIFEST
    for file in folder.rglob("*"):
        name = file.relative_to(folder).as_posix()
        if not (file.is_dir() or _is_harmless(file) or _OUR_FILES.fullmatch(name)):
            yield name


def _different_study(folder: Path) -> InputError:
    return InputError(
        f"{folder} holds a different study: its command, design, parameters, bots, pace, seed or "
        "release of playtest differ. Give --out a new folder."
    )
