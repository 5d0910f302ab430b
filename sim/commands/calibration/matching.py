"""Which design each logged play is of. A log can never make a path be run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sim.commands.options import Options
from sim.errors import DesignError, InputError
from sim.notices import notify
from sim.rules.files import DataFile
from sim.rules.typed import parse_settings, split_commas
from sim.storage.logs import Log, Play, read_log
from sim.variants.catalogue import built_in_files, own_files
from sim.variants.titles import is_akin, printed_title, spellings
from sim.variants.variant import Variant

MOST_NAMED = 8


@dataclass
class Matched:
    """The `usable` plays, each with its variant, and those that were left out."""

    untimed: int
    usable: list[tuple[Play, Variant]] = field(default_factory=list)
    unusable: list[Play] = field(default_factory=list)
    of_other_games: int = 0


class _Titles:
    """Finds the design that a title means: the one that was given, or any in the catalogue."""

    def __init__(self, game: Any, titles: Sequence[str], options: Options) -> None:
        self.game, self.own = game, list(titles)
        self.files = built_in_files() | own_files()
        self.given = Variant.of(game, options.params, None) if game else None
        if self.given and not titles:
            name, file = self.given.design.name, self.given.design._file
            filed = [n for n, path in self.files.items() if str(path.resolve()) == str(file)]
            printed = printed_title(self.files[filed[0]] if filed else file)
            # A revision's file may open with the title of the game that it revises.
            is_anothers = any(spellings(printed) & spellings(n) for n in self.files if n != name)
            self.own = [name, *filed, *[printed] * (bool(printed) and not is_anothers)]
        known = [(title, game) for title in self.own]
        if not game:
            known = [(name, name) for name in self.files]
            known += [(printed_title(file), name) for name, file in self.files.items()]
        self.sources = {s: source for title, source in reversed(known) for s in spellings(title)}

    def source_of(self, written: str) -> Any:
        title = _split(written)[0]
        if title in self.own:
            return self.game
        if not self.game and title in self.files:
            return title
        found = sorted(spellings(title) & self.sources.keys(), key=len)
        return self.sources[found[-1]] if found else None

    def could_be_a_working_title(self, title: str) -> bool:
        """Not if it is a sequel's, or that of another design which this one does not revise."""
        assert self.given
        kin = [name.rpartition("/")[2] for name in self.given.lineage]
        if any(spellings(title) & spellings(name) for name in kin):
            return True
        is_listed = any(spellings(title) & spellings(name) for name in self.files)
        is_a_rival = is_listed and self.given.design.name in self.files
        return not is_a_rival and not any(is_akin(title, own) for own in self.own)


def _split(written: str) -> tuple[str, str]:
    """`hop:length=12` has settings, where `Hop: The Sequel` is one title."""
    title, _, settings = written.partition(":")
    return (title.strip(), settings) if re.match(r"[^=:]+=", settings) else (written, "")


def match(file: DataFile, game: Any, titles: Sequence[str], options: Options) -> Matched:
    """`titles` are what the log calls `game`. Without any, it is known by its own names."""
    finder = _Titles(game, titles, options)
    log = read_log(file, lambda title: finder.source_of(title) is not None)
    written = {_split(title)[0] for title in [*(p.game for p in log.plays), *log.untimed]} - {""}
    others = {title for title in written if finder.source_of(title) is None}
    if game and not titles and _is_of_one_game(written, others, finder):
        notify(f"Took the log's one game, {min(others)}, for {finder.own[0]}.")
        finder.own, others = [*finder.own, *others], set()

    matched, made = Matched(len(log.untimed)), dict[tuple[Any, ...], Variant | str]()
    for play in log.plays:
        title, settings = _split(play.game)
        if title in others:
            matched.of_other_games += 1
            continue
        if not title and (others or not game) and not play.problem:
            play = play._replace(problem="no game is named. Add a game column, or --game.")
            if written:
                play = play._replace(problem="no game is named, and the log has others. Name it.")
        if not play.problem:
            key = finder.source_of(title) if title else game, settings, play.players
            if key not in made:
                made[key] = _variant(*key, options)
            if isinstance(variant := made[key], Variant):
                matched.usable.append((play, variant))
                continue
            play = play._replace(problem=variant)
        matched.unusable.append(play)
    if not matched.usable:
        raise _nothing_to_fit(file, log, matched, others, finder)
    if matched.of_other_games:
        notify(f"Left out plays of other games: {_some(others, finder.own)}.")
    return matched


def _is_of_one_game(written: set[str], others: set[str], finder: _Titles) -> bool:
    if not others or others != written or min(others).isdigit():
        return False
    is_one = all(spellings(title) & spellings(min(others)) for title in others)
    return is_one and finder.could_be_a_working_title(min(others))


def _variant(source: Any, settings: str, players: int | None, options: Options) -> Variant | str:
    """Or why there is none."""
    try:
        own = parse_settings(split_commas(settings)) | ({"players": players} if players else {})
        return Variant.of(source, options.params | own, options.bots).changed(own)
    except DesignError:
        raise
    except InputError as error:
        return str(error)


def _some(titles: set[str], own: Sequence[str]) -> str:
    """The likeliest to be the design's come first."""
    ranked = sorted(titles, key=lambda t: (not any(is_akin(t, name) for name in own), t))
    more = f" and {len(ranked) - MOST_NAMED:,} more" * (len(ranked) > MOST_NAMED)
    return "; ".join(title[:60] for title in ranked[:MOST_NAMED]) + more


def _nothing_to_fit(
    file: DataFile, log: Log, matched: Matched, others: set[str], finder: _Titles
) -> InputError:
    of_it = [play for play in matched.unusable if play.game or not others]
    if of_it:
        return none_usable(file.name, of_it)
    lack = f"{file.name} has no timed game of {'that' if finder.game else 'a known'} design."
    if not others or any(title and _split(title)[0] not in others for title in log.untimed):
        return InputError(f"{lack} Fill in how long its plays took: 0 means untimed.")
    if all(title.isdigit() for title in others):
        found = f"It knows its games only by number: {_some(others, [])}."
    else:
        found = f"Its games are {_some(others, finder.own)}."
    how = "--title" if finder.game else "--title, and name the design with --game"
    return InputError(f"{lack} {found} Say which is yours with {how}.")


def none_usable(name: str, plays: Sequence[Play]) -> InputError:
    first = f"{plays[0].where}: {plays[0].problem}"
    return InputError(first + f" No other play in {name} can be used either." * (len(plays) > 1))
