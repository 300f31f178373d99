"""A room's votes are listed and scored here. No round counts before its answer has been shown."""

import pandas as pd

from ..views.talk.view import Place
from .store import Room, Store

_SIDES: dict[int | None, str] = {0: "A", 1: "B"}
_PLACES = 5


def leaderboard(store: Store, room: Room) -> pd.DataFrame:
    """List each voter's place, nickname and score, the best first. Equal scores share a place.

    Like the slide on show, it leaves out the rounds that come later in the talk.
    """
    votes = every_vote(store, room).dropna(subset=["voter", "right"])
    votes = votes[votes["round"] <= room.current + 1]
    board = (
        votes.groupby(["voter", "nickname"])["right"].sum().astype(int).reset_index(name="score")
    )
    board["place"] = board["score"].rank(method="min", ascending=False).astype(int)
    return board.sort_values(["place", "voter"])[["place", "nickname", "score"]]


def podium(store: Store, room: Room) -> list[Place]:
    """List the best scores, each with all who have it. Hidden nicknames are left out."""
    board = leaderboard(store, room)
    best = board[(board["place"] <= _PLACES) & (board["score"] > 0)]
    return [
        Place(
            place=int(equals["place"].iloc[0]),
            score=int(equals["score"].iloc[0]),
            count=len(equals),
            names=equals["nickname"].tolist() if room.shows_names else [],
        )
        for _, equals in best.groupby("place")
    ]


def every_vote(store: Store, room: Room) -> pd.DataFrame:
    """List each phone's vote and each show of hands. `right` is empty before the reveal."""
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
    pairs = pd.DataFrame(
        [(q.cards[0].id, q.cards[1].id, _SIDES.get(q.model)) for q in store.questions(room.code)],
        index=range(1, room.rounds + 1),
        columns=["id_a", "id_b", "model_side"],
    )
    return table.join(pairs, on="round")
