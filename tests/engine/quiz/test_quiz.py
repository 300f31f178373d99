import copy

import numpy as np
import pytest

from engine import WhichNewerError, opening
from engine.quiz.dealing import ALL_FIELDS, LEVELS, Settings, deal, gap_range
from engine.quiz.deck import keyword_text
from engine.quiz.themes import present

from ...dealt import rounds_of, who_is_right
from ...invented import abstract_for


def cards(rounds):
    return [card for played in rounds for card in played.cards]


def without_index(run):
    """A game loads no index, so that dater has no say on a text that the run has not stored."""
    return [name for name in run.daters if name != run.searcher]


@pytest.mark.parametrize("level", LEVELS)
def test_every_field_deals_fair_games(shipped, level):
    deck, newer_on_right = shipped.deck, []
    for field in [ALL_FIELDS, *deck["field"].unique()]:
        for seed in range(8):
            rounds = deal(shipped, Settings("", level, field), np.random.default_rng(seed))
            papers = deck.iloc[[paper for left, right, _ in rounds for paper in (left, right)]]
            assert papers["id"].nunique() == 20
            assert field == ALL_FIELDS or set(papers["field"]) == {field}
            assert [band for *_, band in rounds] == LEVELS[level]
            for gap, band in zip(np.diff(papers["target"])[::2], LEVELS[level], strict=True):
                low, high = gap_range(band, shipped.scale)
                assert 2 <= low <= abs(gap) + 1e-6 < high + 1e-6
                newer_on_right.append(gap > 0)
    assert np.mean(newer_on_right) == pytest.approx(0.5, abs=0.07)


def test_a_deck_too_small_says_so(shipped):
    small = copy.copy(shipped)
    small.deck = shipped.deck[:15]
    with pytest.raises(WhichNewerError, match="too few such pairs"):
        deal(small, Settings(""), np.random.default_rng(0))


@pytest.mark.parametrize("seed", "abc")
def test_themed_decks_keep_their_promise(shipped, seed):
    by_opening = shipped.predictions.set_index("id")
    for played in rounds_of(shipped, seed, deck=present(shipped, "fooled")):
        assert not who_is_right(played, shipped.weights)["blend"]
        assert played.confidence(shipped) >= 0.75
        older, newer = (
            by_opening["blend"][c.id] for c in sorted(played.cards, key=lambda c: c.target)
        )
        assert shipped.odds.probability(older, newer) <= 0.25
    for played in rounds_of(shipped, seed, deck=present(shipped, "split")):
        right = who_is_right(played, shipped.weights)
        assert {right[name] for name in shipped.daters} == {True, False}


def test_a_seed_deals_the_same_papers_with_text_or_without(shipped, deck_corpus, monkeypatch):
    without = [card.id for card in cards(rounds_of(shipped, "x"))]
    monkeypatch.setenv("WHICHNEWER_CORPUS", str(deck_corpus))
    assert [card.id for card in cards(rounds_of(shipped, "x"))] == without
    assert [card.id for card in cards(rounds_of(shipped, "y"))] != without


def test_the_daters_see_only_the_keywords_of_a_keyword_card(shipped):
    shown = cards(rounds_of(shipped, "x"))
    assert {card.opening for card in shown} == {None}
    live = shipped.date([keyword_text(card.keywords) for card in shown])
    for name in shipped.daters:  # int8 arithmetic differs a little between processors
        assert [card.guesses[name] for card in shown] == pytest.approx(live[name], abs=0.5)


def test_one_request_a_game_and_the_daters_date_what_it_brings(shipped, api):
    shown = cards(rounds_of(shipped, "x"))
    assert [len(ids) for ids in api.requests] == [20]
    assert [card.opening for card in shown] == [opening(abstract_for(card.id)) for card in shown]
    live = shipped.date([card.opening for card in shown])
    assert [card.guesses for card in shown] == live[without_index(shipped)].to_dict("records")


@pytest.mark.parametrize(
    "text",
    [
        None,
        "An invented text that was written in 2011, as it says itself.",
        "Invented notice: this paper has been withdrawn by its author.",
    ],
)
def test_one_unfit_text_turns_only_its_round_to_keywords(shipped, api, text):
    first = deal(shipped, Settings("x"), Settings("x").generator())[0][0]
    api.texts[shipped.deck["id"][first]] = text
    shown = cards(rounds_of(shipped, "x"))
    assert [card.opening is None for card in shown] == [True] * 2 + [False] * 18


def test_the_model_does_not_read_a_citation_key_that_the_player_cannot(shipped, api):
    first = deal(shipped, Settings("x"), Settings("x").generator())[0][0]
    api.texts[shipped.deck["id"][first]] = "An invented sketch improves on the pie of [CCF02]."
    card = cards(rounds_of(shipped, "x"))[0]
    assert card.opening == "An invented sketch improves on the pie of [ref]."
    assert card.guesses == shipped.date([card.opening])[without_index(shipped)].iloc[0].to_dict()


def test_a_blend_of_one_dater_is_right_when_that_one_is(shipped):
    for played in rounds_of(shipped, "x"):
        right = who_is_right(played, {"tfidf": 3, "encoder": 0})
        assert right["blend"] == right["tfidf"]
