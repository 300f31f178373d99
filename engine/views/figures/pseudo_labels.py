"""Live figures of teacher and student: one text followed through it, and what it was worth."""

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
from ..theme import NEUTRAL, colour
from ..tint import signed
from ..wording import number, percent
from . import examples
from .drawn import Drawn, model, packed
from .view import Bar, Bars, Guessed, Teacher

Record = dict[str, Any]
CEILING = "True dates (the ceiling)"
"""In a study whose unlabelled texts only had their labels hidden, the step that shows them."""


def teacher(found: Findings) -> Drawn:
    """The method acted out on the deck, whose labels the run's model has never seen."""
    run, scale = found.run, found.scale
    sieve, places = followed(found)
    query, *others = examples.typeset(run, run.deck.iloc[places])
    guesses = by_opening(run)[BLEND].to_numpy()[places[1:]]
    drawing = Teacher(
        query,
        [Guessed(text, packed(g, scale)) for text, g in zip(others, guesses, strict=True)],
        sieve.intercept + sieve.slope * query.truth,
        sieve.slope * sieve.tolerance,
        model(BLEND, run),
    )
    kept = int((np.abs(guesses - drawing.expected) < drawing.tolerance).sum())
    return Drawn(
        drawing, scale, {"truth": query.when, "count": str(len(others)), "kept": str(kept)}
    )


@lru_cache(2)
def followed(found: Findings) -> tuple[Filter, list[int]]:
    """The filter, and the places in the deck of a text and of those that share most keywords.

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
    is_mixed = (share > 0.3) & (share < 0.9)
    best = np.lexsort([closeness.min(1), is_plain, is_mixed, closeness.min(1) > 0])[-1]
    return sieve, [int(asked[best]), *finds[best].tolist()]


def followed_ids(found: Findings) -> list[str]:
    return list(found.run.deck["id"].iloc[followed(found)[1]])


def study_of(run: Run, title: str = "") -> Record:
    """By default, the run's first."""
    for study in run.studies:
        if title in ("", study["title"]):
            return study
    raise Lacking(f"the run has not measured teacher and student{f' on {title}' * bool(title)}")


def students(study: Record) -> list[Record]:
    """The steps in which a model learns from pseudo-labels."""
    steps = (step for step in study["steps"] if step["model"] in study["funnels"])
    return [step for step in steps if step["gain"] and step["step"] != CEILING]


def worth(found: Findings, study: str = "") -> Drawn:
    """The first round, with the filter and without, and the ceiling where it is known."""
    record = study_of(found.run, study)
    steps = [step for step in record["steps"] if step["model"] in record["funnels"]]
    return gains([step for step in steps if not step["step"].startswith("Round")], record)


def gains(steps: list[Record], study: Record) -> Drawn:
    """A step without a gain is the yardstick of those after it, and gives their title."""
    scale, bars, title = Scale(**study["scale"]), [], ""
    factor, decimals = (100, 1) if scale.is_date else (1, scale.digits + 1)
    for step in steps:
        name, figure = step["model"], step["figure"][0]
        if not step["gain"]:
            base = percent(figure) if scale.is_date else number(figure, decimals)
            start = f"{label(name)}, {step['step'].lower()}" * (name in study["funnels"])
            title = f"{start or step['step']}: {base}"
            continue
        gain = Interval(*(factor * each for each in step["gain"]))
        dot = NEUTRAL if step["step"] == CEILING else colour(name)
        bars.append(Bar(step["step"], dot, *gain, signed(gain.value, decimals), title))
        title = ""
    summary = "; ".join(f"{f'{b.title}; ' * bool(b.title)}{b.name}: {b.shown}" for b in bars)
    return Drawn(Bars(bars, 0, "points" if scale.is_date else "rmse"), scale, {"summary": summary})
