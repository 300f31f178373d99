"""The commands `import`, `challenge`, `tune` and `blend` work on anyone's predictions."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from .dating import Sheet
from .options import Encoding, Force, Output, RunFolder
from .shell import quoted

_WORDS = "How the pages speak"


def import_(
    tables: Annotated[
        list[Path],
        Argument(
            help="The truth's table, and a table or .npy for each model that it lacks; or folders."
        ),
    ],
    out: Annotated[Path, Option("--out", "-o", help="The folder for the new run.")],
    target: Annotated[str | None, Option(help="The column of true values.")] = None,
    run: Annotated[
        Path | None, Option(help="Join the guesses to this run by id, in place of --target.")
    ] = None,
    models: Annotated[
        str | None, Option(help="Columns, as A,B. Default: all that can be guesses.")
    ] = None,
    text: Annotated[str | None, Option(help="A column of texts, for the quiz.")] = None,
    id_column: Annotated[str | None, Option("--id", help="The ids, unless they are `id`.")] = None,
    group: Annotated[
        str | None, Option(help="Rows that share this column stay in one split, and form no pair.")
    ] = None,
    kind: Annotated[str | None, Option(help="What the target is: date or number.")] = None,
    rescale: Annotated[
        bool, Option("--rescale", help="Fit a line on tune for each model on another scale.")
    ] = False,
    min_gap: Annotated[float | None, Option(help="The smallest gap that makes a pair.")] = None,
    comparative: Annotated[
        str | None, Option(help="As in: easier.", rich_help_panel=_WORDS)
    ] = None,
    unit: Annotated[str | None, Option(help="As in: dollars.", rich_help_panel=_WORDS)] = None,
    item: Annotated[str | None, Option(help="As in: house.", rich_help_panel=_WORDS)] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Make a run from the truth and any models' guesses."""
    from ..blending.imported_rows import Columns
    from ..blending.importing import import_predictions
    from ..blending.tuning import has_folds, suitable_metrics
    from ..evaluation.metrics import PAIRS
    from .terminal import warn

    names = [name.strip() for name in models.split(",") if name.strip()] if models else None
    made = import_predictions(
        tables,
        out,
        Columns(target, names, text, id_column, group, kind, sheet),
        run=run,
        rescale=rescale,
        words={"min_gap": min_gap, "comparative": comparative, "unit": unit, "item": item},
        force=force,
        warn=warn,
    )
    counts, place = made.predictions["split"].value_counts(), quoted(out)
    step = f"evaluate --run {place}"
    if len(made.daters) > 1:
        metric, *others = (name for name in suitable_metrics(made) if name != PAIRS)
        step = f"tune --run {place} -o blend.json"
        if not made.scale.is_date:
            step = f"tune --run {place} --metric {metric} -o blend.json"
            step += (
                f"\n      (or --metric {' or '.join(others)}, if that is what you are scored by)"
            )
    rows = f"{counts['tune']:,} {made.scale.items} to tune on, {counts['test']:,} to judge by"
    if has_folds(made):
        rows = f"{counts.sum():,} {made.scale.items} in {made.predictions['fold'].nunique()} folds"
    typer.echo(
        f"Wrote {', '.join(made.daters)} to {out}: {rows}.\n"
        f"Next: whichnewer {step}\n  or: whichnewer app --run {place}"
    )


def challenge(
    out: Output,
    run: RunFolder = None,
    blind: Annotated[
        bool, Option(help="Write codes in place of ids, which can give the answers away.")
    ] = True,
    force: Force = False,
) -> None:
    """Write a run's held-out ids and texts, with no labels, for an outside model to guess."""
    from ..blending import entries
    from ..run.loading import open_run
    from .terminal import progress_bars, warn

    with progress_bars() as progress:
        report = partial(progress, "texts")
        table = entries.challenge(open_run(run), out, blind, warn, report, force)
    typer.echo(
        f"Wrote {len(table):,} texts to {out}. Add a column of guesses, then: whichnewer import "
        f"GUESSES.csv --run {quoted(run or open_run().folder)} --out FOLDER"
    )


def tune(
    out: Annotated[
        Path,
        Option("--out", "-o", help="The blend.json to write, or a report.html with the sliders."),
    ],
    run: RunFolder = None,
    metric: Annotated[
        str | None,
        Option(
            help="pairs, rmse, mae, rmsle, auc, logloss or accuracy. "
            "Default: auc for yes or no, else pairs."
        ),
    ] = None,
    ranks: Annotated[
        bool | None,
        Option(
            help="Blend ranks, for pairs, auc or accuracy. "
            "Default: for a yes or no, unless all guesses are probabilities."
        ),
    ] = None,
    force: Force = False,
) -> None:
    """Find the best weights, judge them on rows that they were not fitted on, and save them."""
    from ..blending import tuning
    from ..run.loading import open_run

    tuned = open_run(run)
    if out.suffix.lower() != ".html":
        typer.echo(f"{tuning.tune(tuned, metric, out, ranks, force)}\nWrote {out}.")
        return
    from ..views.workbench.export import export_workbench, what_it_holds

    typer.echo(export_workbench(tuned, out, metric, ranks, force))
    typer.echo(f"Wrote {out}. Whoever gets it can read {what_it_holds(tuned)}")


def blend(
    files: Annotated[
        list[Path],
        Argument(
            help="A table with a column for each model, or a table or .npy for each; or folders."
        ),
    ],
    blend_file: Annotated[Path, Option("--blend", help="The blend.json to apply.")],
    out: Output,
    like: Annotated[
        Path | None, Option(help="A sample submission: write its header, ids and order.")
    ] = None,
    submission: Annotated[
        str | None,
        Option(help="Write only this header, as Id,SalePrice: columns to keep, then the blend."),
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    force: Annotated[
        bool,
        Option(
            "--force",
            help="Write even if the submission looks wrong, with a warning, "
            "or over a file that blend did not write.",
        ),
    ] = False,
) -> None:
    """Blend the models' guesses for new rows, into a table or a submission."""
    from ..blending.submitting import blend_table
    from .terminal import warn

    blend_table(files, blend_file, out, warn, sheet, submission, like, force)
    typer.echo(f"Wrote {out}.")
