"""Name a run's files, and find the runs that a name stands for."""

from pathlib import Path

from .. import config
from ..errors import WhichNewerError
from ..storage import recover_folder

MANIFEST, CARD = "manifest.json", "README.md"
PREDICTIONS, DECK = "predictions.parquet", "deck.parquet"
SMALL = "small.parquet"
WORD_PARTS = "word_parts.parquet"
DOCUMENTS, EXCERPTS = "documents.parquet", "excerpts.parquet"
LIBRARY, POOLING = "library.npz", "pooling.json"
WORD_COUNTS = "documents.npz"
"""Runs of format 5 have this file in place of a library and a pooling."""
STUDIES, OPPONENTS = "studies", "opponents"
OWN_STUDY = f"{STUDIES}/own.json"


def find_runs(name: Path | str | None = None) -> dict[str, Path]:
    """Find the run in a folder, or the runs in its subfolders, or what is shipped as `name`."""
    asked = Path(name or config.run_folder())
    shipped = {path.name: path for path in (config.SHIPPED, *config.SHIPPED.iterdir())}
    for folder in (asked.resolve(), shipped.get(str(asked), asked.resolve())):
        recover_folder(folder)
        if (folder / MANIFEST).is_file():
            return {folder.name: folder}
        for previous in folder.glob(".*.previous"):
            recover_folder(previous.with_name(previous.stem[1:]))
        if inside := sorted(path.parent for path in folder.glob(f"[!.]*/{MANIFEST}")):
            return {run.name: run for run in inside}
    raise WhichNewerError(f"There is no run in {asked.resolve()}: {MANIFEST} is missing.")


def find_run(name: Path | str | None = None) -> Path:
    """Find the run that a command uses. Of several, that is the first."""
    return next(iter(find_runs(name).values()))
