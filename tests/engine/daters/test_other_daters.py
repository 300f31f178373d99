"""The frozen encoder, the year classes with their two rules, and the word curves."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

import engine
from engine import WhichNewerError
from engine.corpus.labelled import read_corpus
from engine.corpus.passages import later_passages
from engine.daters import dater_class
from engine.daters.neural.frozen import FrozenDater
from engine.daters.ngram import softmax
from engine.evaluation import gap_rule
from engine.evaluation.pairs import Pairs
from engine.storage import silent
from engine.training.fitting import fit_stage
from engine.training.recipes import Stage


@pytest.mark.parametrize(
    ("name", "settings", "floor"),
    [
        ("frozen", {"alpha": 0.01}, 0.7),
        ("frozen", {"head": "mlp"}, 0.55),
        ("classes", {}, 0.85),
        ("curves", {}, 0.85),
    ],
)
def test_a_dater_learns_saves_and_loads(corpus, encoder_settings, tmp_path, name, settings, floor):
    settings = {"encoder": encoder_settings, name: settings}
    engine.train(corpus, tmp_path / "run", [name], settings=settings)
    run, test = engine.load_run(tmp_path / "run"), read_corpus(corpus).query("split == 'test'")
    texts, stored = test["abstract"].tolist(), run.held_out("test")[name].tolist()
    assert run.date(texts)[name].tolist() == stored
    assert run.date(texts[:1])[name].tolist() == pytest.approx(stored[:1], abs=1e-9)
    assert run.dater(name).predict([]).shape == (0,)
    assert Pairs(test["target"], 2).accuracy(stored) > floor


def test_a_second_head_reuses_the_first_ones_vectors(corpus, encoder_settings, monkeypatch):
    papers, first = read_corpus(corpus), Stage("frozen", {"backbone": encoder_settings["backbone"]})
    fit_stage("ridge", first, papers, lambda *_: None)
    monkeypatch.setattr(FrozenDater, "vectors", lambda *_: pytest.fail("embedded again"))
    second = Stage("frozen", {**first.settings, "head": "mlp", "hidden": 7}, after=first)
    layers = fit_stage("mlp", second, papers, lambda *_: None).fit.saved.layers_
    assert [layer.shape for layer in layers] == [(33, 7), (8, 1)]


def test_an_unknown_head_is_named():
    with pytest.raises(WhichNewerError, match="Choose from: ridge, mlp"):
        FrozenDater(head="forest").fit(["An invented text."], [2000])


def test_two_year_classes():
    texts, years = ["an invented quill", "an invented robot"] * 20, [2000.2, 2020.7] * 20
    chances = dater_class("classes")().fit(texts, years).distribution(texts[:2])
    assert chances.idxmax(axis=1).tolist() == [2000, 2020]
    assert chances.sum(axis=1).tolist() == pytest.approx([1, 1])


def test_the_gap_rule_is_the_sum_that_it_stands_for():
    rng, years = np.random.default_rng(0), [2000, 2001, 2002, 2004, 2007]
    chances = pd.DataFrame(rng.dirichlet(np.ones(5), 70), columns=years)
    chances.iloc[1] = chances.iloc[0]  # a tie
    truth, groups = np.r_[2000, 2005, rng.uniform(2000, 2008, 68)], rng.integers(2, size=70)
    rows = chances.to_dict("records")

    def later(a, b):
        return sum(rows[a][x] * rows[b][y] for x in years for y in years if y - x >= 2)

    pairs = [(a, b) for a in range(70) for b in range(70) if truth[b] - truth[a] >= 2]
    right = np.array([(1 + np.sign(later(a, b) - later(b, a))) / 2 for a, b in pairs])
    same = [groups[a] == groups[b] for a, b in pairs]
    found = gap_rule.accuracy(chances, truth, 2, groups)
    assert [each.value for each in found] == pytest.approx([right.mean(), right[same].mean()])


def test_the_softmax_solver_finds_scipys_optimum():
    rng = np.random.default_rng(0)
    rows = sparse.random_array((120, 9), density=0.3, rng=rng, dtype=np.float32).tocsr()
    bins, weights = rng.integers(6, size=120), rng.uniform(0.5, 2, 120).astype(np.float32)
    waves = rng.normal(size=(6, 2)).astype(np.float32)
    penalties = rng.uniform(0.5, 3, 9).astype(np.float32)

    def loss(flat):
        point = flat.reshape(10, 2)
        logs = log_softmax((rows @ point[:-1] + point[-1]) @ waves.T, axis=1)
        return penalties @ (point[:-1] ** 2).sum(1) / 2 - weights @ logs[np.arange(120), bins]

    chunks = [rows[:50], rows[50:]]
    ours = softmax.solve(chunks, bins, weights, waves, penalties, 60, lambda *_: None, 0.0)
    assert np.vstack(ours).ravel() == pytest.approx(minimize(loss, np.zeros(20)).x, abs=0.01)


def test_curves_know_a_word_of_the_middle_years():
    rng = np.random.default_rng(0)
    years = rng.uniform(2000, 2025, 1500).tolist()
    texts = [
        "invented"
        + " modem" * (2010 < year < 2015)
        + " robot" * (rng.random() < (year - 2000) / 25)
        for year in years
    ]

    def robots_effect(name):
        dater = dater_class(name)(alpha=0.1).fit(texts, years)
        plain, robot, modem, both = dater.predict(
            [f"invented{a}{b}" for a in ("", " modem") for b in ("", " robot")]
        )
        return robot - plain, both - modem

    alone, beside_modem = robots_effect("curves")
    assert alone > 6
    assert abs(beside_modem) < 1.5


@pytest.mark.parametrize("seed", range(3))
def test_offsets_undo_an_uneven_draw(seed):
    """Both categories are as common in all years, but `extra` has only late maths."""
    rng = np.random.default_rng(seed)
    years = np.r_[rng.uniform(2000, 2026, 2600), rng.uniform(2016, 2026, 6000)]
    papers = pd.DataFrame({"target": years, "split": ["train"] * 2600 + ["extra"] * 6000})
    papers["category"] = ["maths", "physics"] * 1300 + ["maths"] * 6000
    papers["opening"] = papers["abstract"] = "invented " + papers["category"]
    papers["opening"] += np.where(rng.random(8600) < (years - 2000) / 26, " robot", " modem")

    stage = Stage("curves", {"alpha": 0.1}, extra=True, like_train=True, by_offsets=True)
    texts = [f"invented {a} {b}" for a in ("maths", "physics") for b in ("modem", "robot")]
    guesses = fit_stage("", stage, papers, silent).fit.saved.predict(texts)
    thirds = [2000 + 26 / 3, 2000 + 52 / 3]
    assert guesses == pytest.approx(thirds * 2, abs=0.9)


def test_offsets_leave_the_weights_nearly_equal():
    strata, bins = np.repeat([0, 1, 0, 1], 50), np.repeat([0, 0, 2, 2], 50)
    weights = np.repeat([1, 2, 0.2, 0.4], 50).astype(np.float32)
    left, offsets = softmax.as_offsets(weights, strata, bins, 3)
    assert left == pytest.approx(1, abs=0.01)
    assert np.exp(-offsets[np.arange(200), bins]) == pytest.approx(weights, rel=0.01)
    assert np.isfinite(offsets).all()  # also in the bin that has no text


def test_later_passages_hold_the_rest_of_each_abstract_once():
    start, rest = "An invented start of some length.", " ".join(f"w{n}" for n in range(26))
    papers = pd.DataFrame({"opening": start, "abstract": [start, f"{start}\n{rest}"]}, [7, 9])
    passages = later_passages(papers)
    assert passages["row"].tolist() == [1, 1, 1]
    assert " ".join(passages["text"]) == rest
    assert later_passages(papers[:1]).empty


def test_a_student_learns_its_guides_guesses(corpus):
    papers, teacher = read_corpus(corpus), Stage("tfidf")
    train = papers.query("split == 'train'")
    guesses = fit_stage("teacher", teacher, papers, lambda *_: None).predict(train, "train")
    student = fit_stage("student", Stage("count", guide=teacher), papers, lambda *_: None)
    line = dater_class("count")().fit(train["opening"], guesses)
    assert student.predict(train, "train") == pytest.approx(
        line.predict(train["opening"]), abs=1e-3
    )
