"""The text layer of a PDF, without running heads and page numbers."""

import mmap
import re
import zlib
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from threading import Lock

from ...tables.content import MOST_IN_A_DOCUMENT
from .markup import TOO_LARGE, Refused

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


def read_pdf(path: Path) -> str:
    _check_unpacked_size(path)
    pages = _without_running_heads(_pages(path))
    if sum(map(bool, pages)) < len(pages) / 2:
        raise Refused("a scan with no text layer, which needs OCR first")
    text = _in_paragraphs([line for page in pages for line in page])
    return re.sub("[\x02\ufffe]\n?", "-\n", text)  # PDFium's mark for a hyphen that ends a line


def _check_unpacked_size(path: Path) -> None:
    """PDFium unpacks a page whole, however large it turns out."""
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


def _pages(path: Path) -> list[list[str]]:
    from pypdfium2 import PdfDocument

    pages, size = [], 0
    with _ONE_AT_A_TIME, closing(PdfDocument(path)) as document:
        for page in document:
            with closing(page):
                text = page.get_textpage().get_text_bounded()
            if (size := size + len(text)) > MOST_IN_A_DOCUMENT:
                raise Refused(TOO_LARGE)
            pages.append([line.strip() for line in text.splitlines() if line.strip()])
    return pages


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """A head is a line at a page's edge that comes again on other pages, but for its numbers."""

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
    """A PDF has only lines. A short one ends a paragraph, and between two sentences it is one."""
    full = sorted(map(len, lines))[int(0.8 * len(lines))] if lines else 0
    parts, is_between = [], True
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        is_short = len(line) < _SHORT * full and not following[:1].islower()
        is_apart, is_ended = is_between and is_short, bool(_ENDED.search(line))
        is_last = is_apart or (is_short and is_ended)
        parts.append("\n" * is_apart + line + "\n" * is_last)
        is_between = is_apart or is_ended
    return "\n".join(parts)
