"""A room's tallies and scores. Nothing here counts a round before its reveal."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from .store import Room, Store

_SIDES: dict[int | None, str] = {0: "A", 1: "B"}


@dataclass(frozen=True)
class Tally:
    """Phones and hands together."""

    votes: tuple[int, int]


def tally(store: Store, code: str, number: int) -> Tally:
    query = "SELECT side, count(*) FROM votes WHERE room = ? AND round = ? GROUP BY side"
    phones, question = dict(store.db.execute(query, (code, number))), store.question(code, number)
    return Tally((phones.get(0, 0) + question.hands_a, phones.get(1, 0) + question.hands_b))


def leaderboard(store: Store, room: Room) -> pd.DataFrame:
    """Columns: place (shared by equals), nickname, score. The best first."""
    votes = every_vote(store, room).dropna(subset=["voter", "right"])
    votes = votes[votes["round"] <= room.revealed]  # as the slide on show counts them
    board = (
        votes.groupby(["voter", "nickname"])["right"].sum().astype(int).reset_index(name="score")
    )
    board["place"] = board["score"].rank(method="min", ascending=False).astype(int)
    return board.sort_values(["place", "voter"])[["place", "nickname", "score"]]


def podium(store: Store, room: Room, places: int = 5) -> list[dict[str, Any]]:
    """A row for each of the best scores, with everybody who has it. Hidden names stay here."""
    board = leaderboard(store, room)
    return [
        {
            "place": int(equals["place"].iloc[0]),
            "score": int(equals["score"].iloc[0]),
            "count": len(equals),
            "names": equals["nickname"].tolist() if room.shows_names else [],
        }
        for _, equals in board[(board["place"] <= places) & (board["score"] > 0)].groupby("place")
    ]


def every_vote(store: Store, room: Room) -> pd.DataFrame:
    """A row for each phone's vote and each show of hands. `right` is empty before the reveal."""
    table = pd.read_sql(
        """SELECT round + 1 AS round, voter, nickname, side, 1 AS votes, side = newer AS "right"
           FROM votes JOIN voters ON voters.id = voter
           JOIN rounds ON rounds.room = votes.room AND number = round WHERE votes.room = :code
           UNION ALL SELECT number + 1, NULL, 'show of hands', 0, hands_a, newer = 0
           FROM rounds WHERE room = :code AND hands_a
           UNION ALL SELECT number + 1, NULL, 'show of hands', 1, hands_b, newer = 1
           FROM rounds WHERE room = :code AND hands_b
           ORDER BY 1, 2""",
        store.db,
        params={"code": room.code},
        dtype={"round": int, "voter": "Int64", "right": "Int64"},
    )
    table["side"] = table["side"].map(_SIDES)
    table["right"] = table["right"].where((table["round"] - 1).isin(room.scored))
    questions = [store.question(room.code, number) for number in range(room.rounds)]
    pairs = pd.DataFrame(
        [(*(card.get("id") for card in q.cards), _SIDES.get(q.model)) for q in questions],
        index=range(1, room.rounds + 1),
        columns=["id_a", "id_b", "model_side"],
    )
    return table.join(pairs, on="round")
