"""One table, saved in every way. All texts are invented."""

import gzip
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook, load_workbook

from engine import WhichNewerError
from engine.corpus.labelled import read_corpus
from engine.tables.numbers import parse_numbers
from engine.tables.reading import MOST_CHARACTERS, Table, read_table
from engine.tables.writing import write_table

from ... import invented


def with_real_dates(table):
    return table.assign(date=pd.to_datetime(table["date"]))


def spelt(table, spelling):
    return table.assign(date=pd.to_datetime(table["date"]).dt.strftime(spelling))


def on_a_second_sheet(table, path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Notes": ["Invented."]}).to_excel(book, sheet_name="About", index=False)
        table.to_excel(book, sheet_name="Data", index=False, startrow=3, startcol=1)


def as_in_german_excel(table, path):
    lines = spelt(table, "%d.%m.%Y").rename(columns=str.upper).to_csv(sep=";", index=False)
    text = "My papers;;;;\n;;;;\n" + lines.replace("\n", "\n;;;;\n", 3)
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))


SAVERS = {
    "a.tsv": lambda table, path: spelt(table, "%B %d, %Y").to_csv(path, sep="\t", index=False),
    "a.xlsx": lambda table, path: with_real_dates(table).to_excel(path, index=False),
    "b.xlsx": on_a_second_sheet,
    "a.parquet": lambda table, path: with_real_dates(table).to_parquet(path),
    "a.jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "a.jsonl.gz": lambda table, path: table.to_json(path, orient="records", lines=True),
    "a.csv.zip": lambda table, path: spelt(table, "%m/%d/%Y").to_csv(path, index=False),
    "A.CSV": as_in_german_excel,
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_format_gives_the_same_corpus(name, corpus, tmp_path):
    SAVERS[name](invented.papers(), tmp_path / name)
    assert read_corpus(tmp_path / name).equals(read_corpus(corpus))


def test_ids_keep_their_zeros(tmp_path):
    book = Workbook()
    book.active.append(["id", "text"])
    book.active.append([704.001, "Invented."])
    book.active["A2"].number_format = "0000.0000"
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.jsonl").write_text('{"id": 1001.0010, "text": "Invented."}')
    assert read_table(tmp_path / "a.xlsx", ["text"])["id"].tolist() == ["0704.0010"]
    assert read_table(tmp_path / "a.jsonl", ["text"])["id"].tolist() == ["1001.0010"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".parquet", ".jsonl"])
def test_what_is_written_is_read_back(suffix, tmp_path):
    rng, path = np.random.default_rng(0), tmp_path / f"out{suffix}"
    texts = ["x" + "".join(rng.choice(list("ab ,;\t\n\"'ö$="), 12)) for _ in range(200)]
    table = pd.DataFrame({"id": [f"{n:04d}" for n in range(200)], "text": texts})
    write_table([table[:70], table[70:]], path)
    assert read_table(path, ["text"]).to_numpy().tolist() == table.to_numpy().tolist()


def test_a_formula_stays_text_in_a_workbook(tmp_path):
    texts = ["=1+1", "+A1", "-A1", "@SUM(A1)"]
    write_table([pd.DataFrame({"=text": texts})], tmp_path / "out.xlsx")
    cells = [cell for (cell,) in load_workbook(tmp_path / "out.xlsx").active.rows]
    assert [(cell.value, cell.data_type) for cell in cells] == [(t, "s") for t in ["=text", *texts]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", b"text\nInvented.", "not what its name says"),
        ("a.xls", b"\xd0\xcf", "Save it as .xlsx"),
        ("a.parquet", b"PAR1", "Cannot read a.parquet"),
        ("a.jsonl", b'{"text": "Invented."}\n{"text": "Inv', "line 2 is no JSON object"),
        ("a.csv.gz", gzip.compress(b"text\n" + b"Invented.\n" * 99)[:-9], "cut short"),
        ("a.csv", b"text\n" + b"x" * (MOST_CHARACTERS + 1), "row 2 has a text of over 1,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(name, content, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(name).write_bytes(content)
    with pytest.raises(WhichNewerError, match=message):
        read_table(Path(name), ["text"])


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("1.5 | -2 | 1e-3 | .5 | −3 | －０．２５", [1.5, -2, 0.001, 0.5, -3, -0.25]),
        ("1,5 | -0,340 | 1.234,5", [1.5, -0.34, 1234.5]),
        ("1,234.5 | 2,000 | $3 | 4% | 1 000", [1234.5, 2000, 3, 4, 1000]),
        ("6,130E-09 | 1,250E+03", [6.13e-9, 1250]),
        ("n/a |  | inf | 1e999 | 1.2.3", [None] * 5),
    ],
)
def test_numbers_as_people_spell_them(cells, numbers):
    assert parse_numbers(dict(enumerate(cells.split(" | ")))) == numbers


def test_an_ambiguous_comma_is_named():
    with pytest.raises(WhichNewerError, match="Row 3: in '1,234'"):
        parse_numbers({2: "7", 3: "1,234"})


@pytest.mark.parametrize(
    ("separator", "cells", "is_doubtful"),
    [
        (";", "600 | 1.013 | n/a", True),
        (";", "38.747 € | 41.363 €", True),
        (";", "1.013 | 2.5", False),
        (";", "1.013 | 1.000.000", False),
        (";", "600 | 7", False),
        (",", "600 | 1.013", False),
    ],
)
def test_among_semicolons_a_point_may_mark_thousands(tmp_path, separator, cells, is_doubtful):
    rows = pd.DataFrame({"text": "Invented.", "pay": cells.split(" | ")})
    rows.to_csv(path := tmp_path / "a.csv", sep=separator, index=False)
    refusal = pytest.raises(WhichNewerError, match=r"'pay'\) could be for decimals or for thou")
    with refusal if is_doubtful else nullcontext():
        Table(path, ["text"]).check_numbers(rows["pay"])
