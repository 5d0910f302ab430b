"""`new`: a small working design to edit, with its test."""

import ast
import json
import keyword
import os
import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Any

from sim.engine.workshop import new_game
from sim.errors import InputError, unknown
from sim.notices import notify
from sim.rules import shell
from sim.rules.decks.deck import open_deck
from sim.rules.decks.finding import Ambiguous
from sim.rules.files import DataFile
from sim.rules.piles import Card, read_deck
from sim.storage.writing import write_whole
from sim.variants import catalogue
from sim.variants.catalogue import (
    Found,
    built_in_files,
    built_in_named,
    family_of,
    own_files,
    reserved_names,
)

TEMPLATES = Path(__file__).with_name("templates")
STARTERS = {"starter": "race"} | {kind: kind for kind in ("race", "cards", "draft", "board")}
STRENGTHS = ("strength", "power", "value", "rank", "points", "attack", "vp")


def new(
    name: str,
    template: str | os.PathLike[str] = "starter",
    folder: str | os.PathLike[str] = "designs",
    *,
    deck: str | os.PathLike[str] | None = None,
    sheet: str | None = None,
    copies: str | None = None,
) -> list[Path]:
    """Write a design, its test and any data file. Nothing that exists is overwritten.

    `template` is "race" (or "starter"), "cards", "draft" or "board"; an example to copy; or the
    name or path of any other game, to revise. With `deck`, it is a card game that reads that file
    where it lies; `sheet` and `copies` are as for `data_file`.
    """
    name = re.sub(r"[\s_]+", "-", name.strip().lower().removesuffix(".py"))
    stem, title = name.replace("-", "_"), _title(name)
    if not re.fullmatch(r"(?!test-)[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or keyword.iskeyword(title):
        raise InputError(
            f"Cannot name a design {name!r}. Use letters, digits and hyphens: my-game."
        )
    if re.fullmatch("con|prn|aux|nul|(com|lpt)[0-9]", name) and os.name == "nt":
        raise InputError(f"Windows allows no file called {name}. Choose another name.")
    if name in reserved_names():
        raise InputError(f"{name} is a built-in game. Choose another name.")
    layout = {part: value for part, value in (("sheet", sheet), ("copies", copies)) if value}
    if deck is None and layout:
        raise InputError(f"--{min(layout)} says how to read a deck. Name its file with --deck.")
    if deck is None:
        source, rule_test, data = _start(name, template, Path(folder))
    elif template in ("starter", "race", "cards"):
        source = _on_deck(name, deck, layout, Path(folder))
        rule_test, data = _template("deck_test"), ""
    else:
        raise InputError("--deck starts a card game of its own. Leave out --from.")
    test = Template(_template("test")).substitute(stem=stem)
    files = {f"{stem}.py": source, f"test_{stem}.py": "\n\n".join(filter(None, [test, rule_test]))}
    if data:
        files[f"{stem}.csv"] = data
    paths = [Path(folder, file) for file in files]
    for path in paths:
        if os.path.exists(path):
            raise InputError(f"{path} already exists. Choose another name, or remove it.")
    for path, content in zip(paths, files.values()):
        write_whole(path, content)
    return paths


def _title(name: str) -> str:
    return name.title().replace("-", "")


def _template(name: str) -> str:
    return (TEMPLATES / f"{name}.txt").read_text(encoding="utf-8")


def _start(name: str, template: str | os.PathLike[str], folder: Path) -> tuple[str, str, str]:
    """The design's source, its test of one rule, and its data file. The last two may be empty."""
    if not isinstance(template, str | os.PathLike):
        raise InputError(f"A design starts from a name or a path, not {template!r}.")
    asked = os.fspath(template).strip().lower().replace("_", "-")
    if kind := STARTERS.get(asked):
        if own := own_files().get(asked):
            notify(f"This starts from playtest's {asked}. To revise your own, use --from {own}.")
        return _renamed(_template(kind), "Starter", name), _template(f"{kind}_test"), ""
    base, known = asked.partition(":")[0], [*STARTERS, *built_in_files(), *own_files()]
    if base in STARTERS:
        raise InputError(f"{asked}: a starter takes no settings. Change them in the new file.")
    if ".py" not in asked and "@" not in base and not (base in known or built_in_named(base)):
        raise unknown("template or game", base, known)
    found = catalogue.locate(template)
    if found.typed or found.revision or family_of(found.design) != "examples":
        return _revision(name, found, folder), "", ""
    file = Path(found.design._file)
    copy = _renamed(file.read_text(encoding="utf-8"), found.design.__name__, name)
    data = file.with_suffix(".csv")
    copy = copy.replace(f'"{data.name}"', f'"{name.replace("-", "_")}.csv"')
    return copy, _template("example_test"), data.read_text("utf-8") if data.exists() else ""


def _on_deck(name: str, path: str | os.PathLike[str], layout: dict[str, str], folder: Path) -> str:
    file = replace(DataFile.open(path), edits=tuple(("", *said) for said in layout.items()))
    try:
        deck, cards = open_deck(file), read_deck(file)
    except Ambiguous as error:
        ways = " or ".join(f"--{error.part} {_literal(choice)}" for choice in error.choices)
        raise InputError(f"{error.doubt} Add {ways}.") from None
    if len(cards) < 2:
        raise InputError(f"{file.name} has one card, and a game needs more. Add some.")
    columns = [column for column in vars(cards[0]) if not column.startswith("_")]
    given = [_literal(_way_to(Path(path).expanduser(), folder)), '"the deck"']
    source = Template(_template("deck")).substitute(
        file=", ".join(given + [f"{part}={_literal(value)}" for part, value in layout.items()]),
        columns=textwrap.shorten(", ".join(columns), 48, placeholder=" etc"),
        strength=textwrap.indent(
            _strength([c for c in deck.columns if c in columns and c != deck.count], cards), " " * 8
        ),
    )
    return _renamed(source, "Starter", name)


def _strength(columns: list[str], cards: Sequence[Card]) -> str:
    """The source of a card's strength: the first column that has a spread of numbers."""
    for column in sorted(columns, key=lambda column: column not in STRENGTHS):
        values = [getattr(card, column) for card in cards]
        numbers = [value for value in values if type(value) in (int, float)]
        if len(set(numbers)) > 1 and 2 * len(numbers) > len(values):
            is_plain = column.isidentifier() and column.isascii() and not keyword.iskeyword(column)
            cell = f"card.{column}" if is_plain else f"getattr(card, {_literal(column)})"
            if len(numbers) == len(values):
                return f"return {cell}"
            remark = "# A cell with no number counts as 0."
            return f"{remark}\nreturn 0 if isinstance({cell}, str) else {cell}"
    return "# None is of numbers, so this stands in for a rule of yours.\nreturn len(card.name)"


def _renamed(source: str, old_title: str, name: str) -> str:
    """With the design's class and name changed. The class must hide nothing that the file uses."""
    source = re.sub(r'^    name = ".*"\n', "", source, flags=re.MULTILINE)
    nodes = list(ast.walk(ast.parse(source)))
    design = next(n for n in nodes if isinstance(n, ast.ClassDef) and n.name == old_title)
    title = _title(name)
    while title in {node.id for node in nodes if isinstance(node, ast.Name)}:
        title += "Game"
    lines = source.splitlines(keepends=True)
    lines.insert(design.body[1].lineno - 1, f'    name = "{name}"\n')
    return "".join(lines).replace(f"class {old_title}(", f"class {title}(")


def _revision(name: str, found: Found, folder: Path) -> str:
    """A subclass that makes the given settings, and lists the other parameters in comments."""
    parent, settings = found.design, found.typed
    built_in = family_of(parent) != "own" and not found.revision
    if cell := next((key for key in settings if "." in key), None):
        raise InputError(
            f"A revision cannot set one cell of a file, as {cell} does. Copy the file, change it "
            f"there, and set {cell.partition('.')[0]} to the copy."
        )
    values = new_game(parent, found.saved | settings)._settings.values
    lines = []
    for key, parameter in parent._parameters.items():
        value, doc = values[key], " ".join(parameter.doc.split())
        if isinstance(value, DataFile) and (key in settings or not built_in):
            value = _way_to(value.path, folder)
        elif isinstance(value, DataFile):
            # A revision's files are looked for beside it, and playtest itself may be moved.
            doc += f" (first copy {value.path} to this folder)"
            value = Path(value.path).name
        line = f"{key} = {_literal(value)}" + f"  # {doc.strip()}" * bool(doc)
        lines.append(f"    {line}" if key in settings else f"    # {line}")
    source = catalogue.full_name(parent.name) if built_in else found.source
    found_by, imports = _literal(source), ""
    if not built_in:
        # By its place beside the revision, so that it is found from any working folder.
        found_by = f"Path(__file__).parent / {_literal(_way_to(_path_of(found), folder))}"
        imports = "from pathlib import Path\n\n"
    return Template(_template("revision")).substitute(
        compare=_in_quotes(shell.join(["playtest", "compare", source, name, "--explain"])),
        imports=imports,
        title=_title(name),
        parent=found_by,
        summary=f'"""A revision of {_in_quotes(found.name)}."""',
        name=name,
        parameters="\n".join(lines),
    )


def _path_of(found: Found) -> str:
    if found.revision:
        return f"{catalogue.home_of(found.source).with_suffix('.py')}@{found.revision.number}"
    return found.design._file


def _way_to(file: str | Path, folder: Path) -> str:
    file, folder = Path(file).resolve(), folder.resolve()
    # On Windows, no relative path leads to another drive.
    return Path(os.path.relpath(file, folder) if file.anchor == folder.anchor else file).as_posix()


def _in_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _literal(value: Any) -> str:
    return f'"{_in_quotes(value)}"' if isinstance(value, str) else " ".join(repr(value).split("\n"))
