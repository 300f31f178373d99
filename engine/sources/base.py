"""Every source offers the interface that is defined here."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

import pandas as pd

from ..storage import Report, digest
from .arxiv import fields

TEXTS = "texts.parquet"


class Lookup(NamedTuple):
    texts: dict[str, str]
    why_missing: str
    """A message uses this clause to say why some texts were not found."""


class Citation(NamedTuple):
    caption: str
    """The caption is empty if the text has none that may be shown."""
    link: str | None = None


class Source(ABC):
    """A source answers for one run's texts. `read` gives a table of that run by its file's name.

    Tables are read at once: later, a damaged one could be taken for a lack of texts.
    """

    item: ClassVar[str] = "text"
    """The pages call a row by this word, unless the user has another."""
    title: ClassVar[str] = ""
    """The switch between runs gives this title to a run that is named after the source."""
    origin: ClassVar[str] = ""
    """These words follow "Two passages", to say where the texts are from."""
    quantity: ClassVar[str] = "date"
    has_tex: ClassVar[bool] = False
    is_remote: ClassVar[bool] = False
    """A remote source's text may be out of reach, or revised. Keyword cards then stand in."""
    credit: ClassVar[str] = ""
    limits: ClassVar[str] = ""
    prompt: ClassVar[str] = "Any text"
    examples: ClassVar[Mapping[str, str]] = {}
    """A visitor can try these invented texts, which stand under their titles."""
    field = staticmethod(fields.field)
    hides_captions = False
    """Some runs have stored captions that must stay private."""

    def __init__(self, read: Callable[[str], pd.DataFrame]) -> None:
        self.read = read

    @staticmethod
    @abstractmethod
    def recognises(corpus: pd.DataFrame) -> bool: ...

    @staticmethod
    def fit_to_show(corpus: pd.DataFrame) -> pd.DataFrame:
        """Keep the rows that a run may learn from and show."""
        return corpus

    @staticmethod
    def files(held_out: pd.DataFrame) -> dict[str, pd.DataFrame]:
        """Give the tables that the run must keep, so that `look_up` finds these rows' texts."""
        return {}

    @abstractmethod
    def look_up(self, ids: Sequence[str], online: bool = True) -> Lookup: ...

    def download(
        self, ids: Sequence[str], report: Report, warn: Callable[[str], None]
    ) -> list[str]:
        """Make the texts available offline. Returns the ids that could not be had."""
        return []

    def cite(self, row: "pd.Series") -> Citation:
        """Give the caption and link that anybody may see. An id or a file's name is never one."""
        caption, link = self.given_citation(row)
        return Citation(caption or (link.split("/")[2] if link else ""), link)

    def given_citation(self, row: "pd.Series") -> Citation:
        """Give the caption and link that the user asked for, with --caption and --link."""
        caption = "" if self.hides_captions else row.get("caption") or ""
        link = str(row.get("link", ""))
        return Citation(caption, link if link.lower().startswith(("http://", "https://")) else None)

    def public_id(self, text_id: str) -> str:
        """Give a code for a text that may be published. The id itself may hold a file's name."""
        return f"t{digest(text_id)[:10]}"

    def about(self, text_id: str) -> str:
        """Say what an id alone tells of the label, as a clause after its caption."""
        return ""

    def id_in(self, typed: str) -> str | None:
        """Find the id, if a visitor typed a reference to a text in place of the text."""
        return None
