"""What each command found besides its rows. The field names are those of the JSON."""

from dataclasses import dataclass, field
from typing import Any

from sim.storage.records import Record
from sim.study.advice_notes import AdviceNotes, Triple, Worth
from sim.study.moments import Moment, moments_of
from sim.variants.facts import Counted

AGREES, DIFFERS, UNTOLD = "agrees", "differs", "unclear"
WEAK, SLOW, NO_TIME, UNTRAINED = "weak", "slow", "time", "untrained"


@dataclass(frozen=True)
class Frame(Record):
    """A moment of a game. `show` and `hide` number the shapes that appear and vanish."""

    turn: int
    seconds: float
    said: str
    view: str
    show: list[int]
    hide: list[int]
    scores: list[float] | None = None


@dataclass(frozen=True)
class Recording(Record):
    game: int
    frames: list[Frame]
    shapes: list[Any]

    @property
    def moments(self) -> list[Moment]:
        """The frames as people read them."""
        return moments_of(self.frames)


@dataclass(frozen=True)
class Matchup(Record):
    role: str
    against: str
    games: int
    wins: float
    low: float
    high: float


@dataclass(frozen=True)
class Boards(Record):
    boards: list[float]
    games: list[int]
    first_seat_wins: list[float]
    mean: Triple
    spread: Triple


@dataclass(frozen=True)
class Level(Record):
    """A table's win rate at one level of difficulty, players or skill."""

    by: str
    level: Any
    runs: int
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Turn(Record):
    """The value of an assumption at which a verdict turns."""

    assumption: str
    turns_at: Any
    from_: str
    to: str


@dataclass(frozen=True)
class Line(Record):
    """A verdict on a line of a prompt. `topic` is its kind, the same from prompt to prompt."""

    name: str
    verdict: str
    evidence: str
    topic: str
    firm: bool | None = None
    hangs_on: list[Turn] | None = None


@dataclass(frozen=True)
class Score(Record):
    """`unfinished` and `no_winner` are shares of the games, where there were any such."""

    bot: str
    against: str
    games: int
    score: float
    low: float
    high: float
    unfinished: float | None = None
    no_winner: float | None = None


@dataclass(frozen=True)
class Swing(Record):
    """How far a headline's `metric` ranges with the bots, or with one `assumption`.

    It `turns` if a verdict does. On a prompt's `line`, that `becomes` another, `when` so played.
    Each end is from at least so many `games`. `most` is `cut_short` if stalled games hold it down.
    """

    topic: str
    metric: str
    least: float
    least_with: str
    most: float
    most_with: str
    turns: bool
    line: str | None = None
    becomes: str | None = None
    when: str | None = None
    assumption: str | None = None
    games: int | None = None
    cut_short: bool | None = None


@dataclass(frozen=True)
class OtherBot(Record):
    """Its figures, each with its interval, and its `match` against the study's own bot.

    `finding` is that it "agrees", "differs", or is "unclear" for want of games.
    """

    bot: str
    runs: int
    figures: dict[str, Triple]
    finding: str
    match: Score


@dataclass(frozen=True)
class LeftOut(Record):
    """`why` is "weak", "slow", "time", "untrained" or the mistake that it met."""

    bot: str
    why: str
    match: Score | None = None


@dataclass(frozen=True)
class CrossCheck(Record):
    """`changes` are the differences from a comparison's first variant that turn with the bots."""

    bots: list[OtherBot]
    left_out: list[LeftOut]
    swings: list[Swing]
    changes: list[Swing] | None = None


@dataclass(frozen=True)
class RunNotes(Record):
    """`replays` holds the games that have been recorded, by their number."""

    by: str | None = None
    matchups: list[Matchup] | None = None
    boards: Boards | None = None
    difficulty: list[Level] | None = None
    prompt_lines: list[Line] | None = None
    replays: dict[str, Recording] = field(default_factory=dict)
    cross_check: CrossCheck | None = None
    hangs_on_bots: list[str] | None = None
    hangs_on_assumptions: list[Swing] | None = None
    advice: AdviceNotes | None = None


@dataclass(frozen=True)
class Firmness(Record):
    name: str
    verdict: str
    firm: bool
    hangs_on: list[Turn]


@dataclass(frozen=True, kw_only=True)
class Doubts(Record):
    lines: list[Firmness] | None = None
    tried: dict[str, list[Any]]
    not_varied: list[str]


@dataclass(frozen=True)
class Part(Record):
    """One change's part in the difference of one metric. The last two are as in a `Change`."""

    variant: str
    metric: str
    change: str
    part: float
    low: float
    high: float
    p: float
    real: bool
    sampled: bool
    doubt: str | None = None
    too_few_games: bool | None = None


@dataclass(frozen=True)
class Changed(Record):
    """`change` is its name among the parts, and `words` how its designer would say it."""

    variant: str
    change: str
    words: str


@dataclass(frozen=True)
class CompareNotes(Record):
    parts: list[Part] | None = None
    assumptions: Doubts | None = None
    changes: list[Changed] | None = None


@dataclass(frozen=True)
class Checked(Record):
    design: str
    variant: str
    constraints: list[Line]
    assumptions: Doubts | None = None


@dataclass(frozen=True)
class CheckNotes(Record):
    """`given_prompt` is a prompt that came as an object, which no command line can hold."""

    designs: list[Checked]
    given_prompt: str | None = None


@dataclass(frozen=True)
class SweepNotes(Record):
    """For each variant, what was varied and the prompt's verdict.

    `asked` is the verdict without the default limit, which the design never asked for.
    """

    points: list[dict[str, Any]]
    prompt: list[str]
    asked: list[str] | None = None


@dataclass(frozen=True)
class Target(Record):
    target: str
    metric: str
    met: bool
    verdict: str
    with_strong_bots: str


@dataclass(frozen=True)
class TuneNotes(Record):
    """A trial holds each parameter that was varied, each target's metric, and `miss`."""

    params: dict[str, Any]
    met: bool
    weak_play_only: bool
    targets: list[Target]
    search_is_weak: bool
    trials: list[dict[str, Any]]


@dataclass(frozen=True)
class TournamentNotes(Record):
    design: str
    kind: str
    matches: list[Score]


@dataclass(frozen=True)
class Share(Record):
    """A learned bot's `share` of the wins, where `fair` is par. Some games may be `unfinished`."""

    against: str
    games: int
    share: float
    low: float
    high: float
    fair: float
    unfinished: float | None = None


@dataclass(frozen=True)
class Answer(Record):
    """How many `times` a seat gives this answer in a game."""

    question: str
    answer: str
    times: float
    low: float
    high: float


@dataclass(frozen=True)
class TrainNotes(Record):
    """`typed` names the game on a command line. `doubt` is why it is not `trusted`, if so."""

    design: str
    typed: str
    seconds: float
    games: int
    against: dict[str, float]
    trusted: bool
    doubt: str
    has_rivals: bool
    matches: list[Share]
    habits: list[str]
    answers: list[Answer]


@dataclass(frozen=True)
class Fault(Record):
    """`game` of the review's study number `study` shows it, and `watch` is the command."""

    kind: str
    evidence: str
    game: int
    study: int
    watch: str


@dataclass(frozen=True)
class ReviewNotes(Record):
    findings: list[Fault]
    design: str
    search_is_weak: bool
    round_robin: list[Score] | None = None
    ladder: list[Score] | None = None
    no_time_for: list[str] | None = None
    options: list[Worth] | None = None


@dataclass(frozen=True)
class SolveNotes(Record):
    design: str
    params: dict[str, Any]
    assumed: list[str]
    wins: list[float]
    draws: float
    no_winner: float
    unfinished: float
    scores: list[float]
    positions: int
    engine: str
    turns: float | None = None
    caution: str | None = None
    pruned: bool = False


@dataclass(frozen=True)
class Scale(Record):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class TimedGame(Record):
    row: str
    game: str
    observed: float
    predicted: float
    low: float
    high: float
    predicted_by_default: float


@dataclass(frozen=True)
class CalibrateNotes(Record):
    scale: Scale
    weight_of_data: float
    with_newcomers: int
    pace: dict[str, Any]
    games: list[TimedGame]
    untimed: int = 0
    other_games: int = 0
    unusable: int = 0


@dataclass(frozen=True)
class Entry(Record):
    """A game of the catalogue. The first of its bots is the default, unless a trial picks one."""

    name: str
    family: str
    players: int
    player_range: list[int]
    bots: list[str]
    summary: str
    by_trial: bool | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class ListNotes(Record):
    games: list[Entry]


@dataclass(frozen=True)
class Setting(Record):
    name: str
    value: Any
    doc: str
    assumed: bool
    between: tuple[float, float] | None
    alternatives: list[Any]


@dataclass(frozen=True)
class ShowNotes(Entry):
    rule_sheet: str
    about: str
    prompt: dict[str, Any]
    parameters: list[Setting]
    bot_docs: dict[str, str]
    params: dict[str, Any]
    rules: dict[str, Counted]
    endings: dict[str, str]
    measures: dict[str, str]
    roles: dict[str, str]
    cards: list[str]
    sampled_moves: bool
    kept_in_python: list[str] | None = None


@dataclass(frozen=True)
class SaveNotes(Record):
    """`game` names the revision on a command line. It is not `new` if it was saved already."""

    revision: int
    game: str
    note: str
    new: bool
    changed: list[str]
    folder: str
    files: list[str]


@dataclass(frozen=True)
class Step(Record):
    """A row of a history. A design that is not saved has no `revision`, and `saved` is empty."""

    revision: int | None
    variant: str
    note: str
    saved: str
    changed: list[str]
    constraints: list[Line]


@dataclass(frozen=True)
class HistoryNotes(Record):
    """`game` is the one whose revisions these are, if they are. `left_out` says which would not
    play, and why. Every row was timed with each count of `players` that it takes.
    """

    game: str
    steps: list[Step]
    players: list[int]
    left_out: list[str]
