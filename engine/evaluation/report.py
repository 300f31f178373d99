"""A run's results as plain data."""

import math
from collections.abc import Iterable
from typing import Any

from ..runs import BLEND, Run
from . import calibration
from .intervals import Interval
from .scores import Scorer, Scores


def evaluate(run: Run, split: str = "test") -> dict[str, Any]:
    """Every dater's and the blend's figures, ready for JSON. An undefined figure is None."""
    papers = run.papers(split)
    scorer, guesses = Scorer(papers, run.scale.min_gap), papers[BLEND].to_numpy()
    bands = calibration.reliability(run.odds, scorer.truth, guesses, run.scale.min_gap)
    coverage = calibration.coverage(run.spread, scorer.truth, guesses)

    def score(names: Iterable[str]) -> dict[str, Any]:
        return {name: _plain(scorer.score(papers[name].to_numpy())) for name in names}

    return {
        "split": split,
        "papers": len(papers),
        "pairs": len(scorer.pairs),
        "same_category_pairs": len(scorer.same_category),
        "models": score(run.models),
        "baselines": score(run.baselines),
        "uncertainty": {
            "calibration_error": calibration.calibration_error(bands),
            "reliability": bands.to_dict("records"),
            "coverage": coverage.to_dict("index"),
        },
    }


def _plain(scores: Scores) -> dict[str, Any]:
    intervals = {name: value for name, value in vars(scores).items() if isinstance(value, Interval)}
    return {
        **{name: _numbers(interval._asdict()) for name, interval in intervals.items()},
        **_numbers({name: getattr(scores.line, name) for name in ("rmse", "slope", "scatter")}),
        "by_gap": [_numbers(band) for band in scores.by_gap.to_dict("records")],
    }


def _numbers(figures: dict[Any, float]) -> dict[str, float | None]:
    return {name: value if math.isfinite(value) else None for name, value in figures.items()}
