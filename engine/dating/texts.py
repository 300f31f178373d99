"""Date texts: cut each into passages, let the daters guess those, and add a range.

A text of one passage gets its range from the run's `spread`, and its open sides from
`passage_sides`. A document gets both from `documents`.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ..corpus.passages import all_passages, whole_prose
from ..daters import label
from ..errors import WhichNewerError
from ..evaluation.blending import blend
from ..explain.blend import explain_all
from ..run.stored import BLEND, STACK, StoredRun
from .documents import date_documents
from .evidence import pooled_guess
from .older_runs import documents as older_runs
from .passage_sides import sides_of
from .ranges import chances_between

Texts = Iterable[str | None]
"""Texts come as a list, an array or a Series."""


def date_texts(run: StoredRun, texts: Texts) -> pd.DataFrame:
    """Give a row of `date_passages` for each text. The table keeps a Series' index."""
    column = _as_column(texts)
    return date_passages(run, [passages_of(run, text) for text in column]).set_axis(column.index)


def passages_of(run: StoredRun, text: str | None) -> list[str]:
    """Cut a text into what the daters read: all its passages, or else only its opening."""
    if pd.isna(text):
        return []
    if run.reads_whole:
        return all_passages(run.blanked(whole_prose(str(text))), run.manifest["sentences"])
    opening = run.opening(str(text))
    return [opening] if opening else []


def date_passages(run: StoredRun, documents: Sequence[Sequence[str]]) -> pd.DataFrame:
    """Date texts that are already cut into passages. Each gets a row with `run.columns`.

    A run that reads texts whole adds the columns of `date_documents`.
    """
    guesses = guess_passages(run, [passage for each in documents for passage in each])
    sizes = np.array([len(each) for each in documents], int)
    read = np.flatnonzero(sizes)
    if run.reads_whole and len(read):
        parts = np.split(guesses.to_numpy(), sizes[read].cumsum()[:-1])
        pooled = pd.DataFrame([pooled_guess(each) for each in parts], columns=run.trained)
        revised = date_documents if run.has_pooling else older_runs.date_documents
        texts = [" ".join(each) for each in documents if each]
        dates = revised(run, texts, with_blend(run, pooled.assign(passages=sizes[read])))
        dates = _with_open_passages(run, texts, dates)
    else:
        dates = with_blend(run, guesses)
    return dates.set_axis(read).reindex(range(len(documents)))


def _with_open_passages(run: StoredRun, texts: list[str], dates: pd.DataFrame) -> pd.DataFrame:
    """Open the sides of the texts that are too short to count as documents, and have no reach."""
    places = np.flatnonzero(dates["reach"].isna())
    if len(places) and (sides := sides_of(run)):
        low, high, guesses = dates[["low", "high", BLEND]].to_numpy(np.float64)[places].T
        ends = sides.opened(low, high, guesses, [texts[place] for place in places])
        dates.loc[dates.index[places], ["low", "high"]] = np.column_stack(ends)
    return dates


def guess_passages(run: StoredRun, passages: Sequence[str]) -> pd.DataFrame:
    """Give a row for each passage, with a column for each dater's guess."""
    _check_weights(run)
    distinct = list(dict.fromkeys(passages))
    guesses = {name: run.scale.within(run.dater(name).predict(distinct)) for name in run.trained}
    return pd.DataFrame(guesses, distinct).reindex(list(passages)).reset_index(drop=True)


def with_blend(run: StoredRun, guesses: pd.DataFrame) -> pd.DataFrame:
    """Add the blend, the range of a single passage, and any stack to the daters' guesses."""
    dates = guesses.assign(**{BLEND: blend(guesses, run.weights)}, reach=np.nan)
    dates["low"], dates["high"] = run.spread.interval(dates[BLEND].to_numpy())
    if run.stack:
        dates[STACK] = run.scale.within(run.stack.predict(dates))
    return dates


def distribution(run: StoredRun, texts: Texts) -> pd.DataFrame:
    """Give a row for each text, with the probability of each year, or of each bin by its start."""
    column = _as_column(texts)
    dates = date_texts(run, column.tolist()).dropna(subset=BLEND)
    step = 1 if run.scale.is_date else run.scale.step
    table = run.spread.by_year(dates[BLEND], step).set_axis(dates.index)
    starts = table.columns.to_numpy(np.float64)
    edges = np.r_[starts, starts[-1] + step] - step * (0.5 - run.scale.middle)
    for row, (date, reach) in enumerate(dates[[BLEND, "reach"]].to_numpy(np.float64)):
        if not np.isnan(reach):
            table.iloc[row] = chances_between(edges, date, reach)
    return table.reindex(range(len(column))).set_axis(column.index)


def probability(run: StoredRun, first: Texts, second: Texts) -> list[float]:
    """Give each pair's probability that the second is newer, or NaN where a text is empty."""
    firsts, seconds = _as_column(first), _as_column(second)
    if len(firsts) != len(seconds):
        raise WhichNewerError(f"{len(firsts)} first texts, but {len(seconds)} second ones.")
    dates = date_texts(run, [*firsts, *seconds])[BLEND].to_numpy()
    return run.odds.probability(dates[: len(firsts)], dates[len(firsts) :]).tolist()


def pair_label(second_is_newer: float) -> int | None:
    return None if pd.isna(second_is_newer) else int(second_is_newer > 0.5)


def explain(run: StoredRun, text: str) -> pd.DataFrame:
    """Give each `word` that is read, and the `amount` that it adds to its passage's guess.

    A text of several passages also gets the column `passage`, which counts from 0.
    """
    if not isinstance(text, str):
        raise WhichNewerError("Give one text to explain, as a string.")
    _check_weights(run)
    passages = passages_of(run, text)
    reasons = explain_all(run, passages, thorough=len(passages) == 1) if passages else []
    rows = [
        (number, word, amount)
        for number, (passage, own) in enumerate(zip(passages, reasons, strict=True))
        for word, amount in zip(passage.split(), own.contributions, strict=True)
    ]
    table = pd.DataFrame(rows, columns=["passage", "word", "amount"])
    return table if len(passages) > 1 else table.drop(columns="passage")


def why_no_weights(run: StoredRun) -> str:
    """Say why a run cannot date a new text."""
    if not run.has_model:
        return "The run was made from too few documents to have a model."
    names = ", ".join(label(name) for name in run.imported if run.weights.get(name))
    return f"The run has the guesses of {names}, but not the weights that read a new text."


def _check_weights(run: StoredRun) -> None:
    if not run.has_weights:
        raise WhichNewerError(why_no_weights(run))


def _as_column(texts: Texts) -> "pd.Series":
    if isinstance(texts, str):
        raise WhichNewerError("Give a list of texts, not one string.")
    if isinstance(texts, pd.Series):
        return texts
    if isinstance(texts, pd.DataFrame | np.ndarray) and texts.ndim > 1:
        if texts.shape[1:] != (1,):
            raise WhichNewerError('Give one column of texts, such as table["text"].')
        return pd.DataFrame(texts).iloc[:, 0]
    return pd.Series(list(texts), dtype=object)
