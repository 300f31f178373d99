"""Date a text by the training texts that share the most rare words with it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base import Dater, Floats, Job
from .index import Index, Matches
from .terms import uses_in

_LABELS, _FACTS = "labels.npz", "texts.parquet"
WEIGHT_POWER = 0.6
"""A text's sample weight counts less than in full, as one close match can outweigh its rarity."""
_PHRASES, _LONGEST_PHRASE = 3, 4


class LookalikesDater(Dater):
    """The guess is a weighted mean of the labels of the `count` most similar training texts.

    Each counts by its similarity to the power `sharpness`. A term is looked up if it is in at
    least `min_texts` texts and in at most `max_texts`. With `sample`, only that many texts are
    kept: those with the largest weights. A text that shares no term gets the average label.
    """

    def __init__(
        self,
        count: int = 60,
        sharpness: float = 5.0,
        min_texts: int = 1,
        max_texts: int = 10_000,
        sample: int | None = None,
    ) -> None:
        self.count = count
        self.sharpness = sharpness
        self.min_texts = min_texts
        self.max_texts = max_texts
        self.sample = sample

    def nearest(self, text: str, count: int) -> pd.DataFrame:
        """List the most similar training texts, the best first.

        Beside its facts and its `target`, each has its `similarity`, its `share` of the guess,
        and the `spans` of `text.split()` that it shares, the rarest first.
        """
        matches = self._matches(text, max(count, self.count))
        shares = np.zeros(len(matches.numbers))
        voters = Matches(matches.numbers[: self.count], matches.similarities[: self.count])
        shares[: self.count] = self._shares(voters)
        numbers = matches.numbers[:count]
        by_word = self._shared_by_word(text, numbers)
        found = self.facts_.iloc[numbers].reset_index(drop=True)
        return found.assign(
            target=self.labels_[numbers],
            similarity=matches.similarities[:count],
            share=shares[:count],
            spans=pd.Series([_spans(column) for column in by_word.T], dtype=object),
        )

    def explain(self, text: str) -> Floats:
        """Split the guess's distance from the average label among the words of `text.split()`.

        Each similar text pulls toward its own label, through the words that it shares.
        """
        matches = self._matches(text, self.count)
        by_word = self._shared_by_word(text, matches.numbers)
        pulls = self._shares(matches) * (self.labels_[matches.numbers] - self.average_)
        return by_word @ (pulls / by_word.sum(0))

    def _fit(self, texts: list[str], targets: Floats, weights: Floats, job: Job) -> None:
        real = len(texts) - job.guessed  # a text with a pseudo-label is nobody's lookalike
        facts = pd.DataFrame(job.facts or {"id": [str(number) for number in range(real)]})
        heaviest = np.argsort(-weights[:real], kind="stable")[: self.sample]
        heaviest = heaviest[weights[heaviest] > 0]
        # With related texts side by side, the index's lists have small steps and pack tightly.
        places = facts.filter(["category"]).assign(target=targets[:real]).iloc[heaviest]
        kept = places.sort_values(places.columns.tolist(), kind="stable").index.to_numpy()
        job.report(0, 1)
        self.index_ = Index.build([texts[n] for n in kept], self.min_texts, self.max_texts)
        self.facts_, self.labels_ = facts.iloc[kept].reset_index(drop=True), targets[kept]
        self.weights_ = (weights[kept] / weights[kept].mean()).astype(np.float32)
        self.average_ = float(np.average(self.labels_, weights=self.weights_))
        job.report(1, 1)

    def _predict(self, texts: list[str]) -> Floats:
        distances = [
            self._shares(matches) @ (self.labels_[matches.numbers] - self.average_)
            for matches in self.index_.search(texts, self.count)
        ]
        return self.average_ + np.array(distances, np.float64)

    def _matches(self, text: str, count: int) -> Matches:
        texts = self._ready([text])
        return next(self.index_.search(texts, count))

    def _shares(self, matches: Matches) -> Floats:
        closeness = (matches.similarities / matches.similarities[:1]) ** self.sharpness
        votes = closeness * self.weights_[matches.numbers].astype(np.float64) ** WEIGHT_POWER
        return votes / votes.sum()

    def _shared_by_word(self, text: str, numbers: NDArray[np.int32]) -> Floats:
        """Give a row for each word and a column for each of these texts: the weight they share.

        A term's weight is spread evenly over its uses, and over the words that each use spans.
        """
        words = text.split()
        uses = uses_in(words, self.index_.fillers)
        keys, places, repeats = np.unique(uses.keys, return_inverse=True, return_counts=True)
        weights = self.index_.shared_weights(keys, numbers) / repeats[:, None]
        by_word = np.zeros((len(words), len(numbers)))
        for place, first, last in zip(places, uses.first, uses.last, strict=True):
            by_word[first : last + 1] += weights[place] / (last + 1 - first)
        return by_word

    def _save_weights(self, folder: Path) -> None:
        self.index_.save(folder)
        np.savez_compressed(
            folder / _LABELS, labels=self.labels_, weights=self.weights_, average=self.average_
        )
        self.facts_.to_parquet(folder / _FACTS, index=False, compression="zstd")

    def _load_weights(self, folder: Path) -> None:
        self.index_, self.facts_ = Index.load(folder), pd.read_parquet(folder / _FACTS)
        with np.load(folder / _LABELS) as arrays:
            self.labels_, self.weights_ = arrays["labels"], arrays["weights"]
            self.average_ = float(arrays["average"])


def _spans(shared: Floats) -> Sequence[tuple[int, int]]:
    """Find the heaviest runs of shared words, each as its first word and the word after it."""
    edges = np.flatnonzero(np.diff(shared > 0, prepend=False, append=False)).tolist()
    runs = [_heaviest_part(shared, *run) for run in zip(edges[::2], edges[1::2], strict=True)]
    return sorted(runs, key=lambda run: -shared[run[0] : run[1]].sum())[:_PHRASES]


def _heaviest_part(shared: Floats, start: int, end: int) -> tuple[int, int]:
    """Shorten a long run of words to a phrase."""
    length = min(end - start, _LONGEST_PHRASE)
    first = start + int(np.convolve(shared[start:end], np.ones(length), "valid").argmax())
    return first, first + length
