"""Step 3: how good the model is, the title and the captions, and the cards that will be public."""

import math
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from engine.errors import WhichNewerError
from engine.making.games import MadeGame
from engine.making.verdict import verdict
from engine.quiz.cards import label_in_words
from engine.run import Run

from .. import loaders
from ..text import plain

_ON_A_PAGE = 6
_LONGEST_TITLE = 80
_ERROR = "make-choice-error"
_verdict = loaders.per_run(verdict)


def show(game: MadeGame, run: Run) -> None:
    st.subheader("3. Check what will be public", anchor=False)
    st.markdown(plain(_verdict(run)))
    choices = game.choices
    for note in choices.notes if run.has_model else ():
        st.caption(f":material/info: {plain(note)}")
    left, right = st.columns(2)
    key = _key(game, "title", choices.title)
    left.text_input(
        "The game's title",
        key=key,
        max_chars=_LONGEST_TITLE,
        on_change=lambda: _choose(game, title=st.session_state[key].strip()),
    )
    caption_key = _key(game, "caption", choices.caption or "Nothing")
    right.selectbox(
        "Under a card, after the answer",
        ["Nothing", *game.captions().columns],
        key=caption_key,
        on_change=lambda: _choose(game, caption=st.session_state[caption_key]),
    )
    if error := st.session_state.pop(_ERROR, ""):
        st.error(plain(error))
    _cards(game, run)


def _cards(game: MadeGame, run: Run) -> None:
    cards, choices = game.cards(), game.choices
    cards["text"] = cards["id"].map(run.source.look_up(cards["id"].tolist()).texts).fillna("")
    documents = cards.sort_values("target")["group"].unique().tolist()
    counts = f"**{len(run.deck):,} cards** from {run.deck['group'].nunique():,} documents"
    struck = (
        f" You have struck out {len(cards) - len(run.deck):,}."
        if len(cards) > len(run.deck)
        else ""
    )
    st.markdown(f"{counts} can come up. Untick any that should not.{struck}")

    left, right = st.columns(2)
    document = left.selectbox(
        "Show the cards of",
        documents,
        None,
        placeholder="All documents",
        key=f"make-of-{game.folder.name}",
    )
    sought = right.text_input("Find cards with a word", placeholder="A name, say").strip()
    if document:
        cards = cards[cards["group"] == document]
        key = _key(game, f"document-{document}", document not in choices.struck_documents)
        st.toggle(
            "Use this document's cards",
            key=key,
            on_change=lambda: _strike(game, "struck_documents", document, key),
        )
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
        disabled=is_document_struck,
        width="stretch",
        on_change=lambda: _strike(game, "struck_cards", card["id"], key),
    )


def _key(game: MadeGame, name: str, stored: Any) -> str:
    """Give a widget's key, and make the widget show what the game has stored."""
    key = f"make-{game.folder.name}-{name}"
    st.session_state[key] = stored
    return key


def _strike(game: MadeGame, kind: str, name: str, key: str) -> None:
    others = [each for each in getattr(game.choices, kind) if each != name]
    _choose(game, **{kind: others if st.session_state[key] else [*others, name]})


def _choose(game: MadeGame, **changes: Any) -> None:
    try:
        game.choose(replace(game.choices, **changes))
    except (WhichNewerError, OSError) as error:
        st.session_state[_ERROR] = str(error)
