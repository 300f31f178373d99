"""Results shows the table of approaches, the learning curve, and accuracy by field and era."""

from contextlib import suppress

import pandas as pd
import streamlit as st

from engine.evaluation.metrics import PAIRS
from engine.evaluation.subsets import accuracy_within, eras
from engine.run import Run
from engine.views.figures.model_names import plain_name
from engine.views.figures.ordering import headline
from engine.views.markdown import Lacking
from engine.views.wording import percent
from engine.views.workbench.score_wording import gain_in_words
from ui import charts, explaining, frame, loaders
from ui.blend import leaderboard
from ui.charts import results
from ui.dating import document_errors
from ui.text import plain


@loaders.per_run
def within(run: Run) -> dict[str, pd.DataFrame]:
    test = run.held_out("test")
    groups = {"field": test["field"]} if test["field"].nunique() > 1 else {}
    groups[run.scale.word("era", "third of the scale")] = eras(test["target"], run.scale)
    return {
        what: accuracy_within(test, each, loaders.foremost(run), run.scale.min_gap)
        for what, each in groups.items()
    }


with frame.page(__file__, limits_open=True) as run:
    scores, test = loaders.approaches(run), run.held_out("test")
    with_guesses = [name for name in scores if name in test]
    first, *rest = sorted(with_guesses, key=lambda name: -scores[name].accuracy.value)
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
        f"How often does each model put two {run.scale.items} in the right order? A coin would get "
        f"50%. All are measured on the same {len(test):,} test {run.scale.items}, in pairs that "
        f"lie at least {run.scale.smallest_gap} apart.",
        width=760,
    )
    with suppress(Lacking), st.container(width=900):
        explaining.show(headline(explaining.findings(run), loaders.foremost(run)), run, "headline")
    if "recipe_blend" in run.baselines:
        st.caption("The recipe is the published method that this project started from.")
    if lead and leads and is_better:
        points, low, high = (gain_in_words(each, PAIRS, run.scale) for each in lead)
        st.markdown(
            plain(
                f"{plain_name(first, run)} is {points} points ahead of {plain_name(rest[0], run)}"
            )
            + f" (95% interval {low} to {high}). Their whiskers may still overlap, as all models "
            f"share the luck of which {run.scale.items} were drawn.",
            width=760,
        )
    with st.expander("Every approach, in more detail"):
        charts.show(results.approaches(run, scores, leads), "approaches")
        whose = "The run's models, imported ones included," if run.imported else "The run's models"
        said = [f"{whose} are in bold."]
        if marks := run.manifest["marks"]:
            listed = ", ".join(percent(mark, 0) for mark in marks)
            said += [
                f"The dotted lines are the competition's marks ({listed}).",
                "Its published figures were measured on its own papers, not on these.",
            ]
        st.caption(" ".join(said))

    document_errors.show(run)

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
