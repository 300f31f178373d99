"""Draw the command line's progress bars and its table of results."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from rich import box, progress
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table

from ..run.model_card import REFIT
from ..scale import Scale

_LOG_SECONDS = 30
_MOST_COLUMNS = 5
_BETWEEN_COLUMNS = 2


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """Draw a bar for each stage, with the time left. A log file gets a line now and then."""
    console = Console(stderr=True)
    bars = progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=console,
        speed_estimate_period=300,
        disable=not console.is_terminal,
    )
    tasks: dict[str, progress.TaskID] = {}
    logged_at = time.monotonic()

    def report(stage: str, done: int, total: int) -> None:
        nonlocal logged_at
        is_new = stage not in tasks
        if is_new and done == total:  # it was cached
            return
        if is_new:
            tasks[stage] = bars.add_task(stage, total=total, completed=done)
        bars.update(tasks[stage], completed=done, total=total)
        if bars.disable and (
            is_new or done == total or time.monotonic() > logged_at + _LOG_SECONDS
        ):
            seconds = bars.tasks[tasks[stage]].time_remaining
            left = f", {timedelta(seconds=seconds)} left" if seconds else ""
            console.print(f"{stage}: {done:,} of {total:,}{left}", highlight=False)
            logged_at = time.monotonic()

    with bars:
        yield report


def warn(message: str) -> None:
    print(message, file=sys.stderr)


def print_results(results: dict[str, Any], scale: Scale) -> None:
    """Print a run's figures, as `evaluate` shows them."""
    from ..dating.accuracy import STEPS, documents_in_words

    console = Console(highlight=False, markup=False)
    if results["refit"]:
        console.print(REFIT)
    for note in results["notes"]:
        console.print(note)
    if documents := results["documents"]:
        console.print(f"{documents_in_words(documents, scale)}\n")
        errors = [[STEPS[key], _interval(e, scale.digits)] for key, e in documents["mae"].items()]
        _print_table([["Step by step", f"Mean error, {scale.unit}"], *errors], console.width)
        console.print(f"\nThe last is what `date` gives. The rest is about single {scale.items}.\n")
    same, groups = results["same_category_pairs"], results["groups"]
    console.print(
        f"{results['split']}: {results['papers']:,} {scale.items}, {results['pairs']:,} pairs"
        + (f" ({same:,} with the same primary category)" if same else "")
        + ".\nIn brackets, 95% intervals from resampling "
        + (f"their {groups:,} groups." if groups < results["papers"] else f"{scale.items}.")
    )
    _print_table(_models_table(results, scale), console.width)
    if results["baselines"]:
        console.print()
        _print_table(_baselines_table(results["baselines"] | results["gap_rules"]), console.width)
    for name, lift in results["lifts"].items():
        console.print(f"\nAdding {name} moves the best blend by {_interval(lift, 3)}.")
    console.print(f"\n{_coverage_in_words(results['uncertainty'], scale)}")


def _models_table(results: dict[str, Any], scale: Scale) -> list[list[str]]:
    """Lay out the models' scores. A few models get a column each, and many get a row each."""
    from ..evaluation.scores import SAMPLED_PAIRS

    # The blend comes first, as a narrow terminal prints the last columns far below.
    models = dict(sorted(results["models"].items(), key=lambda model: model[0] != "blend"))
    unit = scale.unit
    rows = {
        "All pairs": ("accuracy", 3),
        "Sampled pairs": ("sampled_accuracy", 3),
        "Same category": ("same_category_accuracy", 3),
        f"MAE, {unit}": ("mae", scale.digits + 1),
        f"Sigma, {unit}": ("sigma", scale.digits),
    }
    if not results["same_category_pairs"]:
        del rows["Same category"]
    if results["pairs"] <= SAMPLED_PAIRS:  # a sample would only repeat them
        del rows["Sampled pairs"]
    cells = {
        title: [_interval(model[key], digits) for model in models.values()]
        for title, (key, digits) in rows.items()
    }
    cells[f"RMSE, {unit}"] = [f"{m['rmse']:.{scale.digits + 1}f}" for m in models.values()]
    if len(models) > _MOST_COLUMNS:
        table = [["", *cells], *map(list, zip(models, *cells.values(), strict=True))]
    else:
        table = [["", *models], *([title, *figures] for title, figures in cells.items())]
        table.append([""] * len(table[0]))
        for bands in zip(*(model["by_gap"] for model in models.values()), strict=True):
            by_model = (_interval(band | {"value": band["accuracy"]}, 3) for band in bands)
            table.append([f"Gap ~ {bands[0]['gap']:.{scale.digits}f}", *by_model])
    return table


def _coverage_in_words(uncertainty: dict[str, Any], scale: Scale) -> str:
    """Say how well the blend's intervals and probabilities hold."""
    whole, *fifths = uncertainty["coverage"].values()
    shares = [fifth["coverage"] for fifth in fifths]
    return (
        f"The blend's 80% intervals cover {whole['coverage']:.1%} ({min(shares):.1%} to "
        f"{max(shares):.1%} in the fifths of its guesses) and are {scale.amount(whole['width'])} "
        "wide. Its pair probabilities have a calibration error of "
        f"{uncertainty['calibration_error']:.3f}."
    )


def _print_table(rows: list[list[str]], room: int) -> None:
    """Print a table uncut. If it is too wide, intervals move down, and then it is split."""
    if sum(_widths(rows)) > room:
        rows = [rows[0], *([t, *(c.replace(" (", "\n(") for c in cells)] for t, *cells in rows[1:])]
    widths, parts = _widths(rows), [[0, 1]]
    for place in range(2, len(widths)):
        if sum(widths[each] for each in (*parts[-1], place)) > room:
            parts.append([0])
        parts[-1].append(place)
    console = Console(highlight=False, markup=False, width=sum(widths) + room)
    for part in parts:
        headings, *body = ([row[place] for place in part] for row in rows)
        table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
        for row in body:
            table.add_row(*row)
        if part is not parts[0]:
            console.print()
        console.print(table)


def _widths(rows: list[list[str]]) -> list[int]:
    return [
        _BETWEEN_COLUMNS + max(cell_len(line) for cell in column for line in cell.split("\n"))
        for column in zip(*rows, strict=True)
    ]


def _baselines_table(baselines: dict[str, Any]) -> list[list[str]]:
    return [["Baseline", "All pairs", "Same category"]] + [
        [name, *(_interval(scores[key], 3) for key in ("accuracy", "same_category_accuracy"))]
        for name, scores in baselines.items()
    ]


def _interval(figure: dict[str, float | None], digits: int) -> str:
    value, low, high = (
        "n/a" if figure[end] is None else f"{figure[end]:.{digits}f}"
        for end in ("value", "low", "high")
    )
    return value if figure["value"] is None else f"{value} ({low}-{high})"
