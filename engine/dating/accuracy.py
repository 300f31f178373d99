"""How far off a run's dates for whole documents are."""

from typing import Any

import numpy as np
import pandas as pd

from ..evaluation import intervals
from ..evaluation.blending import blend
from ..evaluation.intervals import Floats, groups_of
from ..run.stored import BLEND, StoredRun
from ..scale import Scale
from .documents import run_excerpts
from .texts import with_ranges

STEPS = {
    "middle": "Always the middle",
    "passage": "One passage",
    "pooled": "All passages, pooled",
    "line": "Stretched by a line",
    "document": "With the nearest documents",
}
"""From knowing nothing, by way of a passage's guess, to a document's, by their keys."""


def documents_in_words(found: dict[str, Any], scale: Scale) -> str:
    """The gist of `on_documents`, and for which documents it holds."""
    count, off = found["documents"], {step: e["value"] for step, e in found["mae"].items()}
    whose = (
        f"None shares its {found['grouped_by']} with a document that the models learnt from."
        if found["grouped_by"]
        else "The models may have read other documents by the same authors. For a stranger's, "
        "expect larger errors and wider intervals."
    )
    return (
        f"On {count:,} whole documents that the models had not read, the guess is "
        f"{scale.amount(off['document'])} off on average. Always guessing the middle would be "
        f"{scale.amount(off['middle'])} off. The 80% interval holds the truth for "
        f"{round(found['coverage']['value'] * count):,} of them, and is "
        f"{scale.amount(found['width'])} wide. {whose}"
    )


def whole_documents(run: StoredRun, split: str = "test") -> pd.DataFrame:
    """The split's documents as `Run.date` dates them, with `target`, `document` and `group`."""
    rows = run_excerpts(run).query("split == @split")
    return with_ranges(run, rows.drop_duplicates("document").reset_index(drop=True))


def on_documents(run: StoredRun, split: str = "test") -> dict[str, Any] | None:
    """Measure how far off whole documents are, step by step, if the run reads any whole."""
    if not (run.reads_whole and run.has_weights):
        return None
    dated, passages = whole_documents(run, split), run.held_out(split)
    truth, groups = dated["target"], groups_of(dated)
    known = (
        run_excerpts(run).query("split != 'test' and document != ''").drop_duplicates("document")
    )

    def off(guesses: "pd.Series[float] | Floats", rows: pd.DataFrame = dated) -> dict[str, Any]:
        errors = (rows["target"] - guesses).abs().to_numpy()
        return finite(intervals.mean(errors, groups_of(rows)).interval(0)._asdict())

    covered = truth.between(dated["low"], dated["high"]).to_numpy()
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
        "width": float((dated["high"] - dated["low"]).mean()),
    }


def finite(figures: dict[Any, float]) -> dict[str, float | None]:
    """Make figures ready for JSON, where an undefined one is None."""
    return {name: value if np.isfinite(value) else None for name, value in figures.items()}
