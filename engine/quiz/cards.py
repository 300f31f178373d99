"""A paper as it is shown, with the daters' guesses from just what is shown."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from ..corpus.sentences import opening
from ..corpus.text import fingerprint
from ..run import Run
from ..scale import Scale, year_in_words, year_of
from ..sources.base import Citation
from .deck import keyword_text


@dataclass(frozen=True)
class Card:
    id: str
    citation: Citation
    when: str
    """The true date or number, in words."""
    target: float
    field: str
    category: str
    keywords: tuple[str, ...]
    opening: str | None
    """None makes it a keyword card."""
    guesses: dict[str, float]
    contributions: tuple[float, ...] = ()
    """What each word of `text` adds to the explainer's guess, on a quiz's card."""
    has_tex: bool = True

    @property
    def source(self) -> str | None:
        """The opening as TeX, in which a plain text's dollar signs start no formula."""
        return self.opening if self.has_tex else self.opening and self.opening.replace("$", r"\$")

    @property
    def text(self) -> str:
        return self.opening or keyword_text(self.keywords)


def label_in_words(paper: "pd.Series", scale: Scale) -> str:
    if not scale.is_date:
        return scale.roughly(paper["target"])
    year, month = year_in_words(year_of(paper["date"])), int(paper["date"][-5:-3])
    return year if paper.get("year_only") else f"{calendar.month_abbr[month]} {year}"


def card(run: Run, paper: "pd.Series", text: str | None, guesses: dict[str, float]) -> Card:
    return Card(
        id=paper["id"],
        citation=run.source.cite(paper),
        when=label_in_words(paper, run.scale),
        target=paper["target"],
        field=paper["field"],
        category=paper["category"],
        keywords=tuple(paper["keywords"]),
        opening=text,
        guesses=guesses,
        has_tex=run.source.has_tex,
    )


def openings(run: Run, ids: Sequence[str], online: bool = True) -> tuple[list[str | None], str]:
    """What a card shows of each paper, and why any has None."""
    texts, why_missing = run.source.look_up(ids, online)
    if run.source.is_remote:  # it sends the whole text
        texts = {paper: opening(text, run.manifest["sentences"]) for paper, text in texts.items()}
    return [texts.get(paper) or None for paper in ids], why_missing


def dated_cards(run: Run, papers: pd.DataFrame, texts: Sequence[str | None]) -> list[Card]:
    """Cards whose guesses come from `texts`, or from the keywords where a text is None.

    A text that the run has dated before is recognised by its fingerprint, which usually spares
    loading the daters. Any other, such as another version of the abstract, is dated now.
    """
    shown = [
        text or keyword_text(terms) for text, terms in zip(texts, papers["keywords"], strict=True)
    ]
    known = pd.concat(
        [table[["fingerprint", *run.daters]] for table in (run.predictions, run.deck)]
    )
    known = known.drop_duplicates("fingerprint").set_index("fingerprint")
    guesses = known.reindex([fingerprint(text) for text in shown]).reset_index(drop=True)
    if new := guesses.index[guesses.isna().any(axis=1)].tolist():
        guesses.loc[new] = run.date([shown[row] for row in new])[run.daters].to_numpy()
    cards = (
        card(
            run,
            papers.iloc[row],
            text,
            {name: float(guesses[name][row]) for name in run.daters},
        )
        for row, text in enumerate(texts)
    )
    return [replace(each, contributions=_contributions(run, each.text)) for each in cards]


def _contributions(run: Run, text: str) -> tuple[float, ...]:
    if run.explainer is None:
        return ()
    known = run.known_contributions.get(fingerprint(text))
    return tuple(map(float, run.dater(run.explainer).explain(text) if known is None else known))
