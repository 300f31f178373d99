import json
import re
import time
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine import config, load_run
from engine.explain.blend import explain_blend
from engine.quiz import record, themes
from engine.quiz.dealing import Settings, daily
from engine.quiz.game import new_game
from engine.quiz.guessing import deal_guesses
from engine.quiz.word_game import deal_words
from engine.views.tint import shade
from ui.quiz import parts
from ui.text import plain, with_tex

from .conftest import accuracy, figures, text
from .playing import Player


def play_through(player, picks):
    for pick in picks:
        player.answer(pick).go_on()
    return player


def test_a_whole_game(visit, shipped):
    player, game = Player(visit("quiz", seed="42")), new_game(shipped, Settings("42"))
    dates, model = shipped.deck.set_index("id")["date"], 0
    assert not re.search("σ|ridge|blend|TF-IDF", player.words, re.IGNORECASE)
    for number, played in enumerate(game.rounds):
        assert not any(card.id in player.html or card.when in player.html for card in played.cards)
        player.answer(played.newer if number < 8 else 1 - played.newer)
        for card in played.cards:
            assert f"{pd.Timestamp(dates[card.id]):%b %Y}" in player.words
            assert f"https://arxiv.org/abs/{card.id}" in player.html
            assert card.field in player.words
        guesses = played.guesses(shipped.weights)
        chance = shipped.keyword_odds.probability(*guesses["blend"])
        assert f"The model was {min(max(chance, 1 - chance), 0.99):.0%} sure" in player.words
        assert "{:.0f} · {:.0f}".format(*np.floor(guesses["tfidf"])) in player.words
        model += (chance > 0.5) == played.newer
        assert f"You {min(number + 1, 8)} · The model {model}" in player.words
        player.go_on()
    assert f"{max(8, model)} to {min(8, model)}" in player.words
    assert re.search(rf"8/10 me \S+ {model}/10 the model \S*\?seed=42 ", player.words)


def test_the_tints_are_the_opponents_and_say_what_they_account_for(visit, speeches):
    player = Player(visit("quiz", run="speeches", seed="1")).answer(0)
    deadline = time.monotonic() + 60
    while player.is_partial and time.monotonic() < deadline:
        player.move(do="look")
    cards = new_game(speeches, Settings("1")).rounds[0].cards
    left, right = (explain_blend(speeches, card.text).contributions for card in cards)
    tints = re.findall(r'<span style="background:([^"]*)"', player.html)
    newer = max(cards, key=lambda card: card.blended(speeches.weights))
    assert re.search("What most made . sound later: “(.*?)”", player.words)[1] in newer.text
    assert "weighs a text as a whole" in player.words
    assert "% of the vote" in player.words
    assert tints[:-2] == [shade(amount, speeches.scale) for amount in (*left, *right)]
    assert re.search(
        f"tinted words .{{5,20}}{abs(left.sum() - right.sum()):.1f} years", player.words
    )


def test_a_new_game_is_easy_to_read_and_tells_the_models_accuracy_there(visit, shipped):
    player = Player(visit("quiz")).answer(0)
    assert player.link["deck"] == "plain"
    papers = themes.by_opening(shipped)[themes.members(shipped, "plain")]
    figure = float(accuracy(papers, papers["blend"])[:-1])
    assert (
        f"400 easy-to-read papers, which it never saw in training, the model is right {figure:.0f}%"
        in player.words
    )


def test_keyword_cards_say_why_and_how(visit):
    player = Player(visit("quiz"))
    assert player.html.count('class="words terms"') == 2
    assert "WHICHNEWER_OFFLINE" in player.words
    assert "whichnewer fetch --deck" in player.words


def test_without_the_papers_text_home_starts_on_the_speeches(visit, deck_corpus, monkeypatch):
    player = Player(visit("home"))
    assert "State of the Union" in player.words
    assert "the papers' text is not at hand." in player.words
    assert "WHICHNEWER" not in player.words
    for link in ({"run": "arxiv"}, {"seed": "1"}):
        assert "keyword cards" in Player(visit("home", **link)).words
    monkeypatch.setenv("WHICHNEWER_CORPUS", str(deck_corpus))
    words = Player(visit("home")).words
    assert words.count("*stars*. It has two sentences.") == 2
    assert not re.search("Cut off|keyword cards|not at hand", words)


def test_no_game_is_lost_to_another_and_none_needs_the_server_to_remember(visit):
    first = play_through(Player(visit("quiz", seed="42")), [0, 1])
    board = first.html
    first.tap("New").answer(0).tap("Daily").answer(1)
    assert first.link == {"seed": daily().seed, "deck": "plain"}
    mistyped = Player(visit("quiz", seed="4 2"), first.games.values())
    assert "cannot be dealt" in mistyped.words
    assert mistyped.link == first.link
    assert Player(visit("quiz", seed="42"), mistyped.games.values()).html == board


def test_play_after_a_finished_game_deals_a_new_one(visit):
    player = play_through(Player(visit("quiz", **{"seed": daily().seed})), [0] * 10)
    assert "Daily streak: 1 day." in player.words
    assert "Tap the newer one" in Player(visit("quiz"), player.games.values()).words


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_game_goes_on(visit, shipped, version):
    stored = json.loads((config.PROJECT / f"tests/stored/game-{version}.json").read_bytes())
    player = Player(visit("home"), [stored])
    rounds = new_game(shipped, Settings("1")).rounds
    score = sum(played.newer == pick for played, pick in zip(rounds, [0, 1, 1], strict=False))
    assert player.link == {"seed": "1"}
    assert "Round 4 of 10" in player.html
    assert f"You {score} ·" in player.words


def test_new_follows_the_visitors_blend_and_the_ending_offers_the_daily_game(visit):
    player = Player(visit("quiz", seed="1", blend="tfidf:100"))
    assert "Against your blend" in player.words
    assert "blend" not in player.tap("New").link
    play_through(player, [0] * 10).tap("Play today&#x27;s daily game")
    assert player.link["seed"] == daily().seed


def test_an_imported_opponent_keeps_its_name(visit, monkeypatch):
    run = load_run(config.PROJECT / "tests/stored/run-4-imported")
    monkeypatch.setenv("WHICHNEWER_RUN", str(run.folder))
    player = Player(visit("quiz", seed="1", blend=f"{run.imported[0]}:100")).answer(0)
    assert f"· {run.label(run.imported[0])} " in player.words


def test_a_guess_adds_up_as_shown_on_a_slider_that_spans_the_models_range(visit, speeches):
    player = Player(visit("guess", run="speeches", seed="7"))
    assert f"<span>{int(speeches.spread.dates[0])}</span>" in player.html
    words = player.answer(1850.5).words
    truth = int(re.search(r"Truth (\d+) You", words)[1])
    assert f"You missed by {abs(truth - 1850)} years" in words


def test_a_plain_card_shows_dashes(speeches):
    card = new_game(speeches, Settings("1")).rounds[0].cards[0]
    shown = parts.words(replace(card, opening="Invented---pages 1--2"), speeches.scale)
    assert "<span>Invented—pages</span> <span>1–2</span>" in shown


def test_answers_that_could_be_a_coins_get_no_curve(visit):
    player = Player(visit("quiz", run="speeches", seed="1"))
    rounds = new_game(load_run("speeches"), Settings("1")).rounds
    play_through(player, [played.newer ^ (n % 2) for n, played in enumerate(rounds)])
    app = Player(visit("record", run="speeches"), player.games.values()).app
    assert "cannot be measured yet" in text(app)
    drawn = [trace for trace in figures(app)[0].data if trace.visible is not False]
    assert [trace.mode for trace in drawn if trace.name == "You"] == ["markers"]


def test_options(visit):
    player = Player(visit("quiz")).tap("Options")
    assert "disabled>Astronomy" in player.html
    for label in ("Its parts disagree", "Hard: 2–6 years apart", "Biology", "Deal a new game"):
        player.tap(label)
    assert "Hard: 2–6 years apart · Its parts disagree · Biology" in player.words
    assert player.answer(0).words.count("Biology · arXiv") == 2
    assert player.tap("New").link.items() >= {"field": "Biology", "deck": "split"}.items()


@pytest.mark.parametrize(
    "link", [{"seed": "<b>"}, {"level": "brutal"}, {"field": "Alchemy"}, {"blend": "tfidf:0"}]
)
def test_a_bad_link_gets_a_message_and_a_game(visit, link):
    player = Player(visit("quiz", **link))
    assert "cannot be dealt" in player.words
    assert player.html.count('<button class="card"') == 2


def test_guess_the_year_ends_by_blending_the_player_with_the_model(visit, speeches):
    player = Player(visit("guess", run="speeches", seed="7"))
    cards = [hand.cards[0] for hand in deal_guesses(speeches, Settings("7"))]
    truth, model = np.array([(card.target, card.blended(speeches.weights)) for card in cards]).T
    yours = (2 * truth - model).clip(1800, 2010)  # as far off, on the other side
    for pick, guess in zip(yours, model, strict=True):
        (low,), (high,) = speeches.spread.interval(np.array([guess]))
        assert f"80% from {int(low)} to {int(high)}" in player.answer(pick).words
        player.go_on()
    its, both, mine = (np.abs(each - truth).mean() for each in (model, (model + yours) / 2, yours))
    assert "Together, you beat both" in player.words
    assert re.search(
        r"Rounds won: You \d · The model \d .* The model alone You alone", player.words
    )
    assert f"{its:.1f} The model {both:.1f} Half and half {mine:.1f} You" in player.words
    assert "by more than luck" not in player.words


def test_a_whole_word_game(visit, shipped):
    player, dates = Player(visit("words", play="1", seed="3")), shipped.words.facts["date"]
    for number, pair in enumerate(deal_words(shipped.words, 2, Settings("3").generator())):
        assert "<svg" not in player.html
        newer = int(dates[pair[1]] > dates[pair[0]])
        player.answer(newer if number < 7 else 1 - newer).answer(newer)  # the second is too late
        assert f"“{pair[newer]}” is newer" in player.words
        assert player.html.count("<svg") == 2
        player.go_on()
    assert "You got 7 of 10" in player.words
    assert player.tap("Play again").link != {"seed": "3"}


def test_you_as_a_model(visit, speeches):
    assert "Answer 10 more" in text(Player(visit("record", run="speeches")).app)
    rounds = new_game(speeches, Settings("1")).rounds
    right = np.arange(10) != 9
    picks = [
        played.newer if good else 1 - played.newer
        for played, good in zip(rounds, right, strict=True)
    ]
    games = play_through(Player(visit("quiz", run="speeches", seed="1")), picks).games.values()
    player = Player(visit("record", run="speeches"), games)
    sigma = record.sigma(np.array([played.gap for played in rounds]), right, speeches.scale.min_gap)
    page = text(player.app)
    assert f"Yours is **{sigma.value:.1f} years** (95% interval {sigma.low:.1f} to" in page
    assert "luck could explain" in page
    assert {trace.name for trace in figures(player.app)[0].data} == {None, "You", "The model"}
    assert 'href="quiz?seed=1"' in player.html
    assert re.search(r"Quiz, \w+ \d+: (won|drawn|lost) 9–\d", player.words)
    assert "Answer 10 more" in text(Player(visit("record", run="arxiv"), games).app)


@pytest.mark.parametrize("name", ["shuffled_run", "smallest_run", "rating_run"])
@pytest.mark.parametrize(("page", "pick"), [("quiz", 0), ("guess", 3)])
def test_other_runs_play_to_the_end_and_claim_nothing(
    visit, request, monkeypatch, name, page, pick
):
    run = request.getfixturevalue(name)
    monkeypatch.setenv("WHICHNEWER_RUN", str(run.folder))
    player, seen = Player(visit(page, seed="1")), []
    while "Play again" not in player.words:
        seen += [player.answer(pick).words, player.go_on().words]
    summary = Player(visit("record"), player.games.values())
    words = " ".join([*seen, summary.words, *(each.value for each in summary.app.markdown)])
    assert not re.search(r"∞|n/a|\bnan\b|100% sure|by more than luck", words)
    assert run.scale.is_date or not re.search(r"\b(years?|newer|older|dates?)\b", words)


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        (r"An \emph{invented $x_1$} {\it pie}, 5\%", r"An invented $x_1$ pie\, 5\%"),
        (r"\[ a \] and $$b$$", "$a $ and $b$"),
        (r"Broken $\frac{a$ and $b", r"Broken \$\\frac\{a\$ and \$b"),
        ("$5 or $10", r"\$5 or \$10"),
    ],
)
def test_tex(source, markdown):
    assert with_tex(source).replace("\u2060", "") == markdown


def test_plain_text_is_escaped():
    assert plain("# <b>*a*</b>") == r"\# \<b\>\*a\*\<\/b\>"
