"""Live figures of how well guesses order pairs: the cloud, the bells, bars, and mere luck."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ...evaluation import phi
from ...evaluation.intervals import Z95, Interval
from ...evaluation.pairs import Pairs
from ...evaluation.sampling import sample_rows
from ...evaluation.shrinkage import fit_line
from ...run import BLEND
from ..markdown.findings import Findings, Lacking
from ..theme import colour
from ..wording import percent
from .drawn import Drawn, model, packed
from .gap import has_sigma
from .names import PUBLISHED, colour_of, described, plain_name
from .view import Band, Bar, Bars, Bells, Cloud, Luck

_DOTS = 700
_TRIES, _TO_CHOOSE, _FRESH = 200, 50, 1000


def shrinks(found: Findings) -> bool:
    """Whether the guesses are shown to rank, and to be pulled toward the middle."""
    if not found.beats_a_coin():
        return False
    test = found.test
    line = fit_line(test.truth, found.guesses(BLEND))
    error = line.scatter / test.truth.std() / test.independent**0.5
    return line.slope + Z95 * error < 1


def cloud(found: Findings, of: str = BLEND) -> Drawn:
    accuracy, scale = found.accuracy(of).value, found.scale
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
        model(of, found.run),
    )
    return Drawn(drawing, scale, {"mae": scale.number(line.mae), "accuracy": percent(accuracy)})


def bells(found: Findings, of: str = BLEND) -> Drawn:
    """It starts at a gap that parts the bells, but not wholly. An open σ starts anywhere."""
    found.accuracy(of)
    score = found.scores if of == BLEND else found.test.score(found.guesses(of))
    bands = [
        Band(row["gap"], int(row["pairs"]), row["accuracy"], row["low"], row["high"])
        for row in score.by_gap.to_dict("records")
    ]
    scale, widest = found.scale, bands[-1].gap
    sigma = score.sigma.value if has_sigma(score) else widest / 2
    gap = min(widest, scale.min_gap / 2 * max(1, round(2.4 * sigma / scale.min_gap)))
    values = {"sigma": scale.number(sigma), "gap": scale.number(gap)}
    chance = float(phi.curve(gap, sigma))
    values["chance"] = ">99%" if chance > 0.995 else percent(chance, 0)
    drawing = Bells(sigma, has_sigma(score), gap, True, bands, model(of, found.run))
    return Drawn(drawing, scale, values)


def overlap(found: Findings, of: str = BLEND) -> Drawn:
    """The bells alone, for a reader who has not met the formula yet."""
    drawn = bells(found, of)
    return replace(drawn, drawing=replace(drawn.drawing, has_curve=False))


def accuracies(found: Findings, of: str = "", also: str = "", names: str = "") -> Drawn:
    """`of` are needed; of `also`, those that the run has. By default, the run's own models.

    `names` are what to call those of `of`, with semicolons between.
    """
    run, needed = found.run, of.split(",") if of else found.run.models
    called = dict(zip(needed, map(str.strip, names.split(";")), strict=False))
    bars = [
        _bar(called.get(name) or plain_name(name, run), colour_of(name, run), found.accuracy(name))
        for name in [*filter(run.baselines.__contains__, also.split(",")), *needed]
    ]
    return _bars(found, sorted(bars, key=lambda bar: -bar.value))


def headline(found: Findings, models: list[str]) -> Drawn:
    """Some of the run's own models, and under them the published recipe if the run has it."""
    run, bars = found.run, []
    published = [name for name in PUBLISHED if name in run.baselines]
    groups = {"This run's models": models, "The published recipe, trained again here": published}
    for title, names in groups.items():
        for n, name in enumerate(sorted(names, key=lambda name: -found.accuracy(name).value)):
            bar = _bar(described(name, run), colour_of(name, run), found.accuracy(name))
            bars.append(replace(bar, title=title * (n == 0 and bool(published))))
    return _bars(found, bars)


def alike(found: Findings) -> Drawn:
    rows: Mapping[str, Interval] = {"All pairs": found.accuracy(BLEND)} | found.alike
    return _bars(found, [_bar(name, colour(BLEND), each) for name, each in rows.items()])


def luck(found: Findings) -> Drawn:
    """Models that never read a text: the best of them on a few labels, held against others."""
    found.accuracy(BLEND)
    rng, gap = np.random.default_rng(0), found.scale.min_gap
    few, many = sample_rows(found.test.rows, _TO_CHOOSE), sample_rows(found.tune.rows, _FRESH)
    both = [(Pairs.of(rows, gap), len(rows)) for rows in (few, many)]
    if not all(len(pairs) for pairs, _ in both):
        raise Lacking("there are too few pairs to choose on")
    scores = np.array([[p.accuracy(rng.random(n)) for p, n in both] for _ in range(_TRIES)]).round(
        4
    )
    best, fresh = scores[scores[:, 0].argmax()]
    values = {"tries": str(_TRIES), "best": percent(best, 0), "fresh": percent(fresh, 0)}
    sizes = {"few": f"{len(few):,}", "many": f"{len(many):,}"}
    return Drawn(Luck([(a, b) for a, b in scores.tolist()]), found.scale, values, sizes)


def _bar(name: str, dot: str, accuracy: Interval) -> Bar:
    return Bar(name, dot, *accuracy, percent(accuracy.value))


def _bars(found: Findings, bars: list[Bar]) -> Drawn:
    summary = "; ".join(f"{bar.name}: {bar.shown}" for bar in bars)
    return Drawn(Bars(bars, 0.5, "accuracy"), found.scale, {"summary": summary})
