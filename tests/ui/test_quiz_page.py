import re

import pandas as pd
import pytest

from engine.quiz.dealing import Settings, daily
from engine.quiz.game import new_game
from ui.text import plain, with_tex

from .conftest import figures, text


def score(app, name):
    return int(re.search(rf'data-name="{name}".*?<b>(\d+)</b>', text(app))[1])


def seed(app):
    return app.session_state["link"]["seed"]


def test_a_whole_game(visit, shipped):
    app, game = visit("quiz", seed="42"), new_game(shipped, Settings("42"))
    dates = shipped.deck.set_index("id")["date"]
    for number, played in enumerate(game.rounds):
        assert f"Round {number + 1} of 10" in text(app)
        side = played.newer if number < 8 else 1 - played.newer
        app.button(key=f"pick-{side}-{number}").click().run()
        for card in played.cards:
            assert f"{pd.Timestamp(dates[card.id]):%b %Y}" in text(app)
            assert f"https://arxiv.org/abs/{card.id}" in text(app)
            assert card.field in text(app)
        chance = shipped.keyword_odds.probability(*played.guesses(shipped.weights)["blend"])
        assert f"The blend was {min(max(chance, 1 - chance), 0.99):.0%} sure" in text(app)
        assert list(figures(app)[0].data[3].x) == [card.guesses["tfidf"] for card in played.cards]
        app.button(key=f"next-{number}").click().run()
    assert score(app, "you") == 8
    for name in shipped.daters:
        pairs = (sorted(played.cards, key=lambda card: card.target) for played in game.rounds)
        assert score(app, name) == sum(a.guesses[name] < b.guesses[name] for a, b in pairs)
    assert list(figures(app)[0].data[0].text) == ["1/3", "4/4", "3/3"]
    assert "8/10 me" in app.code[0].value
    assert app.code[0].value.endswith("?seed=42")


def test_keyword_cards_say_why_and_how(visit):
    page = text(visit("quiz"))
    assert page.count('<ul class="keywords">') == 2
    assert "WHICHNEWER_OFFLINE" in page
    assert "whichnewer fetch --deck" in page


def test_openings_from_a_corpus(visit, deck_corpus, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_CORPUS", str(deck_corpus))
    page = text(visit("quiz"))
    assert page.count("on $α^2$ and <b>*stars*</b>. It has two sentences.") == 2
    assert "Cut off" not in page
    assert "keyword cards" not in page


def test_a_visit_to_another_page_keeps_the_game(visit):
    app = visit("quiz", seed="42").button(key="pick-0-0").click().run()
    app.button(key="next-0").click().run()
    app.query_params.clear()
    app.switch_page("pages/home.py").run().switch_page("pages/quiz.py").run()
    assert "Round 2 of 10" in text(app)
    assert seed(app) == "42"


def test_daily_game_and_options(visit):
    app = visit("quiz").button(key="daily").click().run()
    assert seed(app) == daily().seed
    app.radio[0].set_value("hard")
    app.radio[1].set_value("split")
    app.selectbox[0].set_value("Biology")
    next(button for button in app.button if button.label == "Deal a new game").click().run()
    assert "Hard: 2–6 years apart · Biology · The daters disagree" in text(app)
    assert text(app.button(key="pick-0-0").click().run()).count("Biology (q-bio") == 2


@pytest.mark.parametrize(
    "link", [{"seed": "<b>"}, {"level": "brutal"}, {"field": "Alchemy"}, {"blend": "tfidf:0"}]
)
def test_a_bad_link_gets_a_message_and_a_game(visit, link):
    app = visit("quiz", **link)
    assert "cannot be dealt" in app.warning[0].value
    assert "Round 1 of 10" in text(app)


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
