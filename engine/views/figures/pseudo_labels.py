"""These figures follow one text through teacher and student, and show what that was worth."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from ...daters import label
from ...evaluation.intervals import Interval
from ...quiz.deck import by_opening
from ...run import BLEND, Run
from ...scale import Scale
from ...training.method import Method
from ...training.pseudo_labels.filtering import Filter
from ..markdown.findings import Findings, Lacking
from ..markdown.voice import Voice
from ..theme import NEUTRAL, colour
from ..tint import signed
from . import examples
from .drawn import model, packed, worded
from .view import Bar, Bars, Figure, Guessed, Teacher

Record = dict[str, Any]
CEILING = "True dates (the ceiling)"
"""This step trains on the true labels, in a study that had only hidden them."""
_FEWEST_KEPT, _MOST_KEPT = 0.3, 0.9
"""A text shows the filter at work if the share of its finds that are kept lies between these."""


def teacher(found: Findings) -> Figure:
    """Act the method out on the deck, whose labels the run's model has never seen."""
    run, scale, voice = found.run, found.scale, found.voice
    sieve, places = followed(found)
    query, *others = examples.typeset(run, run.deck.iloc[places], voice)
    guesses = by_opening(run)[BLEND].to_numpy()[places[1:]]
    drawing = Teacher(
        query,
        [Guessed(text, packed(g, scale)) for text, g in zip(others, guesses, strict=True)],
        sieve.intercept + sieve.slope * query.truth,
        sieve.slope * sieve.tolerance,
        model(BLEND, voice),
    )
    kept = int((np.abs(guesses - drawing.expected) < drawing.tolerance).sum())
    return worded(
        drawing, voice, {"truth": query.when, "count": str(len(others)), "kept": str(kept)}
    )


@lru_cache(2)
def followed(found: Findings) -> tuple[Filter, list[int]]:
    """Find the filter, and the places in the deck of a text and of those that share most keywords.

    Keywords need no text at hand. The text is one whose finds are close, and not all kept.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer

    run, count = found.run, Method.retrieved
    asked = examples.candidates(run).index.to_numpy()
    if not found.beats_a_coin():
        raise Lacking("a model that cannot be told from a coin has nothing to teach")
    sieve = Filter.fit(found.tune.truth, found.tune.rows[BLEND].to_numpy())
    terms = run.deck["keywords"].map(lambda each: " ".join(each).lower().split() or [""])
    vectors = TfidfVectorizer(analyzer=list).fit_transform(terms)
    near, groups = (vectors[asked] @ vectors.T).toarray(), run.deck["group"].to_numpy()
    near[groups[asked][:, None] == groups] = -1
    finds = np.argsort(-near, axis=1, kind="stable")[:, :count]
    closeness = np.take_along_axis(near, finds, 1)
    if closeness.min(1).max() <= 0:
        raise Lacking("the deck has too few texts that are alike")
    truth, guesses = run.deck["target"].to_numpy()[asked], by_opening(run)[BLEND].to_numpy()
    matches = {"target": truth.repeat(finds.shape[1]), "guess": guesses[finds].ravel()}
    kept = sieve.judge(pd.DataFrame(matches).assign(error=np.nan))["kept"].to_numpy()
    share = kept.reshape(finds.shape).mean(1)
    is_plain = np.abs(sieve.unshrunk(pd.Series(truth)) - truth) < sieve.tolerance
    is_mixed = (share > _FEWEST_KEPT) & (share < _MOST_KEPT)
    best = np.lexsort([closeness.min(1), is_plain, is_mixed, closeness.min(1) > 0])[-1]
    return sieve, [int(asked[best]), *finds[best].tolist()]


def followed_ids(found: Findings) -> list[str]:
    return list(found.run.deck["id"].iloc[followed(found)[1]])


def study_of(run: Run, title: str = "") -> Record:
    """Find the run's study with this title, or by default its first."""
    for study in run.studies:
        if title in ("", study["title"]):
            return study
    where = f" on {title}" if title else ""
    raise Lacking(f"the run has not measured teacher and student{where}")


def students(study: Record) -> list[Record]:
    """List the steps in which a model learns from pseudo-labels."""
    steps = (step for step in study["steps"] if step["model"] in study["funnels"])
    return [step for step in steps if step["gain"] and step["step"] != CEILING]


def worth(found: Findings, study: str = "") -> Figure:
    """Draw the first round, with the filter and without, and the ceiling where it is known."""
    record = study_of(found.run, study)
    steps = [step for step in record["steps"] if step["model"] in record["funnels"]]
    first_round = [step for step in steps if not step["step"].startswith("Round")]
    return gains(first_round, record, found.voice)


def gains(steps: list[Record], study: Record, voice: Voice) -> Figure:
    """Draw each step's gain. A step without one is the yardstick and title of those after it."""
    scale, bars, title = Scale(**study["scale"]), [], ""
    factor, decimals = (100, 1) if scale.is_date else (1, scale.digits + 1)
    for step in steps:
        name, called, (score, *_) = step["model"], step["step"], step["figure"]
        if not step["gain"]:
            if name in study["funnels"]:
                called = f"{label(name)}, {called.lower()}"
            base = voice.percent(score) if scale.is_date else voice.number(score, decimals)
            title = f"{voice.name(called, called)}: {base}"
            continue
        gain = Interval(*(factor * each for each in step["gain"]))
        hue = NEUTRAL if called == CEILING else colour(name)
        shown = voice.numeral(signed(gain.value, decimals))
        bars.append(Bar(voice.name(called, called), hue, *gain, shown, title))
        title = ""
    parts = [part for bar in bars for part in (bar.title, f"{bar.name}: {bar.shown}") if part]
    drawing = Bars(bars, 0, "points" if scale.is_date else "rmse")
    return worded(drawing, voice, {"summary": "; ".join(parts)})
