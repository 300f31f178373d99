"""Texts that name their own year teach the models nothing by it. All texts are invented."""

import pandas as pd
import pytest

import engine
from engine.corpus.labelled import read_corpus
from engine.corpus.years import years_to_blank

from ... import invented, saved_as


@pytest.fixture
def minutes():
    """The year that each text names is all that tells its date."""
    table = invented.papers(300)
    table["date"] = table["date"].sample(frac=1, random_state=0).to_numpy()
    return table.assign(abstract="Minutes of " + table["date"].str[:4] + ": " + table["abstract"])


def test_no_model_reads_the_year_in_training_or_in_dating(whichnewer, minutes):
    minutes.to_csv("minutes.csv", index=False)
    code, output = whichnewer("train", "minutes.csv", "--recipe", "quick", "-o", "run")
    assert (code, "years are blanked" in output.err) == (0, True)
    run = engine.load_run("run")
    assert engine.evaluate(run)["models"]["blend"]["accuracy"]["value"] < 0.65
    assert not any("flattered" in note for note in run.manifest["notes"])
    assert not pd.read_parquet("run/words.parquet")["term"].str.contains(r"\d").any()
    test = run.held_out("test")
    as_written = test["id"].map(minutes.set_index("id")["abstract"])
    assert run.date(as_written)["blend"].tolist() == pytest.approx(test["blend"].tolist())


def test_a_document_needs_to_name_its_year_only_once(tmp_path):
    for year in range(1800, 1900, 10):
        parts = [f"This invented letter is of {year}.", *saved_as.paragraphs(year, 12)]
        saved_as.save(tmp_path / "in" / f"{year}.txt", parts)
    assert years_to_blank(read_corpus(tmp_path / "in"))
    run = engine.train(tmp_path / "in", tmp_path / "run", ["tfidf"], warn=lambda note: None)
    parts = saved_as.paragraphs(1850, 12, seed=1)
    named = ["1810", "1890", "eighteen ninety"]
    dates = run.date([f" This invented letter is of {year}. ".join(parts) for year in named])
    assert len(dates.dropna().drop_duplicates()) == 1


def test_a_few_years_stay(minutes, tmp_path):
    minutes.loc[10:, "abstract"] = invented.papers(300)["abstract"]
    minutes.to_csv(tmp_path / "few.csv", index=False)
    run = engine.train(tmp_path / "few.csv", tmp_path / "run", ["tfidf"])
    assert run.opening("Minutes of 2003.") == "Minutes of 2003."
