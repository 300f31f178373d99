"""A run's counts of terms by year. See `counting` for how they are made."""

from difflib import get_close_matches

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.intervals import Z95, Floats
from .counting import ALL
from .terms import TEX, WORD, kind, spellings, terms, words_of

WORDS = "words.parquet"
_RARE = 0.004


def wilson(count: Floats, total: Floats) -> tuple[Floats, Floats]:
    """The 95 % interval of a share."""
    centre = (count + Z95**2 / 2) / (total + Z95**2)
    margin = Z95 * np.sqrt(count * (total - count) / total + Z95**2 / 4) / (total + Z95**2)
    return (centre - margin).clip(0), (centre + margin).clip(max=1)


class Words:
    """`facts` has, for each term: kind, texts, date (its mean), error (that mean's) and push."""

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
                "papers": self.counts.sum(axis=1),
                "date": date,
                "error": np.sqrt(variance),
                "push": table["push"][self.counts.index].astype(np.float64),
            }
        )

    def find(self, query: str) -> str:
        """The counted term that a query means."""
        term, *more = parts = spellings(query) or [""]
        if more:
            known = " or ".join(f"“{part}”" for part in parts if part in self.counts.index)
            advice = f" Try {known}." if known else ""
            raise WhichNewerError(f"“{query}” is not counted: a term is one or two words.{advice}")
        if term in self.counts.index:
            return term
        if term not in terms(term):
            raise WhichNewerError(
                f"“{query}” is not counted: a term needs a word or a TeX command."
            )
        alike = [t for t in self.counts.index if t[:2] == term[:2]]
        close = get_close_matches(term, alike, 3, 0.8)
        advice = f" Did you mean {' or '.join(f'“{t}”' for t in close)}?" if close else ""
        raise WhichNewerError(
            f"“{query}” is not among the {len(self.counts):,} commonest terms.{advice}"
        )

    def papers_with(self, text: str) -> "pd.Series[float]":
        """For each word of a text, the texts counted with it."""
        return self.facts["papers"].reindex(words_of(text), fill_value=0)

    def surprise(self, text: str) -> float:
        """How rare a text's words are on average: minus the log of their share of the texts."""
        rows = self.papers_with(text).to_numpy()
        return float(np.log(self.totals.sum() / (rows + 1)).mean()) if len(rows) else 0.0

    def curve(self, term: str) -> pd.DataFrame:
        """By year, the share of openings with the term, and its 95 % Wilson interval.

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
        """Words to start from: the one most typical of each third of the years."""
        counts = self.counts[self.facts["kind"] == WORD]
        picks = []
        for era in np.array_split(counts.columns, 3) if len(counts) else ():
            inside, rows = counts[era].sum(axis=1), self.totals[era].sum()
            expected = (counts.sum(axis=1) - inside) * rows / max(1, self.totals.sum() - rows)
            rare = _RARE * rows + 1  # damps the ratio of two small counts
            picks.append(((inside + rare) / (expected + rare)).idxmax())
        return [str(term) for term in dict.fromkeys(picks)]

    def strongest(self, of_kind: str, count: int) -> pd.DataFrame:
        """The terms that move the ridge furthest back and furthest on, the oldest first.

        Of words that begin alike, such as a singular and its plural, only the strongest is listed.
        """
        facts = self.facts[self.facts["kind"] == of_kind].dropna(subset="push")
        facts = facts.sort_values("push", key=np.abs, ascending=False, kind="stable")
        stems = facts.index if of_kind == TEX else facts.index.str.removesuffix("s").str[:6]
        facts = facts[~stems.duplicated()]
        ends = [facts[facts["push"] * sign > 0].head(count) for sign in (-1, 1)]
        return pd.concat(ends).sort_values("push")
