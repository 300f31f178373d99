"""The game "Which word is newer?"."""

import streamlit as st

from engine.errors import WhichNewerError
from engine.explain.words import Words
from engine.quiz.dealing import Settings, new_seed
from engine.quiz.word_game import deal_words
from engine.run import Run

from . import charts
from .figures.words import use_by_year
from .quiz.header import pips
from .text import plain


@st.fragment
def play(run: Run, words: Words) -> None:
    state = st.session_state
    if state.get("word-run") != run.identity:
        try:
            _deal(run, words)
        except WhichNewerError as error:  # a fragment's errors do not reach the page's frame
            st.info(str(error))
            return
    pairs, rights, current = state["word-pairs"], state["word-rights"], state["word-current"]
    pair, revealed = pairs[current], len(rights) > current
    st.html(
        f'<div class="progress"><span>Round {current + 1} of {len(pairs)}</span>'
        f"{pips(rights, current, len(pairs))}</div>"
    )
    newer = int(words.facts["date"][pair[1]] > words.facts["date"][pair[0]])
    with st.container(horizontal=True, wrap=False, key="word-cards"):
        for side, term in enumerate(pair):
            st.button(
                plain(term),
                key=f"word-{side}-{current}",
                on_click=_answer,
                args=(current, side == newer),
                shortcut=None if revealed else ("Left", "Right")[side],
                type="primary" if revealed and side == newer else "secondary",
                width="stretch",
            )
    if not revealed:
        st.caption(
            f"Pick the term whose {run.scale.items} are {run.scale.comparative}, on average."
        )
        return
    is_last = current + 1 == len(pairs)
    verdict = "Right!" if rights[current] else "Not this time."
    verdict += f" “{pair[newer]}” is {run.scale.comparative}."
    if is_last:
        verdict += f" You got {sum(rights)} of {len(pairs)}."
    with st.container(horizontal=True, vertical_alignment="center", key="verdict"):
        st.subheader(plain(verdict), anchor=False, width="stretch")
        st.button(
            "Play again" if is_last else "Next round",
            key=f"word-next-{current}",
            on_click=_deal if is_last else state.update,
            args=(run, words) if is_last else ({"word-current": current + 1},),
            shortcut="Enter",
            type="primary",
        )
    charts.show(use_by_year(words, run.scale, pair, own_scale=True), "word-curves")


def _deal(run: Run, words: Words) -> None:
    pairs = deal_words(words, run.scale.min_gap, Settings(new_seed()).generator())
    st.session_state.update(
        {"word-run": run.identity, "word-pairs": pairs, "word-rights": [], "word-current": 0}
    )


def _answer(number: int, right: bool) -> None:
    if len(st.session_state["word-rights"]) == number:
        st.session_state["word-rights"].append(right)
