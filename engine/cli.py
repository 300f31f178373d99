"""The `whichnewer` command."""

import errno
import sys

import typer

from . import config
from .commands import fetch, train, use
from .errors import WhichNewerError

cli = typer.Typer(
    help="Which Is Newer? Date papers from the opening of their abstracts, or score any text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (use.app, train.train, use.evaluate, use.date, use.compare, fetch.fetch, use.export):
    cli.command()(command)


def main() -> None:
    try:
        cli()
    except (WhichNewerError, UnicodeError) as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {_explained(error)}")


def _explained(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The disk is full. Earlier results are kept: make room, and run the command again."
    if str(config.home()) in str(error):
        return f"Cannot use the cache. Set WHICHNEWER_HOME to a writable folder. ({error})"
    return str(error)
