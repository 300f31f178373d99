"""Every page on runs that tempt it to say too much."""

import re

import pytest

from .conftest import figures
from .live import mounted
from .test_own_runs import PAGES, seen, values

UNDEFINED = re.compile(r"∞|\b(?:nan|inf|n/a|None)\b")
CLAIMS = re.compile(
    r"drifts|leads with|(?<!not show that the model )beats (?:a coin|both)"
    r"|is real|to our best|still rank|the easier the pair"
    r"|have their (?:years|places)|of pairs are in order",
    re.IGNORECASE,
)


@pytest.fixture
def read(visit, monkeypatch, request):
    def words(run, name):
        monkeypatch.setenv("WHICHNEWER_RUN", str(request.getfixturevalue(run).folder))
        app = visit(name)
        assert not app.error
        return " ".join(seen(app, name).split())

    return words


@pytest.mark.parametrize("name", ["results", "predictions", "gap", "talk"])
def test_the_search_for_claims_finds_those_that_a_good_run_bears_out(read, name):
    assert CLAIMS.findall(read("speeches", name))


@pytest.mark.parametrize("name", sorted(PAGES))
def test_on_shuffled_labels_no_page_claims_anything(read, name):
    words = read("shuffled_run", name)
    assert CLAIMS.findall(words) == UNDEFINED.findall(words) == []


@pytest.mark.parametrize("name", sorted(PAGES))
def test_on_forty_texts_every_page_says_how_little_is_known(read, name):
    words = read("smallest_run", name)
    assert "only 20 test texts, so little can be known" in words
    assert UNDEFINED.findall(words) == []


@pytest.mark.parametrize("name", ["date", "confidence", "guess"])
def test_a_rating_stays_on_its_scale(read, name):
    places = re.findall(
        r"\b(?:as|from|to|guesses|guess|of use:|Model|(?<=\w)”) (\d\.\d+)\b(?!%| points)",
        read("rating_run", name),
    )
    assert places
    assert [place for place in places if not 1 <= float(place) <= 5] == []


def test_the_words_of_a_rating_are_counted_on_its_scale(visit, rating_run, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_RUN", str(rating_run.folder))
    (page,) = (data["view"] for data in mounted(visit("words")) if "view" in data)
    assert page["counts"]["middles"] == [1, 2, 3, 4, 5]


def test_the_guesses_of_a_rating_are_drawn_on_its_scale(visit, rating_run, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_RUN", str(rating_run.folder))
    guesses = [y for cloud in figures(visit("predictions")) for y in values(cloud.data[0].y)]
    assert 1 <= min(guesses) < max(guesses) <= 5


@pytest.mark.parametrize("name", sorted(PAGES))
def test_the_speeches_are_no_papers_and_name_their_limit(read, name):
    words = read("speeches", name)
    assert re.findall(r"(?i)\bpapers?\b|arxiv|abstract", words) == UNDEFINED.findall(words) == []
    assert "For a president whom they have never read" in words
