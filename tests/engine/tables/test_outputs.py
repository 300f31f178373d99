"""Which paths may be written, and what a replaced file keeps."""

import stat
from pathlib import Path

import pandas as pd
import pytest

from engine import WhichNewerError
from engine.storage import replacing_file, replacing_folder
from engine.tables.inputs import is_run
from engine.tables.outputs import TABLES, check_file, check_folder


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "in.csv old.csv run/manifest.json run/predictions.parquet run/in.csv own/a".split():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("earlier")
    Path("to-input.csv").symlink_to("in.csv")
    Path("to-run.parquet").symlink_to("run/predictions.parquet")
    Path("to-table.json").symlink_to("old.csv")


@pytest.mark.parametrize(
    ("out", "suffixes", "message"),
    [
        ("run/../in.csv", TABLES, "overwrite the input"),
        ("to-input.csv", TABLES, "overwrite the input"),
        ("run/predictions.parquet", TABLES, "inside the run"),
        ("run/new/a.csv", TABLES, "inside the run"),
        ("to-run.parquet", TABLES, "inside the run"),
        ("old.csv", [".json"], "another format. End its name in .json."),
        ("to-table.json", [".json"], "old.csv: its name says another format"),
        ("own", TABLES, "is a folder"),
    ],
)
def test_a_file_is_refused(out, suffixes, message):
    with pytest.raises(WhichNewerError, match=message):
        check_file(out, "date", suffixes, [None, "in.csv"], force=True)


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("own", "other than a run"),
        ("old.csv", "other than a run"),
        ("new.csv", "is a file's name"),
        ("run", "overwrite the input"),
        ("run/inner", "inside the run"),
    ],
)
def test_a_folder_is_refused(out, message):
    with pytest.raises(WhichNewerError, match=message):
        check_folder(Path(out), "a run", is_run, ["run/in.csv"])


def test_a_replaced_file_keeps_its_mode_and_its_link():
    Path("old.csv").chmod(0o640)
    (link := Path("own/link.csv")).symlink_to("../old.csv")
    check_file(link, "date", TABLES, ["in.csv"], force=True).write_table([pd.DataFrame({"a": [1]})])
    assert Path("old.csv").read_text() == "a\n1\n"
    with replacing_file(link) as draft:
        draft.write_text("again")
    assert link.is_symlink() and Path("old.csv").read_text() == "again"
    assert stat.S_IMODE(Path("old.csv").stat().st_mode) == 0o640


def test_so_does_a_folder():
    Path("own").chmod(0o750)
    (link := Path("link")).symlink_to("own")
    with replacing_folder(link) as draft:
        (draft / "b").touch()
    assert link.is_symlink() and [path.name for path in Path("own").iterdir()] == ["b"]
    assert stat.S_IMODE(Path("own").stat().st_mode) == 0o750
