"""The model that a player faces, and how good it is on the deck in play."""

from engine.evaluation.blending import Weights
from engine.evaluation.intervals import Interval
from engine.evaluation.pairs import Pairs
from engine.quiz.dealing import Settings
from engine.quiz.themes import PLAIN, by_opening, is_twisted, members
from engine.run import BLEND, Run
from engine.views.wording import percent, percent_range

from .. import loaders
from .parts import paragraph

_FEWEST_TEXTS = 30


@loaders.per_run
def with_weights(run: Run, weights: Weights) -> Run:
    return run if weights == run.weights else run.stored.with_blend(weights)


def strength(model: Run, settings: Settings) -> str:
    """HTML. Nothing for pairs that were picked by the model's answers, or for a handful."""
    if is_twisted(settings.deck) or not (found := _accuracy(model, settings.deck)):
        return ""
    count, accuracy = found
    which = "easy-to-read " * (settings.deck == PLAIN)
    reading = " when it has their text" * model.source.is_remote
    return paragraph(
        f"On all pairs of this deck's {count:,} {which}{model.scale.items}, which it never saw in "
        f"training, the model is right {percent(accuracy.value, 0)} of the time{reading} "
        f"(95% interval {percent_range(accuracy)}). A coin gets half.",
        "aside",
    )


@loaders.per_run
def _accuracy(model: Run, theme: str) -> tuple[int, Interval] | None:
    papers = by_opening(model)[members(model, theme)]
    if len(papers) < _FEWEST_TEXTS:
        return None
    pairs = Pairs.of(papers, model.scale.min_gap)
    return len(papers), pairs.jackknife(papers[BLEND].to_numpy()).interval(0, 1)
