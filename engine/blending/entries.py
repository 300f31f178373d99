"""A run's held-out texts go out without labels, and outside models' guesses come back by id."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.intervals import Floats
from ..quiz.cards import openings
from ..run import Run
from ..storage import Report, digest, silent
from ..tables.outputs import TABLES, check_file
from ..tables.reading import TEXT_COLUMNS, find_column
from .files import (
    Found,
    GuessFile,
    Warn,
    check_finite,
    essence,
    likely_models,
    listed,
    places_of,
    read_file,
    read_ids,
    says_guess,
)
from .models import RESERVED, read_guesses
from .rows import Columns
from .screening import fault_of, is_on_scale, mere_copy

_NO_NAME = frozenset("year date label target score value answer my guessed estimated".split())
_SHIPPED_SALTS = ("959fc4a5080c083959c8", "01dcd8bd145455108b8f")
"""The corpora of `arxiv` and `speeches`, in the release whose codes hung on the corpus."""


def challenge(
    run: Run,
    out: Path | str | None = None,
    blind: bool = True,
    warn: Warn = silent,
    report: Report = silent,
    force: bool = False,
) -> pd.DataFrame:
    """The `id` and `text` of `tune` and `test`, shuffled. Unless `blind` is off, ids are codes."""
    if not run.has_texts:
        raise WhichNewerError("This run has no texts to guess from. Import it with --text.")
    output = check_file(out, "challenge", TABLES, [run.folder], force) if out else None
    ids = run.predictions["id"].tolist()
    texts, why_missing = openings(run, ids, online=False)
    if None in texts and run.source.is_remote:
        run.source.download(ids, report, warn)
        texts, why_missing = openings(run, ids, online=False)
    if run.source.is_remote and (count := texts.count(None)):
        raise WhichNewerError(f"{count:,} of {len(ids):,} texts are missing: {why_missing}.")
    codes = _codes(run)
    table = pd.DataFrame({"id": codes if blind else ids, "text": texts}, codes).fillna("")
    table = table.sort_index().reset_index(drop=True)
    if output:
        output.write_table([table])
    return table


def read_entries(
    run: Run, found: Sequence[Found], columns: Columns, warn: Warn
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The entrants' guesses for the rows of `run.predictions`, and the file of each.

    An entrant is a file. A bad one is left out, and stops no other.
    """
    ids = run.predictions["id"]
    aliases = dict(zip(_codes(run), ids, strict=True)) | {f"'{i}": i for i in ids}
    for salt in (run.manifest["corpus"]["fingerprint"], *_SHIPPED_SALTS):
        aliases |= {_code(salt, text_id): text_id for text_id in ids}
    guesses, files, faults = dict[str, Floats](), dict[str, str](), []
    headers = set[str]()
    for each in found:
        try:
            file = read_file(each, [columns.id or "id"], columns.sheet, warn)
            table = _in_order(run, file, columns.id or "id", aliases, warn)
            entry = _entry(run, file, table, columns.models, len(found) == 1, warn)
            headers |= {header.casefold() for header in entry}
            for header, values in entry.items():
                name = _name(file, header, len(entry) > 1, len(found) == 1)
                if name in RESERVED or name in run.predictions or name in guesses:
                    name = f"{file.name} {header}" if len(entry) > 1 else file.name
                if name in RESERVED or name in run.predictions or name in guesses:
                    raise WhichNewerError(f"The name '{name}' is taken. Give {file.label} another.")
                guesses[name], files[name] = values, file.label
        except WhichNewerError as error:
            faults.append(str(error))
    if not guesses:
        raise WhichNewerError("\n".join(faults))
    if absent := [name for name in columns.models or () if name.casefold() not in headers]:
        raise WhichNewerError(f"No table has a column {listed(absent)}.")
    for fault in faults:
        warn(f"Left out: {fault}")
    return pd.DataFrame(guesses), files


def _in_order(
    run: Run, file: GuessFile, id_name: str, aliases: dict[str, str], warn: Warn
) -> pd.DataFrame:
    """The file's cells for the run's rows, without the ids."""
    if not (column := find_column(file.cells, [id_name])):
        raise WhichNewerError(f"{file.label} has no column '{id_name}'.")
    wanted, given = run.predictions["id"], file.cells[column].str.strip()
    ids = read_ids(read_ids(given, file.label).map(aliases).fillna(given), file.label)
    places, strangers = places_of(wanted, ids), ids[~ids.isin(wanted)].tolist()
    if len(missing := wanted[places < 0]):
        is_open = given.isin(wanted).any()  # or else the ids would give answers away
        named = missing if is_open else pd.Series(_codes(run))[missing.index]
        others = f" It has others, such as {listed(strangers)}: keep ids as text." * bool(strangers)
        raise WhichNewerError(
            f"{file.label} lacks {len(missing):,} of the run's {len(wanted):,} ids: "
            f"{listed(named.tolist())}.{others}"
        )
    if len(ids) > len(wanted):
        warn(f"Left out of {file.label}, because the run has no such id: {listed(strangers)}.")
    return file.cells.iloc[places].drop(columns=column)


def _entry(
    run: Run,
    file: GuessFile,
    table: pd.DataFrame,
    chosen: Sequence[str] | None,
    is_alone: bool,
    warn: Warn,
) -> dict[str, Floats]:
    """The file's guesses, by their header. A poor guess is an entry, but a `confidence` is none."""
    truth, is_date = run.predictions["target"].to_numpy(), run.scale.is_date
    if chosen:
        headers = [found for name in chosen if (found := find_column(table, [name]))]
    else:
        headers = likely_models(table, TEXT_COLUMNS, is_date)
    numbers = {header: read_guesses(table, header, is_date) for header in headers}

    def is_guess(header: str) -> bool:
        known = numbers[header].notna().to_numpy()
        values = np.asarray(numbers[header])[known]
        return not fault_of(values, truth[known], header) and is_on_scale(values, truth[known])

    if not chosen and len(headers) > 1:
        likely = [*filter(is_guess, headers)] or [*filter(says_guess, headers)] or headers
        likely = likely if is_alone else [*filter(_is_plain, likely)] or likely
        if len(likely) > 1 and not is_alone:
            raise WhichNewerError(f"{file.label} has several columns of guesses: {listed(likely)}.")
        if others := [header for header in headers if header not in likely]:
            warn(f"Not taken for guesses, in {file.label}: {listed(others)}.")
        headers = likely
    if not headers:
        raise WhichNewerError(f"{file.label} has no column of guesses beside its ids.")
    for header in headers:
        check_finite(numbers[header], table[header], file.label)
        if fault := mere_copy(np.asarray(numbers[header]), truth):
            raise WhichNewerError(f"In {file.label}, the column '{header}' {fault}.")
    return {header: np.asarray(numbers[header]) for header in headers}


def _name(file: GuessFile, header: str, is_one_of_many: bool, is_alone: bool) -> str:
    """Only a table that comes alone may name its models in its header."""
    return header if is_one_of_many or (is_alone and not _is_plain(header)) else file.name


def _is_plain(header: str) -> bool:
    """Whether it says only that these are guesses, as `predicted_year` does, and not whose."""
    return set(essence(header)) <= _NO_NAME


def _codes(run: Run) -> list[str]:
    """Each hangs on its own row alone, so it outlasts a new training."""
    rows = run.predictions
    return list(map(_code, rows["target"].map("{:.6g}".format), rows["id"]))


def _code(salt: str, text_id: str) -> str:
    """The letter keeps a spreadsheet from reading it as a number."""
    return f"t{digest(salt, text_id)[:12]}"
