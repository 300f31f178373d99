"""Measure what two models gain from each other, as figures and claims for a story or a talk."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from ...evaluation import blending
from ...evaluation.intervals import Jackknife
from ..markdown.findings import Findings, Lacking, Mix

_MOST_PANELS = 3
_AS_ALIKE = 0.05  # two correlations that differ by less count as about equal
_FAR_AHEAD = 2  # times the lead of the nearer model
_LOPSIDED = 3  # a lead of this many times the gain of a mix dwarfs that gain


@dataclass(frozen=True)
class Partners:
    """Partners are two models on `test`, with their mix that is best on `tune`."""

    mix: Mix
    gain: Jackknife
    """The mix gains this much accuracy over the better of the two."""
    is_clear: bool
    """A gain is clear if the mix beats both models by more than luck."""
    alike: float
    """The models' errors have this correlation, less the shrinkage that both share."""


@lru_cache(8)
def _measured(found: Findings, first: str, second: str) -> Partners:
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


def drawn_partners(found: Findings) -> list[Partners]:
    """List the pairs of models in the figure of mixes. The largest gain on `tune` comes first.

    Up to three models are each paired with each. Of more, the best is paired with the next three,
    so that the panels differ in the partner alone.
    """
    daters = found.run.daters
    if len(daters) < 2:
        raise Lacking("a mix needs two models")
    twos = list(combinations(daters, 2))
    if len(twos) > _MOST_PANELS:
        best, *others = found.by_strength
        twos = [(best, other) for other in others[:_MOST_PANELS]]
    return sorted((_measured(found, *two) for two in twos), key=lambda each: -each.mix.gain)


def partners(found: Findings, one: str, other: str) -> Partners:
    """Give two models in the order that the figure has them, since that decides a tie on `tune`."""
    for drawn in drawn_partners(found):
        if {drawn.mix.first, drawn.mix.second} == {one, other}:
            return drawn
    return _measured(found, one, other)


def _gain(found: Findings, of: str, plus: str) -> str:
    return found.voice.number(100 * partners(found, of, plus).gain.value)


def _alike(found: Findings, of: str, plus: str) -> str:
    return found.voice.number(partners(found, of, plus).alike, 2)


def _lead(found: Findings, of: str, over: str) -> str:
    return found.voice.number(100 * (found.accuracy(of).value - found.accuracy(over).value))


def _only_right(found: Findings, of: str, over: str) -> str:
    found.require_measurable()
    older, _ = found.test.only_right(found.guesses(of), found.guesses(over))
    return found.voice.percent(len(older) / len(found.test.sampled[0]), 0)


def _share_rescued(found: Findings, of: str, over: str) -> float:
    """Measure which share of the test pairs that `over` gets wrong `of` gets right."""
    found.require_measurable()
    all_wrong, _ = found.test.only_right(found.test.truth, found.guesses(over))
    if not len(all_wrong):
        raise Lacking(f"'{over}' gets no test pair wrong")
    rescued, _ = found.test.only_right(found.guesses(of), found.guesses(over))
    return len(rescued) / len(all_wrong)


def _rescues(found: Findings, of: str, over: str) -> str:
    return found.voice.percent(_share_rescued(found, of, over), 0)


def _a_mix_wins(found: Findings) -> bool:
    return any(each.is_clear for each in drawn_partners(found))


def _lifts(found: Findings, of: str, plus: str) -> bool:
    """Tell whether `of` is clearly weaker than `plus`, and their mix still clearly beats both."""
    is_weaker = found.beats(found.guesses(plus), found.guesses(of))
    return is_weaker and partners(found, of, plus).is_clear


def _differs_more(found: Findings, of: str, than: str, plus: str) -> bool:
    """Tell whether `of` is a clearly better partner for `plus` than `than`, as it errs otherwise.

    Its errors are less like those of `plus`, and it gets more of the pairs right that `plus` gets
    wrong. Alone it is not clearly better than `than`.
    """
    different, similar = partners(found, of, plus), partners(found, than, plus)
    return (
        (different.gain - similar.gain).interval().low > 0
        and different.alike < similar.alike - _AS_ALIKE
        and _share_rescued(found, of, plus) > _share_rescued(found, than, plus)
        and not found.beats(found.guesses(of), found.guesses(than))
    )


def _weak_partner(found: Findings, of: str, near: str, far: str) -> bool:
    """Tell whether `of` errs as differently from both, but gains less with the one far ahead."""
    equals, unequals = partners(found, near, of), partners(found, far, of)
    gaps = [abs(found.accuracy(n).value - found.accuracy(of).value) for n in (near, far)]
    return (
        equals.is_clear
        and abs(equals.alike - unequals.alike) < _AS_ALIKE
        and (equals.gain - unequals.gain).interval().low > 0
        and found.beats(found.guesses(far), found.guesses(of))
        and gaps[1] > _FAR_AHEAD * gaps[0]
    )


def _twins(found: Findings, of: str, plus: str) -> bool:
    """Tell whether this pair's errors are the most alike in the figure, and it shows no gain."""
    pair, drawn = partners(found, of, plus), drawn_partners(found)
    return len(drawn) > 1 and pair is max(drawn, key=lambda p: p.alike) and not pair.is_clear


def _lopsided(found: Findings) -> bool:
    """Tell whether in every pair of the figure, one model leads by far more than the mix gains."""

    def is_so(pair: Partners) -> bool:
        worse, better = sorted((pair.mix.first, pair.mix.second), key=found.accuracy)
        lead = found.accuracy(better).value - found.accuracy(worse).value
        is_ahead = found.beats(found.guesses(better), found.guesses(worse))
        return is_ahead and lead > _LOPSIDED * pair.gain.value

    return all(map(is_so, drawn_partners(found)))


def _is_drawn(found: Findings, of: str, plus: str) -> bool:
    return any({each.mix.first, each.mix.second} == {of, plus} for each in drawn_partners(found))


FIGURES: dict[str, Callable[..., str]] = {
    "gain": _gain,
    "alike": _alike,
    "lead": _lead,
    "only_right": _only_right,
    "rescues": _rescues,
}
CLAIMS: dict[str, Callable[..., bool]] = {
    "a_mix_wins": _a_mix_wins,
    "mix_is_drawn": _is_drawn,
    "lifts": _lifts,
    "differs_more": _differs_more,
    "weak_partner": _weak_partner,
    "twins": _twins,
    "lopsided": _lopsided,
}
