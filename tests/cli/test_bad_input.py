"""Paths that cannot be used, and input that is nested without end."""

import errno
import functools
import sys
from pathlib import Path

import pytest

import sim
from sim import cli
from sim.storage import writing

LONG, DEEP = "x" * 300, "[" * 3000 + "]" * 3000
STUDY = Path(__file__).parents[1] / "storage/fixtures/study-format-1"
RUN = ["run", "golden-rule", "-n", "2", "--engine", "python", "--workers", "1"]


@pytest.fixture
def refusal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(*words):
        monkeypatch.setattr(sys, "argv", ["playtest", *map(str, words)])
        with pytest.raises(SystemExit, match="2"):
            cli.main()
        return capsys.readouterr().err.splitlines()[-1]

    return call


@pytest.mark.parametrize(
    "words",
    [
        [*RUN, "--out", LONG],
        [*RUN, "--out", f"new/{LONG}"],
        [*RUN, "--out", Path(__file__, "inside")],
        [*RUN, "--pace", f"{LONG}.json"],
        ["report", LONG],
        ["report", STUDY, "--out", LONG],
        ["report", STUDY, "--export", f"{LONG}.csv"],
        ["replay", LONG],
        ["run", LONG],
        ["run", f"{LONG}.py@1"],
        ["history", LONG],
        ["new", LONG],
        ["play", "golden-rule", "--log", f"{LONG}.csv"],
    ],
)
def test_a_path_that_cannot_be(refusal, words):
    assert any(part in refusal(*words) for part in ("xxx", "inside"))


def test_a_folder_that_may_not_be_read(tmp_path, monkeypatch):
    def forbid(path):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(Path, "iterdir", forbid)
    with pytest.raises(sim.InputError, match="Permission denied. Give --out another folder"):
        sim.run("golden-rule", out=tmp_path)


@pytest.mark.parametrize(
    "words",
    [
        [*RUN, "--set", f"length={DEEP}"],
        [*RUN, "--set", "length=" + "{1:" * 3000 + "1" + "}" * 3000],
        [*RUN, "--bots", f"mcts:{DEEP}"],
        [*RUN, "--training-games", DEEP],
        ["run", f"golden-rule:length={DEEP}"],
        ["sweep", "golden-rule", "--vary", f"length={DEEP},1"],
        ["replay", "golden-rule", "--game", DEEP],
        ["check", "golden-rule", "--prompt", "deep.toml"],
    ],
)
def test_endless_brackets(refusal, words):
    Path("deep.toml").write_text(f"forbids = {DEEP}")
    assert "nested" in refusal(*words)


def test_endless_digits_and_lists(refusal):
    assert "digits" in refusal(*RUN, "--set", "length=" + "9" * 5000)
    with pytest.raises(sim.InputError, match="nested"):
        deep = functools.reduce(lambda inner, _: [inner], range(3000), [])
        sim.run("golden-rule", params={"length": deep})


def test_a_file_that_another_program_holds_is_waited_for_and_never_lost(tmp_path, monkeypatch):
    replace, held = Path.replace, [True] * 5

    def as_on_windows(source, target):
        if held and held.pop():
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    (file := tmp_path / "report.md").write_text("old")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(writing, "PAUSES", (0, 0))
    with pytest.raises(sim.InputError, match="Close it in any other program"):
        writing.write_whole(file, "new")
    assert file.read_text() == "old"
    writing.write_whole(file, "new")
    assert file.read_text() == "new"
