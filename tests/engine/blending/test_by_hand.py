import numpy as np
import pandas as pd

import engine
from engine.blending.tuning import recorded, trial_of


def test_weights_set_by_hand_are_not_called_cross_validated(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"price": rng.normal(100, 20, 300)})
    for name in ("tree", "line"):
        table[name] = table["price"] + rng.normal(0, 8, 300)
    run = engine.import_predictions(table, tmp_path / "run", "price")
    trial = trial_of(run, "rmse", run.daters)
    by_hand = repr(recorded(run, trial, {"tree": 0.9, "line": 0.1}))
    assert by_hand.endswith("on all rows. Weights set by hand are not cross-validated.")
    assert "Over 5 folds" not in by_hand
    assert "Over 5 folds" in repr(recorded(run, trial, trial.best.weights))
