"""These are the checks of `blend`, where a wrong submission is stopped.

`faults_of_guesses` holds each model's new guesses against those that its weight was tuned on, and
`fault_of_header` reads what their column is called. `fault_of_sample` and `faults_of_indexes` hold
the answers and their order against the sample submission, and `check_ids` looks for formulas.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import WhichNewerError
from ..evaluation.intervals import Floats
from ..evaluation.metrics import ACCURACY, AUC, LOGLOSS, METRICS
from ..evaluation.mixing import holds_ranks, rank_correlation, ranks
from ..run.blend_file import Blend, Profile
from ..tables.frames import Frame
from ..tables.reading import name_rows
from .columns import as_numbers, is_blank
from .guess_files import GuessFile
from .joining import Join
from .names import listed, says_no

_QUANTILES = (0, 0.05, 0.25, 0.5, 0.75, 0.95, 1)
_OF_YES_OR_NO = (AUC, LOGLOSS, ACCURACY)
_RUNNABLE = re.compile(r"\s*(?:=|[-+@][\s\S]*[(|!\[])")
"""A spreadsheet would run a cell that matches, such as `=1+1`. It leaves `-kQ3x` alone."""

# Distances are in widths. A model's width is the span of the middle 90% of its guesses.
_ENOUGH_ROWS = 20
"""The width of the guesses cannot be measured on fewer rows than this."""
_MOST_DRIFT = 3
"""All models together may grow or shrink by this factor, or move by this many widths."""
_OWN_SHIFT, _OWN_STRETCH = 0.4, 1.5
"""One model alone may move by this many widths, and grow or shrink by this factor."""
_LUCK = 3
"""Figures of the new rows may be off by this many standard errors."""
_ALIKE, _UNLIKE = 0.25, 0.5
"""Two sets of guesses are alike below the first distance, and unlike above the second."""
_RARE = 0.05
"""A share of the rows, or of a width, is next to nothing below this."""
_FITS_BETTER = 2.5
"""Probabilities count as flipped if 1 − p fits the tuned ones this many times as well as p."""


class DoubtfulSubmission(WhichNewerError):
    """The submission is probably wrong, but the user may know better."""

    def __init__(self, faults: str) -> None:
        super().__init__(
            f"Nothing is written. {faults}\n"
            "If the submission is right after all, use blend --force, or force=True in Python."
        )
        self.faults = faults


@dataclass(frozen=True)
class _Model:
    """A model's new guesses stand here beside what its guesses were like in the tuning."""

    guesses: Floats
    tuned: Profile

    @property
    def before(self) -> Floats:
        return np.array(self.tuned.quantiles)

    @property
    def now(self) -> Floats:
        return np.quantile(self.guesses, _QUANTILES)

    @property
    def has_enough_rows(self) -> bool:
        return len(self.guesses) >= _ENOUGH_ROWS

    @property
    def was_varied(self) -> bool:
        """Tell whether the tuned guesses took many values, and not just a few classes."""
        return len(set(self.before)) > len(_QUANTILES) // 2 + 1

    @property
    def shift(self) -> float:
        """Measure how far the median of the model's guesses has moved, in widths."""
        return float(np.median(self.now) - np.median(self.before)) / _width(self.before)

    @property
    def stretch(self) -> float:
        """Measure by what factor the guesses' width has grown.

        It is 1 where the rows cannot tell.
        """
        before, now = self.before, self.now
        can_tell = self.has_enough_rows and now[1] < now[-2] and before[1] < before[-2]
        return _width(now) / _width(before) if can_tell else 1


def profiles(guesses: pd.DataFrame) -> dict[str, Profile]:
    """Record what each model's guesses are like, so that new ones can be held against them."""
    return {
        name: Profile(
            np.quantile(guesses[name], _QUANTILES).tolist(),
            float((guesses[name] == 0).mean()),
            agreement,
        )
        for name, agreement in _agreements(guesses).items()
    }


def faults_of_guesses(guesses: pd.DataFrame, blend: Blend) -> dict[str, str]:
    """Say what is wrong with each model whose new guesses are too unlike those of its tuning."""
    models = {
        name: _Model(guesses[name].to_numpy(), blend.tuned_on[name])
        for name in guesses.columns
        if name in blend.tuned_on
    }
    scaled = {name: model for name, model in models.items() if not _is_ranked(name, blend)}
    drift = _drift_of_rows(list(scaled.values()))
    faults, sound = dict[str, str](), dict[str, _Model]()
    for name, model in models.items():
        fault = _collapsed(model) or _flipped(model) or _unfilled(model) or _twin(model, sound)
        if not fault and name in scaled:
            fault = _on_another_scale(model, drift, blend.metric in _OF_YES_OR_NO)
        if fault:
            faults[name] = fault
        else:
            sound[name] = model
    return faults | dict(_out_of_order(sound))


def fault_of_header(header: str, model: str, blend: Blend) -> str | None:
    """Notice a column such as `prob_0`. If yes and no are equally common, only its name tells."""
    if blend.metric in _OF_YES_OR_NO and says_no(header) and header != model:
        return "is named like the probability of a no, and the blend needs that of a yes"
    return None


def can_tell_order(name: str, blend: Blend, rows: int) -> bool:
    """Tell whether `faults_of_guesses` would notice if this model's rows were shuffled."""
    tuned = blend.tuned_on.get(name)
    return tuned is not None and tuned.agreement / 2 > _LUCK / np.sqrt(rows)


def is_turned_back(guesses: Floats, tuned: Profile, undo: Callable[[Floats], Floats]) -> bool:
    """Tell whether a model that was tuned as logarithms now comes on the truth's own scale."""
    model = _Model(guesses, tuned)
    is_far_above = np.median(guesses) > model.before[-1] + _width(model.before)
    return bool(is_far_above and _distance(undo(model.before), model.now) < _UNLIKE)


def fault_of_sample(answers: "pd.Series[str]", file: str, blend: Blend) -> str | None:
    """Say how the sample's answers disagree with the blend: labels are no probabilities.

    A sample that is all 0 says nothing, since competitions of every kind use it.
    """
    cells = answers[~is_blank(answers)].astype("str").str.strip().drop_duplicates()
    numbers, shown = as_numbers(cells), listed(cells.tolist()[:2])
    has_words = len(cells) > 0 and numbers.isna().all()
    has_two_classes = len(cells) == 2 and bool((numbers % 1 == 0).all())
    if blend.metric not in _OF_YES_OR_NO:  # any two numbers may be a regression's examples
        has_two_classes &= set(numbers) in ({0, 1}, {-1, 1}, {1, 2})
    if blend.labels:
        labels = pd.Series(blend.labels)
        is_label = cells.str.lower().isin(labels.str.lower()) | numbers.isin(
            as_numbers(labels).dropna()
        )
        if is_label.all() or (numbers == 0).all():
            return None
        if has_words or has_two_classes:
            return (
                f"{file} has answers such as {shown}, but the truth spelt them "
                f"{listed(blend.labels)}. Import the truth as the sample spells it, and tune again."
            )
        return (
            f"{file} has answers such as {listed(cells[~is_label].tolist()[:2])}, but this blend "
            f"was tuned for accuracy, and answers {' or '.join(blend.labels)}. Are you scored on "
            "probabilities? Then tune for auc or logloss."
        )
    if not has_words and not has_two_classes:
        return None
    tuned = f"was tuned for {METRICS[blend.metric]}, and " if blend.metric in METRICS else ""
    return (
        f"{file} has answers such as {shown}, but this blend {tuned}gives numbers in between. "
        "Are you scored on accuracy? Then tune for it, with --metric accuracy."
    )


def faults_of_indexes(sample: GuessFile, joins: Iterable[Join]) -> Iterator[str]:
    """Notice a DataFrame without ids whose index is the sample's, but in another order.

    Either its index or its position could be meant, and the guesses cannot tell which.
    """
    order = pd.RangeIndex(len(sample.cells))
    wanted = sample.source.table.index if isinstance(sample.source, Frame) else order
    for each in joins:
        if each.is_by_id or not isinstance(each.file.source, Frame):
            continue
        index = each.file.source.table.index
        if not index.equals(wanted) and set(index) == set(wanted):
            yield (
                f"{each.file.label} has no ids, and its index is in another order than the "
                "sample's. Give it the column of ids, or put it into the sample's order."
            )


def check_ids(ids: "pd.Series[str]", file: str) -> None:
    """Refuse an id that a spreadsheet would run, since a submission's ids stay byte for byte."""
    cells = ids.astype("str")
    if len(runnable := cells[cells.str.match(_RUNNABLE)]):
        raise WhichNewerError(
            f"In {file}, a spreadsheet would run the {ids.name} '{runnable.iloc[0][:40]}' as a "
            f"formula ({name_rows(runnable.index)}). A submission cannot hold it."
        )


def _collapsed(model: _Model) -> str | None:
    """Notice varied guesses that have become one value, or probabilities that were rounded."""
    values = set(np.unique(model.guesses))
    if not model.has_enough_rows or not model.was_varied:
        return None
    if values == {0, 1}:
        return f"is only 0 or 1, where it was tuned on guesses from {_span(model.before)}"
    if len(values) == 1 and values != {0}:
        return f"is constant, always {values.pop():g}"
    return None


def _flipped(model: _Model) -> str | None:
    """Notice the probability of a no, in the place of that of a yes.

    It needs no other model to compare with, and so it also works if all of them are flipped.
    """
    if not (model.has_enough_rows and _are_chances(model.before) and _are_chances(model.guesses)):
        return None
    misfit, flipped_misfit = (_misfit(p, model.before) for p in (model.guesses, 1 - model.guesses))
    luck = _LUCK / 2 / np.sqrt(len(model.guesses))
    if misfit < _RARE + luck or misfit < _FITS_BETTER * flipped_misfit:
        return None
    return (
        "seems to be upside down, as the probability of a no would be: its median was "
        f"{np.median(model.before):.2g} in the tuning, and here it is {np.median(model.now):.2g}"
    )


def _unfilled(model: _Model) -> str | None:
    """Notice the zeros of an array that was never filled: any at all, if 0 is far from a guess."""
    is_zero, lowest = model.guesses == 0, model.before[0]
    is_apart = lowest > _RARE * _width(model.before) and all(model.guesses[~is_zero] > lowest / 2)
    due = max(_MOST_DRIFT * model.tuned.zeros, _RARE)
    are_many = model.was_varied and is_zero.sum() > due * len(is_zero) + _ENOUGH_ROWS // 2
    if is_zero.any() and (is_apart or are_many):
        return f"has {is_zero.sum():,} zeros, where it seems to have guessed nothing"
    return None


def _twin(model: _Model, others: dict[str, _Model]) -> str | None:
    """Notice one model's guesses that were saved under two names."""
    for name, other in others.items():
        is_copy = np.array_equal(model.guesses, other.guesses) and model.tuned != other.tuned
        if is_copy and model.has_enough_rows and model.was_varied:
            return f"has the very guesses of the model '{name}', which it had not before"
    return None


def _on_another_scale(model: _Model, drift: float, is_yes_or_no: bool) -> str | None:
    """Notice guesses that went through a known slip, lie out of reach, or moved on their own."""
    slip = _known_slip(model)
    is_improbable = is_yes_or_no and _has_left_zero_to_one(model)
    if not (slip or is_improbable or _is_out_of_reach(model) or _has_moved_alone(model, drift)):
        return None
    fault = (
        f"is on another scale: it was tuned on guesses from {_span(model.before)}, and here they "
        f"run from {_span(model.now)}"
    )
    return f"{fault}, as if {slip}" if slip else fault


def _known_slip(model: _Model) -> str | None:
    """Name the usual change between two files, if one turns the tuned guesses into the new."""
    before, now, distance = model.before, model.now, _distance(model.before, model.now)
    if not model.has_enough_rows or distance < _RARE:
        return None
    if holds_ranks(model.guesses) and _distance(before, np.array(_QUANTILES)) > _RARE:
        return "turned into ranks"
    with np.errstate(all="ignore"):  # what has no logarithm, or too large a power, matches nothing
        slips = {
            "turned into logarithms": np.log1p(before),
            "turned back from logarithms": np.expm1(before),
        }
        if not 1 / _MOST_DRIFT < model.stretch < _MOST_DRIFT:
            slips[f"multiplied by {model.stretch:.2g}"] = before * model.stretch
        matches = [slip for slip, due in slips.items() if _distance(due, now) < _ALIKE]
    return matches[0] if matches and distance > _UNLIKE else None


def _has_left_zero_to_one(model: _Model) -> bool:
    """Tell whether probabilities now lie well outside 0 to 1. A linear model's may stray a bit."""
    is_outside = model.now[0] < -_ALIKE or model.now[-1] > 1 + _ALIKE
    return bool(is_outside and _are_chances(model.before))


def _is_out_of_reach(model: _Model) -> bool:
    """Tell whether the guesses lie where no drift of the rows could have taken them."""
    lowest, highest = model.before[[0, -1]]
    reach = (_MOST_DRIFT - 1) * _width(model.before)
    is_outside = not lowest - reach <= np.median(model.guesses) <= highest + reach
    is_dwarfed = np.abs(model.guesses).max() < lowest / _MOST_DRIFT
    return bool(is_outside or is_dwarfed or not _RARE < model.stretch < _MOST_DRIFT)


def _drift_of_rows(models: list[_Model]) -> float:
    """Estimate how much the new rows differ from the tuned ones, by the model that moved least.

    A model that hardly agrees with the others also shows little of their drift.
    """
    moves = [
        (abs(model.shift) + abs(np.log(model.stretch))) / model.tuned.agreement
        for model in models
        if model.tuned.agreement > 0
    ]
    return min(moves, default=np.inf)


def _has_moved_alone(model: _Model, drift: float) -> bool:
    """Tell whether a model has moved further than the drift of the rows and luck explain."""
    room = drift + _LUCK / 2 / np.sqrt(len(model.guesses))
    most = np.log(_OWN_STRETCH) + room
    least = np.log(max(model.tuned.agreement, _RARE)) - most  # a mean over folds removes noise
    return not (abs(model.shift) < _OWN_SHIFT + room and least < np.log(model.stretch) < most)


def _out_of_order(models: dict[str, _Model]) -> Iterator[tuple[str, str]]:
    """Yield the models that no longer agree with the others. Of only two, either may be wrong."""
    if len(models) < 2:
        return
    guesses = pd.DataFrame({name: model.guesses for name, model in models.items()})
    agreements, noise = _agreements(guesses), _LUCK / np.sqrt(len(guesses))

    def is_astray(name: str) -> bool:
        # Among rows that lie closer together, the same disagreement is a lower correlation.
        due = 1 - (1 - models[name].tuned.agreement) / min(1, models[name].stretch) ** 2
        return bool(due > 0 and agreements[name] < min(noise, due / 2 - noise))

    astray = sorted(filter(is_astray, models), key=agreements.__getitem__)
    for name in astray if len(models) == 2 else astray[:1]:
        is_reversed = agreements[name] < -noise
        fault = (
            f"has a correlation of {agreements[name]:z.2f} with the other models, where it had "
            f"{models[name].tuned.agreement:.2f}"
        )
        if is_reversed:
            yield name, f"{fault}: it seems to be upside down"
        else:
            yield name, f"{fault}: its rows seem to be in another order"
    if astray:  # the worst has spoilt the agreement of the others, so they are judged without it
        yield from _out_of_order({n: model for n, model in models.items() if n != astray[0]})


def _is_ranked(name: str, blend: Blend) -> bool:
    """Tell whether the blend takes only the order of a model's guesses, on whatever scale."""
    return blend.mix == "ranks" or (name in blend.rescaled and blend.rescaled[name].ranks > 0)


def _agreements(guesses: pd.DataFrame) -> dict[str, float]:
    """Measure each model's rank correlation with the sum of the others."""
    ranked = {name: ranks(guesses[name].to_numpy()) for name in guesses.columns}
    total = np.sum(list(ranked.values()), axis=0)
    return {name: rank_correlation(own, total - own) for name, own in ranked.items()}


def _are_chances(values: Floats) -> bool:
    return bool(values.min() >= 0 and values.max() <= 1)


def _misfit(guesses: Floats, quantiles: Floats) -> float:
    """Find the largest share of the guesses that lies on the wrong side of a tuned quantile."""
    too_many = (guesses[:, None] < quantiles).mean(0) - _QUANTILES
    too_few = _QUANTILES - (guesses[:, None] <= quantiles).mean(0)
    return float(max(too_many.max(), too_few.max()))


def _width(quantiles: Floats) -> float:
    return float(quantiles[-2] - quantiles[1] or np.ptp(quantiles) or 1)


def _distance(one: Floats, other: Floats) -> float:
    """Measure how far two sets of quantiles lie apart, in widths of the narrower."""
    return float(np.abs(one - other)[1:-1].mean() / min(_width(one), _width(other)))


def _span(quantiles: Floats) -> str:
    return " to ".join(
        f"{end:,.0f}" if abs(end) >= 1000 else f"{end:.3g}" for end in quantiles[[0, -1]]
    )
