"""The command `evaluate` prints a run's results."""

import json
from typing import Annotated

import typer
from typer import Option

from .options import BlendFile, RunFolder


def evaluate(
    run: RunFolder = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
    split: Annotated[str, Option(help="test, or tune when choosing between runs.")] = "test",
    blend: BlendFile = None,
) -> None:
    """Print a run's results."""
    from .. import report
    from ..run import load_run
    from .terminal import print_results

    loaded = load_run(run, blend)
    results = report.evaluate(loaded, split)
    if as_json:
        typer.echo(json.dumps(results, indent=2))
    else:
        shown = {name: results["models"][name] for name in loaded.models}
        print_results(results | {"models": shown}, loaded.scale)
