"""The story as a file: written, edited, translated, and made ready for a site."""

import gzip
import json
import re

import pytest

from engine.views.dating.box import offer
from engine.views.story.building import Tools
from engine.views.story.export import document, site_files

from .story_reading import story_of

FIRST_SCREEN = 200_000  # bytes, gzipped. The whole story arrives with it.


@pytest.fixture
def write(whichnewer, rating_run, tmp_path):
    """Writes the story of a small run, from ours or from this Markdown. Returns its view."""

    def call(markdown=None):
        if markdown is not None:
            (tmp_path / "mine.md").write_text(markdown, "utf-8")
        own = ["--story", "mine.md"] * (markdown is not None)
        code, said = whichnewer("story", "-o", "story.html", "--run", rating_run.folder, *own)
        if code:
            return None, str(code)
        page = (tmp_path / "story.html").read_text("utf-8")
        return json.loads(re.search(r'id="view".*?>(.*?)</script>', page)[1]), said.err

    return call


@pytest.fixture
def to_edit(whichnewer, rating_run, tmp_path):
    whichnewer("story", "-o", "story.md", "--run", rating_run.folder)
    return (tmp_path / "story.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["shipped", "speeches"])
def test_the_whole_story_fits_the_budget_of_its_first_screen(request, name):
    page = document(story_of(request.getfixturevalue(name)))
    assert len(gzip.compress(page.encode())) < FIRST_SCREEN
    assert len(page.encode()) < 1_000_000
    assert "plotly" not in page.lower()


def test_the_markdown_gives_our_story_back(write, to_edit):
    ours, remarks = write()
    assert re.fullmatch(r"Whoever gets the file can read \d+ of your texts\.\n", remarks)
    assert write(to_edit)[0] == ours


def test_edits_are_replaced_only_by_force(whichnewer, rating_run, to_edit, tmp_path):
    (file := tmp_path / "story.md").write_text(edited := to_edit + "Mine.", "utf-8")
    again = "story", "-o", file, "--run", rating_run.folder
    assert "--force" in whichnewer(*again)[0]
    assert whichnewer(*again, "--story", file, "--force")[0]
    assert file.read_text("utf-8") == edited
    assert not whichnewer(*again, "--force")[0]
    assert file.read_text("utf-8") == to_edit


def test_a_translation_reaches_the_prose_and_the_figures(write, to_edit):
    for ours, theirs in {
        "title:": "title: Was ist {comparative}?",
        "language: en": "language: de",
        '# pair.pick: "Pick this one"': 'pair.pick: "Dieser ist {comparative}"',
        '# run.comparative: "higher"': "run.comparative: höher",
        '# number.point: "."': 'number.point: ","',
    }.items():
        assert ours in to_edit
        to_edit = to_edit.replace(ours, theirs, 1)
    story, _ = write(to_edit)
    opening, pair, *rest = story["chapters"][1]["parts"]
    assert (story["title"], story["language"]) == ("Was ist höher?", "de")
    assert "you think is höher" in opening
    assert pair["figure"]["words"]["pick"] == "Dieser ist höher"
    assert pair["figure"]["notation"]["point"] == ","
    assert re.search(r"The model gets <strong>\d\d,\d%", "".join(rest))


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        ("# A\n\n{{ figure.bels }}", "line 3.*figure.bells"),
        ("# A\n\n[Play](#page-quizz)", "line 3.*quiz"),
        ("# A\n\n{{ chapter name=one }}", "line 3.*right under a line of three dashes"),
        ('{{ chapter name="a b" }}\n\n## A', "line 1.*one word"),
        ("---\nwords:\n  pair.pik: Da\n---\n# A", "line 3.*pair.pick"),
        ("{{ figure.readers }}", "fills no section"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(write, tmp_path, markdown, message):
    assert re.search(message, write(markdown)[1])
    assert not (tmp_path / "story.html").exists()


def test_a_chapter_falls_with_its_first_section_and_its_author_hears_why(write):
    story, remarks = write(
        "# A\n\n---\n\n{{ chapter name=deep }}\n\n{{ figure.readers }}\n\n---\n\nMore of it.\n\n"
        "---\n\n{{ chapter name=last }}\n\n## B\n\n{{ figure.cancel }}\n\n{{ figure.cancel }}\n"
    )
    assert [chapter["anchor"] for chapter in story["chapters"]] == ["", "last"]
    assert story["left_out"] == ["deep"]
    named = [(p["name"], p["heading"]) for p in story["chapters"][1]["parts"] if "name" in p]
    assert named == [("cancel", "B"), ("cancel-2", "B")]
    assert "line 5 is left out: the run lacks a transformer" in remarks
    assert "line 11 is left out: it is part of the chapter 'deep'" in remarks


def test_a_site_gets_one_page_and_hears_which_texts_it_shows(rating_run):
    site = site_files(rating_run, head='<meta name="ours">')
    page = site.files["index.html"].decode()
    assert (list(site.files), site.remarks) == (["index.html"], [])
    assert '<meta name="ours">' in page
    assert '"pages":{"quiz":"../index.html"}' in page
    assert site.title == "How can a model tell which is higher?"
    assert site.description.startswith("Take two texts, and hide everything but their words.")
    assert site.shown
    assert set(re.findall(r'"id":"(.*?)"', page)) == set(
        map(rating_run.source.public_id, site.shown)
    )


def test_the_text_box_stands_only_where_its_model_can_be_loaded(write, rating_run):
    assert "Try it on your own words" not in str(write()[0])
    pages = {"date": "../date/index.html"}
    page = site_files(rating_run, pages=pages, tools=Tools(offer(rating_run).box)).files[
        "index.html"
    ]
    story = json.loads(re.search(r'id="view".*?>(.*?)</script>', page.decode())[1])
    (words,) = (chapter for chapter in story["chapters"] if chapter["anchor"] == "words")
    assert [part for part in words["parts"] if isinstance(part, dict) and "box" in part]
    assert story["pages"]["date"] == pages["date"]


@pytest.mark.parametrize("name", ["übung", "u\u0308bung", "練習", "अभ्यास"])
def test_a_link_names_its_chapter_in_any_script(write, name):
    story, remarks = write(
        f"[Go](#{name}) [Gone](#nowhere)\n---\n{{{{ chapter name={name} }}}}\n\nA"
    )
    assert f'data-to="{story["chapters"][1]["anchor"]}"' in story["chapters"][0]["parts"][0]
    assert remarks.strip().endswith(
        "line 1: this link leads nowhere: no chapter is called 'nowhere'."
    )
    assert remarks.count("leads nowhere") == 1


def test_the_papers_texts_are_asked_for_once(whichnewer, api, tmp_path):
    for _ in range(2):
        assert whichnewer("story", "-o", "story.html")[1].err == ""
    assert len(api.requests) == 1
    assert '"is_keywords":true' not in (tmp_path / "story.html").read_text("utf-8")
