"""Training starts here: read the corpus, and any further texts, as the daters see them."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import pandas as pd

from .. import sources
from ..corpus.labelled import Warn, are_dated, read_texts, with_splits
from ..corpus.more import read_more
from ..corpus.splits import FEWEST_DOCUMENTS, SPLITS, TooFewToJudge
from ..corpus.target import Target
from ..corpus.years import blank_years, without_years, years_to_blank
from ..run.manifest import Corpus
from ..scale import Scale
from ..sources.base import Source
from ..storage import digest
from ..tables.frames import Frame
from ..tables.inputs import origin
from . import defaults
from .fitting import Progress
from .pseudo_labels import unlabelled


@dataclass(frozen=True)
class Prepared:
    """A prepared corpus is ready to train on, and has the settings by which it was read."""

    given: Path | Frame
    text_column: str | None
    target: Target
    rows: pd.DataFrame
    """The table has the columns of `read_corpus`, and `field`."""
    source_name: str
    scale: Scale
    blanked_years: list[float]
    undated: int
    """So many documents had no label."""

    @property
    def source(self) -> type[Source]:
        return sources.source_class(self.source_name)

    @property
    def can_be_judged(self) -> bool:
        """Tell whether there is a `test` split. Very few documents all go into `train`."""
        return bool((self.rows["split"] == "test").any())

    @property
    def sentences(self) -> int:
        return self.target.sentences_read(self.scale.is_date)

    @cached_property
    def described(self) -> Corpus:
        """Give the manifest's entry on the corpus."""
        rows = self.rows
        labels = "date" if are_dated(rows) else "target"
        fingerprint = digest(*(rows[name].tolist() for name in ("fingerprint", labels, "split")))
        return Corpus(
            file=name_of(self.given),
            origin=origin(self.given) if isinstance(self.given, Path) else fingerprint,
            fingerprint=fingerprint,
            papers={split: int((rows["split"] == split).sum()) for split in (*SPLITS, "extra")},
            first=rows[labels].iloc[rows["target"].argmin()],
            last=rows[labels].iloc[rows["target"].argmax()],
            about="",
        )


def prepare(
    given: Path | Frame, text_column: str | None, target: Target, warn: Warn, progress: Progress
) -> Prepared:
    """Read and split a corpus, blank out years that would give answers away, and find its scale."""
    report = partial(progress, "reading the corpus")
    report(0, 1)
    rows = read_texts(given, text_column, target, warn, report)
    try:
        corpus = _prepared(given, text_column, target, with_splits(rows, warn))
    except TooFewToJudge as error:
        if not defaults.are_passages(rows) or rows["group"].nunique() < FEWEST_DOCUMENTS:
            raise
        warn(f"{error} So this run has a game, but no model.")
        rows = rows.assign(split="train").reset_index(drop=True)
        corpus = _prepared(given, text_column, target, rows)
    if corpus.blanked_years and corpus.can_be_judged:
        warn("Many texts name their own year, so years are blanked out before a model reads.")
    report(1, 1)
    return corpus


def _prepared(
    given: Path | Frame, text_column: str | None, target: Target, rows: pd.DataFrame
) -> Prepared:
    undated = rows.attrs["undated"]
    source_name = sources.recognise(rows)
    source = sources.source_class(source_name)
    rows = source.fit_to_show(rows)
    years = years_to_blank(rows)
    rows = without_years(rows, years)
    rows["field"] = rows["categories"].map(source.field)
    scale = defaults.scale_for(rows, target, source)
    return Prepared(given, text_column, target, rows, source_name, scale, years, undated)


def with_more(
    corpus: Prepared, more: Path | Frame | None, warn: Warn, progress: Progress
) -> pd.DataFrame:
    """Give all rows that the daters may learn: the corpus's, and those of `more` as `extra`."""
    if more is None:
        return corpus.rows
    report = partial(progress, "reading more texts")
    added = read_more(more, corpus.rows, corpus.text_column, corpus.target, warn, report)
    report(100, 100)
    return pd.concat([corpus.rows, without_years(added, corpus.blanked_years)], ignore_index=True)


def read_bank(corpus: Prepared, bank: Path | Frame | None) -> list[str] | None:
    """Cut the unlabelled texts into snippets like the training texts."""
    if bank is None:
        return None
    like = corpus.rows["opening"][corpus.rows["split"] == "train"]
    snippets = unlabelled.read_snippets(bank, corpus.text_column, corpus.sentences, like)
    if not corpus.blanked_years:
        return snippets
    return [blank_years(text, *corpus.blanked_years) for text in snippets]


def name_of(table: Path | Frame) -> str:
    """Name an input in the manifest, without telling where it lay."""
    return table.resolve().name if isinstance(table, Path) else table.name
