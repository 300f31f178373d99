"""This is the `whichnewer` command. Each subcommand imports what it needs, so all start quickly."""

import sys

import typer

from ..errors import WhichNewerError
from . import blending, dating, evaluate, fetch, publish, stage, story, train
from .shell import print_any_letter

cli = typer.Typer(
    help="Which Is Newer? Date or score texts, play against the model, and blend models.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    stage.app,
    publish.publish,
    train.train,
    evaluate.evaluate,
    dating.date,
    dating.compare,
    fetch.fetch,
    stage.export,
    story.story,
    stage.check,
    blending.import_,
    blending.challenge,
    blending.tune,
    blending.blend,
):
    cli.command(command.__name__.rstrip("_"))(command)


def main() -> None:
    print_any_letter()
    try:
        cli()
    except (WhichNewerError, UnicodeError) as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        from ..storage import in_words  # it brings NumPy, which starting the app can do without

        sys.exit(f"Error: {in_words(error)}")
