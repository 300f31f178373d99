"""The claims about a weak partner hold where made-up errors make them true, and only there."""

import numpy as np
import pandas as pd
import pytest

import engine
from engine.views.figures.partners import CLAIMS, FIGURES, drawn_partners
from engine.views.markdown import Findings


@pytest.fixture(scope="module")
def found(sealed_off, tmp_path_factory):
    """`twin` shares the errors of `strong`. `weak` is worse, but its errors are its own."""
    rng, folder = np.random.default_rng(0), tmp_path_factory.mktemp("partners")
    truth, shared, *own = rng.normal(size=(5, 3000))
    table = pd.DataFrame(
        {
            "y": truth,
            "split": ["tune", "test"] * 1500,
            "twin": truth + shared + 0.5 * own[0],
            "strong": truth + shared,
            "weak": truth + 1.4 * own[1],
            "poor_twin": truth + 1.5 * shared + 0.6 * own[2],
        }
    )
    table.to_csv(folder / "oof.csv", index=False)
    return Findings(engine.import_predictions(folder / "oof.csv", folder / "run", "y"))


def test_of_four_models_the_best_is_drawn_with_each_other_one(found):
    drawn = [(each.mix.first, each.mix.second) for each in drawn_partners(found)]
    assert drawn[0] == ("strong", "weak")
    assert sorted(drawn[1:]) == [("strong", "poor_twin"), ("strong", "twin")]
    assert {found.mix.first, found.mix.second} == {"strong", "weak"}


def test_only_a_weaker_model_with_its_own_errors_lifts(found):
    lifting = [
        name
        for name in found.run.daters
        if name != "strong" and CLAIMS["lifts"](found, name, "strong")
    ]
    assert lifting == ["weak"]
    assert not CLAIMS["lifts"](found, "strong", "weak")
    assert CLAIMS["differs_more"](found, "weak", "twin", "strong")
    assert not CLAIMS["differs_more"](found, "twin", "weak", "strong")
    assert not CLAIMS["differs_more"](found, "poor_twin", "twin", "strong")


@pytest.mark.parametrize("name", ["weak", "twin"])
def test_the_share_of_rescued_pairs_is_that_of_all_pairs(found, name):
    test = found.test.rows
    truth, strong, other = (test[each].to_numpy() for each in ("target", "strong", name))
    wrong = (truth[:, None] - truth >= found.scale.min_gap) & (strong[:, None] <= strong)
    said = float(FIGURES["rescues"](found, name, "strong").rstrip("%"))
    assert said == pytest.approx(100 * (other[:, None] > other)[wrong].mean(), abs=1.5)
