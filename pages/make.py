"""Make your own turns a visitor's documents into a game that they can hand out."""

from pathlib import Path

import streamlit as st

from ui import desk, entry, frame, making
from ui.making import cards, documents, handing_out, shelf, training
from ui.mounting import add_style
from ui.text import plain

with frame.page(__file__):
    add_style(Path(making.__file__).with_name("page.css"))
    st.title("Make your own game", anchor=False)
    st.markdown(
        "Bring four or more dated texts, and get a quiz on them that you can hand out. If you "
        "bring nine or more, each about a page or longer, a model learns from them and plays along."
    )
    st.caption(f":material/lock: {shelf.where_it_stays()}")
    own = desk.desk()
    documents.show(own)
    if (collection := own.draft.collection) and len(collection.documents):
        training.show(own, collection)

    on_show = entry.parameters().get(entry.RUN)
    game = desk.games().get(on_show or "")
    if game and not own.draft.training:
        run = entry.chosen_run()
        if own.draft.game != on_show:
            st.divider()
            st.info(f"The steps below are for your earlier game, **{plain(game.title)}**.")
        is_outdated = own.draft.game == on_show and own.draft.is_changed
        cards.show(game, run)
        handing_out.play(game, run)
        handing_out.download(game, run, own.limits, is_outdated)
    shelf.show(on_show if game else None)
