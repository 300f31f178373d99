"""Blend the models' guesses for new rows, into a table or a competition's submission."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.mixing import mixed
from ..run import BLEND
from ..run.blend_file import Blend, read_blend
from ..tables.frames import Frame, TableLike, paths_among
from ..tables.inputs import Inputs, MadeFrom
from ..tables.outputs import TABLES, check_file
from ..tables.reading import column_named
from ..tables.writing import output_format
from . import submission_checks as checks
from .columns import as_numbers, check_finite, id_column, is_blank
from .guess_files import Found, GuessFile, Tables, Warn, find_files, read_file
from .joining import Join, Wanted, join
from .matching import Source, match_models


class _Rows(NamedTuple):
    """The output takes its rows from one file, and their ids from one of its columns."""

    file: GuessFile
    id: str | None
    is_sample: bool


def blend_table(
    table: Tables,
    blend: Blend | Path | str,
    out: Path | str | None = None,
    warn: Warn = warnings.warn,
    sheet: str | None = None,
    submission: str | None = None,
    like: TableLike | None = None,
    force: bool = False,
) -> pd.DataFrame:
    """Return the rows of `table` with a column `blend`, and write them to `out` if it is given.

    `table` has a column for each model. Or it is a folder, a list or a dict with a table or an
    array for each. `blend` may be the path of a blend.json.

    `like` is a sample submission, whose header, ids and order are taken instead. `submission` is
    only a header, as in "Id,SalePrice": the columns to keep, and last a name for the blend.

    With `force`, a doubtful submission gets a warning instead of an error, and a file that `blend`
    did not write is replaced.
    """
    if like is not None and submission is not None:
        raise WhichNewerError("Give a sample submission or a header, and not both.")
    chosen = blend if isinstance(blend, Blend) else read_blend(blend)
    found = _without(find_files(table), paths_among(out, like))
    paths = [*(each.path for each in found), *paths_among(like, blend)]
    inputs: Inputs = [*paths, MadeFrom("blend", chosen.made_from)]
    if out:  # what not even `force` allows is refused before the work
        check_file(out, "blend", TABLES, inputs, force=True)

    sample = None if like is None else read_file(find_files(like)[0], (), None, warn)
    files, sources = match_models(found, chosen.weights, sample, sheet, warn)
    rows = _rows_of(sample, files, sources)
    joins = _joins(rows, files, sources, warn)
    guesses = _guesses(sources, joins, chosen, warn).set_axis(rows.file.cells.index)
    kept, title = _header(rows, submission)

    faults = _faults(guesses, chosen, sources, joins)
    if sample:
        chosen = _with_whole_labels(chosen, sample.cells[title])
        faults += checks.faults_of_indexes(sample, joins.values())
        if fault := checks.fault_of_sample(sample.cells[title], sample.label, chosen):
            faults.append(fault)
    if faults and not force:
        raise checks.DoubtfulSubmission(" ".join(faults))
    if faults:
        warn(f"Warning: this submission looks wrong, and was forced. {' '.join(faults)}")
    # The faults come first, so that nobody is told to force an overwrite without having seen them.
    output = check_file(out, "blend", TABLES, inputs, force) if out else None
    exact = kept or ({rows.id: rows.id} if rows.id else {})
    for column in exact.values():
        checks.check_ids(rows.file.cells[column], rows.file.label)

    result = _cells(rows.file, output_format(output.path) if output else ".parquet")
    if sample or kept:
        result = pd.DataFrame({name: result[column] for name, column in kept.items()}, result.index)
    elif any(source.file is not rows.file for source in sources.values()):
        result = result[list(exact)].join(guesses)
    result = result.rename(columns={title: f"{title}_input"})
    result[title] = _blended(guesses, chosen)
    if sample:
        result = result[list(sample.cells.columns)]
    if output:
        output.write_table(
            [result], sample.table.dialect if sample and sample.table else None, exact
        )
    return _with_callers_index(result, rows.file)


def _without(found: list[Found], others: list[Path]) -> list[Found]:
    """Pass over the output and the sample, where they lie in a folder of guesses."""
    skipped = {path.resolve() for path in others}
    return [f for f in found if f.is_asked_for or not f.path or f.path.resolve() not in skipped]


def _rows_of(sample: GuessFile | None, files: list[GuessFile], sources: dict[str, Source]) -> _Rows:
    """Take the rows of the sample, or else those of the first table that has ids."""
    for file in [sample] if sample else files:
        if name := id_column(file.cells, None, [f.cells for f in files if f is not file]):
            return _Rows(file, name, bool(sample))
    if sample and sample.cells.shape[1] == 2 and sample.cells.iloc[:, 0].is_unique:
        return _Rows(sample, sample.cells.columns[0], True)
    return _Rows(sample or next(iter(sources.values())).file, None, bool(sample))


def _joins(
    rows: _Rows, files: list[GuessFile], sources: dict[str, Source], warn: Warn
) -> dict[GuessFile, Join]:
    """Line up each file that holds a model with the rows of the output."""
    used = [file for file in files if any(source.file is file for source in sources.values())]
    is_alone = used == [rows.file]  # then its ids join nothing, and may even be repeated
    wanted = Wanted.of(rows.file, None if is_alone else rows.id)
    joins = {file: join(file, wanted) for file in used}
    for each in joins.values():
        each.check_complete()
        if each.strangers and not rows.is_sample:
            raise WhichNewerError(each.about_strangers)
        if each.strangers:
            warn(f"{each.about_strangers} They are left out.")
    return joins


def _guesses(
    sources: dict[str, Source], joins: dict[GuessFile, Join], blend: Blend, warn: Warn
) -> pd.DataFrame:
    """Read a column for each model, on the scale that its guesses had when they were imported."""
    columns = {}
    for name, source in sources.items():
        cells = source.file.cells[source.column]
        check_finite(numbers := as_numbers(cells), cells, source.file.label)
        guesses = joins[source.file].take(numbers.to_numpy())
        line, tuned = blend.rescaled.get(name), blend.tuned_on.get(name)
        if line and line.logs and tuned and checks.is_turned_back(guesses, tuned, line.apply):
            warn(f"{source.label} is on the truth's scale already, and is taken as it is.")
            guesses = line.undo(guesses)
        columns[name] = guesses
    return pd.DataFrame(columns)


def _faults(
    guesses: pd.DataFrame, blend: Blend, sources: dict[str, Source], joins: dict[GuessFile, Join]
) -> list[str]:
    """Word all that speaks against these guesses.

    A model without ids is taken in the order of the output. If the tables have other orders, that
    may be wrong, and it stands only if the check of the order is able to confirm it.
    """
    found, faults = checks.faults_of_guesses(guesses, blend), []
    orders_differ = any((np.diff(each.places) < 0).any() for each in joins.values())
    for name, source in sources.items():
        own = joins[source.file]
        fault = found.get(name) or checks.fault_of_header(source.column, name, blend)
        if fault:
            faults.append(f"{source.label} {fault}.")
        is_in_doubt = fault or not checks.can_tell_order(name, blend, len(guesses))
        if orders_differ and not own.is_by_id and is_in_doubt:
            faults.append(
                f"{source.file.label} has no ids, and the tables differ in their order. Its rows "
                f"are taken to be in the order of {own.wanted.label}. To be sure, save it with ids."
            )
    return faults


def _with_whole_labels(blend: Blend, answers: "pd.Series[str]") -> Blend:
    """Write 1 for a truth's 1.0 if the sample does, since a scorer may compare them as text."""
    if not blend.labels or not answers.astype("str").str.fullmatch(r"-?\d+").all():
        return blend
    no, yes = (label.removesuffix(".0") for label in blend.labels)
    return replace(blend, labels=(no, yes))


def _blended(guesses: pd.DataFrame, blend: Blend) -> np.ndarray:
    """Compute the blend. One that was tuned for accuracy answers with the truth's own labels."""
    lines = {name: line for name, line in blend.rescaled.items() if name in guesses}
    rescaled = {name: line.apply(guesses[name].to_numpy()) for name, line in lines.items()}
    values = mixed(guesses.assign(**rescaled), blend.weights, blend.mix)
    if blend.threshold is None:
        return values
    labels = np.array(blend.labels or ("0", "1"), object)
    if all(label.removeprefix("-").isdecimal() and label == str(int(label)) for label in labels):
        labels = labels.astype(int)  # so that a workbook or a Parquet file holds numbers
    return labels[(values > blend.threshold).astype(int)]


def _header(rows: _Rows, submission: str | None) -> tuple[dict[str, str], str]:
    """Map each name that a submission keeps to its column, and name the column of the blend."""
    if rows.is_sample:
        return _header_of_sample(rows)
    if submission is None:
        return {}, BLEND
    *kept, title = names = [name.strip() for name in submission.split(",")]
    if not kept or not all(names) or len({name.casefold() for name in names}) < len(names):
        raise WhichNewerError(
            "Write a submission's header like Id,SalePrice: the columns to keep, and last a name "
            "for the blend, each once."
        )
    advice = "" if rows.file.table else " Arrays have no ids: give a sample submission."
    return {name: column_named(rows.file.cells, [name], advice) for name in kept}, title


def _header_of_sample(rows: _Rows) -> tuple[dict[str, str], str]:
    """Make a sample's header.

    The blend fills its last column beside the ids, and the others stay.
    """
    cells = rows.file.cells
    *others, title = [name for name in cells.columns if name != rows.id] or [""]
    if not title or (len(cells) > 2 and any(cells[name].nunique() == 1 for name in others)):
        raise WhichNewerError(
            f"{rows.file.label} has the header {','.join(cells.columns)[:200]}, and a blend fills "
            "one column beside the ids."
        )
    if others and cells[title][~is_blank(cells[title])].nunique() > 1:
        raise WhichNewerError(
            f"{rows.file.label} seems to be no sample submission: it has several columns beside "
            f"the ids, and the last, '{title}', holds data. Name the header with --submission."
        )
    return {name: name for name in cells.columns if name != title}, title


def _cells(file: GuessFile, to_write: str) -> pd.DataFrame:
    """Give a file's cells for the output, with their types where both formats have types."""
    return pd.concat(file.table.typed_chunks(to_write)) if file.table else file.cells


def _with_callers_index(result: pd.DataFrame, file: GuessFile) -> pd.DataFrame:
    """Give a DataFrame's rows their own index again. A named index has become a column."""
    if isinstance(file.source, Frame) and not any(file.source.table.index.names):
        return result.set_axis(file.source.table.index)
    return result.reset_index(drop=True)
