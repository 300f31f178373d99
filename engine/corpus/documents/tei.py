"""Read the texts of a TEI file, without their headings and an editor's additions."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from lxml import etree

from .document import Document, Refused, count_letters, joined
from .tei_dates import date_of

Element = Any

_TEXTS = ("TEI", "TEI.2", "tei")
_ABOUT_THE_TEXT = {"teiHeader", "facsimile", "standOff", "rt", "rp"}
_LEFT_OUT = _ABOUT_THE_TEXT | set(
    "front back head fw note del rdg rdgGrp wit figure gap speaker castList surplus metamark desc "
    "index".split()
)
_AS_WRITTEN = ("orig", "sic", "abbr", "am")
_BLOCKS = set(
    """p div div1 div2 div3 ab lg sp item row opener closer salute signed dateline postscript quote
    address epigraph argument trailer byline text zone u head""".split()
)
_PART_WORDS = set("lb l pb cb space addrLine cell line stage label caesura pause s".split())
_WITHIN_WORDS = set(
    """hi emph add del subst mod unclear supplied damage restore surplus c g m seg ex expan abbr am
    sic corr orig reg choice app lem rdg anchor handShift pc gap metamark ruby rb rt rp""".split()
)
"""These elements may stand for a piece of a word. Any two others that touch are two words."""
_WITHOUT_SPACES = ("choice", "subst", "app", "ruby")  # their white space only lays out the XML
_BY_AN_EDITOR = re.compile(r"title.?page|(?:foot|end)?notes|apparatus|commentary|editorial", re.I)
_NOT_TO_BE_READ = re.compile(r"strike|line-through|overstr|hidden|display: *none", re.IGNORECASE)
_ENTITY = re.compile(rb"&(\w+;)")

# While the text is gathered, characters from Unicode's private use area stand for what tags mean.
_PARAGRAPH, _MAY_PART, _JOIN = "\U0010fff0", "\U0010fff1", "\U0010fff2"
_JOINED = re.compile(rf"[-¬=⸗]?[\s{_MAY_PART}]*(?:{_JOIN}[\s{_MAY_PART}]*)+|[¬⸗\xad]\s+")
_LETTER = r"[^\W\u2e80-\u9fff]"  # of a script that has spaces between its words
_PARTED = re.compile(rf"(?:(?<={_LETTER})|(?<=[.,;:?!])){_MAY_PART}+(?={_LETTER})")
_HYPHEN_AT_BREAK = re.compile(r"(?<=\w)-[ \n]*\n[ \n]*(?=\w)")


def from_tei(content: bytes) -> list[Document]:
    """Read the one text of a TEI file, or each text of a `teiCorpus`.

    No DTD or entity is loaded from outside the file.
    """
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(_ENTITY.sub(_numbered, content), parser)
    except etree.XMLSyntaxError as error:
        raise Refused(f"damaged: its XML has a mistake in line {error.lineno}") from error
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    if not root.tag.lower().startswith("tei"):
        raise Refused("XML, but not TEI")
    texts = [text for text in root.iter(*_TEXTS) if not any(each.tag in _TEXTS for each in text)]
    if texts == [root]:
        return [_document(root)]
    ids = [text.get("{http://www.w3.org/XML/1998/namespace}id") for text in texts]
    if not all(ids):
        ids = [str(number) for number in range(1, len(texts) + 1)]
    return [_document(text)._replace(part=name) for text, name in zip(texts, ids, strict=True)]


def _numbered(entity: re.Match[bytes]) -> bytes:
    """Replace names such as &eacute;, which older TEI takes from its DTD, as HTML defines them."""
    letters = html5.get(entity[1].decode(), "")
    return b"".join(b"&#%d;" % ord(letter) for letter in letters) or entity[0]


def _document(tei: Element) -> Document:
    """Read the date and the prose of one `TEI` element."""
    date = date_of(tei)
    etree.strip_elements(tei, *_ABOUT_THE_TEXT, with_tail=False)
    if tei.find("text") is not None:  # then `sourceDoc` is the same text again, line by line
        etree.strip_elements(tei, "sourceDoc")
    letters = count_letters("".join(tei.itertext()))
    for start in tei.xpath(".//delSpan[@spanTo]"):
        _erase_span(tei, start)
    text = _JOINED.sub("", "".join(_pieces(tei)))
    text = _PARTED.sub(" ", text).replace(_MAY_PART, "")
    # A hyphen that ends a line keeps its line break, so that the word is mended as in a PDF.
    text = joined(_HYPHEN_AT_BREAK.sub(f"-{_JOIN}", text).split(_PARAGRAPH)).replace(_JOIN, "\n")
    return Document(text, date, letters_in_file=letters)


def _erase_span(tei: Element, start: Element) -> None:
    """Erase a deletion that crosses elements, from `start` to the element that it names."""
    for end in tei.xpath(".//*[@xml:id = $name]", name=start.get("spanTo").removeprefix("#")):
        is_within = False
        for step, element in etree.iterwalk(tei, events=("start", "end")):
            if step == "start":
                is_within = is_within or element is start
                if is_within:
                    element.text = ""
            elif element is end:
                return
            elif is_within:
                element.tail = ""


def _pieces(element: Element) -> Iterator[str]:
    """Give an element's text in pieces, with the marks that say how its tags part words."""

    def own(text: str | None) -> str:
        spaced = (text or "").replace("\n", " ")
        return spaced.strip() if element.tag in _WITHOUT_SPACES else spaced

    yield own(element.text)
    for child in _children(element):
        is_left_out = _is_left_out(child)
        edge = _edge(child, is_left_out)
        yield edge
        if not is_left_out:
            yield from _pieces(child)
            yield edge
        following = child.getnext()
        is_touched = following is not None and not child.tail
        if is_touched and not {child.tag, following.tag} & _WITHIN_WORDS:
            yield _MAY_PART
        yield own(child.tail)


def _children(element: Element) -> list[Element]:
    """Give an element's children. Of a `choice` it is only the form that the source has."""
    if element.tag == "choice":
        return [child for child in element if child.tag in _AS_WRITTEN][:1] or element[:1]
    return list(element)


def _edge(element: Element, is_left_out: bool) -> str:
    """Tell what an element's start and end do to the words on either side."""
    if element.get("break") == "no":
        return _JOIN
    if element.tag in _BLOCKS:
        return _PARAGRAPH
    if element.tag in _PART_WORDS:
        return "\n" if element.tag in ("lb", "pb", "cb") else " "
    stands_apart = is_left_out or element.tag in ("w", "milestone")
    return _MAY_PART if stands_apart and element.tag not in _WITHIN_WORDS else ""


def _is_left_out(element: Element) -> bool:
    """Tell by its tag, its type or its looks whether an element is not the author's prose."""
    if element.tag.startswith("div") and _BY_AN_EDITOR.fullmatch(element.get("type", "")):
        return True
    looks = (element.get(name, "") for name in ("rend", "rendition", "style"))
    return element.tag in _LEFT_OUT or any(map(_NOT_TO_BE_READ.search, looks))
