"""playtest: write a tabletop game's rules once, and learn how it plays.

Names load on first use, so that `playtest --help` needs none of the heavy libraries.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sim.errors import DesignError as DesignError
    from sim.errors import InputError as InputError
    from sim.rules.declarations import Ending as Ending
    from sim.rules.declarations import Measure as Measure
    from sim.rules.declarations import Role as Role
    from sim.rules.declarations import Rule as Rule
    from sim.rules.declarations import Tag as Tag
    from sim.rules.declarations import bot as bot
    from sim.rules.declarations import preset as preset
    from sim.rules.files import DataFile as DataFile
    from sim.rules.files import read_table as read_table
    from sim.rules.game import EVERYONE as EVERYONE
    from sim.rules.game import Game as Game
    from sim.rules.moves import Moves as Moves
    from sim.rules.parameters import assumed as assumed
    from sim.rules.parameters import data_file as data_file
    from sim.rules.parameters import param as param
    from sim.rules.picture import Picture as Picture
    from sim.rules.prompt import Components as Components
    from sim.rules.prompt import Prompt as Prompt
    from sim.rules.state import Shared as Shared
    from sim.rules.state import fixed as fixed
    from sim.rules.state import scratch as scratch
    from sim.rules.table import Table as Table

__version__ = "0.1.0"

_HOMES = {
    "errors": "DesignError InputError",
    "rules.declarations": "Ending Measure Role Rule Tag bot preset",
    "rules.files": "DataFile read_table",
    "rules.game": "EVERYONE Game",
    "rules.moves": "Moves",
    "rules.parameters": "assumed data_file param",
    "rules.picture": "Picture",
    "rules.prompt": "Components Prompt",
    "rules.state": "Shared fixed scratch",
    "rules.table": "Table",
    "engine.sandbox": "Sandbox",
    "study.runs": "run",
    "study.solve": "solve",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(importlib.import_module(f"sim.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
