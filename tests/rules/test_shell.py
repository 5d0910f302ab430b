"""Printed commands. The Windows forms follow Microsoft's rules for C programs and PowerShell."""

import pytest

import sim
from sim.rules import shell


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr(shell, "ON_WINDOWS", True)


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\Users\Zoë\hop.py@2", r"C:\Users\Zoë\hop.py@2"),
        (r"C:\My games\hop.py", r'"C:\My games\hop.py"'),
        ("C:\\My games\\", '"C:\\My games\\\\"'),
        ("wins.1<0.55", '"wins.1<0.55"'),
        ("mcts:30,random", '"mcts:30,random"'),
        ("lion's", '"lion\'s"'),
        ('name="a"', '"name=""a"""'),
        ("Al's $5", "'Al''s $5'"),
        ("@deck", '"@deck"'),
        ("", '""'),
    ],
)
def test_a_word_for_windows(word, typed):
    assert shell.quote(word) == typed


def test_a_reports_command_is_quoted_for_windows():
    study = sim.run("kraken-2:starts=[2,5,8]", n=2, engine="python", workers=1)
    assert study.command == 'playtest run "kraken-2:starts=[2,5,8]" -n 2 --seed 0'
