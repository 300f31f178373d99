"""Opening a run, and dating texts with it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, cast
from zipfile import BadZipFile

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from .. import config
from ..corpus.labelled import primary_category
from ..corpus.passages import all_passages, whole_prose
from ..corpus.sentences import opening
from ..corpus.years import blank_years
from ..daters import Ability, dater_class, entry, first_with, label
from ..daters.ensemble import Ensemble
from ..errors import WhichNewerError
from ..evaluation.blending import Weights, blend, normalised
from ..evaluation.intervals import Floats, Groups, groups_of
from ..evaluation.sampling import sample_rows
from ..evaluation.stacking import Stack
from ..evaluation.uncertainty import DateSpread, PairOdds
from ..explain import neighbours
from ..explain.library import COUNTS, DOCUMENTS, Library
from ..explain.term_counts import WORDS, Words
from ..scale import Scale, year_of
from ..sources import source_class
from ..storage import digest, recover_folder
from .blend_file import Blend, read_blend
from .documents import EXCERPTS, Pooler, evidence_of, excerpts_of
from .folders import DECK, MANIFEST, PREDICTIONS, STUDIES, find_run
from .manifest import read_manifest
from .pooling import chances_between

if TYPE_CHECKING:
    from ..daters.base import Dater
    from ..daters.neural.base import TransformerDater

BLEND, STACK = "blend", "stack"
ROWS_TO_CALIBRATE = 5000


class Run:
    """Held-out predictions, the quiz deck and the daters, whose weights load on first use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder = find_run(folder)
        self.identity = identity(folder)
        with _reading(folder, MANIFEST):
            self.manifest = read_manifest(self._path(MANIFEST))
        self.source = source_class(self.manifest["source"])(self._table)
        self.scale = Scale(**self.manifest["scale"])
        self.trained: list[str] = list(self.manifest["daters"])
        self.imported: list[str] = list(self.manifest["imported"])
        """Outside models: the run has their guesses for its held-out texts, and no weights."""
        self.explainer = first_with(Ability.EXACT_WORDS, self.trained)
        self.reader = first_with(Ability.VECTORS, self.trained)
        self.stack = Stack(**self.manifest["stack"]) if self.manifest["stack"] else None
        self.columns = [*self.trained, BLEND, "low", "high", *[STACK] * bool(self.stack)]
        self.weights = self.manifest["blend"]
        self.reads_whole = "documents" in self.manifest
        """Whether it was trained on passages, and so dates a long text by all of its own."""
        self.baselines, self.gap_rules = self.manifest["baselines"], self.manifest["gap_rules"]
        for name in (*self.trained, *(rule["baseline"] for rule in self.gap_rules.values())):
            self._path(name)
        for name in self.trained:
            entry(name)
        fitted = self.manifest["uncertainty"]
        self._spread: DateSpread | None = DateSpread(**fitted["spread"])
        self.odds, self.keyword_odds = (PairOdds(**fitted[k]) for k in ("odds", "keyword_odds"))
        self.predictions = self._read(PREDICTIONS)
        self.deck = self._read(DECK)
        self._loaded: dict[str, Dater | Ensemble] = {}
        self._loading = Lock()
        self._stored: Run | None = None

    @property
    def stored(self) -> "Run":
        """This run as its folder has it, before any `with_blend`."""
        return self._stored or self

    @property
    def daters(self) -> list[str]:
        """All that a blend can weigh."""
        return [*self.trained, *self.imported]

    @property
    def models(self) -> list[str]:
        """All that pages show. The blend of one dater would only repeat it."""
        return [*self.daters, *[BLEND] * (len(self.daters) > 1), *[STACK] * bool(self.stack)]

    @property
    def leader(self) -> str:
        """The one of `models` that speaks for the run."""
        return BLEND if BLEND in self.models else self.daters[0]

    @property
    def has_texts(self) -> bool:
        return not self.deck.empty

    @property
    def has_weights(self) -> bool:
        """Whether the blend can read a new text."""
        return not any(self.weights.get(name) for name in self.imported)

    @property
    def why_no_weights(self) -> str:
        names = ", ".join(label(name) for name in self.imported if self.weights.get(name))
        return f"The run has the guesses of {names}, but not the weights that read a new text."

    @property
    def spread(self) -> DateSpread:
        """That of another blend is fitted when first needed, which a quiz never does."""
        if self._spread is None:
            from ..evaluation.calibration import fit_date_spread

            truth, guesses, groups = self._to_calibrate(self.reads_whole and self.has_weights)
            own = DateSpread(**self.manifest["uncertainty"]["spread"])
            first, last = own.dates
            self._spread = fit_date_spread(truth, guesses, (first, last), own.values, groups)
        return self._spread

    def with_blend(self, weights: Weights) -> "Run":
        """This run with other weights, and with intervals and probabilities fitted for them."""
        if unknown := [name for name, w in weights.items() if w and name not in self.daters]:
            raise WhichNewerError(
                f"The blend gives weight to {', '.join(unknown)}, but this run's models are "
                f"{', '.join(self.daters)}."
            )
        shares = normalised({name: weights.get(name, 0) for name in self.daters})
        if all(abs(share - self.weights.get(name, 0)) < 1e-9 for name, share in shares.items()):
            return self
        from ..evaluation.calibration import fit_pair_odds

        run = copy(self)
        run.weights, run.identity = shares, f"{self.identity}+{digest(shares)}"
        run._stored, run._spread = self.stored, None
        vars(run).pop("_pooler", None)
        run.predictions, run.deck = (
            table.assign(**{BLEND: blend(table, shares)}) for table in (self.predictions, self.deck)
        )
        truth, guesses, groups = run._to_calibrate()
        run.odds = fit_pair_odds(truth, guesses, self.scale.min_gap, groups)
        # A run keeps no guesses for the keywords of `tune`: their odds move as the texts' did.
        ratio = np.mean(run.odds.slopes) / np.mean(self.odds.slopes)
        slopes = [float(ratio * slope) for slope in self.keyword_odds.slopes]
        of_keywords = replace(self.keyword_odds, slopes=slopes)
        run.keyword_odds = of_keywords if self.source.is_remote else run.odds
        return run

    def without_imported(self) -> "Run":
        """The models that can read a new text. It presumes `has_weights`."""
        if not self.imported:
            return self
        run = copy(self)
        run.imported, run.identity = [], f"{self.identity}+trained"
        run.weights = {name: self.weights.get(name, 0) for name in self.trained}
        return run

    def files(self) -> dict[str, Path]:
        """All that the folder holds, by its name there."""
        names = (path.relative_to(self.folder) for path in self.folder.rglob("*") if path.is_file())
        return {name.as_posix(): self._path(name) for name in names}

    def held_out(self, split: str) -> pd.DataFrame:
        """The held-out texts of "tune" or "test", with a column for each dater and the blend."""
        if split not in ("tune", "test"):
            raise WhichNewerError(f"There is no held-out split '{split}'. Choose from: tune, test.")
        return self.predictions[self.predictions["split"] == split].reset_index(drop=True)

    def year_chances(self, baseline: str, split: str) -> pd.DataFrame:
        """For `held_out(split)`, the probability of each year, from a baseline with a gap rule."""
        table = self._table(f"{baseline}.parquet").rename(columns=int)
        return table[self.predictions["split"] == split] / 1000

    @cached_property
    def words(self) -> Words | None:
        """None in a run that has no counts."""
        with _reading(self.folder, WORDS):
            path = self._path(WORDS)
            if not path.exists():
                return None
            return Words(pd.read_parquet(path), self.scale.step, self.scale.middle)

    @cached_property
    def average(self) -> float:
        """The mean label of the counted texts. A few held-out documents can lie far from it."""
        return self.words.average if self.words else float(self.predictions["target"].mean())

    @cached_property
    def library(self) -> Library | None:
        """The dated documents. None in a run that has none."""
        with _reading(self.folder, COUNTS):
            counts = self._path(COUNTS)
            return Library.load(self._table(DOCUMENTS), counts) if counts.exists() else None

    @cached_property
    def excerpts(self) -> pd.DataFrame:
        """For a run that `reads_whole`. One of format 4 has only its held-out passages for them."""
        if self._path(EXCERPTS).exists():
            return self._table(EXCERPTS)
        documents = self.predictions["id"].str.rpartition("#")[0]
        return excerpts_of(
            self.predictions.assign(document=documents, opening=""), self.trained, None
        )

    @cached_property
    def index(self) -> neighbours.Index | None:
        """None in a run that has no index of texts."""
        with _reading(self.folder, "its index of texts"):
            paths = self._path(neighbours.PAPERS), self._path(neighbours.ARRAYS)
            return neighbours.Index.load(*paths) if paths[1].exists() else None

    @property
    def texts(self) -> dict[str, str] | None:
        """The held-out texts by id. None if the source is remote."""
        ids = self.predictions["id"].tolist()
        return None if self.source.is_remote else self.source.look_up(ids).texts

    @cached_property
    def studies(self) -> list[dict[str, Any]]:
        """What teacher and student gained, as `pseudo_labels.study` records it."""
        names = sorted(path.name for path in self._path(STUDIES).glob("*.json"))
        with _reading(self.folder, STUDIES):
            return [json.loads(self._path(f"{STUDIES}/{name}").read_bytes()) for name in names]

    @property
    def known_range(self) -> str:
        """That of the training labels, in words."""
        first, last = self.manifest["corpus"]["first"], self.manifest["corpus"]["last"]
        return self.scale.span(*(year_of(e) if isinstance(e, str) else e for e in (first, last)))

    def extent(self, columns: list[str]) -> tuple[float, float]:
        """Axis limits that hold all held-out values of these columns, with a little room."""
        values = self.predictions[columns].to_numpy()
        room = 0.02 * (values.max() - values.min())
        return float(values.min() - room), float(values.max() + room)

    def label(self, name: str) -> str:
        """How a dater, a baseline or the blend is called on a page."""
        other = self.baselines.get(name) or self.gap_rules.get(name)
        return other["label"] if other else label(self.leader if name == BLEND else name)

    def opening(self, text: str) -> str:
        """What the daters read of a text that is not read whole."""
        return self._blanked(opening(text, self.manifest["sentences"]))

    def passages(self, text: str | None) -> list[str]:
        """What the daters read: all of a text if they learnt from passages, or else its opening."""
        if pd.isna(text):
            return []
        if not self.reads_whole:
            return [*filter(None, [self.opening(str(text))])]
        return all_passages(self._blanked(whole_prose(str(text))), self.manifest["sentences"])

    def date(self, texts: Sequence[str | None]) -> pd.DataFrame:
        """A row for each text: each dater's year, the blend's, and its 80 % interval.

        The interval's columns are `low` and `high`; a run with a stack adds `stack`. An empty or
        missing text gets NaN. A run that was trained on passages reads a long text whole.
        """
        return self.date_documents(self._cut(texts))[self.columns]

    def date_documents(self, documents: Sequence[Sequence[str]]) -> pd.DataFrame:
        """As `date`, for the `passages` of each text. If the run reads whole texts, there are also
        the columns of `evidence_of` and, for a text of several passages, of `Pooler.date`.
        """
        guesses = self.guess_passages([passage for each in documents for passage in each])
        sizes = np.array([len(each) for each in documents], int)
        read = np.flatnonzero(sizes)
        if self.reads_whole and len(read):
            parts = np.split(guesses[self.trained].to_numpy(), sizes[read].cumsum()[:-1])
            guesses = evidence_of(
                [each for each in documents if each], parts, self.trained, self.library
            )
        return self.conclude(guesses.set_axis(read)).reindex(range(len(documents)))

    def guess_passages(self, passages: Sequence[str]) -> pd.DataFrame:
        """A row for each, and a column for each dater."""
        if not self.has_weights:
            raise WhichNewerError(self.why_no_weights)
        distinct = list(dict.fromkeys(passages))
        guesses = {n: self.scale.within(self.dater(n).predict(distinct)) for n in self.trained}
        return pd.DataFrame(guesses, distinct).reindex(list(passages)).reset_index(drop=True)

    def conclude(self, guesses: pd.DataFrame) -> pd.DataFrame:
        """Add the blend, its interval and any stack to the daters' guesses for some texts."""
        dates = guesses.assign(**{BLEND: blend(guesses, self.weights)}, reach=np.nan)
        dates["low"], dates["high"] = self.spread.interval(dates[BLEND].to_numpy())
        if "passages" in dates and (is_long := dates["passages"] > 1).any():
            pooled = self._pooler.date(dates[is_long])
            if self.scale.values and not self.scale.is_date:
                pooled[["low", "high"]] = pooled[["low", "high"]].clip(*self.spread.dates)
            dates.loc[is_long, pooled.columns] = pooled
        if self.stack:
            dates[STACK] = self.scale.within(self.stack.predict(dates))
        return dates

    def distribution(self, texts: Sequence[str]) -> pd.DataFrame:
        """A row for each text, with the probability of each year, or of each bin by its start."""
        dates = self.date_documents(self._cut(texts))
        step = 1 if self.scale.is_date else self.scale.step
        return self.chances(dates.dropna(subset=BLEND), step).reindex(dates.index)

    def chances(self, dates: pd.DataFrame, step: float) -> pd.DataFrame:
        """As `distribution`, for rows of `date_documents`, in bins of that width."""
        table = self.spread.by_year(dates[BLEND], step).set_axis(dates.index)
        starts = table.columns.to_numpy(np.float64)
        edges = np.r_[starts, starts[-1] + step] - step * (0.5 - self.scale.middle)
        for row, (date, reach) in enumerate(dates[[BLEND, "reach"]].to_numpy(np.float64)):
            if not np.isnan(reach):
                table.iloc[row] = chances_between(edges, date, reach)
        return table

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
        """The training texts most like a text: id, date, category, keywords, similarity."""
        if self.index is None or self.reader is None:
            raise WhichNewerError("This run has no index of papers. Train it with the encoder.")
        loaded = self.dater(self.reader)
        first = loaded.members[0] if isinstance(loaded, Ensemble) else loaded
        dater = cast("TransformerDater", first)
        read = self.opening(text)
        return self.index.nearest(dater.vectors([read])[0], count, read)

    def dater(self, name: str) -> "Dater | Ensemble":
        with self._loading:
            if name not in self._loaded:
                self._loaded[name] = self._load(name)
            return self._loaded[name]

    @cached_property
    def _pooler(self) -> Pooler:
        return Pooler(self.excerpts, self.weights, self.manifest["uncertainty"]["spread"]["dates"])

    def _cut(self, texts: Sequence[str | None]) -> list[list[str]]:
        if isinstance(texts, str):
            raise WhichNewerError("Give a list of texts, not one string.")
        return [self.passages(text) for text in texts]

    def _blanked(self, text: str) -> str:
        return blank_years(text, *years) if (years := self.manifest["blanked_years"]) else text

    def _to_calibrate(self, with_train: bool = False) -> tuple[Floats, Floats, Groups]:
        """`train`'s passages count where fits that had not read them have guessed them."""
        rows = sample_rows(self.held_out("tune"), ROWS_TO_CALIBRATE)
        if with_train:
            rows = pd.concat([rows, self.excerpts[self.excerpts["document"] == ""]])
        return rows["target"].to_numpy(), blend(rows, self.weights), groups_of(rows)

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
        """A stranger's run reads nothing but its own files, whatever its names and links say."""
        if not (self.folder / name).resolve().is_relative_to(self.folder.resolve()):
            raise WhichNewerError(f"The run in {self.folder} points outside its folder: '{name}'.")
        return self.folder / name

    def _table(self, name: str) -> pd.DataFrame:
        with _reading(self.folder, name), pq.ParquetFile(self._path(name)) as file:
            return file.read().to_pandas()  # pandas' own reader is slow to import

    def _read(self, name: str) -> pd.DataFrame:
        rows = self._table(name)
        rows["group"] = rows.get("group", rows["id"])
        rows["category"] = rows["categories"].map(primary_category)
        rows["field"] = rows["categories"].map(self.source.field)
        rows[BLEND] = blend(rows, self.weights)
        if self.stack:
            rows[STACK] = self.scale.within(self.stack.predict(rows))
        return rows


def pair_label(second_is_newer: float) -> int | None:
    return None if pd.isna(second_is_newer) else int(second_is_newer > 0.5)


def load_run(folder: Path | str | None = None, blend: Blend | Path | str | None = None) -> Run:
    """Open a run, a shipped one by name, or a folder's first. The default is WHICHNEWER_RUN.

    `blend`, by default WHICHNEWER_BLEND, is a blend.json to take the place of the run's weights.
    """
    run, blend = open_run(folder), blend or config.blend_file()
    if blend is None:
        return run
    return run.with_blend(
        (blend if isinstance(blend, Blend) else read_blend(blend)).plain_weights()
    )


def weights_for(run: Run, blend: Path | str | None, is_first: bool) -> Weights | None:
    """Among several runs, a blend.json applies to the first, and to any that has its models."""
    if not blend:
        return None
    weights = read_blend(blend).plain_weights()
    has_models = {name for name in weights if weights[name]} <= set(run.daters)
    return weights if is_first or has_models else None


def open_run(folder: Path | str | None = None) -> Run:
    """A run just as it is stored."""
    folder = find_run(folder)
    while True:  # until no training replaces it in the middle
        before = identity(folder)
        try:
            with _reading(folder, "it"):
                run = Run(folder)
        except WhichNewerError:
            if identity(folder) == before:
                raise
        else:
            if identity(folder) == run.identity:
                return run


def identity(folder: Path) -> str:
    """It changes when a run is written anew."""
    recover_folder(folder)
    return f"{folder}@{(folder / MANIFEST).stat().st_mtime_ns}"


@contextmanager
def _reading(folder: Path, part: str) -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        EOFError,
        BadZipFile,
    ) as error:
        why = "it is missing" if isinstance(error, FileNotFoundError) else str(error)
        raise WhichNewerError(
            f"The run in {folder} is damaged: cannot read {part} ({why.split('. ')[0][:120]})."
        ) from error
