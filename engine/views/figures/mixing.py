"""Figures of blending: errors that cancel, and the run's own mixes."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from ...evaluation import blending
from ...evaluation.intervals import Jackknife
from ...run import BLEND
from ..markdown.findings import Findings, Lacking, Mix
from ..theme import TERM_COLOURS, colour
from .drawn import model, worded
from .view import Arch, Cancel, Figure, Mixes

_TEXTS = 12


@dataclass(frozen=True)
class Partners:
    """Two models on `test`, and their mix that is best on `tune`."""

    mix: Mix
    gain: Jackknife
    """The accuracy that the mix gains over the better of the two."""
    is_clear: bool
    alike: float
    """The correlation of their errors, less the shrinkage that both share."""


@lru_cache(8)
def partners(found: Findings, first: str, second: str) -> Partners:
    ends = [found.guesses(first), found.guesses(second)]
    if not found.measurable or not len(found.tune.pairs):
        raise Lacking("a mix needs texts to measure it on")
    test, tune = found.test, found.tune
    curve = blending.weight_curve(tune.pairs, tune.rows, {first: 1, second: 1}, second)
    mix = Mix(first, second, curve)
    mixed = mix.guesses(test.rows, mix.peak)
    gain = test.pairs.jackknife(mixed) - test.pairs.jackknife(max(ends, key=test.pairs.accuracy))
    errors = blending.residuals(test.truth, test.rows[[first, second]])
    is_clear = found.beats_a_coin() and all(found.beats(mixed, end) for end in ends)
    return Partners(mix, gain, is_clear, float(errors.corr().fillna(0).to_numpy()[0, 1]))


def best_partners(found: Findings) -> list[Partners]:
    """Each two of the three models that are best on `tune`, from the largest gain there down."""
    daters, tune = found.run.daters, found.tune
    if len(daters) < 2:
        raise Lacking("a mix needs two models")
    best = sorted(daters, key=lambda name: -tune.pairs.accuracy(tune.rows[name]))[:3]
    twos = combinations([name for name in daters if name in best], 2)
    return sorted((partners(found, *two) for two in twos), key=lambda each: -each.mix.gain)


def cancel(found: Findings) -> Figure:
    draws = np.random.default_rng(3).normal(size=(_TEXTS, 2))
    errors = np.linalg.qr(draws - draws.mean(0))[0] * _TEXTS**0.5
    colours = TERM_COLOURS[0], TERM_COLOURS[1], colour(BLEND)
    drawing = Cancel([(a, b) for a, b in errors.round(4).tolist()], colours)
    return worded(drawing, found.voice, everywhere={"count": str(_TEXTS)})


def mixes(found: Findings) -> Figure:
    voice, test, arches = found.voice, found.test, []
    for each in best_partners(found):
        mix = each.mix
        curve = [test.pairs.accuracy(mix.guesses(test.rows, n)) for n in range(len(mix.curve))]
        ends = model(mix.first, voice), model(mix.second, voice)
        arches.append(Arch(*ends, curve, mix.peak, each.gain.value, each.is_clear, each.alike))
    gains = "; ".join(
        f"{a.first.name} + {a.second.name}: {voice.number(100 * a.gain)}" for a in arches
    )
    return worded(Mixes(arches, colour(BLEND)), voice, {"gains": gains})
