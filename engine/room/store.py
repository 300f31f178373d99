"""Rooms and their votes in SQLite. The app and the phones' server share nothing else."""

import json
import secrets
import sqlite3
import unicodedata
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Self

from .. import config
from ..errors import WhichNewerError

SCHEMA_VERSION = 1
LOBBY, VOTING, CLOSED, REVEALED, OVER = "lobby", "voting", "closed", "revealed", "over"
MOST_VOTERS = 2000
LONGEST_NICKNAME = 20
_CODE_LETTERS, _CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, is_open INTEGER NOT NULL, port INTEGER, comparative TEXT NOT NULL,
    current INTEGER NOT NULL, phase TEXT NOT NULL, opened TEXT DEFAULT CURRENT_TIMESTAMP);
CREATE TABLE IF NOT EXISTS rounds (
    room TEXT, number INTEGER, cards TEXT NOT NULL, newer INTEGER NOT NULL, model INTEGER,
    confidence REAL NOT NULL, hands_a INTEGER DEFAULT 0, hands_b INTEGER DEFAULT 0,
    PRIMARY KEY (room, number));
CREATE TABLE IF NOT EXISTS voters (
    id INTEGER PRIMARY KEY, room TEXT NOT NULL, token TEXT UNIQUE NOT NULL, nickname TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS votes (
    voter INTEGER, round INTEGER, room TEXT NOT NULL, side INTEGER NOT NULL CHECK (side IN (0, 1)),
    PRIMARY KEY (voter, round));
CREATE INDEX IF NOT EXISTS votes_by_round ON votes (room, round);
CREATE INDEX IF NOT EXISTS voters_by_room ON voters (room);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


@dataclass(frozen=True)
class Question:
    """`model` is the blend's pick. Of a card, a phone gets `text`, and later `when`."""

    cards: Sequence[dict[str, Any]]
    newer: int
    model: int | None
    confidence: float
    hands_a: int = 0
    hands_b: int = 0


@dataclass(frozen=True)
class Room:
    code: str
    is_open: bool
    port: int | None
    """None in a room without phones."""
    comparative: str
    current: int
    phase: str
    opened: str
    rounds: int

    @property
    def revealed(self) -> int:
        """How many rounds have had their answer shown."""
        return self.current + (self.phase in (REVEALED, OVER))


def default_path() -> Path:
    return config.home() / "rooms.sqlite"


class Store:
    """One connection. Every change is on disk when its method returns."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self.db = sqlite3.connect(path, timeout=10)
            (version,) = self.db.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise WhichNewerError(
                    f"{path} has schema {version}, and this release reads up to "
                    f"{SCHEMA_VERSION}. Upgrade whichnewer."
                )
            if version == 0:
                self.db.execute("PRAGMA journal_mode = WAL")
                self.db.executescript(_SCHEMA)
        except sqlite3.Error as error:
            raise WhichNewerError(f"Cannot open the votes in {path}: {error}.") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def open_room(self, questions: Sequence[Question], comparative: str, port: int | None) -> Room:
        """Any other room closes: there is one hall."""
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        rows = [(code, n, json.dumps(q.cards), *astuple(q)[1:]) for n, q in enumerate(questions)]
        with self.db:
            self.db.execute("UPDATE rooms SET is_open = 0")
            self.db.execute(
                "INSERT INTO rooms VALUES (?, 1, ?, ?, 0, ?, CURRENT_TIMESTAMP)",
                (code, port, comparative, LOBBY if port else VOTING),
            )
            self.db.executemany("INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        return self.room(code)

    def close_room(self, code: str) -> None:
        self._change("UPDATE rooms SET is_open = 0 WHERE code = ?", code)

    def room(self, code: str) -> Room:
        return self._rooms("WHERE code = ?", code)[0]

    def rooms(self) -> list[Room]:
        """The latest first. Only that one can be open."""
        return self._rooms("ORDER BY rowid DESC")

    def question(self, code: str, number: int) -> Question:
        cards, *rest = self.db.execute(
            "SELECT cards, newer, model, confidence, hands_a, hands_b FROM rounds "
            "WHERE room = ? AND number = ?",
            (code, number),
        ).fetchone()
        return Question(json.loads(cards), *rest)

    def advance(self, room: Room) -> None:
        """Take the step after the one that `room` shows. A second click on it does nothing."""
        current, phase = (
            room.current,
            {LOBBY: VOTING, VOTING: CLOSED, CLOSED: REVEALED}.get(room.phase, OVER),
        )
        if room.phase == REVEALED and current + 1 < room.rounds:
            current, phase = current + 1, VOTING
        self._change(
            "UPDATE rooms SET current = ?, phase = ? WHERE code = ? AND current = ? AND phase = ?",
            *(current, phase, room.code, room.current, room.phase),
        )

    def set_hands(self, room: Room, for_a: int, for_b: int) -> None:
        """A show of hands, which counts beside the phones' votes."""
        self._change(
            "UPDATE rounds SET hands_a = ?, hands_b = ? WHERE room = ? AND number = ?",
            *(for_a, for_b, room.code, room.current),
        )

    def join(self, code: str, nickname: str) -> str:
        """A new voter's secret token."""
        visible = "".join(
            c for c in " ".join(nickname.split()) if unicodedata.category(c)[0] != "C"
        )
        if len(visible) > LONGEST_NICKNAME:
            raise WhichNewerError(f"A nickname has at most {LONGEST_NICKNAME} characters.")
        if (count := self.voters(code)) >= MOST_VOTERS:
            raise WhichNewerError(f"The room is full: it takes {MOST_VOTERS:,} voters.")
        token, name = secrets.token_urlsafe(16), visible.strip() or f"Voter {count + 1}"
        self._change("INSERT INTO voters VALUES (NULL, ?, ?, ?)", code, token, name)
        return token

    def voters(self, code: str) -> int:
        return self.db.execute("SELECT count(*) FROM voters WHERE room = ?", (code,)).fetchone()[0]

    def voter(self, code: str, token: str) -> tuple[int, str] | None:
        """The id and the nickname."""
        query = "SELECT id, nickname FROM voters WHERE room = ? AND token = ?"
        return self.db.execute(query, (code, token)).fetchone()

    def vote(self, code: str, voter: int, number: int, side: int) -> bool:
        """Cast or change a vote. False, and nothing changes, unless that round is open."""
        return self._change(
            "INSERT OR REPLACE INTO votes SELECT ?, current, code, ? FROM rooms "
            "WHERE code = ? AND is_open AND current = ? AND phase = ?",
            *(voter, side, code, number, VOTING),
        )

    def picks(self, voter: int) -> dict[int, tuple[int, int]]:
        """By round, the voter's side and the right one."""
        rows = self.db.execute(
            "SELECT round, side, newer FROM votes JOIN rounds "
            "ON rounds.room = votes.room AND number = round WHERE voter = ?",
            (voter,),
        )
        return {number: (side, newer) for number, side, newer in rows}

    def _rooms(self, clause: str, *values: object) -> list[Room]:
        rounds = "(SELECT count(*) FROM rounds WHERE room = code)"
        return [
            Room(*row) for row in self.db.execute(f"SELECT *, {rounds} FROM rooms {clause}", values)
        ]

    def _change(self, statement: str, *values: object) -> bool:
        with self.db:
            return self.db.execute(statement, values).rowcount > 0
