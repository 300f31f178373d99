"""All that a new dater takes: this file, and ENTRY in the registry."""

import numpy as np

from engine.daters import Entry
from engine.daters.base import Dater

ENTRY = Entry("Letter Q", f"{__name__}:LetterDater")


class LetterDater(Dater):
    def __init__(self, letter="q"):
        self.letter = letter

    def _fit(self, texts, targets, weights, job):
        self.line_ = np.polyfit([text.count(self.letter) for text in texts], targets, 1)

    def _predict(self, texts):
        return np.polyval(self.line_, [text.count(self.letter) for text in texts])

    def _save_weights(self, folder):
        np.save(folder / "line.npy", self.line_)

    def _load_weights(self, folder):
        self.line_ = np.load(folder / "line.npy")
