import shutil
from pathlib import Path

import numpy as np
import pytest
from streamlit import config as streamlit_config
from streamlit.testing.v1 import AppTest

import engine
from engine.quiz.word_game import WordPool
from engine.room.store import Store, default_path

from .. import invented
from ..engine.room.test_room import opened
from .conftest import accuracy, text
from .date_box import typed
from .live import presentation, slide_words


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def test_the_talk_has_the_runs_figures_and_asks_arxiv_for_nothing(visit, shipped, api):
    slides, test = slide_words(visit("talk")), shipped.held_out("test")
    assert f"The model orders {accuracy(test, test['blend'])} of unseen pairs" in slides
    assert f"to\n{accuracy(test, test['recipe_encoder'])}." in slides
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
    assert "on your own computer" in text(app)
    assert not app.button
    assert presentation(visit("talk"))["line"] is None
    assert not default_path().exists()


def test_a_room_says_when_it_cannot_keep_votes(visit, home, monkeypatch, address):
    monkeypatch.setenv("WHICHNEWER_ROOMS", "1")
    address("localhost")
    home.write_text("A file in the way, which stops even root.")
    assert "Set WHICHNEWER_HOME" in visit("room").error[0].value.replace("\\", "")


@pytest.fixture
def at_home(home, monkeypatch, address):
    monkeypatch.setenv("WHICHNEWER_ROOMS", "1")
    address("localhost")


def test_a_game_by_show_of_hands_opens_no_port(visit, at_home):
    app = visit("room")
    app.segmented_control[-1].set_value("hard")
    slides = presentation(press(app, "Play by show of hands"))
    with Store(default_path()) as store:
        (room,) = store.rooms()
        questions = store.questions(room.code)
    assert room.port is None
    assert app.query_params["room"] in (room.code, [room.code])
    assert [slide["part"] for slide in slides["slides"]] == [
        *["voting", "closed", "revealed"] * 5,
        *["score", "hall"],
    ]
    assert all(question.gap < 6 for question in questions)
    dates = [question.cards[0].when for question in questions]
    assert [each["cards"][0]["when"] for each in slides["rounds"]] == dates


def open_page(name):
    app = AppTest.from_file(engine.config.PROJECT / "streamlit_app.py", default_timeout=60)
    return app.run().switch_page(f"pages/{name}.py").run()


def test_another_runs_room_does_not_take_over_and_every_room_has_its_votes(at_home):
    with Store(default_path()) as store:
        codes = [opened(store, 1, run="/runs/ease").code for _ in range(7)]
    app = open_page("room")
    assert not presentation(app)
    assert "Go on with it" not in [button.label for button in app.button]
    assert [option[:6] for option in app.selectbox[0].options] == codes[::-1]
    app.button(key=f"sure-{codes[0]}").click().run()
    with Store(default_path()) as store:
        assert [bool(room.is_open) for room in store.rooms()] == [True] * 6 + [False]


def test_a_room_of_schema_1_goes_on_when_asked(at_home, home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "home", home)
    app = open_page("room")
    assert not presentation(app)
    slides = presentation(press(app, "Go on with it"))["slides"]
    assert [slide["part"] for slide in slides].count("revealed") == 2


def test_a_fault_in_the_talk_is_named_and_a_saved_change_shows(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_TALK", str(file := tmp_path / "mine.md"))
    file.write_text("# Hello\n\n{{ acuracy }}")
    app = visit("talk")
    assert "mine.md, line 3" in app.error[0].value.replace("\\", "")
    file.write_text("# Mended")
    assert "<h1>Mended</h1>" in slide_words(app.run())


def test_a_run_of_few_short_texts_still_gives_a_talk(visit, tmp_path, monkeypatch):
    papers = invented.papers(60)
    papers["abstract"] = [f"An invented pie of {1900 + n}." for n in range(60)]
    papers.to_csv(tmp_path / "few.csv", index=False)
    run = engine.train(tmp_path / "few.csv", tmp_path / "run", ["tfidf"])
    monkeypatch.setenv("WHICHNEWER_RUN", str(tmp_path / "run"))
    slides = slide_words(visit("talk"))
    assert "Lesson 1" in slides
    assert "An invented pie of" in slides
    assert "An invented pie of 19" not in slides  # the year would give the vote away
    with pytest.raises(engine.WhichNewerError, match="Too few words"):
        WordPool(run.words, run.scale.min_gap).deal(np.random.default_rng(0))
    assert "too short" in text(typed(visit("date"), "A pie."))
