"""These figures show how well guesses order pairs: the cloud, the bells, bars, and mere luck."""

from dataclasses import replace

import numpy as np

from ...evaluation import phi
from ...evaluation.intervals import Z95, Interval
from ...evaluation.pairs import Pairs
from ...evaluation.sampling import sample_rows
from ...evaluation.shrinkage import fit_line
from ...run import BLEND
from ..markdown.findings import Findings, Lacking, has_sigma
from ..markdown.voice import Voice
from ..theme import colour
from .drawn import model, packed, say, worded
from .gap import bands_of
from .model_names import PUBLISHED, colour_of, described, plain_name
from .view import Bar, Bars, Bells, Cloud, Figure, Luck

_DOTS = 700
_TRIES, _TO_CHOOSE, _FRESH = 200, 50, 1000


def shrinks(found: Findings) -> bool:
    """Tell whether the guesses are shown to rank, and to be pulled toward the middle."""
    if not found.beats_a_coin():
        return False
    test = found.test
    line = fit_line(test.truth, found.guesses(BLEND))
    error = line.scatter / test.truth.std() / test.independent**0.5
    return line.slope + Z95 * error < 1


def cloud(found: Findings, of: str = BLEND) -> Figure:
    accuracy, scale, voice = found.accuracy(of).value, found.scale, found.voice
    truth, guesses = found.test.truth, found.guesses(of)
    centre, line = guesses.mean(), fit_line(truth, guesses)
    stretches = [
        (factor, float(np.abs(centre + factor * (guesses - centre) - truth).mean()))
        for factor in (np.arange(2, 31) / 10).tolist()
    ]
    rows = np.random.default_rng(0).permutation(len(truth))[:_DOTS]
    points = [(packed(truth[n], scale), packed(guesses[n], scale)) for n in rows]
    drawing = Cloud(
        points,
        found.run.extent(["target"]),
        (float(truth.mean()), float(centre)),
        line.slope,
        stretches,
        accuracy,
        model(of, voice),
    )
    return worded(
        drawing, voice, {"mae": voice.amount(line.mae), "accuracy": voice.percent(accuracy)}
    )


def bells(found: Findings, of: str = BLEND) -> Figure:
    """Draw two noisy guesses, at a gap that parts their bells but not wholly.

    If the test pairs cannot tell σ, the figure starts from a made-up one.
    """
    found.require_measurable()
    score = found.scores if of == BLEND else found.test.score(found.guesses(of))
    scale, voice, bands = found.scale, found.voice, bands_of(score)
    widest = bands[-1].gap
    sigma = score.sigma.value if has_sigma(score) else widest / 2
    gap = min(widest, scale.min_gap / 2 * max(1, round(2.4 * sigma / scale.min_gap)))
    values = {"sigma": voice.amount(sigma), "gap": voice.amount(gap)}
    chance = float(phi.curve(gap, sigma))
    values["chance"] = ">99%" if chance > 0.995 else voice.percent(chance, 0)
    drawing = Bells(sigma, has_sigma(score), gap, True, bands, model(of, voice))
    return worded(drawing, voice, values)


def overlap(found: Findings, of: str = BLEND) -> Figure:
    """Draw the bells alone, for a reader who has not met the formula yet."""
    figure = bells(found, of)
    assert isinstance(figure.drawing, Bells)
    return replace(figure, drawing=replace(figure.drawing, has_curve=False))


def accuracies(found: Findings, of: str = "", also: str = "", names: str = "") -> Figure:
    """Draw a bar for each model in `of`, or by default for each of the run's own models.

    The baselines in `also` are added if the run has them. `names` says what to call the models
    in `of`, with semicolons between.
    """
    run, voice = found.run, found.voice
    needed = of.split(",") if of else run.models
    called = dict(zip(needed, map(str.strip, names.split(";")), strict=False))
    bars = []
    for name in [*(each for each in also.split(",") if each in run.baselines), *needed]:
        accuracy = found.accuracy(name)
        if own := called.get(name):
            title = voice.name(own, own)
        else:
            title = voice.name(name, plain_name(name, run))
        bars.append(_bar(title, colour_of(name, run), accuracy, voice))
    return _bars(sorted(bars, key=lambda bar: -bar.value), voice)


def headline(found: Findings, models: list[str]) -> Figure:
    """Draw some of the run's own models, and under them the published recipe if the run has it."""
    run, voice, bars = found.run, found.voice, []
    published = [name for name in PUBLISHED if name in run.baselines]
    groups = {"This run's models": models, "The published recipe, trained again here": published}
    for title, names in groups.items():
        group = [
            _bar(described(name, run), colour_of(name, run), found.accuracy(name), voice)
            for name in sorted(names, key=lambda name: -found.accuracy(name).value)
        ]
        if published:
            group[0] = replace(group[0], title=title)
        bars += group
    return _bars(bars, voice)


def alike(found: Findings) -> Figure:
    """Draw the accuracy on all pairs, and on pairs that share a category or an era."""
    voice = found.voice
    rows = {say("alike.all", voice): found.accuracy(BLEND)}
    if found.within_a_category:
        rows[say("alike.category", voice)] = found.within_a_category
    for era, accuracy in found.within_eras.items():
        rows[say("alike.era", voice, range=voice.range(era))] = accuracy
    return _bars([_bar(name, colour(BLEND), each, voice) for name, each in rows.items()], voice)


def luck(found: Findings) -> Figure:
    """Draw models that guess at random. The best on a few texts is then tried on fresh ones."""
    found.require_measurable()
    rng, gap, voice = np.random.default_rng(0), found.scale.min_gap, found.voice
    few, many = sample_rows(found.test.rows, _TO_CHOOSE), sample_rows(found.tune.rows, _FRESH)
    both = [(Pairs.of(rows, gap), len(rows)) for rows in (few, many)]
    if not all(len(pairs) for pairs, _ in both):
        raise Lacking("there are too few pairs to choose on")
    tries = [[pairs.accuracy(rng.random(count)) for pairs, count in both] for _ in range(_TRIES)]
    scores = np.round(tries, 4)
    best, fresh = scores[scores[:, 0].argmax()]
    values = {
        "tries": str(_TRIES),
        "best": voice.percent(best, 0),
        "fresh": voice.percent(fresh, 0),
    }
    sizes = {"few": voice.count(len(few)), "many": voice.count(len(many))}
    return worded(Luck([(a, b) for a, b in scores.tolist()]), voice, values, sizes)


def _bar(name: str, hue: str, accuracy: Interval, voice: Voice) -> Bar:
    return Bar(name, hue, *accuracy, voice.percent(accuracy.value))


def _bars(bars: list[Bar], voice: Voice) -> Figure:
    summary = "; ".join(f"{bar.name}: {bar.shown}" for bar in bars)
    return worded(Bars(bars, 0.5, "accuracy"), voice, {"summary": summary})
