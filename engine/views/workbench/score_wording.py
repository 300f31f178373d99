"""Write a score and a lead, as each metric wants them."""

from ...blending.tuning import NO_UNIT
from ...evaluation.metrics import ACCURACY, MAE, METRICS, PAIRS, RMSE
from ...scale import Scale, number
from ..wording import percent

IN_PERCENT = (PAIRS, ACCURACY)


def digits_of(metric: str, scale: Scale) -> int:
    """Choose enough decimals to tell two good blends apart."""
    if metric in IN_PERCENT:
        return 2
    if metric not in (RMSE, MAE) or scale.values == [0, 1]:
        return 4
    return scale.digits + 2 if scale.min_gap < 500 else 0


def unit_of(metric: str, scale: Scale) -> str:
    """Name the unit of a score. It is empty if the score has none, or nobody has named it."""
    return scale.unit if metric in (RMSE, MAE) and scale.unit != NO_UNIT else ""


def gain_unit(metric: str, scale: Scale) -> str:
    """Name what a lead is measured in. Per cents are not called points where the truth is."""
    if metric == PAIRS:
        return scale.word("points", "pairs in 100")
    if metric == ACCURACY:
        return "rows in 100"
    return unit_of(metric, scale) or METRICS[metric]


def in_words(score: float, metric: str, scale: Scale) -> str:
    digits = digits_of(metric, scale)
    return percent(score, digits) if metric in IN_PERCENT else number(score, digits, 1000)


def gain_in_words(gain: float, metric: str, scale: Scale) -> str:
    """Write a lead, with more digits if it would round to zero: a verdict can hang on its sign."""
    value, digits = 100 * gain if metric in IN_PERCENT else gain, digits_of(metric, scale)
    shown = next((n for n in range(digits, digits + 3) if round(value, n)), digits)
    return number(value, shown, 1000)
