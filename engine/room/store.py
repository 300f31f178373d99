"""Rooms and their votes in SQLite. The app and the phones' server share nothing else."""

import json
import math
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Self

import regex

from .. import config
from ..errors import WhichNewerError
from .words import PHONE, fill, worded

SCHEMA_VERSION = 3
LOBBY, VOTING, CLOSED, REVEALED, OVER = "lobby", "voting", "closed", "revealed", "over"
MOST_VOTERS = 2000
LONGEST_NICKNAME = 20
_CODE_LETTERS, _CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6
# Joiners hold an emoji or a Persian word together, and tags make Scotland's flag. Others only hide.
_UNSEEN = regex.compile(
    r"(?<!\S)\p{Cf}+|[\p{Cc}\p{Cf}\p{Cs}\p{Co}--\u200c\u200d\U000e0020-\U000e007f]", regex.V1
)
_LONGEST_EMOJI = 10  # code points
_SCHEMA_1 = """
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
"""
_SCHEMA_2 = """
ALTER TABLE rooms ADD COLUMN run TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN talk TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN shows_names INTEGER NOT NULL DEFAULT 1;
ALTER TABLE rooms ADD COLUMN words TEXT NOT NULL DEFAULT '{}';
ALTER TABLE rounds ADD COLUMN gap REAL;
"""
_SCHEMA_3 = """
ALTER TABLE rooms ADD COLUMN most_revealed INTEGER NOT NULL DEFAULT 0;
UPDATE rooms SET most_revealed = current + (phase IN ('revealed', 'over'));
"""
_UPGRADES = (_SCHEMA_1, _SCHEMA_2, _SCHEMA_3)


@dataclass(frozen=True)
class Question:
    """`model` is the blend's pick. Of a card, a phone gets `text`, and later `when`."""

    cards: Sequence[dict[str, Any]]
    newer: int
    model: int | None
    confidence: float
    hands_a: int = 0
    hands_b: int = 0
    gap: float | None = None
    """None in a room of schema 1."""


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
    run: str
    """The run's folder; empty in a room of schema 1."""
    talk: str
    """What stands for a talk's pairs; empty in a room of the Room page."""
    shows_names: bool
    words: dict[str, str]
    """Those that replace the phones' own."""
    most_revealed: int
    """The most that `revealed` has been."""
    rounds: int

    @property
    def wording(self) -> dict[str, str]:
        """All that its phones say."""
        return worded(PHONE, self.words, comparative=self.comparative)

    @property
    def revealed(self) -> int:
        """How many answers come before this point of the game."""
        return self.current + (self.phase in (REVEALED, OVER))

    @property
    def scored(self) -> set[int]:
        """The rounds that count. Going back takes out only the one whose answer it hides."""
        hidden = {self.current} if self.phase in (VOTING, CLOSED) else set()
        return set(range(self.most_revealed)) - hidden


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
            if version < SCHEMA_VERSION:
                self._upgrade()
        except sqlite3.Error as error:
            raise WhichNewerError(f"Cannot open the votes in {path}: {error}.") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def open_room(
        self,
        questions: Sequence[Question],
        comparative: str,
        port: int | None,
        run: str = "",
        talk: str = "",
    ) -> Room:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        rows = [(code, n, json.dumps(q.cards), *astuple(q)[1:]) for n, q in enumerate(questions)]
        with self.db:
            self.db.execute(
                "INSERT INTO rooms (code, is_open, port, comparative, current, phase, run, talk) "
                "VALUES (?, 1, ?, ?, 0, ?, ?, ?)",
                (code, port, comparative, LOBBY if port else VOTING, run, talk),
            )
            self.db.executemany("INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        return self.room(code)

    def close_room(self, code: str) -> None:
        self._change("UPDATE rooms SET is_open = 0 WHERE code = ?", code)

    def room(self, code: str) -> Room:
        return self._rooms("WHERE code = ?", code)[0]

    def rooms(self) -> list[Room]:
        """The latest first."""
        return self._rooms("ORDER BY rowid DESC")

    def question(self, code: str, number: int) -> Question:
        cards, *rest = self.db.execute(
            "SELECT cards, newer, model, confidence, hands_a, hands_b, gap FROM rounds "
            "WHERE room = ? AND number = ?",
            (code, number),
        ).fetchone()
        return Question(json.loads(cards), *rest)

    def move(self, code: str, number: int, phase: str) -> None:
        """Put an open room at any point of its game, on or back. Every vote stays."""
        self._change(
            "UPDATE rooms SET current = ?, phase = ?, most_revealed = max(most_revealed, ?) "
            "WHERE code = ? AND is_open",
            *(number, phase, number + (phase in (REVEALED, OVER)), code),
        )

    def set_hands(self, code: str, number: int, for_a: int, for_b: int) -> None:
        """A show of hands, which counts beside the phones' votes."""
        statement = "UPDATE rounds SET hands_a = ?, hands_b = ? WHERE room = ? AND number = ?"
        self._change(statement, for_a, for_b, code, number)

    def set_port(self, code: str, port: int) -> None:
        self._change("UPDATE rooms SET port = ? WHERE code = ?", port, code)

    def set_words(self, code: str, words: Mapping[str, str]) -> None:
        self._change("UPDATE rooms SET words = ? WHERE code = ?", json.dumps(words), code)

    def show_names(self, code: str, shown: bool) -> None:
        self._change("UPDATE rooms SET shows_names = ? WHERE code = ?", shown, code)

    def join(self, code: str, nickname: str) -> str:
        """A new voter's secret token."""
        visible = _UNSEEN.sub("", " ".join(nickname.split()))
        words = self.room(code).wording
        letters = regex.findall(r"\X", visible)  # a tower of accents counts as several
        if sum(math.ceil(len(each) / _LONGEST_EMOJI) for each in letters) > LONGEST_NICKNAME:
            raise WhichNewerError(fill(words["long_nickname"], count=LONGEST_NICKNAME))
        if (count := self.voters(code)) >= MOST_VOTERS:
            raise WhichNewerError(fill(words["full"], count=MOST_VOTERS))
        token, name = (
            secrets.token_urlsafe(16),
            visible.strip() or fill(words["voter"], number=count + 1),
        )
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

    def played(self, code: str) -> set[int]:
        """The rounds in which anybody voted, by phone or by hand."""
        query = """SELECT number FROM rounds WHERE room = :code AND (hands_a OR hands_b
                   OR EXISTS (SELECT 1 FROM votes WHERE votes.room = :code AND round = number))"""
        return {number for (number,) in self.db.execute(query, {"code": code})}

    def picks(self, voter: int) -> dict[int, tuple[int, int]]:
        """By round, the voter's side and the right one."""
        rows = self.db.execute(
            "SELECT round, side, newer FROM votes JOIN rounds "
            "ON rounds.room = votes.room AND number = round WHERE voter = ?",
            (voter,),
        )
        return {number: (side, newer) for number, side, newer in rows}

    def _upgrade(self) -> None:
        """All or nothing, and once, even if two processes come at it together."""
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            (version,) = self.db.execute("PRAGMA user_version").fetchone()
            for statement in "".join(_UPGRADES[version:]).split(";"):
                self.db.execute(statement)
            self.db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _rooms(self, clause: str, *values: object) -> list[Room]:
        rounds = "(SELECT count(*) FROM rounds WHERE room = code) AS rounds"
        cursor = self.db.execute(f"SELECT *, {rounds} FROM rooms {clause}", values)
        names = [column[0] for column in cursor.description]
        rows = (dict(zip(names, row, strict=True)) for row in cursor)
        return [Room(**row | {"words": json.loads(row["words"])}) for row in rows]

    def _change(self, statement: str, *values: object) -> bool:
        with self.db:
            return self.db.execute(statement, values).rowcount > 0
