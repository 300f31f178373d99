"""Small files that unpack to a lot are refused, and long rows come a few at a time."""

import gzip
import json
import tracemalloc
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from engine import WhichNewerError
from engine.tables.content import read_text
from engine.tables.reading import Table

LONG = "An invented line. " * 50_000


def repeated_text(path):
    texts = pa.DictionaryArray.from_arrays([0] * 2048, [LONG])
    pq.write_table(pa.table({"text": texts}), path, compression="zstd", store_schema=False)


def packed(start, piece):
    return lambda path: path.write_bytes(gzip.compress(start) + gzip.compress(piece) * 3000)


def one_cell(path, pieces=120):
    pd.DataFrame({"text": ["Invented."]}).to_excel(path, index=False)
    with (
        ZipFile(path, "a", ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/worksheets/sheet2.xml", "w") as sheet,
    ):
        sheet.writelines([LONG.encode()] * pieces)


@pytest.mark.parametrize(
    ("name", "save", "message"),
    [
        ("a.parquet", repeated_text, "unpacks to over"),
        ("a.xlsx", one_cell, "unpacks to over 100 MB"),
        ("b.xlsx", lambda path: one_cell(path, 100), "a text of over 1,000,000"),
        ("a.jsonl.gz", packed(b'{"text": "', LONG.encode()), "one JSON value of over 25,000,000"),
        ("b.jsonl.gz", packed(b'{"text": "a"}\n{"', LONG.encode()), "line 2 has over 8,000,000"),
        ("a.csv.gz", packed(b"text\n", LONG.encode()), "line 2 has over 8,000,000"),
        ("c.csv.gz", packed(b"text,n\n", b'"%s\n",' % LONG.encode()), "row 2 has a quotation mark"),
        ("b.csv.gz", packed(b"text", b"," * 200), "over 16,384"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_refused_in_little_memory(tmp_path, name, save, message):
    save(tmp_path / name)
    tracemalloc.start()
    try:
        with pytest.raises(WhichNewerError, match=message):
            Table(tmp_path / name, ["text"])
        assert tracemalloc.get_traced_memory()[1] < 200e6
    finally:
        tracemalloc.stop()


def test_long_texts_come_a_few_at_a_time(tmp_path):
    (path := tmp_path / "a.csv").write_text("text\n" + f"{LONG}\n" * 20)
    assert [len(chunk) for chunk in Table(path, ["text"]).chunks()] == [6, 6, 6, 2]


def test_a_document_has_a_limit(tmp_path):
    (path := tmp_path / "a.txt").write_text(LONG * 12)
    with pytest.raises(WhichNewerError, match=r"a\.txt: it has over 10,000,000 characters"):
        read_text(path)


def test_a_key_that_comes_late_is_a_column(tmp_path):
    records = [{"n": 1}] * 2500 + [{"text": "Invented."}]
    (path := tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    table = pd.concat(Table(path, ["text"]).chunks())
    assert table.iloc[[0, -1]].to_numpy().tolist() == [["1", ""], ["", "Invented."]]
