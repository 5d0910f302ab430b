import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from sim import InputError
from sim.cli.commands import playtest as commands
from tests.support import playtest, words_of

pytestmark = pytest.mark.xdist_group("golden-rule")
RUN = {
    *("design", "params", "bots", "runs", "seed", "engine", "turns", "minutes", "over_limit"),
    *("wins", "draws", "no_winner", "unfinished", "roles", "rules", "measures"),
}


def call(line, typed=None):
    options = {"input": typed, "catch_exceptions": False, "standalone_mode": False}
    return CliRunner().invoke(commands, words_of(line), **options)


def as_json(line):
    return json.loads(call(f"{line} --json").stdout)


def test_the_json_contract():
    run = as_json("run golden-rule:length=1 -n 4000")
    assert run.keys() >= RUN and run["wins"][0] == pytest.approx(0.8, abs=0.02)
    assert run["turns"].keys() >= {"mean", "sd", "median", "p90"}
    assert run["minutes"].keys() >= {"mean", "median", "p90", "p95"}
    assert run["over_limit"].keys() >= {"limit", "share", "low", "high"}
    assert run["rules"]["swapped"] == pytest.approx({"share": 1 / 4, "per_game": 1 / 3}, abs=0.03)
    assert as_json("list")[0].keys() >= {"name", "family", "players", "bots"}
    compared = as_json("compare golden-rule golden-rule:length=10 -n 50")
    assert compared["variants"][1].keys() >= RUN
    assert compared["differences"][0].keys() >= {
        "variant",
        "metric",
        "difference",
        "low",
        "high",
        "real",
    }
    [checked] = as_json("check golden-rule -n 50")
    assert checked["design"] == "golden-rule"
    assert checked["constraints"][0].keys() >= {"name", "verdict", "evidence"}
    swept = as_json("sweep golden-rule --vary length=10:20:5 -n 20")
    assert [run["params"]["length"] for run in swept] == [10, 15, 20]
    tuned = as_json("tune golden-rule --vary length=1:2 --target 'turns.mean<9' -n 20 --trials 2")
    assert tuned["met"] is True and tuned["confirmed"].keys() >= RUN and "length" in tuned["params"]
    reviewed = as_json("review golden-rule:length=1 -n 200 --simulations 10")
    assert "seat_advantage" in [finding["kind"] for finding in reviewed["findings"]]
    solved = as_json("solve golden-rule:length=1")
    assert solved["wins"] == [0.8, 0.2] and solved["draws"] == 0 and solved["positions"] > 0


@pytest.mark.parametrize(
    "line",
    [
        "run golden-rule --set length=5 --bots hedger,mcts:7 --pace quick --limit 2",
        "compare golden-rule golden-rule:length=10,die=10 --explain",
        "check golden-rule --require 'wins.1<0.9' --assumptions",
        "sweep golden-rule --vary length=5,6 --vary bots=selfish,hedger+random",
        "tune golden-rule --vary length=1:3 --target 'turns.mean<9' --trials 2",
        "review golden-rule:length=3 --simulations 10",
        "tournament golden-rule --bots selfish,random",
        "replay golden-rule --game 3",
    ],
    ids=lambda line: line.split()[0],
)
def test_a_report_is_stored_opens_again_and_names_the_command_that_remakes_it(line, tmp_path):
    printed = call(f"{line} -n 30 --seed 4 --out {tmp_path}").stdout
    assert call(f"report {tmp_path}").stdout == printed
    command = (tmp_path / "report.md").read_text(encoding="utf-8").split("```")[-2].strip()
    assert as_json(command.removeprefix("playtest ")) == json.loads(
        (tmp_path / "summary.json").read_text()
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run krakn-1", "Did you mean kraken-1"),
        ("run golden-rule --bots selfsh", "Did you mean selfish"),
        ("run golden-rule --set lenght=3", "Did you mean length"),
        ("run golden-rule:length=long", "length must be a whole number"),
        ("run golden-rule:length=2.5", "length must be a whole number"),
        ("run golden-rule:length=0", "length must be at least 1"),
        ("run golden-rule:exact_finish=1", "true or false"),
        ("run golden-rule --players 3", "is for 2 players"),
        ("run kraken-1 --players 5", "players must be at most 4"),
        ("run kraken-1:starts=[1,2", "not matched"),
        ("run kraken-1:decks=missing.csv", "Cannot read missing.csv"),
        ("run golden-rule --bots a,b,c", "3 bots were given for 2 seats"),
        ("run golden-rule --bots mcts:lots", "simulations must be a whole number"),
        ("run golden-rule --bots mcts:99999999", "at most 10,000,000"),
        ("run golden-rule -n 0", "n must be at least 1"),
        ("run golden-rule -n 999999999", "limit of 100,000,000"),
        ("run golden-rule --pace quik", "Did you mean quick"),
        ("run golden-rule --engine fast", "auto, python, native"),
        ("run nothing.py", "Cannot read nothing.py"),
        ("compare golden-rule", "at least two"),
        ("sweep golden-rule --vary length=9:3", "going upward"),
        ("solve golden-rule --budget 50", "too large"),
        ("report nowhere", "not a stored study"),
    ],
)
def test_bad_input_gets_one_clear_line(line, words):
    with pytest.raises(InputError) as error:
        call(line)
    assert words in str(error.value) and "\n" not in str(error.value)


def test_exit_codes():
    for arguments in (["run", "krakn"], ["run", "golden-rule", "-n", "many"]):
        bad = playtest(*arguments)
        assert (bad.returncode, bad.stdout, len(bad.stderr.splitlines())) == (2, "", 1)
    assert playtest("check", "golden-rule", "-n", 100, "--require", "wins.1>0.9").returncode == 1
    assert call("check golden-rule -n 100").return_value == 0


def test_help_imports_no_heavy_library():
    code = "import sys, sim.cli; print({'numpy', 'pandas', 'numba', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_hash_seed_changes_nothing():
    runs = [
        playtest("run", "golden-rule", "-n", 50, "--json", PYTHONHASHSEED=s).stdout for s in "12"
    ]
    assert runs[0] == runs[1] != ""


def test_show_gives_rules_assumptions_and_bots():
    shown = call("show golden-rule").stdout
    assert all(
        words in shown
        for words in ("roll a d8", "assumed; plausibly 10 to 40", "selfish (default)")
    )
