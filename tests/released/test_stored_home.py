"""A home folder as release 3078c2c left it: votes, abstracts and half a harvest. All invented."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from engine.room import scores
from engine.room.store import Store, default_path
from engine.sources.arxiv.abstracts import look_up

from .. import invented
from ..engine.sources.test_harvest import archive


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "home", home)


def test_votes_of_schema_1():
    with Store(default_path()) as store:
        (room,) = store.rooms()
        assert (room.is_open, room.current, room.phase, room.rounds) == (True, 1, "voting", 2)
        assert store.phone_votes(room.code) == [(1, 1), (1, 0)]
        assert store.hands(room.code) == [(2, 5), (0, 0)]
        assert scores.leaderboard(store, room).to_numpy().tolist() == [
            [1, "Quill", 1],
            [2, "Voter 2", 0],
        ]


def test_cached_abstracts():
    ids = ["9912.99999", "invented/9912999"]
    found = look_up(ids).texts
    assert [found[paper].split() for paper in ids] == [
        invented.abstract_for(paper).split() for paper in ids
    ]


def test_a_harvest_goes_on(whichnewer, api):
    api.papers = archive()
    command = "fetch --per-cell 3 --from 2010 --to 2012 --categories math.CO -o corpus.parquet"
    assert whichnewer(*command.split())[0] == 0
    years = pd.read_parquet("corpus.parquet")["date"].str[:4]
    assert years.tolist() == ["2010"] * 3 + ["2011"] * 3 + ["2012"] * 3
    (search,) = (request[0] for request in api.requests if request[0].startswith("cat:"))
    assert "[2012" in search
