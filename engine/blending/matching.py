"""Find the file or column that holds each model's guesses for new rows."""

import re
from typing import NamedTuple

from ..errors import WhichNewerError
from ..evaluation.blending import Weights, with_weight
from ..tables.reading import column_named, find_column
from .columns import id_column, own_columns
from .guess_files import Found, GuessFile, Warn, read_file
from .names import listed, model_words, names_same_model, says_seen_rows


class Source(NamedTuple):
    """A source is the file and the column that hold one model's guesses."""

    file: GuessFile
    column: str

    @property
    def label(self) -> str:
        if self.file.table is None or self.column == self.file.label:
            return self.file.label
        return f"'{self.column}' of {self.file.label}"


def match_models(
    found: list[Found], weights: Weights, sample: GuessFile | None, sheet: str | None, warn: Warn
) -> tuple[list[GuessFile], dict[str, Source]]:
    """Read the files that are needed, and find the source of each model that has weight.

    A name matches if it is the model's, or differs only in words such as `oof` and `test`.
    """
    weighted = with_weight(weights)
    new = [each for each in found if each.is_asked_for or not says_seen_rows(each.stem)] or found
    named = {name: each for name in weighted if (each := _file_of(name, new, weights))}

    def is_of_a_model(file: Found) -> bool:
        return any(names_same_model(name, file.name) for name in weights)

    def is_needed(file: Found) -> bool:
        """Even the table of a model without weight is needed, as it can give ids to the arrays."""
        return file.is_asked_for or is_of_a_model(file) or file in named.values()

    to_read = filter(is_needed, new) if len(named) == len(weighted) else new
    files = {each: read_file(each, weighted, sheet, warn) for each in to_read}
    tables = list(files.values())
    sources = {
        name: _in_own_file(name, files[named[name]], tables, sample)
        if name in named
        else _among_columns(name, tables, weights, warn)
        for name in weighted
    }
    used = {source.file for source in sources.values()}
    idle = [f.label for f in tables if f.is_asked_for and f not in used and not is_of_a_model(f)]
    if idle:
        warn(f"No model of the blend is in {listed(idle)}.")
    return tables, sources


def _unscored(name: str) -> str:
    """Drop the score from a name, so that oof_lgbm_cv0.123 goes with sub_lgbm_lb0.125."""
    return re.sub(
        r"(?i)(?:cv|lb|auc|rmsl?e|mae|score)?[_ -]?(?<!v)\d+\.\d{2,}|cv\d+\.\d+", "", name
    )


def _file_of(model: str, found: list[Found], weights: Weights) -> Found | None:
    """Find the file that is named after a model, if there is one."""
    alike = [each for each in found if names_same_model(model, each.name)]
    bare = _unscored(model)
    if not alike and sum(names_same_model(bare, _unscored(name)) for name in weights) == 1:
        alike = [each for each in found if names_same_model(bare, _unscored(each.name))]
        alike = [each for each in alike if not any(names_same_model(n, each.name) for n in weights)]
    only = found[0].path if len(found) == 1 else None
    if not alike and only and names_same_model(model, only.parent.name):
        return found[0]
    if sum(names_same_model(model, other) for other in weights) > 1:
        alike = [each for each in alike if each.name == model]
    alike = [each for each in alike if not says_seen_rows(each.stem)] or alike
    if len(alike) > 1:
        labels = listed([each.label for each in alike])
        raise WhichNewerError(f"Each of {labels} could be the model '{model}'. Give only one.")
    return alike[0] if alike else None


def _in_own_file(
    model: str, file: GuessFile, files: list[GuessFile], sample: GuessFile | None
) -> Source:
    """Pick a file's column of guesses: its only one, the model's, or the one the sample has."""
    others = [each.cells for each in (*files, sample) if each and each is not file]
    columns = own_columns(file.cells, [id_column(file.cells, None, others) or ""])
    of_model = [name for name in columns if names_same_model(model, name)]
    of_sample = [name for name in columns if sample and find_column(sample.cells, [name])]
    for choices in (columns, of_model, of_sample):
        if len(choices) == 1:
            return Source(file, choices[0])
    raise WhichNewerError(
        f"{file.label} should have one column of guesses, and has {listed(columns) or 'none'}."
    )


def _among_columns(model: str, files: list[GuessFile], weights: Weights, warn: Warn) -> Source:
    """Find the column that is named after a model, in any of the files."""
    exact = [Source(f, name) for f in files if (name := find_column(f.cells, [model]))]
    alike = [
        Source(file, name)
        for file in files
        for name in file.cells.columns
        if names_same_model(model, name)
        or (len(files) > 1 and names_same_model(model, f"{file.name} {name}"))
    ]
    if len(exact) == 1:
        return exact[0]
    if len(alike) == 1 and sum(names_same_model(model, other) for other in weights) == 1:
        warn(f"Took the column '{alike[0].column}' for the model '{model}'.")
        return alike[0]
    if len(files) == 1 and files[0].table:
        column_named(files[0].cells, [model], " The blend gives it weight.")
    message = f"{'More than one' if exact or alike else 'No'} file or column is named '{model}'"
    if model_words(model):
        message += f", or like it, as test_{'_'.join(model_words(_unscored(model)))} is"
    message += ". The blend gives it weight."
    if any(file.table is None and file.path is None for file in files):
        message += f" Name the arrays in a dict, as in {{'{model}': guesses}}."
    raise WhichNewerError(message)
