"""Results: the table of approaches, the learning curve, and accuracy by field and era."""

import pandas as pd
import streamlit as st

from engine.evaluation.metrics import PAIRS
from engine.evaluation.subsets import accuracy_within, eras
from engine.run import BLEND, Run
from engine.views.figures import results
from engine.views.figures.weights import gain_in_words
from engine.views.wording import mix, percent
from ui import charts, frame, loaders
from ui.blend import leaderboard
from ui.text import plain


@loaders.per_run
def within(run: Run) -> dict[str, pd.DataFrame]:
    test = run.papers("test")
    groups = {"field": test["field"]} if test["field"].nunique() > 1 else {}
    groups[run.scale.word("era", "third of the scale")] = eras(test["target"], run.scale)
    return {
        what: accuracy_within(test, each, loaders.foremost(run), run.scale.min_gap)
        for what, each in groups.items()
    }


with frame.page(__file__, limits_open=True) as run:
    scores, test = loaders.approaches(run), run.papers("test")
    first, *rest = sorted(
        filter(test.__contains__, scores), key=lambda n: -scores[n].accuracy.value
    )
    scorer = loaders.scorer(run, "test")
    lead = scorer.difference(*test[[first, rest[0]]].to_numpy().T) if rest else None
    leads = lead is not None and lead.low > 0
    is_better = scores[first].accuracy.low > 0.5
    st.title(
        "From guessing to our best" if is_better else "Every approach, beside guessing",
        anchor=False,
    )
    if run.imported:
        leaderboard.show(run)
    st.markdown(
        f"Every approach on the same {len(test):,} test {run.scale.items}, with 95% intervals. "
        f"The run's models{', imported ones included,' * bool(run.imported)} are in bold."
    )
    if lead and leads and is_better:
        points, low, high = (gain_in_words(each, PAIRS, run.scale) for each in lead)
        made_of = f" ({mix(run.weights, run.label)})" * (first == BLEND)
        st.markdown(
            plain(f"{run.label(first)}{made_of} is {points} points ahead of {run.label(rest[0])}")
            + f", with a 95% paired interval of {low} to {high}. The intervals below may still "
            f"overlap, because all approaches share the luck of which {run.scale.items} were drawn."
        )
    charts.show(results.approaches(run, scores, leads), "approaches")
    if marks := run.manifest["marks"]:
        distilled = (
            " The distilled encoder is a shallower MiniLM that learns from TF-IDF, word by word."
        )
        st.caption(
            f"Dotted: the competition's marks ({', '.join(percent(m, 0) for m in marks)}). "
            "Published figures were measured on its papers, not on these. The fast encoder is the "
            "recipe's with a single epoch in place of three, and the fast blend is its mean with "
            f"the recipe's TF-IDF.{distilled if 'taught_encoder' in run.baselines else ''}"
        )

    if any(baseline["curve"] for baseline in run.baselines.values()):
        st.header(f"Accuracy against the number of training {run.scale.items}", anchor=False)
        charts.show(results.learning_curve(run, scores), "learning-curve")
        if any(len(dater["stages"]) > 1 for dater in run.manifest["daters"].values()):
            st.caption("For a model trained in stages, a text counts once for each stage it is in.")

    tables = within(run)
    st.header(f"By {' and by '.join(tables)}", anchor=False)
    st.markdown(
        f"Here both {run.scale.items} of a pair are from one {', or from one '.join(tables)}, "
        "so they are more alike."
    )
    for (what, table), column in zip(
        tables.items(), st.columns(len(tables), gap="large"), strict=True
    ):
        with column:
            if table.empty:
                st.info(f"There are too few test {run.scale.items} in any one {what}.")
            else:
                charts.show(results.within_groups(run, table, what), f"by-{what.split()[0]}")
