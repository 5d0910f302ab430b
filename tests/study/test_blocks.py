"""A large study is read a block of games at a time, and says just what it would if read whole."""

import numpy as np
import pytest

import sim
from sim.study import study as studies
from sim.workers import crew, pool


class Roll(sim.Game):
    """A six wins for its roller, and a one ends it for both."""

    hare, hound = sim.Role("hare"), sim.Role("hound")
    pips = sim.Measure("the winner's turn")

    def take_turn(self, table):
        roll = table.roll(6)
        if roll == 6:
            table.measure(self.pips, table.turn)
            table.win(table.seat)
        elif roll == 1:
            table.nobody_wins()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    sim.run(Roll, n=300, bots="random", limit=0.3, engine="python", workers=1, out=out)
    return out


def test_blocks_change_no_figure(folder, monkeypatch):
    def figures():
        whole = sim.load(folder)
        late = whole.where(np.arange(300) >= 130, "late")
        return [(each.to_json(), each.pick("typical")) for each in (whole, late)]

    expected, rows = figures(), sim.load(folder).rows
    monkeypatch.setattr(studies, "GAMES_A_BLOCK", 110)
    assert figures() == expected
    found = sim.load(folder)
    assert found["minutes.sd"].value == pytest.approx(rows["minutes"].std())
    assert found["minutes.p90"].value == pytest.approx(rows["minutes"].quantile(0.9))
    assert found["measures.pips.mean"].value == pytest.approx(rows["measures.pips"].mean())
    assert found.rows.equals(rows)


def test_workers_stop_after_very_many_games_and_start_again_for_a_replay(monkeypatch):
    monkeypatch.setattr(crew, "MANY_GAMES", 20)
    study = sim.run(Roll, n=20, bots="random", engine="python", workers=1)
    assert pool._local._executor is None
    assert study.replay(3).table["turn"].iloc[-1] == study.rows["turns"][3]
    assert pool._local._executor is None
