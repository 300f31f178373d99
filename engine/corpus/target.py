"""What a user says about their corpus."""

from dataclasses import dataclass

from ..errors import WhichNewerError
from ..tables.frames import TableLike


@dataclass(frozen=True)
class Target:
    """What to learn from a corpus, and how to speak of it. What is None follows from the data."""

    column: str | None = None
    """The label's column is by default `date`, `submitted_date` or `year`."""
    kind: str | None = None
    """The label is a "date" or a "number"."""
    error: str | None = None
    """The column with each label's standard error."""
    sentences: int | None = None
    """The daters read so many sentences, and 0 means all. The default is 2 for dates, else 0."""
    min_gap: float | None = None
    comparative: str | None = None
    quantity: str | None = None
    unit: str | None = None
    item: str | None = None
    """What a text is called, such as "letter"."""
    passages: int | None = None
    """Each text gives up to so many passages, and 0 leaves it whole. Documents give 60."""
    group: str | None = None
    """The column that says which rows belong together, such as their author."""
    caption: str | None = None
    """The column that the reveal shows under a text; `link` has its web address."""
    link: str | None = None
    metadata: TableLike | None = None
    """A folder of documents may come with this table, which has a row for each `file`."""
    sheet: str | None = None
    """The one sheet of a workbook to read."""

    def __post_init__(self) -> None:
        if min(self.passages or 0, self.sentences or 0) < 0:
            raise WhichNewerError("Passages and sentences cannot be fewer than 0.")

    def sentences_read(self, is_date: bool) -> int:
        if self.sentences is not None:
            return self.sentences
        return 2 if is_date else 0
