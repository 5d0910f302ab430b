"""Plays and solves designs inside the test's own process."""

import os
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from sim.clock.pace import Pace
from sim.clock.paces import FORMAT_1
from sim.engine import choice, leaks
from sim.engine.native.availability import why_no_compiler
from sim.engine.rows import columns_of
from sim.engine.runner import progress
from sim.engine.solver import solving
from sim.engine.workshop import new_game
from sim.variants.catalogue import family_of

SHARED = Path(__file__).parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared")
needs_compiler = pytest.mark.skipif(bool(why_no_compiler()), reason=why_no_compiler())
# Whether the running test is marked slow. `conftest.py` keeps it.
may_compile = True


def runner_for(design, bots=None, native=None, **settings):
    game = new_game(design, settings)
    if native is None:
        native = game.native and family_of(type(game)) != "published"
    if native and not may_compile:
        pytest.fail(f"This test compiles {game.name}. Add @pytest.mark.slow, or native=False.")
    return choice.runner_for(game, bots, "native" if native else "python")


def played(design, bots=None, n=1000, seed=0, pace=None, native=None, **settings):
    """A row a game. `outcome` is 1 win, 2 draw, 3 no winner, 4 unfinished."""
    runner, pace = runner_for(design, bots, native, **settings), pace or Pace()
    batches = runner.play(seed, 0, n, pace)
    rows = [pd.DataFrame(columns_of(runner.shop.game, batch, seed, pace)) for batch in batches]
    return pd.concat(rows, ignore_index=True)


def score(design, bot, rival, n=200, **settings):
    """The bot's share of two-seat games, with seats swapped and draws as halves."""
    halves = []
    for seat, bots in ((1, [bot, rival]), (2, [rival, bot])):
        rows = played(design, bots, n // 2, seed=seat, **settings)
        halves.append((rows[f"wins.{seat}"] + (rows["outcome"] != 1) / 2).mean())
    return float(np.mean(halves))


def solved(design, budget=solving.BUDGET, prune=True, **settings):
    """Has `wins`, `draws`, `scores` and `positions`."""
    return solving.solve(runner_for(design, "random", **settings).shop, budget, progress, prune)


def imagined(sandbox, dice):
    """The position as the mover's bot is given it."""
    return leaks.imagined(sandbox._position, sandbox, dice)


# The first release's round figures, with no chance in them.
STEADY = replace(
    FORMAT_1, deepening=0, table_spread=0, person_spread=0, move_spread=0, act_spread=0
)


def words_of(line):
    """As a shell splits a command, but the backslashes of a Windows path are kept."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    return list(lexer)


def playtest(*arguments, cwd=None, typed=None, **environment):
    """Run the command as a user does."""
    return subprocess.run(
        [sys.executable, "-P", "-m", "sim.cli", *map(str, arguments)],
        cwd=cwd,
        input=typed,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=600,
    )
