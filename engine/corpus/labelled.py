"""Read a training corpus: labelled texts, each in one of three splits."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..storage import Report, silent
from ..tables.dates import why_unread
from ..tables.frames import Frame, as_source, open_table, tables_in
from ..tables.labels import holds_dates, read_labels, read_numbers
from ..tables.reading import (
    TooLarge,
    column_named,
    find_column,
    name_rows,
    text_names,
)
from .documents.dated import DATE_COLUMNS, LABEL, TEXT, is_of_documents, read_labelled
from .documents.folder import Folder
from .documents.formats import TEI_SUFFIXES
from .outliers import far_labels
from .passages import as_passages, default_passages, first_sentences
from .pasted import bare
from .sentences import opening
from .splits import (
    FEWEST_GROUPS,
    FEWEST_IN_SPLIT,
    SPLITS,
    TooFewToJudge,
    kept_together,
    split_by_group,
    split_by_hash,
)
from .target import Target
from .text import clean, fingerprint

MOST_ROWS, MOST_CHARACTERS = 10**7, 8 * 10**9
"""A corpus is held in memory, so it may be no larger. All of arXiv is under half of either."""
_SPLIT_NAMES = {
    **dict.fromkeys(("validation", "val", "valid", "dev", "development"), "tune"),
    **{"training": "train", "testing": "test", "holdout": "test"},
}
_ABSTRACT_COLUMN = re.compile("abstract|^sentences$", re.IGNORECASE)
_LONGER_THAN_AN_ABSTRACT = 2000  # characters; arXiv allows 1,920
_MANY_LONG = 0.1
_NO_NUMBER = "that is not written like 1234.5"
_SAMPLE = " Train on a sample of it."
Warn = Callable[[str], None]


def read_corpus(
    path: Path | Frame,
    text_column: str | None = None,
    target: Target | None = None,
    warn: Warn | None = None,
    progress: Report = silent,
) -> pd.DataFrame:
    """Read a table, a folder of tables or a folder of documents into one table.

    Columns: id, target, error, date (empty for a number), exact_day, year_only, categories,
    category, split, abstract, opening and fingerprint; where they apply, also group, caption,
    link, and a passage's document, start, end and the `whole` prose around it. `attrs["undated"]`
    counts the documents that have no label. Unusable rows are left out and told to `warn`; without
    one, they are an error. `progress` is told per cent.
    """
    return with_splits(read_texts(path, text_column, target or Target(), warn, progress), warn)


def with_splits(rows: pd.DataFrame, warn: Warn | None) -> pd.DataFrame:
    """Put each row of `read_texts` into a split, or raise `TooFewToJudge`."""
    rows = rows.copy()
    _check_rows(rows)
    rows["split"] = _split(rows, warn or silent)
    _check_splits(rows)
    return rows.reset_index(drop=True)


def read_texts(
    path: Path | Frame, text_column: str | None, target: Target, warn: Warn | None, progress: Report
) -> pd.DataFrame:
    """Read a corpus as `read_corpus` does, but give a row no split unless its table does."""
    is_folder = isinstance(path, Path) and (path.is_dir() or path.suffix.lower() in TEI_SUFFIXES)
    folder = Folder(path) if isinstance(path, Path) and is_folder else None
    unlabelled, has_metadata = list[str](), target.metadata is not None
    if has_metadata and not (folder and folder.names):
        raise WhichNewerError(f"--metadata is for a folder of documents; {path} is none.")
    if folder and (has_metadata or is_of_documents(folder)):
        rows, unlabelled = _read_documents(folder, target, warn, _part(progress, 0, 50))
        is_read_whole = True
    else:
        rows = _read_tables(path, text_column, target, warn, _part(progress, 0, 50))
        is_read_whole = _are_documents(rows) and target.sentences is None
        rows = rows.drop(columns="is_abstract")
    if is_read_whole and target.passages is None:
        target = replace(target, passages=default_passages(len(rows)))
    if (rows["date"] == "").nunique() > 1:
        raise WhichNewerError(f"Some files in {path} hold dates and some numbers. Give --kind.")
    if len(rows) >= len(SPLITS) * FEWEST_GROUPS:  # a few sources may well lie centuries apart
        rows = _without_far_labels(rows, warn)
    sentences = target.sentences_read(are_dated(rows))
    if target.group or target.passages:  # a row that names no group is one by itself
        rows["group"] = (
            rows["group"].where(rows["group"] != "", rows["id"]) if target.group else rows["id"]
        )
    if target.passages:
        rows = as_passages(rows, sentences, target.passages)
    texts = _counted(rows["abstract"], _part(progress, 50, 99))
    first = first_sentences if target.passages else opening
    rows["opening"] = [first(text, sentences) for text in texts]
    if target.passages:  # the cut may fall sooner in a passage that stands alone
        rows["end"] = rows["start"] + rows["opening"].str.len()
    rows["fingerprint"] = rows["opening"].map(fingerprint)
    if target.passages:  # a formula that documents share would stand on both sides of a split
        rows = rows.drop_duplicates("fingerprint")
    rows.attrs["undated"] = len(unlabelled)
    return rows


def _are_documents(rows: pd.DataFrame) -> bool:
    """Tell a table of whole dated documents from one of abstracts, whose openings are read."""
    is_long = rows["abstract"].str.len() > _LONGER_THAN_AN_ABSTRACT
    return are_dated(rows) and not rows["is_abstract"].any() and is_long.mean() >= _MANY_LONG


def primary_category(categories: str) -> str:
    return categories.partition(" ")[0]


def are_dated(rows: pd.DataFrame) -> bool:
    return bool(rows["date"].iloc[0])


def _part(progress: Report, start: float, end: float) -> Report:
    """Report a step's progress as the stretch from `start` to `end` per cent of the whole."""
    return lambda done, total: progress(int(start + (end - start) * done / max(1, total)), 100)


def _counted(texts: "pd.Series[str]", progress: Report) -> Iterator[str]:
    for number, text in enumerate(texts):
        if not number % 1000:
            progress(number, len(texts))
        yield text


def _read_tables(
    path: Path | Frame, text_column: str | None, target: Target, warn: Warn | None, progress: Report
) -> pd.DataFrame:
    files, parts = tables_in(path), list[pd.DataFrame]()
    for number, file in enumerate(files):
        share = _part(progress, 100 * number / len(files), 100 * (number + 1) / len(files))
        parts.append(_read_file(file, text_column, target, warn, share))
        if sum(map(len, parts)) > MOST_ROWS:
            raise WhichNewerError(f"{path} has more than {MOST_ROWS:,} rows.{_SAMPLE}")
    return pd.concat(parts)


def _read_file(
    path: Path | Frame, text_column: str | None, target: Target, warn: Warn | None, progress: Report
) -> pd.DataFrame:
    try:
        checked = open_table(
            path,
            text_names(text_column),
            most_rows=MOST_ROWS,
            most_characters=MOST_CHARACTERS,
            sheet=target.sheet,
            report=_part(progress, 0, 25),
        )
    except TooLarge as error:
        raise WhichNewerError(f"{error}{_SAMPLE}") from error
    for note in checked.notes:
        (warn or silent)(note)
    table = pd.concat(checked.chunks(_part(progress, 25, 50)))
    texts = table[column_named(table, text_names(text_column), " Name the text with --text.")]
    names = [target.column] if target.column else DATE_COLUMNS
    labels = table[column_named(table, names, " Name the label with --target.")]
    checked.check_numbers(labels)
    ids = table.index.to_series().map(lambda row: f"{path.name}:{row}")
    rows = _labelled(table, texts, labels, ids, target, path, warn, _part(progress, 50, 100))
    return rows.assign(is_abstract=bool(_ABSTRACT_COLUMN.search(str(texts.name))))


def _read_documents(
    folder: Folder, target: Target, warn: Warn | None, progress: Report
) -> tuple[pd.DataFrame, list[str]]:
    """Give a row for each labelled document, and the names of the other documents."""
    metadata = None if target.metadata is None else as_source(target.metadata, "metadata")
    table, unlabelled = read_labelled(folder, metadata, target.column, warn or silent, progress)
    texts, labels = table.pop(TEXT), table.pop(LABEL).rename(target.column or "date")
    rows = _labelled(table, texts, labels, table.index.to_series(), target, folder.path, warn)
    unlabelled += table.index.difference(rows.index).tolist()
    if warn and are_dated(rows):  # a date that was misread tends to stand at an end
        first, last = str(rows["target"].idxmin()), str(rows["target"].idxmax())
        warn(f"The earliest is {first} ({labels[first]}), and the latest {last} ({labels[last]}).")
    return rows.assign(document=rows.index), unlabelled


def _labelled(
    table: pd.DataFrame,
    texts: "pd.Series[str]",
    labels: "pd.Series[str]",
    ids: "pd.Series[str]",
    target: Target,
    path: Path | Frame,
    warn: Warn | None,
    progress: Report = silent,
) -> pd.DataFrame:
    """Give the usable rows, with what the table's other columns say of them."""
    cells = labels.str.strip()
    is_date = holds_dates(str(labels.name), cells, target.kind)

    def optional(name: str, default: "pd.Series[str] | str | None") -> "pd.Series[str]":
        found = find_column(table, [name])
        return pd.Series(default, table.index, "str") if found is None else table[found].str.strip()

    named = {"group": target.group, "caption": target.caption, "link": target.link}
    rows = read_labels(cells, is_date).assign(
        id=_own_ids(optional("id", ids), ids, path, warn or silent),
        error=read_numbers(table[column_named(table, [target.error])]) if target.error else np.nan,
        exact_day=~optional("exact_day", "true").str.lower().isin(["false", "0", "no"]),
        categories=optional("categories", ""),
        split=optional("split", None).str.lower().replace(_SPLIT_NAMES),
        abstract=[bare(text).text for text in _counted(texts, progress)],
        **{k: table[column_named(table, [name])].str.strip() for k, name in named.items() if name},
    )
    rows["category"] = rows["categories"].map(primary_category)
    if (negative := rows["error"] < 0).any():
        raise WhichNewerError(f"A negative standard error in {name_rows(rows.index[negative])}.")
    return rows[_usable(rows, cells, "date" if is_date else "number", path, warn)]


def _own_ids(
    given: "pd.Series[str]", numbered: "pd.Series[str]", path: Path | Frame, warn: Warn
) -> "pd.Series[str]":
    """Use a table's ids if they tell its rows apart. Web of Science keeps keywords under ID."""
    if (given.duplicated() | given.str.contains("; ")).mean() <= 0.05:
        return given.where(given != "", numbered)
    warn(
        f"The column ID of {path} is not used: it does not tell the rows apart "
        f"('{given.mode().iloc[0][:40]}'). They go by their numbers."
    )
    return numbered


def _without_far_labels(rows: pd.DataFrame, warn: Warn | None) -> pd.DataFrame:
    far = far_labels(rows["target"]).to_numpy()
    if far.any() and warn:
        first = rows[far].iloc[0]
        warn(
            f"Left out {name_rows(rows.index[far])}, whose label lies far from all the others "
            f"({first['date'].removesuffix('-07-01') or first['target']}). Is it mistyped?"
        )
    return rows[~far]


def _split(rows: pd.DataFrame, warn: Warn) -> "pd.Series[str]":
    """Give each row the split that its table names, or else one chosen by hash."""
    split = rows["split"].copy()
    if (unsplit := split.isna().to_numpy()).any():
        divide = split_by_group if "group" in rows else split_by_hash
        split[unsplit] = divide(kept_together(rows)[unsplit]).to_numpy()
    elif (given := (split == "tune").sum()) < FEWEST_IN_SPLIT:
        sizes = kept_together(rows)[(split == "train").to_numpy()].map(fingerprint).value_counts()
        sizes, wanted = sizes.sort_index(), max(FEWEST_IN_SPLIT, sizes.sum() // 10) - given
        taken = sizes.index[sizes.cumsum() - sizes < wanted]
        moved = (kept_together(rows).map(fingerprint).isin(taken) & (split == "train")).to_numpy()
        split[moved] = "tune"
        warn(f"`tune` had {given} rows, too few: it took {moved.sum():,} from `train`.")
    if "group" in rows:
        sides = split.replace("extra", "train").groupby(rows["group"].to_numpy()).nunique()
        if sides.max() > 1:
            raise WhichNewerError(
                f"The group '{sides.idxmax()}' has rows in more than one split. Mend or remove the "
                "split column."
            )
    return split


def _usable(
    table: pd.DataFrame, cells: "pd.Series[str]", kind: str, path: Path | Frame, warn: Warn | None
) -> "pd.Series[bool]":
    """Mark the rows that have a text and a label, and say what is wrong with the others."""
    unread = table["target"].isna() & (cells != "")
    is_empty = table["abstract"].map(lambda text: not (clean(text[:100]) or clean(text)))
    faults = {"No text": is_empty, f"No {kind}": cells == ""}
    if unread.any():
        whys = cells[unread].map(why_unread if kind == "date" else lambda _: _NO_NUMBER).to_numpy()
        for why in dict.fromkeys(whys):
            rows = unread.copy()
            rows[unread] = whys == why
            faults[f"A {kind} {why} ('{cells[rows].iloc[0][:40]}')"] = rows
    usable = table["target"].notna() & ~is_empty
    causes = " ".join(
        f"{fault} in {name_rows(table.index[rows])}."
        for fault, rows in faults.items()
        if rows.any()
    )
    if causes:
        count = f"{(~usable).sum():,} of {len(table):,} rows of {path}"
        if warn is None or usable.mean() < 0.5:
            raise WhichNewerError(f"Cannot use {count}. {causes}")
        warn(f"Left out {count}. {causes}")
    return usable


def _check_rows(rows: pd.DataFrame) -> None:
    """Refuse unknown splits, ids that repeat, and labels that are all the same."""
    unknown = rows["split"][~rows["split"].isin([*SPLITS, "extra"])].dropna()
    if len(unknown):
        raise WhichNewerError(
            f"Unknown split '{unknown.iloc[0]}' in {name_rows(unknown.index)}. "
            f"Choose from: {', '.join(SPLITS)}, extra."
        )
    repeated = rows["id"][rows["id"].duplicated()]
    if len(repeated):
        raise WhichNewerError(
            f"Ids must be unique, but {name_rows(repeated.index)} use an earlier row's, "
            f"such as '{repeated.iloc[0]}'."
        )
    if rows["target"].nunique() == 1 and len(rows) > 1:
        label = f"date, {rows['date'].iloc[0]}" if are_dated(rows) else "number"
        raise WhichNewerError(f"All rows have the same {label}, so there is nothing to learn.")


def _check_splits(rows: pd.DataFrame) -> None:
    for split in SPLITS:
        count = (rows["split"] == split).sum()
        if count < FEWEST_IN_SPLIT:
            raise TooFewToJudge(
                f"The {rows['document'].nunique()} documents gave {len(rows)} different "
                "passages, and a fair test needs about 50."
                if "document" in rows
                else f"Too few rows: the {split} split has {count} and needs {FEWEST_IN_SPLIT}. "
                "A table needs at least 40 different texts."
            )
