"""The workbench with no server behind it: as one file, and as a page of the site."""

from collections.abc import Mapping
from pathlib import Path

from ...blending.tuning import check_can_blend, has_folds, recorded, suitable_metrics
from ...evaluation.blending import Weights
from ...run import Run
from ...run.blend_file import Blend
from ...tables.outputs import check_file
from .. import modules
from ..parts import SitePart
from .bench import Bench, Shares
from .building import rows_of, whole_workbench
from .view import Page

TITLE = "Blend models that err differently"
_ENTRY = "workbench/page.js"


def export_workbench(
    run: Run,
    out: Path | str,
    metric: str | None = None,
    ranks: bool | None = None,
    force: bool = False,
) -> Blend:
    """Write the workbench as one HTML file, and return the best blend, on which the file opens.

    The file holds the truth and all guesses of the held-out rows, but no id and no text. `metric`
    and `ranks` are as for `tune`. `force` replaces a file that `tune` did not write.
    """
    check_can_blend(run)
    bench = Bench(run, run.daters, metric or suitable_metrics(run)[0], ranks)
    output = check_file(out, "tune", [".html"], [run.folder], force)
    best = recorded(run, bench.trial, bench.trial.best.weights)
    output.write_bytes(report(bench, run.weights, {"A": bench.best({})}))
    return best


def report(bench: Bench, in_use: Weights, blends: Mapping[str, Shares]) -> bytes:
    """Make the file, so that it opens on the bench's metric and on these blends."""
    run = bench.run
    title = f"Blending {len(bench.models)} models"
    if run.scale.label:
        title += f" that guess the {run.scale.label}"
    notes = [f"This file holds {what_it_holds(run)}", run.source.credit]
    page = _page(title, bench, in_use, blends, [note for note in notes if note])
    return modules.document(_ENTRY, page, title).encode()


def site_page(run: Run) -> SitePart | None:
    """Make the site's page `blend/`, if the run has models to blend."""
    if len(run.daters) < 2:
        return None
    bench = Bench(run.stored, run.daters, suitable_metrics(run)[0], None)
    page = _page(TITLE, bench, run.weights, {}, [])
    is_own = run.manifest["source"] == "own"
    remarks = [f"The page blend/ holds {what_it_holds(run)}"] if is_own else []
    return SitePart("blend", "Blend", TITLE, page.introduction, _ENTRY, page, remarks=remarks)


def what_it_holds(run: Run) -> str:
    """End a sentence that says what the workbench makes public."""
    with_groups = (
        "" if run.predictions["group"].is_unique else ", and which of them belong together"
    )
    return (
        f"the models' names, and the true value and every model's guess for "
        f"{len(run.predictions):,} {run.scale.items}{with_groups}. It holds no id and no text."
    )


def _page(
    title: str, bench: Bench, in_use: Weights, blends: Mapping[str, Shares], notes: list[str]
) -> Page:
    run = bench.run
    judge = (
        "cross-validation"
        if has_folds(run)
        else f"{run.scale.items} that had no say in the weights"
    )
    introduction = (
        "Move the sliders to mix the models' guesses in two ways. The verdict says whether one mix "
        f"is really better, going by {judge}."
    )
    view = whole_workbench(bench, in_use, blends)
    return Page(title, introduction, view, rows_of(run, bench.models), notes)
