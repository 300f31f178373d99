"""Look up a run's counts of terms by year. `counting` makes them."""

from difflib import get_close_matches
from functools import cached_property

import numpy as np
import pandas as pd

from ..corpus.text import clean
from ..errors import WhichNewerError
from ..evaluation.intervals import Z95, Floats
from .counting import ALL
from .terms import TEX, WORD, has_short_form, is_countable, kind, spellings, words_of

WORDS = "words.parquet"
NOT_FOUND = {
    "too_long": "“{query}” is not counted: a term is one or two words.",
    "no_term": "“{query}” is not counted: a term needs a word or a TeX command. Words are cut at "
    "spaces and signs, and a number counts only after a hyphen, as in GPT-4.",
    "short_form": "“{query}” is not counted: this run has no counts of one-letter words and "
    "contractions. Train it again to get them.",
    "rare": "“{query}” is not among the {count} commonest terms.",
    "try": "Try {terms}.",
    "did_you_mean": "Did you mean {terms}?",
}
"""A search that finds nothing says one of these sentences."""
_RARE = 0.004
"""This share of the texts is added to both sides of a ratio, which damps that of small counts."""


def wilson(count: Floats, total: Floats) -> tuple[Floats, Floats]:
    """Return the 95 % Wilson interval of a share."""
    centre = (count + Z95**2 / 2) / (total + Z95**2)
    margin = Z95 * np.sqrt(count * (total - count) / total + Z95**2 / 4) / (total + Z95**2)
    return (centre - margin).clip(0), (centre + margin).clip(max=1)


class Words:
    """This class answers questions about the counts of a run's terms.

    `facts` has a row for each term: its `kind`, the number of `texts` with it, their mean `date`,
    the standard `error` of that mean, and the `push` that the term gives to a guess.
    """

    def __init__(self, table: pd.DataFrame, step: float = 1, middle: float = 0.5) -> None:
        """The table's columns are the numbers of bins: see `Scale.step` and `Scale.middle`."""
        self.step = step
        table = table.set_index("term")
        counts = table.drop(columns="push").rename(columns=int)
        self.totals, self.counts = counts.loc[ALL], counts.drop(index=ALL)
        self.counts = self.counts[self.counts.sum(axis=1) > 0]
        totals, middles = self.totals.to_numpy(), (self.totals.index.to_numpy() + middle) * step
        self.average = float(np.average(middles, weights=totals))
        shares = self.counts.to_numpy() / totals
        date = shares @ middles / shares.sum(1)
        variance = (shares / totals * (middles - date[:, None]) ** 2).sum(1) / shares.sum(1) ** 2
        self.facts = pd.DataFrame(
            {
                "kind": self.counts.index.map(kind),
                "texts": self.counts.sum(axis=1),
                "date": date,
                "error": np.sqrt(variance),
                "push": table["push"][self.counts.index].astype(np.float64),
            }
        )

    @cached_property
    def has_short_forms(self) -> bool:
        """Tell whether "I am" and "don't" can be among the counts.

        Earlier releases left them out.
        """
        return any(map(has_short_form, self.counts.index))

    def find(self, query: str) -> str:
        """Return the counted term that a search means, or raise an error that says why none is.

        It calls a term rare only if a text with that term would have been counted for it.
        """
        typed = clean(query).strip("\"' ")
        held = spellings(typed)
        known = [term for each in held if (term := self._commonest(each))]
        if len(held) == 1 and known:
            return known[0]
        if len(held) > 1:
            reason, advice = "too_long", _advice("try", known)
        elif not is_countable(typed):
            reason, advice = "no_term", ""
        elif has_short_form(held[0][0]) and not self.has_short_forms:
            reason, advice = "short_form", ""
        else:
            reason, advice = "rare", _advice("did_you_mean", self._alike(held[0][0]))
        message = NOT_FOUND[reason].format(query=query, count=f"{len(self.counts):,}")
        raise WhichNewerError(f"{message} {advice}".strip())

    def surprise(self, text: str) -> float:
        """Measure how rare a text's words are: minus the mean log of their share of the texts."""
        counts = self.facts["texts"].reindex(words_of(text), fill_value=0).to_numpy()
        return float(np.log(self.totals.sum() / (counts + 1)).mean()) if len(counts) else 0.0

    def curve(self, term: str) -> pd.DataFrame:
        """Give each year's share of openings with the term, and its 95 % Wilson interval.

        `trend` pools a year with its two neighbours, unless that would leave the interval: a
        handful of heavily weighted texts then makes no spike, and a real jump stays sharp.
        """
        n, k = self.totals.to_numpy(), self.counts.loc[term].to_numpy(np.float64)
        low, high = wilson(k, n)
        pooled = np.convolve(k, np.ones(3))[1:-1] / np.convolve(n, np.ones(3))[1:-1]
        trend = np.where((low <= pooled) & (pooled <= high) & (k > 0), pooled, k / n)
        columns = {"share": k / n, "trend": trend, "low": low, "high": high}
        return pd.DataFrame({"term": term, "year": self.totals.index * self.step} | columns)

    def trending(self) -> list[str]:
        """Pick words to start from: the most typical one of each third of the years."""
        words = self.facts.index[self.facts["kind"] == WORD]
        plain = [word for word in words if not has_short_form(word)]
        if not plain:
            return []
        return list(dict.fromkeys(str(each.idxmax()) for each in self.standing_out(plain, 3)))

    def standing_out(self, terms: list[str], eras: int) -> "list[pd.Series[float]]":
        """Cut the scale into eras. For each, tell how many times as common each term is there."""
        counts, ratios = self.counts.loc[terms], []
        for era in np.array_split(counts.columns, eras):
            inside, texts = counts[era].sum(axis=1), self.totals[era].sum()
            expected = (counts.sum(axis=1) - inside) * texts / max(1, self.totals.sum() - texts)
            rare = _RARE * texts + 1
            ratios.append((inside + rare) / (expected + rare))
        return ratios

    def strongest(self, of_kind: str, count: int) -> pd.DataFrame:
        """List the terms that move the ridge furthest back and furthest on, the oldest first.

        Of words that begin alike, such as a singular and its plural, only the strongest is listed.
        """
        facts = self.facts[self.facts["kind"] == of_kind].dropna(subset="push")
        facts = facts.sort_values("push", key=np.abs, ascending=False, kind="stable")
        stems = facts.index if of_kind == TEX else facts.index.str.removesuffix("s").str[:6]
        facts = facts[~stems.duplicated()]
        ends = [facts[facts["push"] * sign > 0].head(count) for sign in (-1, 1)]
        return pd.concat(ends).sort_values("push")

    def _commonest(self, spelt: list[str]) -> str | None:
        counted = [term for term in spelt if term in self.counts.index]
        return max(counted, key=lambda term: self.facts["texts"][term], default=None)

    def _alike(self, term: str) -> list[str]:
        neighbours = [other for other in self.counts.index if other[:2] == term[:2]]
        return get_close_matches(term, neighbours, 3, 0.8)


def _advice(key: str, terms: list[str]) -> str:
    listed = " or ".join(f"“{term}”" for term in terms)
    return NOT_FOUND[key].format(terms=listed) if terms else ""
