"""A source is where a run's texts live. A new one takes a new file and a line in REGISTRY."""

import pandas as pd

from ..errors import WhichNewerError
from .arxiv.source import ArxivSource
from .base import Source
from .own import OwnSource
from .speeches import SpeechesSource
from .textless import TextlessSource

REGISTRY: dict[str, type[Source]] = {
    "own": OwnSource,
    "textless": TextlessSource,
    "arxiv": ArxivSource,
    "speeches": SpeechesSource,
}


def recognise(corpus: pd.DataFrame) -> str:
    """Name the last source that takes these texts for its own. The first takes any."""
    return next(name for name in reversed(REGISTRY) if REGISTRY[name].recognises(corpus))


def source_class(name: str) -> type[Source]:
    if name not in REGISTRY:
        raise WhichNewerError(f"There is no source '{name}'. Choose from: {', '.join(REGISTRY)}.")
    return REGISTRY[name]
