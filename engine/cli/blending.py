"""The commands for anyone's predictions: `import`, `challenge`, `tune` and `blend`."""

import math
import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from .dating import Sheet
from .options import TABLE, Encoding, Force, Output, RunFolder, Table

if TYPE_CHECKING:
    from ..run.blend_file import Blend

_WORDS = "How the pages speak"


def import_(
    tables: Annotated[list[Path], Argument(help=f"{TABLE}; with --run, any number of them.")],
    out: Annotated[Path, Option("--out", "-o", help="The folder for the new run.")],
    target: Annotated[str | None, Option(help="The column of true values.")] = None,
    run: Annotated[
        Path | None, Option(help="Join the guesses to this run by id, in place of --target.")
    ] = None,
    models: Annotated[
        str | None, Option(help="Columns, as A,B. Default: every other column of numbers.")
    ] = None,
    text: Annotated[str | None, Option(help="A column of texts, for the quiz.")] = None,
    id_column: Annotated[str | None, Option("--id", help="The ids, unless they are `id`.")] = None,
    group: Annotated[
        str | None, Option(help="Rows that share this column stay in one split, and form no pair.")
    ] = None,
    kind: Annotated[str | None, Option(help="Of the target: date or number.")] = None,
    rescale: Annotated[
        bool, Option("--rescale", help="Fit a line on tune for each model on another scale.")
    ] = False,
    min_gap: Annotated[float | None, Option(help="The smallest gap that makes a pair.")] = None,
    comparative: Annotated[
        str | None, Option(help="As in: easier.", rich_help_panel=_WORDS)
    ] = None,
    unit: Annotated[str | None, Option(help="As in: points.", rich_help_panel=_WORDS)] = None,
    item: Annotated[str | None, Option(help="As in: house.", rich_help_panel=_WORDS)] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Make a run from a table with the truth and a column for each model."""
    from ..training.importing import Columns, import_predictions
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
    counts, place = made.predictions["split"].value_counts(), shlex.quote(str(out))
    step = f"evaluate --run {place}"
    if len(made.daters) > 1:
        metric = "" if made.scale.is_date else " --metric rmse"
        step = f"tune --run {place}{metric} -o blend.json"
    typer.echo(
        f"Wrote {', '.join(made.daters)} to {out}: {counts['tune']:,} {made.scale.items} to tune "
        f"on, {counts['test']:,} to judge by.\n"
        f"Next: whichnewer {step}; whichnewer app --run {place}"
    )


def challenge(
    out: Output,
    run: RunFolder = None,
    blind: Annotated[
        bool, Option(help="Write codes in place of ids, which can give the answers away.")
    ] = True,
) -> None:
    """Write a run's held-out ids and texts, with no labels, for an outside model to guess."""
    from ..run.reading import open_run
    from ..training import importing
    from .terminal import progress_bars, warn

    with progress_bars() as progress:
        table = importing.challenge(open_run(run), out, blind, warn, partial(progress, "texts"))
    typer.echo(
        f"Wrote {len(table):,} texts to {out}. Add a column of guesses, then: whichnewer import "
        f"GUESSES.csv --run {shlex.quote(str(run or open_run().folder))} --out FOLDER"
    )


def tune(
    out: Annotated[Path, Option("--out", "-o", help="The blend.json to write.")],
    run: RunFolder = None,
    metric: Annotated[str, Option(help="pairs, rmse or mae.")] = "pairs",
) -> None:
    """Find the best weights on tune, judge them on test, and save them."""
    from ..run import tuning
    from ..run.reading import open_run

    typer.echo(_in_words(tuning.tune(open_run(run), metric, out)))
    typer.echo(f"Wrote {out}.")


def blend(
    file: Table,
    blend_file: Annotated[Path, Option("--blend", help="The blend.json to apply.")],
    out: Output,
    submission: Annotated[
        str | None,
        Option(help="Write only this header, as Id,SalePrice: columns to keep, then the blend."),
    ] = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
) -> None:
    """Copy a table that has a column for each model, adding their blend."""
    from ..run.guesses import blend_table
    from .terminal import warn

    blend_table(file, blend_file, out, warn, sheet, submission)
    typer.echo(f"Wrote {out}.")


def _in_words(found: "Blend") -> str:
    from ..evaluation.metrics import METRICS

    mixed, single, gain = (found.scores[key] for key in ("blend", "best_single", "gain"))
    digits = max(0, 4 - math.floor(math.log10(single["tune"] or 1)))
    lines = [f"{share:8.2%}  {name}" for name, share in found.weights.items() if share]
    lines.append(f"\n{METRICS[str(found.metric)]:<16}{'tune':>14}{'test':>14}")
    for title, scores in (("Blend", mixed), ("Best single", single), ("Gain", gain)):
        lines.append(
            f"{title:<16}" + "".join(f"{scores[s]:>14,.{digits}f}" for s in ("tune", "test"))
        )
    name = single["name"]
    if found.weights[name] == 1:
        return "\n".join([*lines, f"\nNo blend beats {name} alone on tune."])
    verdict = "is within noise"
    if gain["survives"] is not None:
        verdict = f"is real: it is {gain['survives']:.0%} of the gain on tune"
    elif gain["winner"] < 0:
        verdict = "is a real loss"
    interval = ""
    if gain["low"] is not None:
        interval = f" (95% paired interval {gain['low']:,.{digits}f} to {gain['high']:,.{digits}f})"
    return "\n".join([*lines, f"\nOn test, the gain over {name}{interval} {verdict}."])
