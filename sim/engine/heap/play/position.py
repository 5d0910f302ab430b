"""A position in a heap. The rules run as they stand, with it as their table's host."""

from collections.abc import Sequence
from typing import Any

from sim.bots.spec import Scripted
from sim.engine import position as actions
from sim.engine.heap import values as v
from sim.engine.heap.classes import Specialised
from sim.engine.heap.marks import stands_for
from sim.engine.heap.play.bond import BondView, option_mark
from sim.engine.heap.play.digest import digest
from sim.engine.heap.runtime import arrays, calling, copying, entry, inquiry
from sim.engine.heap.runtime.arrays import peek, poke
from sim.engine.heap.runtime.memory import stop
from sim.engine.heap.runtime.outside import in_python
from sim.engine.interpreted.table import Options
from sim.engine.restraint import narrowed
from sim.engine.script import codes
from sim.engine.script.position import ScriptPosition
from sim.engine.script.turns import whole_game
from sim.engine.traits import Traits
from sim.rules.dice import mix
from sim.rules.game import Game, overrides
from sim.rules.limits import LEGAL_MOVES, MOVES_A_GAME
from sim.rules.state import Shared

# The numbers of a table that the play loop and the bots read.
MIRRORED = "seat owner turn dice over fresh stage outcome ending winners out real".split()
_RUNS_THE_RULES = (actions.START, actions.OPEN_TURN, actions.PLAY, actions.PLAYOUT)
_CODE_OF, _FIRST_PLACE = v.Foreign(codes.code_of), mix(-2)


class Mirror(Shared):
    """The addresses of a packed table's numbers and arrays, and of the list of moves beside it.

    The word at `watching` is set if some bot looks ahead, and so must know of any secrets.
    """

    NAMES = (*MIRRORED, *"scores roles teams count tied listed answers secrets watching".split())

    def __init__(self, addresses: dict[str, int], bond: int) -> None:
        vars(self).update({name: addresses[name] for name in self.NAMES}, bond=BondView(bond))


@stands_for(codes.code_of)
def code_of(option: Any, place: int) -> int:
    if type(option) is int and -codes.WHOLE < option < codes.WHOLE:
        return option
    code = _FIRST_PLACE if inquiry.is_only_itself(option) else in_python(_CODE_OF, (option, 0))
    return mix(-place - 2) if code == _FIRST_PLACE else code


class HeapPosition:
    """`stack` has the frames of the calls that have paused. In a playout, none needs to.

    `all_options` are the table's own, while a restriction has narrowed them.
    """

    game: Any
    stack: list[Any]
    all_options: list[Any] | None
    _codes: list[int] | None
    bots: tuple[Any, ...]
    # It would inherit much besides these, all of which would be compiled.
    count_turn: Any = ScriptPosition.count_turn
    standing: Any = ScriptPosition.standing
    codes: Any = ScriptPosition.codes
    look_for_secrets: Any = ScriptPosition.look_for_secrets
    look_at_piles: Any = ScriptPosition.look_at_piles
    imagine_parts: Any = ScriptPosition.imagine_parts
    _imagine_sealed: Any = ScriptPosition._imagine_sealed

    def __init__(self, game: Game, table: Any, traits: Traits, scripts: Sequence[Scripted]) -> None:
        self.game, self.table, table.host = game, table, self
        self.secrets = self.declares_secrets = traits.secrets
        self.reads_turn, self.has_identity = traits.reads_turn, overrides(type(game), "identity")
        self.stack, self._codes, self._keepers, self.all_options = [], None, (), None
        self.is_choosing = self.may_hide = False
        self.moves_left, self.asks_what_is_known = -1, True
        self.bots = tuple(
            (
                Specialised(each.function, type(game)) if each.is_method else each.function,
                tuple(map(type, each.defaults.values())),
            )
            for each in scripts
        )

    # For the table

    def decide(self) -> int:
        if self.moves_left < 0:
            self.is_choosing = True
            return calling.pause()
        table, self.moves_left = self.table, self.moves_left - 1
        if table.piles is not None:
            table.piles.settle()
        if self.moves_left == 0 or table.open_loops:
            stop("a playout that does not end, or a loop over each_at_once that is left early")
        return table.below(len(table.options))

    def open_turn(self) -> None:
        if self.moves_left < 0 or copying.is_due() or self.table.open_loops:
            calling.pause()
        self.count_turn()
        self.table.opening_dice = self.table.dice

    # For the entry

    def act(self, mirror: Any, action: int, argument: int) -> int | None:
        table = self.table
        if self.moves_left >= 0:
            return self._play_out(None)
        table.real, table.dice = peek(mirror.real) & 1 == 1, peek(mirror.dice)
        if peek(mirror.over) & 1 and not table.over:
            table.end(peek(mirror.outcome), peek(mirror.ending))
        if action == actions.PLAY:
            self._run(self.codes().index(argument))
        elif action == actions.OPEN_TURN:
            self._run(None)
        elif action == actions.LIST_MOVES:
            self._list_moves(mirror)
        elif action == actions.PLAYOUT and not table.over:
            self.moves_left = MOVES_A_GAME
            if table.piles is not None and not self.asks_what_is_known:
                table.piles.catch_up()
                table.piles._moment = None
            return self._play_out(self.decide() if self.is_choosing else None)
        elif action == actions.IMAGINE:
            self._imagine(argument)
        elif action == actions.ASK:
            return self._advise(mirror, argument)
        elif action == actions.STANDING:
            arrays.poke_float(mirror.answers, self.standing(argument))
        elif action == actions.IDENTITY:
            game = self.game.identity(table) if self.has_identity else self.game
            return digest((table, game, table.turn if self.reads_turn else 0, self.stack), {})
        elif action == actions.START:
            table.roles[:] = [peek(mirror.roles + 8 * seat) for seat in range(table.players)]
            entry.begin(self.stack, whole_game, self.game, table)
        elif action == actions.FINISH:
            self.game.finish(table)
            table.take_in_lists()
        elif action == actions.NARROW:
            return self._narrow(mirror, argument)
        elif action == actions.WIDEN:
            table.options, self.all_options, self._codes = self.all_options, None, None
            self._list_moves(mirror)
        return 0

    def wants_collecting(self, mirror: Any, action: int, has_ended: bool) -> bool:
        """Also if a pile that the rules have dropped would otherwise still be reckoned with."""
        table, piles = self.table, self.table.piles
        if has_ended and action not in _RUNS_THE_RULES:
            stop("a change of turn after the end")
        if table.over or self.moves_left >= 0 or action not in _RUNS_THE_RULES:
            return False
        self.may_hide = self.is_choosing and not self.secrets and peek(mirror.watching) != 0
        if self.is_choosing and piles is not None:
            if piles.has_opened and table.real:
                return True
            piles.settle()
            if self.may_hide and piles.secret:
                return True
            self.may_hide = self.may_hide and table.sealed is not None
        return copying.is_due()

    def report(self, mirror: Any, action: int) -> None:
        table = self.table
        poke(mirror.dice, table.dice)
        is_within = self.is_choosing and table.real and not peek(mirror.watching)
        if table.open_loops and not is_within and (table.real or not table.over):
            stop("a loop over each_at_once that is left early")
        if action in _RUNS_THE_RULES or action == actions.FINISH:
            if self.may_hide:
                self.look_for_secrets()
            elif self.is_choosing and table.piles is not None:
                table.piles.settle()
            self.may_hide = False
            self._mirror(mirror)

    # The work

    def _run(self, answer: Any) -> None:
        self._codes, self.is_choosing = None, False
        entry.go_on(self.stack, answer)

    def _play_out(self, answer: Any) -> int | None:
        self._run(answer)
        return 0 if self.table.over or self.table.open_loops else None

    def _imagine(self, seat: int) -> None:
        self.imagine_parts(seat)
        self.game.imagine(seat, self.table)
        if sealed := self.table.sealed:
            self._imagine_sealed(sealed, seat)

    def _list_moves(self, mirror: Any) -> None:
        if len(listed := self.codes()) > LEGAL_MOVES:
            stop("too many options")
        for at, code in enumerate(listed):
            poke(mirror.listed + 8 * at, code)
        poke(mirror.count, len(listed))
        poke(mirror.tied, 0)

    def _narrow(self, mirror: Any, move: int) -> int:
        """How many options are left, or 0 if this move stands."""
        table, listed, offered = self.table, self.codes(), self.table.options
        if allowed := narrowed(mirror.bond, table, offered, listed.index(move), option_mark):
            self.all_options, table.options = offered, [offered[at] for at in allowed]
            self._codes = [listed[at] for at in allowed]
            self._list_moves(mirror)
        return len(allowed)

    def _advise(self, mirror: Any, bot: int) -> int:
        """As `PythonPosition.advise` does, on this copy."""
        table, dice, offered, listed = self.table, self.table.dice, self.table.options, self.codes()
        table.sealed = None
        if self.declares_secrets:
            self._imagine(table.seat)
        else:
            self.imagine_parts(table.seat)
            table.dice = dice
        function, kinds = self.bots[bot]
        given = [kind(arrays.peek_float(mirror.answers + 8 * at)) for at, kind in enumerate(kinds)]
        answer = function(self.game, Options(offered), table, *given)
        if self.all_options is not None and answer not in offered:
            return listed[(dice >> 30) * len(listed) >> 32]
        return listed[offered.index(answer)]

    def _mirror(self, mirror: Any) -> None:
        table = self.table
        poke(mirror.seat, table.seat)
        poke(mirror.owner, table.owner)
        poke(mirror.turn, table.turn)
        poke(mirror.over, table.over)
        poke(mirror.fresh, table.fresh)
        poke(mirror.stage, table.stage)
        poke(mirror.outcome, table.outcome)
        poke(mirror.ending, table.ending)
        poke(mirror.winners, table.winners)
        poke(mirror.out, table.out)
        poke(mirror.secrets, self.secrets)
        scores, roles, teams = table._own_arrays
        if table.scores is not scores or table.roles is not roles or table.teams is not teams:
            scores = table._as_array(table.scores, True)
            roles, teams = table._as_array(table.roles, False), table._as_array(table.teams, False)
        arrays.poke_all(mirror.scores, scores)
        arrays.poke_all(mirror.roles, roles)
        arrays.poke_all(mirror.teams, teams)
