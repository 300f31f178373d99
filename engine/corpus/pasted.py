"""Take off what comes with a text when it is copied from a PDF, a feed or a web page.

A dater would read all of it as the author's words, and much of it names a year.
"""

import html
import re
from collections.abc import Callable
from functools import partial
from html.entities import name2codepoint
from typing import NamedTuple

from .formulas import without_doubles


class Bare(NamedTuple):
    text: str
    left_out: list[str]
    """Each thing that was taken off is named here, in words fit for a page."""


_PLACEHOLDER = re.compile(
    r"""\W{0,3} (?: no\ (?:abstract|summary|text)(?:\ is)?(?:\ (?:available|provided|found|given))?
                      (?:\ for\ this\ \w+)?
                  | (?:abstract|summary|text)\ (?:is\ )?(?:not\ available|unavailable|missing)
                  | this\ \w+\ (?:has\ no|does\ not\ have\ an)\ abstract | without\ abstract
                  | not\ available | n/a | (?-i:NA|NaN|nan|None|null|NULL)
                  | (?<=\[)(?:deleted|removed)
              ) \W{0,3} | -{1,3}""",
    re.IGNORECASE | re.VERBOSE,
)
_CODES = re.compile(r"\x1b\[[\d;]*m|_x000D_")
_MISREAD = re.compile("[ÂÃ][\xa0-\xbf]|â€")

_BLOCKS = "p|div|br|h[1-6]|li|ul|ol|section|blockquote|abstract|AbstractText|title|sec"
_INLINE = "a|b|i|u|em|strong|span|font|sub|sup|inf|scp|sc|italic|bold|(?:jats|mml):[\\w-]+"
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?"""
_BLOCK = re.compile(rf"</?(?:jats:)?(?:{_BLOCKS}){_ATTRIBUTES}>")
_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}>")
_IS_MARKUP = re.compile(rf"</(?:{_BLOCKS}|{_INLINE})>|<br ?/?>|^<(?:jats:)?p>")
_MATHML_AFTER_TEX = re.compile(r"(?<=</jats:tex-math>)\s*<mml:math.{0,9999}?</mml:math>", re.DOTALL)
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|#3[49]|#x27|#821\d);")
_ANY_ENTITY = re.compile(r"&#?\w{2,8};")
_ALL_BOLD = re.compile(r"\A\s*\*\*([^*]+)\*\*\s*\Z")

_ID = r"arXiv:[\w./-]+\d"
_FEED = re.compile(rf"\A\s*{_ID}\s+Announce Type: [\w-]+\s*")
_STAMP = re.compile(rf"^\s*{_ID}\s+\[[\w.-]+\]\s+\d\d? \w{{3}} \d{{4}}", re.MULTILINE)
_LABEL = r"""[\#*_ ]{0,6} (?: (?:Abstract|ABSTRACT|A\ B\ S\ T\ R\ A\ C\ T|a\ b\ s\ t\ r\ a\ c\ t)
                              [*_]{0,2} (?: \ ?(?:[:.—–]|-+\ |--+)[*_]{0,2} | \ *(?=[\r\n]) )
                          | ABSTRACT\ (?=[A-Z][a-z ])
                          | Abstract (?=\ ?(?:We|In|The|This|An?|It|Let|Here)\ [a-z])
                          | (?:Summary|SUMMARY)\ *(?=[\r\n]) )"""
_FIRST_LABEL = re.compile(rf"\A\s*{_LABEL}(?=\s*\S)", re.VERBOSE)
_HEAD = re.compile(
    rf"""\A \s*\S.{{0,2500}}? (?: \n(?![\#*_ ]*S){_LABEL} | \(Dated:\ [^()]{{4,40}}\)
                            | \n\(Received\ [^()]{{4,150}}\)
                            | \nView\ PDF(?:\s*HTML\ \(experimental\))?\ *(?=[\r\n]) )
        (?=\s*\S)""",
    re.VERBOSE | re.DOTALL,
)
_NOTICE = r"(?:(?:Crown )?Copyright:? )?(?:©|\(C\)) ?(?:The Authors?(?:\(s\))?,? )?[12]\d{3}"
_FIRST_NOTICE = re.compile(
    rf"\A\s*{_NOTICE}(?:.{{0,150}}? rights reserved\.|.{{0,100}}?\.(?= ?(?:[A-Z][a-z]+|A) [a-z]))"
)
_LAST_NOTICE = re.compile(rf"(?<=[.?!])\s+{_NOTICE}.{{0,150}}\s*\Z")

_BROKEN_WORD = re.compile(r"(?<![\w-])([\w-]*[^\W\d_])([-‐\xad]) ?\r?\n *([^\W\d_]+)")
_LINE_ENDS = tuple(hyphen + end for hyphen in "-‐\xad" for end in ("\n", "\r", " \n", " \r"))
_SUSPENDED = {"and", "or", "to", "nor"}  # first- and second-order
_COMPOUND_STARTS = set(
    """well self non quasi cross half high low large small long short real one two three four first
    second fine state time""".split()
)
_COMPOUND_ENDS = set(
    """based like known driven dimensional order scale level dependent independent free type
    specific induced aware related defined valued called""".split()
)
_ENDINGS = set("er est ly ness ment ments ity ities ing ed ize ized ization".split())
TABLES = {
    "placeholder": re.compile(rf"\A(?:{_PLACEHOLDER.pattern})\Z", _PLACEHOLDER.flags),
    "codes": _CODES,
    "misread": _MISREAD,
    "is_markup": _IS_MARKUP,
    "mathml_after_tex": _MATHML_AFTER_TEX,
    "block": _BLOCK,
    "tag": _TAG,
    "entity": _ENTITY,
    "any_entity": _ANY_ENTITY,
    "entities": {name: html.unescape(f"&{name};") for name in (*name2codepoint, "apos")},
    "windows_signs": {chr(code): html.unescape(f"&#{code};") for code in range(0x80, 0xA0)},
    "all_bold": _ALL_BOLD,
    "feed": _FEED,
    "stamp": _STAMP,
    "first_label": _FIRST_LABEL,
    "head": _HEAD,
    "first_notice": _FIRST_NOTICE,
    "last_notice": _LAST_NOTICE,
    "broken_word": _BROKEN_WORD,
    "suspended": _SUSPENDED,
    "compound_starts": _COMPOUND_STARTS,
    "compound_ends": _COMPOUND_ENDS,
    "endings": _ENDINGS,
}
"""`web/dating/pasted.js` cleans a text by these tables. It leaves doubled formulas as they are."""


def bare(text: str) -> Bare:
    """Give a text as its author wrote it. One that only says there is no text becomes empty."""
    left_out: dict[str, None] = {}
    while True:  # one step can uncover another: a feed's prefix, then a label
        before = text
        for what, sign, remove in _STEPS:
            if any(mark in text for mark in sign) and (shorter := remove(text)) != text:
                text = shorter.strip()
                left_out[what] = None
        if text == before:
            break
    if len(text) < 80 and _PLACEHOLDER.fullmatch(text.strip()):
        return Bare("", ["a note that there is no text"])
    return Bare(text, [*left_out])


def _repaired(text: str) -> str:
    if not _MISREAD.search(text):
        return text
    from ftfy import fix_encoding

    return fix_encoding(text)


def _without_markup(text: str) -> str:
    """Drop the tags and read the entities. A lone <a> or <p> stays, since it may be maths."""
    if _IS_MARKUP.search(text):
        text = _TAG.sub("", _BLOCK.sub("\n", _MATHML_AFTER_TEX.sub("", text)))
    elif not _ENTITY.search(text):
        return text
    return _ANY_ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _rejoined(text: str) -> str:
    """Mend the words that a line's end has broken. A compound keeps its hyphen."""

    def word(broken: re.Match[str]) -> str:
        start, hyphen, end = broken.groups()
        if hyphen == "\xad" or end in _ENDINGS:
            return start + end
        if end in _SUSPENDED:
            return broken[0]
        is_compound = (
            "-" in start
            or len(start) == 1
            or start[-1].isupper() != end[0].isupper()
            or start.lower() in _COMPOUND_STARTS
            or end in _COMPOUND_ENDS
            or f"{start}-{end}" in text
        )
        return f"{start}-{end}" if is_compound else start + end

    return _BROKEN_WORD.sub(word, text)


# What each step takes off, strings without which it has nothing to do, and the step.
_STEPS: list[tuple[str, tuple[str, ...], Callable[[str], str]]] = [
    ("control codes", ("\x1b", "_x000D_"), partial(_CODES.sub, "")),
    ("garbled accents and quotation marks", ("Ã", "Â", "â"), _repaired),
    ("HTML or XML markup", ("<", "&"), _without_markup),
    ("Markdown's stars", ("**",), partial(_ALL_BOLD.sub, r"\1")),
    ("the feed's prefix", ("Announce",), partial(_FEED.sub, "")),
    ("arXiv's stamp", ("arXiv:",), partial(_STAMP.sub, "")),
    (
        "the label “Abstract”",
        ("Abstract", "A B S", "a b s", "ABS", "Summary", "SUMM"),
        partial(_FIRST_LABEL.sub, ""),
    ),
    ("the title and authors above the abstract", ("\n", "(Dated"), partial(_HEAD.sub, "")),
    ("a copyright notice", ("©", "(C)"), lambda t: _LAST_NOTICE.sub("", _FIRST_NOTICE.sub("", t))),
    ("hyphens at the ends of lines", _LINE_ENDS, _rejoined),
    ("the second copy of each formula", ("",), without_doubles),
]
