"""List the games that a visitor has made, to open or to delete."""

import streamlit as st

from engine.making.games import MadeGame

from .. import entry
from ..desk import MINUTES_KEPT, games, is_own_computer
from ..text import plain


def where_it_stays() -> str:
    if is_own_computer():
        return "Your texts stay on this computer, and your game is kept until you delete it."
    return (
        "Only you can see your texts and your game. They are lost if you reload or close this "
        f"page, and deleted {MINUTES_KEPT} minutes later, so download the game first."
    )


def show(on_show: str | None) -> None:
    if not (made := games()):
        return
    st.subheader("Your games", anchor=False)
    for name, game in made.items():
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            about = f"{len(game.captions()):,} documents, made {game.made_at:%d %b %Y, %H:%M}"
            st.markdown(f"**{plain(game.title)}**  \n:small[{about}]", width="stretch")
            if name != on_show:
                st.button("Open", key=f"make-open-{name}", on_click=entry.choose, args=(name,))
            with st.popover("Delete", key=f"make-ask-{name}"):
                st.markdown("Your own files, and what you have downloaded, stay as they are.")
                st.button(
                    "Delete this game",
                    key=f"make-delete-{name}",
                    type="primary",
                    on_click=_delete,
                    args=(game, name == on_show),
                )


def _delete(game: MadeGame, is_on_show: bool) -> None:
    game.delete()
    if is_on_show:
        entry.choose(None)
