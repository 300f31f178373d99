"""The `whichnewer` command."""

import sys

import typer

from .commands import fetch, train, use
from .errors import WhichNewerError
from .files import in_words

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
        sys.exit(f"Error: {in_words(error)}")
