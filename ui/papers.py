"""Showing a paper: its opening, or else its keywords."""

from html import escape

import pandas as pd
import streamlit as st

from engine.quiz.cards import Card, card, openings
from engine.run import Run

from .text import cited, plain, with_tex


def source(paper: Card) -> str:
    """Markdown: the text's field, and its caption as a link."""
    field = f"{paper.field} ({paper.category}) · " if paper.category else ""
    return f"{plain(field)} {cited(paper.citation) or plain(paper.id)}"


def keyword_note(why: str, lead: str = "Showing keywords") -> None:
    st.caption(
        f":material/info: {lead}, because {plain(why)}. "
        "For the full text, run `whichnewer fetch --deck` while online, or set `WHICHNEWER_CORPUS`."
    )


def read(run: Run, table: pd.DataFrame) -> tuple[list[Card], str]:
    """Held-out papers with the guesses that the charts show, and why any lacks its text."""
    with st.spinner("Looking for the text…"):
        texts, why_missing = openings(run, table["id"].tolist())
    rows = (row for _, row in table.iterrows())
    cards = [
        card(run, row, text, {name: row[name] for name in (*run.models, *run.baselines)})
        for row, text in zip(rows, texts, strict=True)
    ]
    return cards, why_missing


def show(run: Run, paper: Card, models: list[str], key: str) -> None:
    guesses = " · ".join(
        f"{run.label(name)} {run.scale.number(paper.guesses[name])}" for name in models
    )
    st.markdown(f"**{paper.when}** · guessed: {guesses}")
    place = st.container(key=f"paper-{key}")
    if paper.source:
        place.markdown(with_tex(paper.source), anchors=False)
    else:
        terms = "".join(f"<li>{escape(term)}</li>" for term in paper.keywords)
        place.html(f'<ul class="keywords">{terms}</ul>')
    st.caption(source(paper))


@st.dialog("Up close", width="medium")
def dialog(run: Run, paper: pd.DataFrame) -> None:
    (found,), why = read(run, paper)
    show(run, found, run.models, "dialog")
    if run.has_texts and not found.opening:
        keyword_note(why)
