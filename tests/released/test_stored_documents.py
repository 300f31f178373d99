"""Stored runs on invented letters date documents as they did."""

import math
from pathlib import Path

import pytest

import engine
from engine.dating.texts import passages_of

from .. import saved_as

STORED = Path(__file__).parents[1] / "stored"
LETTER = " ".join(saved_as.paragraphs(1850, 6, 9))


def test_a_run_of_format_5_reads_a_document_whole_and_blanks_its_years():
    run = engine.load_run(STORED / "run-5")
    assert run.manifest["format_version"] == 5
    assert run.date([LETTER]).iloc[0].to_dict() == pytest.approx(
        {"tfidf": 1839.708, "blend": 1839.481, "low": 1830.780, "high": 1848.182}, abs=0.01
    )
    assert passages_of(run, "It is 1812 here.") == ["It is ____ here."]
    assert run.documents["document"].tolist() == [f"{y}.txt" for y in range(1800, 1900, 5)]


def test_a_run_of_format_6_dates_as_it_did_and_leaves_a_side_open():
    run = engine.load_run(STORED / "run-6")
    assert run.manifest["format_version"] == 6
    inside, late = run.date([LETTER, " ".join(saved_as.paragraphs(1899, 6, 9))]).to_dict("records")
    assert inside == pytest.approx(
        {"tfidf": 1841.911, "blend": 1844.106, "low": 1825.761, "high": 1862.450}, abs=0.01
    )
    assert late["low"] == pytest.approx(1873.054, abs=0.01)
    assert math.isnan(late["high"])
    error = engine.evaluate(run)["documents"]["mae"]["document"]["value"]
    assert error == pytest.approx(6.421, abs=0.01)


def test_a_run_of_format_4_on_passages_reads_whole_and_blanks_nothing():
    run = engine.load_run(STORED / "run-4-passages")
    test = run.held_out("test")
    assert (run.manifest["format_version"], run.documents) == (4, None)
    assert passages_of(run, "It is 1812 here.") == ["It is 1812 here."]
    as_stored = test[~test["id"].map(run.texts).str.contains("____")]
    assert len(as_stored) > 20
    dates = run.date(as_stored["id"].map(run.texts))
    assert dates["blend"].tolist() == pytest.approx(as_stored["blend"].tolist())
    early, late = (" ".join(saved_as.paragraphs(year, 6, 9)) for year in (1805, 1895))
    assert run.date([f"{early[:300]} {late}"])["blend"][0] > 1870 > run.date([early])["high"][0]
    assert not engine.load_run(STORED / "run-4").reads_whole
