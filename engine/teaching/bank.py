"""Unlabelled snippets, and the search among them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import config
from ..chunks import kept_rows
from ..corpus.sentences import opening, sentence_ends
from ..corpus.tables import TEXT_COLUMNS, Table, column_named, table_files
from ..daters.frozen import FrozenDater
from ..errors import WhichNewerError
from ..files import digest
from .method import Method

_QUERIES_AT_ONCE = 256


def read_bank(
    path: Path, text_column: str | None, sentences: int, like: "pd.Series[str]"
) -> list[str]:
    """Snippets as long as the texts in `like`. Of a table, nothing but the text is read.

    If the daters read only some `sentences`, a text gives its opening and no more.
    """
    names, snippets = [*filter(None, [text_column]), *TEXT_COLUMNS], []
    shortest, usual = like.str.len().quantile([0.01, 0.5])
    for file in table_files(path):
        table = Table(file, names)
        for chunk in table.chunks():
            for text in chunk[column_named(table, names)]:
                start = opening(text, sentences)
                snippets += [start] if sentences else cut(start, usual)
    return [snippet for snippet in snippets if len(snippet) >= shortest / 2]


def cut(text: str, length: float) -> list[str]:
    """Pieces of about that length, which end with a sentence where one ends near enough."""
    count, cuts = round(len(text) / length), [0]
    stops = np.array([*sentence_ends(text), len(text)]) if count > 1 else np.empty(0)
    for wanted in np.linspace(0, len(text), count + 1)[1:-1]:
        stop = stops[np.abs(stops - wanted).argmin()]
        cuts.append(stop if abs(stop - wanted) < length / 3 else text.rfind(" ", 0, int(wanted)))
    bounds = np.maximum.accumulate([*cuts, len(text)])
    return [piece for a, b in pairwise(bounds) if (piece := text[a:b].strip())]


class Bank:
    """For each training text, the nearest snippets by the cosine of sentence embeddings.

    No label is involved, and a query's snippets do not depend on the other queries. One search
    therefore serves all folds, each of which looks up its own training texts.
    """

    def __init__(
        self,
        snippets: Sequence[str],
        papers: pd.DataFrame,
        method: Method,
        progress: Callable[[str, int, int], None],
    ) -> None:
        labelled, count = set(papers["opening"]), method.retrieved
        self.snippets = np.array([s for s in dict.fromkeys(snippets) if s not in labelled], object)
        if len(self.snippets) < count:
            raise WhichNewerError(
                f"The bank has {len(self.snippets)} snippets that are long enough and are not "
                f"among the labelled texts, and needs {count}."
            )
        queries = papers["opening"][papers["split"].isin(["train", "extra"])].unique().tolist()
        reader = FrozenDater(method.embedder)

        def vectors(texts: list[str]) -> NDArray[np.float32]:
            if not hasattr(reader, "session_"):
                reader.prepare(texts)
            return reader.vectors(texts)

        folder = config.home() / "embeddings" / digest(reader.identity())
        found = kept_rows(vectors, self.snippets.tolist(), folder, partial(progress, "the bank"))
        asked = kept_rows(vectors, queries, folder, partial(progress, "the bank's queries"))
        rows = [
            np.argpartition(-asked[start : start + _QUERIES_AT_ONCE] @ found.T, count - 1)[
                :, :count
            ].copy()
            for start in range(0, len(asked), _QUERIES_AT_ONCE)
        ]
        self._nearest = pd.DataFrame(np.sort(np.vstack(rows)), queries)

    def retrieve(self, part: pd.DataFrame) -> pd.DataFrame:
        """A row for each match: the `snippet`'s place, and its query's `target` and `error`."""
        places = self._nearest.loc[part["opening"]].to_numpy()
        queries = part[["target", "error"]].iloc[np.arange(len(part)).repeat(places.shape[1])]
        return queries.assign(snippet=places.ravel()).reset_index(drop=True)
