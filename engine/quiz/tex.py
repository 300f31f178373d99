"""Mend TeX, as authors really type it into an abstract, for a card."""

import html
import re

from ..corpus.mathml import is_known
from ..corpus.text import MATHS

FONT = re.compile(
    r"\\(?:emph|text[a-z]{0,6}|mbox|underline|url) ?\{([^{}]*)\}"
    r"|\{\\(?:em|it|bf|sl|sc|rm|tt|sf)\b ?([^{}]*)\}"
)
CITATION = re.compile(r"\\cite[pt]?(?:\[[^\]]*\])? ?\{([^{}]*)\}")
_KEY = re.compile(r"\[[^\[\]]*?(?:[A-Za-z]{2}|[A-Z])[+:'-]?\d\d[a-z]?(?:[,;][^\[\]]*)?\]")
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{2,5});")
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_LAYOUT = re.compile(
    r"\\(?:label|begin|end) ?\{[^{}]*\}|\\(?:be[eq]?a?|ee[eq]?a?|noindent"
    r"|par|newline|em|it|bf|rm|tt|sc|sl|sf|u(?=ı))(?![A-Za-z])|\\\\|\\/"
)
_SIZE = re.compile(r"\\(?:small|large|footnotesize)(?![A-Za-z])")
_BARE_MATHS = re.compile(r"\\(?!l?dots)[A-Za-z]|[_^]\{|[\w)]\^[\w(*+-]|\w_\w(?!\w)|\b\w_\w")
_EDGES = re.compile(r"(.*?)((?:-[a-z]{3,})*[.,;:]*)", re.DOTALL)
_NEEDING_AN_ARGUMENT = {
    f"\\{name}" for name in "dot hat bar tilde vec sqrt frac cal mathbb mathcal overline".split()
}
_SYNONYMS = {
    "goth": "mathfrak",
    "frak": "mathfrak",
    "Cal": "mathcal",
    "eps": "varepsilon",
    "mathds": "mathbb",
}
_DEFINING = re.compile(r"[a-z]?def|let|[a-z]+command|DeclareMathOperator")
_HELD, _NOTHING = "\ue000", "\u2060"


def without_keys(text: str) -> str:
    """Replace each citation key by [ref], since one such as [CCF02] holds a year."""
    text = CITATION.sub(lambda cited: "[ref]" if re.search(r"\d\d", cited[1]) else cited[0], text)
    masked = MATHS.sub(lambda formula: _HELD * len(formula[0]), text)
    for key in reversed(list(_KEY.finditer(masked))):
        text = f"{text[: key.start()]}[ref]{text[key.end() :]}"
    return text


def unbreakable(text: str) -> list[str]:
    """Split a text into words, but keep those of one formula, font or citation together."""
    masked = text
    for pattern in (MATHS, FONT, CITATION):
        masked = pattern.sub(lambda found: "_" * len(found[0]), masked)
    return [text[word.start() : word.end()] for word in re.finditer(r"(?:\\ |\S)+", masked)]


def mended(text: str) -> str:
    """Put dollar signs around bare maths, spell out an author's macros, and drop stray braces.

    The result has as many words as `text`, so that each keeps its contribution.
    """
    return " ".join(map(_mended_piece, unbreakable(text)))


def _mended_piece(piece: str) -> str:
    piece = _ENTITY.sub(lambda entity: html.unescape(entity[0]).strip() or _NOTHING, piece)
    if FONT.search(piece) or CITATION.search(piece) or MATHS.search(piece):
        piece = _SIZE.sub(_NOTHING, piece)
        return MATHS.sub(lambda formula: with_known_commands(formula[0]), piece)
    piece = _LAYOUT.sub("", _SIZE.sub("", piece))
    if " " in piece or "$" in piece or not _BARE_MATHS.search(piece):
        return re.sub(r"(?<!\\)[{}]", "", piece).replace(r"\{", "(").replace(r"\}", ")") or _NOTHING
    edges = _EDGES.fullmatch(_paired(piece))
    assert edges is not None  # the pattern matches any text
    formula, rest = edges.groups()
    if formula.strip("{}") in _NEEDING_AN_ARGUMENT:
        return f"{formula.strip('{}')[1:]}{rest}"
    return f"${with_known_commands(formula)}${rest}"


def _paired(piece: str) -> str:
    """Drop the braces whose partners are in another word."""
    opened, stray = [], []
    for place, sign in enumerate(piece):
        if sign == "{":
            opened.append(place)
        elif sign == "}":
            if opened:
                opened.pop()
            else:
                stray.append(place)
    return "".join(sign for place, sign in enumerate(piece) if place not in opened + stray)


def with_known_commands(formula: str) -> str:
    """Replace an author's own macro by its name, so that none can be used or defined."""

    def known(found: re.Match[str]) -> str:
        command = f"\\{_SYNONYMS.get(found[1], found[1])}"
        is_set = is_known(command) and not _DEFINING.fullmatch(found[1])
        return command if is_set else rf"{{\mathrm{{{found[1]}}}}}"

    return _COMMAND.sub(known, formula)
