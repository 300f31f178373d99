"""Write a section as HTML. The file is data, so no tag of its own gets through."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Collection
from html import escape
from typing import Any
from urllib.parse import unquote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from ...corpus.mathml import mathml
from . import pictures
from .script import PLACEHOLDER, Call, Line, Section
from .syntax import MARKDOWN, SPACER

Fill = Callable[[Call], str]
"""A filler is a function that gives a placeholder's words, as plain text."""
_IN_TEXT = {"\\": " ", "^": " ", "~": " "} | {sign: f"{{\\{sign}}}" for sign in "{}%&#_$"}
_TAG = re.compile(r"\\tag\*?\{[^{}]*\}")
_NUMBERED = re.compile(r"\\begin\{(?:align(?:at)?|gather|equation|multline)\*?\}")


def render(section: Section, fill: Fill, stored: dict[str, str]) -> list[str | Call]:
    """Turn a section into stretches of HTML, with the calls of its blocks between them.

    The caller draws the blocks.

    A picture is `<img data-picture="KEY">`. `stored` gains its data: URL under that key, once.
    """
    rules: dict[str, Callable[[Token], str]] = {
        "placeholder": lambda token: escape(fill(token.meta["call"])),
        "html_inline": _tag,
        "image": lambda token: pictures.as_html(token, stored),
        "link_open": _link,
        "formula": lambda token: _formula(token, fill),
        "display": lambda token: _formula(token, fill),
    }
    renderer: Any = RendererHTML()
    for kind in rules:
        renderer.rules[kind] = lambda tokens, n, *_: rules[tokens[n].type](tokens[n])
    parts: list[str | Call] = []
    stretch: list[Token] = []
    for token in [*section.tokens, None]:
        if token and token.type != "block":
            stretch.append(token)
            continue
        html = renderer.render(stretch, MARKDOWN.options, {}).replace(SPACER, "")
        html = re.sub(r"<(p|h\d|li)>\s*</\1>\n?", "", html)
        if html:
            parts.append(html)
        if token:
            parts.append(token.meta["call"])
        stretch = []
    return parts


def notes_of(section: Section, fill: Fill) -> str:
    """Write a section's notes as plain text.

    Wrapped lines are joined, but a list keeps its lines.
    """

    def flowed(note: Line) -> str:
        first, _, rest = note.text.partition("\n")
        text = f"{first.strip()}\n{textwrap.dedent(rest)}".strip()
        text = re.sub(r"[ \t]*\n(?:[ \t]*\n)+", "\n\n", text)
        text = re.sub(r"(?<!\n)[ \t]*\n(?!\n|[ \t]*(?:[-*+•]|\d+[.)]) )[ \t]*", " ", text)
        return PLACEHOLDER.sub(lambda found: fill(Call.read(found[1], note.place)), text)

    return "\n\n".join(filter(None, map(flowed, section.notes)))


def with_blocks(tokens: list[Token], blocks: Collection[str]) -> list[Token]:
    """Make one token of each paragraph that holds only a block's placeholder or a formula."""
    kept = list(tokens)
    for n in reversed(range(1, len(tokens))):
        shown = [c for c in tokens[n].children or () if c.type != "text" or c.content.strip()]
        if len(shown) == 1 and tokens[n].level == 1 and tokens[n - 1].type == "paragraph_open":
            if shown[0].type == "display":
                kept[n - 1 : n + 2] = [tokens[n]]
            elif shown[0].type == "placeholder" and shown[0].meta["call"].name in blocks:
                kept[n - 1 : n + 2] = [Token("block", "", 0, meta=shown[0].meta)]
    return kept


def in_formula(token: Token, names: Collection[str]) -> dict[str, Call]:
    """List the placeholders in a formula, by how they are written.

    `x^{{2}}` is TeX, and not one.
    """
    return {
        found[0]: Call.read(found[1], token.meta["place"])
        for found in PLACEHOLDER.finditer(token.content)
        if next(iter(found[1].split()), "") in names or re.fullmatch(r" [a-z_.]{3,} ", found[1])
    }


def check(token: Token) -> None:
    if token.type == "image":
        pictures.read(token)
    elif token.type in ("formula", "display"):
        _formula(token, lambda call: "1")


def _formula(token: Token, fill: Fill) -> str:
    source = token.content.replace(SPACER, "")
    for written, call in token.meta["calls"].items():
        value = fill(call)
        if not re.fullmatch(r"[\d.]+", value):
            value = f"\\text{{{value.translate(str.maketrans(_IN_TEXT))}}}"
        source = source.replace(written, f"{{{value}}}")
    if len(tags := _TAG.findall(source)) == 1 and not _NUMBERED.search(source):
        source = source.replace(tags[0], "") + tags[0]  # as in KaTeX, it numbers the whole
    try:
        return mathml(source, token.type == "display")
    except ValueError as error:
        formula = textwrap.shorten(token.content, 80, placeholder=" …")
        why = str(error).replace(r"\tag[*]", r"\tag")
        raise token.meta["place"].error(f"the formula '{formula}' cannot be set. {why}") from error


def _tag(token: Token) -> str:
    return "<br>" if re.fullmatch(r"(?i)<br */?>", token.content) else escape(token.content)


def anchor_of(link: Token) -> str:
    """Find what follows the # in a link, as it was typed.

    Markdown has encoded letters such as ü.
    """
    return unicodedata.normalize("NFC", unquote(str(link.attrs["href"])[1:]))


def _link(token: Token) -> str:
    """Open a link in another tab, so that a stray click never leaves the talk."""
    address = str(token.attrs["href"])
    if address.startswith("#"):
        return f'<a data-to="{escape(anchor_of(token))}">'
    if not re.match("https?://|mailto:", address):
        return "<a>"
    return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">'
