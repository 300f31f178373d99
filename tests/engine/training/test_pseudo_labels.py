"""Teacher and student, ensembles and the stack, on invented texts."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import engine
from engine.corpus.labelled import read_corpus
from engine.corpus.splits import folds
from engine.evaluation.stacking import fit_stack
from engine.storage import silent
from engine.training import ensembles
from engine.training.ensembles import fit_ensemble
from engine.training.fitting import fit_stage
from engine.training.method import Method
from engine.training.pseudo_labels import noise
from engine.training.pseudo_labels.filtering import Filter
from engine.training.pseudo_labels.student import teach
from engine.training.pseudo_labels.unlabelled import cut, read_snippets, search
from engine.training.recipes import Stage

from ... import invented

TFIDF = Stage("tfidf")


@pytest.fixture(scope="module")
def method(tmp_path_factory, encoder_settings):
    folder = tmp_path_factory.mktemp("teaching")
    invented.papers(300, seed=7)[["abstract"]].to_csv(folder / "bank.csv", index=False)
    invented.save_tiny_backbone(folder / "masker", "distilbert", masked=True)
    return Method(
        folder / "bank.csv",
        rounds=2,
        embedder=encoder_settings["backbone"],
        masker=str(folder / "masker"),
        ensemble="folds",
        members=2,
    )


def taught(papers, method, stage=TFIDF):
    snippets = read_snippets(method.bank, None, 2, papers["opening"])
    fit = partial(teach, search(snippets, papers, method, silent), method, None)
    return fit_ensemble(fit, "it", stage, papers, method, silent)


def test_a_folds_guesses_do_not_depend_on_its_own_labels(corpus, method, home, monkeypatch):
    papers = read_corpus(corpus)
    first = taught(papers, method)
    train = papers.query("split == 'train'")
    held_out = train.index[folds(train["fingerprint"], 2, "outer") == 0]
    hidden = papers.index.isin(held_out) | (papers["split"] != "train")
    changed = papers.assign(target=papers["target"].mask(hidden, 4025 - papers["target"]))

    monkeypatch.setenv("WHICHNEWER_HOME", str(home / "other"))  # so that all is fitted anew
    second = taught(changed, method)
    before, after = first.out_of_fold(), second.out_of_fold()
    assert before[held_out].tolist() == after[held_out].tolist()
    assert (before - after).drop(held_out).abs().mean() > 5  # the other fold did learn them
    assert np.corrcoef(before, train["target"])[0, 1] > 0.8
    for one, other in zip(*(each.members[0].lessons for each in (first, second)), strict=True):
        assert one.matches.equals(other.matches)
        assert 0 < one.matches["kept"].mean() < 1


def test_held_out_labels_reach_no_transformer_student_or_checkpoint(
    corpus, method, encoder_settings, whichnewer, home, monkeypatch, tmp_path
):
    papers = invented.papers()
    hidden = papers["split"] != "train"
    papers.loc[hidden, "date"] = papers.loc[hidden, "date"].to_numpy()[::-1]
    papers.to_csv(tmp_path / "changed.csv", index=False)
    options = ["--daters", "encoder", "--encoder", method.embedder, "--embedder", method.embedder]
    for name, source in {"a": corpus, "b": "changed.csv"}.items():
        monkeypatch.setenv("WHICHNEWER_HOME", str(home / name))
        assert whichnewer("train", source, "-o", name, "--bank", method.bank, *options)[0] == 0
    first, second = engine.load_run("a"), engine.load_run("b")
    assert first.predictions["encoder"].tolist() == second.predictions["encoder"].tolist()
    on_pseudo, on_real = first.manifest["daters"]["encoder"]["stages"]
    assert on_pseudo["papers"] == first.studies[0]["funnels"]["encoder"]["kept"]
    assert on_pseudo["settings"]["learning_rate"] < on_real["settings"]["learning_rate"]
    assert on_real["papers"] == 216  # a tenth of the 240 picks the checkpoints


def test_retrieval_finds_the_like_and_never_a_labelled_text(corpus, method):
    papers = read_corpus(corpus)
    train = papers.query("split == 'train'")
    near = train["opening"].iloc[0] + " "
    snippets = [*read_snippets(method.bank, None, 2, train["opening"]), near, *papers["opening"]]
    bank = search(snippets, papers, method, silent)
    matches = bank.retrieve(train[:1])
    assert len(matches) == 5
    assert near in bank.snippets[matches["snippet"]]
    assert not set(bank.snippets) & set(papers["opening"])


@pytest.mark.parametrize("seed", range(5))
def test_cutting_a_long_text_loses_no_word(seed):
    text = " ".join(invented.papers(20, seed)["abstract"])
    pieces = cut(text, 300)
    assert " ".join(pieces) == text
    assert all(200 < len(piece) < 400 and piece.endswith(".") for piece in pieces)


@pytest.mark.parametrize("slope", [0.4, 0.1])
def test_undoing_shrinkage_keeps_the_earliest_and_latest_years(slope):
    rng = np.random.default_rng(0)
    truth = rng.uniform(2000, 2026, 4000)
    guesses = 2013 + slope * (truth - 2013) + rng.normal(0, 1, 4000)
    sieve = Filter.fit(truth, guesses)
    verdicts = sieve.judge(pd.DataFrame({"target": truth, "guess": guesses, "error": np.nan}))
    ends = verdicts[np.abs(truth - 2013) > 10]
    assert sieve.slope == pytest.approx(slope, abs=0.01)
    assert ends["kept"].mean() == pytest.approx(0.5, abs=0.05)
    assert ends["kept_if_shrunk"].mean() < 0.01
    assert verdicts["kept_if_shrunk"].mean() == verdicts["kept"].mean() == 0.5


def test_a_labels_standard_error_is_its_tolerance():
    matches = pd.DataFrame({"target": 0.0, "guess": 0.2, "error": [0.5, 0.3, 0.0, np.nan]})
    assert Filter(0.5, 0.0, 9.0, 1.0).judge(matches)["kept"].tolist() == [True, False, False, True]


def test_noise_replaces_some_words_alike_in_any_company(method, home, monkeypatch):
    texts = invented.papers(30)["abstract"].tolist()
    noisy = noise.with_noise(texts, method.masker, 0.2, lambda *_: None)
    words = zip(" ".join(texts).split(), " ".join(noisy).split(), strict=True)
    assert 0.1 < np.mean([old != new for old, new in words]) < 0.25
    monkeypatch.setenv("WHICHNEWER_HOME", str(home / "other"))
    assert noise.with_noise(texts[3:4], method.masker, 0.2, lambda *_: None) == noisy[3:4]


@pytest.mark.parametrize(("kind", "rows"), [("folds", [200] * 6), ("bootstrap", [240] * 6)])
def test_an_ensemble_saves_loads_and_is_its_members_mean(corpus, tmp_path, kind, rows):
    run = engine.train(corpus, tmp_path / "run", ["tfidf"], method=Method(ensemble=kind))
    texts = read_corpus(corpus).query("split == 'test'")["opening"].tolist()
    each = np.array([member.predict(texts) for member in run.dater("tfidf").members])
    assert len(np.unique(each, axis=0)) == 6
    assert each.mean(0) == pytest.approx(run.held_out("test")["tfidf"])
    assert run.date(texts)["tfidf"].to_numpy() == pytest.approx(each.mean(0))
    made = fit_ensemble(fit_stage, "it", TFIDF, read_corpus(corpus), Method(ensemble=kind), silent)
    assert [fit.stages[0]["papers"] for fit in made.members] == rows


def test_folds_made_in_parallel_are_the_same(corpus, home, monkeypatch):
    def out_of_fold():
        method = Method(ensemble="folds", members=2)
        return fit_ensemble(
            fit_stage, "it", TFIDF, read_corpus(corpus), method, silent
        ).out_of_fold()

    in_turn = out_of_fold()
    monkeypatch.setenv("WHICHNEWER_HOME", str(home / "other"))
    monkeypatch.setattr(ensembles, "_IN_PARALLEL", range(1000))
    assert out_of_fold().to_numpy() == pytest.approx(in_turn, abs=0.01)


def test_the_stack_finds_the_weights_and_ignores_noise():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(3000, 3)), columns=["a", "b", "noise"])
    table["target"] = 5 + 0.7 * table["a"] + 0.2 * table["b"] + rng.normal(0, 0.1, 3000)
    stack = fit_stack(table.assign(fingerprint=table.index.astype(str)), list(table)[:3], "folds")
    assert stack.weights == pytest.approx({"a": 0.7, "b": 0.2, "noise": 0}, abs=0.01)
    assert stack.intercept == pytest.approx(5, abs=0.01)


def test_a_runs_study_has_its_own_figures(number_run):
    (study,), test = number_run.studies, number_run.held_out("test")
    steps = {(step["model"], step["step"]): step for step in study["steps"]}
    student, real = steps["tfidf", "Filtered pseudo-labels"], steps["tfidf", "Real labels only"]
    for name, step in {"tfidf": student, "stack": steps["together", "Stack"]}.items():
        assert step["figure"][0] == pytest.approx(
            ((test[name] - test["target"]) ** 2).mean() ** 0.5
        )
    gain, low, high = student["gain"]
    assert low < gain == pytest.approx(real["figure"][0] - student["figure"][0])
    assert gain < high
    funnel = study["funnels"]["tfidf"]
    assert funnel["bank"] >= funnel["retrieved"] > funnel["kept"] > 0
    assert number_run.stack.fitted_on == "folds"


def test_without_the_filter_all_that_is_retrieved_is_kept(corpus, method):
    unfiltered = Method(method.bank, filtered=False, embedder=method.embedder)
    (member,) = taught(read_corpus(corpus), unfiltered).members
    (stage,) = member.stages
    assert stage["pseudo_labels"] == member.lessons[0].matches["snippet"].nunique()
