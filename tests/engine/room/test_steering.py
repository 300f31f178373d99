"""What the slides' wishes do to a room, and votes as each schema stored them."""

import shutil
import socket
import sqlite3
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.room import hosting, leading, scores
from engine.room.steering import Plan, steer
from engine.room.store import SCHEMA_VERSION, Store, default_path

from .test_room import questions

STORED = Path(__file__).parents[2] / "stored"
PLAN = Plan("/runs/one", "pairs", questions(1, 0), "newer", {"join": "Mitmachen"})


@pytest.fixture
def store(home):
    with Store(default_path()) as store:
        yield store


@pytest.fixture
def host():
    yield (host := hosting.Host())
    for code in list(host.processes):
        host.stop(code)


def test_nothing_opens_until_the_slides_ask_and_a_wish_twice_is_harmless(store, host):
    assert steer(store, host, PLAN, {"at": (0, "voting"), "listen": True})["room"] is None
    wish = {"open": True, "at": (1, "closed"), "hands": {"1": (4, 9)}}
    replies = [steer(store, host, PLAN, wish) for _ in range(2)]
    assert replies[0] == replies[1]
    (room,) = store.rooms()
    assert (room.current, room.phase, room.port, room.words) == (1, "closed", None, PLAN.words)
    assert replies[0]["room"]["hands"] == [(0, 0), (4, 9)]
    assert not host.processes


def test_a_closed_room_keeps_its_result_and_the_next_keeps_names_hidden(store, host):
    code = steer(store, host, PLAN, {"hands": {"0": (1, 2)}, "names": False})["room"]["code"]
    closed = steer(store, host, PLAN, {"code": code, "close": code})["room"]
    assert (closed["open"], closed["hands"][0]) == (False, (1, 2))
    new = steer(store, host, PLAN, {"code": code, "open": True})["room"]
    assert (new["open"], new["hands"][0], new["names"]) == (True, (0, 0), False)
    assert steer(store, host, PLAN, {"code": code, "close": code})["room"]["open"]  # a stale tab


def test_other_runs_and_the_room_page_keep_their_rooms(store, host):
    plans = [replace(PLAN, run="/runs/two"), replace(PLAN, talk=""), PLAN]
    for plan in [*plans, replace(PLAN, talk="edited")]:
        steer(store, host, plan, {"open": True})
    assert [bool(room.is_open) for room in store.rooms()] == [True, False, True, True]


def test_yesterdays_rehearsal_is_not_taken_up(store, host):
    old = steer(store, host, PLAN, {"hands": {"0": (1, 2)}})["room"]["code"]
    with store.db:
        store.db.execute("UPDATE rooms SET opened = datetime('now', '-20 hours')")
    assert steer(store, host, PLAN, {"open": True})["room"]["code"] != old
    assert scores.tally(store, old, 0).votes == (1, 2)


def test_a_taken_port_is_trouble_and_no_crash(store, host, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("WHICHNEWER_ROOM_PORT", str(port := taken.getsockname()[1]))
        reply = steer(store, host, PLAN, {"open": True, "listen": True})
    assert "in use" in reply["trouble"]
    assert reply["room"]["invitation"] is None
    reply = steer(store, host, PLAN, {"listen": True})
    assert reply["room"]["invitation"]["address"] == f"127.0.0.1:{port}"


def test_schema_1_is_upgraded_with_every_row(tmp_path):
    path = shutil.copy(STORED / "home" / "rooms.sqlite", tmp_path)
    tables, old = ("rooms", "rounds", "voters", "votes"), sqlite3.connect(path)
    before = [old.execute(f"SELECT * FROM {table}").fetchall() for table in tables]
    old.close()
    with Store(Path(path)) as store:
        assert store.db.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION,)
        for table, rows in zip(tables, before, strict=True):
            after = store.db.execute(f"SELECT * FROM {table}")
            assert [row[: len(rows[0])] for row in after] == rows


def test_votes_of_schema_2(tmp_path):
    with Store(Path(shutil.copy(STORED / "rooms-2.sqlite", tmp_path))) as store:
        (room,) = store.rooms()
        assert (room.run, room.talk, room.shows_names) == ("runs/invented", "pairs", False)
        assert room.wording["join"] == "Mitmachen"
        assert store.question(room.code, 0).gap == 12.5
        assert scores.tally(store, room.code, 0).votes == (3, 6)
        assert scores.leaderboard(store, room).to_numpy().tolist() == [[1, "Quill", 1]]


def test_votes_of_schema_3_in_a_room_that_was_paged_back(tmp_path):
    with Store(Path(shutil.copy(STORED / "rooms-3.sqlite", tmp_path))) as store:
        (room,) = store.rooms()
        assert (room.revealed, room.scored) == (1, {0, 1})
        assert scores.every_vote(store, room)["right"].tolist() == [1, 1]
        assert scores.leaderboard(store, room).to_numpy().tolist() == [[1, "Quill", 1]]


def test_one_tab_leads_until_the_speaker_hands_over_or_it_is_gone(store, monkeypatch):
    host = hosting.Host()

    def wish(tab, led=False, **wishes):
        reply = steer(
            store, host, PLAN, {"tab": {"id": tab, "hidden": False, "led": led}, **wishes}
        )
        return reply["leads"], reply["room"]["at"][1]

    assert wish("hall", open=True, at=(0, "voting")) == (True, "voting")
    code = store.rooms()[0].code
    assert wish("other", at=(0, "lobby"), hands={"0": (1, 2)}, close=code) == (False, "voting")
    assert (store.room(code).is_open, store.question(code, 0).hands_a) == (True, 0)

    host = hosting.Host()  # the app is restarted
    assert [wish("other"), wish("hall", led=True)] == [(None, "voting"), (True, "voting")]
    assert wish("other", lead=True, at=(0, "closed")) == (True, "closed")
    assert wish("hall", led=True, at=(0, "revealed")) == (False, "closed")

    later = time.monotonic() + 60
    monkeypatch.setattr(leading, "time", SimpleNamespace(monotonic=lambda: later))
    assert wish("hall", at=(0, "revealed")) == (True, "revealed")
