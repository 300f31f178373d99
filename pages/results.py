"""Results: the ladder of approaches, the learning curve, and accuracy by field and era."""

import streamlit as st

from engine.evaluation.subsets import accuracy_within, eras
from ui import charts, frame, loaders
from ui.figures import results
from ui.text import percent

with frame.page(__file__, limits_open=True) as run:
    scores, test = loaders.scores(run, [*run.models, *run.baselines]), run.papers("test")
    st.title("From guessing to our best", anchor=False)
    st.markdown(
        f"Every approach on the same {len(test):,} test papers, with 95% intervals. The app's own "
        "models are in bold."
    )
    charts.show(results.ladder(run, scores), "ladder")
    if marks := run.manifest["marks"]:
        st.caption(
            f"Dotted: the competition's marks ({', '.join(percent(m, 0) for m in marks)}). "
            "Published figures were measured on its papers, not on these. The fast encoder is the "
            "published one with a single epoch in place of three, and the fast blend is its mean "
            "with the recipe's TF-IDF."
        )

    if any(baseline["curve"] for baseline in run.baselines.values()):
        st.header("More papers, better guesses", anchor=False)
        charts.show(results.learning_curve(run, scores), "learning-curve")

    st.header("By field and by era", anchor=False)
    st.markdown(
        "Here both papers of a pair are from one field, or from one era, where all gaps are small."
    )
    groupings = {"field": test["field"], "era": eras(test["target"])}
    for (what, groups), column in zip(groupings.items(), st.columns(2, gap="large"), strict=True):
        table = accuracy_within(test, groups, run.models, run.scale.min_gap)
        with column:
            if table.empty:
                st.info(f"There are too few test papers in any one {what}.")
            else:
                charts.show(results.within_groups(run, table, what), f"by-{what}")
