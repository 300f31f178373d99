"""`date` and `compare` on files as people have them. All texts are invented."""

import os
import signal
import sqlite3
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import load_workbook

import engine
from engine import config
from engine.dating.cautions import cautions
from engine.sources.arxiv.ids import id_in
from engine.storage import database, in_words
from engine.tables.reading import read_table

CASES = Path(__file__).parents[2] / "cases"
CLEAN = pd.read_csv(CASES / "clean.csv")
LINKS = pd.read_csv(CASES / "links.tsv", sep="\t", dtype=str)
RUSSIAN = "Комитет обсудил выдуманный доклад о погоде и о железной дороге около станции."
CHINESE = "委员会讨论了虚构的铁路和气候的报告，大家都表示欢迎。"


@pytest.fixture(scope="module")
def run(sealed_off, tmp_path_factory):
    return engine.train(CASES / "clean.csv", tmp_path_factory.mktemp("clean") / "run", ["tfidf"])


@pytest.fixture
def date(whichnewer, run):
    def call(source, out="out.csv", *options):
        code, output = whichnewer("date", source, "-o", out, "--run", run.folder, *options)
        assert code == 0
        return output.err

    return call


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        *LINKS.itertuples(index=False),
        ("arXiv preprint arXiv:2403.01234 (2024).", "2403.01234"),
        ("CoRR abs/2403.01234", "2403.01234"),
        ("hep-th/0313234", "not an id"),
    ],
)
def test_what_people_type_for_a_paper(typed, means):
    assert id_in(typed) == (None if means.startswith("not") else means)


def test_texts_without_known_words_are_flagged(date, run):
    texts = [CLEAN["text"][0], RUSSIAN, CHINESE, "", "The parish."]
    pd.DataFrame({"text": texts}).to_csv("in.csv", index=False)
    told = date("in.csv")
    dated = pd.read_csv("out.csv", keep_default_na=False)
    assert dated.columns.tolist() == ["text", *run.columns, "caution"]
    assert dated["caution"].tolist() == ["", *["unknown words"] * 2, "no text", "too short"]
    assert "hardly any of the words in rows 3, 4" in told
    assert "No text in row 5" in told


@pytest.mark.parametrize(("own", "other"), [(RUSSIAN, CHINESE), (CHINESE, RUSSIAN)])
def test_a_run_in_another_language_knows_its_own(tmp_path, own, other):
    texts = [f"{n} {own[n % 9 :]}" for n in range(80)]
    CLEAN.assign(text=texts).to_csv(tmp_path / "in.csv", index=False)
    run = engine.train(tmp_path / "in.csv", tmp_path / "run", ["tfidf"])
    assert "foreign" not in cautions(run, own[::-1] if own == CHINESE else own)
    assert "English" not in cautions(run, other)["foreign"]
    assert "foreign" in cautions(run, CLEAN["text"][0])


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".json"])
def test_two_columns_of_one_name_are_both_kept(date, suffix):
    date(CASES / "same-header-twice.csv", f"out{suffix}")
    notes = read_table(Path(f"out{suffix}"), ["text"]).iloc[:, 1:3]
    assert notes.to_numpy().tolist() == [["a", "b"]] * 3
    assert notes.columns[1] == ("note" if suffix in (".csv", ".tsv", ".xlsx") else "note_2")


def test_sheets_are_named_and_can_be_picked(date):
    assert "as one table. --sheet picks one" in date(CASES / "two-sheets.xlsx")
    assert pd.read_csv("out.csv")["text"].equals(CLEAN["text"])
    first, second = load_workbook(CASES / "two-sheets.xlsx").worksheets
    assert "--sheet" not in date(CASES / "two-sheets.xlsx", "out.csv", "--sheet", second.title)
    assert pd.read_csv("out.csv")["text"].tolist() == CLEAN["text"][first.max_row - 1 :].tolist()


def test_another_blend_moves_date_and_compare(whichnewer, speeches):
    texts = [*speeches.source.look_up(speeches.deck["id"][:40].tolist()).texts.values()]
    pairs = {"text": texts, "first_sentence": texts, "second_sentence": texts[::-1]}
    pd.DataFrame(pairs).to_csv("in.csv", index=False)
    Path("blend.json").write_text('{"weights": {"tfidf": 3, "curves": 1}}')
    options = "--run", "speeches", "--blend", "blend.json"
    whichnewer("date", "in.csv", "-o", "dated.csv", *options)
    whichnewer("compare", "in.csv", "-o", "pairs.csv", "--probability", *options)
    dated = pd.read_csv("dated.csv")
    expected = 0.75 * dated["tfidf"] + 0.25 * dated["curves"]
    assert dated["blend"].tolist() == pytest.approx(expected.tolist(), abs=0.01)
    chances = speeches.with_blend({"tfidf": 3, "curves": 1}).probability(texts, texts[::-1])
    assert pd.read_csv("pairs.csv")["probability"].tolist() == pytest.approx(chances, abs=1e-4)


def test_a_placeholder_gets_no_date(date):
    date(CASES / "no-abstract.csv")
    dated = pd.read_csv("out.csv")
    is_placeholder = dated["text"] == "[No abstract available]"
    assert is_placeholder.sum() == 8
    assert dated["blend"].isna().tolist() == is_placeholder.tolist()


def test_a_workbooks_numbers_and_dates_stay_such(date):
    row = {"text": CLEAN["text"][0], "day": datetime(1990, 1, 2), "count": 7, "id": "007"}
    pd.DataFrame([row]).to_excel("in.xlsx", index=False)
    date("in.xlsx", "out.xlsx")
    assert [cell.value for cell in load_workbook("out.xlsx").active[2][:4]] == [*row.values()]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and limits of POSIX")
@pytest.mark.parametrize("accident", ["os.kill(os.getpid(), 9)", "setrlimit(RLIMIT_FSIZE, (9, 9))"])
def test_an_accident_leaves_the_earlier_file_and_nothing_else(tmp_path, accident):
    (out := tmp_path / "out.csv").write_text("earlier")
    script = f"""
import os, pathlib, sys
from resource import RLIMIT_FSIZE, setrlimit
from engine.storage import in_words, replacing_stream
try:
    with replacing_stream(pathlib.Path(sys.argv[1])) as stream:
        stream.write(b"part" * 9999)
        {accident}
        stream.write(b"part" * 9999)
except OSError as error:
    print(in_words(error))
"""
    command = [sys.executable, "-B", "-c", script, out]
    ended = subprocess.run(command, cwd=config.PROJECT, capture_output=True, text=True)
    if "kill" in accident:
        assert ended.returncode == -signal.SIGKILL
    else:
        assert ended.stdout.startswith(f"Cannot write {out}: the disk is full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_an_abandoned_draft_is_removed(date):
    for name in (".0123abcd.out.csv", ".4567abcd.out.csv", ".mine.out.csv"):
        Path(name).touch()
    for name in (".0123abcd.out.csv", ".mine.out.csv"):
        os.utime(name, (0, 0))
    date(CASES / "clean.csv")
    assert sorted(map(str, Path().iterdir())) == [".4567abcd.out.csv", ".mine.out.csv", "out.csv"]


def test_a_full_database_is_named(tmp_path):
    with pytest.raises(OSError) as raised, database(tmp_path / "a.sqlite") as connection:
        connection.execute("PRAGMA max_page_count = 2")
        connection.execute("CREATE TABLE t AS SELECT zeroblob(99999)")
    assert isinstance(raised.value.__cause__, sqlite3.OperationalError)
    assert in_words(raised.value).startswith(f"Cannot write {tmp_path / 'a.sqlite'}: the disk is")
