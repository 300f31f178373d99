"""Fit the numbers by which `dating.documents` dates a whole document.

They are fitted on excerpts of dated documents, each dated as if it were new. `read_whole` cuts the
excerpts, and has their passages guessed by daters that had not read them. `document_files` then
compares each excerpt with the other documents, and fits the date, the range and the open sides.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..corpus.passages import all_passages
from ..corpus.years import blank_years
from ..dating.documents import ALL, JUDGED, DocumentDater, ForLength, length_weights
from ..dating.evidence import Evidence, pooled_guess
from ..dating.leaving_out import LeavingOut
from ..dating.open_sides import fit_open_sides
from ..dating.pooling import fit_pooling, least_width
from ..dating.ranges import fit_ranging
from ..evaluation.blending import Weights, blend
from ..evaluation.intervals import Floats
from ..explain.library import Library, Terms
from ..run import folders
from ..run.manifest import Documents
from .fitting import Progress
from .folds import Fold
from .planning import Fits
from .preparing import Prepared

_MOST_DOCUMENTS = 10_000  # in the library
_MOST_TO_CALIBRATE = 500  # documents
_ENOUGH_GROUPS = 150  # in `tune`, to calibrate on it alone
_EXCERPTS_OF_A_LENGTH = 180  # from all documents together, and at most three from one
_OFTEN_SHORT = 0.01  # the share of one-passage documents from which such a text is a document too
_AT_ONCE = 100  # excerpts
_FACTS = ["id", "document", "date", "year_only", "known_to", "target", "group", "caption", "link"]
Guessers = Mapping[str, Callable[[pd.DataFrame, str], Floats]]
"""Each dater's name leads to a function that guesses a table's rows."""
Batch = tuple[pd.DataFrame, Terms]
"""A batch is some excerpts, with the counts of their terms."""


@dataclass(frozen=True)
class WholeReading:
    """This holds the dated documents, and the daters' guesses for those that they had not read."""

    documents: pd.DataFrame
    """The documents that go into the library come first."""
    excerpts: pd.DataFrame
    """Each document is there whole and then in parts, with each dater's pooled guess."""
    passages: pd.DataFrame
    """These passages of `train` were guessed by fits that left them out. There may be none."""


def read_whole(corpus: Prepared, fits: Fits, folds: Sequence[Fold]) -> WholeReading:
    """Read held-out documents just as `Run.date` will, and `train`'s too if `tune` has few."""
    documents = corpus.rows.drop_duplicates("document")
    if years := corpus.blanked_years:
        documents = documents.assign(whole=[blank_years(t, *years) for t in documents["whole"]])
    if len(documents) > _MOST_DOCUMENTS:
        documents = documents.sample(frac=1, random_state=0)
    documents = documents.reset_index(drop=True).assign(place=range(len(documents)))
    shelved = documents.iloc[:_MOST_DOCUMENTS]
    of_a_length = int(np.clip(_EXCERPTS_OF_A_LENGTH // len(shelved), 1, 3))

    def guessed(rows: pd.DataFrame, guessers: Guessers, what: str) -> pd.DataFrame:
        guesses = {name: corpus.scale.within(guess(rows, what)) for name, guess in guessers.items()}
        return rows.assign(**guesses)

    def excerpts(chosen: pd.DataFrame, guessers: Guessers, what: str) -> Iterator[dict[Any, Any]]:
        cut = chosen["whole"].map(partial(all_passages, sentences=corpus.sentences))
        facts = chosen[["document", "place", "group", "split", "target"]]
        passages = guessed(facts.assign(opening=cut).explode("opening"), guessers, what)
        for _, own in passages.groupby("document", sort=False):
            yield from _excerpts_of(own, list(fits), of_a_length)

    tune, test = (shelved[shelved["split"] == split] for split in ("tune", "test"))
    own_fits = {name: ensemble.predict for name, ensemble in fits.items()}
    found = list(excerpts(pd.concat([_some(tune), test]), own_fits, "whole documents"))
    train = corpus.rows[corpus.rows["split"] == "train"][["group", "split", "target", "opening"]]
    passages, chosen = [train.iloc[:0]], _some(shelved[shelved["split"] == "train"])
    if tune["group"].nunique() >= _ENOUGH_GROUPS:
        folds = ()
    for fold in folds:
        others = {name: fit.predict for name, fit in fold.fits.items()}
        passages.append(guessed(train[train["group"].isin(fold.groups)], others, ""))
        if len(left_out := chosen[chosen["group"].isin(fold.groups)]):
            found += excerpts(left_out, others, "")
    return WholeReading(documents, pd.DataFrame(found), pd.concat(passages).drop(columns="opening"))


def document_files(reading: WholeReading, weights: Weights, progress: Progress) -> dict[str, Any]:
    """Build the library, fit the run's two document daters, and give their files by name."""
    progress("comparing whole documents", 0, 3)
    documents = reading.documents.assign(held_back=reading.documents["split"] == "test")
    shelved = documents.iloc[:_MOST_DOCUMENTS]
    library = Library.build(shelved["whole"].tolist())
    batches = list(
        _batches(reading.excerpts.assign(pooled=blend(reading.excerpts, weights)), library)
    )
    progress("comparing whole documents", 1, 3)
    daters = {ALL: _fit_dater(library, shelved, batches).as_json()}
    progress("comparing whole documents", 2, 3)
    batches = [(rows, terms) for rows, terms in batches if (rows["split"] != "test").all()]
    daters[JUDGED] = _fit_dater(library, shelved.query("~held_back"), batches).as_json()
    progress("comparing whole documents", 3, 3)
    single = reading.passages.assign(document="", passages=1)
    table = pd.concat([reading.excerpts.drop(columns=["text", "place"]), single])
    return {
        folders.DOCUMENTS: documents.filter([*_FACTS, "held_back"]),
        folders.LIBRARY: library.arrays(),
        folders.POOLING: daters,
        folders.EXCERPTS: table.astype(dict.fromkeys(weights, "float32")),
    }


def manifest_entry(corpus: Prepared, reading: WholeReading) -> Documents:
    lengths = reading.excerpts.drop_duplicates("document")["passages"]
    return Documents(
        undated=corpus.undated,
        grouped_by=corpus.target.group,
        fewest_passages=1 if (lengths == 1).mean() >= _OFTEN_SHORT else 2,
    )


def _batches(excerpts: pd.DataFrame, library: Library) -> Iterator[Batch]:
    """Count the terms of the excerpts to calibrate on. Those of `test` get batches of their own."""
    chosen = _some(excerpts.drop_duplicates("place"))["place"]
    excerpts = excerpts[excerpts["place"].isin(chosen)]
    for _, rows in excerpts.groupby(excerpts["split"] == "test"):
        for start in range(0, len(rows), _AT_ONCE):
            some = rows.iloc[start : start + _AT_ONCE]
            yield some, library.terms_in(some["text"].tolist())


def _fit_dater(library: Library, known: pd.DataFrame, batches: Sequence[Batch]) -> DocumentDater:
    """Fit a dater that knows only some of the library's documents."""
    places, dates = known["place"].to_numpy(), known["target"].to_numpy()
    groups, group_names = pd.factorize(known["group"])
    own_library, parts = library.only(places), []
    leaving_out = LeavingOut(own_library, dates, groups)
    for some, terms in batches:
        passages, pooled = some[["passages", "pooled"]].to_numpy(np.float64).T
        own_groups = group_names.get_indexer(pd.Index(some["group"]))
        parts.append(leaving_out.evidence(terms, own_groups, passages, pooled))
    evidence, rows = Evidence.joined(parts), pd.concat(some for some, _ in batches)
    limits = float(dates.min()), float(dates.max())
    usual = rows.groupby("document")["passages"].max().quantile(0.75)
    lengths = [
        _fit_length(2**doublings, evidence, rows, limits)
        for doublings in range(round(np.log2(usual)) + 1)
    ]
    return DocumentDater(own_library, places, leaving_out.shelf, lengths)


def _fit_length(
    passages: int, evidence: Evidence, rows: pd.DataFrame, limits: tuple[float, float]
) -> ForLength:
    """Fit the date, the open sides and the range for documents of so many passages."""
    weights = length_weights(rows, passages)
    matters = weights > weights.max() / 50  # the rest would only cost time
    evidence, weights = evidence.rows(matters), weights[matters]
    truth = rows["target"].to_numpy()[matters]
    pooling = fit_pooling(evidence, truth, weights, limits)
    steps = pooling.steps(evidence)
    open_sides = fit_open_sides(steps.lean, evidence.unseen, weights)
    sides = open_sides.sides(steps.lean, evidence.unseen)
    ranging = fit_ranging(evidence, steps, sides, truth, weights, least_width(limits))
    return ForLength(passages, pooling, ranging, open_sides)


def _excerpts_of(
    passages: pd.DataFrame, daters: list[str], of_a_length: int
) -> Iterator[dict[Any, Any]]:
    """Give one document whole, and then stretches of 1, 2, 4 and more of its passages."""
    facts = passages.iloc[0].drop(["opening", *daters]).to_dict()
    texts, guesses = passages["opening"].tolist(), passages[daters].to_numpy()
    stretches, length = [slice(None)], 1
    while length * 1.4 <= len(texts):
        count = min(of_a_length, len(texts) // length)
        starts = ((np.arange(count) + 0.5) * len(texts) / count - length / 2).astype(int)
        stretches += [slice(start, start + length) for start in starts]
        length *= 2
    for stretch in stretches:
        pooled = dict(zip(daters, pooled_guess(guesses[stretch]), strict=True))
        yield facts | pooled | {"passages": len(texts[stretch]), "text": " ".join(texts[stretch])}


def _some(documents: pd.DataFrame) -> pd.DataFrame:
    """Draw as many documents as a calibration needs."""
    return documents.sample(min(len(documents), _MOST_TO_CALIBRATE), random_state=0)
