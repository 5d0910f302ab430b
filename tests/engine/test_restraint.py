import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import Game, bot
from sim.clock.pace import Pace
from sim.engine.restraint import FAVOUR, FORBID, NO_NUMBERS, Restriction, bound_seat, coarsened
from sim.study.suspicions import change_in_wins
from sim.variants.variant import Variant
from sim.workers.experiments import restricted

WORTH = {"gold": 3, "silver": 2, "lead": 1}


class Pick(Game):
    """Each seat takes one metal, and the dearer wins."""

    players = 2

    def take_turn(self, table):
        table.scores[table.seat] = WORTH[table.choose(list(WORTH), "a metal to take")]
        if table.seat == 1:
            table.best_score_wins()

    @bot(default=True)
    def modest(self, options, table):
        return "silver" if "silver" in options else "lead"

    @bot
    def stubborn(self, options, table):
        return "silver"


class PickByNumber(Game):
    players = 2

    def moves(self, legal, table):
        for worth in WORTH.values():
            legal.append(worth)

    def play(self, worth, table):
        table.scores[table.seat] = worth
        if table.seat == 1:
            table.best_score_wins()
        else:
            table.next_seat()

    def describe(self, worth, table):
        return next(metal for metal in WORTH if WORTH[metal] == worth)

    @bot(default=True)
    def modest(self, legal, table):
        return 2 if 2 in legal else 1

    @bot
    def stubborn(self, legal, table):
        return 2


def gain(design, bots, how, answer, games=40, **more):
    question = "a metal to take" if design is Pick else ""
    restriction = Restriction(how, question, answer, **more)
    parcel = Variant.of(design, {}, bots).parcel
    rows, _ = restricted(parcel, "python", restriction, 0, Pace(), 100, 0, games, float("inf"))
    return change_in_wins(rows, None, 2, True).value


@pytest.mark.parametrize("design", [Pick, PickByNumber])
@pytest.mark.parametrize(
    ("bots", "how", "answer", "expected"),
    [
        ("modest", "", "", 0),
        ("modest", FAVOUR, "gold", 0.5),
        ("modest", FAVOUR, "silver", 0),
        ("modest", FAVOUR, "tin", 0),
        ("modest", FORBID, "silver", -0.5),
        ("modest", FORBID, "gold", 0),
        ("greedy", FORBID, "gold", -0.5),
        ("mcts:200", FORBID, "gold", -0.5),
    ],
)
def test_only_the_bound_seat_is_held_to_it(design, bots, how, answer, expected):
    assert gain(design, bots, how, answer) == expected


@pytest.mark.parametrize("design", [Pick, PickByNumber])
def test_a_bot_that_insists_on_its_answer_gets_any_other(design):
    # Gold wins and lead loses, each half of the time.
    assert abs(gain(design, "stubborn", FORBID, "silver", 400)) < 0.08


def test_an_opening_binds_the_first_choice_alone():
    assert gain(Pick, "modest", FAVOUR, "gold", opening=True) == 0.5


def test_numbers_are_left_out_of_a_kind_of_answer():
    assert coarsened("sails to C7, for 3 points", NO_NUMBERS) == "sails to …, for … points"


@settings(max_examples=10, derandomize=True, deadline=None, database=None)
@given(st.integers(2, 8), st.integers(1, 12))
def test_the_bound_seat_owes_nothing_to_what_goes_round_the_games(players, period):
    seats = np.bincount([bound_seat(game * period, players) for game in range(2000)])
    assert len(seats) == players and abs(seats / 2000 - 1 / players).max() < 0.04
