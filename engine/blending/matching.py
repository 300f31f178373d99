"""Which file or column holds each model's guesses for new rows."""

import re
from typing import NamedTuple

from ..errors import WhichNewerError
from ..evaluation.blending import Weights
from ..tables.reading import column_named, find_column
from .files import (
    Found,
    GuessFile,
    Warn,
    essence,
    id_column,
    listed,
    own_columns,
    read_file,
)


class Source(NamedTuple):
    file: GuessFile
    column: str

    @property
    def label(self) -> str:
        return f"'{self.column}' of {self.file.label}" if self.file.table else self.file.label


def match_models(
    found: list[Found], weights: Weights, sample: GuessFile | None, sheet: str | None, warn: Warn
) -> tuple[list[GuessFile], dict[str, Source]]:
    """The files that were read, and the source of each model that has weight.

    A name matches if it is the model's, or differs only in words such as `oof` and `test`.
    """
    weighted = [name for name, weight in weights.items() if weight]
    new = [each for each in found if each.is_asked_for or not each.is_of_seen_rows] or found
    named = {name: each for name in weighted if (each := _file_of(name, new, weights))}

    def is_of_a_model(file: Found) -> bool:
        return any(_is_for(name, file.name) for name in weights)

    files = {  # a table of a model without weight can still tell the order of an array
        each.path: read_file(each, weighted, sheet, warn)
        for each in new
        if each.is_asked_for
        or is_of_a_model(each)
        or each in named.values()
        or len(named) < len(weighted)
    }
    tables = list(files.values())
    sources = {
        name: _in_own_file(name, files[named[name].path], tables, sample)
        if name in named
        else _among_columns(name, tables, weights, warn)
        for name in weighted
    }
    used = {source.file.path for source in sources.values()}
    if idle := [
        f.label for f in tables if f.is_asked_for and f.path not in used and not is_of_a_model(f)
    ]:
        warn(f"No model of the blend is in {listed(idle)}.")
    return tables, sources


def _is_for(model: str, name: str) -> bool:
    return bool(essence(model)) and "".join(essence(model)) == "".join(essence(name))


def _unscored(name: str) -> str:
    """People put a score in a file's name: oof_lgbm_cv0.123 goes with sub_lgbm_lb0.125."""
    return re.sub(
        r"(?i)(?:cv|lb|auc|rmsl?e|mae|score)?[_ -]?(?<!v)\d+\.\d{2,}|cv\d+\.\d+", "", name
    )


def _file_of(model: str, found: list[Found], weights: Weights) -> Found | None:
    alike = [each for each in found if _is_for(model, each.name)]
    if not alike and sum(_is_for(_unscored(model), _unscored(n)) for n in weights) == 1:
        alike = [each for each in found if _is_for(_unscored(model), _unscored(each.name))]
        alike = [each for each in alike if not any(_is_for(n, each.name) for n in weights)]
    if len(found) == 1 and not alike and _is_for(model, found[0].path.parent.name):
        return found[0]
    if sum(_is_for(model, other) for other in weights) > 1:
        alike = [each for each in alike if each.name == model]
    alike = [each for each in alike if not each.is_of_seen_rows] or alike
    if len(alike) > 1:
        labels = listed([each.label for each in alike])
        raise WhichNewerError(f"Each of {labels} could be the model '{model}'. Give only one.")
    return alike[0] if alike else None


def _in_own_file(
    model: str, file: GuessFile, files: list[GuessFile], sample: GuessFile | None
) -> Source:
    others = [each.cells for each in (*files, sample) if each and each is not file]
    columns = own_columns(file, [id_column(file.cells, None, others) or ""])
    asked = [name for name in columns if sample and find_column(sample.cells, [name])]
    for choices in (columns, [name for name in columns if _is_for(model, name)], asked):
        if len(choices) == 1:
            return Source(file, choices[0])
    raise WhichNewerError(
        f"{file.label} should have one column of guesses, and has {listed(columns) or 'none'}."
    )


def _among_columns(model: str, files: list[GuessFile], weights: Weights, warn: Warn) -> Source:
    exact = [Source(f, name) for f in files if (name := find_column(f.cells, [model]))]
    alike = [
        Source(file, name)
        for file in files
        for name in file.cells.columns
        if _is_for(model, name) or (len(files) > 1 and _is_for(model, f"{file.name} {name}"))
    ]
    if len(exact) == 1:
        return exact[0]
    if len(alike) == 1 and sum(_is_for(model, other) for other in weights) == 1:
        warn(f"Took the column '{alike[0].column}' for the model '{model}'.")
        return alike[0]
    if len(files) == 1 and files[0].table:
        column_named(files[0].cells, [model], " The blend gives it weight.")
    like = f", or like it, as test_{'_'.join(essence(_unscored(model)))} is" * bool(essence(model))
    count = "More than one" if exact or alike else "No"
    raise WhichNewerError(
        f"{count} file or column is named '{model}'{like}. The blend gives it weight."
    )
