"""Whole documents: their evidence, their dates and their ranges. All texts are invented."""

import json
import random
import shutil

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

import engine
from engine.dating.accuracy import covers
from engine.dating.leaving_out import KernelRidge
from engine.dating.open_sides import fit_open_sides
from engine.dating.tables import date_file
from engine.dating.texts import date_texts
from engine.explain import library
from engine.explain.library import Library

SMALL_TALK = "We have had no rain since the fair. Nobody believes the story about the miller."
VERBS = ["carried", "mended", "painted", "borrowed", "measured"]


def thing(number):
    return "".join(random.Random(number).choices("bdgklmnprstv", k=3)) + "ix" + "aeiou"[number % 5]


def letter(year, seed=0, sentences=40):
    """Things come into fashion and go again within a few years. Some never do."""
    draw = random.Random(f"{year} {seed}")

    def sentence():
        fashionable, lasting = thing(round(draw.gauss(year, 6))), thing(draw.randrange(30))
        return f"The invented keeper {draw.choice(VERBS)} the {fashionable} beside the {lasting}."

    return " ".join([SMALL_TALK, *(sentence() for _ in range(sentences))])


LETTERS = pd.DataFrame({"year": range(1850, 1910), "text": map(letter, range(1850, 1910))})


def train(table, out, **options):
    return engine.train(table, out, ["tfidf"], warn=lambda note: None, **options)


@pytest.fixture(scope="module")
def run(sealed_off, tmp_path_factory):
    return train(LETTERS, tmp_path_factory.mktemp("letters") / "run")


def test_a_table_of_long_texts_is_read_whole(run):
    years = pd.Series(range(1855, 1905))
    dates = run.date([letter(year, 1) for year in years])
    assert (dates["blend"] - years - 0.5).abs().mean() < 2
    assert 0.7 < covers(dates, years + 0.5).mean() < 0.95


def test_abstracts_keep_their_openings_however_long_and_train_says_so(whichnewer, run):
    table = LETTERS.assign(text=LETTERS["text"].str.removeprefix(SMALL_TALK))
    table.rename(columns={"text": "Abstract"}).to_csv("abstracts.csv")
    said = whichnewer("train", "abstracts.csv", "--daters", "tfidf")[1].out
    assert "only each text's opening, its first 2 sentences" in said


def test_a_side_is_open_for_a_text_from_beyond_the_known_years(run, tmp_path):
    late, inside = (run.date([letter(y, 1) for y in range(y, y + 30)]) for y in (1940, 1865))
    assert late["high"].isna().mean() > 0.8
    assert inside[["low", "high"]].isna().any(axis=1).mean() <= 0.15

    pd.DataFrame({"text": [letter(1912, 1), letter(1838, 1), "", letter(1880, 1)]}).to_csv(
        tmp_path / "in.csv"
    )
    notes = date_file(run, tmp_path / "in.csv", tmp_path / "out.csv")
    after, before, _, within = pd.read_csv(tmp_path / "out.csv").to_dict("records")
    assert np.isnan(after["high"]) and after["caution"].endswith(f"{int(after['low'])} or later")
    assert np.isnan(before["low"])
    assert within["low"] < within["high"]
    assert any(note.startswith("The range has an open side in rows 2, 3:") for note in notes)


def test_a_lean_and_unseen_terms_open_a_side_together_where_neither_does_alone():
    draw = np.random.default_rng(0)
    rule = fit_open_sides(draw.normal(1880, 10, 500), draw.normal(0.3, 0.05, 500), np.ones(500))
    lean = np.array([1890, 1880, 1890, 1870, 1890])
    found = rule.sides(lean, unseen=np.array([0.3, 0.4, 0.4, 0.4, 0.9]))
    assert found.may_be_later.tolist() == [False, False, True, False, True]
    assert found.may_be_earlier.tolist() == [False, False, False, True, False]


def test_a_text_of_another_kind_gets_a_wider_range(run):
    years = range(1870, 1890)
    letters = [letter(year, 1) for year in years]
    orders = [text.replace("The invented keeper", "Then, as ordered, she") for text in letters]
    usual, strange = (date_texts(run, texts)["reach"] for texts in (letters, orders))
    assert strange.median() > 1.3 * usual.median()


def test_a_new_text_is_dated_with_the_test_documents_too(run):
    test = LETTERS[LETTERS["year"].isin(run.documents.query("held_back")["target"].astype(int))]
    copies = run.date(test["text"].str[:-200])
    as_if_new = engine.evaluate(run)["documents"]["mae"]["document"]["value"]
    assert (copies["blend"] - test["year"] - 0.5).abs().mean() < 0.7 * as_if_new


def test_no_figure_is_flattered_by_the_documents_that_it_is_measured_on(run, tmp_path):
    """If the dates have nothing to do with the texts, an honest run cannot beat the middle."""
    shuffled = LETTERS.assign(year=np.random.default_rng(0).permutation(LETTERS["year"]))
    run = train(shuffled, tmp_path / "run")
    for split in ("tune", "test"):
        errors = engine.evaluate(run, split)["documents"]["mae"]
        assert errors["document"]["value"] > 0.8 * errors["middle"]["value"]


def test_a_damaged_pooling_is_named(run, tmp_path):
    folder = shutil.copytree(run.folder, tmp_path / "run")
    stored = json.loads((folder / "pooling.json").read_bytes())
    stored["all"]["places"][0] = 99
    (folder / "pooling.json").write_text(json.dumps(stored))
    with pytest.raises(engine.WhichNewerError, match=r"cannot read pooling\.json"):
        engine.load_run(folder).date([letter(1880)])


def test_leaving_documents_out_of_a_ridge_equals_fitting_without_them():
    draw = np.random.default_rng(0)
    vectors, dates = draw.random((20, 30)), draw.uniform(1800, 1900, 20)
    kernel, left_out, kept = vectors @ vectors.T, np.arange(4), np.arange(4, 20)
    ridge = KernelRidge(kernel, dates, np.arange(20)).without(left_out)
    plain = Ridge(alpha=0.1).fit(vectors[kept], dates[kept]).predict(vectors[left_out])
    assert ridge.score(kernel[left_out]) + dates[kept].mean() == pytest.approx(plain)


def test_a_large_library_keeps_a_fair_sample_of_the_terms(monkeypatch, tmp_path):
    texts, new = LETTERS["text"].tolist(), [letter(1880, 1)]
    whole = Library.build(texts)
    monkeypatch.setattr(library, "_MOST_CELLS", whole.spaces["characters"].counts.nnz // 2)
    np.savez(tmp_path / "library.npz", **Library.build(texts).arrays())
    sampled = Library.load(tmp_path / "library.npz")
    assert sampled.spaces["characters"].counts.nnz < 0.6 * whole.spaces["characters"].counts.nnz
    found, wanted = (each.cosines(each.terms_in(new))["characters"] for each in (sampled, whole))
    assert found == pytest.approx(wanted, abs=0.06)
