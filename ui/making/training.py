"""Step 2 has one button, and a bar that follows the training."""

import streamlit as st

from engine.errors import WhichNewerError
from engine.making.collection import Collection
from engine.making.games import free_name
from engine.making.training import Training

from .. import entry, loaders
from ..desk import Desk, games, shelf
from ..text import message_of, plain
from . import jobs
from .documents import chosen_documents

_LOOK_EVERY = 0.5  # seconds


def show(desk: Desk, collection: Collection) -> None:
    draft = desk.draft
    st.subheader("2. Make the game", anchor=False)
    if draft.training:
        _progress(desk)
        return
    is_made = draft.game in games()
    if is_made and draft.is_changed:
        st.warning("The game below does not have your changes yet.")
    st.button(
        "Make it again" if is_made else "Make the game",
        type="primary" if draft.is_changed or not is_made else "secondary",
        on_click=_start,
        args=(desk, collection),
    )
    if draft.error:
        st.error(plain(draft.error))
    elif draft.was_stopped:
        st.caption("You stopped it. Your files and their dates are as you left them.")


def _start(desk: Desk, collection: Collection) -> None:
    draft, limits = desk.draft, desk.limits
    if draft.training:  # a second click, or another tab's
        return
    draft.was_stopped = False
    draft.error, title = "", draft.title or "My game"
    if draft.game not in games():
        if len(games()) >= limits.games:
            draft.error = f"You can have {limits.games} games here. Delete one first."
            return
        draft.game = free_name(title, loaders.runs())
    try:
        jobs.take_turn(limits)
    except WhichNewerError as error:
        draft.error = str(error)
        return
    try:
        documents = chosen_documents(draft, collection)
        draft.training = Training(documents, shelf() / draft.game, title, limits.seconds)
        draft.changes_in_training = draft.changes
    except (WhichNewerError, OSError) as error:
        draft.error = message_of(error)
    finally:
        if draft.training:
            jobs.end_turn_after(draft.training, limits)
        else:
            jobs.end_turn(limits)


@st.fragment(run_every=_LOOK_EVERY)
def _progress(desk: Desk) -> None:
    draft = desk.draft
    if not (training := draft.training):  # another tab has seen it end
        st.rerun()
    is_running, status = training.is_running, training.status()
    if not is_running:
        draft.stop()
        draft.error = status.error
        if not status.error:
            draft.changes_in_game = draft.changes_in_training
            entry.choose(draft.game)
        st.rerun()
    st.progress(status.share, f"{status.step}…")
    if st.button("Stop"):
        draft.stop()
        draft.was_stopped = True
        st.rerun()
