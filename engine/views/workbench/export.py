"""Write the workbench for where it has no server: in one file, on the site, and in the story."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ...blending.tuning import has_folds, recorded, run_to_blend, suitable_metrics
from ...evaluation.blending import Weights
from ...run import Run
from ...run.blend_file import Blend
from ...tables.outputs import check_file
from .. import modules
from ..parts import SitePart
from .bench import Bench, Shares
from .building import rows_of, whole_workbench, workbench
from .view import Page, Workbench

TITLE = "Blend models that err differently"
_ENTRY = "workbench/page.js"
_ROWS = "rows.json.z"


class Embedded(NamedTuple):
    """This is what `web/workbench/embedded.js` needs to show two blends inside another page."""

    view: Workbench
    files: dict[str, bytes]
    """The page loads these files by name. On a site, they are in the folder `blend/` already."""


def export_workbench(
    run: Run | Path | str,
    out: Path | str,
    metric: str | None = None,
    ranks: bool | None = None,
    force: bool = False,
) -> Blend:
    """Write the workbench as one HTML file, and return the best blend, on which the file opens.

    The file holds the truth and all guesses of the held-out rows, but no id and no text. `metric`
    and `ranks` are as for `tune`. `force` replaces a file that `tune` did not write.
    """
    run = run_to_blend(run)
    bench = Bench(run, run.daters, metric or suitable_metrics(run)[0], ranks)
    output = check_file(out, "tune", [".html"], [run.folder], force)
    best = recorded(run, bench.trial, bench.trial.best.weights)
    output.write_bytes(report(bench, run.weights, {"A": bench.best({})}))
    return best


def report(bench: Bench, in_use: Weights, blends: Mapping[str, Shares]) -> bytes:
    """Make the file, so that it opens on the bench's metric and on these blends."""
    run = bench.run
    title = f"Blending {len(bench.models)} models"
    notes = [f"This file holds {what_it_holds(run)}", run.source.credit]
    view, rows = whole_workbench(bench, in_use, blends), rows_of(run, bench.models)
    page = Page(title, _introduction(run), view, rows, [note for note in notes if note])
    return modules.document(_ENTRY, page, title).encode()


def site_page(run: Run) -> SitePart | None:
    """Make the site's page `blend/`, if the run has models to blend."""
    if len(run.daters) < 2:
        return None
    bench = Bench(run.stored, run.daters, suitable_metrics(run)[0], None)
    page = Page(TITLE, _introduction(run), whole_workbench(bench, run.weights, {}), None, [])
    is_own = run.manifest["source"] == "own"
    remarks = [f"The page blend/ holds {what_it_holds(run)}"] if is_own else []
    return SitePart(
        "blend", "Blend", TITLE, page.introduction, _ENTRY, page, _files(run), remarks=remarks
    )


def embedded(run: Run) -> Embedded | None:
    """Make the two blends for the story, if the run has models to blend."""
    if len(run.daters) < 2:
        return None
    bench = Bench(run.stored, run.daters, suitable_metrics(run)[0], None)
    return Embedded(workbench([bench], [bench.starts(run.weights)]), _files(run))


def what_it_holds(run: Run) -> str:
    """End a sentence that says what the workbench makes public."""
    with_groups = (
        "" if run.predictions["group"].is_unique else ", and which of them belong together"
    )
    return (
        f"the models' names, and the true value and every model's guess for "
        f"{len(run.predictions):,} {run.scale.items}{with_groups}. It holds no id and no text."
    )


def _files(run: Run) -> dict[str, bytes]:
    return {_ROWS: zlib.compress(modules.in_script(rows_of(run, run.daters)).encode())}


def _introduction(run: Run) -> str:
    judge = f"{run.scale.items} that had no say in the weights"
    return (
        "Move the sliders to mix the models' guesses in two ways. The verdict says whether one mix "
        f"is better, going by {'cross-validation' if has_folds(run) else judge}."
    )
