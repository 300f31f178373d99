"""The lab's model in the browser is the one that scikit-learn fits. Added texts are invented."""

import json
import zlib

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

import engine
from engine.config import PROJECT
from engine.evaluation.pairs import Pairs
from engine.views.lab.page import lab, site_page

from .in_node import in_node

TRAIN = """
const { trainer } = await web("lab/training.js");
const { training, unseen, ...rest } = trainer(given.shelves, given.gap)(given.settings);
const plain = ({ guesses, marks }) => ({ guesses: [...guesses], ...marks });
return { ...rest, training: plain(training), unseen: plain(unseen) };"""
VECTORISERS = {
    "words": {},
    "pairs": {"ngram_range": (1, 2)},
    "characters": {"analyzer": "char_wb", "ngram_range": (2, 5)},
}


def opened(run):
    view, files, ids = lab(run)
    return view, json.loads(zlib.decompress(files[view.file])), ids


@pytest.fixture(scope="module")
def on_speeches(speeches):
    return opened(speeches)


def pairs_right(texts, guesses, run):
    rows = pd.DataFrame(texts).rename(columns={"truth": "target"})
    return Pairs.of(rows, run.scale.min_gap).accuracy(guesses)


@pytest.mark.parametrize(
    ("kind", "size", "penalty"), [("words", 500, 0.01), ("pairs", 20, 1), ("characters", 100, 30)]
)
def test_the_fit_is_scikit_learns(on_speeches, speeches, kind, size, penalty):
    view, shelves, _ = on_speeches
    read, unseen = shelves["training"][:size], shelves["unseen"][:150]
    read[0] = read[0] | {"text": "Naïve ΟΔΟΣ, 经济 🙂 a_b x² İş don't"}
    settings = {"size": size, "kind": kind, "penalty": penalty}
    given = {"training": read, "unseen": unseen}
    found = in_node(TRAIN, shelves=given, gap=view.smallest_gap, settings=settings)

    vectoriser = TfidfVectorizer(sublinear_tf=True, **VECTORISERS[kind])
    features = vectoriser.fit_transform([each["text"] for each in read])
    ridge = Ridge(penalty, tol=1e-10).fit(features, [each["truth"] for each in read])
    for name, texts in given.items():
        guesses = ridge.predict(vectoriser.transform([each["text"] for each in texts]))
        assert found[name]["guesses"] == pytest.approx(guesses, abs=0.01)
        right = pairs_right(texts, found[name]["guesses"], speeches)
        assert found[name]["pairs"] == pytest.approx(right)
    weights = pd.Series(ridge.coef_, vectoriser.get_feature_names_out())
    assert found["terms"] == len(weights)
    terms, shown = zip(*found["heaviest"], strict=True)
    assert shown == pytest.approx(weights[list(terms)].tolist(), abs=0.01)
    assert (shown[0], shown[-1]) == pytest.approx((weights.min(), weights.max()), abs=0.01)
    for line in (worked := found["worked"][0])["lines"]:
        product = line["tf"] * line["idf"] * line["weight"] / worked["length"]
        assert line["amount"] == pytest.approx(product)
        assert line["idf"] == pytest.approx(vectoriser.idf_[vectoriser.vocabulary_[line["term"]]])
    halves = np.mean([found["unseen"]["guesses"], [each["partner"] for each in unseen]], axis=0)
    assert found["blends"][10]["pairs"] == pytest.approx(pairs_right(unseen, halves, speeches))


def test_the_texts_are_cards_and_no_speech_is_on_both_shelves(on_speeches, speeches):
    view, shelves, ids = on_speeches
    cards, size = speeches.deck.set_index("id").loc[ids], view.sizes[-1]
    assert size == len(shelves["training"])
    assert set(cards["group"][:size]).isdisjoint(cards["group"][size:])
    partner = [each["partner"] for each in shelves["unseen"]]
    assert partner == pytest.approx(cards["blend"][size:].tolist(), abs=0.001)


def test_the_papers_are_blended_with_the_encoders_guesses_for_their_openings(
    shipped, deck_corpus, monkeypatch
):
    assert site_page(shipped) is None
    monkeypatch.setenv("WHICHNEWER_CORPUS", str(deck_corpus))
    view, shelves, ids = opened(shipped)
    stored = shipped.predictions.set_index("id")["encoder"][ids[view.sizes[-1] :]]
    assert view.partner == "Encoder"
    assert [each["partner"] for each in shelves["unseen"]] == pytest.approx(stored, abs=0.001)


@pytest.mark.parametrize("name", ["run-3", "run-4-imported", "run-5"])
def test_a_stored_run_has_a_lab_that_names_no_file(name):
    run = engine.load_run(PROJECT / "tests" / "stored" / name)
    _, shelves, ids = opened(run)
    assert set(ids) <= set(run.deck["id"])
    assert all(isinstance(each["group"], int) for each in shelves["unseen"])
    assert set(shelves["unseen"][0]) == {"text", "truth", "when", "group", "partner"}
