"""Whether a model's new guesses are like those that its weight was tuned on."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from ..evaluation.intervals import Floats
from ..evaluation.mixing import holds_ranks, mixable, rank_correlation
from ..run.blend_file import Profile

_QUANTILES = (0, 0.05, 0.25, 0.5, 0.75, 0.95, 1)
_ENOUGH_ROWS = 20  # to show a spread
_SHUFFLED = "its rows seem to be in another order"


def profiles(guesses: pd.DataFrame) -> dict[str, Profile]:
    ranked = guesses.apply(lambda column: mixable(column.to_numpy(), "ranks"))
    total = ranked.sum(axis=1)
    return {
        name: Profile(
            np.quantile(guesses[name], _QUANTILES).tolist(),
            float((guesses[name] == 0).mean()),
            rank_correlation(ranked[name].to_numpy(), (total - ranked[name]).to_numpy()),
        )
        for name in guesses.columns
    }


def differences(
    guesses: pd.DataFrame, tuned: dict[str, Profile], any_scale: set[str], of_chances: bool
) -> Iterator[tuple[str, str]]:
    """Each model whose guesses cannot be meant as they were, with the words for it.

    New rows may well lie higher, or closer together. Then all models move alike, and not far.
    """
    new, rows = profiles(guesses), len(guesses)
    pairs = {name: (np.array(tuned[name].quantiles), np.array(new[name].quantiles)) for name in new}
    moves = {name: _move(*pair, rows) for name, pair in pairs.items() if name not in any_scale}
    least = min(moves.values(), key=lambda move: np.abs(move).sum(), default=np.zeros(2))
    are_rows_alike = rows >= _ENOUGH_ROWS and any(
        tuned[name].agreement > 0.7 and np.abs(move).max() < 0.1 for name, move in moves.items()
    )
    sound: list[str] = []
    for name, (before, now) in pairs.items():
        values, was = guesses[name].to_numpy(), tuned[name]
        is_chance = of_chances and before[0] >= 0 and before[-1] <= 1
        is_varied = rows >= _ENOUGH_ROWS and len(set(before)) > 4
        kind = _changed_to(before, now, values)
        twins = [o for o in sound if tuned[o] != was and np.array_equal(values, guesses[o])]
        if rows >= _ENOUGH_ROWS and now[0] == now[-1] != 0 and before[2] < before[4]:
            yield name, f"is constant, always {now[0]:g}"
        elif is_varied and twins:
            yield name, f"has the very guesses of the model '{twins[0]}', which it had not before"
        elif is_varied and set(np.unique(values)) == {0, 1}:
            yield name, f"is only 0 or 1, where it was tuned on guesses from {_span(before)}"
        elif new[name].zeros and _is_unfilled(values, before, was.zeros * rows):
            zeros = np.count_nonzero(values == 0)
            yield name, f"has {zeros:,} zeros, where it seems to have guessed nothing"
        elif name in moves and (
            kind
            or (is_chance and (now[0] < -0.2 or now[-1] > 1.2))
            or _is_far(before, now, moves[name], least)
            or (are_rows_alike and _has_moved(moves[name], was.agreement, rows))
        ):
            yield (
                name,
                f"is on another scale: it was tuned on guesses from {_span(before)}, and here "
                f"they run from {_span(now)}" + f", as if {kind}" * bool(kind),
            )
        else:
            sound.append(name)
    yield from _out_of_order(guesses[sound], tuned)


def is_turned_back(guesses: Floats, tuned: Profile, undo: Callable[[Floats], Floats]) -> bool:
    """Whether a model that was tuned as logarithms now comes on the truth's own scale."""
    before, now = np.array(tuned.quantiles), np.quantile(guesses, _QUANTILES)
    return bool(now[3] > before[-1] + _width(before) and _distance(undo(before), now) < 0.5)


def _out_of_order(guesses: pd.DataFrame, tuned: dict[str, Profile]) -> Iterator[tuple[str, str]]:
    """The worst goes first, since it spoils the others' agreement. Of two, either may be wrong."""
    new, noise = profiles(guesses) if guesses.shape[1] > 1 else {}, 3 / np.sqrt(len(guesses))

    def is_astray(name: str) -> bool:
        # Among rows that lie closer together, the same disagreement is a lower correlation.
        closer = _width(np.array(tuned[name].quantiles)) / _width(np.array(new[name].quantiles))
        due = 1 - (1 - tuned[name].agreement) * max(1, closer) ** 2
        return bool(due > 0.3 and new[name].agreement < min(noise, due / 2 - noise))

    astray = sorted(filter(is_astray, new), key=lambda name: new[name].agreement)
    for name in astray if len(new) == 2 else astray[:1]:
        cause = "it seems to be upside down" if new[name].agreement < -noise else _SHUFFLED
        yield (
            name,
            f"has a correlation of {new[name].agreement:z.2f} with the other models, where it had "
            f"{tuned[name].agreement:.2f}: {cause}",
        )
    if astray and len(new) > 2:
        yield from _out_of_order(guesses.drop(columns=astray[0]), tuned)


def _width(quantiles: Floats) -> float:
    return float(quantiles[-2] - quantiles[1] or np.ptp(quantiles) or 1)


def _move(before: Floats, now: Floats, rows: int) -> Floats:
    """Of the median, in widths; and of the width, in powers of ten."""
    is_telling = rows >= _ENOUGH_ROWS and now[1] < now[-2] and before[1] < before[-2]
    stretch = np.log10(_width(now) / _width(before)) if is_telling else 0
    return np.array([(now[3] - before[3]) / _width(before), stretch])


def _is_far(before: Floats, now: Floats, move: Floats, least: Floats) -> bool:
    """From where it was; or from the model that has moved least, as a sum over folds would be."""
    (shift, stretch), (more_shift, more_stretch) = move, np.abs(move - least)
    beyond = max(before[0] - now[3], now[3] - before[-1]) / _width(before)
    is_dwarfed = before[0] > 0 and abs(now).max() < before[0] / 4
    has_grown = stretch > np.log10(3) and (shift > 1 or stretch > np.log10(5))
    is_alone = (more_shift > 1 and beyond > 0) or (more_stretch > np.log10(3) and abs(shift) > 0.25)
    return bool(
        beyond > 2
        or is_dwarfed
        or has_grown
        or stretch < -1.3
        or is_alone
        or more_stretch > np.log10(5)
    )


def _has_moved(move: Floats, agreement: float, rows: int) -> bool:
    """While another model stands still. A mean over folds does narrow a noisy model's guesses."""
    (shift, stretch), luck = move, 1.5 / np.sqrt(rows)
    narrowest = np.log10(max(agreement, 0.1) / 1.5)
    return bool(abs(shift) > 0.4 + luck or not narrowest - luck < stretch < np.log10(1.5) + luck)


def _distance(one: Floats, other: Floats) -> float:
    return float(np.abs(one - other)[1:-1].mean() / min(_width(one), _width(other)))


def _changed_to(before: Floats, now: Floats, guesses: Floats) -> str:
    """What a model's guesses often go through between two files, if these have."""
    far, factor = _distance(before, now), _width(now) / _width(before)
    if len(guesses) < _ENOUGH_ROWS:
        return ""
    if holds_ranks(guesses) and _distance(before, np.array(_QUANTILES)) > 0.05 and far > 0.05:
        return "turned into ranks"
    changes = {
        "turned into logarithms": np.log1p(before) if before[0] >= 0 else before,
        "turned back from logarithms": np.expm1(before.clip(max=100)),
        f"multiplied by {factor:.2g}": before if 1 / 3 < factor < 3 else before * factor,
    }
    likely = (kind for kind, due in changes.items() if _distance(due, now) < min(0.25, far / 5))
    return next(likely, "") if far >= 0.5 else ""


def _is_unfilled(guesses: Floats, before: Floats, due: float) -> bool:
    """Zeros far from all other guesses, or far more of them than the model used to give."""
    others, zeros = np.abs(guesses[guesses != 0]), np.count_nonzero(guesses == 0)
    is_apart = before[0] > 0 and (not len(others) or others.min() > before[0] / 2)
    is_many = zeros > max(3 * due + 10, len(guesses) / 20) and len(np.unique(others)) > 20
    return bool((is_apart and before[0] > _width(before) / 50) or is_many)


def _span(quantiles: Floats) -> str:
    return " to ".join(
        f"{end:,.0f}" if abs(end) >= 1000 else f"{end:.3g}" for end in quantiles[[0, -1]]
    )
