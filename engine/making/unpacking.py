"""Put uploaded files into a folder. No name, and no size that an archive states, is trusted."""

import re
import stat
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..corpus.documents.formats import READERS
from ..errors import WhichNewerError
from ..tables.formats import SUFFIXES
from .limits import Limits

_READ = (*READERS, *SUFFIXES, ".json", ".gz")
_UNFIT_IN_A_NAME = re.compile(
    r'[\x00-\x1f<>:"|?*]|(?i:^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)))'
)
_LEADS_OUTSIDE = re.compile(r"^/|^[A-Za-z]:/|(?:^|/)\.\.[. ]*(?:/|$)")
_DEEPEST = 20  # folders
_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800  # flags of a zip's entry


class Upload(NamedTuple):
    name: str
    content: bytes


class Unpacked(NamedTuple):
    title: str
    """The title is the name of the folder, archive or table that held all the texts, if one did."""
    refused: dict[str, str]
    """Each file that was not put into the folder is mapped to the reason."""


class _Entry(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]
    fault: str = ""


def unpack(uploads: Sequence[Upload], folder: Path, limits: Limits) -> Unpacked:
    """Add files, and the files in zip archives, to those that the folder already has."""
    entries = [entry for upload in uploads for entry in _entries(upload, limits)]
    present = [path for path in folder.rglob("*") if path.is_file()]
    if len(present) + len(entries) > limits.files:
        raise limits.exceeded(f"These are {len(present) + len(entries):,} files")
    size = sum(path.stat().st_size for path in present)
    size += sum(entry.size for entry in entries if _is_read(entry.name))
    if size > limits.megabytes * 10**6:
        raise limits.exceeded(f"These files come to {size / 10**6:,.0f} MB")

    refused = {entry.name: entry.fault for entry in entries if entry.fault}
    entries = [entry for entry in entries if not entry.fault]
    top = _shared_folder([entry.name for entry in entries])
    for entry in entries:
        name = entry.name.removeprefix(top)
        try:  # a file that will not be read is only needed for its name
            _store(folder, name, entry.read() if _is_read(name) else b"")
        except (BadZipFile, zlib.error, EOFError, NotImplementedError):
            refused[name] = "damaged within its zip archive"
        except OSError as error:
            refused[name] = f"cannot be stored: {error.strerror}"
    first = PurePosixPath(uploads[0].name)
    holds_all = len(uploads) == 1 and first.suffix.lower() not in READERS
    return Unpacked(PurePosixPath(top).name or (first.stem if holds_all else ""), refused)


def _entries(upload: Upload, limits: Limits) -> Iterator[_Entry]:
    name = upload.name.replace("\\", "/")
    if not name.lower().endswith(".zip"):
        yield _Entry(name, len(upload.content), lambda: upload.content, _against_path(name))
        return
    if upload.content.count(b"PK\x01\x02") > 2 * limits.files:  # before any is listed in memory
        raise limits.exceeded(f"{name} holds too many files")
    try:
        archive = ZipFile(BytesIO(upload.content))
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise WhichNewerError(f"{name} is damaged, or is no zip archive. Zip it again.") from error
    beside = PurePosixPath(name).parent
    for member in archive.infolist():
        inner = _name_of(member)
        if not (inner.endswith("/") or inner.startswith("__MACOSX/")):
            fault = _against_path(inner) or _against_member(member)
            read = partial(_read_member, archive, member)
            yield _Entry(inner if fault else str(beside / inner), member.file_size, read, fault)


def _read_member(archive: ZipFile, member: ZipInfo) -> bytes:
    """Unpack no more than the size that was counted. A member that lied then fails its checksum."""
    with archive.open(member) as content:
        return content.read(member.file_size + 1)


def _name_of(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _HAS_UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _against_path(name: str) -> str:
    if _LEADS_OUTSIDE.search(name):
        return "its path leads out of the folder"
    if not PurePosixPath(name).name:
        return "it has no name"
    return "it lies too deep" if name.count("/") > _DEEPEST else ""


def _against_member(member: ZipInfo) -> str:
    if stat.S_ISLNK(member.external_attr >> 16):
        return "a link, and not a file"
    if member.flag_bits & _IS_ENCRYPTED:
        return "its zip archive is locked with a password"
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a limit
        return "packed in an unusual way; zip it with your computer's own tool"
    return ""


def _is_read(name: str) -> bool:
    return name.lower().endswith(_READ)


def _shared_folder(names: list[str]) -> str:
    """Give the path of the folder that holds all these files, ending in a slash, or nothing."""
    shared = ""
    while names and "/" in (rest := names[0].removeprefix(shared)):
        deeper = f"{shared}{rest.partition('/')[0]}/"
        if not all(name.startswith(deeper) for name in names):
            break
        shared = deeper
    return shared


def _store(folder: Path, name: str, content: bytes) -> None:
    """Write a file. If another has its name, both are kept."""
    path = folder.joinpath(*(_UNFIT_IN_A_NAME.sub("_", part) for part in PurePosixPath(name).parts))
    path.parent.mkdir(parents=True, exist_ok=True)
    stem, copies = path.stem, 1
    while path.exists() and path.read_bytes() != content:
        copies += 1
        path = path.with_stem(f"{stem} ({copies})")
    path.write_bytes(content)
