"""Measure how far off a run's dates for whole documents are."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..evaluation import intervals
from ..evaluation.blending import blend
from ..evaluation.intervals import Floats, groups_of
from ..run.stored import BLEND, StoredRun
from ..scale import Scale
from .documents import date_held_out
from .older_runs import documents as older_runs
from .texts import with_blend

STEPS = {
    "middle": "Always the middle",
    "passage": "One passage",
    "pooled": "All passages, pooled",
    "line": "Stretched by a line",
    "document": "With the dated documents",
}
"""These steps lead from knowing nothing, by way of a passage's guess, to a document's."""


def documents_in_words(found: dict[str, Any], scale: Scale) -> str:
    """Put the figures of `on_documents` into words, and say for which documents they hold."""
    count, off = found["documents"], {step: e["value"] for step, e in found["mae"].items()}
    whose = (
        f"None shares its {found['grouped_by']} with a document that the models learnt from."
        if found["grouped_by"]
        else "The models may have read other documents by the same authors. For a stranger's, "
        "expect larger errors and wider intervals."
    )
    open_sides = ""
    if found["open"]:
        open_sides = f" For {found['open']:,} of them it has an open side."
    return (
        f"On {count:,} whole documents that the models had not read, the guess is "
        f"{scale.amount(off['document'])} off on average. Always guessing the middle would be "
        f"{scale.amount(off['middle'])} off. The 80% interval holds the truth for "
        f"{round(found['coverage']['value'] * count):,} of them, and is "
        f"{scale.amount(found['width'])} wide.{open_sides} {whose}"
    )


def whole_documents(run: StoredRun, split: str = "test") -> pd.DataFrame:
    """Date a split's documents as if they were new. Rows keep `target`, `document` and `group`."""
    rows = older_runs.excerpts_of(run).query("split == @split").drop_duplicates("document")
    dates = with_blend(run, rows.reset_index(drop=True))
    return (date_held_out if run.has_pooling else older_runs.date_held_out)(run, dates)


def on_documents(run: StoredRun, split: str = "test") -> dict[str, Any] | None:
    """Measure how far off whole documents are, step by step, if the run reads any whole."""
    if not (run.reads_whole and run.has_weights):
        return None
    dated, passages = whole_documents(run, split), run.held_out(split)
    truth, groups = dated["target"], groups_of(dated)
    known = (
        older_runs.excerpts_of(run)
        .query("split != 'test' and document != ''")
        .drop_duplicates("document")
    )

    def off(guesses: "pd.Series[float] | Floats", rows: pd.DataFrame = dated) -> dict[str, Any]:
        errors = (rows["target"] - guesses).abs().to_numpy()
        return finite(intervals.mean(errors, groups_of(rows)).interval(0)._asdict())

    covered = covers(dated, truth)
    widths = (dated["high"] - dated["low"]).fillna(2 * dated["reach"])
    return {
        "documents": len(dated),
        "groups": dated["group"].nunique(),
        "grouped_by": run.manifest["documents"]["grouped_by"],
        "mae": {
            "middle": off(np.full(len(dated), known["target"].median())),
            "passage": off(passages[BLEND], passages),
            "pooled": off(blend(dated, run.weights)),
            "line": off(dated.get("line", dated[BLEND]).fillna(dated[BLEND])),
            "document": off(dated[BLEND]),
        },
        "coverage": finite(intervals.share(covered, groups).interval(0, 1)._asdict()),
        "width": float(widths.mean()),
        "open": int(dated[["low", "high"]].isna().any(axis=1).sum()),
    }


def covers(dates: pd.DataFrame, truth: "pd.Series[float]") -> NDArray[np.bool_]:
    """Tell for each row whether its range holds the truth. An open side rules nothing out."""
    return (~(truth < dates["low"]) & ~(truth > dates["high"])).to_numpy()


def finite(figures: dict[Any, float]) -> dict[str, float | None]:
    """Make figures ready for JSON, where an undefined one is None."""
    return {name: value if np.isfinite(value) else None for name, value in figures.items()}
