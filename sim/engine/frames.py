"""A recorded game as plain data that can be stored and watched without its design."""

from typing import Any

import numpy as np

from sim.clock.pace import Pace
from sim.engine import match
from sim.engine.playback import Step, move_of, reach, steps_of, take, turns_without_choice
from sim.engine.rows import timeline_of
from sim.engine.runner import Batch
from sim.engine.sandbox import Sandbox
from sim.engine.telling import abridged, ending_in_words, routine_rules
from sim.engine.watchdog import PULSE, progress
from sim.rules import log as acts
from sim.rules.game import Game
from sim.rules.wording import for_people

MOST_FRAMES = 3000


class _Film:
    """Each distinct shape is kept once, and a frame lists those that appear and vanish.

    `ends` is the clock, in milliseconds, once so many events of the game are over.
    """

    def __init__(self, sandbox: Sandbox, ends: np.ndarray, quiet: set[int]) -> None:
        self.sandbox, self.ends, self.quiet = sandbox, ends, quiet
        self.frames: list[dict[str, Any]] = []
        self.shapes: dict[tuple[Any, ...], int] = {}
        self.shown: set[int] = set()
        self.clock, self.races = 0.0, 0

    @property
    def is_full(self) -> bool:
        return len(self.frames) > MOST_FRAMES

    def news(self) -> list[str]:
        return abridged(self.sandbox._news(quiet=self.quiet))

    def follow_turns(self) -> None:
        for seat in () if self.is_full else turns_without_choice(self.sandbox):
            said, last = self.news(), self.frames[-1]
            if seat is not None:
                said = said or [f"Seat {seat + 1} has a turn with no choice."]
            elif not said and self.position() != {key: last[key] for key in ("view", "scores")}:
                said = ["Between turns."]
            if said:
                self.tick()
                self.shoot(said, max(self.sandbox.table.turn, last["turn"]))
            if self.is_full:
                return

    def follow(self, step: Step, event: list[int]) -> None:
        sandbox = self.sandbox
        reach(sandbox, step)
        said = self.news() + ["Time is up."] * (event[acts.KIND] == acts.TIMER)
        if step.move is None:
            self.races += 1
        else:
            words = sandbox.describe(move_of(sandbox, step))
            said.append(f"Seat {step.seat + 1} {words.rstrip('.')}.")
        take(sandbox, step)
        self.tick(step.now * (event[acts.PHASE] == acts.RACING))
        self.shoot(said + self.news() or ["The race is over."], event[acts.TURN])

    def tick(self, raced: float = 0) -> None:
        # The end of a race is the one event that a sandbox does not log.
        over = min(len(self.sandbox._events) + self.races, len(self.ends) - 1)
        self.clock = max(self.clock, self.ends[over] + raced * 1000)

    def position(self) -> dict[str, Any]:
        scores = [float(score) for score in self.sandbox.table.scores]
        return {"view": for_people(self.sandbox.view()), "scores": scores}

    def shoot(self, said: list[str], turn: int) -> None:
        progress[PULSE] += 1
        picture, shown = self.sandbox.picture(), set()
        for kind, points, text, colour, size in picture.shapes if picture else ():
            places = tuple((round(float(x), 3), round(float(y), 3)) for x, y in points)
            colour = colour if colour is None or isinstance(colour, str) else int(colour)
            shape = kind, places, str(text), colour, float(size)
            shown.add(self.shapes.setdefault(shape, len(self.shapes)))
        frame = {"turn": turn, "seconds": round(self.clock / 1000, 1), "said": " ".join(said)}
        changes = {"show": sorted(shown - self.shown), "hide": sorted(self.shown - shown)}
        self.frames.append(frame | self.position() | changes)
        self.shown = shown


def film(game: Game, batch: Batch, seed: int, pace: Pace) -> dict[str, Any]:
    """The frames of a batch's one game: the start, each move or turn without one, the result."""
    design, line, result = type(game), timeline_of(game, batch, seed, pace), batch.results[0]
    sandbox = Sandbox(game, seed=seed, game=batch.first)
    turns = int(result[match.TURNS])
    quiet = routine_rules(design, batch.fired[0].tolist(), turns)
    movie = _Film(sandbox, np.maximum.accumulate(np.append([0], line.ends)), quiet)
    movie.shoot(["The table is set.", *movie.news()], 0)
    for step in steps_of(batch.events):
        movie.follow_turns()
        if movie.is_full:
            break
        movie.follow(step, batch.events[step.event].tolist())
    movie.follow_turns()
    said = [f"What follows the first {MOST_FRAMES:,} steps is left out."] * movie.is_full
    winners = [seat for seat in range(game.players) if result[match.WINNERS] >> seat & 1]
    ending = ending_in_words(design, result[match.OUTCOME], winners, result[match.ENDING])
    movie.clock = line.play[0]
    movie.shoot([*movie.news(), *said, ending], turns)
    movie.frames[-1]["scores"] = batch.scores[0].tolist()
    if not any(any(frame["scores"]) for frame in movie.frames):
        for frame in movie.frames:
            del frame["scores"]
    return {"game": batch.first, "frames": movie.frames, "shapes": list(movie.shapes)}
