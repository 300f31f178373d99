"""A run: the folder that training writes and everything else reads. See docs/run-format.md."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, cast
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from . import config
from .corpus.fields import field, primary_category
from .corpus.sentences import opening
from .daters import REGISTRY, dater_class, label
from .errors import WhichNewerError
from .evaluation.blending import blend
from .evaluation.uncertainty import DateSpread, PairOdds
from .explain import neighbours
from .explain.words import WORDS, Words
from .files import recover_folder, replacing_folder
from .recipes import GAP_RULES

if TYPE_CHECKING:
    from .daters.base import Dater
    from .daters.transformer import TransformerDater

FORMAT_VERSION = 2
BLEND = "blend"
MANIFEST, PREDICTIONS, DECK, CARD = (
    "manifest.json",
    "predictions.parquet",
    "deck.parquet",
    "README.md",
)
SHARES = "shares.parquet"
_OPTIONAL = [SHARES, WORDS, neighbours.PAPERS, neighbours.ARRAYS]
_OPTIONAL += [f"{rule.baseline}.parquet" for rule in GAP_RULES.values()]
_PARQUET: dict[str, Any] = {"compression": "zstd", "compression_level": 15}


@dataclass(frozen=True)
class Scale:
    """What a run measures, in the words that its pages use."""

    quantity: str = "submission date"
    unit: str = "years"
    comparative: str = "newer"
    min_gap: float = 2.0


class Run:
    """Held-out predictions, the quiz deck and the daters, whose weights load on first use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        if self.manifest["format_version"] > FORMAT_VERSION:
            raise WhichNewerError(
                f"The run in {folder} has format {self.manifest['format_version']}, and this "
                f"release reads up to {FORMAT_VERSION}. Upgrade whichnewer."
            )
        self.scale = Scale(**self.manifest["scale"])
        self.daters: list[str] = list(self.manifest["daters"])
        self.models = [*self.daters, BLEND]
        self.weights: dict[str, float] = self.manifest["blend"]
        self.baselines: dict[str, dict[str, Any]] = self.manifest["baselines"]
        self.gap_rules: dict[str, dict[str, Any]] = self.manifest.get("gap_rules", {})
        fitted = self.manifest["uncertainty"]
        self.spread = DateSpread(**fitted["spread"])
        self.odds, self.keyword_odds = (PairOdds(**fitted[k]) for k in ("odds", "keyword_odds"))
        self.predictions = self._read(PREDICTIONS)
        self.deck = self._read(DECK)
        self.identity = f"{folder}@{(folder / MANIFEST).stat().st_mtime_ns}"
        self._loaded: dict[str, Dater] = {}
        self._loading = Lock()

    def papers(self, split: str) -> pd.DataFrame:
        """The held-out papers of "tune" or "test", with a column for each dater and the blend."""
        if split not in ("tune", "test"):
            raise WhichNewerError(f"There is no held-out split '{split}'. Choose from: tune, test.")
        return self.predictions[self.predictions["split"] == split].reset_index(drop=True)

    def year_chances(self, baseline: str, split: str) -> pd.DataFrame:
        """For `papers(split)`, the probability of each year, from a baseline with a gap rule."""
        with _reading(self.folder):
            table = pd.read_parquet(self.folder / f"{baseline}.parquet").rename(columns=int)
        return table[self.predictions["split"] == split] / 1000

    @cached_property
    def words(self) -> Words | None:
        """None in a run that has no counts."""
        with _reading(self.folder):
            path = self.folder / WORDS
            return Words(pd.read_parquet(path)) if path.exists() else None

    @cached_property
    def index(self) -> neighbours.Index | None:
        """None in a run that has no index of papers."""
        with _reading(self.folder):
            has_one = (self.folder / neighbours.ARRAYS).exists()
            return neighbours.Index.load(self.folder) if has_one else None

    @cached_property
    def known_shares(self) -> dict[str, np.ndarray]:
        """By fingerprint, the ridge's share for each word of the deck's texts."""
        if not (self.folder / SHARES).exists():
            return {}
        with _reading(self.folder):
            table = pd.read_parquet(self.folder / SHARES)
            return dict(zip(table["fingerprint"], table["hundredths"] / 100, strict=True))

    def extent(self, columns: list[str]) -> tuple[float, float]:
        """Axis limits that hold all held-out values of these columns, with a little room."""
        values = self.predictions[columns].to_numpy()
        room = 0.02 * (values.max() - values.min())
        return float(values.min() - room), float(values.max() + room)

    def label(self, name: str) -> str:
        """How a dater, a baseline or the blend is called on a page."""
        entry = (self.baselines | self.gap_rules).get(name)
        return entry["label"] if entry else label(name)

    def date(self, texts: Sequence[str]) -> pd.DataFrame:
        """A row for each text: each dater's year, the blend's, and its 80 % interval.

        The interval's columns are `low` and `high`. An empty text gets NaN.
        """
        if isinstance(texts, str):
            raise WhichNewerError("Give a list of texts, not one string.")
        openings = [opening(text, self.manifest["sentences"]) for text in texts]
        distinct = [text for text in dict.fromkeys(openings) if text]
        dates = pd.DataFrame(
            {name: self.dater(name).predict(distinct) for name in self.daters}, index=distinct
        )
        dates[BLEND] = blend(dates, self.weights)
        dates["low"], dates["high"] = self.spread.interval(dates[BLEND].to_numpy())
        return dates.reindex(openings).reset_index(drop=True)

    def distribution(self, texts: Sequence[str]) -> pd.DataFrame:
        """A row for each text, with the probability of each year."""
        guesses = self.date(texts)[BLEND]
        known = guesses.dropna()
        return self.spread.by_year(known).set_axis(known.index).reindex(guesses.index)

    def probability(self, first: Sequence[str], second: Sequence[str]) -> list[float]:
        """For each pair, the probability that the second is newer; NaN where a text is empty.

        It presumes that the two lie at least the scale's smallest gap apart.
        """
        if len(first) != len(second):
            raise WhichNewerError(f"{len(first)} first texts, but {len(second)} second ones.")
        dates = self.date([*first, *second])[BLEND].to_numpy()
        return self.odds.probability(dates[: len(first)], dates[len(first) :]).tolist()

    def compare(self, first: Sequence[str], second: Sequence[str]) -> list[int | None]:
        """For each pair, 1 if the second is likelier the newer, else 0; None for an empty text."""
        return [pair_label(chance) for chance in self.probability(first, second)]

    def nearest(self, text: str, count: int = 5) -> pd.DataFrame:
        """The training papers most like a text: id, date, category, keywords, similarity."""
        reader = next((name for name in neighbours.READERS if name in self.daters), None)
        if self.index is None or reader is None:
            raise WhichNewerError("This run has no index of papers. Train it with the encoder.")
        dater = cast("TransformerDater", self.dater(reader))
        (vector,) = dater.vectors([opening(text, self.manifest["sentences"])])
        return self.index.nearest(vector, count)

    def dater(self, name: str) -> "Dater":
        with self._loading:
            if name not in self._loaded:
                kind = dater_class(name)
                try:
                    self._loaded[name] = kind.load(self.folder / name)
                except Exception as error:  # tokenizers and onnxruntime raise nothing narrower
                    raise WhichNewerError(
                        f"The weights in {self.folder / name} are missing or damaged: {error}"
                    ) from error
            return self._loaded[name]

    def _read(self, name: str) -> pd.DataFrame:
        papers = pd.read_parquet(self.folder / name)
        papers["category"] = papers["categories"].map(primary_category)
        papers["field"] = papers["categories"].map(field)
        papers[BLEND] = blend(papers, self.weights)
        return papers


def pair_label(second_is_newer: float) -> int | None:
    return None if pd.isna(second_is_newer) else int(second_is_newer > 0.5)


def load_run(folder: Path | str | None = None) -> Run:
    """Open a run: by default WHICHNEWER_RUN, or else the shipped one."""
    folder = Path(folder or config.run_folder()).resolve()
    recover_folder(folder)
    if not (folder / MANIFEST).is_file():
        raise WhichNewerError(f"There is no run in {folder}: {MANIFEST} is missing.")
    with _reading(folder):
        return Run(folder)


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, BadZipFile) as error:
        raise WhichNewerError(f"The run in {folder} is damaged: {error!r}") from error


def check_destination(folder: Path) -> None:
    """A run may take the place of nothing, of an empty folder, or of another run."""
    recover_folder(folder)
    is_run = (folder / MANIFEST).is_file() and (folder / PREDICTIONS).is_file()
    if folder.is_file() or (any(folder.glob("*")) and not is_run):
        raise WhichNewerError(f"{folder} holds something other than a run. Choose another --out.")


def save_run(
    folder: Path,
    manifest: dict[str, Any],
    files: Mapping[str, pd.DataFrame | Mapping[str, Any]],
    weights: Mapping[str, Path],
    card: str,
) -> None:
    """Write a run, all or nothing. Files that the user added to an earlier run are kept."""
    check_destination(folder)
    with replacing_folder(folder) as draft:
        if folder.exists():
            shutil.copytree(folder, draft, symlinks=True, dirs_exist_ok=True)
        for name in REGISTRY:
            if (draft / name / "settings.json").exists():  # a dater's folder, not the user's
                shutil.rmtree(draft / name)
        for name, source in weights.items():
            shutil.copytree(source, draft / name, dirs_exist_ok=True)
        for name in _OPTIONAL:
            (draft / name).unlink(missing_ok=True)
        for name, content in files.items():
            if isinstance(content, pd.DataFrame):
                content.to_parquet(draft / name, index=False, **_PARQUET)
            else:
                np.savez_compressed(draft / name, **content)
        text = json.dumps({"format_version": FORMAT_VERSION} | manifest, indent=2)
        (draft / MANIFEST).write_text(text + "\n", "utf-8")
        (draft / CARD).write_text(card, "utf-8")
