"""This page dates a visitor's own text as they type, or two texts, a document or a table."""

import streamlit as st

from engine.corpus.passages import whole_prose
from engine.corpus.years import dateline
from engine.run import BLEND, Run
from engine.views.theme import SIDES
from engine.views.wording import sureness
from ui import frame
from ui.dating import as_you_type, document, one_text, upload
from ui.dating.text_box import text_box
from ui.text import plain


def one(run: Run) -> None:
    """Date one text. The browser's model answers each key, and what only Python can add follows."""
    with st.spinner("Waking the models…"):
        made = as_you_type.offer(run)
    if not made:
        if found := one_text.read(run, text_box(run, "A", run.source.prompt)):
            result(run, found)
        return
    text = as_you_type.typed(run, made)
    if not text.strip():
        return
    heading = st.container()
    if not (found := one_text.read(run, text)):
        return
    if found.is_document or not made.model.is_the_blend:
        heading.header("The whole text" if found.is_document else "The full model", anchor=False)
        result(run, found)
    else:
        one_text.neighbours(run, found)


def uploaded(run: Run) -> None:
    text = upload.show(run)
    if text and run.scale.is_date and (line := dateline(text)):
        st.info(plain(f"Its head says “{line}”. The guess below goes by the wording alone."))
    if text and (found := one_text.read(run, text if run.reads_whole else whole_prose(text))):
        result(run, found)


def result(run: Run, found: one_text.Reading) -> None:
    if found.is_document:
        document.headline(run, found, "A")
        document.details(run, found)
        return
    one_text.headline(run, found, "A")
    left, right = st.columns([3, 2], gap="large")
    with left:
        one_text.words(run, found, "A")
    with left if run.finds_similar else right:
        one_text.spread(run, found, "A")
    with right:
        one_text.neighbours(run, found)


def two(run: Run) -> None:
    found = {}
    for side, column in zip(SIDES, st.columns(2, gap="large"), strict=True):
        with column:
            text = text_box(run, side, f"Text {side}")
            if read := one_text.read(run, text):
                found[side] = read
    if len(found) == len(SIDES):
        st.header(verdict(run, *(read.dates[BLEND] for read in found.values())), anchor=False)
        st.caption(f"If the two are at least {run.scale.smallest_gap} apart.")
    for side, column in zip(SIDES, st.columns(2, gap="large"), strict=True):
        if side in found:
            with column:
                if found[side].is_document:
                    document.headline(run, found[side], side)
                    document.similar(run, found[side])
                    continue
                one_text.headline(run, found[side], side)
                one_text.words(run, found[side], side)
                one_text.spread(run, found[side], side)
                one_text.neighbours(run, found[side])


def verdict(run: Run, first: float, second: float) -> str:
    who = "The blend" if run.leader == BLEND else run.label(BLEND)
    if first == second:
        return f"{who} cannot tell them apart"
    chance = float(run.odds.probability(first, second))
    side = SIDES[1] if chance > 0.5 else SIDES[0]
    return f"{who} is {sureness(chance)} sure that {side} is {run.scale.comparative}"


MODES = {"One text": one, "Compare two": two, "A file": uploaded}

with frame.page(__file__) as run:
    with st.container(horizontal=True, vertical_alignment="center", key="page-header"):
        st.title(f"{run.scale.word('Date', 'Score')} your own text", anchor=False, width="stretch")
        mode = st.segmented_control(
            "What to read",
            list(MODES),
            default="One text",
            required=True,
            key="mode",
            bind="query-params",
            label_visibility="collapsed",
        )
    MODES[mode](run)
