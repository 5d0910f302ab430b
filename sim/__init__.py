"""playtest: write a tabletop game's rules once, and learn how it plays.

Names load on first use, so that `playtest --help` needs none of the heavy libraries.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sim.engine.sandbox import Sandbox as Sandbox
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
    from sim.study.calibrate import calibrate as calibrate
    from sim.study.catalogue import design as design
    from sim.study.check import check as check
    from sim.study.compare import compare as compare
    from sim.study.listing import games as games
    from sim.study.listing import show as show
    from sim.study.review import review as review
    from sim.study.runs import run as run
    from sim.study.seated import play as play
    from sim.study.solve import solve as solve
    from sim.study.starting import new as new
    from sim.study.stored import load as load
    from sim.study.sweep import sweep as sweep
    from sim.study.tournament import ladder as ladder
    from sim.study.tournament import round_robin as round_robin
    from sim.study.tune import tune as tune
    from sim.study.watching import replay as replay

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
    "study.calibrate": "calibrate",
    "study.catalogue": "design",
    "study.check": "check",
    "study.compare": "compare",
    "study.listing": "games show",
    "study.review": "review",
    "study.runs": "run",
    "study.seated": "play",
    "study.solve": "solve",
    "study.starting": "new",
    "study.stored": "load",
    "study.sweep": "sweep",
    "study.tournament": "ladder round_robin",
    "study.tune": "tune",
    "study.watching": "replay",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(importlib.import_module(f"sim.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
