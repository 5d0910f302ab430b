"""The `playtest` command: thin over the library, which loads only once a command runs."""

import atexit
import gc
import os
import sys

import click

from sim.cli.commands import playtest
from sim.collecting import collect_seldom
from sim.errors import InputError, unusable
from sim.rules.console import spell_out_what_cannot_be_shown

BAD_INPUT, INTERRUPTED = 2, 130


def main() -> None:
    # Nothing here uses linear algebra, and its threads take a while to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator holds on to some 50 MB that it has finished with.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    collect_seldom()
    atexit.register(gc.freeze)  # or Python takes every loaded library apart before it leaves
    spell_out_what_cannot_be_shown()
    try:
        sys.exit(playtest(prog_name="playtest", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as request:
        click.echo(request.format_message())
    except click.ClickException as error:
        _stop(error.format_message(), BAD_INPUT)
    except InputError as error:
        _stop(str(error), BAD_INPUT)
    except OSError as error:
        if error.filename is None:
            raise
        _stop(str(unusable(error.filename, error)), BAD_INPUT)
    except (click.Abort, KeyboardInterrupt):
        _stop("Stopped. With --out, the same command carries on from here.", INTERRUPTED)


def _stop(message: str, status: int) -> None:
    click.echo(message, err=True)
    sys.exit(status)
