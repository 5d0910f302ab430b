"""`auto` plays at once, and compiles only what is worth it."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pandas as pd
import pytest

import sim
from sim.clock.pace import Pace
from sim.engine.native.cache import Uncompiled
from sim.variants.variant import Variant
from sim.workers import worker
from sim.workers.forecast import Forecast, Job
from tests.support import needs_compiler, played, playtest
from tests.toys import Nim

CODE = Uncompiled("code", 10.0)


def job_of(bots="random"):
    return Job(Variant.of(Nim, {}, bots), 0, Pace(), None)


def heard(job, games, seconds, code=CODE, spent=None):
    forecast = Forecast(2, defaultdict(float) if spent is None else spent)
    forecast.hear(job, worker.Chunk({}, games, games, seconds, "", code))
    return forecast


def worth_it(forecast, *left):
    return forecast.is_worth_compiling(CODE, forecast.waits(left)["code"][1])


def test_all_the_games_of_one_code_count_together():
    first, second = job_of(), job_of()
    forecast = heard(first, 100, 1.0)
    assert forecast.waits([(first, 1200), (second, 1200)]) == {"code": (first, 12.0)}
    assert not worth_it(forecast, (first, 1200))
    assert worth_it(forecast, (first, 1200), (second, 1200))


def test_games_that_a_command_will_order_later_count():
    forecast = heard(job := job_of(), 100, 1.0)
    forecast.to_come[Nim] = 3000
    assert forecast.waits([(job, 100)])["code"][1] == 15.0


def test_short_commands_add_up():
    job, spent = job_of(), defaultdict(float)
    verdicts = [worth_it(heard(job, 100, 6.0, spent=spent), (job, 0)) for _ in range(4)]
    assert verdicts == [False, False, False, True]


def test_a_game_that_has_not_ended_shows_how_slow_python_is():
    forecast = heard(job := job_of("mcts:1000"), 0, 0.0)
    assert not worth_it(forecast, (job, 20))
    forecast.overdue(job, 2.0)
    assert worth_it(forecast, (job, 20))


def test_code_that_is_compiled_or_cannot_be_is_not_waited_for():
    assert heard(job := job_of(), 1, 100.0, code=None).waits([(job, 1000)]) == {}


def compiled_in(cache):
    return [file for file in cache.glob("*/*") if not file.suffix]


@pytest.mark.slow
@needs_compiler
def test_a_short_run_a_replay_and_play_compile_nothing(tmp_path):
    cache = {"PLAYTEST_CACHE": str(tmp_path)}
    run = playtest("run", "golden-rule", "-n", 50, "--json", **cache)
    assert json.loads(run.stdout)["engine"] == "python" and run.stderr == ""
    assert playtest("replay", "golden-rule", "--game", 3, **cache).returncode == 0
    assert "Your move" in playtest("play", "golden-rule", typed="quit\n", **cache).stdout
    assert compiled_in(tmp_path) == []


@pytest.mark.slow
@needs_compiler
def test_looking_in_the_cache_does_not_import_numba(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYTEST_CACHE", str(tmp_path))
    script = (
        "import sys, sim; from sim.engine.choice import runner_for;"
        "runner = runner_for(sim.design('golden-rule')(), None, 'auto');"
        "print(runner.engine, bool(runner.uncompiled), 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [
        *(b"python", b"True", b"False")
    ]


@pytest.mark.slow
@needs_compiler
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Numba loads all machine code")
def test_stored_machine_code_plays_the_same_games_without_numba():
    script = (
        "import sys, sim; from tests.support import played;"
        "rows = played(sim.design('golden-rule'), 'mcts:20', 10, native=True);"
        "print('numba' in sys.modules, *rows['minutes'])"
    )
    expected = played(sim.design("golden-rule"), "mcts:20", 10, native=False)["minutes"]
    played(sim.design("golden-rule"), "mcts:20", 1, native=True)
    said = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True
    )
    assert said.split() == ["False", *map(str, expected)]


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize(("bots", "games"), [("mcts:20000", 3), ("mcts:20", 5000)])
def test_a_long_run_is_compiled_meanwhile_and_gives_the_same_rows(tmp_path, bots, games):
    """Python would need many minutes for either: a few very long games, or very many."""
    cache, rows = {"PLAYTEST_CACHE": str(tmp_path / "cache")}, []
    for engine in ("auto", "native"):
        words = "golden-rule", "-n", games, "--bots", bots, "--engine", engine, "--workers", 1
        run = playtest("run", *words, "--json", "--out", tmp_path / engine, **cache)
        assert json.loads(run.stdout)["engine"] == "native" and "Python" not in run.stderr
        rows.append(sim.load(tmp_path / engine).rows)
    pd.testing.assert_frame_equal(*rows)
    short = playtest("run", "golden-rule", "-n", 5, "--json", **cache)
    assert json.loads(short.stdout)["engine"] == "native"


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize(("pile", "engine"), [(20, "python"), (2001, "native")])
def test_only_a_large_game_is_compiled_to_be_solved(tmp_path, pile, engine):
    script = (
        "import json, sim; from tests.toys import Nim;"
        f"print(json.dumps(sim.solve(Nim(pile={pile}), workers=1).to_json()))"
    )
    environment = os.environ | {"PLAYTEST_CACHE": str(tmp_path)}
    found = json.loads(subprocess.check_output([sys.executable, "-c", script], env=environment))
    assert (found["engine"], found["wins"][0]) == (engine, float(pile % 4 != 0))


@pytest.mark.slow
@needs_compiler
def test_python_is_mentioned_only_on_a_long_job(capsys, monkeypatch):
    class Listed(Nim):
        def setup(self):
            super().setup()
            self.seen = []

        def finish(self, table):
            self.seen.append(1)

    with pytest.raises(sim.InputError, match="self.seen is a list"):
        sim.run(Listed, n=5, bots="random", workers=1, engine="native")
    for seconds, lines in ((float("inf"), 0), (0.0, 1)):
        monkeypatch.setattr(worker, "LONG_SECONDS", seconds)
        assert sim.run(Listed, n=5, bots="random", workers=1).facts.engine == "python"
        notices = capsys.readouterr().err.splitlines()
        assert len(notices) == lines and all("self.seen is a list" in line for line in notices)
