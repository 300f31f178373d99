"""Several fits of one dater answer as one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from .base import Dater


@dataclass(frozen=True)
class Ensemble:
    members: "Sequence[Dater]"

    def predict(self, texts: Sequence[str]) -> NDArray[np.float64]:
        return np.mean([member.predict(texts) for member in self.members], axis=0)

    def explain(self, text: str) -> NDArray[np.float64]:
        return np.mean([member.explain(text) for member in self.members], axis=0)


def members_of(dater: "Dater | Ensemble") -> "Sequence[Dater]":
    """List an ensemble's members. A single dater is its own only member."""
    return dater.members if isinstance(dater, Ensemble) else [dater]
