"""Cut unlabelled texts into snippets, and search among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ... import config
from ...corpus.sentences import opening, sentence_ends
from ...daters.neural.frozen import embedder
from ...errors import WhichNewerError
from ...storage import remembered
from ...tables.frames import Frame, open_table, tables_in
from ...tables.reading import TEXT_COLUMNS, column_named
from ..fitting import Progress
from ..method import Method

_QUERIES_AT_ONCE = 256


def read_snippets(
    bank: Path | Frame, text_column: str | None, sentences: int, like: "pd.Series[str]"
) -> list[str]:
    """Cut a table's texts into snippets as long as those in `like`. No other column is read.

    If the daters read only some `sentences`, a text gives its opening and no more.
    """
    names, snippets = [*filter(None, [text_column]), *TEXT_COLUMNS], []
    shortest, usual = like.str.len().quantile([0.01, 0.5])
    for source in tables_in(bank):
        is_one_column = isinstance(source, Frame) and source.table.shape[1] == 1
        table = open_table(source, [] if is_one_column else names)
        for chunk in table.chunks():
            for text in chunk[table.columns[0] if is_one_column else column_named(table, names)]:
                start = opening(text, sentences)
                snippets += [start] if sentences else cut(start, usual)
    return [snippet for snippet in snippets if len(snippet) >= shortest / 2]


def cut(text: str, length: float) -> list[str]:
    """Cut a text into pieces of about that length, at a sentence's end where one is near."""
    count, cuts = round(len(text) / length), [0]
    stops = np.array([*sentence_ends(text), len(text)]) if count > 1 else np.empty(0)
    for wanted in np.linspace(0, len(text), count + 1)[1:-1]:
        stop = stops[np.abs(stops - wanted).argmin()]
        cuts.append(stop if abs(stop - wanted) < length / 3 else text.rfind(" ", 0, int(wanted)))
    bounds = np.maximum.accumulate([*cuts, len(text)])
    return [piece for a, b in pairwise(bounds) if (piece := text[a:b].strip())]


@dataclass(frozen=True)
class Unlabelled:
    """This holds the `snippets`, and for each training text the places of the `nearest` ones."""

    snippets: NDArray[Any]
    nearest: pd.DataFrame

    def retrieve(self, part: pd.DataFrame) -> pd.DataFrame:
        """Give each match a row: the `snippet`'s place, and its query's `target` and `error`."""
        places = self.nearest.loc[part["opening"]].to_numpy()
        queries = part[["target", "error"]].iloc[np.arange(len(part)).repeat(places.shape[1])]
        return queries.assign(snippet=places.ravel()).reset_index(drop=True)


def search(
    snippets: Sequence[str], table: pd.DataFrame, method: Method, progress: Progress
) -> Unlabelled:
    """Find each training text's nearest snippets, by the cosine of sentence embeddings.

    No label is involved, and a query's snippets do not depend on the other queries. One search
    therefore serves all folds, each of which looks up its own training texts.
    """
    labelled, count = set(table["opening"]), method.retrieved
    snippets = [snippet for snippet in dict.fromkeys(snippets) if snippet not in labelled]
    if len(snippets) < count:
        raise WhichNewerError(
            f"--bank has {len(snippets)} snippets that are long enough and are not among the "
            f"labelled texts, and needs {count}."
        )
    queries = table["opening"][table["split"].isin(["train", "extra"])].unique().tolist()
    key, vectors = embedder(method.embedder)
    memory = config.home() / "embeddings" / f"{key}.sqlite"
    found = remembered(vectors, snippets, memory, partial(progress, "unlabelled texts"))
    asked = remembered(vectors, queries, memory, partial(progress, "the search among them"))
    rows = [
        np.argpartition(-some @ found.T, count - 1)[:, :count].copy()
        for some in np.array_split(asked, 1 + len(asked) // _QUERIES_AT_ONCE)
    ]
    return Unlabelled(np.array(snippets, object), pd.DataFrame(np.sort(np.vstack(rows)), queries))
