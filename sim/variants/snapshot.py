"""A design as it is now: every file of the designer's that it needs, and its settings."""

import ast
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sim.engine.mistakes import is_designers_file
from sim.errors import InputError
from sim.notices import notify
from sim.rules.files import DataFile
from sim.rules.game import Game
from sim.rules.sources import versions
from sim.storage import revisions
from sim.storage.revisions import RECORD, Recipe, Revision, digest_of
from sim.variants import catalogue
from sim.variants.catalogue import BUILT_IN, DesignLike, family_of, file_of, read_apart
from sim.variants.cells import literal_of, source_of
from sim.variants.loading import Reading
from sim.variants.opened import files_opened
from sim.variants.variant import Variant

GIVEN = "settings"


@dataclass(frozen=True)
class Snapshot:
    variant: Variant
    recipe: Recipe
    files: dict[str, bytes]

    def has_files_of(self, revision: Revision) -> bool:
        """Whether the revision is this design, perhaps with further settings."""
        theirs, ours = revision.files, self._digests
        same = _design_files(theirs, revision.recipe).items() <= ours.items() <= theirs.items()
        return same and self.recipe.class_ == revision.recipe.class_

    def is_saved_as(self, revision: Revision) -> bool:
        same = (self._digests, self.recipe.settings) == (revision.files, revision.recipe.settings)
        return same and self.has_files_of(revision)

    @property
    def _digests(self) -> dict[str, str]:
        return {name: digest_of(content) for name, content in self.files.items()}

    def keep(self, home: Path, note: str) -> Revision:
        return revisions.keep(home, self.recipe, self.files, note, self._try_out)

    def _try_out(self, folder: Path) -> None:
        """A copy that still leans on a working file would change along with it, unnoticed."""
        name, copy = self.variant.design.name, revisions.read(folder.resolve())
        try:
            variant, needed = _set_up(lambda: catalogue.restored(copy), copy.settings)
        except InputError as error:
            raise InputError(f"Nothing was saved, since a copy of {name} fails. {error}") from None
        needed |= {Path(v.path) for v in variant.values.values() if _is_on_disk(v)}
        for file in sorted(f for f in needed if _is_own(f) and copy.folder not in f.parents):
            cure = (
                f"Put it beside the design, and write: import {file.stem}"
                if file.suffix == ".py"
                else f'Make it a parameter: sim.data_file("{file.name}")'
            )
            raise InputError(
                f"Nothing was saved: a copy of {name} would go on reading {file}. {cure}"
            )
        if "reads a file" in variant.unknown:
            notify(f"A revision of {name} may not keep all that it reads: {variant.unknown}.")


def snapshot(game: DesignLike, params: dict[str, Any]) -> Snapshot:
    found = catalogue.locate(game)
    settings, design = found.saved | params | found.typed, found.design
    if revision := found.revision:
        names = _design_files(revision.files, revision.recipe)
        files = {name: (revision.folder / name).read_bytes() for name in names}
        return _with_settings(Variant(design, settings, None, "", ""), revision.recipe, files)
    if family_of(design) != "own":
        variant, needed = _set_up(lambda: design, settings)
        recipe = Recipe(found.source, design.__name__, built_in=_built_in(variant, needed))
        return _with_settings(variant, recipe, {})
    taken = _of_own(design, settings)
    if not found.source:
        live = Variant(design, settings, None, "", "")
        if not live.unknown and live.code_digest != taken.variant.code_digest:
            raise _no_source(design)
    return taken


def _of_own(design: type[Game], settings: dict[str, Any]) -> Snapshot:
    main, text, reading = file_of(design), None, Reading()
    if design.__qualname__ != design.__name__ or not (main or (text := source_of(design))):
        raise _no_source(design)
    main = (main or Path(design._folder, f"{design.__name__.lower()}_cells.py")).resolve()
    try:
        variant, needed = _set_up(
            lambda: read_apart(main, design.__name__, reading, text=text), settings
        )
    except InputError:
        Variant(design, settings, None, "", "")  # A fault of the design's own is told as such.
        raise _no_source(design) from None
    parents = {asked: place.resolve() for asked, place in reading.parents.items()}
    for place in parents.values():
        held = [RECORD, *revisions.read(place).files] if place.is_dir() else []
        needed |= {place / name for name in held} or {place}
    needed |= {*reading.modules.values(), *_default_data(variant).values(), main}
    if variant.unknown:
        needed |= {named for file in needed if file.suffix == ".py" for named in _named_in(file)}
    own = {Path(os.path.abspath(file)) for file in needed if _is_own(file)} | {main}
    roots = {
        file.parents[name.count(".") + (file.stem == "__init__")]
        for name, file in reading.modules.items()
    }
    if far := sorted(file for file in own if file.anchor != main.anchor):
        raise InputError(f"Nothing was saved: {far[0]} is on another drive. Put it beside {main}.")
    root = Path(os.path.commonpath([*roots, *(file.parent for file in own)]))
    root = root.parent if root / RECORD in own else root

    def inside(file: Path) -> str:
        return file.relative_to(root).as_posix()

    files = {
        inside(file): text.encode() if text and file == main else DataFile.open(file).content
        for file in own
    }
    recipe = Recipe(
        design=inside(main),
        class_=design.__name__,
        parents={asked: inside(place) for asked, place in parents.items()},
        imports=sorted(map(inside, roots - {main.parent})),
        built_in=_built_in(variant, needed),
    )
    return _with_settings(variant, recipe, files)


def _set_up(read: Callable[[], type[Game]], settings: dict[str, Any]) -> tuple[Variant, set[Path]]:
    """The variant, with the files of its code and those that the code opened."""
    with files_opened() as opened:
        variant = Variant(read(), settings, None, "", "")
    data = {Path(v.path).resolve() for v in variant.values.values() if _is_on_disk(v)}
    listed = {BUILT_IN.resolve().parent / name for name in variant.facts().files}
    return variant, opened | (listed - data)


def _with_settings(variant: Variant, recipe: Recipe, files: dict[str, bytes]) -> Snapshot:
    literals, data, files = dict[str, str](), {}, dict(files)
    beside = _default_data(variant)
    for name, value in (variant.settings | variant.values).items():
        if isinstance(value, DataFile):
            given = variant.settings.get(name)
            made_by_code = isinstance(variant.design._parameters[name].default, DataFile)
            if given or not (name in beside or made_by_code):
                data[name] = f"{GIVEN}/{name}/{value.name}"
                files[data[name]] = value.content
            for row, column, cell in getattr(given, "edits", ()):
                literals.setdefault(f"{name}.{row}.{column}", repr(cell))
        elif name in variant.settings and (name in variant.values or "." in name):
            literals[name] = literal_of(value.item() if hasattr(value, "item") else value)
            if not literals[name]:
                raise InputError(
                    f"Cannot save the setting {name}: only numbers, text, lists, tables and files "
                    "can be. Make it the parameter's default instead."
                )
    return Snapshot(variant, replace(recipe, settings=literals, data=data), files)


def _default_data(variant: Variant) -> dict[str, Path]:
    """The data files that the design finds by itself, from where its source lies."""
    return {
        name: Path(variant.values[name].path)
        for name, parameter in variant.design._parameters.items()
        if name not in variant.settings and _is_on_disk(variant.values[name])
        if isinstance(parameter.default, str) and not os.path.isabs(parameter.default)
    } | _unused_data(variant)


def _unused_data(variant: Variant) -> dict[str, Path]:
    """Defaults that a setting has replaced are kept too, so that a setting changes no file."""
    return {
        f"{name} by default": Path(parameter.folder, parameter.default)
        for name, parameter in variant.design._parameters.items()
        if name in variant.settings and DataFile in parameter.kinds
        if isinstance(parameter.default, str) and not os.path.isabs(parameter.default)
    }


def _design_files(digests: dict[str, str], recipe: Recipe) -> dict[str, str]:
    return {name: digest for name, digest in digests.items() if name not in recipe.data.values()}


def _named_in(source: Path) -> Iterator[Path]:
    """The files beside a source that it names. Those that are read during play are not seen."""
    for text in versions(str(source))[:1]:
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                if not os.path.isabs(node.value) and os.path.isfile(source.parent / node.value):
                    yield source.parent / node.value


def _is_on_disk(value: Any) -> bool:
    return isinstance(value, DataFile) and bool(value.path)


def _is_built_in(file: Path) -> bool:
    """In a checkout, the designer's own ./designs is the very folder that holds the families."""
    family = file.resolve().parent
    return family.parent == BUILT_IN.resolve() and (family / "__init__.py").is_file()


def _is_own(file: Path) -> bool:
    return os.path.isfile(file) and is_designers_file(str(file)) and not _is_built_in(file)


def _built_in(variant: Variant, needed: set[Path]) -> dict[str, str]:
    files = sorted({f.resolve() for f in [*needed, *_default_data(variant).values()]})
    return {
        f"{file.parent.name}/{file.name}": digest_of(file.read_bytes())
        for file in files
        if _is_built_in(file) and file.is_file()
    }


def _no_source(design: type[Game]) -> InputError:
    if (file := file_of(design)) and design.__qualname__ == design.__name__:
        return InputError(
            f"Cannot save {design.__name__}: {file.name} no longer gives this class. "
            f'Save the file itself: sim.save("{file}", note)'
        )
    return InputError(
        f"Cannot save {design.__name__}: its source alone does not give the same class. Put it, "
        f"with what it uses, in designs/{design.name.replace('-', '_')}.py, and save that."
    )
