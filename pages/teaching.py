"""Teacher and student: the method, its funnel, and what each step was worth."""

from itertools import groupby
from typing import Any

import streamlit as st

from engine.daters import label
from engine.scale import Scale
from engine.training.pseudo_labels.filtering import FLATTEST
from engine.views.figures import teaching
from ui import charts, frame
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
        st.subheader("From unlabelled text to the student", anchor=False, width="stretch")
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
        "These labels have no standard error, so the tolerance is the median error of the "
        f"stretched guesses, not of the teacher's own: {scale.amount(record['tolerance'])}."
    )
    slope = f"{record['slope']:.0%}" + (" or less" if round(record["slope"], 9) <= FLATTEST else "")
    st.caption(
        f"The teacher's guesses shrink to {slope} of the true spread, out of fold, "
        "and are stretched back for the filter. "
        + ("A label's tolerance is its standard error." if record["has_errors"] else tolerance)
    )


def show_gains(study: dict[str, Any], scale: Scale) -> None:
    st.subheader("What each step is worth", anchor=False)
    measure = "the share of pairs right" if scale.is_date else "the RMSE"
    st.markdown(
        f"In bold is {measure}, on {study['judged']:,} test {scale.items}. A dot is a row's gain "
        "over the top one, with a 95% paired interval. An open dot is within noise: that step has "
        "not been shown to help."
    )
    groups = [
        (key, list(steps))
        for key, steps in groupby(study["steps"], lambda s: (s["model"], s["how"]))
    ]
    columns = [column for _ in groups[::2] for column in st.columns(2, gap="large")]
    for ((name, how), steps), column in zip(groups, columns, strict=False):
        with column:
            st.markdown(
                f"**{plain(label(name))}** · {study['labelled']:,} real labels, {plain(how)}"
            )
            charts.show(teaching.gains(steps, scale), f"gains-{name}")


with frame.page(__file__) as run:
    st.title("Can unlabelled text teach?", anchor=False)
    st.markdown("Labels are scarce and text is cheap. Teacher and student tries to use the text.")
    steps = "".join(f"<li><b>{name}</b>{words}</li>" for name, words in METHOD.items())
    st.html(f'<ol class="method">{steps}</ol>')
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
        show_funnel(study, Scale(**study["scale"]))
        show_gains(study, Scale(**study["scale"]))
        st.caption(plain(study["note"]))
