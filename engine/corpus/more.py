"""Further texts to train on, from outside the corpus."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..errors import WhichNewerError
from ..storage import Report
from .reading import Warn, are_dated, read_texts
from .target import Target

_HELD_OUT = ("tune", "test")


def read_more(
    path: Path,
    papers: pd.DataFrame,
    text_column: str | None,
    target: Target,
    warn: Warn,
    progress: Report,
) -> pd.DataFrame:
    """As `extra` rows for the corpus `papers`, less any that could give a held-out label away."""
    kind = "date" if are_dated(papers) else "number"
    more = read_texts(path, text_column, replace(target, kind=kind), warn, progress)
    held_out = papers[papers["split"].isin(_HELD_OUT)]
    leaks = more["split"].isin(_HELD_OUT).to_numpy()
    # Two tables may number their rows alike, so an id counts only together with its label.
    for columns in (["fingerprint"], ["id", "target"], ["group"]):
        if set(columns) <= set(more) & set(papers):
            rows, known = (pd.MultiIndex.from_frame(table[columns]) for table in (more, held_out))
            leaks = leaks | rows.isin(known)
    if leaks.all():
        raise WhichNewerError(f"All texts of {path} are held out, so it has none to train on.")
    if leaks.any():
        warn(f"Left out {leaks.sum():,} of {len(more):,} texts of {path}, which are held out.")
    more = more[~leaks].assign(split="extra")
    if "group" in papers and "group" not in more:  # a table beside a corpus of documents
        more["group"] = more["id"]
    return more.filter(papers.columns)
