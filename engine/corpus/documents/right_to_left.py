"""Put the lines of a PDF page in Arabic or Hebrew into the order in which they are read.

A PDF only says where each letter is drawn. PDFium's own guess at the order spells some words
backwards, so here the letters are ordered by their places.
"""

import re
import unicodedata
from ctypes import c_double
from statistics import median
from typing import Any, NamedTuple

LETTER = re.compile(r"[\u05d0-\u05ea\u0620-\u064a\u066e-\u06d3\ufb1d-\ufdff\ufe70-\ufefc]")
_FINAL_FORM_FIRST = re.compile(r"\b[ةىךםןףץ]\w")
_LONE_LETTER = re.compile(rf"(?<!\S){LETTER.pattern}(?!\S)")
_MOST_BACKWARDS, _MOST_LONE_LETTERS = 0.02, 0.2  # of the words
_LEFT_TO_RIGHT = re.compile(r"[A-Za-zÀ-ɏ](?:[A-Za-zÀ-ɏ\d .,'&/-]*[A-Za-zÀ-ɏ\d])?|\d(?:[.,:/]?\d)*")
_RIGHT_TO_LEFT = re.compile(rf"{LETTER.pattern}(?:[^A-Za-z\d]*{LETTER.pattern})?")
_NARROW_GAP, _WIDE_GAP, _LINE_STEP = 0.1, 0.5, 0.7  # of the type's height
_LAM = "ل"
_MIRRORED = str.maketrans("()[]«»", ")(][»«")


class _Glyph(NamedTuple):
    letter: str
    left: float
    right: float
    baseline: float
    height: float
    spaces_before: int
    """PDFium has found this many spaces on the page before the glyph."""


def lines_in_order(text_page: Any, covered: set[int]) -> list[str]:
    """Give the lines of one of pypdfium2's text pages, without the characters at `covered`."""
    if not (glyphs := _glyphs(text_page, covered)):
        return []
    height = median(glyph.height for glyph in glyphs)
    lines: list[list[_Glyph]] = []
    for glyph in glyphs:
        if not lines or abs(glyph.baseline - lines[-1][0].baseline) > _LINE_STEP * height:
            lines.append([])
        lines[-1].append(glyph)
    letters = [glyph.letter for glyph in glyphs if glyph.letter.isalpha()]
    is_from_the_right = 2 * sum(bool(LETTER.match(letter)) for letter in letters) > len(letters)
    return [_in_reading_order(_as_drawn(line, height), is_from_the_right) for line in lines]


def is_garbled(text: str) -> bool:
    """Tell whether many words begin with a letter that only ever ends one, or fall into letters."""
    words = len(text.split())
    is_backwards = len(_FINAL_FORM_FIRST.findall(text)) > _MOST_BACKWARDS * words
    return is_backwards or len(_LONE_LETTER.findall(text)) > _MOST_LONE_LETTERS * words


def _glyphs(text_page: Any, covered: set[int]) -> list[_Glyph]:
    from pypdfium2 import raw

    glyphs, spaces, x, y = [], 0, c_double(), c_double()
    for index in range(text_page.count_chars()):
        letter = chr(raw.FPDFText_GetUnicode(text_page, index))
        if letter == " ":
            spaces += 1
        elif letter.isprintable() and index not in covered:
            left, bottom, right, top = text_page.get_charbox(index, loose=True)
            raw.FPDFText_GetCharOrigin(text_page, index, x, y)
            glyphs.append(_Glyph(letter, left, right, y.value, top - bottom, spaces))
    return glyphs


def _as_drawn(line: list[_Glyph], height: float) -> str:
    """Spell a line from left to right, without the vowel marks, whose places are not reliable."""
    # The two letters of a lam-alef are drawn in one place, and the lam counts as the right one.
    line = sorted(line, key=lambda glyph: (glyph.left + glyph.right, glyph.letter == _LAM))
    drawn = ""
    for before, glyph in zip([line[0], *line], line, strict=False):
        least_gap = _WIDE_GAP if glyph.spaces_before == before.spaces_before else _NARROW_GAP
        if glyph.left - before.right > least_gap * height:
            drawn += " "
        if not unicodedata.combining(glyph.letter):
            drawn += glyph.letter
    return drawn


def _in_reading_order(drawn: str, is_from_the_right: bool) -> str:
    """Read a line from its start, and turn round the stretches that run the other way."""
    if is_from_the_right:
        text = _LEFT_TO_RIGHT.sub(lambda stretch: stretch[0][::-1], drawn)[::-1].translate(
            _MIRRORED
        )
    else:
        text = _RIGHT_TO_LEFT.sub(lambda stretch: stretch[0][::-1], drawn)
    return LETTER.sub(lambda shaped: unicodedata.normalize("NFKC", shaped[0]), text)
