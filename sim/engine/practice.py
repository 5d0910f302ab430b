"""The games that a learned bot plays against itself."""

from typing import Any

from sim.bots.learned.aim import leads, results
from sim.bots.learned.eye import Eye
from sim.bots.learned.knowledge import Knowledge
from sim.bots.learned.lessons import Choice, Lessons, Notebook
from sim.bots.learned.player import drawn, odds_of
from sim.bots.learned.survey import Survey
from sim.bots.spec import find_bot
from sim.clock.pace import Pace
from sim.engine.choice import runner_for
from sim.engine.twin import Twin
from sim.rules.dice import mix
from sim.rules.game import Game

# No study's seed, so that a bot is never judged on the deals that it has practised.
SEED = 1 << 61
SURVEY_GAMES, SURVEY_CHOICES, LONGEST = (3, 60), 1500, 3000


class Practice:
    """Takes every seat of the ordinary play loop, in Python. A twin tries its moves out."""

    def __init__(self, game: Game, engine: str = "python") -> None:
        self.game, self.engine = game, engine
        self.runner = runner_for(game, [find_bot(Game, "learned")], "python")
        self.match: Any = self.runner.match
        vars(self.match.leads)["before_turn"] = lambda position: None  # `standing` can be slow
        self.eye: Eye | None = None
        self.twin: Twin | None = None
        self.choices: list[Choice] = []

    def survey(self) -> tuple[Knowledge, float]:
        """A bot that knows nothing yet, and how many choices a game has."""
        survey, longest, games = Survey(self.match.fresh.game), 0, 0
        self.match.learners = [survey] * self.game.players
        fewest, most = SURVEY_GAMES
        while games < fewest or (games < most and survey.decisions < SURVEY_CHOICES):
            self.runner.batch(SEED, games, 1, Pace(), LONGEST)
            longest, games = max(longest, self.match.moves), games + 1
        return Knowledge(survey.traits(), min(4 * longest + 200, LONGEST)), survey.decisions / games

    def play(self, knowledge: Knowledge, first: int, count: int) -> Lessons:
        eye = self.eye = self.eye or Eye(self.match.fresh.game, knowledge)
        eye.learn(knowledge)
        eye.tidy()
        if knowledge.tries_moves and self.engine != "python" and not self.twin:
            self.twin = Twin(self.game, self.engine)
            eye.shortcut, vars(self.match)["make"] = self.twin.trials, self._make
        self.match.learners = [self] * self.game.players
        notebook, real = Notebook(), self.match.real
        for number in range(first, first + count):
            self.choices = []
            if self.twin:
                self.twin.begin(SEED, number)
            self.runner.unchecked_batch(SEED, number, 1, Pace(), knowledge.longest)
            notebook.add_game(self.choices, results(real.table), leads(real))
        return notebook.lessons(eye.keys)

    def _make(self, move: int, options: int) -> None:
        assert self.twin
        self.twin.moves.append(move)
        type(self.match).make(self.match, move, options)

    def choose(self, real: Any, work: Any, spare: Any, dice: int) -> int:
        assert self.eye
        look, seat = self.eye.look(real, work, mix(dice + 2)), real.table.seat
        place = drawn(odds := odds_of(look.likings), dice)
        chance, lead = odds[place] / sum(odds), leads(real)[seat]
        self.choices.append(Choice(seat, look, place, chance, lead, real.table.turn))
        return int(real.legal[place])
