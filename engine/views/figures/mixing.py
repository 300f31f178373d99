"""These figures show blending: errors that cancel, and the run's own mixes."""

import numpy as np

from ...run import BLEND
from ..markdown.findings import Findings
from ..theme import TERM_COLOURS, colour
from .drawn import model, worded
from .partners import drawn_partners
from .view import Arch, Cancel, Figure, Mixes

_TEXTS = 12


def cancel(found: Findings) -> Figure:
    draws = np.random.default_rng(3).normal(size=(_TEXTS, 2))
    errors = np.linalg.qr(draws - draws.mean(0))[0] * _TEXTS**0.5
    colours = TERM_COLOURS[0], TERM_COLOURS[1], colour(BLEND)
    drawing = Cancel([(a, b) for a, b in errors.round(4).tolist()], colours)
    return worded(drawing, found.voice, everywhere={"count": str(_TEXTS)})


def mixes(found: Findings) -> Figure:
    voice, test, arches = found.voice, found.test, []
    for each in drawn_partners(found):
        mix = each.mix
        curve = [test.pairs.accuracy(mix.guesses(test.rows, n)) for n in range(len(mix.curve))]
        ends = model(mix.first, voice), model(mix.second, voice)
        arches.append(Arch(*ends, curve, mix.peak, each.gain.value, each.is_clear, each.alike))
    gains = "; ".join(
        f"{a.first.name} + {a.second.name}: {voice.number(100 * a.gain)}" for a in arches
    )
    return worded(Mixes(arches, colour(BLEND)), voice, {"gains": gains})
