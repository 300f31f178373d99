"""Find what each word adds to a blend's guess, by weighing its daters' contributions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import numpy as np

from ..daters import Ability, can
from ..daters.ensemble import Ensemble, members_of
from ..evaluation.blending import normalised
from ..evaluation.intervals import Floats

if TYPE_CHECKING:
    from ..daters.base import Dater


class Blend(Protocol):
    """Explaining needs only these parts of a run."""

    weights: dict[str, float]
    trained: list[str]

    def dater(self, name: str) -> "Dater | Ensemble": ...


@dataclass(frozen=True)
class Reasons:
    contributions: Floats
    """Each word of `text.split()` has a contribution, in the scale's unit."""
    shares: dict[str, float]
    """The contributions come from these daters, which have these shares of the blend."""

    @property
    def share(self) -> float:
        """Tell how much of the blend's weight is explained."""
        return sum(self.shares.values())


def explain_blend(run: Blend, text: str, thorough: bool = False) -> Reasons:
    """Give each word's part of the blend's guess, from the daters that are quick to ask.

    A transformer reads the text once more for every word, and `lookalikes` loads its index. So
    they are asked only if `thorough` says so or there is no other. An imported model never is.
    """
    return explain_all(run, [text], thorough)[0]


def explain_all(run: Blend, texts: Sequence[str], thorough: bool = False) -> list[Reasons]:
    """Do as `explain_blend` does for each text, which is quicker for many at once."""
    shares = {
        n: share for n, share in normalised(run.weights).items() if share and n in run.trained
    }
    quick = {name: share for name, share in shares.items() if is_quick(name)}
    if quick and not thorough:
        shares = quick
    totals = [np.zeros(len(text.split())) for text in texts]
    for name, share in shares.items():
        dater = run.dater(name)
        members = members_of(dater)
        for member in members:
            for total, hints in zip(totals, member.hints(texts), strict=True):
                total += share / len(members) * hints
    return [Reasons(total, shares) for total in totals]


def is_quick(name: str) -> bool:
    """Tell whether a dater gives its words' parts at once, with no transformer and no index."""
    return not can(name, Ability.BACKBONE) and not can(name, Ability.LOOKS_UP)
