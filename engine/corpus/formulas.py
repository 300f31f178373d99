r"""Repair maths copied from a rendered page, which gives each formula as it looks and again as TeX.

"O(n2)O(n^2)" and "α\alphaα" become "$O(n^2)$" and "$\alpha$", as their authors wrote them.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .text import MATHS

_LONGEST = 60
_LONGEST_TEXT = 20_000  # a longer one is a document, and was not copied by hand
_MATHS_LETTER = re.compile("[\U0001d400-\U0001d7ff\u210e]")
_BARE_TEX = re.compile(r"\\[A-Za-z]|[\^_]|[\w)]\0")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\S")
_SILENT_TEX = re.compile(r"[{}^_$]|\\[,;:! ()\[\]]|\\(?:math|text|display|operator|bold)\w*")
_LAYOUT = {"\\left", "\\right", "\\rm", "\\bf", "\\it", "\\cal", "\\frac", "\\quad"}
_AS_SPELT = set("cos deg det dim exp inf lim ln log max min mod sin sup tan % & # |".split())
_ACCENTS = set(r"\bar \overline \hat \widehat \tilde \widetilde \dot \vec \sqrt".split())
_SILENT_GLYPH = re.compile("[\u0300-\u036f\u200b\u2061-\u2064\u20d7¯ˉ‾ˆ˜˙√]")
_ALIKE = str.maketrans("−∣∥⋅∗′⩽⩾", "-|‖·*'≤≥")
# Without TeX in it, a formula is known only by standing twice, or with KaTeX three times.
_PLAIN = r"(?<![\w$\\])([A-Za-z]|[A-Za-z]\w{{0,2}}(?:\([\w,+-]+\)|[=<>+]\w+))\1{{{}}}(?![\w$])"


class _Glyph(NamedTuple):
    shape: str
    start: int
    """The glyph starts here in the source, counting the TeX that leads up to it."""
    end: int
    is_tex: bool


def without_doubles(text: str) -> str:
    """Keep only the TeX of each formula that stands twice or three times in a row."""
    if len(text) > _LONGEST_TEXT or not _may_have_doubles(text):
        return text
    found = list(_doubles(text, _glyphs(text)))
    if not any(is_sure for *_, is_sure, _ in found):
        return text
    plain = re.compile(_PLAIN.format(max(copies for *_, copies in found) - 1))
    parts, done = [], 0
    for start, end, tex, *_ in found:
        parts += [plain.sub(r"$\1$", text[done:start]), f"${tex}$"]
        done = end
    return "".join(parts) + plain.sub(r"$\1$", text[done:])


def _may_have_doubles(text: str) -> bool:
    """Tell whether TeX stands outside dollar signs, or a formula directly after a word."""
    if not text.isascii() and _MATHS_LETTER.search(text):
        return True
    if not any(sign in text for sign in "\\^_"):
        return False
    hidden = MATHS.sub(lambda maths: " " if maths[0][1] in "^_" else "\0", text)
    return _BARE_TEX.search(hidden) is not None


def _glyphs(text: str) -> list[_Glyph]:
    """List the characters that a reader would see if all the TeX were rendered."""
    glyphs, lead = list[_Glyph](), None
    for token in _TOKEN.finditer(text):
        shapes, is_tex = _shapes(token[0])
        if shapes:
            start = token.start() if lead is None else lead
            is_tex = is_tex or lead is not None
            glyphs += [_Glyph(shape, start, token.end(), is_tex) for shape in shapes]
            lead = None
        elif lead is None and is_tex and token[0] not in ("}", "\\)", "\\]"):
            closes = token[0] == "$" and not text[token.end() : token.end() + 1].strip(" .,;")
            lead = None if closes else token.start()
    return glyphs


@cache
def _shapes(token: str) -> tuple[str, bool]:
    """Give the glyphs of a character or a command, and tell whether it is TeX."""
    if token in _LAYOUT or token in _ACCENTS or _SILENT_TEX.fullmatch(token):
        return "", True
    if is_tex := token[0] == "\\" and len(token) > 1:
        from pylatexenc.latex2text import get_default_latex_context_db

        known = get_default_latex_context_db().get_macro_spec(token[1:])
        shown = known and known.simplify_repl
        name = token[1:] if token[1:] in _AS_SPELT else "\0"
        token = shown if isinstance(shown, str) and len(shown) == 1 else name
    shapes = unicodedata.normalize("NFKD", _SILENT_GLYPH.sub("", token))
    return _SILENT_GLYPH.sub("", shapes).translate(_ALIKE).strip(), is_tex


def _doubles(text: str, glyphs: list[_Glyph]) -> Iterator[tuple[int, int, str, bool, int]]:
    """Find the formulas that stand more than once in a row.

    Each comes as its start, its end, its TeX, whether it could be nothing else, and its number of
    copies.
    """
    shapes, at = "".join(glyph.shape for glyph in glyphs), 0
    while at < len(glyphs):
        start = glyphs[at].start
        begins = not glyphs[at].is_tex and not text[start - 1 : start].isalnum()
        lengths = range(1, min(_LONGEST, (len(glyphs) - at) // 2) + 1) if begins else ()
        for length in reversed([n for n in lengths if shapes[at + n] == shapes[at]]):
            first, second, third = (slice(at + n * length, at + (n + 1) * length) for n in range(3))
            ends_token = glyphs[second][-1].end not in [glyph.end for glyph in glyphs[third][:1]]
            if (
                shapes[first] == shapes[second]
                and ends_token
                and (double := _double(text, glyphs[first], glyphs[second]))
            ):
                end, tex, is_sure = double
                copies = 2
                if shapes[third] == shapes[first] and not text[end].isspace():
                    copies, end = 3, glyphs[third][-1].end
                yield start, end, tex, is_sure, copies
                at += copies * length - 1
                break
        at += 1


def _is_whole(formula: str) -> bool:
    has_letters = any(letter.isalnum() or not letter.isascii() for letter in formula)
    return has_letters and sum(map(formula.count, "([")) == sum(map(formula.count, ")]"))


def _double(text: str, first: list[_Glyph], second: list[_Glyph]) -> tuple[int, str, bool] | None:
    """Check that the same glyphs stand first as rendered and then as TeX.

    If they do, give where the TeX ends, the TeX itself, and whether this could be nothing but a
    doubled formula.
    """
    start, end = second[0].start, second[-1].end
    rendered, tex = text[first[0].start : start], text[start:end]
    is_styled = bool(_MATHS_LETTER.search(rendered)) and not _MATHS_LETTER.search(tex)
    if any(glyph.is_tex for glyph in first) or not (is_styled or any(g.is_tex for g in second)):
        return None
    if re.search(r"[{}\\^_$]", rendered) or not _is_whole(rendered):
        return None
    is_labelled = tex.startswith(("{\\displaystyle", "{\\textstyle"))  # as on Wikipedia
    is_apart = rendered[-1].isspace() and rendered[-1] != "\n" and not (is_styled or is_labelled)
    if is_apart or tex.lstrip("${")[0] in "^_" or text.count("$", 0, first[0].start) % 2:
        return None  # a $a$-module, 10^{10}, $ν\nu$
    closing = r"\s*\}" * (tex.count("{") - tex.count("}"))
    if tex.startswith(("$", "\\(")):
        closing += r"\s*(?:\$\$?|\\\))"
    if not (closed := re.compile(closing).match(text, end)):
        return None
    tex = re.sub(r"^\$+|\$+$|^\\\(|\\\)$", "", text[start : closed.end()])
    tex = tex[1:-1].partition("style")[2] if is_labelled else tex
    has_accent = any(accent in tex for accent in _ACCENTS)  # t\bar t is a pair of quarks
    is_plain = rendered.isascii() and len(first) < 2
    is_sure = is_styled or is_labelled or not (has_accent or is_plain)
    return closed.end(), " ".join(tex.split()), is_sure
