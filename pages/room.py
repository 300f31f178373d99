"""Room: the audience votes against the model."""

import streamlit as st

from engine import config
from engine.room.store import Store, default_path
from ui import frame
from ui.room import opening, stage

with frame.page(__file__) as run:
    if not opening.allowed():
        st.title("The room against the model", anchor=False)
        st.info(
            "A room lets an audience vote by phone, through a port on the presenter's computer. "
            "So it exists only there: run `whichnewer app`, without `--host`."
        )
    else:
        with Store(default_path()) as store:
            room = next((room for room in store.rooms() if room.is_open), None)
            if room is None:
                opening.offer(run, store)
            elif room.port and opening.host().code != room.code:
                opening.offer_to_resume(room)
            else:
                st.html(config.PROJECT / "ui" / "room" / "style.css")
                stage.show(store, room)
