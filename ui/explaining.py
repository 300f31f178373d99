"""Show the story and its figures on the app's pages."""

import streamlit as st

from engine.quiz.deck import deck_key
from engine.run import Run
from engine.views.figures.view import Figure
from engine.views.markdown import Findings

from . import loaders
from .mounting import mount


@loaders.per_run
def findings(run: Run) -> Findings:
    return Findings(run)


def show(figure: Figure, run: Run, key: str) -> None:
    mount("figures/mounted.js", {"figure": figure, "deck": deck_key(run.deck)}, key)


def opening(title: str, point: str, chapter: str) -> None:
    """Show a page's title, its point in plain words, and the way to where the story explains it."""
    st.title(title, anchor=False)
    st.markdown(point, width=760)
    st.page_link(
        "pages/story.py",
        label="New to this? Read it step by step in the story",
        icon=":material/menu_book:",
        query_params={"chapter": chapter},
    )


def onward(page: str, question: str) -> None:
    st.page_link(f"pages/{page}.py", label=f"Next: {question}", icon=":material/arrow_forward:")
