"""Which files are documents. Whatever is passed over is counted, with the reason."""

import os
import re
from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path

from ...errors import WhichNewerError
from ...storage import Report, silent
from ...tables import formats as table_formats
from ...tables.content import encoding, encoding_notes, reading
from ...tables.reading import TEXT_COLUMNS
from ...tables.rows import name_key
from .formats import READERS, Document, Unreadable, read_document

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
TO_CONVERT = (".doc", ".rtf", ".odt", ".pages", ".epub", ".wpd")
_PICTURES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".gif", ".webp", ".heic", ".jp2")
_FEWEST_BESIDE_TABLES = 10


class Folder:
    """The documents in a folder and its subfolders, by their `names` there. Or a single one."""

    def __init__(self, path: Path) -> None:
        self.path, self._root = path, path if path.is_dir() else path.parent
        self._passed: dict[str, str] = {}
        self._codecs: dict[Path, str] = {}
        if not path.exists():
            raise WhichNewerError(f"There is no file or folder {path}.")
        if path.is_file() and path.suffix.lower() not in READERS:
            raise Unreadable(path, _against_file(path))
        self.names = sorted(self._find()) if path.is_dir() else [path.name]
        self.tables = [
            path / name
            for name in self._passed
            if "/" not in name and name.lower().removesuffix(".gz").endswith(table_formats.SUFFIXES)
        ]
        self.tables = [table for table in self.tables if not _HIDDEN.match(table.name)]

    @property
    def files(self) -> list[Path]:
        return [self._root / name for name in self.names]

    @property
    def is_of_tables(self) -> bool:
        """With no more than a few notes beside them."""
        return bool(self.tables) and len(self.names) < max(len(self.tables), _FEWEST_BESIDE_TABLES)

    @property
    def notes(self) -> list[str]:
        """What was passed over so far and why, and which encodings had to be guessed."""
        by_reason: dict[str, list[str]] = {}
        for name, reason in sorted(self._passed.items()):
            by_reason.setdefault(reason, []).append(name)
        notes = [
            f"Passed over {len(names):,} ({reason}): {listed(names)}."
            for reason, names in by_reason.items()
        ]
        return notes + encoding_notes(self._codecs)

    def pass_over(self, name: str, reason: str) -> None:
        self._passed[name] = reason

    def take(self, table: Path) -> None:
        """A table of the folder has found a use, and so is not passed over."""
        for own in self.tables:
            if table.exists() and own.samefile(table):
                del self._passed[own.name]

    def part(self, names: list[str]) -> "Folder":
        """Some of its documents, for another process to read."""
        part = copy(self)
        part.names, part.tables, part._passed, part._codecs = names, [], {}, {}
        return part

    def learn_from(self, part: "Folder") -> None:
        """Take over the notes of a `part` that has been read."""
        self._passed |= part._passed
        self._codecs |= part._codecs

    def read(self, report: Report = silent) -> Iterator[tuple[str, Document]]:
        """One at a time. In a folder, a file that cannot be read stops nothing."""
        for done, (name, file) in enumerate(zip(self.names, self.files, strict=True)):
            report(done, len(self.names))
            try:
                document = read_document(file)
            except Unreadable as error:
                if file == self.path:
                    raise
                self.pass_over(name, error.reason)
            else:
                self._codecs[file] = document.codec
                yield name, document
        report(len(self.names), len(self.names))

    def _find(self) -> Iterator[str]:
        def name_of(path: Path) -> str:
            return path.relative_to(self.path).as_posix()

        def closed(error: OSError) -> None:
            if Path(error.filename) == self.path:
                raise WhichNewerError(f"Cannot open the folder {self.path}: {error.strerror}.")
            self.pass_over(f"{name_of(Path(error.filename))}/", "cannot be opened")

        for inside, folders, files in os.walk(self.path, onerror=closed):
            is_site = any(map(_SITE_SETTINGS.fullmatch, files))
            for folder in [Path(inside, name) for name in folders]:
                if reason := _against_folder(folder, is_site):
                    self.pass_over(f"{name_of(folder)}/", reason)
                    folders.remove(folder.name)
            for file in (Path(inside, name) for name in files):
                if reason := _against_file(file, is_site):
                    self.pass_over(name_of(file), reason)
                else:
                    yield name_of(file)


def holds_documents(path: Path) -> bool:
    """Whether it is a folder or a document, and not a table. A .txt file may be either."""
    if path.suffix.lower() != ".txt" or not path.is_file():
        return path.is_dir() or (path.is_file() and path.suffix.lower() in (*READERS, *TO_CONVERT))
    with reading(path), path.open(encoding=encoding(path)) as file:
        lines = [line for line in file.read(10_000).splitlines() if line.strip()][:20]
    rows = [[name_key(cell.strip('" ')) for cell in re.split(r"[,;\t|]", line)] for line in lines]
    headers = [row for n, row in enumerate(rows) if not n or len(row) > 1]
    return not any(name_key(name) in row for row in headers for name in TEXT_COLUMNS)


def listed(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def _against_folder(folder: Path, is_site: bool) -> str:
    if _HIDDEN.match(folder.name):
        return "hidden"
    if _MACHINERY.match(folder.name) or (is_site and folder.name in _OF_A_SITE):
        return _OF_A_WEBSITE
    return "a link to a folder" * folder.is_symlink()


def _against_file(file: Path, is_site: bool = False) -> str:
    suffix = file.suffix.lower()
    if _HIDDEN.match(file.name):
        return "hidden"
    if suffix in TO_CONVERT:
        return "save it as .docx or PDF first"
    if suffix in _PICTURES:
        return "a picture; a scan needs OCR first"
    if suffix not in READERS or not file.is_file():
        return "not a document"
    if is_site and file.stem == "404":
        return _OF_A_WEBSITE
    return "a README, a licence or the like" * bool(_ABOUT_THE_FOLDER.match(file.name))
