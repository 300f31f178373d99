"""A stored run holds a manifest, guesses, a deck and weights. Dating is in `engine/dating`."""

import json
from copy import copy
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from ..corpus.labelled import primary_category
from ..corpus.sentences import opening
from ..corpus.years import blank_years
from ..daters import Ability, dater_class, entry, first_with, label
from ..daters.ensemble import Ensemble
from ..errors import WhichNewerError
from ..evaluation.blending import Weights, blend, normalised
from ..evaluation.stacking import Stack
from ..evaluation.uncertainty import DateSpread, PairOdds
from ..explain.lookalikes import CARD_LOOKALIKES, CardLookalikes
from ..explain.old_index import ARRAYS, ROWS, OldIndex
from ..explain.term_counts import WORDS, Words
from ..scale import Scale, year_of
from ..sources import source_class
from ..storage import digest
from .files import identity, path_in, reading, table_in
from .folders import (
    DECK,
    DOCUMENTS,
    EXCERPTS,
    LIBRARY,
    MANIFEST,
    POOLING,
    PREDICTIONS,
    STUDIES,
    find_run,
)
from .manifest import read_manifest
from .recalibrating import odds_for, spread_for

if TYPE_CHECKING:
    from ..daters.base import Dater
    from ..explain.library import Library

BLEND, STACK = "blend", "stack"
STRUCK = "struck"
"""This column of a stored deck marks the cards that the game's maker has struck out."""


class StoredRun:
    """A stored run has held-out guesses, a deck, and daters whose weights load on first use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder = find_run(folder)
        self.identity = identity(folder)
        with reading(folder, MANIFEST):
            self.manifest = read_manifest(self._path(MANIFEST))
        self.source = source_class(self.manifest["source"])(self._table)
        self.source.hides_captions = self.manifest.get("hides_captions", False)
        self.scale = Scale(**self.manifest["scale"])
        self.trained: list[str] = list(self.manifest["daters"])
        self.imported: list[str] = list(self.manifest["imported"])
        """The run has these outside models' guesses for its held-out texts, and no weights."""
        self.explainer = first_with(Ability.EXACT_WORDS, self.trained)
        """This dater's guess is an exact sum of its words' parts. A run may have none."""
        self.searcher = first_with(Ability.LOOKS_UP, self.trained)
        """This dater can name the training texts that are most like a text. A run may have none."""
        self.stack = Stack(**self.manifest["stack"]) if self.manifest["stack"] else None
        self.columns = [*self.trained, BLEND, "low", "high"]
        """`Run.date` gives these columns."""
        if self.stack:
            self.columns.append(STACK)
        self.weights = self.manifest["blend"]
        self.reads_whole = "documents" in self.manifest
        """A run that was trained on passages dates a long text by all of its passages."""
        self.baselines, self.gap_rules = self.manifest["baselines"], self.manifest["gap_rules"]
        for name in (*self.trained, *(rule["baseline"] for rule in self.gap_rules.values())):
            self._path(name)
        for name in self.trained:
            entry(name)
        self._spread: DateSpread | None = None
        if self.has_model:
            fitted = self.manifest["uncertainty"]
            self._spread = DateSpread(**fitted["spread"])
            self.odds = PairOdds(**fitted["odds"])
            self.keyword_odds = PairOdds(**fitted["keyword_odds"])
        self.predictions = self._guessed_rows(PREDICTIONS)
        self.deck = self._guessed_rows(DECK)
        if STRUCK in self.deck:
            self.deck = self.deck[~self.deck[STRUCK]].reset_index(drop=True)
        self._loaded: dict[str, Dater | Ensemble] = {}
        self._loading = Lock()
        self._stored: Self | None = None

    @property
    def stored(self) -> Self:
        """Give this run as its folder has it, before any `with_blend`."""
        return self._stored or self

    @property
    def daters(self) -> list[str]:
        """Name the models that a blend can weigh."""
        return [*self.trained, *self.imported]

    @property
    def models(self) -> list[str]:
        """Name the models that pages show. A blend of one dater would only repeat that dater."""
        names = self.daters
        if len(names) > 1:
            names.append(BLEND)
        if self.stack:
            names.append(STACK)
        return names

    @property
    def leader(self) -> str:
        """Name the one of `models` that speaks for the run."""
        self.check_model()
        return BLEND if BLEND in self.models else self.daters[0]

    @property
    def has_model(self) -> bool:
        """Tell whether the run has a model. A run on very few documents has only a deck."""
        return bool(self.daters)

    def check_model(self) -> None:
        if not self.has_model:
            raise WhichNewerError(
                "This run has a game and no model, as it has too few dated documents to judge "
                "one by. A model needs at least nine."
            )

    @property
    def unread_cards(self) -> pd.DataFrame:
        """Give the cards that the saved daters have not read. Only these suit a worked example."""
        return self.deck[self.deck["split"] != "train"] if "split" in self.deck else self.deck

    @property
    def has_texts(self) -> bool:
        return not self.deck.empty

    @property
    def has_weights(self) -> bool:
        """Tell whether the blend can read a new text."""
        return self.has_model and not any(self.weights.get(name) for name in self.imported)

    @property
    def spread(self) -> DateSpread:
        """Give the distribution of a short text's date. Another blend's is fitted on first use."""
        self.check_model()
        if self._spread is None:
            self._spread = spread_for(self)
        return self._spread

    def with_blend(self, weights: Weights) -> Self:
        """Give this run with other weights, and with intervals and odds fitted for them."""
        if unknown := [name for name, w in weights.items() if w and name not in self.daters]:
            raise WhichNewerError(
                f"The blend gives weight to {', '.join(unknown)}, but this run's models are "
                f"{', '.join(self.daters)}."
            )
        shares = normalised({name: weights.get(name, 0) for name in self.daters})
        if all(abs(share - self.weights.get(name, 0)) < 1e-9 for name, share in shares.items()):
            return self
        run = copy(self)
        run.weights, run.identity = shares, f"{self.identity}+{digest(shares)}"
        run._stored, run._spread = self.stored, None
        run.predictions, run.deck = (
            table.assign(**{BLEND: blend(table, shares)}) for table in (self.predictions, self.deck)
        )
        run.odds, run.keyword_odds = odds_for(run, self.odds, self.keyword_odds)
        return run

    def without_imported(self) -> Self:
        """Give this run with only the models that can read a new text. It needs `has_weights`."""
        if not self.imported:
            return self
        run = copy(self)
        run.imported, run.identity = [], f"{self.identity}+trained"
        run.weights = {name: self.weights.get(name, 0) for name in self.trained}
        return run

    def files(self) -> dict[str, Path]:
        """List every file of the folder, by its name there."""
        names = (path.relative_to(self.folder) for path in self.folder.rglob("*") if path.is_file())
        return {name.as_posix(): self._path(name) for name in names}

    def held_out(self, split: str) -> pd.DataFrame:
        """Give the rows of "tune" or "test", with a column for each dater and for the blend."""
        self.check_model()
        if split not in ("tune", "test"):
            raise WhichNewerError(f"There is no held-out split '{split}'. Choose from: tune, test.")
        return self.predictions[self.predictions["split"] == split].reset_index(drop=True)

    def year_chances(self, baseline: str, split: str) -> pd.DataFrame:
        """Give each year's probability for `held_out(split)`, from a baseline with a gap rule."""
        table = self._table(f"{baseline}.parquet").rename(columns=int)
        return table[self.predictions["split"] == split] / 1000

    @cached_property
    def words(self) -> Words | None:
        """Load the counts of words, if the run has any."""
        with reading(self.folder, WORDS):
            path = self._path(WORDS)
            if not path.exists():
                return None
            return Words(pd.read_parquet(path), self.scale.step, self.scale.middle)

    @cached_property
    def average(self) -> float:
        """Give the mean label of the training texts, or else that of the held-out ones."""
        return self.words.average if self.words else float(self.predictions["target"].mean())

    @cached_property
    def documents(self) -> pd.DataFrame | None:
        """Load the names and dates of the dated documents, if the run has any."""
        return self._table(DOCUMENTS) if self._path(DOCUMENTS).exists() else None

    @cached_property
    def library(self) -> "Library | None":
        """Load the counts of the dated documents' terms. Format 6 brought them."""
        from ..explain.library import Library  # SciPy is slow to import

        with reading(self.folder, LIBRARY):
            return Library.load(self._path(LIBRARY)) if self.has_pooling else None

    @property
    def has_pooling(self) -> bool:
        """Tell whether the run dates whole documents in the way that format 6 brought."""
        return "fewest_passages" in self.manifest.get("documents", {})

    def pooling(self) -> dict[str, Any]:
        """Read what was fitted to date whole documents. `dating.documents` gives it its meaning."""
        with reading(self.folder, POOLING):
            return json.loads(self._path(POOLING).read_bytes())

    @cached_property
    def excerpts(self) -> pd.DataFrame | None:
        """Load the guesses for documents that the daters had not read. Format 5 brought them."""
        return self._table(EXCERPTS) if self._path(EXCERPTS).exists() else None

    @cached_property
    def card_lookalikes(self) -> CardLookalikes:
        """Load the lookalikes of the deck's cards, which takes no index."""
        is_there = self._path(CARD_LOOKALIKES).exists()
        return CardLookalikes(self._table(CARD_LOOKALIKES) if is_there else None)

    @cached_property
    def old_index(self) -> OldIndex | None:
        """Load the index of similar texts, if an earlier release has written one."""
        with reading(self.folder, "its index of texts"):
            paths = self._path(ROWS), self._path(ARRAYS)
            return OldIndex.load(*paths) if paths[1].exists() else None

    @property
    def finds_similar(self) -> bool:
        """Tell whether the run can name the training texts that are most like a text."""
        return self.searcher is not None or self.old_index is not None

    @property
    def texts(self) -> dict[str, str] | None:
        """Give the held-out texts by their ids, unless the source is remote."""
        ids = self.predictions["id"].tolist()
        return None if self.source.is_remote else self.source.look_up(ids).texts

    @cached_property
    def studies(self) -> list[dict[str, Any]]:
        """Load what teacher and student gained, as `pseudo_labels.study` records it."""
        names = sorted(path.name for path in self._path(STUDIES).glob("*.json"))
        with reading(self.folder, STUDIES):
            return [json.loads(self._path(f"{STUDIES}/{name}").read_bytes()) for name in names]

    @property
    def known_range(self) -> str:
        """Spell out the range of the training labels, as in "1790 to 2026"."""
        first, last = self.manifest["corpus"]["first"], self.manifest["corpus"]["last"]
        return self.scale.span(*(year_of(e) if isinstance(e, str) else e for e in (first, last)))

    def extent(self, columns: list[str]) -> tuple[float, float]:
        """Give axis limits that hold all held-out values of these columns, with a little room."""
        values = self.predictions[columns].to_numpy()
        room = 0.02 * (values.max() - values.min())
        return float(values.min() - room), float(values.max() + room)

    def label(self, name: str) -> str:
        """Say how a dater, a baseline or the blend is called on a page."""
        other = self.baselines.get(name) or self.gap_rules.get(name)
        return other["label"] if other else label(self.leader if name == BLEND else name)

    def opening(self, text: str) -> str:
        """Cut a text that is not read whole down to what the daters read of it."""
        return self.blanked(opening(text, self.manifest["sentences"]))

    def blanked(self, text: str) -> str:
        """Blank out a text's years, if they were blanked out in training."""
        return blank_years(text, *years) if (years := self.manifest["blanked_years"]) else text

    def dater(self, name: str) -> "Dater | Ensemble":
        """Give a trained dater, whose weights load on first use."""
        with self._loading:
            if name not in self._loaded:
                self._loaded[name] = self._load(name)
            return self._loaded[name]

    def _load(self, name: str) -> "Dater | Ensemble":
        if name in self.imported:
            raise WhichNewerError(f"The run has the guesses of {name}, but not its weights.")
        kind, folder = dater_class(name), self._path(name)
        for path in folder.rglob("*"):
            self._path(path)
        try:
            if members := self.manifest["daters"][name].get("members"):
                return Ensemble([kind.load(folder / str(n)) for n in range(1, members + 1)])
            return kind.load(folder)
        except Exception as error:  # tokenizers and onnxruntime raise nothing narrower
            raise WhichNewerError(
                f"The weights in {folder} are missing or damaged: {error}"
            ) from error

    def _path(self, name: str | Path) -> Path:
        return path_in(self.folder, name)

    def _table(self, name: str) -> pd.DataFrame:
        return table_in(self.folder, name)

    def _guessed_rows(self, name: str) -> pd.DataFrame:
        rows = self._table(name)
        rows["group"] = rows.get("group", rows["id"])
        rows["category"] = rows["categories"].map(primary_category)
        rows["field"] = rows["categories"].map(self.source.field)
        if self.has_model:
            rows[BLEND] = blend(rows, self.weights)
        if self.stack:
            rows[STACK] = self.scale.within(self.stack.predict(rows))
        return rows
