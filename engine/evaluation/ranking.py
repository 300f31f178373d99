"""Put models in the order of their scores, and compare each with the first on the same rows."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from .intervals import Floats, Interval, Jackknife
from .metrics import Judge


class Place(NamedTuple):
    rank: int
    """Models with equal scores share a rank."""
    name: str
    score: Interval
    behind: Interval
    """The best model leads this one by so much, with a paired interval."""
    is_behind: bool


def ranking(judge: Judge, answers: Mapping[str, Floats]) -> list[Place]:
    """Rank the models by their answers for the judge's rows, from the best down."""
    scored = {name: judge.jackknife(each) for name, each in answers.items()}
    ranked = sorted(scored.items(), key=lambda each: -judge.sign * each[1].value)
    first = ranked[0][1]

    def rank(score: Jackknife) -> int:
        return next(
            n for n, (_, each) in enumerate(ranked, 1) if math.isclose(each.value, score.value)
        )

    return [
        Place(
            rank(each),
            name,
            judge.interval(each),
            judge.lead(first, each),
            judge.is_better(first, each),
        )
        for name, each in ranked
    ]
