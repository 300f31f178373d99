"""A run's results as plain data."""

import math
from collections.abc import Iterable
from typing import Any

from ..daters import PUBLISHED
from ..evaluation import calibration
from ..evaluation.blending import best_weights, blend
from ..evaluation.intervals import Interval
from ..evaluation.pairs import Pairs
from ..evaluation.scores import Accuracies, Scorer, Scores
from .reading import BLEND, Run


def evaluate(run: Run, split: str = "test") -> dict[str, Any]:
    """Every dater's and the blend's figures, ready for JSON. An undefined figure is None."""
    papers = run.papers(split)
    scorer, guesses = Scorer(papers, run.scale.min_gap), papers[BLEND].to_numpy()
    bands = calibration.reliability(
        run.odds, scorer.truth, guesses, run.scale.min_gap, scorer.groups
    )
    coverage = calibration.coverage(run.spread, scorer.truth, guesses, scorer.groups)

    def score(names: Iterable[str]) -> dict[str, Any]:
        return {name: _plain(scorer.score(papers[name].to_numpy())) for name in names}

    return {
        "split": split,
        "refit": run.manifest["refit"],
        "papers": len(papers),
        "groups": scorer.independent,
        "notes": run.manifest["notes"],
        "pairs": len(scorer.pairs),
        "same_category_pairs": len(scorer.same_category),
        "models": score(dict.fromkeys([*run.daters, BLEND, *run.models])),
        "baselines": score(run.baselines),
        "gap_rules": {name: _intervals(s) for name, s in gap_rules(run, split, scorer).items()},
        "lifts": {name: _numbers(lift(run, name, scorer)._asdict()) for name in _to_lift(run)},
        "uncertainty": {
            "calibration_error": calibration.calibration_error(bands),
            "reliability": bands.to_dict("records"),
            "coverage": coverage.to_dict("index"),
        },
    }


def gap_rules(run: Run, split: str, scorer: Scorer) -> dict[str, Accuracies]:
    return {
        name: scorer.score_gap_rule(run.year_chances(rule["baseline"], split))
        for name, rule in run.gap_rules.items()
    }


def _to_lift(run: Run) -> list[str]:
    """In a run that goes beyond the published recipe: what it adds, and what else has weight."""
    if len(run.trained) == 1 or set(run.trained) <= set(PUBLISHED):
        return []
    return [name for name in run.trained if name not in PUBLISHED or run.stored.weights.get(name)]


def lift(run: Run, dater: str, scorer: Scorer) -> Interval:
    """What a dater adds: the best blend on `tune`, less the best one without that dater."""
    tune, others = run.papers("tune"), [name for name in run.trained if name != dater]
    pairs = Pairs.of(tune, run.scale.min_gap)
    both = (blend(scorer.papers, best_weights(pairs, tune, n)) for n in (run.trained, others))
    return scorer.difference(*both)


def _intervals(scores: Accuracies) -> dict[str, Any]:
    return {k: _numbers(v._asdict()) for k, v in vars(scores).items() if isinstance(v, Interval)}


def _plain(scores: Scores) -> dict[str, Any]:
    return {
        **_intervals(scores),
        **_numbers({name: getattr(scores.line, name) for name in ("rmse", "slope", "scatter")}),
        "by_gap": [_numbers(band) for band in scores.by_gap.to_dict("records")],
    }


def _numbers(figures: dict[Any, float]) -> dict[str, float | None]:
    return {name: value if math.isfinite(value) else None for name, value in figures.items()}
