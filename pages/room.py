"""On this page an audience votes against the model, on the slides of a talk that is only a vote."""

from functools import partial

import streamlit as st

from engine.room.line import votes_address
from engine.room.store import Store, default_path
from engine.views.talk import rounds
from engine.views.talk.slides import only_a_vote
from engine.views.talk.view import Exit
from ui import desk, frame
from ui.room import opening, stage

with frame.page(__file__) as run:
    if not desk.is_own_computer():
        st.title("The room against the model", anchor=False)
        st.info(
            "A room lets an audience vote by phone, through a port on the presenter's computer. "
            "To open one, run `whichnewer app` on your own computer, without `--host`. Here, the "
            "slides of **Give a talk** take a show of hands."
        )
    else:
        with Store(default_path()) as store:
            if room := opening.on_show(run, store):
                questions = store.questions(room.code)
                talk = only_a_vote(questions, run, room.comparative, room.port is not None)
                talk.key = room.code
                exits = [
                    Exit("Leave the room", page="home"),
                    Exit("Votes as CSV", votes_address(room.code)),
                ]
                stage.show(talk, talk.plan(run, room.code), exits)
            else:
                st.title("The room against the model", anchor=False)
                opening.offer(run, store, partial(rounds.dealt, run, online=True))
