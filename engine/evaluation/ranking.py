"""Models in the order of their scores, each compared with the first on the same rows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .intervals import Interval, Jackknife
from .metrics import Judge


class Place(NamedTuple):
    rank: int
    """Equal scores share one."""
    name: str
    score: Interval
    behind: Interval
    """The first one's lead over it, with a paired interval."""
    is_behind: bool


def ranking(judge: Judge, models: Sequence[str]) -> list[Place]:
    scored = {name: judge.jackknife(judge.rows[name].to_numpy()) for name in models}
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
