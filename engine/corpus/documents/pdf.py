"""Read the text layer of a PDF, without running heads, a library's cover and what is hidden."""

import mmap
import re
import zlib
from collections import Counter
from contextlib import closing, suppress
from itertools import takewhile
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from ...tables.content import MOST_IN_A_DOCUMENT
from . import right_to_left
from .document import LOCKED, TOO_LARGE, Document, Refused, count_letters
from .pdf_unseen import bounds_on_page, unseen_letters

_ONE_AT_A_TIME = Lock()  # PDFium is not safe across threads
_STREAM = re.compile(rb">>\s*stream\r?\n")
_NO_PAGE = re.compile(rb"/Subtype\s*/(?:Image|\w+C\b|OpenType)|/Length1|/EmbeddedFile")
_MARGIN = 3  # lines at either end of a page, where a running head may stand
_PAGE_NUMBER = re.compile(r"\W*(?:(?i:page|p\.) ?)?(?:\d+|[ivx]+|[IVX]{2,})(?: ?(?:of|/) ?\d+)?\W*")
_PRINTED = re.compile(  # what a browser or a word processor stamps on a page
    r"\d[\d/.-]{5,9},? \d\d?:\d\d\b.*|.*\b(?:https?|file|about):\S+ \d+ ?(?:/|of) ?\d+"
    r"|.*\bPage \d+ of \d+"
)
_ENDED = re.compile(r"(?:^|[.?!:。！？।؟][\"'”’)\]]*)$")
_SHORT = 0.7  # of a full line
_MOST_COVERS = 3  # pages
_OF_A_NOTICE = re.compile(
    r"""(?ix) (https?:|www\.) | (\bdoi\b|isbn|issn) | (digiti[sz]|digitalis|numéris)
    | (download|accessed|retrieved) | (librar|biblio) | (repositor|archiv|collection)
    | (copyright|©|rights\ reserved) | (licen[cs]|public\ domain|open\ access)
    | (terms\ (?:of|and|&)|permission) | \b(citation|cite\b) | (shelf\ ?mark|call\ number)"""
)
"""A library's notice speaks of the copy, and not of the work. Each group is one thing to say."""
_FEWEST_IN_A_NOTICE = 3  # of those things
_MOST_IN_A_STAMP = 100  # letters, as in a library's "Digitised by ..." on a scanned page
_SCAN = "a scan with no text layer, which needs OCR first"
_SOME_SCANS = "some pages are scans with no text layer, which need OCR first"
_COVER = "its first or last pages were taken for a library's cover"
_GARBLED = "its text layer has the letters out of order; save it as .docx or .txt"


class _Page(NamedTuple):
    lines: list[str]
    is_picture: bool
    """A scanned page is mostly a picture."""

    @property
    def has_text(self) -> bool:
        letters = count_letters("".join(self.lines))
        return letters > _MOST_IN_A_STAMP if self.is_picture else letters > 0


def from_pdf(path: Path) -> Document:
    """Read a PDF. One that is mostly a scan, or whose letters are out of order, is refused."""
    _check_unpacked_size(path)
    whole = _pages(path)
    bodies = _without_running_heads([page.lines for page in whole])
    pages = [page._replace(lines=lines) for page, lines in zip(whole, bodies, strict=True)]
    pages = _without_notices(_without_cover(pages))
    written = sum(page.has_text for page in pages)
    scans = sum(page.is_picture and not page.has_text for page in pages)
    if written < len(pages) / 2:
        raise Refused(_SCAN)
    unread = _COVER if len(pages) < len(whole) else ""
    if scans:
        unread = _SOME_SCANS
    text = _in_paragraphs([line for page in pages for line in page.lines])
    if right_to_left.LETTER.search(text) and right_to_left.is_garbled(text):
        raise Refused(_GARBLED)
    return Document(
        re.sub("[\x02\ufffe]\n?", "-\n", text),  # PDFium's mark for a hyphen that ends a line
        letters_in_file=sum(count_letters("".join(page.lines)) for page in whole),
        unread=unread,
    )


def _without_cover(pages: list[_Page]) -> list[_Page]:
    """Drop the typeset pages that a library puts around a scan."""
    scanned = [number for number, page in enumerate(pages) if page.is_picture]
    typeset = sum(page.has_text and not page.is_picture for page in pages)
    has_cover = bool(scanned) and scanned[0] > 0 and typeset <= min(_MOST_COVERS, len(scanned))
    return pages[scanned[0] : scanned[-1] + 1] if has_cover else pages


def _without_notices(pages: list[_Page]) -> list[_Page]:
    """Drop the pages at either end on which a library or a repository describes its copy."""
    first = len(list(takewhile(_is_a_notice, pages[:_MOST_COVERS])))
    end = len(pages) - len(list(takewhile(_is_a_notice, reversed(pages[-_MOST_COVERS:]))))
    return pages[first:end] or pages


def _is_a_notice(page: _Page) -> bool:
    """Tell whether a third of a page's lines speak of the copy, and say several things of it.

    An article's first page has such lines too, but they are few among its own.
    """
    said = [{found.lastindex for found in _OF_A_NOTICE.finditer(line)} for line in page.lines]
    is_varied = len(set().union(*said)) >= _FEWEST_IN_A_NOTICE
    return is_varied and 3 * sum(map(bool, said)) >= len(said)


def _check_unpacked_size(path: Path) -> None:
    """Refuse a page that unpacks to too much, which PDFium would unpack all the same."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        for start in [stream.end() for stream in _STREAM.finditer(content)]:
            if _NO_PAGE.search(content[max(0, start - 1000) : start].rpartition(b" obj")[2]):
                continue
            packed = content[start : content.find(b"endstream", start)]
            with suppress(zlib.error):
                for _ in range(4):  # it may be packed more than once
                    packed = zlib.decompressobj().decompress(packed, MOST_IN_A_DOCUMENT)
                    if len(packed) == MOST_IN_A_DOCUMENT:
                        raise Refused(TOO_LARGE)


def _pages(path: Path) -> list[_Page]:
    """Read the lines of every page, and stop as soon as they pass the limit on size."""
    from pypdfium2 import PdfDocument, PdfiumError, raw

    pages, size = [], 0
    try:
        with _ONE_AT_A_TIME, path.open("rb") as file, closing(PdfDocument(file)) as document:
            for page in document:
                with closing(page):
                    is_picture = _is_picture(page)
                    pages.append(_Page(_lines(page, is_picture), is_picture))
                if (size := size + sum(map(len, pages[-1].lines))) > MOST_IN_A_DOCUMENT:
                    raise Refused(TOO_LARGE)
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refused(LOCKED) from error
        raise
    return pages


def _lines(page: Any, is_picture: bool) -> list[str]:
    """Read the lines of a page, without the letters that no reader sees."""
    text_page = page.get_textpage()
    text, unseen = text_page.get_text_bounded(), unseen_letters(page, text_page, is_picture)
    if right_to_left.LETTER.search(text):
        return right_to_left.lines_in_order(text_page, unseen)
    if unseen:
        shown = (index for index in range(text_page.count_chars()) if index not in unseen)
        text = "".join(text_page.get_text_range(index, 1) for index in shown)
    return [line.strip() for line in text.splitlines() if line.strip()]


def _is_picture(page: Any) -> bool:
    """Tell whether pictures cover over half of a page."""
    from pypdfium2 import raw

    covered = 0.0
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = bounds_on_page(picture)
        covered += (right - left) * (top - bottom)
    return covered > page.get_width() * page.get_height() / 2


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """Drop the lines at a page's edge that come again on other pages, whatever their numbers."""

    def words(line: str) -> str:
        return re.sub(r"[\W\d]+", "", line)

    seen = Counter(
        line for page in pages for line in {*map(words, page[:_MARGIN] + page[-_MARGIN:])}
    )
    often = 2 if len(pages) < 6 else 3

    def is_head(line: str) -> bool:
        is_stamp = _PAGE_NUMBER.fullmatch(line) or _PRINTED.fullmatch(line)
        return seen[words(line)] >= often or bool(is_stamp)

    def heads(lines: list[str]) -> int:
        return [*map(is_head, lines[:_MARGIN]), False].index(False)

    return [page[heads(page) : len(page) - heads(page[::-1])] for page in pages]


def _in_paragraphs(lines: list[str]) -> str:
    """Join lines into paragraphs, which a PDF does not mark.

    A short line ends a paragraph. A short line between two sentences is a paragraph by itself.
    """
    full = sorted(map(len, lines))[int(0.8 * len(lines))] if lines else 0
    parts, is_between = [], True
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        is_short = len(line) < _SHORT * full and not following[:1].islower()
        is_apart, is_ended = is_between and is_short, bool(_ENDED.search(line))
        if is_apart:
            parts.append("")
        parts.append(line)
        if is_apart or (is_short and is_ended):
            parts.append("")
        is_between = is_apart or is_ended
    return "\n".join(parts)
