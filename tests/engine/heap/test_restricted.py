"""Restricted play, on a heap and in Python."""

import numpy as np
import pytest

from sim import Game, bot
from sim.clock.pace import Pace
from sim.engine.choice import COMPILE
from sim.engine.restraint import FAVOUR, FORBID, Restriction
from sim.study.suspicions import change_in_wins
from sim.variants.variant import Variant
from sim.workers import experiments
from sim.workers.survey import survey
from sim.workers.worker import prepared
from tests.support import needs_compiler

pytestmark = [pytest.mark.slow, needs_compiler]
WORTH = {"gold": 3, "silver": 2, "lead": 1, "tin": 0}


class Metals(Game):
    """Each seat takes one metal from its hand, and the dearer wins."""

    players = 2

    def start(self, table):
        self.hands = [table.pile(list(WORTH), owner=seat) for seat in range(2)]

    def take_turn(self, table):
        table.scores[table.seat] = WORTH[table.choose(self.hands[table.seat], "a metal to take")]
        if table.seat == 1:
            table.best_score_wins()

    @bot(default=True)
    def stubborn(self, options, table):
        return "silver"

    @bot
    def brittle(self, options, table):
        return options[options.index("silver")]


def rows_of(variant, engine, restriction, games):
    given = variant.parcel, engine, restriction, 0, Pace(), 400, 0, games, float("inf")
    return experiments.restricted(*given)[0]


def forbid_python(monkeypatch):
    monkeypatch.setattr(experiments, "Restrainer", None)


@pytest.mark.parametrize(
    ("bots", "how", "answer", "expected"),
    [
        ("stubborn", FAVOUR, "gold", 0.5),
        ("stubborn", FAVOUR, "tin", -0.5),
        ("stubborn", FORBID, "gold", 0),
        ("greedy", FORBID, "gold", -0.5),
        ("mcts:200", FORBID, "gold", -0.5),
    ],
)
def test_machine_code_holds_the_seat_to_it(monkeypatch, bots, how, answer, expected):
    forbid_python(monkeypatch)
    restriction = Restriction(how, "a metal to take", answer)
    rows = rows_of(Variant.of(Metals, {}, bots), COMPILE, restriction, 40)
    assert change_in_wins(rows, None, 2, True).value == expected


@pytest.mark.parametrize("bots", ["stubborn", "brittle"])
def test_a_bot_that_cannot_do_without_its_answer_gets_the_same_other(bots):
    variant, restriction = (
        Variant.of(Metals, {}, bots),
        Restriction(FORBID, "a metal to take", "silver"),
    )
    ours, theirs = (rows_of(variant, engine, restriction, 60) for engine in (COMPILE, "python"))
    assert np.array_equal(ours, theirs) and set(ours[:, 1]) == {1, 2}


def test_the_next_ordinary_game_is_free():
    variant = Variant.of(Metals, {}, "stubborn")
    rows_of(variant, COMPILE, Restriction(FAVOUR, "a metal to take", "gold"), 2)
    [batch] = prepared(variant.parcel, COMPILE, 0).runner.play(0, 0, 8, Pace())
    assert (batch.scores == WORTH["silver"]).all()


@pytest.mark.parametrize(
    ("name", "settings", "bots"),
    [
        ("love-letter", {"tokens": 1}, None),
        ("love-letter", {"players": 2, "tokens": 1}, "mcts:5"),
        ("sushi-go", {"players": 2, "rounds": 1}, None),
    ],
)
def test_both_engines_give_the_same_rows(monkeypatch, name, settings, bots):
    variant = Variant.of(name, settings, bots)
    restrictions = [
        Restriction(how, offer.question, offer.answer, offer.grain, times, offer.opening)
        for offer in survey(variant.parcel, 0, Pace(), 10, float("inf")).offers[::4]
        for how, times in ((FAVOUR, 0), (FAVOUR, 1), (FORBID, 0))
    ]
    theirs = [rows_of(variant, "python", each, 6).tolist() for each in restrictions]
    forbid_python(monkeypatch)
    assert [rows_of(variant, COMPILE, each, 6).tolist() for each in restrictions] == theirs
    assert any(rows != theirs[0] for rows in theirs)
