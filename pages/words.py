"""Words: the strongest terms, any term's use by year, and a game."""

import streamlit as st

from engine.errors import WhichNewerError
from engine.explain.term_counts import Words
from engine.explain.terms import PHRASE, TEX, WORD
from engine.run import Run
from ui import charts, frame, games
from ui.charts.term_charts import strongest, use_by_year
from ui.text import plain

KINDS = {WORD: "Words", PHRASE: "Phrases", TEX: "TeX habits"}
MOST_TERMS = 6


@st.fragment
def search(run: Run, words: Words) -> None:
    typed = st.text_input(
        "Terms to compare, with commas between",
        ", ".join(words.trending()),
        max_chars=300,
        key="terms",
        bind="query-params",
    )
    queries = [query.strip() for query in typed.replace(";", ",").split(",") if query.strip()]
    terms = []
    for query in queries[:MOST_TERMS]:
        try:
            terms.append(words.find(query))
        except WhichNewerError as error:
            st.warning(plain(str(error)))
    if len(queries) > MOST_TERMS:
        st.warning(f"Only the first {MOST_TERMS} terms are drawn.")
    if not queries:
        st.info("Type a word, a phrase of two words, or a TeX command.")
    if terms:
        own_scale = st.toggle("Scale each to its own peak")
        charts.show(
            use_by_year(words, run.scale, list(dict.fromkeys(terms)), own_scale), "use-by-year"
        )
        evened = ", weighted so that every year has the same mix of fields"
        evened *= run.deck["field"].nunique() > 1
        st.caption(
            f"From counts of {len(words.facts):,} terms in what the models read of the training "
            f"{run.scale.items}{evened}. Bands are 95% intervals. Where the "
            "counts cannot tell a point from its neighbours, the line pools them."
        )


def ranking(run: Run, words: Words) -> None:
    tables = {
        title: words.strongest(kind, 10)
        for kind, title in KINDS.items()
        if kind != TEX or run.source.has_tex
    }
    if (
        not (tables := {title: table for title, table in tables.items() if len(table)})
        or not run.explainer
    ):
        return
    st.header(f"What {run.label(run.explainer)} listens for", anchor=False)
    st.markdown("How far one term moves its guess for a text that leans neither way.")
    for (title, table), column in zip(
        tables.items(), st.columns(len(tables), gap="medium"), strict=True
    ):
        with column:
            st.subheader(title, anchor=False)
            charts.show(strongest(table, run.scale), f"strongest-{title.split()[0].lower()}")


def switch(to_game: bool) -> None:
    if to_game:
        st.query_params["play"] = "1"
    else:
        st.query_params.pop("play", None)


with frame.page(__file__) as run:
    if run.words is None:
        st.title("Words", anchor=False)
        st.info("This run holds no counts of words. Train it again to get them.")
    elif "play" in st.query_params:
        games.play(run, "words")
        st.button("Back to the words", on_click=switch, args=(False,))
    else:
        with st.container(horizontal=True, vertical_alignment="center", key="page-header"):
            st.title(
                run.scale.word("Words over the years", "Words along the scale"),
                anchor=False,
                width="stretch",
            )
            question = f"Play: which word is {run.scale.comparative}?"
            st.button(question, type="primary", on_click=switch, args=(True,))
        search(run, run.words)
        ranking(run, run.words)
