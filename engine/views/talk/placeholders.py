"""The charts that a talk can ask for. Their parameters after the findings are their options."""

from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go

from ...explain.terms import WORD
from ...explain.words import Words
from ...run import BLEND
from ..figures import gap, lessons, scatter, uncertainty, words
from ..figures.base import Chart
from ..markdown import Findings, Lacking
from ..theme import colour


def _counts(found: Findings) -> Words:
    if not found.run.words or not found.run.words.trending():
        raise Lacking("the run has no counts of words")
    return found.run.words


def _strongest(found: Findings) -> Chart:
    if (facts := _counts(found).strongest(WORD, 4)).empty:
        raise Lacking("the run has no weights of words")
    return words.strongest(facts, found.scale)


def _trends(found: Findings) -> Chart:
    counts = _counts(found)
    return words.use_by_year(counts, found.scale, counts.trending(), own_scale=True, bands=False)


def _crossings(found: Findings) -> Chart:
    """Of twenty random draws, the one whose share of wrong pairs is the most typical."""
    papers, rng = found.test.papers, np.random.default_rng(0)
    ends = papers[["target", BLEND]].to_numpy()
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
    return lessons.crossings(papers.iloc[typical], found.run)


def _guesses(found: Findings, of: str = BLEND) -> Chart:
    accuracy, dot = found.accuracy(of), colour(of, found.run)
    return scatter.predicted_against_true(
        found.test.papers, found.guesses(of), accuracy, dot, found.run
    )


def _bells(found: Findings) -> Chart:
    """At the multiple of the smallest gap that shows both bells, and their overlap."""
    apart = found.scale.min_gap * max(1, round(1.5 * found.sigma / found.scale.min_gap))
    chart = gap.overlap(found.sigma, apart, 3.6 * found.sigma, found.scale)
    spec = chart.figure.to_plotly_json()  # the page's version leaves room for a slider to change σ
    spec["layout"]["yaxis"]["range"] = [0, 1.35 * chart.data["older_density"].max()]
    return Chart(go.Figure(spec), chart.takeaway.replace("your σ", "σ"), chart.data)


def _gaps(found: Findings) -> Chart:
    return gap.all_models({found.run.leader: found.fitted}, found.run)


def _network(found: Findings, text: str = "Each word sees all the others") -> Chart:
    return lessons.network(text.split()[:12] or ["…"], found.scale)


def _accuracies(found: Findings, of: str = "", also: str = "") -> Chart:
    """`of` are needed; of `also`, those that the run has. By default, the run's own models."""
    names = [name for name in also.split(",") if name in found.run.baselines]
    names += of.split(",") if of else found.run.models
    bars = dict(sorted(((n, found.accuracy(n)) for n in names), key=lambda bar: -bar[1].value))
    return lessons.accuracy_bars(bars, [found.run.label(name) for name in bars], found.run)


def _alike(found: Findings) -> Chart:
    bars = {BLEND: found.accuracy(BLEND)} | found.alike
    return lessons.accuracy_bars(bars, ["All pairs", *found.alike], found.run)


CHARTS: dict[str, Callable[..., Chart]] = {
    "chart.texts": lambda found: lessons.papers_by_year(found.test.papers, found.scale),
    "chart.crossings": _crossings,
    "chart.guesses": _guesses,
    "chart.bells": _bells,
    "chart.gaps": _gaps,
    "chart.words": _strongest,
    "chart.trends": _trends,
    "chart.network": _network,
    "chart.errors": lambda found: scatter.errors_against_errors(
        found.tune.papers, found.mix.first, found.mix.second, found.run
    ),
    "chart.accuracy": _accuracies,
    "chart.sureness": lambda found: uncertainty.reliability(found.reliability),
    "chart.alike": _alike,
}
