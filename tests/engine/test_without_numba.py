"""A machine whose Numba is missing, switched off or broken."""

import json
import os
import subprocess
import sys

import pytest

import sim
from sim.engine.choice import runner_for
from sim.engine.native import availability, cache
from tests.support import needs_compiler
from tests.toys import Nim

SESSION = """
import json, sim
options = {"workers": 1, "params": {"length": 1}}
solved = sim.solve("golden-rule", **options)
study = sim.run("golden-rule", n=5, bots="perfect", **options)
try:
    sim.run("golden-rule", engine="native", **options)
except sim.InputError as error:
    print(json.dumps([solved.wins[0], study.to_json()["engine"], str(error)]))
"""


def test_python_plays_and_solves_with_one_notice(tmp_path):
    hiding = "import sys; sys.modules['numba'] = sys.modules['llvmlite'] = None"
    (tmp_path / "sitecustomize.py").write_text(hiding)
    path = os.pathsep.join([str(tmp_path), *sys.path])
    environment = os.environ | {"PYTHONPATH": path, "NUMBA_DISABLE_JIT": "0"}
    done = subprocess.run(
        [sys.executable, "-c", SESSION], env=environment, capture_output=True, text=True
    )
    [notice] = done.stderr.splitlines()
    wins, engine, refusal = json.loads(done.stdout)
    assert notice.startswith("Python plays every game") and "Numba" in notice
    assert wins == pytest.approx(0.8) and engine == "python"
    assert "Numba" in refusal and "Leave out --engine" in refusal


def test_switching_numba_off_leaves_the_solver_exact(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    monkeypatch.setattr(cache, "_loaded", {})
    assert runner_for(Nim(), "random").engine == "python"
    assert sim.Sandbox(Nim, pile=10).suggest("perfect") == 2
    assert not cache._loaded


@needs_compiler
def test_another_release_of_numba_is_not_used(monkeypatch):
    monkeypatch.setattr(availability.metadata, "version", lambda name: "0.62.1")
    assert "Numba is 0.62.1" in availability._why_no_numba.__wrapped__()


@needs_compiler
def test_a_numba_that_does_not_load_leaves_the_game_to_python(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYTEST_CACHE", str(tmp_path))
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setattr(cache, "_loaded", {})
    monkeypatch.setattr(cache, "_why_broken", cache._why_broken.__wrapped__)
    runner = runner_for(Nim(), "random")
    assert runner.engine == "python" and "Numba does not load" in runner.why
