"""Show the box in which a text is typed, pasted or fetched."""

from functools import partial

import pandas as pd
import streamlit as st

from engine.run import Run
from engine.views.dating.examples import example_texts
from engine.views.theme import SIDES

from ..loaders import per_run
from ..text import cited, plain

MOST_CHARACTERS = 500_000
_examples = per_run(example_texts)


def text_box(run: Run, side: str, label: str) -> str:
    """Draw a box and give its text. The source's text replaces a reference to it."""
    state, key, examples = st.session_state, f"text-{side}", _examples(run)
    source, fetch = run.source, partial(_fetch, run, key)
    folder, offered = state.get(f"{key}-run", (None, ()))
    if key not in state or (folder != run.folder and state[key] in offered):
        state[key] = [*examples.values(), "", ""][SIDES.index(side)]  # a visitor's own text stays
    if folder != run.folder:
        state[f"{key}-run"] = run.folder, ("", *examples.values())
        state.pop(f"{key}-reference", None)
    text = st.text_area(
        label,
        key=key,
        height=150,
        max_chars=MOST_CHARACTERS,
        placeholder=source.prompt,
        on_change=fetch,
        persist_state="session",
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"try-{key}"):
        st.button(
            run.scale.word("Date it", "Score it"), key=f"date-{key}", type="primary", on_click=fetch
        )
        st.caption("Invented:" if source.examples else "From the quiz:", width="content")
        for name, example in examples.items():
            st.button(name, key=f"{key}-{name}", on_click=state.update, args=({key: example},))
    text_id, fetched, why_missing = state.get(f"{key}-reference", (None, None, ""))
    if text in source.examples.values():
        st.caption("This text is invented. Change a word, and watch the date move.")
    elif text_id and source.id_in(text) == text_id:
        caption = source.cite(pd.Series({"id": text_id})).caption
        st.warning(plain(f"Could not get {caption}: {why_missing}. Paste its text."))
    elif text_id and text == fetched:
        st.caption(
            f"{cited(source.cite(pd.Series({'id': text_id})))}{source.about(text_id)}. If the "
            "daters were trained on it, the guess flatters them."
        )
    return text


def _fetch(run: Run, key: str) -> None:
    if text_id := run.source.id_in(st.session_state[key]):
        texts, why_missing = run.source.look_up([text_id])
        text = " ".join(texts.get(text_id, "").split())
        st.session_state[f"{key}-reference"] = text_id, text, why_missing
        if text:
            st.session_state[key] = text
