"""Make other people's text with TeX in it fit to read."""

import re
from collections.abc import Callable
from html import escape

from ..corpus.mathml import mathml
from ..corpus.text import MATHS
from ..quiz.tex import CITATION, FONT, with_known_commands

_TYPOGRAPHY = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"``": "“",
        r"''": "”",
        r"\\([%&#_$])": r"\1",
        r"\\[ ,;]|(?<=[A-Za-z.])~(?=\S)": " ",
        r"\\l?dots\b": "…",
    }.items()
]
_HELD = "\ue000"  # stands for a formula while the prose around it is worked on


def dashed(text: str) -> str:
    """Turn back into dashes the --- and -- that cleaning has written."""
    return re.sub("--(?!>)", "–", text.replace("---", "—"))


def as_html(text: str) -> str:
    """Write HTML with a text's formulas as MathML, which needs no script and no font of ours."""
    return typeset(text, escape, _mathml)


def without_tex(text: str) -> str:
    """Spell out the formulas in plain text, so that `$\\mathcal{N}=4$` becomes `𝒩=4`."""
    from pylatexenc.latex2text import LatexNodes2Text

    def spelled(formula: str) -> str:
        source = re.sub(r"(?<!\\)%", r"\\%", formula)
        try:
            return " ".join(LatexNodes2Text().latex_to_text(source).split()) or formula
        except (LookupError, TypeError, ValueError, AttributeError):  # a macro lacks its argument
            return formula

    return typeset(text, lambda prose: prose, spelled)


def typeset(text: str, of_prose: Callable[[str], str], of_formula: Callable[[str], str]) -> str:
    text = text.replace(_HELD, "")
    formulas = iter(MATHS.findall(text))
    prose = CITATION.sub(r"[\1]", FONT.sub(r"\1\2", MATHS.sub(_HELD, text)))
    prose = dashed(prose)
    for pattern, replacement in _TYPOGRAPHY:
        prose = pattern.sub(replacement, prose)
    return re.sub(_HELD, lambda _: of_formula(next(formulas)), of_prose(prose))


def inside(source: str) -> str:
    return (source[2:-2] if source[:2] in ("$$", r"\(", r"\[") else source[1:-1]).lstrip()


def _mathml(source: str) -> str:
    try:
        return mathml(with_known_commands(inside(source)))
    except ValueError:
        return escape(without_tex(source))
