"""We add these to CommonMark: placeholders, formulas, looser pictures, and emphasis in CJK text."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .script import PLACEHOLDER

DEEPEST = 100
SPACER = "\ue001"
_TEX = r"(?=[^$]*?(?:\\[a-zA-Z]|[=^_]))"  # or `\[1\]` is an escape, and `$ 5 or $ 6` are prices
_DISPLAY = re.compile(rf"\$\$(?!\$)(.+?)(?<!\$)\$\$(?!\$)|\\\[{_TEX}(.+?)\\\]")
_INLINE = re.compile(
    r"\$`([^`]+)`\$|\$(?![\s$])((?:[^$\\]|\\.)+?)(?<!\s)\$(?!\d)"
    rf"|\$(?![\d$]| \d+\s+[^\W\d]){_TEX}((?:[^$\\]|\\.)+?)\$(?!\d)|\\\((?:{_TEX}|(?=.\\))(.+?)\\\)",
    re.S,
)
_PICTURE = re.compile(r"!\[([^\]]*)\]\(((?:[^()\n]|\([^()\n]*\))+)\)")
_CJK = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_BESIDE_CJK = re.compile(rf"(?<=[{_CJK}])(?:\*+|~~)|(?:\*+|~~)(?=[{_CJK}])")


def spaced(line: str) -> str:
    """Put a `SPACER` beside each `**` in CJK text, where it stays until the HTML is written.

    CommonMark wants a space or a letter beside `**`, and CJK text has no spaces.
    """

    def padded(stars: re.Match[str]) -> str:
        before, after = line[: stars.start()][-1:], line[stars.end() :][:1]
        return (SPACER if before.strip() else "") + stars[0] + (SPACER if after.strip() else "")

    return _BESIDE_CJK.sub(padded, line)


def _rule(
    pattern: re.Pattern[str], token: Callable[[StateInline, re.Match[str]], Token]
) -> Callable[[StateInline, bool], bool]:
    def rule(state: StateInline, silent: bool) -> bool:
        if not (found := pattern.match(state.src, state.pos, state.posMax)):
            return False
        if not silent:
            token(state, found).content = next(part for part in found.groups() if part is not None)
        state.pos = found.end()
        return True

    return rule


def _named(kind: str) -> Callable[[StateInline, re.Match[str]], Token]:
    return lambda state, _: state.push(kind, "", 0)


def _picture(state: StateInline, found: re.Match[str]) -> Token:
    """Read a picture that CommonMark leaves as text, as it does when the name has a space."""
    token = state.push("image", "img", 0)
    token.attrs["src"] = re.sub(r'\s"[^"]*"$', "", found[2].strip()).strip(" \"'")
    return token


MARKDOWN = MarkdownIt("commonmark", {"maxNesting": DEEPEST})
MARKDOWN.enable(["table", "strikethrough"]).disable(["html_block", "reference"])
MARKDOWN.inline.ruler.before("escape", "display", _rule(_DISPLAY, _named("display")))
MARKDOWN.inline.ruler.before("escape", "formula", _rule(_INLINE, _named("formula")))
MARKDOWN.inline.ruler.before("emphasis", "placeholder", _rule(PLACEHOLDER, _named("placeholder")))
MARKDOWN.inline.ruler.after("image", "loose_image", _rule(_PICTURE, _picture))
