"""A dater and a source from outside the engine reach every page; one app serves several runs."""

import shutil

import pytest
from streamlit.testing.v1 import AppTest

import engine
from engine import daters, sources
from engine.training.recipes import RECIPES
from engine.views.theme import colour

from .. import toy_dater, toy_source
from .conftest import text
from .playing import Player
from .test_own_runs import PAGES, seen


@pytest.fixture(scope="module")
def toy_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    toy_source.SHELF.to_csv(folder / "shelf.csv", index=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(daters.REGISTRY, "letter", toy_dater.ENTRY)
        patch.setitem(sources.REGISTRY, "scrolls", toy_source.ScrollSource)
        patch.setenv("WHICHNEWER_RUN", str(folder / "run"))
        yield engine.train(folder / "shelf.csv", folder / "run", ["tfidf", "letter"])


@pytest.mark.parametrize("name", sorted(PAGES))
def test_every_page_shows_them(visit, toy_run, name):
    app = visit(name)
    assert not app.error
    assert "With thanks to an invented library." in text(app)
    words = seen(app, name)
    assert "arxiv" not in words.lower()
    assert "paper" not in words.lower()
    if name not in (
        "room",
        "teaching",
        "words",
        "lab",
        "confidence",
        "record",
        "classroom",
    ):  # these name no dater
        assert "Letter Q" in words + "".join(c.proto.json for c in app.get("bidi_component"))


def test_the_reveal_has_the_sources_caption_and_link(visit, toy_run):
    words = Player(visit("quiz", seed="1")).words
    assert words.count("https://library.example/scroll-") == words.count("Shelf mark") == 20
    assert not (toy_run.folder / "texts.parquet").exists()


def test_a_further_dater_has_its_own_colour_and_changes_no_default(toy_run):
    assert len({colour(name) for name in daters.REGISTRY}) == len(daters.REGISTRY) == 9
    assert RECIPES["fast"].daters(None, {}) == ["tfidf", "encoder", "lookalikes"]


def test_a_table_of_text_and_date_is_not_taken_for_arxiv(visit, tiny_run, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_RUN", str(tiny_run.folder))
    words = seen(visit("quiz"), "quiz").lower()
    assert "two texts" in words
    assert "arxiv" not in words
    assert "paper" not in words


def test_a_folder_of_runs_gets_a_switch(visit, tiny_run, number_run, tmp_path, monkeypatch):
    for name, run in {"dates": tiny_run, "ease": number_run}.items():
        shutil.copytree(run.folder, tmp_path / name)
    monkeypatch.setenv("WHICHNEWER_RUN", str(tmp_path))
    assert "is newer" in Player(visit("quiz")).words.lower()
    assert "is easier" in Player(visit("quiz", run="ease")).words.lower()
    app = AppTest.from_file(engine.config.PROJECT / "streamlit_app.py", default_timeout=60).run()
    switched = app.segmented_control(key="switch").set_value("ease").run()
    assert "is easier" in Player(switched).words.lower()
    app = AppTest.from_file(engine.config.PROJECT / "streamlit_app.py", default_timeout=60)
    app.query_params["run"] = "typo"
    assert "Choose from: dates, ease" in text(app.run())
    monkeypatch.setenv("WHICHNEWER_RUN", str(tmp_path / "ease"))
    assert not app.run().get("button_group")
