"""The kit's compiled methods outlast an edit to a design, and never an edit to themselves."""

import pytest

from sim.engine.native import cache, compiler, pipeline
from sim.engine.native.cache import Compiled, Crash
from sim.engine.native.layout import Packer

KIT = """
import numpy as np
NOT_INLINED = ("read",)
STEP = {step}
def stepped(number):
    return number + STEP
class Shelf:
    def __init__(self):
        self.items = np.arange(6).reshape(2, 3)
    def read(self, row, column):
        return stepped(self.items[row, column])
    def twice(self, row, column):
        return 2 * self.read(row, column)
"""
DESIGN = """
class Design:
    def __init__(self):
        self.shelf = Shelf()
    def dispatch(self, action, row, column):
        return self.shelf.twice(row, column) + {bonus}
"""


@pytest.mark.slow
def test_only_what_an_edit_reaches_is_compiled_again(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYTEST_CACHE", str(tmp_path))
    compiled, real = set(), pipeline.PieceCompiler._compile_bytecode

    def noted(self):
        compiled.add(self.state.func_id.func_name)
        return real(self)

    def built(step, bonus):
        """As a new process would build it."""
        compiled.clear()
        monkeypatch.setattr(compiler, "_records", {})
        monkeypatch.setattr(compiler, "_helpers", {})
        exec(KIT.format(step=step), kit := {"__name__": "sim.kit.shelf"})
        exec(DESIGN.format(bonus=bonus), design := {"__name__": "design", "Shelf": kit["Shelf"]})
        return packer.pack(design["Design"]())

    monkeypatch.setattr(pipeline.PieceCompiler, "_compile_bytecode", noted)
    packer, everything = Packer(), {"dispatch", "twice", "read", "stepped"}
    for step, bonus, again in (1, 0, everything), (1, 7, {"dispatch"}), (2, 7, everything):
        packed = built(step, bonus)
        assert Compiled(packed).dispatch(0, 1, 2) == 2 * (5 + step) + bonus
        assert compiled == again

    monkeypatch.setattr(cache, "_loaded", {})
    assert cache.kept(packed.layout.key).routines
    loaded = Compiled(packed)
    assert loaded.dispatch(0, -2, -1) == 2 * (2 + 2) + 7
    for outside in (2, 0), (-3, 0), (0, 3), (0, -4):
        with pytest.raises(Crash, match="out of bounds"):
            loaded.dispatch(0, *outside)
