"""The `whichnewer` command. Each command imports what it needs, so that all start quickly."""

import json
import sys
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from .errors import WhichNewerError

cli = typer.Typer(
    help="Which Is Newer? Date papers from the opening of their abstracts.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

RunFolder = Annotated[
    Path | None,
    Option("--run", help="A run's folder. Default: WHICHNEWER_RUN, or the shipped run."),
]
Table = Annotated[Path, Argument(help="A CSV, TSV or Parquet file.")]
Output = Annotated[Path, Option("--out", "-o", help="The CSV file to write.")]
TextColumn = Annotated[
    str | None,
    Option("--text", help="The text column, unless it is sentences, abstract, text or excerpt."),
]


@cli.command()
def app(
    run: RunFolder = None,
    port: Annotated[int | None, Option(min=1, max=65535, help="Default: 8501, if free.")] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "localhost",
    browser: Annotated[bool, Option(help="Open the app in a browser.")] = True,
) -> None:
    """Open the app."""
    from .launch import launch

    if run is not None:
        from .runs import load_run

        load_run(run)
    launch(run, host, port, browser)


@cli.command()
def train(
    corpus: Annotated[Path, Argument(help="A CSV, TSV or Parquet file, or a folder of them.")],
    out: Annotated[Path, Option("--out", "-o", help="The folder to write the run to.")],
    daters: Annotated[str, Option(help="Names, with commas between. Default: the recipe's.")] = "",
    recipe: Annotated[str, Option(help="fast, reference (as published) or best.")] = "fast",
    baselines: Annotated[
        bool, Option("--baselines", help="Also fit the Results page's other approaches.")
    ] = False,
    encoder: Annotated[
        str | None, Option(metavar="NAME_OR_FOLDER", help="The encoder's Hugging Face backbone.")
    ] = None,
    text: TextColumn = None,
    about: Annotated[
        Path | None, Option(help="Markdown on the data, its limits and credit, for the model card.")
    ] = None,
) -> None:
    """Train daters and write a run. Finished work is cached; a killed training resumes."""
    from . import training
    from .terminal import progress_bars

    with progress_bars() as progress:
        run = training.train(
            corpus,
            out,
            daters.lower().replace(",", " ").split(),
            settings={"encoder": {"backbone": encoder}} if encoder else {},
            recipe=recipe,
            baselines=baselines,
            text_column=text,
            about=about.read_text("utf-8-sig") if about else "",
            progress=progress,
        )
    typer.echo(f"Wrote {', '.join(run.daters)} to {out}. Next: whichnewer evaluate --run {out}")


@cli.command()
def evaluate(
    run: RunFolder = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
    split: Annotated[str, Option(help="test, or tune when choosing between runs.")] = "test",
) -> None:
    """Print a run's results."""
    from .evaluation import report
    from .runs import load_run
    from .terminal import print_results

    loaded = load_run(run)
    results = report.evaluate(loaded, split)
    if as_json:
        typer.echo(json.dumps(results, indent=2))
    else:
        print_results(results, loaded.scale.unit)


@cli.command()
def date(file: Table, out: Output, run: RunFolder = None, text: TextColumn = None) -> None:
    """Copy a table, adding each dater's year, the blend's, and its 80% interval (low, high)."""
    from .batch import date_file
    from .runs import load_run

    _report_written(out, date_file(load_run(run), file, out, text))


@cli.command()
def compare(
    file: Table,
    out: Output,
    run: RunFolder = None,
    probability: Annotated[
        bool, Option("--probability", help="Add the probability that the second is newer.")
    ] = False,
) -> None:
    """From ID,first_sentence,second_sentence write ID,label: 1 when the second is newer."""
    from .batch import compare_file
    from .runs import load_run

    _report_written(out, compare_file(load_run(run), file, out, probability))


@cli.command()
def fetch(
    deck: Annotated[bool, Option("--deck", help="Get every abstract of the quiz deck.")] = False,
    run: RunFolder = None,
) -> None:
    """Get abstracts from arXiv into the local cache, so that the quiz needs no network."""
    from .corpus import abstracts, arxiv
    from .runs import load_run
    from .terminal import progress_bars

    if not deck:
        raise WhichNewerError("Say what to fetch: --deck.")
    ids = load_run(run).deck["id"].tolist()
    with progress_bars() as progress:
        missing = abstracts.download(
            ids, partial(progress, "abstracts"), partial(print, file=sys.stderr)
        )
    typer.echo(f"{len(ids) - len(missing):,} of {len(ids):,} abstracts are cached.")
    if missing:
        typer.echo(
            f"arXiv did not send {len(missing):,}, such as {missing[0]}: they get keyword cards."
        )
    typer.echo(arxiv.ACKNOWLEDGEMENT)


@cli.command()
def export(
    out: Annotated[Path, Option("--out", "-o", help="The HTML file to write.")],
    run: RunFolder = None,
) -> None:
    """Write the talk as one HTML file that needs nothing else. It prints a slide a page."""
    from .launch import export_talk
    from .runs import load_run

    if out.is_dir():
        raise WhichNewerError(f"{out} is a folder. Give -o a file name.")
    raise typer.Exit(export_talk(load_run(run).folder, out))


def _report_written(out: Path, empty_rows: Collection[int]) -> None:
    from .corpus.tables import name_rows

    if len(empty_rows):
        typer.echo(f"No text in {name_rows(empty_rows)}: left without a result.", err=True)
    typer.echo(f"Wrote {out}.")


def main() -> None:
    try:
        cli()
    except (WhichNewerError, OSError, UnicodeError) as error:
        sys.exit(f"Error: {error}")
