"""The paragraphs of HTML and TEI, without headings, menus, code and an editor's additions."""

import re
import warnings
from html.entities import html5
from typing import Any

from ...tables.content import MOST_IN_A_DOCUMENT

TOO_LARGE = f"unpacks to over {MOST_IN_A_DOCUMENT:,} characters, or to markup far longer"
_BLOCKS = set(
    """p div li dd dt td blockquote section article tr item cell quote ab lg sp opener closer
    salute signed dateline postscript""".split()
)
_LINES = {"br", "lb", "l", "pb", "cb"}
_LONGEST_SPAN = 10  # years
_ENTITY = re.compile(rb"&(\w+;)")
_NOT_IN_HTML = (
    "//h1|//h2|//h3|//h4|//h5|//h6|//head|//script|//style|//figure|//nav"
    "|//li[contains(@id, 'note-')]|//sup[a]"  # footnotes and their marks
)
_SELDOM_PROSE = "|//pre|//table"  # unless there is nothing else
_AROUND_A_PAGE = "//nav|//aside|//footer|//body/header|//h1|//h2|//h3|//h4|//h5|//h6"
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # which lxml refuses
_EMPTY_LINE = re.compile(r"(?:<br ?/?>\s*){2,}", re.IGNORECASE)
_NOT_IN_TEI = (
    "//teiHeader|//front|//back|//facsimile|//standOff|//head|//fw|//note|//del|//rdg|//figure"
    "|//gap|//speaker|//choice/reg|//choice/corr|//choice/expan"
)
_MADE_IN_TEI = ("correspAction[@type='sent']//date", "creation//date", "origDate", "origin//date")
"""Where none of these is and the text is no letter, the date of its printed source counts."""


class Refused(Exception):
    """A file is sound, but not one to read. The message is the reason."""


def from_html(html: str) -> str:
    from lxml.html import document_fromstring

    def without(unwanted: str) -> str:
        return _paragraphs(document_fromstring(f"<body>{_tidied(html)}</body>"), unwanted)

    return without(_NOT_IN_HTML + _SELDOM_PROSE) or without(_NOT_IN_HTML)


def from_web_page(html: str) -> str:
    """Its main text. A piece of a page, as a blog's source has, is all main text."""
    if not re.search(r"<(?:html|body)\b", html, re.IGNORECASE):
        return from_html(html)
    with warnings.catch_warnings(action="ignore"):  # of proxies, for downloads that we never make
        from trafilatura import bare_extraction

    def without(unwanted: str) -> str:
        page: Any = bare_extraction(_tidied(html), include_comments=False, prune_xpath=unwanted)
        return _paragraphs(page.body, ".//head") if page else ""

    return without(f"{_AROUND_A_PAGE}|//pre") or without(_AROUND_A_PAGE)


def from_tei(content: bytes) -> tuple[str, str]:
    """The text, and the date in the header. No DTD or entity is loaded from outside the file."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities="internal", no_network=True, load_dtd=False)
    root = etree.fromstring(_ENTITY.sub(_numbered, content), parser)
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    if not root.tag.lower().startswith("tei"):
        raise Refused("XML, but not TEI")
    made = [each for path in _MADE_IN_TEI for each in root.xpath(f"//teiHeader//{path}")]
    if not made and not root.xpath("//teiHeader//correspAction"):
        made = root.xpath("//teiHeader//sourceDesc//date")
    date = next(filter(None, map(_date, made)), "")
    for within_word in root.xpath("//*[@break='no']"):
        within_word.tag, within_word.text = "join", "\u2060"
    return re.sub("[-¬=]?\\s*\u2060\\s*", "", _paragraphs(root, _NOT_IN_TEI)), date


def _tidied(html: str) -> str:
    return _EMPTY_LINE.sub("<p>", _CONTROL.sub(" ", html))


def _numbered(entity: re.Match[bytes]) -> bytes:
    """Older TEI takes names such as &eacute; from its DTD. They are HTML's."""
    letters = html5.get(entity[1].decode(), "")
    return b"".join(b"&#%d;" % ord(letter) for letter in letters) or entity[0]


def _date(element: Any) -> str:
    """A span of over ten years is no date."""
    if said := element.get("when") or element.get("when-iso"):
        return re.sub(r"^-0*(\d+).*", r"\1 BC", said)
    first, last = (
        element.get(a) or element.get(b) for a, b in (("notBefore", "from"), ("notAfter", "to"))
    )
    if first or last:
        years = [int(end[:4]) for end in (first, last) if re.match(r"\d{4}", end or "")]
        is_short = len(years) == 2 and 0 <= years[1] - years[0] <= _LONGEST_SPAN
        return "-".join(map(str, dict.fromkeys(years))) if is_short else ""
    said = " ".join("".join(element.itertext()).split())
    return said if re.search(r"\d", said) else ""


def _paragraphs(root: Any, unwanted: str) -> str:
    for element in root.xpath(f"{unwanted}|.//comment()|.//processing-instruction()"):
        element.clear(keep_tail=True)
    for element in root.iter():
        gap = "\ue000" if element.tag in _BLOCKS else " " if element.tag in _LINES else ""
        if gap:
            element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")
    paragraphs = (" ".join(each.split()) for each in "".join(root.itertext()).split("\ue000"))
    return "\n\n".join(filter(None, paragraphs))
