"""Why blending pays: two daters' errors, and the pairs on which they part."""

from itertools import combinations

import numpy as np
import streamlit as st

from engine.evaluation.scores import SAMPLED_PAIRS
from engine.run import Run

from .. import charts, papers
from ..figures.scatter import errors_against_errors
from ..loaders import scorer
from ..text import percent


@st.fragment
def show(run: Run, daters: list[str]) -> None:
    st.header("Where the models part", anchor=False)
    couples = list(combinations(daters, 2))
    one, other = couples[0]
    if len(couples) > 1:
        one, other = st.selectbox(
            "Compare", couples, format_func=lambda two: " and ".join(map(run.label, two)), width=320
        )
    st.markdown(
        f"A dot is a {run.scale.item} of tune. A model's *own error* is how far its guess lies "
        f"from its usual guess for that {run.scale.word('year', run.scale.quantity)}."
    )
    charts.show(errors_against_errors(scorer(run, "tune").papers, one, other, run), "errors")
    _examples(run, one, other)


def _examples(run: Run, one: str, other: str) -> None:
    test = scorer(run, "test")
    in_deck = test.papers["id"].isin(run.deck["id"]).to_numpy()  # these, `fetch --deck` has got
    turn = st.session_state.get("example", 0)
    titles, rows = [], []
    for right, wrong in ((one, other), (other, one)):
        older, newer = test.only_right(test.papers[right].to_numpy(), test.papers[wrong].to_numpy())
        share = percent(len(older) / SAMPLED_PAIRS, 0)
        if len(usable := np.flatnonzero(in_deck[older] & in_deck[newer])):
            titles.append(
                f"{run.label(right)} right, {run.label(wrong)} wrong: {share} of test pairs"
            )
            rows += [older[usable[turn % len(usable)]], newer[usable[turn % len(usable)]]]
    if not rows:
        st.markdown("These two agree on every sampled pair of the deck.")
        return
    cards, why = papers.read(run, test.papers.iloc[rows])
    for number, title in enumerate(titles):
        st.subheader(title, anchor=False)
        for side, column in enumerate(st.columns(2, border=True)):
            with column:
                papers.show(run, cards[2 * number + side], [one, other], f"example-{number}-{side}")
    if not all(card.opening for card in cards):
        papers.keyword_note(why)
    st.button("Show other pairs", on_click=st.session_state.update, args=({"example": turn + 1},))
