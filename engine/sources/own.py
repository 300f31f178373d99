"""This source serves a user's own texts, which the run itself holds."""

from collections.abc import Callable, Sequence

import pandas as pd

from .base import TEXTS, Lookup, Source


class OwnSource(Source):
    def __init__(self, read: Callable[[str], pd.DataFrame]) -> None:
        super().__init__(read)
        self._texts: dict[str, str] = dict(read(TEXTS).itertuples(index=False))

    @staticmethod
    def recognises(corpus: pd.DataFrame) -> bool:
        return True

    @staticmethod
    def files(held_out: pd.DataFrame) -> dict[str, pd.DataFrame]:
        return {TEXTS: held_out[["id", "text"]]}

    def look_up(self, ids: Sequence[str], online: bool = True) -> Lookup:
        return Lookup(
            {i: self._texts[i] for i in ids if i in self._texts}, "the run lacks the text"
        )
