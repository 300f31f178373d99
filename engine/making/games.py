"""A game that was made in the app: a run, and what its maker has chosen for it."""

import json
import os
import re
import shutil
import time
import unicodedata
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath

import pandas as pd

from ..corpus.documents.formats import READERS
from ..errors import WhichNewerError
from ..run.folders import DECK, MANIFEST
from ..run.stored import STRUCK
from ..storage import replacing_file

CHOICES, CAPTIONS, UNDATED = "made.json", "captions.parquet", "undated.parquet"
NAME = "The document's name"
"""This column of CAPTIONS has each document's name, without its folder and its suffix."""


@dataclass(frozen=True)
class Choices:
    title: str = ""
    caption: str = ""
    """The column of CAPTIONS that is shown under a card. By default none is."""
    struck_cards: list[str] = field(default_factory=list)
    struck_documents: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """These are the warnings that training gave."""
    made_of: str = ""
    """A digest of the documents and their dates."""


@dataclass(frozen=True)
class MadeGame:
    folder: Path

    @property
    def choices(self) -> Choices:
        path = self.folder / CHOICES
        return Choices(**json.loads(path.read_bytes())) if path.exists() else Choices()

    @property
    def title(self) -> str:
        return self.choices.title or self.folder.name

    def cards(self) -> pd.DataFrame:
        """Give every card, whether it is struck out or not. Its `group` is its document."""
        return pd.read_parquet(self.folder / DECK)

    def captions(self) -> pd.DataFrame:
        """Give a row for each document, and a column for each thing that could be its caption."""
        return pd.read_parquet(self.folder / CAPTIONS)

    def undated(self) -> pd.DataFrame | None:
        """Give the model's dates for the documents that had none."""
        path = self.folder / UNDATED
        return pd.read_parquet(path) if path.exists() else None

    def choose(self, choices: Choices) -> None:
        """Store the choices, and make the run's deck follow them."""
        deck, captions = self.cards(), self.captions()
        is_struck = deck["id"].isin(choices.struck_cards)
        deck[STRUCK] = is_struck | deck["group"].isin(choices.struck_documents)
        if deck["group"][~deck[STRUCK]].nunique() < 2:
            raise WhichNewerError("A game needs cards from at least two documents.")
        has_caption = choices.caption in captions
        deck["caption"] = deck["group"].map(captions[choices.caption]) if has_caption else ""
        with replacing_file(self.folder / DECK) as draft:
            deck.to_parquet(draft, index=False)
        with replacing_file(self.folder / CHOICES) as draft:
            draft.write_text(json.dumps(asdict(choices), indent=2) + "\n", "utf-8")
        now = time.time_ns()
        os.utime(self.folder / MANIFEST, ns=(now, now))  # whoever has the run open reads it anew

    def delete(self) -> None:
        (self.folder / CHOICES).unlink()  # from here on it is no longer listed
        shutil.rmtree(self.folder)


def games_in(shelf: Path) -> dict[str, MadeGame]:
    """Find the games in a folder, by their names."""
    folders = sorted(path.parent for path in shelf.glob(f"[!.]*/{CHOICES}"))
    return {folder.name: MadeGame(folder) for folder in folders if (folder / MANIFEST).is_file()}


def free_name(title: str, taken: Collection[str]) -> str:
    """Make a name for a game's folder and its address, which no other run has."""
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", letters))[:30].strip("-") or "my-game"
    name, count = stem, 1
    while name in taken:
        count += 1
        name = f"{stem}-{count}"
    return name


def name_as_caption(name: str) -> str:
    path = PurePosixPath(name)
    return path.stem if path.suffix.lower() in READERS else name
