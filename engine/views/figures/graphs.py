"""Draw the talk's plain graphs: lines, dots and columns between two axes, with nothing to move."""

from itertools import combinations

import numpy as np
import pandas as pd

from ...evaluation.blending import residuals
from ...evaluation.calibration import calibration_error
from ...evaluation.intervals import Floats
from ...run import BLEND
from ..markdown.findings import Findings, Lacking
from ..markdown.voice import Voice
from ..theme import NEUTRAL, colour
from .drawn import packed, say, worded
from .view import Axis, Figure, Graph, Series

_DRAWS, _TEXTS_A_DRAW, _LOOKED_AT = 20, 8, 100
_MOST_DOTS = 900
_VAGUE = 0.1  # the length of a whisker that hides whether a dot is on the line


def scale_title(voice: Voice) -> str:
    """Write the title of an axis along the run's own scale, such as "Submission date"."""
    return voice.word("run.axis", voice.scale.quantity.capitalize())


def texts(found: Findings) -> Figure:
    """Draw how many test texts there are in each bin of the scale."""
    rows, scale, voice = found.test.rows, found.scale, found.voice
    counts = pd.Series(scale.bins(rows["target"])).value_counts().sort_index()
    middles = ((counts.index.to_numpy() + scale.middle) * scale.step).tolist()
    columns = Series("columns", colour(BLEND), list(zip(middles, counts.tolist(), strict=True)))
    x = Axis(
        scale_title(voice), (middles[0] - scale.step / 2, middles[-1] + scale.step / 2), "place"
    )
    y = Axis(say("texts.y", voice), (0, int(counts.max())), "number")
    values = {"count": voice.count(len(rows)), "range": voice.range(found.range_of(rows))}
    return worded(Graph(x, y, [columns]), voice, values, name="texts")


def crossings(found: Findings) -> Figure:
    """Draw a few texts, each as a line from its truth down to its guess."""
    scale, voice, ends = found.scale, found.voice, _typical_draw(found)
    lines = [
        Series("linked", colour(BLEND), [(packed(truth, scale), 1), (packed(guess, scale), 0)])
        for truth, guess in ends
    ]
    low, high = found.run.extent(["target"])
    x = Axis("", (min(low, float(ends.min())), max(high, float(ends.max()))), "place")
    rows = [(1.0, say("crossings.truth", voice)), (0.0, say("crossings.guess", voice))]
    crossed = _crossed(ends)
    values = {"guesses": str(len(ends)), "pairs": str(len(crossed)), "wrong": str(sum(crossed))}
    drawing = Graph(x, Axis("", (-0.12, 1.05), "number", rows), lines)
    return worded(drawing, voice, values, name="crossings")


def _crossed(ends: Floats) -> list[bool]:
    """Tell whether each pair comes out wrong, from rows of a truth and a guess."""
    return [bool(np.prod(one - other) < 0) for one, other in combinations(ends, 2)]


def _typical_draw(found: Findings) -> Floats:
    """Draw texts at random several times, and keep the draw with a typical share of wrong pairs."""
    ends, rng = found.test.rows[["target", BLEND]].to_numpy(), np.random.default_rng(0)
    wrong = 1 - found.test.pairs.accuracy(ends[:, 1])

    def draw() -> Floats:
        rows: list[int] = []
        for row in rng.permutation(len(ends))[:_LOOKED_AT]:
            is_apart = all(abs(ends[row, 0] - ends[rows, 0]) >= found.scale.min_gap)
            if is_apart and len(rows) < _TEXTS_A_DRAW:
                rows.append(row)
        return ends[rows]

    draws = [each for each in (draw() for _ in range(_DRAWS)) if len(each) > 2]
    if not draws:
        raise Lacking("too few test texts lie far enough apart")
    return min(draws, key=lambda each: abs(np.mean(_crossed(each)) - wrong))


def errors(found: Findings) -> Figure:
    """Draw the errors of the slider's two daters against each other, on `test`."""
    rows, scale, voice = found.test.rows, found.scale, found.voice
    names = [found.mix.first, found.mix.second]
    truth = rows["target"].to_numpy()
    own, raw = residuals(truth, rows[names]), rows[names].sub(truth, axis=0)
    shown = own.sample(min(_MOST_DOTS, len(own)), random_state=0).to_numpy()
    reach = 1.05 * float(np.abs(shown).max())
    x, y = (
        Axis(say("errors.axis", voice, name=voice.name(name)), (-reach, reach), "number")
        for name in names
    )
    series = [
        Series("cloud", NEUTRAL, [(packed(a, scale), packed(b, scale)) for a, b in shown]),
        Series("dashed", NEUTRAL, [(-reach, -reach), (reach, reach)], say("errors.same", voice)),
    ]
    values = {
        slot: voice.number(table.corr().fillna(0).to_numpy()[0, 1], 2)
        for slot, table in (("raw", raw), ("own", own))
    }
    return worded(Graph(x, y, series), voice, values, name="errors")


def sureness(found: Findings) -> Figure:
    """Draw how sure the blend says it is, against how often it is right."""
    bands, voice = found.reliability, found.voice
    points = list(zip(bands["confidence"], bands["accuracy"], strict=True))
    whiskers = list(zip(bands["low"], bands["high"], strict=True))
    series = [
        Series("dashed", NEUTRAL, [(0.5, 0.5), (1, 1)], say("sureness.honest", voice)),
        Series("dots", colour(BLEND), points, whiskers=whiskers),
    ]
    x = Axis(say("sureness.x", voice), (0.48, 1.01), "percent")
    y = Axis(say("sureness.y", voice), (min(0.48, bands["low"].min()), 1), "percent")
    values = {"summary": sureness_in_words(bands, voice)}
    return worded(Graph(x, y, series), voice, values, name="sureness")


def sureness_in_words(bands: pd.DataFrame, voice: Voice) -> str:
    words = say("sureness.differ", voice, points=voice.number(100 * calibration_error(bands)))
    if (bands["high"] - bands["low"]).median() > _VAGUE:
        words += f" {say('sureness.vague', voice)}"
    return words
