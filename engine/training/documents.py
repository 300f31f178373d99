"""What a run on passages needs to date whole documents: a library, and excerpts to calibrate on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from ..corpus.passages import all_passages
from ..corpus.years import blank_years
from ..dating.documents import excerpts_of
from ..evaluation.intervals import Floats
from ..explain.library import Library
from ..run.folders import EXCERPTS
from .fitting import Progress
from .folds import Fold
from .planning import Fits
from .preparing import Prepared

_ENOUGH_GROUPS = 150  # in `tune`, to calibrate on it alone
_MOST_TO_CALIBRATE = 400  # documents from one set of fits
_FACTS = ["id", "document", "date", "year_only", "known_to", "target", "group", "caption", "link"]
Guessers = Mapping[str, Callable[[pd.DataFrame, str], Floats]]


@dataclass(frozen=True)
class Documents:
    library: Library
    excerpts: pd.DataFrame
    passages: pd.DataFrame
    """Those of `train` that were guessed by fits that had not read them. There may be none."""

    def files(self, refit: bool) -> dict[str, Any]:
        """After a refit nothing is held back any more."""
        documents = self.library.documents
        documents = documents.assign(held_back=documents["held_back"] & (not refit))
        table = pd.concat([self.excerpts, self.passages.assign(document="", passages=1)])
        numbers = table.select_dtypes("float").columns.drop("target")
        table = table.astype(dict.fromkeys(numbers, "float32"))
        return Library(documents, self.library.counts).files() | {EXCERPTS: table}


def read_whole(
    corpus: Prepared, fits: Fits, folds: Sequence[Fold], progress: Progress
) -> Documents:
    """Read held-out documents just as `Run.date` will, and `train`'s too if `tune` has few."""
    table, scale, sentences = corpus.rows, corpus.scale, corpus.sentences
    years = corpus.blanked_years
    documents = table.drop_duplicates("document")
    if years:
        documents = documents.assign(whole=[blank_years(t, *years) for t in documents["whole"]])
    facts = documents.filter(_FACTS).assign(held_back=documents["split"] == "test")
    library = Library.build(facts, documents["whole"].tolist())

    def guessed(rows: pd.DataFrame, guessers: Guessers, what: str) -> pd.DataFrame:
        guesses = {name: scale.within(guess(rows, what)) for name, guess in guessers.items()}
        return rows[["document", "group", "split", "target", "opening"]].assign(**guesses)

    def excerpts(chosen: pd.DataFrame, guessers: Guessers, what: str) -> pd.DataFrame:
        cut = chosen["whole"].map(partial(all_passages, sentences=sentences))
        rows = chosen.drop(columns="whole").assign(opening=cut).explode("opening")
        return excerpts_of(guessed(rows, guessers, what), list(fits), library)

    tune, test = (documents[documents["split"] == split] for split in ("tune", "test"))
    own = {name: ensemble.predict for name, ensemble in fits.items()}
    parts = [excerpts(pd.concat([_some(tune), test]), own, "whole documents")]
    train = table[table["split"] == "train"]
    passages = [train[["group", "split", "target"]].iloc[:0]]
    for fold in folds if tune["group"].nunique() < _ENOUGH_GROUPS else ():
        unseen = train[train["group"].isin(fold.groups)]
        others = {name: fit.predict for name, fit in fold.fits.items()}
        passages.append(guessed(unseen, others, "").drop(columns=["document", "opening"]))
        parts.append(excerpts(_some(unseen.drop_duplicates("document")), others, ""))
    return Documents(library, pd.concat(parts), pd.concat(passages))


def _some(documents: pd.DataFrame) -> pd.DataFrame:
    return documents.sample(min(len(documents), _MOST_TO_CALIBRATE), random_state=0)
