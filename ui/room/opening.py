"""Opening a room, taking one up again, and the votes of earlier ones."""

import secrets
from itertools import pairwise

import streamlit as st

from engine import config
from engine.cli.launch import is_local
from engine.errors import WhichNewerError
from engine.quiz.dealing import Settings
from engine.quiz.game import Round, new_game
from engine.room import hosting
from engine.room.scores import every_vote
from engine.room.store import Question, Room, Store, default_path
from engine.run import BLEND, Run
from engine.tables.writing import to_csv

from .. import papers
from ..text import plain, without_tex

_EARLIER = 5


def allowed() -> bool:
    return config.rooms_allowed() and is_local(st.get_option("server.address") or "")


@st.cache_resource(show_spinner=False)
def host() -> hosting.Host:
    return hosting.Host()


def offer(run: Run, store: Store) -> None:
    st.title("The room against the model", anchor=False)
    st.markdown(
        f"Everybody votes on which {run.scale.item} is {run.scale.comparative}, and the majority "
        "takes on the blend. Phones join by a QR code, over the network that this computer is "
        "on."
    )
    rounds = st.segmented_control("Rounds", [3, 5, 10], default=5, required=True)
    with st.container(horizontal=True):
        phones = st.button("Open a room", type="primary", icon=":material/qr_code_2:")
        hands = st.button("Play by show of hands", icon=":material/front_hand:")
    st.caption(
        "While a room is open, one more port listens on the network, for votes alone. "
        "A show of hands needs no network."
    )
    if phones or hands:
        with st.spinner("Dealing…"):
            game = new_game(run, Settings(secrets.token_hex(8)))
        rounds = min(rounds, len(game.rounds))
        cuts = [n * len(game.rounds) // rounds for n in range(rounds + 1)]
        chosen = [min(game.rounds[start:stop], key=_reading) for start, stop in pairwise(cuts)]
        host().stop()
        port = hosting.free_port() if phones else None
        room = store.open_room([_question(run, r) for r in chosen], run.scale.comparative, port)
        _take_up(room)
    if rooms := store.rooms()[:_EARLIER]:
        with st.expander("The votes of earlier rooms"):
            for room in rooms:
                download(room, f"Room {room.code}, {room.opened[:16]} UTC")


def offer_to_resume(room: Room) -> None:
    """The app was restarted. No port opens again until the presenter says so."""
    st.title(f"Room {room.code} was left open", anchor=False)
    st.markdown(f"It stands at round {room.current + 1} of {room.rounds}, with all its votes.")
    with st.container(horizontal=True):
        if st.button("Go on with it", type="primary"):
            _take_up(room)
        st.button("Close the room", on_click=close, args=(room,))


def keep_serving(room: Room) -> None:
    """If the server has died and will not start again, the page goes back to offering that."""
    try:
        host().serve(default_path(), room)
    except WhichNewerError:
        st.rerun()


def close(room: Room) -> None:
    with Store(default_path()) as store:
        store.close_room(room.code)
    if host().code == room.code:  # not a later room's, if this tab is stale
        host().stop()


def download(room: Room, label: str) -> None:
    def votes() -> str:
        with Store(default_path()) as store:
            return to_csv(every_vote(store, store.room(room.code)))

    st.download_button(
        label,
        votes,
        f"room-{room.code}.csv",
        "text/csv",
        key=f"votes-{room.code}",
        icon=":material/download:",
        on_click="ignore",
    )


def _take_up(room: Room) -> None:
    try:
        if room.port:
            host().serve(default_path(), room)
    except WhichNewerError as error:
        st.error(plain(str(error)))
    else:
        st.rerun()


def _reading(played: Round) -> tuple[bool, int]:
    """A hall does best with sentences, and few of them."""
    return bool(played.why_keywords), max(len(card.text) for card in played.cards)


def _question(run: Run, played: Round) -> Question:
    left, right = played.guesses(run.weights)[BLEND]
    cards = [
        {
            "text": without_tex(card.source or card.text),
            "when": card.when,
            "opening": card.source,
            "keywords": card.keywords,
            "source": papers.source(card),
        }
        for card in played.cards
    ]
    pick = None if left == right else int(right > left)
    return Question(cards, played.newer, pick, played.confidence(run))
