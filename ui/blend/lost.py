"""A link to predictions that this app does not have must not show the results of others."""

import streamlit as st

from engine.run import Run
from engine.views.workbench.building import key_of

from .. import visitor

_IS_SETTLED = "link-is-settled"


def is_for_other_predictions(run: Run) -> bool:
    """Tell whether the visitor has come by such a link, and has not yet chosen what to see."""
    if visitor.is_upload_lost():
        return True
    if st.session_state.get(_IS_SETTLED) or visitor.has_chosen_upload():
        return False
    known = {*run.daters, *run.baselines}
    named = {key[2:] for key in st.query_params if key.startswith(("a_", "b_"))}
    is_foreign = st.query_params.get("of", key_of(run)) != key_of(run)
    if is_foreign or (named and named.isdisjoint(known)):
        return True
    st.session_state[_IS_SETTLED] = True
    return False
