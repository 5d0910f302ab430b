"""An edit takes effect on the next run, in a warm process with a warm cache."""

import pytest

import sim

PARENT = """
from sim import Game
BONUS = 100
class Base(Game):
    players = 1
    def moves(self, legal, table):
        legal.append(0)
    def play(self, move, table):
        table.scores[0] = BONUS + 20 + self.own()
        table.win(0)
"""
CHILD = """
from base_rules import Base
class Mine(Base):
    def own(self):
        return 3
"""


def test_editing_a_design_its_parent_or_a_constant(tmp_path):
    parent, child = tmp_path / "base_rules.py", tmp_path / "mine.py"
    parent.write_text(PARENT)
    child.write_text(CHILD)

    def score():
        return sim.run(child, n=2, engine="native", workers=1, bots="random")["scores.1"].value

    assert score() == 123
    for file, old, new, now in [
        (child, "return 3", "return 4", 124),
        (parent, "+ 20", "+ 30", 134),
        (parent, "= 100", "= 200", 234),
    ]:
        file.write_text(file.read_text().replace(old, new))
        assert score() == now


FAULTY = """
import numpy as np
from sim import Game, bot, param
class Faulty(Game):
    fault = param("index")
    def setup(self):
        self.track = np.zeros(3, np.int64)
    def moves(self, legal, table):
        if self.fault != "stuck" or table.turn < 4:
            legal.append(10 + table.turn)
    def play(self, move, table):
        if self.fault == "index":
            self.track[table.turn] = 1
        while self.fault == "loop" and table.turn == 3:
            self.track[0] = table.below(2)
        table.next_seat()
    @bot(default=True)
    def cheat(self, legal, table):
        return 99 if self.fault == "cheat" and table.turn == 3 else legal[0]
"""


@pytest.mark.xdist_group("faulty")
@pytest.mark.parametrize("engine", ["python", "native"])
@pytest.mark.parametrize(
    ("fault", "shown"),
    [
        ("index", ["IndexError", "line 13", "self.track[table.turn] = 1", "so far: 11, 12, 13."]),
        ("cheat", ["not legal", "so far: 11, 12."]),
        ("stuck", ["no move is legal", "turn 4"]),
    ],
)
def test_a_mistake_shows_its_line_seed_and_moves(tmp_path, engine, fault, shown):
    (tmp_path / "faulty.py").write_text(FAULTY)
    with pytest.raises(sim.DesignError) as error:
        sim.run(tmp_path / "faulty.py", params={"fault": fault}, seed=7, engine=engine, workers=1)
    assert all(words in str(error.value) for words in [*shown, "Seed 7, game 0"])


@pytest.mark.xdist_group("faulty")
@pytest.mark.parametrize("engine", ["python", "native"])
def test_an_endless_loop_is_stopped_and_the_pool_recovers(tmp_path, engine, monkeypatch):
    (tmp_path / "faulty.py").write_text(FAULTY)
    options = {"seed": 7, "engine": engine, "workers": 1, "n": 2}
    sim.run(tmp_path / "faulty.py", params={"fault": "none"}, **options)
    monkeypatch.setenv("PLAYTEST_STUCK_SECONDS", "1")
    with pytest.raises(
        sim.DesignError, match="faulty, with seed 7, in game 0 with cheat,cheat, made no move"
    ):
        sim.run(tmp_path / "faulty.py", params={"fault": "loop"}, **options)
    monkeypatch.undo()
    assert (
        sim.run(tmp_path / "faulty.py", params={"fault": "none"}, **options)["unfinished"].value
        == 1
    )
