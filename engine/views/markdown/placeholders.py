"""Every kind of file can ask a run for these figures and claims by name.

Each is a function of the findings, and its other parameters are the placeholder's options.
"""

from collections.abc import Callable

from ...run import BLEND
from ..wording import mix, percent_range, two_texts
from .findings import Findings, Lacking


def _training_texts(found: Findings) -> str:
    manifest = found.run.manifest
    counts = manifest["corpus"]["papers"]
    more = manifest["more"]["papers"] if "more" in manifest else 0
    if not (total := counts.get("train", 0) + counts.get("extra", 0) + more):
        raise Lacking("the run does not know what its models learned from")
    return found.voice.count(total)


def _name(found: Findings, of: str = BLEND) -> str:
    found.require(of)
    return found.voice.name(of)


def _accuracy(found: Findings, of: str = BLEND) -> str:
    return found.voice.percent(found.accuracy(of).value)


def _interval(found: Findings, of: str = BLEND) -> str:
    return found.voice.numeral(percent_range(found.accuracy(of)))


def _beats_a_coin(found: Findings, of: str = BLEND) -> bool:
    return found.beats_a_coin(of)


def _min_gap(found: Findings) -> str:
    gap, voice = found.scale.min_gap, found.voice
    return f"{voice.numeral(f'{gap:g}')} {voice.one_unit if gap == 1 else voice.unit}"


def _peak(found: Findings) -> str:
    share = found.mix.curve["share"].iloc[found.mix.peak]
    return mix({found.mix.first: 1 - share, found.mix.second: share}, found.voice.name)


def prose(found: Findings, key: str, english: str) -> str:
    """Say sentences that the run brings along. A file translates them whole, as `run.KEY`."""
    return found.voice.word(f"run.{key}", found.voice.numeral(english))


FIGURES: dict[str, Callable[..., str]] = {
    "item": lambda found: found.voice.item,
    "items": lambda found: found.voice.items,
    "two_texts": lambda found: prose(found, "two_texts", two_texts(found.run)),
    "quantity": lambda found: found.voice.quantity,
    "unit": lambda found: found.voice.unit,
    "comparative": lambda found: found.voice.comparative,
    "range": lambda found: found.voice.range(found.run.known_range),
    "test_range": lambda found: found.voice.range(found.range_of(found.test.rows)),
    "min_gap": _min_gap,
    "training_texts": _training_texts,
    "test_texts": lambda found: found.voice.count(len(found.test.rows)),
    "test_groups": lambda found: found.voice.count(found.test.independent),
    "test_pairs": lambda found: found.voice.count(len(found.test.pairs)),
    "name": _name,
    "accuracy": _accuracy,
    "interval": _interval,
    "weights": lambda found: mix(found.run.weights, found.voice.name),
    "sigma": lambda found: found.voice.amount(found.sigma),
    "misfit": lambda found: found.voice.number(100 * found.misfit),
    "mae": lambda found: found.voice.amount(found.scores.line.mae),
    "rmse": lambda found: found.voice.amount(found.scores.line.rmse),
    "slope": lambda found: found.voice.number(found.scores.line.slope, 2),
    "peak": _peak,
    "says": lambda found: found.voice.percent(found.sure_band["confidence"], 0),
    "is_right": lambda found: found.voice.percent(found.sure_band["accuracy"], 0),
    "cautions": lambda found: prose(found, "cautions", " ".join(found.run.manifest["notes"])),
    "limits": lambda found: prose(found, "limits", found.run.source.limits),
}
CLAIMS: dict[str, Callable[..., bool]] = {
    "has": lambda found, dater: dater in found.run.trained,
    "beats_a_coin": _beats_a_coin,
    "beats": lambda found, of, over: found.beats(found.guesses(of), found.guesses(over)),
    "curve_fits": lambda found: found.curve_fits,
    "mix_wins": lambda found: found.mix_wins,
    "alike_is_harder": lambda found: found.alike_is_harder,
    "measurable": lambda found: found.measurable,
    "few_groups": lambda found: found.few_groups,
}
