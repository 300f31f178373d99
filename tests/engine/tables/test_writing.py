"""What `date` writes, by the name that it is given."""

import gzip
import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pandas as pd
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from engine import WhichNewerError
from engine.tables.reading import Table
from engine.tables.writing import write_table


@pytest.fixture
def dated(whichnewer, number_run):
    Path("in.csv").write_text("text\nAn invented robot.\n")
    return lambda source, out: whichnewer("date", source, "-o", out, "--run", number_run.folder)[0]


def test_gz_is_compressed_and_ndjson_is_json(dated):
    assert [dated("in.csv", out) for out in ("a.csv", "a.csv.gz", "a.ndjson")] == [0, 0, 0]
    assert gzip.decompress(Path("a.csv.gz").read_bytes()) == Path("a.csv").read_bytes()
    pd.testing.assert_frame_equal(pd.read_json("a.ndjson", lines=True), pd.read_csv("a.csv"))


@pytest.mark.parametrize("out", ["a.pdf", "a.zip", "a.xlsx.gz"])
def test_an_unknown_suffix_is_refused(dated, out):
    assert "End its name in .xlsx, .parquet" in dated("in.csv", out)
    assert not Path(out).exists()


def test_parquet_keeps_its_types(dated):
    cells = {"n": 7, "day": date(2001, 2, 3), "tags": ["a"], "cost": Decimal("1.50"), "ok": True}
    rows = [cells | {"text": "An invented robot."}, {}, {"n": 8}] * 1500
    pq.write_table(original := pa.Table.from_pylist(rows), "in.parquet")
    assert dated("in.parquet", "out.parquet") == 0
    kept = pq.read_table("out.parquet").select(original.column_names)
    assert kept.to_pylist() == [row for row in original.to_pylist() if row["n"]]
    assert [kept[name].type for name in ("n", "day", "cost", "ok")] == [
        original[name].type for name in ("n", "day", "cost", "ok")
    ]


@pytest.mark.parametrize("content", ["a,b\n1,2\n", "text\n" + "An invented row.\n" * 99])
def test_a_refused_file_is_left_closed(tmp_path, content):
    """Windows cannot remove an upload's temporary file while it is open."""
    (tmp_path / "up.csv").write_text(content)
    with pytest.raises(WhichNewerError) as kept:
        Table(tmp_path / "up.csv", ["text"], most_rows=50)
    assert kept.traceback
    assert not [file for file in psutil.Process().open_files() if file.path.endswith("up.csv")]


def test_json_keeps_every_digit(tmp_path):
    numbers = [3e-12, 0.1 + 0.2, 1.2345678901234567e-300, None]
    table = pd.DataFrame({"x": numbers, "n": pd.array([2**60 + 1, None, 0, 1], "Int64")})
    for name in ("a.json", "a.jsonl"):
        write_table([table[:1], table[1:]], tmp_path / name)
    records = json.loads((tmp_path / "a.json").read_text())
    assert [record["x"] for record in records] == numbers
    assert [record["n"] for record in records] == [2**60 + 1, None, 0, 1]
    assert [*map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines())] == records


def test_an_exact_column_gets_no_apostrophe(tmp_path):
    write_table([pd.DataFrame({"id": ["-kQ3"], "b": ["-kQ3"]})], tmp_path / "a.csv", exact=["id"])
    assert (tmp_path / "a.csv").read_text() == "id,b\n-kQ3,'-kQ3\n"
