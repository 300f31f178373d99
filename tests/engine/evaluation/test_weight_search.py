import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog, minimize

from engine.blending.order_search import all_mixes
from engine.blending.trials import Trial
from engine.blending.weight_search import find_weights
from engine.errors import WhichNewerError
from engine.evaluation import blending
from engine.evaluation.metrics import Judge
from engine.evaluation.ranking import ranking
from engine.evaluation.rescaling import fit_rescaling, is_on_another_scale

METRICS = ["pairs", "rmse", "mae"]


def table(seed, models, rows=200):
    """Models that share some of their errors, and are biased."""
    rng = np.random.default_rng(seed)
    truth, shared = rng.normal(0, 3, rows), rng.normal(size=(rows, 2))
    errors = shared @ rng.normal(size=(2, models)) + rng.standard_t(4, (rows, models))
    guesses = truth[:, None] + errors + rng.normal(0, 0.3, models)
    names = [f"m{n}" for n in range(models)]
    return pd.DataFrame(guesses, columns=names).assign(target=truth), names


def found(rows, names, metric):
    judge = Judge(rows, 1, metric)
    return judge.score(blending.blend(rows, find_weights(judge, names)))


@pytest.mark.parametrize("seed", range(5))
def test_errors_are_as_small_as_general_solvers_make_them(seed):
    rows, names = table(seed, 2 + 2 * seed)
    errors, count = rows[names].sub(rows["target"], axis=0).to_numpy(), len(names)
    squares = minimize(
        lambda w: np.sqrt(((errors @ w) ** 2).mean()),
        np.full(count, 1 / count),
        bounds=[(0, 1)] * count,
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
        tol=1e-12,
    )
    assert found(rows, names, "rmse") == pytest.approx(squares.fun, rel=1e-6)
    is_weight, each = np.arange(count + 2 * len(rows)) < count, np.eye(len(rows))
    equations = np.vstack([np.hstack([errors, each, -each]), is_weight])
    absolute = linprog(~is_weight / len(rows), A_eq=equations, b_eq=[0] * len(rows) + [1])
    assert found(rows, names, "mae") == pytest.approx(absolute.fun, rel=2e-4)


def test_for_three_models_no_mix_on_the_grid_orders_more_pairs():
    rows, names = table(0, 3)
    judge = Judge(rows, 1)
    grid = [judge.score(rows[names].to_numpy() @ mix) for mix in all_mixes(3)]
    assert len(grid) == 231
    assert found(rows, names, "pairs") >= max(grid)


def test_pairs_find_a_good_model_in_another_unit():
    rows, names = table(1, 8, 1500)
    noise = np.random.default_rng(2).normal(0, 0.5, len(rows))
    rows["m0"] = (rows["target"] + noise) * 100 + 5000
    assert found(rows, names, "pairs") > Judge(rows, 1).score(rows["m0"].to_numpy())


@pytest.mark.parametrize("metric", METRICS)
def test_weights_are_shares_and_never_worse_than_a_member(metric):
    rows, names = table(3, 4)
    rows = rows.assign(twin=rows["m0"], flat=1.0, huge=rows["m1"] * 1e9)
    names, judge = [*names, "twin", "flat", "huge"], Judge(rows, 1, metric)
    weights = find_weights(judge, names)
    assert sum(weights.values()) == pytest.approx(1)
    assert min(weights.values()) >= 0
    best = judge.merit(rows[judge.best_of(names)].to_numpy())
    assert judge.merit(blending.blend(rows, weights)) > best
    perfect = Judge(rows.assign(m2=rows["target"]), 1, metric)
    assert found(perfect.rows, names, metric) == (metric == "pairs")


def test_an_unknown_metric_lists_the_known():
    with pytest.raises(WhichNewerError, match="pairs, rmse, mae"):
        Judge(table(0, 2)[0], 1, "f1")


def test_percentages_add_up():
    rng = np.random.default_rng(0)
    for count in rng.integers(1, 40, 200):
        weights = dict(enumerate(rng.dirichlet(np.full(count, 0.5))))
        whole = blending.percentages(weights)
        assert sum(whole.values()) == 100
        assert all(abs(whole[name] - 100 * weights[name]) < 1 for name in weights)
    assert blending.percentages({"a": 1, "b": 1, "c": 1, "d": 0}) == {
        "a": 34,
        "b": 33,
        "c": 33,
        "d": 0,
    }


def test_any_name_survives_a_link():
    weights = {"lgbm: dart, 5%": 40, "naïve net": 60}
    assert blending.parse_weights(blending.format_weights(weights), list(weights)) == weights


@pytest.mark.parametrize("metric", METRICS)
def test_equally_good_models_are_seldom_told_apart_even_in_groups(metric):
    rng, groups, claims = np.random.default_rng(0), np.repeat(np.arange(30), 8), 0
    for _ in range(200):
        truth = rng.normal(0, 3, 30)[groups]
        guesses = {n: truth + rng.normal(size=30)[groups] + rng.normal(0, 0.3, 240) for n in "ab"}
        judge = Judge(pd.DataFrame(guesses).assign(target=truth, group=groups), 1, metric)
        trial = Trial(judge, judge, "ab")
        claims += abs(trial.compare(trial.given({"a": 1}), trial.given({"b": 1})).winner)
    assert claims <= 17  # 10 are due


@pytest.mark.parametrize("metric", METRICS)
def test_a_ranking_tells_real_distances_from_noise(metric):
    rng = np.random.default_rng(0)
    truth, noise = rng.normal(0, 3, 400), rng.normal(size=(3, 400))
    rows = pd.DataFrame({"target": truth, "poor": truth + 3 * noise[0], "good": truth + noise[1]})
    rows["twin"] = rows["good"] + 0.01 * noise[2]
    places = ranking(
        Judge(rows, 1, metric), {n: rows[n].to_numpy() for n in ("poor", "good", "twin")}
    )
    assert [place.is_behind for place in places] == [False, False, True]
    assert places[2].name == "poor"
    assert places[2].behind.value == pytest.approx(
        abs(places[0].score.value - places[2].score.value)
    )


def test_another_scale_is_noticed_and_mere_noise_is_not():
    rng = np.random.default_rng(0)
    truth = rng.normal(50, 10, 500)
    guesses = truth + rng.normal(0, 5, 500)
    ranks = pd.Series(guesses).rank().to_numpy()
    for odd in (ranks, ranks / 500, (guesses - 50) / 11, 100 - guesses, 50 + (guesses - 50) / 5):
        assert is_on_another_scale(truth, odd)
        assert not is_on_another_scale(truth, fit_rescaling(truth, odd).apply(odd))
    for fair in (guesses, 50 + 0.7 * (guesses - 50), truth + rng.normal(0, 15, 500), truth + 2):
        assert not is_on_another_scale(truth, fair)
