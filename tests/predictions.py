"""Invented tables of out-of-fold predictions."""

import numpy as np
import pandas as pd

MODELS = ["ridge", "forest", "net"]


def out_of_fold(rows=400, seed=0):
    """Three models with independent errors, so that the best weights are known: 4 to 2 to 1."""
    rng = np.random.default_rng(seed)
    truth = rng.normal(50, 10, rows).round(2)
    noise = dict(zip(MODELS, (4, 4 * 2**0.5, 8), strict=True))
    guesses = {name: (truth + rng.normal(0, sd, rows)).round(3) for name, sd in noise.items()}
    return pd.DataFrame({"id": [f"h{n:04}" for n in range(rows)], "price": truth, **guesses})


def with_texts(table):
    return table.assign(text=[f"An invented house, the one called {name}." for name in table["id"]])
