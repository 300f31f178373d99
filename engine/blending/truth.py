"""Read the column of true values, which are numbers, dates, or yes and no."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.mixing import rank_correlation
from ..tables.labels import holds_dates, read_labels
from ..tables.reading import find_column
from .columns import as_numbers, is_blank, likely_models
from .guess_files import GuessFile, Warn
from .model_checks import holds_classes
from .names import FOLD, many_classes, says_seen_rows, says_truth, says_unseen_rows

_YES = ("1", "true", "yes", "y", "t", "positive", "pos")
_LAST_YEAR = 2500
_MOST_CLASSES = 200


def file_with(target: str, files: Sequence[GuessFile]) -> GuessFile:
    """Pick the file that holds the truth.

    A model's guesses often stand under the truth's name, and must not pass for it.
    """
    named = [file for file in files if says_truth(file.stem)]
    able = [file for file in files if find_column(file.cells, [target])]
    if named and able and able[0] not in named and len(likely_models(able[0].cells, ())) == 1:
        is_a_models = (
            says_seen_rows(able[0].stem) or says_unseen_rows(able[0].stem) or len(able) > 1
        )
        able = [] if is_a_models else able
    with_folds = [f for f in able if f in named and any(map(FOLD.fullmatch, f.cells.columns))]
    return (with_folds or able or named or files)[0]


def read_truth(cells: "pd.Series[str]", kind: str | None) -> tuple[pd.DataFrame, bool]:
    """Read the true values, and tell whether they are dates. A cell that has none gives NaN.

    Years that are numbers stay as they are, since that is what the models were scored on.
    """
    numbers = as_numbers(cells)
    classes = sorted(cells[numbers.isna() & ~is_blank(cells)].str.lower().unique())
    is_worded = numbers.isna().all() and 2 <= len(classes) <= _MOST_CLASSES and kind != "date"
    if is_worded and read_labels(pd.Series(classes), True)["target"].isna().mean() > 0.5:
        if len(classes) > 2:
            raise WhichNewerError(many_classes(f"The truth, '{cells.name}',", len(classes)))
        yes = next((each for each in classes if each in _YES), classes[1])
        return _numbers((cells.str.lower() == yes).astype(float).mask(is_blank(cells))), False
    if numbers.dropna().isin((0, 1)).all() and numbers.notna().any() and kind is None:
        return _numbers(numbers), False
    if not holds_dates(str(cells.name), cells, kind):
        return _numbers(numbers), False
    if not (numbers.abs() < _LAST_YEAR).sum() > (~is_blank(cells)).sum() / 2:
        return read_labels(cells, True), True
    known = np.isfinite(numbers)
    years = read_labels((numbers[known] // 1).astype(int).astype("str"), True)
    return years.reindex(cells.index).assign(target=numbers), bool(years["target"].notna().all())


def as_guessed(
    truth: "pd.Series[float]", cells: "pd.Series[str]", guesses: pd.DataFrame, warn: Warn
) -> "pd.Series[float]":
    """Turn two classes into 0 and 1, where 1 is the class that the models guess. Refuse more."""
    classes = np.unique(truth)
    if 2 < len(classes) <= _MOST_CLASSES and holds_classes(guesses, len(classes)):
        raise WhichNewerError(many_classes(f"The truth, '{cells.name}',", len(classes)))
    is_worded = as_numbers(cells.head(1)).isna().all()
    are_chances = ((guesses.min() >= 0) & (guesses.max() <= 1)).any()
    if len(classes) != 2 or not (is_worded or are_chances):
        return truth
    is_yes = truth == classes[1]
    if is_worded and cells[is_yes].iloc[0].lower() not in _YES:
        known = (guesses[name].dropna() for name in guesses.columns)
        signs = (rank_correlation(each.to_numpy(), np.asarray(truth[each.index])) for each in known)
        is_yes = is_yes if sum(signs) >= 0 else ~is_yes
    yes, no = cells[is_yes].iloc[0][:40], cells[~is_yes].iloc[0][:40]
    if yes.lower() not in (*_YES, "1.0"):
        warn(f"The guesses are taken to be for '{yes}', and against '{no}'.")
    return is_yes.astype(float)


def _numbers(numbers: "pd.Series[float]") -> pd.DataFrame:
    return pd.DataFrame({"target": numbers, "date": "", "known_to": "", "year_only": False})
