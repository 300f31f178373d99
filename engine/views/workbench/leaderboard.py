"""All of a run's models, ours and imported, ranked on `test`."""

import math

import pandas as pd

from ...evaluation.metrics import METRICS, Judge
from ...evaluation.ranking import Place, ranking
from ...run import Run
from .verdicts import gain_in_words, gain_unit, in_words


def leaderboard(run: Run, metric: str) -> pd.DataFrame:
    """In words, and indexed by the models' names."""
    scale = run.scale
    places = ranking(Judge(run.held_out("test"), scale.min_gap, metric), run.models)

    def row(place: Place) -> dict[str, str]:
        score, low, high = (in_words(end, metric, scale) for end in place.score)
        behind = "{} ({} to {})".format(*(gain_in_words(n, metric, scale) for n in place.behind))
        if not math.isfinite(place.behind.low):  # too few groups for an interval
            behind = gain_in_words(place.behind.value, metric, scale)
        verdict = "behind" if place.is_behind else "within noise"
        return {
            "Rank": str(place.rank),
            "Model": run.label(place.name),
            METRICS[metric]: f"{score} ({low} to {high})",
            f"From the first ({gain_unit(metric, scale)})": f"{behind}: {verdict}"
            * (place.rank > 1),
        }

    return pd.DataFrame(map(row, places), [place.name for place in places])
