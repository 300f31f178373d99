"""Drop the layout markup of other slide programs, and remark on what we show otherwise."""

import re
from collections.abc import Iterator, Sequence

from .script import Fault, Line
from .sifting import DIV_END, DIV_START

_LAYOUT_TAGS = re.compile(
    r"\s*(?:(?:</?(?:div|center|section|template|v-[\w-]+)\b[^<>]*>\s*)+|::\w+::\s*)"
)
_PAUSE = ". . ."
_ATTRIBUTE = r"""(?:[.#][\w:-]+|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s"'{}]+))"""
_ATTRIBUTES = rf"\{{ *{_ATTRIBUTE}(?: +{_ATTRIBUTE})* *\}}(?!\}})"
_WITH_ATTRIBUTES = re.compile(
    rf"(?P<quoted>`[^`]+`|\$[^$]+\$)"
    rf"|\[(?P<span>[^\[\]]*)\]{_ATTRIBUTES}"
    rf"|(?<=\)){_ATTRIBUTES}"
)
_OF_A_HEADING = re.compile(rf"( {{0,3}}#{{1,6}}(?: .*?)?) *(?<!\{{){_ATTRIBUTES}\s*")
_PUBLIC_BLOCK = re.compile(
    r"columns?|column-[\w-]+|(?:non)?incremental|fragment|(?:semi-)?fade-[\w-]+|highlight-[\w-]+"
    r"|grow|shrink|strike|callout(?:-\w+)?|r-[\w-]+|panel-tabset|footer|aside|absolute|center"
    r"|smaller|small|scrollable|(?:alert|example)?block|left|right|info|tip|warning|danger|success"
)
"""The hall sees the fenced blocks of these classes in Quarto, Pandoc and HedgeDoc."""
_CELL = re.compile(r"\s*(?:```+|~~~+) *\{(=?[A-Za-z]\w*)")
_SHOWS_OTHERWISE = {
    r"\[\^[^\]\s]+\]": "a footnote shows as it is typed. For small print, start a line with #####",
    r"^\s*> *\[!\w+\]": "a callout shows as a quotation, with its [!…].",
    r"^[\s>]*(?:[-*+]|\d+[.)]) +\[[ xX]\] ": "a task's box shows as brackets.",
    r"^ {0,3}--\s*$": "two dashes do not split here. Write ---",
    r"^\s*(?:```|~~~)+ *(?:mermaid|plantuml)\b": "a diagram shows as code. Save it as a picture.",
    r"\S +Notes?: |^ ?[-*+>] +(?i:notes?):|^#+ +(?i:notes?):?\s*$": (
        "the hall sees this. A private Note: starts its own line."
    ),
    r"!\[\[": "this shows as text. For a picture, write ![](its name)",
    r"!\[(?:bg\b|(?:[^\]]* )?(?:w|h|width|height):\w)": (
        "a picture's place and size have no effect here. It takes the room that the words leave."
    ),
}
"""Other programs make something of these lines and we do not, so each has a remark."""


def without_layout(line: Line, unused: list[str]) -> Line:
    """Drop tags, fences and attributes that only arrange a slide. `unused` gains their names."""
    text = line.text
    if line.is_code:
        return line
    if _LAYOUT_TAGS.fullmatch(text):
        unused += [f"<{tag}>" for tag in re.findall(r"<([\w-]+)", text)]
        unused += re.findall(r"::\w+::", text)
        return line._replace(text="")
    if text.strip() == _PAUSE:
        unused.append(_PAUSE)
        return line._replace(text="")
    if DIV_START.match(text) or DIV_END.match(text):
        unused += [f"::: {name}" for name in _classes(text)]
        return line._replace(text="")
    if heading := _OF_A_HEADING.fullmatch(text):
        text = heading[1]
    text = _WITH_ATTRIBUTES.sub(lambda found: found["quoted"] or found["span"] or "", text)
    if text != line.text:
        unused.append("{attributes}")
    return line._replace(text=text)


def faults(lines: Sequence[Line]) -> Iterator[Fault]:
    """Report a fault for each block of which we cannot tell whether the hall is meant to see it."""
    for text, place, is_code in lines:
        if is_code:
            continue
        if cell := _CELL.match(text):
            yield place.error(
                "this cell is not run here, and its code may not be meant to show. Save what it "
                f"draws as a picture. To show the code, start it with ```{cell[1].lstrip('=')}"
            )
        elif DIV_START.match(text):
            for name in [name for name in _classes(text) if not _PUBLIC_BLOCK.fullmatch(name)][:1]:
                yield place.error(
                    f"the block '{name}' is not known here, and may not be meant to show. For a "
                    "note, write ::: notes. To show it, take its two lines of colons away."
                )


def remarks(lines: Sequence[Line]) -> list[str]:
    """List a remark for the first line of each kind that shows otherwise than in other programs."""
    prose = [
        (re.sub(r"`[^`]+`|\$[^$]+\$", "", line.text), line.place)
        for line in lines
        if not line.is_code
    ]
    found = []
    for pattern, words in _SHOWS_OTHERWISE.items():
        places = [place for text, place in prose if re.search(pattern, text)]
        found += [place.remark(words) for place in places[:1]]
    return found


def _classes(fence: str) -> list[str]:
    """List the classes of a fenced block, as in `::: columns` or `::: {.column width="40%"}`."""
    named = fence.strip(": \t>")
    if not named.startswith("{"):
        return named.split()[:1]
    quoted = " ".join(re.findall(r"""\bclass=["']?([\w -]+)""", named)).split()
    return quoted + re.findall(r"[{ ]\.([\w-]+)", re.sub(r'"[^"]*"', "", named))
