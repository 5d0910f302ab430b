"""The plays in an export of the BG Stats app (JSON) or of BoardGameGeek (XML)."""

import io
import json
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from sim.errors import InputError
from sim.rules import limits
from sim.rules.files import DataFile, Row
from sim.storage.logs.lengths import length_of
from sim.storage.logs.play import Log, Play

_YES = ("1", "true", "yes", "y", "x", "wahr", "vrai")


def is_yes(value: object) -> bool:
    return str(value).strip().casefold() in _YES


def several_in_one(quantity: str) -> str:
    if not quantity.strip().isdecimal() or quantity.strip().lstrip("0") in ("", "1"):
        return ""
    return f"it is {quantity} games in one entry, and the time may be of one or of all."


def from_bg_stats(file: DataFile) -> Log:
    try:
        export = json.loads(file.text())
        games = [game for game in export["games"] if isinstance(game, dict)]
        names = {str(game.get("id")): str(game.get("name") or "") for game in games}
        plays = export["plays"]
        if not isinstance(plays, list):
            raise TypeError
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{file.name} is not a BG Stats export with games and plays. Export it again."
        ) from None
    limits.within(len(plays), limits.TABLE_ROWS, f"plays in {file.name}")
    return Log.of(
        _in_json(f"{file.name}, play {n}", play, names) for n, play in enumerate(plays, 1)
    )


def _in_json(where: str, play: Any, names: dict[str, str]) -> Play:
    if not isinstance(play, dict):
        return Play(where, 0, problem="it is no play. Export the file again.")
    title = names.get(str(play.get("gameRefId")), "")
    if is_yes(play.get("ignored")) or is_yes(play.get("incomplete")):
        return Play(where, 0, title)
    listed = play.get("playerScores")
    seats = [seat for seat in listed if isinstance(seat, dict)] if isinstance(listed, list) else []
    new = any(is_yes(seat.get("newPlayer")) for seat in seats)
    return _timed(Play(where, 0, title, None, len(seats) or None, new), play.get("durationMin"))


def from_boardgamegeek(file: DataFile) -> Log:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    plays, tags = list[Play](), list[str]()
    try:
        for event, element in iterparse(io.StringIO(file.text().lstrip()), ("start", "end")):
            if event == "start":
                tags.append(element.tag)
                limits.within(len(tags), limits.TABLE_ROWS, f"XML elements in {file.name}")
            elif element.tag == "play":
                plays.append(_in_xml(f"{file.name}, play {len(plays) + 1}", element))
                element.clear()
    except DefusedXmlException:
        raise InputError(
            f"{file.name} declares XML entities, which are not read, and which BoardGameGeek's "
            "plays never have. Export it again."
        ) from None
    except ParseError as error:
        raise InputError(f"{file.name} is not whole XML: {error}. Export it again.") from None
    if "plays" not in tags:
        raise InputError(
            f"{file.name} is not a list of BoardGameGeek plays, which starts with <plays>. "
            "Export it again."
        )
    return Log.of(plays)


def _in_xml(where: str, play: Element) -> Play:
    title = next((item.get("name", "") for item in play.iter("item")), "")
    if is_yes(play.get("incomplete")):
        return Play(where, 0, title)
    seats = list(play.iter("player"))
    new = any(is_yes(seat.get("new")) for seat in seats)
    timed = _timed(Play(where, 0, title, None, len(seats) or None, new), play.get("length"))
    several = several_in_one(play.get("quantity", "")) if timed.minutes else ""
    return timed._replace(problem=several or timed.problem)


def _timed(play: Play, minutes: object) -> Play:
    try:
        row = Row(play.where, 0, {"its length": str(minutes or "")})
        length = length_of(row, "its length")
    except InputError:
        return play._replace(problem=f"{str(minutes)[:40]!r} is no game's length in minutes.")
    lost = "it is of no listed game. Export the file again." if not play.game else ""
    return play._replace(minutes=length.minutes, problem=lost if length.minutes else "")
