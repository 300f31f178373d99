import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from engine.blending.trials import CrossValidation
from engine.blending.weight_search import find_weights
from engine.evaluation.metrics import Judge
from engine.evaluation.ranking import ranking

from ...competitions import SCORERS


def table(seed=0, models=4, rows=300):
    """A yes or no, which every metric can score, with ties among the guesses."""
    rng = np.random.default_rng(seed)
    logit = rng.normal(0, 2, rows)
    guesses = {f"m{n}": expit(logit + rng.normal(0, 1.5, rows)).round(2) for n in range(models)}
    truth = 1.0 * (rng.random(rows) < expit(logit))
    return pd.DataFrame(guesses).assign(target=truth, fold=np.arange(rows) % 5), list(guesses)


@pytest.mark.parametrize("metric", SCORERS)
@pytest.mark.parametrize("size", [1, 6])
def test_scores_and_their_jackknife_are_scikit_learns(metric, size):
    rows = table(rows=60)[0].assign(group=np.arange(60) // size)
    judge, guesses = Judge(rows, 1, metric), rows["m0"].to_numpy()
    expected = SCORERS[metric](rows["target"], guesses)
    assert [judge.score(guesses), judge.jackknife(guesses).value] == pytest.approx([expected] * 2)
    rests = (rows[rows["group"] != group] for group in range(60 // size))
    without = [SCORERS[metric](rest["target"], rest["m0"]) for rest in rests]
    assert judge.jackknife(guesses).left_out == pytest.approx(without)


@pytest.mark.parametrize("seed", range(4))
def test_log_loss_is_as_small_as_a_general_solver_makes_it(seed):
    rows, names = table(seed, 3 + seed)
    rows["m0"] = rows["m0"].round()  # sure, and sometimes wrong
    judge, guesses = Judge(rows, 1, "logloss"), rows[names].to_numpy()
    best = minimize(
        lambda weights: judge.score(guesses @ weights),
        np.full(len(names), 1 / len(names)),
        bounds=[(0, 1)] * len(names),
        constraints={"type": "eq", "fun": lambda weights: weights.sum() - 1},
        tol=1e-10,
    )
    found = guesses @ list(find_weights(judge, names).values())
    assert judge.score(found) == pytest.approx(best.fun, rel=1e-5)


def test_each_fold_is_guessed_by_weights_that_never_saw_it():
    rows, names = table()
    trial = CrossValidation(Judge(rows, 1, "rmse"), names)
    guessed = pd.concat(
        part[names] @ pd.Series(find_weights(Judge(rows.drop(part.index), 1, "rmse"), names))
        for _, part in rows.groupby("fold")
    )
    assert trial.best.weights == find_weights(Judge(rows, 1, "rmse"), names)
    expected = SCORERS["rmse"](rows["target"], guessed.sort_index())
    assert trial.best.judged.value == pytest.approx(expected, rel=1e-4)
    assert trial.best.fitted < expected


def test_a_lead_that_only_tuning_gives_is_seldom_called_real():
    """Twenty noisy copies of one good model: on so few rows, a search finds a lead in the noise."""
    searched = nudged = 0
    for seed in range(40):
        rng = np.random.default_rng(seed)
        good = rng.normal(size=60)
        rows = pd.DataFrame(good[:, None] + rng.normal(0, 0.3, (60, 20))).add_prefix("m")
        names = [*rows.columns, "good"]
        rows = rows.assign(good=good, target=good + rng.normal(size=60), fold=np.arange(60) % 5)
        trial = CrossValidation(Judge(rows, 1, "rmse"), names)
        alone, best = trial.result({"good": 1}), trial.best.weights
        searched += trial.compare(trial.result(best), alone).winner > 0
        nudged += trial.compare(trial.result(best | {"m0": best["m0"] + 0.01}), alone).winner > 0
    assert (searched <= 2, nudged <= 2) == (True, True)


@pytest.mark.parametrize("metric", ["rmse", "auc", "logloss"])
def test_a_twin_and_a_poor_model_could_go(metric):
    rows, names = table(models=3, rows=4000)
    rng = np.random.default_rng(1)
    rows["twin"] = (rows["m0"] + rng.normal(0, 0.002, 4000)).clip(0, 1)
    rows["poor"] = (rows["m1"] + rng.normal(0, 0.3, 4000) > 0.5) * 1.0
    spare = CrossValidation(Judge(rows, 1, metric), [*names, "twin", "poor"]).spare
    assert spare in (["m0", "poor"], ["twin", "poor"])


def test_locked_shares_stay_and_the_rest_is_the_best_around_them():
    rows, names = table()
    trial = CrossValidation(Judge(rows, 1, "rmse"), names)
    found = trial.around({"m0": 0.6, "m1": 0.1})
    assert (found["m0"], found["m1"], sum(found.values())) == pytest.approx((0.6, 0.1, 1))
    others = (found | {"m2": share, "m3": 0.3 - share} for share in np.linspace(0, 0.3, 31))
    assert trial.given(found).fitted <= min(trial.given(each).fitted for each in others) + 1e-9


def test_equal_scores_share_a_rank():
    rows = table()[0].assign(twin=lambda t: t["m0"], poor=lambda t: 1 - t["m0"])
    places = ranking(Judge(rows, 1, "auc"), {n: rows[n].to_numpy() for n in ("poor", "m0", "twin")})
    assert [place.rank for place in places] == [1, 1, 3]
