"""Showing a paper: its opening, or else its keywords."""

from collections.abc import Sequence
from html import escape

import pandas as pd
import streamlit as st

from engine.quiz.cards import Card, card, openings
from engine.run import Run
from engine.scale import Scale

from . import tint
from .text import cited, plain, with_tex


def body(paper: Card, key: str, tinted_on: Scale | None = None) -> None:
    if not (tinted_on and paper.contributions):
        words(paper.source, paper.keywords, key)
    elif paper.source:
        text = tint.as_markdown(paper.source, paper.contributions, tinted_on)
        st.container(key=f"paper-{key}").markdown(text, anchors=False)
    else:
        shades = [
            tint.shade(s, tinted_on) for s in tint.pooled(paper.keywords, paper.contributions)
        ]
        _keywords(paper.keywords, [f' style="background:{shade}"' for shade in shades], key)


def words(opening: str | None, keywords: Sequence[str], key: str) -> None:
    if opening:
        st.container(key=f"paper-{key}").markdown(with_tex(opening), anchors=False)
    else:
        _keywords(keywords, [""] * len(keywords), key)


def _keywords(keywords: Sequence[str], styles: list[str], key: str) -> None:
    terms = "".join(f"<li{s}>{escape(term)}</li>" for term, s in zip(keywords, styles, strict=True))
    st.container(key=f"paper-{key}").html(f'<ul class="keywords">{terms}</ul>')


def source(paper: Card) -> str:
    """Markdown: the text's field, and its caption as a link."""
    field = f"{paper.field} ({paper.category}) · " if paper.category else ""
    return f"{plain(field)} {cited(paper.citation)}"


def keyword_note(why: str, lead: str = "Showing keywords") -> None:
    st.caption(
        f":material/info: {lead}, because {plain(why)}. "
        "For the full text, run `whichnewer fetch --deck` while online, or set `WHICHNEWER_CORPUS`."
    )


def read(run: Run, papers: pd.DataFrame) -> tuple[list[Card], str]:
    """Held-out papers with the guesses that the charts show, and why any lacks its text."""
    with st.spinner("Looking for the text…"):
        texts, why_missing = openings(run, papers["id"].tolist())
    rows = (row for _, row in papers.iterrows())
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
    body(paper, key)
    st.caption(source(paper))


@st.dialog("Up close", width="medium")
def dialog(run: Run, paper: pd.DataFrame) -> None:
    (found,), why = read(run, paper)
    show(run, found, run.models, "dialog")
    if not found.opening:
        keyword_note(why)
