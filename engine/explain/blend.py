"""What each word of a text adds to a blend's guess: its daters' contributions, weighted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import numpy as np

from ..daters import Ability, can
from ..daters.ensemble import Ensemble
from ..evaluation.blending import normalised
from ..evaluation.intervals import Floats

if TYPE_CHECKING:
    from ..daters.base import Dater


class Blend(Protocol):
    """What this needs of a run."""

    weights: dict[str, float]
    trained: list[str]

    def dater(self, name: str) -> "Dater | Ensemble": ...


@dataclass(frozen=True)
class Reasons:
    contributions: Floats
    """One for each of `text.split()`, in the scale's unit."""
    shares: dict[str, float]
    """The daters that they come from, with their shares of the blend."""

    @property
    def share(self) -> float:
        """How much of the blend's weight is explained."""
        return sum(self.shares.values())


def explain_blend(run: Blend, text: str, thorough: bool = False) -> Reasons:
    """An imported model cannot be asked. A transformer reads the text once more for every word, so
    it is left out too, unless `thorough` asks for it or there is nothing else.
    """
    return explain_all(run, [text], thorough)[0]


def explain_all(run: Blend, texts: Sequence[str], thorough: bool = False) -> list[Reasons]:
    """As `explain_blend`, and quicker for many texts."""
    shares = {
        n: share for n, share in normalised(run.weights).items() if share and n in run.trained
    }
    quick = {name: share for name, share in shares.items() if not can(name, Ability.BACKBONE)}
    shares = shares if thorough or not quick else quick
    totals = [np.zeros(len(text.split())) for text in texts]
    for name, share in shares.items():
        dater = run.dater(name)
        members = dater.members if isinstance(dater, Ensemble) else [dater]
        for member in members:
            for total, hints in zip(totals, member.hints(texts), strict=True):
                total += share / len(members) * hints
    return [Reasons(total, shares) for total in totals]
