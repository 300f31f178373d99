"""Translating a talk or a story by keys, and the `labels` of stored files."""

import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from engine.views.markdown import Findings, Voice, parse
from engine.views.story import building
from engine.views.story.dialect import read_story
from engine.views.talk.dialect import OURS, TALK, read_talk
from engine.views.talk.slides import build

from .story_reading import plates, prose

STORED = Path(__file__).parents[1] / "stored"
NOT_SHOWN = {"kind", "mark", "shows", "axis", "colour", "room_colour", "model_colour"}


@pytest.fixture(scope="module")
def found(speeches):
    return Findings(speeches)


@pytest.fixture
def made(found):
    return lambda text: build(parse(text, Path("t.md"), TALK), found)


def strings(part, key=""):
    if isinstance(part, dict):
        return [text for name, each in part.items() for text in strings(each, name)]
    if isinstance(part, list | tuple):
        return [text for each in part for text in strings(each, key)]
    return [part] if isinstance(part, str) and key not in NOT_SHOWN else []


def figures_of(talk):
    return [figure for slide in talk.slides for figure in slide.figures]


def test_every_word_of_every_figure_has_a_key(found):
    english = build(read_talk(OURS), found)
    blank = {key: "" for key in [*english.voice.asked, *english.words] if "number." not in key}
    talk = build(replace(read_talk(OURS), words=blank), found)
    assert len(figures_of(talk)) == len(figures_of(english)) > 10
    left = " ".join(strings([asdict(figure) for figure in figures_of(talk)]))
    assert re.findall("[A-Za-z]{2,}", left) == []


def test_the_runs_words_reach_the_text_and_the_figures(made):
    words = ["run.unit: Jahre", "name.tfidf: Zählen", 'run.range: "{first} bis {last}"']
    head = "".join(f"  {line}\n" for line in words)
    talk = made(
        f"---\nwords:\n{head}---\n{{{{ range }}}} {{{{ name of=tfidf }}}}\n\n{{{{ chart.gaps }}}}"
    )
    assert re.match(r"<p>\d+ bis \d+ Zählen</p>", talk.slides[0].html)
    assert talk.slides[0].figures[0].words["x"] == "Gap Δ (Jahre)"
    assert talk.remarks == []


def test_a_name_that_the_run_does_not_use_gets_a_remark(made):
    talk = made("---\nwords:\n  name.tfdif: Zählen\n---\n{{ name of=tfidf }}")
    assert talk.remarks == ["These words are not used on this run: name.tfdif."]


def test_dates_and_numbers(speeches):
    voice = Voice(speeches, {"date.May": "Mai", "date.BC": "v. Chr.", "number.point": ","})
    assert [voice.date(each) for each in ("May 2015", "43 BC", "1850s", "1,234.5")] == [
        "Mai 2015",
        "43 v. Chr.",
        "1850s",
        "1.234,5",
    ]


@pytest.mark.parametrize(
    "front",
    [
        'words:\n  number.point: ","',
        'words:\n  number.thousands: "."',
        'labels:\n  ".": ","',
        'labels:\n  ",": "."',
        'labels:\n  ".": ","\n  ",": ","',
    ],
)
def test_one_mark_in_numbers_brings_its_partner(made, front):
    talk = made(f"---\n{front}\n---\n{{{{ test_pairs }}}} {{{{ accuracy }}}}")
    assert re.match(r"<p>\d+(\.\d{3})+ \d\d,\d%</p>", talk.slides[0].html)
    assert talk.remarks == []


def test_a_stored_talk_is_translated_by_its_labels(found):
    """Each label of the sample gives its phrase in capitals."""
    talk = build(read_talk(STORED / "talk-1-labelled" / "talk.md"), found)
    said = " ".join(strings([asdict(figure) for figure in figures_of(talk)]))
    said += " ".join(slide.html for slide in talk.slides)
    for phrase in (
        r"GAP Δ \(YEARS\)",
        r"BLEND, σ = \d+,\d",
        r"THE BLEND IS RIGHT \d+% OF THE TIME AT A GAP OF \d+,\d YEARS, AND AT LEAST",
        r"\d\.\d{3} UNSEEN PASSAGES, FROM \d+ TO \d+",
        r"FROM TF-IDF TO WORD CURVES",
        r"WORD CURVES: OWN ERROR \(YEARS\)",
        r"WITHIN \d+ TO \d+",
        r"TWO PASSAGES",
    ):
        assert re.search(phrase, said), phrase


def test_a_stored_story_is_translated_by_its_labels(found):
    story = building.build(read_story(STORED / "story-1" / "story.md"), found, {}).story
    assert story.title == "How can a model tell which is NEWER?"
    assert re.search(r"Ours misses by \d+,\d YEARS", prose(story))
    cloud = plates(story)["cloud"]
    assert (cloud.drawing.model.name, cloud.notation.point) == ("BLEND", ",")
    assert cloud.words["amount"] == "{value} YEARS"


def test_a_label_replaces_only_a_whole_phrase_and_gives_way_to_a_word(made):
    labels = "labels:\n  Pairs: x\n  Gap Δ (years): Abstand\n  years: Jahre\n"
    body = "---\n{{ unit }}\n\n{{ chart.gaps }}"
    (slide,) = made(f"---\n{labels}{body}").slides
    assert (slide.figures[0].words["x"], slide.figures[0].words["y"]) == ("Abstand", "Pairs right")
    assert "Jahre" in slide.html
    (slide,) = made(f"---\nwords:\n  gaps.x: Lücke\n{labels}{body}").slides
    assert slide.figures[0].words["x"] == "Lücke"


def test_a_label_that_replaces_nothing_gets_a_remark(made):
    labels = "".join(f"  {name}: x\n" for name in ("Pairs rigth", "years", "May", "Cats", "Dogs"))
    assert made(f"---\nlabels:\n{labels}---\n{{{{ unit }}}}\n\n{{{{ chart.gaps }}}}").remarks == [
        "t.md, line 3: the label 'Pairs rigth' is no whole phrase here. "
        "Did you mean 'Pairs right'?",
        "t.md, line 6: the label 'Cats' is no whole phrase here. See also line 7.",
    ]
