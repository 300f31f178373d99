"""Read the documents in one file of any format. Each library is imported when it is needed."""

import re
from collections.abc import Callable
from pathlib import Path

from ...errors import WhichNewerError
from ...tables.content import MOST_IN_A_DOCUMENT
from . import pdf, text_files
from .document import LOCKED, MOST_MARKUP, TOO_LARGE, Document, Refused, count_letters

FORMATS = "PDF, .docx, HTML, TEI, Markdown, .rst and .txt"
"""A message names the readable formats in these words."""
_SMALL_PART = "under half of its text is the author's prose, as far as could be told"
_DAMAGED = "damaged or cut short; save or download it again"
_OLD_WORD = "an old Word file (.doc)"
_SIGNATURES = {
    "a PDF": rb"\W{0,200}?%PDF-\d",
    "a Word file or a zip archive": rb"PK\x03\x04",
    _OLD_WORD: rb"\xd0\xcf\x11\xe0",
    "an RTF file": rb"\{\\rtf",
    "a picture": rb"\x89PNG|\xff\xd8\xff|II\*\x00|MM\x00\*|GIF8[79]a",
    "a Git LFS pointer": rb"version https://git-lfs",
}
"""Files begin with these signatures. One that begins with none of them is taken for text."""
_EXPECTED = {".pdf": "a PDF", ".docx": "a Word file or a zip archive"}
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


class Unreadable(WhichNewerError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"Cannot read {path}: {reason}.")
        self.reason = reason


def read_documents(path: Path) -> list[Document]:
    """Read a file's document. Only a `teiCorpus` gives more than one."""
    try:
        _check_content(path)
        read = READERS[path.suffix.lower()](path)
    except Refused as error:
        raise Unreadable(path, str(error)) from error
    except WhichNewerError as error:
        reason = str(error).removeprefix(f"Cannot read {path}: ").replace(str(path), "it")
        raise Unreadable(path, reason.rstrip(".")) from error
    except OSError as error:
        raise Unreadable(path, f"cannot be opened: {error.strerror or error}") from error
    except ImportError:
        raise
    except Exception as error:  # each library has faults of its own for a damaged file
        raise Unreadable(path, _DAMAGED) from error
    documents = read if isinstance(read, list) else [read]
    if any(len(document.text) > MOST_IN_A_DOCUMENT for document in documents):
        raise Unreadable(path, TOO_LARGE)
    if not any(count_letters(document.text) for document in documents):
        raise Unreadable(path, _why_empty(documents))
    return [_guarded(document) for document in documents]


def _guarded(document: Document) -> Document:
    """Say so if most of a file's text was left out, by any reader and for any reason."""
    if not document.unread and 2 * count_letters(document.text) < document.letters_in_file:
        return document._replace(unread=_SMALL_PART)
    return document


def _why_empty(documents: list[Document]) -> str:
    for document in documents:
        if document.unread:
            return document.unread
        if document.letters_in_file:
            return "has only headings, notes, code or hidden text"
    return "has no text"


def _check_content(path: Path) -> None:
    """Refuse a file that is empty, or is not what its name says."""
    with path.open("rb") as file:
        start = file.read(1000)
        if not start:
            raise Refused("empty")
        found = next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, start)), "text")
        if found == _OLD_WORD and _ENCRYPTED in start + file.read(MOST_MARKUP):
            raise Refused(LOCKED)
    suffix = path.suffix.lower()
    if found != _EXPECTED.get(suffix, "text"):
        if found == "text" and b"\0" in start:
            raise Refused(_DAMAGED)
        if found == "text":
            found = "a web page" if re.search(rb"(?i)<(?:!doctype )?html", start) else "plain text"
        raise Refused(f"named {suffix}, but it is {found}")


def _word(path: Path) -> Document:
    from .word import from_word

    with path.open("rb") as file:
        return from_word(file)


def _tei(path: Path) -> list[Document]:
    from .tei import from_tei

    if path.stat().st_size > MOST_MARKUP:
        raise Refused(TOO_LARGE)
    return from_tei(path.read_bytes())


_MARKDOWN = ".md .markdown .mdown .mkdn .mkd .mdwn .mkdown .mdtxt .mdtext .mdx .rmd .rmarkdown .qmd"
TEI_SUFFIXES = (".xml", ".tei")
READERS: dict[str, Callable[[Path], Document | list[Document]]] = {
    **dict.fromkeys((".txt", ".text"), text_files.from_plain_text),
    **dict.fromkeys(_MARKDOWN.split(), text_files.from_markdown),
    **dict.fromkeys((".rst", ".rest"), text_files.from_rest),
    **dict.fromkeys((".html", ".htm", ".xhtml"), text_files.from_web_page),
    **dict.fromkeys(TEI_SUFFIXES, _tei),
    ".docx": _word,
    ".pdf": pdf.from_pdf,
}
"""Each suffix has its reader."""
