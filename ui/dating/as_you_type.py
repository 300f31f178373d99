"""Host the box that dates a text as one types. Its other half is `web/dating/app.js`."""

from dataclasses import replace
from urllib.parse import urlencode

import pandas as pd
import streamlit as st

from engine.run import Run
from engine.views.dating import box
from engine.views.dating.view import AppBox, Fetched

from .. import entry
from ..loaders import per_run
from ..mounting import mount_with_files
from ..text import cited, plain

BOX, OWN_TEXT = "date-box", "date-own-text"
_HEARD_FOR, _FETCHED = "date-heard-for", "date-fetched"
offer = per_run(box.offer)


def typed(run: Run, made: box.Offer) -> str:
    """Draw the box and return its text. The source's text replaces a reference to it."""
    state, text = st.session_state, _heard(run, made)
    fetched, why_missing = None, ""
    if reference := run.source.id_in(text):
        texts, why_missing = run.source.look_up([reference])
        if reference in texts:
            fetched = Fetched(text, " ".join(texts[reference].split()))
            state[_FETCHED] = reference, fetched.text
    words_page = f"words?{urlencode(entry.parameters())}".rstrip("?") if run.words else None
    prompted = replace(made.box, words=made.box.words | {"prompt": run.source.prompt})
    view = AppBox(prompted, state.get(OWN_TEXT), words_page, fetched)
    mount_with_files("dating/app.js", view, made.files, BOX, run.identity, on_text_change=_keep)
    if reference and not fetched:
        caption = run.source.cite(pd.Series({"id": reference})).caption
        st.warning(plain(f"Could not get {caption}: {why_missing}. Paste its text."))
    last_reference, its_text = state.get(_FETCHED, ("", None))
    if text == its_text:
        source = cited(run.source.cite(pd.Series({"id": last_reference})))
        st.caption(
            f"{source}{run.source.about(last_reference)}. If the models were trained on it, the "
            "guess flatters them."
        )
    return text


def _heard(run: Run, made: box.Offer) -> str:
    """Give the text in the box. A visitor's own text stays when the run changes, but no example."""
    state = st.session_state
    examples = [example.text for example in made.box.examples]
    identity, earlier_examples = state.get(_HEARD_FOR, (run.identity, []))
    if identity != run.identity and state.get(OWN_TEXT) in earlier_examples:
        state[OWN_TEXT] = next(iter(examples), "")
    state[_HEARD_FOR] = run.identity, examples
    return state.get(OWN_TEXT, next(iter(examples), ""))


def _keep() -> None:
    if isinstance(text := st.session_state[BOX].get("text"), str):
        st.session_state[OWN_TEXT] = text
