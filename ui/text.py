"""Other people's text as Streamlit Markdown, and numbers as words."""

import math
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING
from urllib.parse import quote

from engine.corpus.text import MATHS
from engine.scale import number as number

if TYPE_CHECKING:
    from engine.evaluation.intervals import Interval
    from engine.run import Run
    from engine.sources.base import Citation

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# After parsing, Streamlit still rewrites arrows, dashes, :emoji: and bare links, escaped or not.
# An invisible word joiner inside them stops that.
_REWRITTEN = re.compile(r"[-<>~](?=[->=])|[:@](?=\S)|www(?=\.)", re.IGNORECASE)
_FONT = re.compile(
    r"\\(?:emph|text[a-z]{0,6}|mbox|underline|url) ?\{([^{}]*)\}"
    r"|\{\\(?:em|it|bf|sl|sc|rm|tt|sf)\b ?([^{}]*)\}"
)
_CITATION = re.compile(r"\\cite[pt]?(?:\[[^\]]*\])? ?\{([^{}]*)\}")
_TYPOGRAPHY = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"``": "“",
        r"''": "”",
        r"---": "—",
        r"--(?!>)": "–",
        r"\\([%&#_$])": r"\1",
        r"\\[ ,;]|(?<=[A-Za-z.])~(?=\S)": " ",
        r"\\l?dots\b": "…",
    }.items()
]
_HELD = "\ue000"  # stands for a formula while the prose around it is worked on


def plain(text: str) -> str:
    """Markdown that shows `text` to the letter."""
    text = _REWRITTEN.sub("\\g<0>\u2060", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def cited(citation: "Citation") -> str:
    """Markdown: a caption, as a link if it has one."""
    caption, link = citation
    return f"[{plain(caption)}]({quote(link, safe=':/?#@&=+%,;~')})" if link else plain(caption)


def with_tex(text: str) -> str:
    """Markdown that renders a text's formulas, and shows a broken one as it was typed.

    Faults that only KaTeX can find, such as an author's own macro, it shows as source text.
    """
    return _typeset(text, plain, _formula)


def unbreakable(text: str) -> list[str]:
    """The text's words, with those of one formula, font or citation kept together."""
    masked = text
    for pattern in (MATHS, _FONT, _CITATION):
        masked = pattern.sub(lambda found: "_" * len(found[0]), masked)
    return [text[word.start() : word.end()] for word in re.finditer(r"(?:\\ |\S)+", masked)]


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
    prose = _CITATION.sub(r"[\1]", _FONT.sub(r"\1\2", MATHS.sub(_HELD, text)))
    for pattern, replacement in _TYPOGRAPHY:
        prose = pattern.sub(replacement, prose)
    return re.sub(_HELD, lambda _: of_formula(next(formulas)), of_prose(prose))


def _formula(source: str) -> str:
    body = (source[2:-2] if source[:2] in ("$$", r"\(", r"\[") else source[1:-1]).lstrip()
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
    return " + ".join(f"{percent(s, 0)} {label(name)}" for name, s in shares.items() if s)


def sureness(chance: float) -> str:
    """How sure a probability is of its likelier side. Rounding never makes it a certainty."""
    return percent(min(max(chance, 1 - chance), 0.99), 0)


def percent_range(interval: "Interval") -> str:
    return f"{number(100 * interval.low)}–{percent(interval.high)}"
