"""Give a run's results as plain data."""

from collections.abc import Iterable
from typing import Any

from .daters import PUBLISHED
from .dating.accuracy import finite, on_documents
from .evaluation import calibration
from .evaluation.blending import best_weights, blend
from .evaluation.intervals import Interval
from .evaluation.pairs import Pairs
from .evaluation.scores import Accuracies, Scorer, Scores
from .run.loading import BLEND, Run


def evaluate(run: Run, split: str = "test") -> dict[str, Any]:
    """Give every dater's figures and the blend's, ready for JSON. An undefined figure is None."""
    rows = run.held_out(split)
    scorer, guesses = Scorer(rows, run.scale.min_gap), rows[BLEND].to_numpy()
    bands = calibration.reliability(
        run.odds, scorer.truth, guesses, run.scale.min_gap, scorer.groups
    )
    coverage = calibration.coverage(run.spread, scorer.truth, guesses, scorer.groups)

    def score(names: Iterable[str]) -> dict[str, Any]:
        return {name: _plain(scorer.score(rows[name].to_numpy())) for name in names}

    return {
        "split": split,
        "refit": run.manifest["refit"],
        "papers": len(rows),
        "groups": scorer.independent,
        "notes": run.manifest["notes"],
        "pairs": len(scorer.pairs),
        "same_category_pairs": len(scorer.same_category),
        "models": score(dict.fromkeys([*run.daters, BLEND, *run.models])),
        "baselines": score(run.baselines),
        "gap_rules": {name: _intervals(s) for name, s in gap_rules(run, split, scorer).items()},
        "lifts": {name: finite(lift(run, name, scorer)._asdict()) for name in _to_lift(run)},
        "uncertainty": {
            "calibration_error": calibration.calibration_error(bands),
            "reliability": bands.to_dict("records"),
            "coverage": coverage.to_dict("index"),
        },
        "documents": on_documents(run, split),
    }


def gap_rules(run: Run, split: str, scorer: Scorer) -> dict[str, Accuracies]:
    return {
        name: scorer.score_gap_rule(run.year_chances(rule["baseline"], split))
        for name, rule in run.gap_rules.items()
    }


def _to_lift(run: Run) -> list[str]:
    """Name the daters whose lift is reported. A run of the published recipe has none."""
    if len(run.trained) == 1 or set(run.trained) <= set(PUBLISHED):
        return []
    return [name for name in run.trained if name not in PUBLISHED or run.stored.weights.get(name)]


def lift(run: Run, dater: str, scorer: Scorer) -> Interval:
    """Measure what a dater adds: the best blend on `tune`, less the best one without it."""
    tune, others = run.held_out("tune"), [name for name in run.trained if name != dater]
    pairs = Pairs.of(tune, run.scale.min_gap)
    both = (blend(scorer.rows, best_weights(pairs, tune, n)) for n in (run.trained, others))
    return scorer.difference(*both)


def _intervals(scores: Accuracies) -> dict[str, Any]:
    return {k: finite(v._asdict()) for k, v in vars(scores).items() if isinstance(v, Interval)}


def _plain(scores: Scores) -> dict[str, Any]:
    return {
        **_intervals(scores),
        **finite({name: getattr(scores.line, name) for name in ("rmse", "slope", "scatter")}),
        "by_gap": [finite(band) for band in scores.by_gap.to_dict("records")],
    }
