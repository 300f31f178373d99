"""Compute something about a run only once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from ..run import Run

Result = TypeVar("Result")


def once_per_run(compute: Callable[[Run], Result]) -> Callable[[Run], Result]:
    """Keep a function's result for the stored run, as long as that run is in use."""
    results: WeakKeyDictionary[Run, Result] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(run: Run) -> Result:
        if run.stored not in results:
            results[run.stored] = compute(run.stored)
        return results[run.stored]

    return remembered
