import io
import sys

from sim.rules.console import legible
from tests.support import playtest


def test_marks_and_names_stay_distinct_in_a_windows_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert legible("✗ Zoë: 3 → −2, 龍") == "x Zoë: 3 -> -2, \\u9f8d"


def test_a_comparison_can_be_redirected_to_a_file_that_lacks_arrows():
    games = "golden-rule", "golden-rule:length=5"
    options = "-n", 20, "--engine", "python", "--workers", 1
    done = playtest("compare", *games, *options, PYTHONIOENCODING="ascii")
    assert done.returncode == 0 and " -> 5" in done.stdout and "\\" not in done.stdout
