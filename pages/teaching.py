"""This page shows teacher and student: the method, its funnel, and what each step was worth."""

from contextlib import suppress
from itertools import groupby
from typing import Any

import streamlit as st

from engine.daters import label
from engine.run import Run
from engine.scale import Scale
from engine.training.pseudo_labels.filtering import FLATTEST
from engine.views.figures import pseudo_labels
from engine.views.markdown import Lacking
from ui import charts, explaining, frame
from ui.charts import teaching
from ui.text import plain

METHOD = {
    "Retrieve": "For each labelled text, find the nearest few among unlabelled ones.",
    "Label": "A teacher, trained on the real labels, guesses a label for each.",
    "Filter": "Keep a guess only if it is near the real label of the text that found it.",
    "Learn": "A student trains on those guesses and the real labels. It may teach in turn.",
    "Stack": "A ridge regression weighs several models by their guesses for unseen texts.",
}


def show_funnel(study: dict[str, Any], scale: Scale) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="why-funnel"):
        st.subheader("How many texts get through", anchor=False, width="stretch")
        names = list(study["funnels"])
        name = st.segmented_control(
            "Student",
            names,
            default=names[0],
            required=True,
            format_func=label,
            label_visibility="collapsed",
        )
    record, (left, right) = study["funnels"][name], st.columns(2, gap="large")
    with left:
        charts.show(teaching.funnel(record, name), "funnel")
    with right:
        charts.show(teaching.kept_share(record, name, scale), "kept")
    tolerance = (
        "The filter then allows the typical error of those stretched guesses: "
        f"{scale.amount(record['tolerance'])}."
    )
    slope = f"{record['slope']:.0%}" + (" or less" if round(record["slope"], 9) <= FLATTEST else "")
    st.caption(
        f"The teacher plays safe: its guesses follow only {slope} of a change in the truth. So "
        "they are stretched back before the filter sees them. "
        + ("It then allows each label's own standard error." if record["has_errors"] else tolerance)
    )


def show_gains(study: dict[str, Any], scale: Scale, run: Run) -> None:
    st.header("What each step is worth", anchor=False)
    measure = "the share of pairs right" if scale.is_date else "the typical error (RMSE)"
    st.markdown(
        f"In bold is {measure} to start from, on {study['judged']:,} test {scale.items}. Each bar "
        "is a step's gain over that. Where its whisker crosses zero, the gain may be luck."
    )
    groups = [
        (key, list(steps))
        for key, steps in groupby(study["steps"], lambda s: (s["model"], s["how"]))
    ]
    columns = [column for _ in groups[::2] for column in st.columns(2, gap="large")]
    for ((name, how), steps), column in zip(groups, columns, strict=False):
        with column:
            who = label(name) if name in study["funnels"] else "The models together"
            st.subheader(plain(who), anchor=False)
            st.caption(f"{study['labelled']:,} real labels, {plain(how)}")
            gains = pseudo_labels.gains(steps, study, explaining.findings(run).voice)
            explaining.show(gains, run, f"gains-{name}")
            st.markdown(plain(teaching.verdicts(steps, scale)))


def show_example(run: Run) -> None:
    with suppress(Lacking):
        found = explaining.findings(run)
        run.source.look_up(pseudo_labels.followed_ids(found))  # a remote source keeps what it gets
        drawn = pseudo_labels.teacher(found)
        st.header(f"The first three steps, for one {run.scale.item}", anchor=False)
        st.markdown(
            f"We act them out with this run's model as the teacher, on test {run.scale.items} "
            "whose labels we hid. The green band is the filter."
        )
        with st.container(width=900):
            explaining.show(drawn, run, "teacher")


with frame.page(__file__) as run:
    explaining.opening(
        "Can unlabelled text teach?",
        "Texts with a known answer are scarce, and texts without one are cheap. So a trained "
        "model, the **teacher**, guesses the missing answers. A new model, the **student**, learns "
        "from those **pseudo-labels** as if they were true.",
        "teacher",
    )
    steps = "".join(f"<li><b>{name}</b>{words}</li>" for name, words in METHOD.items())
    st.html(f'<ol class="method">{steps}</ol>')
    show_example(run)
    studies = {study["title"]: study for study in run.studies}
    if not studies:
        st.info("This run had no unlabelled texts. To try some, train with `--bank FILE`.")
    else:
        title = next(iter(studies))
        if len(studies) > 1:
            title = st.segmented_control(
                "Measured on",
                list(studies),
                default=title,
                required=True,
                key="study",
                bind="query-params",
            )
        study = studies[title]
        show_gains(study, Scale(**study["scale"]), run)
        show_funnel(study, Scale(**study["scale"]))
        st.caption(plain(study["note"]))
    explaining.onward("results", "How good is each model?")
