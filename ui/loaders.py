"""The run and what is computed from it, worked out once and shared by all visitors."""

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from engine import config
from engine.runs import MANIFEST, Run, load_run

if TYPE_CHECKING:
    from engine.evaluation.scores import Accuracies, Scorer, Scores

per_run = st.cache_resource(
    hash_funcs={Run: lambda run: run.identity}, max_entries=64, show_spinner=False
)
"""Cache a function of a run. Its result is shared: never change it."""


def run() -> Run:
    """The run on show. It is read again when training replaces it."""
    manifest = config.run_folder() / MANIFEST
    return _run(manifest.parent, manifest.stat().st_mtime_ns if manifest.exists() else 0)


@st.cache_resource(max_entries=1, show_spinner=False)
def _run(folder: Path, written: int) -> Run:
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
def ladder(run: Run) -> "dict[str, Accuracies]":
    """Every approach's accuracy on the test split."""
    from engine.report import gap_rules

    test = scorer(run, "test")
    return {
        name: test.accuracies(test.papers[name].to_numpy())
        for name in (*run.models, *run.baselines)
    } | gap_rules(run, "test", test)
