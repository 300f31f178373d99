"""The library as a notebook uses it: DataFrames and Series in, readable things out."""

import numpy as np
import pandas as pd
import pytest

import engine
from tests import invented
from tests.sites import publish_small

TEXTS = ["An invented robot walks.", None, "An invented lattice cools."]


def test_a_dataframe_trains_the_same_run_as_its_file(tmp_path):
    table = invented.papers(120)[["id", "date", "abstract"]]
    table.to_csv(tmp_path / "table.csv", index=False)
    typed = table.assign(date=pd.to_datetime(table["date"])).set_index("id")
    from_file = engine.train(tmp_path / "table.csv", tmp_path / "file", ["tfidf"])
    from_frame = engine.train(typed, tmp_path / "frame", ["tfidf"])
    pd.testing.assert_frame_equal(from_frame.predictions, from_file.predictions)
    with pytest.raises(engine.WhichNewerError, match="another corpus"):
        engine.train(typed[:100], tmp_path / "frame", ["tfidf"])


def test_a_fault_in_a_dataframe_is_named(tmp_path):
    with pytest.raises(engine.WhichNewerError, match=r"No column is named .* header has: a, b"):
        engine.train(pd.DataFrame({"a": [1], "b": [2]}), tmp_path / "run")
    with pytest.raises(engine.WhichNewerError, match="The DataFrame has no rows"):
        engine.train(pd.DataFrame(), tmp_path / "run")


def test_dates_keep_the_index_of_a_series(tiny_run):
    series, plain = pd.Series(TEXTS, ["c", "a", "a"]), tiny_run.date(TEXTS)
    for given in (series, series.to_frame()):
        pd.testing.assert_frame_equal(tiny_run.date(given), plain.set_axis(series.index))
    pd.testing.assert_frame_equal(tiny_run.date(np.array(TEXTS)), plain)
    assert tiny_run.distribution(series).sum(axis=1).round(6).to_dict() == {"c": 1, "a": 1}
    with pytest.raises(engine.WhichNewerError, match="one column of texts"):
        tiny_run.date(pd.DataFrame({"id": [1], "text": TEXTS[:1]}))


def test_the_words_amounts_explain_the_difference_between_two_guesses(tiny_run):
    run, texts = tiny_run.with_blend({"tfidf": 1}), invented.papers(2)["abstract"]
    first, second = map(run.explain, texts)
    assert " ".join(first["word"]) == run.opening(texts[0])
    apart = run.date(texts)["blend"].diff().iloc[1]
    assert second["amount"].sum() - first["amount"].sum() == pytest.approx(apart, abs=1e-3)
    assert run.explain("").empty


def test_a_run_prints_how_good_its_models_are(tiny_run):
    right = engine.evaluate(tiny_run)["models"]["blend"]["accuracy"]["value"]
    assert repr(tiny_run).splitlines()[-1].startswith("blend")
    assert f"{right:.1%}" in repr(tiny_run).splitlines()[-1]


def test_an_open_run_goes_wherever_its_folder_does_and_keeps_its_weights(tiny_run, tmp_path):
    (blend := tmp_path / "blend.json").write_text('{"weights": {"tfidf": 1}}')
    mine = tiny_run.with_blend({"tfidf": 1})
    assert mine.weights != tiny_run.weights
    for name, write in {"story.html": engine.export_story, "game.html": publish_small}.items():
        write(of_run := tmp_path / f"run-{name}", run=mine)
        write(of_folder := tmp_path / f"folder-{name}", run=tiny_run.folder, blend=blend)
        assert of_run.read_bytes() == of_folder.read_bytes()
