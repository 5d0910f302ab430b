"""Finds a design by name, path or revision. There is no registry: a built-in game is a file."""

import functools
import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sim.engine.mistakes import blamed_on
from sim.errors import InputError, unknown
from sim.notices import notify
from sim.rules.game import Game, resolve
from sim.rules.typed import parse_settings, split_commas
from sim.storage import revisions
from sim.storage.revisions import Revision
from sim.variants.loading import Reading, apart, design_in, parents, run_file

OWN = Path("designs")
BUILT_IN = Path(__file__).parents[2] / "designs"
PAPER = ("weekly", "grid", "shapes", "words")
# A designer may have had a game of such a name before playtest did, so theirs comes first.
YIELDING = "published"
FAMILIES = (*PAPER, YIELDING)
DesignLike = str | os.PathLike[str] | type[Game] | Game


def _games_in(folder: Path, pattern: str) -> dict[str, Path]:
    files = sorted(folder.glob(pattern))
    return {file.stem.replace("_", "-"): file for file in files if not file.name.startswith("_")}


def built_in_files() -> dict[str, Path]:
    """By name, family after family."""
    order = {family: place for place, family in enumerate(FAMILIES)}
    files = _games_in(BUILT_IN, "*/*.py").items()
    return dict(sorted(files, key=lambda item: order.get(item[1].parent.name, len(order))))


def own_files() -> dict[str, Path]:
    """The designer's own games, in ./designs. They hide no built-in one but a published game."""
    taken, files = reserved_names(), _games_in(OWN, "*.py").items()
    return {n: file for n, file in files if n not in taken and not n.startswith("test-")}


def reserved_names() -> set[str]:
    return {name for name, file in built_in_files().items() if file.parent.name != YIELDING}


def built_in_named(source: str) -> Path | None:
    """The built-in game that a name means here. `published/coup` is never the designer's own."""
    name, files = source.lower().replace("_", "-"), built_in_files()
    if pinned := parents().get(source):
        return pinned if pinned in files.values() else None
    if name in own_files():
        return None
    short = name.removeprefix(f"{YIELDING}/")
    return files.get(short) if name == short or name == full_name(short) else None


def full_name(name: str) -> str:
    """The name of a built-in game that no file of the designer's can take."""
    return f"{YIELDING}/{name}" if name in built_in_files().keys() - reserved_names() else name


def _source_of(name: str) -> str:
    return full_name(name) if name in own_files() else name


def family_of(design: type[Game]) -> str:
    package, *path = design.__module__.split(".")
    return path[0] if package == _package() and len(path) == 2 else "own"


@dataclass(frozen=True)
class Found:
    """`source` finds the design again. `typed` are the settings that came with its name."""

    design: type[Game]
    source: str
    typed: dict[str, Any] = field(default_factory=dict)
    revision: Revision | None = None

    @property
    def saved(self) -> dict[str, Any]:
        return self.revision.settings if self.revision else {}

    @property
    def name(self) -> str:
        return self.design.name + (f"@{self.revision.number}" if self.revision else "")


def find_design(game: DesignLike) -> tuple[type[Game], dict[str, Any], str]:
    """The design, the settings that came with it, and the name or path that finds it again."""
    found = locate(game)
    return found.design, found.saved | found.typed, found.source


def locate(game: DesignLike) -> Found:
    if isinstance(game, Game):
        return replace(locate(type(game)), typed=dict(game._settings.given))
    if isinstance(game, type) and issubclass(game, Game):
        return Found(game, _source_of(game.name) if family_of(game) != "own" else "")
    source, which, typed = parts_of(game)
    if which is None and (file := built_in_named(source)):
        name = file.stem.replace("_", "-")
        with blamed_on(name):
            module = importlib.import_module(f"{_package()}.{file.parent.name}.{file.stem}")
        return Found(design_in(module, file), _source_of(name), typed)
    asked = source if which is None else f"{source}@{which}"
    place = parents().get(asked) or _place(source, which)
    parents()[asked] = place
    if which is None:
        return Found(design_in(run_file(place, _ours()), place), source, typed)
    revision = revisions.read(place.resolve())
    return Found(restored(revision), f"{source}@{revision.number}", typed, revision)


def parts_of(game: Any) -> tuple[str, str | None, dict[str, Any]]:
    """Of `hop@2:length=12`: the name or path, the revision if there is one, and the settings."""
    if not isinstance(game, str | os.PathLike):
        raise InputError(f"A game is a name, a path or a Game class, not {game!r}.")
    found = re.fullmatch(
        r"(.*?\.py|(?:[A-Za-z]:[\\/])?[^:]*)(?::(.*))?", os.fspath(game), re.DOTALL
    )
    assert found
    source, settings = found[1].strip(), parse_settings(split_commas(found[2] or ""))
    if source.endswith(".py") or source in own_files() or "@" not in source[1:]:
        return source, None, settings
    source, _, which = source.rpartition("@")
    return source, which, settings


def _place(source: str, which: str | None) -> Path:
    if which is not None:
        return revisions.pick(home_of(source), which, source)
    if source.endswith(".py"):
        return Path(source).expanduser()
    if file := own_files().get(source.lower().replace("_", "-")):
        return file
    if revisions.numbers_in(home_of(source)):
        raise InputError(f"{source} has no working file, only saved revisions. Try {source}@last.")
    raise unknown("game", source, [*built_in_files(), *own_files()])


def home_of(game: DesignLike) -> Path:
    """Where a game's revisions are kept: beside its file, or else in ./designs."""
    kind = type(game) if isinstance(game, Game) else game
    if isinstance(kind, type):
        if not (file := file_of(kind)):
            return revisions.home_in(OWN, re.sub(r"[^\w-]+", "-", kind.name.lower()))
        saved = [folder for folder in file.parents if folder.name.endswith(revisions.SUFFIX)]
        return saved[-1] if saved else revisions.home_in(file.parent, file.stem)
    source = parts_of(kind)[0]
    if source.endswith(".py"):
        return revisions.home_in(Path(source).expanduser().parent, Path(source).stem)
    return revisions.home_in(OWN, source.lower().replace(f"{YIELDING}/", f"{YIELDING}-"))


def name_of(game: DesignLike) -> str:
    """The name or path that finds a game's revisions, given an @ and a number."""
    if isinstance(game, str | os.PathLike):
        return parts_of(game)[0]
    home = home_of(game)
    name = home.name.removesuffix(revisions.SUFFIX)
    if home.parent.resolve() == OWN.resolve():
        return name
    file = file_of(type(game) if isinstance(game, Game) else game)
    return str(home.with_name(file.name if file and file.parent == home.parent else f"{name}.py"))


def has_working_file(game: DesignLike) -> bool:
    if not isinstance(game, str | os.PathLike):
        return True
    source, which, _ = parts_of(game)
    name = source.lower().replace("_", "-")
    known = (
        built_in_named(source) or name in own_files() or os.path.isfile(os.path.expanduser(source))
    )
    return bool(known) or which is not None


def file_of(design: type[Game]) -> Path | None:
    """The designer's own file that defines a class, unless a notebook or a script does."""
    if design.__module__ == "__main__" or family_of(design) != "own":
        return None
    file = vars(design).get("_file") or getattr(sys.modules.get(design.__module__), "__file__", "")
    return Path(file) if file else None


def restored(revision: Revision) -> type[Game]:
    """A revision's class, made from its own copies of the designer's files."""
    folder, recipe = revision.folder, revision.recipe
    for name, digest in recipe.built_in.items():
        file = BUILT_IN / name
        if not file.is_file() or revisions.digest_of(file.read_bytes()) != digest:
            notify(f"The built-in {file.name} has changed since {folder} was saved on top of it.")
    if not recipe.design.endswith(".py"):
        return locate(full_name(recipe.design)).design
    # A published parent stays the parent, whatever the designer has written under its name since.
    used = {BUILT_IN / name for name in recipe.built_in}
    pinned = {name: file for name, file in built_in_files().items() if file in used}
    pinned |= {asked: folder / place for asked, place in recipe.parents.items()}
    return read_apart(
        folder / recipe.design, recipe.class_, Reading(pinned), [folder / r for r in recipe.imports]
    )


def read_apart(
    file: Path, called: str, reading: Reading, roots: Sequence[Path] = (), text: str | None = None
) -> type[Game]:
    """A file's design, using none of the designer's modules that Python has imported already."""
    with apart(reading, roots, _ours()):
        return design_in(run_file(file, _ours(), text), file, called)


def _ours() -> tuple[str, str]:
    return "sim", _package()


@functools.cache
def _package() -> str:
    """The built-in games' package, under another name if a folder of the user's has taken its."""
    found = importlib.util.find_spec("designs")
    if found and found.origin and Path(found.origin).resolve().parent == BUILT_IN.resolve():
        return "designs"
    spec = importlib.util.spec_from_file_location("playtest_designs", BUILT_IN / "__init__.py")
    assert spec
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # Without a file it is not taken for a library, so its code is compiled and sent to workers.
    del sys.modules[spec.name].__file__
    return spec.name


def design(game: DesignLike) -> type[Game]:
    """The class of a game, by name or path: to revise it, or to put it in a `Sandbox`."""
    found = locate(game)
    if found.typed:
        raise InputError(f"A class carries no settings. Ask for {found.name} alone.")
    if not found.saved:
        return found.design
    values = resolve(found.design, found.saved)
    defaults = {name: values[name] for name in {key.partition(".")[0] for key in found.saved}}
    kept = {"name": found.design.name, "__doc__": found.design.__doc__, "__module__": "revision"}
    return type(found.design.__name__, (found.design,), dict(sorted(defaults.items())) | kept)
