"""The quiz's charts."""

import pandas as pd

from engine.daters import label
from engine.quiz.dealing import gap_range
from engine.quiz.game import PLAYER, Game
from engine.run import BLEND
from engine.scale import Scale

from ..theme import NEUTRAL, SIDES, colour
from .base import Chart, axis, dots, figure, line


def timeline(game: Game, limits: tuple[float, float], scale: Scale) -> Chart:
    """The current round: a row for the truth and for each model, with cards A and B on it."""
    played = game.rounds[game.current]
    guesses, right = played.guesses(game.weights), played.right(game.weights)
    rows = {"truth": (played.cards[0].target, played.cards[1].target)} | guesses
    names = ["<b>Truth</b>"] + [f"{label(name)} {'✓' if right[name] else '✗'}" for name in guesses]
    traces = []
    for row, (name, dates) in enumerate(rows.items()):
        heights = (
            (row - 0.17, row + 0.17) if abs(dates[1] - dates[0]) < scale.min_gap else (row, row)
        )
        marker = {"color": colour(name), "size": 22, "symbol": ["circle", "square"]}
        letters = {"text": SIDES, "textfont": {"color": "white", "size": 13, "weight": 700}}
        traces += [
            line(dates, heights, colour(name), 3),
            dots(
                dates,
                heights,
                marker,
                f"%{{text}}: %{{x:.{scale.digits}f}}",
                mode="markers+text",
                **letters,
            ),
        ]
    everything = [date for dates in rows.values() for date in dates]
    room = (limits[1] - limits[0]) / 27
    x_limits = (min(limits[0], *everything) - room, max(limits[1], *everything) + room)
    x = axis(f"{scale.quantity.capitalize()} ({scale.unit})", x_limits, showgrid=True)
    y = axis("", (len(rows) - 0.4, -0.6), tickvals=list(range(len(rows))), ticktext=names)
    marks = [
        {"type": "line", "x0": date, "x1": date, "y0": 0, "y1": len(rows) - 0.4, "layer": "below"}
        | {"line": {"color": NEUTRAL, "width": 1, "dash": "dot"}}
        for date in rows["truth"]
    ]
    lead = guesses[BLEND][played.newer] - guesses[BLEND][1 - played.newer]
    way = scale.word("later", "higher") if lead > 0 else scale.word("earlier", "lower")
    takeaway = (
        f"{SIDES[played.newer]} is {scale.amount(played.gap)} {scale.comparative}; the blend "
        f"{scale.word('dated', 'scored')} it {scale.amount(abs(lead))} {way} than "
        f"{SIDES[1 - played.newer]}."
    )
    data = pd.DataFrame(rows, index=pd.Index(SIDES, name="card")).reset_index()
    return Chart(figure(traces, x, y, 66 + 40 * len(rows), shapes=marks), takeaway, data)


def you_by_gap(game: Game, scale: Scale) -> Chart:
    table = game.by_gap()
    bands = [describe_band(band, scale) for band in table.index]
    traces = [
        {
            "type": "bar",
            "name": label(name),
            "x": bands,
            "y": (table[name] / table["rounds"]).to_numpy(),
            "text": [f"{a}/{b}" for a, b in zip(table[name], table["rounds"], strict=True)],
            "textposition": "outside",
            "marker": {"color": colour(name)},
            "hoverinfo": "skip",
        }
        for name in (PLAYER, BLEND)
    ]
    x = axis(f"Gap between the {scale.items}")
    y = axis("Rounds right", (0, 1.14), tickformat=".0%", tickvals=[0, 0.5, 1])
    closest = table.iloc[0]
    takeaway = (
        f"Of the closest pairs ({bands[0]} apart) you got {closest[PLAYER]} of "
        f"{closest['rounds']}, and the blend {closest[BLEND]}."
    )
    data = table.set_axis(bands).reset_index(names="gap")
    return Chart(figure(traces, x, y, 320, showlegend=True, bargap=0.35), takeaway, data)


def describe_band(band: str, scale: Scale) -> str:
    low, high = gap_range(band, scale)
    return f"{low:g}+ {scale.unit}" if high == float("inf") else f"{low:g}–{high:g} {scale.unit}"
