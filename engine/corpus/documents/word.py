"""Read the text of a Word file, as it would be printed with every tracked change accepted.

Tables, text boxes, fields and content controls are read. Hidden, blacked-out and struck-out
text, readings (ruby), headings, footnotes and comments are not.
"""

import email
import email.policy
import io
import posixpath
import re
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from .document import (
    MOST_MARKUP,
    TOO_LARGE,
    Document,
    Refused,
    count_letters,
    is_table_data,
    joined,
)
from .legibility import BLACK, SMALLEST_TYPE, WHITE, Colour, is_too_faint

Element = Any

_NOT_THE_TEXT = {"del", "moveFrom", "rt", "Fallback", "pPr", "rPr", "sdtPr", "sectPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HIDING = ("vanish", "strike", "dstrike")
_HIGHLIGHTS = {"black": BLACK, "white": WHITE}
_OFF = ("0", "false", "off")
_HEADING_STYLE = re.compile(r"heading \d|toc \d|(?:sub)?title|caption|table of figures", re.I)
_LONGEST_HEADING = 200  # letters: anything longer is prose in the wrong style
_FOREIGN_PART = "it embeds a part that is not read; open it in Word and save it again"


def from_word(file: IO[bytes]) -> Document:
    with ZipFile(file) as archive:
        return _Package(archive, MOST_MARKUP).document()


class _Package:
    """A package is an open .docx file. No more than `allowance` bytes are unpacked from it."""

    def __init__(self, archive: ZipFile, allowance: int) -> None:
        self._archive, self._allowance = archive, allowance
        self._main = _of_kind(self._relations(""), "officeDocument") or "word/document.xml"
        if self._main not in archive.namelist() or not self._main.startswith("word/"):
            raise Refused("a zip archive or another program's file, and not a Word document")
        self._parts = self._relations(self._main)
        styles = self._xml(_of_kind(self._parts, "styles") or "word/styles.xml")
        self._styles = {style.get("styleId"): style for style in styles.iter("style")}
        self._defaults = styles.find("docDefaults/rPrDefault/rPr")
        self._open_fields: list[bool] = []  # whether each is still in its instruction
        self._embedded_letters, self._unread = 0, ""

    def document(self) -> Document:
        body = self._xml(self._main)
        text = joined("".join(self._paragraphs(body)).split("\n\n"))
        letters = sum(
            count_letters(piece.text or "")
            for part in (body, self._xml("word/footnotes.xml"), self._xml("word/endnotes.xml"))
            for piece in part.xpath("//t[not(ancestor::Fallback or ancestor::rt)]")
        )
        return Document(text, letters_in_file=letters + self._embedded_letters, unread=self._unread)

    def _paragraphs(self, parent: Element) -> Iterator[str]:
        """Give each paragraph within an element, with the empty line that ends it."""
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child)
            elif child.tag == "altChunk":
                yield self._embedded(self._parts[child.get("id")][1]) + "\n\n"
            elif _is_shown(child):
                yield from self._paragraphs(child)

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        """Give a paragraph, and after it the paragraphs of its text boxes."""
        tables = list(paragraph.iterancestors("tbl"))
        style = _value(paragraph, "pPr/pStyle")
        styles = [style, *(_value(table, "tblPr/tblStyle") for table in tables)]
        boxes: list[Element] = []
        text = "".join(self._pieces(paragraph, styles, boxes))
        name = _value(self._styles[style], "name") if style in self._styles else style
        if _HEADING_STYLE.fullmatch(name) and count_letters(text) < _LONGEST_HEADING:
            yield "\n\n"
        elif _runs_on(paragraph):
            yield text
        elif not (tables and is_table_data(text)):
            yield text + "\n\n"
        for box in boxes:
            yield from self._paragraphs(box)

    def _pieces(self, parent: Element, styles: list[str], boxes: list[Element]) -> Iterator[str]:
        """Give the pieces of a paragraph's text, and add the text boxes met to `boxes`."""
        for child in parent:
            if child.tag == "txbxContent":
                boxes.append(child)
            elif child.tag == "fldChar":
                self._follow_field(child)
            elif child.tag == "r" and self._is_hidden(child, styles):
                for mark in child.iterchildren("fldChar"):
                    self._follow_field(mark)
            elif child.tag == "t" or child.tag in _CHARACTERS:
                if not any(self._open_fields):
                    yield _CHARACTERS.get(child.tag, child.text or "")
            elif _is_shown(child):
                yield from self._pieces(child, styles, boxes)

    def _follow_field(self, mark: Element) -> None:
        """Note where a field begins or ends, and where its instruction gives way to its result."""
        kind = mark.get("fldCharType")
        if kind != "begin" and self._open_fields:
            self._open_fields.pop()
        if kind != "end":
            self._open_fields.append(kind == "begin")

    def _is_hidden(self, run: Element, styles: list[str]) -> bool:
        """Tell whether a run of text is hidden, struck out, tiny, or in its ground's colour."""
        styles = [_value(run, "rPr/rStyle"), *styles]
        own = run.find("rPr")
        for name in _HIDING:
            if (is_on := _switch(own, name)) is None:
                found = (self._in_style(style, f"rPr/{name}") for style in styles)
                is_on = _switch(self._defaults, name) or any(map(_is_on, found))
            if is_on:
                return True
        half_points = _value(self._format(run, "rPr/sz", styles))
        if half_points.isdigit() and int(half_points) < 2 * SMALLEST_TYPE:
            return True
        ink = _colour(_value(self._format(run, "rPr/color", styles)))
        if highlight := _value(run, "rPr/highlight").replace("none", ""):
            return highlight in _HIGHLIGHTS and is_too_faint(ink or BLACK, _HIGHLIGHTS[highlight])
        if not ink:  # Word then chooses one that shows
            return False
        ground = self._ground(run, styles)
        return bool(ground and is_too_faint(ink, ground))

    def _ground(self, run: Element, styles: list[str]) -> Colour | None:
        """Find the colour behind a run of text. None means that it cannot be known."""
        for element in (run, *run.iterancestors("p", "tc", "txbxContent")):
            shading = self._format(element, f"{element.tag}Pr/shd", styles)
            if shading is not None and (fill := _colour(shading.get("fill", ""))):
                return fill
            if element.tag in ("tc", "txbxContent"):
                return None  # a table's style or a shape may give it a dark ground
        return WHITE if run.getroottree().find("background") is None else None

    def _format(self, element: Element, path: str, styles: list[str]) -> Element | None:
        """Find one of an element's properties: its own, or else the first that its styles have."""
        found = [element.find(path), *(self._in_style(style, path) for style in styles)]
        return next((each for each in found if each is not None), None)

    def _in_style(self, style: str, path: str) -> Element | None:
        """Find a property in a style, or else in the nearest one that it is based on."""
        seen = set()
        while style in self._styles and style not in seen:
            seen.add(style)
            if (found := self._styles[style].find(path)) is not None:
                return found
            style = _value(self._styles[style], "basedOn")
        return None

    def _embedded(self, name: str) -> str:
        """Read a part that a program inserted whole, for Word to convert on opening."""
        from .web_pages import from_html

        content, suffix = self._read(name), posixpath.splitext(name)[1].lower()
        if suffix == ".docx":
            with ZipFile(io.BytesIO(content)) as archive:
                inner = _Package(archive, self._allowance)
                document, self._allowance = inner.document(), inner._allowance
        elif suffix in (".mht", ".mhtml"):
            message: Any = email.message_from_bytes(content, policy=email.policy.default)
            document = from_html(message.get_body().get_content())
        elif suffix in (".html", ".htm", ".xhtml"):
            document = from_html(_decoded(content))
        elif suffix == ".txt":
            document = Document(joined(_decoded(content).splitlines()))
        else:
            document = Document("", unread=_FOREIGN_PART)
        self._embedded_letters += document.letters_in_file
        self._unread = self._unread or document.unread
        return document.text

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """Give the kind and the name of each part that this part refers to, by its id."""
        folder, name = posixpath.split(part)
        return {
            each.get("Id"): (
                each.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, unquote(each.get("Target"))))[1:],
            )
            for each in self._xml(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    def _xml(self, name: str) -> Element:
        """Parse a part and drop its namespaces, which differ between the forms of .docx."""
        if name not in self._archive.namelist():
            return etree.Element("absent")
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(self._read(name), parser)
        for element in root.iter(etree.Element):
            element.tag = element.tag.rpartition("}")[2]
            for key, value in element.items():
                element.set(key.rpartition("}")[2], value)
        return root

    def _read(self, name: str) -> bytes:
        self._allowance -= self._archive.getinfo(name).file_size
        if self._allowance < 0:
            raise Refused(TOO_LARGE)
        return self._archive.read(name)


def _of_kind(relations: dict[str, tuple[str, str]], wanted: str) -> str | None:
    return next((name for kind, name in relations.values() if kind == wanted), None)


def _is_shown(element: Element) -> bool:
    """Tell whether an element is shown: not deleted, hidden, or an empty control's prompt."""
    if element.tag == "tr":
        return element.find("trPr/del") is None and not _switch(element.find("trPr"), "hidden")
    if element.tag == "tc":
        return element.find("tcPr/cellDel") is None
    if element.tag in ("shape", "rect"):
        return "visibility:hidden" not in element.get("style", "")
    if element.tag == "sdt":
        return not _switch(element.find("sdtPr"), "showingPlcHdr")
    if element.tag in ("anchor", "inline"):
        return element.find("docPr[@hidden='1']") is None
    return element.tag not in _NOT_THE_TEXT


def _colour(value: str) -> Colour | None:
    """Read a colour such as FF0000. Word's "auto" gives None."""
    if not re.fullmatch("[0-9A-Fa-f]{6}", value):
        return None
    red, green, blue = bytes.fromhex(value)
    return red, green, blue


def _runs_on(paragraph: Element) -> bool:
    """Tell whether the next paragraph continues this one, after a deleted mark or a drop cap."""
    is_drop_cap = paragraph.find("pPr/framePr[@dropCap]") is not None
    return is_drop_cap or paragraph.find("pPr/rPr/del") is not None


def _switch(properties: Element | None, name: str) -> bool | None:
    """Tell whether a switch such as `vanish` is on. None means that these properties do not say."""
    found = None if properties is None else properties.find(name)
    return None if found is None else _is_on(found)


def _is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get("val") not in _OFF


def _value(element: Element | None, path: str = ".") -> str:
    """Read the value of an element, or of the one at a path within it. A missing one gives ""."""
    found = None if element is None else element.find(path)
    return "" if found is None else found.get("val", "")


def _decoded(content: bytes) -> str:
    import chardet

    return content.decode(chardet.detect(content)["encoding"] or "utf-8", "replace")
