"""A user's own table, from the command line. All texts are invented."""

import json
import time
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import engine
from engine.corpus.labelled import Target, read_corpus
from engine.dating import tables
from engine.training.defaults import stage_for
from engine.training.recipes import Stage

from ... import invented
from ...dealt import rounds_of


def test_a_spreadsheet_of_speeches_becomes_a_quiz(whichnewer, tmp_path):
    papers = invented.papers(150)
    years = papers["date"].str[:4].astype(int) * 5 - 8120
    speeches = pd.DataFrame({"Speaker": "Invented", "Year": years, "Text": papers["abstract"]})
    speeches.to_excel("speeches.xlsx", index=False, startrow=2)
    started = time.monotonic()
    assert whichnewer("train", "speeches.xlsx", "--target", "year", "--daters", "tfidf")[0] == 0
    assert time.monotonic() - started < 60

    (tmp_path / "speeches.xlsx").unlink()
    run = engine.load_run("runs/speeches")
    rounds = rounds_of(run, "1")
    year_of = dict(zip(speeches["Text"].map(engine.opening), years, strict=True))
    assert len(rounds) == 10
    for played in rounds:
        assert [card.when for card in played.cards] == [str(year_of[c.text]) for c in played.cards]
        assert played.cards[played.newer].target > played.cards[1 - played.newer].target


def test_a_number_is_read_whole_and_spoken_of_in_its_own_words(number_run):
    scale, results = number_run.scale, engine.evaluate(number_run)
    assert (scale.quantity, scale.question, scale.min_gap) == ("ease", "Which Is Easier?", 0.5)
    assert all(text.endswith("cut off.") for text in number_run.texts.values())
    assert results["models"]["stack"]["rmse"] < 0.6
    assert number_run.compare(["An abacus, a quill."], ["A robot, a qubit."]) == [1]
    assert number_run.distribution(["A robot."]).to_numpy().sum() == pytest.approx(1)


def test_the_split_follows_the_text_alone(tmp_path):
    def splits(table):
        table.to_csv(tmp_path / "t.csv", index=False)
        papers = read_corpus(tmp_path / "t.csv", None, Target("ease"))
        return papers.groupby("opening")["split"].agg(set).to_dict()

    table = invented.scored()
    once = splits(table)
    twice = pd.concat([table, table.assign(Ease=0, Excerpt=" " + table["Excerpt"])])
    assert splits(twice.sample(frac=1, random_state=0)) == once
    assert splits(table[:300]).items() <= once.items()


@pytest.mark.parametrize(("words", "tokens"), [(20, 112), (180, 256), (3000, 512)])
def test_the_encoders_length_follows_the_texts(words, tokens):
    papers = pd.DataFrame({"opening": [" ".join(["quill"] * words)], "split": "train"})
    assert stage_for(Stage("encoder"), papers, {}).settings["max_tokens"] == tokens


def test_the_competitions_files_and_a_refit(whichnewer):
    papers = invented.papers()
    texts = papers["abstract"].map(engine.opening)
    pd.DataFrame({"sentences": texts, "submitted_date": papers["date"]}).to_csv(
        "train_sentences.csv"
    )
    pairs = pd.DataFrame(
        {"first_sentence": texts[:200].array, "second_sentence": texts[200:].array}
    )
    pairs.to_csv("test_sentences.csv", index=False)
    for name, more in {"plain": [], "refitted": ["--refit"]}.items():
        whichnewer("train", "train_sentences.csv", "-o", name, "--daters", "tfidf", *more)
    plain, refitted = (
        json.loads(whichnewer("evaluate", "--json", "--run", name)[1].out)
        for name in ("plain", "refitted")
    )
    assert refitted == plain | {"refit": True}
    assert "before" in whichnewer("evaluate", "--run", "refitted")[1].out
    (stage,) = engine.load_run("refitted").manifest["daters"]["tfidf"]["stages"]
    assert stage["papers"] == 400

    whichnewer("compare", "test_sentences.csv", "-o", "submission.csv", "--run", "refitted")
    submission = pd.read_csv("submission.csv")
    assert list(submission) == ["ID", "label"]
    assert submission["ID"].tolist() == list(range(200))
    assert (submission["label"] == (papers["date"][200:].array > papers["date"][:200])).mean() > 0.8


def test_each_distinct_text_is_dated_once(number_run, tmp_path, monkeypatch):
    texts, dated, date = invented.papers(50)["abstract"], [], tables.date_passages
    monkeypatch.setattr(tables, "date_passages", lambda r, new: dated.extend(new) or date(r, new))
    drawn = np.random.default_rng(0).choice(texts, (5000, 2))
    pd.DataFrame(drawn, columns=["first_sentence", "second_sentence"]).to_csv(tmp_path / "in.csv")
    tables.compare_file(number_run, tmp_path / "in.csv", tmp_path / "out.csv")
    assert sorted(dated) == sorted(tables.passages_of(number_run, text) for text in texts)


def test_a_longer_file_takes_no_more_memory(smallest_run, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.tables.reading._CHUNK_ROWS", 100)
    monkeypatch.setattr("engine.tables.formats.MOST_CHARACTERS", 10_000)  # read ahead at the start
    monkeypatch.setattr(smallest_run, "columns", ["blend", "low", "high"])
    monkeypatch.setattr(
        tables,
        "date_passages",
        lambda _, new: pd.DataFrame({"blend": map(len, new), "low": 0, "high": 9}),
    )

    def peak(rows):
        lines = (f"Invented text {n}. {'Words. ' * 100}\n" for n in range(rows))
        (tmp_path / "in.csv").write_text("text\n" + "".join(lines))
        tracemalloc.start()
        tables.date_file(smallest_run, tmp_path / "in.csv", tmp_path / "out.csv")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(400) * 2 > peak(4000)


def test_unusable_rows_are_counted_and_named(whichnewer):
    papers = invented.papers(100)
    papers.loc[3, "abstract"], papers.loc[[5, 6], "date"] = " ", ["", "soon"]
    papers.to_csv("papers.csv", index=False)
    code, output = whichnewer("train", "papers.csv", "--daters", "tfidf")
    assert code == 0
    for part in ("3 of 100 rows", "No text in row 5", "No date in row 7", "('soon') in row 8"):
        assert part in output.err
    assert sum(engine.load_run("runs/papers").manifest["corpus"]["papers"].values()) == 97


def test_the_standard_errors_have_one_option(whichnewer, corpus):
    code, output = whichnewer("train", corpus, "--standard-error", "se")
    assert (code, "No such option" in output.err) == (2, True)
