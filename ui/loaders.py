"""The run and what is computed from it, worked out once and shared by all visitors."""

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from engine.run import Run, load_run
from engine.run.folders import find_runs
from engine.run.reading import identity

if TYPE_CHECKING:
    from engine.evaluation.scores import Accuracies, Scorer, Scores

per_run = st.cache_resource(
    hash_funcs={Run: lambda run: run.identity}, max_entries=64, show_spinner=False
)
"""Cache a function of a run. Its result is shared: never change it."""


def run(name: str | None = None) -> Run:
    """One of the app's runs, by default the first. It is read again when training replaces it."""
    folders = find_runs()
    folder = folders.get(name or "") or next(iter(folders.values()))
    return _run(folder, identity(folder))


@st.cache_resource(max_entries=4, show_spinner=False)
def _run(folder: Path, written: str) -> Run:
    return load_run(folder)


@per_run
def scorer(run: Run, split: str) -> "Scorer":
    from engine.evaluation.scores import Scorer  # brings SciPy, which the quiz can do without

    return Scorer(run.papers(split), run.scale.min_gap)


@per_run
def scores(run: Run) -> "dict[str, Scores]":
    """Figures on the test split, of the daters and the blend."""
    test = scorer(run, "test")
    return {name: test.score(test.papers[name].to_numpy()) for name in run.models}


@per_run
def approaches(run: Run) -> "dict[str, Accuracies]":
    """Every approach's accuracy on the test split."""
    from engine.run.report import gap_rules

    test = scorer(run, "test")
    return {
        name: test.accuracies(test.papers[name].to_numpy())
        for name in (*run.models, *run.baselines)
    } | gap_rules(run, "test", test)
