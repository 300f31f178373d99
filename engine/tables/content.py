"""Read what a file holds, unpacked: as bytes, or as text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from .. import config
from ..errors import WhichNewerError
from ..storage import silent

MOST_IN_A_DOCUMENT = 10_000_000
"""A document may have this many characters, which is three times "War and Peace"."""
_TIGHTEST, _ANY_FILE_UNPACKS_TO = 50, 100_000_000
_PART, _MOST_PARTS = 2**17, 2**11
_PLAIN_STRETCH = re.compile(rb"(?<=[\s -~]{80}) [\s -~]* (?=[\s -~]{80})")
"""A plain stretch lies far from any accent.

Pages of English would outvote the few lines that show the encoding.
"""
_UNMISTAKABLE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")  # the last three have a BOM
_CHOSEN: ContextVar[str | None] = ContextVar("encoding", default=None)


class Dialect(NamedTuple):
    """A dialect says how a text file spells its table."""

    separator: str = ","
    codec: str = "utf-8"


def suffix(path: Path) -> str:
    """Give the suffix of a file's content, such as ".jsonl" for bank.jsonl.gz."""
    outer = path.suffix.lower()
    if outer == ".zip":
        return Path(_member(path)).suffix.lower()
    return Path(path.stem).suffix.lower() if outer == ".gz" else outer


@contextmanager
def open_bytes(path: Path) -> Iterator[tuple[IO[bytes], Callable[[], int]]]:
    """Open a file's unpacked content. A function comes with it that says how much is read."""
    with ExitStack() as stack:
        content: Any = stack.enter_context(path.open("rb"))
        position = content.tell
        if path.suffix.lower() == ".gz":
            content = stack.enter_context(gzip.open(content))
        elif path.suffix.lower() == ".zip":
            content = stack.enter_context(ZipFile(content).open(_member(path)))
        yield content, position


def check_unpacked(path: Path, size: int) -> None:
    """Refuse a file that packs far tighter than real text, as it would only fill the memory."""
    if size > (most := max(_ANY_FILE_UNPACKS_TO, _TIGHTEST * path.stat().st_size)):
        raise ValueError(
            f"it unpacks to over {most // 10**6:,} MB, which is more than {_TIGHTEST} times its "
            "size. If that is meant, save it as plain CSV."
        )


@contextmanager
def text_encoding(name: str | None) -> Iterator[None]:
    """Read files that are not Unicode in this encoding, and guess none, within the block."""
    token = _CHOSEN.set(name)
    try:
        chosen_encoding()  # a wrong name is refused before any work
        yield
    finally:
        _CHOSEN.reset(token)


def chosen_encoding() -> str | None:
    """Give the encoding that `text_encoding` named, or else WHICHNEWER_ENCODING."""
    name = _CHOSEN.get() or config.encoding()
    try:
        "".encode(name or "utf-8")
    except LookupError as error:
        raise WhichNewerError(
            f"There is no encoding '{name}'. Name it like windows-1250, latin-1 or shift_jis."
        ) from error
    return name and codecs.lookup(name).name


def encoding(path: Path) -> str:
    """Find the codec of a text file, from a sample of it."""
    import chardet

    sample = _sample(path)
    found = chardet.detect(
        _PLAIN_STRETCH.sub(b" ", sample),
        encoding_era=~(chardet.EncodingEra.LEGACY_REGIONAL | chardet.EncodingEra.MAINFRAME),
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    codec = found if sample and found in _UNMISTAKABLE else chosen_encoding() or found
    if not codec:
        raise UnicodeError
    return codec


def encoding_notes(codec_of: Mapping[Path, str]) -> list[str]:
    """Write a note for each encoding that had to be guessed, with the files read in it."""
    files: dict[str, list[Path]] = {}
    for path, codec in codec_of.items():
        if codec and not codec.startswith("utf") and not chosen_encoding():
            files.setdefault(codec, []).append(path)
    return [
        f"Read {first}{f' and {len(others):,} more' if others else ''} as "
        f'{re.sub("^cp125", "Windows-125", codec)}. If "{_examples(first, codec)}" looks wrong, '
        "save it as UTF-8, or name its encoding (in a command, with --encoding)."
        for codec, (first, *others) in files.items()
    ]


def decoded(path: Path) -> tuple[str, str]:
    """Read a whole text file, with lines that end in a line feed. Also give its codec."""
    with reading(path), open_bytes(path) as (content, _):
        file = io.TextIOWrapper(content, codec := encoding(path))
        if len(text := file.read(MOST_IN_A_DOCUMENT + 1)) > MOST_IN_A_DOCUMENT:
            raise ValueError(f"it has over {MOST_IN_A_DOCUMENT:,} characters. Split it.")
    return text, codec


def read_text(path: Path, warn: Callable[[str], None] = silent) -> str:
    """Read a whole text file. `warn` is told of an encoding that had to be guessed."""
    text, codec = decoded(path)
    for note in encoding_notes({path: codec}):
        warn(note)
    return text


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn the faults of reading a file into messages for the user."""
    try:
        yield
    except UnicodeError as error:
        raise WhichNewerError(
            f"{path} is not text in {chosen_encoding() or 'UTF-8, or in any one encoding'}. Save "
            "it as UTF-8, or name its encoding (in a command, with --encoding)."
        ) from error
    except ValueError as error:
        raise WhichNewerError(f"Cannot read {path}: {error}") from error
    except (BadZipFile, gzip.BadGzipFile, EOFError, KeyError, ParseError, zlib.error) as error:
        raise WhichNewerError(
            f"Cannot read {path}: it is cut short, or is not what its name says ({error}). "
            "Save or download it again."
        ) from error


def _sample(path: Path) -> bytes:
    """Read the first part of a file that is more than plain ASCII."""
    with open_bytes(path) as (content, _):
        parts = islice(iter(partial(content.read, _PART), b""), _MOST_PARTS)
        sample = next((p for p in parts if not p.isascii() or b"\0" in p or b"\x1b" in p), b"")
        return sample + content.read(1024 if sample else 0)


def _examples(path: Path, codec: str) -> str:
    """Pick a few words by which the file's owner can tell whether the guess is right."""
    words = re.findall(
        r"\w{0,12}[^\0-\x7f\s][^\s,;\"]{0,12}", _sample(path).decode(codec, "ignore")
    )
    return ", ".join([*dict.fromkeys(filter(str.isprintable, words))][:3])


def _member(path: Path) -> str:
    with ZipFile(path) as archive:
        names = [n for n in archive.namelist() if not re.search(r"/$|(^|/)(\.|__MACOSX)", n)]
    if len(names) != 1:
        raise ValueError(f"it holds {len(names)} files. Unpack the one that you mean.")
    return names[0]
