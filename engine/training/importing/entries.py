"""A run's held-out texts go out without labels, and outside models' guesses come back by id."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ...errors import WhichNewerError
from ...quiz.cards import openings
from ...run import Run
from ...run.guesses import Warn
from ...storage import Report, digest, silent
from ...tables.outputs import TABLES, check_file
from ...tables.reading import TEXT_COLUMNS, column_named, find_column
from ...tables.writing import write_table
from .columns import RESERVED, likely_models, listed, read_guesses, read_ids, read_whole, usable
from .rows import Columns

_NO_NAME = "guess guesses prediction predictions predicted pred year label score value y".split()
_SHIPPED_SALTS = ("959fc4a5080c083959c8", "01dcd8bd145455108b8f")
"""The corpora of `arxiv` and `speeches`, in the release whose codes hung on the corpus."""


def challenge(
    run: Run,
    out: Path | str | None = None,
    blind: bool = True,
    warn: Warn = silent,
    report: Report = silent,
) -> pd.DataFrame:
    """The `id` and `text` of `tune` and `test`, shuffled. Unless `blind` is off, ids are codes."""
    if not run.has_texts:
        raise WhichNewerError("This run has no texts to guess from. Import it with --text.")
    if out:
        check_file(Path(out), TABLES)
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
    if out:
        write_table([table], Path(out))
    return table


def read_entries(
    run: Run, paths: Sequence[Path], columns: Columns, warn: Warn
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The tables' guesses for the rows of `run.predictions`, and the file of each model."""
    tables = [(path, read_whole(path, columns.id or "id", columns.sheet, warn)) for path in paths]
    if absent := [
        n for n in columns.models or () if not any(find_column(t, [n]) for _, t in tables)
    ]:
        raise WhichNewerError(f"No table has a column {listed(absent)}.")
    entries = [(path, _entry(run, path, table, columns, warn)) for path, table in tables]
    headers = [name for _, entry in entries for name in entry.columns]
    guesses, files = {}, {}
    for path, entry in entries:
        for header in entry.columns:
            name, stem = header, path.name.removesuffix(".gz").rsplit(".", 1)[0]
            if (
                header.lower() in (*RESERVED, *_NO_NAME)
                or header in run.predictions
                or headers.count(header) > 1
            ):
                name = stem if entry.shape[1] == 1 else f"{stem} {header}"
            if name in RESERVED or name in run.predictions or name in guesses:
                raise WhichNewerError(
                    f"The name '{name}' is taken. Give the column '{header}' of {path} another."
                )
            guesses[name], files[name] = entry[header].to_numpy(), path.name
    return pd.DataFrame(guesses), files


def _entry(run: Run, path: Path, table: pd.DataFrame, columns: Columns, warn: Warn) -> pd.DataFrame:
    id_column, wanted = column_named(table, [columns.id or "id"]), run.predictions["id"]
    given = table[id_column].str.strip()
    aliases = dict(zip(_codes(run), wanted, strict=True)) | {f"'{i}": i for i in wanted}
    for salt in (run.manifest["corpus"]["fingerprint"], *_SHIPPED_SALTS):
        aliases |= {_code(salt, text_id): text_id for text_id in wanted}
    ids = read_ids(given.map(aliases).fillna(given), path.name)
    is_known = ids.isin(wanted)
    strangers = ids[~is_known].tolist()
    if len(missing := wanted[~wanted.isin(ids)]):
        is_blind = given.isin(_codes(run)).any()
        named = pd.Series(_codes(run))[missing.index] if is_blind else missing
        others = f" It has others, such as {listed(strangers)}: keep ids as text." * bool(strangers)
        raise WhichNewerError(
            f"{path.name} lacks {len(missing):,} of the run's {len(wanted):,} ids: "
            f"{listed(named.tolist())}.{others}"
        )
    if strangers:
        warn(f"Left out of {path.name}, because the run has no such id: {listed(strangers)}.")
    table, is_date = table[is_known], run.scale.is_date
    if columns.models:
        names = [found for name in columns.models if (found := find_column(table, [name]))]
    else:
        names = likely_models(table, [id_column, *TEXT_COLUMNS], is_date)
    if not names:
        raise WhichNewerError(f"{path.name} has no column of guesses beside its ids.")
    guesses = pd.DataFrame({name: read_guesses(table, name, path.name, is_date) for name in names})
    guesses = guesses.set_axis(pd.Index(ids[is_known])).loc[wanted]
    truth = run.predictions["target"].to_numpy()
    return guesses[usable(guesses, truth, path.name, bool(columns.models), warn)]


def _codes(run: Run) -> list[str]:
    """Each hangs on its own row alone, so it outlasts a new training."""
    rows = run.predictions
    return list(map(_code, rows["target"].map("{:.6g}".format), rows["id"]))


def _code(salt: str, text_id: str) -> str:
    """The letter keeps a spreadsheet from reading it as a number."""
    return f"t{digest(salt, text_id)[:12]}"
