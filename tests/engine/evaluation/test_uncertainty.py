"""Intervals and probabilities, fitted on one simulated set of papers and checked on another."""

import time

import numpy as np
import pytest
from scipy.stats import truncnorm

import engine
from engine.evaluation import calibration
from engine.evaluation.uncertainty import PairOdds

from ... import invented
from .test_evaluation import simulate

RNG = np.random.default_rng(0)
TUNE, TEST = simulate(RNG, 4000, 8), simulate(RNG, 8000, 8)


@pytest.fixture(scope="module")
def spread():
    return calibration.fit_date_spread(*TUNE, (2000, 2026))


@pytest.fixture(scope="module")
def odds():
    return calibration.fit_pair_odds(*TUNE, 2)


def test_intervals_cover_four_in_five(spread):
    table = calibration.coverage(spread, *TEST)
    assert table.loc["all", "coverage"] == pytest.approx(0.8, abs=0.02)
    assert table["coverage"].to_numpy() == pytest.approx(0.8, abs=0.04)


def test_the_interval_is_the_known_posteriors(spread):
    centre = 2013 + (2015 - 2013) / 0.3
    exact = truncnorm((2000 - centre) / 8, (2026 - centre) / 8, centre, 8).ppf([0.1, 0.9])
    assert np.ravel(spread.interval([2015])) == pytest.approx(exact, abs=0.6)


def test_any_guess_has_a_distribution_and_lies_in_its_interval(spread):
    guesses = np.array([1900, 2005, 2013, 2030, 3000.0])
    low, high = spread.interval(guesses)
    assert ((low <= guesses) & (guesses <= high)).all()
    assert spread.by_year(guesses).sum(axis=1).to_numpy() == pytest.approx(1)


def test_probabilities_are_calibrated_and_overconfidence_is_seen(odds):
    assert calibration.calibration_error(calibration.reliability(odds, *TEST, 2)) < 0.015
    cocky = PairOdds(odds.knots, [3 * slope for slope in odds.slopes])
    assert calibration.calibration_error(calibration.reliability(cocky, *TEST, 2)) > 0.1


def test_probabilities_are_symmetric_and_side_with_the_blend(odds):
    first, second = np.random.default_rng(1).uniform(1990, 2040, (2, 500))
    chance = odds.probability(first, second)
    assert chance + odds.probability(second, first) == pytest.approx(1)
    assert ((chance > 0.5) == (second > first)).all()
    assert odds.probability(2010, 2010) == 0.5


def test_a_run_gives_distributions_and_probabilities(tiny_run):
    old, new = "An invented abacus and a quill.", "An invented robot and a qubit."
    years = tiny_run.distribution([old, "", new])
    assert years.loc[0].idxmax() < 2008 < 2017 < years.loc[2].idxmax()
    assert years.loc[1].isna().all()
    assert tiny_run.probability([old], [new])[0] > 0.9
    assert tiny_run.compare([old, new, ""], [new, old, new]) == [1, 0, None]
    assert tiny_run.date([""]).isna().all(axis=None)


def test_test_labels_change_no_choice(corpus, tmp_path):
    papers = invented.papers()
    test = papers["split"] == "test"
    papers.loc[test, "date"] = papers.loc[test, "date"].to_numpy()[::-1]
    papers.to_csv(tmp_path / "relabelled.csv", index=False)
    one, other = (
        engine.train(source, tmp_path / source.stem, ["tfidf", "count"], recipe="best").manifest
        for source in (corpus, tmp_path / "relabelled.csv")
    )
    assert one["corpus"] != other["corpus"]
    assert (one["blend"], one["uncertainty"]) == (other["blend"], other["uncertainty"])
    assert one["blend"]["tfidf"] > 0.5


def test_close_guesses_are_covered_in_every_fifth_and_fitted_quickly():
    truth = np.random.default_rng(2).uniform(0, 1, (2, 5000))
    guesses = truth + np.random.default_rng(3).normal(0, 0.01, truth.shape)
    started = time.thread_time()
    spread = calibration.fit_date_spread(truth[0], guesses[0], (0, 1))
    assert time.thread_time() - started < 2
    table = calibration.coverage(spread, truth[1], guesses[1])
    assert table["coverage"].to_numpy() == pytest.approx(0.8, abs=0.05)
