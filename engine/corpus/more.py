"""Read further texts to train on, from outside the corpus."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..errors import WhichNewerError
from ..storage import Report
from ..tables.frames import Frame
from .labelled import Warn, are_dated, read_texts
from .target import Target

_HELD_OUT = ("tune", "test")


def read_more(
    path: Path | Frame,
    texts: pd.DataFrame,
    text_column: str | None,
    target: Target,
    warn: Warn,
    progress: Report,
) -> pd.DataFrame:
    """Read further texts as `extra` rows for the corpus `texts`.

    Those that the corpus already has, or that belong with its held-out rows, are left out.
    """
    kind = "date" if are_dated(texts) else "number"
    if "start" not in texts:  # the corpus is read by its openings, so long texts here are too
        target = replace(target, sentences=target.sentences_read(are_dated(texts)))
    try:
        more = read_texts(path, text_column, replace(target, kind=kind), warn, progress)
    except WhichNewerError as error:
        raise WhichNewerError(f"--more {path}, which is read like the corpus: {error}") from error
    held_out = texts[texts["split"].isin(_HELD_OUT)]
    is_known = more["fingerprint"].isin(texts["fingerprint"]) | more["split"].isin(_HELD_OUT)
    # Two tables may number their rows alike, so an id counts only together with its label.
    for columns in (["id", "target"], ["group"]):
        if set(columns) <= set(more) & set(texts):
            rows, known = (pd.MultiIndex.from_frame(table[columns]) for table in (more, held_out))
            is_known |= rows.isin(known)
    why = "are in the corpus already, or held out"
    if is_known.all():
        raise WhichNewerError(f"All texts of {path} {why}, so it has none to train on.")
    if is_known.any():
        warn(f"Left out {is_known.sum():,} of {len(more):,} texts of {path}, which {why}.")
    more = more[~is_known].assign(split="extra")
    if "group" in texts and "group" not in more:  # a table beside a corpus of documents
        more["group"] = more["id"]
    return more.filter(texts.columns)
