"""Slides as one HTML document, with Plotly inside it. It asks for nothing else."""

import gzip
import json
from base64 import b64encode
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from engine.run import Run

from .slide import Slide

_HERE = Path(__file__).parent
_LARGER = 1.75  # than on a page: the smallest type is then a thirtieth of the slide's height
_POLICY = (
    "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)
_BUTTONS = {
    "back": ("←", "Previous slide"),
    "on": ("→", "Next slide"),
    "notes": ("Notes", "Speaker notes (N)"),
    "full": ("Full screen", "Full screen (F)"),
}


def document(slides: list[Slide], run: Run) -> str:
    data = [{"figure": _for_a_hall(s), "slider": s.slider, "notes": s.notes} for s in slides]
    credit = escape(run.source.credit)
    sections = "".join(_section(slide, n, len(slides), credit) for n, slide in enumerate(slides, 1))
    buttons = "".join(
        f'<button id="{name}" title="{title}" aria-label="{title}">{text}</button>'
        for name, (text, title) in _BUTTONS.items()
    )
    in_script = json.dumps(data).replace("<", "\\u003c")
    style, script = ((_HERE / name).read_text("utf-8") for name in ("talk.css", "talk.js"))
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{run.scale.question}</title>'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><style>{style}</style>'
        f'<body><div id="wall"><main>{sections}</main></div><aside hidden></aside>'
        f"<nav>{buttons}</nav><!-- plotly.js, by Plotly, Inc., under the MIT licence -->"
        f'<script id="plotly" type="application/gzip">{_packed_plotly()}</script>'
        f"<script>const SLIDES = {in_script};\n{script}</script>"
    )


@cache
def _packed_plotly() -> str:
    """A third of the size. Streamlit copies the document several times for each visitor."""
    return b64encode(gzip.compress(get_plotlyjs().encode(), 4, mtime=0)).decode()


def _section(slide: Slide, number: int, count: int, credit: str) -> str:
    foot = f"<p>{escape(slide.line or (slide.chart.takeaway if slide.chart else ''))}</p>"
    if slide.slider:
        foot = (
            f'<input type="range" max="{len(slide.slider["stops"]) - 1}" '
            f'value="{slide.slider["start"]}" aria-label="{escape(slide.slider["label"])}"><p></p>'
        )
    body = slide.html or f'<figure role="img" aria-label="{escape(slide.claim)}"></figure>'
    credit = f"<small>{credit}</small>" if number == count else ""
    return (
        f"<section><header><span>{escape(slide.kicker)}</span><span>{number} / {count}</span>"
        f"</header><h1>{escape(slide.claim)}</h1>{body}<footer>{foot}</footer>{credit}</section>"
    )


def _for_a_hall(slide: Slide) -> dict[str, Any] | None:
    """The page's own figure, with larger type and marks, and in SVG, which prints."""
    if slide.chart is None:
        return None
    figure = _enlarged(json.loads(to_json_plotly(slide.chart.figure.to_plotly_json())))
    for trace in figure["data"]:
        trace["type"] = trace["type"].removesuffix("gl")
    layout = figure["layout"]
    axes = {"gridcolor": "#e4e0d5", "zerolinecolor": "#c9c4b6", "showgrid": False}
    colours = {"paper_bgcolor": "rgba(0,0,0,0)", "plot_bgcolor": "rgba(0,0,0,0)"}
    layout["template"] = {"layout": {"xaxis": axes, "yaxis": axes | {"showgrid": True}} | colours}
    layout["font"] |= {"family": "system-ui, sans-serif", "color": "#1e1d24"}
    layout["hoverlabel"] = {"font": {"size": layout["font"]["size"]}}
    del layout["height"]
    return figure


def _enlarged(spec: Any) -> Any:
    if isinstance(spec, list):
        return [_enlarged(part) for part in spec]
    if not isinstance(spec, dict):
        return spec
    return {
        key: value * _LARGER
        if key in ("size", "width", "thickness", "xshift", "standoff")
        else _enlarged(value)
        for key, value in spec.items()
    }
