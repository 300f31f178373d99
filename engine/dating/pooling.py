"""Find a document's date from the evidence on it. `ranges` then gives that date its range.

1. Three members guess: the pooled passages, and two ridges that read the document whole. A line
   stretches each guess, and their mix is the draft.
2. The most similar dated documents vote with their own dates. One that lies far from the draft
   has less say. If the text is like none of them, one that lies very far has no say at all.
3. The date is a mix of the draft and the vote.

All lines, shares and settings are fitted on dated documents, each left out in turn.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from ..evaluation.intervals import Floats
from .evidence import Evidence
from .weighted import quantile

_LEAST_WIDTH = 1e-3
"""No usual miss and no range is narrower than this share of the known range."""
_UNFAMILIAR = (0.01, 0.15)
"""These are quantiles of the likeness to the nearest document. The ridges have no say below the
first, and their full say above the second. They fail on another kind of text; passages do not."""
_FARTHEST_VOTER = 0.25
"""For a text like no dated document, a voter lies within this share of the known range from the
draft. Such a text's nearest document may owe its place to a few quoted sentences."""


class Line(NamedTuple):
    """Guesses shrink toward the middle of the range, and a line stretches them back."""

    intercept: float
    slope: float

    def at(self, guesses: Floats) -> Floats:
        return self.intercept + self.slope * guesses


class Voting(NamedTuple):
    """These settings decide how much say each similar document has."""

    sharpness: float
    """A document's say is its likeness to the power of 2 ** sharpness."""
    loyalty: float
    """The higher the loyalty, the less say a document has whose date is far from the draft."""
    fairness: float
    """The likeness is divided by the document's `crowding`, to this power."""


_VOTINGS = np.array(list(product(range(1, 8), (0, 1, 2.5), (0, 0.25, 0.5))))


class Steps(NamedTuple):
    """These are the steps from a document's passages to its date, with a row for each text."""

    line: Floats
    """The first step is the pooled passages' guess, stretched by a line."""
    trust: Floats
    """Trust is 1 for a text like the dated documents, and 0 for one that is like none of them."""
    draft: Floats
    vote: Floats
    scatter: Floats
    """The scatter is the mean distance of the voters' dates from their vote."""
    date: Floats
    lean: Floats
    """The lean is the mean of the three members and the vote. It may lie beyond the known range."""


@dataclass(frozen=True)
class Draft:
    """The draft mixes three guesses: that of the pooled passages, and those of the two ridges."""

    limits: tuple[float, float]
    lines: list[Line]
    """The first line stretches the pooled passages, and the others stretch the ridges."""
    shares: list[float]
    line_of_mix: Line
    familiar: tuple[float, float]

    def members(self, evidence: Evidence) -> Floats:
        return _stretched(self.lines, evidence).clip(*self.limits)

    def trust(self, evidence: Evidence) -> Floats:
        return np.interp(evidence.likeness[:, 0], self.familiar, (0, 1))

    def date(self, evidence: Evidence) -> Floats:
        members, trust = self.members(evidence), self.trust(evidence)
        mix = self.line_of_mix.at(members @ self.shares).clip(*self.limits)
        return trust * mix + (1 - trust) * members[:, 0]


@dataclass(frozen=True)
class Pooling:
    """A pooling dates documents of about one length."""

    draft: Draft
    usual_miss: float
    """The usual miss is the draft's mean error."""
    voting: Voting
    share_of_vote: float

    def steps(self, evidence: Evidence) -> Steps:
        draft = self.draft.date(evidence)
        says = _Ballot(evidence, self.draft, self.usual_miss).says(self.voting)
        vote = (says * evidence.dates).sum(1)
        scatter = (says * np.abs(evidence.dates - vote[:, None])).sum(1)
        date = draft + self.share_of_vote * (vote - draft)
        line, trust = self.draft.members(evidence)[:, 0], self.draft.trust(evidence)
        lean = np.c_[_stretched(self.draft.lines, evidence), vote].mean(1)
        return Steps(line, trust, draft, vote, scatter, date, lean)


def fit_pooling(
    evidence: Evidence, truth: Floats, weights: Floats, limits: tuple[float, float]
) -> Pooling:
    """Fit on texts whose own documents had no say in their evidence."""
    draft = _fit_draft(evidence, truth, weights, limits)
    drafted, least = draft.date(evidence), least_width(limits)
    usual_miss = max(least, float(np.average(np.abs(drafted - truth), weights=weights)))
    ballot = _Ballot(evidence, draft, usual_miss)
    misses = np.array([weights @ np.abs(ballot.vote(Voting(*each)) - truth) for each in _VOTINGS])
    # The best setting may have been lucky. So all are averaged, by the root of their likelihood.
    likelihood = ((misses.min() + least) / (misses + least)) ** (weights.sum() / 2)
    voting = Voting(*np.average(_VOTINGS, axis=0, weights=likelihood).tolist())
    shares = _best_shares(np.c_[drafted, ballot.vote(voting)], truth, weights)
    return Pooling(draft, usual_miss, voting, shares[1])


def fit_line(guesses: Floats, truth: Floats, weights: Floats) -> Line:
    """Fit by least squares. A guess that points the wrong way gets a flat line."""
    mean_guess, mean_truth = (float(np.average(v, weights=weights)) for v in (guesses, truth))
    apart = guesses - mean_guess
    slope = max(0.0, float(weights @ (apart * (truth - mean_truth)) / (weights @ apart**2 or 1)))
    return Line(mean_truth - slope * mean_guess, slope)


def least_width(limits: tuple[float, float]) -> float:
    return _LEAST_WIDTH * (limits[1] - limits[0])


class _Ballot:
    """A ballot holds what a vote needs under any setting, so that trying many settings is quick."""

    def __init__(self, evidence: Evidence, draft: Draft, usual_miss: float) -> None:
        self._dates = evidence.dates
        self._likeness = np.log(evidence.likeness, dtype=np.float32)
        self._crowding = np.log(evidence.crowding, dtype=np.float32)
        apart = np.abs(evidence.dates - draft.date(evidence)[:, None])
        # Student's t: its long tails let a close match outvote a draft that is far off.
        self._surprise = np.log1p((apart / usual_miss) ** 2 / 3, dtype=np.float32)
        distrust = 1 - draft.trust(evidence)[:, None]
        is_too_far = distrust * apart > _FARTHEST_VOTER * (draft.limits[1] - draft.limits[0])
        is_too_far &= apart > apart.min(1, keepdims=True)  # one voter is always left
        self._likeness[is_too_far] = -np.inf

    def says(self, voting: Voting) -> Floats:
        """Give each voter's share of its text's vote."""
        sharpness, loyalty, fairness = map(float, voting)
        logs = 2**sharpness * (self._likeness - fairness * self._crowding)
        logs -= loyalty * self._surprise
        says = np.exp(logs - logs.max(1, keepdims=True)).astype(np.float64)
        return says / says.sum(1, keepdims=True)

    def vote(self, voting: Voting) -> Floats:
        return (self.says(voting) * self._dates).sum(1)


def _fit_draft(
    evidence: Evidence, truth: Floats, weights: Floats, limits: tuple[float, float]
) -> Draft:
    lines = [fit_line(guesses, truth, weights) for guesses in (evidence.pooled, *evidence.scores.T)]
    members = _stretched(lines, evidence).clip(*limits)
    shares = _best_shares(members, truth, weights)
    low, high = (quantile(evidence.likeness[:, 0], share, weights) for share in _UNFAMILIAR)
    familiar = low - 1e-6, high  # if all are equally alike, all are familiar
    return Draft(limits, lines, shares, fit_line(members @ shares, truth, weights), familiar)


def _stretched(lines: list[Line], evidence: Evidence) -> Floats:
    guesses = evidence.pooled, *evidence.scores.T
    return np.column_stack([line.at(each) for line, each in zip(lines, guesses, strict=True)])


def _best_shares(members: Floats, truth: Floats, weights: Floats) -> list[float]:
    """Find the shares, in twentieths, whose mix has the least absolute error."""
    twentieths = np.array(list(product(range(21), repeat=members.shape[1])))
    shares = twentieths[twentieths.sum(1) == 20] / 20
    return shares[(np.abs(shares @ members.T - truth) @ weights).argmin()].tolist()
