"""Every reader of a file gives a `Document`, or raises `Refused`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...tables.content import MOST_IN_A_DOCUMENT

MOST_MARKUP = 5 * MOST_IN_A_DOCUMENT
"""One file may hold at most this many bytes of XML, also when it is unpacked."""
TOO_LARGE = f"unpacks to over {MOST_IN_A_DOCUMENT:,} characters, or to markup far longer"
LOCKED = "locked with a password; save a copy without one"
_NO_LETTERS = re.compile(r"[\W\d_]+")
_ENDS_A_SENTENCE = re.compile(r"[^\W\d_][.?!。！？।؟][\"'”’)\]]*$")
_MOST_IN_A_LABEL = 20  # letters
_FEWEST_IN_A_LINE = 4  # words, where a transcript gives each line of a letter its own row


class Document(NamedTuple):
    """A document holds the author's words in a file."""

    text: str
    """The text has an empty line between its paragraphs."""
    date: str = ""
    """The date comes from the front matter or the header."""
    codec: str = ""
    """A text file was read with this encoding."""
    letters_in_file: int = 0
    """The count of letters includes those that the reader left out."""
    unread: str = ""
    """If a part of the text could not be read, this says why."""
    part: str = ""
    """In a file that holds several texts, this says which one it is."""


class Refused(Exception):
    """A file will not be read. The message is the reason, worded to follow the file's name."""


def count_letters(text: str) -> int:
    return len(_NO_LETTERS.sub("", text))


def joined(paragraphs: Iterable[str]) -> str:
    """Put an empty line between the paragraphs, and single spaces within each."""
    return "\n\n".join(filter(None, (" ".join(each.split()) for each in paragraphs)))


def is_table_data(paragraph: str) -> bool:
    """Tell whether a paragraph in a table is only a label or a figure, such as "Page 1"."""
    words = [word for word in paragraph.split() if count_letters(word)]
    is_short = count_letters(paragraph) < _MOST_IN_A_LABEL and len(words) < _FEWEST_IN_A_LINE
    return is_short and not _ENDS_A_SENTENCE.search(paragraph.strip())
