"""The table of a design whose rules run top to bottom."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sim.engine.interpreted.table import PythonTable
from sim.engine.script.marking import CHOSEN, NOTHING, MarkingTable
from sim.rules import log as acts
from sim.rules.digests import are_alike, fingerprint
from sim.rules.piles import card_name
from sim.rules.piles.offers import own_cards
from sim.rules.questions import may_be_a_play

CANNOT_PAUSE = (
    "{} is called where the rules cannot be stopped for a bot to think. Call it from start, "
    "take_turn or play_game, or from a function that they hand `table` to, and not within try, "
    "with, a generator, a property, __init__, or a lambda given to map, min or the like. The "
    "design must be in a file or a notebook cell"
)


class Over(BaseException):
    """The game has ended, so the rules go no further."""


@dataclass
class Sealed:
    """An `all_choose` under way. `again` works the options out afresh, where that can be done."""

    options: list[list[Any]]
    answers: list[Any]
    again: Any
    seat: int
    owner: int


class ScriptTable(MarkingTable, PythonTable):
    """With a `host`, the rules run as they stand, and it answers each choice on the spot.

    Without one they are `stepping`, and the position that runs them takes each call that pauses.
    With `marks_turns`, as in `play_game`, a change of turn is such a call.
    """

    derived = (
        *PythonTable.derived,
        "host",
        "stepping",
        "opening_dice",
        "phase_before",
        "hides_choice",
    )

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.host: Any = None
        self.stepping = self.starting = self.marks_turns = self.given = self.hides_choice = False
        self.options: list[Any] = []
        self.sealed: Any = None
        self.mover = self.opening_dice = self.phase_before = 0
        self.busy = NOTHING

    def copy_from(self, other: Any, seen: dict[int, Any]) -> None:
        super().copy_from(other, seen)
        self.host, self.stepping = None, False

    # Choices

    def choose(self, options: Any, question: str = "", seat: int | None = None) -> Any:
        if (host := self.host) is None:
            raise RuntimeError(CANNOT_PAUSE.format("table.choose"))
        if self.fresh:
            self.wait()
        self.ask(options, question, seat)
        return self.answer(host.decide())

    def ask(self, options: Any, question: str = "", seat: int | None = None) -> None:
        if self.over:
            raise Over
        if not (listed := listing(options)):
            raise ValueError(
                "table.choose was given no options. Test for that first, or add one such as None"
            )
        if type(question) is not str:
            raise TypeError("table.choose takes a list of options, a question in words, and seat=")
        if self.scores is not self._own_arrays[0] or self.teams is not self._own_arrays[2]:
            self.take_in_lists()
        self.options, self.question, self.mover = listed, question, self.seat
        if seat is not None:
            self.seat = self.checked(seat)

    def answer(self, place: int) -> Any:
        options = self.options
        if self.real and self.piles is not None:
            note_cards_offered(self, options, place)
        self.seat, self.question, self.busy, self.options = self.mover, "", CHOSEN, []
        return options[place]

    def all_choose(self, options_by_seat: Any, question: str = "") -> list[Any]:
        if self.host is None:
            raise RuntimeError(CANNOT_PAUSE.format("table.all_choose"))
        return choose_sealed(self, options_by_seat, question)

    def by_seat(self, options: Any) -> list[list[Any]]:
        if isinstance(options, dict):
            strangers = [self.checked(seat) for seat in options]
            options = [options[seat] if seat in strangers else () for seat in range(self.players)]
        listed = [[] if each is None else listing(each) for each in options]
        if len(listed) != self.players:
            raise ValueError("table.all_choose needs a list of options for each seat, in order")
        return listed

    def next_chooser(self) -> bool:
        """Pass over the seats with no option. In `play_game`, the next one gets a turn."""
        options, answers = self.sealed.options, self.sealed.answers
        while len(answers) < self.players and not options[len(answers)]:
            answers.append(None)
        if len(answers) < self.players:
            self.turn_to_chooser(len(answers))
        return len(answers) < self.players

    # Turns

    def next_seat(self) -> None:
        self._change_turn(self.after(self.owner), False)

    def give_turn(self, seat: int) -> None:
        self._change_turn(self.checked(seat), True)

    def _change_turn(self, seat: int, given: bool) -> None:
        if self.over:
            raise Over
        pauses = self.marks_turns and not self.starting
        if pauses and self.stepping:
            raise RuntimeError(CANNOT_PAUSE.format("A change of turn"))
        self.move_turn(seat, given)
        if pauses and self.host is not None:
            self.wait()

    def wait(self) -> None:
        """Let the turn that is due begin."""
        if self.fresh and not self.over:
            self.host.open_turn()
        if self.over:
            raise Over


def note_cards_offered(table: ScriptTable, options: list[Any], place: int) -> None:
    if not (any(map(table.piles.holds, options)) and may_be_a_play(table.question)):
        return
    columns = table.log.card_columns
    for card in own_cards(table.piles, table.seat, options):
        if (column := columns.get(card_name(card))) is not None:
            table.card_offered(column, card is options[place])


def listing(options: Any) -> list[Any]:
    """Each option once, and a set's in an order that is the same in any process."""
    if type(options) is not list:
        if isinstance(options, str) or not hasattr(options, "__iter__"):
            raise TypeError(f"the options must be a list, such as ['yes', 'no'], not {options!r}")
        if isinstance(options, set | frozenset):
            return sorted(options, key=_steady)
        options = options.tolist() if isinstance(options, np.ndarray) else list(options)
    try:
        distinct = list(dict.fromkeys(options))
    except TypeError as error:
        raise TypeError(
            f"an option must be a value that cannot change ({error}). Make it a tuple, or a "
            "dataclass with frozen=True, or choose among names or numbers"
        ) from None
    if len(distinct) < len(options):
        firsts = dict(zip(distinct, distinct))
        for option in options:
            if not are_alike(first := firsts[option], option):
                raise ValueError(
                    f"the options {first!r} and {option!r} are equal to Python, so a bot could not "
                    "tell them apart. Offer values that differ, such as words, None, or "
                    "dataclasses that compare every field"
                )
    return distinct


def _steady(option: Any) -> tuple[Any, ...]:
    if isinstance(option, int | float | np.number):
        return 0, option
    if isinstance(option, str):
        return 1, option
    if isinstance(option, tuple):
        return 2, [_steady(item) for item in option]
    return 3, fingerprint(option)


def choose_sealed(
    table: ScriptTable, options_by_seat: Any, question: str = "", again: Any = None
) -> list[Any]:
    """Like a design's own rules, this runs as it stands or in steps."""
    table.wait()
    table.sealed = Sealed(table.by_seat(options_by_seat), [], again, table.seat, table.owner)
    table.phase_before = table.log.phase
    if table.phase_before == acts.IN_TURN:
        table.together()
    while table.next_chooser():
        table.wait()
        seat = len(table.sealed.answers)
        answer = table.choose(table.sealed.options[seat], question, seat)
        table.sealed.answers.append(answer)
    if table.real:
        table.log.phase = table.phase_before
    sealed, table.sealed = table.sealed, None
    table.seat, table.owner = sealed.seat, sealed.owner
    return sealed.answers
