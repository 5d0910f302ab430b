import errno
import os
import signal
import subprocess
import sys
import time

import openpyxl
import pandas as pd
import psutil
import pytest

import sim
from sim import InputError
from sim.storage import writing
from sim.workers import crew
from tests.support import playtest

pytestmark = pytest.mark.xdist_group("storage")
SLOW = ["run", "golden-rule", "--bots", "mcts:600", "-n", "600"]


@pytest.fixture(scope="module")
def unbroken():
    return sim.run("golden-rule", bots="mcts:600", n=600).rows


def chunks(folder):
    return {file: file.stat().st_mtime_ns for file in folder.glob("rows/*/*.parquet")}


def started(out, *more):
    """The slow study, once it has stored its first games."""
    command = [sys.executable, "-P", "-m", "sim.cli", *SLOW, "--out", str(out), *more]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen(command, start_new_session=True, **pipes)
    while not chunks(out):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    return process


def workers_of(process):
    return [
        p
        for p in psutil.Process(process.pid).children(True)
        if "popen_loky" in " ".join(p.cmdline())
    ]


def assert_whole(out, unbroken):
    pd.testing.assert_frame_equal(sim.load(out).rows, unbroken)
    assert sum(len(pd.read_parquet(file)) for file in chunks(out)) == len(unbroken)


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["Ctrl-C", "kill"])
def test_the_same_command_carries_on_after_a_stop(tmp_path, unbroken, stop):
    if stop == "Ctrl-C" and os.name == "nt":
        pytest.skip("Windows sends Ctrl-C only to a whole console, pytest included")
    process = started(tmp_path)
    workers = workers_of(process)
    os.killpg(process.pid, signal.SIGINT) if stop == "Ctrl-C" else process.kill()
    said = process.communicate(timeout=60)[1]
    assert workers and not [w for w in psutil.wait_procs(workers, 2)[1] if w.status() != "zombie"]
    if stop == "Ctrl-C":
        assert process.returncode == 130 and "Traceback" not in said
    kept = chunks(tmp_path)
    with pytest.raises(InputError, match="interrupted"):
        sim.load(tmp_path)
    assert playtest(*SLOW, "--out", tmp_path).returncode == 0
    assert kept.items() < chunks(tmp_path).items()
    assert_whole(tmp_path, unbroken)


@pytest.mark.slow
def test_a_killed_worker_costs_no_game(tmp_path, unbroken):
    process = started(tmp_path)
    workers_of(process)[0].kill()
    assert "worker was lost" in process.communicate(timeout=300)[1] and process.returncode == 0
    assert_whole(tmp_path, unbroken)


@pytest.mark.slow
def test_a_cluster_gives_the_same_rows_even_if_a_worker_is_killed(tmp_path, unbroken, cluster):
    address, workers = cluster
    process = started(tmp_path / "out", "--scheduler", address)
    for victim in [*psutil.Process(workers[0].pid).children(True), workers[0]]:
        victim.kill()
    assert process.communicate(timeout=300) and process.returncode == 0
    assert_whole(tmp_path / "out", unbroken)


@pytest.mark.slow
def test_an_own_design_and_its_deck_travel_to_a_cluster(tmp_path, cluster):
    from distributed import Client

    design, *files = sim.new("my-cards", "masquerade", tmp_path)
    mine = sim.design(design)(deck=sim.DataFile.open(files[-1]))
    local = sim.run(mine, n=40, engine="python").rows
    for file in (design, *files):
        file.unlink()
    with Client(cluster[0], set_as_default=False) as client:
        pd.testing.assert_frame_equal(
            sim.run(mine, n=40, engine="python", scheduler=client).rows, local
        )


@pytest.mark.slow
def test_a_full_disk_keeps_what_was_stored(tmp_path, monkeypatch):
    calls = []

    def fsync(descriptor):
        calls.append(descriptor)
        if len(calls) > 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(crew, "MOST_IN_CHUNK", 50)
        patch.setattr(writing.os, "fsync", fsync)
        with pytest.raises(InputError, match="No space left on device"):
            sim.run("golden-rule", n=500, out=tmp_path)
    assert len(chunks(tmp_path)) == 2 and not list(tmp_path.rglob("*.partial"))
    sim.run("golden-rule", n=500, out=tmp_path)
    assert_whole(tmp_path, sim.run("golden-rule", n=500).rows)


@pytest.mark.slow
def test_raising_n_plays_only_the_new_games_and_other_studies_are_refused(tmp_path):
    sim.run("golden-rule", n=100, out=tmp_path)
    first = chunks(tmp_path)
    sim.run("golden-rule", n=250, out=tmp_path)
    assert first.items() < chunks(tmp_path).items()
    assert_whole(tmp_path, sim.run("golden-rule", n=250).rows)
    for other in ({"seed": 1}, {"bots": "hedger"}, {"params": {"length": 9}}, {"pace": "quick"}):
        with pytest.raises(InputError, match="different study"):
            sim.run("golden-rule", n=250, out=tmp_path, **other)
    with pytest.raises(InputError, match="holds other files"):
        sim.run("golden-rule", out=tmp_path / "figures")


@pytest.mark.slow
def test_opening_a_study_runs_nothing_and_says_if_the_design_changed(tmp_path, capsys):
    design = sim.new("mine", folder=tmp_path)[0]
    study = sim.run(design, n=30, engine="python", out=tmp_path / "out")
    assert sim.load(tmp_path / "out").to_json() == study.to_json() and not capsys.readouterr().err
    other = next(n for n in range(30) if str(n) not in study.notes["replays"])
    assert sim.replay(tmp_path / "out", other, design=design, engine="python").table.equals(
        study.replay(other).table
    )
    design.write_text(design.read_text().replace("return -1", "return 30") + "\n")
    with pytest.raises(InputError, match="different study"):
        sim.run(design, n=30, engine="python", out=tmp_path / "out")
    design.write_text("raise SystemExit('the design was run')")
    assert (
        "mine has changed since this study: mine.py was edited."
        in sim.load(tmp_path / "out").findings
    )
    assert playtest("report", tmp_path / "out").returncode == 0
    with pytest.raises(InputError, match="--design"):
        sim.replay(tmp_path / "out", other)


def test_rows_export_and_never_overwrite(tmp_path):
    study = sim.run("golden-rule", n=20, engine="python", workers=1)
    for name in ("rows.csv", "rows.xlsx"):
        study.export(tmp_path / name)
    assert pd.read_csv(tmp_path / "rows.csv")["turns"].tolist() == study.rows["turns"].tolist()
    assert (
        openpyxl.load_workbook(tmp_path / "rows.xlsx").active["B2"].value == study.rows["turns"][0]
    )
    with pytest.raises(InputError, match="already exists"):
        study.export(tmp_path / "rows.csv")
