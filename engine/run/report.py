"""A run's results as plain data."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..daters import PUBLISHED
from ..evaluation import calibration, intervals
from ..evaluation.blending import best_weights, blend
from ..evaluation.intervals import Floats, Interval, groups_of
from ..evaluation.pairs import Pairs
from ..evaluation.scores import Accuracies, Scorer, Scores
from ..scale import Scale
from .loading import BLEND, Run

STEPS = {
    "middle": "Always the middle",
    "passage": "One passage",
    "pooled": "All passages, pooled",
    "line": "Stretched by a line",
    "document": "With the nearest documents",
}
"""From knowing nothing, by way of a passage's guess, to a document's, by their keys."""


def documents_in_words(found: dict[str, Any], scale: Scale) -> str:
    """The gist of `on_documents`, and for which documents it holds."""
    count, off = found["documents"], {step: e["value"] for step, e in found["mae"].items()}
    whose = (
        f"None shares its {found['grouped_by']} with a document that the models learnt from."
        if found["grouped_by"]
        else "The models may have read other documents by the same authors. For a stranger's, "
        "expect larger errors and wider intervals."
    )
    return (
        f"On {count:,} whole documents that the models had not read, the guess is "
        f"{scale.amount(off['document'])} off on average. Always guessing the middle would be "
        f"{scale.amount(off['middle'])} off. The 80% interval holds the truth for "
        f"{round(found['coverage']['value'] * count):,} of them, and is "
        f"{scale.amount(found['width'])} wide. {whose}"
    )


def evaluate(run: Run, split: str = "test") -> dict[str, Any]:
    """Every dater's and the blend's figures, ready for JSON. An undefined figure is None."""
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
        "lifts": {name: _numbers(lift(run, name, scorer)._asdict()) for name in _to_lift(run)},
        "uncertainty": {
            "calibration_error": calibration.calibration_error(bands),
            "reliability": bands.to_dict("records"),
            "coverage": coverage.to_dict("index"),
        },
        "documents": on_documents(run, split),
    }


def whole_documents(run: Run, split: str = "test") -> pd.DataFrame:
    """The split's documents as `Run.date` dates them, with `target`, `document` and `group`."""
    rows = run.excerpts[run.excerpts["split"] == split]
    return run.conclude(rows.drop_duplicates("document").reset_index(drop=True))


def on_documents(run: Run, split: str = "test") -> dict[str, Any] | None:
    """How far off whole documents are, step by step. None if the run reads none whole."""
    if not (run.reads_whole and run.has_weights):
        return None
    dated, passages = whole_documents(run, split), run.held_out(split)
    truth, groups = dated["target"], groups_of(dated)
    known = run.excerpts.query("split != 'test' and document != ''").drop_duplicates("document")

    def off(guesses: "pd.Series[float] | Floats", rows: pd.DataFrame = dated) -> dict[str, Any]:
        errors = (rows["target"] - guesses).abs().to_numpy()
        return _numbers(intervals.mean(errors, groups_of(rows)).interval(0)._asdict())

    covered = truth.between(dated["low"], dated["high"]).to_numpy()
    return {
        "documents": len(dated),
        "groups": dated["group"].nunique(),
        "grouped_by": run.manifest["documents"]["grouped_by"],
        "mae": {
            "middle": off(np.full(len(dated), known["target"].median())),
            "passage": off(passages[BLEND], passages),
            "pooled": off(blend(dated, run.weights)),
            "line": off(dated.get("line", dated[BLEND]).fillna(dated[BLEND])),
            "document": off(dated[BLEND]),
        },
        "coverage": _numbers(intervals.share(covered, groups).interval(0, 1)._asdict()),
        "width": float((dated["high"] - dated["low"]).mean()),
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
    tune, others = run.held_out("tune"), [name for name in run.trained if name != dater]
    pairs = Pairs.of(tune, run.scale.min_gap)
    both = (blend(scorer.rows, best_weights(pairs, tune, n)) for n in (run.trained, others))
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
