"""A file beside the design, imported inside a method."""

import importlib
import sys
from pathlib import Path

import pytest

import sim

DESIGN = """
import sim

class Hop(sim.Game):
    players = 1

    def take_turn(self, table):
        {statement}
        table.choose(["left", "right"])
        table.scores[0] = {points}
        table.win(0)
"""
IN_PYTHON = {"n": 2, "workers": 1, "engine": "python"}


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("designs/parts").mkdir(parents=True)


def write(points, statement="import prize", use="prize.points()"):
    Path("designs/hop.py").write_text(DESIGN.format(statement=statement, points=use))
    Path("designs/prize.py").write_text(
        "def points():\n    from parts import worth\n    return worth.POINTS\n"
    )
    Path("designs/parts/worth.py").write_text(f"POINTS = {points}\n")


def score(game, bots="random", **options):
    return sim.run(game, bots=bots, **IN_PYTHON, **options)["scores.1"].value


@pytest.mark.parametrize(
    ("statement", "use"),
    [
        ("import prize", "prize.points()"),
        ("from prize import points as got", "got()"),
        ("import parts.worth", "parts.worth.POINTS"),
    ],
)
def test_it_is_found_and_an_edit_is_never_missed(statement, use):
    write(3, statement, use)
    assert sim.Sandbox(sim.design("hop")).play("left").table.scores[0] == 3
    assert score("hop") == score("hop", "mcts:5") == 3
    before = sim.run("hop", bots="random", **IN_PYTHON).key
    assert sim.run("hop", bots="random", **IN_PYTHON).key == before
    write(4, statement, use)
    after = sim.run("hop", bots="random", **IN_PYTHON)
    assert after["scores.1"].value == 4 and after.key != before


def test_each_revision_keeps_its_own_copy():
    write(3)
    sim.save("hop", "three")
    write(4)
    assert "POINTS" in " ".join(sim.save("hop", "four").to_json()["changed"])
    Path("designs/prize.py").unlink()
    both = sim.compare("hop@1", "hop@2", bots="random", **IN_PYTHON)
    assert [study["scores.1"].value for study in both.studies] == [3, 4]


def test_a_class_that_python_imported_takes_its_sibling_to_the_workers(monkeypatch):
    write(3)
    monkeypatch.syspath_prepend("designs")
    try:
        design = importlib.import_module("hop").Hop
        assert score(design) == 3
        sys.modules["parts.worth"].POINTS = 5
        assert score(design) == 5
    finally:
        for name in ("hop", "prize", "parts", "parts.worth"):
            sys.modules.pop(name, None)


def test_a_siblings_mistake_is_told_with_its_line():
    write("1 / 0")
    with pytest.raises(sim.DesignError, match=r'(?s)ZeroDivisionError.*worth\.py", line 1'):
        sim.design("hop")


def test_a_sibling_that_lacks_a_library_fails_only_where_it_is_imported():
    write(3)
    Path("designs/prize.py").write_text("import no_such_library")
    design = sim.design("hop")
    with pytest.raises(sim.DesignError, match="No module named 'no_such_library'"):
        score(design)
