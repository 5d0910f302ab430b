"""Random programs, in machine code and in Python. PLAYTEST_SEEDS=100:400 runs others, or more."""

import importlib.util
import os
import sys

import pytest

from sim.engine.heap.program import Uncompilable
from sim.engine.workshop import new_game
from tests.engine.heap import generating
from tests.engine.heap.probing import Compiled, Stopped
from tests.engine.heap.test_published import require_the_same_games
from tests.support import needs_compiler

pytestmark = [pytest.mark.slow, needs_compiler]
SEEDS = range(*map(int, os.environ.get("PLAYTEST_SEEDS", "0:12").split(":")))


@pytest.fixture
def imported(tmp_path, monkeypatch):
    def read(text):
        (file := tmp_path / "generated_programs.py").write_text(generating.HEADER + text)
        spec = importlib.util.spec_from_file_location(file.stem, file)
        monkeypatch.setitem(sys.modules, file.stem, module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        return module

    return read


def test_programs_give_what_cpython_gives(imported):
    module = imported("".join(map(generating.program, SEEDS)))
    functions = [getattr(module, f"program_{seed}") for seed in SEEDS]
    native, stops = Compiled(*functions), []
    for function in functions:
        try:
            wanted = repr(function())
        except (ArithmeticError, LookupError, RecursionError, RuntimeError):
            wanted = None
        try:
            assert repr(native(function)) == wanted, function.__name__
        except Stopped as stop:
            stops += [str(stop)] * bool(wanted)
    assert len(stops) <= len(SEEDS) // 10, stops


def test_programs_with_choices_play_the_very_same_games(imported):
    game = new_game(imported(generating.game(SEEDS[::4])).Generated, {})
    require_the_same_games(game, "random", len(SEEDS), 200)
    require_the_same_games(game, "mcts:12", len(SEEDS) // 8, 6)


def test_code_that_is_nested_very_deep_is_refused(imported):
    branches = "".join(f"    elif n == {at}: return {at}\n" for at in range(250))
    module = imported(f"def long(n):\n    if n < 0: return 0\n{branches}")
    with pytest.raises(Uncompilable, match="nested too deep"):
        Compiled(module.long)
