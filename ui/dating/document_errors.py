"""Show how well whole documents are dated, beside single passages."""

from typing import Any

import pandas as pd
import streamlit as st

from engine.dating.accuracy import STEPS, documents_in_words, on_documents
from engine.run import Run

from .. import charts
from ..charts import documents as figures
from ..loaders import per_run
from ..text import plain


def show(run: Run) -> None:
    """Show the errors on whole documents, if the run reads any text whole."""
    if not (found := _figures(run)):
        return
    st.header("Whole documents, beside passages", anchor=False)
    st.markdown(plain(documents_in_words(found, run.scale)))
    errors = pd.DataFrame(found["mae"], dtype=float).T.rename(STEPS).rename_axis("step")
    charts.show(figures.steps(run, errors), "documents")


@per_run
def _figures(run: Run) -> dict[str, Any] | None:
    return on_documents(run)
