import json

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from engine import config

from .live import names_by_gap


@pytest.fixture
def visit():
    """Opens a page through the entry script, and holds its charts to the rules for all charts."""

    def open_page(name, **query):
        app = AppTest.from_file(config.PROJECT / "streamlit_app.py", default_timeout=60)
        app.query_params.update({"run": query["run"]} if "run" in query else {})
        app.run().switch_page(f"pages/{name}.py")
        app.query_params.update(query)
        app.run()
        assert not app.exception
        assert any(map(app.get, ("title", "error", "bidi_component"))), "an empty page"
        charts = len(figures(app)) + (1 if names_by_gap(app) else 0)
        assert charts == sum("download-" in each.proto.id for each in app.get("download_button"))
        return app

    return open_page


def figures(app):
    """Read the page's charts back into Plotly's figures."""
    specs = [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]
    return [go.Figure(spec["data"], spec["layout"] | {"template": None}) for spec in specs]


def text(app):
    """All words on the page, without Markdown's escapes."""
    kinds = ("title", "header", "subheader", "markdown", "caption", "success", "info", "warning")
    words = [element.value for kind in kinds for element in app.get(kind)]
    words += [element.proto.body for element in app.get("html")]
    return "\n".join(words).replace("\\", "").replace("\u2060", "")


def metrics(app, label):
    return [metric.value for metric in app.metric if metric.label == label]


def accuracy(papers, predicted):
    """Pair accuracy as the pages print it, by listing the pairs."""
    truth, predicted = papers["target"].to_numpy(), predicted.to_numpy()
    counted = truth[:, None] - truth > 2 - 1e-7
    return f"{(predicted[:, None] > predicted)[counted].mean():.1%}"
