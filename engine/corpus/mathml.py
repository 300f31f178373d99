"""Set TeX, as KaTeX reads it, as MathML, which needs no script and no font of ours."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from math_core import LatexToMathML

# math-core recurses, and would end the process if a formula were nested far deeper.
_LONGEST, _DEEPEST = 2000, 100
# What KaTeX knows and math-core does not, in terms of what it does.
_MACROS = {
    name: meaning
    for names, meaning in {
        "mbox hbox textnormal textup textmd": r"\text{#1}",
        "mathnormal mathclap mathllap mathrlap smash": "{#1}",
        "substack": r"\begin{subarray}{c}#1\end{subarray}",
        "pmb": r"\boldsymbol{#1}",
        "dotsb dotsi dotsm": r"\cdots",
        "dotsc dotso mathellipsis": r"\ldots",
        "allowbreak nobreak": "{}",
        "enskip": r"\enspace",
        "centerdot sdot": r"\cdot",
        "smallsetminus": r"\setminus",
        "thicksim": r"\sim",
        "thickapprox": r"\approx",
        "varinjlim": r"\mathop{\underrightarrow{\lim}}",
        "varprojlim": r"\mathop{\underleftarrow{\lim}}",
    }.items()
    for name in names.split()
}
_MACROS |= {name: rf"\text{{{name}}}" for name in ("TeX", "LaTeX", "KaTeX")}
_MACROS |= {
    name: rf"\textcolor{{{name}}}{{#1}}" for name in "red green blue orange purple gray".split()
}
_ENVIRONMENTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"(\\(?:begin|end))\{split\}": r"\1{aligned}",
        r"(\\(?:begin|end)\{align(?:ed)?)at(\*?\})(?:\{\d+\})?": r"\1\2",
        r"(\\(?:begin|end))\{smallmatrix\}": r"\1{matrix}",
        r"\\cr(?![a-zA-Z])": r"\\\\",
    }.items()
]
_TEXT = re.compile(r"(\\text[a-z]*\{)([^{}$]*(?:(?<!\\)\$[^$]+\$[^{}$]*)+)\}")
_TOKEN = re.compile(r"\\(?:[a-zA-Z]+|.)|[{}]")
_NESTING = {"{": 1, r"\begin": 1, "}": -1, r"\end": -1}
_STRIKES = {"updiagonal": "bottom right", "downdiagonal": "top right", "horizontal": "bottom"}


def mathml(formula: str, is_display: bool = False) -> str:
    """Set a formula as MathML, or raise a ValueError that says what cannot be set.

    A % is a per cent sign here, and starts no comment.
    """
    from math_core import LatexError

    if len(formula) > _LONGEST:
        raise ValueError(f"It is over {_LONGEST:,} characters long. Split it.")
    try:
        markup = _converter().convert_with_local_state(_adapted(formula), displaystyle=is_display)
    except LatexError as error:
        raise ValueError(re.sub(r"^\d+: ", "", str(error))) from error
    markup = markup.replace("</menclose>", "</mrow>")
    return re.sub(r'<menclose notation="([^"]*)">', _drawn, markup)


@cache
def is_known(command: str) -> bool:
    try:
        mathml(command)
    except ValueError as error:
        return "Unknown command" not in str(error)
    return True


@cache
def _converter() -> "LatexToMathML":
    from math_core import LatexToMathML

    return LatexToMathML(
        macros=_MACROS, fancy_error=False, allow_unreliable_rendering=True, id_prefix="equation-"
    )


def _adapted(formula: str) -> str:
    def without_maths(text: re.Match[str]) -> str:
        return text[1] + re.sub(r"\$([^$]+)\$", lambda x: f"}}{{{x[1]}}}{text[1]}", text[2]) + "}"

    formula = _TEXT.sub(without_maths, re.sub(r"(?<!\\)%", r"\\%", formula))
    for pattern, replacement in _ENVIRONMENTS:
        formula = pattern.sub(replacement, formula)
    depth, outermost = 0, set()
    for token in _TOKEN.findall(formula):
        depth += _NESTING.get(token, 0)
        if depth > _DEEPEST:
            raise ValueError("It is nested too deeply.")
        if depth == 0:
            outermost.add(token)
    # Outside an environment, math-core drops a line break in silence and refuses a tag.
    name = "gather*" if r"\tag" in outermost else "gathered" if r"\\" in outermost else ""
    return f"\\begin{{{name}}}{formula}\\end{{{name}}}" if name else formula


def _drawn(enclosure: re.Match[str]) -> str:
    """Draw a box or a strike in CSS. Chromium draws neither, so x struck out would read as x."""
    lines = [
        f"linear-gradient(to {way},#0000 46%,currentcolor 48% 52%,#0000 54%)"
        for name, way in _STRIKES.items()
        if f"{name}strike" in enclosure[1]
    ]
    style = f"background:{','.join(lines)}" if lines else "border:.06em solid"
    return f'<mrow style="{style};padding:.2em">'
