"""Room: the audience votes against the model, on the slides of a talk that is only a vote."""

from functools import partial

import streamlit as st

from engine.room.store import Store, default_path
from engine.views.talk import rounds
from engine.views.talk.document import document
from engine.views.talk.slides import of_a_room
from ui import frame
from ui.room import opening, stage

with frame.page(__file__) as run:
    if not stage.has_rooms():
        st.title("The room against the model", anchor=False)
        st.info(
            "A room lets an audience vote by phone, through a port on the presenter's computer. "
            "So it exists only there: run `whichnewer app`, without `--host`. Here, the slides "
            "of **Give a talk** take a show of hands."
        )
    else:
        with Store(default_path()) as store:
            if room := opening.on_show(run, store):
                questions = [store.question(room.code, n) for n in range(room.rounds)]
                talk = of_a_room(room, questions, run)
                stage.show(document(talk, is_room=True), talk.plan(run, room.code))
                with st.container(horizontal=True, gap="xsmall", key="exits"):
                    st.page_link("pages/home.py", label="Leave the room")
                    opening.download(room.code)
            else:
                st.title("The room against the model", anchor=False)
                opening.offer(run, store, partial(rounds.dealt, run, online=True))
