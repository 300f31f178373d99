"""What the story can ask of a run, beside all that a talk can."""

from collections.abc import Callable

import numpy as np

from ...evaluation.intervals import Interval
from ...run import BLEND
from ...training.method import FILTERED
from ..figures import examples, mixing, ordering
from ..figures.gap import has_sigma, rises
from ..figures.pseudo_labels import students, study_of
from ..markdown import Findings, Lacking
from ..wording import number, percent

_AS_ALIKE = 0.05


def _only_right(found: Findings, of: str, over: str) -> str:
    found.accuracy(of)
    older, _ = found.test.only_right(found.guesses(of), found.guesses(over))
    return percent(len(older) / len(found.test.sampled[0]), 0)


def _typical_gap(found: Findings) -> str:
    found.accuracy(BLEND)
    pairs = found.test.pairs
    return found.scale.number(float(pairs.mean_gaps @ pairs.counts) / len(pairs))


def _worst_tenth(found: Findings) -> str:
    found.accuracy(BLEND)
    errors = np.abs(found.guesses(BLEND) - found.test.truth)
    return found.scale.number(float(np.quantile(errors, 0.9)))


def _learned_from(found: Findings, of: str) -> str:
    """Models that are compared must have had equally many."""
    counts = {
        found.run.baselines.get(name, {}).get("stages", [{}])[-1].get("papers")
        for name in of.split(",")
    }
    if len(counts) > 1 or None in counts:
        raise Lacking(f"the run does not show that {of} learned from equally many texts")
    return f"{counts.pop():,}"


def _partners(found: Findings, one: str, other: str) -> mixing.Partners:
    """As the figure has them, which decides a tie on `tune` by their order."""
    drawn = {frozenset((p.mix.first, p.mix.second)): p for p in mixing.round_trip(found)}
    return drawn.get(frozenset((one, other))) or mixing.partners(found, one, other)


def _lead(found: Findings, of: str, over: str) -> str:
    return number(100 * (found.accuracy(of).value - found.accuracy(over).value))


def _weak_partner(found: Findings, of: str, near: str, far: str) -> bool:
    """`of` errs about as differently from both, but gains less with the one that is far ahead."""
    equals, unequals = _partners(found, near, of), _partners(found, far, of)
    gaps = [abs(found.accuracy(n).value - found.accuracy(of).value) for n in (near, far)]
    return (
        equals.is_clear
        and abs(equals.alike - unequals.alike) < _AS_ALIKE
        and (equals.gain - unequals.gain).interval().low > 0
        and found.beats(found.guesses(far), found.guesses(of))
        and gaps[1] > 2 * gaps[0]
    )


def _within_a_category(found: Findings) -> Interval:
    found.accuracy(BLEND)
    if not len(found.test.same_category):
        raise Lacking("the run's texts have no categories")
    return found.scores.same_category_accuracy


def _category_helps(found: Findings) -> bool:
    return found.beats_a_coin() and _within_a_category(found).high < found.accuracy(BLEND).low


def _teaching_helps(found: Findings, study: str = "") -> bool:
    return any(step["gain"][1] > 0 for step in students(study_of(found.run, study)))


def _filter_hurts(found: Findings) -> bool:
    steps = students(study_of(found.run))
    gains = [s["own_gain"] for s in steps if s["step"] == FILTERED and "own_gain" in s]
    return bool(gains) and all(high < 0 for *_, high in gains)


def _real_labels_win(found: Findings) -> bool:
    """Whether the hidden labels would have given each student clearly more than any guesses did."""
    study = study_of(found.run)
    guessed = students(study)
    real = [s for s in study["steps"] if s["model"] in study["funnels"] and s["gain"]]
    real = [step for step in real if step not in guessed]
    return bool(real) and all(
        ceiling["gain"][1] > step["gain"][2]
        for ceiling in real
        for step in guessed
        if step["model"] == ceiling["model"]
    )


def _a_mix_wins(found: Findings) -> bool:
    return any(each.is_clear for each in mixing.round_trip(found))


FIGURES: dict[str, Callable[..., str]] = {
    "only_right": _only_right,
    "typical_gap": _typical_gap,
    "gain": lambda found, of, plus: number(100 * _partners(found, of, plus).gain.value),
    "alike": lambda found, of, plus: number(_partners(found, of, plus).alike, 2),
    "lead": _lead,
    "learned_from": _learned_from,
    "worst_tenth": _worst_tenth,
    "same_category": lambda found: percent(_within_a_category(found).value),
    "labelled": lambda found, study="": f"{study_of(found.run, study)['labelled']:,}",
}
CLAIMS: dict[str, Callable[..., bool]] = {
    "has_texts": lambda found: found.run.has_texts,
    "keywords_only": lambda found: not examples.readable(found.run)[0].opening,
    "several_models": lambda found: len(found.run.daters) > 1,
    "shrinks": ordering.shrinks,
    "has_sigma": lambda found: found.measurable and has_sigma(found.scores),
    "wider_is_easier": lambda found: found.measurable and rises(found.scores),
    "a_mix_wins": _a_mix_wins,
    "weak_partner": _weak_partner,
    "has_study": lambda found: bool(found.run.studies),
    "teaching_helps": _teaching_helps,
    "filter_hurts": _filter_hurts,
    "real_labels_win": _real_labels_win,
    "category_helps": _category_helps,
}
