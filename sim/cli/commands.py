"""One function a command."""

import signal
from pathlib import Path
from typing import Any

import click

import sim
from sim.cli.shared import OPTIONS, advising, reporting, taking
from sim.errors import using
from sim.rules import shell
from sim.rules.typed import parse_value

game = click.argument("game")
games = click.argument("games", nargs=-1, required=True)
vary = click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="K=LOW:HIGH:STEP|K=A,B",
    help="What to vary. Repeatable.",
)
assumptions = click.option(
    "--assumptions", is_flag=True, help="Try each assumed number's plausible range, and the pace's."
)
cross_check = click.option(
    "--cross-check", is_flag=True, help="Play with other kinds of bot too, and say what changes."
)
playing = reporting(*OPTIONS)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(sim.__version__)
def playtest() -> None:
    """Simulate a tabletop game: its minutes, its balance, and what a revision changed.

    GAME is a name or a .py file, and may carry settings: NAME:fight=false,starts=[2,5,8]
    """


@playtest.command("list")
@reporting()
def list_games() -> Any:
    """The catalogue of games."""
    return sim.games()


@playtest.command()
@game
@reporting("set", "players", "engine")
def show(game: str, **options: Any) -> Any:
    """A game's rules, parameters and bots; or with --engine native, what keeps it in Python."""
    return sim.show(game, **options)


@playtest.command()
@game
@click.option("--by", metavar="TAG", help="Split the report by one of the design's tags.")
@cross_check
@advising
@playing
def run(game: str, **options: Any) -> Any:
    """Length, minutes, balance, and how often rules fire."""
    return sim.run(game, **options)


@playtest.command()
@games
@click.option("--explain", is_flag=True, help="Give each change's part in the differences.")
@assumptions
@cross_check
@advising
@playing
def compare(games: tuple[str, ...], **options: Any) -> Any:
    """Each later game's differences from the first."""
    return sim.compare(*games, **options)


@playtest.command()
@games
@click.option("--prompt", metavar="FILE", help="A prompt of your own, in TOML.")
@click.option(
    "--require", multiple=True, metavar="CONDITION", help="Such as 'wins.1<0.55'. Repeatable."
)
@assumptions
@cross_check
@advising
@playing
def check(games: tuple[str, ...], **options: Any) -> Any:
    """A verdict on each line of the prompt; exit 1 if broken."""
    return sim.check(*games, **options)


@playtest.command()
@game
@vary
@playing
def sweep(game: str, **options: Any) -> Any:
    """A grid of variants. Ranges include both ends."""
    return sim.sweep(game, **options)


@playtest.command()
@game
@vary
@click.option(
    "--target",
    "targets",
    multiple=True,
    required=True,
    help="Such as 'minutes.median=6'. Repeatable.",
)
@click.option("--trials", default=60, show_default=True, help="Settings to try.")
@playing
def tune(game: str, **options: Any) -> Any:
    """Parameters that meet your targets."""
    return sim.tune(game, **options)


@playtest.command()
@game
@click.option("--simulations", default=300, show_default=True, help="A move, for the search bot.")
@click.option("--seconds", default=60.0, show_default=True, help="About how long to take.")
@click.option("--reached", metavar="N,N", help="The counts of games of an earlier review.")
@advising
@playing
def review(game: str, **options: Any) -> Any:
    """Design faults, each with its evidence."""
    return sim.review(game, **options)


@playtest.command()
@game
@click.option(
    "--target", "targets", multiple=True, help="Such as 'minutes.median=6'. Default: its faults."
)
@click.option(
    "--vary", multiple=True, metavar="K|K=LOW:HIGH|K=A,B", help="Change only these. Repeatable."
)
@click.option("--seconds", default=60.0, show_default=True, help="About how long to take.")
@click.option("--reached", metavar="N,N", help="The counts of earlier advice.")
@playing
def advise(game: str, **options: Any) -> Any:
    """What is wrong, why, and small changes that were tried."""
    return sim.advise(game, **options)


@playtest.command()
@game
@click.option("--ladder", is_flag=True, help="Each bot against the one before it only.")
@playing
def tournament(game: str, ladder: bool, **options: Any) -> Any:
    """A round robin of --bots, or a ladder of search budgets."""
    return (sim.ladder if ladder else sim.round_robin)(game, **options)


@playtest.command()
@game
@click.option("--seconds", type=float, help="About how long to practise. Default 60.")
@playing
def train(game: str, **options: Any) -> Any:
    """Teach the bot learned a game, and judge it."""
    return sim.train(game, **options)


@playtest.command()
@game
@click.option("--budget", default=3_000_000, show_default=True, help="Most positions to explore.")
@reporting("set", "players", "workers", "engine", "scheduler", "out")
def solve(game: str, **options: Any) -> Any:
    """Perfect play, exactly, for a small game without secrets."""
    return sim.solve(game, **options)


@playtest.command()
@click.argument("source", metavar="GAME_OR_STUDY")
@click.option(
    "--game", default="typical", show_default=True, help="A row's number, typical or longest."
)
@click.option("--variant", default=1, help="Which variant of a stored comparison or sweep.")
@click.option("--design", metavar="GAME", help="The design of a stored study, if it is your own.")
@playing
def replay(source: str, game: str, **options: Any) -> Any:
    """Watch one game: each move, what it changed, and the scores."""
    return sim.replay(source, parse_value(game), **options)


@playtest.command()
@game
@click.option("--seat", default="1", show_default=True, help="Your seat, or several: 1,2.")
@click.option("--log", metavar="FILE", help="Time your choices, and add a row for calibrate.")
@taking("set", "players", "bots", "seed", "pace", "engine", "training")
def play(game: str, **options: Any) -> None:
    """Take a seat against bots. Type help, rules, undo or quit at any move."""
    # The bots think in this process, and machine code would not notice Python's own handler.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sim.play(game, **options)


@playtest.command()
@click.argument("log", metavar="FILE")
@click.option("--game", help="The design. Only its plays count.")
@click.option("--title", multiple=True, help="What the log calls it. May be repeated.")
@reporting(*(name for name in OPTIONS if name != "limit"))
def calibrate(log: str, **options: Any) -> Any:
    """Fit a pace to timed real games, for --pace."""
    result, out = sim.calibrate(log, **options), options["out"]
    hint = (
        f"Use it with --pace {shell.quote(Path(out, 'pace.json'))}"
        if out
        else "Add --out DIR to keep the pace."
    )
    click.echo(hint, err=True)
    return result


@playtest.command()
@game
@click.option("-m", "--note", default="", metavar="NOTE", help="What you changed, and why.")
@playing
def save(game: str, **options: Any) -> Any:
    """Keep the design as it is now, as GAME@1, GAME@2 and so on."""
    return sim.save(game, **options)


@playtest.command()
@games
@playing
def history(games: tuple[str, ...], **options: Any) -> Any:
    """A row for each saved revision of a game, or for each game named."""
    return sim.history(*games, **options)


@playtest.command()
@click.argument("name")
@click.option("--from", "template", default="race", metavar="START", help="Default: race.")
@click.option("--deck", metavar="FILE", help="Start a card game on this CSV, xlsx or ods file.")
@click.option("--sheet", help="The deck's sheet, if several could be it.")
@click.option("--copies", metavar="COLUMN", help="The deck's count column, or none, if in doubt.")
def new(name: str, template: str, **deck: Any) -> None:
    """Start a design in ./designs, with its test.

    \b
    START is a small game to edit:
      race    dice and a track (also called starter)
      cards   a deck and hidden hands
      draft   all pick at once, and pass their hands
      board   pieces on a grid
    or a game of the examples family (see playtest list), to copy,
    or any other GAME, yours included, to start a revision of it.
    """
    design, test, *_ = files = sim.new(name, template, **deck)
    click.echo("\n".join(f"Wrote {file}" for file in files))
    click.echo(f"Next: playtest run {design.stem.replace('_', '-')}")
    click.echo(f"Then edit {design}, and test it with: pytest {shell.quote(test)}")
    click.echo("Other starts: --from race, cards, draft, board, an example, or a game to revise.")


@playtest.command()
@click.argument("study")
@click.option("--export", metavar="FILE", help="Also write the rows to a new .csv or .xlsx file.")
@click.option("--out", metavar="DIR", help="A new folder for the report. Default: the study's.")
@reporting()
def report(study: str, export: str | None, out: str | None) -> Any:
    """Draw a stored study again, without playing."""
    result = sim.load(study)
    with using(out or study, "Give --out another folder."):
        if out and Path(out).exists() and (Path(out).is_file() or any(Path(out).iterdir())):
            raise sim.InputError(f"{out} holds other files. Give --out a new folder.")
    if export:
        result.export(export)
    page = result.write_report(out or (Path(study).parent if Path(study).is_file() else study))
    if not out:
        click.echo(f"Report: {page}", err=True)
    return result
