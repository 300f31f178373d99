"""A card's lookalikes are a part of its sum, and a game never loads their index."""

import pytest

import engine
from engine.explain.lookalikes import phrases
from engine.quiz.cards import dated_cards
from engine.views.game.dealer import Dealer
from engine.views.game.readings import Reader

from .. import invented


@pytest.fixture(scope="module")
def folder(sealed_off, tmp_path_factory):
    folder = tmp_path_factory.mktemp("similar")
    table = invented.papers(300).drop(columns="categories")
    table["id"] = [f"letter-{number}" for number in range(len(table))]
    table["url"] = "https://example.org/" + table["id"]
    target = engine.Target(link="url")
    return engine.train(table, folder / "run", ["tfidf", "lookalikes"], target=target).folder


@pytest.fixture
def run(folder, monkeypatch):
    """The run with half its weight on `lookalikes`, whose index may not be loaded."""
    from engine.daters.lookalikes.dater import LookalikesDater

    monkeypatch.setattr(LookalikesDater, "load", lambda *_: pytest.fail("The index was loaded."))
    return engine.load_run(folder).with_blend({"tfidf": 1, "lookalikes": 1})


def test_a_card_names_its_lookalikes_and_their_part_of_the_sum(run):
    game = Dealer(run, run.weights).game("pairs", {"seed": "1"})
    for card in (card for each in game.rounds for card in each.cards):
        similar, text = card.reading.similar, " ".join(card.words)
        (part,) = (part for part in card.reading.account.parts if part.label == "Lookalikes")
        assert part.amount == pytest.approx((similar.guess - run.average) / 2, abs=0.06)
        assert f"guess by {part.said} years" in similar.vote
        assert similar.said.startswith("reads like these three texts of ")
        for other in similar.texts:
            assert other.when in similar.said
            assert other.address.startswith("https://example.org/")
            assert other.address != card.address
            assert other.phrases
            assert all(phrase in text for phrase in other.phrases)


def test_on_a_text_that_was_not_stored_the_other_daters_decide(run):
    text = "An invented text that no dater has seen, on a robot."
    (card,) = dated_cards(run, run.deck[:1], [text], may_search=False)
    alone = run.scale.within(run.dater("tfidf").predict([text]))[0]
    (reading,) = Reader(run).read([card])
    assert (Reader(run).guess(card), reading.similar) == (pytest.approx(alone), None)
    assert "Lookalikes" not in [part.label for part in reading.account.parts]
    (whole,) = Reader(run.with_blend({"tfidf": 1})).read([card])
    assert reading.tints == whole.tints


def test_a_shared_phrase_stays_within_one_sentence():
    text = "We invent their scaling properties. We show it in Sec. Two."
    assert phrases(text, [(2, 6)]) == ["their scaling properties"]
