"""What a file holds, unpacked: as bytes, or as text."""

import gzip
import io
import math
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import ParseError

from ..errors import WhichNewerError

# The first that fits is taken. Left to choose, the library reads Western text as Central European,
# and English with a few Greek letters as Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_PART, _MOST_PARTS = 2**17, 2**11


class Dialect(NamedTuple):
    """How a text file spells its table."""

    separator: str = ","
    codec: str = "utf-8"


def suffix(path: Path) -> str:
    """That of the content: ".jsonl" for bank.jsonl.gz."""
    outer = path.suffix.lower()
    if outer == ".zip":
        return Path(_member(path)).suffix.lower()
    return Path(path.stem).suffix.lower() if outer == ".gz" else outer


@contextmanager
def open_bytes(path: Path) -> Iterator[tuple[IO[bytes], Callable[[], int]]]:
    """The content, unpacked, and a function that says how much of the file itself is read."""
    with ExitStack() as stack:
        content: Any = stack.enter_context(path.open("rb"))
        position = content.tell
        if path.suffix.lower() == ".gz":
            content = stack.enter_context(gzip.open(content))
        elif path.suffix.lower() == ".zip":
            content = stack.enter_context(zipfile.ZipFile(content).open(_member(path)))
        yield content, position


@contextmanager
def open_text(path: Path, codec: str) -> Iterator[tuple[IO[str], Callable[[], int]]]:
    """As `open_bytes`, with the line ends as they are written."""
    with open_bytes(path) as (content, position):
        yield io.TextIOWrapper(content, codec, newline=""), position


def encoding(path: Path) -> str:
    """The codec of a text file, judged by the first part of it that is more than ASCII."""
    from charset_normalizer import from_bytes

    with open_bytes(path) as (content, _):
        parts = islice(iter(partial(content.read, _PART), b""), _MOST_PARTS)
        sample = next((part for part in parts if not part.isascii()), b"")
        while not sample[-1:].isascii() and len(sample) < 2 * _PART and (more := content.read(4)):
            sample += more  # to the end of a character
    matches = from_bytes(
        sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or (match.encoding == "cp1252" and match.chaos >= 1):
        raise UnicodeError
    return "utf-8-sig" if match.encoding == "utf_8" and match.bom else match.encoding


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Around the reading of a file: its faults become messages."""
    try:
        yield
    except UnicodeError as error:
        raise WhichNewerError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 (in a "
            'spreadsheet, as "CSV UTF-8" or as .xlsx).'
        ) from error
    except ValueError as error:
        raise WhichNewerError(f"Cannot read {path}: {error}") from error
    except (
        zipfile.BadZipFile,
        gzip.BadGzipFile,
        EOFError,
        KeyError,
        ParseError,
        zlib.error,
    ) as error:
        raise WhichNewerError(
            f"Cannot read {path}: it is cut short, or is not what its name says ({error})."
        ) from error


def _member(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        names = [n for n in archive.namelist() if not re.search(r"/$|(^|/)(\.|__MACOSX)", n)]
    if len(names) != 1:
        raise ValueError(f"it holds {len(names)} files. Unpack the one that you mean.")
    return names[0]
