"""What people call the columns of a log."""

import re
from collections.abc import Sequence

from sim.rules.decks.headings import key_of, words_of
from sim.storage.logs.lengths import HOURS, MINUTES, SECONDS

# Each is likeliest first.
GAMES = (
    "game gamename gametitle boardgame gameplayed title item itemname objectname spiel jeu juego "
    "gioco"
).split()
GAME_IDS = "gamerefid gameid gameuuid objectid".split()
PLAYERS = (
    "players playercount numplayers numberofplayers noofplayers #players #ofplayers players# "
    "nplayers noplayers playerscount playernames seats spieler joueurs jugadores"
).split()
TURNS = "turns turncount numturns numberofturns #turns totalturns".split()
PLAY_IDS = "playid playuuid uuid".split()
STARTS = "start starttime started startedat begin began".split()
ENDS = "end endtime ended endedat finish finished finishtime stop stoptime".split()
IGNORED = "ignored ignore incomplete abandoned unfinished".split()

_UNITS = (
    dict.fromkeys("min mins minute minutes minuten minutos m mm".split(), MINUTES)
    | dict.fromkeys("sec secs second seconds s ss".split(), SECONDS)
    | dict.fromkeys("h hh hr hrs hour hours".split(), HOURS)
)
_LENGTHS = set(
    "duration length playtime gametime elapsed stopwatch dauer spieldauer duree duracion "
    "durata duracao".split()
)
_FILLERS = set("play played playing game total in of the taken actual session time".split())
# How surely a heading names a game's length.
NO, BARE_TIME, UNIT_ALONE, LENGTH, IN_MINUTES, EXACT = range(6)


def column_for(names: Sequence[str], titles: dict[str, str]) -> str:
    """The first of these that the header has. `titles` are its headings as typed."""
    columns = {key_of(title): column for column, title in reversed(titles.items())}
    return next((columns[name] for name in names if name in columns), "")


def length_rank(title: str) -> int:
    """`Play time (min)` is a game's length, and `Setup minutes` or `Min players` is not."""
    words = _words(title)
    if words == ["minutes"]:
        return EXACT
    units = [word for word in words if word in _UNITS]
    if not words or set(words) - _LENGTHS - _FILLERS - set(units):
        return NO
    # `minPlayTime` is what the box says, and `M` could be anything.
    if (words[0] == "min" and len(words) > 1 and words[1] != "played") or len(words[0]) == 1:
        return NO
    if units and unit_of(title) == MINUTES:
        return IN_MINUTES
    if set(words) & _LENGTHS or ("time" in words and len(words) > 1):
        return LENGTH
    return UNIT_ALONE if units else BARE_TIME if words == ["time"] else NO


def _words(title: str) -> list[str]:
    """`durationMin` is two words in any case."""
    return words_of(re.sub("(?i)(duration|length|time)", r"\1 ", title))


def unit_of(title: str) -> float:
    return next((_UNITS[word] for word in _words(title) if word in _UNITS), MINUTES)


def is_a_seat(title: str) -> bool:
    return bool(re.fullmatch(r"(player|p)\d+(name)?", key_of(title)))
