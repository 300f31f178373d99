"""Load the run and what is computed from it once, and share that among all visitors."""

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from engine import config
from engine.evaluation.blending import Weights
from engine.run import BLEND, Run
from engine.run.files import identity
from engine.run.folders import find_runs
from engine.run.loading import open_run, weights_for

from . import desk

if TYPE_CHECKING:
    from engine.evaluation.scores import Accuracies, Scorer, Scores

per_run = st.cache_resource(
    hash_funcs={Run: lambda run: run.identity}, max_entries=64, show_spinner=False
)
"""Cache a function of a run. Its result is shared: never change it."""


def runs() -> dict[str, Path]:
    """Name the runs that this visitor can choose: the app's, and then the games that they made."""
    found = find_runs()
    return found | {name: game.folder for name, game in desk.games().items() if name not in found}


def run(name: str | None = None) -> Run:
    """Load one of the app's runs, by default the first.

    It is read again when training replaces it.
    """
    folders = runs() if name else find_runs()
    first = next(iter(folders.values()))
    folder = folders.get(name or "", first)
    found = _run(folder, identity(folder))
    weights = weights_for(found, config.blend_file(), folder == first)
    return _with_blend(found, weights) if weights else found


@st.cache_resource(max_entries=8, show_spinner=False)
def _run(folder: Path, written: str) -> Run:
    return open_run(folder)


@per_run
def _with_blend(run: Run, weights: Weights) -> Run:
    return run.with_blend(weights)


def foremost(run: Run, most: int = 6) -> list[str]:
    """Pick as many of `run.models` as a chart can hold: the blend, and the best on `test`."""
    if len(run.models) <= most:
        return run.models
    ranked = sorted(_accuracies(run), key=lambda name: (name != BLEND, -_accuracies(run)[name]))
    return [name for name in run.models if name in ranked[:most]]


@per_run
def _accuracies(run: Run) -> dict[str, float]:
    test = scorer(run, "test")
    return {name: test.pairs.accuracy(test.rows[name].to_numpy()) for name in run.models}


@per_run
def scorer(run: Run, split: str) -> "Scorer":
    from engine.evaluation.scores import Scorer  # brings SciPy, which the quiz can do without

    return Scorer(run.held_out(split), run.scale.min_gap)


@per_run
def score(run: Run, name: str) -> "Scores":
    """Give one model's figures on the test split."""
    test = scorer(run, "test")
    return test.score(test.rows[name].to_numpy())


def scores(run: Run) -> "dict[str, Scores]":
    """Give the figures of all models, and of the blend even where it is one dater."""
    return {name: score(run, name) for name in run.models} | {BLEND: score(run, run.leader)}


@per_run
def approaches(run: Run) -> "dict[str, Accuracies]":
    """Give every approach's accuracy on the test split."""
    from engine.report import gap_rules

    test = scorer(run, "test")
    return {
        name: test.accuracies(test.rows[name].to_numpy()) for name in (*run.models, *run.baselines)
    } | gap_rules(run, "test", test)
