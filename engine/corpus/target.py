"""A user describes their corpus with a `Target`."""

from dataclasses import dataclass

from ..errors import WhichNewerError
from ..tables.frames import TableLike


@dataclass(frozen=True)
class Target:
    """A target says what to learn from a corpus, and how to speak of it.

    A field that is None follows from the data.
    """

    column: str | None = None
    """The label's column is by default `date`, `submitted_date` or `year`."""
    kind: str | None = None
    """The label is a "date" or a "number"."""
    error: str | None = None
    """The named column has each label's standard error."""
    sentences: int | None = None
    """The daters read so many sentences, and 0 means all. The default is 2 for dates, else 0."""
    min_gap: float | None = None
    comparative: str | None = None
    quantity: str | None = None
    unit: str | None = None
    item: str | None = None
    """The pages call a text by this word, such as "letter"."""
    passages: int | None = None
    """Each text gives up to so many passages, and 0 leaves it whole. Documents give 60."""
    group: str | None = None
    """The named column says which rows belong together, as an author's texts do."""
    caption: str | None = None
    """The reveal shows the named column under a text. The column `link` has its web address."""
    link: str | None = None
    metadata: TableLike | None = None
    """A folder of documents may come with this table, which has a row for each `file`."""
    sheet: str | None = None
    """Only the named sheet of a workbook is read."""

    def __post_init__(self) -> None:
        if min(self.passages or 0, self.sentences or 0) < 0:
            raise WhichNewerError("Passages and sentences cannot be fewer than 0.")

    def sentences_read(self, is_date: bool) -> int:
        if self.sentences is not None:
            return self.sentences
        return 2 if is_date else 0
