"""Makes the positions and compiled objects that playing and solving work on."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from sim.bots.spec import Scripted
from sim.engine.checked import CheckedTable
from sim.engine.mistakes import blamed_on
from sim.engine.native.cache import Compiled
from sim.engine.native.handle import Handle
from sim.engine.native.layout import Packer
from sim.engine.native.source import Reach, function_of, methods, names_reached
from sim.engine.position import HOOKS, position_class
from sim.errors import DesignError
from sim.rules import limits
from sim.rules.declarations import Measure, Role, Rule, Tag
from sim.rules.files import DataFile
from sim.rules.game import Game, card_names, declared, members
from sim.rules.log import Log
from sim.rules.state import Shared, clone, is_state, parts
from sim.rules.table import UNSTATED, Table

MOST_CASTS = 50_000


def new_game(design: type[Game], settings: dict[str, Any]) -> Game:
    """A design, set up and checked."""
    with blamed_on(design.name):
        game = design(**settings)
    if not hasattr(game, "_settings"):
        raise DesignError(f"A mistake in {design.name}: it defines __init__. Name that setup.")
    arrays = list(_state_arrays(game, "self", set()))
    limits.within(sum(a.nbytes for _, a in arrays), limits.STATE_BYTES, "bytes of game state")
    for (name, array), (other_name, other) in itertools.combinations(arrays, 2):
        if array is not other and np.shares_memory(array, other):
            raise DesignError(
                f"A mistake in {design.name}: {name} and {other_name} are views of one array, "
                "which a copy would part. Keep one of them."
            )
    return game


def _state_arrays(owner: object, path: str, seen: set[int]) -> Iterator[tuple[str, np.ndarray]]:
    seen.add(id(owner))
    for name, value in vars(owner).items():
        if isinstance(value, np.ndarray) and is_state(value):
            yield f"{path}.{name}", value
    for name, part in parts(owner):
        if not isinstance(part, Shared) and id(part) not in seen:
            yield from _state_arrays(part, f"{path}.{name}", seen)


def new_log(game: Game) -> Log:
    rules, measures, tags = (len(declared(type(game), kind)) for kind in (Rule, Measure, Tag))
    return Log(rules, measures, tags, len(card_names(game)))


def casts_of(game: Game) -> np.ndarray:
    """The ways to seat the roles, or a large sample. Game i takes row i, round and round."""
    roles = len(declared(type(game), Role))
    if roles == 0:
        return np.full((1, game.players), UNSTATED)
    pool = list(range(roles)) * -(-game.players // roles)
    shuffler = np.random.RandomState(0)
    if math.perm(len(pool), game.players) <= MOST_CASTS:
        casts = sorted(set(itertools.permutations(pool, game.players)))
    else:
        draws = np.argsort(shuffler.rand(MOST_CASTS, len(pool)))[:, : game.players]
        casts = list(map(tuple, np.array(pool)[draws].tolist()))
    varied = [cast for cast in casts if len(set(cast)) == min(roles, game.players)]
    # Shuffled, so that a short study does not favour the first role in the first seat.
    return shuffler.permutation(np.array(varied))


class Workshop:
    """Gives Python objects, or their stand-ins in machine code. Raises `NotNative` if it cannot."""

    def __init__(self, game: Game, scripts: Sequence[Scripted], native: bool) -> None:
        self.game, self.scripts, self.native = game, list(scripts), native
        self.log = new_log(game)
        self.key = ""
        self._kind = position_class(game, self.scripts)
        self._table = (Table if native else CheckedTable)(game.players, self.log, game.cooperative)
        self._answers: np.ndarray | None = None
        unread = self._unread_attributes() if native else set()
        self._packer = Packer(lambda owner: unread if isinstance(owner, Game) else set())

    def position(self, shelved: bool = False) -> Any:
        position = self._kind(clone(self.game), clone(self._table), self._answers)
        self._answers = position.answers
        if not self.native:
            return position
        handle = Handle(position, self._packer, shelved)
        self.key = self._packer.locate(position)[0].key
        return handle

    def driver(self, target: Any) -> Any:
        """Something with the target's `dispatch`."""
        return Compiled(self._packer.pack(target)) if self.native else target

    def _unread_attributes(self) -> set[str]:
        """Parameters and constants that only set-up reads. Their types then never matter."""
        design, reach = type(self.game), Reach()
        reach.add([script.function for script in self.scripts])
        for _, part in parts(self.game):
            if not isinstance(part, DataFile):
                reach.add([function_of(method) for method in methods(type(part)).values()])
        read = names_reached(design, HOOKS | reach.names)
        constants = set(members(design)) - set(vars(self.game))
        return ({*design._parameters, *constants} - read) | {"_settings"}
