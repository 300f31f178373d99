import pytest
from streamlit import config as streamlit_config

import engine
from engine.room.store import Store, default_path

from .. import invented
from .conftest import accuracy, text


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def test_the_talk_has_the_runs_figures_and_asks_arxiv_for_nothing(visit, shipped, api):
    slides, test = visit("talk").get("iframe")[0].proto.srcdoc, shipped.papers("test")
    assert f"The blend orders {accuracy(test, test['blend'])} of unseen pairs" in slides
    assert f"to {accuracy(test, test['fast_encoder'])}." in slides
    assert all(f"<span>Lesson {n}</span>" in slides for n in range(1, 6))
    assert api.requests == []


@pytest.fixture
def address():
    yield lambda value: streamlit_config.set_option("server.address", value)
    streamlit_config.set_option("server.address", None)


@pytest.mark.parametrize(("launched", "bound"), [("", "localhost"), ("1", "0.0.0.0"), ("1", None)])
def test_a_hosted_copy_has_no_rooms(visit, home, monkeypatch, address, launched, bound):
    monkeypatch.setenv("WHICHNEWER_ROOMS", launched)
    address(bound)
    app = visit("room")
    assert "exists only there" in text(app)
    assert not app.button
    assert not default_path().exists()


def test_a_room_says_when_it_cannot_keep_votes(visit, home, monkeypatch, address):
    monkeypatch.setenv("WHICHNEWER_ROOMS", "1")
    address("localhost")
    home.write_text("A file in the way, which stops even root.")
    assert "Set WHICHNEWER_HOME" in visit("room").error[0].value.replace("\\", "")


def test_a_game_by_show_of_hands(visit, home, monkeypatch, address):
    monkeypatch.setenv("WHICHNEWER_ROOMS", "1")
    address("localhost")
    app = press(visit("room"), "Play by show of hands")
    with Store(default_path()) as store:
        (room,) = store.rooms()
        questions = [store.question(room.code, n) for n in range(room.rounds)]
    assert room.port is None
    for number, question in enumerate(questions):
        app.number_input[question.newer].set_value(30)
        app.number_input[1 - question.newer].set_value(12).run()
        assert question.cards[0]["when"] not in text(press(app, "Close the vote"))
        assert question.cards[0]["when"] in text(press(app, "Reveal"))
        assert f'Room <b class="right">{"AB"[question.newer]} ✓' in text(app)
        press(app, "Next round" if number < 4 else "See the result")
    assert f"5 to {sum(q.model == q.newer for q in questions)}" in text(app)
    assert room.code in press(app, "Close the room").get("download_button")[0].label


def test_a_run_too_small_for_games_still_gives_a_talk(visit, tmp_path, monkeypatch):
    papers = invented.papers(60)
    papers["abstract"] = [f"An invented pie of {1900 + n}." for n in range(60)]
    papers.to_csv(tmp_path / "few.csv", index=False)
    engine.train(tmp_path / "few.csv", tmp_path / "run", ["tfidf"])
    monkeypatch.setenv("WHICHNEWER_RUN", str(tmp_path / "run"))
    slides = visit("talk").get("iframe")[0].proto.srcdoc
    assert "Lesson 2" in slides
    assert "Your turn" not in slides
    assert "Too few words" in text(visit("words", play="1"))
    assert "too short" in text(visit("date").text_area[0].set_value("A pie.").run())
