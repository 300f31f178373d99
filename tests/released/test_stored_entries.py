"""A class's entries outlast new weights. Those in tests/stored/ hold `tfidf`'s own guesses."""

import json
import shutil

import pytest

import engine

from .test_stored_runs import STORED


def trained_anew(run, folder):
    """As after a training on more texts, with the same ones held out."""
    shutil.copytree(run.folder, folder)
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["corpus"]["fingerprint"] = "another corpus"
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return engine.load_run(folder)


def test_the_codes_are_the_default_and_outlast_a_training(tmp_path):
    run = engine.load_run(STORED / "run-4")
    texts = engine.challenge(run)
    assert (len(texts), set(texts["id"]) & set(run.texts)) == (len(run.texts), set())
    assert texts.equals(engine.challenge(trained_anew(run, tmp_path / "run")))


def test_an_entry_with_the_released_codes_joins_its_run(tmp_path):
    entry = STORED / "entries-1" / "run-4.csv"
    rows = engine.import_predictions(entry, tmp_path / "class", run=STORED / "run-4").predictions
    assert rows["run-4"].tolist() == pytest.approx(rows["tfidf"].tolist(), abs=0.051)


def test_one_for_a_shipped_run_joins_it_under_new_weights(speeches, tmp_path):
    entry, run = STORED / "entries-1" / "speeches.csv.gz", trained_anew(speeches, tmp_path / "run")
    rows = engine.import_predictions(entry, tmp_path / "class", run=run).predictions
    assert rows["speeches"].corr(rows["tfidf"]) > 0.98
