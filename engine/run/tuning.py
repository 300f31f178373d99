"""Choosing a run's weights on `tune`, and judging them on `test`."""

import math
from pathlib import Path

from ..errors import WhichNewerError
from ..evaluation.blending import Weights, blend, rounded
from ..evaluation.metrics import PAIRS, Judge, compare
from ..evaluation.rescaling import Rescaling
from ..evaluation.weight_search import find_weights
from ..tables.outputs import check_file
from .blend_file import Blend
from .reading import Run


def tune(run: Run, metric: str = PAIRS, out: Path | str | None = None) -> Blend:
    """The best weights on `tune` by "pairs", "rmse" or "mae". With `out`, they are saved there."""
    on_tune, on_test = (Judge(run.papers(s), run.scale.min_gap, metric) for s in ("tune", "test"))
    if len(run.daters) < 2:
        raise WhichNewerError(
            f"This run has one model, {run.daters[0]}: there is no blend to tune."
        )
    if out:  # before the search
        check_file(Path(out), [".json"])
    found = recorded(run, find_weights(on_tune, run.daters), on_tune, on_test)
    if out:
        found.save(out)
    return found


def recorded(run: Run, weights: Weights, on_tune: Judge, on_test: Judge) -> Blend:
    """These weights, with their scores and those of the model that is best alone on `tune`."""
    weights, single = rounded(weights), on_tune.best_of(run.daters)

    def scores(weights: Weights) -> dict[str, float]:
        judges = {"tune": on_tune, "test": on_test}
        return {name: each.score(blend(each.papers, weights)) for name, each in judges.items()}

    gain = compare(on_tune, on_test, weights, {single: 1})
    on_record = {
        "blend": scores(weights),
        "best_single": {"name": single, **scores({single: 1})},
        "gain": {
            "tune": gain.on_tune,
            "test": gain.on_test.value,
            **{
                end: value if math.isfinite(value := getattr(gain.on_test, end)) else None
                for end in ("low", "high")
            },
            "winner": gain.winner,
            "survives": gain.survives,
        },
    }
    rescaled = {
        name: Rescaling(**line)
        for name, entry in run.manifest["imported"].items()
        if (line := entry["rescaled"]) and weights.get(name)
    }
    return Blend(weights, rescaled, on_tune.metric, on_record)
