"""The app as the games' host. tests/views has the games, and tests/browser plays them."""

import pytest

from .playing import Player, board


def test_without_the_papers_text_home_starts_on_the_speeches(visit):
    page = Player(visit("home")).page
    assert page["texts"]["run"] == "speeches"
    assert page["notice"] == "Starting with speeches, as the papers' text is not at hand."


@pytest.mark.parametrize("link", [{"run": "arxiv"}, {"seed": "1"}])
def test_whoever_chose_the_papers_gets_keyword_cards_and_the_reason(visit, link):
    player = Player(visit("home", **link))
    assert player.page["texts"]["run"] == "arxiv"
    assert all("WHICHNEWER_OFFLINE" in each["why_keywords"] for each in player.game["rounds"])
    assert len(player.game["rounds"]) == 10


def test_texts_that_come_after_a_deal_are_in_the_next(visit, deck_corpus, monkeypatch):
    assert "*stars*" not in Player(visit("home", seed="9")).words
    monkeypatch.setenv("WHICHNEWER_CORPUS", str(deck_corpus))
    words = Player(visit("home", seed="9")).words
    assert words.count("*stars*. It has two sentences.") == 20
    assert "Cut off" not in words


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"seed": "<b>"}, "A seed is"),
        ({"level": "brutal"}, "no such level"),
        ({"field": "Alchemy"}, "no such field"),
        ({"blend": "tfidf:0"}, "weight"),
    ],
)
def test_a_bad_link_gets_its_cause(visit, link, cause):
    player = Player(visit("quiz", **link))
    assert player.game is None
    assert cause in player.error


def test_a_rerun_does_not_deal_again(visit):
    player = Player(visit("quiz", run="speeches"))
    player.app.session_state["board"] = {
        "request": {"id": repr({"run": "speeches"}), "run": "speeches", "mode": "pairs", "link": {}}
    }
    assert board(player.app.run())["reply"]["game"] == player.game


def test_the_record_knows_every_run(visit):
    page = board(visit("record"))["page"]
    assert [texts["title"] for texts in (page["texts"], *page["others"])] == ["Papers", "Speeches"]
