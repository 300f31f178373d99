"""The command `fetch` gets abstracts from arXiv."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ..errors import WhichNewerError
from .options import Force, RunFolder

_corpus = partial(Option, rich_help_panel="A corpus")


def fetch(
    deck: Annotated[bool, Option("--deck", help="Get every abstract of the quiz deck.")] = False,
    run: RunFolder = None,
    per_cell: Annotated[int | None, _corpus(min=1, help="Papers a category and year.")] = None,
    first: Annotated[int, _corpus("--from", help="The first year.")] = 2000,
    last: Annotated[int | None, _corpus("--to", help="The last year. Default: this one.")] = None,
    categories: Annotated[str, _corpus(help="Such as cs.CL,math. Default: all.")] = "",
    snapshot: Annotated[
        Path | None, _corpus(help="Draw from Kaggle's arXiv snapshot, and not from the API.")
    ] = None,
    out: Annotated[Path | None, _corpus("--out", "-o", help="Such as corpus.parquet.")] = None,
    force: Force = False,
) -> None:
    """Get abstracts from arXiv: the quiz's, for playing offline, or a corpus to train on."""
    if deck and not (per_cell or out or snapshot):
        _deck(run)
    elif per_cell and out and not deck:
        last = last or datetime.now(UTC).year
        _corpus_file(per_cell, first, last, categories, snapshot, out, force)
    else:
        raise WhichNewerError("Say what to fetch: either --deck, or --per-cell N and -o FILE.")


def _deck(folder: Path | None) -> None:
    """Download the abstracts of a run's deck into the cache."""
    from ..run import load_run
    from .terminal import progress_bars, warn

    run = load_run(folder)
    if not run.source.is_remote:
        typer.echo("This run holds its own texts, so there is nothing to fetch.")
        raise typer.Exit
    ids = run.deck["id"].tolist()
    with progress_bars() as progress:
        missing = run.source.download(ids, partial(progress, "abstracts"), warn)
    typer.echo(f"{len(ids) - len(missing):,} of {len(ids):,} abstracts are cached.")
    if missing:
        typer.echo(
            f"arXiv did not send {len(missing):,}, such as {missing[0]}: they get keyword cards."
        )
    typer.echo(run.source.credit)


def _corpus_file(
    per_cell: int,
    first: int,
    last: int,
    categories: str,
    snapshot: Path | None,
    out: Path,
    force: bool,
) -> None:
    """Draw a corpus from arXiv's API or from a snapshot, and write it to `out`."""
    from ..sources.arxiv.harvest.api import fetch_corpus, hours
    from ..sources.arxiv.harvest.sample import Cells, chosen_categories
    from ..sources.arxiv.harvest.snapshot import sample_snapshot
    from ..sources.arxiv.source import ACKNOWLEDGEMENT
    from ..tables.outputs import TABLES, check_file
    from ..tables.reading import name_rows
    from .terminal import progress_bars, warn

    cells = Cells(per_cell, first, last, chosen_categories(categories))
    output = check_file(out, "fetch", TABLES, [snapshot], force)
    with progress_bars() as progress:
        if snapshot:
            found = sample_snapshot(snapshot, cells, output, partial(progress, "megabytes"))
        else:
            warn(
                "{:,} cells take {:.1f} to {:.1f} hours at arXiv's rate limit. You can stop at any "
                "time; the same command goes on.".format(len(cells.all()), *hours(cells))
            )
            found = fetch_corpus(cells, output, progress, warn)
    typer.echo(
        f"Wrote {found.papers:,} papers to {out}. Withdrawal notices dropped: {found.withdrawn:,}."
    )
    if found.unusable and snapshot:
        warn(f"Left out {len(found.unusable):,} unreadable: {name_rows(found.unusable)}.")
    elif found.unusable:
        examples = ", ".join(found.unusable[:5])
        warn(f"Left out {len(found.unusable):,} without a first version, such as {examples}.")
    typer.echo(ACKNOWLEDGEMENT)
