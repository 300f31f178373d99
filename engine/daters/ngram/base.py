"""The daters on n-grams share TF-IDF blocks side by side, and weights for each n-gram."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...errors import WhichNewerError
from ..base import Dater
from .counting import BLOCKS, Counts, credit
from .vocabulary import Vocabulary

_CHUNK = 8000
Features = dict[str, list[sparse.csr_array]]
"""The features are a matrix for each block, in chunks of rows."""


class Readout(NamedTuple):
    """A readout turns a text's scores, which are its features times the weights, into a guess.

    The sizes are `intercepts + step * scores`. With no `dates`, the one size is the guess.
    Otherwise `waves @ sizes` gives the logits of those dates, and the guess is their mean.
    """

    intercepts: list[float]
    step: float
    waves: list[list[float]]
    dates: list[float]


class SparseDater(Dater):
    """A sparse dater reads `blocks` of n-grams.

    A block keeps the n-grams that are in at least its `min_texts`, and at most `max_features`.
    """

    blocks: Sequence[str]
    min_texts: Sequence[int]
    max_features: int | None = None
    vocabularies_: dict[str, Vocabulary]
    weights_: dict[str, NDArray[Any]]

    @abstractmethod
    def readout(self) -> Readout:
        """Describe the last step of a guess as data, for a browser to repeat."""

    def unseen_share(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Give the share of each text's n-grams that the dater lacks, in its first block."""
        block, shares = self.blocks[0], [np.empty(0)]
        for piece in _pieces(texts):
            matrix, keys = BLOCKS[block](piece)
            known, _ = self.vocabularies_[block].find(keys)
            uses = matrix.sum(1, dtype=np.float64)
            shares.append((uses - matrix[:, known].sum(1)) / np.maximum(uses, 1))
        return np.concatenate(shares)

    def _learn_features(self, texts: Sequence[str], report: Callable[[int, int], None]) -> Features:
        """Learn the vocabularies. Progress stops a block short of its end, for the solver."""
        pieces, step = _pieces(texts), count()
        steps = len(pieces) * (len(self.blocks) + 1)
        self.vocabularies_, features = {}, {}
        for block, fewest in zip(self.blocks, self.min_texts, strict=True):
            counts = []
            for piece in pieces:
                report(next(step), steps)
                counts.append(BLOCKS[block](piece))
            vocabulary = Vocabulary.learn(counts, fewest, self.max_features)
            self.vocabularies_[block] = vocabulary
            features[block] = [vocabulary.features(counts.pop(0)) for _ in pieces]
        if not any(len(vocabulary.keys) for vocabulary in self.vocabularies_.values()):
            raise WhichNewerError(f"The texts share too few {self.blocks[0]} to learn from.")
        report(next(step), steps)
        return features

    def _keep(self, weights: NDArray[Any]) -> None:
        """Split a solution, which has a row for each n-gram, into the blocks' weights."""
        cuts = np.cumsum([len(vocabulary.keys) for vocabulary in self.vocabularies_.values()])
        self.weights_ = dict(zip(self.blocks, np.split(weights, cuts[:-1]), strict=True))

    def _scores(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """Multiply each text's features by the weights."""

        def product(block: str, piece: Sequence[str]) -> NDArray[np.float64]:
            features = self.vocabularies_[block].features(BLOCKS[block](piece))
            weights = self.weights_[block]
            if features.nnz < len(weights):  # widen only the weights in use to float64
                cells = (features.data, np.arange(features.nnz), features.indptr)
                weights = weights[features.indices]
                features = sparse.csr_array(cells, (len(piece), features.nnz))
            return features @ weights.astype(np.float64)

        nothing = np.empty((0, *self.weights_[self.blocks[0]].shape[1:]))
        rows = (sum(product(block, piece) for block in self.blocks) for piece in _pieces(texts))
        return np.concatenate([nothing, *rows])

    def _word_scores(self, texts: Sequence[str]) -> list[NDArray[np.float64]]:
        """Share out each text's `_scores` among its words, with a row for each word."""
        pieces = _pieces(self._ready(texts), _CHUNK // 8)  # a row for each word takes more room
        return [words for piece in pieces for words in self._few_word_scores(piece)]

    def _few_word_scores(self, texts: Sequence[str]) -> list[NDArray[np.float64]]:
        split = [text.split() for text in texts]
        words, sizes = list(chain.from_iterable(split)), [len(text) for text in split]
        text_of, each = np.repeat(np.arange(len(texts)), sizes), np.arange(len(words))
        members = sparse.csr_array((np.ones(len(words)), (text_of, each)), (len(texts), len(words)))
        scores = np.zeros((len(words), *self.weights_[self.blocks[0]].shape[1:]))
        for block, vocabulary in self.vocabularies_.items():
            by_word, keys = credit(block, words, text_of)
            counts = (members @ by_word).rint().astype(np.float32).sorted_indices()
            features = vocabulary.features(Counts(counts, keys))
            known, places = vocabulary.find(keys)
            a_use, cells = counts[:, known].astype(np.float64), by_word[:, known].tocoo()
            a_use.data = features.data / a_use.data  # the two have the same cells, in one order
            if cells.nnz:
                cells.data = cells.data * a_use[text_of[cells.row], cells.col]
                scores += cells.tocsr() @ self.weights_[block][places].astype(np.float64)
        return np.split(scores, np.cumsum(sizes))[:-1]

    def _save_weights(self, folder: Path) -> None:
        for block, vocabulary in self.vocabularies_.items():
            np.savez_compressed(
                folder / f"{block}.npz",
                key_steps=np.diff(vocabulary.keys, prepend=np.uint32(0)),  # these compress
                idf=vocabulary.idf,
                weights=np.asfortranarray(self.weights_[block]),
            )

    def _load_weights(self, folder: Path) -> None:
        self.vocabularies_, self.weights_ = {}, {}
        for block in self.blocks:
            if block not in BLOCKS:  # it is about to name a file
                raise ValueError(f"there is no block '{block}'")
            with np.load(folder / f"{block}.npz") as arrays:
                keys = np.cumsum(arrays["key_steps"], dtype=np.uint32)
                self.vocabularies_[block] = Vocabulary(keys, arrays["idf"])
                self.weights_[block] = arrays["weights"]


def side_by_side(features: Features) -> list[sparse.csr_array]:
    """Join the blocks chunk by chunk, emptying `features`, so that nothing is held twice."""
    blocks = list(features.values())
    return [sparse.hstack([block.pop(0) for block in blocks], "csr") for _ in range(len(blocks[0]))]


def _pieces(texts: Sequence[str], size: int = _CHUNK) -> list[Sequence[str]]:
    return [texts[start : start + size] for start in range(0, len(texts), size)]
