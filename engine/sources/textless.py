"""This source stands for a run that has predictions alone, and no texts."""

from collections.abc import Sequence

import pandas as pd

from .base import Lookup, Source


class TextlessSource(Source):
    item = "row"

    @staticmethod
    def recognises(corpus: pd.DataFrame) -> bool:
        """Take no corpus, as whatever is trained on has texts."""
        return False

    def look_up(self, ids: Sequence[str], online: bool = True) -> Lookup:
        return Lookup({}, "the run has no texts")
