"""Makes the positions and compiled objects that playing and solving work on."""

import contextlib
import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from sim.bots.spec import MOST_SETTINGS, Bot, Scripted
from sim.engine.interpreted.match import PythonMatch
from sim.engine.interpreted.position import PythonPosition, PythonRacingPosition, Tools
from sim.engine.interpreted.table import PythonLog, PythonTable
from sim.engine.match import Match
from sim.engine.mistakes import blamed_on
from sim.engine.native.cache import Compiled
from sim.engine.native.handle import Handle
from sim.engine.native.layout import NotNative, Packer
from sim.engine.native.source import Reach, function_of, methods, names_reached
from sim.engine.position import Position, compiled_class
from sim.engine.script.marking import MarkingTable
from sim.engine.script.match import ScriptMatch
from sim.engine.script.position import ScriptPosition
from sim.engine.script.table import ScriptTable
from sim.engine.slips import require_no_slip
from sim.engine.traits import hooks, traits_of, whole_survey
from sim.engine.translation.position import TranslatedHandle
from sim.engine.translation.table import TranslatedTable
from sim.engine.translation.translated import Translated
from sim.engine.translation.trial import Trial
from sim.engine.watchdog import stopped_if_stuck
from sim.errors import DesignError, InputError
from sim.rules.decks.deck import open_deck
from sim.rules.declarations import Measure, Role, Rule, Tag
from sim.rules.dice import mix
from sim.rules.files import DataFile
from sim.rules.game import (
    Game,
    card_names,
    declared,
    members,
    overrides,
    runs_top_to_bottom,
    secret_parts,
)
from sim.rules.log import Log
from sim.rules.piles import card_name
from sim.rules.state import parts, scratch
from sim.rules.table import UNSTATED, Table

MOST_CASTS, TRIAL_DEALS, MOST_CARDS = 50_000, 8, 1000


def new_game(design: type[Game], settings: dict[str, Any]) -> Game:
    """A design, set up and checked."""
    with blamed_on(design.name), stopped_if_stuck(f"Setting up {design.name}"):
        game = design(**settings)
    if not hasattr(game, "_settings"):
        raise DesignError(f"A mistake in {design.name}: it defines __init__. Name that setup.")
    require_no_slip(game)
    if whole_survey(game).names & {"pile", "hands"}:
        game._settings.pile_cards = _cards_dealt(game)
        _open_later_decks(game)
    return game


def _open_later_decks(game: Game) -> None:
    """A pile that is made in mid-game is first read by a worker, which says nothing of how."""
    makers = [f.__code__.co_names for f in whole_survey(game).functions]
    makers = [names for names in makers if "pile" in names and "read_table" not in names]
    for name, value in game._settings.values.items():
        if isinstance(value, DataFile) and any(name in names for names in makers):
            with contextlib.suppress(InputError):
                open_deck(value)


def _cards_dealt(game: Game) -> list[str]:
    """The kinds of card in the piles that a game has made by its first choice."""
    shop, names = Workshop(game, [], native=False), dict[str, None]()
    with blamed_on(game.name), stopped_if_stuck(f"Dealing {game.name}"):
        for deal in range(TRIAL_DEALS):
            position = shop.position()
            position.table.dice, position.table.roles[:] = mix(deal), casts_of(game)[0]
            position.start()
            if position.table.fresh and not position.table.over:
                position.open_turn()
            if piles := position.table.piles:
                names |= dict.fromkeys(map(card_name, piles.kinds()))
    return list(names)[:MOST_CARDS]


def new_log(game: Game, kind: type[Log]) -> Log:
    rules, measures, tags = (len(declared(type(game), each)) for each in (Rule, Measure, Tag))
    log = kind(rules, measures, tags, len(names := card_names(game)), game.players)
    log.card_columns = {name: column for column, name in enumerate(names)}
    return log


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

    on_heap = False

    def __init__(self, game: Game, scripts: Sequence[Scripted], native: bool) -> None:
        self.game, self.scripts, self.native = game, list(scripts), native
        self.traits, self.key = traits_of(game), ""
        self.log = new_log(game, Log if native else PythonLog)
        self.top_to_bottom = runs_top_to_bottom(type(game))
        self._tools, self._answers = Tools(game, self.scripts), scratch(MOST_SETTINGS, float)
        self._prepare()

    def _prepare(self) -> None:
        game, native = self.game, self.native
        table: type[Table] = Table if native else PythonTable
        if self.top_to_bottom:
            table = TranslatedTable if native else ScriptTable
        self._table = table(game.players, self.log, game.cooperative, bool(game.low_score_wins))
        if isinstance(self._table, MarkingTable):
            self._table.marks_turns = overrides(type(game), "play_game")
        if native:
            self._refuse_if_not_compilable()
        if native and self.top_to_bottom:
            self._translate()
        elif native:
            self._kind = compiled_class(game, self.traits, self.scripts)
            unread = self._unread_attributes()
            self._packer = Packer(lambda owner: unread if isinstance(owner, Game) else set())

    def position(self, shelved: bool = False) -> Any:
        game, table = (self._tools.copier.copy(part, {}) for part in (self.game, self._table))
        if not self.native:
            racing = PythonRacingPosition if self.traits.races else PythonPosition
            kind = ScriptPosition if self.top_to_bottom else racing
            return kind(game, table, self.traits, self._answers, self._tools)
        if self.top_to_bottom:
            position: Position = self._translated.position(game, table, self._answers)
            handle: Handle = TranslatedHandle(position, self._packer, shelved)
        else:
            position = self._kind(game, table, self.traits, self._answers)
            handle = Handle(position, self._packer, shelved)
        self.key = self._packer.locate(position)[0].key
        return handle

    def match(self, positions: Sequence[Any], bots: Sequence[Bot], *rest: Any) -> Match:
        """The play loop that suits this engine, design and line-up."""
        kind = Match if self.native else ScriptMatch if self.top_to_bottom else PythonMatch
        return kind(positions, self.log, bots, self.scripts, *rest)

    def _translate(self) -> None:
        python = Workshop(self.game, [], native=False)
        with stopped_if_stuck(f"Trying {self.game.name}"):
            trial = Trial(python.position, casts_of(self.game)[0])
        self._translated = Translated(self.game, self.scripts, self.traits, trial)
        self._packer = Packer()

    def _refuse_if_not_compilable(self) -> None:
        if self.top_to_bottom and whole_survey(self.game).names & {"pile", "hands"}:
            raise NotNative("it has piles or hands")
        keepers = len(self.traits.keepers)
        if keepers < len(secret_parts(self.game)) or whole_survey(self.game).may_make_secrets:
            raise NotNative("a part with secrets is not an attribute that setup makes")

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
        read = names_reached(design, hooks(design) | reach.names)
        constants = set(members(design)) - set(vars(self.game))
        return ({*design._parameters, *constants} - read) | {"_settings"}
