"""A paper as it is shown, with the daters' guesses from just what is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import pandas as pd

from ..corpus.sentences import opening
from ..corpus.text import fingerprint
from ..daters import EXACT
from ..runs import Run
from .deck import keyword_text


@dataclass(frozen=True)
class Card:
    id: str
    date: date
    target: float
    field: str
    category: str
    keywords: tuple[str, ...]
    opening: str | None
    """None makes it a keyword card."""
    guesses: dict[str, float]
    shares: tuple[float, ...] = ()
    """The ridge's share for each word of `text`, if the card is a quiz's and the run has one."""

    @property
    def text(self) -> str:
        return self.opening or keyword_text(self.keywords)


def card(paper: "pd.Series", text: str | None, guesses: dict[str, float]) -> Card:
    return Card(
        id=paper["id"],
        date=date.fromisoformat(paper["date"]),
        target=paper["target"],
        field=paper["field"],
        category=paper["category"],
        keywords=tuple(paper["keywords"]),
        opening=text,
        guesses=guesses,
    )


def openings(run: Run, ids: Sequence[str], abstracts: dict[str, str]) -> list[str | None]:
    return [opening(abstracts.get(paper, ""), run.manifest["sentences"]) or None for paper in ids]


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
        card(papers.iloc[row], text, {name: float(guesses[name][row]) for name in run.daters})
        for row, text in enumerate(texts)
    )
    return [replace(each, shares=_shares(run, each.text)) for each in cards]


def _shares(run: Run, text: str) -> tuple[float, ...]:
    if EXACT not in run.daters:
        return ()
    known = run.known_shares.get(fingerprint(text))
    return tuple(map(float, run.dater(EXACT).explain(text) if known is None else known))
