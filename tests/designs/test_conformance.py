"""What every design must do. A game gets these tests by being in `designs/`.

`test_conformance_can_fail.py` shows each on a faulty toy.
"""

import itertools

import numpy as np
import pandas as pd
import pytest

from sim import EVERYONE, Sandbox
from sim.bots.spec import SCRIPTED, find_bot, own_bots
from sim.clock.pace import Pace
from sim.engine import match
from sim.engine.playback import steps_of, take
from sim.rules.game import overrides
from sim.rules.table import DRAWN, NO_WINNER, UNFINISHED, WON
from sim.testing import assert_no_leak, assert_sound
from sim.testing.playing import blindly, decisions
from sim.variants.catalogue import built_in_files, family_of, find_design
from tests.support import played, runner_for

# Taken from the rules, and never from the designs.
SEALED_OR_HIDDEN = """
    cant masquerade rumble salvo coup dominion hanabi jaipur love-letter no-thanks sushi-go wizard
""".split()
# Nobody knows which words another player knows.
PRIVATE_VOCABULARIES = """
    acrostic alphacross boggle ex-post-facto get-the-message ghost guggenheim hipbone last-word
    nymphabet poormans-trivia ragaman saint-marks scorewords verbal-sprouts
""".split()
WITH_SECRETS = SEALED_OR_HIDDEN + PRIVATE_VOCABULARIES
# Enough to end any game that ends at all, and few for search, which plays games of its own.
COMPARED_MOVES, SEARCHED_MOVES, WATCHED_MOVES = 500, 3, 24


@pytest.fixture(
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in built_in_files()]
)
def design(request):
    found = find_design(request.param)[0]
    assert found.name == request.param
    return found


def batch_of(runner, first=0, games=1, moves=3000, seed=5):
    return next(runner.play(seed, first, games, Pace(), moves))


def positions_of(design):
    """The opening of a random game, with the move about to be made."""
    sandbox, choose = Sandbox(design), blindly(0)
    for legal in itertools.islice(decisions(sandbox), WATCHED_MOVES):
        yield sandbox, (move := choose(sandbox, legal))
        sandbox.play(move)


def assert_results_add_up(rows, what):
    ended = rows["outcome"].isin([WON, DRAWN, NO_WINNER])
    assert ended.any(), f"no game ends {what}"
    assert (ended | (rows["outcome"] == UNFINISHED)).all(), f"a game has no outcome {what}"
    assert ((rows["ending"] >= 0) == ended).all(), f"a game names no ending {what}"
    winners = rows.filter(regex=r"^wins\.").any(axis=1)
    assert (winners == (rows["outcome"] == WON)).all(), f"a win has no winner {what}"
    assert np.isfinite(rows.filter(regex=r"^scores\.")).all(axis=None), f"a score is NaN {what}"


def assert_same_games(ours, theirs, moves):
    differences = batch_of(ours, moves=moves).differences(batch_of(theirs, moves=moves))
    assert not differences, f"the engines differ in {differences} for {ours.bots[0].label}"


def test_it_describes_itself(design):
    assert design.__doc__ and design.rule_sheet and design.components and own_bots(design)
    if design.prompt.max_rule_words:
        assert len(design.rule_sheet.split()) <= design.prompt.max_rule_words
    if family_of(design) == "grid" or design.components.gridded:
        assert overrides(design, "picture")
    if family_of(design) in ("weekly", "grid", "examples"):
        assert design.native


def test_it_can_be_watched_and_hides_just_what_its_rules_hide(design):
    hidden = drawn = False
    for sandbox, move in positions_of(design):
        assert not sandbox.describe(move).startswith("move "), "a move has no words"
        views = {sandbox.view(seat) for seat in (EVERYONE, *range(sandbox.table.players))}
        assert all(views), "a view is empty"
        hidden |= len(views) > 1
        drawn = drawn or bool((picture := sandbox.picture()) and picture.shapes)
    assert drawn == overrides(design, "picture"), "the picture is empty"
    assert hidden == (design.name in WITH_SECRETS), "the views disagree with WITH_SECRETS"


@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_SECRETS)
def test_no_secret_reaches_a_bot(name):
    assert_no_leak(name)


@pytest.mark.slow
def test_it_is_sound(design):
    assert_sound(design)


@pytest.mark.slow
def test_games_end_for_a_stated_reason(design):
    assert_results_add_up(played(design, n=5), "with the default bot")


@pytest.mark.slow
def test_each_documented_alternative_ends(design):
    for name, parameter in design._parameters.items():
        for value in parameter.alternatives:
            games = [played(design, bots, 1, **{name: value}) for bots in (None, "random")]
            assert_results_add_up(pd.concat(games), f"with {name}={value}")


@pytest.mark.slow
def test_a_game_depends_only_on_its_seed_and_number(design):
    runner = runner_for(design)
    alone, in_company = batch_of(runner, first=2), batch_of(runner, games=3)
    assert np.array_equal(alone.events, in_company.events[-len(alone.events) :])
    assert not alone.differences(batch_of(runner_for(design), first=2))
    assert alone.differences(batch_of(runner, first=2, seed=6))


@pytest.mark.slow
def test_the_engines_agree_for_every_bot(design):
    if not design.native or family_of(design) == "published":
        pytest.skip(f"{design.name} runs only in Python, or is held to it in tests/engine/heap")
    scripted = [name for name in own_bots(design) if find_bot(design, name).kind == SCRIPTED]
    lengths = dict.fromkeys(["random", *scripted], COMPARED_MOVES) | {"mcts:2": SEARCHED_MOVES}
    for bots, moves in lengths.items():
        ours, theirs = (runner_for(design, bots, native) for native in (False, True))
        assert (ours.engine, theirs.engine) == ("python", "native")
        assert_same_games(ours, theirs, moves)
        assert not theirs.in_python, f"machine code left a game to Python: {theirs.why}"


@pytest.mark.slow
def test_each_bots_game_can_be_made_again_by_hand(design):
    """A Sandbox refuses an illegal move, and comes to its own result."""
    for bots, moves in (dict.fromkeys(own_bots(design), 200) | {"greedy": 6, "mcts:5": 6}).items():
        batch, sandbox = batch_of(runner_for(design, bots), moves=moves), Sandbox(design, seed=5)
        for step in steps_of(batch.events):
            take(sandbox, step)
        if batch.results[0, match.OUTCOME] == UNFINISHED:
            assert batch.results[0, match.MOVES] >= moves, bots
        else:
            assert not sandbox.legal() and sandbox.table.winners == batch.results[0, match.WINNERS]
            assert sandbox.table.scores.tolist() == batch.scores[0].tolist(), bots
