"""The page Make your own, from files to a game to hand out. All texts are invented."""

import pytest
import streamlit as st

import engine
from engine import config
from engine.making import limits
from ui import desk
from ui.making import jobs

from .. import saved_as
from .conftest import text


def bring(app, years, *others):
    files = [(f"{year} to Anna.txt", "\n\n".join(saved_as.paragraphs(year))) for year in years]
    files = [(name, content.encode(), "text/plain") for name, content in (*files, *others)]
    app.file_uploader[0].set_value(files).run()


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def make(app, own_desk):
    press(app, "Make the game")
    if training := own_desk.draft.training:
        training.wait()
    app.run()
    assert not app.exception and not app.error


@pytest.fixture
def own_computer(monkeypatch, tmp_path):
    monkeypatch.setenv("WHICHNEWER_HOME", str(tmp_path))
    monkeypatch.setattr(config, "is_own_computer", lambda address: True)


def test_on_ones_own_computer_a_game_is_made_mended_kept_and_deleted(visit, own_computer):
    app = visit("make")
    undated = ("torn.txt", "\n\n".join(saved_as.paragraphs(1870, seed=1)))
    bring(app, range(1800, 1900, 5), undated, ("scan.png", "?"))
    assert "**20 with a date**, and **1 without**" in text(app)
    assert "**scan.png**: a picture" in text(app)
    make(app, desk.desk())
    assert "On 4 documents that it had not read" in text(app)
    assert abs(int(app.dataframe[-1].value["Guess"].item()) - 1870) < 25

    [game] = desk.games().values()
    app.checkbox[0].uncheck().run()
    app.text_input[0].set_value("Letters home").run()
    assert "You have struck out 1." in text(app)
    assert (game.title, game.cards()["struck"].sum()) == ("Letters home", 1)
    assert not game.cards()["caption"].any()
    next(box for box in app.selectbox if "Caption" in box.label).set_value(
        "The document's name"
    ).run()
    assert "1805 to Anna" in app.checkbox[1].label.replace("\\", "")

    struck = game.cards().query("struck")["id"].item()
    assert struck not in set(engine.load_run(game.folder).deck["id"])
    press(app, "Prepare the file")
    page = app.session_state["make-export.html"][1].decode()
    assert "<title>Letters home" in page and app.get("download_button")

    st.cache_resource.clear()  # as after a restart
    for page in ("quiz", "results", "make"):
        app = visit(page, run=game.folder.name)
        assert not app.error and not app.warning
    press(app, "Delete this game")
    assert not game.folder.exists() and not app.warning
    assert not (config.home() / "fits").exists()


def test_a_hosted_game_is_its_makers_alone_and_goes_when_they_do(visit):
    app = visit("make")
    bring(app, (1215, 1800, 1820))
    press(app, "Make the game")
    assert "needs 4 dated documents" in app.error[0].value
    bring(app, [1840])
    own_desk = app.session_state["desk"]
    make(app, own_desk)
    assert "without an opponent" in text(app) and "from 4 documents" in text(app)
    stranger = visit("make", run="my-game")
    assert "My game" in text(app) and "My game" not in text(stranger) and not stranger.checkbox
    bring(app, [1860])
    assert "lacks your changes" in app.warning[-1].value
    assert "Prepare the file" not in [button.label for button in app.button]
    assert not app.switch_page("pages/results.py").run().exception
    assert not app.get("plotly_chart") and not app.metric
    own_desk.clear()
    assert not own_desk.home.exists()


def test_a_file_that_comes_during_training_is_not_taken_to_be_in_the_game(visit):
    app = visit("make")
    bring(app, range(1800, 1840, 10))
    press(app, "Make the game")
    bring(app, [1860])
    if training := app.session_state["desk"].draft.training:
        training.wait()
    assert "from 4 documents" in text(app.run())
    assert "lacks your changes" in app.warning[-1].value


def test_a_row_keeps_its_name_when_another_table_is_added(visit):
    app = visit("make")
    bring(app, (), ("letters.csv", "text,year\nA private letter to Anna.,1850\n"))
    bring(app, (), ("diary.csv", "text,year\nA public notice of a fair.,1900\n"))
    shown = app.dataframe[0].value.set_index("Document")["First words"]
    assert shown["row 2"] == "A private letter to Anna." and len(shown) == 2


def test_a_busy_app_says_so_and_keeps_the_files(visit):
    app = visit("make")
    bring(app, range(1800, 1840, 10))
    with jobs.turn(limits.HOSTED), jobs.turn(limits.HOSTED):
        press(app, "Make the game")
    assert "busy" in app.error[0].value and "4 with a date" in text(app)
    press(app, "Make the game")
    own_desk = app.session_state["desk"]
    training = own_desk.draft.training
    press(app, "Stop")
    assert not training.is_running and "4 with a date" in text(app)
    assert "You stopped it" in text(app)
