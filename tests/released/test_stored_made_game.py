"""A game that was made in the app from four invented letters, as it was stored."""

from pathlib import Path

import engine
from engine.making.games import games_in

STORED = Path(__file__).parents[1] / "stored"


def test_a_made_game_opens_with_its_title_its_captions_and_its_struck_card():
    game = games_in(STORED)["made-1"]
    run = engine.load_run(game.folder)
    assert (game.title, run.has_model) == ("Invented letters", False)
    assert set(game.cards()["id"]) - set(run.deck["id"]) == {"1800 letter.txt#1"}
    assert run.source.cite(run.deck.iloc[0]).caption == "1800 letter"
