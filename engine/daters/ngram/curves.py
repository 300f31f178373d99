"""The dater `curves` learns a curve over the years for each n-gram, where ridge has one number."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..base import Floats, Job
from . import ridge, softmax
from .base import Readout, SparseDater, side_by_side

_BINS = 26
FADING_STEPS = 32
_WEIGHT_STEP = 1 / 16  # finer weights cost bytes and gain no accuracy


class CurvesDater(SparseDater):
    """A text's n-grams' curves add up to the log-probability of its date. The guess is the mean.

    A curve is a sum of cosines over the range of dates, so it can say "not before 2015" or
    "around 2008". `waves` has each cosine's prior size, the slowest first.
    """

    def __init__(
        self,
        alpha: float = 2.5,
        waves: Sequence[float] = (1.0, 0.7, 0.5, 0.4),
        blocks: Sequence[str] = ("words", "style"),
        min_texts: Sequence[int] = (3, 4),
        steps: int = 30,
    ) -> None:
        self.alpha = alpha
        self.waves = waves
        self.blocks = blocks
        self.min_texts = min_texts
        self.steps = steps

    def _fit(self, texts: list[str], targets: Floats, weights: Floats, job: Job) -> None:
        rows, report = weights.astype(np.float32), job.report
        features = self._learn_features(texts, report)
        scales = np.concatenate([ridge.emphasis(f, targets, rows) for f in features.values()])
        edges = np.linspace(targets.min(), targets.max(), _BINS + 1)
        self.dates_ = (edges[:-1] + edges[1:]) / 2
        bins = np.digitize(targets, edges[1:-1])
        offsets: softmax.Matrix | float = 0.0
        if job.strata is not None:
            rows, offsets = softmax.as_offsets(rows, np.array(job.strata), bins, _BINS)
        solution, self.intercepts_ = softmax.solve(
            side_by_side(features),
            bins,
            rows,
            self._waves(),
            (self.alpha / scales**2).astype(np.float32),
            self.steps,
            report,
            offsets,
        )
        self.step_ = max(_WEIGHT_STEP, float(np.abs(solution).max()) / 127)
        self._keep(np.round(solution / self.step_).astype(np.int8))
        report(self.steps, self.steps)

    def _predict(self, texts: list[str]) -> Floats:
        return self._mean_date(self._scores(texts))

    def readout(self) -> Readout:
        waves, dates = self._waves().tolist(), self.dates_.tolist()
        return Readout(self.intercepts_.tolist(), self.step_, waves, dates)

    def hints(self, texts: Sequence[str]) -> list[Floats]:
        """Give amounts for the words that lead from an empty text's guess to this one's.

        All words are faded in together, and each step of the guess is shared out by how hard each
        word pulls at that point: integrated gradients.
        """
        points, widths = np.polynomial.legendre.leggauss(FADING_STEPS)
        parts = []
        for words in self._word_scores(texts):
            chances = self._chances(np.outer((points + 1) / 2, words.sum(0)))
            pulls = chances * (self.dates_ - (chances @ self.dates_)[:, None]) @ self._waves()
            parts.append(self.step_ * words @ (widths / 2 @ pulls))
        return parts

    def _mean_date(self, scores: Floats) -> Floats:
        return (self._chances(scores) * self.dates_).sum(1)

    def _chances(self, scores: Floats) -> Floats:
        """Give probabilities, with a row for each text and a column for each bin of dates."""
        sizes = self.intercepts_ + self.step_ * scores
        logits = (sizes[:, None, :] * self._waves()).sum(2)
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)

    def _waves(self) -> NDArray[np.float32]:
        """Tabulate the cosines, with a row for each bin of dates and a column for each cosine."""
        angles = np.outer(np.arange(_BINS) + 0.5, np.arange(1, len(self.waves) + 1)) * np.pi / _BINS
        return (np.sqrt(2) * np.cos(angles) * self.waves).astype(np.float32)

    def _save_weights(self, folder: Path) -> None:
        super()._save_weights(folder)
        rest = {"dates": self.dates_.tolist(), "intercepts": self.intercepts_.tolist()}
        (folder / "curves.json").write_text(json.dumps(rest | {"step": self.step_}) + "\n")

    def _load_weights(self, folder: Path) -> None:
        super()._load_weights(folder)
        rest = json.loads((folder / "curves.json").read_bytes())
        self.dates_, self.intercepts_ = np.array(rest["dates"]), np.array(rest["intercepts"])
        self.step_ = rest["step"]
