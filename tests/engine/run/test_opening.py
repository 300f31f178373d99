"""Finding, checking and opening runs."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import engine
from engine.storage import replacing_folder


@pytest.fixture
def folder(tiny_run, tmp_path):
    return Path(shutil.copytree(tiny_run.folder, tmp_path / "run"))


@pytest.mark.parametrize("name", [None, "arxiv", "artifacts", engine.config.SHIPPED])
def test_names_of_the_shipped_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("arxiv").mkdir()  # a corpus, say
    assert engine.load_run(name).folder == engine.config.SHIPPED / "arxiv"


def test_a_fault_in_the_manifest_is_named(folder):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"blend": {"tfidf": "half"}}))
    with pytest.raises(engine.WhichNewerError, match=r"blend\.tfidf: Input should be a valid num"):
        engine.load_run(folder)


def test_a_missing_text_gets_no_date(tiny_run):
    dates = tiny_run.date([None, "An invented robot.", float("nan"), pd.NA, ""])
    assert dates["blend"].notna().tolist() == [False, True, False, False, False]
    assert tiny_run.compare([None], ["An invented robot."]) == [None]


def test_a_reader_waits_for_a_swap(folder, tiny_run, monkeypatch):
    rename, opened = Path.rename, []

    def slowly(path, to):
        if path.name == ".run.draft":  # the old folder is gone, and the new one not yet there
            opened.append(pool.submit(engine.load_run, folder))
            time.sleep(0.3)
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", slowly)
    with ThreadPoolExecutor() as pool, replacing_folder(folder) as draft:
        shutil.copytree(tiny_run.folder, draft, dirs_exist_ok=True)
        (draft / "new").touch()
    assert (opened[0].result().folder / "new").exists()
