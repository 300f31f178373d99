"""A slide's tokens as HTML. The file is data: no tag of its own gets through, and no other file."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape, unescape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from .script import MARKDOWN, Call, Place

_PICTURES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
_PICTURES[".svg"] = "svg+xml"  # as a picture, it can neither run nor fetch anything
_MOST_MEGABYTES = 10
_OF_MATHS = """display displaystyle mathvariant stretchy fence form accent accentunder lspace rspace
    minsize maxsize linethickness width columnalign scriptlevel movablelimits mathcolor""".split()


def as_html(tokens: Sequence[Token], fill: Callable[[Call], str]) -> str:
    """`fill` gives a placeholder's HTML."""
    rules: dict[str, Callable[[Token], str]] = {
        "placeholder": lambda token: fill(token.meta["call"]),
        "html_inline": _tag,
        "image": _picture,
        "link_open": _link,
        "math_inline": lambda token: _formula(token, "inline"),
        "math_block": lambda token: _formula(token, "block"),
    }
    renderer: Any = RendererHTML()
    for kind in rules:
        renderer.rules[kind] = lambda tokens, n, *_: rules[tokens[n].type](tokens[n])
    return renderer.render(tokens, MARKDOWN.options, {})


def _tag(token: Token) -> str:
    if token.hidden:
        return ""
    return "<br>" if re.fullmatch(r"<br */?>", token.content) else escape(token.content)


def _link(token: Token) -> str:
    """In another tab, so that a stray click never leaves the talk."""
    address = str(token.attrs["href"])
    if not re.match("https?://|mailto:", address):
        return "<a>"
    return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">'


def _picture(token: Token) -> str:
    place: Place = token.meta["place"]
    name, folder = unquote(str(token.attrs["src"])), place.path.resolve().parent
    is_address = re.match(r"\w+:|[/\\]{2}", name) or "\0" in name
    if is_address or not (path := (folder / name).resolve()).is_relative_to(folder):
        raise place.error(f"the picture '{name:.80}' is outside the talk's folder. Copy it there.")
    if (kind := _PICTURES.get(path.suffix.lower())) is None:
        raise place.error(f"'{name}' is no picture. Use one of: {', '.join(_PICTURES)}.")
    if not path.is_file():
        raise place.error(f"there is no picture '{name}' in {folder}.")
    if path.stat().st_size > _MOST_MEGABYTES * 10**6:
        raise place.error(f"the picture '{name}' is over {_MOST_MEGABYTES} MB. Make it smaller.")
    data = b64encode(path.read_bytes()).decode()
    return f'<img src="data:image/{kind};base64,{data}" alt="{escape(token.content)}">'


def _formula(token: Token, display: str) -> str:
    try:
        return _mathml(convert_to_element(token.content, display=display))
    except Exception as error:  # latex2mathml's errors share no base
        formula = " ".join(token.content.split())
        raise token.meta["place"].error(f"the formula '{formula}' is not whole.") from error


def _mathml(element: Element) -> str:
    """The converter leaves text unescaped, and passes on links and styles."""
    tag = element.tag if re.fullmatch("m[a-z]+", element.tag) else "mrow"
    kept = "".join(f' {k}="{escape(v)}"' for k, v in element.attrib.items() if k in _OF_MATHS)
    inner = escape(unescape(element.text or "")) + "".join(map(_mathml, element))
    return f"<{tag}{kept}>{inner}</{tag}>"
