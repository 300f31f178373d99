"""Put a blend into words, as `tune` and a notebook print it."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..evaluation.blending import normalised
from ..evaluation.metrics import METRICS

if TYPE_CHECKING:
    from .blend_file import Blend

_MIXES = {"logs": "as a blend of logarithms", "ranks": "as a blend of ranks"}
_OUTCOMES = {-1: "is a real loss", 0: "is within noise", 1: "is real"}


def report(blend: "Blend") -> str:
    """Give the weights and, if the blend was tuned, its scores and the verdict on its gain."""
    lines = [f"{share:8.2%}  {name}" for name, share in normalised(blend.weights).items() if share]
    if blend.mix in _MIXES:
        lines.append(f"{'':10}{_MIXES[blend.mix]}")
    if blend.threshold is not None:
        no, yes = blend.labels or ("0", "1")
        lines.append(f"{'':10}answers {yes} above {blend.threshold:.4g}, and else {no}")
    scores = blend.scores
    if blend.metric not in METRICS or not {"blend", "best_single", "gain"} <= scores.keys():
        return "\n".join(lines)

    digits = max(0, 4 - math.floor(math.log10(scores["best_single"]["tune"] or 1)))
    if scores.get("by_hand"):  # the folds can only judge weights that a search has found
        score = f"{METRICS[blend.metric]} is {scores['blend']['tune']:,.{digits}f} on all rows"
        return "\n".join([*lines, "", f"{score}. Weights set by hand are not cross-validated."])
    fitted, judged = ("all rows", "cross-validated") if scores.get("folds") else ("tune", "test")
    lines += ["", f"{METRICS[blend.metric]:<16}{fitted:>14}{judged:>18}"]
    for title, key in (("Blend", "blend"), ("Best single", "best_single"), ("Gain", "gain")):
        row = scores[key]
        lines.append(f"{title:<16}{row['tune']:>z14,.{digits}f} {row['test']:>z17,.{digits}f}")
    single = scores["best_single"]["name"]
    if blend.weights.get(single) == 1:
        lines += ["", f"No blend beats {single} alone on {fitted}."]
    else:
        where = f"Over {scores['folds']} folds" if scores.get("folds") else "On test"
        lines += [
            "",
            f"{where}, the gain over {single} {_outcome(scores['gain'], digits, fitted)}.",
        ]
    if "spare" in scores:
        lines.append(spare_models(scores["spare"]))
    return "\n".join(lines)


def spare_models(names: Sequence[str]) -> str:
    if not names:
        return "No model could go without some cost to the score."
    return f"Could go at no cost: {', '.join(names)}."


def _outcome(gain: dict[str, Any], digits: int, fitted: str) -> str:
    outcome = _OUTCOMES[gain["winner"]]
    if gain["survives"] is not None:
        outcome += f": it is {gain['survives']:.0%} of the gain on {fitted}"
    if gain["low"] is None:
        return outcome
    low, high = (f"{gain[end]:z,.{digits}f}" for end in ("low", "high"))
    return f"(95% paired interval {low} to {high}) {outcome}"
