"""The play loop, written once for both engines."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sim.bots import spec
from sim.bots.basics import MOST_TRIED, suppose, tried
from sim.bots.look_ahead import LookAhead
from sim.bots.search import Search
from sim.engine.leads import Leads
from sim.engine.solver.explorer import Book
from sim.engine.watchdog import EVENTS, GAME, PULSE, RESTING, ROWS, TIMER
from sim.rules import log as acts
from sim.rules.dice import BOTS, RULES, mix, place_of, stream
from sim.rules.limits import MOVES_A_GAME, SEATS
from sim.rules.log import BATCH, Log
from sim.rules.state import Shared
from sim.rules.table import UNFINISHED, UNSTATED

OPEN_BATCH, PROCEED, PROPOSE, COMMIT, END_RACE, TRY_MOVES = range(6)
BATCH_DONE, RACE_BEGUN, PERSON_TO_MOVE = range(3)
RESULTS = TURNS, OUTCOME, WINNERS, ENDING, MOVES, CHOICES, LAST_EVENT = range(7)
ILLEGAL = "the bot chose a move that is not legal"


class Match(Shared):
    """Plays batches of games. It stops for SimPy to run a race, and for a person to move.

    `fresh` is the position before any game, `real` the game in play, and the others are the bots'.
    """

    def __init__(
        self,
        positions: Sequence[Any],
        log: Log,
        bots: Sequence[spec.Bot],
        scripts: Sequence[spec.Scripted],
        casts: np.ndarray,
        book: Book,
        progress: np.ndarray,
    ) -> None:
        self.fresh, self.real, self.work, self.spare = positions
        self.log, self.casts, self.book, self.progress = log, casts, book, progress
        self.kinds = np.array([bot.kind for bot in bots])
        self.scripts = np.array([scripts.index(bot.script) if bot.script else -1 for bot in bots])
        self.settings = np.zeros((len(bots), spec.MOST_SETTINGS))
        for seat, bot in enumerate(bots):
            self.settings[seat, : len(bot.settings)] = list(bot.settings.values())
        self.search, self.look_ahead, self.leads = Search(progress), LookAhead(progress), Leads()
        self.results = np.zeros((BATCH, len(RESULTS)), np.int64)
        self.scores = np.zeros((BATCH, len(bots)))
        self.roles = np.zeros((BATCH, len(bots)), np.int64)
        self.teams = np.zeros((BATCH, len(bots)), np.int64)
        self.decisions = np.zeros(SEATS, np.int64)
        self.proposals = np.zeros(SEATS, np.int64)
        self.trials = np.zeros((MOST_TRIED, 3))
        self.persons_move, self.person_has_moved = np.zeros(1, np.int64), np.zeros(1, np.bool_)
        self.seed = self.first = self.row = self.bot_stream = 0
        self.moves = self.choices = self.last_choice = 0
        self.playing = False

    def dispatch(self, action: int, first: int, second: int) -> int:
        if action == OPEN_BATCH:
            self.seed, self.first, self.row, self.playing = first, second, 0, False
            self.log.size = 0
            return 0
        if action == PROCEED:
            return self.proceed(first, second)
        if action == PROPOSE:
            return self.propose(first)
        if action == TRY_MOVES:
            return self.try_moves(first)
        if action == COMMIT:
            self.commit(first, second)
        else:
            self.end_race(first, second)
        return 0

    def proceed(self, games: int, most_moves: int) -> int:
        """Play until the batch has so many games, the log is half full, or a race begins."""
        real = self.real
        while self.row < games and (self.playing or self.log.size < acts.CAPACITY // 2):
            if not self.playing:
                self.lay_out()
                real.start()
            while not real.table.over:
                self.progress[PULSE] += 1
                if self.moves >= most_moves:
                    real.table.end(UNFINISHED, UNSTATED)
                elif real.table.fresh and not (real.table.racing and real.table.turn > 0):
                    self.leads.before_turn(real)
                    real.open_turn()
                elif real.table.racing:
                    self.log.phase = acts.RACING
                    self.progress[RESTING] = real.table.resting
                    self.progress[TIMER] = int(min(real.table.timer, 1e9) * 1000)
                    return RACE_BEGUN
                elif self.kinds[real.table.seat] == spec.PERSON and not self.person_has_moved[0]:
                    return PERSON_TO_MOVE
                else:
                    real.list_moves()
                    self.make(self.choose(), real.legal.count)
            self.end_game()
        return BATCH_DONE

    def lay_out(self) -> None:
        """All that comes before the design's own `start`."""
        game = self.progress[GAME] = self.first + self.row
        self.real.copy_from(self.fresh)
        self.log.open_game(self.row, stream(self.seed, game, RULES))
        table = self.real.table
        table.real, table.dice = True, self.log.key
        for seat in range(table.players):
            table.roles[seat] = self.casts[game % len(self.casts), seat]
            self.decisions[seat] = 0
        self.bot_stream = stream(self.seed, game, BOTS)
        self.moves = self.choices = self.last_choice = 0
        self.playing = True
        self.leads.reset()

    def end_game(self) -> None:
        table, results = self.real.table, self.results[self.row]
        self.log.phase = acts.IN_TURN
        self.real.finish()
        table.require_scores()
        results[TURNS], results[OUTCOME] = table.turn, table.outcome
        results[WINNERS], results[ENDING] = table.winners, table.ending
        results[MOVES], results[CHOICES] = self.moves, self.choices
        results[LAST_EVENT] = self.log.size
        for seat in range(table.players):
            self.scores[self.row, seat] = table.scores[seat]
            self.roles[self.row, seat] = table.roles[seat]
            self.teams[self.row, seat] = table.teams[seat]
        self.leads.close(self.row, table.winners)
        self.row += 1
        self.progress[ROWS] = self.row
        self.playing = False

    def choose(self) -> int:
        return self.pick()

    def pick(self) -> int:
        """The mover's bot picks from the moves that `real` has listed."""
        real, work, legal, seat = self.real, self.work, self.real.legal, self.real.table.seat
        self.decisions[seat] += 1
        dice = mix(self.bot_stream + place_of(int(self.decisions[seat]), seat))
        kind, settings = self.kinds[seat], self.settings[seat]
        legal.tied = 0
        if kind == spec.PERSON:
            self.person_has_moved[0] = False
            return int(self.persons_move[0])
        if kind == spec.SCRIPTED:
            return self.ask_script(seat, dice)
        if kind == spec.RANDOM or legal.count == 1:
            return legal[(dice >> 30) * legal.count >> 32]
        if kind == spec.SEARCH:
            return self.search.choose(real, work, int(settings[0]), dice)
        if kind == spec.GREEDY:
            return self.look_ahead.greedy(real, work, self.spare, int(settings[0]), dice)
        if kind == spec.HUMAN:
            slip, width = settings[0], int(settings[1])
            return self.look_ahead.human(real, work, self.spare, slip, width, dice)
        return self.consult(seat, dice)

    def consult(self, seat: int, dice: int) -> int:
        return self.book.best_move(self.real, self.work)

    def ask_script(self, seat: int, dice: int) -> int:
        real, work, legal, settings = self.real, self.work, self.real.legal, self.settings[seat]
        suppose(work, real, dice)
        work.legal.clear()
        for move in legal:
            work.legal.append(move)
        for index in range(spec.MOST_SETTINGS):
            work.answers[index] = settings[index]
        move = work.ask(int(self.scripts[seat]))
        if move not in legal:
            raise ValueError(ILLEGAL)
        return move

    def make(self, move: int, options: int) -> None:
        table = self.real.table
        self.moves += 1
        if options > 1 and table.turn != self.last_choice:
            self.choices += 1
            self.last_choice = table.turn
        if table.racing:
            table.note(acts.STEP, table.seat, table.now, move)
        else:
            stage = table.stage if table.turn else acts.SET_UP
            self.log.add_move(table.seat, options, move, table.turn, stage)
        self.progress[EVENTS] = self.log.size
        self.real.play(move)

    def try_moves(self, dice: int) -> int:
        """Fills a row of `trials` for each move. Gives the position's dice, mixed with how many."""
        real = self.real
        real.list_moves()
        for at in range(real.legal.count):
            result, own, rival = tried(real, self.work, real.legal[at], dice)
            self.trials[at, 0], self.trials[at, 1], self.trials[at, 2] = result, own, rival
        return real.table.dice ^ real.legal.count

    def propose(self, seat: int) -> int:
        """A racing seat decides on its next move. Returns its milliseconds, or -1 for none."""
        real, work = self.real, self.work
        self.progress[PULSE] += 1
        real.table.seat = seat
        real.list_moves()
        if real.legal.count == 0 or self.moves >= MOVES_A_GAME:
            return -1
        move = self.proposals[seat] = self.choose()
        work.copy_from(real)
        work.table.real = False
        work.table.dice = mix(self.bot_stream - place_of(int(self.decisions[seat]), seat))
        seconds = work.duration(move)
        if not seconds >= 0:
            raise ValueError("a move's seconds must be zero or more")
        return int(min(seconds, 1e9) * 1000)

    def commit(self, seat: int, now: int) -> None:
        table = self.real.table
        table.seat, table.now = seat, now / 1000
        table.dice = self.log.open_turn(seat)
        self.make(int(self.proposals[seat]), 2)
        self.progress[RESTING] = (1 << table.players) - 1 if table.over else table.resting

    def end_race(self, now: int, by_timer: int) -> None:
        table = self.real.table
        self.log.phase = acts.IN_TURN
        kind = acts.TIMER if by_timer else acts.RACE
        self.log.add(kind, table.owner, now / 1000, 0, table.turn, acts.PLAY)
        self.progress[EVENTS] = self.log.size
        table.now = now / 1000
        if not table.over:
            self.real.end_race()
