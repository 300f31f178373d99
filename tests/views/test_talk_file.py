"""A talk's Markdown file: what it can say, its faults, and that it is only data."""

import json
import re
from pathlib import Path

import pytest

from engine import WhichNewerError, export_talk
from engine.views.markdown import CLAIMS, FIGURES, Findings, Voice, parse
from engine.views.phone.phone_words import date_word
from engine.views.talk import placeholders
from engine.views.talk.dialect import OURS, TALK, read_talk
from engine.views.talk.html_page import document
from engine.views.talk.questions import Card, Question
from engine.views.talk.slides import build
from engine.views.talk.talk_words import DEFAULTS
from engine.views.talk.view import Slide
from engine.views.talk.vote_slides import VoteSlides

from ..ui.conftest import accuracy
from .test_markdown import PNG, PNG_URL

STORED = Path(__file__).parents[1] / "stored" / "talk-1" / "talk.md"


@pytest.fixture(scope="module")
def found(shipped):
    return Findings(shipped)


@pytest.fixture
def made(found, tmp_path):
    (tmp_path / "talk").mkdir()
    return lambda text: build(parse(text, tmp_path / "talk" / "t.md", TALK), found)


def test_a_talk_of_version_1(found, shipped):
    talk, test = build(read_talk(STORED), found), shipped.held_out("test")
    assert (talk.title, talk.language) == ("Was ist neuer?", "de")
    assert [slide.part for slide in talk.slides] == [
        *["", "join", *["voting", "closed", "revealed"] * 2, "", "", "", "score", "hall"]
    ]
    assert talk.slides[0].notes == f"Erst begrüßen. Es sind {len(test):,} Texte.".replace(",", ".")
    lesson = talk.slides[8]
    assert f"ordnet {accuracy(test, test['blend']).replace('.', ',')} der Paare" in lesson.html
    assert ">Φ</mi>" in lesson.html
    assert lesson.figures[0].words["y"] == "Richtige Paare"
    key = re.search('data-picture="(.*?)"', talk.slides[10].html)[1]
    assert talk.pictures[key].startswith("data:image/svg+xml;base64,")
    assert talk.plan(shipped).words["join"] == "Mitmachen"


@pytest.mark.parametrize(
    ("start", "end", "encoding"),
    [("", "\r\n", "utf-8-sig"), ("\n\n", " \n", "utf-16"), ("", "\r", "utf-8")],
)
def test_a_file_as_editors_save_it(tmp_path, start, end, encoding):
    text = "---\ntitle: Қайсысы жаңа?\nlanguage: no\n---\n# Бір\n---\n# Екі\n<!-- ескерту -->\n"
    (tmp_path / "t.md").write_bytes((start + text.replace("\n", end)).encode(encoding))
    script = read_talk(tmp_path / "t.md")
    assert (script.title, script.language, len(script.sections)) == ("Қайсысы жаңа?", "no", 2)
    assert script.sections[1].notes[0][0] == " ескерту "


def test_code_notes_and_prices_are_left_as_they_are(made):
    (slide,) = made(
        "From $5 to $10, `{{ code }}` <!-- one -->\n\n```\n---\n{{ x }}\n```\n"
        "<!-- two\n\n---\nstill {{ unit }} --> shown {{ unit }}"
    ).slides
    assert "From $5 to $10, <code>{{ code }}</code>" in slide.html
    assert "---\n{{ x }}" in slide.html
    assert "shown years" in slide.html
    assert slide.notes == "one\n\ntwo\n\n--- still years"


FAULTS = {
    "# A\n\nOne\ntwo {{ acuracy }}": "line 4: .*'acuracy'. Did you mean accuracy.$",
    "\n\n# A\n<!-- one\n{{ nope }} -->": "line 5: there is no placeholder 'nope'",
    "a|b\n-|-\n1|2\n3|{{ nope }}": "line 4: there is no placeholder",
    "<!-- if: has dater=none -->\n{{ nope }}": "line 2: there is no placeholder",
    "{{ item.__class__ }}": "there is no placeholder",
    "# A\n\n{{ accuracy": "line 3: .* not closed",
    "{{ accuracy off=x }}": "option of accuracy called 'off'.* of",
    "{{ vote 3 }}": "like rounds=3",
    '{{ vote a="x }}': "quotation mark",
    "{{ vote rounds=0 }}": "from 1 to 10",
    "{{ vote level=tough }}": "mixed, easy, medium, hard",
    "{{ vote a=1 }}": "a=ID and b=ID",
    "# A\n{{ vote a=1 b=2 }}": "line 2: '1' is not in the deck of the run 'arxiv'.* --run",
    "# A\n![](is gone.png)": "line 2: there is no picture 'is gone.png'",
    "See {{ chart.gaps }} here": "a paragraph of its own",
    "# {{ chart.gaps }}": "a paragraph of its own",
    "{{ join }}\n\n{{ vote }}": "line 3: .* its own slide",
    "<!-- if: triumph -->\n# A": "line 1: there is no claim 'triumph'.* mix_wins",
    "<!-- if: beats of=blend -->\n# A": "needs over=NAME",
    "# A\n<!-- never closed\n---\n# B": "line 2: this note has no end",
    "$\\href{go()}{x}$": "line 1: the formula",
    "# A\n\n$x^a^b$": "line 3: the formula",
    "---\ntitle: x\nautor: y\n---\n# A": "line 3: there is no setting 'autor'",
    "---\ntitle: One: two\n---\n# A": "line 2: .* quotation marks",
    "---\ntitle: !!python/object/apply:print [1]\n---\n# A": "line 2: .* quotation marks",
    "{{ nope }}": "Choose from: .* vote",
    "---\nwords:\n  qestion: x\n---\n# A": r"no word 'qestion'. Did you mean question\?$",
    "---\nwords:\n  frage: x\n---\n# A": r"The nearest are: ([\w.]+, ){4}[\w.]+$",
    "---\nwords:\n  jion: x\n---\n# A": "line 3: there is no word 'jion'",
    "---\nwords:\n  joined: x {n}\n---\n# A": "line 3: .*'n'.* count",
    "---\nversion: 2\n---\n# A": "Upgrade whichnewer",
    "<!-- only a note -->": "has no slide",
    "# A\n![](gone.png)": "line 2: there is no picture",
    "![](t.md)": "is no picture",
}


@pytest.mark.parametrize("text", FAULTS)
def test_a_fault_is_named_with_its_line(made, text):
    with pytest.raises(WhichNewerError, match=FAULTS[text]):
        made(text)


@pytest.mark.parametrize("name", ["Mein Foto.png", "Foto (1).png", "Tür 100% auf.PNG"])
def test_a_pictures_name_may_have_spaces(made, tmp_path, name):
    (tmp_path / "talk" / name).write_bytes(PNG)
    for written in (name, f"<{name}>", f'{name} "A title"', f'"{name}"'):
        talk = made(f"![Das Archiv]({written}) (1)")
        ((key, picture),) = talk.pictures.items()
        assert picture == PNG_URL
        assert f'<p><img data-picture="{key}" alt="Das Archiv"> (1)</p>' in talk.slides[0].html


def test_the_phones_get_the_dates_as_the_slides_have_them(made, shipped):
    month = (when := made("{{ vote }}").questions[0].cards[0].when).split()[0]
    talk = made(f"---\nwords:\n  date.{month}: Ай\n---\n{{{{ vote }}}}")
    assert talk.plan(shipped).words[date_word(when)] == when.replace(month, "Ай")
    assert when.replace(month, "Ай") == talk.rounds[0].cards[0].when


def test_no_picture_comes_from_outside_the_folder(made, tmp_path):
    (outside := tmp_path / "outside.png").write_bytes(b"private")
    (tmp_path / "talk" / "link.png").symlink_to(outside)
    for name in (
        "../outside.png",
        "../out side.png",
        "%2E%2E/outside.png",
        outside,
        "link.png",
        "http://127.0.0.1/a",
    ):
        with pytest.raises(WhichNewerError, match="outside the folder of t"):
            made(f"![]({name})")


def test_no_tag_of_the_file_gets_into_the_document(made):
    tag = "</script><img src=x onerror=go()>"
    talk = made(
        f"---\ntitle: {tag}\nauthor: {tag}\nlanguage: '\"{tag}'\nwords:\n  question: {tag}\n"
        f"  run.unit: {tag}\n---\n# {{{{ title }}}} {{{{ author }}}} {{{{ unit }}}} {tag}\n\n"
        f"<script>go()</script>\n\n[a](javascript:go()) $\\text{{{tag}}}$\n\n"
        f"<!-- {tag} -->\n\n---\n{{{{ vote }}}}"
    )
    page = document(talk)
    assert page.count("</script>") == 2
    assert "<img src=x" not in page
    assert "href" not in talk.slides[0].html
    assert "unsafe" not in re.search("script-src[^>]*", page)[0]


def test_the_presenter_chooses_pairs_or_a_level_and_none_comes_twice(made, shipped):
    talk = made("{{ vote rounds=3 level=hard seed=1 }}\n---\n{{ vote rounds=3 level=hard seed=1 }}")
    assert len({card.id for each in talk.questions for card in each.cards}) == 12
    assert all(2 <= each.gap + 1e-6 < 6 for each in talk.questions)
    pinned = made(re.search(r"\{\{ vote .*\}\}", talk.slides[2].notes)[0])
    assert pinned.questions == talk.questions[:1]
    truth = shipped.deck.set_index("id")["target"]
    a, b = (truth[card.id] for card in pinned.questions[0].cards)
    assert pinned.questions[0].newer == int(b > a)


def test_a_slide_gives_way_and_lessons_stay_in_order(made):
    talk = made(
        "Lesson {{ lesson }}\n---\nLesson {{ lesson }} {{ accuracy of=absent }}\n---\n"
        "<!-- if: not beats_a_coin -->\nNo\n---\n<!-- else -->\nLesson {{ lesson }}\n---\n"
        "<!-- else -->\nNever"
    )
    assert [re.search("<p>(.*)</p>", s.html)[1] for s in talk.slides] == ["Lesson 1", "Lesson 2"]
    assert [each.line for each in talk.left_out] == [3, 6, 12]
    assert "line 3 is left out: the run has no model 'absent'" in talk.remarks[0]


@pytest.mark.parametrize(
    ("later", "gap", "said"),
    [("1988", 138, "138 years"), ("1851", 1, "1 year"), ("Jul 1988", 138, "138.0 years")],
)
def test_the_gap_between_two_years_has_no_decimal(speeches, later, gap, said):
    cards = [Card("An invented text.", when) for when in ("1850", later)]
    slides = VoteSlides([Question(cards, 1, 1, 0.7, gap)], Voice(speeches), DEFAULTS)
    assert slides.of_round(0, Slide([]))[2].parts[1].text.endswith(f"by {said}")


def test_the_copy_to_edit_is_our_talk_with_every_word_and_is_never_overwritten(whichnewer, found):
    status, output = whichnewer("export", "-o", "talk.md", "--run", "arxiv")
    assert status == 0
    assert "whichnewer app --talk talk.md --run arxiv" in output.out
    file = Path("talk.md")
    file.write_text(re.sub(r"(?m)^  # ", "  ", file.read_text("utf-8")), "utf-8")
    copy = read_talk(file)
    assert copy.words.items() >= {(k, DEFAULTS[k]) for k in ("join", "gaps.y", "cloud.x")}
    assert {"date.Dec", "run.unit", "name.tfidf", "number.point"} <= copy.words.keys()
    assert "waterfall.rest" not in copy.words  # it lists only the figures that it has
    assert build(copy, found) == build(read_talk(OURS), found)
    assert "or your edits" in whichnewer("export", "-o", "talk.md")[0]
    assert "overwrite the input" in whichnewer("export", "-o", "talk.md", "--talk", "talk.md")[0]


def test_the_commands_name_what_is_wrong(whichnewer, monkeypatch, tmp_path):
    Path("bad.md").write_text("{{ nope }}")
    assert "bad.md, line 1" in whichnewer("app", "--talk", "bad.md")[0]
    assert ".html, .htm, .pdf or .md" in whichnewer("export", "-o", "talk.pptx")[0]
    monkeypatch.setenv("CHROMIUM", str(tmp_path / "none"))
    with pytest.raises(WhichNewerError, match="print it to a PDF"):
        export_talk("talk.pdf")
    assert [path.name for path in tmp_path.iterdir()] == ["bad.md"]


def test_the_speakers_page_lists_every_name():
    page = (Path(__file__).parents[2] / "docs" / "talk.md").read_text("utf-8")
    names = [*FIGURES, *placeholders.FIGURE_MAKERS, *CLAIMS]
    assert [name for name in names if not re.search(f"`{re.escape(name)}[` ]", page)] == []


def test_export_takes_a_run_a_talk_and_a_blend(whichnewer, speeches):
    name = speeches.daters[0]
    Path("blend.json").write_text(json.dumps({"format_version": 1, "weights": {name: 1}}))
    Path("t.md").write_text("# {{ weights }}\n---\n{{ accuracy of=absent }}")
    command = "export -o t.html --run speeches --talk t.md --blend blend.json"
    status, output = whichnewer(*command.split())
    assert status == 0
    assert "line 3 is left out" in output.err
    assert f"h1>100% {speeches.label(name)}\\u003c/h1>" in Path("t.html").read_text("utf-8")
