"""The story can ask a run for these figures and claims, beside all that a talk can."""

import re
from collections.abc import Callable

import numpy as np

from ...evaluation.blending import with_weight
from ...evaluation.intervals import Z95, Interval
from ...run import BLEND
from ...training.method import FILTERED
from ...training.pseudo_labels.filtering import FLATTEST
from ..figures import examples, ordering
from ..figures.pseudo_labels import students, study_of, teacher
from ..figures.view import Teacher
from ..markdown import Findings, Lacking
from ..markdown.findings import has_sigma
from ..markdown.placeholders import prose

_A_LARGER_FIELD = 30


def _typical_gap(found: Findings) -> str:
    found.require_measurable()
    pairs = found.test.pairs
    return found.voice.amount(float(pairs.mean_gaps @ pairs.counts) / len(pairs))


def _worst_tenth(found: Findings) -> str:
    found.require_measurable()
    errors = np.abs(found.guesses(BLEND) - found.test.truth)
    return found.voice.amount(float(np.quantile(errors, 0.9)))


def _texts_learned(found: Findings, name: str) -> int:
    entry = found.run.baselines.get(name) or found.run.manifest["daters"].get(name)
    if not entry or not (stages := entry.get("stages")):
        raise Lacking(f"the run does not know what '{name}' learned from")
    return int(max(stage["papers"] for stage in stages))


def _learned_from(found: Findings, of: str) -> str:
    """Find how many texts these models learned from. They must all have had equally many."""
    counts = {_texts_learned(found, name) for name in of.split(",")}
    if len(counts) > 1:
        raise Lacking(f"{of} did not learn from equally many texts")
    return found.voice.count(counts.pop())


def _about(found: Findings) -> str:
    """Find the first sentence that the run has on its data, if that needs no Markdown."""
    opening = re.match(
        r"\s*#+ Data\s+([^#*`\[<|]+?\.)(?:\s|$)", found.run.manifest["corpus"]["about"] or ""
    )
    if not opening:
        raise Lacking("the run does not say what its texts are")
    return prose(found, "about", " ".join(opening[1].split()))


def _field(found: Findings, end: str) -> str:
    """Find the larger field whose labels are the lowest on average, or the highest."""
    labels = found.test.rows.groupby("field")["target"].agg(["mean", "sem", "size"])
    ranked = labels[labels["size"] >= _A_LARGER_FIELD].sort_values("mean")
    if len(ranked) < 2 or np.ptp(ranked["mean"]) < Z95 * ranked["sem"].iloc[[0, -1]].sum():
        raise Lacking("no field is shown to lie higher on the scale than another")
    name = str(ranked.index[0 if end == "low" else -1])
    return found.voice.name(name, name)


def _within_a_category(found: Findings) -> Interval:
    found.require_measurable()
    if not len(found.test.same_category):
        raise Lacking("the run's texts have no categories")
    return found.scores.same_category_accuracy


def _category_helps(found: Findings) -> bool:
    return found.beats_a_coin() and _within_a_category(found).high < found.accuracy(BLEND).low


def _teaching_helps(found: Findings, study: str = "") -> bool:
    return any(step["gain"][1] > 0 for step in students(study_of(found.run, study)))


def _acted_out(found: Findings) -> Teacher:
    drawing = teacher(found).drawing
    assert isinstance(drawing, Teacher)
    return drawing


def _band_is_off_centre(found: Findings) -> bool:
    """Tell whether the filter in the figure is plainly not centred on the real label."""
    drawing = _acted_out(found)
    return abs(drawing.expected - drawing.query.truth) > drawing.tolerance / 4


def _band_is_shifted(found: Findings) -> bool:
    """Tell whether the figure shows a teacher that plays safe.

    The filter has to lie nearer to the middle than the real label does. So do all guesses but one,
    and each of those also has to lie nearer to the middle than its own hidden truth.
    """
    drawing, middle = _acted_out(found), found.tune.truth.mean()

    def is_inward(guess: float, truth: float) -> bool:
        return abs(guess - middle) < abs(truth - middle)

    label = drawing.query.truth
    safe = [
        each
        for each in drawing.found
        if is_inward(each.guess, each.text.truth) and is_inward(each.guess, label)
    ]
    return (
        ordering.shrinks(found)
        and _band_is_off_centre(found)
        and is_inward(drawing.expected, label)
        and len(safe) >= len(drawing.found) - 1
    )


def _filter_hurts(found: Findings) -> bool:
    steps = students(study_of(found.run))
    gains = [s["own_gain"] for s in steps if s["step"] == FILTERED and "own_gain" in s]
    return bool(gains) and all(high < 0 for *_, high in gains)


def _real_labels_win(found: Findings) -> bool:
    """Tell whether each student gains clearly more from the true labels than from any guesses."""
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


FIGURES: dict[str, Callable[..., str]] = {
    "typical_gap": _typical_gap,
    "learned_from": _learned_from,
    "about": _about,
    "field": _field,
    "stretch": lambda found: found.voice.number(1 / max(found.scores.line.slope, FLATTEST)),
    "worst_tenth": _worst_tenth,
    "same_category": lambda found: found.voice.percent(_within_a_category(found).value),
    "labelled": lambda found, study="": found.voice.count(study_of(found.run, study)["labelled"]),
}
CLAIMS: dict[str, Callable[..., bool]] = {
    "has_texts": lambda found: found.run.has_texts,
    "keywords_only": lambda found: not examples.readable(found.run)[0].opening,
    "several_models": lambda found: len(found.run.daters) > 1,
    "shrinks": ordering.shrinks,
    "has_sigma": lambda found: found.measurable and has_sigma(found.scores),
    "sigma_is_larger": lambda found: found.sigma > found.scores.line.mae,
    "imported": lambda found: bool(found.run.imported),
    "is_a_mix": lambda found: len(with_weight(found.run.weights)) > 1,
    "learned_more": lambda found, of, over: _texts_learned(found, of) > _texts_learned(found, over),
    "has_study": lambda found: bool(found.run.studies),
    "teaching_helps": _teaching_helps,
    "band_is_off_centre": _band_is_off_centre,
    "band_is_shifted": _band_is_shifted,
    "filter_hurts": _filter_hurts,
    "real_labels_win": _real_labels_win,
    "category_helps": _category_helps,
}
