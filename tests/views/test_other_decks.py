"""Decks from other slide programs: nothing private shows, and their slides stay slides.

All of the Markdown is invented.
"""

import io
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from engine.views.markdown import Fault, parse
from engine.views.talk.checking import check_talk

from .test_markdown import TOY, shown

DECKS = Path(__file__).parent / "decks"
SLIDES = replace(TOY, own=("title", "author"), has_slides=True)


def slides(text, name="t.md"):
    return shown(text, Path(name), dialect=SLIDES)


@pytest.mark.parametrize(
    "note",
    [
        "::: {.notes}\nSECRET\n:::",
        ":::{.notes}\nSECRET\n:::",
        ":::notes\nSECRET\n:::",
        ":::: Notes ::::\nSECRET\n::::::::",
        '::: { #one .notes data-x="y" }\nSECRET\n:::',
        '::: {class="notes"}\nSECRET\n:::',
        "- a\n\n    ::: notes\n    SECRET\n    :::",
        "::: notes\n::: {.callout-tip}\nb\n:::\nSECRET\n\n---\n\n## c\n:::",
        "::: notes\n```\n:::\n```\nSECRET\n:::",
        ":::: columns\n::: column\na\n:::\n::: notes\nSECRET\n:::\n::::",
        "<aside class='notes' data-markdown>SECRET</aside>",
        '<ASIDE id="x"\n  class="small notes">\nSECRET\n</ASIDE>',
        "<aside class=notes>SECRET</aside >",
        '<div class="notes">\n<div>b</div>\nSECRET\n</div>',
        '<!-- .slide: data-notes="SECRET" -->',
        "- a\n  - b\n    Note: SECRET",
        "1. a\n\tNotes:\n\tSECRET",
        "- a\n\n      Speaker notes: SECRET",
        "Note : SECRET",
        "NOTE：SECRET",
        "[to myself]: <> (SECRET)",
    ],
)
def test_a_note_goes_to_the_speaker(note):
    pages = slides(f"# One\n\n{note}\n\n---\n\n# Two")
    assert "SECRET" in pages.notes[0]
    assert "SECRET" not in "".join(pages.html)
    assert ":::" not in "".join(pages.html)
    assert pages.texts[1:] == ["Two"]


@pytest.mark.parametrize(
    "hidden",
    [
        "hide: true\n---\n# SECRET",
        "layout: center\ndisabled: True # for now\n---\n\n# SECRET\n{{ nope }}",
        '<!-- .slide: data-visibility="hidden" -->\n# SECRET',
        "# SECRET\n<!-- .slide: class='a' data-visibility=hidden -->\n<!-- SECRET -->",
        '<section data-visibility="hidden">\n\nSECRET\n\n</section>',
        '## SECRET {.smaller visibility="hidden"}\nSECRET',
        "## SECRET {.hidden}",
    ],
)
def test_a_hidden_slide_is_left_out_with_a_remark(hidden):
    pages = slides(f"# One\n\n---\n{hidden}\n\n---\n\n# Two")
    assert (pages.texts, pages.notes) == (["One", "Two"], ["", ""])
    assert [remark for remark in pages.remarks if remark.endswith("this page is hidden.")]


def test_slidevs_front_matter_can_hide_the_first_slide():
    assert slides("---\ntheme: x\nhide: true\n---\n# SECRET\n\n---\n\n# Two").texts == ["Two"]


@pytest.mark.parametrize(
    "unknown",
    [
        "::: {.speaker-notes}\nSECRET\n:::",
        "::: notizen\nSECRET\n:::",
        "::: {.hidden}\nSECRET\n:::",
        '::: {.content-visible when-format="pdf"}\nSECRET\n:::',
        '::: {style="display: none"}\nSECRET\n:::',
        "> ::: notes\n> SECRET\n> :::",
        "::: notes SECRET :::",
        "::: notes\nSECRET",
        "[SECRET]{.notes}",
        "<Notes>\nSECRET\n</Notes>",
        "<aside>SECRET</aside>",
        '<div class="speaker-note">\nSECRET\n</div>',
        "<div hidden>\nSECRET\n</div>",
        '<span\n  style="display:none">SECRET</span>',
        '<div v-if="false">\nSECRET\n</div>',
        "<details><summary>Answer</summary>SECRET</details>",
        "\\note{SECRET}",
        "```notes\nSECRET\n```",
        "```{r setup, include=FALSE}\nSECRET\n```",
        "{::comment}\nSECRET\n{:/comment}",
        "{% comment %} SECRET {% endcomment %}",
        "{/* SECRET */}",
        "^ SECRET",
        "[note]: SECRET words",
        "   - Note: SECRET",
        "> [!speaker]\n> SECRET",
        "- Speaker note: SECRET",
        "(Note to self: SECRET)",
        "exclude: true\n# SECRET",
        "hidden: true\n---\n# SECRET",
        "skip: true\nlayout: center\n---\n# SECRET",
        "hide: yes\n---\n# SECRET",
        "<!-- _class: hidden -->\n# SECRET",
        "<!-- hide: true -->\n# SECRET",
        "<!-- skip_slide -->\n# SECRET",
        'SECRET <!-- .element: style="display: none" -->',
        "## SECRET {.skip}",
        # Conditions, which we cannot test.
        '[SECRET]{.content-visible when-profile="teacher"}',
        '## SECRET {.content-visible unless-format="revealjs"}',
        '::: {when-profile="teacher"}\nSECRET\n:::',
        '<div v-if="$page > 100">\nSECRET\n</div>',
        '<p v-show="$nav.isPresenter">SECRET</p>',
        "\\iffalse\nSECRET\n\\fi",
        "\\mode<article>{SECRET}",
        # Styles, which we do not apply.
        "<style scoped>section { display: none }</style>\n# SECRET",
        "<style>footer, .backup { visibility: hidden }</style>\n# SECRET",
        '[SECRET]{style="opacity: 0"}',
        '<div class="sr-only">\nSECRET\n</div>',
        "<template>\nSECRET\n</template>",
        # Other spellings.
        "<SlideNotes>\nSECRET\n</SlideNotes>",
        "::notes::\nSECRET",
        "- ::: notes\n  SECRET\n  :::",
        ":: notes\nSECRET\n::",
        ".notes[SECRET]",
        "\t- Note: SECRET",
        "   1. Note: SECRET",
        "Private note: SECRET",
        "Notes for the speaker: SECRET",
        "// SECRET",
        "{{ $frontmatter.secret }}",
        "a {>> SECRET <<}",
        "{{% note %}}\nSECRET\n{{% /note %}}",
        '"hide": true\n---\n# SECRET',
        "hide: too long\n---\n# SECRET",
        '<!-- data-visibility="hidden" -->\n# SECRET',
        '<!-- #region slideshow={"slide_type": "skip"} -->\nSECRET\n<!-- #endregion -->',
        '+++ {"slideshow": {"slide_type": "notes"}}\nSECRET',
        '<!-- slide data-visibility="hidden" -->\nSECRET',
        '<!-- {"ignore": true} -->\nSECRET',
        "<!-- BEGIN NOTES -->\nSECRET\n<!-- END NOTES -->",
        "<!-- Speaker notes: -->\nSECRET",
        "# SECRET :noexport:",
        "## SECRET {hidden}",
        "\\pdfpcnote{SECRET}",
        "#speaker-note[SECRET]",
        "```python {include=FALSE}\nSECRET\n```",
        '<div style="position: absolute; left: -9999px">\nSECRET\n</div>',
        # Labels, for which no program has a rule.
        "Private: SECRET",
        "Private:\nSECRET",
        "- **PRIVATE** - 3 of them are SECRET",
        "[private] SECRET",
        "It works (confidential: SECRET).",
        "It works. Speaker note: SECRET",
        "Speaker: smile, SECRET",
        "| a | Presenter only: SECRET |",
        "[Note: SECRET]",
        "It works [**note**: SECRET] well.",
        "[Reminder: SECRET]",
        "(Note: SECRET)",
        "*Note:* SECRET",
        "_Notes_: SECRET",
        "<i>Note:</i> SECRET",
        "📝 Note — SECRET",
        "TODO: SECRET",
        "Notes (private): SECRET",
        "Speaker notes (2 min): SECRET",
        "**Notes**\nSECRET",
        "Notes\n=====\nSECRET",
    ],
)
def test_what_only_looks_private_is_a_fault_with_its_line(unknown):
    with pytest.raises(Fault, match=r"t\.md, line 4: "):
        slides(f"# One\n\n---\n{unknown}\n\n---\n\n# Two")


@pytest.mark.parametrize(
    "setting", ["hidden: true", 'notesSeparator: "^Say:"', "style: '.backup { display: none }'"]
)
def test_front_matter_that_may_hide_something_is_a_fault(setting):
    with pytest.raises(Fault, match=r"line 3: .* looks like"):
        slides(f"---\ntheme: x\n{setting}\n---\n# One\n\nSay: SECRET")


@pytest.mark.parametrize("private", ["hide: true\n---\n# Two", "# Two\n\nNote: b"])
def test_a_rule_of_stars_may_not_end_a_note_or_a_hidden_slide(private):
    with pytest.raises(Fault, match="line 7: what follows this rule"):
        slides(f"# One\n---\n{private}\n\n***\n\nSECRET")


def test_a_heading_of_notes_under_a_slides_title_is_a_fault():
    with pytest.raises(Fault, match="line 3: 'Notes' looks like the start of a private note"):
        slides("# One\n\n### Notes\nSECRET\n\n---\n\n# Two")


def test_a_story_may_have_a_note_for_its_readers_but_nothing_private():
    assert shown("a\n\n*Note:* b").texts == ["a Note: b"]
    with pytest.raises(Fault, match="line 3: 'Private' looks like"):
        shown("a\n\nPrivate: SECRET")


def test_rules_of_stars_part_a_deck_that_has_no_others():
    assert slides("# One\n\nNote: b\n\n***\n\n# Two").texts == ["One", "Two"]


def test_a_hidden_section_of_reveal_js_hides_all_of_its_slides():
    stack = '<section data-visibility="hidden">\n\n# SECRET\n---\n# SECRET\n\n</section>'
    assert slides(f"# One\n---\n{stack}\n---\n# Two").texts == ["One", "Two"]


@pytest.mark.parametrize(
    "head",
    [
        "% Dates\n% A. Author\n% March",
        "---\ntitle: Dates\nauthor: A. Author\nthanks: SECRET\n...",
        "---\ntitle: Dates\nauthor:\n  - name: A. Author\n    affiliation: Somewhere\n---",
        "---\ntitle: Dates\nauthor:\n  name: {given: A., family: Author}\n---",
    ],
)
def test_pandocs_and_quartos_ways_to_name_title_and_author(head):
    deck = f"{head}\n\n## One\n\n## Two"
    script = parse(deck, Path("t.md"), SLIDES)
    assert (script.title, script.author) == ("Dates", "A. Author")
    assert slides(deck).texts == ["title author", "One", "Two"]


def test_slidevs_settings_in_a_block_of_code_are_not_shown():
    with pytest.raises(Fault, match="line 4: 'hide: true' looks like"):
        slides("# One\n---\n```yaml\nhide: true\n```\n# SECRET")


@pytest.mark.parametrize(
    "public",
    [
        "hide: false\nhideInToc: true\n---\nPUBLIC",
        '## PUBLIC {visibility="uncounted"}',
        '<!-- .slide: data-visibility="uncounted" data-background-image="draft.png" -->\nPUBLIC',
        "::: {.callout-note}\nPUBLIC\n:::",
        '<div class="overflow-hidden footnote" v-click-hide>\n\nPUBLIC\n\n</div>',
        "> [!NOTE]\n> PUBLIC",
        "**Note:** PUBLIC\n\n- Note: hidden layers, private notes and a draft",
        "PUBLIC `<div hidden>` <https://example.org/notes>\n```\nhide: true\n::: notes\n```",
        "PUBLIC $\\text{hidden}_{i=1}$ <!-- Skip this if time is short. -->",
        "<!-- footer: Lecture notes -->\nPUBLIC",
        '<div v-if="$clicks === 2">\n\nPUBLIC\n\n</div>',
        "<style>section::after, .footnote-backref { display: none } p{opacity:.5}</style>\nPUBLIC",
        '<div class="opacity-50" style="font-size: 0.8em">\n\nPUBLIC\n\n</div>',
        "::right::\nPUBLIC: the\n% of texts in notes.md: 5\n\nSpeaker: A. Author\n\nPrivate: 3",
        "Note that PUBLIC words show.\n\n*Note that* these do. Please note: these too.",
        "PUBLIC (note: rounded)\n\n> Note: a\n\n> **Note**\n> b\n\n##### Note: c\n\n__Notes__: d",
        "## Notes\nPUBLIC [Note: a link](https://example.org) and a `Private: x` (private) set",
        "PUBLIC\n\nPrivate\\: our test set\n\n*Note\\:* a\n\nConfidential\n\nReminder: b",
        "PUBLIC\n\n**Speaker:** Jane Doe, of Bath\n\nPresenter: {{ author }}\n\nPrivate: 0.45 RMSE",
        "PUBLIC\n\n::: notes\nDraft: 1 page. Speaker note: b\n:::",
    ],
)
def test_what_other_programs_show_is_shown(public):
    assert "PUBLIC" in slides(f"# One\n\n---\n{public}\n\n---\n\n# Two").texts[1]


def test_the_three_notes_of_the_case():
    pages = slides((DECKS / "pandoc-notes.md").read_text("utf-8"))
    assert [note.split(":")[0] for note in pages.notes] == [
        f"PRIVATE-{number}" for number in ("ONE", "TWO", "THREE")
    ]
    assert "PRIVATE" not in "".join(pages.html)


@pytest.mark.parametrize("name", ["talk.qmd", "talk.md"])
def test_a_quarto_deck_has_a_title_and_a_slide_for_each_heading(name):
    pages = slides((DECKS / "slides-by-heading.qmd").read_text("utf-8"), name)
    assert pages.texts == [
        "title author",
        "Why dates matter Half of the archive has no date.",
        "What we did We trained on the other half.",
        "What we found The model is a few years off.",
    ]
    assert all(html.startswith("<h1>") for html in pages.html)


def test_in_a_quarto_deck_each_slide_keeps_its_own_notes_and_its_own_hiding():
    deck = ["# Part", "## A", "::: notes", "## a", ":::", '## SECRET {visibility="hidden"}']
    deck += ["SECRET", "### SECRET", "## B", "::: {.callout-tip}", "## Tip", ":::", ". . ."]
    deck += ["[b]{.fragment}", "```python", "# code", "```", "Note: b", "## C", "---", "D"]
    pages = slides("\n".join(deck), "t.qmd")
    assert pages.texts == ["Part", "A", "B Tip b # code", "C", "D"]
    assert pages.notes == ["", "## a", "b", "", ""]


def test_a_condition_above_a_heading_is_that_slides():
    assert slides("## A\n<!-- if: no -->\n## B\n## C", "t.qmd").texts == ["A", "C"]


def test_headings_part_a_deck_only_if_nothing_else_does():
    assert slides("# A\na\n# B\nb").texts == ["A a", "B b"]
    assert slides("---\nmarp: true\nheadingDivider: 3\n---\n# A\n### B").texts == ["A", "B"]
    assert slides("# A\n## B\n## C\n---\nD").texts == ["A B C", "D"]
    assert slides("## A\nNote:\n## SECRET").texts == ["A"]


def picture(kind):
    content = io.BytesIO()
    Image.effect_noise((64, 64), 60).convert("RGB").save(content, kind)
    return content.getvalue()


SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
UNDRAWABLE = {
    "empty.png": (b"", "empty"),
    "cut.png": (picture("PNG")[:900], "cut short"),
    "cut.jpg": (picture("JPEG")[:900], "cut short"),
    "scan.png": (picture("TIFF"), "it is no PNG"),
    "pointer.png": (b"version https://git-lfs.github.com/spec/v1\n", "it is no PNG"),
    "saved.jpg": (b"<html><body>Not found</body></html>", "a web page"),
    "open.svg": (SVG.format("<g>").encode(), "no well-formed SVG"),
    "bare.svg": (b"<svg><g/></svg>", "lacks xmlns"),
    "linked.svg": (SVG.format('<image href="b.png"/>').encode(), "needs the file 'b.png'"),
}


@pytest.mark.parametrize("name", UNDRAWABLE)
def test_a_picture_that_cannot_be_drawn_is_a_fault(tmp_path, name):
    content, why = UNDRAWABLE[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Fault, match=f"line 2: the picture '{name}' cannot be drawn: .*{why}"):
        parse(f"a\n![]({name})", tmp_path / "t.md", TOY)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (picture("JPEG"), "jpeg"),
        (picture("WEBP"), "webp"),
        (picture("GIF"), "gif"),
        (SVG.format("").encode("utf-16"), "svg+xml"),
    ],
    ids=["jpeg", "webp", "gif", "svg"],
)
def test_a_picture_is_what_its_content_says(tmp_path, content, kind):
    (tmp_path / "a.png").write_bytes(content)
    stored = {}
    shown("![](a.png){width=50%}", tmp_path / "t.md", stored)
    assert [url.partition(";")[0] for url in stored.values()] == [f"data:image/{kind}"]


def test_check_counts_a_quarto_decks_slides_and_names_a_bad_picture(tmp_path, monkeypatch):
    monkeypatch.setenv("CHROMIUM", "none")
    (tmp_path / "a.png").write_bytes(b"abc")
    (tmp_path / "t.qmd").write_text("## A\n\n## B\n\n![](a.png)\n\n## C")
    report = check_talk(tmp_path / "t.qmd", "speeches")
    assert (report.slides, len(report.faults)) == (2, 1)
    assert report.faults[0].startswith("t.qmd, line 5: the picture 'a.png' cannot be drawn")
