"""These figures of the talk show words: their weights, their use along the scale, and a network."""

from ...explain.term_counts import Words
from ...explain.terms import WORD
from ...run import BLEND
from ..markdown.findings import Findings, Lacking
from ..theme import TERM_COLOURS, colour
from .drawn import packed, say, worded
from .graphs import scale_title
from .view import Axis, Figure, Graph, Network, Pushes, Series

_EACH_WAY = 4
_MOST_IN_A_NETWORK = 12


def strongest(found: Findings) -> Figure:
    """Draw the words that move a guess furthest, in each direction."""
    scale, voice = found.scale, found.voice
    pushes = _counts(found).strongest(WORD, _EACH_WAY)["push"]
    if pushes.empty:
        raise Lacking("the run has no weights of words")
    terms = [(voice.term(str(term)), packed(push, scale)) for term, push in pushes.items()]
    more_digits = 1 if abs(pushes.iloc[0]) < scale.min_gap / 10 else 0
    values = {
        "first": terms[0][0],
        "back": voice.amount(pushes.iloc[0], more_digits),
        "last": terms[-1][0],
        "on": voice.amount(pushes.iloc[-1], more_digits),
    }
    return worded(Pushes(terms), voice, values, name="words")


def trends(found: Findings) -> Figure:
    """Draw the use of three words along the scale, each as a share of its own peak."""
    counts, scale, voice = _counts(found), found.scale, found.voice
    series, examples = [], []
    for term, hue in zip(counts.trending(), TERM_COLOURS, strict=False):
        curve = counts.curve(term)
        shares = (curve["trend"] / curve["trend"].max()).round(3)
        points = list(zip(curve["year"].tolist(), shares.tolist(), strict=True))
        series.append(Series("line", hue, points, voice.term(term)))
        mean = voice.date(scale.point(counts.facts["date"][term]))
        examples.append(say("trends.example", voice, term=voice.term(term), mean=mean))
    title = voice.date("Year") if scale.is_date else scale_title(voice)
    x = Axis(title, (points[0][0], points[-1][0]), "place")
    y = Axis(say("trends.y", voice), (0, 1), "percent")
    return worded(Graph(x, y, series), voice, {"examples": ", ".join(examples)}, name="trends")


def network(found: Findings, text: str = "Each word sees all the others") -> Figure:
    """Sketch a transformer: words, layers in which each sees all others, and one number."""
    voice = found.voice
    words = [voice.term(word) for word in text.split()[:_MOST_IN_A_NETWORK]] or ["…"]
    return worded(Network(words, voice.quantity, colour(BLEND)), voice)


def _counts(found: Findings) -> Words:
    if not found.run.words or not found.run.words.trending():
        raise Lacking("the run has no counts of words")
    return found.run.words
