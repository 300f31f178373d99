"""A game as the document that the player is given."""

import re
from dataclasses import replace

import numpy as np
import pytest

import engine
from engine import config, load_run
from engine.quiz import themes
from engine.quiz.deck import by_opening
from engine.quiz.ease import everyday_words
from engine.quiz.opponents import novices
from engine.views.game import cards
from engine.views.game.dealer import Dealer

from .. import invented
from ..dealt import rounds_of
from ..ui.conftest import accuracy


@pytest.fixture(scope="module")
def of_speeches(speeches):
    return Dealer(speeches)


@pytest.fixture(scope="module")
def of_papers(shipped):
    return Dealer(shipped)


def figure(said):
    return float(said.replace("−", "-"))


def test_it_holds_the_seeds_pairs_and_the_models_own_guesses(of_papers, shipped):
    game, dealt = of_papers.game("pairs", {"seed": "42"}), rounds_of(shipped, "42")
    for shown, played in zip(game.rounds, dealt, strict=True):
        guesses = played.guesses(shipped.weights)["blend"]
        assert [card.address for card in shown.cards] == [c.citation.link for c in played.cards]
        assert [card.truth for card in shown.cards] == [card.target for card in played.cards]
        assert [card.guesses["model"] for card in shown.cards] == pytest.approx(guesses)
        assert shown.sureness == f"{min(played.confidence(shipped), 0.99):.0%}"


@pytest.mark.parametrize("seed", ["989830", "1"])
def test_how_did_it_know_adds_up_and_names_no_small_word(of_speeches, seed):
    game = of_speeches.game("pairs", {"seed": seed})
    shown = [card for each in game.rounds for card in each.cards]
    assert len(shown) == 20
    for card in shown:
        account = card.reading.account
        total = figure(account.start) + sum(figure(part.said) for part in account.parts)
        assert total == figure(account.guess) == np.floor(card.guesses["model"])
        named = [part.label.strip("“”").lower().split() for part in account.parts[:3]]
        assert not {words[end] for words in named for end in (0, -1)} & {"and", "of", "the", "i"}


def test_all_other_words_is_what_the_other_words_pull(of_speeches, speeches):
    """It is computed as what is left, and so would hide words that do not add up."""
    text = rounds_of(speeches, "1")[0].cards[0].text
    for name in speeches.trained:
        empty, whole = (dater := speeches.dater(name)).predict(["", text])
        assert dater.hints([text])[0].sum() == pytest.approx(whole - empty, abs=0.05)


def test_a_sum_starts_from_the_average_of_the_training_texts(tmp_path):
    papers = invented.papers().drop(columns="categories")
    papers = papers[(papers["split"] != "tune") | (papers["date"] > "2012")]
    papers.to_csv(tmp_path / "late.csv", index=False)
    run = engine.train(tmp_path / "late.csv", tmp_path / "run", ["tfidf"])
    years = papers.query("split == 'train'")["date"].str[:4].astype(int)
    assert run.average == pytest.approx(years.mean() + 0.5)
    card, _ = Dealer(run).game("pairs", {"seed": "1"}).rounds[0].cards
    assert card.reading.account.start.endswith(str(int(run.average)))


def test_the_encoder_is_a_part_of_its_own(of_papers):
    account = of_papers.game("pairs", {"seed": "1"}).rounds[0].cards[0].reading.account
    assert {"All other words", "Encoder"} <= {part.label for part in account.parts}


def test_each_opponent_is_a_real_model_with_its_measured_accuracy(of_speeches, speeches):
    game, texts = of_speeches.game("pairs", {"seed": "1"}), by_opening(speeches)
    assert [each.key for each in game.opponents] == ["100", "1000", "model"]
    apart = texts["target"].to_numpy()[:, None] - texts["target"].to_numpy() >= 20 - 1e-7
    dealt = [card.text for card in rounds_of(speeches, "1")[0].cards]
    for place, novice in enumerate(novices(speeches)):
        guesses = novice.guesses[texts.index].to_numpy()
        assert game.opponents[place].accuracy == f"{(guesses[:, None] > guesses)[apart].mean():.0%}"
        said = [card.guesses[game.opponents[place].key] for card in game.rounds[0].cards]
        assert said == pytest.approx(novice.dater.predict(dealt))
    assert sorted(shares := [int(each.accuracy[:-1]) for each in game.opponents]) == shares


def test_a_new_game_is_easy_to_read_and_tells_the_models_accuracy_there(of_papers, shipped):
    game = of_papers.game("pairs", {})
    papers = by_opening(shipped)[themes.members(shipped, "readable")]
    share = float(accuracy(papers, papers["blend"])[:-1])
    assert game.link["deck"] == "readable"
    assert "2,000 easy-to-read papers" in game.opponents[-1].strength
    assert f"The model gets {share:.0f}%" in game.opponents[-1].strength


def test_a_chosen_blend_is_the_only_opponent_and_an_imported_one_keeps_its_name(of_papers):
    game = of_papers.game("pairs", {"seed": "1", "blend": "tfidf:100"})
    assert (game.about, len(game.opponents)) == ("Against your blend: 100% TF-IDF", 1)
    run = load_run(config.PROJECT / "tests/stored/run-4-imported")
    game = Dealer(run).game("pairs", {"seed": "1", "blend": f"{run.imported[0]}:100"})
    assert game.opponents[-1].name == run.label(run.imported[0])


def test_options_offer_only_what_can_be_dealt(of_papers):
    offers = of_papers.offers({"deck": "plain", "seed": "1"})
    assert "Astronomy" not in offers.possible["field"]
    assert "hard" in offers.possible["level"]
    link = {"seed": "1", "level": "hard", "deck": "split", "field": "Biology"}
    about = "Hard: 2–6 years apart · An earlier model's parts disagreed · Biology"
    assert of_papers.game("pairs", link).about == about


def test_a_guess_has_the_models_spread_on_a_slider_that_spans_its_range(of_speeches, speeches):
    assert of_speeches.texts().stops[0] == int(speeches.spread.dates[0]) + 0.5
    first = of_speeches.game("guess", {"seed": "7"}).rounds[0]
    (low,), (high,) = speeches.spread.interval(np.array([first.cards[0].guesses["model"]]))
    assert first.spread.note.endswith(f"80% sure of the range {int(low)} to {int(high)}")


def test_a_round_first_played_on_keywords_stays_so(shipped, deck_corpus, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_CORPUS", str(deck_corpus))
    rounds = Dealer(shipped).game("pairs", {"seed": "1"}, as_keywords=[1]).rounds
    assert [each.cards[0].is_keywords for each in rounds[:3]] == [False, True, False]


def test_the_word_game_deals_no_fragments(of_papers, of_speeches):
    terms = {
        card.words[0]
        for dealer in (of_papers, of_speeches)
        for seed in range(40)
        for each in dealer.game("words", {"seed": str(seed)}).rounds
        for card in each.cards
    }
    assert len(terms) > 500
    assert not [term for term in terms if re.search(r"^(posedness|hoc|didn|ve)\b|here's", term)]


def test_a_card_is_text_but_for_its_formulas(shipped, speeches):
    card = rounds_of(speeches, "1")[0].cards[0]
    shown = cards.shown(replace(card, opening="Invented---pages 1--2 <b>"), 0)
    assert (shown.words, shown.markup) == (["Invented—pages", "1–2", "<b>"], {})
    shown = cards.shown(replace(card, opening=r"Invented <b> $x < \text{<i>}$", has_tex=True), 0)
    assert shown.words[1] == "<b>"
    assert shown.markup["2"].startswith("<math")
    assert "<i>" not in shown.markup["2"]


def test_on_papers_the_beginner_is_not_shown_to_beat_a_coin(of_papers):
    assert [each.beats_a_coin for each in of_papers.texts().opponents] == [False, True, True]


def test_a_new_word_game_on_papers_has_everyday_words_only(of_papers):
    link = of_papers.game("words", {}).link
    games = (of_papers.game("words", link | {"seed": str(seed)}) for seed in range(40))
    terms = {card.words[0] for game in games for each in game.rounds for card in each.cards}
    assert len(terms) > 200
    assert all(term.removesuffix("s") in everyday_words() for term in terms)
    assert not {"phys", "koszul"} & terms


def keys_in(*games):
    return {card.key for game in games for each in game.rounds[:10] for card in each.cards}


@pytest.mark.parametrize("mode", ["pairs", "lives", "guess", "words"])
def test_a_new_game_avoids_the_cards_just_seen(of_speeches, mode):
    seen = keys_in(of_speeches.game(mode, {"seed": "1"}))
    for _ in range(4):
        new = keys_in(of_speeches.game(mode, {}, seen=seen))
        assert not new & seen
        seen = new if mode == "words" else seen | new


def test_a_new_game_avoids_keyword_cards_too(of_papers):
    games = [of_papers.game("pairs", {"seed": str(n), "deck": "readable"}) for n in range(6)]
    games.append(of_papers.game("pairs", {}, seen=keys_in(*games)))
    assert not keys_in(games[-1]) & keys_in(*games[:-1])


def test_a_card_is_the_same_in_every_game(of_speeches, speeches):
    links = [{"seed": str(seed), "deck": deck} for seed in range(8) for deck in ("all", "split")]
    games = [Dealer(speeches).game("guess", links[0])]
    games += [of_speeches.game(mode, link) for mode in ("lives", "guess") for link in links]
    shown = [card for game in games for each in game.rounds for card in each.cards]
    by_key = {card.key: card for card in shown}
    assert len(by_key) < len(shown)
    assert all(by_key[card.key] == card for card in shown)
