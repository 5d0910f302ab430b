"""Practice games, whose moves machine code tries out."""

from dataclasses import replace

import numpy as np
import pytest

import sim
from sim.bots.learned import eye
from sim.bots.learned.names import STEADY, TRIED, Names
from sim.engine.choice import COMPILE
from sim.engine.practice import Practice
from sim.engine.workshop import new_game
from tests.support import needs_compiler

pytestmark = [pytest.mark.slow, needs_compiler]


class Tolls(sim.Game):
    """Take the card's points, or pay one to pass."""

    players = 2
    stumbles = sim.param(False)

    def start(self, table):
        self.deck = table.pile(range(-6, 7))
        self.deck.shuffle()

    def take_turn(self, table):
        self.card = self.deck.draw()
        table.choose(["look"])
        table.scores[table.seat] += self.card if table.choose(["take", "pass"]) == "take" else -1
        if self.stumbles and len(self.deck) == 6:
            try:
                self.card //= 0
            except ZeroDivisionError:
                self.card = 0
        if not self.deck:
            table.best_score_wins()


def lessons_of(game, engine):
    practice = Practice(game, engine)
    traits = np.array([[Names({}).options[""].key, STEADY | TRIED]])
    return practice.play(replace(practice.survey()[0], traits=traits), 0, 4)


@pytest.mark.parametrize(
    ("design", "settings", "all_compiled"),
    [(Tolls, {}, True), (Tolls, {"stumbles": True}, False), (sim.design("golden-rule"), {}, True)],
)
def test_the_lessons_are_pythons_own(monkeypatch, design, settings, all_compiled):
    tries, tried = [], eye.tried
    monkeypatch.setattr(eye, "tried", lambda *given: tries.append(1) or tried(*given))
    theirs, in_all = lessons_of(new_game(design, settings), "python"), len(tries)
    ours, left = lessons_of(new_game(design, settings), COMPILE), len(tries) - in_all
    assert left < in_all and (left == 0) == all_compiled
    assert np.array_equal(ours.facts, theirs.facts)
    assert np.array_equal(ours.options.values, theirs.options.values)
