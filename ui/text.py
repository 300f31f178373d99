"""Other people's text as Streamlit Markdown, and numbers as words."""

import math
import re
from collections.abc import Callable, Mapping
from html import escape, unescape
from typing import TYPE_CHECKING
from urllib.parse import quote
from xml.etree.ElementTree import Element

from engine.corpus.text import MATHS
from engine.evaluation.blending import percentages
from engine.quiz.tex import CITATION, FONT
from engine.scale import number as number

if TYPE_CHECKING:
    from engine.evaluation.intervals import Interval
    from engine.run import Run
    from engine.sources.base import Citation

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# After parsing, Streamlit still rewrites arrows, dashes, :emoji: and bare links, escaped or not.
# An invisible word joiner inside them stops that.
_REWRITTEN = re.compile(r"[-<>~](?=[->=])|[:@](?=\S)|www(?=\.)", re.IGNORECASE)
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
_MATHML_ATTRIBUTES = {"mathvariant", "stretchy", "accent", "linethickness"}
_HELD = "\ue000"  # stands for a formula while the prose around it is worked on


def plain(text: str) -> str:
    """Markdown that shows `text` to the letter."""
    text = _REWRITTEN.sub("\\g<0>\u2060", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def dashed(text: str) -> str:
    """Cleaning writes dashes as --- and --. This turns them back."""
    return re.sub("--(?!>)", "–", text.replace("---", "—"))


def cited(citation: "Citation") -> str:
    """Markdown: a caption, as a link if it has one."""
    caption, link = citation
    return f"[{plain(caption)}]({quote(link, safe=':/?#@&=+%,;~')})" if link else plain(caption)


def with_tex(text: str) -> str:
    """Markdown that renders a text's formulas, and shows a broken one as it was typed.

    Faults that only KaTeX can find, such as an author's own macro, it shows as source text.
    """
    return _typeset(text, plain, _formula)


def as_html(text: str) -> str:
    """HTML with a text's formulas as MathML, which needs no script and no font of ours."""
    return _typeset(text, escape, _mathml)


def without_tex(text: str) -> str:
    """Plain text for where no formula can be typeset: `$\\mathcal{N}=4$` becomes `𝒩=4`."""
    from pylatexenc.latex2text import LatexNodes2Text

    def spelled(formula: str) -> str:
        source = re.sub(r"(?<!\\)%", r"\\%", formula)
        try:
            return " ".join(LatexNodes2Text().latex_to_text(source).split()) or formula
        except (LookupError, TypeError, ValueError, AttributeError):  # a macro lacks its argument
            return formula

    return _typeset(text, lambda prose: prose, spelled)


def _typeset(text: str, of_prose: Callable[[str], str], of_formula: Callable[[str], str]) -> str:
    text = text.replace(_HELD, "")
    formulas = iter(MATHS.findall(text))
    prose = CITATION.sub(r"[\1]", FONT.sub(r"\1\2", MATHS.sub(_HELD, text)))
    prose = dashed(prose)
    for pattern, replacement in _TYPOGRAPHY:
        prose = pattern.sub(replacement, prose)
    return re.sub(_HELD, lambda _: of_formula(next(formulas)), of_prose(prose))


def _inside(source: str) -> str:
    return (source[2:-2] if source[:2] in ("$$", r"\(", r"\[") else source[1:-1]).lstrip()


def _mathml(source: str) -> str:
    from latex2mathml.converter import convert_to_element

    def written(element: Element) -> str:
        """The library's own output leaves an author's < and links as they are."""
        kept = (f' {k}="{escape(v)}"' for k, v in element.items() if k in _MATHML_ATTRIBUTES)
        inside = escape(unescape(element.text or "")) + "".join(map(written, element))
        return f"<{element.tag}{''.join(kept)}>{inside}</{element.tag}>"

    formula = re.sub(r"(\\math[a-z]+) ([A-Za-z])", r"\1{\2}", _inside(source))  # or it stays plain
    try:
        return written(convert_to_element(re.sub(r"(?<!\\)%", r"\\%", formula)))
    except Exception:  # its errors have no common class
        return escape(without_tex(source))


def _formula(source: str) -> str:
    body = _inside(source)
    depth = 0
    for brace in re.findall(r"[{}]", re.sub(r"\\.", "", body)):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            break
    if depth or "$" in body or not body:
        return plain(source)
    body = re.sub(r"(?<!\\)%", r"\\%", body).replace(r"\mbox", r"\text")
    return f"\u2060${body}$\u2060"  # the joiners keep neighbouring dollar signs apart


def percent(share: float, digits: int = 1) -> str:
    return f"{100 * share:.{digits}f}%" if math.isfinite(share) else "n/a"


def two_texts(run: "Run") -> str:
    """What a round shows."""
    count = run.manifest["sentences"]
    what = f"Two {run.scale.items}"
    reading = {0: "", 1: ", one sentence of each", 2: ", two sentences of each"}
    return what + reading.get(count, f", {count} sentences of each")


def mix(shares: Mapping[str, float], label: Callable[[str], str]) -> str:
    """A blend in words: "30% Encoder + 70% TF-IDF"."""
    return " + ".join(
        f"{part}% {label(name)}" for name, part in percentages(shares).items() if part
    )


def sureness(chance: float) -> str:
    """How sure a probability is of its likelier side. Rounding never makes it a certainty."""
    return percent(min(max(chance, 1 - chance), 0.99), 0)


def percent_range(interval: "Interval") -> str:
    return f"{number(100 * interval.low)}–{percent(interval.high)}"
