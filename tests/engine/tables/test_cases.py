"""Files as people really have them are read as a clean one is. All texts are invented."""

import gzip
import json
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

from engine import WhichNewerError
from engine.corpus.labelled import read_corpus
from engine.tables.content import read_text
from engine.tables.reading import TEXT_COLUMNS, Table, TooLarge, read_table
from engine.tables.writing import write_table

CASES = Path(__file__).parents[2] / "cases"


def rows(path, **options):
    return pd.concat(Table(path, TEXT_COLUMNS, **options).chunks()).to_numpy().tolist()


def saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return tmp_path / name


def workbook(path, merged=(), hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in cells:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "name",
    "two-sheets.xlsx line-breaks.xlsx unicode-text.txt windows.csv array.json zotero.csv "
    "inner-quotes.csv epoch.csv".split(),
)
def test_it_is_the_clean_corpus(name):
    found, clean = (read_corpus(CASES / file) for file in (name, "clean.csv"))
    columns = ["opening", "date", "target", "split"]
    assert len(found) == 80
    assert found[columns].equals(clean[columns])


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("plain_lines", [0, 20_000])
def test_text_in_any_usual_encoding(tmp_path, codec, plain_lines):
    text = "An invented line.\n" * plain_lines + "Où est le café? “Naïve” niños pay £5.\n"
    assert read_text(saved(tmp_path, "a.txt", text.replace("\n", "\r\n").encode(codec))) == text


@pytest.mark.parametrize("shift", range(3))
def test_a_long_chinese_text_is_not_cut_inside_a_character(tmp_path, shift):
    text = "a" * shift + ("委员会讨论了虚构的铁路。" * 50 + "\n") * 300
    assert read_text(saved(tmp_path, "a.txt", text)) == text


def test_utf_8_is_never_taken_for_another_encoding(tmp_path):
    rng, signs = np.random.default_rng(0), [*"αγμσΔéñ±§¤—€😀委ж\x01", "$γ$", " the ", " flock "]
    for _ in range(100):
        text = "An invented flock. " * rng.integers(30) + "".join(
            rng.choice(signs, rng.integers(9))
        )
        assert read_text(saved(tmp_path, "a.txt", text)) == text


def test_sheets_that_share_a_header_are_one_table(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx",
        hidden=["Old"],
        About=[["Invented"]],
        Early=[["text", "date"], ["One.", 1990]],
        Late=[["A title"], ["Date", "Text"], [2000, "Two."]],
        Other=[["text"], ["Three."]],
        Old=[["text", "date"], ["Four.", 1980]],
    )
    table = read_table(path, ["text"])
    assert table.to_dict("split") == {
        "index": [2, "Late!3"],
        "columns": ["text", "date"],
        "data": [["One.", "1990"], ["Two.", "2000"]],
    }
    (note,) = Table(path, ["text"]).notes
    assert "'Early', 'Late'" in note
    assert "Left out the sheets 'About', 'Other', 'Old'" in note
    assert rows(path, sheet="other") == [["Three."]]
    with pytest.raises(WhichNewerError, match=r"no sheet 'x'. Choose from: About, Early"):
        rows(path, sheet="x")


def test_a_merged_cell_stands_in_each_of_its_rows(tmp_path):
    cells = [["date", "text"], [datetime(1990, 1, 2), "a"], [None, "b"], [None, "c"], [None, "d"]]
    found = rows(workbook(tmp_path / "a.xlsx", merged=["A2:A4"], Data=cells))
    assert [day for day, _ in found] == ["1990-01-02"] * 3 + [""]


@pytest.mark.parametrize(
    "value",
    [
        {"count": 2, "data": [{"text": "a", "n": 1}, {"n": 2, "text": "b"}]},
        {"text": ["a", "b"], "n": [1, 2]},
        {"text": {"0": "a", "1": "b"}, "n": {"0": 1, "1": 2}},
        {"x": {"text": "a", "n": 1}, "y": {"text": "b", "n": 2}},
    ],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_json_in_its_usual_shapes(tmp_path, value, indent):
    path = saved(tmp_path, "a.json", json.dumps(value, indent=indent))
    assert rows(path) == [["a", "1"], ["b", "2"]]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.tsv", 'text\tn\n"Big" data\t1\n', [['"Big" data', "1"]]),
        ("a.csv", '"text","n"\n"a \\"b\\" c","1"\n', [['a "b" c', "1"]]),
        ("a.csv", "```csv\ntext,n\na,1\n```\n", [["a", "1"]]),
        ("a.jsonl", '{"text": "cut \\ud83d"}', [["cut \ufffd"]]),
    ],
)
def test_careless_exports(tmp_path, name, content, expected):
    assert rows(saved(tmp_path, name, content)) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ris", (CASES / "references.ris").read_bytes(), "RIS format. Export .* as CSV"),
        ("a.txt", (CASES / "references.ris").read_bytes(), "RIS format. Export .* as CSV"),
        ("a.bib", (CASES / "references.bib").read_bytes(), "BibTeX format. Export .* as CSV"),
        ("a.txt", (CASES / "references.bib").read_bytes(), "BibTeX format. Export .* as CSV"),
        ("a.csv", "<!DOCTYPE html>\n<html></html>", "a web page"),
        ("a.csv", 'text,n\n"a "b" c",1\n', r"row 2 has a quotation mark .* twice"),
        ("a.json", '[\n{"text": "a"},\n]', r"line \d is not valid JSON"),
        ("a.json", '["a", "b"]', "no list of JSON objects"),
        ("a.xlsx", "", "it is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(tmp_path, name, content, message):
    with pytest.raises(WhichNewerError, match=message):
        rows(saved(tmp_path, name, content))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet", ".jsonl", ".json"])
def test_blank_rows_of_one_column_keep_their_place(tmp_path, suffix):
    texts = ["", "a", "", "", "b"]
    write_table(
        [pd.DataFrame({"text": texts[:2]}), pd.DataFrame({"text": texts[2:]})],
        tmp_path / f"a{suffix}",
    )
    assert rows(tmp_path / f"a{suffix}") == [[text] for text in texts]


def test_blank_lines_count_inside_one_column_but_not_after_it(tmp_path):
    assert rows(saved(tmp_path, "a.csv", "text\na\n\nb\n\n\n")) == [["a"], [""], ["b"]]


def test_without_known_names_the_first_full_row_is_the_header(tmp_path):
    table = Table(saved(tmp_path, "a.csv", "A title\n\ny;a;b\n1,5;2,5;3,5\n"), ())
    assert table.columns.tolist() == ["y", "a", "b"]


def test_a_series_as_pandas_saves_it_keeps_its_first_row(tmp_path):
    table = Table(saved(tmp_path, "a.csv", pd.Series([1.5, 2.5], name="pred").to_csv()), ())
    assert (table.length, table.columns.tolist()) == (2, ["", "pred"])


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ({"most_rows": 1_000_000}, r"about [23],\d00,000 rows; the limit is 1,000,000"),
        ({"most_characters": 10**7}, r"about \d\d,000,000 characters"),
    ],
)
def test_a_file_past_a_limit_is_refused_from_its_start(tmp_path, limit, message):
    block = gzip.compress("".join(f"Invented {n}.,1990\n" for n in range(50_000)).encode(), 1)
    path, told = saved(tmp_path, "a.csv.gz", gzip.compress(b"text,date\n") + block * 60), []
    with pytest.raises(TooLarge, match=message):
        Table(path, ["text"], report=lambda done, _: told.append(done), **limit)
    assert told == sorted(told)
    assert 0 < told[-1] < 10
