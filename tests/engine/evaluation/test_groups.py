"""Texts that belong together, few texts, and scales of a few steps."""

import numpy as np
import pandas as pd
import pytest

import engine
from engine.evaluation import blending, calibration
from engine.evaluation.pairs import Pairs, sample_pairs
from engine.quiz.dealing import gap_range
from engine.training.calibrating import weights_of

from ... import invented


def grouped(rng, count, size=15):
    """Each group has an error of its own, which its texts share."""
    groups = np.arange(count).repeat(size)
    truth = rng.uniform(0, 100, count)[groups]
    return (
        truth,
        truth / 2 + rng.normal(0, 10, count)[groups] + rng.normal(0, 5, len(groups)),
        groups,
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_group_is_never_paired_and_is_left_out_whole(seed):
    rng = np.random.default_rng(seed)
    truth, guesses, kind = rng.integers(0, 20, 60), rng.integers(0, 9, 60), rng.integers(0, 2, 60)
    groups = rng.permutation(np.arange(60) % 7)
    gaps, right = truth[:, None] - truth, (np.sign(guesses[:, None] - guesses) + 1) / 2
    counted = (gaps >= 2) & (groups[:, None] != groups) & (kind[:, None] == kind)
    pairs = Pairs(truth, 2, 3, kind, groups)
    assert len(pairs) == counted.sum()
    assert pairs.accuracy(guesses) == pytest.approx(right[counted].mean())
    assert pairs.mean_gaps @ pairs.counts == pytest.approx(gaps[counted].sum())
    without = [right[counted & np.outer(groups != g, groups != g)].mean() for g in range(7)]
    assert pairs.jackknife(guesses).left_out == pytest.approx(without)
    older, newer = sample_pairs(truth, 2, 500, rng, groups)
    assert (groups[older] != groups[newer]).all()


def test_intervals_cover_only_if_they_resample_groups():
    rng = np.random.default_rng(0)
    truth, guesses, _ = grouped(rng, 20_000, 1)
    real, by_group, by_text = Pairs(truth, 10).accuracy(guesses), [], []
    for _ in range(150):
        truth, guesses, groups = grouped(rng, 20)
        for covered, each in ((by_group, groups), (by_text, None)):
            _, low, high = Pairs(truth, 10, groups=each).jackknife(guesses).interval()
            covered.append(low <= real <= high)
    assert np.mean(by_group) > 0.9 > 0.6 > np.mean(by_text)


def test_one_right_pair_is_no_certainty():
    assert Pairs([0, 5], 2).jackknife([0, 1]).interval(0, 1) == (1, 0, 1)
    assert Pairs(range(20), 2).jackknife(range(20)).interval(0, 1).low == pytest.approx(
        0.69, abs=0.01
    )


@pytest.mark.parametrize(("count", "size"), [(10, 1), (8, 15)])
def test_date_intervals_hold_on_few_texts_or_groups(count, size):
    rng, covered = np.random.default_rng(0), []
    for _ in range(15):
        truth, guesses, groups = grouped(rng, count, size)
        spread = calibration.fit_date_spread(truth, guesses, (0, 100), groups=groups)
        truth, guesses, _ = grouped(rng, 200, 1)
        low, high = spread.interval(guesses)
        covered.append(np.mean((low <= truth) & (truth <= high)))
    assert 0.75 < np.mean(covered) < 0.95


def test_a_rating_keeps_its_coverage_and_its_scale(rating_run):
    dates = rating_run.date([*invented.rated(500, seed=9)["text"], "Robot qubit drone cloud " * 9])
    assert dates.min().min() >= 1
    assert dates.max().max() <= 5
    stars = invented.rated(500, seed=9)["stars"]
    assert 0.78 < stars.between(dates["low"][:500], dates["high"][:500]).mean() < 0.93
    chances = rating_run.distribution(["An invented robot."])
    assert (list(chances), chances.sum(axis=1)[0]) == ([1, 2, 3, 4, 5], pytest.approx(1))
    assert [gap_range(level, rating_run.scale)[0] for level in ("hard", "medium", "easy")] == [
        1,
        2,
        3,
    ]


def test_pressing_guesses_onto_a_scale_keeps_their_order(rating_run):
    pressed = rating_run.scale.within(np.linspace(-2, 8, 101))
    assert (np.diff(pressed) > 0).all()
    assert pressed[31:70] == pytest.approx(np.linspace(-2, 8, 101)[31:70])


def test_the_default_blend_is_not_worse_than_its_best_member():
    rng = np.random.default_rng(0)
    tune = pd.DataFrame({"target": rng.uniform(0, 25, 500)})
    for name, noise in {"good": 3, "twin": 3, "poor": 20}.items():
        tune[name] = tune["target"] + rng.normal(0, noise, 500)
    assert weights_of(["good", "twin"], tune, 2, False) == {"good": 0.5, "twin": 0.5}
    pairs, weights = Pairs.of(tune, 2), weights_of(["good", "poor"], tune, 2, False)
    assert pairs.accuracy(blending.blend(tune, weights)) >= pairs.accuracy(tune["good"])


def test_levels_and_rows_follow_the_spread(tmp_path):
    table = invented.papers()
    table["date"] = (table["date"].str[:4].astype(int) - 2000) * 10 + 1780
    table.to_csv(tmp_path / "long.csv", index=False)
    run = engine.train(tmp_path / "long.csv", tmp_path / "run", ["tfidf"])
    assert gap_range("medium", run.scale) == (60, 120)
    assert len(engine.evaluate(run)["models"]["blend"]["by_gap"]) <= 24
