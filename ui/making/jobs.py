"""Limit the heavy work that runs at once, which keeps the app up for everyone else."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Thread

import streamlit as st

from engine.errors import WhichNewerError
from engine.making.limits import Limits
from engine.making.training import Training


@contextmanager
def turn(limits: Limits) -> Iterator[None]:
    """Do some work as one of the jobs, or refuse if as many as are allowed are running."""
    take_turn(limits)
    try:
        yield
    finally:
        end_turn(limits)


def take_turn(limits: Limits) -> None:
    if not _turns(limits.jobs).acquire(blocking=False):
        raise WhichNewerError(
            f"This app works on {limits.jobs} games at a time, and is busy now. Try again in half "
            "a minute."
        )


def end_turn(limits: Limits) -> None:
    _turns(limits.jobs).release()


def end_turn_after(training: Training, limits: Limits) -> None:
    """End a turn when its process ends, whether or not anybody is still watching."""
    turns = _turns(limits.jobs)

    def wait() -> None:
        training.wait()
        turns.release()

    Thread(target=wait, daemon=True).start()


@st.cache_resource(show_spinner=False)
def _turns(count: int) -> BoundedSemaphore:
    return BoundedSemaphore(count)
