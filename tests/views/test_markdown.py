"""Markdown as people write it. All of it is invented, the files in cases/ too."""

import random
import re
from base64 import b64decode
from html import unescape
from pathlib import Path
from typing import NamedTuple

import pytest

from engine.views.markdown import Dialect, Fault, choose, notes_of, parse, remarks_on, render

CASES = Path(__file__).parent / "cases"
PNG_URL = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQ"
    "AAAABJRU5ErkJggg=="
)
PNG = b64decode(PNG_URL.partition(",")[2])
"""One black pixel."""
TOY = Dialect(
    "toy",
    "page",
    "",
    figures={"sigma": lambda found: "4.2", "share": lambda found: "1,234.5% & <more>"},
    blocks={"chart": lambda found: None},
    claims={"yes": lambda found: True, "no": lambda found: False, "is_new": None},
)


class Shown(NamedTuple):
    html: list[str]
    notes: list[str]
    remarks: list[str]

    @property
    def texts(self):
        return [" ".join(unescape(re.sub("<.*?>", "", each)).split()) for each in self.html]


def shown(text, path=Path("t.md"), pictures=None, dialect=TOY):
    def fill(call):
        return TOY.figures[call.name](None) if call.name in TOY.figures else call.name

    def make(section):
        parts = render(section, fill, {} if pictures is None else pictures)
        return "".join(map(str, parts)), notes_of(section, fill)

    script = parse(text, path, dialect)
    made, left_out = choose(script, None, make)
    return Shown([m[0] for m in made], [m[1] for m in made], remarks_on(script, left_out))


def case(name):
    return shown((CASES / f"{name}.md").read_text("utf-8"))


def test_every_formula_of_the_case_is_set():
    pages = case("maths")
    assert [page.count("<math") for page in pages.html] == [1, 1, 1, 1, 7]
    assert [page.count('display="block"') for page in pages.html] == [1, 1, 1, 1, 0]
    assert [page.count("<mtr>") for page in pages.html[:2]] == [2, 2]
    assert not re.search(r"[\\$&]", "".join(pages.texts))
    assert all(sign in pages.texts[4] for sign in ("ℝ", "‖", "𝒙", "rank"))
    assert pages.remarks == []


@pytest.mark.parametrize(
    ("typed", "text", "rows"),
    [
        ("$$\na\n- b\n\n+ c\n$$", "a−b+c", 0),
        ("> $$\n> a\n> $$", "a", 0),
        ("- $$\n  a % why\n  = b\n  $$", "a=b", 0),
        ("\\[\nx\n\\]", "x", 0),
        (r"\(x^2\)", "x2", 0),
        ("$ x^2 $", "x2", 0),
        ("```math\nx\n```", "x", 0),
        ("\\begin{align*}\na &= b \\\\\nc &= d\n\\end{align*}", "a=bc=d", 2),
        (r"$$a \\ b$$", "ab", 2),
        (r"$$\begin{split} a &= b \end{split}$$", "a=b", 1),
        (r"$$E \tag{1}$$", "E(1)", 1),
        (r"$$\begin{aligned} a \tag{1} \\ b \end{aligned}$$", "ab(1)", 3),
        (r"$$\text{if $x$}$$", "if x", 0),
        (r"$\text{from \$5 to \$6}$", "from $5 to $6", 0),
        (r"$$\sum_{\substack{i \\ j}} \mbox{all}$$", "∑ijall", 2),
        ("$p = 50% + x$", "p=50%+x", 0),
        ("$a_1 * b_1 * c$", "a1∗b1∗c", 0),
        (r"$\sigma = {{ sigma }}$", "σ=4.2", 0),
        (r"$\frac{{{sigma}}}{{2}}$", "4.22", 0),
        ("$p = {{ share }}$", "p=1,234.5% & <more>", 0),
    ],
)
def test_a_formula_as_people_type_it(typed, text, rows):
    pages = shown(typed)
    assert (pages.texts, pages.html[0].count("<mtr>"), pages.remarks) == ([text], rows, [])
    assert pages.html[0].count("<math") == 1


@pytest.mark.parametrize("typed", ["$5 or $6", "5 $ or 6 $", r"US$5, US$6", "$$ or $$$"])
def test_prices_are_no_formula(typed):
    assert shown(typed).texts == [typed]


FAULTS = {
    "a\n\n$$\n\\frca{1}{2}\n$$": r'line 3: .*Unknown command "\\frca"',
    "<!-- a\nb -->\n$$\nx\n$$ c\n$x + {{ sigam }}$": "line 6: .*Did you mean sigma",
    "$" + "x^{" * 9000 + "$": "over 2,000 characters",
    "$" + "{" * 900 + "$": "nested too deeply",
    "a\n```\nb\n---\n<!-- c -->": "line 2: this code has no end",
    "a\n%% open\n---\nb %% c %%": "line 2: this note has no end. Close it with %%",
    r"$$\begin{aligned} a \tag{1} \\ b \tag{2} \end{aligned}$$": r"line 1: (?!.*\[\*\])",
    "a\n\n<-- a note -->": "line 3: this note would show",
    "<!-- if is_nwe -->\na": "line 1: there is no claim 'is_nwe'. Did you mean is_new",
    "a <!-- open\n---\nb <!-- c -->": "line 1: this note has no end",
    "".join(f"{'  ' * n}- a\n" for n in range(60)): "nested too deeply",
}


@pytest.mark.parametrize("text", FAULTS, ids=range(len(FAULTS)))
def test_a_fault_names_its_line(text):
    with pytest.raises(Fault, match=FAULTS[text]):
        shown(text)


def test_every_fault_is_found_in_one_reading():
    faults, text = [], "---\nautor: x\n---\n{{ a }}\n$\\b$\n---\nFine\n---\n![](c.png)"
    script = parse(text, Path("t.md"), TOY, faults.append)
    assert [re.search(r"line (\d+)", str(fault))[1] for fault in faults] == ["2", "4", "5", "9"]
    assert [bool(section.withheld) for section in script.sections] == [True, False, True]


def test_no_fault_hides_another():
    lines = ["---", "words:", "  a: x", "  b: x", "---", "![](c.png)", "{{ sigma }", "{{ sigam }}"]
    lines += ["{{ chart 3 }}", "---", "d <!-- open", "---", r"\begin{e}", "---", "{{ f }}"]
    faults = []
    script = parse("\n".join(lines), Path("t.md"), TOY, faults.append)
    found = sorted(int(re.search(r"line (\d+)", str(fault))[1]) for fault in faults)
    assert found == [3, 4, 6, 7, 8, 9, 11, 13, 15]
    assert all(section.withheld for section in script.sections)


@pytest.mark.parametrize(
    ("typed", "remark"),
    [
        ("a\n$\\alpha + 1", r"line 2: \alpha shows as text"),
        ("a\n$$ {1|2|all}\nx\n$$", "line 2: {1|2|all} has no effect"),
        ("a\nb[^1]", "line 2: a footnote"),
        ("a\n> [!NOTE]\n> b", "line 2: a callout"),
        ("a\n- [ ] b", "line 2: a task's box"),
        ("a\n\n--\n\nb", "line 3: two dashes"),
        ("a\n```mermaid\nb\n```", "line 2: a diagram shows as code"),
        ("a\n???\nb", "line 2: from '???' on"),
        ("a <sub>b</sub>", "line 1: the HTML <sub> shows as text"),
        ("a|b\n-|-\n$P(a|b)$|c", "line 3: this row has more cells"),
        ("a\n---\n<!-- b -->", "line 3: this page holds only comments"),
        ("a\n---\n<!-- else -->\nb", "line 4 is left out: its else follows no page with an if"),
        ("a\n---\n<!-- If no -->\nb", "does not meet: the page at line 4"),
    ],
)
def test_what_may_not_be_meant_gets_a_remark(typed, remark):
    assert remark in shown(typed).remarks[0]


BEFORE = ["", "Text ", "# Title ", "- item ", "1. a\n   - b ", "> quote ", "    ", "\t", "*open "]
BEFORE += ["a|b\n-|-\nc|", "it`s ", "`code` ", "$5 ", "$x$", "[link ", "<div>\n", "<b ", "$$ "]
HELD = ["", "\n\n", "\n- list\n", "\n---\n", "\n# Head\n", " -- ", " a --> b ", "`", "$", "|", "$$"]
HELD += ["\n```\n", "<!-- inner -->", "\nNote: ", ">", "](x)", "*", "\n\n    ", "<!-- open "]


@pytest.mark.parametrize("before", BEFORE)
def test_a_note_never_shows_wherever_it_starts_and_whatever_it_holds(before):
    for held in HELD:
        pages = shown(f"Kept\n\n{before}<!-- SECRET{held}SECRET -->\n\nit`s $6\n---\nLast")
        assert "SECRET" not in "".join(pages.html), held
        assert pages.notes[0].count("SECRET") == 2, held
        assert ("it`s $6" in pages.texts[0], pages.texts[1]) == (True, "Last"), held


@pytest.mark.parametrize(
    "note",
    [
        "<!- b -->",
        "< !-- b -->",
        "::: notes\nb\n:::",
        "<!— b —>",
        "<!--b--!>",
        "[//]: # (b)",
        '<aside class="notes">b</aside>',
        "notes: b",
        "???\nb",
        "%% b %%",
        "%%\n\nb\n%%",
        "Speaker notes: b",
        "**Speaker's note:** b",
        "## Presenter notes\nb",
    ],
)
def test_other_programs_notes(note):
    pages = shown(f"a\n\n{note}")
    assert (pages.texts, pages.notes) == (["a"], ["b"])


def test_obsidians_note_within_a_line_and_its_marks_in_code():
    pages = shown(
        "it`s $5 %% a`s x$ %% b\n\n`%%time` `[^a]` $$x %% y %% z$$\n```\n???\n%% c\n- [ ] d\n```"
    )
    assert (pages.notes, pages.remarks) == (["a`s x$"], [])
    assert pages.texts[0].endswith("%%time [^a] xz ??? %% c - [ ] d")


def test_slidevs_steps_and_marps_sizes_are_named_and_not_shown(tmp_path):
    assert shown("$$ {1|2|all}\na = b\n$$").texts == ["a=b"]
    (tmp_path / "a.png").write_bytes(PNG)
    text = "![bg right:40%](a.png)\n---\n![A map w:100](a.png)\n---\n![A big view: 3](a.png)"
    remarks = shown(text, tmp_path / "t.md").remarks
    assert [re.search(r"line (\d): a picture's place", each)[1] for each in remarks] == ["1", "3"]


def test_a_comment_in_code_is_code():
    pages = shown("Start with `<!--` and end with `-->`.\n```\n<!-- a -->\n<div>\nNote: b\n```")
    assert pages.texts == ["Start with <!-- and end with -->. <!-- a --> <div> Note: b"]


def test_a_note_breaks_no_list_or_table_and_its_own_lists_keep_their_lines():
    pages = shown("- a\n<!--\n  Say\n  this:\n  - one\n    and more\n    - two\n-->\n- b")
    assert pages.html == ["<ul>\n<li>a</li>\n<li>b</li>\n</ul>\n"]
    assert pages.notes == ["Say this:\n- one and more\n  - two"]
    assert shown("|a|\n|-|\n|b|\n<!-- c -->\n|d|").html[0].count("<td>") == 2


def test_no_text_is_lost():
    assert case("leading-rule").texts == ["Welcome to the quiz", "Second slide", "Third slide"]
    assert shown("---\n# One\nDate: today\n---\nTwo").texts == ["One Date: today", "Two"]
    assert shown("a\n---\nAnswer: B\n---\nc").texts == ["a", "Answer: B", "c"]
    assert shown("a\n---\n- b\nlevel: c\n---\nd").texts == ["a", "b level: c", "d"]
    assert shown("Title\n===").html == ["<h1>Title</h1>\n"]
    nested = "".join(f"{'  ' * n}- {n}\n" for n in range(12))
    assert shown(f"{nested}\nEnd\n---\nNext").texts == ["0 1 2 3 4 5 6 7 8 9 10 11 End", "Next"]
    cited = shown("[1]: Smith\n\n[a][b]\n---\nc\n\n[b]: https://example.org")
    assert cited.texts == ["[1]: Smith a", "c"]
    assert 'href="https://example.org"' in cited.html[0]


def test_a_space_that_does_not_break_counts_as_one():
    pages = shown("# {{ sigma }}\n--- \n<!-- if: not no -->\n- a".replace(" ", "\xa0"))
    assert pages.html == ["<h1>4.2</h1>\n", "<ul>\n<li>a</li>\n</ul>\n"]


def test_marps_front_matter_gets_one_remark():
    pages = case("front-matter")
    assert pages.texts == ["Hello"]
    assert pages.remarks == [
        "t.md: these settings have no effect here: marp, theme, paginate, date."
    ]


def test_settings_for_one_slide_are_neither_slides_nor_notes():
    pages = case("per-slide-settings")
    assert (pages.texts, pages.notes) == (["Opening", "Middle", "Closing"], [""] * 3)
    assert pages.remarks[0].endswith("layout, class, _class, paginate.")
    assert len(pages.remarks) == 1


def test_a_slidev_deck_opens():
    pages = shown(
        "---\n# try another\ntheme: seriph\ndrawings:\n  persist: false\nauthor: [A, B]\n---\n"
        "# <!-- fit --> One\n<style>\nh1 { color: red }\n</style>\n---\nlayout: two-cols\n---\n\n"
        '<v-clicks>\n\n- a\n\n</v-clicks>\n\n::right::\n\nb <!-- .element: class="x" -->'
    )
    assert (pages.texts, pages.notes, len(pages.remarks)) == (["One", "a b"], ["", ""], 1)


def test_reveal_mds_note_line():
    pages = case("note-line")
    assert pages.texts == ["Which of the two is older? Hands up for A.", "Thanks"]
    assert pages.notes == ["the answer is B, but keep that back for now.", ""]


def test_bold_beside_japanese_and_chinese_punctuation():
    (html,) = case("cjk-bold").html
    assert re.findall("<strong>(.*?)</strong>", html) == [
        "「新しい方」",
        "注意：",
        "「甲」",
        "「乙」",
    ]
    assert "答えは<strong>" in html
    assert shown("* 甲\n* 乙*「丙」*丁").html == [
        "<ul>\n<li>甲</li>\n<li>乙<em>「丙」</em>丁</li>\n</ul>\n"
    ]


def test_a_picture_is_stored_once_and_a_looping_link_is_a_fault(tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    (tmp_path / "loop.png").symlink_to(tmp_path / "loop.png")
    pictures = {}
    pages = shown("\n---\n".join(["![](a.png)"] * 30), tmp_path / "t.md", pictures)
    assert (len(pages.html), list(pictures.values())) == (30, [PNG_URL])
    assert "base64" not in "".join(pages.html)
    with pytest.raises(Fault, match="line 1: there is no picture 'loop"):
        shown("![](loop.png)", tmp_path / "t.md")


def test_any_jumble_shows_or_names_a_fault():
    pieces = [
        *"\n\n\n $#>-|*`{}\\新",
        "---",
        "<!--",
        "-->",
        "{{",
        "}}",
        "$$",
        "<div>",
        "![](",
        "a: b",
    ]
    pieces += ["{{ chart }}", "{{ sigma }}", "if: ", "else", "\\frac", ")", "\0", "words:", "```"]
    pieces += ["Note:", "\\[", "\\begin{a}", "\\end{a}", "title:", "\n---\n", "<style>", "[//]: #"]
    pieces += [":::", "::: notes", "{.hidden}", "hide: true", "<aside class=notes>", "## "]
    rng, outcomes = random.Random(0), set()
    for _ in range(3000):
        try:
            shown("".join(rng.choices(pieces, k=rng.randrange(20))))
        except Fault:
            outcomes.add("fault")
        else:
            outcomes.add("shown")
    assert outcomes == {"shown", "fault"}
