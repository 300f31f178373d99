"""A game that was made in the app is a run, with what its maker has chosen for it."""

import json
import os
import re
import shutil
import time
import unicodedata
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path, PurePosixPath

import pandas as pd

from ..corpus.documents.formats import READERS
from ..corpus.passages import all_passages
from ..errors import WhichNewerError
from ..run.folders import DECK, MANIFEST
from ..run.stored import STRUCK
from ..sources.base import TEXTS
from ..storage import replacing_file

CHOICES, CAPTIONS, UNDATED = "made.json", "captions.parquet", "undated.parquet"
NAME = "The document's name"
"""This column of CAPTIONS has each document's name, without its folder and its suffix."""
_LONGEST_NAME = 30
_YEAR_OR_BLANK = re.compile(r"\d{3,4}|_+")


@dataclass(frozen=True)
class Choices:
    title: str = ""
    caption: str = ""
    """This column of CAPTIONS is shown under a card. By default none is."""
    struck_sentences: dict[str, list[str]] = field(default_factory=dict)
    """No card of a document may show one of these sentences of it.

    The cards' ids would not do: cards may overlap, and a new training may cut other ones.
    """
    struck_documents: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """These are the warnings that training gave."""
    made_of: str = ""
    """A digest tells which documents and dates the game was made of."""

    def without_card(self, document: str, text: str) -> "Choices":
        sentences = all_passages(text, 1)
        struck = [*self.struck_sentences.get(document, []), *map(_comparable, sentences)]
        return replace(self, struck_sentences=self.struck_sentences | {document: struck})

    def with_card(self, document: str, text: str) -> "Choices":
        shown = _comparable(text)
        struck = [each for each in self.struck_sentences.get(document, []) if each not in shown]
        return replace(self, struck_sentences=self.struck_sentences | {document: struck})

    def strikes(self, document: str, text: str) -> bool:
        """Tell whether a card with this text is kept out of the game."""
        return document in self.struck_documents or any(
            sentence in _comparable(text) for sentence in self.struck_sentences.get(document, [])
        )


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

    @property
    def made_at(self) -> datetime:
        return datetime.fromtimestamp((self.folder / CAPTIONS).stat().st_mtime)

    def cards(self) -> pd.DataFrame:
        """Give every card with its `text`, struck out or not. Its `group` is its document."""
        deck, texts = pd.read_parquet(self.folder / DECK), pd.read_parquet(self.folder / TEXTS)
        return deck.assign(text=deck["id"].map(texts.set_index("id")["text"]))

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
        deck[STRUCK] = list(map(choices.strikes, deck["group"], deck["text"]))
        if deck["group"][~deck[STRUCK]].nunique() < 2:
            raise WhichNewerError("A game needs cards from at least two documents.")
        has_caption = choices.caption in captions
        deck["caption"] = deck["group"].map(captions[choices.caption]) if has_caption else ""
        with replacing_file(self.folder / DECK) as draft:
            deck.drop(columns="text").to_parquet(draft, index=False)
        with replacing_file(self.folder / CHOICES) as draft:
            draft.write_text(json.dumps(asdict(choices), indent=2) + "\n", "utf-8")
        now = time.time_ns()
        os.utime(self.folder / MANIFEST, ns=(now, now))  # whoever has the run open reads it anew

    def delete(self) -> None:
        if self.folder.exists():  # another tab may have been quicker
            (self.folder / CHOICES).unlink()  # from here on it is no longer listed
            shutil.rmtree(self.folder)


def games_in(shelf: Path) -> dict[str, MadeGame]:
    """Find the games in a folder, by their names."""
    folders = sorted(path.parent for path in shelf.glob(f"[!.]*/{CHOICES}"))
    return {folder.name: MadeGame(folder) for folder in folders if (folder / MANIFEST).is_file()}


def free_name(title: str, taken: Collection[str]) -> str:
    """Make a name for a game's folder and its address, which no other run has."""
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_NAME].strip("-") or "my-game"
    name, count = stem, 1
    while name in taken:
        count += 1
        name = f"{stem}-{count}"
    return name


def name_as_caption(name: str) -> str:
    path = PurePosixPath(name)
    return path.stem if path.suffix.lower() in READERS else name


def _comparable(text: str) -> str:
    """Take the years out of a text, as one training may blank them and the next may not."""
    return _YEAR_OR_BLANK.sub("", text)
