"""Showing a paper: its opening, or else its keywords."""

from collections.abc import Sequence
from html import escape

import pandas as pd
import streamlit as st

from engine.corpus import arxiv
from engine.corpus.abstracts import look_up
from engine.quiz.cards import Card, card, openings
from engine.runs import Run

from . import tint
from .text import number, plain, with_tex


def body(paper: Card, key: str, tinted: bool = False) -> None:
    words(paper.opening, paper.keywords, key, paper.shares if tinted else ())


def words(
    opening: str | None, keywords: Sequence[str], key: str, shares: Sequence[float] = ()
) -> None:
    with st.container(key=f"paper-{key}"):
        if opening:
            shown = tint.as_markdown(opening, shares) if shares else with_tex(opening)
            st.markdown(shown, anchors=False)
            return
        styles = [f' style="background:{tint.shade(s)}"' for s in tint.pooled(keywords, shares)]
        terms = "".join(
            f"<li{style if shares else ''}>{escape(term)}</li>"
            for term, style in zip(keywords, styles, strict=True)
        )
        st.html(f'<ul class="keywords">{terms}</ul>')


def source(paper: Card) -> str:
    """Markdown: the paper's field, and its id as a link."""
    address = arxiv.link(paper.id)
    field = f"{paper.field} ({paper.category}) · " if paper.category else ""
    return plain(field) + (
        f" [arXiv\\:{paper.id}]({address})" if address else f" {plain(paper.id)}"
    )


def keyword_note(why: str, lead: str = "Showing keywords") -> None:
    st.caption(
        f":material/info: {lead}, because {plain(why)}. "
        "For the full text, run `whichnewer fetch --deck` while online, or set `WHICHNEWER_CORPUS`."
    )


def read(run: Run, papers: pd.DataFrame) -> tuple[list[Card], str]:
    """Held-out papers with the guesses that the charts show, and why any lacks its text."""
    ids = papers["id"].tolist()
    with st.spinner("Looking for the text…"):
        lookup = look_up(ids)
    rows = (row for _, row in papers.iterrows())
    cards = [
        card(row, text, {name: row[name] for name in (*run.models, *run.baselines)})
        for row, text in zip(rows, openings(run, ids, lookup.abstracts), strict=True)
    ]
    return cards, lookup.why_missing


def show(run: Run, paper: Card, models: list[str], key: str) -> None:
    guesses = " · ".join(f"{run.label(name)} {number(paper.guesses[name])}" for name in models)
    st.markdown(f"**{paper.date:%B %Y}** · guessed: {guesses}")
    body(paper, key)
    st.caption(source(paper))


@st.dialog("One paper", width="medium")
def dialog(run: Run, paper: pd.DataFrame) -> None:
    (found,), why = read(run, paper)
    show(run, found, run.models, "dialog")
    if not found.opening:
        keyword_note(why)
