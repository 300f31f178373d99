"""These test the store, and the phones' server as a process on loopback."""

import asyncio
import json
import socket
import sqlite3
import subprocess
import sys
import time
from http.client import HTTPConnection
from threading import Timer
from types import SimpleNamespace

import psutil
import pytest
import requests
from starlette.exceptions import HTTPException

from benchmarks.driving import unused_port
from benchmarks.room import FEW_FILES, Hall
from engine import WhichNewerError
from engine.config import PROJECT
from engine.open_files import allow_many_connections
from engine.room import hosting, phones, scores, server
from engine.room.phones import Phones
from engine.room.store import CLOSED, LOBBY, MOST_VOTERS, OVER, REVEALED, VOTING, Store
from engine.tables.writing import to_csv
from engine.views.phone.phone_words import date_word
from engine.views.talk.questions import Card, Plan, Question
from engine.views.talk.view import Place


def questions(*answers):
    cards = [Card(f"Invented {side}", f"May 200{side}", f"t{side}") for side in "01"]
    return [Question(cards, newer, 0, 0.7) for newer in answers]


def opened(store, *answers, port=None, comparative="newer", run=""):
    code = store.open_room(Plan(run, "", questions(*answers), comparative)).code
    if port:
        store.set_port(code, port)
        store.move(code, 0, LOBBY)
    return store.room(code)


def events(reply):
    """Yield the name and the data of each server-sent event, but for heartbeats."""
    name = "message"
    for line in reply.iter_lines(chunk_size=None, decode_unicode=True):
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data:"):
            if name != "heartbeat":
                yield name, json.loads(line.removeprefix("data:") or "null")
            name = "message"


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "rooms.sqlite") as store:
        yield store


class Live:
    def __init__(self, store, path):
        self.store, self.path, self.host = store, path, hosting.Host()
        self.room = opened(store, 1, 0, port=unused_port())
        self.host.serve(path, self.room)
        self.session = requests.Session()
        self.session.trust_env = False

    def call(self, path, token="", **options):
        url, headers = (
            f"http://127.0.0.1:{self.room.port}/{path}",
            {"Authorization": f"Bearer {token}"},
        )
        method = "POST" if options else "GET"
        return self.session.request(method, url, headers=headers, timeout=10, **options)

    def news(self, token):
        url = f"http://127.0.0.1:{self.room.port}/news"
        return self.session.get(url, params={"token": token}, timeout=30, stream=True)

    def ballot(self, token):
        with self.news(token) as reply:
            return next(events(reply))[1]

    def join(self, nickname=""):
        return self.call("join", json={"code": self.room.code, "nickname": nickname}).json()[
            "token"
        ]

    def vote(self, token, number, side):
        return self.call("vote", token, json={"round": number, "side": side})

    def move(self, phase, number=0):
        self.store.move(self.room.code, number, phase)

    @property
    def process(self):
        return self.host.processes[self.room.code]

    def listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.room.port)) == 0


@pytest.fixture
def live(store, tmp_path):
    live = Live(store, tmp_path / "rooms.sqlite")
    yield live
    live.host.stop(live.room.code)


def test_one_vote_a_round_which_can_change_until_it_closes(live):
    token = live.join()
    assert live.vote(token, 0, 0).status_code == 409  # still in the lobby
    live.move(VOTING)
    assert [live.vote(token, 0, side).json()["pick"] for side in (0, 0, 1)] == [0, 0, 1]
    assert live.vote(token, 1, 0).status_code == 409
    live.move(CLOSED)
    assert live.vote(token, 0, 0).status_code == 409
    assert live.store.phone_votes(live.room.code)[0] == (0, 1)
    live.move(VOTING)  # Back reopens it, with its votes
    assert live.ballot(token)["pick"] == 1
    assert live.vote(token, 0, 0).json()["pick"] == 0

    live.vote(token, 0, 1), live.move(REVEALED), live.move(VOTING, 1), live.vote(token, 1, 0)
    paging = [(REVEALED, 1, 2), (CLOSED, 1, 1), (REVEALED, 0, 2), (VOTING, 0, 1), (LOBBY, 0, 2)]
    for phase, number, score in paging:  # only a round whose answer is hidden again drops out
        live.move(phase, number)
        view = live.ballot(token)
        assert (view["score"], view["counted"]) == (score, score)
    votes = scores.every_vote(live.store, live.store.room(live.room.code))
    assert votes["right"].tolist() == [1, 1]


def test_the_phones_hear_of_each_step_without_asking(live):
    with live.news(live.join()) as reply:
        ballots = (ballot for _, ballot in events(reply))
        assert next(ballots)["phase"] == LOBBY
        for phase in (VOTING, CLOSED, REVEALED, OVER):
            live.move(phase)
            assert next(ballots)["phase"] == phase
        live.store.close_room(live.room.code)
        assert [ballot["is_open"] for ballot in ballots] == [False]


def test_who_has_seen_the_answer_cannot_vote_again(live):
    wrong, silent = live.join(), live.join()
    live.move(VOTING), live.vote(wrong, 0, 0), live.move(REVEALED), live.move(VOTING)
    for token in (wrong, silent):
        assert live.vote(token, 0, 1).status_code == 409
        assert not live.ballot(token)["may_vote"]
    assert live.store.phone_votes(live.room.code)[0] == (1, 0)


def test_a_rehearsal_spoils_no_round_for_the_hall(live):
    own_phone = live.join()
    live.move(VOTING), live.vote(own_phone, 0, 0), live.move(REVEALED), live.move(REVEALED, 1)
    hall = live.join()
    live.move(VOTING, 1)
    assert live.vote(own_phone, 1, 0).status_code == 200  # nobody had voted in this round
    live.move(VOTING)
    assert live.vote(hall, 0, 1).status_code == 200
    live.move(OVER, 1)
    assert live.ballot(hall)["counted"] == 0  # the hall has not seen either answer


def test_a_jump_to_the_end_in_mid_vote_gives_no_answer_away(live):
    right, wrong = live.join("Ada"), live.join("Ada")
    live.move(VOTING), live.vote(right, 0, 1), live.vote(wrong, 0, 0), live.move(OVER, 1)
    assert live.ballot(right) == live.ballot(wrong)
    assert scores.podium(live.store, live.store.room(live.room.code)) == []
    live.move(VOTING)
    assert live.vote(wrong, 0, 1).status_code == 200


def test_where_connections_are_scarce_a_stream_ends_after_one_ballot(store, monkeypatch):
    monkeypatch.setattr(phones, "KEEPS_CONNECTIONS", False)
    code = opened(store, 1).code
    request = SimpleNamespace(query_params={"token": store.join(code, "")})

    async def listen():
        reply = await Phones(store, code).news(request)
        return [chunk async for chunk in reply.body_iterator]

    (only,) = asyncio.run(listen())
    assert json.loads(only.removeprefix(b"data:"))["pause"] == 1


def test_a_round_without_votes_counts_on_no_phone(live):
    token = live.join("Ada")
    live.move(VOTING, 1), live.vote(token, 1, 0), live.move(REVEALED, 1)
    view = live.ballot(token)
    assert (view["score"], view["counted"]) == (1, 1)


def test_a_phone_learns_nothing_before_the_reveal(live):
    right, wrong = live.join("Ada"), live.join("Ada")
    live.move(VOTING)
    live.vote(right, 0, 1), live.vote(wrong, 0, 0)
    for following in (CLOSED, REVEALED):
        views = [live.ballot(token) | {"pick": None} for token in (right, wrong)]
        assert views[0] == views[1]
        assert views[0]["answer"] is None
        assert views[0]["cards"] == ["Invented 0", "Invented 1"]
        live.move(following)
    view = live.ballot(right)
    assert (view["answer"], view["score"]) == ({"newer": 1, "dates": ["May 2000", "May 2001"]}, 1)
    live.store.set_words(live.room.code, {date_word("May 2001"): "Mai 2001"})
    assert live.ballot(right)["answer"]["dates"] == ["May 2000", "Mai 2001"]
    assert "Mai 2001" not in live.call("").text


def test_bad_requests_are_refused(live):
    token, code = live.join(), live.room.code
    live.move(VOTING)
    replies = {
        "no token": (live.vote("", 0, 0), 401),
        "a code for a token": (live.vote(code, 0, 0), 401),
        "wrong code": (live.call("join", json={"code": "ÄÄÄ\ud800", "nickname": ""}), 403),
        "long name": (live.call("join", json={"code": code, "nickname": "x" * 21}), 400),
        "no JSON": (live.call("vote", token, data=b"\xff{"), 400),
        "a list": (live.call("vote", token, json=[0]), 400),
        "third side": (live.vote(token, 0, 2), 400),
        "true": (live.vote(token, 0, True), 400),
        "huge round": (live.vote(token, 10**30, 0), 400),
        "too large": (live.call("vote", token, data=b" " * 5000), 413),
        "too large, in chunks": (live.call("vote", token, data=iter([b" " * 900] * 3)), 413),
        "steering": (live.call("advance", token, json={"round": 0}), 404),
        "typed code": (live.call("join", json={"code": f" {code.lower()}", "nickname": ""}), 200),
    }
    assert list(events(live.news(code))) == [("stranger", None)]
    assert {k: r.status_code for k, (r, _) in replies.items()} == {
        k: status for k, (_, status) in replies.items()
    }
    assert live.store.phone_votes(code)[0] == (0, 0)


def test_a_flood_stops_only_its_sender(live):
    noisy, quiet = live.join(), live.join()
    live.move(VOTING)
    assert 429 in [live.vote(noisy, 0, 0).status_code for _ in range(80)]
    guess = {"code": "WRONG", "nickname": ""}
    assert 429 in [live.call("join", json=guess).status_code for _ in range(60)]
    assert live.vote(quiet, 0, 1).status_code == 200


def test_it_listens_only_while_the_room_is_open_and_the_app_lives(live):
    assert live.listens()
    live.process.stdin.close()
    assert live.process.wait(5) == 0
    live.host.serve(live.path, live.room)
    assert live.listens()
    token = live.join()
    live.store.close_room(live.room.code)
    assert live.ballot(token)["is_open"] is False  # its last word to the phones
    live.process.wait(15)
    assert not live.listens()
    with pytest.raises(WhichNewerError, match="the room is closed"):
        live.host.serve(live.path, live.room)


def test_a_kill_in_mid_round_loses_no_acknowledged_vote(live):
    hall, before = Hall(live.room.port), {}
    hall.run(hall.join(live.room.code, 300, 0))
    live.move(VOTING)

    def crash():
        while len(hall.acknowledged) < 50:
            time.sleep(0.001)
        live.process.kill()
        live.process.wait()
        before.update(hall.acknowledged)
        live.host.serve(live.path, live.room)

    restart = Timer(0, crash)
    restart.start()
    hall.run(hall.vote(0, 1.0))
    restart.join()
    assert 50 <= len(before) < len(hall.acknowledged) == 300
    assert hall.mismatches(live.path, 0) == 0
    hall.leave()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_full_hall_keeps_its_connections_from_a_soft_limit_of_256_files(store, tmp_path):
    """Phones come one after the other here, so that a busy machine passes."""

    def post(line, path, token="", **body):
        line.request("POST", path, json.dumps(body), {"Authorization": f"Bearer {token}"})
        return json.load(line.getresponse())

    database, log = tmp_path / "rooms.sqlite", tmp_path / "log"
    room = opened(store, 1, port=unused_port())
    store.move(room.code, 0, VOTING)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-m", "engine.room.server", database, room.code, "127.0.0.1"]
    with (
        log.open("w") as errors,
        subprocess.Popen([*FEW_FILES, *command], cwd=PROJECT, stderr=errors, **pipes) as process,
    ):
        process.stdout.readline()
        allow_many_connections()
        lines = [HTTPConnection("127.0.0.1", room.port, timeout=30) for _ in range(MOST_VOTERS)]
        streams = []
        for line in lines:
            token = post(line, "/join", code=room.code, nickname="")["token"]
            assert post(line, "/vote", token, round=0, side=1)["pick"] == 1
            line.request("GET", f"/news?token={token}")
            streams.append(line.getresponse())
        assert psutil.Process(process.pid).num_fds() > MOST_VOTERS
        store.move(room.code, 0, CLOSED)
        for stream in streams:
            assert any(b'"phase":"closed"' in event for event in stream)
        for line in lines:
            line.close()
    assert store.phone_votes(room.code)[0] == (0, MOST_VOTERS)
    assert log.read_text() == ""


def test_a_port_in_use_is_named(store, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("WHICHNEWER_ROOM_PORT", str(taken.getsockname()[1]))
        with pytest.raises(WhichNewerError, match="in use"):
            hosting.free_port()


def test_scores_count_phones_and_hands_in_revealed_rounds(store):
    code = opened(store, 1, 0, 0).code
    names = ["=1+1", " <b>\u202eBo\n", ""]
    voters = [store.voter(code, store.join(code, name))[0] for name in names]
    for number, (sides, hands) in enumerate([((1, 1, 0), (0, 0)), ((0, 1, 1), (1, 0))]):
        for voter, side in zip(voters, sides, strict=True):
            assert store.vote(code, voter, number, side)
        store.set_hands(code, number, *hands)
        store.move(code, number, REVEALED)
        store.move(code, number + 1, VOTING)
    store.vote(code, voters[2], 2, 0)
    room = store.room(code)
    assert store.phone_votes(code) == [(1, 2), (1, 2), (1, 0)]
    assert store.hands(code) == [(0, 0), (1, 0), (0, 0)]
    assert scores.leaderboard(store, room).to_numpy().tolist() == [
        *([1, "=1+1", 2], [2, "<b>Bo", 1], [3, "Voter 3", 0])
    ]
    rows = to_csv(scores.every_vote(store, room)).splitlines()
    assert rows[:2] == [
        "round,voter,nickname,side,votes,right,id_a,id_b,model_side",
        "1,1,'=1+1,B,1,1,t0,t1,A",
    ]
    assert "2,,show of hands,A,1,1,t0,t1,A" in rows
    assert rows[-1] == "3,3,Voter 3,A,1,,t0,t1,A"


def test_every_tied_winner_is_on_the_podium_unless_names_are_hidden(store):
    code = opened(store, 1).code
    for number in range(15):
        store.vote(code, store.voter(code, store.join(code, ""))[0], 0, int(number < 12))
    store.move(code, 0, REVEALED)
    store.move(code, 0, OVER)
    names = [f"Voter {n}" for n in range(1, 13)]
    assert scores.podium(store, store.room(code)) == [Place(1, 1, 12, names)]
    store.show_names(code, False)
    assert scores.podium(store, store.room(code)) == [Place(1, 1, 12, [])]


def test_phones_speak_the_rooms_words(live):
    live.store.set_words(live.room.code, {"wrong_code": "Қате код", "join": "</script>"})
    assert live.call("join", json={"code": "X", "nickname": ""}).json() == {"error": "Қате код"}
    assert live.call("").text.count("</script>") == 2
    easier = opened(live.store, 1, comparative="easier")
    assert easier.wording["title"] == "Which Is Easier?"


def test_a_full_hall_may_join_from_one_address_at_once(store):
    store.db.execute("PRAGMA synchronous = OFF")
    code = opened(store, 1, port=1).code
    served = Phones(store, code)

    class Request:
        client = SimpleNamespace(host="192.168.0.1")

        async def json(self):
            return {"code": code, "nickname": ""}

    async def arrive():
        for _ in range(MOST_VOTERS):
            await served.page(Request())
            await served.join(Request())
        with pytest.raises(HTTPException, match="The room is full"):
            await served.join(Request())

    asyncio.run(arrive())
    assert store.voters(code) == MOST_VOTERS


def test_a_newer_or_damaged_database_is_named_and_left_alone(tmp_path):
    newer, damaged = tmp_path / "newer.sqlite", tmp_path / "damaged.sqlite"
    database = sqlite3.connect(newer)
    database.execute("PRAGMA user_version = 9")
    database.close()
    damaged.write_text("no database " * 99)
    for path, message in {newer: "schema 9", damaged: "Cannot open the votes"}.items():
        before = path.read_bytes()
        with pytest.raises(WhichNewerError, match=message):
            Store(path)
        assert path.read_bytes() == before


def test_the_server_runs_on_the_selector_loop_whatever_the_default(store, tmp_path, monkeypatch):
    """Windows' default, the Proactor loop, stops listening after one aborted connection."""
    loops, room = [], opened(store, 0, port=unused_port())

    async def note(store, code, listener):
        loops.append(asyncio.get_running_loop())
        listener.close()

    monkeypatch.setattr(server, "serve", note)
    monkeypatch.setattr(server, "_end_with_parent", lambda: None)
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("the default loop"))
    server.main(str(tmp_path / "rooms.sqlite"), room.code, "127.0.0.1")
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


def test_a_nickname_keeps_its_joined_emoji_and_counts_each_once(store):
    code = opened(store, 1).code
    family = "\u200d".join("👩👩👧👦")
    scotland = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")
    for name in (family * 20, scotland, "\U0001fae9", "می\u200cخواهم"):
        assert store.voter(code, store.join(code, name))[1] == name
    assert store.voter(code, store.join(code, "\u200d \u200b"))[1] == "Voter 5"
    for name in (family * 21, "a" + "\u0301" * 300):
        with pytest.raises(WhichNewerError, match="at most 20"):
            store.join(code, name)
