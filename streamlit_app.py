"""The app's entry: page set-up and navigation."""

import streamlit as st

from ui import entry

entry.configure()
st.navigation(
    {
        "": [
            st.Page("pages/home.py", title="Home", default=True),
            st.Page("pages/quiz.py", title="Quiz"),
            st.Page("pages/date.py", title=entry.scale().word("Date a text", "Score a text")),
            st.Page("pages/words.py", title="Words"),
            st.Page("pages/blend.py", title="Blend"),
            st.Page("pages/results.py", title="Results"),
            st.Page("pages/talk.py", title="Talk"),
            st.Page("pages/room.py", title="Room"),
        ],
        "Why it works": [
            st.Page("pages/predictions.py", title="Predicted against true"),
            st.Page("pages/gap.py", title="Accuracy by gap"),
            st.Page("pages/confidence.py", title="How sure"),
            st.Page("pages/teaching.py", title="Teacher and student"),
        ],
    },
    position="top",
).run()
