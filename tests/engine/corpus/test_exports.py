"""Databases' exports as a corpus. All texts are invented."""

from pathlib import Path

import pandas as pd
import pytest

from engine import Target, WhichNewerError
from engine.corpus import labelled
from engine.corpus.labelled import read_corpus
from engine.corpus.passages import later_passages

CASES = Path(__file__).parents[2] / "cases"
CLEAN = pd.read_csv(CASES / "clean.csv")


def read(source, tmp_path=None, *options):
    """The corpus of a case or of a table, and what was said about it."""
    if tmp_path:
        source.to_csv(source := tmp_path / "a.csv", index=False)
    notes = []
    return read_corpus(CASES / source, *options, warn=notes.append), " ".join(notes)


@pytest.mark.parametrize("name", ["validation", "Val", "dev"])
def test_other_names_for_tune(tmp_path, name):
    table = pd.read_csv(CASES / "validation.csv")
    papers, _ = read(table.replace("validation", name), tmp_path)
    given = table["split"].replace("validation", "tune")
    assert papers["split"][given != "train"].equals(given[given != "train"])
    assert papers["split"].value_counts().to_dict() == {"train": 54, "test": 16, "tune": 10}


def test_tune_comes_from_train_if_there_is_none(tmp_path):
    papers, notes = read(CLEAN.assign(split=["train"] * 60 + ["test"] * 20), tmp_path)
    assert papers["split"].value_counts().to_dict() == {"train": 50, "test": 20, "tune": 10}
    assert (papers["split"][60:] == "test").all()
    assert "took 10 from `train`" in notes


def test_keywords_under_the_name_id_are_not_used():
    papers, notes = read("web-of-science.tsv", None, "AB", Target("PY"))
    assert papers["id"].tolist() == [f"web-of-science.tsv:{row}" for row in range(2, 82)]
    assert papers["date"].str[:4].tolist() == CLEAN["date"].str[:4].tolist()
    assert "ID of" in notes
    assert "is not used" in notes


def test_a_placeholder_is_an_empty_row():
    papers, notes = read("no-abstract.csv")
    assert len(papers) == 72
    assert "Left out 8 of 80 rows" in notes
    assert "No text in rows 2, " in notes


def test_one_sheet_can_be_picked(whichnewer):
    assert "as one table" in read("two-sheets.xlsx")[1]
    code, _ = whichnewer("train", CASES / "two-sheets.xlsx", "--daters", "tfidf", "--sheet", "x")
    assert "no sheet 'x'" in code


def test_a_missing_century_is_named(tmp_path):
    table = CLEAN.assign(date=["3/14/98", "soon", *CLEAN["date"][2:]])
    notes = read(table, tmp_path)[1]
    assert "whose century is missing ('3/14/98') in row 2" in notes
    assert "('soon') in row 3" in notes


def test_a_feeds_prefix_is_not_learnt(tmp_path):
    texts = CLEAN["text"] + " More follows in an invented third sentence."
    prefix = "arXiv:2403.01234v1 Announce Type: new \nAbstract: "
    pasted, plain = (read(CLEAN.assign(text=t), tmp_path)[0] for t in (prefix + texts, texts))
    assert pasted.equals(plain)
    assert later_passages(pasted).equals(later_passages(plain))


def test_reading_tells_its_progress(tmp_path):
    pd.concat([CLEAN] * 80).to_csv(tmp_path / "a.csv", index=False)
    told = []
    read_corpus(tmp_path / "a.csv", progress=lambda done, total: told.append(done / total))
    assert told == sorted(told)
    assert len(set(told)) > 10
    assert 0.9 < told[-1] < 1


@pytest.mark.parametrize("files", [1, 2])
def test_a_corpus_past_the_limit_is_refused(tmp_path, monkeypatch, files):
    monkeypatch.setattr(labelled, "MOST_ROWS", 50)
    for number in range(files):
        CLEAN[number::files].to_csv(tmp_path / f"{number}.csv", index=False)
    with pytest.raises(WhichNewerError, match=r"more than 50 rows\. Train on a sample"):
        read_corpus(tmp_path)
