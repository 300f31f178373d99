"""A card is a text as it is shown, with the daters' guesses from just what is shown."""

import calendar
import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pandas as pd

from ..corpus.sentences import opening
from ..corpus.text import fingerprint
from ..evaluation.blending import Weights, normalised
from ..run import Run
from ..scale import Scale, year_in_words, year_of
from ..sources.base import Citation
from .deck import is_playable, keyword_text
from .tex import mended, without_keys


@dataclass(frozen=True)
class Card:
    id: str
    citation: Citation
    when: str
    """The true date or number is given in words."""
    target: float
    field: str
    category: str
    keywords: tuple[str, ...]
    opening: str | None
    """A card without an opening shows its keywords."""
    guesses: dict[str, float]
    has_tex: bool = True
    is_learnt: bool = False
    """The saved daters learnt from this text, so its guesses are from a fit that did not."""

    @property
    def source(self) -> str | None:
        """Give the opening as TeX, in which a plain text's dollar signs start no formula."""
        if not self.opening:
            return None
        return mended(self.opening) if self.has_tex else self.opening.replace("$", r"\$")

    @property
    def text(self) -> str:
        return self.opening or keyword_text(self.keywords)

    def blended(self, weights: Weights) -> float:
        """Blend the guesses that the card has. If none of them has a weight, they count alike."""
        voting = {name: weight for name, weight in weights.items() if name in self.guesses}
        if not any(voting.values()):
            voting = dict.fromkeys(self.guesses, 1.0)
        return sum(share * self.guesses[name] for name, share in normalised(voting).items())


@dataclass(frozen=True)
class Hand:
    """A hand is the cards of one round."""

    cards: tuple[Card, ...]
    why_keywords: str | None
    """If the cards show keywords, this says why. It is None if they show their openings."""


def label_in_words(row: "pd.Series", scale: Scale) -> str:
    if not scale.is_date:
        return scale.roughly(row["target"])
    year, month = year_in_words(year_of(row["date"])), int(row["date"][-5:-3])
    if row.get("known_to") == "decade":
        return re.sub(r"\d\b", "0s", year, count=1)
    return year if row.get("year_only") else f"{calendar.month_abbr[month]} {year}"


def card(run: Run, row: "pd.Series", text: str | None, guesses: dict[str, float]) -> Card:
    return Card(
        id=row["id"],
        citation=run.source.cite(row),
        when=label_in_words(row, run.scale),
        target=row["target"],
        field=row["field"],
        category=row["category"],
        keywords=tuple(row["keywords"]),
        opening=text,
        guesses=guesses,
        has_tex=run.source.has_tex,
        is_learnt=row.get("split") == "train",
    )


def openings(run: Run, ids: Sequence[str], online: bool = True) -> tuple[list[str | None], str]:
    """Look up what a card shows of each text, and say why any is missing."""
    texts, why_missing = run.source.look_up(ids, online)
    if run.source.is_remote:  # it sends the whole text
        texts = {key: opening(text, run.manifest["sentences"]) for key, text in texts.items()}
    return [texts.get(text_id) or None for text_id in ids], why_missing


def hands(
    run: Run,
    places: Sequence[Sequence[int]],
    keyword_rounds: Collection[int] = (),
    online: bool = True,
) -> list[Hand]:
    """Make for each round the cards at these places of the deck.

    A round that lacks a fair text is played with keywords rather than dealt anew, so that a seed
    means the same texts for everybody. `keyword_rounds` are played so in any case.
    """
    size, rows = len(places[0]), run.deck.iloc[[place for hand in places for place in hand]]
    texts, why_missing = openings(run, rows["id"].tolist(), online)
    if run.source.has_tex:
        texts = [text and without_keys(text) for text in texts]
    parts = [slice(start, start + size) for start in range(0, len(texts), size)]
    reasons: list[str | None] = []
    for number, part in enumerate(parts):
        if None in texts[part]:
            reasons.append(why_missing)
        elif run.source.is_remote and not all(text and is_playable(text) for text in texts[part]):
            reasons.append("an abstract would give its date away, or does not fit a card")
        else:
            reasons.append("the round was first played so" if number in keyword_rounds else None)
        if reasons[-1]:
            texts[part] = [None] * size
    cards = dated_cards(run, rows, texts, may_search=False)
    return [Hand(tuple(cards[part]), why) for part, why in zip(parts, reasons, strict=True)]


def dated_cards(
    run: Run, table: pd.DataFrame, texts: Sequence[str | None], may_search: bool = True
) -> list[Card]:
    """Make cards whose guesses come from `texts`, or from the keywords where a text is None.

    A text that the run has dated before is recognised by its fingerprint, which usually spares
    loading the daters. Any other, such as another version of the abstract, is dated now. Unless
    `may_search`, such a card lacks the guess of a dater that would have to load its index.
    """
    shown = [
        text or keyword_text(terms) for text, terms in zip(texts, table["keywords"], strict=True)
    ]
    guesses = _guesses(run, table, shown, may_search) if run.has_model else [{} for _ in shown]
    rows = zip(table.iterrows(), texts, guesses, strict=True)
    return [card(run, row, text, each) for (_, row), text, each in rows]


def _guesses(
    run: Run, table: pd.DataFrame, shown: Sequence[str], may_search: bool
) -> list[dict[str, float]]:
    prints = [fingerprint(text) for text in shown]
    known = pd.concat(t[t["fingerprint"].isin(prints)] for t in (run.deck, run.predictions))
    known = known.drop_duplicates("fingerprint").set_index("fingerprint")[run.daters]
    guesses = known.reindex(prints).reset_index(drop=True)
    guesses[run.imported] = table[run.imported].to_numpy()
    if new := guesses.index[guesses.isna().any(axis=1)].tolist():
        read = [run.opening(shown[number]) for number in new]
        for name in run.trained:
            if may_search or name != run.searcher or len(run.daters) == 1:
                guesses.loc[new, name] = run.scale.within(run.dater(name).predict(read))
    return [
        {name: guess for name, guess in zip(run.daters, row, strict=True) if not math.isnan(guess)}
        for row in guesses.to_numpy(float).tolist()
    ]
