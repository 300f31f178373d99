"""The slides' wishes change a room, and the votes of each schema still open."""

import json
import shutil
import socket
import sqlite3
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Thread

import pytest
import requests
import uvicorn
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from engine.room import hosting, line, scores
from engine.room.steering import steer
from engine.room.store import SCHEMA_VERSION, Store, default_path
from engine.views.talk.questions import Plan
from engine.views.talk.view import Wish

from .test_room import questions

STORED = Path(__file__).parents[2] / "stored"
PLAN = Plan("/runs/one", "pairs", questions(1, 0), "newer", {"join": "Mitmachen"})
HANDS = [(1, 2), (0, 0)]


@pytest.fixture
def store(home):
    with Store(default_path()) as store:
        yield store


@pytest.fixture
def host():
    yield (host := hosting.Host())
    for code in list(host.processes):
        host.stop(code)


@pytest.fixture
def wish(store, host):
    return lambda tab="hall", plan=PLAN, **wishes: steer(store, host, plan, tab, Wish(**wishes))


def test_nothing_opens_until_the_slides_ask_and_a_wish_twice_is_harmless(store, host, wish):
    assert wish(at=(0, "voting"), listens=True).room is None
    replies = [wish(opens=True, at=(1, "closed"), hands=[(0, 0), (4, 9)]) for _ in range(2)]
    assert replies[0] == replies[1]
    (room,) = store.rooms()
    assert (room.current, room.phase, room.port, room.words) == (1, "closed", None, PLAN.words)
    assert replies[0].room.hands == [(0, 0), (4, 9)]
    assert not host.processes


def test_a_closed_room_keeps_its_result_and_the_next_keeps_names_hidden(wish):
    code = wish(hands=HANDS, shows_names=False).room.code
    closed = wish(code=code, closes=True).room
    assert (closed.is_open, closed.hands) == (False, HANDS)
    new = wish(code=code, opens=True).room
    assert (new.is_open, new.hands[0], new.shows_names) == (True, (0, 0), False)
    wish("a stale tab", code=code, closes=True)
    assert wish(code=new.code).room.is_open


def test_an_edited_talk_in_a_second_tab_leaves_the_live_room_alone(host, wish):
    live = wish(opens=True, listens=True).room
    edited = wish("second", replace(PLAN, talk="edited"), opens=True, listens=True).room
    assert edited.code != live.code
    assert host.serves(live.code)
    assert wish(code=live.code, listens=True).room == live


def test_an_edit_that_is_undone_finds_its_room_again_on_the_same_port(host, wish):
    first = wish(opens=True, listens=True).room
    edited = wish(plan=replace(PLAN, talk="edited"), opens=True, listens=True).room
    assert edited.invitation.address == first.invitation.address
    assert wish(opens=True, listens=True).room == first
    assert list(host.processes) == [first.code]


def test_a_fresh_start_leaves_the_first_class_its_votes(store, wish):
    first = wish(hands=HANDS).room.code
    second = wish(code=first, starts_afresh=True).room
    assert second.hands == [(0, 0), (0, 0)]
    wish(code=second.code, hands=[(9, 9), (0, 0)])
    assert (store.hands(first), wish("a new tab").room.code) == (HANDS, second.code)


def test_yesterdays_rehearsal_is_closed_and_other_runs_keep_their_rooms(store, wish):
    for plan in (replace(PLAN, run="/runs/two"), replace(PLAN, talk="")):
        wish(plan=plan, opens=True)
    old = wish(hands=HANDS).room.code
    with store.db:
        store.db.execute("UPDATE rooms SET opened = datetime('now', '-20 hours')")
    assert wish(opens=True).room.code != old
    assert store.hands(old) == HANDS
    assert [room.is_open for room in store.rooms()] == [True, False, True, True]


def test_a_taken_port_is_trouble_and_no_crash(wish, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("WHICHNEWER_ROOM_PORT", str(port := taken.getsockname()[1]))
        news = wish(opens=True, listens=True)
    assert "in use" in news.trouble
    assert news.room.invitation is None
    assert wish(listens=True).room.invitation.address == f"127.0.0.1:{port}"


def test_one_tab_leads_until_the_speaker_hands_over(store, wish):
    def told(tab, **wishes):
        news = wish(tab, **wishes)
        return news.leader, news.room.at[1]

    assert told("hall", opens=True, at=(0, "voting")) == ("you", "voting")
    code = store.rooms()[0].code
    refused = {"code": code, "at": (0, "lobby"), "hands": HANDS, "shown": [0], "closes": True}
    assert told("other", **refused) == ("another", "voting")
    room = store.room(code)
    assert (room.is_open, room.shown, store.hands(code)[0]) == (True, frozenset(), (0, 0))
    assert told("other", takes_lead=True, at=(0, "closed")) == ("you", "closed")
    assert told("hall", has_led=True, at=(0, "revealed")) == ("another", "closed")

    restarted = hosting.Host()
    assert steer(store, restarted, PLAN, "hall", Wish()).leader == "nobody"
    assert steer(store, restarted, PLAN, "other", Wish(has_led=True)).leader == "you"


@pytest.fixture
def app(store):
    """Serve the routes that the app has for rooms, and give their address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(line.app, log_level="error"))
        serving = Thread(target=server.run, args=([listener],))
        serving.start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        serving.join()


@contextmanager
def tab_of(app, origin="", **wish):
    with connect(f"ws://{app}/line", origin=origin or f"http://{app}", proxy=None) as tab:
        tab.send(line.line_for(PLAN).plan)
        tab.send(json.dumps(wish))
        yield tab


def heard(tab, is_awaited=lambda news: True):
    while not is_awaited(news := json.loads(tab.recv(60))):
        pass
    return news


def test_votes_reach_the_slides_unasked_and_a_closed_tab_frees_the_lead(store, app):
    with tab_of(app, opens=True, at=[0, "voting"]) as leading:
        code = heard(leading)["room"]["code"]
        store.vote(code, store.voter(code, store.join(code, "Ada")).id, 0, 1)
        assert not heard(leading, lambda news: news["room"]["phones"][0] == [0, 1])["is_answer"]
        with tab_of(app, at=[0, "closed"]) as looking:
            assert heard(looking)["leader"] == "another"
            leading.close()
            heard(looking, lambda news: news["leader"] == "nobody")
            looking.send(json.dumps({"code": code, "at": [0, "revealed"]}))
            assert heard(looking, lambda news: news["is_answer"])["leader"] == "you"
    with requests.Session() as session:
        session.trust_env = False
        assert "1,1,Ada,B,1,1" in session.get(f"http://{app}/{code}/votes.csv").text
        assert session.get(f"http://{app}/NOROOM/votes.csv").status_code == 404


def test_a_page_of_another_site_cannot_steer(app):
    with pytest.raises(InvalidStatus, match="403"), tab_of(app, origin="http://localhost:1"):
        pass


def columns(store):
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return set(store.db.execute(query))


@pytest.mark.parametrize("name", ["home/rooms.sqlite", "rooms-2.sqlite", "rooms-3.sqlite"])
def test_an_earlier_schema_is_upgraded_with_every_row(store, tmp_path, name):
    path = shutil.copy(STORED / name, tmp_path)
    tables, old = ("rooms", "rounds", "voters", "votes"), sqlite3.connect(path)
    before = [old.execute(f"SELECT * FROM {table}").fetchall() for table in tables]
    old.close()
    with Store(Path(path)) as upgraded:
        assert upgraded.db.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION,)
        assert columns(upgraded) >= columns(store)
        for table, rows in zip(tables, before, strict=True):
            after = upgraded.db.execute(f"SELECT * FROM {table}")
            assert [row[: len(rows[0])] for row in after] == rows
        assert upgraded.questions(upgraded.open_room(PLAN).code) == PLAN.questions


def test_votes_of_schema_2(tmp_path):
    with Store(Path(shutil.copy(STORED / "rooms-2.sqlite", tmp_path))) as store:
        (room,) = store.rooms()
        assert (room.run, room.talk, room.shows_names) == ("runs/invented", "pairs", False)
        assert room.wording["join"] == "Mitmachen"
        assert store.questions(room.code)[0].gap == 12.5
        assert (store.phone_votes(room.code), store.hands(room.code)) == ([(0, 1)], [(3, 5)])
        assert scores.leaderboard(store, room).to_numpy().tolist() == [[1, "Quill", 1]]


def test_votes_of_schema_3_in_a_room_that_was_paged_back(tmp_path):
    with Store(Path(shutil.copy(STORED / "rooms-3.sqlite", tmp_path))) as store:
        (room,) = store.rooms()
        assert (room.current, room.phase, room.scored) == (0, "revealed", {0, 1})
        assert scores.every_vote(store, room)["right"].tolist() == [1, 1]
        assert scores.leaderboard(store, room).to_numpy().tolist() == [[1, "Quill", 1]]


def test_votes_of_schema_4_with_a_round_that_was_never_revealed(tmp_path):
    with Store(Path(shutil.copy(STORED / "rooms-4.sqlite", tmp_path))) as store:
        (room,) = store.rooms()
        assert (room.phase, room.shown, store.last_witness(room.code, 0)) == ("over", {0}, 1)
        assert scores.leaderboard(store, room).to_numpy().tolist() == [[1, "Quill", 1]]
