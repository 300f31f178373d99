"""From tables of predictions to a run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from ...errors import WhichNewerError
from ...evaluation.metrics import Judge
from ...evaluation.pairs import Pairs
from ...evaluation.rescaling import fit_rescaling, on_another_scale
from ...evaluation.sampling import sample_rows
from ...evaluation.weight_search import find_weights
from ...quiz.deck import DECK_SEED
from ...run import Run, folders, saving
from ...run.guesses import Warn
from ...run.manifest import FORMAT_VERSION, Corpus, ImportedEntry, Manifest, read_manifest
from ...run.reading import ROWS_TO_CALIBRATE, open_run
from ...scale import Scale, from_labels
from ...sources import source_class
from ...storage import digest, silent
from ..calibrating import uncertainty_of
from ..deck import held_out_and_cards
from ..notes import notes_on
from .columns import listed
from .entries import read_entries
from .rows import Columns, read_rows

_FACTS = ["id", "date", "exact_day", "year_only", "categories", "target", "keywords"]
_FACTS += ["fingerprint", "known_to", "group"]
_NO_QUANTITY = ("target", "truth", "true", "label", "actual", "y", "y true")
_ABOUT = """\
## Data

These predictions were imported. Weights, intervals and probabilities are fitted on the `tune` rows,
and judged on the `test` rows.

## Limits

The run cannot tell how the predictions were made. If a model had trained on these rows, or was
picked for its score on them, its figures and its weight are too high.
"""
Parts = tuple[Manifest, dict[str, saving.Content]]


def import_predictions(
    tables: Path | str | Sequence[Path | str],
    out: Path | str,
    columns: Columns | str | None = None,
    *,
    run: Run | Path | str | None = None,
    rescale: bool = False,
    words: Mapping[str, Any] | None = None,
    force: bool = False,
    warn: Warn = silent,
) -> Run:
    """Make a run in `out` from a table with the truth and a column for each model.

    `columns` may be just the name of the truth. With `run`, the tables need no truth: their models
    join that run's, by id. `rescale` fits a line on `tune` for each model on another scale.
    `words` are fields of the `Scale`, such as `unit` and `min_gap`. With `force`, a run in `out` is
    replaced even if it was made from other rows.
    """
    paths = [Path(tables)] if isinstance(tables, str | Path) else [Path(each) for each in tables]
    columns = columns if isinstance(columns, Columns) else Columns(columns)
    words = {name: word for name, word in (words or {}).items() if word is not None}
    out = Path(out).resolve()
    with saving.claimed(out, paths):
        if run is not None:
            if columns.target or columns.text or columns.group or columns.kind or words:
                raise WhichNewerError(
                    "With --run, the truth, the texts and the scale are that run's: give only "
                    "--id, --models and --rescale."
                )
            base = open_run(run.folder if isinstance(run, Run) else run)
            manifest, files = _joined(base, paths, columns, rescale, warn)
        elif len(paths) == 1:
            rows, models, is_date = read_rows(paths[0], columns, warn)
            scale = _scale(rows, is_date, str(columns.target), words)
            manifest, files = _alone(rows, models, scale, paths[0].name, rescale, warn)
            manifest["corpus"]["origin"] = saving.origin(paths[0])
        else:
            raise WhichNewerError("Give one table, or --run to join several to a run by their ids.")
        if (out / folders.MANIFEST).exists():
            _check_weights_are_kept(read_manifest(out / folders.MANIFEST), manifest, out)
        saving.check_corpus(out, manifest["corpus"], force)
        saving.save_run(out, manifest, files, {})
    return open_run(out)


def _check_weights_are_kept(earlier: Manifest, manifest: Manifest, out: Path) -> None:
    if earlier["daters"] and earlier["daters"] != manifest["daters"]:
        raise WhichNewerError(
            f"{out} holds trained models, which this import would delete. Choose another --out."
        )


def _alone(
    rows: pd.DataFrame, models: list[str], scale: Scale, file: str, rescale: bool, warn: Warn
) -> Parts:
    imported = _put_on_scale(rows, dict.fromkeys(models, file), rescale, warn)
    tune = rows[rows["split"] == "tune"]
    weights = find_weights(Judge(tune, scale.min_gap), models)
    rows["keywords"] = pd.Series([[]] * len(rows), rows.index, object)
    source, deck, files = _source_of(rows), rows.iloc[:0], dict[str, saving.Content]()
    if (has_text := rows["opening"] != "").any():
        with_text, cards = held_out_and_cards(rows[has_text].assign(field=""), scale, False)
        deck = cards[cards["split"] == "test"]
        files |= source_class(source).files(with_text)
    files[folders.PREDICTIONS] = rows[[*_FACTS, "split", *models]]
    files[folders.DECK] = deck[[*_FACTS, *models]]
    sample, counts = sample_rows(tune, ROWS_TO_CALIBRATE), rows["split"].value_counts()
    ungrouped = rows.drop(columns="group").assign(fingerprint=rows["id"])
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        source=source,
        scale=asdict(scale),
        sentences=0,
        corpus=Corpus(
            file=file,
            fingerprint=digest(*(rows[column].tolist() for column in ("id", "target", "split"))),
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


def _joined(run: Run, paths: list[Path], columns: Columns, rescale: bool, warn: Warn) -> Parts:
    """The run's blend stays as it is: the newcomers have no weight until somebody tunes."""
    guesses, origins = read_entries(run, paths, columns, warn)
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
    usual = {"item": source_class(_source_of(rows)).item}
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
    """Notice the models that are not on the truth's scale. With `rescale`, mend their columns."""
    tune = rows[rows["split"] == "tune"]
    truth = tune["target"].to_numpy()
    entries = {name: ImportedEntry(file=file, rescaled=None) for name, file in origins.items()}
    odd = on_another_scale(tune, origins)
    if odd and not rescale:
        warn(
            f"On another scale than the truth, as ranks or z-scores would be: {listed(odd)}. That "
            "spoils RMSE, MAE and blends: --rescale fits a line on tune."
        )
    elif odd:
        warn(f"Rescaled by a line fitted on tune: {listed(odd)}.")
        for name in odd:
            line = fit_rescaling(truth, tune[name].to_numpy())
            rows[name], entries[name]["rescaled"] = line.apply(rows[name].to_numpy()), asdict(line)
    return entries
