"""A run keeps only the guesses of its small model, so every release must cut the same model."""

import shutil
from pathlib import Path

import pytest

import engine
from engine.daters.ngram import portable
from engine.views.dating.model import browser_model

STORED = Path(__file__).parents[1] / "stored"


def test_the_cut_model_makes_the_stored_guesses(tmp_path, monkeypatch):
    monkeypatch.setattr(portable, "MOST_BYTES", 1000)
    folder = shutil.copytree(STORED / "run-4", tmp_path / "run")
    shutil.copy(STORED / "small-1.parquet", folder / "small.parquet")
    model = browser_model(run := engine.load_run(folder))
    texts = run.texts
    readings = model.read([texts[each] for each in run.predictions["id"]])
    assert model.is_cut
    assert [each.guess for each in readings] == pytest.approx(model.guesses, abs=0.001)
