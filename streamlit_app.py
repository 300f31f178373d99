"""The app starts here: it sets up the page, and lists the menu."""

import streamlit as st

from engine.open_files import allow_many_connections
from ui import entry

allow_many_connections()
entry.configure()
word = entry.scale().word
st.navigation(
    {
        "Play": [
            st.Page("pages/home.py", title="Quiz", default=True),
            st.Page("pages/quiz.py", title="Quiz", visibility="hidden"),
            st.Page("pages/lives.py", title="Three lives"),
            st.Page("pages/guess.py", title=f"Guess the {word('year', 'score')}"),
            st.Page("pages/words.py", title="Words"),
            st.Page("pages/date.py", title=word("Date a text", "Score a text")),
            st.Page("pages/record.py", title="Your record"),
            st.Page("pages/classroom.py", title="Play with a class"),
            st.Page("pages/make.py", title="Make your own"),
        ],
        "Tune": [
            st.Page("pages/lab.py", title="Train your own model"),
            st.Page("pages/blend.py", title="Mix the models"),
            st.Page("pages/results.py", title="Results"),
        ],
        "Present": [
            st.Page("pages/talk.py", title="Give a talk"),
            st.Page("pages/room.py", title="Let a room vote"),
        ],
        "How it works": [
            st.Page("pages/story.py", title="The story"),
            st.Page("pages/predictions.py", title="Predicted against true"),
            st.Page("pages/gap.py", title="Accuracy by gap"),
            st.Page("pages/confidence.py", title="How sure"),
            st.Page("pages/teaching.py", title="Teacher and student"),
        ],
    },
    position="top",
).run()
