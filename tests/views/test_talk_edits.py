"""Our talk as a speaker edits it, and `check`, which says what the edits have done."""

import random
import re
import shutil
from pathlib import Path

import pytest

from engine import export_talk
from engine.views.markdown import Findings, parse
from engine.views.story import building
from engine.views.story.dialect import read_story
from engine.views.talk.checking import check_talk
from engine.views.talk.dialect import OURS, TALK, read_talk
from engine.views.talk.export import site_files
from engine.views.talk.slides import build

from .. import invented
from ..conftest import train_quickly
from .test_markdown import CASES, PNG

WITH_ELSE = Path(__file__).parents[1] / "stored" / "talk-1-exported" / "talk.md"
BORNE_OUT = {
    "A mix beats both": lambda found: found.mix_wins,
    "Blend models that err": lambda found: found.mix_wins,
    "No mix is clearly better": lambda found: not found.mix_wins,
    "The model orders": lambda found: found.beats_a_coin(),
    "noise matters": lambda found: found.beats_a_coin(),
    "do not show that the model beats": lambda found: not found.beats_a_coin(),
    "too little here to judge": lambda found: not found.measurable,
    "tells which pairs are hard": lambda found: found.curve_fits,
    "held against the test pairs": lambda found: not found.curve_fits,
    "does worse on": lambda found: found.alike_is_harder,
    "With so few groups": lambda found: found.few_groups,
}


def slides_of(path):
    return path.read_text("utf-8").split("\n---\n")[1:]


def built(slides, found):
    """The talk, the lines at which its slides start, and which of `slides` it shows."""
    script = parse("\n---\n".join(slides), Path("t.md"), TALK)
    talk, lines = build(script, found), [section.place.line for section in script.sections]
    assert len(lines) == len(slides)
    return talk, lines, {slides[lines.index(slide.line)] for slide in talk.slides}


@pytest.mark.parametrize("name", ["speeches", "shuffled_run"])
@pytest.mark.parametrize("path", [OURS, WITH_ELSE], ids=["today", "with else"])
def test_no_deletion_or_reordering_shows_a_false_claim_or_loses_a_slide(request, name, path):
    found, rng, slides = Findings(request.getfixturevalue(name)), random.Random(0), slides_of(path)
    _, _, whole = built(slides, found)
    claimed = set()
    for _ in range(8):
        edited = [slide for slide in slides if rng.random() < 0.6]
        for _ in range(rng.choice([0, 3, 30])):
            edited.insert(rng.randrange(len(edited)), edited.pop(rng.randrange(len(edited))))
        talk, lines, showing = built(edited, found)
        html = " ".join(" ".join(slide.html.split()) for slide in talk.slides)
        claims = {claim for claim in BORNE_OUT if claim in html}
        assert [claim for claim in claims if not BORNE_OUT[claim](found)] == []
        claimed |= claims
        told = {int(n) for n in re.findall(r"\d+", " ".join(talk.remarks))}
        assert set(lines) - {slide.line for slide in talk.slides} <= told
        may_go = r"\{\{ (join|score|hall)|<!-- else"  # with no vote before it, or no if
        assert showing <= whole
        assert [s for s in whole & set(edited) - showing if not re.search(may_go, s)] == []
    assert claimed


def test_an_else_whose_if_is_deleted_shows_nothing_and_is_reported(speeches):
    slides = [slide for slide in slides_of(WITH_ELSE) if "if: mix_wins" not in slide]
    for heading in ("No mix is clearly better", "Keine Mischung ist klar besser"):
        own = [slide.replace("No mix is clearly better", heading) for slide in slides]
        talk, *_ = built(own, Findings(speeches))
        assert not any(heading in slide.html for slide in talk.slides)
        assert "its else is cut off" in talk.remarks[0]
        assert "if: not mix_wins" in talk.remarks[0]


@pytest.mark.parametrize("name", ["speeches", "shuffled_run", "smallest_run"])
def test_a_stored_talk_with_else_shows_the_slides_that_ours_does(request, name):
    found = Findings(request.getfixturevalue(name))
    old, new = (built(slides_of(path), found)[0] for path in (WITH_ELSE, OURS))
    headings = [[re.findall("<h1>.*</h1>", s.html) for s in talk.slides] for talk in (old, new)]
    added_since = "Lookalikes: ask|A weak partner"
    assert headings[0] == [each for each in headings[1] if not re.search(added_since, str(each))]
    assert not any("else" in remark for remark in old.remarks)
    assert "<!-- else" not in OURS.read_text("utf-8")


def test_a_claim_that_cannot_be_tested_is_not_denied_either(speeches):
    talk, *_ = built(["a", "<!-- if: not beats of=absent over=blend -->\nb"], Findings(speeches))
    assert len(talk.slides) == 1
    assert "cannot be tested, as the run has no model 'absent'" in talk.left_out[0].why


@pytest.fixture(scope="module")
def long_texts(sealed_off, tmp_path_factory):
    """Four in five of its texts are too long for a hall."""
    table = invented.papers(600).drop(columns="split").rename(columns={"abstract": "text"})
    padding = "At great length and with many more invented words than anybody needs, " * 5
    table["text"] = [padding * bool(n % 5) + text for n, text in enumerate(table["text"])]
    return train_quickly(tmp_path_factory.mktemp("long"), table)


def test_the_hall_gets_short_texts_an_easy_first_round_and_no_ids(long_texts):
    for seed in range(5):
        talk, *_ = built([f"{{{{ vote seed={seed} }}}}"], Findings(long_texts))
        (asked,) = talk.questions
        assert asked.gap >= long_texts.scale.levels[1] * long_texts.scale.min_gap - 1e-6
        assert max(len(card.text) for card in asked.cards) <= 330
        assert not any(card.id in str([talk.slides, talk.rounds]) for card in asked.cards)
        pinned, *_ = built([re.search(r"\{\{.*", talk.slides[2].notes)[0]], Findings(long_texts))
        assert pinned.questions == [asked]


def test_a_damaged_file_of_texts_stops_the_export(whichnewer, long_texts):
    texts = shutil.copytree(long_texts.folder, Path("run")) / "texts.parquet"
    texts.write_bytes(texts.read_bytes()[:200])
    status, _ = whichnewer("export", "-o", "talk.html", "--run", "run")
    assert re.fullmatch(
        r"Error: The run in \S+ is damaged: cannot read texts.parquet \(.*\)\.", status
    )
    assert not Path("talk.html").exists()


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.iterdir()))
def test_the_story_shows_a_file_as_the_slides_do(speeches, name):
    found = Findings(speeches)
    talk = build(read_talk(CASES / name), found)
    story = building.build(read_story(CASES / name), found, {})
    slides = "".join(slide.html for slide in talk.slides)
    assert "<h1>" in slides
    assert "".join(story.story.chapters[0].parts) == slides
    assert len(story.remarks) == len(talk.remarks)


def test_the_site_gets_the_slides_and_nothing_that_is_the_speakers(speeches, tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    slides = ["---\nwords:\n  note_voting: SECRET", "# Public <!-- SECRET -->\nNote: SECRET"]
    slides += ["![](a.png) SECRET {{ accuracy of=SECRET }}", "{{ vote }}"]
    (tmp_path / "t.md").write_text("\n---\n".join(slides))
    site = site_files(speeches, tmp_path / "t.md", '<meta name="mine">')
    page = site.files["index.html"].decode()
    assert all(part in page for part in ("h1>Public", '<meta name="mine">', "Round 1 of 1"))
    assert '"label":"Play the quiz","address":"../index.html"' in page
    assert not re.search("SECRET|image/png", page)
    assert len(set(site.shown) & set(speeches.deck["id"])) == 2
    assert "no model 'SECRET'" in site.remarks[-1]


def test_check_lists_every_fault_and_all_that_is_left_out(whichnewer, monkeypatch, home):
    monkeypatch.setenv("CHROMIUM", "none")
    slides = ["$\\frca$", "{{ sigam }}", "{{ vote a=1 b=2 }}", "Fine", "<!-- else -->\nNo"]
    slides += ["<!-- if: few_groups -->\nFew", "{{ accuracy of=absent }}", "{{ vote }}"]
    Path("t.md").write_text("\n---\n".join(slides))
    report = check_talk("t.md", "arxiv")
    lines = [
        [int(re.search(r"line (\d+)", each)[1]) for each in part]
        for part in (report.faults, report.left_out, report.uncached[:1])
    ]
    assert (lines, report.slides) == ([[1, 3, 5, 10], [13, 15], [17]], 4)
    assert "fetch --deck" in report.uncached[-1]
    assert "type is not checked" in report.remarks[-1]
    status, output = whichnewer("check", "t.md", "--run", "arxiv")
    assert (status, output.out) == (1, f"{report}\n")
    export_talk("talk.md", "speeches")
    status, output = whichnewer("check", "talk.md", "--run", "speeches")
    assert status == 0
    assert "it needs 'mix_wins' to be false" in output.out
