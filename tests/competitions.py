"""Invented competitions, solved with scikit-learn and laid out as public solutions are."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit
from sklearn import metrics
from sklearn.datasets import make_friedman1
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

SCORERS = {
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "rmsle": metrics.root_mean_squared_log_error,
    "auc": metrics.roc_auc_score,
    "logloss": metrics.log_loss,
}
OOF = ["train.csv", "oof_linear.csv", "oof_knn.npy", "oof_tree.csv"]
TEST = ["test_linear.csv", "test_knn.npy", "test_tree.csv"]


def write(folder, metric, rows=3000, private=6000):
    """Returns the private truth and guesses, by id. `oof_tree.csv` is in another order."""
    rng, count = np.random.default_rng(0), rows + private
    x, signal = make_friedman1(count, 6, noise=1, random_state=0)
    is_chance = metric in ("auc", "logloss")
    if is_chance:
        fitted = truth = (rng.random(count) < expit((signal - 17) / 2)).astype(int)
        models = [
            LogisticRegression(),
            KNeighborsClassifier(40),
            DecisionTreeClassifier(min_samples_leaf=40, random_state=0),
        ]
    else:
        truth = np.expm1(signal / 5 + 9).round() if metric == "rmsle" else signal.round(2)
        fitted = np.log1p(truth) if metric == "rmsle" else truth
        models = [
            Ridge(),
            KNeighborsRegressor(8),
            DecisionTreeRegressor(min_samples_leaf=5, random_state=0),
        ]
    ids, fold = np.arange(1, count + 1), rng.integers(5, size=rows)
    method, guesses = "predict_proba" if is_chance else "predict", {}
    for name, model in zip(("linear", "knn", "tree"), models, strict=True):
        oof = cross_val_predict(
            model, x[:rows], fitted[:rows], cv=PredefinedSplit(fold), method=method
        )
        both = np.concatenate([oof, getattr(model.fit(x[:rows], fitted[:rows]), method)(x[rows:])])
        both = np.expm1(both) if metric == "rmsle" else both
        table = pd.DataFrame({"Id": ids, "price": both[:, 1] if is_chance else both})
        guesses[f"oof_{name}"] = table["price"].to_numpy()[rows:]
        for role, part in (("oof", slice(rows)), ("test", slice(rows, None))):
            if name == "knn":
                np.save(folder / f"{role}_knn.npy", both[part])
            else:
                ordered = (
                    table[part].sample(frac=1, random_state=0) if name == "tree" else table[part]
                )
                ordered.to_csv(folder / f"{role}_{name}.csv", index=False)
    train = pd.DataFrame({"Id": ids, "area": x[:, 3].round(3), "price": truth})[:rows]
    train.assign(fold=fold).to_csv(folder / "train.csv", index=False)
    pd.DataFrame({"Id": ids[rows:], "price": 0}).to_csv(
        folder / "sample_submission.csv", index=False
    )
    return pd.Series(truth[rows:], ids[rows:]), pd.DataFrame(guesses, ids[rows:])


def best_possible(metric, truth, guesses):
    """The private score of weights that were fitted on the private rows themselves."""
    sign, values = -1 if metric == "auc" else 1, guesses.to_numpy()

    def loss(logits):
        weights = np.exp(logits) / np.exp(logits).sum()
        mean = np.expm1(np.log1p(values) @ weights) if metric == "rmsle" else values @ weights
        return sign * SCORERS[metric](truth, mean)

    options = {"initial_simplex": np.eye(4, 3), "maxfev": 80}
    return sign * minimize(loss, np.zeros(3), method="Nelder-Mead", options=options).fun
