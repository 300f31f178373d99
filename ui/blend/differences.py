"""Show why blending pays: how alike the errors are, what each model adds, and where two part."""

from itertools import combinations

import numpy as np
import streamlit as st

from engine.blending.tuning import fitted_rows
from engine.run import Run
from engine.run.blend_report import spare_models
from engine.views.wording import percent
from engine.views.workbench.bench import Bench

from .. import charts, excerpts
from ..charts import weights
from ..charts.scatter import errors_against_errors
from ..loaders import scorer
from ..text import plain

_QUICK_MODELS, _QUICK_ROWS = 5, 4000
"""With more models or rows, what each model adds is worked out only when it is asked for."""


def show(bench: Bench) -> None:
    run, models = bench.run, bench.models
    rows = fitted_rows(run)
    st.header("Why blending works", anchor=False)
    st.markdown(
        "A model's *own error* is how far its guess lies from its usual guess for "
        f"{run.scale.items} with the same {run.scale.word('year', 'true value')}. What it *adds* "
        "is how much the tuned blend loses if it is tuned anew without that model."
    )
    alike, adding = st.columns(2, gap="large") if len(models) > 2 else (None, st.container())
    if alike:
        with alike:
            charts.show(weights.likeness(bench), "likeness")
    with adding:
        is_quick = len(models) <= _QUICK_MODELS and len(rows) <= _QUICK_ROWS
        if is_quick or st.toggle("Work out what each adds: a search for every model"):
            with st.spinner("Searching…"):
                chart = weights.additions(bench)
            charts.show(chart, "additions")
        st.markdown(plain(spare_models([run.label(name) for name in bench.trial.spare])))

    st.header("Where two models part", anchor=False)
    couples = sorted(combinations(models, 2), key=lambda two: -_least_weight(run, two))
    one, other = couples[0]
    if len(couples) > 1:
        one, other = st.selectbox(
            "Compare", couples, format_func=lambda two: " and ".join(map(run.label, two)), width=320
        )
    st.markdown(f"A dot is a {run.scale.item}{'' if bench.trial.folds else ' of tune'}.")
    charts.show(errors_against_errors(rows, one, other, run), "errors")
    if run.has_texts:
        _examples(run, one, other)


def _least_weight(run: Run, models: tuple[str, str]) -> float:
    return min(run.weights.get(name, 0) for name in models)


def _examples(run: Run, one: str, other: str) -> None:
    test = scorer(run, "test")
    in_deck = test.rows["id"].isin(run.deck["id"]).to_numpy()  # these, `fetch --deck` has got
    turn = st.session_state.get("example", 0)
    titles, rows = [], []
    for right, wrong in ((one, other), (other, one)):
        older, newer = test.only_right(test.rows[right].to_numpy(), test.rows[wrong].to_numpy())
        share = percent(len(older) / len(test.sampled[0]), 0)
        if len(usable := np.flatnonzero(in_deck[older] & in_deck[newer])):
            titles.append(
                f"{run.label(right)} right, {run.label(wrong)} wrong: {share} of test pairs"
            )
            rows += [older[usable[turn % len(usable)]], newer[usable[turn % len(usable)]]]
    if not rows:
        st.markdown("These two agree on every sampled pair of the deck.")
        return
    cards, why = excerpts.read(run, test.rows.iloc[rows])
    for number, title in enumerate(titles):
        st.subheader(title, anchor=False)
        for side, column in enumerate(st.columns(2, border=True)):
            with column:
                excerpts.show(
                    run, cards[2 * number + side], [one, other], f"example-{number}-{side}"
                )
    if not all(card.opening for card in cards):
        excerpts.keyword_note(why)
    st.button("Show other pairs", on_click=st.session_state.update, args=({"example": turn + 1},))
