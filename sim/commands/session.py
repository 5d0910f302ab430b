"""A command at work: its orders for games, its `--out` folder, and its command line."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, TypeVar

from sim.clock.pace import Pace
from sim.commands.bot_trial import pick_bot
from sim.commands.options import Options
from sim.commands.orders import Order
from sim.commands.result import Result, Run
from sim.commands.sparring import quick_doubt
from sim.commands.tutor import Tutor
from sim.engine.choice import tell_if_no_compiler
from sim.engine.leaks import may_hide_something
from sim.notices import notify
from sim.rules import shell
from sim.rules.parameters import spell
from sim.rules.prompt import DEFAULT_MINUTES
from sim.storage.folder import claimed
from sim.storage.played import games_cache
from sim.storage.records import jsonable
from sim.storage.rows import Rows
from sim.variants.catalogue import family_of
from sim.variants.facts import Facts, Learned, Pick
from sim.variants.keys import Key
from sim.variants.variant import Variant
from sim.workers import worker
from sim.workers.crew import Crew
from sim.workers.forecast import Job
from sim.workers.pool import Pool, pool_for

Made = TypeVar("Made", bound=Result)
# Slow to import, and needed as soon as the games are in.
FOR_ESTIMATES = ("scipy.special",)
FOR_A_REPORT = (
    "pyarrow.parquet",
    *FOR_ESTIMATES,
    "matplotlib",
    "matplotlib.figure",
    "cattrs",
    "jinja2",
)


class Session(Crew):
    """One command's access to the workers and to its `--out` folder.

    Variants that are `compared` share a pace, and those that are `together` share a trial of bots.
    """

    def __init__(
        self,
        options: Options,
        pool: Pool,
        command: str,
        compared: Sequence[Variant] = (),
        together: Sequence[Variant] = (),
    ) -> None:
        super().__init__(pool, options.engine, FOR_A_REPORT if options.out else FOR_ESTIMATES)
        self.options, self.command = options, command
        self._compared = [name for variant in compared for name in variant.lineage]
        self._leaks: dict[str, str] = {}
        self._without_bots = [variant for variant in together if variant.needs_a_bot]
        self._pick: Pick | None = None
        self.folder = Path(options.out) if options.out else None
        self._played: Path | None = None
        self.tutor = Tutor(self)

    def reuse_games(self) -> None:
        """From now on, take games from the cache where it has them, and leave new ones there."""
        self._played = games_cache()

    def aside(self, options: Options | None = None) -> "Session":
        """A session on the same workers, whose games are not stored."""
        other = Session(replace(options or self.options, out=None), self.pool, self.command)
        other._told, other._leaks, other.tutor = self._told, self._leaks, self.tutor
        return other

    def with_bots(self, variant: Variant) -> Variant:
        """The variant with its bots trained, or picked. A slow pick lowers a default `n`."""
        if not variant.needs_a_bot:
            return self.tutor.taught(variant)
        if not (pick := self._pick):
            # The trial is played in the first. In a history, an earlier one may not have played.
            ranked = sorted(self._without_bots, key=lambda each: each is not variant)
            pick = pick_bot(self.aside(Options(engine=self.options.engine)), ranked or [variant])
            self._pick = pick if ranked else None
            self._play_no_more_than(pick.affords)
        return variant.played_by(pick)

    def _play_no_more_than(self, games: int) -> None:
        if self.options.n_is_default and games < self.options.n:
            before, _, after = self.command.rpartition(f" -n {self.options.n} --seed ")
            self.command = f"{before} -n {games} --seed {after}"
            self.options = replace(self.options, n=games)

    def pace_for(self, variant: Variant) -> Pace:
        """An untimed design takes the pace of a timed one that it is compared with.

        The pace alone would otherwise make them differ.
        """
        pace = self.options.pace
        timed = [name for name in self._compared if name in pace.designs]
        if timed and not pace.designs.keys() & variant.lineage:
            self.tell(
                f"{variant.design.name} was not timed, so to compare like with like it is given "
                f"the pace of {timed[0]}. Its own minutes are less sure."
            )
        return pace.for_design([*variant.lineage, *timed])

    def play(self, orders: Sequence[Order | Variant], title: str = "Playing") -> list[Run]:
        listed = [order if isinstance(order, Order) else Order(order) for order in orders]
        listed = [replace(order, variant=self.with_bots(order.variant)) for order in listed]
        wanted = [self._filled(order) for order in listed]
        # Two orders for the same games must not both write them.
        jobs: dict[str, Job] = {}
        for order, facts in sorted(wanted, key=lambda pair: -pair[1].runs):
            if (key := facts.key) not in jobs:
                home = self.folder and self.folder / "rows" / key
                if self._played and not order.variant.unknown:
                    home = self._played / key
                rows = Rows(facts.runs, facts.labels, home)
                jobs[key] = Job(
                    order.variant, facts.seed, order.pace or self.pace_for(order.variant), rows
                )
        self.complete(list(jobs.values()), title)
        return [self._run(facts, order.variant, jobs[facts.key]) for order, facts in wanted]

    def deliver(self, result: Made) -> Made:
        """Store the result and its report, if `--out` asks for that."""
        result.command, counts = self.command, self.tutor.counts
        if not self.options.training_games and (any(counts) or "--cross-check" in self.command):
            result.command += _training_flag(counts)
        if result.kind != "replay":
            self._caution_about_learned(result.studies)
        self.make_room(sum(study.runs for study in result.studies))
        if self.folder:
            result.store(self.folder)
        return result

    def _caution_about_learned(self, studies: Sequence[Run]) -> None:
        """It is judged in the first study of each design, if it plays there."""
        firsts = {study.variant.lineage[-1]: study for study in reversed(studies)}
        for study in firsts.values():
            if bot := study.variant.learned:
                (work := self.aside(Options())).reuse_games()
                if doubt := quick_doubt(work, study.variant, bot.knowledge):
                    typed = shell.join([*named([study.variant]), *settings_of(self.options)])
                    caution = (
                        f"Do not trust the bot learned yet: {doubt}. "
                        f"Try: playtest train {typed} --seconds 300"
                    )
                    cautions = [*(study.facts.cautions or ()), caution]
                    study.facts = replace(study.facts, cautions=cautions)

    def _filled(self, order: Order) -> tuple[Order, Facts]:
        variant, options = order.variant, self.options
        seed = options.seed if order.seed is None else order.seed
        pace, runs = order.pace or self.pace_for(variant), order.n or options.n
        key = Key(variant.digest, seed, asdict(pace)).text
        asked = (order.prompt or variant.design.prompt).minutes
        limit = options.limit or asked or DEFAULT_MINUTES
        stated = "option" if options.limit else "prompt" if asked else "default"
        played: Any = {"key": key, "runs": runs, "seed": seed, "pace": asdict(pace), "engine": ""}
        played["docs"] = {name: each.doc for name, each in variant.design._parameters.items()}
        played["picked"] = variant.picked
        if bot := variant.learned:
            played["learned"] = Learned(bot.knowledge.digest, bot.knowledge.games)
        played["seconds_a_move"] = jsonable(variant.game.seconds_a_move)
        return order, Facts(
            **vars(variant.facts()), **played, limit=float(limit), limit_from=stated
        )

    def _run(self, facts: Facts, variant: Variant, job: Job) -> Run:
        options = self.options

        def again(task: Callable[..., Any], *arguments: Any) -> Any:
            with pool_for(options.workers, options.scheduler) as pool:
                games = variant.parcel, options.engine, job.seed, job.pace
                crew = Crew(pool, options.engine)
                answer = crew.ask("Playing again", task, *games, *arguments)
                crew.make_room(facts.runs)
                return answer

        facts = replace(facts, engine=job.engine, cautions=self._cautions(variant) or None)
        return Run(facts, job.rows.first(facts.runs), variant, again)

    def _cautions(self, variant: Variant) -> list[str]:
        """New code is looked over for leaks once, in the first variant of it that is played."""
        if family_of(variant.design) != "own" or not may_hide_something(variant.game):
            return []
        if (code := variant.code_digest) not in self._leaks:
            self._leaks[code] = self.ask("Looking for leaks", worker.leak, variant.parcel)
        if not (leak := self._leaks[code]):
            return []
        caution = f"The bots may see a secret of {variant.design.name}, and so mislead: {leak}."
        self.tell(caution)
        return [caution]


@contextlib.contextmanager
def session(
    kind: str,
    variants: Sequence[Variant],
    options: Options,
    *flags: str,
    defining: Any = (),
    typed: Sequence[str] | None = None,
) -> Iterator[Session]:
    """`flags` are the command's own. `defining` is what else tells this study from another.

    `typed` are the games as the command line names them, if it does not name each variant.
    """
    command = command_for(kind, variants, options, flags, typed)
    # Until its trial, a variant that needs a bot has the digest of one that asked for the fallback.
    digests = [variant.digest + "?" * variant.needs_a_bot for variant in variants]
    parts = kind, digests, options.seed, asdict(options.pace), defining
    with contextlib.ExitStack() as stack:
        if options.out:
            for variant in [variant for variant in variants if variant.unknown]:
                notify(f"A study of {variant.label} cannot be carried on later: {variant.unknown}.")
            stack.enter_context(claimed(Path(options.out), kind, Key(parts).text, command))
        if options.scheduler is None:
            tell_if_no_compiler(options.engine)
        pool = stack.enter_context(pool_for(options.workers, options.scheduler))
        # Unrelated games can be checked at once, and then owe each other nothing.
        kin = kind != "check" or len({variant.lineage[-1] for variant in variants}) == 1
        compared = () if kind == "check" else variants
        work = Session(options, pool, command, compared, variants if kin else ())
        compares = kind in ("sweep", "tune") or (len(variants) > 1 and kin)
        work.tutor = Tutor(work, variants, compares, options.training_games, work.folder)
        yield work


def command_for(
    kind: str,
    variants: Sequence[Variant],
    options: Options,
    flags: Sequence[str],
    typed: Sequence[str] | None = None,
) -> str:
    """The command line that makes the same result again."""
    words = ["playtest", kind, *(typed or named(variants))]
    words += [*flags, "-n", str(options.n), "--seed", str(options.seed), *settings_of(options)]
    if options.bots and variants:
        labels = [bot.label for bot in variants[0].bots]
        words += ["--bots", labels[0] if len(set(labels)) == 1 else ",".join(labels)]
    words += ["--limit", f"{options.limit:g}"] if options.limit else []
    words += ["--pace", options.pace_name] if options.pace != Pace() else []
    return shell.join(words) + _training_flag(options.training_games)


def named(variants: Sequence[Variant]) -> list[str]:
    """As a command line names them."""
    return [
        (variant.source or f"{variant.design.name}.py") + "".join(variant.label.partition(":")[1:])
        for variant in variants
    ]


def settings_of(options: Options) -> list[str]:
    return [word for k, v in options.params.items() for word in ("--set", f"{k}={spell(v)}")]


def _training_flag(counts: Sequence[int]) -> str:
    return f" --training-games {shell.quote(','.join(map(str, counts)))}" * bool(counts)
