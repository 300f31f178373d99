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
from .columns import check_finite, likely_models, read_guesses
from .guess_files import Found, GuessFile, Warn, read_file
from .imported_rows import Columns
from .joining import Wanted, join
from .model_checks import fault_of, is_on_scale, mere_copy
from .models import RESERVED
from .names import listed, model_words, says_guess
from .released_codes import released_codes

_NO_NAME = frozenset("year date label target score value answer my guessed estimated".split())


def challenge(
    run: Run,
    out: Path | str | None = None,
    blind: bool = True,
    warn: Warn = silent,
    report: Report = silent,
    force: bool = False,
) -> pd.DataFrame:
    """Return the `id` and `text` of `tune` and `test`, shuffled, and write them to `out`.

    Ids can give the answers away, so they are replaced by codes unless `blind` is off.
    """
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
    """Read the entrants' guesses for the rows of `run.predictions`, and name the file of each.

    An entrant is a file. A bad one is left out, and stops no other.
    """
    ids = run.predictions["id"].rename(columns.id or "id")
    aliases = dict(zip(_codes(run), ids, strict=True)) | {f"'{i}": i for i in ids}
    wanted = Wanted("the run", len(ids), ids, aliases | released_codes(run))
    guesses: dict[str, Floats] = {}
    files: dict[str, str] = {}
    headers: set[str] = set()
    faults = []

    def is_taken(name: str) -> bool:
        return name in RESERVED or name in run.predictions or name in guesses

    for each in found:
        try:
            file = read_file(each, [columns.id or "id"], columns.sheet, warn)
            table = _in_order(run, file, wanted, warn)
            entry = _entry(run, file, table, columns.models, len(found) == 1, warn)
            headers |= {header.casefold() for header in entry}
            for header, values in entry.items():
                name = _name(file, header, len(entry) > 1, len(found) == 1)
                if is_taken(name):
                    name = f"{file.name} {header}" if len(entry) > 1 else file.name
                if is_taken(name):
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


def _in_order(run: Run, file: GuessFile, wanted: Wanted, warn: Warn) -> pd.DataFrame:
    """Take the file's cells for the run's rows, without the ids."""
    id_name = "id" if wanted.ids is None else str(wanted.ids.name)
    if not (column := find_column(file.cells, [id_name])):
        raise WhichNewerError(f"{file.label} has no column '{id_name}'.")
    joined = join(file, wanted)
    is_blind = not file.cells[column].str.strip().isin(run.predictions["id"]).any()
    joined.check_complete(names=pd.Series(_codes(run)) if is_blind else None)
    if joined.strangers:
        warn(f"{joined.about_strangers} They are left out.")
    return file.cells.iloc[joined.places].drop(columns=column)


def _entry(
    run: Run,
    file: GuessFile,
    table: pd.DataFrame,
    chosen: Sequence[str] | None,
    is_alone: bool,
    warn: Warn,
) -> dict[str, Floats]:
    """Read the file's guesses by header. A poor guess is an entry, but a `confidence` is none."""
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
        likely = list(filter(is_guess, headers)) or list(filter(says_guess, headers)) or headers
        if not is_alone:
            likely = list(filter(_is_plain, likely)) or likely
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
    """Name an entry after its file. Only a table that comes alone may name it in its header."""
    return header if is_one_of_many or (is_alone and not _is_plain(header)) else file.name


def _is_plain(header: str) -> bool:
    """Tell whether a header, like `predicted_year`, says that these are guesses but not whose."""
    return set(model_words(header)) <= _NO_NAME


def _codes(run: Run) -> list[str]:
    """Make a code for each held-out row, from that row alone, so that it outlasts a new training.

    The first letter keeps a spreadsheet from reading it as a number.
    """
    rows = zip(run.predictions["target"], run.predictions["id"], strict=True)
    return [f"t{digest(f'{target:.6g}', text_id)[:12]}" for target, text_id in rows]
