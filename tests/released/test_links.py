"""Released links deal the same cards in every mode, whatever weights the runs have now.

A game's check is the fingerprint by which a result link knows its cards, so these also count.
"""

import json
from pathlib import Path

import pytest

from engine.views.game.dealer import Dealer

PINNED = json.loads(Path(__file__).with_name("links.json").read_bytes())


@pytest.mark.parametrize(("name", "fixture"), [("arxiv", "shipped"), ("speeches", "speeches")])
def test_a_released_link_deals_the_cards_that_it_dealt(request, name, fixture):
    dealer = Dealer(request.getfixturevalue(fixture), online=False)
    for pinned in (each for each in PINNED if each["run"] == name):
        game = dealer.game(pinned["mode"], pinned["link"])
        first = [card.when for card in game.rounds[0].cards]
        assert {"run": name, "mode": game.mode, "link": game.link, "check": game.check} | {
            "first": first
        } == pinned


def test_saved_games_belong_to_the_decks_that_they_did(shipped, speeches):
    stored = Path(__file__).parents[1] / "stored"
    of_papers = json.loads((stored / "game-2.json").read_bytes())
    of_speeches, *_ = json.loads((stored / "games-2-speeches.json").read_bytes()).values()
    assert Dealer(shipped).texts().deck == of_papers["deck"]
    assert Dealer(speeches).texts().deck == of_speeches["deck"]
