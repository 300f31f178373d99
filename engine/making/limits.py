"""These limits say how much one visitor may ask of the app."""

from dataclasses import dataclass

from ..errors import WhichNewerError


@dataclass(frozen=True)
class Limits:
    megabytes: int
    """The files may be so large in all, once they are unpacked."""
    documents: int
    characters: int
    seconds: int
    """Reading the files may take so long, and so may training."""
    jobs: int
    """So many readings, trainings and exports may run at once, for all visitors together."""
    games: int

    @property
    def files(self) -> int:
        """Give the most files that a folder may hold, counting those that are no documents."""
        return 4 * self.documents

    def in_words(self) -> str:
        return (
            f"{self.documents:,} documents, {self.megabytes:,} MB and "
            f"{self.characters // 10**6:,} million characters"
        )

    def exceeded(self, by_what: str) -> WhichNewerError:
        return WhichNewerError(
            f"{by_what}. This app takes up to {self.in_words()}. Choose fewer files."
        )


OWN_COMPUTER = Limits(1000, 5000, 100_000_000, seconds=1800, jobs=2, games=100)
HOSTED = Limits(50, 500, 10_000_000, seconds=120, jobs=2, games=3)
