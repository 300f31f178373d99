"""Write other people's text as Streamlit Markdown."""

import re
from urllib.parse import quote

from engine.errors import WhichNewerError
from engine.sources.base import Citation
from engine.storage import in_words
from engine.views.typesetting import inside, typeset

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# After parsing, Streamlit still rewrites arrows, dashes, :emoji: and bare links, escaped or not.
# An invisible word joiner inside them stops that.
_REWRITTEN = re.compile(r"[-<>~](?=[->=])|[:@](?=\S)|www(?=\.)", re.IGNORECASE)


def plain(text: str) -> str:
    """Write Markdown that shows `text` to the letter."""
    text = _REWRITTEN.sub("\\g<0>\u2060", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def message_of(error: WhichNewerError | OSError) -> str:
    """Say what went wrong, in plain text."""
    return in_words(error) if isinstance(error, OSError) else str(error)


def cited(citation: Citation) -> str:
    """Write a caption in Markdown, as a link if it has one."""
    caption, link = citation
    return f"[{plain(caption)}]({quote(link, safe=':/?#@&=+%,;~')})" if link else plain(caption)


def with_tex(text: str) -> str:
    """Write Markdown that renders a text's formulas, and shows a broken one as it was typed.

    Faults that only KaTeX can find, such as an author's own macro, it shows as source text.
    """
    return typeset(text, plain, _formula)


def _formula(source: str) -> str:
    body = inside(source)
    depth = 0
    for brace in re.findall(r"[{}]", re.sub(r"\\.", "", body)):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            break
    if depth or "$" in body or not body:
        return plain(source)
    body = re.sub(r"(?<!\\)%", r"\\%", body).replace(r"\mbox", r"\text")
    return f"\u2060${body}$\u2060"  # the joiners keep neighbouring dollar signs apart
