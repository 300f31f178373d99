"""Show a held-out text: its opening, or else its keywords."""

from html import escape

import pandas as pd
import streamlit as st

from engine.quiz.cards import Card, card, openings
from engine.run import Run

from .text import cited, plain, with_tex


def source(shown: Card) -> str:
    """Write in Markdown the text's field, and its caption as a link."""
    field = f"{shown.field} ({shown.category}) · " if shown.category else ""
    return f"{plain(field)} {cited(shown.citation) or plain(shown.id)}"


def keyword_note(why: str, lead: str = "Showing keywords") -> None:
    st.caption(
        f":material/info: {lead}, because {plain(why)}. "
        "For the full text, run `whichnewer fetch --deck` while online, or set `WHICHNEWER_CORPUS`."
    )


def read(run: Run, table: pd.DataFrame) -> tuple[list[Card], str]:
    """Make cards with the guesses that the charts show, and say why any lacks its text."""
    with st.spinner("Looking for the text…"):
        texts, why_missing = openings(run, table["id"].tolist())
    rows = (row for _, row in table.iterrows())
    cards = [
        card(run, row, text, {name: row[name] for name in (*run.models, *run.baselines)})
        for row, text in zip(rows, texts, strict=True)
    ]
    return cards, why_missing


def show(run: Run, shown: Card, models: list[str], key: str) -> None:
    guesses = " · ".join(
        f"{run.label(name)} {run.scale.number(shown.guesses[name])}" for name in models
    )
    st.markdown(f"**{shown.when}** · guessed: {guesses}")
    place = st.container(key=f"excerpt-{key}")
    if shown.source:
        place.markdown(with_tex(shown.source), anchors=False)
    else:
        terms = "".join(f"<li>{escape(term)}</li>" for term in shown.keywords)
        place.html(f'<ul class="keywords">{terms}</ul>')
    st.caption(source(shown))


@st.dialog("Up close", width="medium")
def dialog(run: Run, row: pd.DataFrame) -> None:
    (found,), why = read(run, row)
    show(run, found, run.models, "dialog")
    if run.has_texts and not found.opening:
        keyword_note(why)
