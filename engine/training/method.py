"""A `Method` says how each dater is fitted: on pseudo-labels too, or several times over."""

from dataclasses import dataclass
from pathlib import Path

from ..daters import MINILM, entry
from ..errors import WhichNewerError
from ..tables.frames import Frame, TableLike, as_source

ENSEMBLES = ("all", "folds", "bootstrap")
FILTERED, UNFILTERED = "Filtered pseudo-labels", "All pseudo-labels"
"""A study gives the first round one of these titles, as it had the filter or not."""


@dataclass(frozen=True)
class Method:
    """By default, each dater is fitted once, on all training rows and their real labels."""

    bank: TableLike | None = None
    """These unlabelled texts come as a table, a folder of tables or a DataFrame."""
    rounds: int = 1
    """From the second round on, the student becomes the teacher, and the new student gets noise."""
    teacher: str | None = None
    """This dater labels those texts in the first round. By default each teaches itself."""
    filtered: bool = True
    retrieved: int = 5
    """So many snippets are retrieved for each training text."""
    pseudo_epochs: int = 1
    embedder: str = MINILM
    masker: str = "distilbert/distilbert-base-uncased"
    masked_share: float = 0.1
    ensemble: str = "all"
    members: int = 6
    """There are so many folds, or bootstrap samples."""
    stack: bool = False

    @property
    def has_bank(self) -> bool:
        return self.bank is not None

    @property
    def bank_source(self) -> Path | Frame | None:
        return None if self.bank is None else as_source(self.bank, "DataFrame of unlabelled texts")

    def __post_init__(self) -> None:
        if self.ensemble not in ENSEMBLES:
            raise WhichNewerError(
                f"There is no ensemble '{self.ensemble}'. Choose from: {', '.join(ENSEMBLES)}."
            )
        if self.members < 2 or min(self.rounds, self.retrieved, self.pseudo_epochs) < 1:
            raise WhichNewerError("Give at least 2 folds, 1 round, 1 snippet and 1 epoch.")
        if self.bank is None and (self.rounds > 1 or self.teacher or not self.filtered):
            raise WhichNewerError("Rounds, a teacher and a filter need unlabelled texts: --bank.")
        if self.teacher:
            entry(self.teacher)
