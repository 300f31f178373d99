"""Step 3 shows how good the model is, the title and captions, and the cards that will be public."""

import math
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from engine.errors import WhichNewerError
from engine.making.games import NAME, Choices, MadeGame
from engine.making.verdict import verdict
from engine.quiz.cards import label_in_words
from engine.run import Run

from .. import loaders
from ..text import message_of, plain

_ON_A_PAGE = 6
_NAMES_AT_A_GLANCE = 60
_LONGEST_TITLE = 80
_NO_CAPTION = "No caption"
_ERROR = "make-choice-error"


@loaders.per_run
def _verdict(run: Run) -> str:
    return verdict(run, len(MadeGame(run.folder).captions()))


def show(game: MadeGame, run: Run) -> None:
    st.subheader("3. Check what will be public", anchor=False)
    st.markdown(plain(_verdict(run)))
    choices = game.choices
    for note in choices.notes:
        st.caption(f":material/info: {plain(note)}")
    left, right = st.columns(2)
    key = _key(game, "title", choices.title)
    left.text_input(
        "The game's title",
        key=key,
        max_chars=_LONGEST_TITLE,
        on_change=lambda: _change(game, title=st.session_state[key].strip()),
    )
    caption_key = _key(game, "caption", choices.caption or _NO_CAPTION)
    right.selectbox(
        "Caption, shown once a player has answered",
        [_NO_CAPTION, *game.captions().columns],
        key=caption_key,
        on_change=lambda: _change(game, caption=st.session_state[caption_key]),
    )
    if choices.caption == NAME:
        names = game.captions()[NAME].drop(choices.struck_documents, errors="ignore")
        with st.expander("Players will see these names", expanded=len(names) <= _NAMES_AT_A_GLANCE):
            st.markdown(" · ".join(map(plain, names)))
    _documents_left_out(game)
    if error := st.session_state.pop(_ERROR, ""):
        st.error(plain(error))
    _cards(game, run)


def _documents_left_out(game: MadeGame) -> None:
    documents = _oldest_first(game.cards())
    key = _key(game, "left-out", [d for d in game.choices.struck_documents if d in documents])
    st.multiselect(
        "Documents to keep out of the game",
        documents,
        key=key,
        placeholder="None",
        select_all=False,
        on_change=lambda: _change(game, struck_documents=st.session_state[key]),
    )


def _cards(game: MadeGame, run: Run) -> None:
    cards, choices = game.cards(), game.choices
    counts = f"**{len(run.deck):,} cards** from {run.deck['group'].nunique():,} documents"
    said = f"{counts} can come up. Untick any that should not."
    if struck := len(cards) - len(run.deck):
        said += f" You have struck out {struck:,}."
    st.markdown(said)
    st.caption("Any card that shares a sentence with an unticked one stays out too.")

    left, right = st.columns(2)
    document = left.selectbox(
        "Show the cards of",
        _oldest_first(cards),
        None,
        placeholder="All documents",
        key=f"make-of-{game.folder.name}",
    )
    sought = right.text_input("Find cards with a word", placeholder="Such as a name").strip()
    if document:
        cards = cards[cards["group"] == document]
    cards = cards[cards["text"].str.contains(sought, case=False, regex=False)]
    if cards.empty:
        st.caption("No card has that word.")
        return
    # The first card of each document comes first, so that the first pages show them all.
    cards = cards.assign(number=cards["id"].str.rpartition("#")[2].astype(int))
    cards = cards.sort_values(["number", "target"], kind="stable")
    listing = st.container(key="make-cards")
    pages = math.ceil(len(cards) / _ON_A_PAGE)
    page = st.pagination(pages, key=f"make-page-{document}-{sought}") if pages > 1 else 1
    with listing:
        for _, card in cards.iloc[(page - 1) * _ON_A_PAGE :].head(_ON_A_PAGE).iterrows():
            _card(game, run, card, card["group"] in choices.struck_documents)


def _card(game: MadeGame, run: Run, card: "pd.Series", is_document_struck: bool) -> None:
    key = _key(game, f"card-{card['id']}", not card["struck"])
    caption = run.source.cite(card).caption
    foot = " · ".join(filter(None, [label_in_words(card, run.scale), caption]))
    text = f"~~{plain(card['text'])}~~" if card["struck"] else plain(card["text"])
    st.checkbox(
        f"{text} **{plain(foot)}**",
        key=key,
        help=f"From {plain(card['group'])}",
        disabled=is_document_struck,
        width="stretch",
        on_change=lambda: _tick(game, card, st.session_state[key]),
    )


def _oldest_first(cards: pd.DataFrame) -> list[str]:
    """Name the documents that these cards are from."""
    return cards.sort_values("target")["group"].unique().tolist()


def _key(game: MadeGame, name: str, stored: Any) -> str:
    """Give a widget's key, and make the widget show what the game has stored."""
    key = f"make-{game.folder.name}-{name}"
    st.session_state[key] = stored
    return key


def _tick(game: MadeGame, card: "pd.Series", is_wanted: bool) -> None:
    choose = game.choices.with_card if is_wanted else game.choices.without_card
    _store(game, choose(card["group"], card["text"]))


def _change(game: MadeGame, **changes: Any) -> None:
    _store(game, replace(game.choices, **changes))


def _store(game: MadeGame, choices: Choices) -> None:
    try:
        game.choose(choices)
    except (WhichNewerError, OSError) as error:
        st.session_state[_ERROR] = message_of(error)
