"""What every dater promises as a scikit-learn estimator."""

import numpy as np
import pytest
import transformers
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from engine.corpus.labelled import read_corpus
from engine.daters import REGISTRY, Ability, can, dater_class
from engine.daters.neural import network


@pytest.mark.parametrize("name", REGISTRY)
def test_nothing_answers_before_a_fit(name):
    dater, texts = dater_class(name)(), ["An invented quill."]
    methods = ["predict", "hints"] + ["vectors"] * can(name, Ability.VECTORS)
    for method in methods + ["distribution"] * can(name, Ability.YEAR_CHANCES):
        with pytest.raises(NotFittedError):
            getattr(dater, method)(texts)
    with pytest.raises(NotFittedError):
        dater.explain(texts[0])


@pytest.mark.parametrize("name", REGISTRY)
def test_a_list_an_array_and_any_series_are_alike(name, corpus, encoder_settings):
    rows, dater = read_corpus(corpus).sample(60, random_state=0), dater_class(name)()
    if can(name, Ability.BACKBONE):
        dater.set_params(backbone=encoder_settings["backbone"])
    texts, years = rows["opening"], rows["target"]
    plain = clone(dater).fit(texts.tolist(), years.tolist())
    expected = plain.predict(texts.tolist())
    assert dater.fit(texts, years).predict(texts) == pytest.approx(expected)
    assert plain.predict(np.array(texts.tolist())) == pytest.approx(expected)


def test_a_backbone_fetches_no_kernel(encoder_settings, monkeypatch):
    asked, load = [], transformers.AutoModel.from_pretrained
    monkeypatch.setattr(
        transformers.AutoModel,
        "from_pretrained",
        lambda name, **options: asked.append(options["use_kernels"]) or load(name, **options),
    )
    network.from_backbone(encoder_settings["backbone"], 112, 0)
    assert asked == [False]
