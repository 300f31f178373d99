"""Rooms and their votes are kept in SQLite. The app and the phones' server share nothing else."""

import json
import secrets
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Final, NamedTuple, Self

from pydantic import TypeAdapter

from .. import config
from ..errors import WhichNewerError
from ..views.phone.phone_words import PHONE
from ..views.phone.view import Phase
from ..views.slots import fill, worded
from ..views.talk.questions import Card, Plan, Question
from . import migrations, nicknames

LOBBY: Final = "lobby"
VOTING: Final = "voting"
CLOSED: Final = "closed"
REVEALED: Final = "revealed"
OVER: Final = "over"
MOST_VOTERS = 2000
SCHEMA_VERSION = 4
_SCHEMA = """
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, is_open INTEGER NOT NULL, port INTEGER, comparative TEXT NOT NULL,
    current INTEGER NOT NULL, phase TEXT NOT NULL, opened TEXT DEFAULT CURRENT_TIMESTAMP,
    run TEXT NOT NULL, talk TEXT NOT NULL, shows_names INTEGER NOT NULL DEFAULT 1,
    words TEXT NOT NULL DEFAULT '{}');
CREATE TABLE rounds (
    room TEXT, number INTEGER, cards TEXT NOT NULL, newer INTEGER NOT NULL, model INTEGER,
    confidence REAL NOT NULL, hands_a INTEGER DEFAULT 0, hands_b INTEGER DEFAULT 0, gap REAL,
    is_shown INTEGER NOT NULL DEFAULT 0, last_witness INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (room, number));
CREATE TABLE voters (
    id INTEGER PRIMARY KEY, room TEXT NOT NULL, token TEXT UNIQUE NOT NULL, nickname TEXT NOT NULL);
CREATE TABLE votes (
    voter INTEGER, round INTEGER, room TEXT NOT NULL, side INTEGER NOT NULL CHECK (side IN (0, 1)),
    PRIMARY KEY (voter, round));
CREATE INDEX votes_by_round ON votes (room, round);
CREATE INDEX voters_by_room ON voters (room);
"""
_CODE_LETTERS, _CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6
_CARDS = TypeAdapter(list[Card])


@dataclass(frozen=True)
class Room:
    code: str
    is_open: bool
    port: int | None
    """A room without phones has no port."""
    comparative: str
    current: int
    phase: Phase
    opened: str
    run: str
    """The run is named by its folder. The oldest rooms have not stored it."""
    talk: str
    """A key stands for the talk's pairs. It is empty in a room of the Room page."""
    shows_names: bool
    words: dict[str, str]
    """A talk's words replace the phones' own."""
    rounds: int
    shown: frozenset[int]
    """The answers of these rounds have been on screen."""

    @property
    def wording(self) -> dict[str, str]:
        """Return all the words that this room's phones show."""
        return worded(PHONE, self.words, comparative=self.comparative)

    @property
    def scored(self) -> frozenset[int]:
        """Return the rounds that count: those whose answer was shown, and is not hidden again."""
        if self.phase in (VOTING, CLOSED):
            return self.shown - {self.current}
        return self.shown


class Voter(NamedTuple):
    id: int
    nickname: str


def default_path() -> Path:
    return config.home() / "rooms.sqlite"


class Store:
    """A store is one connection. Every change is on disk when its method returns."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self.db = sqlite3.connect(path, timeout=10)
            version = self._pragma("user_version")
            if version > SCHEMA_VERSION:
                raise WhichNewerError(
                    f"{path} has schema {version}, and this release reads up to "
                    f"{SCHEMA_VERSION}. Upgrade whichnewer."
                )
            if version < SCHEMA_VERSION:
                self._set_up()
        except sqlite3.Error as error:
            raise WhichNewerError(f"Cannot open the votes in {path}: {error}.") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def revision(self) -> tuple[int, int]:
        """Return a value that changes with every write, by this connection or any other."""
        return self._pragma("data_version"), self.db.total_changes

    def open_room(self, plan: Plan) -> Room:
        """Add a room, with its first round open and no port."""
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        rounds = [
            (code, n, _CARDS.dump_json(q.cards).decode(), q.newer, q.model, q.confidence, q.gap)
            for n, q in enumerate(plan.questions)
        ]
        with self.db:
            self.db.execute(
                "INSERT INTO rooms (code, is_open, comparative, current, phase, run, talk) "
                "VALUES (?, 1, ?, 0, ?, ?, ?)",
                (code, plan.comparative, VOTING, plan.run, plan.talk),
            )
            self.db.executemany(
                "INSERT INTO rounds (room, number, cards, newer, model, confidence, gap) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                rounds,
            )
        return self.room(code)

    def close_room(self, code: str) -> None:
        self._change("UPDATE rooms SET is_open = 0 WHERE code = ?", code)

    def room(self, code: str) -> Room:
        if not (found := self._rooms("WHERE code = ?", code)):
            raise WhichNewerError(f"There is no room {code}.")
        return found[0]

    def rooms(self) -> list[Room]:
        """Return all rooms, the latest first."""
        return self._rooms("ORDER BY rowid DESC")

    def questions(self, code: str) -> list[Question]:
        rows = self.db.execute(
            "SELECT cards, newer, model, confidence, gap FROM rounds WHERE room = ? "
            "ORDER BY number",
            (code,),
        )
        return [Question(_CARDS.validate_json(cards), *rest) for cards, *rest in rows]

    def move(self, code: str, number: int, phase: Phase) -> None:
        """Put an open room at any point of its game, later or earlier. Every vote stays."""
        statement = "UPDATE rooms SET current = ?, phase = ? WHERE code = ? AND is_open"
        if self._change(statement, number, phase, code) and phase == REVEALED:
            self.show_answer(code, number)

    def show_answer(self, code: str, number: int) -> None:
        """Note that a round's answer is on screen. The round now counts for the scores.

        If phones have voted in it, then all who have joined so far are witnesses, and cannot vote
        in it again. So a speaker can still page through the talk before the hall has voted.
        """
        self._change(
            """UPDATE rounds SET is_shown = 1, last_witness = (
                   SELECT coalesce(max(id), 0) FROM voters WHERE voters.room = rounds.room
                   AND EXISTS (SELECT 1 FROM votes WHERE votes.room = rounds.room
                               AND round = number))
               WHERE room = ? AND number = ?""",
            code,
            number,
        )

    def last_witness(self, code: str, number: int) -> int:
        """Return the highest id of the voters who have seen this round's answer, or 0."""
        query = "SELECT last_witness FROM rounds WHERE room = ? AND number = ?"
        return self.db.execute(query, (code, number)).fetchone()[0]

    def set_hands(self, code: str, number: int, for_a: int, for_b: int) -> None:
        """Store a show of hands, which counts beside the phones' votes."""
        statement = "UPDATE rounds SET hands_a = ?, hands_b = ? WHERE room = ? AND number = ?"
        self._change(statement, for_a, for_b, code, number)

    def hands(self, code: str) -> list[tuple[int, int]]:
        """Return the hands for A and for B in each round."""
        query = "SELECT hands_a, hands_b FROM rounds WHERE room = ? ORDER BY number"
        return self.db.execute(query, (code,)).fetchall()

    def phone_votes(self, code: str) -> list[tuple[int, int]]:
        """Return the phones' votes for A and for B in each round."""
        return self.db.execute(
            """SELECT count(side) - coalesce(sum(side), 0), coalesce(sum(side), 0) FROM rounds
               LEFT JOIN votes ON votes.room = rounds.room AND round = number
               WHERE rounds.room = ? GROUP BY number ORDER BY number""",
            (code,),
        ).fetchall()

    def set_port(self, code: str, port: int) -> None:
        self._change("UPDATE rooms SET port = ? WHERE code = ?", port, code)

    def set_words(self, code: str, words: Mapping[str, str]) -> None:
        self._change("UPDATE rooms SET words = ? WHERE code = ?", json.dumps(words), code)

    def show_names(self, code: str, shown: bool) -> None:
        self._change("UPDATE rooms SET shows_names = ? WHERE code = ?", shown, code)

    def join(self, code: str, nickname: str) -> str:
        """Add a voter, and return their secret token."""
        name, words, count = nicknames.cleaned(nickname), self.room(code).wording, self.voters(code)
        if nicknames.length(name) > nicknames.LONGEST:
            raise WhichNewerError(fill(words["long_nickname"], count=nicknames.LONGEST))
        if count >= MOST_VOTERS:
            raise WhichNewerError(fill(words["full"], count=MOST_VOTERS))
        token = secrets.token_urlsafe(16)
        name = name or fill(words["voter"], number=count + 1)
        self._change("INSERT INTO voters VALUES (NULL, ?, ?, ?)", code, token, name)
        return token

    def voters(self, code: str) -> int:
        return self.db.execute("SELECT count(*) FROM voters WHERE room = ?", (code,)).fetchone()[0]

    def voter(self, code: str, token: str) -> Voter | None:
        query = "SELECT id, nickname FROM voters WHERE room = ? AND token = ?"
        row = self.db.execute(query, (code, token)).fetchone()
        return Voter(*row) if row else None

    def vote(self, code: str, voter: int, number: int, side: int) -> bool:
        """Cast or change a vote. Return False if the round is not open to this voter."""
        values = {"code": code, "voter": voter, "number": number, "side": side}
        with self.db:
            cast = self.db.execute(
                """INSERT OR REPLACE INTO votes SELECT :voter, number, code, :side
                   FROM rooms JOIN rounds ON room = code AND number = current
                   WHERE code = :code AND is_open AND current = :number AND phase = 'voting'
                   AND :voter > last_witness""",
                values,
            )
            if not cast.rowcount:
                return False
            # The answer was shown in a rehearsal at most. It is a secret again until its reveal.
            self.db.execute(
                "UPDATE rounds SET is_shown = 0 WHERE room = :code AND number = :number "
                "AND is_shown",
                values,
            )
        return True

    def played(self, code: str) -> set[int]:
        """Return the rounds in which anybody voted, by phone or by hand."""
        query = """SELECT number FROM rounds WHERE room = :code AND (hands_a OR hands_b
                   OR EXISTS (SELECT 1 FROM votes WHERE votes.room = :code AND round = number))"""
        return {number for (number,) in self.db.execute(query, {"code": code})}

    def picks(self, voter: int) -> dict[int, int]:
        """Return the side that a voter has picked in each round."""
        return dict(self.db.execute("SELECT round, side FROM votes WHERE voter = ?", (voter,)))

    def _set_up(self) -> None:
        """Make or upgrade the tables, whole or not at all. Two processes may try at once."""
        self.db.execute("PRAGMA journal_mode = WAL")
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            version = self._pragma("user_version")
            for statement in (migrations.upgrade_from(version) if version else _SCHEMA).split(";"):
                self.db.execute(statement)
            self.db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _rooms(self, clause: str, *values: object) -> list[Room]:
        cursor = self.db.execute(
            f"""SELECT code, is_open, port, comparative, current, phase, opened, run, talk,
                shows_names, words, (SELECT count(*) FROM rounds WHERE room = code) AS rounds,
                (SELECT json_group_array(number) FROM rounds WHERE room = code AND is_shown)
                AS shown FROM rooms {clause}""",
            values,
        )
        names = [column[0] for column in cursor.description]
        rooms = []
        for row in cursor:
            fields = dict(zip(names, row, strict=True))
            fields["is_open"] = bool(fields["is_open"])
            fields["shows_names"] = bool(fields["shows_names"])
            fields["words"] = json.loads(fields["words"])
            fields["shown"] = frozenset(json.loads(fields["shown"]))
            rooms.append(Room(**fields))
        return rooms

    def _pragma(self, name: str) -> int:
        return self.db.execute(f"PRAGMA {name}").fetchone()[0]

    def _change(self, statement: str, *values: object) -> bool:
        with self.db:
            return self.db.execute(statement, values).rowcount > 0
