"""Dating a text of many passages as a whole."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from ..evaluation.blending import Weights, blend
from ..evaluation.intervals import Floats
from ..run.stored import StoredRun
from .pooling import Evidence, fit_pooling, pooled_guess

if TYPE_CHECKING:
    from ..explain.library import Library

_OF_A_LENGTH = 3  # excerpts from one document
_LENGTHS = 4  # for each doubling, at which a pooling is fitted


class Pooler:
    """Dates documents for one blend, from the `excerpts` of a run."""

    def __init__(self, excerpts: pd.DataFrame, weights: Weights, limits: Sequence[float]) -> None:
        known = excerpts[(excerpts["split"] != "test") & (excerpts["document"] != "")]
        known, (first, last) = known.assign(guess=blend(known, weights)), limits
        gap = (last - first) / known["document"].nunique()  # a new one may lie so far outside
        self._weights, self._ends = weights, (first - gap, last + gap)
        self._fitted = cache(lambda passages: fit_pooling(known, passages, (first, last)))

    def date(self, evidence: pd.DataFrame) -> pd.DataFrame:
        """From rows like the excerpts': `blend`, `low`, `high`, the `reach` before an interval is
        cut at the known range, the guess of the `line` alone, and the `trust` in the nearest
        documents, which is 0 for a text that is less like them than 99 in 100 dated ones are.
        """
        found = Evidence.of(evidence.assign(guess=blend(evidence, self._weights)))
        lengths = 2 ** (np.round(np.log2(evidence["passages"].to_numpy()) * _LENGTHS) / _LENGTHS)
        dates = np.empty((4, len(evidence)))
        for length in np.unique(lengths):
            fit, own = self._fitted(length), found.rows(lengths == length)
            columns = fit.date(own), fit.reach(own), fit.line(own.guess), fit.trust(own)
            dates[:, lengths == length] = columns
        date, reach, line, trust = dates
        low, high = np.clip([date - reach, date + reach], *self._ends)
        table = pd.DataFrame({"blend": date, "low": low, "high": high}, evidence.index)
        return table.assign(reach=reach, line=line, trust=trust)


_poolers: WeakKeyDictionary[StoredRun, Pooler] = WeakKeyDictionary()


def pooler_of(run: StoredRun) -> Pooler:
    """Give the pooler for a run's blend, which is made once."""
    if run not in _poolers:
        _poolers[run] = Pooler(run_excerpts(run), run.weights, run.stored.spread.dates)
    return _poolers[run]


def run_excerpts(run: StoredRun) -> pd.DataFrame:
    """Give a run's excerpts. For a run of format 4, they are made from its held-out passages."""
    if run.excerpts is not None:
        return run.excerpts
    documents = run.predictions["id"].str.rpartition("#")[0]
    return excerpts_of(run.predictions.assign(document=documents, opening=""), run.trained, None)


def evidence_of(
    documents: Sequence[Sequence[str]],
    guesses: Sequence[Floats],
    daters: Sequence[str],
    library: "Library | None",
    group: str | None = None,
) -> pd.DataFrame:
    """A row for each document, from its passages and their guesses (a column for each dater)."""
    table = pd.DataFrame([pooled_guess(each) for each in guesses], columns=list(daters))
    table["passages"] = [len(each) for each in guesses]
    if library is None:  # equal evidence for all earns no say
        similar: Any = [[]] * len(table)
        return table.assign(
            nearest=0.0, scatter=0.0, similarity=0.0, closeness=0.0, similar=similar
        )
    return table.assign(**library.look_up([" ".join(d) for d in documents], group)._asdict())


def excerpts_of(
    passages: pd.DataFrame, daters: Sequence[str], library: "Library | None"
) -> pd.DataFrame:
    """From guessed passages in their order: each document whole, and some stretches of it.

    Documents of `test` are only taken whole, as they are only reported.
    """
    parts = []
    for _, rows in passages.groupby("document", sort=False):
        facts = rows.iloc[0][["document", "group", "split", "target"]]
        places = [slice(None), *([] if facts["split"] == "test" else _stretches(len(rows)))]
        texts, guesses = rows["opening"].tolist(), rows[list(daters)].to_numpy()
        found = evidence_of(
            [texts[p] for p in places],
            [guesses[p] for p in places],
            daters,
            library,
            facts["group"],
        )
        parts.append(found.drop(columns="similar").assign(**facts))
    return pd.concat(parts, ignore_index=True)


def _stretches(passages: int) -> Iterator[slice]:
    for length in (2**n for n in range(1, int(np.log2(passages / 1.4)) + 1)):
        count = min(_OF_A_LENGTH, passages // length)
        for middle in (np.arange(count) + 0.5) * passages / count:
            yield slice(int(middle - length / 2), int(middle - length / 2) + length)
