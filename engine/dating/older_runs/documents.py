"""Find a document's date and range from its pooled passages and its nearest documents."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from ...evaluation.blending import blend
from ...run.files import path_in, reading
from ...run.folders import WORD_COUNTS
from ...run.stored import StoredRun
from ..evidence import pooled_guess
from .library import Library
from .pooling import Evidence, fit_pooling

_OF_A_LENGTH = 3  # excerpts from one document
_LENGTHS = 4  # for each doubling, at which a pooling is fitted
_NO_MATCH = dict.fromkeys(("nearest", "scatter", "similarity", "closeness"), 0.0)
"""A run of format 4 has no library. Evidence that is equal for all texts earns no say."""


class _Pooler:
    """A pooler dates documents for one blend, by fits on the run's excerpts."""

    def __init__(self, run: StoredRun) -> None:
        known = excerpts_of(run).query("split != 'test' and document != ''")
        known, (first, last) = (
            known.assign(guess=blend(known, run.weights)),
            run.stored.spread.dates,
        )
        room = (last - first) / known["document"].nunique()  # a new one may lie so far outside
        self._ends = (first, last) if run.scale.is_rating else (first - room, last + room)
        self._fitted = cache(lambda passages: fit_pooling(known, passages, (first, last)))
        self.library = None
        if run.documents is not None:
            with reading(run.folder, WORD_COUNTS):
                self.library = Library.load(run.documents, path_in(run.folder, WORD_COUNTS))

    def date(self, evidence: pd.DataFrame) -> pd.DataFrame:
        found = Evidence.of(evidence.assign(guess=evidence["blend"]))
        lengths = 2 ** (np.round(np.log2(evidence["passages"].to_numpy()) * _LENGTHS) / _LENGTHS)
        dates = np.empty((4, len(evidence)))
        for length in np.unique(lengths):
            fit, own = self._fitted(length), found.rows(lengths == length)
            columns = fit.date(own), fit.reach(own), fit.line(own.guess), fit.trust(own)
            dates[:, lengths == length] = columns
        date, reach, line, trust = dates
        low, high = np.clip([date - reach, date + reach], *self._ends)
        table = pd.DataFrame({"blend": date, "low": low, "high": high}, evidence.index)
        return table.assign(reach=reach, line=line, trust=trust, draft=line)


def date_documents(run: StoredRun, texts: Sequence[str], dates: pd.DataFrame) -> pd.DataFrame:
    """Date texts as whole documents. `dates` has what their passages alone say, and is revised."""
    if library := _pooler_of(run).library:
        return date_held_out(run, dates.assign(**library.look_up(texts)._asdict()))
    none: Any = [[]] * len(dates)
    return date_held_out(run, dates.assign(similar=none, **_NO_MATCH))


def date_held_out(run: StoredRun, dates: pd.DataFrame) -> pd.DataFrame:
    """Date documents whose nearest ones are already looked up, as those of the excerpts are."""
    if (is_long := dates["passages"] > 1).any():
        pooled = _pooler_of(run).date(dates[is_long])
        dates.loc[is_long, pooled.columns] = pooled
    return dates


def excerpts_of(run: StoredRun) -> pd.DataFrame:
    """Give a run's excerpts. For a run of format 4, they are made from its held-out passages."""
    if run.excerpts is not None:
        return run.excerpts
    found, documents = [], run.predictions["id"].str.rpartition("#")[0]
    for document, rows in run.predictions.groupby(documents, sort=False):
        facts = rows.iloc[0][["group", "split", "target"]].to_dict() | {"document": document}
        guesses = rows[run.trained].to_numpy()
        for stretch in [slice(None), *([] if facts["split"] == "test" else _stretches(len(rows)))]:
            pooled = dict(zip(run.trained, pooled_guess(guesses[stretch]), strict=True))
            found.append(facts | pooled | _NO_MATCH | {"passages": len(guesses[stretch])})
    return pd.DataFrame(found)


_poolers: WeakKeyDictionary[StoredRun, _Pooler] = WeakKeyDictionary()


def _pooler_of(run: StoredRun) -> _Pooler:
    if run not in _poolers:
        _poolers[run] = _Pooler(run)
    return _poolers[run]


def _stretches(passages: int) -> Iterator[slice]:
    for length in (2**n for n in range(1, int(np.log2(passages / 1.4)) + 1)):
        count = min(_OF_A_LENGTH, passages // length)
        for middle in (np.arange(count) + 0.5) * passages / count:
            yield slice(int(middle - length / 2), int(middle - length / 2) + length)
