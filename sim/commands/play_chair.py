"""The screen and the keyboard of `play`."""

import inspect
import os
import re
import shutil
import sys
import textwrap
import time
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sim.engine.onlookers import Onlookers
from sim.engine.watchdog import waiting_for_a_person
from sim.rules.changes import has_score_line, in_lines, scores_in_words
from sim.rules.console import legible
from sim.rules.game import Game, runs_top_to_bottom
from sim.rules.parameters import spell
from sim.rules.wording import option_in_words
from sim.study.moments import flowing

MOST_LISTED = 24
HELP = """\
  a number   make that move of the list
  words      make the move that has those words, or narrow the list
  undo       take back your last choice; the dice and the cards will fall as they did
  rules      read the rules
  quit       leave the game"""
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"


class Left(BaseException):
    """The person has left the table. It passes the handlers for a design's own errors."""


class Undo(BaseException):
    """The game must start again, to be played up to an earlier choice."""


class Answer(NamedTuple):
    """`seconds` is None if the person did more than choose, such as read the rules."""

    move: int
    words: str
    is_choice: bool
    racing: bool
    seconds: float | None


def say(text: str = "") -> None:
    """A designer's text may hold no terminal codes."""
    print(legible(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)))


def _width() -> int:
    return max(min(shutil.get_terminal_size((100, 24)).columns, 110) - 1, 30)


def say_wrapped(text: str) -> None:
    say(textwrap.fill(text, _width(), break_on_hyphens=False, break_long_words=False))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def rules_of(game: Game) -> list[str]:
    design = type(game)
    sheet = design.rule_sheet or inspect.cleandoc(design.__doc__ or "")
    paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", sheet) if part.strip()]
    given = ", ".join(f"{name}={spell(value)}" for name, value in game._settings.given.items())
    settings = [f"This game is played with {given}."] * bool(given)
    return (paragraphs or ["The design has no rule sheet."]) + settings


class Chair:
    """Shows the game to the people in `seats`, and asks for their moves.

    Once they turn out to have secrets from each other, the screen is cleared between them.
    """

    def __init__(self, game: Game, seed: int, seats: Sequence[int]) -> None:
        self.game, self.seed, self.seats = game, seed, seats
        self.answers: list[Answer] = []
        self.viewer: int | None = None
        self.undone = self.private = False

    def sit_down(self) -> None:
        """At the start of the game. The answers given so far will be given again."""
        self.onlookers = Onlookers(self.game, self.seed, self.seats)
        self.again, self.answers = deque(self.answers), []

    def move(self, events: np.ndarray, racing_seat: int | None) -> int | None:
        self.onlookers.catch_up(events)
        sandbox = self.onlookers.sandbox
        if racing_seat is not None:
            sandbox.table.seat = racing_seat
        if not (legal := sandbox.legal()):
            return None
        seat, game, table = sandbox.table.seat, sandbox.game, sandbox.table
        if self.again:
            self._mark_as_heard(seat)
            self.answers.append(self.again.popleft())
            return self.answers[-1].move
        words = [game.describe(move, table) for move in legal]
        if len(self.seats) > 1 and not self.private:
            views = {self.onlookers.view(each) for each in self.seats}
            self.private = len(views) > 1 or words != [game.announce(m, table) for m in legal]
        if self.private and seat != self.viewer:
            self._hand_over(seat)
        self.show(seat)
        began = time.monotonic()
        place, only_chose = self._ask(seat, words, [option_in_words(move) for move in legal])
        seconds = time.monotonic() - began if only_chose else None
        move = sandbox._position.legal[place]
        self.answers.append(Answer(move, words[place], len(legal) > 1, table.racing, seconds))
        say()
        return move

    def show(self, seat: int) -> None:
        """What has happened since this seat last looked, and how things stand."""
        for at, (said, effects) in enumerate(self.onlookers.unheard[seat]):
            if not (said or at or self.answers):
                continue
            say_wrapped(flowing(said) or "Then:")
            for line in in_lines(effects, _width() - 4):
                say(f"    {line}")
        self._mark_as_heard(seat)
        view, scores = self.onlookers.view(seat), self.onlookers.scores()
        if scores and not has_score_line(view, scores):
            view += f"\nScores: {scores_in_words(scores)}"
        say(f"\n{view.strip(chr(10))}\n" if view else "")
        self.viewer = seat

    def _mark_as_heard(self, seat: int) -> None:
        for each in [seat] if self.private else self.seats:
            self.onlookers.unheard[each].clear()

    def _hand_over(self, seat: int) -> None:
        if self.viewer is not None:
            print(_CLEAR if sys.stdout.isatty() else "\n", end="", flush=True)
            if os.name == "nt" and sys.stdout.isatty():
                os.system("cls")  # The older console prints those codes, and keeps the secrets.
        self._read(f"Only seat {seat + 1} may look now. Press Enter when ready: ")

    def _ask(self, seat: int, words: list[str], names: list[str]) -> tuple[int, bool]:
        """The move's place among the legal ones, and whether choosing was all that was done."""
        everything, only_chose = list(range(len(words))), True
        shown, listing, keys = everything, True, [str(at + 1) for at in everything]
        if runs_top_to_bottom(type(self.game)) and any(name.isdecimal() for name in names):
            # Or typing 2 would play the second card, and not the 2.
            keys = [name * name.isdecimal() for name in names]
        while True:
            if listing:
                say("\n".join(f"{keys[at]:>4}  {words[at]}" for at in shown[:MOST_LISTED]))
            if listing and len(shown) > MOST_LISTED:
                say(f"      ... and {len(shown) - MOST_LISTED:,} more; type words to narrow them")
            typed, listing = self._read(f"Your move, seat {seat + 1} (or help): "), True
            if typed in ("help", "?", "rules", "undo"):
                self._obey(typed)
                only_chose, listing = False, typed == "rules"
                continue
            if typed.isdecimal() and (key := typed.lstrip("0") or "0") in keys:
                return keys.index(key), only_chose
            shown = [at for at in everything if _words(typed) <= _words(words[at])]
            named = [at for at in shown if typed in (names[at].lower(), words[at].lower())]
            if len(shown := named or shown) == 1:
                return shown[0], only_chose
            if not shown:
                say(f"No move matches {typed!r}. Type a number from the list, or a move's words.")
                shown = everything

    def _obey(self, command: str) -> None:
        if command == "rules":
            for paragraph in rules_of(self.game):
                say()
                say_wrapped(paragraph)
            say()
        elif command != "undo":
            say(HELP)
        elif choices := [at for at, answer in enumerate(self.answers) if answer.is_choice]:
            # Another person's choice may have been a secret.
            what = "the last choice" if self.private else self.answers[choices[-1]].words
            say(f"\nTaken back: {what.rstrip('.')}.\n")
            del self.answers[choices[-1] :]
            self.undone = True
            raise Undo
        else:
            say("There is no choice to take back yet.")

    def _read(self, prompt: str) -> str:
        try:
            with waiting_for_a_person():
                typed = input(prompt).strip().lower()
        except EOFError:
            raise Left from None
        except UnicodeDecodeError:
            return "help"
        if typed == "quit":
            raise Left
        return typed
