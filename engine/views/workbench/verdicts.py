"""Scores, leads and verdicts in words."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from ...blending.trials import Comparison
from ...blending.tuning import NO_UNIT
from ...evaluation.metrics import AUC, LOGLOSS, MAE, METRICS, PAIRS, RMSE, RMSLE
from ...scale import Scale, number
from ..wording import percent
from .bench import Bench, Shares


class Verdict(NamedTuple):
    tone: Literal["info", "success", "warning"]
    claim: str
    detail: str


def digits_of(metric: str, scale: Scale) -> int:
    """Enough to tell two good blends apart."""
    if metric in (PAIRS, RMSLE, AUC, LOGLOSS):
        return 2 if metric == PAIRS else 4
    return (4 if scale.values == [0, 1] else scale.digits + 2) if scale.min_gap < 500 else 0


def unit_of(metric: str, scale: Scale) -> str:
    """Empty where the score has none, or nobody has named it."""
    return scale.unit if metric in (RMSE, MAE) and scale.unit != NO_UNIT else ""


def gain_unit(metric: str, scale: Scale) -> str:
    if metric == PAIRS:
        return scale.word("points", "pairs in 100")
    return unit_of(metric, scale) or METRICS[metric]


def in_words(score: float, metric: str, scale: Scale) -> str:
    return percent(score, 2) if metric == PAIRS else number(score, digits_of(metric, scale), 1000)


def gain_in_words(gain: float, metric: str, scale: Scale) -> str:
    """With a digit or two more where it would round to zero: a verdict can hang on its sign."""
    value, digits = gain * (100 if metric == PAIRS else 1), digits_of(metric, scale)
    shown = next((n for n in range(digits, digits + 3) if round(value, n)), digits)
    return number(value, shown, 1000)


def judged(bench: Bench, shares: Shares) -> tuple[str, str, str]:
    """How one blend was judged, its score, and the interval."""
    result = bench.result(shares)
    interval = bench.trial.test.interval(result.judged)
    value, low, high = (in_words(end, bench.metric, bench.run.scale) for end in interval)
    how = "On test"
    if bench.trial.folds:
        how = "Cross-validated" if result is bench.trial.best else "On all rows"
    return how, value, f"95% interval {low} to {high}"


def verdict(bench: Bench, blends: dict[str, Shares], escaped: Callable[[str], str]) -> Verdict:
    """`escaped` makes a model's name safe for the host."""
    if blends["A"] == blends["B"]:
        return Verdict("info", "A and B are the same blend.", "Move a slider to compare them.")
    trial, results = bench.trial, {side: bench.result(each) for side, each in blends.items()}
    first, second = sorted(results, key=lambda side: -trial.tune.sign * results[side].fitted)
    found = trial.compare(results[first], results[second])
    is_unseen = results[first].is_unseen and results[second].is_unseen
    is_twice = not trial.folds or (is_unseen and any(r is trial.best for r in results.values()))
    judging = "in cross-validation" if trial.folds else "on test"
    detail = _lead(bench, first, found, judging if is_twice else "")
    if found.winner > 0 and found.on_tune > 0:
        ahead, behind = ([n for n, part in blends[s].items() if part] for s in (first, second))
        if len(ahead) > 1 and len(behind) == 1:
            detail = f"The mix beats {escaped(bench.run.label(behind[0]))} alone. {detail}"
        if is_twice and found.survives is not None:
            kept = "all" if found.survives > 0.995 else percent(found.survives, 0)
            detail += f": {kept} of the gain survives"
        return Verdict("success", f"The difference is real: {first} is better.", f"{detail}.")
    if found.winner:
        better = first if found.winner > 0 else second
        return Verdict("warning", f"{judging.capitalize()}, {better} is better.", f"{detail}.")
    if not is_unseen and found.on_test.low > 0:
        detail += ": tuning on these same rows could give as much"
    return Verdict("info", "The difference is within noise.", f"{detail}.")


def method(bench: Bench) -> str:
    """How the page's figures come about, in Markdown."""
    items, folds = bench.run.scale.items, bench.trial.folds
    what = {
        "mean": "the guesses",
        "logs": "the guesses' logarithms",
        "ranks": "the guesses' ranks",
    }[bench.trial.mix]
    how = (
        f"The best weights are fitted on all {items}. To judge them, the fit is repeated {folds} "
        "times, each time without the fold that it then guesses."
        if folds
        else f"Choose weights by the **tune** {items}. The **test** {items} only judge: weights "
        "picked for their test figure would flatter it."
    )
    sample = (
        f" The charts, and the score during a drag, use a sample of {len(bench.sample.truth):,}."
    )
    return (
        f"A blend is a weighted mean of {what}. {how}{sample * bench.is_sampled} The dashed "
        "curve is the other blend."
    )


def _lead(bench: Bench, side: str, found: Comparison, judging: str) -> str:
    """That of the side which is ahead on the fitted rows."""
    metric, scale = bench.metric, bench.run.scale
    fitted, size, low, high = (
        gain_in_words(each, metric, scale)
        for each in (found.on_tune, abs(found.on_test.value), *found.on_test[1:])
    )
    unit = gain_unit(metric, scale)
    if metric != PAIRS:
        unit = f"{unit} of {METRICS[metric]}" if unit_of(metric, scale) else f"in {unit}"
    words = f"{side} is ahead by {fitted} {unit}" if found.on_tune else f"{side} is level"
    words += f" on {bench.fitted}"
    if judging and found.on_test.value < 0:
        words += f", but behind by {size} {judging}"
    elif judging:
        words += f", and {'ahead ' * (not found.on_tune)}by {size} {judging}"
    if not math.isfinite(found.on_test.low):
        return f"{words} (too few groups for an interval)"
    return f"{words} (95% paired interval {low} to {high})"
