"""The pages on a user's own run."""

import base64
import re

import numpy as np
import pytest

from engine import config

from .conftest import figures, text
from .live import live_words, page_words, slide_words
from .playing import Player

PAGES = [path.stem for path in (config.PROJECT / "pages").glob("*.py") if path.stem != "make"]
"""These pages show the run. Make your own is about the visitor's texts, whichever run is open."""
GAMES = ("home", "quiz", "lives", "guess", "record", "classroom")
OF_DATES = re.compile(r"\b(?:years?|papers?|newer|older|arxiv|dates?|dated|abstracts?)\b", re.I)


@pytest.fixture
def ease(number_run, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_RUN", str(number_run.folder))
    return number_run


def values(array):
    """Plotly sends numbers as typed bytes."""
    return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"]).tolist()


def seen(app, name=""):
    """All that a visitor reads, in charts, slides and a game's first round too."""
    parts = [text(app), slide_words(app)]
    parts += [each.label for kind in ("metric", "button", "slider") for each in app.get(kind)]
    parts += live_words(app) + page_words(app)
    for figure in figures(app):
        parts += re.findall(r'"(?:text|name|hovertemplate)":"(.*?)"', figure.to_json())
    if name in GAMES:
        parts += [Player(app, seed="3").words]  # a game in which no speech says "paper"
    words = re.sub(r"(?s)<(script|style).*?</\1>|<.*?>", " ", "\n".join(parts))
    footer = " ".join(caption.value for caption in app.caption)
    assert len(words.split()) - len(footer.split()) > 15, "too few words to search"
    return words


@pytest.mark.parametrize("name", sorted(PAGES))
def test_a_page_speaks_in_the_runs_own_words(visit, ease, name):
    app = visit(name)
    assert not app.error
    assert OF_DATES.findall(seen(app, name)) == []


@pytest.mark.parametrize("version", [1, 2])
def test_every_page_opens_an_earlier_run(visit, monkeypatch, version):
    monkeypatch.setenv("WHICHNEWER_RUN", str(config.PROJECT / f"tests/stored/run-{version}"))
    assert "results" in PAGES
    assert [name for name in [*PAGES, "make"] if visit(name).error] == []
