"""Find the documents in a folder. Every file that is passed over is counted, with the reason."""

import math
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path

from ...errors import WhichNewerError
from ...storage import Report, silent
from ...tables import formats as table_formats
from ...tables.content import encoding, encoding_notes, reading
from ...tables.reading import TEXT_COLUMNS, TooLarge
from ...tables.rows import name_key
from .document import Document, count_letters
from .formats import READERS, Unreadable, read_documents

_HIDDEN = re.compile(r"\.|~\$|__MACOSX$|(?:Thumbs\.db|desktop\.ini)$")
_ABOUT_THE_FOLDER = re.compile(
    r"(?:readme|licen[cs]e|copying|changelog|contributing|code_of_conduct|robots|requirements"
    r"|_index)(?:\.[a-z-]+)+(?<!\.pdf)(?<!\.docx)$",
    re.IGNORECASE,
)
_MACHINERY = re.compile(r"_(?:site|layouts|includes|sass|build|book|templates)$|node_modules$")
_SITE_SETTINGS = re.compile(r"(?:_?config|hugo)\.(?:ya?ml|toml)|pelicanconf\.py|package\.json")
_OF_A_SITE = "public output dist build themes layouts archetypes static assets vendor".split()
_OF_A_WEBSITE = "a website's templates or built pages"
A_TABLE = "a table or an archive, and not a document"
TO_CONVERT = (".doc", ".rtf", ".odt", ".pages", ".epub", ".wpd")
_PICTURES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".gif", ".webp", ".heic", ".jp2")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")  # how Python holds a byte of a name that is not UTF-8


class Folder:
    """A folder gives the documents in it and in its subfolders. A single file can stand for one.

    A document is named by its path within the folder. One of several texts in a file has its
    place after a "#", as in "plays.xml#3".
    """

    def __init__(self, path: Path, most_characters: float = math.inf) -> None:
        self.path, self._characters_left = path, most_characters
        self.passed_over: dict[str, str] = {}
        """Each file that is not read is mapped to the reason."""
        self.partly_read: dict[str, str] = {}
        """Each document of which much is not read is mapped to the reason."""
        self._unwanted: dict[str, str] = {}
        self._codecs: dict[Path, str] = {}
        self.tables: list[Path] = []
        """Tables count only if they lie at the top of the folder."""
        if not path.exists():
            raise WhichNewerError(f"There is no file or folder {path}.")
        if path.is_file() and path.suffix.lower() not in READERS:
            raise Unreadable(path, _against_file(path))
        self._files: dict[str, Path] = {}
        for file in sorted(self._find(), key=_has_stray_bytes) if path.is_dir() else [path]:
            name = self._name_of(file)
            while name in self._files:  # the same name in two encodings
                name = f"_{name}"
            self._files[name] = file
        self._files = dict(sorted(self._files.items()))

    @property
    def names(self) -> list[str]:
        """List the names of the files to read."""
        return list(self._files)

    @property
    def files(self) -> list[Path]:
        return list(self._files.values())

    @property
    def notes(self) -> list[str]:
        """Say what was passed over or only partly read so far, and which encodings were guessed."""
        return [
            *_by_reason("Passed over", self.passed_over),
            *_by_reason("Read only a part of", self.partly_read),
            *self.encoding_notes,
        ]

    @property
    def encoding_notes(self) -> list[str]:
        return [spelt(note) for note in encoding_notes(self._codecs)]

    def pass_over(self, name: str, reason: str) -> None:
        self.passed_over[name] = reason

    def leave_out(self, names: Collection[str], reason: str) -> None:
        """Do not read these documents, if they are here."""
        self._unwanted = dict.fromkeys(names, reason)
        for name in self._files.keys() & self._unwanted.keys():
            del self._files[name], self._unwanted[name]
            self.pass_over(name, reason)

    def take(self, table: Path) -> None:
        """Note that a table of the folder has found a use, and so is not passed over."""
        for own in self.tables:
            if table.exists() and own.samefile(table):
                del self.passed_over[self._name_of(own)]

    def part(self, names: list[str]) -> "Folder":
        """Give a folder with only some of the files, for another process to read."""
        part = copy(self)
        part._files = {name: self._files[name] for name in names}
        part.tables, part.passed_over, part.partly_read, part._codecs = [], {}, {}, {}
        return part

    def learn_from(self, part: "Folder") -> None:
        """Take over the notes of a `part` that has been read."""
        self.passed_over |= part.passed_over
        self.partly_read |= part.partly_read
        self._codecs |= part._codecs

    def read(self, report: Report = silent) -> Iterator[tuple[str, Document]]:
        """Give each document with its name. In a folder, an unreadable file stops nothing."""
        for done, (name, file) in enumerate(self._files.items()):
            report(done, len(self._files))
            try:
                documents = read_documents(file)
            except Unreadable as error:
                if file == self.path:
                    raise
                self.pass_over(name, error.reason)
            else:
                self._codecs[file] = documents[0].codec
                self._characters_left -= sum(len(document.text) for document in documents)
                if self._characters_left < 0:
                    raise TooLarge(f"The documents in {self.path} hold too much text.")
                yield from self._named(name, documents)
        report(len(self._files), len(self._files))

    def _named(self, file_name: str, documents: list[Document]) -> Iterator[tuple[str, Document]]:
        """Name each of a file's documents, and pass over those that are unwanted or empty."""
        for document in documents:
            name = f"{file_name}#{document.part}" if document.part else file_name
            if name in self._unwanted:
                self.pass_over(name, self._unwanted[name])
            elif document.part and not count_letters(document.text):
                self.pass_over(name, "has no text")
            else:
                if document.unread:
                    self.partly_read[name] = document.unread
                yield name, document

    def _name_of(self, path: Path) -> str:
        return spelt(path.name if path == self.path else path.relative_to(self.path).as_posix())

    def _find(self) -> Iterator[Path]:
        """Walk the folder and give the files to read. Every other one is passed over."""

        def closed(error: OSError) -> None:
            if Path(error.filename) == self.path:
                raise WhichNewerError(f"Cannot open the folder {self.path}: {error.strerror}.")
            self.pass_over(f"{self._name_of(Path(error.filename))}/", "cannot be opened")

        for inside, folders, files in os.walk(self.path, onerror=closed):
            is_site = any(map(_SITE_SETTINGS.fullmatch, files))
            for folder in [Path(inside, name) for name in folders]:
                if reason := _against_folder(folder, is_site):
                    self.pass_over(f"{self._name_of(folder)}/", reason)
                    folders.remove(folder.name)
            for file in (Path(inside, name) for name in sorted(files)):
                if reason := _against_file(file, is_site):
                    self.pass_over(self._name_of(file), reason)
                else:
                    yield file
                if file.parent == self.path and _is_table(file):
                    self.tables.append(file)


def holds_documents(path: Path) -> bool:
    """Tell whether a path is a folder or a document, and not a table. A .txt file may be either."""
    if path.suffix.lower() != ".txt" or not path.is_file():
        return path.is_dir() or (path.is_file() and path.suffix.lower() in (*READERS, *TO_CONVERT))
    with reading(path), path.open(encoding=encoding(path)) as file:
        lines = [line for line in file.read(10_000).splitlines() if line.strip()][:20]
    rows = [[name_key(cell.strip('" ')) for cell in re.split(r"[,;\t|]", line)] for line in lines]
    headers = [row for n, row in enumerate(rows) if not n or len(row) > 1]
    return not any(name_key(name) in row for row in headers for name in TEXT_COLUMNS)


def listed(names: Sequence[str], most: int = 3) -> str:
    """List the first few names, and count the rest."""
    first = ", ".join(names[:most])
    return f"{first} and {len(names) - most:,} more" if len(names) > most else first


def spelt(name: str) -> str:
    """Make a file's name fit to store and show. Bytes that are not UTF-8 are read as Latin-1."""
    return _STRAY_BYTE.sub(lambda byte: chr(ord(byte[0]) - 0xDC00), name)


def _has_stray_bytes(path: Path) -> bool:
    return bool(_STRAY_BYTE.search(str(path)))


def _by_reason(what_happened: str, reasons: Mapping[str, str]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name, reason in sorted(reasons.items()):
        by_reason.setdefault(reason, []).append(name)
    return [
        f"{what_happened} {len(names):,} ({reason}): {listed(names)}."
        for reason, names in by_reason.items()
    ]


def _is_table(file: Path) -> bool:
    is_named_so = file.name.lower().removesuffix(".gz").endswith(table_formats.SUFFIXES)
    return is_named_so and file.suffix.lower() not in READERS and not _HIDDEN.match(file.name)


def _against_folder(folder: Path, is_site: bool) -> str:
    """Give the reason not to look into a folder, or nothing."""
    if _HIDDEN.match(folder.name):
        return "hidden"
    if _MACHINERY.match(folder.name) or (is_site and folder.name in _OF_A_SITE):
        return _OF_A_WEBSITE
    return "a link to a folder" if folder.is_symlink() else ""


def _against_file(file: Path, is_site: bool = False) -> str:
    """Give the reason not to read a file, or nothing."""
    suffix = file.suffix.lower()
    if _HIDDEN.match(file.name):
        return "hidden"
    if suffix in TO_CONVERT:
        return "save it as .docx or PDF first"
    if suffix in _PICTURES:
        return "a picture; a scan needs OCR first"
    if not file.is_file():
        return "not a file, or a link to one that is gone"
    if _is_table(file):
        return A_TABLE
    if suffix not in READERS:
        return "not in a format that is read"
    if is_site and file.stem == "404":
        return _OF_A_WEBSITE
    return "a README, a licence or the like" if _ABOUT_THE_FOLDER.match(file.name) else ""
