"""Make a run from tables of predictions."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.metrics import Judge
from ..evaluation.mixing import holds_ranks
from ..evaluation.pairs import Pairs
from ..evaluation.rescaling import fit_rescaling, on_another_scale, undoing_logs
from ..evaluation.sampling import sample_rows
from ..quiz.deck import DECK_SEED
from ..run import Run, folders, saving
from ..run.loading import open_run
from ..run.manifest import FORMAT_VERSION, Corpus, ImportedEntry, Manifest, read_manifest
from ..run.recalibrating import ROWS_TO_CALIBRATE
from ..scale import Scale, from_labels
from ..sources import source_class
from ..storage import digest
from ..tables.inputs import marks_of, origin
from ..training.calibrating import uncertainty_of
from ..training.notes import notes_on
from .entries import read_entries
from .guess_files import Found, Tables, Warn, find_files, passed_over
from .imported_rows import Columns, Imported, read_rows
from .models import SPELLING
from .names import listed
from .tuning import NO_UNIT
from .weight_search import find_weights

_FACTS = "id date exact_day year_only categories target keywords fingerprint known_to group".split()
_NO_QUANTITY = ("target", "truth", "true", "label", "actual", "y", "y true")
_ABOUT = """\
## Data

These predictions were imported. Weights, intervals and probabilities are fitted on the `tune` rows,
and judged on the `test` rows. If the table had no split, these are its halves, and the workbench
uses all rows, by cross-validation.

## Limits

The run cannot tell how the predictions were made. If a model had trained on these rows, or was
picked for its score on them, its figures and its weight are too high.
"""
Parts = tuple[Manifest, dict[str, saving.Content]]


def import_predictions(
    tables: Tables,
    out: Path | str,
    columns: Columns | str | None = None,
    *,
    run: Run | Path | str | None = None,
    rescale: bool = False,
    words: Mapping[str, Any] | None = None,
    force: bool = False,
    warn: Warn = warnings.warn,
) -> Run:
    """Make a run in `out` from a table with the truth and a column for each model.

    `tables` may also be the truth's file and a table or .npy for each model, or folders of them.
    A table may be a DataFrame, and a dict names arrays: {"price": truth, "ridge": guesses}.
    `columns` may be just the name of the truth. With `run`, the tables need no truth: their models
    join that run's, by id. `rescale` fits a line on `tune` for each model on another scale.
    `words` are fields of the `Scale`, such as `unit` and `min_gap`. With `force`, a run in `out` is
    replaced even if it was made from other rows.
    """
    found = find_files(tables)
    columns = columns if isinstance(columns, Columns) else Columns(columns)
    words = {name: word for name, word in (words or {}).items() if word is not None}
    out = Path(out).resolve()
    with saving.claimed(out, [each.path for each in found]):
        if run is not None:
            if columns.target or columns.text or columns.group or columns.kind or words:
                raise WhichNewerError(
                    "With --run, the truth, the texts and the scale are that run's: give only "
                    "--id, --models and --rescale."
                )
            base = open_run(run.folder if isinstance(run, Run) else run)
            for name in passed_over(tables):
                warn(f"Left out: {name} is no table.")
            manifest, files = _joined(base, found, columns, rescale, warn)
        else:
            read = read_rows(found, columns, warn)
            scale = _scale(read.rows, read.is_date, str(columns.target), words)
            manifest, files = _alone(read, scale, rescale, warn)
        if (out / folders.MANIFEST).exists():
            _check_weights_are_kept(read_manifest(out / folders.MANIFEST), manifest, out)
        saving.check_corpus(out, manifest["corpus"], force)
        manifest["inputs"] = manifest.get("inputs", []) + marks_of(each.path for each in found)
        saving.save_run(out, manifest, files, {})
    return open_run(out)


def _check_weights_are_kept(earlier: Manifest, manifest: Manifest, out: Path) -> None:
    if earlier["daters"] and earlier["daters"] != manifest["daters"]:
        raise WhichNewerError(
            f"{out} holds trained models, which this import would delete. Choose another --out."
        )


def _alone(read: Imported, scale: Scale, rescale: bool, warn: Warn) -> Parts:
    """Make the manifest and the files of a run that has only imported models."""
    rows, models = read.rows, list(read.origins)
    imported = _put_on_scale(rows, read.origins, rescale, warn)
    tune = rows[rows["split"] == "tune"]
    weights = find_weights(Judge(tune, scale.min_gap), models)
    rows["keywords"] = pd.Series([[]] * len(rows), rows.index, object)
    source, deck, files = _source_of(rows), rows.iloc[:0], dict[str, saving.Content]()
    if (has_text := rows["opening"] != "").any():
        from ..training.deck import held_out_and_cards  # only texts need scikit-learn

        with_text, cards = held_out_and_cards(rows[has_text].assign(field=""), scale, False)
        deck = cards[cards["split"] == "test"]
        files |= source_class(source).files(with_text)
    optional = [name for name in ("fold", SPELLING) if name in rows]
    files[folders.PREDICTIONS] = rows[[*_FACTS, "split", *optional, *models]]
    files[folders.DECK] = deck[[*_FACTS, *models]]
    sample, counts = sample_rows(tune, ROWS_TO_CALIBRATE), rows["split"].value_counts()
    ungrouped = rows.drop(columns="group").assign(fingerprint=rows["id"])
    fingerprint = digest(*(rows[column].tolist() for column in ("id", "target", "split")))
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        source=source,
        scale=asdict(scale),
        sentences=0,
        corpus=Corpus(
            file=read.truth.path.name if read.truth.path else read.truth.name,
            origin=origin(read.truth.path) if read.truth.path else fingerprint,
            fingerprint=fingerprint,
            papers={
                split: int(counts.get(split, 0)) for split in ("train", "tune", "test", "extra")
            },
            first=float(rows["target"].min()),
            last=float(rows["target"].max()),
            about=_ABOUT,
        ),
        recipe="import",
        method={},
        refit=False,
        daters={},
        imported=imported,
        baselines={},
        gap_rules={},
        marks=[],
        blend=weights,
        stack=None,
        uncertainty=uncertainty_of(weights, sample, sample, tune["target"], scale),
        unusual_above=None,
        notes=list(notes_on(ungrouped if rows["group"].is_unique else rows, scale)),
        deck_seed=DECK_SEED,
        libraries={},
    )
    return manifest, files


def _joined(run: Run, found: list[Found], columns: Columns, rescale: bool, warn: Warn) -> Parts:
    """Add outside models to a run. They have no weight in its blend until somebody tunes."""
    guesses, origins = read_entries(run, found, columns, warn)
    stored = run.files()
    rows = pd.concat([pd.read_parquet(stored[folders.PREDICTIONS]), guesses], axis=1)
    imported = _put_on_scale(rows, origins, rescale, warn)
    deck = pd.read_parquet(stored[folders.DECK]).join(rows.set_index("id")[list(origins)], "id")
    manifest = run.manifest.copy()
    manifest["format_version"] = FORMAT_VERSION
    manifest["imported"] = run.manifest["imported"] | imported
    manifest["blend"] = run.weights | dict.fromkeys(imported, 0.0)
    return manifest, {**stored, folders.PREDICTIONS: rows, folders.DECK: deck}


def _source_of(rows: pd.DataFrame) -> str:
    return "own" if (rows["opening"] != "").any() else "textless"


def _scale(rows: pd.DataFrame, is_date: bool, target: str, words: Mapping[str, Any]) -> Scale:
    usual = {"item": source_class(_source_of(rows)).item} | ({} if is_date else {"unit": NO_UNIT})
    quantity = "date" if is_date else target.replace("_", " ").strip()
    if re.fullmatch(r"[\w ]{1,40}", quantity) and quantity.lower() not in _NO_QUANTITY:
        usual["quantity"] = quantity
    labels = rows["target"][rows["split"] == "tune"].to_numpy()
    scale = from_labels(labels, is_date, **{**usual, **words})
    for split, part in rows.groupby("split"):
        if not len(Pairs.of(part, scale.min_gap)):
            raise WhichNewerError(
                f"No two rows of {split} lie {scale.min_gap:g} apart. Give a smaller --min-gap."
            )
    return scale


def _put_on_scale(
    rows: pd.DataFrame, origins: Mapping[str, str], rescale: bool, warn: Warn
) -> dict[str, ImportedEntry]:
    """Undo logarithms, and notice any other scale. With `rescale`, fit a line for those too."""
    tune = rows[rows["split"] == "tune"]
    truth, odd = tune["target"].to_numpy(), on_another_scale(tune, origins)
    lines = {name: line for name in odd if (line := undoing_logs(truth, tune[name].to_numpy()))}
    if lines:
        warn(f"Taken for logarithms of the truth, and turned back: {listed(list(lines))}.")
    odd = [name for name in odd if name not in lines]
    if odd and not rescale:
        warn(
            f"On another scale than the truth, as ranks or z-scores would be: {listed(odd)}. They "
            "add little to a blend, unless --rescale fits a line for each."
        )
    elif odd:
        warn(f"Rescaled by a line fitted on tune: {listed(odd)}.")
        for name in odd:
            ranks = len(rows) if holds_ranks(rows[name].to_numpy()) else 0
            lines[name] = replace(fit_rescaling(truth, tune[name].to_numpy()), ranks=ranks)
    for name, line in lines.items():
        rows[name] = line.apply(rows[name].to_numpy())
    return {
        name: ImportedEntry(file=file, rescaled=asdict(lines[name]) if name in lines else None)
        for name, file in origins.items()
    }
