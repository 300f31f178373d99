"""A talk can ask for these figures. A maker's parameters after the findings are its options."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from ..figures import gap, graphs, live, ordering, terms
from ..figures.view import Figure
from ..markdown import Findings

Maker = Callable[..., Figure]


def _bells(found: Findings) -> Figure:
    """Draw the bells, but only with a fitted σ: on a slide, a made-up one would pass for real."""
    found.require_sigma()
    return ordering.bells(found)


def _gaps(found: Findings) -> Figure:
    found.require_sigma()
    return gap.of_models({found.run.leader: found.scores}, found.voice)


def _still(maker: Maker) -> Maker:
    """Make the figure without its controls and its sentence, since the slide has its own text."""

    @wraps(maker)
    def make(found: Findings, **options: str) -> Figure:
        return replace(maker(found, **options), is_still=True)

    return make


_CHARTS: dict[str, Maker] = {
    "chart.texts": graphs.texts,
    "chart.crossings": graphs.crossings,
    "chart.guesses": ordering.cloud,
    "chart.bells": _bells,
    "chart.gaps": _gaps,
    "chart.words": terms.strongest,
    "chart.trends": terms.trends,
    "chart.network": terms.network,
    "chart.errors": graphs.errors,
    "chart.accuracy": ordering.accuracies,
    "chart.sureness": graphs.sureness,
    "chart.alike": ordering.alike,
}
FIGURE_MAKERS = {name: _still(maker) for name, maker in _CHARTS.items()} | live.MAKERS
"""A talk has the charts, which stand still, and the story's figures with their controls."""
