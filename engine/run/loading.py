"""Open a run, with the methods that a program calls on it."""

from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from .. import config
from ..errors import WhichNewerError
from ..evaluation.blending import Weights
from .blend_file import Blend, read_blend
from .files import identity, reading
from .folders import find_run
from .stored import BLEND, STACK, StoredRun
from .summary import summary

if TYPE_CHECKING:
    from ..dating.texts import Texts

__all__ = ["BLEND", "STACK", "Run", "load_run", "open_run", "weights_for"]


class Run(StoredRun):
    """A `Run` is a stored run that dates new texts. Each method hands its work to `dating.texts`.

    Texts come as a list, an array or a Series. A table that is returned keeps a Series' index.
    """

    def date(self, texts: "Texts") -> pd.DataFrame:
        """Give a row for each text, with each dater's guess, the blend's, and its 80% range.

        The range's columns are `low` and `high`; a run with a stack adds `stack`. An empty or
        missing text gets NaN. A run that was trained on passages reads a long text whole.
        """
        from ..dating.texts import date_texts

        return date_texts(self, texts)[self.columns]

    def distribution(self, texts: "Texts") -> pd.DataFrame:
        """Give a row for each text, with the probability of each year, or of each bin."""
        from ..dating.texts import distribution

        return distribution(self, texts)

    def probability(self, first: "Texts", second: "Texts") -> list[float]:
        """Give each pair's probability that the second is newer, or NaN where a text is empty.

        It presumes that the two lie at least the scale's smallest gap apart.
        """
        from ..dating.texts import probability

        return probability(self, first, second)

    def compare(self, first: "Texts", second: "Texts") -> list[int | None]:
        """Give each pair 1 if the second seems newer, 0 if not, or None where a text is empty."""
        from ..dating.texts import pair_label

        return [pair_label(chance) for chance in self.probability(first, second)]

    def explain(self, text: str) -> pd.DataFrame:
        """Give a row for each `word` that is read, with the `amount` that it adds to the guess."""
        from ..dating.texts import explain

        return explain(self, text)

    def nearest(self, text: str, count: int = 5) -> pd.DataFrame:
        """List the most similar training texts, with their `id`, label and `similarity`."""
        from ..dating.similar import similar_texts

        return similar_texts(self, text, count)

    def __repr__(self) -> str:
        return summary(self)


def load_run(
    folder: Run | Path | str | None = None, blend: Blend | Path | str | None = None
) -> Run:
    """Open a run, a shipped one by name, or a folder's first. The default is WHICHNEWER_RUN.

    `blend`, by default WHICHNEWER_BLEND, is a blend.json to take the place of the run's weights.
    A run that is already open keeps its own weights, unless `blend` is given.
    """
    if isinstance(folder, Run):
        run = folder
    else:
        run, blend = open_run(folder), blend or config.blend_file()
    if blend is None:
        return run
    return run.with_blend(
        (blend if isinstance(blend, Blend) else read_blend(blend)).plain_weights()
    )


def weights_for(run: Run, blend: Path | str | None, is_first: bool) -> Weights | None:
    """Among several runs, a blend.json applies to the first, and to any that has its models."""
    if not blend:
        return None
    weights = read_blend(blend).plain_weights()
    has_models = {name for name in weights if weights[name]} <= set(run.daters)
    return weights if is_first or has_models else None


def open_run(folder: Path | str | None = None) -> Run:
    """Open a run just as it is stored."""
    folder = find_run(folder)
    while True:  # until no training replaces it in the middle
        before = identity(folder)
        try:
            with reading(folder, "it"):
                run = Run(folder)
        except WhichNewerError:
            if identity(folder) == before:
                raise
        else:
            if identity(folder) == run.identity:
                return run
