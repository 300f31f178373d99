"""The charts that a talk can ask for. Their parameters after the findings are their options."""

from collections.abc import Callable

import numpy as np

from ...explain.term_counts import Words
from ...explain.terms import WORD
from ...run import BLEND
from ..figures import gap, lessons, live, scatter, term_charts, uncertainty
from ..figures.base import Chart
from ..figures.drawn import Drawn
from ..markdown import Findings, Lacking


def _counts(found: Findings) -> Words:
    if not found.run.words or not found.run.words.trending():
        raise Lacking("the run has no counts of words")
    return found.run.words


def _strongest(found: Findings) -> Chart:
    if (facts := _counts(found).strongest(WORD, 4)).empty:
        raise Lacking("the run has no weights of words")
    return term_charts.strongest(facts, found.scale)


def _trends(found: Findings) -> Chart:
    counts = _counts(found)
    return term_charts.use_by_year(
        counts, found.scale, counts.trending(), own_scale=True, bands=False
    )


def _crossings(found: Findings) -> Chart:
    """Of twenty random draws, the one whose share of wrong pairs is the most typical."""
    table, rng = found.test.rows, np.random.default_rng(0)
    ends = table[["target", BLEND]].to_numpy()
    wrong = 1 - found.test.pairs.accuracy(ends[:, 1])

    def draw() -> list[int]:
        rows: list[int] = []
        for row in rng.permutation(len(ends))[:100]:
            if len(rows) < 8 and all(abs(ends[row, 0] - ends[rows, 0]) >= found.scale.min_gap):
                rows.append(row)
        return rows

    if not (draws := [rows for _ in range(20) if len(rows := draw()) > 2]):
        raise Lacking("too few test texts lie far enough apart")
    typical = min(draws, key=lambda r: abs(np.mean(lessons.crossed_pairs(ends[r])) - wrong))
    return lessons.crossings(table.iloc[typical], found.run)


def _bells(found: Findings) -> Drawn:
    """With no slider to say so, a σ that is only a start would pass for the model's."""
    _ = found.fitted
    return live.LIVE["figure.bells"](found)


def _gaps(found: Findings) -> Chart:
    return gap.all_models({found.run.leader: found.fitted}, found.run)


def _network(found: Findings, text: str = "Each word sees all the others") -> Chart:
    return lessons.network(text.split()[:12] or ["…"], found.scale)


CHARTS: dict[str, Callable[..., Chart]] = {
    "chart.texts": lambda found: lessons.papers_by_year(found.test.rows, found.scale),
    "chart.crossings": _crossings,
    "chart.gaps": _gaps,
    "chart.words": _strongest,
    "chart.trends": _trends,
    "chart.network": _network,
    "chart.errors": lambda found: scatter.errors_against_errors(
        found.tune.rows, found.mix.first, found.mix.second, found.run
    ),
    "chart.sureness": lambda found: uncertainty.reliability(found.reliability),
}
LIVE = live.LIVE | {
    "chart.guesses": live.LIVE["figure.cloud"],
    "chart.bells": _bells,
    "chart.accuracy": live.LIVE["figure.bars"],
    "chart.alike": live.LIVE["figure.alike"],
}
"""The story's figures. Under a chart's name, one comes without its buttons and its sentence."""
