"""Take the predictions that a visitor uploads to the engine, which reads files from disk."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from ...blending.columns import id_column
from ...blending.guess_files import ARRAY, find_files, read_file
from ...blending.names import FOLD, model_words, says_sample, split_name
from ...blending.submitting import blend_table
from ...errors import WhichNewerError
from ...run.blend_file import Blend
from ...storage import silent
from ...tables.content import suffix
from ...tables.formats import SUFFIXES
from ...tables.reading import Table, find_column

MOST_MEGABYTES, MOST_ROWS = 60, 200_000
"""One file may be this large."""
_MOST_MEGABYTES_IN_ALL, _MOST_CHARACTERS = 300, 100_000_000
_FIRST_ROWS, _LONGEST_NAME = 200, 100
TYPES = [*SUFFIXES, ARRAY, ".txt", ".json"]
_TRUTH = ["target", "truth", "y_true", "label", "actual", "true"]
Files = list[tuple[str, bytes]]


class Blended(NamedTuple):
    name: str
    content: bytes
    notes: list[str]


@contextmanager
def on_disk(files: Files) -> Iterator[list[Path]]:
    """Write the files under their own names, into a folder of which no message will speak."""
    names = [Path(name).name[-_LONGEST_NAME:] for name, _ in files]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise WhichNewerError(f"Two files are called {repeated[0]}. Name each after its model.")
    if sum(len(content) for _, content in files) > _MOST_MEGABYTES_IN_ALL * 2**20:
        raise WhichNewerError(f"The files have over {_MOST_MEGABYTES_IN_ALL} MB in all.")
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch, "upload")).mkdir()
        paths = [folder / name for name in names]
        for path, (_, content) in zip(paths, files, strict=True):
            path.write_bytes(content)
        try:
            yield paths
        except WhichNewerError as error:
            error.args = (without_folder(str(error), paths),)
            raise


def _table(path: Path) -> Table:
    return Table(path, (), MOST_ROWS, most_characters=_MOST_CHARACTERS)


def without_folder(message: str, paths: list[Path]) -> str:
    return message.replace(str(paths[0]).removesuffix(paths[0].name), "")


def first_rows(file: tuple[str, bytes]) -> pd.DataFrame:
    """Read the start of a file, and refuse a table that is past the limit."""
    with on_disk([file]) as (path,):
        if suffix(path) == ARRAY:
            return read_file(find_files(path)[0], (), None, silent).cells.head(_FIRST_ROWS)
        return next(_table(path).chunks())


def likely_truth(table: pd.DataFrame, others: Sequence[pd.DataFrame]) -> str | None:
    """Suggest the column of the truth, or None where a feature could just as well be it.

    It is the column that the test rows lack, or that the models' files name, or has a usual name.
    """
    key = id_column(table, None, others)
    columns = [name for name in table.columns if name != key and not FOLD.fullmatch(name)]
    named = []
    for other in others:
        shared = [name for name in columns if name in other.columns]
        is_test_set = len(shared) == len(columns) - 1 and set(other.columns) < set(table.columns)
        if is_test_set and len(shared) > 1:
            return next(name for name in columns if name not in shared)
        if len(shared) == 1:
            named += shared
    if len(set(named)) == 1:
        return named[0]
    return find_column(table, _TRUTH if find_column(table, ["x"]) else [*_TRUTH, "y"])


def _is_sample(name: str, blend: Blend) -> bool:
    """Tell a sample submission by its name, such as gender_submission.csv. It names no model."""
    stem = name.split(".")[0]
    of_models = {word for model in blend.weights for word in model_words(model)}
    is_nobodys = bool(model_words(stem)) and of_models.isdisjoint(model_words(stem))
    return says_sample(name) or (is_nobodys and split_name(stem)[-1:] == ["submission"])


def blended(
    files: Files, sample: tuple[str, bytes] | None, blend: Blend, header: str, force: bool = False
) -> Blended:
    """Make what `blend` would write, in the format that came in. The sample may be a file too."""
    if not sample and len(files) > 1:
        sample = next((file for file in files if _is_sample(file[0], blend)), None)
    files = [file for file in files if file != sample]
    first, notes = Path((sample or files[0])[0]), list[str]()
    stem = "submission" if sample or header else f"{first.stem[:80]}-blended"
    name = stem + (suffix(first) if suffix(first) in SUFFIXES else ".csv")
    with on_disk([*files, sample] if sample else files) as paths:
        for path in paths:
            if suffix(path) != ARRAY:
                _table(path)
        out, like = paths[0].parent.with_name(name), paths[-1] if sample else None
        header_only = None if sample else header or None
        blend_table(paths[: len(files)], blend, out, notes.append, None, header_only, like, force)
        return Blended(name, out.read_bytes(), [without_folder(note, paths) for note in notes])
