"""Date a whole document, in four steps that each have a module.

1. `evidence` compares the text with the dated documents.
2. `pooling` finds its date.
3. `ranges` finds how far the 80% range reaches from that date.
4. `open_sides` leaves an end off that range if the text may lie beyond the dated documents.

`training.document_fitting` fits the numbers that these steps use.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from pydantic import TypeAdapter

from ..evaluation.blending import blend
from ..evaluation.intervals import Floats
from ..run.files import reading
from ..run.folders import POOLING
from ..run.stored import BLEND, StoredRun
from .evidence import Evidence, Places, Ridge, Shelf, gather
from .open_sides import OpenSides
from .pooling import Pooling, fit_line
from .ranges import Ranging

if TYPE_CHECKING:
    from ..explain.library import Library, Terms

ALL, JUDGED = "all", "judged"
"""A run has two document daters. One dates new texts, and knows all dated documents. The other has
never seen those of `test`, and gives the run's figures."""
SIMILAR = 5
_LIKE_LENGTH = 0.7
"""An excerpt counts half in a fit for a length that is so many doublings away from its own."""
_AT_ONCE = 200  # texts


@dataclass(frozen=True)
class ForLength:
    """A longer text is dated more surely, so all is fitted anew for each doubling of the length."""

    passages: int
    pooling: Pooling
    ranging: Ranging
    open_sides: OpenSides

    def date(self, evidence: Evidence) -> pd.DataFrame:
        """Give a row for each text, with the columns of `Steps` and of `Sides`, and `reach`."""
        steps = self.pooling.steps(evidence)
        sides = self.open_sides.sides(steps.lean, evidence.unseen)
        table = pd.DataFrame(steps._asdict() | sides._asdict())
        return table.assign(reach=self.ranging.reach(evidence, steps))


@dataclass(frozen=True)
class DocumentDater:
    """A document dater knows the dated documents at some `places` of a run's table.

    The `library` has their terms, and the `shelf` has what was fitted on them.
    """

    library: "Library"
    places: Places
    shelf: Shelf
    lengths: list[ForLength]

    def evidence(self, terms: "Terms", passages: Floats, pooled: Floats) -> Evidence:
        cosines, unseen = self.library.cosines(terms), self.library.unseen_share(terms)
        return gather(self.shelf, cosines, unseen, passages, pooled)

    def date(self, evidence: Evidence) -> pd.DataFrame:
        """Give a row for each text. Between two fitted lengths, their results are interpolated.

        The columns are those of `ForLength.date`, and `similar`: the place and the likeness of
        each of the most similar documents.
        """
        fitted = np.log2([each.passages for each in self.lengths])
        parts = []
        for each, is_this_length in zip(self.lengths, np.eye(len(fitted)), strict=True):
            share = np.interp(np.log2(evidence.passages), fitted, is_this_length)
            parts.append(each.date(evidence).mul(share, axis=0))
        table = pd.concat(parts).groupby(level=0).sum().astype(float)
        nearest = self.places[evidence.voters[:, :SIMILAR]], evidence.likeness[:, :SIMILAR]
        similar = [list(zip(*row, strict=True)) for row in zip(*nearest, strict=True)]
        return table.assign(similar=pd.Series(similar, dtype=object))

    def with_pooled(self, excerpts: pd.DataFrame, pooled: Floats) -> Self:
        """Give this dater for another blend, whose guesses for the excerpts need other lines."""
        lengths, truth = [], excerpts["target"].to_numpy()
        for each in self.lengths:
            line = fit_line(pooled, truth, length_weights(excerpts, each.passages))
            draft = replace(each.pooling.draft, lines=[line, *each.pooling.draft.lines[1:]])
            lengths.append(replace(each, pooling=replace(each.pooling, draft=draft)))
        return replace(self, lengths=lengths)

    def as_json(self) -> dict[str, Any]:
        ridges = self.shelf.ridges
        return {
            "places": self.places.tolist(),
            "closest": self.shelf.closest.round(6).tolist(),
            "crowding": self.shelf.crowding.round(6).tolist(),
            "ridges": {name: [r.weights.tolist(), r.offset] for name, r in ridges.items()},
            "lengths": [asdict(each) for each in self.lengths],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], library: "Library", dates: Floats) -> Self:
        places = np.array(stored["places"], np.intp)
        if places.min() < 0 or places.max() >= len(dates):
            raise ValueError("it names a document that the run lacks")
        ridges = {
            name: Ridge(np.array(w), offset) for name, (w, offset) in stored["ridges"].items()
        }
        closest, crowding = np.array(stored["closest"]), np.array(stored["crowding"])
        lengths = TypeAdapter(list[ForLength]).validate_python(stored["lengths"])
        shelf = Shelf(dates[places], closest, crowding, ridges)
        return cls(library.only(places), places, shelf, lengths)


def length_weights(excerpts: pd.DataFrame, passages: int) -> Floats:
    """Weigh excerpts for a fit at one length. Those of like length count most.

    All the excerpts of one document together count once at most.
    """
    weights = 1 / (1 + (np.log2(excerpts["passages"].to_numpy() / passages) / _LIKE_LENGTH) ** 4)
    documents = pd.factorize(excerpts["document"])[0]
    return weights / np.maximum(np.bincount(documents, weights), 1)[documents]


def date_documents(run: StoredRun, texts: Sequence[str], dates: pd.DataFrame) -> pd.DataFrame:
    """Date texts as whole documents. `dates` has what their passages alone say, and is revised.

    It gains the `reach` of the range, three of the `Steps`, and the `similar` documents.
    """
    dater = _dater_of(run, ALL)
    terms = map(dater.library.terms_in, _parts(texts))
    return _revised(run, dater, map(dater.evidence, terms, *_of_passages(dates)), dates)


def date_held_out(run: StoredRun, dates: pd.DataFrame) -> pd.DataFrame:
    """Date the run's own documents of one split as if they were new. `dates` is revised."""
    dater, library, documents = _dater_of(run, JUDGED), run.library, run.documents
    assert library and documents is not None
    places = pd.Index(documents["document"]).get_indexer(pd.Index(dates["document"]))
    terms = map(library.terms_of, _parts(places))
    if not np.isin(places, dater.places).any():
        return _revised(run, dater, map(dater.evidence, terms, *_of_passages(dates)), dates)
    from .leaving_out import LeavingOut  # SciPy is slow to import

    groups = pd.factorize(documents["group"])[0]
    without = LeavingOut(dater.library, dater.shelf.dates, groups[dater.places])
    evidence = map(without.evidence, terms, _parts(groups[places]), *_of_passages(dates))
    return _revised(run, dater, evidence, dates)


def _revised(
    run: StoredRun, dater: DocumentDater, evidence: Iterator[Evidence], dates: pd.DataFrame
) -> pd.DataFrame:
    """Put the whole documents' dates and ranges in the place of their passages'."""
    found = pd.concat(map(dater.date, evidence)).set_axis(dates.index)
    first, last = dater.shelf.dates.min(), dater.shelf.dates.max()
    # A new document may well lie one usual gap beyond the first or the last.
    room = 0 if run.scale.is_rating else (last - first) / len(dater.places)
    whole = found[["reach", "line", "trust", "draft"]].assign(
        blend=found["date"],
        low=(found["date"] - found["reach"]).clip(lower=first - room),
        high=(found["date"] + found["reach"]).clip(upper=last + room),
    )
    dates = dates.reindex(columns=dates.columns.union(whole.columns, sort=False))
    is_document = dates["passages"] >= run.manifest["documents"]["fewest_passages"]
    dates.loc[is_document, whole.columns] = whole[is_document]
    if not run.scale.is_rating:
        dates["low"] = dates["low"].mask(is_document & (found["may_be_earlier"] > 0.5))
        dates["high"] = dates["high"].mask(is_document & (found["may_be_later"] > 0.5))
    return dates.assign(similar=found["similar"])


def _of_passages(dates: pd.DataFrame) -> list[Iterator[Floats]]:
    """Give the texts' numbers of passages, and their pooled guesses, in parts."""
    return [_parts(dates[name].to_numpy(np.float64)) for name in ("passages", BLEND)]


def _parts(values: Any) -> Iterator[Any]:
    return (values[start : start + _AT_ONCE] for start in range(0, len(values), _AT_ONCE))


_daters: WeakKeyDictionary[StoredRun, dict[str, DocumentDater]] = WeakKeyDictionary()


def _dater_of(run: StoredRun, which: str) -> DocumentDater:
    """Load one of a run's two document daters, once, and adapt it to the run's blend."""
    loaded = _daters.setdefault(run, {})
    if which in loaded:
        return loaded[which]
    with reading(run.folder, POOLING):
        if run.library is None or run.documents is None or run.excerpts is None:
            raise ValueError("the dated documents that it needs are missing")
        if run is run.stored:
            dates = run.documents["target"].to_numpy()
            dater = DocumentDater.from_json(run.pooling()[which], run.library, dates)
        else:
            known = run.excerpts.query("document != ''")
            known = known if which == ALL else known.query("split != 'test'")
            dater = _dater_of(run.stored, which).with_pooled(known, blend(known, run.weights))
    return loaded.setdefault(which, dater)
