"""Only captions that the user asked for are shown, also for runs that are already stored."""

import shutil

import pandas as pd
import pytest

import engine
from engine import config

STORED = config.PROJECT / "tests/stored"


def captions(run):
    return {run.source.cite(row).caption for _, row in run.deck.iterrows()}


def changed(name, folder, **columns):
    """Copy a stored run, as it would be had it been trained with other options."""
    shutil.copytree(STORED / name, folder / name)
    for path in (folder / name).glob("*.parquet"):
        if "id" in (table := pd.read_parquet(path)):
            table.assign(**{k: v for k, v in columns.items() if k in table}).to_parquet(path)
    return engine.load_run(folder / name)


@pytest.mark.parametrize("name", ["run-3", "run-4-passages", "run-4-imported", "run-5"])
def test_neither_a_files_name_nor_an_id_is_a_caption(name):
    assert captions(engine.load_run(STORED / name)) == {""}


@pytest.mark.parametrize("name", ["run-4-passages", "run-5"])
def test_captions_that_were_asked_for_stay(name, tmp_path):
    assert captions(changed(name, tmp_path, caption="A clerk")) == {"A clerk"}


@pytest.mark.parametrize("name", ["run-4-passages", "run-5"])
def test_a_catalogues_ids_do_not_let_the_file_names_out(name, tmp_path):
    run = changed(name, tmp_path, id=lambda table: table["id"].str.replace(".txt", "-ms"))
    assert captions(run) == {""}


def test_a_link_without_a_caption_goes_by_its_host(smallest_run):
    row = pd.Series({"id": "to Anna.txt", "link": "https://example.org/letters/1"})
    assert smallest_run.source.cite(row) == ("example.org", "https://example.org/letters/1")
