"""The hashed n-grams and the ridge solver, against scikit-learn."""

import random

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks import plain
from engine.corpus.balance import flat_weights, priority_sample, train_mix_weights
from engine.daters.ngram import counting as ngrams
from engine.daters.ngram.tfidf import TfidfDater

from ... import invented

SAME_AS = {
    "words": CountVectorizer(ngram_range=(1, 2)),
    "characters": CountVectorizer(analyzer="char_wb", ngram_range=(2, 5)),
    "style": CountVectorizer(
        lowercase=False, token_pattern=r"\\[A-Za-z]+|\w+|\S", ngram_range=(1, 3)
    ),
}


@pytest.mark.parametrize("block", ngrams.BLOCKS)
def test_counts_are_scikit_learns_in_another_order(block):
    rng = random.Random(0)
    pieces = ["a", "ab", "Ab", "pie", "é", "α", " ", " ", ".", "$", r"\pi"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(0, 25))) for _ in range(60)]
    ours, theirs = ngrams.BLOCKS[block](texts).matrix, SAME_AS[block].fit_transform(texts)
    assert sorted(ours.toarray().T.tolist()) == sorted(theirs.toarray().T.tolist())


@pytest.mark.parametrize("block", ngrams.BLOCKS)
@pytest.mark.parametrize("texts", [[""], ["?"], ["ab"], ["", "ab cd", ""]])
def test_texts_too_short_for_an_ngram(block, texts):
    matrix = ngrams.BLOCKS[block](texts).matrix
    assert matrix.shape[0] == len(texts)
    assert [row.sum() for row in matrix.toarray()] == [
        len(SAME_AS[block].build_analyzer()(t)) for t in texts
    ]


def test_the_default_dater_is_the_published_recipe(monkeypatch):
    monkeypatch.setattr("engine.daters.ngram.base._CHUNK", 23)
    papers = invented.papers()
    texts, years = papers["abstract"].tolist(), papers["date"].str[:4].astype(int)
    weights = np.random.default_rng(0).uniform(0.5, 2, 300)
    ours = TfidfDater().fit(texts[:300], years[:300], weights)
    theirs = plain.tfidf().fit(texts[:300], years[:300], ridge__sample_weight=weights)
    assert ours.predict(texts[300:]) == pytest.approx(theirs.predict(texts[300:]), abs=0.1)


def test_train_mix_weights_undo_a_lopsided_extra():
    cells = {
        (2001.5, "maths", "train"): 60,
        (2001.5, "physics", "train"): 20,
        (2019.5, "maths", "train"): 40,
        (2019.5, "physics", "train"): 40,
        (2019.5, "maths", "extra"): 900,
        (2019.5, "biology", "extra"): 5,
    }
    rows = [cell for cell, count in cells.items() for _ in range(count)]
    papers = pd.DataFrame(rows, columns=["target", "category", "split"])
    shares = pd.Series(train_mix_weights(papers) / len(papers))
    shares = shares.groupby([papers["target"], papers["category"]]).sum()
    assert shares[2001.5].tolist() == pytest.approx([3 / 8, 1 / 8], abs=0.005)
    assert shares[2019.5].tolist() == pytest.approx([0.003, 1 / 4, 1 / 4], abs=0.002)


def test_flat_weights_even_out_years_and_lift_small_categories():
    rows = [(2001.5, "a")] * 900 + [(2001.2, "b")] * 100 + [(2020.5, "a")] * 50
    papers = pd.DataFrame(rows, columns=["target", "category"])
    mass = pd.Series(flat_weights(papers)).groupby([papers["target"]]).sum()
    assert mass[2001.5] + mass[2001.2] == pytest.approx(mass[2020.5])
    assert mass[2001.2] / mass[2001.5] == pytest.approx(0.85, abs=0.01)


def test_a_priority_sample_stands_for_all_rows():
    weights = np.repeat([0.2, 5.0], [900, 100])
    light = []
    for seed in range(100):
        rows, adjusted = priority_sample(weights, 200, seed)
        assert len(set(rows)) == 200
        light.append(adjusted[rows < 900].sum())
    assert np.mean(light) == pytest.approx(180, rel=0.03)
