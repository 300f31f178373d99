"""Blending the models' guesses for new rows, into a table or a competition's submission."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.intervals import Floats
from ..evaluation.metrics import AUC, LOGLOSS
from ..evaluation.mixing import mixed, rank_correlation
from ..run.blend_file import Blend, read_blend
from ..run.loading import BLEND
from ..storage import silent
from ..tables.inputs import MadeFrom
from ..tables.outputs import TABLES, check_file
from ..tables.reading import column_named, find_column, name_rows
from ..tables.writing import output_format
from .files import (
    Found,
    GuessFile,
    Paths,
    Warn,
    as_numbers,
    check_finite,
    find_files,
    id_column,
    is_blank,
    listed,
    places_of,
    read_file,
    read_ids,
)
from .likeness import differences, is_turned_back
from .matching import Source, match_models

_RUNNABLE = re.compile(r"\s*(?:=|[-+@][\s\S]*[(|!\[])")
"""A formula, or what can call a function or another program. `-kQ3x` and `@lab_07` cannot."""


class UnlikeTheTuning(WhichNewerError):
    def __init__(self, faults: str) -> None:
        super().__init__(f"Nothing is written. {faults} If that is meant, use blend --force.")
        self.faults = faults


class _Rows(NamedTuple):
    """Those of the output: the file that lists them, and its column of ids."""

    file: GuessFile
    id: str | None
    is_sample: bool


def blend_table(
    table: Paths,
    blend: Blend | Path | str,
    out: Path | str,
    warn: Warn = silent,
    sheet: str | None = None,
    submission: str | None = None,
    like: Path | str | None = None,
    force: bool = False,
) -> None:
    """Write the rows of `table`, plus a column `blend`. `blend` may be the path of a blend.json.

    `table` has a column for each model; or it is a list or a folder of files, one for each.
    `like` is a sample submission, whose header, ids and order are written instead. `submission` is
    only a header, as in "Id,SalePrice": columns to keep, and last a name for the blend.
    With `force`, guesses that are unlike those of the tuning get a note, and stop nothing; and a
    file that `blend` did not write is replaced.
    """
    out = Path(out)
    found = [
        each
        for each in find_files(table)
        if each.is_asked_for
        or each.path.resolve() not in {out.resolve(), Path(like or out).resolve()}
    ]
    if like and submission is not None:
        raise WhichNewerError("Give a sample submission or a header, and not both.")
    chosen = blend if isinstance(blend, Blend) else read_blend(blend)
    inputs = [*(f.path for f in found), like, None if isinstance(blend, Blend) else blend]
    output = check_file(out, "blend", TABLES, [*inputs, MadeFrom("blend", chosen.made_from)], force)
    sample = read_file(Found(Path(like), Path(like).stem, True), (), None, warn) if like else None
    files, sources = match_models(found, chosen.weights, sample, sheet, warn)
    rows = _rows_of(sample, files, sources)
    guesses = _joined(sources, rows, files, warn)
    for name, line in chosen.rescaled.items():
        if line.logs and name in guesses and name in chosen.tuned_on:
            own = guesses[name].to_numpy()
            if is_turned_back(own, chosen.tuned_on[name], line.apply):
                warn(
                    f"{sources[name].label} is on the truth's scale already, and is taken as it is."
                )
                guesses[name] = line.undo(own)
    faults = _unlike_the_tuning(guesses, chosen, sources)
    if faults and not force:
        raise UnlikeTheTuning(faults)
    if faults:
        warn(faults)
    lined_up = guesses.assign(
        **{
            n: line.apply(guesses[n].to_numpy())
            for n, line in chosen.rescaled.items()
            if n in guesses
        }
    )
    values = pd.Series(mixed(lined_up, chosen.weights, chosen.mix), rows.file.cells.index)

    if sample:
        kept, title = _columns_like(rows)
    elif submission is not None:
        kept, title = _columns_named(rows, submission)
    else:
        kept, title = {}, BLEND
    exact = list(kept) or ([rows.id] if rows.id else [])
    for name in exact:
        _check_safe(rows.file, kept.get(name, name))

    def chunks() -> Iterator[pd.DataFrame]:
        source = rows.file.table
        for chunk in source.typed_chunks(output_format(out)) if source else [rows.file.cells]:
            if kept:
                chunk = pd.DataFrame({name: chunk[column] for name, column in kept.items()})
            elif not sample and any(each.file is not rows.file for each in sources.values()):
                chunk = chunk[exact].join(guesses.set_axis(values.index))
            chunk = chunk.rename(columns={title: f"{title}_input"})
            chunk[title] = values
            yield chunk[list(sample.cells.columns)] if sample else chunk

    output.write_table(chunks(), sample.table.dialect if sample and sample.table else None, exact)


def _rows_of(sample: GuessFile | None, files: list[GuessFile], sources: dict[str, Source]) -> _Rows:
    """The sample's; or else those of the first table that has ids."""
    for file in [sample] if sample else files:
        if name := id_column(file.cells, None, [f.cells for f in files if f is not file]):
            return _Rows(file, name, bool(sample))
    if sample and sample.cells.shape[1] == 2 and sample.cells.iloc[:, 0].is_unique:
        return _Rows(sample, sample.cells.columns[0], True)
    return _Rows(sample or next(iter(sources.values())).file, None, bool(sample))


def _joined(
    sources: dict[str, Source], rows: _Rows, files: list[GuessFile], warn: Warn
) -> pd.DataFrame:
    """A column for each model, in the order of the rows: by id, or else by position."""
    count, orders = len(rows.file.cells), dict[str, np.ndarray]()
    used = {source.file.label for source in sources.values()}
    for file in files:
        if file is rows.file:
            orders[file.label] = np.arange(count)
        elif rows.id and (file.label in used or len(file.cells) == count):
            own = find_column(file.cells, [rows.id]) or id_column(file.cells)
            orders |= {file.label: _places(rows, file, own, warn)} if own else {}
    read = {}
    for name, (file, column) in sources.items():
        numbers = as_numbers(file.cells[column])
        check_finite(numbers, file.cells[column], file.label)
        read[name] = numbers.to_numpy()
    by_id = {n: read[n][orders[f.label]] for n, (f, _) in sources.items() if f.label in orders}
    choices = [order for order in orders.values() if order.max() < count]
    choices += [np.arange(count)] * bool(by_id or not choices)

    def by_position(name: str) -> Floats:
        """Where the tables' orders differ, an array has the one in which it agrees with them."""
        if len(read[name]) != count:
            raise WhichNewerError(
                f"{sources[name].file.label} has {len(read[name]):,} rows, and {rows.file.label} "
                f"has {count:,}. Without ids, rows are matched by position."
            )
        return max(
            (read[name][order] for order in choices),
            key=lambda each: sum(rank_correlation(each, other) for other in by_id.values()),
        )

    return pd.DataFrame({n: by_id[n] if n in by_id else by_position(n) for n in sources})


def _places(rows: _Rows, file: GuessFile, own_id: str, warn: Warn) -> np.ndarray:
    wanted = read_ids(rows.file.cells[rows.id], rows.file.label)
    places = places_of(wanted, read_ids(file.cells[own_id], file.label))
    if len(missing := wanted[places < 0]):
        raise WhichNewerError(
            f"{file.label} lacks {len(missing):,} of the {len(wanted):,} ids of "
            f"{rows.file.label}: {listed(missing.tolist())}."
        )
    if extra := len(file.cells) - len(wanted):
        words = f"{file.label} has {extra:,} ids that {rows.file.label} lacks."
        if not rows.is_sample:
            raise WhichNewerError(words)
        warn(f"{words} Left out.")
    return places


def _unlike_the_tuning(guesses: pd.DataFrame, blend: Blend, sources: dict[str, Source]) -> str:
    known = [name for name in guesses.columns if name in blend.tuned_on]
    any_scale = {name for name, line in blend.rescaled.items() if line.ranks}
    any_scale |= set(known) if blend.mix == "ranks" else set()
    found = differences(guesses[known], blend.tuned_on, any_scale, blend.metric in (AUC, LOGLOSS))
    return " ".join(f"{sources[name].label} {fault}." for name, fault in found) if known else ""


def _columns_like(rows: _Rows) -> tuple[dict[str, str], str]:
    """The sample's columns to keep, and the one that the blend fills."""
    cells = rows.file.cells
    *others, title = [name for name in cells.columns if name != rows.id] or [""]
    if not title or (len(cells) > 2 and any(cells[name].nunique() == 1 for name in others)):
        raise WhichNewerError(
            f"{rows.file.label} has the header {','.join(cells.columns)[:200]}, and a blend fills "
            "one column beside the ids."
        )
    filled = cells[title][~is_blank(cells[title])]
    if others and filled.nunique() > 1:
        raise WhichNewerError(
            f"{rows.file.label} seems to be no sample submission: it has several columns beside "
            f"the ids, and the last, '{title}', holds data. Name the header with --submission."
        )
    if len(filled) and filled.astype("str").str.match(r"[^\W\d]").all():
        raise WhichNewerError(
            f"{rows.file.label} has answers such as '{filled.iloc[0][:40]}' in '{title}', and a "
            "blend gives numbers. Write it without the sample, and turn them into answers."
        )
    return {name: name for name in cells.columns if name != title}, title


def _columns_named(rows: _Rows, header: str) -> tuple[dict[str, str], str]:
    """The table's column for each name that is kept, and the blend's name."""
    *kept, title = names = [name.strip() for name in header.split(",")]
    if not kept or not all(names) or len({name.casefold() for name in names}) < len(names):
        raise WhichNewerError(
            "Write a submission's header like Id,SalePrice: the columns to keep, and last a name "
            "for the blend, each once."
        )
    advice = " Arrays have no ids: give a sample submission." * (rows.file.table is None)
    return {name: column_named(rows.file.cells, [name], advice) for name in kept}, title


def _check_safe(file: GuessFile, column: str) -> None:
    """Ids are written as they are, with no apostrophe to keep a spreadsheet from running them."""
    cells = file.cells[column].astype("str")
    if len(runnable := cells[cells.str.match(_RUNNABLE)]):
        raise WhichNewerError(
            f"In {file.label}, a spreadsheet would run the {column} '{runnable.iloc[0][:40]}' as a "
            f"formula ({name_rows(runnable.index)}). A submission cannot hold it."
        )
