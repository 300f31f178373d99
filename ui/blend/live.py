"""A blend's sliders, score and charts, which the browser redraws during a drag."""

import math
from base64 import b64encode
from typing import Any

import numpy as np
import streamlit as st

from engine.evaluation.metrics import METRICS, PAIRS
from engine.evaluation.pairs import ROUNDING
from engine.evaluation.scores import Scorer
from engine.run import Run
from engine.storage import digest
from engine.views.figures.weights import error_digits
from engine.views.theme import BLEND_COLOURS, SIDES, colour

from ..loaders import per_run
from . import components, shares, trials
from .shares import Shares
from .trials import SAMPLE, Bench


def send_rows(bench: Bench) -> None:
    """Once for both blends, and outside the fragment that a move reruns."""
    components.mount("rows", key="blend-rows", data=_rows(bench.run, bench.models))


def key(bench: Bench, side: str) -> str:
    return f"live-{side}-{_stamp(bench.run, bench.models)}"


def show(bench: Bench, side: str, blends: dict[str, Shares]) -> None:
    run, own = bench.run, key(bench, side)
    other = next(each for each in SIDES if each != side)

    def moved() -> None:
        values: Any = (st.session_state[own].get("moved") or {}).get("shares")
        if _are_shares(values, len(bench.models)):
            shares.choose(bench, side, dict(zip(bench.models, values, strict=True)))

    unit = "pairs right" if bench.metric == PAIRS else f"{METRICS[bench.metric]}, {run.scale.unit}"
    data = {
        "stamp": _stamp(run, bench.models),
        "side": side,
        "colour": BLEND_COLOURS[side],
        "models": [
            {"label": run.label(name), "colour": colour(name, run)} for name in bench.models
        ],
        "shares": list(blends[side].values()),
        "other": {"shares": list(blends[other].values()), "colour": BLEND_COLOURS[other]},
        "heard": (st.session_state.get(own, {}).get("moved") or {}).get("at"),
        "metric": bench.metric,
        "unit": f"{unit} on tune",
        "digits": error_digits(run.scale),
        "exact": trials.trial(run, bench.metric, blends[side])[0] if bench.is_sampled else None,
    }
    components.mount("panel", "scoring", "drawing", key=own, data=data, on_moved_change=moved)


def _are_shares(values: Any, count: int) -> bool:
    """It is the browser's word, after all."""
    return (
        isinstance(values, list)
        and len(values) == count
        and all(isinstance(v, int | float) and math.isfinite(v) and v >= 0 for v in values)
        and any(values)
    )


def _stamp(run: Run, models: list[str]) -> str:
    return digest(run.identity, models)


@per_run
def _rows(run: Run, models: list[str]) -> dict[str, Any]:
    rows, scale = trials.judge(run, SAMPLE).papers, run.scale
    pairs = Scorer(rows, scale.min_gap).banded
    low, high = run.extent(["target"])
    least, most = np.quantile(rows[models], [0.001, 0.999])
    room = (high - low) / 4  # a model on another scale must not squeeze the others into a line
    return {
        "stamp": _stamp(run, models),
        "truth": _packed(rows["target"]),
        "guesses": [_packed(rows[name]) for name in models],
        "groups": None if pairs.groups is None else pairs.groups.tolist(),
        "reach": (pairs.edges - ROUNDING).tolist(),
        "counts": pairs.counts.tolist(),
        "gaps": pairs.mean_gaps.tolist(),
        "limits": {
            "truth": [low, high],
            "guess": np.clip([least, most], [low - room, high], [low, high + room]).tolist(),
        },
        "isDate": scale.is_date,
        "titles": {"truth": f"True {scale.label}", "gap": f"Gap ({scale.unit})"},
    }


def _packed(values: Any) -> str:
    """To the last bit, so that the browser finds the engine's ties."""
    return b64encode(np.asarray(values, "<f8").tobytes()).decode()
