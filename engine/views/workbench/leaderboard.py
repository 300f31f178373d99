"""Rank all of a run's models, ours and imported, on `test`."""

import math

import pandas as pd

from ...evaluation.metrics import METRICS, Judge
from ...evaluation.ranking import Place, ranking
from ...run import Run
from .score_wording import gain_in_words, gain_unit, in_words


def leaderboard(run: Run, metric: str) -> pd.DataFrame:
    """Make the table of ranks, with its figures as text and the models' names as its index."""
    scale = run.scale
    tune, test = (Judge(run.held_out(split), scale.min_gap, metric) for split in ("tune", "test"))
    answers = {
        name: tune.answers(tune.rows[name].to_numpy(), test.rows[name].to_numpy())
        for name in run.models
    }
    places = ranking(test, answers)

    def row(place: Place) -> dict[str, str]:
        score, low, high = (in_words(end, metric, scale) for end in place.score)
        behind = "{} ({} to {})".format(*(gain_in_words(n, metric, scale) for n in place.behind))
        if not math.isfinite(place.behind.low):  # too few groups for an interval
            behind = gain_in_words(place.behind.value, metric, scale)
        verdict = "behind" if place.is_behind else "within noise"
        distance = f"{behind}: {verdict}" if place.rank > 1 else ""
        return {
            "Rank": str(place.rank),
            "Model": run.label(place.name),
            METRICS[metric]: f"{score} ({low} to {high})",
            f"From the first ({gain_unit(metric, scale)})": distance,
        }

    return pd.DataFrame(map(row, places), [place.name for place in places])
