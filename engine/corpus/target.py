"""What a user says about their corpus."""

from dataclasses import dataclass

from ..errors import WhichNewerError
from ..tables.frames import TableLike


@dataclass(frozen=True)
class Target:
    """What to learn from a corpus, and how to speak of it. What is None follows from the data."""

    column: str | None = None
    """By default `date`, `submitted_date` or `year`."""
    kind: str | None = None
    """"date" or "number"."""
    error: str | None = None
    """The column with each label's standard error."""
    sentences: int | None = None
    """How many the daters read, or 0 for the whole text. By default 2 for dates, else 0."""
    min_gap: float | None = None
    comparative: str | None = None
    quantity: str | None = None
    unit: str | None = None
    item: str | None = None
    """What a text is called, such as "letter"."""
    passages: int | None = None
    """Cut each text into up to this many; 0: into none. Documents are cut by default."""
    group: str | None = None
    """The column that says which rows belong together, such as their author."""
    caption: str | None = None
    """The column that the reveal shows under a text; `link` has its web address."""
    link: str | None = None
    metadata: TableLike | None = None
    """For a folder of documents, a table with a row for each `file`."""
    sheet: str | None = None
    """The one sheet of a workbook to read."""

    def __post_init__(self) -> None:
        if min(self.passages or 0, self.sentences or 0) < 0:
            raise WhichNewerError("Passages and sentences cannot be fewer than 0.")

    def sentences_read(self, is_date: bool) -> int:
        if self.sentences is not None:
            return self.sentences
        return 2 if is_date else 0
