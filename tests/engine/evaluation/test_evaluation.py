import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize_scalar
from scipy.stats import norm

from engine import WhichNewerError
from engine.evaluation import blending, phi
from engine.evaluation.pairs import Pairs, sample_pairs
from engine.evaluation.scores import Scorer
from engine.evaluation.shrinkage import fit_line


def listed(truth, predicted, groups=None):
    """Every pair's gap and score, the slow way."""
    gap = truth[:, None] - truth
    counted = gap >= 2 if groups is None else (gap >= 2) & (groups[:, None] == groups)
    return gap[counted], ((np.sign(predicted[:, None] - predicted) + 1) / 2)[counted]


def simulate(rng, count, sigma, slope=0.3):
    truth = rng.uniform(2000, 2026, count)
    return truth, 2013 + slope * (truth - 2013 + rng.normal(0, sigma, count))


def scorer(truth):
    ids = np.arange(len(truth)).astype(str)
    return Scorer(pd.DataFrame({"target": truth, "id": ids, "category": "x"}), 2)


@pytest.mark.parametrize("seed", range(20))
def test_counting_equals_listing_with_ties_and_groups(seed):
    rng = np.random.default_rng(seed)
    truth, predicted = 2000 + rng.integers(0, 40, 80) / 2, rng.integers(0, 1 + seed, 80)
    groups = rng.integers(0, 3, 80) if seed % 2 else None
    gaps, right = listed(truth, predicted, groups)
    pairs = Pairs(truth, 2, 1, groups)
    bands = np.digitize(gaps, pairs.edges) - 1
    size = len(pairs.counts)
    assert pairs.counts.tolist() == np.bincount(bands, minlength=size).tolist()
    assert pairs.right(predicted).tolist() == np.bincount(bands, right, size).tolist()
    assert pairs.mean_gaps * pairs.counts == pytest.approx(np.bincount(bands, gaps, size))
    assert pairs.accuracy(predicted) == pytest.approx(right.mean())


def test_the_jackknife_leaves_out_each_paper():
    truth, predicted = simulate(np.random.default_rng(0), 40, 10)
    slow = [listed(np.delete(truth, i), np.delete(predicted, i))[1].mean() for i in range(40)]
    assert Pairs(truth, 2).jackknife(predicted).left_out == pytest.approx(slow)


def test_intervals_are_as_wide_as_a_bootstrap_of_papers():
    rng = np.random.default_rng(0)
    truth, predicted = simulate(rng, 600, 11)
    draws = (rng.integers(0, 600, 600) for _ in range(400))
    spread = np.std([Pairs(truth[rows], 2).accuracy(predicted[rows]) for rows in draws])
    interval = Pairs(truth, 2).jackknife(predicted).interval()
    assert interval.high - interval.low == pytest.approx(2 * 1.96 * spread, rel=0.1)


@pytest.mark.parametrize("sigma", [2, 6, 12])
def test_the_fit_finds_a_known_sigma_which_is_not_the_rmse(sigma):
    truth, predicted = simulate(np.random.default_rng(sigma), 6000, sigma)
    scores = scorer(truth).score(predicted)
    assert scores.sigma.value == pytest.approx(sigma, rel=0.05)
    assert scores.line.sigma == pytest.approx(sigma, rel=0.05)
    assert scores.line.slope == pytest.approx(0.3, abs=0.02)
    assert scores.line.rmse == pytest.approx(np.hypot(0.7 * 26 / 12**0.5, 0.3 * sigma), rel=0.03)
    assert scores.sampled_accuracy.value == pytest.approx(scores.accuracy.value, abs=0.01)


def test_the_banded_fit_matches_the_likelihood_of_single_pairs():
    truth, predicted = simulate(np.random.default_rng(1), 500, 11)
    gaps, right = listed(truth, predicted)
    signed = gaps * (2 * right - 1) / 2**0.5
    exact = minimize_scalar(lambda sigma: -norm.logcdf(signed / sigma).sum(), bounds=(1, 50)).x
    assert scorer(truth).score(predicted).sigma.value == pytest.approx(exact, rel=0.005)


def test_sigma_intervals_cover_the_truth():
    rng = np.random.default_rng(0)
    covered = []
    for _ in range(200):
        truth, predicted = simulate(rng, 300, 10)
        pairs = Pairs(truth, 2, 1)
        interval = phi.sigma_interval(pairs, pairs.right_per_text(predicted))
        covered.append(interval.low < 10 < interval.high)
    assert 0.91 <= np.mean(covered) <= 0.99


def test_useless_and_perfect_daters():
    truth = np.linspace(2000, 2020, 50)
    flat, backwards, perfect = (scorer(truth).score(p) for p in (0 * truth, -truth, truth))
    assert (flat.accuracy.value, backwards.accuracy.value, perfect.accuracy.value) == (0.5, 0, 1)
    assert flat.sigma.value == backwards.sigma.value == np.inf
    assert perfect.sigma.value < 0.5
    assert fit_line(truth, truth + 3).mae == pytest.approx(3)


def test_sampled_pairs_are_even_over_all_pairs():
    truth = np.array([2010.0, 2000, 2002, 2003])
    older, newer = sample_pairs(truth, 2, 20_000, np.random.default_rng(0))
    shares = pd.Series(list(zip(older, newer, strict=True))).value_counts(normalize=True)
    assert set(shares.index) == {(1, 0), (2, 0), (3, 0), (1, 2), (1, 3)}
    assert shares.to_numpy() == pytest.approx(0.2, abs=0.015)


def test_paired_differences_tell_real_from_noise():
    rng = np.random.default_rng(0)
    truth, good = simulate(rng, 2000, 10)
    assert scorer(truth).difference(good, good + rng.normal(0, 2, 2000)).low > 0
    assert scorer(truth).difference(good, 2 * good) == (0, 0, 0)


def test_best_weights_follow_inverse_variance():
    rng = np.random.default_rng(0)
    truth = rng.uniform(2000, 2026, 4000)
    noise = {"a": 8, "b": 8 * 3**0.5, "junk": 200}
    guesses = pd.DataFrame({n: truth + rng.normal(0, s, 4000) for n, s in noise.items()})
    best = blending.best_weights(Pairs(truth, 2), guesses, list(noise))
    assert best == pytest.approx({"a": 75, "b": 25, "junk": 0}, abs=5)
    assert abs(blending.residuals(truth, guesses).corr().loc["a", "b"]) < 0.05


def test_a_share_leaves_the_others_in_proportion():
    weights = blending.with_share({"a": 9, "b": 1, "c": 3}, "a", 0.2)
    assert weights == pytest.approx({"a": 0.2, "b": 0.2, "c": 0.6})
    assert blending.with_share({"a": 1, "b": 0}, "a", 0.25) == {"a": 0.25, "b": 0.75}


@pytest.mark.parametrize("text", ["a:0,b:0", "a:-1,b:2", "a:nan", "a:inf", "c:1", "a", "a:x"])
def test_bad_weights_are_refused(text):
    with pytest.raises(WhichNewerError, match=r"[Ww]eights"):
        blending.parse_weights(text, ["a", "b"])


@pytest.mark.parametrize("unit", [1e-12, 1e-7, 1e9])
def test_pairs_are_the_same_in_any_unit(unit):
    truth = np.random.default_rng(0).integers(0, 20, 200)
    assert len(Pairs(truth * unit, 2 * unit)) == len(listed(truth, truth)[0])
