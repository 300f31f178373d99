"""What every source offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

import pandas as pd

from ..storage import Report
from .arxiv import fields

TEXTS = "texts.parquet"


class Lookup(NamedTuple):
    texts: dict[str, str]
    why_missing: str
    """Why some were not found, as a clause for a message."""


class Citation(NamedTuple):
    caption: str
    link: str | None = None


class Source(ABC):
    """Answers for one run's texts. `read` gives a table of that run by its file's name.

    Tables are read at once: later, a damaged one could be taken for a lack of texts.
    """

    item: ClassVar[str] = "text"
    """What a row is called, unless the user has another word."""
    title: ClassVar[str] = ""
    """What the switch between runs calls a run that is named after this source."""
    origin: ClassVar[str] = ""
    """Where the texts are from, to follow "Two passages"."""
    quantity: ClassVar[str] = "date"
    has_tex: ClassVar[bool] = False
    is_remote: ClassVar[bool] = False
    """Whether a text may be out of reach, or revised. Keyword cards then stand in."""
    credit: ClassVar[str] = ""
    limits: ClassVar[str] = ""
    prompt: ClassVar[str] = "Any text"
    examples: ClassVar[Mapping[str, str]] = {}
    """Invented texts for a visitor to try, by their titles."""
    field = staticmethod(fields.field)

    def __init__(self, read: Callable[[str], pd.DataFrame]) -> None:
        self.read = read

    @staticmethod
    @abstractmethod
    def recognises(corpus: pd.DataFrame) -> bool: ...

    @staticmethod
    def fit_to_show(corpus: pd.DataFrame) -> pd.DataFrame:
        """The rows that a run may learn from and show."""
        return corpus

    @staticmethod
    def files(held_out: pd.DataFrame) -> dict[str, pd.DataFrame]:
        """What the run has to keep of these rows, so that `look_up` finds each one's `text`."""
        return {}

    @abstractmethod
    def look_up(self, ids: Sequence[str], online: bool = True) -> Lookup: ...

    def download(
        self, ids: Sequence[str], report: Report, warn: Callable[[str], None]
    ) -> list[str]:
        """Make the texts available offline. Returns the ids that could not be had."""
        return []

    def cite(self, row: "pd.Series") -> Citation:
        link = str(row.get("link", ""))
        is_web = link.lower().startswith(("http://", "https://"))
        return Citation(row.get("caption") or row["id"], link if is_web else None)

    def about(self, text_id: str) -> str:
        """What an id alone tells of the label, as a clause after its caption."""
        return ""

    def id_in(self, typed: str) -> str | None:
        """The id, if a visitor typed a reference to a text in place of the text."""
        return None
